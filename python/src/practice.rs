//! Judge batches and generated mazes.

use std::ops::ControlFlow;

use mazewalk::{Generator, Problem, Verdict};
use pyo3::prelude::*;

use crate::errors::{bad_value, undecided};
use crate::job::Limits;
use crate::maze::Maze;
use crate::terms::Cell;

/// An answer for each case, or `None` where a limit came first.
#[pyfunction]
pub fn judge(py: Python<'_>, limits: &Limits, text: &[u8], format: Option<&str>) -> PyResult<Vec<Option<bool>>> {
    let problem = match format {
        None => None,
        Some("bone") => Some(Problem::Bone),
        Some("tom") => Some(Problem::Tom),
        Some(name) => return Err(bad_value(format_args!("there is no format {name:?}: it is \"bone\" or \"tom\""))),
    };
    let text = text.to_vec();
    // The time limit counts for each case, so it would not keep a trial short.
    let answers = limits.run(py, usize::MAX, move |solver| {
        let mut answers = Vec::new();
        let keep = |verdicts: &[Verdict]| {
            answers.extend(verdicts.iter().map(|&one| (one != Verdict::Unknown).then_some(one == Verdict::Yes)));
            ControlFlow::Continue(())
        };
        solver.judge(&text[..], problem, keep).map(|()| answers)
    });
    answers?.map_err(bad_value)
}

/// At most one of the share of scattered walls, the share of loops among corridors, the side of rooms, and a puzzle.
type Style = (Option<f64>, Option<f64>, Option<usize>, bool);

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    limits: &Limits,
    shape: Cell,
    style: Style,
    steps: Option<u64>,
    seed: u64,
) -> PyResult<Maze> {
    let generator = Generator::new(shape.0, shape.1).seed(seed);
    let generator = match style {
        (Some(walls), ..) => generator.scattered(walls),
        (_, Some(loops), ..) => generator.corridors(loops),
        (_, _, Some(side), _) => generator.rooms(side),
        _ => generator,
    };
    let generator = steps.into_iter().fold(generator, if style.3 { Generator::puzzle } else { Generator::steps });
    let made = limits.run(py, shape.0.saturating_mul(shape.1), move |solver| generator.generate(solver))?;
    made.map(Maze::from).map_err(|error| error.stop().map_or_else(|| bad_value(&error), undecided))
}
