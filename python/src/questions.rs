//! A function for each question. Counts go out as bytes, lowest first.

use std::num::NonZeroU64;
use std::path::PathBuf;

use mazewalk::{Best, CertificateError, Certifier, Count, CountsByCell, Denial, Direction, Position, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_value, decided, no_certificate, no_route, refusal, undecided, yes};
use crate::job::Limits;
use crate::maze::{Maze, flags};
use crate::route::{Route, Routes};
use crate::terms::Cell;

/// The answer, from the certifier if there is a `folder` for it, and else from the solver.
fn ask<T: Send + 'static>(
    py: Python<'_>,
    (maze, limits, folder): (&Maze, &Limits, Option<PathBuf>),
    certified: impl Fn(Certifier) -> Result<T, CertificateError> + Send + Sync + 'static,
    plain: impl Fn(&Solver, &mazewalk::Maze) -> T + Send + Sync + 'static,
) -> PyResult<T> {
    let answer = maze.ask(py, limits, move |solver, maze| match &folder {
        Some(folder) => solver.certifier(maze, folder).and_then(&certified),
        None => Ok(plain(solver, maze)),
    });
    answer?.map_err(no_certificate)
}

/// What is denied, as the name of a bound with its steps.
#[pyfunction]
pub fn verify(py: Python<'_>, maze: &Maze, limits: &Limits, folder: PathBuf) -> PyResult<Vec<(&'static str, i128)>> {
    Ok(match maze.ask(py, limits, move |solver, maze| solver.verify(maze, &folder))?.map_err(no_certificate)? {
        Denial::Exactly(steps) => vec![("exactly", steps.into())],
        Denial::AtLeast(steps) => vec![("at_least", steps.into())],
        Denial::AtMost(steps) => vec![("at_most", steps.into())],
        _ => Vec::new(),
    })
}

#[pyfunction]
pub fn reach(py: Python<'_>, maze: &Maze, limits: &Limits, folder: Option<PathBuf>) -> PyResult<bool> {
    Ok(decided(ask(py, (maze, limits, folder), |certifier| certifier.reach(), Solver::reach)?)?.is_some())
}

#[pyfunction]
pub fn reachable(py: Python<'_>, maze: &Maze, limits: &Limits) -> PyResult<Vec<u8>> {
    let cells = |solver: &Solver, maze: &mazewalk::Maze| {
        solver.reachable(maze).map(|region| flags((maze.rows(), maze.columns()), |at| region.contains(at)))
    };
    maze.ask(py, limits, cells)?.map_err(undecided)
}

#[pyfunction]
pub fn solve(py: Python<'_>, maze: &Maze, limits: &Limits, folder: Option<PathBuf>) -> PyResult<Route> {
    yes(ask(py, (maze, limits, folder), |certifier| certifier.solve(), Solver::solve)?).map(Route)
}

/// The exception unless the route is proven best, the best route, and the bound.
type Found<T> = (Option<PyErr>, Option<Route>, T);

fn found<T: Copy>(best: Best<T>) -> Found<T> {
    let (error, bound) = (refusal(best.answer()), best.bound());
    (error, best.into_route().map(Route), bound)
}

#[pyfunction]
pub fn shortest(py: Python<'_>, maze: &Maze, limits: &Limits, folder: Option<PathBuf>) -> PyResult<Found<u64>> {
    ask(py, (maze, limits, folder), |certifier| certifier.shortest(), Solver::shortest_so_far).map(found)
}

#[pyfunction]
pub fn cheapest(py: Python<'_>, maze: &Maze, limits: &Limits) -> PyResult<Found<f64>> {
    maze.ask(py, limits, Solver::cheapest).map(found)
}

#[pyfunction]
pub fn richest(py: Python<'_>, maze: &Maze, limits: &Limits) -> PyResult<Found<u64>> {
    maze.ask(py, limits, Solver::richest).map(found)
}

/// Numbers that NumPy takes without a copy. Its array keeps this object alive, and nothing changes it.
#[pyclass(frozen, module = "mazewalk._native")]
pub struct Floats(Vec<f64>);

#[pymethods]
impl Floats {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), true);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.0.len(),))?;
        interface.set_item("typestr", if cfg!(target_endian = "little") { "<f8" } else { ">f8" })?;
        interface.set_item("data", (self.0.as_ptr().expose_provenance(), is_read_only))?;
        Ok(interface)
    }
}

#[pyfunction]
pub fn distances(py: Python<'_>, maze: &Maze, limits: &Limits) -> PyResult<Floats> {
    maze.ask(py, limits, Solver::distances)?.map(|distances| Floats(distances.into_vec())).map_err(undecided)
}

#[pyfunction]
pub fn exact(
    py: Python<'_>,
    maze: &Maze,
    limits: &Limits,
    steps: u64,
    seed: Option<u64>,
    folder: Option<PathBuf>,
) -> PyResult<Route> {
    let asked = (maze, limits, folder);
    let answer = match seed {
        Some(seed) => ask(
            py,
            asked,
            move |certifier| certifier.wander(steps, seed),
            move |solver, maze| solver.wander(maze, steps, seed),
        ),
        None => ask(py, asked, move |certifier| certifier.exact(steps), move |solver, maze| solver.exact(maze, steps)),
    };
    yes(answer?).map(Route)
}

#[pyfunction]
pub fn longest(py: Python<'_>, maze: &Maze, limits: &Limits, folder: Option<PathBuf>) -> PyResult<Found<u64>> {
    let longest = ask(py, (maze, limits, folder), |certifier| certifier.longest(), Solver::longest)?;
    let (error, upper_bound) = (refusal(longest.answer()), longest.upper_bound());
    Ok((error, longest.into_route().map(Route), upper_bound))
}

/// The exception unless the answer is a yes, the lengths found, and those undecided.
#[pyfunction]
pub fn lengths(py: Python<'_>, maze: &Maze, limits: &Limits) -> PyResult<(Option<PyErr>, Vec<u64>, Vec<u64>)> {
    let lengths = maze.ask(py, limits, Solver::lengths)?;
    Ok((refusal(lengths.answer()), lengths.found().collect(), lengths.undecided().collect()))
}

#[pyfunction]
pub fn routes(py: Python<'_>, maze: &Maze, limits: &Limits, steps: Option<u64>) -> PyResult<Routes> {
    let maze = maze.0.clone();
    Routes::start(py, limits, move |solver, drain| {
        drain(&mut solver.list(&maze, steps));
        Ok(())
    })
}

#[pyfunction]
pub fn sample(
    py: Python<'_>,
    maze: &Maze,
    limits: &Limits,
    steps: Option<u64>,
    number: u64,
    seed: u64,
) -> PyResult<Routes> {
    let maze = maze.0.clone();
    Routes::start(py, limits, move |solver, drain| {
        yes(solver.sample(&maze, steps, number, seed)).map(|mut samples| drain(&mut samples))
    })
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    maze: &Maze,
    limits: &Limits,
    steps: Option<u64>,
    modulus: Option<NonZeroU64>,
) -> PyResult<Vec<u8>> {
    let answer = maze.ask(py, limits, move |solver, maze| match modulus {
        Some(modulus) => solver.count_modulo(maze, steps, modulus),
        None => solver.count(maze, steps),
    });
    Ok(decided(answer?)?.as_ref().map(Count::to_le_bytes).unwrap_or_default())
}

#[pyfunction]
pub fn count_by_length(
    py: Python<'_>,
    maze: &Maze,
    limits: &Limits,
    modulus: Option<NonZeroU64>,
) -> PyResult<Vec<(u64, Vec<u8>)>> {
    let answer = maze.ask(py, limits, move |solver, maze| match modulus {
        Some(modulus) => solver.count_by_length_modulo(maze, modulus),
        None => solver.count_by_length(maze),
    });
    let counts = decided(answer?)?;
    Ok(counts.iter().flat_map(|counts| counts.iter()).map(|(steps, count)| (steps, count.to_le_bytes())).collect())
}

/// The counts of the open cells, row by row, unless there is no route.
#[pyfunction]
pub fn count_by_cell(
    py: Python<'_>,
    maze: &Maze,
    limits: &Limits,
    steps: Option<u64>,
    modulus: Option<NonZeroU64>,
) -> PyResult<Option<Vec<Vec<u8>>>> {
    let answer = maze.ask(py, limits, move |solver, maze| match modulus {
        Some(modulus) => solver.count_by_cell_modulo(maze, steps, modulus),
        None => solver.count_by_cell(maze, steps),
    });
    let in_rows = |counts: CountsByCell| maze.0.open_cells().map(|at| counts.get(at).to_le_bytes()).collect();
    Ok(decided(answer?)?.map(in_rows))
}

#[pyfunction]
pub fn check_moves(py: Python<'_>, maze: &Maze, start: Cell, moves: &str, steps: Option<u64>) -> PyResult<Route> {
    py.detach(|| {
        let moves = Direction::read_all(moves.as_bytes()).map_err(bad_value)?;
        maze.0.check_from(start.into(), moves, steps).map(Route).map_err(no_route)
    })
}

#[pyfunction]
pub fn check_positions(py: Python<'_>, maze: &Maze, cells: Vec<Cell>, steps: Option<u64>) -> PyResult<Route> {
    py.detach(|| maze.0.check_positions(cells.into_iter().map(Position::from), steps).map(Route).map_err(no_route))
}
