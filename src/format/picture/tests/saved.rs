//! The program's own pictures: with the maze that they carry, without it, and edited.

use image::{ImageFormat, RgbImage};

use super::art::{BLACK, encode, rectangle};
use crate::draw::Drawing;
use crate::format::{ReadErrorKind, Reader};
use crate::model::{Maze, Position, Rules};
use crate::testing::random_mazes;
use crate::{Solver, stamp};

fn files(drawing: &Drawing) -> [Vec<u8>; 2] {
    let [mut png, mut svg] = [Vec::new(), Vec::new()];
    drawing.write_png(&mut png).and_then(|()| drawing.write_svg(&mut svg)).unwrap();
    [png, svg]
}

fn pixels(png: &[u8]) -> RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}

/// The `iTXt` chunk, and the file without it, as the first releases wrote it.
fn unstamped(png: &[u8]) -> (&[u8], Vec<u8>) {
    let (first, last) = (memchr::memmem::rfind(png, b"iTXtmazewalk").unwrap() - 4, png.len() - 12);
    (&png[first..last], [&png[..first], &png[last..]].concat())
}

fn with_chunk(picture: RgbImage, chunk: &[u8]) -> Vec<u8> {
    let png = encode(picture, ImageFormat::Png);
    [&png[..33], chunk, &png[33..]].concat()
}

fn text(file: &[u8]) -> String {
    Reader::new().read(file).unwrap().to_string()
}

#[test]
fn a_picture_reads_back_with_its_rules_at_any_size() {
    for (rows, columns) in [(2, 3), (3, 200), (2, 5000)] {
        let mut maze = Maze::new(rows, columns).unwrap();
        maze.set_wall(Position::new(1, 0), true).unwrap();
        maze.set_rules(Rules::new().free_goal().via(Position::new(0, 2)).all_cells()).unwrap();
        let [png, svg] = files(&Drawing::new(&maze));
        let from_windows = String::from_utf8(svg.clone()).unwrap().replace('\n', "\r\n").into_bytes();
        let compressed_again = with_chunk(pixels(&png), unstamped(&png).0);
        for file in [png, svg, from_windows, compressed_again] {
            assert_eq!(text(&file), maze.to_string());
        }
    }
}

#[test]
fn options_add_to_what_a_picture_carries() {
    for file in files(&Drawing::new(&"S..\n..D\n\nvia 1,0\n".parse().unwrap())) {
        let reader = Reader::new().goal(Position::new(0, 2)).rules(Rules::new().all_cells()).walls("dark");
        assert_eq!(reader.read(&file[..]).unwrap().to_string(), "S.D\n...\n\nvia 1,0\nall-cells\n");
    }
}

#[test]
fn an_edited_png_is_read_by_its_pixels_and_an_edited_svg_is_refused() {
    let [png, svg] = files(&Drawing::new(&"S..\n..D\n".parse().unwrap()));
    let mut picture = pixels(&png);
    rectangle(&mut picture, [96, 32], [160, 96], BLACK);
    let reading = Reader::new().read(&with_chunk(picture, unstamped(&png).0)[..]).unwrap();
    assert_eq!(reading.to_string(), "SX.\n..D\n");
    assert!(reading.note().unwrap().contains("edited"));

    let svg = String::from_utf8(svg).unwrap();
    for edited in [svg.replace("</svg>", "<path d=\"M96 32h64v64h-64z\"/>\n</svg>"), svg.replacen("M0 0", "M1 0", 1)] {
        assert_eq!(Reader::new().read(edited.as_bytes()).unwrap_err().kind(), ReadErrorKind::Unsupported);
    }
}

#[test]
fn a_stamp_that_is_cut_off_is_no_smaller_maze() {
    let maze = random_mazes(3, 1, 40..=40).next().unwrap();
    let chunk = stamp::png_chunk(7, &maze).unwrap();
    let text = stamp::text_of_png(&chunk[13..chunk.len() * 9 / 10], 7).unwrap();
    assert_eq!(Reader::new().read(text).unwrap_err().kind(), ReadErrorKind::Io);
}

#[test]
fn a_picture_without_its_stamp_is_the_same_maze() {
    for maze in random_mazes(1, 12, 1..=7).chain(random_mazes(2, 1, 100..=100)) {
        let route = Solver::new().shortest(&maze).yes();
        let [png, _] = files(&route.iter().fold(Drawing::new(&maze), Drawing::route));
        assert_eq!(text(&unstamped(&png).1), maze.to_string());
    }
    let tall = Maze::new(61, 61).unwrap();
    assert_eq!(text(&unstamped(&files(&Drawing::new(&tall))[0]).1), tall.to_string());
    let mut maze = Maze::new(20, 150).unwrap();
    maze.set_wall(Position::new(3, 4), true).unwrap();
    maze.set_ends(Position::new(19, 1), Position::new(7, 80)).unwrap();
    assert_eq!(text(&unstamped(&files(&Drawing::new(&maze))[0]).1), maze.to_string());
}

#[test]
fn without_its_stamp_a_picture_that_shows_less_than_the_maze_is_refused() {
    let at = Position::new(1, 1);
    for (columns, rules) in [
        (4, Rules::new().via(at)),
        (4, Rules::new().via(at).in_order()),
        (4, Rules::new().at(at, 2)),
        (4, Rules::new().free_goal()),
        (200, Rules::new().via(Position::new(1, 99))),
        (5000, Rules::new()),
    ] {
        let mut maze = Maze::new(3, columns).unwrap();
        maze.set_wall(Position::new(0, 2), true).and_then(|()| maze.set_rules(rules)).unwrap();
        assert!(Reader::new().read(&unstamped(&files(&Drawing::new(&maze))[0]).1[..]).is_err(), "{maze}");
    }
}
