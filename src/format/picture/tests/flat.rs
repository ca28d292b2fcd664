//! Pictures of flat colours and whole squares.

use image::{ImageFormat, Rgb, RgbImage};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg64;

use super::art::{BLACK, GREEN, RED, WHITE, encode};
use crate::format::Reader;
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
        let told = Reader::new().cell_size(size);
        for (reader, png) in [(Reader::new(), &dark), (told.clone(), &dark), (told.walls("light"), &light)] {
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
    for size in [0, 5] {
        assert!(Reader::new().cell_size(size).read(&png[..]).unwrap_err().message().contains("do not fill"));
    }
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
