//! Numbrix: every cell gets a number, and each stands beside the next.

use super::kind::{Kind, Posed, PuzzleRef, clues_of, grid_of, maze_of};
use crate::budget::Halt;
use crate::model::{MoveSet, Position, Rules};
use crate::puzzle::grid::{Grid, Logic};
use crate::puzzle::level::Level;
use crate::puzzle::workshop::{Clue, Draft, Workshop};

pub const KIND: Kind = Kind {
    name: "numbrix",
    title: "Numbrix",
    task: |cells| {
        format!("Write the numbers from 1 to {cells} so that each is above, below, left or right of the next.")
    },
    logic: Logic::Counting { diagonals: false },
    make,
    pose: |draft| pose(draft, MoveSet::UDLR),
    read: |puzzle| read(puzzle, MoveSet::UDLR),
};

fn rules(moves: MoveSet, steps: impl Iterator<Item = (Position, u64)>) -> Rules {
    let free = Rules::new().all_cells().free_start().free_goal().move_set(moves);
    steps.fold(free, |rules, (cell, steps)| rules.at(cell, steps))
}

fn make(workshop: &mut Workshop, level: Level) -> Result<Option<Draft>, Halt> {
    let route = workshop.filling();
    let clues = route.iter().map(|&cell| Clue::Number(cell)).collect();
    workshop.thin_out(workshop.numbered(route), clues, level).map(Some)
}

pub(super) fn pose(draft: &Draft, moves: MoveSet) -> Posed {
    let steps = clues_of(&draft.grid).into_iter().map(|(at, clue)| (at, u64::from(clue) - 1));
    Posed::Maze(maze_of(draft, rules(moves, steps)))
}

pub(super) fn read(puzzle: PuzzleRef, moves: MoveSet) -> Option<Grid> {
    let maze = puzzle.plain_maze()?;
    let steps = maze.rules().at_cells().iter().copied();
    // Any number above that of the cells is as impossible as another.
    let clues = steps.clone().map(|(at, steps)| (at, steps.min(u64::from(u16::MAX - 2)) as u16 + 1));
    grid_of(maze, clues).filter(|_| *maze.rules() == rules(moves, steps))
}
