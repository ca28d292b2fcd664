//! For people who learn, teach or set the judge problems: generating mazes, and the teaching search.

mod explain;
mod generate;
pub(crate) mod textbook;

pub use explain::{Explanation, Search};
pub use generate::{GenerateError, Generator, Puzzle, PuzzleKind};
