//! The routes, one after another.

use super::Solver;
use crate::budget::Budget;
use crate::model::{Answer, Direction, Maze, Position, Proof, Route, Stop};

/// The routes of a maze, each once, shortest first. After a stop it ends.
pub struct Routes {
    maze: Maze,
    budget: Budget,
    starts: Vec<Position>,
    /// The steps and the index of the start of each search that is still to come.
    searches: Box<dyn Iterator<Item = (u64, usize)> + Send + Sync>,
    steps: u64,
    /// The cells of the route so far, each with the number of directions tried from it.
    stack: Vec<(Position, usize)>,
}

impl Solver {
    /// The routes, each once, shortest first; with `steps`, those of exactly that length.
    pub fn list(&self, maze: &Maze, steps: Option<u64>) -> Routes {
        let starts = maze.fixed_start().map_or_else(|| maze.open().positions().collect(), |start| vec![start]);
        let (count, lengths) = (starts.len(), steps.unwrap_or(0)..=steps.unwrap_or(maze.open().count()));
        let searches = Box::new(lengths.flat_map(move |steps| (0..count).map(move |start| (steps, start))));
        Routes { maze: maze.clone(), budget: self.limits.start(), starts, searches, steps: 0, stack: Vec::new() }
    }

    /// Any route that keeps the rules.
    pub fn solve(&self, maze: &Maze) -> Answer {
        if maze.rules().is_empty() { self.shortest(maze) } else { self.first_listed(maze, None) }
    }

    pub(super) fn first_listed(&self, maze: &Maze, steps: Option<u64>) -> Answer {
        match self.list(maze, steps).next() {
            Some(Ok(route)) => Answer::Yes(route),
            Some(Err(stop)) => Answer::Unknown(stop),
            None => Answer::No(steps.map_or(Proof::NoRoute, |steps| Proof::Exhausted { steps }).into()),
        }
    }
}

impl Iterator for Routes {
    type Item = Result<Route, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        for tick in 0.. {
            let Some((at, tried)) = self.stack.pop() else {
                let (steps, start) = self.searches.next()?;
                (self.steps, self.stack) = (steps, vec![(self.starts[start], 0)]);
                continue;
            };
            if let Err(stop) = self.budget.check_at(tick) {
                (self.searches, self.stack) = (Box::new(std::iter::empty()), Vec::new());
                return Some(Err(stop));
            }
            if self.stack.len() as u64 == self.steps {
                let cells: Vec<Position> = self.stack.iter().map(|&(cell, _)| cell).chain([at]).collect();
                let Ok(route) = self.maze.check_positions(cells.iter().copied(), None) else { continue };
                let is_first = self.starts.len() == 1 || cells.iter().all(|&cell| at <= cell);
                if !self.maze.rules().is_loop() || is_first && cells[1] < cells[cells.len() - 2] {
                    return Some(Ok(route));
                }
            } else if tried < 4 && (tried > 0 || self.stack.iter().all(|&(cell, _)| cell != at)) {
                self.stack.push((at, tried + 1));
                self.stack.extend(self.maze.neighbour(at, Direction::ALL[tried]).map(|next| (next, 0)));
            }
        }
        None
    }
}
