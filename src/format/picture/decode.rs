//! From a file's bytes to opaque pixels, within the limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::format::ReadError;

const MAX_PIXELS: u64 = 1 << 28;
const MAX_SIDE: u32 = 1 << 15;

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

    pub fn count(&self) -> usize {
        self.width * self.height
    }
}

/// The format whose signature the file begins with. Text may begin with "BM", "P1" or "GIF89a" too, so those count
/// only with the header that must follow them.
pub fn format_of(head: &[u8]) -> Option<ImageFormat> {
    let head = &head[..head.len().min(32)];
    match head {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xFF, 0xD8, 0xFF, ..] => Some(ImageFormat::Jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', rest @ ..] => {
            rest.iter().any(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace()).then_some(ImageFormat::Gif)
        }
        [b'B', b'M', rest @ ..] => matches!(rest.get(12..16), Some([12..=124, 0, 0, 0])).then_some(ImageFormat::Bmp),
        [b'P', b'7', b'\n', rest @ ..] => {
            [&b"WIDTH"[..], b"HEIGHT", b"# "].iter().any(|word| rest.starts_with(word)).then_some(ImageFormat::Pnm)
        }
        [b'P', b'1'..=b'6', space, ..] if space.is_ascii_whitespace() => has_pnm_size(head).then_some(ImageFormat::Pnm),
        _ => None,
    }
}

/// Whether a width and a height follow the signature, or a comment in words that hides them.
fn has_pnm_size(head: &[u8]) -> bool {
    let rest = head[2..].trim_ascii_start();
    if let Some(comment) = rest.strip_prefix(b"#") {
        let (line, later) = comment.split_at(comment.iter().position(|&byte| byte == b'\n').unwrap_or(comment.len()));
        return line.windows(3).any(|word| word.iter().all(u8::is_ascii_alphabetic))
            || later.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
    }
    let words = rest.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.take(2).filter(|word| word[0] != b'0' && word.iter().all(u8::is_ascii_digit)).count() == 2
}

pub fn decode(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let format = format_of(bytes).ok_or_else(|| ReadError::new("this is no PNG, JPEG, GIF, BMP or PNM picture"))?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;

    let (width, height) = decoder.dimensions();
    let count = u64::from(width) * u64::from(height);
    if count > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(ReadError::new(format_args!(
            "a picture of {width}x{height} pixels is too large: the limits are {MAX_PIXELS} pixels, and {MAX_SIDE} on a side"
        )));
    }
    if count == 0 || is_cut_off(bytes, format, count) {
        return Err(ReadError::new(format_args!("the picture of {width}x{height} pixels is empty or cut off")));
    }
    // Failing to allocate inside the decoder would end the process, so ask first.
    let needed = usize::try_from(decoder.total_bytes() + 2 * count).unwrap_or(usize::MAX);
    if Vec::<u8>::new().try_reserve_exact(needed).is_err() {
        return Err(ReadError::new(format_args!("there is not enough memory for {width}x{height} pixels")));
    }

    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    let (width, height) = (image.width() as usize, image.height() as usize);
    let (channels, bytes) = match (image.color().has_color(), image.color().has_alpha()) {
        (false, false) => (1, image.into_luma8().into_raw()),
        (false, true) => (1, flatten::<2>(image.into_luma_alpha8().into_raw())),
        (true, false) => (3, image.into_rgb8().into_raw()),
        (true, true) => (3, flatten::<4>(image.into_rgba8().into_raw())),
    };
    Ok(Pixels { width, height, lossy: format == ImageFormat::Jpeg, channels, bytes })
}

fn damaged(error: ImageError) -> ReadError {
    ReadError::new(format_args!("the picture is damaged or cut off: {}", error.to_string().trim_end()))
}

/// Whether the file is too short for its pixels even at the format's best compression. A JPEG decoder makes up what is
/// missing, so a JPEG must also end its last scan.
fn is_cut_off(bytes: &[u8], format: ImageFormat, pixels: u64) -> bool {
    let most_pixels_a_byte = match format {
        ImageFormat::Png => 8 * 1032,
        ImageFormat::Gif => 4096,
        ImageFormat::Pnm => 8,
        _ => 512,
    };
    let last = |marker| memchr::memmem::rfind(bytes, &[0xFF, marker]);
    pixels > most_pixels_a_byte * bytes.len() as u64 || format == ImageFormat::Jpeg && last(0xD9) <= last(0xDA)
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
