//! One route, and a lazy stream of them.

use mazewalk::{Solver, Stop};
use pyo3::prelude::*;

use crate::errors::undecided;
use crate::job::Limits;
use crate::maze::Maze;
use crate::stream::Stream;
use crate::terms::Cell;

#[pyclass(frozen, eq, hash, module = "mazewalk._native")]
#[derive(PartialEq, Hash)]
pub struct Route(pub mazewalk::Route);

#[pymethods]
impl Route {
    fn steps(&self) -> u64 {
        self.0.steps()
    }

    fn cost(&self) -> f64 {
        self.0.cost()
    }

    fn reward(&self) -> u64 {
        self.0.reward()
    }

    fn has_moves(&self) -> bool {
        self.0.has_moves()
    }

    fn text(&self) -> String {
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

#[pyclass(module = "mazewalk._native")]
pub struct Routes(Stream<mazewalk::Route>);

impl Routes {
    /// `source` runs on a thread of its own, so that its iterator may borrow from it.
    pub fn start(
        py: Python<'_>,
        limits: &Limits,
        source: impl FnOnce(&Solver, Drain) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let stream = Stream::start(py, limits, move |solver, drain| {
            source(solver, &mut |routes| drain(&mut routes.map(|route| route.map_err(undecided))))
        });
        stream.map(Self)
    }
}

#[pymethods]
impl Routes {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Route>> {
        Ok(self.0.next(py)?.map(Route))
    }
}
