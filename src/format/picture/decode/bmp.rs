//! BMP: 1 to 32 bits a pixel, with bit fields or run lengths.

use super::raster::{Raster, damaged};
use crate::format::error::ReadError;

pub fn decode(file: &[u8]) -> Result<Raster, ReadError> {
    let cut = || damaged("the file ends too soon");
    let field = |at: usize, length| file.get(at..at + length).map(little_endian).ok_or_else(cut);
    let (data, header) = (file.get(field(10, 4)? as usize..).ok_or_else(cut)?, field(14, 4)? as usize);
    let (width, height, depth, compression) = match header {
        12 => (field(18, 2)?, field(20, 2)? as i32, field(24, 2)? as usize, 0),
        _ => (field(18, 4)?, field(22, 4)? as i32, field(28, 2)? as usize, field(30, 4)?),
    };
    let masks = match (compression, depth) {
        (0, 1 | 2 | 4 | 8) | (1, 8) | (2, 4) => None,
        (0, 16) => Some([0x7C00, 0x3E0, 0x1F, 0]),
        (0, 24 | 32) => Some([0xFF_0000, 0xFF00, 0xFF, 0]),
        (3, 16 | 32) => {
            Some([field(54, 4)?, field(58, 4)?, field(62, 4)?, if header >= 56 { field(66, 4)? } else { 0 }])
        }
        _ => return Err(damaged(format_args!("compression {compression} at {depth} bits a pixel is not read"))),
    };
    let channels = if masks.is_some_and(|masks| masks[3] != 0) { 4 } else { 3 };
    let mut raster = Raster::new([width, height.unsigned_abs()].map(u64::from), channels, 512 * file.len() as u64)?;
    let (is_run_length, width) = (matches!(compression, 1 | 2), raster.width);
    let expanded =
        if is_run_length { run_lengths(data, depth, width, raster.height).ok_or_else(cut)? } else { Vec::new() };
    let (data, depth, stride) =
        if is_run_length { (&expanded[..], 8, width) } else { (data, depth, (width * depth).div_ceil(32) * 4) };
    let palette: Vec<_> =
        file.get(14 + header..).ok_or_else(cut)?.chunks_exact(if header == 12 { 3 } else { 4 }).take(256).collect();

    let last = raster.height - 1;
    for (y, row) in raster.bytes.chunks_exact_mut(width * channels).enumerate() {
        let first = stride * if height > 0 { last - y } else { y };
        let stored = data.get(first..first + (width * depth).div_ceil(8)).ok_or_else(cut)?;
        for (x, pixel) in row.chunks_exact_mut(channels).enumerate() {
            if let Some(masks) = masks {
                let value = little_endian(&stored[x * depth / 8..][..depth / 8]);
                for (channel, mask) in pixel.iter_mut().zip(masks) {
                    *channel = (u64::from(value & mask) * 255).checked_div(mask.into()).unwrap_or(0) as u8;
                }
            } else {
                let index = stored[x * depth / 8] >> (8 - depth - x * depth % 8) & 0xFF >> (8 - depth);
                let entry = palette.get(usize::from(index)).ok_or_else(cut)?;
                pixel.copy_from_slice(&[entry[2], entry[1], entry[0]]);
            }
        }
    }
    Ok(raster)
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

/// A byte for each pixel's place in the palette.
fn run_lengths(mut data: &[u8], depth: usize, width: usize, height: usize) -> Option<Vec<u8>> {
    let (mut indices, mut x, mut y) = (vec![0; width * height], 0, 0);
    while y < height {
        let &[count, code] = data.split_off(..2)? else { return None };
        let (count, run): (usize, &[u8]) = match (count, code) {
            (0, 1) => break,
            (0, 0 | 2) => {
                (x, y) = match data.split_off(..usize::from(code))? {
                    &[right, down] => (x + usize::from(right), y + usize::from(down)),
                    _ => (0, y + 1),
                };
                continue;
            }
            (0, _) => (code.into(), data.split_off(..(usize::from(code) * depth).div_ceil(16) * 2)?),
            _ => (count.into(), &[code]),
        };
        for offset in (0..count).take_while(|offset| x + offset < width) {
            let byte = run[offset * depth / 8 % run.len()];
            indices[y * width + x + offset] = if depth == 8 { byte } else { byte >> (4 - offset % 2 * 4) & 0xF };
        }
        x += count;
    }
    Some(indices)
}
