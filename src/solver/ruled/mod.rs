//! The questions about a maze with rules, and those that are the same with and without: `solve`, `list` and `wander`.

mod lengths;
mod list;
mod portfolio;
mod questions;
#[cfg(test)]
mod tests;
mod unordered;

pub use list::Routes;
pub(crate) use list::rival;
pub(super) use portfolio::refutation;
