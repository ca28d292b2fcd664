//! Two pieces of work side by side, with the result that they would give one after the other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::budget::Budget;
use crate::model::Stop;

/// Less effort than this is not worth a thread.
const LEAST_EFFORT: u64 = 400_000;

/// What `first` finds, or else what `second` finds. Each has a fixed amount of work and shares nothing with the other,
/// so a second thread changes only how soon the result comes.
pub(super) fn race<T: Send>(
    effort: u64,
    budget: &Budget,
    first: impl FnOnce(&Budget) -> Result<Option<T>, Stop>,
    second: impl FnOnce(&Budget) -> Result<Option<T>, Stop> + Send,
) -> Result<Option<T>, Stop> {
    let second = std::sync::Mutex::new(Some(second));
    let run_second =
        |budget: &Budget| second.lock().ok().and_then(|mut work| work.take()).map_or(Ok(None), |work| work(budget));
    let needless = Arc::new(AtomicBool::new(false));
    std::thread::scope(|scope| {
        let spawn =
            || std::thread::Builder::new().spawn_scoped(scope, || run_second(&budget.until(needless.clone()))).ok();
        let thread = (effort >= LEAST_EFFORT && budget.threads() > 1).then(spawn).flatten();
        let found = first(budget);
        if !matches!(found, Ok(None)) {
            needless.store(true, Relaxed);
            return found;
        }
        match thread {
            Some(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => run_second(budget),
        }
    })
}
