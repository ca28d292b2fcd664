//! The decoders, against those of the `image` crate.

use image::{ImageFormat, Rgb, RgbImage};
use rand::Rng;

use super::super::decode::decode;
use super::art::encode;
use crate::testing::rng;

#[track_caller]
fn assert_decodes_to(file: &[u8], expected: &RgbImage, case: &str) {
    let pixels = decode(file).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!((pixels.width as u32, pixels.height as u32), expected.dimensions(), "{case}");
    let is_near = |(index, pixel): (usize, &Rgb<u8>)| (0..3).all(|at| pixels.get(index)[at].abs_diff(pixel[at]) <= 1);
    assert!(expected.pixels().enumerate().all(is_near), "{case}");
}

#[track_caller]
fn assert_agrees(file: &[u8], case: &str) {
    assert_decodes_to(file, &image::load_from_memory(file).unwrap().into_rgb8(), case);
}

/// `tables` are the bit fields or the palette.
fn bmp([width, height]: [i32; 2], depth: i32, compression: i32, tables: &[u8], data: &[u8]) -> Vec<u8> {
    let offset = 54 + tables.len() as i32;
    let fields =
        [offset + data.len() as i32, 0, offset, 40, width, height, depth << 16 | 1, compression, 0, 0, 0, 0, 0];
    [b"BM", fields.map(i32::to_le_bytes).as_flattened(), tables, data].concat()
}

#[test]
fn bitmaps_of_every_depth_and_width() {
    let rng = &mut rng(1);
    let mut noise = |length: usize| (0..length).map(|_| rng.random()).collect::<Vec<u8>>();
    let fields = [0xF800_u32, 0x7E0, 0x1F].map(u32::to_le_bytes).concat();
    for (width, height) in (1..40).zip([3, -4, 7].into_iter().cycle()) {
        for (depth, compression) in [(1, 0), (4, 0), (8, 0), (16, 0), (16, 3), (24, 0), (32, 0)] {
            let tables = if compression == 3 { fields.clone() } else { noise(if depth <= 8 { 4 << depth } else { 0 }) };
            let data = noise(((width * depth + 31) / 32 * 4 * i32::abs(height)) as usize);
            assert_agrees(&bmp([width, height], depth, compression, &tables, &data), &format!("{width} at {depth}"));
        }
    }
    let bytes = [2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 5, 9, 0, 0, 0, 1];
    assert_agrees(&bmp([5, 2], 8, 1, &noise(1024), &bytes), "runs of bytes");
    let halves = [2, 0x7A, 0, 3, 0x12, 0x30, 0, 0, 5, 0x9C, 0, 0, 0, 1];
    assert_agrees(&bmp([5, 2], 4, 2, &noise(64), &halves), "runs of half bytes");
}

#[test]
fn every_kind_of_pnm() {
    for file in [
        &b"P1\n#\n# a comment\n3 2\n010\n1 1 0\n"[..],
        b"P2\n2 # wide\n2\n15\n0 15\n7 3\n",
        b"P3 1 2 1000 0 500 1000 1 2 999\n",
        b"P4\n10 2\n\xA5\x80\x0A\x40",
        b"P5\n#\n2 2\n255\n\n #\xFF",
        b"P5 2 1 65535\n\x12\x34\xFF\x00",
        b"P6 1 1 100\n\x10\x20\x64",
        b"P7\nWIDTH 2\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nTUPLTYPE GRAYSCALE\nENDHDR\n\x09\xF0",
    ] {
        assert_agrees(file, &file.escape_ascii().to_string());
    }
}

#[test]
fn a_jpeg_is_turned_upright_and_may_have_data_after_its_end() {
    let plain = encode(RgbImage::from_fn(24, 16, |x, y| Rgb([10 * x as u8, 15 * y as u8, 90])), ImageFormat::Jpeg);
    for turn in 1..=8 {
        let exif = [&b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[turn], &[0; 6]];
        let file = [&plain[..2], &exif.concat(), &plain[2..], b"\xFF\xDA and more"].concat();
        let mut expected = image::load_from_memory(&plain).unwrap();
        expected.apply_orientation(image::metadata::Orientation::from_exif(turn).unwrap());
        assert_decodes_to(&file, &expected.into_rgb8(), &format!("orientation {turn}"));
    }
}

#[test]
fn an_animated_png_gives_its_first_frame() {
    for has_still in [false, true] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_animated(2, 0).and_then(|()| encoder.set_sep_def_img(has_still)).unwrap();
        let mut writer = encoder.write_header().unwrap();
        [[9, 9], [0, 255], [255, 0]][usize::from(!has_still)..]
            .iter()
            .for_each(|frame| writer.write_image_data(frame).unwrap());
        writer.finish().unwrap();
        assert_decodes_to(&file, &RgbImage::from_fn(2, 1, |x, _| Rgb([255 * x as u8; 3])), "an animation");
    }
}
