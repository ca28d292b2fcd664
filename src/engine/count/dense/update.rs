//! What one cell does to the counts, in place.
//!
//! The sweep decides the link from a cell to the one on its right. A cell that then has one link is a plug, and goes
//! on downward. Only the cell on the right can have two links with a decision still to come; such states are *full*,
//! and are kept apart, without a place for that cell. With `x` for a plug, `.` for none and `#` for a full cell:
//!
//! ```text
//! before   without the link   with it
//!  . .          . .             ( )
//!  x .          x .             . x
//!  . x          . x             x #
//!  x x          x x             . #    and the two pieces are joined
//!  # .          . .
//!  # x          . x
//! ```
//!
//! `# x` and `x #` have the same number, as have `# .` and `. #`. So for each choice of the other plugs, three runs of
//! counts mix among themselves and with no others.

use super::board::Row;
use super::words::{Dictionary, Rewrite};
use crate::engine::count::residues::Ring;

/// What a state holds: one count, or with `BY_LENGTH` a count for each number of marked cells left out so far.
#[derive(Clone, Copy)]
pub(super) struct Tally<R, const BY_LENGTH: bool> {
    pub ring: R,
    pub terms: usize,
}

impl<R: Ring, const BY_LENGTH: bool> Tally<R, BY_LENGTH> {
    /// The values in a state.
    #[inline(always)]
    pub fn terms(self) -> usize {
        if BY_LENGTH { self.terms } else { 1 }
    }

    #[inline(always)]
    fn add(self, to: &mut [R::Value], from: &[R::Value]) {
        for (to, &from) in to.iter_mut().zip(from) {
            *to = self.ring.add(*to, from);
        }
    }

    #[inline(always)]
    pub fn add_rewritten(self, to: &mut [R::Value], from: &[R::Value], rewrite: &Rewrite) {
        let terms = self.terms();
        for &[source, target] in rewrite {
            let (source, target) = (source as usize, target as usize);
            if BY_LENGTH {
                self.add(&mut to[target * terms..][..terms], &from[source * terms..][..terms]);
            } else {
                to[target] = self.ring.add(to[target], from[source]);
            }
        }
    }

    /// Adds the states in which the cell was `full` to those in which it stays `unused`, and leaves the old counts of
    /// the second in place of the first.
    #[inline(always)]
    fn pass(self, unused: &mut [R::Value], full: &mut [R::Value], marked: bool) {
        if BY_LENGTH && marked {
            unused.swap_with_slice(full);
            for (to, from) in unused.chunks_exact_mut(self.terms).zip(full.chunks_exact(self.terms)) {
                self.add(&mut to[1..], from);
            }
        } else {
            for (unused, full) in unused.iter_mut().zip(full) {
                (*unused, *full) = (self.ring.add(*unused, *full), *unused);
            }
        }
    }

    /// The same for `. x`, which `x .` also turns into.
    #[inline(always)]
    fn slide(self, left: &[R::Value], right: &mut [R::Value], full: &mut [R::Value], marked: bool) {
        if BY_LENGTH && marked {
            self.pass(right, full, marked);
            self.add(right, left);
        } else {
            for ((&left, right), full) in left.iter().zip(right).zip(full) {
                (*right, *full) = (self.ring.add(self.ring.add(left, *right), *full), *right);
            }
        }
    }
}

/// The states that agree in which places outside a window of columns hold a plug. Cells in the window mix only these.
///
/// A run holds the counts of all words for one set of plugs. It is found by the bits of the window's plugs, less the
/// lowest, which follows from the others because the number of plugs has a fixed parity.
pub(super) struct Group<'a, 'b, V> {
    pub runs: &'a mut [&'b mut [V]],
    pub full_runs: &'a mut [&'b mut [V]],
    pub first_column: usize,
    pub columns: usize,
    pub plugs_before: usize,
    pub plugs_outside: usize,
}

impl<V: Copy + Default> Group<'_, '_, V> {
    #[inline(always)]
    pub fn sweep_cell<R: Ring<Value = V>, const BY_LENGTH: bool>(
        &mut self,
        tally: Tally<R, BY_LENGTH>,
        dictionary: &Dictionary,
        row: &Row,
        column: usize,
    ) {
        let [across, down, marked] = [row.across, row.down, row.marked].map(|bits| bits >> column & 1 == 1);
        let here = 1 << (column - self.first_column);
        let (next, earlier) = (here << 1, here - 1);
        let window = (row.places(column) as usize >> self.first_column) & ((1 << self.columns) - 1);
        // States with a plug where no link crosses the cut have no routes, and are not visited.
        let places = window & !here & !(if across { next } else { 0 });
        let clear = |run: &mut [V]| run.fill(V::default());

        let mut others = places;
        loop {
            let plugs = self.plugs_outside + others.count_ones() as usize;
            let complete = plugs % 2 == dictionary.language.loose % 2;
            let closed_up = others & earlier | (others & !earlier) >> 1;
            match (across, complete) {
                (true, true) => {
                    let link = dictionary.link(plugs, self.plugs_before + (others & earlier).count_ones() as usize);
                    let [neither, both] = pair(self.runs, others, others | here | next);
                    let full = &mut *self.full_runs[closed_up >> 1];
                    tally.add_rewritten(both, neither, &link.begin);
                    tally.pass(neither, full, marked);
                    clear(full);
                    tally.add_rewritten(full, both, &link.join);
                    if !down {
                        clear(both);
                    }
                }
                (true, false) => {
                    let [left, right] = pair(self.runs, others | here, others | next);
                    let full = &mut *self.full_runs[(closed_up | here) >> 1];
                    tally.slide(left, right, full, marked);
                    if !down {
                        clear(left);
                        clear(full);
                    }
                }
                (false, true) => {
                    let full = &mut *self.full_runs[closed_up >> 1];
                    tally.pass(self.runs[others >> 1], full, marked);
                    clear(full);
                }
                (false, false) if !down => clear(self.runs[(others | here) >> 1]),
                (false, false) => {}
            }
            if others == 0 {
                return;
            }
            others = (others - 1) & places;
        }
    }
}

#[inline(always)]
fn pair<'a, V>(runs: &'a mut [&mut [V]], one: usize, other: usize) -> [&'a mut [V]; 2] {
    let [one, other] = runs.get_disjoint_mut([one >> 1, other >> 1]).expect("the plugs differ in two places");
    [one, other]
}
