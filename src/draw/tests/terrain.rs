//! Terrain, other moves and distances.

use super::super::terrain::{CostRange, Sign};
use super::*;
use crate::model::{Rules, Tile};

fn through(maze: &Maze, cells: &[(usize, usize)]) -> Route {
    maze.check_positions(cells.iter().map(|&at| Position::from(at)), None).unwrap()
}

fn with_rules(text: &str, rules: Rules) -> Maze {
    let mut maze: Maze = text.parse().unwrap();
    maze.set_rules(rules).unwrap();
    maze
}

#[track_caller]
fn assert_shown(drawing: &Drawing, lines: &[&str]) -> RgbImage {
    assert_eq!(drawing.to_string().lines().collect::<Vec<_>>(), lines);
    assert_eq!(drawing.text_size(), (lines.len(), lines[0].len()));
    pixels(drawing)
}

/// The colour at that share across and down a cell of 64 pixels.
fn colour(picture: &RgbImage, (row, column): (u32, u32), [x, y]: [f32; 2]) -> Colour {
    picture[(32 + 64 * column + (64.0 * x) as u32, 32 + 64 * row + (64.0 * y) as u32)].0
}

#[test]
fn diagonals_and_jumps_are_drawn_from_stop_to_stop() {
    let king = with_rules("S.X.\n.X..\n...D\n", Rules::new().move_set(MoveSet::KING));
    let route = through(&king, &[(0, 0), (0, 1), (1, 2), (2, 1), (2, 2), (2, 3)]);
    let picture = assert_shown(&Drawing::new(&king).route(&route), &["S\\X.", ".X/.", ".>>D"]);
    assert_eq!([[0.2, 0.2], [0.8, 0.5]].map(|at| colour(&picture, (1, 2), at)), [ROUTE, FLOOR]);

    let knight = with_rules("S.X.\n.X..\n..D.\n", Rules::new().move_set(MoveSet::KNIGHT));
    let route = through(&knight, &[(0, 0), (2, 1), (1, 3), (0, 1), (2, 2)]);
    let picture = assert_shown(&Drawing::new(&knight).route(&route), &[" S  3  X  . ", " .  X  .  2 ", " .  1  D  . "]);
    assert_eq!([(1, 3), (2, 0)].map(|cell| colour(&picture, cell, [0.5, 0.6])), [ROUTE, FLOOR]);
}

#[test]
fn a_slide_crosses_every_cell_on_its_way_and_stops_on_grip() {
    let mut ice = with_rules("S...\n....\nX..D\n", Rules::new().move_set(MoveSet::SLIDE));
    ice.paint(Position::new(0, 2), &Tile { mark: "g".into(), grip: true, ..Tile::default() });
    let route = route(&ice, [Direction::Right, Direction::Down, Direction::Right]);
    let picture = assert_shown(&Drawing::new(&ice).route(&route), &[" S  >  gv . ", " .  .  v  . ", " X  .  >  D "]);
    assert_eq!([(0, 2), (1, 2)].map(|cell| colour(&picture, cell, [0.08, 0.9]) == FLOOR), [false, true]);
}

#[test]
fn a_way_back_has_its_own_lane_and_a_broken_wall_its_own_colour() {
    let maze = with_rules("..S.\nXXXX\n..D.\n", Rules::new().break_walls(1));
    let route = through(&maze, &[(0, 2), (0, 1), (0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]);
    let picture = assert_shown(&Drawing::new(&maze).route(&route), &[" >  +  S  . ", " X  Xv X  X ", " .  >  D  . "]);
    assert_eq!([0.35, 0.5, 0.65].map(|y| colour(&picture, (0, 0), [0.65, y])), [ROUTE, FLOOR, ROUTE]);
    assert_eq!([(1, 1), (1, 2)].map(|cell| colour(&picture, cell, [0.9, 0.9])), [BROKEN, WALL]);
}

#[test]
fn marks_and_several_ends_are_shown() {
    let mut maze = Maze::new(3, 5).unwrap();
    let tile = |mark: &str| Tile { mark: mark.into(), ..Tile::default() };
    for (at, tile) in [
        ((0, 1), Tile { key: 1, ..tile("a") }),
        ((0, 2), Tile { door: Some(1), ..tile("A") }),
        ((0, 3), Tile { arrow: Some(Direction::Right), ..tile(">") }),
        ((1, 1), Tile { reward: Some(25), ..tile("$") }),
        ((1, 2), Tile { cost: Some(7.5), ..tile("~") }),
        ((1, 3), Tile { key: 2, ..tile("b") }),
        ((2, 3), Tile { door: Some(2), ..tile("B") }),
    ] {
        maze.paint(at.into(), &tile);
    }
    maze.set_several_ends(&[(0, 0).into(), (2, 0).into()], &[(0, 4).into(), (2, 4).into()]).unwrap();
    let route = through(&maze, &[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)]);
    let lines = [" S  a> A> >> D ", " .  $  ~  b  . ", " S  .  .  B  D "];
    let picture = assert_shown(&Drawing::new(&maze).route(&route), &lines);
    assert_eq!(
        [(0, 0), (2, 0), (0, 4), (2, 4)].map(|cell| colour(&picture, cell, [0.5, 0.5])),
        [START, START, GOAL, GOAL]
    );
    let keys = [(0, 1), (1, 3)].map(|cell| colour(&picture, cell, [0.12, 0.5]));
    assert_eq!(keys, [(0, 2), (2, 3)].map(|cell| colour(&picture, cell, [0.15, 0.15])));
    assert_ne!(keys[0], keys[1]);
    assert_eq!(Some(colour(&picture, (1, 1), [0.5, 0.25])), Sign::colours().next());
    assert_eq!(Some(colour(&picture, (1, 2), [0.8, 0.8])), CostRange::colours().last());
}

#[test]
fn dearer_cells_are_darker_at_any_size() {
    for columns in [4, 200] {
        let costs: Vec<f64> = (0..2 * columns).map(|cell| [1.0, 2.5, 9.0, 120.0][cell * 4 / columns % 4]).collect();
        let maze = Maze::from_costs(&costs, columns, (0, 0), (1, columns - 1)).unwrap();
        let picture = pixels(&Drawing::new(&maze));
        let shades =
            [2, 4, 6, 8].map(|tenths| picture[(picture.width() * tenths / 10 + 3, picture.height() / 2 - 3)][2]);
        assert!(shades.is_sorted_by(|a, b| a > b), "{shades:?}");
        if columns == 4 {
            assert_shown(&Drawing::new(&maze), &["   S  2.5    9  120 ", "   1  2.5    9    D "]);
        }
    }
}

#[test]
fn distances_are_a_heat_map_with_a_legend_and_no_goal() {
    for columns in [9, 200] {
        let maze = Maze::new(2, columns).unwrap();
        let distances =
            Distances::new(columns, (0..2 * columns).map(|cell| (cell / columns + cell % columns) as f64).collect());
        let (plain, heated) = (pixels(&Drawing::new(&maze)), pixels(&Drawing::new(&maze).distances(&distances)));
        let place = |colour, rows: std::ops::Range<u32>| {
            (0..heated.width()).find(|&x| rows.clone().any(|y| heated[(x, y)].0 == colour))
        };
        assert!(heat::colours().all(|colour| place(colour, plain.height()..heated.height()).is_some()));
        let places: Vec<_> = heat::colours().filter_map(|colour| place(colour, 0..plain.height())).collect();
        assert!(places.len() >= 10 && places[1..].is_sorted(), "{places:?}");
        assert_eq!([START, GOAL].map(|colour| place(colour, 0..plain.height()).is_some()), [true, false]);
    }
}
