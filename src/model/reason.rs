//! The proof behind a no, and how it is put in words.

use std::fmt;

use super::{Conflict, Direction, LineFault, Position};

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
    /// Walls cut the goal, or a cell that the rules ask for, off from the rest.
    Unreachable,
    /// The shortest route is longer than that.
    TooShort,
    /// All routes have the other parity.
    Parity,
    /// All routes leave another remainder, by a modulus above 2.
    Residue,
    /// No route is that long.
    TooLong,
    /// A complete search found no route of that length, or none that keeps the rules.
    Exhausted,
    /// A checked move runs into a wall or a thin wall.
    Wall,
    /// A checked move leaves the maze.
    Outside,
    /// A checked move enters a cell for the second time.
    Revisit,
    /// A checked move comes after the goal was reached, or the loop closed.
    PastGoal,
    /// The checked moves end before the goal, or before the loop closes.
    StopsShort,
    /// The checked moves are a route, but of another length.
    WrongLength,
    /// The checked route begins where none may.
    WrongStart,
    /// No move of the move set leads to a checked position from the one before.
    Jump,
    /// The checked route leaves out a cell that the rules ask for.
    MissedCell,
    /// A checked move enters a cell before its turn.
    OutOfOrder,
    /// The checked route is not at a numbered cell after that many steps.
    WrongStep,
    /// A cell that the rules ask for lies where no route can both enter and leave.
    DeadEnd,
    /// Two rules cannot both be kept.
    Contradiction,
    /// A checked move leaves an arrow by another way than it points.
    WrongWay,
    /// A checked move enters a door before its key.
    Locked,
    /// A puzzle that is to be graded has more than one solution.
    NotUnique,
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
            Self::WrongStart => "wrong_start",
            Self::Jump => "jump",
            Self::MissedCell => "missed_cell",
            Self::OutOfOrder => "out_of_order",
            Self::WrongStep => "wrong_step",
            Self::DeadEnd => "dead_end",
            Self::Contradiction => "contradiction",
            Self::WrongWay => "wrong_way",
            Self::Locked => "locked",
            Self::NotUnique => "not_unique",
        }
    }
}

/// What is wrong with one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Wall,
    Outside,
    Revisit,
    PastGoal,
    NoSuchMove,
    /// The slide does not stop on the cell that was given.
    SlidesOn,
    Corner,
    Arrow,
    Locked,
}

impl Fault {
    fn kind(self) -> ReasonKind {
        match self {
            Self::Wall | Self::Corner => ReasonKind::Wall,
            Self::Outside => ReasonKind::Outside,
            Self::Revisit => ReasonKind::Revisit,
            Self::PastGoal => ReasonKind::PastGoal,
            Self::NoSuchMove | Self::SlidesOn => ReasonKind::Jump,
            Self::Arrow => ReasonKind::WrongWay,
            Self::Locked => ReasonKind::Locked,
        }
    }

    fn describe(self, to: Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => f.write_str("runs into a wall"),
            Self::Outside => f.write_str("leaves the maze"),
            Self::Revisit => write!(f, "enters {to} a second time"),
            Self::PastGoal => f.write_str("goes on after the goal was reached"),
            Self::NoSuchMove => f.write_str("is not in the move set"),
            Self::SlidesOn => f.write_str("is a slide that stops elsewhere"),
            Self::Corner => f.write_str("passes too many walls at the corner"),
            Self::Arrow => f.write_str("does not follow the arrow there"),
            Self::Locked => write!(f, "enters the door {to} without its key"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Unreachable,
    /// The moves, arrows and doors leave no way to that cell, or else to a goal.
    NoWay {
        cell: Option<Position>,
    },
    TooShort {
        shortest: u64,
    },
    /// The rules allow fewer steps than are asked for, or needed.
    NeedsSteps {
        least: u64,
        most: u64,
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
    /// A complete search found no route that keeps the rules.
    NoRoute,
    Conflict(Conflict),
    Lines(LineFault),
    /// Two solutions of a puzzle part at this cell.
    NotUnique {
        at: Position,
    },
    BadMove {
        fault: Fault,
        index: usize,
        from: Position,
        direction: Direction,
    },
    BadStep {
        fault: Fault,
        index: usize,
        from: Position,
        to: Position,
    },
    /// The route begins on none of several starts.
    NoStart {
        at: Position,
    },
    /// The route ends on none of several goals.
    NoGoal {
        taken: usize,
        at: Position,
    },
    OverLimit {
        taken: usize,
        most: u64,
    },
    /// A route with revisits does not come to `cell` once it has met those that come first.
    MissedTurn {
        taken: usize,
        cell: Position,
        after: Position,
    },
    EndsEarly {
        taken: usize,
        cell: Position,
        wanted: u64,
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
    NoCells,
    WrongStart {
        at: Position,
        start: Option<Position>,
    },
    Jump {
        index: usize,
        from: Position,
        to: Position,
    },
    OpenLoop {
        taken: usize,
        at: Position,
        start: Position,
    },
    MissedCell {
        taken: usize,
        cell: Position,
    },
    /// After `taken` steps the route is `at` a cell whose turn comes after that of `due`.
    OutOfOrder {
        taken: usize,
        at: Position,
        due: Position,
    },
    /// After `taken` steps the route is `at` a cell, which breaks the rule to be at `cell` after `wanted`.
    WrongStep {
        taken: usize,
        at: Position,
        cell: Position,
        wanted: u64,
    },
}

impl From<Proof> for Reason {
    fn from(proof: Proof) -> Self {
        Self { proof, shorter: None, longer: None }
    }
}

impl Reason {
    pub(crate) fn proof(&self) -> Proof {
        self.proof
    }

    pub(crate) fn with_nearest(self, shorter: Option<u64>, longer: Option<u64>) -> Self {
        Self { shorter, longer, ..self }
    }

    /// The kind of proof.
    pub fn kind(&self) -> ReasonKind {
        match self.proof {
            Proof::Unreachable | Proof::NoWay { .. } => ReasonKind::Unreachable,
            Proof::TooShort { .. } | Proof::NeedsSteps { .. } => ReasonKind::TooShort,
            Proof::Residue { modulus: 2, .. } => ReasonKind::Parity,
            Proof::Residue { .. } => ReasonKind::Residue,
            Proof::OneLength { .. }
            | Proof::TooFewCells { .. }
            | Proof::Colours { .. }
            | Proof::Flow { .. }
            | Proof::Searched { .. } => ReasonKind::TooLong,
            Proof::Exhausted { .. } | Proof::NoRoute => ReasonKind::Exhausted,
            Proof::Conflict(conflict) => match conflict {
                Conflict::CutOff { .. } | Conflict::NoWay { .. } | Conflict::NoWayBack => ReasonKind::Unreachable,
                Conflict::DeadEnd { .. } | Conflict::DeadEnds { .. } | Conflict::NoLoop { .. } => ReasonKind::DeadEnd,
                Conflict::Colours { .. } | Conflict::ColourRunsOut => ReasonKind::Parity,
                Conflict::TooFewSteps { .. } | Conflict::NoneWithin { .. } => ReasonKind::TooShort,
                Conflict::Crossing => ReasonKind::Exhausted,
                Conflict::TooManySteps { .. } | Conflict::StepLimit { .. } => ReasonKind::TooLong,
                _ => ReasonKind::Contradiction,
            },
            Proof::BadMove { fault, .. } | Proof::BadStep { fault, .. } => fault.kind(),
            Proof::StopsShort { .. } | Proof::OpenLoop { .. } | Proof::NoGoal { .. } => ReasonKind::StopsShort,
            Proof::NoCells | Proof::WrongStart { .. } | Proof::NoStart { .. } => ReasonKind::WrongStart,
            Proof::Lines(fault) => match fault {
                LineFault::Exhausted => ReasonKind::Exhausted,
                LineFault::CutOff { .. } => ReasonKind::Unreachable,
                LineFault::Colours => ReasonKind::Parity,
                LineFault::NoCells | LineFault::NoLabel { .. } => ReasonKind::WrongStart,
                LineFault::Jump { .. } => ReasonKind::Jump,
                LineFault::Wall { .. } | LineFault::OtherLabel { .. } => ReasonKind::Wall,
                LineFault::Outside { .. } => ReasonKind::Outside,
                LineFault::Shared { .. } => ReasonKind::Revisit,
                LineFault::PastEnd { .. } => ReasonKind::PastGoal,
                LineFault::StopsShort { .. } => ReasonKind::StopsShort,
                LineFault::NoLine { .. } | LineFault::Empty { .. } => ReasonKind::MissedCell,
            },
            Proof::NotUnique { .. } => ReasonKind::NotUnique,
            Proof::Jump { .. } => ReasonKind::Jump,
            Proof::MissedCell { .. } => ReasonKind::MissedCell,
            Proof::OutOfOrder { .. } | Proof::MissedTurn { .. } => ReasonKind::OutOfOrder,
            Proof::WrongStep { .. } | Proof::EndsEarly { .. } => ReasonKind::WrongStep,
            Proof::WrongLength { .. } | Proof::OverLimit { .. } => ReasonKind::WrongLength,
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
            Proof::NoCells | Proof::WrongStart { .. } | Proof::NoStart { .. } => Some(0),
            Proof::BadMove { index, .. } | Proof::BadStep { index, .. } | Proof::Jump { index, .. } => Some(index),
            Proof::OutOfOrder { taken, .. } | Proof::WrongStep { taken, .. } => Some(taken.saturating_sub(1)),
            Proof::StopsShort { taken, .. }
            | Proof::OpenLoop { taken, .. }
            | Proof::MissedCell { taken, .. }
            | Proof::NoGoal { taken, .. }
            | Proof::MissedTurn { taken, .. }
            | Proof::EndsEarly { taken, .. } => Some(taken),
            Proof::WrongLength { taken, wanted } | Proof::OverLimit { taken, most: wanted } => {
                Some(wanted.min(taken as u64) as usize)
            }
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
            Self::NoWay { cell: None } => f.write_str("no moves lead from a start to a goal"),
            Self::NoWay { cell: Some(cell) } => write!(f, "no moves lead from a start to {cell}"),
            Self::NeedsSteps { least, most } => write!(f, "it takes at least {}, and the most is {most}", Steps(least)),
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
            Self::Conflict(conflict) => conflict.fmt(f),
            Self::Lines(fault) => fault.fmt(f),
            Self::NotUnique { at } => write!(f, "the puzzle has more than one solution: two of them differ at {at}"),
            Self::NoRoute => f.write_str("a complete search found no route that keeps the rules"),
            Self::BadMove { fault, index, from, direction } => {
                write!(f, "move {index} (counting from 0), {direction} from {from}, ")?;
                fault.describe(from.moved(direction), f)
            }
            Self::BadStep { fault, index, from, to } => {
                write!(f, "move {index} (counting from 0), from {from} to {to}, ")?;
                fault.describe(to, f)
            }
            Self::NoStart { at } => write!(f, "the route begins at {at}, which is none of the starts"),
            Self::NoGoal { at, .. } => write!(f, "the moves end at {at}, which is no goal"),
            Self::OverLimit { taken, most } => {
                write!(f, "the route has {}, and the most is {most}", Steps(taken as u64))
            }
            Self::MissedTurn { cell, after, .. } => write!(f, "the route does not enter {cell} after {after}"),
            Self::EndsEarly { cell, wanted, .. } => {
                write!(f, "the route ends before it can be at {cell} after {}", Steps(wanted))
            }
            Self::StopsShort { at, goal, .. } => write!(f, "the moves end at {at}, but the goal is {goal}"),
            Self::WrongLength { taken, wanted } => {
                write!(f, "the moves are a route of {}, not {wanted}", Steps(taken as u64))
            }
            Self::NoCells => f.write_str("a route has at least one cell"),
            Self::WrongStart { at, start: Some(start) } => {
                write!(f, "the route begins at {at}, but the start is {start}")
            }
            Self::WrongStart { at, start: None } => write!(f, "the route begins at {at}, which is no open cell"),
            Self::Jump { index, from, to } => {
                write!(f, "move {index} (counting from 0) jumps from {from} to {to}, which is not next to it")
            }
            Self::OpenLoop { taken: 0, .. } => f.write_str("there are no moves, so there is no loop"),
            Self::OpenLoop { at, start, .. } => write!(f, "the moves end at {at}, but a loop comes back to {start}"),
            Self::MissedCell { cell, .. } => write!(f, "the route does not enter {cell}"),
            Self::OutOfOrder { at, due, .. } => write!(f, "the route enters {at} before {due}, which must come first"),
            Self::WrongStep { taken, at, cell, wanted } if at == cell => {
                write!(f, "the route is at {at} after {}, not after {wanted}", Steps(taken as u64))
            }
            Self::WrongStep { at, cell, wanted, .. } => {
                write!(f, "after {} the route is at {at}, not at {cell}", Steps(wanted))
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
