//! For people who learn, teach or set the judge problems: generating, shrinking and the teaching search.

mod cases;
mod explain;
mod generate;
mod textbook;

pub use cases::JudgeInput;
pub use explain::{Explanation, Search};
pub use generate::{GenerateError, Generator, Puzzle, PuzzleKind};
