//! Questions that have no meaning for a maze.

use std::fmt;

/// What can be asked, as far as it matters to whether it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asked {
    /// `reach`, `solve`, `shortest` and `cheapest`.
    Least,
    Distances,
    Exact,
    Wander,
    Longest,
    Lengths,
    List,
    Sample,
    /// Of all lengths.
    Count,
    CountOfLength,
    CountByLength,
    CountByCell,
    Richest,
}

/// Why a question is not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Revisits(Asked),
    SeveralEnds(Asked),
    NoRewards,
    GripWithoutSlides,
    DistancesOfLoops,
    NoLevels,
    TooLargeToGrade { most: u8 },
}

impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Least => "`shortest`",
            Self::Distances => "`distances`",
            Self::Exact => "`exact`",
            Self::Wander => "a wandering route",
            Self::Longest => "`longest`",
            Self::Lengths => "`lengths`",
            Self::List => "`list`",
            Self::Sample => "`sample`",
            Self::Count | Self::CountOfLength => "`count`",
            Self::CountByLength => "`count` by length",
            Self::CountByCell => "`count` by cell",
            Self::Richest => "`richest`",
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REVISIT: &str = "`revisit` (which `slide`, `keys` and `break` imply)";
        match self {
            Self::Revisits(Asked::Count) => write!(f, "with {REVISIT}, `count` needs `steps`"),
            Self::Revisits(Asked::Richest) => write!(f, "with {REVISIT}, `richest` needs `max-steps`"),
            Self::Revisits(asked) => write!(f, "{asked} does not go with {REVISIT}"),
            Self::SeveralEnds(asked) => write!(
                f,
                "{asked} does not go with several starts or goals, which are for `reach`, `shortest`, `cheapest` and \
                 `distances`: choose one of each, with `from` and `to`"
            ),
            Self::NoRewards => f.write_str("`richest` needs rewards, which `reward` or `numbers reward` gives"),
            Self::GripWithoutSlides => f.write_str("`grip` needs the move set `slide`"),
            Self::DistancesOfLoops => f.write_str("`distances` does not go with `loop`"),
            Self::NoLevels => f.write_str(
                "only Zip, Numbrix, Hidato, Flow and Fill (`all-cells` with `to any`) have levels, with no further rule",
            ),
            Self::TooLargeToGrade { most } => write!(f, "a puzzle to grade has {most} rows and {most} columns at most"),
        }
    }
}
