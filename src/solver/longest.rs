//! The longest route.

use super::Solver;
use super::best::best;
use super::scope::scope;
use crate::engine::Aim;
use crate::instance::Measure;
use crate::model::{Answer, Asked, Best, Longest, Maze};

impl Solver {
    /// A longest route. If a limit comes first, the longest that was found and a bound on all.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let maze: Maze = "S.X.\n..X.\n...D".parse()?;
    /// let longest = Solver::new().longest(&maze);
    /// assert_eq!(longest.route().map(|route| route.steps()), Some(7));
    /// assert_eq!(longest.upper_bound(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn longest(&self, maze: &Maze) -> Longest {
        if let Err(stop) = scope(maze, Asked::Longest) {
            return Longest(Best::new(Answer::Unknown(stop), None, u64::MAX));
        }
        let mut outcome = best(maze, Measure::Steps, Aim::Heaviest, false, &self.limits.start());
        let (steps, bound) = (outcome.route.as_ref().map(|route| route.steps() as u32), outcome.bound as u32);
        outcome.stop = outcome.stop.map(|stop| steps.map_or(stop, |steps| stop.knowing(steps, bound)));
        Longest(outcome.into_best().map_bound(|bound| bound as u64))
    }
}
