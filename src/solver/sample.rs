//! Routes drawn uniformly at random.

use std::fmt;

use super::Solver;
use super::count::Sampler;
use super::scope::scope;
use crate::budget::{Budget, Lease};
use crate::model::{Answer, Asked, Maze, Route, Stop};

/// Routes drawn by [`Solver::sample`].
///
/// The solver's limits go on counting while routes are taken. If one comes first, the last item is its [`Stop`].
pub struct Samples<'a> {
    steps: Option<u64>,
    sampler: Sampler<'a>,
    budget: Budget,
    left: u64,
    batch: std::vec::IntoIter<Route>,
    batch_memory: Option<Lease>,
}

impl Solver {
    /// Draws `number` routes, each independently and exactly uniformly from all routes, or from those of `steps` steps.
    ///
    /// Within one version of this crate, a seed gives the same routes on any machine and under any limits that let it
    /// finish, and a greater `number` only adds routes at the end.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let maze = Maze::new(6, 6)?;
    /// for route in Solver::new().sample(&maze, Some(20), 3, 7).yes().unwrap() {
    ///     assert_eq!(route?.steps(), 20);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample<'a>(&self, maze: &'a Maze, steps: Option<u64>, number: u64, seed: u64) -> Answer<Samples<'a>> {
        if let Err(stop) = scope(maze, Asked::Sample) {
            return Answer::Unknown(stop);
        }
        let budget = self.limits.start();
        let sampler = match Sampler::prepare(maze, steps, seed, &budget) {
            Answer::Yes(sampler) => sampler,
            Answer::No(reason) => return Answer::No(reason),
            Answer::Unknown(stop) => return Answer::Unknown(stop),
        };
        let batch = Vec::new().into_iter();
        Answer::Yes(Samples { steps, sampler, budget, left: number, batch, batch_memory: None })
    }
}

impl Iterator for Samples<'_> {
    type Item = Result<Route, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 && self.left > 0 {
            self.batch_memory = None;
            match self.sampler.draw(self.left, &self.budget) {
                Ok((routes, memory)) => {
                    self.left -= routes.len() as u64;
                    (self.batch, self.batch_memory) = (routes.into_iter(), Some(memory));
                }
                Err(stop) => {
                    self.left = 0;
                    return Some(Err(stop));
                }
            }
        }
        let has_steps = |route: &Route| self.steps.is_none_or(|steps| steps == route.steps());
        self.batch
            .next()
            .inspect(|route| assert!(has_steps(route), "bug in mazewalk: a sample has other steps"))
            .map(Ok)
    }
}

impl std::iter::FusedIterator for Samples<'_> {}

impl fmt::Debug for Samples<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("steps", &self.steps).finish_non_exhaustive()
    }
}
