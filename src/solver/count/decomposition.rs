//! The cells as parts that are counted each by itself.
//!
//! Between two given ends the parts are the blocks of the chain, in *series*: a route is one route through each, so
//! their counts multiply. Otherwise they are alternatives, whose counts add up: a loop lies in one block, and a route
//! with a free end in one connected component.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::presolve::{Lengths, Question};
use crate::budget::{Budget, Lease};
use crate::engine::count::{Counts, Wanted, reduced};
use crate::graph::{Chain, Graph, NONE, Subinstance, all_blocks};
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
    pub instance: Subinstance,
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
        let (whole, graph) = (&question.whole, &question.whole.graph);
        let _scratch = budget.reserve(20 * graph.cells() as u64)?;
        let is_series = !whole.ends().contains(&NONE);
        // A link belongs to the higher label of its two cells.
        let [labels, cut_vertices] = match (is_series, whole.is_loop) {
            (true, _) => match chain_labels(whole, budget)? {
                Some(chain) => chain,
                None => return Ok(None),
            },
            (_, true) => [all_blocks(&graph.next, budget)?, Vec::new()],
            (_, false) => [components(graph, budget)?, Vec::new()],
        };

        let (mut sizes, mut required) =
            (vec![0u32; graph.cells()], vec![0u32; if is_series { 0 } else { graph.cells() }]);
        for_each_member(graph, &labels, budget, |label, cell| {
            sizes[label] += 1;
            if !is_series {
                required[label] += u32::from(whole.required[cell as usize]);
            }
        })?;
        let all_required = whole.required_cells().count() as u32;
        let fewest = match question.lengths.only() {
            Some(steps) => steps as u32 + u32::from(!whole.is_loop),
            None => 1 + 3 * u32::from(whole.is_loop),
        };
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
                    .extend(graph.sides(ends[0]).find(|&(_, next)| next == ends[1]).map(|(side, _)| (ends[0], side)));
            }
            *size = if is_part { members.len() as u32 - 1 } else { NONE };
        }
        memory.resize(bytes)?;
        let mut part_of = sizes;
        for_each_member(graph, &labels, budget, |label, cell| {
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
        let bridges = if question.lengths == Lengths::Together { 0 } else { self.bridges.len() as u64 };
        self.first_counts.insert(bridges, BigUint::from(1u32));
        if question.lengths == Lengths::Together {
            return Ok(true);
        }
        let from_start = question.whole.graph.distances(question.whole.graph.start, budget)?;
        let least = |part: &Part| {
            let [start, goal] = part.instance.ends().map(|end| from_start[part.cells[end as usize] as usize]);
            u64::from(goal - start)
        };
        let mut least_after: u64 = self.parts.iter().map(least).sum();
        let mut most_after: u64 = self.parts.iter().map(|part| part.instance.most_steps()).sum();
        let (shortest, longest) = (bridges + least_after, bridges + most_after);
        let (lower, upper) = question.lengths.only().map_or((shortest, longest), |steps| (steps, steps));
        if upper < shortest || lower > longest {
            return Ok(false);
        }
        for part in &mut self.parts {
            let (least, most) = (least(part), part.instance.most_steps());
            (least_after, most_after) = (least_after - least, most_after - most);
            part.want(least.max(lower.saturating_sub(longest - most))..=most.min(upper - (shortest - least)));
            part.useful = lower.saturating_sub(most_after)..=upper - least_after;
        }
        Ok(true)
    }

    /// The counts of a part and all `before` it, from those and its `own`.
    pub fn extend(&self, part: &Part, before: &Counts, own: &Counts, budget: &Budget) -> Result<(Counts, Lease), Stop> {
        let (mut counts, mut memory, mut unchecked) = (Counts::new(), budget.reserve(0)?, 0);
        let most_bits = |counts: &Counts| counts.values().map(BigUint::bits).max().unwrap_or(0);
        let term_bytes = 96 + (most_bits(before) + most_bits(own)) / 4;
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
        let mut instance = question.whole.induced(&cells, ends, scratch, budget)?;
        let [start, goal] = instance.ends();
        // An end that stands in its place says nothing of the order.
        instance.order.pop_if(|&mut last| last == goal);
        if instance.order.first() == Some(&start) {
            instance.order.remove(0);
        }
        // Two routes with the same ends differ by a sum of cycles.
        let links = instance.graph.next.iter().flatten().filter(|&&next| next != NONE).count() / 2;
        let bits =
            (links + 1 - cells.len()) as u64 + instance.free_ends() as u64 * (u64::from(cells.len().ilog2()) + 1);
        let (most, wanted) = (instance.most_steps(), Wanted { steps: None, modulus: question.modulus, bits });
        let mut part = Self { instance, cells, wanted, useful: 0..=0 };
        match question.lengths {
            Lengths::Together => {}
            Lengths::Apart => part.wanted.steps = Some(0..=most),
            Lengths::Only(steps) => part.want(steps..=steps),
        }
        Ok(part)
    }

    fn want(&mut self, steps: RangeInclusive<u64>) {
        // A route has at most three ways on from each cell.
        let starts = if self.instance.graph.start == NONE { u64::from(self.cells.len().ilog2()) + 1 } else { 0 };
        self.wanted.bits = self.wanted.bits.min(steps.end() * 8 / 5 + 2 + starts);
        self.wanted.steps = Some(steps);
    }
}

/// Each cell's block in the chain, and the cut vertices, unless they leave no route that keeps the rules.
/// Cells with a given step tie the lengths of the blocks together, so with those all blocks get one label.
fn chain_labels(whole: &Subinstance, budget: &Budget) -> Result<Option<[Vec<u32>; 2]>, Stop> {
    let graph = &whole.graph;
    let Some(Chain { mut block_of, cut_vertices, .. }) = Chain::find(&graph.next, graph.start, graph.goal, budget)?
    else {
        return Ok(None);
    };
    // A cut vertex comes after the rest of its block.
    let turn = |&cell: &u32| {
        let block = block_of[cell as usize];
        (cell != graph.start, block, cut_vertices.get(block as usize + 1) == Some(&cell))
    };
    if whole.required_cells().any(|cell| block_of[cell as usize] == NONE) || !whole.order.iter().map(turn).is_sorted() {
        return Ok(None);
    }
    if whole.timed.is_empty() {
        return Ok(Some([block_of, cut_vertices]));
    }
    block_of.iter_mut().filter(|block| **block != NONE).for_each(|block| *block = 0);
    Ok(Some([block_of, Vec::new()]))
}

/// For each cell, the first cell of its connected component.
fn components(graph: &Graph, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (mut labels, mut pending, mut labelled) = (vec![NONE; graph.cells()], Vec::new(), 0);
    for first in 0..graph.cells() as u32 {
        pending.push(first);
        while let Some(cell) = pending.pop() {
            if labels[cell as usize] == NONE {
                labels[cell as usize] = first;
                pending.extend(graph.sides(cell).map(|(_, next)| next).filter(|&next| labels[next as usize] == NONE));
                labelled += 1;
                budget.check_at(labelled)?;
            }
        }
    }
    Ok(labels)
}

/// Visits the cells in ascending order, each with its own label and every other that one of its links has.
fn for_each_member(
    graph: &Graph,
    labels: &[u32],
    budget: &Budget,
    mut visit: impl FnMut(usize, u32),
) -> Result<(), Stop> {
    for (cell, &own) in (0u32..).zip(labels).filter(|&(_, &own)| own != NONE) {
        budget.check_at(cell as usize)?;
        visit(own as usize, cell);
        let around = graph.next[cell as usize].map(|next| labels.get(next as usize).copied().unwrap_or(NONE));
        for (side, &label) in around.iter().enumerate() {
            if label > own && label != NONE && !around[..side].contains(&label) {
                visit(label as usize, cell);
            }
        }
    }
    Ok(())
}
