//! A lazy stream of results, found on another thread as they are taken.

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};

use mazewalk::Solver;
use pyo3::prelude::*;

use crate::job::{Job, Limits};

/// Items are asked for in batches, as each request wakes a thread. A batch is at most half of the items already
/// taken, so that little is searched for that nobody wants.
const LARGEST_BATCH: usize = 256;

/// What a source of items hands its iterator to.
pub type Drain<'a, T> = &'a mut dyn FnMut(&mut dyn Iterator<Item = PyResult<T>>);

/// `None` once it has ended or raised, like a generator.
pub struct Stream<T>(Mutex<Option<Running<T>>>);

struct Running<T> {
    job: Job<PyResult<Option<T>>>,
    requests: Sender<usize>,
    requested: usize,
    taken: usize,
}

impl<T: Send + 'static> Stream<T> {
    /// `source` runs on a thread of its own, so that its iterator may borrow from it.
    pub fn start(
        py: Python<'_>,
        limits: &Limits,
        source: impl FnOnce(&Solver, Drain<T>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (requests, batches) = mpsc::channel();
        let job = limits.start(py, move |solver, deliver| {
            let ended = source(solver, &mut |items| {
                let wanted = batches.iter().flat_map(|batch| 0..batch);
                wanted.zip(items).for_each(|(_, item)| deliver(item.map(Some)));
            });
            deliver(ended.map(|()| None));
        })?;
        Ok(Self(Mutex::new(Some(Running { job, requests, requested: 0, taken: 0 }))))
    }

    pub fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        let slot = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(mut running) = slot.take() else { return Ok(None) };
        if running.taken == running.requested {
            let batch = (running.taken / 2).clamp(1, LARGEST_BATCH);
            running.requested += batch;
            // A thread that has ended has delivered why.
            let _ = running.requests.send(batch);
        }
        let item = running.job.wait(py)??;
        running.taken += 1;
        *slot = item.is_some().then_some(running);
        Ok(item)
    }
}
