//! Fill: one line from the start through every open cell. Its clues are the walls.
//!
//! A route grows for as long as the level finds it among its own cells. What it never reaches is wall.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::kind::{Kind, Posed, PuzzleRef, grid_of, maze_of};
use crate::budget::Halt;
use crate::model::Rules;
use crate::puzzle::deduce;
use crate::puzzle::grid::{Cell, Grid, Logic};
use crate::puzzle::level::Level;
use crate::puzzle::workshop::{Draft, SIDES, Workshop};

pub const KIND: Kind = Kind {
    name: "fill",
    title: "Fill",
    task: |_| {
        "Start on the disc and draw one line through every white square. It may end anywhere. Move up, down, left or \
         right, and enter no square twice."
            .to_owned()
    },
    logic: Logic::FreeEnd,
    make,
    pose: |draft| Posed::Maze(maze_of(draft, rules())),
    read,
};

/// The changes that are tried for each cell: while direct deductions are the test, and then with the level's own.
const TRIES_A_CELL: [usize; 2] = [10, 100];

fn rules() -> Rules {
    Rules::new().all_cells().free_goal()
}

fn read(puzzle: PuzzleRef) -> Option<Grid> {
    let maze = puzzle.plain_maze().filter(|maze| *maze.rules() == rules())?;
    grid_of(maze, [(maze.start(), 1)])
}

fn make(workshop: &mut Workshop, level: Level) -> Result<Option<Draft>, Halt> {
    let cells = workshop.blank.clues.len();
    let start = workshop.rng.random_range(0..cells) as Cell;
    let mut draft = around(&workshop.blank, vec![start]);
    let mut best = None;
    for (stage, tries) in [Level::Easy, level].into_iter().zip(TRIES_A_CELL) {
        let (mut longest, mut left_open) = (draft.solution[0].len(), 0);
        for _ in 0..tries * cells {
            // Taking steps back lets a route out of a shape in which it cannot grow.
            let may_shorten = draft.solution[0].len() + 1 >= longest && workshop.rng.random_ratio(1, 4);
            let Some(route) = changed(&draft, may_shorten, &mut workshop.rng) else { continue };
            let changed = around(&workshop.blank, route);
            // Most routes are easy. Harder ones lie where direct deductions leave more links open.
            let open = if stage == Level::Easy { 0 } else { deduce::left_open(&changed.grid, workshop.logic) };
            let leeway = 4 * workshop.rng.random::<u32>().trailing_zeros() as usize;
            if open + leeway >= left_open && workshop.is_within(stage, &changed)? {
                (draft, left_open, longest) = (changed, open, longest.max(draft.solution[0].len()));
                let is_longer =
                    best.as_ref().is_none_or(|best: &Draft| draft.solution[0].len() >= best.solution[0].len());
                if stage == level && is_longer && !workshop.is_below(level, &draft)? {
                    best = Some(draft.clone());
                }
            }
        }
    }
    best.map(|best| open_needless_walls(workshop, best, level)).transpose()
}

/// The draft whose open cells are those of the route.
fn around(blank: &Grid, route: Vec<Cell>) -> Draft {
    let mut grid = Grid { clues: vec![None; blank.clues.len()], ..blank.clone() };
    route.iter().for_each(|&cell| grid.clues[usize::from(cell)] = Some(u16::from(cell == route[0])));
    Draft { grid, solution: vec![route] }
}

/// The route with a step more or less at its end, a bump more or less, or a corner flipped.
fn changed(Draft { grid, solution }: &Draft, may_shorten: bool, rng: &mut impl Rng) -> Option<Vec<Cell>> {
    let (route, side) = (&solution[0], *SIDES.choose(rng)?);
    let index = rng.random_range(0..route.len());
    let moved = |cell| grid.beside(cell, side);
    let (dropped, added) = match route[index..] {
        [a] => (0, vec![moved(a)?]),
        [_, _] if may_shorten && index > 0 => (1, vec![]),
        [a, _, _, d, ..] if may_shorten && SIDES.iter().any(|&side| grid.beside(a, side) == Some(d)) => (2, vec![]),
        [a, b, c, ..] if moved(a) != Some(b) && moved(b) == Some(c) => (1, vec![moved(a)?]),
        [a, b, ..] => (0, vec![moved(a)?, moved(b)?]),
        [] => return None,
    };
    let is_free = added.iter().all(|&cell| grid.clues[usize::from(cell)].is_none());
    is_free.then(|| [&route[..=index], &added, &route[index + 1 + dropped..]].concat())
}

/// Opens each wall without which the puzzle keeps its level, though with another solution.
fn open_needless_walls(workshop: &mut Workshop, mut draft: Draft, level: Level) -> Result<Draft, Halt> {
    let (cells, mut idle) = (draft.grid.clues.len(), 0);
    for cell in (0..cells).cycle() {
        idle += 1;
        if idle > cells {
            break;
        } else if draft.grid.clues[cell].is_some() {
            continue;
        }
        let mut grid = draft.grid.clone();
        grid.clues[cell] = Some(0);
        if let Some(solution) = deduce::solve(&grid, workshop.logic, level, &mut workshop.effort)? {
            let opened = Draft { grid, solution };
            if !workshop.is_below(level, &opened)? {
                (draft, idle) = (opened, 0);
            }
        }
    }
    Ok(draft)
}
