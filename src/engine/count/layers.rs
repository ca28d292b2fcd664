//! Counts carried through layers of states, in which every route is exactly one path.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::meter::Meter;
use super::rings::{Large, Ring};
use super::{Counts, Wanted};
use crate::budget::{Budget, Lease};
use crate::cpu;
use crate::model::Stop;

/// Words added between looks at the budget.
const STRETCH: usize = 1 << 18;

/// One way from a state of a layer to a state of the next.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    from_and_choice: u32,
    to: u32,
}

impl Hop {
    /// States are numbered below this.
    pub const STATES: usize = 1 << 28;

    /// `choice` is below 16, and says which links the hop adds to the route.
    #[inline(always)]
    pub fn new(from: usize, choice: u8, to: usize) -> Self {
        Self { from_and_choice: (from as u32) << 4 | u32::from(choice), to: to as u32 }
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        (self.from_and_choice >> 4) as usize
    }

    #[inline(always)]
    pub fn choice(self) -> u8 {
        (self.from_and_choice & 15) as u8
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.to as usize
    }
}

#[derive(Clone, Default)]
pub(super) struct Layer {
    pub hops: Vec<Hop>,
    pub states: usize,
    /// `None` where lengths are not told apart.
    pub lengths: Option<Growth>,
}

/// How the lengths change in a layer.
#[derive(Clone)]
pub(super) struct Growth {
    /// The steps that each choice adds.
    pub gains: [u32; 16],
    /// The lengths so far that can still lead to a wanted one.
    pub useful: RangeInclusive<u32>,
}

impl Layer {
    pub fn gain(&self, hop: Hop) -> u32 {
        self.lengths.as_ref().map_or(0, |growth| growth.gains[usize::from(hop.choice())])
    }
}

/// Makes the layers, one after the other. Paths begin in state 0 and end in the last state of the last layer.
pub(super) trait Source {
    /// The next layer, given the counts so far, with the share of the work that is done after it.
    fn next(&mut self, counts: &Values) -> Result<Option<(&Layer, f64)>, Stop>;
}

/// The number of paths, by length.
pub(super) fn count(mut source: impl Source, wanted: &Wanted, meter: Meter) -> Result<Counts, Stop> {
    let (mut values, mut next) = (Values::first(meter.budget)?, Values::first(meter.budget)?);
    while let Some((layer, done)) = source.next(&values)? {
        next.follow(&values, layer, wanted.modulus, meter.budget)?;
        std::mem::swap(&mut values, &mut next);
        meter.reached(done)?;
    }
    Ok(wanted.select(values.of_last_state()))
}

/// A state's counts: one for each of the lengths `least`, `least + 2` and so on.
///
/// The lengths of one state agree in parity, because the colours of its open ends decide that.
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
    fn grown(self, gain: u32, useful: &RangeInclusive<u32>) -> Option<Self> {
        let least = self.least + gain;
        let skipped = useful.start().saturating_sub(least).div_ceil(2);
        let end = self.terms.min(useful.end().checked_sub(least)? / 2 + 1);
        (skipped < end).then(|| Self {
            least: least + 2 * skipped,
            terms: end - skipped,
            first: self.first + skipped as usize,
        })
    }

    #[inline(always)]
    fn cover(&mut self, other: Self) {
        let own = if self.terms == 0 { other } else { *self };
        debug_assert_eq!(own.least % 2, other.least % 2);
        self.least = own.least.min(other.least);
        self.terms = ((own.least + 2 * own.terms).max(other.least + 2 * other.terms) - self.least) / 2;
    }
}

/// The number of paths to each state of a layer.
pub(super) struct Values {
    /// Empty where lengths are not told apart: then each state has one count, at length 0.
    spans: Vec<Span>,
    /// Each count is `limbs` words, the lowest first.
    words: Vec<u64>,
    limbs: usize,
    memory: Lease,
}

impl Values {
    /// Before the first layer: one path, in state 0.
    pub fn first(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { spans: Vec::new(), words: vec![1], limbs: 1, memory: budget.reserve(0)? })
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of::<Span>() * self.spans.capacity() + 8 * self.words.capacity()) as u64
    }

    pub fn states(&self) -> usize {
        if self.spans.is_empty() { self.words.len() / self.limbs } else { self.spans.len() }
    }

    #[inline(always)]
    fn span(&self, state: usize) -> Span {
        self.spans.get(state).copied().unwrap_or(Span { least: 0, terms: 1, first: state })
    }

    /// Whether that choice can lead from the state to a useful length.
    #[inline(always)]
    pub fn is_useful(&self, state: usize, choice: u8, growth: &Growth) -> bool {
        self.span(state).grown(growth.gains[usize::from(choice)], &growth.useful).is_some()
    }

    pub fn get(&self, state: usize, length: u32) -> BigUint {
        self.span(state).grown(0, &(length..=length)).map_or(BigUint::ZERO, |span| {
            let limbs = &self.words[span.first * self.limbs..][..self.limbs];
            BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
        })
    }

    pub fn of_last_state(&self) -> impl Iterator<Item = (u64, BigUint)> {
        self.states().checked_sub(1).into_iter().flat_map(move |state| {
            let Span { least, terms, .. } = self.span(state);
            (0..terms).map(move |term| least + 2 * term).map(move |length| (length.into(), self.get(state, length)))
        })
    }

    /// Becomes the counts after `layer`, given those `before` it.
    pub fn follow(&mut self, before: &Self, layer: &Layer, modulus: Option<u64>, budget: &Budget) -> Result<(), Stop> {
        let terms = self.lay_out(before, layer, budget)?;
        self.limbs = before.limbs;
        loop {
            self.words.clear();
            let words = terms * self.limbs;
            let grown = words.saturating_sub(self.words.capacity());
            self.memory.resize(self.bytes() + 8 * grown as u64)?;
            self.words.reserve_exact(words);
            while self.words.len() < words {
                self.words.resize(words.min(self.words.len() + 16 * STRETCH), 0);
                budget.check_at(self.words.len().wrapping_sub(1))?;
            }
            let overflowed = cpu::tuned(
                #[inline(always)]
                || match (modulus, before.limbs, self.limbs) {
                    (Some(modulus), ..) => self.gather(before, layer, budget, [1, 1], |to, from| {
                        to[0] = Large(modulus).add(to[0], from[0]);
                        false
                    }),
                    // Sizes known to the compiler make the loops straight.
                    (None, 1, 1) => self.gather(before, layer, budget, [1, 1], add),
                    (None, 2, 2) => self.gather(before, layer, budget, [2, 2], add),
                    (None, 3, 3) => self.gather(before, layer, budget, [3, 3], add),
                    (None, from, to) => self.gather(before, layer, budget, [from, to], add),
                },
            )?;
            if !overflowed {
                return Ok(());
            }
            self.limbs += 1;
        }
    }

    /// Finds each state's span, and returns the number of counts.
    fn lay_out(&mut self, before: &Self, layer: &Layer, budget: &Budget) -> Result<usize, Stop> {
        self.spans.clear();
        let Some(growth) = &layer.lengths else { return Ok(layer.states) };
        let grown = layer.states.saturating_sub(self.spans.capacity());
        self.memory.resize(self.bytes() + (size_of::<Span>() * grown) as u64)?;
        self.spans.reserve_exact(layer.states);
        self.spans.resize(layer.states, Span::EMPTY);
        for (index, &hop) in layer.hops.iter().enumerate() {
            budget.check_at(index)?;
            if let Some(span) = before.span(hop.from()).grown(layer.gain(hop), &growth.useful) {
                self.spans[hop.to()].cover(span);
            }
        }
        Ok(self.spans.iter_mut().fold(0, |first, span| {
            span.first = first;
            first + span.terms as usize
        }))
    }

    /// Adds along every hop, and returns whether a count overflowed.
    #[inline(always)]
    fn gather(
        &mut self,
        before: &Self,
        layer: &Layer,
        budget: &Budget,
        [from_limbs, to_limbs]: [usize; 2],
        add: impl Fn(&mut [u64], &[u64]) -> bool,
    ) -> Result<bool, Stop> {
        let (mut overflowed, mut unchecked) = (false, 0);
        for &hop in &layer.hops {
            let (from, to, terms) = match &layer.lengths {
                None => (hop.from(), hop.to(), 1),
                Some(growth) => {
                    let Some(from) = before.span(hop.from()).grown(layer.gain(hop), &growth.useful) else { continue };
                    let to = self.spans[hop.to()];
                    (from.first, to.first + (from.least - to.least) as usize / 2, from.terms as usize)
                }
            };
            let from = before.words[from * from_limbs..][..terms * from_limbs].chunks_exact(from_limbs);
            let to = self.words[to * to_limbs..][..terms * to_limbs].chunks_exact_mut(to_limbs);
            for (to, from) in to.zip(from) {
                overflowed |= add(to, from);
            }
            unchecked += terms * to_limbs;
            if unchecked > STRETCH {
                unchecked = 0;
                budget.check()?;
            }
        }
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
