//! Routes through grid mazes.

mod budget;
mod cpu;
mod draw;
mod engine;
mod format;
mod model;
mod practice;
mod solver;
#[cfg(test)]
mod testing;

pub use budget::Progress;
pub use draw::*;
pub use format::*;
pub use model::*;
pub use practice::*;
pub use solver::*;

/// The Rust examples of the manual run as doctests: a module for each page that has one.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
}
