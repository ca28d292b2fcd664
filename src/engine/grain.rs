//! Which way a maze's corridors run. Words lie along the rows, so upright corridors are faster when turned.

use crate::budget::{Budget, Lease};
use crate::model::{Maze, Stop};

/// Rows of 64 beat tiles where runs of open cells begin in fewer than one cell in this many.
const CELLS_PER_RUN: u64 = 24;

/// How to cut a maze into blocks. A row is filled a run at a time, however long the run; a tile costs the same
/// whichever way the corridors go.
#[derive(Debug, PartialEq)]
pub(super) enum Layout {
    Rows,
    /// Rows of the transposed maze.
    Columns,
    Tiles,
}

pub(super) fn best_layout(maze: &Maze) -> Layout {
    // An odd step sees all phases of the regular patterns that mazes have.
    let sample = (1..maze.rows()).step_by(if maze.rows() < 256 { 1 } else { 7 });
    let (mut level_runs, mut upright_runs, mut cells) = (0, 0, 0);
    for row in sample {
        let thin = maze.thin_walls().map(|thin| (thin.east.row(row), thin.south.row(row - 1)));
        for (index, (&open, &above)) in maze.open().row(row).iter().zip(maze.open().row(row - 1)).enumerate() {
            let (east, north) = thin.map_or((0, 0), |(east, north)| (east[index], north[index]));
            level_runs += u64::from((open & !((open & !east) << 1)).count_ones());
            upright_runs += u64::from((open & !(above & !north)).count_ones());
            cells += 64;
        }
    }
    if maze.rows() == 1 || maze.columns() > 32 && level_runs * CELLS_PER_RUN < cells {
        Layout::Rows
    } else if maze.rows() > 256 && upright_runs * CELLS_PER_RUN < cells.min(cells * maze.columns() as u64 / 64) {
        Layout::Columns
    } else {
        Layout::Tiles
    }
}

/// [`Maze::transposed`], within the budget.
pub(super) fn transposed(maze: &Maze, budget: &Budget) -> Result<(Maze, Lease), Stop> {
    let planes = if maze.thin_walls().is_some() { 3 } else { 1 };
    let lease = budget.reserve((planes * maze.columns() * maze.rows().div_ceil(64) * size_of::<u64>()) as u64)?;
    Ok((maze.transposed(), lease))
}
