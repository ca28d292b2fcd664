//! Why no route can keep the rules, where that is cheap to know.

use std::fmt;

use super::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conflict {
    /// Walls part two cells that every route has.
    CutOff {
        cells: [Position; 2],
    },
    DeadEnd {
        cell: Position,
    },
    /// That cell is one dead end more than there are free ends.
    DeadEnds {
        cell: Position,
        free_ends: usize,
    },
    NoLoop {
        cell: Option<Position>,
    },
    /// Routes need all the `cells`, which are counted by colour.
    Colours {
        cells: [u32; 2],
        is_loop: bool,
    },
    ColourRunsOut,
    /// The start is the goal, and routes need another cell.
    NoSteps {
        cell: Position,
    },
    TooFewSteps {
        least: u32,
    },
    TooManySteps {
        most: u32,
    },
    NoRoom {
        least: u32,
        most: u32,
    },
    StepLimit {
        most: u64,
    },
    NoneWithin {
        most: u64,
    },
    /// One-way moves keep every route from that cell.
    NoWay {
        cell: Position,
    },
    NoWayBack,
    NoStart {
        cell: Position,
    },
    /// The first cell is to come before the second, which every route meets earlier.
    Overtaken {
        cells: [Position; 2],
    },
    Crossing,
    TwoTurns {
        cell: Position,
    },
    EndOutOfTurn {
        cell: Position,
    },
    TwoSteps {
        cell: Position,
        steps: [u32; 2],
    },
    LateStep {
        cell: Position,
        steps: u64,
        cells: u32,
    },
    /// Two timed cells are `steps` apart on the route, and `distance` on the grid.
    Gap {
        cells: [Position; 2],
        steps: u32,
        distance: u32,
    },
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CHESSBOARD: &str = "a route alternates between the colours of a chessboard";
        match *self {
            Self::CutOff { cells: [a, b] } => write!(f, "walls cut {a} off from {b}"),
            Self::DeadEnd { cell } | Self::DeadEnds { cell, free_ends: 0 } => {
                write!(f, "{cell} lies in a dead end, which a route could leave only the way it came")
            }
            Self::DeadEnds { cell, free_ends: 1 } => {
                write!(f, "{cell} is a second dead end to enter, and the route has only one free end")
            }
            Self::DeadEnds { cell, .. } => write!(f, "{cell} is a third dead end to enter, and a route has two ends"),
            Self::NoLoop { cell: Some(cell) } => write!(f, "{cell} lies on no loop"),
            Self::NoLoop { cell: None } => f.write_str("the walls leave no loop"),
            Self::Colours { cells: [white, black], is_loop } => {
                let (more, fewer) = if white > black { ("white", "black") } else { ("black", "white") };
                write!(f, "{CHESSBOARD} (0,0 is white), and ")?;
                match white.abs_diff(black) {
                    0 => f.write_str("there are as many black cells as white, so its ends must differ in colour"),
                    1 if is_loop => write!(f, "there is 1 more {more} cell than {fewer}"),
                    1 => write!(f, "there is 1 more {more} cell than {fewer}, so both its ends must be {more}"),
                    surplus => write!(f, "there are {surplus} more {more} cells than {fewer}"),
                }
            }
            Self::ColourRunsOut => write!(f, "{CHESSBOARD}, and one colour runs out before the rules are kept"),
            Self::NoSteps { cell } => {
                write!(f, "the start is the goal, so the only route has 0 steps and misses {cell}")
            }
            Self::TooFewSteps { least } => write!(f, "the steps of every route here are at least {least}"),
            Self::TooManySteps { most } => {
                write!(f, "the cells that routes can use, and their colours, allow {most} steps at most")
            }
            Self::NoRoom { least, most } => {
                write!(f, "keeping the rules takes at least {least} steps, and the cells allow {most} at most")
            }
            Self::StepLimit { most } => write!(f, "the rules allow {most} steps at most"),
            Self::NoneWithin { most } => write!(f, "no route of at most {most} steps keeps the rules"),
            Self::NoWay { cell } => write!(f, "the moves allow no route by way of {cell}"),
            Self::NoWayBack => {
                f.write_str("the moves never lead back, and no way on passes all that the rules ask for")
            }
            Self::NoStart { cell } => write!(f, "{cell} is to be reached at step 0, but is no start"),
            Self::Overtaken { cells: [a, b] } => write!(f, "every route comes to {b} before it can come to {a}"),
            Self::Crossing => {
                f.write_str("the ways between the cells, taken in that order, would have to meet or cross")
            }
            Self::TwoTurns { cell } => write!(f, "{cell} stands twice in the order, and no cell is entered twice"),
            Self::EndOutOfTurn { cell } => write!(f, "{cell} is an end, but does not stand at that end of the order"),
            Self::TwoSteps { cell, steps: [a, b] } => {
                write!(f, "a route cannot be at {cell} at both steps {a} and {b}")
            }
            Self::LateStep { cell, steps, cells } => {
                write!(f, "{cell} is to be reached at step {steps}, but the cells allow {} at most", cells - 1)
            }
            Self::Gap { cells: [a, b], steps: 0, .. } => write!(f, "a route cannot be at {a} and {b} at the same step"),
            Self::Gap { cells: [a, b], steps, distance } if distance > steps => {
                write!(f, "the way from {a} to {b} takes at least {distance} steps, and the rules allow {steps}")
            }
            Self::Gap { cells: [a, b], steps, .. } => {
                let parity = if steps % 2 == 0 { "odd" } else { "even" };
                write!(f, "the way from {a} to {b} takes an {parity} number of steps, and the rules ask for {steps}")
            }
        }
    }
}
