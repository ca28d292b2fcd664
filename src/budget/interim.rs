//! The best so far, for a caller that shows it while the work goes on.

use std::sync::Arc;

use super::Budget;
use crate::model::{Answer, Best, Lengths, Longest, Route, Run, Stop, StopKind};

pub(crate) type InterimCallback = Arc<dyn Fn(&Interim) + Send + Sync>;

/// What a question would return if it were cancelled now. Its answer is always unknown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Interim {
    /// Of [`Solver::longest`](crate::Solver::longest).
    Longest(Longest),
    /// Of [`Solver::lengths`](crate::Solver::lengths).
    Lengths(Lengths),
}

impl Budget {
    /// Hands out the best route and the bound. The route is made only if somebody listens.
    pub fn share_longest(&self, route: impl FnOnce() -> Route, bound: u32) {
        let Some(callback) = &self.shared.limits.interim else { return };
        let route = route();
        let stop = Stop::new(StopKind::Interrupt).knowing(route.steps() as u32, bound);
        callback(&Interim::Longest(Longest(Best::new(Answer::Unknown(stop), Some(route), bound.into()))));
    }

    /// Hands out the lengths that are found, and those that are undecided.
    pub fn share_lengths(&self, known: impl FnOnce() -> (Vec<Run>, Vec<Run>)) {
        let Some(callback) = &self.shared.limits.interim else { return };
        let (found, undecided) = known();
        callback(&Interim::Lengths(Lengths::new(Answer::Unknown(Stop::new(StopKind::Interrupt)), found, undecided)));
    }
}
