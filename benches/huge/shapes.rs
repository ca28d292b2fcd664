//! The shapes of huge grid, from the top left to the bottom right.

use mazewalk::{Direction, Maze, Position};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub const NAMES: [&str; 7] = ["open", "scattered", "level", "upright", "wide", "perfect", "thin"];

/// A square with a byte for each cell, as the baselines take it.
pub struct Grid {
    pub side: usize,
    pub open: Vec<bool>,
}

impl Grid {
    fn from_fn(side: usize, mut is_open: impl FnMut(usize, usize) -> bool) -> Self {
        Self { side, open: (0..side * side).map(|cell| is_open(cell / side, cell % side)).collect() }
    }

    pub fn text(&self) -> Vec<u8> {
        let line =
            |row: &[bool]| row.iter().map(|&open| if open { b'.' } else { b'X' }).chain([b'\n']).collect::<Vec<_>>();
        let mut text: Vec<u8> = self.open.chunks(self.side).flat_map(line).collect();
        let last = text.len() - 2;
        (text[0], text[last]) = (b'S', b'D');
        text
    }
}

/// The shape as a grid of whole squares, and as a maze. For `thin`, the maze has thin walls between half as many
/// cells a side, so that a step in it is two in the grid.
pub fn make(name: &str, side: usize) -> (Grid, Maze) {
    let mut rng = Pcg64::seed_from_u64(1);
    let winding = |across: usize, along: usize, pitch: usize| {
        let gap = if (across / pitch).is_multiple_of(2) { side - 1 } else { 0 };
        across % pitch != pitch - 1 || along == gap || across == side - 1
    };
    let grid = match name {
        "open" => Grid::from_fn(side, |_, _| true),
        "scattered" => Grid::from_fn(side, |r, c| rng.random_bool(0.7) || r.max(c) < 32 || r.min(c) >= side - 32),
        "level" => Grid::from_fn(side, |row, column| winding(row, column, 2)),
        "upright" => Grid::from_fn(side, |row, column| winding(column, row, 2)),
        "wide" => Grid::from_fn(side, |row, column| winding(row, column, 4)),
        "perfect" => perfect(side, &mut rng),
        _ => perfect(side - 1 + side % 2, &mut rng),
    };
    let maze =
        if name == "thin" { with_thin_walls(&grid) } else { String::from_utf8(grid.text()).unwrap().parse().unwrap() };
    (grid, maze)
}

/// Dug depth first between the cells with even coordinates.
fn perfect(side: usize, rng: &mut Pcg64) -> Grid {
    let mut grid = Grid::from_fn(side, |row, column| row + column == 0);
    let mut stack = vec![(0_usize, 0_usize)];
    while let Some(&(row, column)) = stack.last() {
        let around =
            [(row.wrapping_sub(2), column), (row + 2, column), (row, column.wrapping_sub(2)), (row, column + 2)];
        let mut closed = around.into_iter().filter(|&(r, c)| r < side && c < side && !grid.open[r * side + c]);
        match closed.clone().count() {
            0 => drop(stack.pop()),
            count => {
                let (r, c) = closed.nth(rng.random_range(0..count)).unwrap();
                grid.open[r * side + c] = true;
                grid.open[(r + row) / 2 * side + (c + column) / 2] = true;
                stack.push((r, c));
            }
        }
    }
    grid.open[side * side - 1] = true;
    grid.open[side * side - 2] |= side.is_multiple_of(2);
    grid
}

fn with_thin_walls(grid: &Grid) -> Maze {
    let cells = grid.side.div_ceil(2);
    let mut maze = Maze::new(cells, cells).unwrap();
    for (across, along) in (0..cells).flat_map(|across| (0..cells - 1).map(move |along| (across, along))) {
        let is_wall = |row: usize, column: usize| !grid.open[row * grid.side + column];
        maze.set_thin_wall(Position::new(across, along), Direction::Right, is_wall(2 * across, 2 * along + 1)).unwrap();
        maze.set_thin_wall(Position::new(along, across), Direction::Down, is_wall(2 * along + 1, 2 * across)).unwrap();
    }
    maze
}
