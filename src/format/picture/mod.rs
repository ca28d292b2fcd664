//! Mazes in pictures.

mod decode;

use super::ReadError;
use super::sketch::Sketch;
use crate::model::Plane;

/// The largest picture file.
pub(super) const MAX_BYTES: u64 = 1 << 30;

/// Whether a file that begins with these bytes is a picture.
pub(super) fn is_picture(head: &[u8]) -> bool {
    decode::format_of(head).is_some()
}

pub(super) fn read(bytes: &[u8]) -> Result<Sketch, ReadError> {
    let pixels = decode::decode(bytes)?;
    let darkest_floor = if pixels.lossy { 128 } else { 240 };
    let open = Plane::from_fn(pixels.height, pixels.width, |at| {
        pixels.get(at.row * pixels.width + at.column).iter().any(|&channel| channel >= darkest_floor)
    });
    if !(1..pixels.count() as u64).contains(&open.count()) {
        return Err(ReadError::new("the picture is blank"));
    }
    Ok(Sketch { notes: vec!["a pixel per cell".into(), "dark is wall".into()], ..Sketch::new(open) })
}
