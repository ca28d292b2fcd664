//! Zip: one line through every cell, which meets the numbers in order. Its clues are numbers and thin walls.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::kind::{Kind, Posed, PuzzleRef, clues_of, grid_of, maze_of};
use crate::budget::Halt;
use crate::model::{Position, Rules};
use crate::puzzle::grid::{Grid, Logic};
use crate::puzzle::level::Level;
use crate::puzzle::workshop::{Clue, Draft, Workshop};

pub const KIND: Kind = Kind {
    name: "zip",
    title: "Zip",
    task: |_| {
        "Draw one line through every square, from 1 through the numbers in order to the highest. Move up, down, left \
         or right, cross no thick line, and enter no square twice."
            .to_owned()
    },
    logic: Logic::InOrder,
    make,
    pose: |draft| Posed::Maze(maze_of(draft, rules(clues_of(&draft.grid).into_iter().map(|(at, _)| at)).in_order())),
    read,
};

fn rules(via: impl Iterator<Item = Position>) -> Rules {
    via.fold(Rules::new().all_cells(), Rules::via)
}

fn make(workshop: &mut Workshop, level: Level) -> Result<Option<Draft>, Halt> {
    let route = workshop.filling();
    let mut draft = workshop.numbered(route.clone());
    let mut unused = draft.grid.links(false);
    unused.retain(|link| {
        let [a, b] = link.map(|cell| draft.grid.clues[usize::from(cell)].unwrap_or(0));
        a.abs_diff(b) != 1
    });
    // One in four has no walls.
    let walls = unused.len() * workshop.rng.random_range(0..4) / 8;
    draft.grid.thin_walls = unused.choose_multiple(&mut workshop.rng, walls).copied().collect();
    draft.grid.thin_walls.sort_unstable();
    let numbers = route[1..route.len() - 1].iter().map(|&cell| Clue::Number(cell));
    let clues = numbers.chain(draft.grid.thin_walls.iter().map(|&wall| Clue::ThinWall(wall))).collect();
    workshop.thin_out(draft, clues, level).map(Some)
}

/// The ends are the first number and the last, whether the rules name them or not.
fn read(puzzle: PuzzleRef) -> Option<Grid> {
    let maze = puzzle.plain_maze()?;
    let via = maze.rules().via_cells();
    let unordered = rules(via.iter().copied());
    let mut cells = [&[maze.start()], via, &[maze.goal()]].concat();
    cells.dedup();
    let is_zip = *maze.rules() == unordered && via.len() <= 1 || *maze.rules() == unordered.in_order();
    grid_of(maze, cells.into_iter().zip(1..)).filter(|_| is_zip)
}
