//! The mazes: those of the library's own generator, caves and regular patterns.

use std::fmt;

use mazewalk::{Generator, Maze, Position, Solver};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Copy)]
pub enum Family {
    /// This percentage of the cells are walls.
    Scattered(u8),
    /// A perfect maze with this percentage of its inner walls opened into loops.
    Corridors(u8),
    /// Square rooms of this side, with doors in four of five walls.
    Rooms(usize),
    /// This percentage of walls at random, smoothed twice by the majority of each 3x3.
    Caves(u8),
    /// One cell in this many is a wall, shifted from row to row by an amount that the seed picks.
    Pillars(usize),
}

impl Family {
    /// A square with its ends in opposite corners, or as near to them as the walls allow.
    pub fn maze(self, side: usize, seed: u64) -> Maze {
        let generator = Generator::new(side, side).seed(seed);
        let generator = match self {
            Self::Scattered(walls) => generator.scattered(f64::from(walls) / 100.0),
            Self::Corridors(loops) => generator.corridors(f64::from(loops) / 100.0),
            Self::Rooms(side) => generator.rooms(side),
            Self::Caves(walls) => return largest_region(&cave(side, walls, seed), side),
            Self::Pillars(period) => {
                let is_wall = |cell: usize| (cell / side * (2 + seed as usize) + cell % side).is_multiple_of(period);
                return largest_region(&(0..side * side).map(is_wall).collect::<Vec<_>>(), side);
            }
        };
        generator.generate(&Solver::new()).unwrap()
    }
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&match self {
            Self::Scattered(walls) => format!("{walls} % walls"),
            Self::Corridors(loops) => format!("corridors, {loops} % loops"),
            Self::Rooms(side) => format!("rooms of {side}x{side}"),
            Self::Caves(walls) => format!("caves from {walls} %"),
            Self::Pillars(period) => format!("a pillar in {period} cells"),
        })
    }
}

fn cave(side: usize, walls: u8, seed: u64) -> Vec<bool> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let noise = (0..side * side).map(|_| rng.random_ratio(walls.into(), 100)).collect();
    (0..2).fold(noise, |walls: Vec<bool>, _| {
        let near = |at: usize| at.saturating_sub(1)..side.min(at + 2);
        let around =
            |cell: usize| near(cell / side).flat_map(move |row| near(cell % side).map(move |at| row * side + at));
        (0..side * side).map(|cell| around(cell).filter(|&other| !walls[other]).count() < 5).collect()
    })
}

/// The maze from the first cell of the largest region to its last.
fn largest_region(walls: &[bool], side: usize) -> Maze {
    let between = |start, goal| Maze::from_slice(walls, side, start, goal, |&is_wall| is_wall).unwrap();
    let diagonal = (0..side).filter(|at| !walls[at * side + at]).map(|at| Position::new(at, at));
    let cells =
        diagonal.step_by(side / 8).map(|seed| reachable_cells(&between(seed, seed))).max_by_key(Vec::len).unwrap();
    between(cells[0], cells[cells.len() - 1])
}

/// The cells that the start can reach.
pub fn reachable_cells(maze: &Maze) -> Vec<Position> {
    Solver::new().reachable(maze).unwrap().iter().collect()
}

/// The same walls, with the ends on reachable cells picked at random.
pub fn with_ends_moved(mut maze: Maze, seed: u64) -> Maze {
    let (mut cells, mut rng) = (reachable_cells(&maze), Pcg64::seed_from_u64(seed));
    let [start, goal] = [(); 2].map(|()| cells.swap_remove(rng.random_range(0..cells.len())));
    maze.set_ends(start, goal).unwrap();
    maze
}
