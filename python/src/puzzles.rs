//! Generated puzzles, levels and hints.

use std::sync::Arc;

use mazewalk::{Answer, Deduction, Fact, GenerateError, Hint, Level, PuzzleKind, PuzzleRef, Solver, StopKind};
use pyo3::prelude::*;

use crate::errors::{bad_value, undecided, yes};
use crate::job::Limits;
use crate::maze::Maze;
use crate::numberlink::{Lines, Numberlink, unpacked};
use crate::route::Route;
use crate::stream::Stream;
use crate::terms::Cell;

/// A fact's name, its number or 0, and its cells.
type Mark = (String, u64, Vec<Cell>);

/// A deduction's text, cells and facts.
type Step = (String, Vec<Cell>, Vec<Mark>);

/// A step, and if it is a trial, the steps within it.
type Reasoning = (Step, Option<Vec<Step>>);

#[pyclass(frozen, eq, module = "mazewalk._native")]
#[derive(PartialEq)]
pub struct Puzzle(mazewalk::Puzzle);

#[pymethods]
impl Puzzle {
    /// The kind, the level and the task.
    fn words(&self) -> (&'static str, Option<&'static str>, String) {
        (self.0.kind().name(), self.0.level().map(Level::name), self.0.task())
    }

    fn clues(&self) -> Vec<Vec<Option<u64>>> {
        self.0.clues()
    }

    fn thin_walls(&self) -> Vec<(Cell, Cell)> {
        self.0.thin_walls().map(|[a, b]| (a.into(), b.into())).collect()
    }

    fn route(&self) -> (Maze, Route) {
        (self.0.maze().clone().into(), Route(self.0.solution().clone()))
    }

    fn flow(&self) -> Option<(Numberlink, Lines)> {
        self.0.flow().map(|(flow, lines)| (Numberlink(Arc::new(flow.clone())), unpacked(lines)))
    }
}

#[pyclass(module = "mazewalk._native")]
pub struct Puzzles(Stream<mazewalk::Puzzle>);

#[pymethods]
impl Puzzles {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Puzzle>> {
        Ok(self.0.next(py)?.map(Puzzle))
    }
}

fn by_name<T: Copy>(what: &str, given: &str, all: &[T], name: fn(T) -> &'static str) -> PyResult<T> {
    let names = || all.iter().map(|&one| format!("{:?}", name(one))).collect::<Vec<_>>().join(", ");
    let found = all.iter().copied().find(|&one| name(one) == given);
    found.ok_or_else(|| bad_value(format_args!("there is no {what} {given:?}: it is one of {}", names())))
}

#[pyfunction]
pub fn puzzles(
    py: Python<'_>,
    limits: &Limits,
    kind: &str,
    shape: Cell,
    level: Option<&str>,
    steps: u64,
    seed: u64,
) -> PyResult<Puzzles> {
    let kinds: Vec<_> = PuzzleKind::with_levels().chain([PuzzleKind::Exact(steps)]).collect();
    let kind = by_name("kind", kind, &kinds, PuzzleKind::name)?;
    let level = level.map(|level| by_name("level", level, Level::ALL, Level::name)).transpose()?;
    let stream = Stream::start(py, limits, move |solver, drain| {
        let batch = level.into_iter().fold(kind.generate(shape.0, shape.1, seed, solver), mazewalk::Puzzles::level);
        let exception = |error: GenerateError| error.stop().map_or_else(|| bad_value(&error), undecided);
        drain(&mut batch.map(|puzzle| puzzle.map_err(exception)));
        Ok(())
    });
    stream.map(Puzzles)
}

#[pyfunction]
pub fn sheet(py: Python<'_>, puzzles: Vec<PyRef<'_, Puzzle>>) -> PyResult<Vec<u8>> {
    let (puzzles, mut html): (Vec<_>, _) = (puzzles.iter().map(|puzzle| puzzle.0.clone()).collect(), Vec::new());
    py.detach(|| mazewalk::Puzzle::write_sheet(&puzzles, &mut html))?;
    Ok(html)
}

#[derive(FromPyObject)]
pub enum Graded<'py> {
    Maze(PyRef<'py, Maze>),
    Numberlink(PyRef<'py, Numberlink>),
}

impl Graded<'_> {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        question: impl Fn(&Solver, PuzzleRef) -> Answer<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let answer = match self {
            Self::Maze(maze) => maze.ask(py, limits, move |solver, maze| question(solver, maze.into())),
            Self::Numberlink(flow) => flow.ask(py, limits, move |solver, flow| question(solver, flow.into())),
        };
        match answer? {
            Answer::Unknown(stop) if stop.kind() == StopKind::Refused => Err(bad_value(stop)),
            answer => yes(answer),
        }
    }
}

#[pyfunction]
pub fn grade(py: Python<'_>, puzzle: Graded<'_>, limits: &Limits) -> PyResult<(&'static str, Vec<Reasoning>)> {
    let grade = puzzle.ask(py, limits, |solver, puzzle| solver.grade(puzzle))?;
    Ok((grade.level().name(), grade.deductions().iter().map(reasoning).collect()))
}

/// Its kind, its text, the facts that it gives or finds wrong, and its deduction.
type Advice = (&'static str, String, Vec<Mark>, Option<Reasoning>);

#[pyfunction]
pub fn hint(py: Python<'_>, puzzle: Graded<'_>, limits: &Limits, marks: Vec<Mark>) -> PyResult<Advice> {
    let facts = marks.into_iter().map(fact).collect::<PyResult<Vec<_>>>()?;
    let hint = puzzle.ask(py, limits, move |solver, puzzle| solver.hint(puzzle, &facts))?;
    let (kind, facts, deduction) = match &hint {
        Hint::Mistake(fact) => ("mistake", vec![*fact], None),
        Hint::Next(deduction) => ("next", deduction.facts().to_vec(), Some(reasoning(deduction))),
        Hint::Reveal(fact) => ("reveal", vec![*fact], None),
        _ => ("solved", Vec::new(), None),
    };
    Ok((kind, hint.to_string(), facts.iter().filter_map(mark).collect(), deduction))
}

fn reasoning(deduction: &Deduction) -> Reasoning {
    let step = |step: &Deduction| {
        let cells = step.cells().iter().map(|&at| at.into()).collect();
        (step.to_string(), cells, step.facts().iter().filter_map(mark).collect())
    };
    (step(deduction), deduction.is_trial().then(|| deduction.consequences().iter().map(step).collect()))
}

fn mark(fact: &Fact) -> Option<Mark> {
    let (name, number, cells) = match *fact {
        Fact::Link(a, b) => ("link", 0, vec![a, b]),
        Fact::NoLink(a, b) => ("no_link", 0, vec![a, b]),
        Fact::Number(number, at) => ("number", number, vec![at]),
        Fact::NotNumber(number, at) => ("not_number", number, vec![at]),
        Fact::End(at) => ("end", 0, vec![at]),
        Fact::NotEnd(at) => ("not_end", 0, vec![at]),
        _ => return None,
    };
    Some((name.to_owned(), number, cells.into_iter().map(Cell::from).collect()))
}

fn fact((name, number, cells): Mark) -> PyResult<Fact> {
    Ok(match (name.as_str(), &cells[..]) {
        ("link", &[a, b]) => Fact::Link(a.into(), b.into()),
        ("no_link", &[a, b]) => Fact::NoLink(a.into(), b.into()),
        ("number", &[at]) => Fact::Number(number, at.into()),
        ("not_number", &[at]) => Fact::NotNumber(number, at.into()),
        ("end", &[at]) => Fact::End(at.into()),
        ("not_end", &[at]) => Fact::NotEnd(at.into()),
        _ => return Err(bad_value(format_args!("there is no mark {name:?} with {} cells", cells.len()))),
    })
}
