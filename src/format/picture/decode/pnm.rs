//! PBM, PGM, PPM and PAM, as text or as bytes.

use super::raster::{Raster, damaged};
use crate::format::error::ReadError;

/// Takes the blanks and comments off the front, and then the next word of at most that length.
fn word<'a>(rest: &mut &'a [u8], longest: usize) -> Option<&'a [u8]> {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..].trim_ascii_start();
    }
    let length = rest.iter().take(longest).take_while(|&&byte| !byte.is_ascii_whitespace() && byte != b'#').count();
    rest.split_off(..length).filter(|word| !word.is_empty())
}

fn number(rest: &mut &[u8], longest: usize) -> Option<u32> {
    str::from_utf8(word(rest, longest)?).ok()?.parse().ok()
}

/// Whether a header follows the signature, for text may begin with `P1` too. The head may end within the comments.
pub fn has_header(head: &[u8]) -> bool {
    let mut rest = &head[2..];
    match (head[1], word(&mut rest, 16)) {
        (b'7', first) => {
            first.is_some_and(|word| [&b"WIDTH"[..], b"HEIGHT", b"DEPTH", b"MAXVAL", b"TUPLTYPE"].contains(&word))
        }
        (_, Some(width)) => {
            width[0] != b'0'
                && width.iter().all(u8::is_ascii_digit)
                && number(&mut rest, 16).is_some_and(|height| height > 0)
        }
        (_, None) => head.windows(4).any(|word| word.iter().all(u8::is_ascii_lowercase)),
    }
}

/// The width, the height, the number of channels and the largest value.
fn header(kind: u8, rest: &mut &[u8]) -> Option<[u32; 4]> {
    if kind != b'7' {
        let [width, height] = [number(rest, 16)?, number(rest, 16)?];
        let largest = if matches!(kind, b'1' | b'4') { 1 } else { number(rest, 16)? };
        return Some([width, height, if matches!(kind, b'3' | b'6') { 3 } else { 1 }, largest]);
    }
    let mut values = [0; 4];
    while let name = word(rest, 64)?
        && name != b"ENDHDR"
    {
        if let Some(index) = [&b"WIDTH"[..], b"HEIGHT", b"DEPTH", b"MAXVAL"].iter().position(|&known| known == name) {
            values[index] = number(rest, 16)?;
        }
    }
    Some(values)
}

pub fn decode(file: &[u8]) -> Result<Raster, ReadError> {
    let (kind, mut rest) = (file[1], &file[2..]);
    let Some([width, height, channels @ 1..=4, largest @ 1..=0xFFFF]) = header(kind, &mut rest) else {
        return Err(damaged("its header is wrong"));
    };
    let mut raster = Raster::new([width, height].map(u64::from), channels as usize, 8 * file.len() as u64)?;
    // One blank parts the header from the bytes.
    let (data, width) = (rest.get(1..).unwrap_or_default(), raster.width);
    for (index, sample) in raster.bytes.iter_mut().enumerate() {
        let value = match kind {
            b'1' => number(&mut rest, 1).map(|black| black ^ 1),
            b'2' | b'3' => number(&mut rest, 16),
            b'4' => data
                .get(index / width * width.div_ceil(8) + index % width / 8)
                .map(|bits| u32::from(!bits >> (7 - index % width % 8) & 1)),
            _ if largest < 256 => data.get(index).copied().map(u32::from),
            _ => data.as_chunks().0.get(index).map(|&pair| u16::from_be_bytes(pair).into()),
        };
        let value =
            value.filter(|&value| value <= largest).ok_or_else(|| damaged("a value is missing or too large"))?;
        *sample = ((255 * value + largest / 2) / largest) as u8;
    }
    Ok(raster)
}
