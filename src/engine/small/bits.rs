//! Bit tricks on 8x8 boards. A `u64` is a set of cells.

use std::ops::{BitOr, BitXorAssign, Sub};

use crate::model::Links;

/// The cells coloured like the top left one on a chessboard. Every move changes colour.
pub const BLACK: u64 = 0xAA55_AA55_AA55_AA55;

/// The first cell of the set, or none.
#[inline(always)]
pub fn first(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The cells that are in two or more of the four sets.
#[inline(always)]
fn in_two([a, b, c, d]: [u64; 4]) -> u64 {
    (a | b) & (c | d) | a & b | c & d
}

impl Links {
    /// The link between two neighbouring cells.
    #[inline(always)]
    pub(super) fn between(a: u64, b: u64) -> Self {
        let both = a | b;
        Self { east: both & both >> 1, south: both & both >> 8 }
    }

    /// The four sides of the square whose top left cell is `corner`. Toggling them swaps the sides that a route uses:
    ///
    /// ```text
    /// o   o      o---o          o   o      o---o
    ///        ->  |   |    or    |   |  ->
    /// o---o      o   o          o   o      o---o
    /// ```
    #[inline(always)]
    pub(super) fn square(corner: u64) -> Self {
        Self { east: corner | corner << 8, south: corner | corner << 1 }
    }

    /// The top left cells of the squares that have all four sides.
    #[inline(always)]
    pub(super) fn squares(self) -> u64 {
        self.east & self.east >> 8 & self.south & self.south >> 1
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.east.count_ones() + self.south.count_ones()
    }

    /// The cells one link away from any of `cells`.
    #[inline(always)]
    pub(super) fn step(self, cells: u64) -> u64 {
        (cells & self.east) << 1 | cells >> 1 & self.east | (cells & self.south) << 8 | cells >> 8 & self.south
    }

    /// The cells joined to any of `cells`.
    #[inline(always)]
    pub(super) fn flood(self, mut cells: u64) -> u64 {
        loop {
            let more = cells | self.step(cells);
            let most = more | self.step(more);
            if most == more {
                return most;
            }
            cells = most;
        }
    }

    /// The links with both cells in the set.
    #[inline(always)]
    pub(super) fn within(self, cells: u64) -> Self {
        Self { east: self.east & cells & cells >> 1, south: self.south & cells & cells >> 8 }
    }

    /// The cells that have a link up, to the right, down and to the left.
    #[inline(always)]
    fn sides(self) -> [u64; 4] {
        [self.south << 8, self.east, self.south, self.east << 1]
    }

    /// The cells with at least one link.
    #[inline(always)]
    pub(super) fn touched(self) -> u64 {
        let [up, right, down, left] = self.sides();
        up | right | down | left
    }

    /// The cells with at least two links.
    #[inline(always)]
    pub(super) fn touched_twice(self) -> u64 {
        in_two(self.sides())
    }

    /// The cells whose neighbours are not all joined by the squares around the cell. No other can be a cut cell.
    ///
    /// ```text
    /// . X .    the neighbours of o fall in two groups, left and right
    /// . o .
    /// . . X
    /// ```
    #[inline(always)]
    pub(super) fn narrows(self) -> u64 {
        // Going round clockwise, a group begins at each link that has no square behind it.
        let ([up, right, down, left], squares) = (self.sides(), self.squares());
        in_two([up & !(squares << 9), right & !(squares << 8), down & !squares, left & !(squares << 1)])
    }
}

impl BitOr for Links {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { east: self.east | other.east, south: self.south | other.south }
    }
}

impl Sub for Links {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { east: self.east & !other.east, south: self.south & !other.south }
    }
}

impl BitXorAssign for Links {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.east ^= other.east;
        self.south ^= other.south;
    }
}
