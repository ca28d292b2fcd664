//! One route, and a lazy stream of them.

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};

use mazewalk::{Solver, Stop};
use pyo3::prelude::*;

use crate::errors::undecided;
use crate::job::{Job, Limits};
use crate::maze::{Cell, Maze};

/// Routes are asked for in batches, as each request wakes a thread. A batch is at most half of the routes already
/// taken, so that little is searched for that nobody wants.
const LARGEST_BATCH: usize = 256;

#[pyclass(frozen, eq, hash, module = "mazewalk._native")]
#[derive(PartialEq, Hash)]
pub struct Route(pub mazewalk::Route);

#[pymethods]
impl Route {
    fn steps(&self) -> u64 {
        self.0.steps()
    }

    fn moves(&self) -> String {
        self.0.to_string()
    }

    fn start(&self) -> Cell {
        self.0.start().into()
    }

    fn end(&self) -> Cell {
        self.0.end().into()
    }

    /// Rows and columns as the machine's 64-bit integers.
    fn positions(&self) -> Vec<u8> {
        let numbers = self.0.positions().flat_map(|at| [at.row(), at.column()]);
        numbers.flat_map(|number| (number as i64).to_ne_bytes()).collect()
    }

    fn picture(&self, py: Python<'_>, maze: &Maze, png: bool) -> PyResult<Vec<u8>> {
        maze.draw(py, Some(self.0.clone()), png)
    }
}

/// What a source of routes hands its iterator to.
pub type Drain<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Result<mazewalk::Route, Stop>>);

/// `None` once it has ended or raised, like a generator.
#[pyclass(module = "mazewalk._native")]
pub struct Routes(Mutex<Option<Stream>>);

struct Stream {
    job: Job<PyResult<Option<mazewalk::Route>>>,
    requests: Sender<usize>,
    requested: usize,
    taken: usize,
}

impl Routes {
    /// `source` runs on a thread of its own, so that its iterator may borrow from it.
    pub fn start(
        py: Python<'_>,
        limits: &Limits,
        source: impl FnOnce(&Solver, Drain) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (requests, batches) = mpsc::channel();
        let job = limits.start(py, move |solver, deliver| {
            let ended = source(solver, &mut |routes| {
                let wanted = batches.iter().flat_map(|batch| 0..batch);
                wanted.zip(routes).for_each(|(_, route)| deliver(route.map(Some).map_err(undecided)));
            });
            deliver(ended.map(|()| None));
        })?;
        Ok(Self(Mutex::new(Some(Stream { job, requests, requested: 0, taken: 0 }))))
    }
}

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Route>> {
        let slot = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(mut stream) = slot.take() else { return Ok(None) };
        if stream.taken == stream.requested {
            let batch = (stream.taken / 2).clamp(1, LARGEST_BATCH);
            stream.requested += batch;
            // A thread that has ended has delivered why.
            let _ = stream.requests.send(batch);
        }
        let route = stream.job.wait(py)??;
        stream.taken += 1;
        *slot = route.is_some().then_some(stream);
        Ok(route.map(Route))
    }
}
