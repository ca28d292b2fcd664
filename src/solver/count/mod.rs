//! How many routes there are.
//!
//! [`presolve`] keeps the cells that matter, [`decomposition`] cuts them into parts, and [`method`] chooses how to count.
//! It does so alike for [`totals`], for the counts [`by_cell`], and for the [`sampler`].

mod by_cell;
mod decomposition;
mod method;
mod presolve;
mod sampler;
mod sweeps;
#[cfg(test)]
mod tests;
mod totals;

use std::num::NonZeroU64;

use self::by_cell::ByCell;
use self::presolve::{Lengths, Question};
pub(super) use self::sampler::Sampler;
use self::totals::Totals;
use super::Solver;
use super::scope::{Scope, scope};
use crate::engine::count::Counts;
use crate::model::{Answer, Asked, Count, CountsByCell, CountsByLength, Maze};
use crate::walk;

impl Solver {
    /// How many routes there are; with `steps`, how many of exactly that length. If there are none, the answer is a no.
    ///
    /// What is not expected to fit in the memory limit is declined at once, with
    /// [the size that it would need](crate::Stop::memory_needed).
    ///
    /// ```
    /// use mazewalk::{Count, Maze, Solver};
    ///
    /// let maze = Maze::new(4, 4)?;
    /// assert_eq!(Solver::new().count(&maze, None).yes(), Some(Count::from(184)));
    /// assert_eq!(Solver::new().count(&maze, Some(6)).yes(), Some(Count::from(20)));
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn count(&self, maze: &Maze, steps: Option<u64>) -> Answer<Count> {
        self.count_together(maze, steps, None)
    }

    /// The remainder of [`count`](Self::count) by `modulus`, which takes less time than the whole number.
    ///
    /// The answer is a yes whenever there is a route, even if the remainder is 0.
    pub fn count_modulo(&self, maze: &Maze, steps: Option<u64>, modulus: NonZeroU64) -> Answer<Count> {
        self.count_together(maze, steps, Some(modulus.get()))
    }

    /// How many routes there are of each length.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let counts = Solver::new().count_by_length(&Maze::new(3, 3)?).yes().unwrap();
    /// let lines: Vec<String> = counts.iter().map(|(steps, count)| format!("{steps}: {count}")).collect();
    /// assert_eq!(lines, ["4: 6", "6: 4", "8: 2"]);
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn count_by_length(&self, maze: &Maze) -> Answer<CountsByLength> {
        self.count_apart(maze, None)
    }

    /// The remainders of [`count_by_length`](Self::count_by_length) by `modulus`.
    ///
    /// Every length that has a route is listed, even if its remainder is 0.
    pub fn count_by_length_modulo(&self, maze: &Maze, modulus: NonZeroU64) -> Answer<CountsByLength> {
        self.count_apart(maze, Some(modulus.get()))
    }

    /// How many routes enter each cell; with `steps`, how many of exactly that length. It takes several times the time
    /// and the memory of [`count`](Self::count).
    ///
    /// ```
    /// use mazewalk::{Count, Maze, Position, Solver};
    ///
    /// let counts = Solver::new().count_by_cell(&Maze::new(3, 3)?, None).yes().unwrap();
    /// assert_eq!([counts.get(Position::new(1, 1)), counts.total()], [&Count::from(10), &Count::from(12)]);
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn count_by_cell(&self, maze: &Maze, steps: Option<u64>) -> Answer<CountsByCell> {
        self.count_through(maze, steps, None)
    }

    /// The remainders of [`count_by_cell`](Self::count_by_cell) by `modulus`.
    pub fn count_by_cell_modulo(&self, maze: &Maze, steps: Option<u64>, modulus: NonZeroU64) -> Answer<CountsByCell> {
        self.count_through(maze, steps, Some(modulus.get()))
    }

    fn count_together(&self, maze: &Maze, steps: Option<u64>, modulus: Option<u64>) -> Answer<Count> {
        match (scope(maze, steps.map_or(Asked::Count, |_| Asked::CountOfLength)), steps) {
            (Ok(Scope::Walks), Some(steps)) => return walk::count(maze, steps, modulus, &self.limits.start()),
            (Ok(_), _) => {}
            (Err(stop), _) => return Answer::Unknown(stop),
        }
        self.counts(maze, Lengths::of(steps), modulus, |counts| Count::new(counts.into_values().sum(), modulus))
    }

    fn count_apart(&self, maze: &Maze, modulus: Option<u64>) -> Answer<CountsByLength> {
        if let Err(stop) = scope(maze, Asked::CountByLength) {
            return Answer::Unknown(stop);
        }
        self.counts(maze, Lengths::Apart, modulus, |counts| CountsByLength {
            total: Count::new(counts.values().sum(), modulus),
            counts: counts.into_iter().map(|(steps, count)| (steps, Count::new(count, modulus))).collect(),
        })
    }

    fn counts<T>(
        &self,
        maze: &Maze,
        lengths: Lengths,
        modulus: Option<u64>,
        finish: impl FnOnce(Counts) -> T,
    ) -> Answer<T> {
        let budget = self.limits.start();
        Question::ask(maze, lengths, modulus, &budget, |question| {
            let is_simple = lengths == Lengths::Together && !question.whole.is_ordered();
            let counts =
                match question.topological.as_ref().filter(|_| is_simple && question.whole.most_steps.is_none()) {
                    Some(order) => Some(totals::in_order(&question, order, &budget)?),
                    None => method::run(&Totals, &question, &budget)?,
                };
            Ok(counts.map(finish))
        })
    }

    fn count_through(&self, maze: &Maze, steps: Option<u64>, modulus: Option<u64>) -> Answer<CountsByCell> {
        if let Err(stop) = scope(maze, Asked::CountByCell) {
            return Answer::Unknown(stop);
        }
        let budget = self.limits.start();
        Question::ask(maze, Lengths::of(steps), modulus, &budget, |question| method::run(&ByCell, &question, &budget))
    }
}
