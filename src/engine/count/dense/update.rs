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
//! counts mix among themselves and with no others. The first two ways without the link leave the cell out, so a
//! required cell lacks them.

use super::board::{Board, Row};
use super::words::{Dictionary, Link, Rewrite};
use crate::cpu;
use crate::engine::count::rings::Ring;

/// The loops over counts, compiled for one kind of count.
pub(super) trait Kernel<W>: Sync {
    /// Moves the cut past one cell.
    fn sweep_cell(&self, group: &mut Group<W>, row: &Row, column: usize);

    /// Adds the counts of one run to those of another.
    fn add_run(&self, to: &mut [W], from: &mut [W], rewrite: &Rewrite);
}

/// The states that agree in which places outside a window of columns hold a plug. Cells in the window mix only these.
///
/// A run holds the counts of all words for one set of plugs. It is found by the bits of the window's plugs, less the
/// lowest, which follows from the others because the number of plugs has a fixed parity.
pub(super) struct Group<'a, 'b, W> {
    pub dictionary: &'a Dictionary,
    pub runs: &'a mut [&'b mut [W]],
    pub full_runs: &'a mut [&'b mut [W]],
    pub first_column: usize,
    pub columns: usize,
    pub plugs_before: usize,
    pub plugs_outside: usize,
}

impl<'b, W> Group<'_, 'b, W> {
    pub fn each_run(&mut self) -> impl Iterator<Item = &mut &'b mut [W]> {
        self.runs.iter_mut().chain(self.full_runs.iter_mut())
    }
}

/// What a state holds: one count, or with `BY_LENGTH` a count for each number of marked cells left out so far.
#[derive(Clone, Copy)]
pub(super) struct Tally<R, const BY_LENGTH: bool> {
    pub ring: R,
    pub terms: usize,
}

impl<R: Ring, const BY_LENGTH: bool> Kernel<R::Word> for Tally<R, BY_LENGTH> {
    fn sweep_cell(&self, group: &mut Group<R::Word>, row: &Row, column: usize) {
        match self.omission(row, column) {
            Omission::Barred => cpu::tuned(
                #[inline(always)]
                || self.update(group, row, column, Omission::Barred),
            ),
            omission => cpu::tuned(
                #[inline(always)]
                || self.update(group, row, column, if BY_LENGTH { omission } else { Omission::Free }),
            ),
        }
    }

    fn add_run(&self, to: &mut [R::Word], from: &mut [R::Word], rewrite: &Rewrite) {
        self.add_along(R::values(to), R::values(from), rewrite.iter().copied());
    }
}

/// The runs that one cell mixes, for one choice of the other plugs.
pub(super) enum Mix<'a, V> {
    /// `. .`, `x x` and `# .`
    Even { neither: &'a mut [V], both: &'a mut [V], full: &'a mut [V], link: &'a Link },
    /// `x .`, `. x` and `# x`
    Odd { left: &'a mut [V], right: &'a mut [V], full: &'a mut [V] },
    /// `.` and `#`, where no link leads to the right.
    Alone { unused: &'a mut [V], full: &'a mut [V] },
    /// `x`, where no link leads on at all.
    Stuck(&'a mut [V]),
}

/// What becomes of a route that leaves a cell out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Omission {
    Free,
    /// It moves on to the next term.
    Counted,
    Barred,
}

impl<R: Ring, const BY_LENGTH: bool> Tally<R, BY_LENGTH> {
    #[inline(always)]
    pub fn omission(self, row: &Row, column: usize) -> Omission {
        match [row.required, row.marked].map(|bits| bits >> column & 1 == 1) {
            [true, _] => Omission::Barred,
            [_, true] if BY_LENGTH => Omission::Counted,
            _ => Omission::Free,
        }
    }

    #[inline(always)]
    fn update(self, group: &mut Group<R::Word>, row: &Row, column: usize, omission: Omission) {
        let down = row.down >> column & 1 == 1;
        let clear = |run: &mut [R::Value]| run.fill(R::Value::default());
        self.for_each_mix(
            group,
            row,
            column,
            #[inline(always)]
            |mix| match mix {
                Mix::Even { neither, both, full, link } => {
                    self.begin_and_join(neither, both, full, link, omission);
                    if !down {
                        clear(both);
                    }
                }
                Mix::Odd { left, right, full } => {
                    self.slide(left, right, full, omission);
                    if !down {
                        clear(left);
                        clear(full);
                    }
                }
                Mix::Alone { unused, full } => {
                    self.pass(unused, full, omission);
                    clear(full);
                }
                Mix::Stuck(run) => clear(run),
            },
        );
    }

    #[inline(always)]
    pub fn for_each_mix(
        self,
        group: &mut Group<R::Word>,
        row: &Row,
        column: usize,
        mut visit: impl FnMut(Mix<R::Value>),
    ) {
        let Group { dictionary, runs, full_runs, .. } = group;
        let [across, down] = [row.across, row.down].map(|bits| bits >> column & 1 == 1);
        let here = 1 << (column - group.first_column);
        let (next, earlier) = (here << 1, here - 1);
        let window = (row.places(column) as usize >> group.first_column) & ((1 << group.columns) - 1);
        // States with a plug where no link crosses the cut have no routes, and are not visited.
        let places = window & !here & !(if across { next } else { 0 });

        // Sets of one size have runs of one length, so taking them together lets the CPU foresee where each loop ends.
        let skipped = if across { 2 } else { 1 };
        for &set in sets_by_size(group.columns - skipped) {
            let others = usize::from(set) & earlier | (usize::from(set) & !earlier) << skipped;
            if others & !places != 0 {
                continue;
            }
            let plugs = group.plugs_outside + others.count_ones() as usize;
            let complete = plugs % 2 == dictionary.language.loose % 2;
            let closed_up = others & earlier | (others & !earlier) >> 1;
            let words = dictionary.words(plugs + usize::from(!complete));
            match (across, complete) {
                (true, true) => {
                    let link = dictionary.link(plugs, group.plugs_before + (others & earlier).count_ones() as usize);
                    let [neither, both] = pair(runs, others, others | here | next);
                    let both = self.counts(both, dictionary.words(plugs + 2));
                    let full = self.counts(full_runs[closed_up >> 1], words);
                    visit(Mix::Even { neither: self.counts(neither, words), both, full, link });
                }
                (true, false) => {
                    let [left, right] = pair(runs, others | here, others | next);
                    let full = self.counts(full_runs[(closed_up | here) >> 1], words);
                    visit(Mix::Odd { left: self.counts(left, words), right: self.counts(right, words), full });
                }
                (false, true) => {
                    let full = self.counts(full_runs[closed_up >> 1], words);
                    visit(Mix::Alone { unused: self.counts(runs[others >> 1], words), full });
                }
                (false, false) if !down => visit(Mix::Stuck(self.counts(runs[(others | here) >> 1], words))),
                (false, false) => {}
            }
        }
    }

    /// The counts of a run with that many words. They need not fill it.
    #[inline(always)]
    fn counts(self, run: &mut [R::Word], words: usize) -> &mut [R::Value] {
        &mut R::values(run)[..if BY_LENGTH { words * self.terms } else { words }]
    }

    #[inline(always)]
    pub fn add(self, to: &mut [R::Value], from: &[R::Value]) {
        for (to, &from) in to.iter_mut().zip(from) {
            *to = self.ring.add(*to, from);
        }
    }

    /// Adds along each pair of word numbers: that of `from`, and that of `to`.
    #[inline(always)]
    pub fn add_along(self, to: &mut [R::Value], from: &[R::Value], pairs: impl Iterator<Item = [u32; 2]>) {
        let terms = self.terms;
        for [source, target] in pairs {
            let (source, target) = (source as usize, target as usize);
            if BY_LENGTH {
                self.add(&mut to[target * terms..][..terms], &from[source * terms..][..terms]);
            } else {
                to[target] = self.ring.add(to[target], from[source]);
            }
        }
    }

    /// Mixes `. .`, `x x` and `# .`. A piece that has just begun cannot be joined to itself, so the order is free,
    /// unless the link closes a loop.
    #[inline(always)]
    fn begin_and_join(
        self,
        neither: &mut [R::Value],
        both: &mut [R::Value],
        full: &mut [R::Value],
        link: &Link,
        omission: Omission,
    ) {
        if !BY_LENGTH && link.is_aligned {
            let (firsts, others) = link.join.split_at(full.len());
            for ((neither, full), (&[_, begun], &[joined, _])) in
                neither.iter_mut().zip(&mut *full).zip(link.begin.iter().zip(firsts))
            {
                let unused = *neither;
                both[begun as usize] = self.ring.add(both[begun as usize], unused);
                *neither = if omission == Omission::Barred { *full } else { self.ring.add(unused, *full) };
                *full = both[joined as usize];
            }
            return self.add_along(full, both, others.iter().copied());
        }
        let earlier = link.closes.then(|| both.to_vec());
        self.add_along(both, neither, link.begin.iter().copied());
        self.pass(neither, full, omission);
        full.fill(R::Value::default());
        self.add_along(full, earlier.as_deref().unwrap_or(both), link.join.iter().copied());
    }

    /// Adds the states in which the cell was `full` to those in which it stays `unused`, and leaves the old counts of
    /// the second in place of the first.
    #[inline(always)]
    fn pass(self, unused: &mut [R::Value], full: &mut [R::Value], omission: Omission) {
        if omission == Omission::Free {
            for (unused, full) in unused.iter_mut().zip(full) {
                (*unused, *full) = (self.ring.add(*unused, *full), *unused);
            }
            return;
        }
        unused.swap_with_slice(full);
        if BY_LENGTH && omission == Omission::Counted {
            for (to, from) in unused.chunks_exact_mut(self.terms).zip(full.chunks_exact(self.terms)) {
                self.add(&mut to[1..], from);
            }
        }
    }

    /// The same for `. x`, which `x .` also turns into.
    #[inline(always)]
    fn slide(self, left: &[R::Value], right: &mut [R::Value], full: &mut [R::Value], omission: Omission) {
        if BY_LENGTH && omission == Omission::Counted {
            self.pass(right, full, omission);
            return self.add(right, left);
        }
        for ((&left, right), full) in left.iter().zip(right).zip(full) {
            let arriving = if omission == Omission::Barred { left } else { self.ring.add(left, *right) };
            (*right, *full) = (self.ring.add(arriving, *full), *right);
        }
    }
}

/// All sets of that many places, at most [`Board::STAGE`], the smallest first.
#[inline(always)]
fn sets_by_size(places: usize) -> &'static [u16] {
    static SETS: [u16; 2 << Board::STAGE] = {
        let (mut sets, mut filled, mut places) = ([0; 2 << Board::STAGE], 1, 0);
        while places <= Board::STAGE {
            let mut size_and_set = 0;
            while size_and_set < (places + 1) << places {
                let set: usize = size_and_set % (1 << places);
                if set.count_ones() as usize == size_and_set >> places {
                    sets[filled] = set as u16;
                    filled += 1;
                }
                size_and_set += 1;
            }
            places += 1;
        }
        sets
    };
    &SETS[1 << places..2 << places]
}

#[inline(always)]
fn pair<'a, V>(runs: &'a mut [&mut [V]], one: usize, other: usize) -> [&'a mut [V]; 2] {
    let [one, other] = runs.get_disjoint_mut([one >> 1, other >> 1]).expect("the plugs differ in two places");
    [one, other]
}
