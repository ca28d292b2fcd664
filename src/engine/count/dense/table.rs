//! The flat array of counts, and how threads share it.

use std::ops::Range;

use super::board::Stage;
use super::parallel::{in_parallel, threads_for};
use super::update::{Group, Kernel};
use super::words::{Dictionary, Rewrite};
use crate::budget::Budget;
use crate::cpu;
use crate::engine::count::meter::Meter;
use crate::engine::count::rings::Word;
use crate::model::Stop;

const BATCHES_PER_THREAD: usize = 8;

/// Words that are cleared or copied between looks at the budget.
const CHUNK: usize = 1 << 16;

/// A group with more updates than this looks at the budget before each cell.
const LONG_GROUP: f64 = 1e6;

/// A count for every state of the cut, with no keys and no gaps.
///
/// A state is a set of places that hold a plug, and a word for them. Its index is the number of states with a smaller
/// set, plus the number of its word. The full states follow the others, in the same order.
pub(super) struct Table<'a, W> {
    pub dictionary: &'a Dictionary,
    pub width: usize,
    /// The words that a run has for each of its states. Counts that need fewer lie close together at its beginning.
    pub room: usize,
    values: Vec<W>,
}

type Runs<'a, W> = [Vec<&'a mut [W]>; 2];

/// Work on the runs of a group, while they are in the cache.
pub(super) type Visit<'a, W> = Option<&'a (dyn Fn(&mut Group<W>) + Sync)>;

impl<'a, W: Word> Table<'a, W> {
    /// All zeros. The caller has leased the memory.
    pub fn new(dictionary: &'a Dictionary, width: usize, room: usize, budget: &Budget) -> Result<Self, Stop> {
        let states = |places| plug_sets(dictionary, places).map(|set| dictionary.words(ones(set))).sum::<usize>();
        let length = (states(width) + states(width - 1)) * room;

        // A fresh page that is read before it is written faults twice, and the second fault stalls every thread.
        let mut values = allocated(length)?;
        in_parallel(threads_for(4.0 * length as f64, budget), values.chunks_mut(CHUNK), budget, |chunk| {
            chunk.fill(W::default());
            budget.check()
        })?;
        Ok(Self { dictionary, width, room, values })
    }

    /// A copy. The caller has leased the memory.
    pub fn copy(&self, budget: &Budget) -> Result<Self, Stop> {
        let mut values = allocated(self.values.len())?;
        let chunks = values.chunks_mut(CHUNK).zip(self.values.chunks(CHUNK));
        in_parallel(threads_for(4.0 * self.values.len() as f64, budget), chunks, budget, |(to, from)| {
            to.copy_from_slice(from);
            budget.check()
        })?;
        Ok(Self { values, ..*self })
    }

    /// The counts from the first word for these plugs on.
    pub fn run(&mut self, plugs: u32) -> &mut [W] {
        let earlier = plug_sets(self.dictionary, self.width).take(plugs as usize >> 1);
        let index: usize = earlier.map(|set| self.dictionary.words(ones(set))).sum();
        &mut self.values[index * self.room..]
    }

    /// The runs of the ordinary states and of the full ones, those of each [`Group`] of the `window` side by side.
    fn runs(&mut self, window: Range<usize>) -> Runs<'_, W> {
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

    /// The columns whose plugs the cells of a stage can change.
    fn window(&self, stage: &Stage) -> Range<usize> {
        stage.columns.start.min(self.width - 2)..self.width.min(stage.columns.end + 1)
    }

    /// Moves the cut past the cells of a stage. Each group that can hold a route is visited `before` and `after`.
    pub fn sweep(
        &mut self,
        stage: &Stage,
        kernel: &dyn Kernel<W>,
        [before, after]: [Visit<W>; 2],
        meter: Meter,
    ) -> Result<(), Stop> {
        let (dictionary, window, work) = (self.dictionary, self.window(stage), stage.work * self.room as f64);
        let mut runs = self.runs(window.clone());
        let groups = groups(&mut runs, dictionary, stage, window).collect();
        for_each_group(groups, work, meter, |group, is_long| {
            before.inspect(|visit| visit(group));
            for column in stage.columns.clone() {
                if is_long {
                    meter.budget.check()?;
                }
                kernel.sweep_cell(group, &stage.row, column);
            }
            after.inspect(|visit| visit(group));
            Ok(())
        })
    }

    /// Visits each group of a stage together with the same group of the `other` table.
    pub fn for_each_pair(
        &mut self,
        other: &mut Self,
        stage: &Stage,
        meter: Meter,
        visit: impl for<'g, 'r> Fn(&mut [Group<'g, 'r, W>; 2], bool) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let (dictionary, window, work) = (self.dictionary, self.window(stage), stage.work * self.room as f64);
        let mut runs = [self.runs(window.clone()), other.runs(window.clone())];
        let [own, others] = runs.each_mut().map(|runs| groups(runs, dictionary, stage, window.clone()));
        let pairs = own.zip(others).map(|((outside, own), (_, other))| (outside, [own, other])).collect();
        for_each_group(pairs, 3.0 * work, meter, visit)
    }

    /// The table after the cell in `column`, which the sweep has come to, is made an end of the route.
    pub fn with_end(
        mut self,
        column: usize,
        next: &'a Dictionary,
        kernel: &dyn Kernel<W>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut after = Self::new(next, self.width, self.room, budget)?;
        self.across_end(&mut after, column, budget, |before, after, rewrite| kernel.add_run(after, before, rewrite))?;
        Ok(after)
    }

    /// Visits the runs of this table with those that they become in the table `after` an end in `column`.
    ///
    /// An end takes exactly one link. If it has none yet it becomes a plug, and if it has one it is full.
    pub fn across_end(
        &mut self,
        after: &mut Self,
        column: usize,
        budget: &Budget,
        visit: impl Fn(&mut [W], &mut [W], &Rewrite),
    ) -> Result<(), Stop> {
        let (dictionary, next, width) = (self.dictionary, after.dictionary, self.width);
        let ([mut old, _], [mut runs, mut full_runs]) = (self.runs(0..width), after.runs(0..width));
        let (here, earlier) = (1 << column, (1 << column) - 1);
        let kind = |&set: &usize| (ones(set), ones(set & earlier), set & here != 0);
        let mut sets: Vec<usize> = plug_sets(dictionary, width).collect();
        sets.sort_by_cached_key(kind);
        for alike in sets.chunk_by(|one, other| kind(one) == kind(other)) {
            let rewrite = match kind(&alike[0]) {
                (plugs, before, true) => dictionary.finish_at_end(next, plugs, before),
                (plugs, before, false) => dictionary.begin_at_end(next, plugs, before),
            };
            for (index, &set) in alike.iter().enumerate() {
                if index % 64 == 0 {
                    budget.check()?;
                }
                let target = match set & here != 0 {
                    true => &mut full_runs[(set & earlier | set >> (column + 1) << column) >> 1],
                    false => &mut runs[(set | here) >> 1],
                };
                visit(old[set >> 1], target, &rewrite);
            }
        }
        Ok(())
    }
}

/// Zeros that no page has been touched for yet.
fn allocated<W: Word>(length: usize) -> Result<Vec<W>, Stop> {
    // A limit set above what the system grants must not abort the process.
    let mut probe = Vec::<W>::new();
    probe.try_reserve_exact(length).map_err(|_| Stop::needing(length as u64 * size_of::<W>() as u64))?;
    drop(std::hint::black_box(probe));
    Ok(vec![W::default(); length])
}

/// The groups that can hold a route, each with its plugs outside the window.
fn groups<'a, 'b, W>(
    [runs, full_runs]: &'a mut Runs<'b, W>,
    dictionary: &'a Dictionary,
    stage: &Stage,
    window: Range<usize>,
) -> impl Iterator<Item = (usize, Group<'a, 'b, W>)> + use<'a, 'b, W> {
    let (first_column, columns) = (window.start, window.len());
    let earlier = (1 << first_column) - 1;
    let places = stage.row.places(stage.columns.start) as usize;
    let places_outside = places >> window.end << first_column | places & earlier;
    let groups = runs.chunks_mut(1 << (columns - 1)).zip(full_runs.chunks_mut(1 << (columns - 2))).enumerate();
    groups.filter(move |(outside, _)| outside & !places_outside == 0).map(move |(outside, (runs, full_runs))| {
        let (plugs_before, plugs_outside) = (ones(outside & earlier), ones(outside));
        (outside, Group { dictionary, runs, full_runs, first_column, columns, plugs_before, plugs_outside })
    })
}

/// Shares the groups among the threads. `visit` is told whether a group is so long that it must look at the budget.
fn for_each_group<G: Send>(
    mut groups: Vec<(usize, G)>,
    work: f64,
    meter: Meter,
    visit: impl Fn(&mut G, bool) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    // Neighbouring groups share cache lines, so a thread takes a batch of them. The batches with the most plugs are
    // the largest, and go first so that the threads end together.
    let (threads, count) = (threads_for(work, meter.budget), groups.len());
    let batch = (count / (BATCHES_PER_THREAD * threads).next_power_of_two()).max(1);
    let mut batches: Vec<_> = groups.chunks_mut(batch).collect();
    batches.sort_by_key(|groups| groups[0].0.count_zeros());
    in_parallel(threads, batches.into_iter().enumerate(), meter.budget, |(earlier_batches, groups)| {
        for (index, (_, group)) in (earlier_batches * batch..).zip(groups) {
            meter.reached(index as f64 / count as f64)?;
            visit(group, work / count as f64 > LONG_GROUP)?;
        }
        Ok(())
    })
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
