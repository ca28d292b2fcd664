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
