//! Mazes in pictures.
//!
//! Nothing in a picture says which colour is wall, where the maze is or how large a cell is. So each is guessed
//! ([`palette`], [`bounds`], [`lattice`]), and [`search`] keeps a guess only if every cell and every side of a cell
//! agrees with the pixels ([`squares`], [`thin`]) and the whole looks like a maze ([`cells`]).

mod bounds;
mod cells;
mod decode;
mod ink;
mod lattice;
mod marks;
mod palette;
mod search;
mod squares;
#[cfg(test)]
mod tests;
mod thin;

use super::ReadError;
use super::sketch::Sketch;

/// The largest picture file.
pub(super) const MAX_BYTES: u64 = 1 << 30;

/// Whether a file that begins with these bytes is a picture.
pub(super) fn is_picture(head: &[u8]) -> bool {
    decode::format_of(head).is_some()
}

pub(super) fn read(bytes: &[u8]) -> Result<Sketch, ReadError> {
    let pixels = decode::decode(bytes)?;
    let Some(search::Found { cells, light_walls, .. }) = search::find_maze(&pixels) else {
        return Err(ReadError::new(format_args!(
            "found no maze in this picture of {}x{} pixels: it needs upright walls on a regular lattice, and an outer \
             wall if there is a margin",
            pixels.width, pixels.height
        )));
    };
    let size = match cells.pitch.map(|pitch| (10.0 * pitch).round() / 10.0) {
        [width, height] if (width - height).abs() < 0.03 * width => format!("{width}"),
        [width, height] => format!("{width} by {height}"),
    };
    let style = match cells.thin {
        Some(_) => format!("thin walls {size} pixels apart"),
        None if size == "1" => "a pixel per cell".to_owned(),
        None => format!("squares of {size} pixels"),
    };
    Ok(marks::sketch(cells, vec![style, if light_walls { "light is wall" } else { "dark is wall" }.to_owned()]))
}
