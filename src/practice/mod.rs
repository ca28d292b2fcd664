//! For people who learn, teach or set the judge problems: generating mazes, and the teaching search.

mod explain;
mod generate;
pub(crate) mod textbook;

pub use explain::{Explanation, Search};
pub(crate) use generate::{Cause, Site, maze_around, unique};
pub use generate::{GenerateError, Generator};
