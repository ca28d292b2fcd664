//! Random mazes, drawn in every format at random scales, read back as themselves. Where a text may be
//! meant in two ways, it is the same maze or a refusal.

use mazewalk::Direction::{self, Down, Left, Right, Up};
use mazewalk::{Maze, Position, Reader};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const ROUNDS: usize = 600;

fn cells(maze: &Maze) -> impl Iterator<Item = Position> + use<> {
    let columns = maze.columns();
    (0..maze.rows() * columns).map(move |index| Position::new(index / columns, index % columns))
}

/// Mostly small, but now and then wider than a word of cells.
fn without_walls(rng: &mut Pcg64, least_side: usize) -> Maze {
    let most = *[8, 8, 20, 140].choose(rng).unwrap();
    let mut maze = Maze::new(rng.random_range(least_side..most.min(20)), rng.random_range(least_side..most)).unwrap();
    let all: Vec<Position> = cells(&maze).collect();
    let ends: Vec<Position> = all.choose_multiple(rng, 2).copied().collect();
    maze.set_ends(ends[0], ends[ends.len() - 1]).unwrap();
    maze
}

fn scattered(rng: &mut Pcg64, least_side: usize) -> Maze {
    let (mut maze, share) = (without_walls(rng, least_side), rng.random_range(0.1..0.6));
    for at in cells(&maze).filter(|_| rng.random_bool(share)) {
        maze.set_wall(at, at != maze.start() && at != maze.goal()).unwrap();
    }
    maze
}

/// Inside an outer wall of whole squares, with some floor.
fn framed(rng: &mut Pcg64) -> Maze {
    let mut maze = scattered(rng, 5);
    let (last_row, last_column) = (maze.rows() - 1, maze.columns() - 1);
    let inner = [Position::new(1, 1), Position::new(last_row - 1, last_column - 1), Position::new(1, 2)];
    inner.iter().for_each(|&at| maze.set_wall(at, false).unwrap());
    maze.set_ends(inner[1], inner[0]).unwrap();
    for at in cells(&maze).filter(|at| at.row() % last_row == 0 || at.column() % last_column == 0) {
        maze.set_wall(at, true).unwrap();
    }
    maze
}

/// Thin walls, among them one after the first row and the first column, so that the drawing shows its pitch.
fn thin(rng: &mut Pcg64) -> Maze {
    let (mut maze, share) = (without_walls(rng, 2), rng.random_range(0.2..0.6));
    for at in cells(&maze) {
        for (side, is_inside) in [(Right, at.column() + 1 < maze.columns()), (Down, at.row() + 1 < maze.rows())] {
            if is_inside {
                let is_wall = at == Position::new(0, 0) || at != Position::new(1, 0) && rng.random_bool(share);
                maze.set_thin_wall(at, side, is_wall).unwrap();
            }
        }
    }
    maze
}

fn symbol(maze: &Maze, at: Position, [floor, wall, start, goal]: [char; 4]) -> char {
    match at {
        _ if at == maze.start() => start,
        _ if at == maze.goal() => goal,
        _ if maze.is_open(at) => floor,
        _ => wall,
    }
}

fn rows(maze: &Maze, symbols: [char; 4], between: &str) -> Vec<String> {
    let cell = |row, column| symbol(maze, Position::new(row, column), symbols).to_string();
    let row = |row| (0..maze.columns()).map(|column| cell(row, column)).collect::<Vec<_>>().join(between);
    (0..maze.rows()).map(row).collect()
}

fn marks(rng: &mut Pcg64) -> [char; 2] {
    *[['S', 'D'], ['S', 'E'], ['S', 'G'], ['A', 'B'], ['s', 'f']].choose(rng).unwrap()
}

fn told_ends(maze: &Maze) -> Reader {
    Reader::new().start(maze.start()).goal(maze.goal())
}

#[track_caller]
fn assert_reads(reader: &Reader, text: &str, maze: &Maze) {
    let found = reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(found.maze() == maze, "{text}\nis read as\n{}", found.maze());
}

fn for_rounds(seed: u64, round: impl Fn(&mut Pcg64)) {
    let mut rng = Pcg64::seed_from_u64(seed);
    (0..ROUNDS).for_each(|_| round(&mut rng));
}

#[test]
fn what_show_prints() {
    for_rounds(1, |rng| {
        let mut both = thin(rng);
        for at in cells(&both).filter(|_| rng.random_bool(0.2)) {
            both.set_wall(at, at != both.start() && at != both.goal()).unwrap();
        }
        for maze in [scattered(rng, 1), thin(rng), both] {
            assert_reads(&Reader::new(), &maze.to_string(), &maze);
        }
    });
}

#[test]
fn character_grids() {
    for_rounds(2, |rng| {
        let floor = *['.', ' ', '0', '-', 'O'].choose(rng).unwrap();
        let maze = if floor == '.' { scattered(rng, 2) } else { framed(rng) };
        let ([start, goal], wall) = (marks(rng), *['#', 'X', '%', '█'].choose(rng).unwrap());
        let (height, width) = (maze.rows(), maze.columns());
        let headers =
            [String::new(), format!("{height} {width}\n"), format!("{width} {height}\n"), "Level one\n\n".into()];
        let text = headers.choose(rng).unwrap().clone() + &rows(&maze, [floor, wall, start, goal], "").join("\n");
        assert_reads(&Reader::new(), &text, &maze);
    });
}

#[test]
fn matrices_and_lists() {
    for_rounds(3, |rng| {
        let ([start, goal], [floor, wall]) = (marks(rng), *[['0', '1'], ['1', '0']].choose(rng).unwrap());
        let maze = if rng.random() { framed(rng) } else { scattered(rng, 3) };
        let reader = Reader::new().walls(&wall.to_string());
        let between = ["", " ", "  ", ",", ", ", ";", "\t"].choose(rng).unwrap();
        assert_reads(&reader, &rows(&maze, [floor, wall, start, goal], between).join("\n"), &maze);

        let list = rows(&maze, [floor, wall, floor, floor], ", ").join(["],[", "],\n  ["].choose(rng).unwrap());
        assert_reads(&told_ends(&maze), &format!("[[{list}]]"), &maze);
    });
}

/// Asserts that each text is its maze or is refused, and that no more than that many in a hundred are refused.
#[track_caller]
fn assert_same_or_refused(seed: u64, most_refused: usize, case: impl Fn(&mut Pcg64) -> (Maze, String)) {
    let (mut rng, mut refused) = (Pcg64::seed_from_u64(seed), 0);
    for (maze, text) in (0..5 * ROUNDS).map(|_| case(&mut rng)) {
        match super::read(&text) {
            Ok(found) => assert!(found == maze, "{text}\nis read as\n{found}"),
            Err(_) => refused += 1,
        }
    }
    assert!(100 * refused <= most_refused * 5 * ROUNDS, "{refused} of {} are refused", 5 * ROUNDS);
}

/// With either digit as the wall, and with marks on the ends or without.
fn as_matrix(maze: Maze, is_marked: bool, rng: &mut Pcg64) -> (Maze, String) {
    let [floor, wall] = *[['0', '1'], ['1', '0']].choose(rng).unwrap();
    let [start, goal] = if is_marked { marks(rng) } else { [floor; 2] };
    let text = rows(&maze, [floor, wall, start, goal], [" ", ",", "\t"].choose(rng).unwrap()).join("\n");
    (maze, text)
}

/// From corner to corner, without a border.
fn field(rows: usize, columns: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Maze {
    let mut maze = Maze::new(rows, columns).unwrap();
    for at in cells(&maze).filter(|at| is_wall(at.row(), at.column())) {
        maze.set_wall(at, at != maze.start() && at != maze.goal()).unwrap();
    }
    maze
}

fn has_route(maze: &Maze) -> bool {
    let mut seen = vec![maze.start()];
    for index in 0.. {
        let Some(&at) = seen.get(index) else { break };
        let next: Vec<_> = Direction::ALL.iter().filter_map(|&side| maze.neighbour(at, side)).collect();
        next.into_iter().for_each(|next| seen.extend((!seen.contains(&next)).then_some(next)));
    }
    seen.contains(&maze.goal())
}

#[test]
fn open_fields() {
    assert_same_or_refused(8, 2, |rng| {
        loop {
            let share = rng.random_range(0.05..0.35);
            let maze = field(rng.random_range(3..13), rng.random_range(3..13), |_, _| rng.random_bool(share));
            if has_route(&maze) {
                return as_matrix(maze, false, rng);
            }
        }
    });
}

#[test]
fn regular_shapes() {
    assert_same_or_refused(9, 15, |rng| {
        let (side, period) = (rng.random_range(5..22), rng.random_range(2..6));
        let ring = |row: usize, column: usize| row.min(column).min(side - 1 - row).min(side - 1 - column);
        let shapes: [&dyn Fn(usize, usize) -> bool; 5] = [
            &|row, column| row % period == 1 && column % period == 1,
            &|row, column| {
                row % period == period - 1 && row < side - 1 && column != (row / period + 1) % 2 * (side - 1)
            },
            &|row, column| ring(row, column) % period == period - 1 && row != side / 2,
            &|row, column| ring(row, column) > 0 && column % period == 1,
            &|row, column| ring(row, column) >= period,
        ];
        as_matrix(field(side, side, shapes.choose(rng).unwrap()), false, rng)
    });
}

#[test]
fn corridors_in_a_border() {
    assert_same_or_refused(10, 1, |rng| {
        // Every room opens upwards or to the left, but now and then one is filled in.
        let side = 2 * rng.random_range(3..11) + 1;
        let mut maze = field(side, side, |row, column| row % 2 == 0 || column % 2 == 0);
        for at in cells(&maze).filter(|at| at.row() % 2 == 1 && at.column() % 2 == 1 && at.row() + at.column() > 2) {
            let is_up = at.column() == 1 || at.row() > 1 && rng.random();
            maze.set_wall(Position::new(at.row() - usize::from(is_up), at.column() - usize::from(!is_up)), false)
                .unwrap();
        }
        maze.set_wall(Position::new(3, 3), rng.random_bool(0.3)).unwrap();
        let [first, second] = [(); 2].map(|()| 2 * rng.random_range(0..side / 2) + 1);
        let ends = [
            Position::new(0, first),
            if rng.random() { Position::new(side - 1, second) } else { Position::new(second, side - 1) },
        ];
        ends.iter().for_each(|&at| maze.set_wall(at, false).unwrap());
        maze.set_ends(ends[0], ends[1]).unwrap();
        [0, side - 1].iter().for_each(|&corner| maze.set_wall(Position::new(corner, corner), true).unwrap());
        as_matrix(maze, rng.random(), rng)
    });
}

#[test]
fn marked_matrices() {
    assert_same_or_refused(11, 30, |rng| {
        // With less floor, it is an open field of the other digit.
        let is_roomy = |maze: &Maze| 3 * maze.open_cells().count() >= (maze.rows() - 2) * (maze.columns() - 2);
        let maze = std::iter::repeat_with(|| framed(rng)).find(is_roomy).unwrap();
        as_matrix(maze, true, rng)
    });
}

#[test]
fn blank_floor_without_a_border() {
    assert_same_or_refused(12, 6, |rng| {
        let mut maze = without_walls(rng, 2);
        let walls: Vec<Position> = cells(&maze).filter(|&at| at != maze.start() && at != maze.goal()).collect();
        let count = walls.len() / rng.random_range(3..9) + 1;
        walls.choose_multiple(rng, count).for_each(|&at| maze.set_wall(at, true).unwrap());
        let text = rows(&maze, [' ', '#', 'S', 'E'], "").join("\n");
        (maze, text)
    });
}

#[test]
fn a_damaged_row_is_never_dropped() {
    for_rounds(13, |rng| {
        let (maze, between) = (scattered(rng, 3), *[",", ";", " ", "\t"].choose(rng).unwrap());
        let mut lines = rows(&maze, ['0', '1', '0', '0'], between);
        let (row, column) = (*[0, 1, maze.rows() - 1].choose(rng).unwrap(), 2 * rng.random_range(0..maze.columns()));
        lines[row].replace_range(column..=column, ["#VALUE!", "NaN", "none", "??", "n/a", "墙壁"].choose(rng).unwrap());
        for reader in [Reader::new(), Reader::new().walls("1")] {
            let text = lines.join("\n");
            assert!(reader.read(text.as_bytes()).is_err(), "{text}");
        }
    });
}

#[test]
fn maps() {
    for_rounds(4, |rng| {
        let maze = scattered(rng, 1);
        let body = rows(&maze, ['.', *['@', 'T', 'O'].choose(rng).unwrap(), '.', 'G'], "").join("\n");
        let text = format!("type octile\nheight {}\nwidth {}\nmap\n{body}\n", maze.rows(), maze.columns());
        assert_reads(&told_ends(&maze), &text, &maze);
    });
}

/// Whether a wall runs from that crossing of the lattice to the next one on that side.
fn has_arm(maze: &Maze, row: usize, column: usize, side: Direction) -> bool {
    let is_walled = |side| maze.neighbour(Position::new(row, column), side).is_none();
    match side {
        Right => column < maze.columns() && is_walled(Up),
        Down => row < maze.rows() && is_walled(Left),
        Left => column > 0 && has_arm(maze, row, column - 1, Right),
        Up => row > 0 && has_arm(maze, row - 1, column, Down),
    }
}

/// `joints` has a character for each set of arms, with Up as the lowest bit. A cell is `width` by `height` inside.
fn drawn(
    maze: &Maze,
    joints: &str,
    [level, upright]: [char; 2],
    [width, height]: [usize; 2],
    marks: [char; 2],
) -> String {
    let joints: Vec<char> = joints.chars().collect();
    let character = |y: usize, x: usize| {
        let (row, column, offsets) = (y / (height + 1), x / (width + 1), (y % (height + 1), x % (width + 1)));
        let arm = |side| has_arm(maze, row, column, side);
        match offsets {
            (0, 0) => joints[(0..4).map(|bit| usize::from(arm([Up, Down, Left, Right][bit])) << bit).sum::<usize>()],
            (0, _) if arm(Right) => level,
            (1.., 0) if arm(Down) => upright,
            _ if offsets == (height / 2 + 1, width / 2 + 1) => {
                symbol(maze, Position::new(row, column), [' ', ' ', marks[0], marks[1]])
            }
            _ => ' ',
        }
    };
    let line = |y| (0..=maze.columns() * (width + 1)).map(|x| character(y, x)).chain(['\n']).collect::<String>();
    (0..=maze.rows() * (height + 1)).map(line).collect()
}

#[test]
fn wall_drawings() {
    const WITH_STUBS: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
    for_rounds(5, |rng| {
        let styles = [
            ("++++++++++++++++", ['-', '|']),
            ("oooooooooooooooo", ['-', '|']),
            (" |||-+++-+++-+++", ['-', '|']),
            (WITH_STUBS, ['─', '│']),
            (" ║║║═╝╗╣═╚╔╠═╩╦╬", ['═', '║']),
        ];
        let (maze, &(joints, strokes)) = (thin(rng), styles.choose(rng).unwrap());
        let size = [rng.random_range(1..6), rng.random_range(1..4)];
        let indent = " ".repeat(rng.random_range(0..3));
        let text = drawn(&maze, joints, strokes, size, marks(rng));
        assert_reads(&Reader::new(), &text.lines().flat_map(|line| [&indent, line, "\n"]).collect::<String>(), &maze);
        assert_reads(&told_ends(&maze), &drawn(&maze, WITH_STUBS, ['─', '│'], [size[0], 0], [' '; 2]), &maze);
    });
}

#[test]
fn underscore_drawings() {
    for_rounds(6, |rng| {
        let (maze, width, gap) = (thin(rng), rng.random_range(1..4), *[' ', '_', '.'].choose(rng).unwrap());
        let mut text = String::new();
        for row in 0..=maze.rows() {
            for column in 0..=maze.columns() {
                let arm = |side| has_arm(&maze, row, column, side);
                let post = if gap != '_' || arm(Left) && arm(Right) { gap } else { ' ' };
                text.push(if arm(Up) { '|' } else { post });
                text += &if arm(Right) { "_" } else { " " }.repeat(width);
            }
            text = text.trim_end().to_owned() + "\n";
        }
        assert_reads(&told_ends(&maze), &text, &maze);
    });
}

#[test]
fn lists_of_cells() {
    for_rounds(7, |rng| {
        let maze = thin(rng);
        let sides = |at, order: [Direction; 4], open: bool| {
            order.map(|side| u8::from(maze.neighbour(at, side).is_some() == open).to_string())
        };
        let headed = cells(&maze).map(|at| {
            format!(
                "\"({}, {})\",{}\n",
                at.row() + 1,
                at.column() + 1,
                sides(at, [Right, Left, Up, Down], true).join(",")
            )
        });
        assert_reads(&told_ends(&maze), &format!("cell,E,W,N,S\n{}", headed.collect::<String>()), &maze);
        let bare = cells(&maze).map(|at| {
            format!(
                "{} {} {}\n",
                at.column(),
                maze.rows() - 1 - at.row(),
                sides(at, [Up, Right, Down, Left], false).join(" ")
            )
        });
        if maze.rows() * maze.columns() > 6 {
            assert_reads(&told_ends(&maze), &bare.collect::<String>(), &maze);
        }
    });
}
