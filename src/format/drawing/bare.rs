//! Lines that hold only whole walls and blanks, as nearly all of a large drawing do. They are read from their masks.

use super::lattice::Lattice;
use super::strokes::{is_level, is_upright};

pub struct Bare<'a> {
    lattice: Lattice<'a>,
    /// The columns between the upright lines of the lattice.
    slots: Vec<u64>,
}

impl<'a> Bare<'a> {
    pub fn new(lattice: Lattice<'a>) -> Self {
        let across = lattice.across;
        let mut slots = vec![0; across.line(across.cells) / 64 + 1];
        for column in (0..across.cells).flat_map(|cell| across.line(cell) + 1..across.line(cell + 1)) {
            slots[column / 64] |= 1 << (column % 64);
        }
        Self { lattice, slots }
    }

    /// The columns with a level stroke above that row, if each cell's side is all strokes or all blanks.
    pub fn level_walls(&self, row: usize) -> Option<Vec<u64>> {
        let (line, slots) = (self.lattice.lines[self.lattice.down.line(row)], &self.slots[..]);
        let (level, other) = (line.mask(is_level, slots.len()), line.mask(|c| c != ' ' && !is_level(c), slots.len()));
        let next = |mask: &[u64], word: usize| mask[word] >> 1 | mask.get(word + 1).map_or(0, |next| next << 63);
        let is_bare = |word| slots[word] & (other[word] | next(slots, word) & (level[word] ^ next(&level, word))) == 0;
        (0..slots.len()).all(is_bare).then_some(level)
    }

    /// The columns with an upright stroke beside the cells of that row, if those are whole and the cells are empty.
    pub fn upright_walls(&self, row: usize) -> Option<Vec<u64>> {
        let Lattice { lines, down, is_underscored, .. } = self.lattice;
        let inner = &lines[down.line(row) + 1..down.line(row + 1) + usize::from(is_underscored)];
        let mut masks = inner.iter().map(|line| {
            (!line.has(|c| c != ' ' && !is_upright(c) && !is_level(c))).then(|| line.mask(is_upright, self.slots.len()))
        });
        let first = masks.next()??;
        masks.all(|mask| mask.as_ref() == Some(&first)).then_some(first)
    }
}
