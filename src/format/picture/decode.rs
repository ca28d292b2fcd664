//! From a file's bytes to opaque, upright pixels, within the limits. Of an animation, this gives the first frame.

use std::io::Cursor;

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder, png::PngDecoder, pnm::PnmDecoder};
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, GrayImage, ImageDecoder, ImageError, Limits, RgbImage};

use super::pnm;
use crate::format::error::{self, ReadError, ReadErrorKind};

const MAX_PIXELS: u64 = 1 << 28;
const MAX_SIDE: u64 = 1 << 15;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub fn brightness([red, green, blue]: Colour) -> u32 {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)
}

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

    /// Makes black and white of a picture that has just two colours, if they pass.
    pub fn polarise(&mut self, passes: impl Fn([Colour; 2]) -> bool) {
        let mut colours = (0..self.count()).map(|index| self.get(index));
        let first = self.get(0);
        let Some(second) = colours.find(|&colour| colour != first) else { return };
        let mut pair = [first, second];
        pair.sort_by_key(|&colour| brightness(colour));
        if pair != [[0; 3], [255; 3]] && passes(pair) && colours.all(|colour| pair.contains(&colour)) {
            let bytes = (0..self.count()).map(|index| if self.get(index) == pair[0] { 0 } else { 255 }).collect();
            (self.channels, self.bytes) = (1, bytes);
        }
    }

    pub fn count(&self) -> usize {
        self.width * self.height
    }
}

type Decoder = fn(&[u8]) -> Result<Pixels, ReadError>;

/// The decoder for a file that begins with these bytes. Text may begin with "BM", "P1" or "GIF89a" too, so those count
/// only with the header that must follow them.
pub fn decoder_for(head: &[u8]) -> Option<Decoder> {
    let is_binary = |byte: &u8| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace();
    match head {
        [0x89, b'P', b'N', b'G', ..] => Some(png),
        [0xFF, 0xD8, 0xFF, ..] => Some(jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', rest @ ..] if rest.iter().take(26).any(is_binary) => {
            Some(|file| still(GifDecoder::new(Cursor::new(file)).map_err(failure)?, 4096 * file.len() as u64))
        }
        [b'B', b'M', rest @ ..] if matches!(rest.get(12..16), Some([12..=124, 0, 0, 0])) => Some(bmp),
        [b'P', b'1'..=b'7', next, ..] if (next.is_ascii_whitespace() || *next == b'#') && pnm::has_header(head) => {
            Some(|file| {
                let file = pnm::without_late_comments(file).unwrap_or(file.into());
                still(PnmDecoder::new(&file[..]).map_err(failure)?, 8 * file.len() as u64)
            })
        }
        _ => None,
    }
}

pub fn decode(file: &[u8]) -> Result<Pixels, ReadError> {
    decoder_for(file)
        .ok_or_else(|| ReadErrorKind::Unsupported.error("this is no PNG, JPEG, GIF, BMP or PNM picture"))?(file)
}

fn unread(kind: impl std::fmt::Display) -> ReadError {
    ReadErrorKind::Unsupported.error(format_args!("this kind of picture is not read: {kind}; save it as PNG"))
}

fn failure(error: ImageError) -> ReadError {
    match error {
        ImageError::Unsupported(kind) => unread(kind),
        ImageError::Limits(cause) => ReadErrorKind::TooLarge.error(format_args!("the picture is too large: {cause}")),
        _ => ReadError::new(format_args!("the picture is damaged or cut off: {}", error.to_string().trim_end())),
    }
}

fn png(file: &[u8]) -> Result<Pixels, ReadError> {
    // This bounds what a colour profile may unpack to, and not the pixels.
    let mut limits = Limits::default();
    limits.max_alloc = Some((16 << 20) + 2 * file.len() as u64);
    let mut decoder = PngDecoder::with_limits(Cursor::new(file), limits).map_err(failure)?;
    let most_pixels = 8 * 1032 * file.len() as u64;
    if !decoder.is_apng().map_err(failure)? {
        return still(decoder, most_pixels);
    }
    // An animation may begin with a still for viewers that cannot play it.
    check_size(&decoder, most_pixels, 16)?;
    decoder.set_limits(Limits::no_limits()).map_err(failure)?;
    let first = decoder.apng().map_err(failure)?.into_frames().next();
    let frame = first.ok_or_else(|| ReadError::new("the animation has no frame"))?.map_err(failure)?.into_buffer();
    Ok(opaque(frame.dimensions(), 4, frame.into_raw(), Orientation::NoTransforms))
}

fn bmp(file: &[u8]) -> Result<Pixels, ReadError> {
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(|error| match file.get(28..34) {
        Some(&[64, 0, ..]) => unread("a BMP of 64 bits a pixel"),
        Some(&[_, _, compression @ (4..=6 | 11..=13), 0, 0, 0]) => {
            unread(format_args!("a BMP with compression {compression}"))
        }
        _ => failure(error),
    })?;
    still(decoder, 512 * file.len() as u64)
}

fn jpeg(file: &[u8]) -> Result<Pixels, ReadError> {
    // The decoder makes up what is missing from a file whose end marker follows no scan.
    let is_whole = segments(file).skip_while(|&(marker, _)| marker != 0xDA).any(|(marker, _)| marker == 0xD9);
    let most_pixels = if is_whole { 512 * file.len() as u64 } else { 0 };
    let pixels = JpegDecoder::new(Cursor::new(file)).map_err(failure).and_then(|decoder| {
        // A progressive file is first held as coefficients of two bytes each.
        check_size(&decoder, most_pixels, 3 * u64::from(decoder.color_type().bytes_per_pixel()))?;
        still(decoder, most_pixels)
    });
    let frame = segments(file).find(|(marker, _)| matches!(marker, 0xC0..=0xC3 | 0xC5..=0xC7 | 0xC9..=0xCF | 0xF7));
    match (pixels, frame) {
        (Ok(pixels), _) => Ok(Pixels { lossy: true, ..pixels }),
        (_, Some((0xC9..=0xCF, _))) => Err(unread("a JPEG with arithmetic coding")),
        (_, Some((0xC3.., _))) => Err(unread("a lossless or hierarchical JPEG")),
        (_, Some((_, [12, ..]))) => Err(unread("a JPEG of 12 bits")),
        (error, _) => error,
    }
}

/// The markers of a JPEG with their contents, which are not searched, as they may hold a thumbnail.
fn segments(mut rest: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        rest = &rest[memchr::memchr(0xFF, rest)? + 1..];
        match *rest {
            [marker @ (0xC0..=0xCF | 0xDA..=0xFE), high, low, ..] => {
                let segment = rest.split_off(..=usize::from(u16::from_be_bytes([high, low])))?;
                Some((marker, segment.get(3..)?))
            }
            _ => Some((*rest.first()?, &[][..])),
        }
    })
}

/// `most_pixels` is what the file could hold at the format's best compression.
fn check_size(decoder: &impl ImageDecoder, most_pixels: u64, bytes_a_pixel: u64) -> Result<(), ReadError> {
    let [width, height] = <[u32; 2]>::from(decoder.dimensions()).map(u64::from);
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        let limits = format!("the limits are {MAX_PIXELS} pixels, and {MAX_SIDE} on a side");
        return Err(
            ReadErrorKind::TooLarge.error(format_args!("a picture of {width}x{height} pixels is too large: {limits}"))
        );
    }
    if !(1..=most_pixels).contains(&(width * height)) {
        return Err(ReadError::new(format_args!("the picture of {width}x{height} pixels is empty or cut off")));
    }
    // The search for the maze takes two more bytes a pixel.
    error::ensure_room(width * height * (bytes_a_pixel + 2))
}

fn still(mut decoder: impl ImageDecoder, most_pixels: u64) -> Result<Pixels, ReadError> {
    let (size, kind) = (decoder.dimensions(), decoder.color_type());
    check_size(&decoder, most_pixels, kind.bytes_per_pixel().into())?;
    decoder.set_limits(Limits::default()).map_err(failure)?;
    let (orientation, channels) = (decoder.orientation().map_err(failure)?, usize::from(kind.channel_count()));
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(failure)?;
    if kind.bytes_per_pixel() > kind.channel_count() {
        bytes = narrowed(&bytes, channels);
    }
    Ok(opaque(size, channels, bytes, orientation))
}

/// Samples of 16 bits as bytes. Values that all lie close together, as in a saved array, keep their differences.
fn narrowed(bytes: &[u8], channels: usize) -> Vec<u8> {
    let samples = || bytes.as_chunks().0.iter().map(|&pair| u16::from_ne_bytes(pair)).enumerate();
    let is_alpha = |index: usize| channels.is_multiple_of(2) && index % channels == channels - 1;
    let values = samples().filter(|&(index, _)| !is_alpha(index));
    let (least, most) = values.fold((u16::MAX, 0), |(least, most), (_, value)| (least.min(value), most.max(value)));
    let is_close = (1..512).contains(&(most - least));
    let narrow = |(index, value): (usize, u16)| match is_close && !is_alpha(index) {
        true => (value - least).div_ceil((most - least).div_ceil(255)).min(255),
        false => value >> 8,
    };
    samples().map(|sample| narrow(sample) as u8).collect()
}

fn opaque((width, height): (u32, u32), channels: usize, bytes: Vec<u8>, orientation: Orientation) -> Pixels {
    let bytes = match channels {
        2 => flatten::<2>(bytes),
        4 => flatten::<4>(bytes),
        _ => bytes,
    };
    let image = match channels {
        1 | 2 => GrayImage::from_raw(width, height, bytes).map(DynamicImage::from),
        _ => RgbImage::from_raw(width, height, bytes).map(DynamicImage::from),
    };
    let mut image = image.expect("the decoder fills the size that it states");
    image.apply_orientation(orientation);
    let (width, height, channels) =
        (image.width() as usize, image.height() as usize, image.color().channel_count().into());
    Pixels { width, height, lossy: false, channels, bytes: image.into_bytes() }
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
