//! The mazes that walks are timed on.

use std::collections::HashSet;

use mazewalk::{Direction, Generator, Maze, Position, Reader, Setting, Solver};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub fn generated(generator: Generator) -> Maze {
    generator.generate(&Solver::new()).unwrap()
}

/// The part of a maze that one of its cells can reach: the first that is found to hold most of them.
pub fn largest_part(maze: &Maze) -> Maze {
    let (mut maze, cells) = (maze.clone(), Vec::from_iter(maze.open_cells()));
    let part = |&at: &Position| {
        maze.set_ends(at, at).unwrap();
        let region = Solver::new().reachable(&maze).unwrap();
        let is_large = 2 * cells.iter().filter(|&&at| region.contains(at)).count() > cells.len();
        is_large.then(|| Maze::from_fn(maze.rows(), maze.columns(), at, at, |at| !region.contains(at)).unwrap())
    };
    cells.iter().step_by(97).find_map(part).unwrap()
}

/// Scattered walls, smoothed by a majority vote among each nine cells.
pub fn cave(side: usize, seed: u64) -> Maze {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut walls: Vec<bool> = (0..side * side).map(|_| rng.random_bool(0.42)).collect();
    for _ in 0..4 {
        let near = |at: usize| at.saturating_sub(1)..(at + 2).min(side);
        let votes =
            |cell: usize| near(cell / side).flat_map(move |row| near(cell % side).map(move |at| row * side + at));
        walls = (0..side * side).map(|cell| votes(cell).filter(|&at| walls[at]).count() > 4).collect();
    }
    let open = walls.iter().position(|&wall| !wall).map(|cell| (cell / side, cell % side)).unwrap();
    largest_part(&Maze::from_slice(&walls, side, open, open, |&wall| wall).unwrap())
}

/// Corridors with 26 doors. Each key lies where one can get before its door, in a dead end if there is one.
pub fn vault(side: usize, loops: f64, seed: u64) -> Maze {
    let maze = generated(Generator::new(side, side).corridors(loops).seed(seed));
    let mut rng = Pcg64::seed_from_u64(seed);
    let around = |at| Vec::from_iter(Direction::ALL.into_iter().filter_map(|way| maze.neighbour(at, way)));
    let mut rows = vec![vec!['#'; side]; side];
    maze.open_cells().for_each(|at| rows[at.row()][at.column()] = '.');
    let start =
        maze.open_cells().min_by_key(|at| at.row().abs_diff(side / 2) + at.column().abs_diff(side / 2)).unwrap();
    rows[start.row()][start.column()] = '@';
    let corridors = Vec::from_iter(maze.open_cells().filter(|&at| around(at).len() == 2 && at != start));
    corridors.choose_multiple(&mut rng, 26).zip('A'..).for_each(|(at, door)| rows[at.row()][at.column()] = door);

    let (mut seen, mut floor, mut doors) = (HashSet::from([start]), Vec::new(), Vec::new());
    let mut stack = vec![start];
    loop {
        while let Some(at) = stack.pop() {
            for next in around(at).into_iter().filter(|&next| seen.insert(next)) {
                if rows[next.row()][next.column()] == '.' {
                    stack.push(next);
                    floor.push(next);
                } else {
                    doors.push(next);
                }
            }
        }
        doors.shuffle(&mut rng);
        floor.shuffle(&mut rng);
        floor.sort_by_key(|&at| around(at).len() == 1);
        let Some(door) = doors.pop() else { break };
        let key = floor.pop().unwrap();
        rows[key.row()][key.column()] = rows[door.row()][door.column()].to_ascii_lowercase();
        stack.push(door);
    }
    let text: String = rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect();
    let settings = [(Setting::Keys, "letters"), (Setting::AllKeys, ""), (Setting::Goal, "any")];
    let reader = Reader::new().start_mark("@");
    let reader = settings.into_iter().try_fold(reader, |reader, (setting, value)| reader.set(setting, value));
    reader.unwrap().read(text.as_bytes()).unwrap().into_maze()
}
