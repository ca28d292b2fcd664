//! Counts carried through layers, forward and backward.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::layers::{Growth, Layer};
use super::meter::Meter;
use super::rings::{Large, Ring};
use super::wanted::{Counts, Wanted, from_limbs};
use crate::budget::{Budget, Halt, Lease};
use crate::cpu;
use crate::engine::frontier::{Arc, CHOICES};
use crate::model::Stop;

/// Words added between looks at the budget.
const STRETCH: usize = 1 << 18;

/// Makes the layers, one after the other.
pub(super) trait Source {
    /// The next layer, given the counts so far, with the share of the work that is done after it.
    fn next(&mut self, counts: &Values) -> Result<Option<(&Layer, f64)>, Halt>;
}

/// The number of paths, by length.
pub(super) fn count(source: &mut dyn Source, wanted: &Wanted, meter: Meter) -> Result<Counts, Halt> {
    let (mut values, mut next) = (Values::first(meter.budget)?, Values::first(meter.budget)?);
    while let Some((layer, done)) = source.next(&values)? {
        next.follow(&values, layer, wanted.modulus, meter.budget)?;
        std::mem::swap(&mut values, &mut next);
        meter.reached(done)?;
    }
    Ok(wanted.select(values.of_last_state()))
}

/// A state's counts: one for each of `terms` lengths from `least` on, which lie `1 << shift` apart.
#[derive(Clone, Copy)]
struct Span {
    least: u32,
    terms: u32,
    first: usize,
}

impl Span {
    const EMPTY: Self = Self { least: 0, terms: 0, first: 0 };

    /// The lengths after `gain` more steps, cut down to the `useful` ones.
    #[inline(always)]
    fn grown(self, gain: u32, useful: &RangeInclusive<u32>, shift: u32) -> Option<Self> {
        let least = self.least + gain;
        let skipped = (useful.start().saturating_sub(least) + shift) >> shift;
        let end = self.terms.min((useful.end().checked_sub(least)? >> shift) + 1);
        (skipped < end).then(|| Self {
            least: least + (skipped << shift),
            terms: end - skipped,
            first: self.first + skipped as usize,
        })
    }

    #[inline(always)]
    fn cover(&mut self, other: Self, shift: u32) {
        let own = if self.terms == 0 { other } else { *self };
        debug_assert_eq!(own.least & shift, other.least & shift);
        self.least = own.least.min(other.least);
        let end = (own.least + (own.terms << shift)).max(other.least + (other.terms << shift));
        self.terms = (end - self.least) >> shift;
    }
}

/// Where the counts of each state lie.
#[derive(Clone, Default)]
struct Layout {
    /// Empty where lengths are not told apart: then each state has one count, at length 0.
    spans: Vec<Span>,
    /// 1 where the lengths of a state agree in parity, and else 0.
    shift: u32,
    counts: usize,
}

impl Layout {
    #[inline(always)]
    fn span(&self, state: usize) -> Span {
        self.spans.get(state).copied().unwrap_or(Span { least: 0, terms: 1, first: state })
    }

    #[inline(always)]
    fn grown(&self, state: usize, choice: u8, growth: &Growth) -> Option<Span> {
        self.span(state).grown(growth.gain(choice), &growth.useful, growth.keeps_parity.into())
    }

    /// Visits each arc with the counts that it joins: the first in this layout, the first in that `after` the layer,
    /// and how many. Each count is `effort` words of work.
    #[inline(always)]
    fn for_each_arc(
        &self,
        after: &Self,
        layer: &Layer,
        effort: usize,
        budget: &Budget,
        mut visit: impl FnMut(Arc, usize, usize, usize),
    ) -> Result<(), Stop> {
        let mut unchecked = 0;
        for &arc in &layer.arcs {
            let (from, to, terms) = match &layer.lengths {
                None => (arc.from(), arc.to as usize, 1),
                Some(growth) => {
                    let Some(from) = self.grown(arc.from(), arc.choice(), growth) else { continue };
                    let to = after.spans[arc.to as usize];
                    (from.first, to.first + ((from.least - to.least) >> after.shift) as usize, from.terms as usize)
                }
            };
            visit(arc, from, to, terms);
            unchecked = terms.saturating_mul(effort).saturating_add(unchecked);
            if unchecked > STRETCH {
                unchecked = 0;
                budget.check()?;
            }
        }
        Ok(())
    }
}

/// The number of paths to each state of a layer, or from it.
pub(super) struct Values {
    layout: Layout,
    /// Each count is `limbs` words, the lowest first.
    words: Vec<u64>,
    limbs: usize,
    memory: Lease,
}

impl Values {
    /// Before the first layer: one path, in state 0.
    pub fn first(budget: &Budget) -> Result<Self, Stop> {
        let layout = Layout { counts: 1, ..Layout::default() };
        Ok(Self { layout, words: vec![1], limbs: 1, memory: budget.reserve(0)? })
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of::<Span>() * self.layout.spans.capacity() + 8 * self.words.capacity()) as u64
    }

    pub fn states(&self) -> usize {
        if self.layout.spans.is_empty() { self.layout.counts } else { self.layout.spans.len() }
    }

    /// Whether that choice can lead from the state to a useful length.
    #[inline(always)]
    pub fn is_useful(&self, state: usize, choice: u8, growth: &Growth) -> bool {
        self.layout.grown(state, choice, growth).is_some()
    }

    pub fn get(&self, state: usize, length: u32) -> BigUint {
        let span = self.layout.span(state).grown(0, &(length..=length), self.layout.shift);
        span.map_or(BigUint::ZERO, |span| from_limbs(&self.words[span.first * self.limbs..][..self.limbs]))
    }

    /// Each length of the last state, with the index of its count.
    fn last_lengths(&self) -> impl Iterator<Item = (u64, usize)> + use<> {
        let span = self.states().checked_sub(1).map_or(Span::EMPTY, |state| self.layout.span(state));
        let shift = self.layout.shift;
        (0..span.terms).map(move |term| (u64::from(span.least + (term << shift)), span.first + term as usize))
    }

    pub fn of_last_state(&self) -> impl Iterator<Item = (u64, BigUint)> {
        self.last_lengths().map(|(length, index)| (length, from_limbs(&self.words[index * self.limbs..][..self.limbs])))
    }

    /// Becomes the counts after `layer`, given those `before` it.
    pub fn follow(&mut self, before: &Self, layer: &Layer, modulus: Option<u64>, budget: &Budget) -> Result<(), Stop> {
        self.lay_out(before, layer, budget)?;
        self.sum::<false>(before, layer, modulus, budget)
    }

    /// The ways to finish from the states of these, the last counts: none but from the last state, which has `weights`.
    pub fn ending_with(&self, weights: &Counts, budget: &Budget) -> Result<Self, Stop> {
        let limbs = weights.values().map(|weight| weight.bits().div_ceil(64) as usize).fold(1, usize::max);
        let mut ending = Self { layout: self.layout.clone(), words: Vec::new(), limbs, memory: budget.reserve(0)? };
        ending.clear(budget)?;
        for (length, index) in self.last_lengths() {
            let digits = weights.get(&length).into_iter().flat_map(BigUint::iter_u64_digits);
            ending.words[index * limbs..].iter_mut().zip(digits).for_each(|(word, digit)| *word = digit);
        }
        Ok(ending)
    }

    /// Becomes the ways to finish from before `layer`, given those from `after` it and the ways to get `there`.
    pub fn precede(
        &mut self,
        there: &Self,
        layer: &Layer,
        after: &Self,
        modulus: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.layout.clone_from(&there.layout);
        self.sum::<true>(after, layer, modulus, budget)
    }

    /// The paths through the arcs of a layer, summed by label, given the ways to finish `after` it. Those of the
    /// choice 0 are left out.
    pub fn flows(&self, layer: &Layer, after: &Self, budget: &Budget) -> Result<Vec<(u32, BigUint)>, Stop> {
        let (by_state, limbs) = (!layer.labels.is_empty(), self.limbs + after.limbs + 1);
        let sums = if by_state { layer.states } else { CHOICES };
        let _scratch = budget.reserve((sums * (16 * limbs + 48)) as u64)?;
        let mut sums = vec![0; sums * limbs];
        cpu::tuned(
            #[inline(always)]
            || {
                let add = |arc: Arc, from: usize, to: usize, terms: usize| {
                    let index = if by_state { arc.to as usize } else { arc.choice().into() };
                    if by_state || index != 0 {
                        let there = self.words[from * self.limbs..].chunks_exact(self.limbs).take(terms);
                        for (there, onward) in there.zip(after.words[to * after.limbs..].chunks_exact(after.limbs)) {
                            add_product(&mut sums[index * limbs..][..limbs], there, onward);
                        }
                    }
                };
                self.layout.for_each_arc(&after.layout, layer, self.limbs.saturating_mul(after.limbs), budget, add)
            },
        )?;
        let used = sums.chunks(limbs).enumerate().filter(|(_, sum)| sum.iter().any(|&limb| limb != 0));
        let label = |index: usize| layer.labels.get(index).copied().unwrap_or(index as u32);
        Ok(used.map(|(index, sum)| (label(index), from_limbs(sum))).collect())
    }

    /// Finds each state's span.
    fn lay_out(&mut self, before: &Self, layer: &Layer, budget: &Budget) -> Result<(), Stop> {
        self.layout.spans.clear();
        self.layout.counts = layer.states;
        let Some(growth) = &layer.lengths else { return Ok(()) };
        let grown = layer.states.saturating_sub(self.layout.spans.capacity());
        self.memory.resize(self.bytes() + (size_of::<Span>() * grown) as u64)?;
        let Layout { spans, shift, counts } = &mut self.layout;
        *shift = growth.keeps_parity.into();
        spans.reserve_exact(layer.states);
        spans.resize(layer.states, Span::EMPTY);
        for (index, &arc) in layer.arcs.iter().enumerate() {
            budget.check_at(index)?;
            if let Some(span) = before.layout.grown(arc.from(), arc.choice(), growth) {
                spans[arc.to as usize].cover(span, *shift);
            }
        }
        *counts = spans.iter_mut().fold(0, |first: usize, span| {
            span.first = first;
            first.saturating_add(span.terms as usize)
        });
        Ok(())
    }

    /// Makes every count of the layout 0.
    fn clear(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.words.clear();
        let words = self.layout.counts.saturating_mul(self.limbs);
        let grown = words.saturating_sub(self.words.capacity());
        self.memory.resize(self.bytes() + 8 * grown as u64)?;
        self.words.reserve_exact(words);
        while self.words.len() < words {
            self.words.resize(words.min(self.words.len() + 16 * STRETCH), 0);
            budget.check_at(self.words.len().wrapping_sub(1))?;
        }
        Ok(())
    }

    /// Becomes the sums of the `other` counts along the arcs, with as many limbs as those need.
    fn sum<const BACKWARD: bool>(
        &mut self,
        other: &Self,
        layer: &Layer,
        modulus: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        for limbs in other.limbs.. {
            self.limbs = limbs;
            self.clear(budget)?;
            let overflowed = cpu::tuned(
                #[inline(always)]
                || match (modulus, other.limbs, limbs) {
                    (Some(modulus), ..) => self.gather::<BACKWARD>(other, layer, budget, [1, 1], |to, from| {
                        to[0] = Large(modulus).add(to[0], from[0]);
                        false
                    }),
                    // Sizes known to the compiler make the loops straight.
                    (None, 1, 1) => self.gather::<BACKWARD>(other, layer, budget, [1, 1], add),
                    (None, 2, 2) => self.gather::<BACKWARD>(other, layer, budget, [2, 2], add),
                    (None, 3, 3) => self.gather::<BACKWARD>(other, layer, budget, [3, 3], add),
                    (None, from, to) => self.gather::<BACKWARD>(other, layer, budget, [from, to], add),
                },
            )?;
            if !overflowed {
                break;
            }
        }
        Ok(())
    }

    /// Adds along every arc, and returns whether a count overflowed.
    #[inline(always)]
    fn gather<const BACKWARD: bool>(
        &mut self,
        other: &Self,
        layer: &Layer,
        budget: &Budget,
        [from_limbs, to_limbs]: [usize; 2],
        add: impl Fn(&mut [u64], &[u64]) -> bool,
    ) -> Result<bool, Stop> {
        let (before, after) = if BACKWARD { (&self.layout, &other.layout) } else { (&other.layout, &self.layout) };
        let mut overflowed = false;
        before.for_each_arc(
            after,
            layer,
            to_limbs,
            budget,
            #[inline(always)]
            |_, earlier, later, terms| {
                let (from, to) = if BACKWARD { (later, earlier) } else { (earlier, later) };
                let from = other.words[from * from_limbs..][..terms * from_limbs].chunks_exact(from_limbs);
                let to = self.words[to * to_limbs..][..terms * to_limbs].chunks_exact_mut(to_limbs);
                for (to, from) in to.zip(from) {
                    overflowed |= add(to, from);
                }
            },
        )?;
        Ok(overflowed)
    }
}

/// Adds a number to one that has at least as many limbs, and returns whether it overflowed.
#[inline(always)]
fn add(to: &mut [u64], from: &[u64]) -> bool {
    let mut carry = false;
    for (index, limb) in to.iter_mut().enumerate() {
        (*limb, carry) = limb.carrying_add(from.get(index).copied().unwrap_or(0), carry);
    }
    carry
}

/// Adds a product to a sum that has room for it.
#[inline(always)]
fn add_product(sum: &mut [u64], one: &[u64], other: &[u64]) {
    for (first, &factor) in one.iter().enumerate() {
        let (low, high) = sum[first..].split_at_mut(other.len());
        let mut carry = 0;
        for (limb, &other) in low.iter_mut().zip(other) {
            (*limb, carry) = factor.carrying_mul_add(other, carry, *limb);
        }
        for limb in high {
            let overflowed;
            (*limb, overflowed) = limb.overflowing_add(carry);
            if !overflowed {
                break;
            }
            carry = 1;
        }
    }
}
