//! The frontier programme with a set of lengths as its value, and the way back from a length to a route.

use super::layer::{Arc, FINISHED};
use super::plan::{CHOICES, Plan, Step};
use super::sweep::Sweep;
use crate::budget::{Budget, Halt, Lease};
use crate::graph::{Graph, LengthSet};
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

/// The lengths up to some most that a route has, when each edge can be passed in any of its own. It can be paused.
pub(crate) struct Table {
    plan: Plan,
    edges: Vec<LengthSet>,
    pub most: u32,
    /// It is dropped when the table is full.
    sweep: Option<Sweep>,
    /// The steps taken, the sets after them, and the most that those can hold.
    taken: usize,
    sets: Sets,
    reach: u32,
    finished: Vec<u64>,
    /// Every step's arcs, with the sets before it, if routes are to be found.
    steps: Option<Vec<(Sets, Vec<Arc>)>>,
    stored: usize,
    memory: Lease,
}

fn sums(step: &Step, choice: u8, edges: &[LengthSet]) -> LengthSet {
    step.edges(choice).fold(LengthSet::single(0), |sums, edge| sums.plus(&edges[edge as usize]))
}

impl Table {
    pub fn new(
        graph: &Graph,
        order: &[u32],
        edges: Vec<LengthSet>,
        most: u32,
        finds_routes: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let plan = Plan::new(graph, order, budget)?;
        let sweep = Some(Sweep::new(graph, &plan, most.into(), u64::MAX, budget)?);
        let (sets, steps, stored) = (Sets { words: 1, bits: vec![1] }, finds_routes.then(Vec::new), 64 * edges.len());
        let (finished, memory) = (Vec::new(), budget.reserve(stored as u64)?);
        Ok(Self { plan, edges, most, sweep, taken: 0, sets, reach: 0, finished, steps, stored, memory })
    }

    /// Goes on until the table is full, or gives up once the work in all has passed `ticks`. After a stop it is of no use.
    pub fn fill(&mut self, ticks: u64, budget: &Budget) -> Result<LengthSet, Halt> {
        let Self { plan, edges, most, sets, reach, finished, steps, stored, memory, .. } = self;
        let (mut next, mut scratch, mut unchecked, most) = (Sets::default(), Vec::new(), 0, *most);
        while let Some((step, sweep)) = plan.steps.get(self.taken).zip(self.sweep.as_mut()) {
            if sweep.ticks > ticks {
                return Err(Halt::GaveUp);
            }
            let least_gains = step.weights(|edge| edges[edge as usize].least());
            let least_of = |state: usize| {
                let (word, bits) = sets.of(state).iter().enumerate().find(|(_, bits)| **bits != 0)?;
                Some(64 * word as u32 + bits.trailing_zeros())
            };
            let fits =
                |from, choice: u8| least_of(from).is_some_and(|least| least + least_gains[usize::from(choice)] <= most);
            let cannot_overshoot = reach.saturating_add(*least_gains.iter().max().unwrap_or(&0)) <= most;
            let layer = sweep.advance(step, |from, choice| cannot_overshoot || fits(from, choice))?;

            let most_gain = step.weights(|edge| edges[edge as usize].most()).into_iter().max();
            *reach = reach.saturating_add(most_gain.unwrap_or(0)).min(most);
            next.words = *reach as usize / 64 + 1;
            let needed = layer.states * next.words;
            *stored += if steps.is_some() { 8 * (sets.bits.len() + layer.arcs.len()) + 96 } else { 0 };
            memory.resize((*stored + 8 * (sets.bits.capacity() + next.bits.capacity().max(needed))) as u64)?;
            next.bits.clear();
            next.bits.reserve_exact(needed);
            next.bits.resize(needed, 0);
            finished.resize(next.words, 0);

            let (mut gains, mut words) = ([const { Vec::<Run>::new() }; CHOICES], 0);
            for &arc in &layer.arcs {
                let gains = &mut gains[usize::from(arc.choice())];
                if gains.is_empty() {
                    *gains = runs(sums(step, arc.choice(), edges).iter());
                }
                let into = match arc.to {
                    FINISHED => &mut finished[..],
                    to => &mut next.bits[to as usize * next.words..][..next.words],
                };
                gains.iter().for_each(|run| run.add(into, sets.of(arc.from()), &mut scratch));
                (words, unchecked) = (words + gains.len() * next.words, unchecked + gains.len() * next.words);
                if unchecked > 1 << 18 {
                    unchecked = 0;
                    budget.check()?;
                }
            }
            std::mem::swap(sets, &mut next);
            steps.iter_mut().for_each(|steps| steps.push((std::mem::take(&mut next), layer.arcs.clone())));
            (sweep.ticks, self.taken) = (sweep.ticks + 2 * words as u64, self.taken + 1);
        }
        self.sweep = None;
        if let Some(last) = finished.get_mut(most as usize / 64) {
            *last &= u64::MAX >> (63 - most % 64);
        }
        Ok(LengthSet::from_bits(finished, 0))
    }

    /// The edges of a route of one of the lengths, each with the length to pass it in. A table that kept no steps is
    /// filled again, as far as that length.
    pub fn route(&self, graph: &Graph, mut length: u32, budget: &Budget) -> Result<Vec<(u32, u32)>, Stop> {
        let Some(steps) = &self.steps else {
            let order: Vec<u32> = self.plan.steps.iter().map(|step| step.node).collect();
            let mut table = Self::new(graph, &order, self.edges.clone(), length, true, budget)?;
            table.fill(u64::MAX, budget).map_err(Halt::into_stop)?;
            return table.route(graph, length, budget);
        };
        let (mut route, mut state) = (Vec::new(), FINISHED);
        for (step, (sets, arcs)) in self.plan.steps.iter().zip(steps).rev() {
            budget.check()?;
            let mut gains = [const { None::<LengthSet> }; CHOICES];
            let way_back = arcs.iter().filter(|arc| arc.to == state).find_map(|arc| {
                let gains =
                    gains[usize::from(arc.choice())].get_or_insert_with(|| sums(step, arc.choice(), &self.edges));
                let gain =
                    gains.iter().take_while(|&gain| gain <= length).find(|gain| sets.has(arc.from(), length - gain))?;
                Some((arc, gain))
            });
            let Some((arc, gain)) = way_back else { continue };
            match step.edges(arc.choice()).collect::<Vec<_>>()[..] {
                [edge] => route.push((edge, gain)),
                [a, b] => {
                    let share = self.edges[a as usize].share(&self.edges[b as usize], gain);
                    route.extend([(a, share), (b, gain - share)]);
                }
                _ => {}
            }
            (state, length) = (arc.from() as u32, length - gain);
        }
        assert!(state != FINISHED, "bug in mazewalk: a swept length has no route");
        Ok(route)
    }
}
