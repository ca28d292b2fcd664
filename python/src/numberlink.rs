//! Numberlink and Flow, and their solutions.

use std::io;
use std::sync::Arc;

use mazewalk::{Drawing, Position, Solver};
use pyo3::prelude::*;

use crate::errors::{bad_value, decided, no_route, undecided, yes};
use crate::job::Limits;
use crate::maze::flags;
use crate::reading::{Settings, explained, reader};
use crate::stream::Stream;
use crate::terms::Cell;

#[pyclass(frozen, eq, module = "mazewalk._native")]
#[derive(PartialEq)]
pub struct Numberlink(pub Arc<mazewalk::Numberlink>);

/// Each label with the cells of its line.
pub type Lines = Vec<(String, Vec<Cell>)>;

pub fn unpacked(lines: &mazewalk::Lines) -> Lines {
    lines.iter().map(|(label, cells)| (label.to_owned(), cells.iter().map(|&at| at.into()).collect())).collect()
}

#[pymethods]
impl Numberlink {
    #[new]
    fn new(py: Python<'_>, content: &[u8], settings: Settings) -> PyResult<Self> {
        let (reader, content) = (reader(settings)?, content.to_vec());
        let read = Limits::default().run(py, usize::MAX, move |_| reader.read_numberlink(&content[..]))?;
        read.map(|puzzle| Self(puzzle.into())).map_err(|error| bad_value(explained(&error)))
    }

    fn shape(&self) -> Cell {
        (self.0.rows(), self.0.columns())
    }

    fn walls(&self) -> Vec<u8> {
        flags(self.shape(), |at| !self.0.floor().is_open(at))
    }

    fn pairs(&self) -> Vec<(String, Cell, Cell)> {
        self.0.pairs().map(|(label, [a, b])| (label.to_owned(), a.into(), b.into())).collect()
    }

    fn is_flow(&self) -> bool {
        self.0.is_flow()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn solve(&self, py: Python<'_>, limits: &Limits) -> PyResult<Lines> {
        yes(self.ask(py, limits, Solver::solve_lines)?).map(|lines| unpacked(&lines))
    }

    /// The bytes of the number, lowest first.
    fn count(&self, py: Python<'_>, limits: &Limits) -> PyResult<Vec<u8>> {
        Ok(decided(self.ask(py, limits, Solver::count_lines)?)?.unwrap_or_default().to_le_bytes())
    }

    fn solutions(&self, py: Python<'_>, limits: &Limits) -> PyResult<Solutions> {
        let puzzle = self.0.clone();
        let stream = Stream::start(py, limits, move |solver, drain| {
            drain(&mut solver.list_lines(&puzzle).map(|found| found.map(|lines| unpacked(&lines)).map_err(undecided)));
            Ok(())
        });
        stream.map(Solutions)
    }

    fn read_lines(&self, text: &str) -> PyResult<Vec<Vec<Cell>>> {
        let lines = self.0.read_lines(text.as_bytes()).map_err(bad_value)?;
        Ok(lines.into_iter().map(|line| line.into_iter().map(Cell::from).collect()).collect())
    }

    /// The lines in their order and direction, and as text.
    fn check(&self, lines: Vec<Vec<Cell>>) -> PyResult<(Lines, String)> {
        self.checked(lines).map(|lines| (unpacked(&lines), lines.to_string()))
    }

    fn picture(&self, py: Python<'_>, lines: Option<Vec<Vec<Cell>>>, png: bool) -> PyResult<Vec<u8>> {
        let (puzzle, lines) = (self.0.clone(), lines.map(|lines| self.checked(lines)).transpose()?);
        let draw = move |_: &Solver| -> io::Result<_> {
            let (drawing, mut bytes) = (lines.iter().fold(Drawing::numberlink(&puzzle), Drawing::lines), Vec::new());
            if png { drawing.write_png(&mut bytes) } else { drawing.write_svg(&mut bytes) }?;
            Ok(bytes)
        };
        Ok(Limits::default().run(py, usize::MAX, draw)??)
    }
}

impl Numberlink {
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        question: impl Fn(&Solver, &mazewalk::Numberlink) -> T + Send + Sync + 'static,
    ) -> PyResult<T> {
        let puzzle = self.0.clone();
        limits.run(py, puzzle.rows() * puzzle.columns(), move |solver| question(solver, &puzzle))
    }

    fn checked(&self, lines: Vec<Vec<Cell>>) -> PyResult<mazewalk::Lines> {
        self.0.check(lines.into_iter().map(|line| line.into_iter().map(Position::from))).map_err(no_route)
    }
}

#[pyclass(module = "mazewalk._native")]
pub struct Solutions(Stream<Lines>);

#[pymethods]
impl Solutions {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Lines>> {
        self.0.next(py)
    }
}
