//! From a file's bytes to opaque pixels, within the limits.

mod bmp;
mod compressed;
mod pnm;
mod raster;

use raster::Raster;

use crate::format::error::{ReadError, ReadErrorKind};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// A picture without transparency.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Whether the format adds noise of its own.
    pub lossy: bool,
    /// One byte a pixel for grey, else three.
    channels: usize,
    bytes: Vec<u8>,
}

impl Pixels {
    /// The pixel at `y * width + x`.
    #[inline]
    pub fn get(&self, index: usize) -> Colour {
        match self.channels {
            1 => [self.bytes[index]; 3],
            _ => self.bytes.as_chunks().0[index],
        }
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.bytes[y * self.width * self.channels..][..self.width * self.channels]
    }

    /// The middle pixel of each square of that size.
    pub fn sampled(&self, size: usize) -> Self {
        let (width, height) = (self.width / size, self.height / size);
        let rows = (0..height).map(|y| self.row(y * size + size / 2).chunks_exact(self.channels));
        let bytes = rows.flat_map(|row| row.skip(size / 2).step_by(size).take(width)).flatten().copied().collect();
        Self { width, height, bytes, ..*self }
    }

    pub fn count(&self) -> usize {
        self.width * self.height
    }
}

type Decoder = fn(&[u8]) -> Result<Raster, ReadError>;

/// The decoder for a file that begins with these bytes. Text may begin with "BM", "P1" or "GIF89a" too, so those count
/// only with the header that must follow them.
pub fn decoder_for(head: &[u8]) -> Option<Decoder> {
    let is_binary = |byte: &u8| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace();
    match head {
        [0x89, b'P', b'N', b'G', ..] => Some(compressed::png),
        [0xFF, 0xD8, 0xFF, ..] => Some(compressed::jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', rest @ ..] if rest.iter().take(26).any(is_binary) => {
            Some(compressed::gif)
        }
        [b'B', b'M', rest @ ..] if matches!(rest.get(12..16), Some([12..=124, 0, 0, 0])) => Some(bmp::decode),
        [b'P', b'1'..=b'7', next, ..] if (next.is_ascii_whitespace() || *next == b'#') && pnm::has_header(head) => {
            Some(pnm::decode)
        }
        _ => None,
    }
}

pub fn decode(file: &[u8]) -> Result<Pixels, ReadError> {
    let decoder = decoder_for(file)
        .ok_or_else(|| ReadErrorKind::Unsupported.error("this is no PNG, JPEG, GIF, BMP or PNM picture"))?;
    let Raster { width, height, channels, bytes } = decoder(file)?;
    let (channels, bytes) = match channels {
        2 => (1, flatten::<2>(bytes)),
        4 => (3, flatten::<4>(bytes)),
        _ => (channels, bytes),
    };
    Ok(Pixels { width, height, lossy: file[0] == 0xFF, channels, bytes })
}

/// Lays pixels of `N` bytes, the last of them alpha, on white; or on black, if what is drawn would vanish on white.
fn flatten<const N: usize>(mut bytes: Vec<u8>) -> Vec<u8> {
    let (mut drawn, mut light) = (0, 0);
    for pixel in bytes.as_chunks::<N>().0 {
        let alpha = u64::from(pixel[N - 1]);
        drawn += alpha;
        light += alpha * u64::from(pixel[..N - 1].iter().all(|&channel| channel > 200));
    }
    let ground = if light * 10 > drawn * 7 { 0 } else { 255 };
    let count = bytes.len() / N;
    for index in 0..count {
        // Some programs leave an unused alpha channel at zero.
        let alpha = if drawn == 0 { 255 } else { u32::from(bytes[index * N + N - 1]) };
        for channel in 0..N - 1 {
            let mixed = u32::from(bytes[index * N + channel]) * alpha + ground * (255 - alpha);
            bytes[index * (N - 1) + channel] = (mixed / 255) as u8;
        }
    }
    bytes.truncate(count * (N - 1));
    bytes.shrink_to_fit();
    bytes
}
