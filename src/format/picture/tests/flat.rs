//! Pictures of flat colours and whole squares.

use image::{GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg64;

use super::art::{BLACK, GREEN, Plan, RED, Style, WHITE, encode, framed};
use crate::format::{Coloured, ReadErrorKind, Reader};
use crate::model::{Maze, Plane, Position};
use crate::testing::rng;

/// Shapes that also fit thin walls, a coarser lattice, or walls of the other colour; inside an outer wall.
fn regular(rng: &mut Pcg64) -> Maze {
    let (side, period) = (rng.random_range(9..24_usize), rng.random_range(2..6));
    let ring = |at: Position| at.row.min(at.column).min(side - 1 - at.row).min(side - 1 - at.column);
    let shapes: [&dyn Fn(Position) -> bool; 6] = [
        &|_| true,
        &|at| at.row % period != 0 || at.column % period != 0,
        &|at| at.row.abs_diff(side / 2) + at.column.abs_diff(side / 2) < side / 2,
        &|at| ring(at) % period != 0 || at.row == side / 2,
        &|at| at.column % period != 0 || at.row == [1, side - 2][at.column / period % 2],
        &|at| (at.row % 3 != 0 || at.column % 3 == 1) && (at.column % 3 != 0 || at.row % 3 == 2),
    ];
    let is_open = shapes.choose(rng).unwrap();
    let open = Plane::from_fn(side, side, |at| ring(at) > 0 && is_open(at));
    let ends = open.positions().choose_multiple(rng, 2);
    Maze::from_planes(open, None, ends[0], ends[1]).unwrap()
}

fn png(maze: &Maze, size: u32, [wall, floor]: [[u8; 3]; 2]) -> Vec<u8> {
    let colour = |x: u32, y: u32| match Position::new((y / size) as usize, (x / size) as usize) {
        at if at == maze.start() => GREEN,
        at if at == maze.goal() => RED,
        at => [wall, floor][usize::from(maze.is_open(at))],
    };
    let [width, height] = [maze.columns(), maze.rows()].map(|count| count as u32 * size);
    encode(RgbImage::from_fn(width, height, |x, y| Rgb(colour(x, y))), ImageFormat::Png)
}

#[test]
fn regular_shapes_are_read_as_their_coloured_ends_show() {
    let rng = &mut rng(1);
    for _ in 0..300 {
        let (maze, size) = (regular(rng), *[1, 2, 5, 8].choose(rng).unwrap());
        let (dark, light) = (png(&maze, size, [BLACK, WHITE]), png(&maze, size, [WHITE, BLACK]));
        let options = Reader::new().cell_size(size);
        for (reader, png) in [(Reader::new(), &dark), (options.clone(), &dark), (options.walls("light"), &light)] {
            let reading = reader.read(&png[..]).unwrap_or_else(|error| panic!("{maze}{error}"));
            assert!(reading.maze() == &maze, "{maze}at {size} pixels is {:?}", reading.note());
        }
    }
}

#[test]
fn a_refusal_offers_the_size_of_the_squares() {
    let maze: Maze = ".......\n.S.X...\n...X.D.\n.......\n".parse().unwrap();
    let png = png(&maze, 6, [BLACK, WHITE]);
    let error = Reader::new().read(&png[..]).unwrap_err();
    assert_eq!(Reader::new().choose(&error.choices()[0]).read(&png[..]).unwrap().maze(), &maze);
    assert!(Reader::new().cell_size(5).read(&png[..]).unwrap_err().message().contains("do not fill"));
}

#[test]
fn light_walls_are_not_taken_for_floor_against_the_coloured_ends() {
    let diamond = "XXX.XXX\nXX...XX\nXS....X\n.......\nX.....X\nXX..DXX\nXXX.XXX\n";
    let ring_road =
        "XXXXXXXXX\nX.......X\nXXXXXXX.X\nX.....X.X\nX.X.XXX.X\nX.XDXS..X\nX.XXX.XXX\nX.......X\nXXXXXXXXX\n";
    let field = "....S..\n.......\n..X....\n.......\n....X..\n.......\n....D..\n";
    for text in [diamond, ring_road, field] {
        let maze: Maze = text.parse().unwrap();
        let png = png(&maze, 4, [WHITE, BLACK]);
        let reading = Reader::new().read(&png[..]).or_else(|error| {
            let advised = error.choices().last().unwrap_or_else(|| panic!("{text}{error}"));
            Reader::new().choose(advised).read(&png[..])
        });
        assert_eq!(reading.unwrap().maze(), &maze);
    }
}

/// `~` is water, `S` green and `D` red.
fn painted(rows: &str, size: u32) -> Vec<u8> {
    let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
    let colour = |x: u32, y: u32| match rows[(y / size) as usize][(x / size) as usize] {
        b'X' => BLACK,
        b'S' => GREEN,
        b'D' => RED,
        b'~' => [0, 80, 255],
        _ => WHITE,
    };
    encode(
        RgbImage::from_fn(rows[0].len() as u32 * size, rows.len() as u32 * size, |x, y| Rgb(colour(x, y))),
        ImageFormat::Png,
    )
}

#[test]
fn a_coloured_barrier_is_what_the_user_says() {
    for rows in [
        "XXXXXXX XS.~..X X..~X.X XX.~..X X..~.DX XXXXXXX",
        "XXXXXXX X..~..X X.S~D.X X..~..X X..~..X XXXXXXX",
        "XXXXXXX XS.X..X X..X..X X..~..X X..X.DX XXXXXXX",
        "XXXXXXXX XS.....X X.X.~~~X X...~D~X X...~~~X XXXXXXXX",
    ] {
        let png = painted(rows, 6);
        let error = Reader::new().read(&png[..]).unwrap_err();
        assert_eq!((error.kind(), error.choices().len()), (ReadErrorKind::Ambiguous, 2), "{rows}");
        for (choice, (coloured, mark)) in error.choices().iter().zip([(Coloured::Wall, "X"), (Coloured::Floor, ".")]) {
            let maze: Maze = rows.replace('~', mark).replace(' ', "\n").parse().unwrap();
            for reader in [Reader::new().choose(choice), Reader::new().coloured(coloured)] {
                assert_eq!(reader.read(&png[..]).unwrap().maze(), &maze);
            }
        }
    }
}

#[test]
fn a_route_and_colour_out_of_reach_are_floor() {
    for rows in ["XXXXXXX XS~~..X X..~X.X XX.~..X X..~~DX XXXXXXX", "XXXXXXX XS..X~X X.X.X~X X...XXX X....DX XXXXXXX"] {
        let maze: Maze = rows.replace('~', ".").replace(' ', "\n").parse().unwrap();
        assert_eq!(Reader::new().read(&painted(rows, 6)[..]).unwrap().maze(), &maze);
    }
}

#[test]
fn a_white_margin_is_no_outer_wall() {
    let rng = &mut rng(2);
    for _ in 0..150 {
        let (maze, size) = (regular(rng), *[1, 4].choose(rng).unwrap());
        let picture = image::load_from_memory(&png(&maze, size, [BLACK, WHITE])).unwrap().into_rgb8();
        let png = encode(framed(&picture, size * rng.random_range(1..3), WHITE), ImageFormat::Png);
        let reading =
            Reader::new().read(&png[..]).or_else(|error| Reader::new().choose(&error.choices()[0]).read(&png[..]));
        assert_eq!(reading.unwrap().maze(), &maze);
    }
}

#[test]
fn two_values_are_wall_and_floor_however_close() {
    let plan = Plan::random(&mut rng(3), 5..9, true);
    let (width, height) = (plan.open.columns() as u32, plan.open.rows() as u32);
    let is_open = |x: u32, y: u32| u16::from(plan.open.get(Position::new(y as usize, x as usize)));
    for (dark, step) in [(0, 1), (0, 255), (100, 20), (255, 1), (0, 1000), (40_000, 300)] {
        let wide = ImageBuffer::from_fn(width, height, |x, y| Luma([dark + step * is_open(x, y)]));
        let narrow =
            (dark + step < 256).then(|| GrayImage::from_fn(width, height, |x, y| Luma([wide[(x, y)][0] as u8])));
        for png in narrow
            .map(|narrow| encode(narrow, ImageFormat::Png))
            .into_iter()
            .chain([encode(wide.clone(), ImageFormat::Png)])
        {
            assert!(Reader::new().read(&png[..]).unwrap().maze().open() == &plan.open, "{dark} and {step} more");
        }
    }
}

#[test]
fn a_mask_without_an_outer_wall_has_its_ends_on_the_floor() {
    let maze: Maze =
        "S..X....\n.X....X.\n...X....\nX.....X.\n..X.....\n....X..X\n.X......\n...X.X.D\n".parse().unwrap();
    for colours in [[BLACK, WHITE], [WHITE, BLACK]] {
        let png = encode(Style { colours, ..Style::new(1, 1, 0) }.draw(maze.open()), ImageFormat::Png);
        for reader in [Reader::new(), Reader::new().cell_size(1), Reader::new().start(maze.start()).goal(maze.goal())] {
            let reading = reader.read(&png[..]).or_else(|error| reader.choose(&error.choices()[0]).read(&png[..]));
            assert_eq!(reading.unwrap().maze(), &maze);
        }
    }
}

#[test]
fn a_notch_in_the_outline_is_no_way_round() {
    let mut plan = Plan::random(&mut rng(4), 10..12, false);
    for at in Plane::full(4, 5).positions() {
        plan.open.set(Position::new(at.row, at.column + 7), true);
    }
    [(1, 6), (1, 12)].into_iter().for_each(|at| plan.open.set(at.into(), true));
    let png = encode(Style::new(2, 14, 9).draw(&plan.open), ImageFormat::Png);
    for reader in [Reader::new(), Reader::new().start(Position::new(0, 0)).goal(Position::new(0, 9))] {
        assert!(reader.read(&png[..]).unwrap_err().message().contains("no rectangle"));
    }
}

#[test]
fn corridors_without_an_outer_wall_are_not_inverted() {
    let rng = &mut rng(5);
    for _ in 0..40 {
        let plan = Plan::random(rng, 5..9, false);
        let open = plan.open.cropped(1..plan.open.rows() - 1, 1..plan.open.columns() - 1);
        let ends = open.positions().filter(|at| at.row % 2 + at.column % 2 == 0).choose_multiple(rng, 2);
        let maze = Maze::from_planes(open, None, ends[0], ends[1]).unwrap();
        assert_eq!(Reader::new().read(&png(&maze, 2, [BLACK, WHITE])[..]).unwrap().maze(), &maze);
        let light = png(&maze, 2, [WHITE, BLACK]);
        let reading =
            Reader::new().read(&light[..]).or_else(|error| Reader::new().choose(&error.choices()[1]).read(&light[..]));
        assert_eq!(reading.unwrap().maze(), &maze);
    }
}
