//! What is done to a file before and after it is decoded.

use image::{ImageFormat, Rgb, RgbImage};

use super::super::decode::decode;
use super::art::encode;
use crate::format::ReadErrorKind;

#[track_caller]
fn assert_decodes_to(file: &[u8], expected: &RgbImage, case: &str) {
    let pixels = decode(file).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!((pixels.width as u32, pixels.height as u32), expected.dimensions(), "{case}");
    let is_near = |(index, pixel): (usize, &Rgb<u8>)| (0..3).all(|at| pixels.get(index)[at].abs_diff(pixel[at]) <= 1);
    assert!(expected.pixels().enumerate().all(is_near), "{case}");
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

#[test]
fn a_comment_anywhere_in_a_pnm_shifts_no_pixel() {
    let greys = |values: [u8; 4]| RgbImage::from_fn(2, 2, |x, y| Rgb([values[(2 * y + x) as usize]; 3]));
    for between in ["\n", "# made by hand\n", " # made by hand\n", "\n# one\n# two\n", "\r\n", "#\r\n", "#\n\n"] {
        for values in [[0, 255, 255, 0], [b'#', b'\n', b' ', 7], [b'\n', b'#', b'\n', 9]] {
            let file = [b"P5\n#\n2 2 # size\n255", between.as_bytes(), &values].concat();
            assert_decodes_to(&file, &greys(values), &file.escape_ascii().to_string());
        }
        for file in [[b"P4 2 2", between.as_bytes(), b"\x80\x40"], [b"P1 2 2", between.as_bytes(), b"10 # a row\n0 1"]]
        {
            assert_decodes_to(&file.concat(), &greys([0, 255, 255, 0]), between);
        }
    }
}

#[test]
fn the_orientation_of_a_thumbnail_turns_nothing() {
    let plain = encode(RgbImage::from_fn(24, 16, |x, y| Rgb([10 * x as u8, 15 * y as u8, 90])), ImageFormat::Jpeg);
    let (main, thumbnail) = (b"\0\0\0\0\0\x0E", b"\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0");
    let file = [&plain[..2], b"\xFF\xE1\0\x28Exif\0\0MM\0*\0\0\0\x08", main, thumbnail, &plain[2..]].concat();
    assert_decodes_to(&file, &image::load_from_memory(&plain).unwrap().into_rgb8(), "upright");
}

#[test]
fn a_kind_that_is_not_read_is_not_called_damaged() {
    let [jpeg, bmp] = [ImageFormat::Jpeg, ImageFormat::Bmp].map(|format| encode(RgbImage::new(16, 16), format));
    let frame = memchr::memmem::find(&jpeg, b"\xFF\xC0").unwrap();
    let changes = [(&jpeg, frame + 1, 0xC9), (&jpeg, frame + 1, 0xC5), (&jpeg, frame + 4, 12)];
    for (file, at, value) in changes.into_iter().chain([(&bmp, 30, 4), (&bmp, 30, 5), (&bmp, 30, 6), (&bmp, 28, 64)]) {
        let mut file = file.clone();
        file[at] = value;
        let error = decode(&file).err().unwrap();
        assert_eq!(error.kind(), ReadErrorKind::Unsupported, "{value} at {at}: {error}");
    }
}
