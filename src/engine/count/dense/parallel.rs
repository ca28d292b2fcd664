//! Spreading tasks over threads.

use std::sync::{Mutex, OnceLock};

use crate::budget::Budget;
use crate::model::Stop;

/// Updates of one word that repay waking a thread.
const WORK_PER_THREAD: f64 = 300_000.0;

pub(super) fn threads_for(work: f64, budget: &Budget) -> usize {
    match (work / WORK_PER_THREAD) as usize {
        0 | 1 => 1,
        useful => useful.min(budget.threads()),
    }
}

/// Does all `tasks`, on this thread and others. If the system refuses those, this one does their share.
pub(super) fn in_parallel<T>(
    threads: usize,
    tasks: impl Iterator<Item = T> + Send,
    budget: &Budget,
    work: impl Fn(T) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let (tasks, stop) = (Mutex::new(tasks), OnceLock::new());
    let worker = || {
        if let Err(reason) = std::iter::from_fn(|| tasks.lock().ok()?.next()).try_for_each(&work) {
            stop.get_or_init(|| reason);
        }
    };
    match (threads > 1).then(|| budget.helpers(true)).flatten() {
        Some(helpers) => helpers.in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| worker()));
            worker();
        }),
        None => worker(),
    }
    stop.into_inner().map_or(Ok(()), Err)
}
