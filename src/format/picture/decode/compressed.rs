//! PNG, JPEG and GIF, through their crates. Of an animation, they give the first frame.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::raster::{Raster, damaged};
use crate::format::error::{self, ReadError};

pub fn png(file: &[u8]) -> Result<Raster, ReadError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (size, channels) =
        (<[u32; 2]>::from(reader.info().size()).map(u64::from), reader.output_color_type().0.samples());
    let blank = || Raster::new(size, channels, 8 * 1032 * file.len() as u64);
    let mut raster = blank()?;
    // An animation may begin with a still for viewers that cannot play it.
    if reader.info().animation_control.is_some() && reader.info().frame_control.is_none() {
        let frame = *reader.next_frame_info().map_err(damaged)?;
        let mut drawn = blank()?;
        let line = reader.next_frame(&mut drawn.bytes).map_err(damaged)?.line_size;
        let stride = if reader.info().interlaced { raster.width * channels } else { line };
        raster.place(
            &drawn.bytes,
            stride,
            [frame.x_offset, frame.y_offset, frame.width, frame.height].map(|n| n as usize),
        );
    } else {
        reader.next_frame(&mut raster.bytes).map_err(damaged)?;
    }
    Ok(raster.upright(reader.info().exif_metadata.as_deref()))
}

pub fn jpeg(file: &[u8]) -> Result<Raster, ReadError> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let colours = if decoder.input_colorspace() == Some(ColorSpace::Luma) { ColorSpace::Luma } else { ColorSpace::RGB };
    // The decoder makes up what is missing.
    let most_pixels = if ends_its_scans(file) { 512 * file.len() as u64 } else { 0 };
    let mut raster = Raster::new([width as u64, height as u64], colours.num_components(), most_pixels)?;
    // A progressive file is first held as coefficients of two bytes each.
    error::ensure_room(2 * raster.bytes.len() as u64)?;
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options.jpeg_set_out_colorspace(colours));
    decoder.decode_into(&mut raster.bytes).map_err(damaged)?;
    Ok(raster.upright(decoder.exif().map(Vec::as_slice)))
}

/// Whether the end marker follows a scan. Segments are skipped whole, as they may hold a thumbnail.
fn ends_its_scans(mut rest: &[u8]) -> bool {
    let mut has_scan = false;
    while let Some(at) = memchr::memchr(0xFF, rest) {
        let skipped = match rest[at + 1..] {
            [0xD9, ..] => return has_scan,
            [marker @ (0xC0..=0xCF | 0xDA..=0xFE), high, low, ..] => {
                has_scan |= marker == 0xDA;
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        rest = rest.get(at + skipped..).unwrap_or_default();
    }
    false
}

pub fn gif(file: &[u8]) -> Result<Raster, ReadError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).map_err(damaged)?;
    let blank = |size: [u16; 2]| Raster::new(size.map(u64::from), 4, 4096 * file.len() as u64);
    let screen = [decoder.width(), decoder.height()];
    let frame = decoder.next_frame_info().map_err(damaged)?.ok_or_else(|| damaged("it has no frame"))?;
    let place @ [left, top, width, height] = [frame.left, frame.top, frame.width, frame.height];
    let mut drawn = blank([width, height])?;
    decoder.read_into_buffer(&mut drawn.bytes).map_err(damaged)?;
    if (left, top, [width, height]) == (0, 0, screen) {
        return Ok(drawn);
    }
    let mut raster = blank(screen)?;
    raster.place(&drawn.bytes, 4 * drawn.width, place.map(usize::from));
    Ok(raster)
}
