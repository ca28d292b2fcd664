//! The only place that chooses and combines engines: a file for each question.

mod best;
mod cheapest;
mod count;
mod distances;
mod exact;
mod illustrate;
mod lengths;
mod list;
mod longest;
mod numberlink;
mod portfolio;
mod reach;
mod richest;
#[cfg(test)]
mod rule_tests;
mod sample;
mod scope;
#[cfg(test)]
mod tests;
mod wander;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use list::Routes;
pub use numberlink::Solutions;
pub use sample::Samples;

use crate::budget::{Interim, Limits, Progress};

/// Answers questions about mazes, within limits that count afresh for each question.
///
/// By default there is no time limit, half of the memory that the process may use is allowed, and all cores are used.
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) limits: Limits,
}

impl Solver {
    /// A solver with the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up on a question after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Gives up on a question sooner than use more than this many bytes for it, besides the maze.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Uses at most this many threads, and at least one. A decided answer does not depend on the number.
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = Some(threads);
        self
    }

    /// Gives up, within a fraction of a second, once `flag` is true.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `callback` during long work, from any thread, at most ten times a second.
    pub fn on_progress(mut self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.limits.progress = Some(Arc::new(callback));
        self
    }

    /// Calls `callback` with the best so far of [`longest`](Self::longest) and [`lengths`](Self::lengths), on the
    /// thread that asks, before each round of the search. Each round takes about twice as long as the last.
    pub fn on_interim(mut self, callback: impl Fn(&Interim) + Send + Sync + 'static) -> Self {
        self.limits.interim = Some(Arc::new(callback));
        self
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("time_limit", &self.limits.time)
            .field("memory_limit", &self.limits.memory)
            .field("threads", &self.limits.threads)
            .finish_non_exhaustive()
    }
}
