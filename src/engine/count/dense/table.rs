//! The flat array of counts, and how threads share it.

use std::ops::Range;

use super::board::Stage;
use super::parallel::{in_parallel, threads_for};
use super::update::{Group, Kernel};
use super::words::Dictionary;
use crate::budget::Budget;
use crate::cpu;
use crate::engine::count::meter::Meter;
use crate::engine::count::rings::Word;
use crate::model::Stop;

const BATCHES_PER_THREAD: usize = 8;

/// A group with more updates than this looks at the budget before each cell.
const LONG_GROUP: f64 = 1e6;

/// A count for every state of the cut, with no keys and no gaps.
///
/// A state is a set of places that hold a plug, and a word for them. Its index is the number of states with a smaller
/// set, plus the number of its word. The full states follow the others, in the same order.
pub(super) struct Table<'a, W> {
    dictionary: &'a Dictionary,
    width: usize,
    /// The words that a run has for each of its states. Counts that need fewer lie close together at its beginning.
    room: usize,
    values: Vec<W>,
}

/// Work on the runs of a group, while they are in the cache.
pub(super) type Visit<'a, W> = Option<&'a (dyn Fn(&mut Group<W>) + Sync)>;

impl<'a, W: Word> Table<'a, W> {
    /// All zeros. The caller has leased the memory.
    pub fn new(dictionary: &'a Dictionary, width: usize, room: usize, budget: &Budget) -> Result<Self, Stop> {
        let states = |places| plug_sets(dictionary, places).map(|set| dictionary.words(ones(set))).sum::<usize>();
        let length = (states(width) + states(width - 1)) * room;

        // A limit set above what the system grants must not abort the process.
        let mut probe = Vec::<W>::new();
        probe.try_reserve_exact(length).map_err(|_| Stop::needing(length as u64 * size_of::<W>() as u64))?;
        drop(std::hint::black_box(probe));

        // A fresh page that is read before it is written faults twice, and the second fault stalls every thread.
        let mut values = vec![W::default(); length];
        in_parallel(threads_for(4.0 * length as f64, budget), values.chunks_mut(1 << 16), budget, |chunk| {
            chunk.fill(W::default());
            budget.check()
        })?;
        Ok(Self { dictionary, width, room, values })
    }

    /// The room of the first word for these plugs.
    pub fn first_state(&mut self, plugs: u32) -> &mut [W] {
        let earlier = plug_sets(self.dictionary, self.width).take(plugs as usize >> 1);
        let index: usize = earlier.map(|set| self.dictionary.words(ones(set))).sum();
        &mut self.values[index * self.room..][..self.room]
    }

    /// The runs of the ordinary states and of the full ones, those of each [`Group`] of the `window` side by side.
    fn runs(&mut self, window: Range<usize>) -> [Vec<&mut [W]>; 2] {
        let mut rest = &mut self.values[..];
        [0, 1].map(|removed| {
            let (places, columns) = (self.width - removed, window.len() - removed);
            let mut runs: Vec<&mut [W]> = std::iter::repeat_with(Default::default).take(1 << (places - 1)).collect();
            cpu::tuned(
                #[inline(always)]
                || {
                    for set in plug_sets(self.dictionary, places) {
                        let (before, later) = (set & ((1 << window.start) - 1), set >> window.start);
                        let outside = later >> columns << window.start | before;
                        let length = self.dictionary.words(ones(set)) * self.room;
                        (runs[(outside << columns | later & ((1 << columns) - 1)) >> 1], rest) =
                            std::mem::take(&mut rest).split_at_mut(length);
                    }
                },
            );
            runs
        })
    }

    /// Moves the cut past the cells of a stage. Each group that can hold a route is visited `before` and `after`.
    pub fn sweep(
        &mut self,
        stage: &Stage,
        kernel: &dyn Kernel<W>,
        [before, after]: [Visit<W>; 2],
        meter: Meter,
    ) -> Result<(), Stop> {
        let (dictionary, work) = (self.dictionary, stage.work * self.room as f64);
        let window = stage.columns.start.min(self.width - 2)..self.width.min(stage.columns.end + 1);
        let (first_column, columns) = (window.start, window.len());
        let earlier = (1 << first_column) - 1;
        let places = stage.row.places(stage.columns.start) as usize;
        let places_outside = places >> window.end << first_column | places & earlier;

        let [mut runs, mut full_runs] = self.runs(window);
        let groups = runs.chunks_mut(1 << (columns - 1)).zip(full_runs.chunks_mut(1 << (columns - 2))).enumerate();
        let mut groups: Vec<_> = groups.filter(|(outside, _)| outside & !places_outside == 0).collect();
        // Neighbouring groups share cache lines, so a thread takes a batch of them. The batches with the most plugs are
        // the largest, and go first so that the threads end together.
        let (threads, count) = (threads_for(work, meter.budget), groups.len());
        let batch = (count / (BATCHES_PER_THREAD * threads).next_power_of_two()).max(1);
        let mut batches: Vec<_> = groups.chunks_mut(batch).collect();
        batches.sort_by_key(|groups| groups[0].0.count_zeros());
        in_parallel(threads, batches.into_iter().enumerate(), meter.budget, |(earlier_batches, groups)| {
            for (index, &mut (outside, (ref mut runs, ref mut full_runs))) in (earlier_batches * batch..).zip(groups) {
                let (plugs_before, plugs_outside) = (ones(outside & earlier), ones(outside));
                let mut group =
                    Group { dictionary, runs, full_runs, first_column, columns, plugs_before, plugs_outside };
                before.inspect(|visit| visit(&mut group));
                for column in stage.columns.clone() {
                    if column == stage.columns.start || work / count as f64 > LONG_GROUP {
                        meter.reached(index as f64 / count as f64)?;
                    }
                    kernel.sweep_cell(&mut group, &stage.row, column);
                }
                after.inspect(|visit| visit(&mut group));
            }
            Ok(())
        })
    }

    /// The table after the cell in `column`, which the sweep has come to, is made an end of the route.
    ///
    /// An end takes exactly one link. If it has none yet it becomes a plug, and if it has one it is full.
    pub fn with_end(
        mut self,
        column: usize,
        next: &'a Dictionary,
        kernel: &dyn Kernel<W>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (dictionary, width) = (self.dictionary, self.width);
        let mut table = Self::new(next, width, self.room, budget)?;
        let ([mut old, _], [mut runs, mut full_runs]) = (self.runs(0..width), table.runs(0..width));
        let (here, earlier) = (1 << column, (1 << column) - 1);
        let kind = |&set: &usize| (ones(set), ones(set & earlier), set & here != 0);
        let mut sets: Vec<usize> = plug_sets(dictionary, width).collect();
        sets.sort_by_cached_key(kind);
        for alike in sets.chunk_by(|one, other| kind(one) == kind(other)) {
            let (plugs, before, has_link) = kind(&alike[0]);
            let rewrite =
                if has_link { dictionary.absorb(next, plugs, before) } else { dictionary.sprout(next, plugs, before) };
            for (index, &set) in alike.iter().enumerate() {
                if index % 64 == 0 {
                    budget.check()?;
                }
                let target = match has_link {
                    true => &mut full_runs[(set & earlier | set >> (column + 1) << column) >> 1],
                    false => &mut runs[(set | here) >> 1],
                };
                kernel.add_run(target, old[set >> 1], &rewrite);
            }
        }
        Ok(table)
    }
}

#[inline(always)]
fn ones(set: usize) -> usize {
    set.count_ones() as usize
}

/// The sets of places, ascending, whose size has the parity of the words.
#[inline(always)]
fn plug_sets(dictionary: &Dictionary, places: usize) -> impl Iterator<Item = usize> + use<> {
    let loose = dictionary.language.loose;
    (0..1 << (places - 1)).map(move |high| (high << 1) | ((ones(high) + loose) % 2))
}
