//! Puzzles for people: their kinds, a solver that reasons as a person does, generators by level, and the sheet to print.

mod batch;
mod deduce;
mod grade;
mod grid;
mod kinds;
mod level;
mod made;
mod sheet;
#[cfg(test)]
mod tests;
mod workshop;

pub use batch::Puzzles;
pub use deduce::{Deduction, Fact};
pub use grade::{Grade, Hint};
pub use kinds::{PuzzleKind, PuzzleRef};
pub use level::Level;
pub use made::Puzzle;
