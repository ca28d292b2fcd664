//! The cells as parts that are counted each by itself.
//!
//! Between two given ends the parts are the blocks of the chain, in *series*: a route is one route through each, so
//! their counts multiply. Otherwise they are alternatives, whose counts add up: a loop lies in one block, and a route
//! with a free end in one connected component.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::presolve::Question;
use crate::budget::{Budget, Lease};
use crate::engine::count::{Counts, Wanted, most_bits, reduced};
use crate::graph::{Distances, NONE, Window};
use crate::instance::Instance;
use crate::model::Stop;

pub(super) struct Decomposition {
    pub is_series: bool,
    /// The links that every route takes, each a block by itself, as a cell and the side it is left by.
    pub bridges: Vec<(u32, usize)>,
    pub parts: Vec<Part>,
    /// The counts before the first part: in series those of the bridges alone, and else none.
    pub first_counts: Counts,
    _memory: Lease,
}

pub(super) struct Part {
    pub instance: Instance,
    /// For each of its cells, the number in the whole.
    pub cells: Vec<u32>,
    pub wanted: Wanted,
    /// In series: the steps through the bridges, this part and those before it that can still add up to what is asked.
    useful: RangeInclusive<u64>,
}

/// What a part and its plans hold besides their arrays.
const BYTES_PER_PART: u64 = 2048;

impl Decomposition {
    /// `None` if it turns out that there is no route.
    pub fn new(question: &Question, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (whole, blocks, cells) = (&question.whole, &question.blocks, question.whole.cells() as usize);
        let _scratch = budget.reserve(20 * cells as u64)?;
        let is_series = whole.has_fixed_ends();
        // Cells with a given step tie the lengths of the blocks together, so with those all blocks are one part.
        let is_by_block = whole.is_loop || is_series && whole.timed.is_empty();
        let components = if is_by_block { Vec::new() } else { components(whole, budget)? };
        let cut_vertices = if is_by_block { &blocks.cut_vertices[..] } else { &[] };
        let for_each_member = |visit: &mut dyn FnMut(usize, u32)| {
            (0..whole.cells()).try_for_each(|cell| {
                match components.get(cell as usize) {
                    Some(&component) => visit(component as usize, cell),
                    None => blocks.at(cell, whole.neighbours(cell)).for_each(|block| visit(block as usize, cell)),
                }
                budget.check_at(cell as usize)
            })
        };

        let (mut sizes, mut required) = (vec![0u32; cells], vec![0u32; if is_series { 0 } else { cells }]);
        for_each_member(&mut |label, cell| {
            sizes[label] += 1;
            if !is_series {
                required[label] += u32::from(whole.required[cell as usize]);
            }
        })?;
        let all_required = whole.required_cells;
        let fewest = question.window.least as u32 + u32::from(!whole.is_loop);
        let (mut members, mut bridges, mut memory) = (Vec::new(), Vec::new(), budget.reserve(0)?);
        let mut bytes = 0;
        for (label, size) in sizes.iter_mut().enumerate() {
            budget.check_at(label)?;
            let ends = cut_vertices.get(label..label + 2).map_or(whole.ends(), |ends| [ends[0], ends[1]]);
            let is_part = match is_series {
                true => *size > if whole.timed.is_empty() { 2 } else { 1 },
                false => *size >= fewest && required[label] == all_required,
            };
            if is_part {
                bytes += BYTES_PER_PART + 4 * u64::from(*size);
                memory.resize(bytes)?;
                members.push((Vec::with_capacity(*size as usize), ends));
            } else if is_series && *size == 2 {
                bytes += 32;
                bridges
                    .extend(whole.sides(ends[0]).find(|&(_, next)| next == ends[1]).map(|(side, _)| (ends[0], side)));
            }
            *size = if is_part { members.len() as u32 - 1 } else { NONE };
        }
        memory.resize(bytes)?;
        let mut part_of = sizes;
        for_each_member(&mut |label, cell| {
            if let Some((cells, _)) = members.get_mut(part_of[label] as usize) {
                cells.push(cell);
            }
        })?;

        let mut parts = Vec::with_capacity(members.len());
        for (cells, ends) in members {
            budget.check()?;
            parts.push(Part::new(question, cells, ends, &mut part_of, budget)?);
        }
        let mut decomposition = Self { is_series, bridges, parts, first_counts: Counts::new(), _memory: memory };
        Ok((!is_series || decomposition.share_out_steps(question, budget)?).then_some(decomposition))
    }

    /// Narrows the lengths of parts in series to those that can add up to what is asked, and says whether any can.
    fn share_out_steps(&mut self, question: &Question, budget: &Budget) -> Result<bool, Stop> {
        let bridges = if question.is_by_length { self.bridges.len() as u64 } else { 0 };
        self.first_counts.insert(bridges, BigUint::from(1u32));
        if !question.is_by_length {
            return Ok(true);
        }
        let from_start = question.whole.distances(question.whole.start, false, budget)?.to;
        let least = |part: &Part| {
            let [start, goal] = part.instance.ends().map(|end| from_start[part.cells[end as usize] as usize]);
            goal - start
        };
        let mut least_after: u64 = self.parts.iter().map(least).sum();
        let mut most_after: u64 = self.parts.iter().map(|part| part.instance.steps_through_all()).sum();
        let (shortest, longest) = (bridges + least_after, bridges + most_after);
        let Window { least: lower, most: upper } = question.window.within(Window { least: shortest, most: longest });
        if lower > upper {
            return Ok(false);
        }
        for part in &mut self.parts {
            let (least, most) = (least(part), part.instance.steps_through_all());
            (least_after, most_after) = (least_after - least, most_after - most);
            part.want(least.max(lower.saturating_sub(longest - most))..=most.min(upper - (shortest - least)));
            part.useful = lower.saturating_sub(most_after)..=upper - least_after;
        }
        Ok(true)
    }

    /// The counts of a part and all `before` it, from those and its `own`.
    pub fn extend(&self, part: &Part, before: &Counts, own: &Counts, budget: &Budget) -> Result<(Counts, Lease), Stop> {
        let (mut counts, mut memory, mut unchecked) = (Counts::new(), budget.reserve(0)?, 0);
        let bits_of = |counts: &Counts| counts.values().map(BigUint::bits).max().unwrap_or(0);
        let term_bytes = 96 + (bits_of(before) + bits_of(own)) / 4;
        if self.is_series {
            for (&steps, count) in before.range(..=part.useful.end()) {
                memory.resize((counts.len() + own.len()) as u64 * term_bytes)?;
                for (more, ways) in own.range(part.useful.start().saturating_sub(steps)..=part.useful.end() - steps) {
                    *counts.entry(steps + more).or_default() += count * ways;
                    unchecked += term_bytes;
                    if unchecked > 1 << 16 {
                        unchecked = 0;
                        budget.check()?;
                    }
                }
            }
        } else {
            memory.resize((before.len() + own.len()) as u64 * term_bytes)?;
            before.iter().chain(own).for_each(|(&steps, count)| *counts.entry(steps).or_default() += count);
        }
        counts.values_mut().for_each(|count| *count = reduced(std::mem::take(count), part.wanted.modulus));
        Ok((counts, memory))
    }
}

impl Part {
    fn new(
        question: &Question,
        cells: Vec<u32>,
        ends: [u32; 2],
        scratch: &mut [u32],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let instance = question.whole.induced(&cells, ends, scratch, budget)?;
        // Two routes with the same ends differ by a sum of cycles.
        let links = (0..instance.cells()).flat_map(|cell| instance.neighbours(cell)).count() / 2;
        let bits =
            (links + 1 - cells.len()) as u64 + instance.free_ends() as u64 * (u64::from(cells.len().ilog2()) + 1);
        let (most, wanted) = (instance.steps_through_all(), Wanted { steps: None, modulus: question.modulus, bits });
        let mut part = Self { instance, cells, wanted, useful: 0..=0 };
        if question.is_by_length && !question.whole.has_fixed_ends() {
            part.want(question.window.least..=question.window.most.min(most));
        }
        Ok(part)
    }

    fn want(&mut self, steps: RangeInclusive<u64>) {
        self.wanted.bits = self.wanted.bits.min(most_bits(&self.instance, *steps.end()));
        self.wanted.steps = Some(steps);
    }
}

/// For each cell, the first cell of its connected component.
fn components(whole: &Instance, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (mut labels, mut search) =
        (vec![NONE; whole.cells() as usize], Distances::new(whole.cells() as usize, budget)?);
    for first in 0..whole.cells() {
        if labels[first as usize] == NONE {
            search.search([first], NONE, |cell, _| whole.neighbours(cell).map(|next| (next, 1)), budget)?;
            search.reached.iter().for_each(|&cell| labels[cell as usize] = first);
        }
    }
    Ok(labels)
}
