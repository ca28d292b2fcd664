//! Hidato: Numbrix with a king's moves.

use super::kind::Kind;
use super::numbrix;
use crate::model::MoveSet;
use crate::puzzle::grid::Logic;

pub const KIND: Kind = Kind {
    name: "hidato",
    title: "Hidato",
    task: |cells| format!("Write the numbers from 1 to {cells} so that each touches the next, at a side or a corner."),
    logic: Logic::Counting { diagonals: true },
    make: numbrix::KIND.make,
    pose: |draft| numbrix::pose(draft, MoveSet::KING),
    read: |puzzle| numbrix::read(puzzle, MoveSet::KING),
};
