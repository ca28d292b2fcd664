//! What a PNG or an SVG carries beside the drawing: the maze's saved text, under a checksum of what is drawn.
//!
//! A stamp is one zlib stream. Its first line is the checksum, so nothing more is unpacked unless the drawing is as it
//! was written. The rest is streamed, and so bounded by the limits of whoever reads the text.

use std::fmt::Display;
use std::io::{self, BufWriter, Cursor, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

/// How the `iTXt` chunk begins: its keyword, "compressed with zlib", no language, and no translation.
const PNG_HEAD: &[u8] = b"mazewalk\0\x01\0\0\0";
const SVG_OPEN: &str = "<metadata class=\"mazewalk\">";
const SVG_CLOSE: &str = "</metadata>";
/// XML parsers refuse very long texts, so an element holds no more of the stamp than this.
const BYTES_AN_ELEMENT: usize = 3 << 20;

/// The saved text, as it is unpacked.
pub type Text = ZlibDecoder<Cursor<Vec<u8>>>;

fn first_line(checksum: u32) -> String {
    format!("drawing {checksum:08x}\n")
}

fn pack(checksum: u32, text: impl Display) -> io::Result<Vec<u8>> {
    let mut packer = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::new(2)));
    write!(packer, "{}{text}", first_line(checksum))?;
    packer.into_inner()?.finish()
}

fn unpack(checksum: u32, stamp: Vec<u8>) -> Option<Text> {
    let (mut text, expected) = (ZlibDecoder::new(Cursor::new(stamp)), first_line(checksum));
    let mut found = vec![0; expected.len()];
    (text.read_exact(&mut found).is_ok() && found == expected.as_bytes()).then_some(text)
}

/// Of the colours and not of the file, so that it survives another compression. `colour` takes `y * width + x`.
pub fn checksum_of_pixels([width, height]: [usize; 2], colour: impl Fn(usize) -> [u8; 3]) -> u32 {
    let (mut crc, mut row) = (Crc::new(), Vec::new());
    crc.update(&(width as u64).to_be_bytes());
    for y in 0..height {
        row.clear();
        row.extend((y * width..(y + 1) * width).map(&colour));
        crc.update(row.as_flattened());
    }
    crc.sum()
}

/// Line ends do not count, since version control changes them.
fn checksum_of_lines<'a>(lines: impl Iterator<Item = &'a str>) -> u32 {
    let mut crc = Crc::new();
    lines.for_each(|line| crc.update(line.as_bytes()));
    crc.sum()
}

/// The content of an `iTXt` chunk.
pub fn png_chunk(checksum: u32, text: impl Display) -> io::Result<Vec<u8>> {
    Ok([PNG_HEAD, &pack(checksum, text)?].concat())
}

/// The stamp of a PNG file, whether or not it still fits.
pub fn find_in_png(file: &[u8]) -> Option<&[u8]> {
    let mut rest = file.strip_prefix(b"\x89PNG\r\n\x1A\n")?;
    loop {
        let length = u32::from_be_bytes(*rest.split_off(..4)?.first_chunk()?) as usize;
        let (kind, content, _crc) = (rest.split_off(..4)?, rest.split_off(..length)?, rest.split_off(..4)?);
        if let (b"iTXt", Some(stamp)) = (kind, content.strip_prefix(PNG_HEAD)) {
            return Some(stamp);
        }
    }
}

/// `None` if the stamp was made for other pixels.
pub fn text_of_png(stamp: &[u8], checksum: u32) -> Option<Text> {
    unpack(checksum, stamp.to_vec())
}

/// Writes the lines of an SVG that lacks only its end tag, then the stamp and that tag.
pub fn write_svg(drawn: &str, text: impl Display, out: &mut impl Write) -> io::Result<()> {
    out.write_all(drawn.as_bytes())?;
    for piece in pack(checksum_of_lines(drawn.lines().chain(["</svg>"])), text)?.chunks(BYTES_AN_ELEMENT) {
        writeln!(out, "{SVG_OPEN}{}{SVG_CLOSE}", BASE64_STANDARD.encode(piece))?;
    }
    writeln!(out, "</svg>")
}

/// `None` unless the file is as `write_svg` left it.
pub fn text_of_svg(file: &[u8]) -> Option<Text> {
    let lines = str::from_utf8(file).ok()?.trim_start_matches('\u{FEFF}').lines();
    let (mut stamp, mut drawn) = (Vec::new(), Vec::new());
    for line in lines {
        match line.strip_prefix(SVG_OPEN).and_then(|rest| rest.strip_suffix(SVG_CLOSE)) {
            Some(piece) => BASE64_STANDARD.decode_vec(piece, &mut stamp).ok()?,
            None => drawn.push(line),
        }
    }
    unpack(checksum_of_lines(drawn.into_iter()), stamp)
}
