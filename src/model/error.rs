//! What can be wrong with a maze.

use std::fmt;

use super::Position;

pub(super) const MAX_CELLS: usize = 1 << 31;
pub(super) const MAX_SIDE: usize = 1 << 24;

/// Why a maze cannot be built or changed as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazeError(Flaw);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Size {
        rows: u64,
        columns: u64,
    },
    Ragged {
        cells: usize,
        columns: usize,
    },
    Outside {
        what: &'static str,
        at: Position,
        rows: usize,
        columns: usize,
    },
    InWall {
        what: &'static str,
        at: Position,
    },
    OnEdge {
        at: Position,
    },
    DirectedLoop,
    NoEnd,
    MoveSet,
    CornerWalls,
    Cost {
        at: Position,
        bits: u64,
    },
    Rewards {
        given: usize,
        rows: usize,
        columns: usize,
    },
    /// Why terrain has no form as features, costs and rewards.
    Terrain(&'static str),
    /// Two things that exclude each other.
    Mix(&'static str, &'static str),
    /// The first means nothing without the second.
    Needs(&'static str, &'static str),
}

impl From<Flaw> for MazeError {
    fn from(flaw: Flaw) -> Self {
        Self(flaw)
    }
}

impl MazeError {
    pub(crate) fn is_too_large(&self) -> bool {
        matches!(self.0, Flaw::Size { rows: 1.., columns: 1.. })
    }
}

impl fmt::Display for MazeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Flaw::Size { rows, columns } if rows == 0 || columns == 0 => {
                write!(f, "a maze of {rows}x{columns} has no cells")
            }
            Flaw::Size { rows, columns } => write!(
                f,
                "a maze of {rows}x{columns} is too large: the limits are {} cells, and {} on a side",
                MAX_CELLS, MAX_SIDE
            ),
            Flaw::Ragged { cells, columns } => write!(f, "{cells} cells do not make whole rows of {columns}"),
            Flaw::Outside { what, at, rows, columns } => {
                write!(f, "{what} {at} is outside the maze, whose cells run from 0,0 to {},{}", rows - 1, columns - 1)
            }
            Flaw::InWall { what, at } => write!(f, "{what} {at} is in a wall"),
            Flaw::DirectedLoop => f.write_str("a loop has no direction, so it has no goal, order or numbered steps"),
            Flaw::NoEnd => f.write_str("a maze needs at least one start and one goal"),
            Flaw::MoveSet => f.write_str("a move set is some of the letters UDLR, or king, octile, knight or slide"),
            Flaw::CornerWalls => f.write_str("`corner-walls` is 0, 1 or 2"),
            Flaw::Cost { at, bits } => {
                write!(f, "the cell {at} costs {:?}, and a cost is a number from 0 to 1e100", f64::from_bits(bits))
            }
            Flaw::Rewards { given, rows, columns } => {
                write!(f, "{given} rewards do not fit a maze of {rows}x{columns}")
            }
            Flaw::Terrain(cause) => write!(f, "this terrain cannot be taken cell by cell: {cause}"),
            Flaw::Mix(one, other) => write!(f, "{one} and {other} do not go together"),
            Flaw::Needs(one, other) => write!(f, "{one} needs {other}"),
            Flaw::OnEdge { at } => write!(f, "that side of {at} is the edge of the maze, where no thin wall can stand"),
        }
    }
}

impl std::error::Error for MazeError {}
