//! One bit for every cell of a rectangle.

use std::ops::Range;

use super::Position;

/// Rows of 64-bit words. Column `c` is bit `c % 64` of word `c / 64`; bits past the last column are always 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plane {
    rows: usize,
    columns: usize,
    stride: usize,
    words: Vec<u64>,
}

impl Plane {
    pub fn empty(rows: usize, columns: usize) -> Self {
        Self::from_words(rows, columns, vec![0; rows * columns.div_ceil(64)])
    }

    pub fn full(rows: usize, columns: usize) -> Self {
        Self::from_words(rows, columns, vec![u64::MAX; rows * columns.div_ceil(64)])
    }

    /// Takes `columns.div_ceil(64)` words a row, and clears the bits past the last column.
    pub fn from_words(rows: usize, columns: usize, mut words: Vec<u64>) -> Self {
        let stride = columns.div_ceil(64);
        assert_eq!(words.len(), rows * stride);
        if !columns.is_multiple_of(64) {
            for row in words.chunks_exact_mut(stride) {
                row[stride - 1] &= (1 << (columns % 64)) - 1;
            }
        }
        Self { rows, columns, stride, words }
    }

    pub fn from_fn(rows: usize, columns: usize, mut is_set: impl FnMut(Position) -> bool) -> Self {
        let mut plane = Self::empty(rows, columns);
        for row in 0..rows {
            for column in 0..columns {
                let at = Position::new(row, column);
                plane.set(at, is_set(at));
            }
        }
        plane
    }

    /// `cells` holds whole rows. Flags are made as bytes, which the compiler vectorises, and then packed.
    pub fn from_slice<T>(cells: &[T], columns: usize, mut is_set: impl FnMut(&T) -> bool) -> Self {
        /// Multiplying by this moves the lowest bit of each of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let rows = cells.len() / columns;
        let mut words = Vec::with_capacity(rows * columns.div_ceil(64));
        for cells in cells.chunks(columns).flat_map(|row| row.chunks(64)) {
            let mut flags = [0; 64];
            flags.iter_mut().zip(cells).for_each(|(flag, cell)| *flag = u8::from(is_set(cell)));
            let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
            words.push(eights.rev().fold(0, |word, bits| word << 8 | bits));
        }
        Self::from_words(rows, columns, words)
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Words in a row.
    pub fn stride(&self) -> usize {
        self.stride
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    pub fn contains(&self, at: Position) -> bool {
        at.row < self.rows && at.column < self.columns
    }

    /// False outside the rectangle.
    #[inline]
    pub fn get(&self, at: Position) -> bool {
        self.contains(at) && self.words[at.row * self.stride + at.column / 64] >> (at.column % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, at: Position, value: bool) {
        debug_assert!(self.contains(at));
        let word = &mut self.words[at.row * self.stride + at.column / 64];
        *word = *word & !(1 << (at.column % 64)) | u64::from(value) << (at.column % 64);
    }

    /// Clears a bit, and says whether it was set. False outside the rectangle.
    #[inline]
    pub fn take(&mut self, at: Position) -> bool {
        self.contains(at) && {
            let (word, bit) = (&mut self.words[at.row * self.stride + at.column / 64], 1 << (at.column % 64));
            std::mem::replace(word, *word & !bit) & bit != 0
        }
    }

    /// A copy that may have more columns, all empty, so that its rows are an odd number of words apart. Rows that are
    /// a power of two apart compete for the same few lines of the cache.
    pub fn staggered(&self) -> Self {
        let stride = self.stride | 1;
        let mut words = vec![0; self.rows * stride];
        for (row, copy) in words.chunks_exact_mut(stride).enumerate() {
            copy[..self.stride].copy_from_slice(self.row(row));
        }
        Self { rows: self.rows, columns: 64 * stride, stride, words }
    }

    /// Only those rows and columns.
    pub fn cropped(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let words = rows.clone().flat_map(|row| {
            let word = move |index: usize| u128::from(self.row(row).get(index).copied().unwrap_or(0));
            columns
                .clone()
                .step_by(64)
                .map(move |first| ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64)
        });
        Self::from_words(rows.len(), columns.len(), words.collect())
    }

    /// With its rows as columns.
    pub fn transposed(&self) -> Self {
        let mut turned = Self::empty(self.columns, self.rows);
        for (band, rows) in self.words.chunks(64 * self.stride).enumerate() {
            for (word, turned_rows) in turned.words.chunks_mut(64 * turned.stride).enumerate() {
                let mut square = std::array::from_fn(|row| rows.get(row * self.stride + word).copied().unwrap_or(0));
                transpose(&mut square);
                turned_rows.chunks_mut(turned.stride).zip(square).for_each(|(row, bits)| row[band] = bits);
            }
        }
        turned
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The cells whose bit is set, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let (row, first_column) = (index / self.stride, index % self.stride * 64);
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Position::new(row, first_column + rest.trailing_zeros() as usize))
        })
    }
}

/// Swaps the two quarters off the diagonal, then does the same within every quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    let mut low = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low ^= low << half;
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low;
                (*upper, *lower) = (*upper ^ differing << half, *lower ^ differing);
            }
        }
    }
}
