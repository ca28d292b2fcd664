//! Why a Numberlink puzzle has no solution, or why some lines are none.

use std::fmt;

use super::Position;

/// A line is named by a cell with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineFault {
    Exhausted,
    /// Walls and other labels part a pair.
    CutOff {
        ends: [Position; 2],
    },
    /// Lines with these ends cannot cover the cells of both colours of a chessboard.
    Colours,
    NoCells,
    NoLabel {
        at: Position,
    },
    Jump {
        from: Position,
        to: Position,
    },
    Wall {
        from: Position,
        to: Position,
    },
    Outside {
        from: Position,
    },
    Shared {
        at: Position,
    },
    OtherLabel {
        start: Position,
        at: Position,
    },
    PastEnd {
        ends: [Position; 2],
    },
    StopsShort {
        ends: [Position; 2],
        at: Position,
    },
    NoLine {
        ends: [Position; 2],
    },
    Empty {
        at: Position,
    },
}

impl fmt::Display for LineFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exhausted => f.write_str("a complete search found no way to join all pairs by the rules"),
            Self::CutOff { ends: [a, b] } => write!(f, "walls and other labels cut {a} off from {b}"),
            Self::Colours => f.write_str(
                "a line alternates between the colours of a chessboard, and lines with these ends leave a cell of one \
                 colour over",
            ),
            Self::NoCells => f.write_str("a line has no cells"),
            Self::NoLabel { at } => write!(f, "a line begins at {at}, which has no label"),
            Self::Jump { from, to } => write!(f, "a line jumps from {from} to {to}, which is not next to it"),
            Self::Wall { from, to } => write!(f, "a line runs into a wall between {from} and {to}"),
            Self::Outside { from } => write!(f, "a line leaves the board at {from}"),
            Self::Shared { at } => write!(f, "{at} is entered a second time"),
            Self::OtherLabel { start, at } => write!(f, "the line from {start} runs into another label at {at}"),
            Self::PastEnd { ends: [a, b] } => write!(f, "the line from {a} goes on after its other end, {b}"),
            Self::StopsShort { ends: [a, b], at } => write!(f, "the line from {a} stops at {at}, and not at {b}"),
            Self::NoLine { ends: [a, b] } => write!(f, "no line joins {a} and {b}"),
            Self::Empty { at } => write!(f, "{at} stays empty"),
        }
    }
}
