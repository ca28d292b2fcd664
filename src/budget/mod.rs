//! What one question may spend. Engines ask it whether to go on, and for memory before they allocate.

mod halt;
mod interim;
mod memory;
mod parallel;
mod progress;
mod system;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};
/// The standard clock, or in a browser the page's: `std::time::Instant` panics there.
pub(crate) use web_time::Instant;

pub(crate) use halt::{Halt, if_affordable, unless_given_up};
pub use interim::Interim;
pub(crate) use memory::Lease;
pub use progress::Progress;

use crate::model::{Stop, StopKind};

pub(crate) type ProgressCallback = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The limits as the user set them.
#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub threads: Option<usize>,
    pub cancel: Option<Arc<AtomicBool>>,
    pub progress: Option<ProgressCallback>,
    pub interim: Option<interim::InterimCallback>,
    /// Forces a stop at the check with this number.
    #[cfg(test)]
    pub checks: Option<u64>,
}

impl Limits {
    /// More threads than this only cost memory.
    const MAX_THREADS: usize = 256;

    pub fn threads(&self) -> usize {
        let all_cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(all_cores).clamp(1, Self::MAX_THREADS).min(system::most_threads())
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Starts the clock.
    pub fn start(&self) -> Budget {
        let began = Instant::now();
        let shared = Shared {
            limits: self.clone(),
            began,
            deadline: self.time.and_then(|limit| began.checked_add(limit)),
            memory: OnceLock::new(),
            threads: OnceLock::new(),
            leased: AtomicU64::new(0),
            next_report_ms: AtomicU64::new(progress::INTERVAL_MS),
            published: Mutex::new(None),
            planning_ms: AtomicU64::new(0),
            helpers: OnceLock::new(),
            #[cfg(test)]
            checks: AtomicU64::new(0),
        };
        Budget { shared: Arc::new(shared), share: None }
    }
}

struct Shared {
    limits: Limits,
    began: Instant,
    deadline: Option<Instant>,
    /// These two are asked of the system once, or the question's own work would count against it twice.
    memory: OnceLock<u64>,
    threads: OnceLock<usize>,
    leased: AtomicU64,
    next_report_ms: AtomicU64,
    published: Mutex<Option<Progress>>,
    planning_ms: AtomicU64,
    helpers: OnceLock<Option<ThreadPool>>,
    #[cfg(test)]
    checks: AtomicU64,
}

/// The limits of one question, running. Clones share the clock and the memory.
#[derive(Clone)]
pub(crate) struct Budget {
    shared: Arc<Shared>,
    /// The memory of one job among several, if this is that job's budget.
    share: Option<Arc<memory::Share>>,
}

impl Budget {
    #[cfg(test)]
    pub fn unlimited() -> Self {
        Limits::default().start()
    }

    /// `None` without a time limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.shared.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether work may go on. It may read the clock, so ask about once a millisecond, not in every inner step.
    pub fn check(&self) -> Result<(), Stop> {
        let Shared { limits, deadline, .. } = &*self.shared;
        #[cfg(test)]
        if limits.checks.is_some_and(|allowed| self.shared.checks.fetch_add(1, Relaxed) >= allowed) {
            return Err(Stop::new(StopKind::Time));
        }
        self.report_published();
        if limits.is_cancelled() {
            Err(Stop::new(StopKind::Interrupt))
        } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::new(StopKind::Time))
        } else {
            Ok(())
        }
    }

    /// [`check`](Self::check) for inner loops: it looks only at one `step` in 16,384.
    #[inline]
    pub fn check_at(&self, step: usize) -> Result<(), Stop> {
        if step % (1 << 14) == (1 << 14) - 1 { self.check() } else { Ok(()) }
    }

    pub fn threads(&self) -> usize {
        *self.shared.threads.get_or_init(|| self.shared.limits.threads())
    }

    /// Further threads, unless only one may work or the system refuses them: one fewer if the first caller always works
    /// along. They last as long as the question, because a thread that lives for a millisecond often never leaves the
    /// core of its parent.
    pub fn helpers(&self, works_along: bool) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads() - usize::from(works_along)).build().ok();
        self.shared.helpers.get_or_init(|| (self.threads() > 1).then(start).flatten()).as_ref()
    }
}
