//! The moves from every cell, as a byte for each.

use crate::budget::Budget;
use crate::model::{Maze, Offset, Plane, Stop};

/// No move goes further than this many rows or columns.
const REACH: usize = 2;

/// Cells are numbered row by row. Bit `k` of a cell's byte says that move `k` leads from it to an open cell.
pub(super) struct Exits {
    pub masks: Vec<u8>,
    /// What each move adds to the number of a cell, wrapping. Sides come before diagonals.
    pub deltas: [u32; 8],
    pub ways: usize,
}

impl Exits {
    pub fn of(maze: &Maze, budget: &Budget) -> Result<Self, Stop> {
        let (columns, offsets) = (maze.columns(), maze.rules().moves().offsets().collect::<Vec<Offset>>());
        let mut deltas = [0; 8];
        for (delta, (down, right)) in deltas.iter_mut().zip(&offsets) {
            *delta = (down * columns as isize + right) as u32;
        }
        let mut masks = vec![0; maze.rows() * columns];
        let blank = || vec![0; columns.next_multiple_of(64) + 2 * REACH];
        let (mut open, mut thin) = ([(); 2 * REACH + 1].map(|()| blank()), blank());
        (0..REACH).for_each(|row| spread(maze.open(), row, &mut open[REACH + 1 + row]));
        for (row, masks) in masks.chunks_exact_mut(columns).enumerate() {
            if row % (1 + (1 << 20) / columns) == 0 {
                budget.check()?;
            }
            open.rotate_left(1);
            spread(maze.open(), row + REACH, &mut open[2 * REACH]);
            let at = |(down, right): Offset| {
                &open[REACH.wrapping_add_signed(down)][REACH.wrapping_add_signed(right)..][..columns]
            };
            for (way, &(down, right)) in offsets.iter().enumerate() {
                let cells = masks.iter_mut().zip(at((0, 0)).iter().zip(at((down, right))));
                if down.abs() == right.abs() {
                    let least_open = 2 - maze.rules().most_corner_walls();
                    for ((mask, (from, to)), (one, other)) in cells.zip(at((down, 0)).iter().zip(at((0, right)))) {
                        *mask |= (from & to & u8::from(one + other >= least_open)) << way;
                    }
                } else if let Some(walls) = maze.thin_walls().filter(|_| down * right == 0) {
                    let plane = if down == 0 { &walls.east } else { &walls.south };
                    spread(plane, row.wrapping_add_signed(down.min(0)), &mut thin);
                    for ((mask, (from, to)), wall) in cells.zip(&thin[REACH.wrapping_add_signed(right.min(0))..]) {
                        *mask |= (from & to & !wall) << way;
                    }
                } else {
                    cells.for_each(|(mask, (from, to))| *mask |= (from & to) << way);
                }
            }
        }
        if let Some(terrain) = maze.terrain().filter(|_| maze.has_arrows()) {
            for (cell, mask) in masks.iter_mut().enumerate() {
                if let Some(arrow) = terrain.tile(cell).and_then(|tile| tile.arrow) {
                    *mask &= offsets.iter().position(|&offset| offset == arrow.offset()).map_or(0, |way| 1 << way);
                }
            }
        }
        Ok(Self { masks, deltas, ways: offsets.len() })
    }

    /// Where that move leads, if it can be made.
    pub fn follow(&self, cell: u32, way: usize) -> Option<u32> {
        (self.masks[cell as usize] >> way & 1 == 1).then(|| cell.wrapping_add(self.deltas[way]))
    }
}

/// A row of bits as bytes of 0 or 1, after a margin. A row outside the plane is all 0.
fn spread(plane: &Plane, row: usize, bytes: &mut [u8]) {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    if row >= plane.rows() {
        return bytes.fill(0);
    }
    let eights = plane.row(row).iter().flat_map(|word| word.to_le_bytes());
    for (bytes, bits) in bytes[REACH..].as_chunks_mut().0.iter_mut().zip(eights) {
        let apart = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
        *bytes = ((apart + 0x7f * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes();
    }
}
