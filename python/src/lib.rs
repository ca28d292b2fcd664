//! `mazewalk._native`: the library's public interface in plain Python values.
//!
//! The package in `python/mazewalk/` checks arguments, converts arrays and holds the documentation.

mod errors;
mod job;
mod maze;
mod numberlink;
mod practice;
mod problem;
mod puzzles;
mod questions;
mod reading;
mod route;
mod stream;
mod terms;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::job::Limits;
    #[pymodule_export]
    use crate::maze::Maze;
    #[pymodule_export]
    use crate::numberlink::{Numberlink, Solutions};
    #[pymodule_export]
    use crate::practice::{generate, judge};
    #[pymodule_export]
    use crate::problem::{Inputs, JudgeInput, Problem, problems};
    #[pymodule_export]
    use crate::puzzles::{Puzzle, Puzzles, grade, hint, puzzles, sheet};
    #[pymodule_export]
    use crate::questions::{
        Floats, cheapest, check_moves, check_positions, count, count_by_cell, count_by_length, distances, exact,
        lengths, longest, reach, reachable, richest, routes, sample, shortest, solve, verify,
    };
    #[pymodule_export]
    use crate::reading::{parse, read, write_file};
    #[pymodule_export]
    use crate::route::{Route, Routes};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_CELLS: usize = mazewalk::Maze::MAX_CELLS;
}
