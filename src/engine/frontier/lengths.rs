//! The frontier programme with a set of lengths as its value, and the way back from a length to a route.

use super::{Arc, FINISHED, Plan, Step, Sweep};
use crate::budget::{Budget, Halt, Lease};
use crate::graph::LengthSet;
use crate::model::{Run, Stop, runs};

/// For each state, the lengths of the partial routes that lead to it, as `words` words of bits.
#[derive(Default)]
struct Sets {
    words: usize,
    bits: Vec<u64>,
}

impl Sets {
    fn of(&self, state: usize) -> &[u64] {
        &self.bits[state * self.words..][..self.words]
    }

    fn has(&self, state: usize, length: u32) -> bool {
        self.of(state).get(length as usize / 64).is_some_and(|word| word >> (length % 64) & 1 == 1)
    }
}

/// Every step's arcs, with the sets before it.
pub(crate) struct Table<'a> {
    plan: &'a Plan,
    edges: &'a [&'a LengthSet],
    steps: Vec<(Sets, Vec<Arc>)>,
    pub lengths: LengthSet,
    _memory: Lease,
}

/// The lengths up to `most` that a route has, when each edge can be passed in any of its own lengths.
/// The arcs made are taken from `allowance`; see [`Sweep::new`].
pub(crate) fn lengths(
    plan: &Plan,
    edges: &[&LengthSet],
    most: u32,
    allowance: &mut u64,
    budget: &Budget,
) -> Result<LengthSet, Halt> {
    Ok(Table::fill(plan, edges, most, false, allowance, budget)?.lengths)
}

fn sums(step: &Step, taken: u8, edges: &[&LengthSet]) -> LengthSet {
    step.edges(taken).fold(LengthSet::single(0), |sums, edge| sums.plus(edges[edge as usize]))
}

impl<'a> Table<'a> {
    /// Like [`lengths`], but it keeps what is needed to find the routes.
    pub fn new(
        plan: &'a Plan,
        edges: &'a [&'a LengthSet],
        most: u32,
        allowance: &mut u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        Self::fill(plan, edges, most, true, allowance, budget)
    }

    fn fill(
        plan: &'a Plan,
        edges: &'a [&'a LengthSet],
        most: u32,
        keep_steps: bool,
        allowance: &mut u64,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (mut sweep, mut memory) = (Sweep::new(plan, std::mem::take(allowance), budget)?, budget.reserve(0)?);
        let (mut sets, mut next) = (Sets { words: 1, bits: vec![1] }, Sets::default());
        let (mut steps, mut finished, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        let (mut reach, mut stored, mut unchecked) = (0u32, 0, 0);
        for step in &plan.steps {
            let least_gains = step.weights(|edge| edges[edge as usize].least());
            let least_of = |state: usize| {
                let (word, bits) = sets.of(state).iter().enumerate().find(|(_, bits)| **bits != 0)?;
                Some(64 * word as u32 + bits.trailing_zeros())
            };
            let fits =
                |from, taken: u8| least_of(from).is_some_and(|least| least + least_gains[usize::from(taken)] <= most);
            let cannot_overshoot = reach.saturating_add(*least_gains.iter().max().unwrap_or(&0)) <= most;
            let layer = sweep.advance(step, |from, taken| cannot_overshoot || fits(from, taken))?;

            let most_gains = step.weights(|edge| edges[edge as usize].most());
            let most_gain =
                (0..16u8).filter(|taken| taken.count_ones() <= 2).map(|taken| most_gains[usize::from(taken)]).max();
            reach = reach.saturating_add(most_gain.unwrap_or(0)).min(most);
            next.words = reach as usize / 64 + 1;
            let needed = layer.states * next.words;
            stored += if keep_steps { 8 * (sets.bits.len() + layer.arcs.len()) + 96 } else { 0 };
            memory.resize((stored + 8 * (sets.bits.capacity() + next.bits.capacity().max(needed))) as u64)?;
            next.bits.clear();
            next.bits.reserve_exact(needed);
            next.bits.resize(needed, 0);
            finished.resize(next.words, 0);

            let mut gains: [Vec<Run>; 16] = Default::default();
            for &arc in &layer.arcs {
                let gains = &mut gains[usize::from(arc.taken())];
                if gains.is_empty() {
                    *gains = runs(sums(step, arc.taken(), edges).iter());
                }
                let into = match arc.to {
                    FINISHED => &mut finished[..],
                    to => &mut next.bits[to as usize * next.words..][..next.words],
                };
                gains.iter().for_each(|run| run.add(into, sets.of(arc.from()), &mut scratch));
                unchecked += gains.len() * next.words;
                if unchecked > 1 << 18 {
                    unchecked = 0;
                    budget.check()?;
                }
            }
            std::mem::swap(&mut sets, &mut next);
            if keep_steps {
                steps.push((std::mem::take(&mut next), layer.arcs.clone()));
            }
        }
        *allowance = sweep.allowance();
        if let Some(last) = finished.get_mut(most as usize / 64) {
            *last &= u64::MAX >> (63 - most % 64);
        }
        Ok(Self { plan, edges, steps, lengths: LengthSet::from_bits(&finished, 0), _memory: memory })
    }

    /// The edges of a route of that length, each with the length to pass it in.
    pub fn route(&self, mut length: u32, budget: &Budget) -> Result<Option<Vec<(u32, u32)>>, Stop> {
        let (mut route, mut state) = (Vec::new(), FINISHED);
        for (step, (sets, arcs)) in self.plan.steps.iter().zip(&self.steps).rev() {
            budget.check()?;
            let mut gains: [Option<LengthSet>; 16] = Default::default();
            let way_back = arcs.iter().filter(|arc| arc.to == state).find_map(|arc| {
                let gains = gains[usize::from(arc.taken())].get_or_insert_with(|| sums(step, arc.taken(), self.edges));
                let gain =
                    gains.iter().take_while(|&gain| gain <= length).find(|gain| sets.has(arc.from(), length - gain))?;
                Some((arc, gain))
            });
            let Some((arc, gain)) = way_back else { continue };
            match step.edges(arc.taken()).collect::<Vec<_>>()[..] {
                [edge] => route.push((edge, gain)),
                [a, b] => {
                    let share = self.edges[a as usize].share(self.edges[b as usize], gain);
                    route.extend([(a, share), (b, gain - share)]);
                }
                _ => {}
            }
            (state, length) = (arc.from() as u32, length - gain);
        }
        Ok((state != FINISHED).then_some(route))
    }
}
