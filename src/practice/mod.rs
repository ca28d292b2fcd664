//! For people who learn, teach or set the judge problems: generating, shrinking and the teaching search.

mod generate;

pub use generate::{GenerateError, Generator};
