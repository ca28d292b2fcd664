//! What a shortest route alone tells about a length.

use crate::model::{Maze, Proof};

/// Why no route has that many `steps`, if they are too few, too many or of the wrong parity.
pub(super) fn refute_length(maze: &Maze, shortest: u64, steps: u64) -> Option<Proof> {
    // A route ends on reaching the goal, so if that is the start it has one cell.
    let cells = if shortest == 0 { 1 } else { maze.open().count() };
    match () {
        () if steps < shortest => Some(Proof::TooShort { shortest }),
        () if steps >= cells => Some(Proof::TooFewCells { cells }),
        () if steps % 2 != shortest % 2 => Some(Proof::Residue { modulus: 2, remainder: shortest % 2 }),
        () => None,
    }
}
