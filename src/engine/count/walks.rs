//! Routes that are only a little longer than the shortest, counted a step at a time from the start.
//!
//! Such a route has no steps to spare for going far back, so most cells behind it are out of reach and need not be
//! remembered. A state is the head and the few entered cells that are still within reach. The number of states at a
//! cell depends on the slack alone, however wide the maze is.

use rustc_hash::FxHashMap;

use super::Cost;
use super::layers::{Hop, Layer, Source, Values};
use crate::budget::{Budget, Lease};
use crate::graph::Graph;
use crate::model::Stop;

/// On an open board, each two steps of slack multiply the states by about this.
const GROWTH: f64 = 3.6;

const NANOSECONDS_PER_STATE: f64 = 600.0;

/// The cost on an open board of that many cells; walls make it less.
pub(super) fn cost(cells: usize, steps: u64, slack: u64) -> Cost {
    let states = (0..(slack / 2).min(1000)).fold(cells as f64, |states, _| states * GROWTH);
    let state_bytes = 200.0 + 8.0 * slack as f64 + steps as f64 / 4.0;
    Cost::new(states * (NANOSECONDS_PER_STATE + steps as f64 / 32.0), 2.0 * states / steps as f64 * state_bytes)
}

/// The head, and then the remembered cells in ascending order.
type State = Box<[u32]>;

/// A layer for each step. A hop's choice is the side that it leaves the head by.
pub(super) struct Walks<'a> {
    graph: &'a Graph,
    /// The fewest steps from each cell to the goal.
    to_goal: Vec<u32>,
    steps: u32,
    taken: u32,
    states: Vec<State>,
    layer: Layer,
    /// The states that may still be passed.
    allowance: u64,
    budget: &'a Budget,
    /// The bytes of `states`.
    held: usize,
    memory: Lease,
}

impl<'a> Walks<'a> {
    /// What a diagram keeps of the layers: about two hops for each state, and some counts.
    pub const BYTES_KEPT_PER_NANOSECOND: f64 = 24.0 / NANOSECONDS_PER_STATE;

    /// The stop for a used-up allowance. It differs from that for the memory limit, which depends on the machine.
    pub fn gave_up() -> Stop {
        Stop::needing(u64::MAX)
    }

    /// The layers [give up](Self::gave_up) after about `allowance` nanoseconds.
    pub fn new(graph: &'a Graph, steps: u32, allowance: f64, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self {
            memory: budget.reserve(4 * graph.cells() as u64)?,
            graph,
            to_goal: graph.distances(graph.goal, budget)?,
            steps,
            taken: 0,
            states: vec![Box::new([graph.start])],
            layer: Layer::default(),
            allowance: (allowance / NANOSECONDS_PER_STATE) as u64,
            budget,
            held: 0,
        })
    }

    /// False only if no way from `head` through `cell` reaches the goal in the steps that are `left`.
    fn is_within_reach(&self, cell: u32, head: u32, left: u32) -> bool {
        let [[row, column], [head_row, head_column]] = [cell, head].map(|cell| self.graph.places[cell as usize]);
        let [onward, direct] = [cell, head].map(|cell| self.to_goal[cell as usize]);
        // A step changes the place by one, and the distance to the goal by one.
        let apart = (row.abs_diff(head_row) + column.abs_diff(head_column)).max(onward.abs_diff(direct));
        cell != self.graph.start && apart.saturating_add(onward) <= left
    }
}

impl Source for Walks<'_> {
    fn next(&mut self, _: &Values) -> Result<Option<(&Layer, f64)>, Stop> {
        let Some(left) = (self.steps - self.taken).checked_sub(1) else { return Ok(None) };
        let graph = self.graph;
        let (mut numbers, mut key) = (FxHashMap::<State, usize>::default(), Vec::new());
        let (mut bytes, mut unchecked) = (0, 0);
        self.layer.hops.clear();
        for (from, state) in self.states.iter().enumerate() {
            let (head, behind) = (state[0], &state[1..]);
            for (side, next) in graph.sides(head) {
                let is_late = self.to_goal[next as usize] > left;
                if is_late || next == graph.start || next == graph.goal && left > 0 || behind.contains(&next) {
                    continue;
                }
                let (lower, higher) = behind.split_at(behind.partition_point(|&cell| cell < head));
                let entered = lower.iter().chain([&head]).chain(higher);
                key.clear();
                key.push(next);
                key.extend(entered.filter(|&&cell| self.is_within_reach(cell, next, left)));
                let fresh = numbers.len();
                let to = numbers.get(&key[..]).copied().unwrap_or_else(|| {
                    // The cells, and a place in the map and in the list, with room to grow.
                    bytes += 4 * key.len() + 128;
                    numbers.insert(key[..].into(), fresh);
                    fresh
                });
                self.layer.hops.push(Hop::new(from, side as u8, to));
            }
            let effort = 1 + state.len() as u64 / 16;
            unchecked += effort;
            self.allowance = self.allowance.saturating_sub(effort);
            if self.allowance == 0 || numbers.len() >= Hop::STATES {
                return Err(Self::gave_up());
            }
            if unchecked >= 1024 {
                unchecked = 0;
                self.budget.check()?;
                let hops = size_of::<Hop>() * self.layer.hops.capacity();
                self.memory.resize((4 * graph.cells() + self.held + bytes + hops) as u64)?;
            }
        }
        self.states.clear();
        self.states.resize(numbers.len(), State::default());
        for (state, number) in numbers {
            self.states[number] = state;
        }
        (self.held, self.layer.states) = (bytes / 2, self.states.len());
        self.taken += 1;
        Ok(Some((&self.layer, f64::from(self.taken) / f64::from(self.steps))))
    }
}
