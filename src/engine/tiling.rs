//! A maze cut into blocks of 64 cells, each held in a word, and the moves within and between them.
//!
//! A block is 1 row of 64 cells, or a tile of 8 rows of 8. Cells are bits in reading order, from the lowest.
//! Empty blocks lie all around the maze, so every block of it has four neighbours.

use crate::model::{Maze, Plane, Position};

/// Blocks of `HEIGHT` rows, which is 1 or 8.
#[derive(Clone, Copy)]
pub(super) struct Tiling<const HEIGHT: usize> {
    rows: usize,
    columns: usize,
    /// Blocks from one band of rows to the next. One empty block serves the end of a band and the start of the next.
    stride: usize,
}

/// The thin walls of a block, to the east and to the south of its cells.
pub(super) type Walls = [u64; 2];

/// The thin walls of all blocks. Code for a maze without any is compiled apart.
pub(super) trait Thin: Copy {
    const ARE_NONE: bool;

    fn of(self, block: usize) -> Walls;
}

impl Thin for () {
    const ARE_NONE: bool = true;

    #[inline(always)]
    fn of(self, _: usize) -> Walls {
        [0; 2]
    }
}

impl Thin for &[Walls] {
    const ARE_NONE: bool = false;

    #[inline(always)]
    fn of(self, block: usize) -> Walls {
        self[block]
    }
}

impl<const HEIGHT: usize> Tiling<HEIGHT> {
    const WIDTH: usize = 64 / HEIGHT;
    const FIRST_COLUMN: u64 = if HEIGHT == 1 { 1 } else { 0x0101_0101_0101_0101 };
    const LAST_COLUMN: u64 = Self::FIRST_COLUMN << (Self::WIDTH - 1);

    pub fn of(maze: &Maze) -> Self {
        Self { rows: maze.rows(), columns: maze.columns(), stride: maze.columns().div_ceil(Self::WIDTH) + 1 }
    }

    pub fn count(self) -> usize {
        (self.rows.div_ceil(HEIGHT) + 2) * self.stride
    }

    /// The bytes for a `T` in every block, and for the thin walls.
    pub fn bytes<T>(self, maze: &Maze) -> u64 {
        self.count() as u64 * (size_of::<T>() + maze.thin_walls().map_or(0, |_| size_of::<Walls>())) as u64
    }

    /// The block of a cell, and its bit there.
    #[inline(always)]
    pub fn locate(self, at: Position) -> (usize, u64) {
        let block = (at.row / HEIGHT + 1) * self.stride + at.column / Self::WIDTH;
        (block, 1 << (at.row % HEIGHT * Self::WIDTH + at.column % Self::WIDTH))
    }

    /// The first of some cells of a block.
    pub fn position(self, block: usize, cells: u64) -> Position {
        let bit = cells.trailing_zeros() as usize;
        let row = (block / self.stride - 1) * HEIGHT + bit / Self::WIDTH;
        Position::new(row, block % self.stride * Self::WIDTH + bit % Self::WIDTH)
    }

    /// A value for every block, made from its cells in each of the planes.
    #[inline(always)]
    pub fn cut<const N: usize, T: Copy>(self, planes: [&Plane; N], value: impl Fn([u64; N]) -> T) -> Vec<T> {
        let (mut blocks, empty) = (Vec::with_capacity(self.count() + HEIGHT), value([0; N]));
        for (band, top) in (0..self.rows).step_by(HEIGHT).enumerate() {
            blocks.resize((band + 1) * self.stride, empty);
            if HEIGHT == 1 {
                let rows = planes.map(|plane| plane.row(top));
                blocks.extend((0..rows[0].len()).map(|word| value(rows.map(|row| row[word]))));
                continue;
            }
            for word in 0..planes[0].stride() {
                let tiles = planes.map(|plane| {
                    let word_of = |row| plane.words().get((top + row) * plane.stride() + word).copied().unwrap_or(0);
                    transposed(std::array::from_fn(word_of))
                });
                blocks.extend((0..8).map(|tile| value(tiles.map(|tiles| tiles[tile]))));
            }
        }
        blocks.resize(self.count(), empty);
        blocks
    }

    pub fn thin_walls(self, maze: &Maze) -> Option<Vec<Walls>> {
        maze.thin_walls().map(|thin| self.cut([&thin.east, &thin.south], |walls| walls))
    }

    /// The words of the plane that these blocks were cut from.
    pub fn join(self, blocks: &[u64]) -> Vec<u64> {
        let stride = self.columns.div_ceil(64);
        let mut words = vec![0; self.rows * stride];
        for (rows, band) in words.chunks_mut(HEIGHT * stride).zip(blocks.chunks(self.stride).skip(1)) {
            for (word, blocks) in band[..self.stride - 1].chunks(HEIGHT).enumerate() {
                let mut values = [0; 8];
                values[..blocks.len()].copy_from_slice(blocks);
                let values = if HEIGHT == 1 { values } else { transposed(values) };
                rows.chunks_mut(stride).zip(values).for_each(|(row, value)| row[word] = value);
            }
        }
        words
    }

    /// The cells of the same block that one move from `cells` leads to, if they are open.
    #[inline(always)]
    pub fn within(cells: u64, [east, south]: Walls) -> u64 {
        let passable = !(east | Self::LAST_COLUMN);
        let level = (cells & passable) << 1 | (cells >> 1) & passable;
        if HEIGHT == 1 { level } else { level | (cells & !south) << 8 | (cells >> 8) & !south }
    }

    /// The blocks above, below, left and right, each with the cells that one move from `cells` leads to, if they are open.
    #[inline(always)]
    pub fn beyond(self, block: usize, cells: u64, thin: impl Thin) -> [(usize, u64); 4] {
        let (above, [east, south]) = (block - self.stride, thin.of(block));
        [
            (above, cells << (64 - Self::WIDTH) & !thin.of(above)[1]),
            (block + self.stride, (cells & !south) >> (64 - Self::WIDTH)),
            (block - 1, (cells & Self::FIRST_COLUMN) << (Self::WIDTH - 1) & !thin.of(block - 1)[0]),
            (block + 1, (cells & Self::LAST_COLUMN & !east) >> (Self::WIDTH - 1)),
        ]
    }

    /// All of `open` that `cells`, which are among them, reach without leaving the block.
    #[inline(always)]
    pub fn fill(mut cells: u64, open: u64, [east, south]: Walls) -> u64 {
        // A bit of these says that the cell is joined to the next one in its row, or in its column.
        let mut level = open & open >> 1 & !(east | Self::LAST_COLUMN);
        if HEIGHT == 1 {
            // A carry runs eastward along the joins. Westward, the reach of a join is doubled six times.
            cells |= level.wrapping_add(cells & level) ^ level;
            if (cells >> 1) & level & !cells != 0 {
                for shift in [1, 2, 4, 8, 16, 32] {
                    cells |= (cells >> shift) & level;
                    level &= level >> shift;
                }
            }
            return cells;
        }
        let upright = open & open >> 8 & !south;
        let (level_2, upright_2) = (level & level >> 1, upright & upright >> 8);
        let spread = |cells: u64, joins: u64, shift: u32| cells | (cells & joins) << shift | (cells >> shift) & joins;
        loop {
            cells = spread(spread(cells, level, 1), level_2, 2);
            cells = spread(spread(cells, upright, 8), upright_2, 16);
            cells = spread(spread(cells, level, 1), level_2, 2);
            cells = spread(spread(cells, upright, 8), upright_2, 16);
            if spread(cells, level, 1) | spread(cells, upright, 8) == cells {
                return cells;
            }
        }
    }
}

impl Tiling<8> {
    /// The cells of a tile from which one move leads to a cell that `free` gives for a neighbour.
    #[inline(always)]
    pub fn doors(self, tile: usize, thin: impl Thin, free: impl Fn(usize) -> u64) -> u64 {
        let [above, below, left, right] = self.beyond(tile, u64::MAX, thin);
        let entered = |(neighbour, cells): (usize, u64)| cells & free(neighbour);
        entered(above) >> 56 | entered(below) << 56 | entered(left) >> 7 | entered(right) << 7
    }
}

/// Swaps the roles of word and byte: eight rows of 64 cells become eight tiles, and back.
#[inline(always)]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (distance, low) in [(4, 0x0000_0000_FFFF_FFFF), (2, 0x0000_FFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF_u64)] {
        for first in 0..8 {
            if first & distance == 0 {
                let differing = (words[first] >> (8 * distance) ^ words[first + distance]) & low;
                words[first] ^= differing << (8 * distance);
                words[first + distance] ^= differing;
            }
        }
    }
    words
}
