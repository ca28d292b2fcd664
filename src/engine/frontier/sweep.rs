//! Applies the transition to every state, a step at a time.

use super::checkpoints::{Product, TICKS_PER_PRODUCT_ARC};
use super::layer::{Arc, FINISHED, Layer, MOST_STATES};
use super::plan::{Plan, Step};
use super::state::{self, SLOTS_IN_U64, SLOTS_IN_U128, State};
use crate::budget::{Budget, Halt, Lease};
use crate::cpu;
use crate::graph::Graph;
use crate::model::{Stop, StopKind};

/// The time to make one arc and look up its state.
pub(crate) const TICKS_PER_ARC: u64 = 25;

/// States passed between looks at the budget.
const STRETCH: usize = 4096;

pub(crate) struct Sweep {
    states: AnyStates,
    layer: Layer,
    /// What the graph's conditions make of the states, if it has any.
    product: Option<Product>,
    budget: Budget,
    /// The work done, and the most that it may come to before the sweep gives up.
    pub ticks: u64,
    most_ticks: u64,
}

enum AnyStates {
    Narrow(States<u64>),
    Wide(States<u128>),
    Any(States<Box<[u32]>>),
}

impl Sweep {
    /// `most_steps` bounds the weight of a route, which prunes where nodes are timed.
    pub fn new(graph: &Graph, plan: &Plan, most_steps: u64, most_ticks: u64, budget: &Budget) -> Result<Self, Stop> {
        let states = match plan.width {
            width if width <= SLOTS_IN_U64 => AnyStates::Narrow(States::new(plan.width, budget)?),
            width if width <= SLOTS_IN_U128 => AnyStates::Wide(States::new(plan.width, budget)?),
            _ => AnyStates::Any(States::new(plan.width, budget)?),
        };
        let product = (!graph.conditions.is_empty()).then(|| Product::new(graph, most_steps, budget)).transpose()?;
        Ok(Self { states, layer: Layer::default(), product, budget: budget.clone(), ticks: 0, most_ticks })
    }

    /// Takes the plan's next step. `keep(from, choice)` may drop an arc before its state is made.
    pub fn advance(&mut self, step: &Step, keep: impl Fn(usize, u8) -> bool) -> Result<&Layer, Halt> {
        let (layer, budget, left) = (&mut self.layer, &self.budget, self.most_ticks.saturating_sub(self.ticks));
        let is_live = self.product.as_ref().map(|product| &product.is_live[..]);
        let keeps = |from: usize, choice| is_live.map_or_else(|| keep(from, choice), |is_live| is_live[from]);
        match &mut self.states {
            AnyStates::Narrow(states) => states.advance(step, keeps, layer, left / TICKS_PER_ARC, budget),
            AnyStates::Wide(states) => states.advance(step, keeps, layer, left / TICKS_PER_ARC, budget),
            AnyStates::Any(states) => states.advance(step, keeps, layer, left / TICKS_PER_ARC, budget),
        }?;
        self.ticks += TICKS_PER_ARC * layer.arcs.len() as u64;
        let Some(product) = &mut self.product else {
            return if self.ticks > self.most_ticks { Err(Halt::GaveUp) } else { Ok(layer) };
        };
        self.ticks +=
            TICKS_PER_PRODUCT_ARC * product.advance(step, layer, &keep, left / TICKS_PER_PRODUCT_ARC, budget)?;
        Ok(&product.layer)
    }
}

struct States<S> {
    width: usize,
    current: Vec<S>,
    next: Vec<S>,
    /// An open-addressed index of `next`: numbers from 1, with 0 for an empty place.
    index: Vec<u32>,
    unchecked: usize,
    memory: Lease,
}

impl<S: State> States<S> {
    fn new(width: usize, budget: &Budget) -> Result<Self, Stop> {
        let current = vec![S::all_free(width)];
        Ok(Self { width, current, next: Vec::new(), index: Vec::new(), unchecked: 0, memory: budget.reserve(0)? })
    }

    fn advance(
        &mut self,
        step: &Step,
        keep: impl Fn(usize, u8) -> bool,
        layer: &mut Layer,
        allowance: u64,
        budget: &Budget,
    ) -> Result<(), Halt> {
        layer.arcs.clear();
        self.next.clear();
        self.index.clear();
        for first in (0..self.current.len()).step_by(STRETCH) {
            let stretch = first..self.current.len().min(first + STRETCH);
            self.unchecked += stretch.len() * S::bytes(self.width) / 8;
            if self.unchecked >= STRETCH {
                self.unchecked = 0;
                budget.check()?;
            }
            if layer.arcs.len() as u64 > allowance {
                return Err(Halt::GaveUp);
            }
            let exits = step.exits().len();
            let most_arcs_from_a_state = 1 + exits * exits.saturating_sub(1) / 2;
            self.make_room(stretch.len() * most_arcs_from_a_state, layer, budget)?;
            let Self { width, current, next, index, .. } = self;
            cpu::tuned(
                #[inline(always)]
                || {
                    for from in stretch {
                        state::pass(
                            &current[from],
                            step,
                            *width,
                            #[inline(always)]
                            |choice, state| {
                                if keep(from, choice) {
                                    let to = match state {
                                        Some(state) => number(state, next, index),
                                        None => FINISHED,
                                    };
                                    layer.arcs.push(Arc::new(from, choice, to));
                                }
                            },
                        );
                    }
                },
            );
        }
        std::mem::swap(&mut self.current, &mut self.next);
        layer.states = self.current.len();
        Ok(())
    }

    /// Makes sure that this many more arcs and states fit, within the memory limit.
    fn make_room(&mut self, more: usize, layer: &mut Layer, budget: &Budget) -> Result<(), Stop> {
        let (states, arcs) = (self.next.len() + more, layer.arcs.len() + more);
        if states > MOST_STATES {
            return Err(Stop::new(StopKind::Memory));
        }
        let grown = |needed: usize, capacity: usize| if needed <= capacity { capacity } else { needed + needed / 2 };
        let (states_held, arcs_held) = (grown(states, self.next.capacity()), grown(arcs, layer.arcs.capacity()));
        let places = (2 * states.max(self.current.len())).next_power_of_two();
        let state_bytes = (self.current.capacity() + states_held) * S::bytes(self.width);
        self.memory
            .resize((state_bytes + size_of::<Arc>() * arcs_held + 4 * places.max(self.index.capacity())) as u64)?;
        self.next.reserve_exact(states_held - self.next.len());
        layer.arcs.reserve_exact(arcs_held - layer.arcs.len());
        if places > self.index.len() {
            self.index.clear();
            self.index.reserve_exact(places);
            self.index.resize(places, 0);
            for (number, state) in (1..).zip(&self.next) {
                budget.check_at(number as usize)?;
                let place = find(state, &self.next, &self.index);
                self.index[place] = number;
            }
        }
        Ok(())
    }
}

/// The place in `index` that holds the state, or the empty one where it belongs.
#[inline(always)]
fn find<S: State>(state: &S, states: &[S], index: &[u32]) -> usize {
    let mut place = (state.scrambled() >> (64 - index.len().trailing_zeros())) as usize;
    while index[place] != 0 && states[index[place] as usize - 1] != *state {
        place = (place + 1) & (index.len() - 1);
    }
    place
}

#[inline(always)]
fn number<S: State>(state: S, states: &mut Vec<S>, index: &mut [u32]) -> u32 {
    let place = find(&state, states, index);
    if index[place] == 0 {
        states.push(state);
        index[place] = states.len() as u32;
    }
    index[place] - 1
}
