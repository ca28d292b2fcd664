//! The mazes, all from the library's own generator.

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
}

impl Family {
    /// A square with its ends in opposite corners.
    pub fn maze(self, side: usize, seed: u64) -> Maze {
        let generator = Generator::new(side, side).seed(seed);
        let generator = match self {
            Self::Scattered(walls) => generator.scattered(f64::from(walls) / 100.0),
            Self::Corridors(loops) => generator.corridors(f64::from(loops) / 100.0),
            Self::Rooms(side) => generator.rooms(side),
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
        })
    }
}

/// The cells that the start can reach.
pub fn reachable_cells(maze: &Maze) -> Vec<Position> {
    let region = Solver::new().reachable(maze).unwrap();
    let cells = (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |column| Position::new(row, column)));
    cells.filter(|&cell| region.contains(cell)).collect()
}

/// The same walls, with the ends on reachable cells picked at random.
pub fn with_ends_moved(mut maze: Maze, seed: u64) -> Maze {
    let (mut cells, mut rng) = (reachable_cells(&maze), Pcg64::seed_from_u64(seed));
    let [start, goal] = [(); 2].map(|()| cells.swap_remove(rng.random_range(0..cells.len())));
    maze.set_ends(start, goal).unwrap();
    maze
}
