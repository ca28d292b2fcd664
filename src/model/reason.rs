//! The proof behind a no, and how it is put in words.

use std::fmt;

use super::{Direction, Position};

/// Why there is no route, or why some moves are none. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    proof: Proof,
    shorter: Option<u64>,
    longer: Option<u64>,
}

/// The kind of proof behind a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReasonKind {
    /// Walls cut the goal off from the start.
    Unreachable,
    /// The shortest route is longer than that.
    TooShort,
    /// All routes have the other parity.
    Parity,
    /// All routes leave another remainder, by a modulus above 2.
    Residue,
    /// No route is that long.
    TooLong,
    /// A complete search found no route of that length.
    Exhausted,
    /// A checked move runs into a wall or a thin wall.
    Wall,
    /// A checked move leaves the maze.
    Outside,
    /// A checked move enters a cell for the second time.
    Revisit,
    /// A checked move comes after the goal was reached.
    PastGoal,
    /// The checked moves end before the goal.
    StopsShort,
    /// The checked moves are a route, but of another length.
    WrongLength,
}

impl ReasonKind {
    /// The word for it in JSON, such as `too_short`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::TooShort => "too_short",
            Self::Parity => "parity",
            Self::Residue => "residue",
            Self::TooLong => "too_long",
            Self::Exhausted => "exhausted",
            Self::Wall => "wall",
            Self::Outside => "outside",
            Self::Revisit => "revisit",
            Self::PastGoal => "past_goal",
            Self::StopsShort => "stops_short",
            Self::WrongLength => "wrong_length",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Unreachable,
    TooShort {
        shortest: u64,
    },
    Residue {
        modulus: u64,
        remainder: u64,
    },
    /// All routes are equally long.
    OneLength {
        steps: u64,
    },
    /// Routes can use only `cells` cells, the ends included.
    TooFewCells {
        cells: u64,
    },
    Colours {
        bound: u64,
    },
    Flow {
        bound: u64,
    },
    /// A complete method showed that no route has more than `bound` steps.
    Searched {
        bound: u64,
    },
    Exhausted {
        steps: u64,
    },
    BadMove {
        fault: ReasonKind,
        index: usize,
        from: Position,
        direction: Direction,
    },
    StopsShort {
        taken: usize,
        at: Position,
        goal: Position,
    },
    WrongLength {
        taken: usize,
        wanted: u64,
    },
}

impl From<Proof> for Reason {
    fn from(proof: Proof) -> Self {
        Self { proof, shorter: None, longer: None }
    }
}

impl Reason {
    pub(crate) fn with_nearest(self, shorter: Option<u64>, longer: Option<u64>) -> Self {
        Self { shorter, longer, ..self }
    }

    /// The kind of proof.
    pub fn kind(&self) -> ReasonKind {
        match self.proof {
            Proof::Unreachable => ReasonKind::Unreachable,
            Proof::TooShort { .. } => ReasonKind::TooShort,
            Proof::Residue { modulus: 2, .. } => ReasonKind::Parity,
            Proof::Residue { .. } => ReasonKind::Residue,
            Proof::OneLength { .. }
            | Proof::TooFewCells { .. }
            | Proof::Colours { .. }
            | Proof::Flow { .. }
            | Proof::Searched { .. } => ReasonKind::TooLong,
            Proof::Exhausted { .. } => ReasonKind::Exhausted,
            Proof::BadMove { fault, .. } => fault,
            Proof::StopsShort { .. } => ReasonKind::StopsShort,
            Proof::WrongLength { .. } => ReasonKind::WrongLength,
        }
    }

    /// The nearest length below the one asked for that has a route, where that was cheap to know.
    pub fn nearest_shorter(&self) -> Option<u64> {
        match self.proof {
            Proof::OneLength { steps } => Some(steps),
            _ => self.shorter,
        }
    }

    /// The nearest length above the one asked for that has a route, where that was cheap to know.
    pub fn nearest_longer(&self) -> Option<u64> {
        match self.proof {
            Proof::TooShort { shortest } => Some(shortest),
            _ => self.longer,
        }
    }

    /// For checked moves: the index, from 0, of the first that is bad, missing or one too many.
    pub fn bad_move(&self) -> Option<usize> {
        match self.proof {
            Proof::BadMove { index, .. } => Some(index),
            Proof::StopsShort { taken, .. } => Some(taken),
            Proof::WrongLength { taken, wanted } => Some(wanted.min(taken as u64) as usize),
            _ => None,
        }
    }
}

/// "1 step", "2 steps".
struct Steps(u64);

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} step{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unreachable => f.write_str("walls cut the goal off from the start"),
            Self::TooShort { shortest } => write!(f, "even the shortest route takes {}", Steps(shortest)),
            Self::Residue { modulus: 2, remainder } => {
                write!(f, "every route here has an {} number of steps", if remainder == 0 { "even" } else { "odd" })
            }
            Self::Residue { modulus, remainder: 0 } => {
                write!(f, "the steps of every route here are a multiple of {modulus}")
            }
            Self::Residue { modulus, remainder } => {
                write!(f, "the steps of every route here are {remainder} more than a multiple of {modulus}")
            }
            Self::OneLength { steps } => write!(f, "every route here has {}", Steps(steps)),
            Self::TooFewCells { cells: 1 } => f.write_str("the start is the goal, so the only route has 0 steps"),
            Self::TooFewCells { cells } => {
                write!(f, "routes can use only {cells} cells, which allows {} at most", Steps(cells - 1))
            }
            Self::Colours { bound } => write!(
                f,
                "a route alternates between the colours of a chessboard, and one colour runs out after {}",
                Steps(bound)
            ),
            Self::Flow { bound } => {
                write!(f, "each cell on a route needs two neighbours on it, which allows {} at most", Steps(bound))
            }
            Self::Searched { bound } => write!(f, "a complete search shows that no route has over {}", Steps(bound)),
            Self::Exhausted { steps } => write!(f, "a complete search found no route of {}", Steps(steps)),
            Self::BadMove { fault, index, from, direction } => {
                write!(f, "move {index} (counting from 0), {direction} from {from}, ")?;
                match fault {
                    ReasonKind::Outside => f.write_str("leaves the maze"),
                    ReasonKind::Revisit => write!(f, "enters {} a second time", from.moved(direction)),
                    ReasonKind::PastGoal => f.write_str("goes on after the goal was reached"),
                    _ => f.write_str("runs into a wall"),
                }
            }
            Self::StopsShort { at, goal, .. } => write!(f, "the moves end at {at}, but the goal is {goal}"),
            Self::WrongLength { taken, wanted } => {
                write!(f, "the moves are a route of {}, not {wanted}", Steps(taken as u64))
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.proof.fmt(f)?;
        match (self.shorter, self.longer) {
            (Some(shorter), Some(longer)) => write!(f, "; the nearest lengths with a route are {shorter} and {longer}"),
            (Some(shorter), None) => write!(f, "; the nearest shorter route has {}", Steps(shorter)),
            (None, Some(longer)) => write!(f, "; the nearest longer route has {}", Steps(longer)),
            (None, None) => Ok(()),
        }
    }
}

impl std::error::Error for Reason {}
