//! Judge problems: their formats, the answers to a stream of cases, test data and shrinking.
//!
//! A problem [`file`] becomes a [`definition`], which says how a [`case`] is written and which [`question`] is asked of
//! it. From that come the [`judge`], the inputs that are [`deal`]t, the [`check`] of a program's output and the
//! [`shrink`]er. `bone` and `tom` are such files too, but are judged through a [`tuned`] reader.

mod case;
mod check;
mod deal;
mod definition;
mod file;
mod input;
mod judge;
mod judge_case;
mod judge_file;
mod parse;
mod question;
mod shipped;
mod shrink;
mod solved;
mod stream;
mod template;
#[cfg(test)]
mod tests;
mod tuned;

pub use check::{Mismatch, MismatchKind};
pub use file::ProblemFile;
pub use input::JudgeInput;
pub use judge::Verdict;
pub use judge_case::JudgeCase;
pub use judge_file::Outputs;
pub use tuned::Problem;
