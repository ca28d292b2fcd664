mod terrain;

use image::RgbImage;

use super::*;
use crate::model::Plane;

/// With a thin wall and a solid cell: the route goes right, down, down, right.
fn small_maze() -> (Maze, Route) {
    let mut maze = Maze::new(3, 3).unwrap();
    maze.set_wall(Position::new(0, 2), true).unwrap();
    maze.set_thin_wall(maze.start(), Direction::Down, true).unwrap();
    let route = route(&maze, [Direction::Right, Direction::Down, Direction::Down, Direction::Right]);
    (maze, route)
}

fn route(maze: &Maze, moves: impl IntoIterator<Item = Direction>) -> Route {
    maze.check(moves, None).unwrap()
}

/// Along the top and down the right.
fn route_by_the_edge(maze: &Maze) -> Route {
    let right = std::iter::repeat_n(Direction::Right, maze.columns() - 1);
    route(maze, right.chain(std::iter::repeat_n(Direction::Down, maze.rows() - 1)))
}

fn pixels(drawing: &Drawing) -> RgbImage {
    let mut bytes = Vec::new();
    drawing.write_png(&mut bytes).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

fn without_styles(text: &str) -> String {
    text.split('\x1b')
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once('m').unwrap().1 })
        .collect()
}

#[test]
fn thin_walls_are_drawn_as_text() {
    let (maze, route) = small_maze();
    let drawing = Drawing::new(&maze).route(&route);
    let plain = [
        "+---+---+---+",
        "| S   v |XXX|",
        "+---+   +---+",
        "|     v     |",
        "+   +   +   +",
        "|     >   D |",
        "+---+---+---+",
    ];
    assert_eq!(drawing.to_string().lines().collect::<Vec<_>>(), plain);
    let coloured = [
        "┌───────┬───┐",
        "│ S   ↓ │   │",
        "├───╴   └───┤",
        "│     ↓     │",
        "│           │",
        "│     →   D │",
        "└───────────┘",
    ];
    assert_eq!(without_styles(&drawing.coloured().to_string()).lines().collect::<Vec<_>>(), coloured);
}

#[test]
fn text_has_the_size_that_it_announces() {
    for maze in crate::testing::random_mazes(1, 40, 1..=9) {
        for drawing in [Drawing::new(&maze), Drawing::new(&maze).coloured()] {
            let (text, (lines, columns)) = (without_styles(&drawing.to_string()), drawing.text_size());
            assert_eq!(text.lines().map(|line| line.chars().count()).collect::<Vec<_>>(), vec![columns; lines]);
        }
    }
}

#[test]
fn every_cell_of_a_png_has_its_colour() {
    let (maze, route) = small_maze();
    let region = Region(Plane::from_fn(3, 3, |at| at == Position::new(2, 0)));
    let picture = pixels(&Drawing::new(&maze).route(&route).region(&region));
    let middles = [0, 1, 2].map(|row| [0, 1, 2].map(|column| picture[(64 + 64 * column, 64 + 64 * row)].0));
    assert_eq!(middles, [[START, ROUTE, WALL], [FLOOR, ROUTE, FLOOR], [REGION, ROUTE, GOAL]]);
    assert_eq!([picture[(64, 96)].0, picture[(64, 158)].0], [WALL, FLOOR]);
}

#[test]
fn large_mazes_give_small_pictures_that_show_everything() {
    for (rows, columns, thin) in [(129, 200, true), (700, 900, false), (300, 2101, true), (900, 9001, false)] {
        let mut maze = Maze::new(rows, columns).unwrap();
        for at in Plane::full(20, 20).positions() {
            maze.set_wall(Position::new(rows / 2 + at.row, columns / 2 + at.column), true).unwrap();
        }
        if thin {
            maze.set_thin_wall(maze.start(), Direction::Down, true).unwrap();
        }
        let (route, region) =
            (route_by_the_edge(&maze), Region(Plane::from_fn(rows, columns, |at| at.column < columns / 4)));
        let drawing = Drawing::new(&maze).route(&route).region(&region);
        let picture = pixels(&drawing);
        assert!(picture.width() <= 4200 && picture.height() <= 4200);
        for colour in [WALL, ROUTE, START, GOAL, REGION, FLOOR] {
            assert!(picture.pixels().any(|pixel| pixel.0 == colour), "{rows}x{columns} lacks {colour:?}");
        }
        let mut svg = Vec::new();
        drawing.write_svg(&mut svg).unwrap();
        assert!(svg.len() < 1 << 18 && svg.ends_with(b"</svg>\n"));
    }
}

#[test]
fn a_thin_route_gets_a_glow_that_hides_no_wall() {
    let mut maze = Maze::new(1200, 2400).unwrap();
    maze.set_wall(Position::new(1, 600), true).unwrap();
    let route = route_by_the_edge(&maze);
    let picture = pixels(&Drawing::new(&maze).route(&route));
    assert_eq!([0, 1, 20].map(|row| picture[(600, row)].0 == WALL), [false, true, false]);
    assert_eq!([3, 20].map(|row| picture[(600, row)].0 == FLOOR), [false, true]);
}

#[test]
fn an_answer_for_another_maze_is_harmless() {
    let large = Maze::new(300, 5000).unwrap();
    let (route, region) = (route_by_the_edge(&large), Region(Plane::full(7, 3)));
    for (rows, columns) in [(1, 1), (2, 3), (200, 1), (1, 4500)] {
        let maze = Maze::new(rows, columns).unwrap();
        let drawing = Drawing::new(&maze).route(&route).region(&region);
        assert_eq!(drawing.to_string().lines().count(), rows);
        assert!(pixels(&drawing).pixels().any(|pixel| pixel.0 != FLOOR));
    }
}

#[test]
fn a_heat_map_colours_cells_by_their_share_and_has_every_colour_in_its_legend() {
    // Shapes for the one, and pixels for the other.
    for columns in [9, 200] {
        let mut maze = Maze::new(3, columns).unwrap();
        maze.set_ends(Position::new(0, 0), Position::new(1, 3)).unwrap();
        let counts = crate::Solver::new().count_by_cell(&maze, Some(4)).yes().unwrap();
        let (plain, heated) = (pixels(&Drawing::new(&maze)), pixels(&Drawing::new(&maze).heat(&counts)));
        let has = |colour, mut rows: std::ops::Range<u32>| {
            rows.any(|y| (0..heated.width()).any(|x| heated.get_pixel(x, y).0 == colour))
        };
        assert!(heat::colours().chain([WALL]).all(|colour| has(colour, plain.height()..heated.height())));
        if columns == 9 {
            let levels = heat::colours().enumerate().filter(|&(_, colour)| has(colour, 0..plain.height()));
            // Of the four routes, a cell has one, two, three or all.
            assert_eq!(levels.map(|(level, _)| level).collect::<Vec<_>>(), [10, 20, 30, 39]);
        } else {
            assert!(has(heat::colours().last().unwrap(), 0..plain.height()));
        }
    }
}

#[test]
fn text_shows_clues_free_ends_and_loops() {
    use crate::model::Rules;
    let at = Position::new;
    for (rules, start, moves, shown) in [
        (Rules::new().via(at(1, 0)), at(0, 0), "DRR", [" S  .  . ", " *> >  D "]),
        (Rules::new().via(at(0, 1)).via(at(1, 1)).in_order(), at(0, 0), "RDR", [" S  1v . ", " .  2> D "]),
        (Rules::new().at(at(0, 2), 2), at(0, 0), "RRD", ["  S   >  =2v", "  .   .   D "]),
        (Rules::new().free_start().free_goal(), at(1, 0), "R", ["...", "SD."]),
        (Rules::new().free_start().closed_loop(), at(0, 1), "RDLU", [".>v", ".^<"]),
        (
            Rules::new().all_cells().free_start().free_goal().at(at(0, 0), 0),
            at(0, 0),
            "RRDLL",
            [" 1  2  3 ", " 6  5  4 "],
        ),
    ] {
        let mut maze = Maze::new(2, 3).unwrap();
        maze.set_rules(rules).unwrap();
        let route = maze.check_from(start, moves.chars().filter_map(Direction::from_letter), None).unwrap();
        let drawing = Drawing::new(&maze).route(&route);
        assert_eq!(drawing.to_string().lines().collect::<Vec<_>>(), shown);
        assert_eq!(drawing.text_size(), (2, shown[0].len()));
        drawing.write_png(io::sink()).unwrap();
    }
}
