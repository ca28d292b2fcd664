//! Flow: a line joins each two equal labels, and the lines fill the board.
//!
//! The board begins as dominoes. Again and again an end of one line steps onto another and takes over a part of it, or
//! all, for as long as the level solves the puzzle. Changes that straighten the lines are mostly turned down.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::kind::{Kind, Posed, PuzzleRef, clues_of, grid_of, maze_of};
use crate::budget::Halt;
use crate::model::{Numberlink, Rules};
use crate::puzzle::grid::{Cell, Grid, Logic, Solution};
use crate::puzzle::level::Level;
use crate::puzzle::workshop::{Draft, SIDES, Workshop};

pub const KIND: Kind = Kind {
    name: "flow",
    title: "Flow",
    task: |_| {
        "Join each two equal numbers by a line, so that every square has one line. Move up, down, left or right."
            .to_owned()
    },
    logic: Logic::Pairs,
    make,
    pose,
    read,
};

/// The changes that are tried for each cell: while direct deductions are the test, and then with the level's own.
const TRIES_A_CELL: [usize; 2] = [150, 40];

/// Two labels side by side give their line away.
const SHORTEST_LINE: usize = 3;

fn pose(draft: &Draft) -> Posed {
    let clues = clues_of(&draft.grid);
    let pairs = clues.as_chunks().0.iter().map(|&[(a, label), (b, _)]| (label.to_string(), a, b));
    Posed::Numberlink(Numberlink::new(&maze_of(draft, Rules::new()), pairs).expect("each line has two ends").flow())
}

fn read(puzzle: PuzzleRef) -> Option<Grid> {
    let PuzzleRef::Numberlink(puzzle) = puzzle else { return None };
    let clues = puzzle.pairs().zip(1..).flat_map(|((_, ends), clue)| ends.map(|at| (at, clue)));
    let labels = puzzle.pairs().map(|(label, _)| label.to_owned()).collect();
    Some(Grid { labels, ..grid_of(puzzle.floor(), clues).filter(|_| puzzle.is_flow())? })
}

fn make(workshop: &mut Workshop, level: Level) -> Result<Option<Draft>, Halt> {
    let (blank, cells) = (workshop.blank.clone(), workshop.blank.clues.len());
    let mut draft = labelled(&blank, dominoes(&blank));
    for (level, tries) in [Level::Easy, level].into_iter().zip(TRIES_A_CELL) {
        for _ in 0..tries * cells {
            let Some(change) = Change::random(&draft, &mut workshop.rng) else { continue };
            if change.is_welcome(&draft, &mut workshop.rng) {
                let changed = change.applied(&draft);
                if workshop.is_within(level, &changed)? {
                    draft = changed;
                }
            }
        }
    }
    // A pair of labels is needless if two lines can be one.
    'joining: loop {
        for changed in Change::joins(&draft).into_iter().map(|change| change.applied(&draft)) {
            if workshop.is_within(level, &changed)? {
                draft = changed;
                continue 'joining;
            }
        }
        break;
    }
    let mut lines = draft.solution;
    lines.iter_mut().filter(|line| line.first() > line.last()).for_each(|line| line.reverse());
    lines.sort_unstable();
    let is_fair = lines.iter().all(|line| line.len() >= SHORTEST_LINE) || blank.rows.min(blank.columns) == 2;
    Ok(is_fair.then(|| labelled(&blank, lines)))
}

/// Level lines of two cells, and of three at the end of an odd row.
fn dominoes(grid: &Grid) -> Solution {
    let columns = grid.columns as Cell;
    let row = |first: Cell| {
        let end = move |piece| if piece + 1 == columns / 2 { columns } else { 2 * piece + 2 };
        (0..columns / 2).map(move |piece| (first + 2 * piece..first + end(piece)).collect())
    };
    (0..grid.clues.len() as Cell).step_by(grid.columns).flat_map(row).collect()
}

fn labelled(blank: &Grid, solution: Solution) -> Draft {
    let mut grid = Grid { clues: vec![Some(0); blank.clues.len()], ..blank.clone() };
    for (line, label) in solution.iter().zip(1..) {
        [line[0], line[line.len() - 1]].into_iter().for_each(|end| grid.clues[usize::from(end)] = Some(label));
    }
    Draft { grid, solution }
}

/// Two lines, and what becomes of them. The second may be left with nothing.
struct Change {
    lines: [usize; 2],
    longer: Vec<Cell>,
    rest: Vec<Cell>,
}

impl Change {
    /// That end of the line steps that way, and goes on along the line that it meets, forwards or backwards.
    fn new(draft: &Draft, line: usize, is_last_end: bool, side: [isize; 2], is_forwards: bool) -> Option<Self> {
        let mut longer = draft.solution[line].clone();
        if !is_last_end {
            longer.reverse();
        }
        let met = draft.grid.beside(*longer.last()?, side)?;
        let other = draft.solution.iter().position(|cells| cells.contains(&met)).filter(|&other| other != line)?;
        let mut rest = draft.solution[other].clone();
        if !is_forwards {
            rest.reverse();
        }
        longer.extend(rest.drain(rest.iter().position(|&cell| cell == met)?..));
        Some(Self { lines: [line, other], longer, rest })
    }

    fn random(draft: &Draft, rng: &mut impl Rng) -> Option<Self> {
        Self::new(draft, rng.random_range(0..draft.solution.len()), rng.random(), *SIDES.choose(rng)?, rng.random())
    }

    /// All that make one line of two.
    fn joins(draft: &Draft) -> Vec<Self> {
        let change =
            |choice: usize| Self::new(draft, choice / 16, choice & 8 != 0, SIDES[choice / 2 % 4], choice & 1 != 0);
        let changes = (0..16 * draft.solution.len()).filter_map(change);
        changes.filter(|change| change.rest.is_empty() && change.lines[0] < change.lines[1]).collect()
    }

    fn is_welcome(&self, draft: &Draft, rng: &mut impl Rng) -> bool {
        // What a line is worth: each bend counts, and lines of like length are better than a long one and a stub.
        let worth = |line: &[Cell]| {
            let bends = line.array_windows().filter(|&&[a, b, c]| a + c != 2 * b).count();
            bends as i64 - if line.is_empty() { 0 } else { (36 / line.len()) as i64 }
        };
        let before: i64 = self.lines.iter().map(|&line| worth(&draft.solution[line])).sum();
        let loss = before - worth(&self.longer) - worth(&self.rest);
        // Each point that is lost halves the chance.
        self.rest.len() != 1
            && loss <= i64::from(rng.random::<u32>().trailing_zeros())
            && !touches_itself(&self.longer, &draft.grid)
    }

    fn applied(self, draft: &Draft) -> Draft {
        let mut lines = draft.solution.clone();
        (lines[self.lines[0]], lines[self.lines[1]]) = (self.longer, self.rest);
        lines.retain(|line| !line.is_empty());
        labelled(&draft.grid, lines)
    }
}

/// Such a line nearly always has another way.
fn touches_itself(line: &[Cell], grid: &Grid) -> bool {
    let columns = grid.columns as Cell;
    let are_neighbours =
        |a: Cell, b: Cell| a.abs_diff(b) == columns || a.abs_diff(b) == 1 && !a.max(b).is_multiple_of(columns);
    (3..line.len()).any(|later| line[..later - 2].iter().any(|&earlier| are_neighbours(earlier, line[later])))
}
