//! What every decoder makes, within the limits.

use std::fmt::Display;

use crate::format::error::{self, ReadError, ReadErrorKind};

const MAX_PIXELS: u64 = 1 << 28;
const MAX_SIDE: u64 = 1 << 15;

/// Rows of pixels from the top, with a byte for each channel.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// Grey, grey and alpha, RGB, or RGB and alpha.
    pub channels: usize,
    pub bytes: Vec<u8>,
}

pub fn damaged(cause: impl Display) -> ReadError {
    ReadError::new(format_args!("the picture is damaged or cut off: {}", cause.to_string().trim_end()))
}

impl Raster {
    /// All zeros. `most_pixels` is what the file could hold at the format's best compression.
    pub fn new([width, height]: [u64; 2], channels: usize, most_pixels: u64) -> Result<Self, ReadError> {
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            let limits = format!("the limits are {MAX_PIXELS} pixels, and {MAX_SIDE} on a side");
            return Err(ReadErrorKind::TooLarge
                .error(format_args!("a picture of {width}x{height} pixels is too large: {limits}")));
        }
        if !(1..=most_pixels).contains(&(width * height)) {
            return Err(ReadError::new(format_args!("the picture of {width}x{height} pixels is empty or cut off")));
        }
        // The search for the maze takes two more bytes a pixel.
        error::ensure_room(width * height * (channels as u64 + 2))?;
        let (width, height) = (width as usize, height as usize);
        Ok(Self { width, height, channels, bytes: vec![0; width * height * channels] })
    }

    /// Copies in a frame, whose rows are `stride` bytes apart, as far as it fits.
    pub fn place(&mut self, frame: &[u8], stride: usize, [left, top, width, height]: [usize; 4]) {
        let length = width.min(self.width.saturating_sub(left)) * self.channels;
        let rows = self.bytes.chunks_exact_mut(self.width * self.channels).skip(top).take(height);
        for (row, given) in rows.zip(frame.chunks(stride.max(1))).filter(|_| length > 0) {
            row[left * self.channels..][..length].copy_from_slice(&given[..length]);
        }
    }

    /// Turned and mirrored as the orientation tag of that Exif data says.
    pub fn upright(self, exif: Option<&[u8]>) -> Self {
        let value = |tag: &[u8]| exif.and_then(|exif| exif.get(memchr::memmem::find(exif, tag)? + tag.len()));
        let Some(&turn @ 2..=8) = value(b"\x12\x01\x03\0\x01\0\0\0").or(value(b"\x01\x12\0\x03\0\0\0\x01\0")) else {
            return self;
        };
        let (width, height) = if turn > 4 { (self.height, self.width) } else { (self.width, self.height) };
        let mut bytes = Vec::with_capacity(self.bytes.len());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| if turn > 4 { (y, x) } else { (x, y) })) {
            let x = if matches!(turn, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(turn, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            bytes.extend_from_slice(&self.bytes[(y * self.width + x) * self.channels..][..self.channels]);
        }
        Self { width, height, channels: self.channels, bytes }
    }
}
