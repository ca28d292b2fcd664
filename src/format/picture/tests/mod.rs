mod art;
mod decoding;
mod flat;
mod saved;

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Content, is_picture};
use crate::format::candidate::Candidate;
use crate::format::error::ReadError;
use crate::model::{Plane, Position};
use crate::testing::rng;
use art::{BLACK, GREEN, Plan, RED, Style, WHITE, encode, framed, rectangle};

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm, ImageFormat::Jpeg];

fn read(bytes: &[u8]) -> Result<Candidate, ReadError> {
    let Content::Drawn(mut candidates) = super::open(bytes, &Default::default())? else { panic!("no maze is saved") };
    Ok(candidates.remove(0))
}

#[track_caller]
fn read_png(picture: RgbImage) -> Candidate {
    read(&encode(picture, ImageFormat::Png)).unwrap()
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    read(bytes).map(|sketch| sketch.notes).unwrap_err().to_string()
}

/// A pixel per cell, squares, and thin walls.
fn styles(margin: u32) -> [Style; 3] {
    [Style::new(1, 1, margin), Style::new(7, 7, margin), Style::new(2, 14, margin)]
}

#[test]
fn random_mazes_read_back_in_every_style_format_and_scale() {
    let rng = &mut rng(1);
    let colours =
        [[BLACK, WHITE], [BLACK, WHITE], [WHITE, [28; 3]], [[20, 40, 130], WHITE], [[70; 3], [245, 240, 220]]];
    for case in 0..300 {
        let plan = Plan::random(rng, 4..13, case % 4 != 0);
        let wall = if case % 3 == 0 { 1 } else { rng.random_range(2..6) + u32::from(case % 3 == 1) };
        let room = if case % 3 == 2 { rng.random_range(3 * wall..24) } else { wall };
        let style = Style { colours: *colours.choose(rng).unwrap(), ..Style::new(wall, room, rng.random_range(0..9)) };
        let mut picture = style.draw(&plan.open);
        let scale = if wall == 1 || rng.random() { 1.0 } else { rng.random_range(0.9..1.7) };
        let filter = *[FilterType::Nearest, FilterType::Triangle, FilterType::Lanczos3].choose(rng).unwrap();
        let [width, height] = [picture.width(), picture.height()].map(|side| (f64::from(side) * scale) as u32);
        picture = imageops::resize(&picture, width, height, filter);
        let format = *FORMATS[..if wall == 1 { 4 } else { 5 }].choose(rng).unwrap();

        let (bytes, case) = (encode(picture, format), format!("{case}: {style:?} x{scale} {filter:?} {format:?}"));
        assert!(is_picture(&bytes[..32]), "{case}");
        plan.assert_is(&read(&bytes).unwrap_or_else(|error| panic!("{case}: {error}")), wall != room, &case);
    }
}

#[test]
fn frames_captions_and_arrows_are_left_out() {
    let rng = &mut rng(2);
    for style in [Style::new(9, 9, 31), Style::new(2, 18, 31)] {
        for frame in [BLACK, [90; 3], [200; 3], [40, 120, 200]] {
            let plan = Plan::random(rng, 5..10, true);
            let mut picture = style.draw(&plan.open);
            let ([x, y], bottom) = (style.middle(plan.route[0]), picture.height());
            rectangle(&mut picture, [x - 1, 8], [x + 1, y], BLACK);
            rectangle(&mut picture, [x - 3, y - 8], [x + 3, y - 5], BLACK);
            (0..6).for_each(|letter| {
                rectangle(&mut picture, [40 + 9 * letter, bottom - 20], [46 + 9 * letter, bottom - 9], BLACK)
            });
            let picture = framed(&framed(&picture, rng.random_range(1..12), frame), 5, WHITE);
            plan.assert_is(&read_png(picture), style.wall != style.room, &format!("{style:?} in {frame:?}"));
        }
    }
}

#[test]
fn a_dark_margin_does_not_close_the_openings() {
    let plan = Plan::random(&mut rng(3), 6..9, true);
    for (style, thickness) in styles(0).into_iter().flat_map(|style| [(style, 7), (style, 11)]) {
        let picture = framed(&style.draw(&plan.open), thickness, [40; 3]);
        plan.assert_is(&read_png(picture), style.wall != style.room, &format!("{style:?}"));
    }
}

#[test]
fn walls_may_be_held_in_alpha() {
    let plan = Plan::random(&mut rng(4), 5..9, false);
    for (style, shade) in styles(3).into_iter().flat_map(|style| [(style, 0), (style, 255)]) {
        let drawn = style.draw(&plan.open);
        let picture =
            RgbaImage::from_fn(drawn.width(), drawn.height(), |x, y| Rgba([shade, shade, shade, !drawn[(x, y)][0]]));
        plan.assert_is(
            &read(&encode(picture, ImageFormat::Png)).unwrap(),
            style.wall != style.room,
            &format!("{style:?}"),
        );
    }
}

#[test]
fn a_route_that_is_drawn_in_is_floor() {
    let rng = &mut rng(5);
    for colour in [RED, [255, 200, 200], [100; 3], [180; 3], BLACK] {
        let plan = Plan::random(rng, 6..12, true);
        for style in styles(4).into_iter().filter(|style| colour != BLACK || style.wall != style.room) {
            let mut picture = style.draw(&plan.open);
            style.trace(&mut picture, &plan.route, colour);
            let sketch = read_png(picture);
            plan.assert_is(&sketch, style.wall != style.room, &format!("{style:?} with {colour:?}"));
            assert_eq!((sketch.starts, sketch.goals), (vec![], vec![]));
        }
    }
}

#[test]
fn green_is_the_start_and_red_the_goal() {
    let plan = Plan::random(&mut rng(6), 5..9, false);
    for (style, with_route) in styles(2).into_iter().flat_map(|style| [(style, false), (style, true)]) {
        let (mut picture, [goal, start]) = (style.draw(&plan.open), plan.ends());
        if with_route {
            style.trace(&mut picture, &plan.route, [0, 90, 255]);
        }
        style.fill(&mut picture, start, GREEN);
        style.fill(&mut picture, goal, RED);
        let cell =
            |at: Position| vec![if style.wall == style.room { at } else { Position::new(at.row / 2, at.column / 2) }];
        let sketch = read_png(picture);
        assert_eq!((sketch.starts, sketch.goals), (cell(start), cell(goal)), "{style:?}");
    }
}

#[test]
fn another_shade_is_not_floor() {
    let mut plan = Plan::random(&mut rng(7), 6..9, true);
    let (drawn, blocked) = (plan.open.clone(), plan.route[plan.route.len() / 2]);
    plan.open.set(blocked, false);
    for (style, shade) in styles(0)[..2].iter().flat_map(|style| [(style, 205), (style, 128), (style, 60)]) {
        let mut picture = style.draw(&drawn);
        style.fill(&mut picture, blocked, [shade; 3]);
        plan.assert_is(&read_png(picture), false, &format!("{style:?} with {shade}"));
    }
    let open = read(b"P2 4 1 255 250 0 210 250").unwrap().open;
    assert_eq!(open.positions().map(Position::column).collect::<Vec<_>>(), [0, 3]);
}

#[test]
fn shades_between_thin_walls_are_floor_only_as_a_route_or_a_flood() {
    let (plan, style) = (Plan::random(&mut rng(14), 6..9, true), Style::new(2, 14, 3));
    let painted = |squares: &[Position], colour: &dyn Fn(u8) -> [u8; 3]| {
        let mut picture = style.draw(&plan.open);
        for (index, &at) in squares.iter().enumerate() {
            style.fill(&mut picture, at, colour((255 * index / squares.len()) as u8));
        }
        encode(picture, ImageFormat::Png)
    };
    plan.assert_is(&read(&painted(&plan.route, &|_| [200; 3])).unwrap(), true, "a grey route");
    let floor: Vec<_> = plan.open.positions().collect();
    plan.assert_is(&read(&painted(&floor, &|depth| [!depth, !(depth / 2), !depth])).unwrap(), true, "a green flood");
    for square in [9, 10] {
        assert!(refusal(&painted(&plan.route[square..=square], &|_| [200; 3])).contains("found no maze"));
    }
}

#[test]
fn a_flood_of_colour_marks_no_ends() {
    let rng = &mut rng(15);
    for _ in 0..10 {
        let (plan, style) = (Plan::random(rng, 8..14, false), Style::new(1, 19, 0));
        let mut picture = style.draw(&plan.open);
        for at in plan.open.positions() {
            let depth = (255 * (at.row + at.column) / (plan.open.rows() + plan.open.columns())) as u8;
            style.fill(&mut picture, at, [!depth, !(depth / 2), !depth]);
        }
        let sketch = read_png(picture);
        plan.assert_is(&sketch, true, "a flood");
        assert_eq!((sketch.starts, sketch.goals), (vec![], vec![]));
    }
}

#[test]
fn the_rim_of_a_dark_mark_in_a_jpeg_is_no_wall() {
    let rng = &mut rng(16);
    for case in 0..20 {
        let (plan, style) = (Plan::random(rng, 5..9, false), Style::new(2, rng.random_range(14..30), 5));
        let (mut picture, [start, goal]) = (style.draw(&plan.open), plan.ends());
        style.fill(&mut picture, start, [0, 128, 0]);
        style.fill(&mut picture, goal, RED);
        plan.assert_is(&read(&encode(picture, ImageFormat::Jpeg)).unwrap(), true, &format!("{case}: {style:?}"));
    }
}

#[test]
fn a_red_goal_stands_out_from_a_pink_route() {
    let (plan, style) = (Plan::random(&mut rng(17), 5..9, false), Style::new(9, 9, 2));
    let (mut picture, [start, goal]) = (style.draw(&plan.open), plan.ends());
    plan.route.iter().for_each(|&at| style.fill(&mut picture, at, [255, 187, 187]));
    style.fill(&mut picture, start, GREEN);
    style.fill(&mut picture, goal, RED);
    let sketch = read_png(picture);
    assert_eq!((sketch.starts, sketch.goals), (vec![start], vec![goal]));
}

#[test]
fn heavy_walls_are_not_taken_for_floor() {
    let rng = &mut rng(18);
    for case in 0..12 {
        let plan = Plan::random(rng, 5..9, case % 3 != 0);
        plan.assert_is(&read_png(Style::new(16, 7, 10).draw(&plan.open)), true, &format!("{case}"));
    }
}

#[test]
fn squared_paper_of_any_pale_shade_is_no_wall() {
    let (plan, style) = (Plan::random(&mut rng(20), 7..10, true), Style::new(2, 18, 4));
    for shades in [[225, 225], [200, 210], [190, 190]] {
        let mut picture = style.draw(&plan.open);
        for at in plan.open.positions().filter(|at| (at.row + at.column) % 2 == 1) {
            style.fill(&mut picture, at, [shades[at.row % 2]; 3]);
        }
        plan.assert_is(&read_png(picture), true, &format!("{shades:?}"));
    }
}

#[test]
fn dashes_on_a_dark_floor_are_no_corridors() {
    let rng = &mut rng(21);
    for case in 0..12 {
        let plan = Plan::random(rng, 4..9, false);
        let style = Style { colours: [WHITE, [28; 3]], ..Style::new(2, rng.random_range(25..55), 15) };
        let mut picture = style.draw(&plan.open);
        plan.route.chunks_exact(2).for_each(|dash| style.trace(&mut picture, dash, RED));
        style.fill(&mut picture, plan.route[0], [0, 139, 0]);
        plan.assert_is(&read_png(picture), true, &format!("{case}"));
    }
}

#[test]
fn a_title_bar_does_not_close_an_opening() {
    let (plan, style) = (Plan::random(&mut rng(19), 6..9, true), Style::new(10, 10, 0));
    let maze = style.draw(&plan.open);
    let mut window = RgbImage::from_pixel(maze.width(), maze.height() + 30, Rgb(BLACK));
    imageops::replace(&mut window, &maze, 0, 30);
    plan.assert_is(&read_png(window), false, "under a title bar");
}

#[test]
fn grids_without_an_outer_wall_keep_their_edges() {
    let rng = &mut rng(8);
    for case in 0..30 {
        let open = Plane::from_fn(rng.random_range(10..30), rng.random_range(10..30), |_| rng.random_bool(0.7));
        let side = [1, 5, 12][case % 3];
        assert!(read_png(Style::new(side, side, 0).draw(&open)).open == open, "{case}");
    }
}

#[test]
fn what_is_no_maze_is_refused() {
    let noise: Vec<u8> = rng(10).random_iter().take(120 * 120).collect();
    let two_toned = |is_dark: bool| if is_dark { 0 } else { 255 };
    type Shade<'a> = &'a dyn Fn(u32, u32) -> u8;
    let pictures: [(&str, Shade); 7] = [
        ("blank", &|_, _| 255),
        ("gradient", &|x, y| (x + y) as u8),
        ("noise", &|x, y| noise[(120 * y + x) as usize]),
        ("chessboard", &|x, y| two_toned((x / 15 + y / 15) % 2 == 0)),
        ("table", &|x, y| two_toned(x % 17 == 0 || y % 7 == 0)),
        ("rings", &|x, y| two_toned((f64::from(x) - 60.0).hypot(f64::from(y) - 60.0) % 12.0 < 2.0)),
        ("bar code", &|x, y| two_toned(x.min(y) >= 10 && x.max(y) < 110 && noise[(y / 5 * 24 + x / 5) as usize] < 128)),
    ];
    for (name, shade) in pictures {
        let picture = RgbImage::from_fn(120, 120, |x, y| Rgb([shade(x, y); 3]));
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            assert!(read(&encode(picture.clone(), format)).is_err(), "{name} as {format:?}");
        }
    }
}

#[test]
fn a_wall_off_the_lattice_is_not_overlooked() {
    let plan = Plan::random(&mut rng(11), 9..12, true);
    for style in [Style::new(2, 18, 5), Style::new(20, 20, 5)] {
        let mut picture = style.draw(&plan.open);
        let [x, y] = style.middle(plan.route[21]);
        rectangle(&mut picture, [x - 10, y - 1], [x + 10, y + 1], BLACK);
        rectangle(&mut picture, [x - 1, y - 10], [x + 1, y + 10], BLACK);
        assert!(refusal(&encode(picture, ImageFormat::Png)).contains("found no maze"));
    }
}

#[test]
fn text_is_not_taken_for_a_picture() {
    for text in [
        "BM..X\n.....\nX...D\n.....\n.....\n",
        "P1 . .\n. X .\n",
        "P1\n#####\n#S.D#\n#####\n",
        "P1 0 1\n0 0 0\n",
        "GIF89a\nS.D",
    ] {
        assert!(!is_picture(text.as_bytes()), "{text}");
    }
    for text in ["P1\n3 3\n010", "P2\n# Made by a paint program, version 2\n", "P1\n# a\n3 3\n"] {
        assert!(is_picture(text.as_bytes()), "{text}");
    }
}

#[test]
fn sizes_are_not_taken_on_trust() {
    assert!(refusal(b"P5 20000 20000 255 ...").contains("too large"));
    assert!(refusal(b"P5 40000 1 255 ...").contains("too large"));
    assert!(refusal(b"P5 16000 16000 255 ...").contains("cut off"));
}

#[test]
fn damaged_files_never_panic() {
    let rng = &mut rng(12);
    let plan = Plan::random(rng, 4..6, true);
    for (style, format) in styles(1).into_iter().flat_map(|style| FORMATS.map(|format| (style, format))) {
        let valid = encode(style.draw(&plan.open), format);
        for tenths in 0..9 {
            assert!(read(&valid[..valid.len() * tenths / 10]).is_err(), "{format:?} cut to {tenths} tenths");
        }
        for _ in 0..100 {
            let mut bytes = valid.clone();
            for _ in 0..rng.random_range(1..4) {
                let reach = if rng.random() { bytes.len() } else { bytes.len().min(200) };
                bytes[rng.random_range(0..reach)] = rng.random();
            }
            assert!(read(&bytes).ok().is_none_or(|sketch| sketch.open.count() > 0));
        }
    }
}

#[test]
fn scribbles_never_panic() {
    let rng = &mut rng(13);
    for _ in 0..3000 {
        let (wall, room) = (rng.random_range(1..4), rng.random_range(1..8));
        let mut picture = Style::new(wall, room, rng.random_range(0..3)).draw(&Plan::random(rng, 1..5, false).open);
        for _ in 0..rng.random_range(0..5) {
            let from = [picture.width(), picture.height()].map(|side| rng.random_range(0..side));
            let to = from.map(|at| at + rng.random_range(1..20));
            rectangle(&mut picture, from, to, *[BLACK, WHITE, RED, GREEN, [150; 3]].choose(rng).unwrap());
        }
        if let Ok(sketch) = read(&encode(picture, ImageFormat::Bmp)) {
            let ends = sketch.starts.iter().chain(&sketch.goals).chain(sketch.openings.iter().flatten());
            assert!(ends.into_iter().all(|&at| sketch.open.contains(at)));
        }
    }
}
