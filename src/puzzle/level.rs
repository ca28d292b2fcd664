//! How hard a puzzle is.

use std::fmt;

/// What a person needs to solve a puzzle. It prints as its [name](Self::name).
///
/// A *direct deduction* follows from the rules and a few cells. A *trial* supposes one fact, and meets a contradiction
/// by direct deductions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Direct deductions alone.
    Easy,
    /// Also one well-chosen trial.
    Medium,
    /// Several trials, but never one inside another.
    Hard,
    /// More than that.
    Beyond,
}

impl Level {
    /// Every level, from the easiest up.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Beyond];

    /// Its name on the command line and in JSON, such as `easy`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "beyond"][self as usize]
    }

    /// The levels from the easiest up to this one.
    pub(super) fn and_below(self) -> &'static [Self] {
        &Self::ALL[..=self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
