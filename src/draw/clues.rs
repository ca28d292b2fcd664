//! What the rules put on cells.

use std::collections::BTreeMap;

use crate::model::{Maze, Position, Route};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clue {
    /// A cell to pass.
    Via,
    /// A cell to pass in this turn, from 1.
    Turn(u64),
    /// A cell to be at after this many steps.
    Step(u64),
    /// A number of a Numbrix puzzle, and one that its solution fills in.
    Given(u64),
    Filled(u64),
}

/// Whether the rules are those of Numbrix, whose cells are numbered from 1.
pub fn is_numbrix(maze: &Maze) -> bool {
    let rules = maze.rules();
    rules.has_all_cells() && rules.has_free_start() && rules.has_free_goal() && !rules.at_cells().is_empty()
}

/// One clue for each cell that has any.
pub fn clues(maze: &Maze, route: Option<&Route>) -> BTreeMap<Position, Clue> {
    let (rules, is_numbrix) = (maze.rules(), is_numbrix(maze));
    let via = (1..)
        .zip(rules.via_cells())
        .map(|(turn, &at)| (at, if rules.is_in_order() { Clue::Turn(turn) } else { Clue::Via }));
    let filled =
        route.filter(|_| is_numbrix).into_iter().flat_map(|route| route.positions().zip((1..).map(Clue::Filled)));
    let timed = rules.at_cells().iter();
    let timed = timed
        .map(|&(at, steps)| (at, if is_numbrix { Clue::Given(steps.saturating_add(1)) } else { Clue::Step(steps) }));
    let mut clues = BTreeMap::new();
    clues.extend(via.chain(filled).chain(timed).filter(|&(at, _)| maze.is_open(at)));
    clues
}
