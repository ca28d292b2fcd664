//! Judge problems: their formats, the answers to a stream of cases, test data and shrinking.

mod cases;
mod judge;
mod judge_case;
mod tuned;

pub use cases::JudgeInput;
pub use judge::Verdict;
pub use judge_case::JudgeCase;
pub use tuned::Problem;
