//! Seeded mazes. A wanted route is planted first and the walls go around it, so nothing has to be searched for.

mod error;
mod forced;
mod plant;
mod rooms;
mod scatter;
mod site;
#[cfg(test)]
mod tests;
pub(crate) mod unique;

use rand::SeedableRng;
use rand_pcg::Pcg64;

pub(crate) use error::Cause;
pub use error::GenerateError;
pub(crate) use site::{Site, maze_around};

use crate::model::{Maze, Position};
use crate::solver::Solver;

/// Makes mazes that always have a route, from the top left to the bottom right unless [`steps`](Self::steps) needs
/// other ends. Within one version of this crate, the same settings give the same maze on any machine.
///
/// ```
/// use mazewalk::{Generator, Solver};
///
/// let solver = Solver::new();
/// let maze = Generator::new(7, 7).corridors(0.1).steps(20).seed(3).generate(&solver)?;
/// assert!(solver.exact(&maze, 20).yes().is_some());
/// # Ok::<(), mazewalk::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rows: usize,
    columns: usize,
    style: Style,
    steps: Option<u64>,
    seed: u64,
}

#[derive(Clone, Copy, Debug)]
enum Style {
    Scattered { walls: Option<f64> },
    Rooms { side: usize, loops: f64 },
    Puzzle,
}

/// The share of the walls between rooms that get a door which is not needed to join them all.
const SPARE_DOORS: f64 = 0.6;

impl Generator {
    /// Mazes of this size with scattered walls: a quarter of the cells, or fewer if a long route needs the room.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, style: Style::Scattered { walls: None }, steps: None, seed: 0 }
    }

    /// Scatters walls over this share of the cells, from 0 to 1.
    pub fn scattered(self, walls: f64) -> Self {
        Self { style: Style::Scattered { walls: Some(walls) }, ..self }
    }

    /// Makes winding corridors, and opens this share of the walls between them, from 0 to 1. Each one adds a loop.
    pub fn corridors(self, loops: f64) -> Self {
        Self { style: Style::Rooms { side: 1, loops }, ..self }
    }

    /// Makes square rooms of this side. Most of the walls between two rooms have one door.
    pub fn rooms(self, side: usize) -> Self {
        Self { style: Style::Rooms { side, loops: SPARE_DOORS }, ..self }
    }

    /// Asks for a route of exactly this many steps. An end leaves its corner if it has to.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Makes a puzzle, in a style of its own: exactly one route of this many steps, among routes of other lengths.
    pub fn puzzle(self, steps: u64) -> Self {
        Self { style: Style::Puzzle, steps: Some(steps), ..self }
    }

    /// Picks among the mazes that fit. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the maze, within the limits of `solver`.
    ///
    /// # Errors
    ///
    /// If the request cannot be met, or a limit comes first.
    pub fn generate(&self, solver: &Solver) -> Result<Maze, GenerateError> {
        let Self { rows, columns, .. } = *self;
        Maze::check_size(rows as u64, columns as u64).map_err(Cause::Size)?;
        let cells = (rows * columns) as u64;
        match (self.style, self.steps) {
            (Style::Scattered { walls: Some(share) } | Style::Rooms { loops: share, .. }, _)
                if !(0.0..=1.0).contains(&share) =>
            {
                return Err(Cause::NoShare(share).into());
            }
            (Style::Rooms { side: 0, .. }, _) => return Err(Cause::EmptyRooms.into()),
            (_, Some(steps)) if steps >= cells => return Err(Cause::TooFewCells { steps, cells }.into()),
            _ => {}
        }

        let budget = solver.limits.start();
        // A few bit planes, a byte and a queue or stack entry for a cell, and the lists of a growing route.
        let _lease = budget.reserve(6 * cells + 16 * rows as u64 + 96 * self.steps.unwrap_or(0))?;
        let mut site = Site { rows, columns, rng: Pcg64::seed_from_u64(self.seed), budget };
        let steps = self.steps.map(|steps| steps as usize);
        let (open, route) = match self.style {
            Style::Scattered { walls } => scatter::build(&mut site, walls, steps)?,
            Style::Rooms { side, loops } => rooms::build(&mut site, side, loops, steps)?,
            Style::Puzzle => unique::build(&mut site, steps.unwrap_or(0), solver)?,
        };
        Ok(match route {
            Some(route) => maze_around(open, &route),
            None => Maze::from_planes(open, None, Position::new(0, 0), site.far_corner()).map_err(Cause::Size)?,
        })
    }
}
