//! What the generators build on.

use rand_pcg::Pcg64;

use crate::budget::Budget;
use crate::model::{Direction, Maze, Plane, Position};

/// The rectangle to build on, and what building may draw on.
pub struct Site {
    pub rows: usize,
    pub columns: usize,
    pub rng: Pcg64,
    pub budget: Budget,
}

impl Site {
    pub fn far_corner(&self) -> Position {
        Position::new(self.rows - 1, self.columns - 1)
    }

    pub fn plane_of(&self, cells: &[Position]) -> Plane {
        let mut plane = Plane::empty(self.rows, self.columns);
        cells.iter().for_each(|&at| plane.set(at, true));
        plane
    }
}

/// The open cells, and the cells of the planted route if steps were asked for.
pub type Layout = (Plane, Option<Vec<Position>>);

/// The maze whose ends are those of `route`, which goes through the checker like any other.
pub fn maze_around(open: Plane, route: &[Position]) -> Maze {
    let steps = route.len() - 1;
    let maze = Maze::from_planes(open, None, route[0], route[steps]).expect("a planted route is open");
    let moves = route.windows(2).filter_map(|pair| Direction::between(pair[0], pair[1]));
    maze.certified(moves, Some(steps as u64));
    maze
}
