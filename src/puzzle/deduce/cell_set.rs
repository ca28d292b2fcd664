//! Sets of cells as bits, row by row, and the cells next to a set.

use std::array::from_fn;

use crate::puzzle::grid::{Cell, Grid};

pub type CellSet<const WORDS: usize> = [u64; WORDS];

pub fn contains(set: &[u64], cell: Cell) -> bool {
    set[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
}

pub fn insert(set: &mut [u64], cell: Cell) {
    set[usize::from(cell / 64)] |= 1 << (cell % 64);
}

pub fn remove(set: &mut [u64], cell: Cell) {
    set[usize::from(cell / 64)] &= !(1 << (cell % 64));
}

pub fn members(set: &[u64]) -> impl Iterator<Item = Cell> + '_ {
    set.iter().zip(0..).flat_map(|(&word, index): (&u64, Cell)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as Cell)
    })
}

/// The number of cells, or 2 if there are more.
#[inline]
pub fn count_to_two<const WORDS: usize>(set: &CellSet<WORDS>) -> u32 {
    set.iter().map(|&word| u32::from(word != 0) + u32::from(word & word.wrapping_sub(1) != 0)).sum::<u32>().min(2)
}

#[inline]
pub fn both<const WORDS: usize>(a: CellSet<WORDS>, b: CellSet<WORDS>) -> CellSet<WORDS> {
    from_fn(|word| a[word] & b[word])
}

/// The open cells of a grid, and which are neighbours.
pub struct Floor<'a> {
    pub grid: &'a Grid,
    /// The length of each set: one of [`Self::WIDTHS`].
    pub words: usize,
    pub open: Vec<u64>,
    /// Each distance between the numbers of neighbours, with the cells that have a neighbour that much higher.
    strides: Vec<(u32, Vec<u64>)>,
}

impl<'a> Floor<'a> {
    /// Deductions are compiled for each. They hold 8x8, 11x11, 16x16, 21x21 and 50x50.
    pub const WIDTHS: [usize; 5] = [1, 2, 4, 7, 40];

    pub fn new(grid: &'a Grid, diagonals: bool) -> Self {
        let words = Self::WIDTHS.into_iter().find(|words| 64 * words >= grid.clues.len()).expect("the size is limited");
        let (mut open, mut strides) = (vec![0; words], Vec::<(u32, Vec<u64>)>::new());
        (0..).zip(&grid.clues).filter(|(_, clue)| clue.is_some()).for_each(|(cell, _)| insert(&mut open, cell));
        for [low, high] in grid.links(diagonals) {
            let stride = u32::from(high - low);
            let index = strides.iter().position(|&(known, _)| known == stride).unwrap_or_else(|| {
                strides.push((stride, vec![0; words]));
                strides.len() - 1
            });
            insert(&mut strides[index].1, low);
        }
        Self { grid, words, open, strides }
    }

    /// The cells that have a neighbour in the set.
    #[inline]
    pub fn around<const WORDS: usize>(&self, set: &CellSet<WORDS>) -> CellSet<WORDS> {
        let mut around = [0; WORDS];
        for (stride, lower) in &self.strides {
            let lower = &lower[..WORDS];
            for word in 0..WORDS {
                let from_below = if word > 0 { (set[word - 1] & lower[word - 1]) >> (64 - stride) } else { 0 };
                let from_above = if word + 1 < WORDS { set[word + 1] << (64 - stride) } else { 0 };
                around[word] |= (set[word] & lower[word]) << stride | from_below;
                around[word] |= (set[word] >> stride | from_above) & lower[word];
            }
        }
        around
    }
}
