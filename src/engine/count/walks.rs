//! Routes with few steps to spare, counted a step at a time from the start.
//!
//! Such a route has no steps for going far back, so most cells behind it are out of reach and need not be remembered.
//! A state is the head and the few entered cells that are still within reach. The number of states at a cell depends on
//! the slack alone, however wide the maze is. Where no moves lead round in a circle, no cell is remembered.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::diagram::Diagram;
use super::layers::{Growth, Layer};
use super::meter::Meter;
use super::values::{self, Source, Values};
use super::wanted::{Counts, Wanted, most_bits};
use crate::budget::{Budget, Halt, Lease};
use crate::engine::frontier::{Arc, MOST_STATES};
use crate::graph::{Lattice, NONE, Window};
use crate::instance::Instance;
use crate::model::{Stop, StopKind};

/// On an open board, each two steps of slack multiply the states by about this.
const GROWTH: f64 = 3.6;

const NANOSECONDS_PER_STATE: f64 = 600.0;

/// What a diagram keeps for each state: about two arcs, a label, and some counts.
const BYTES_KEPT_PER_STATE: f64 = 28.0;

/// The routes whose steps lie in a window.
pub(crate) struct Walks<'a> {
    part: &'a Instance,
    /// The most steps, and the fewest.
    steps: u32,
    fewest: u32,
    is_acyclic: bool,
    /// The fewest steps from each cell to the goal, or back to the `origin` of a loop. Empty if there is neither.
    to_goal: Vec<u32>,
    /// The cell where all walks begin, or [`NONE`].
    origin: u32,
    /// The required cells, ascending, but for ends whose turn does not matter.
    required: Vec<u32>,
    _memory: Lease,
}

/// A [`Head`], and then the remembered cells in ascending order.
type State = Box<[u32]>;

/// A loop is walked from its origin, first to the lower of its two neighbours there.
#[derive(Clone, Copy)]
struct Head {
    cell: u32,
    /// The last cell of a loop, or [`NONE`].
    last: u32,
    /// A loop that could lie anywhere has its lowest cell as origin. Else this is 0.
    lowest: u32,
}

impl Head {
    const WORDS: usize = 3;
}

impl<'a> Walks<'a> {
    /// The window ends at most with a route through every cell. For a loop it begins at 3 or more, and every link must
    /// lead both ways.
    pub fn new(part: &'a Instance, window: Window, is_acyclic: bool, budget: &Budget) -> Result<Self, Stop> {
        let (graph, memory) = (part, budget.reserve(8 * part.cells() as u64)?);
        let origin = if part.is_loop { part.required().next().unwrap_or(NONE) } else { graph.start };
        let goal = if part.is_loop { origin } else { graph.goal };
        let to_goal = if goal == NONE {
            Vec::new()
        } else {
            graph.distances(goal, true, budget)?.to.iter().map(|&steps| steps as u32).collect()
        };
        let is_named = |&cell: &u32| cell != origin && cell != goal || part.order.contains(&cell);
        let required = part.required().filter(is_named).collect();
        Ok(Self {
            part,
            steps: window.most as u32,
            fewest: window.least as u32,
            is_acyclic,
            to_goal,
            origin,
            required,
            _memory: memory,
        })
    }

    /// The cost on an open board; walls and rules make it less.
    pub fn cost(&self) -> Cost {
        let (cells, steps) = (self.part.cells() as f64, f64::from(self.steps.max(1)));
        let slack = self.steps.saturating_sub(self.least_steps());
        let places = if self.origin == NONE || !self.to_goal.is_empty() { cells } else { steps };
        let states = match self.part.lattice {
            _ if self.is_acyclic => cells * f64::from(1 + slack / 2),
            Lattice::Square => (0..(slack / 2).min(1000)).fold(places, |states, _| states * GROWTH),
            _ => (0..slack.min(1000)).fold(places, |states, _| states * GROWTH),
        };
        let state_bytes = 200.0 + 8.0 * f64::from(slack) + steps / 4.0;
        let nanoseconds = NANOSECONDS_PER_STATE + steps / 32.0 + 10.0 * self.required.len() as f64;
        Cost::new(states * nanoseconds, 2.0 * states / steps * state_bytes)
    }

    /// A bound on the steps of any walk.
    fn least_steps(&self) -> u32 {
        let head = Head { cell: self.origin, last: NONE, lowest: 0 };
        let ways = self.required.chunks(1).chain([&self.part.order[..]]).filter(|_| self.origin != NONE);
        ways.map(|waypoints| self.steps_through(head.cell, waypoints, head)).max().unwrap_or(0)
    }

    pub fn cost_of_diagram(&self) -> Cost {
        let nanoseconds = self.cost().nanoseconds;
        Cost::new(nanoseconds, nanoseconds / NANOSECONDS_PER_STATE * BYTES_KEPT_PER_STATE)
    }

    /// A layer for each cell of the walk, and one to gather them. They give up after about `allowance` nanoseconds.
    fn layers<'b>(&'b self, allowance: f64, budget: &'b Budget) -> Result<Layers<'b>, Stop> {
        let (allowance, memory) = ((allowance / NANOSECONDS_PER_STATE) as u64, budget.reserve(0)?);
        let gains = std::array::from_fn(|choice| choice as u32);
        let lengths = Some(Growth { gains, useful: 0..=self.steps, keeps_parity: false });
        let (states, layer) = (Vec::new(), Layer { lengths, ..Layer::default() });
        Ok(Layers { walks: self, entered: 0, states, layer, allowance, budget, held: 0, memory })
    }

    fn wanted(&self, modulus: Option<u64>) -> Wanted {
        Wanted { steps: Some(0..=self.steps.into()), modulus, bits: most_bits(self.part, self.steps.into()) }
    }

    pub fn count(&self, modulus: Option<u64>, allowance: f64, meter: Meter) -> Result<Counts, Halt> {
        values::count(&mut self.layers(allowance, meter.budget)?, &self.wanted(modulus), meter)
    }

    /// A path of it is the cells of a walk, and then [`NONE`] once or more.
    pub fn diagram(&self, modulus: Option<u64>, allowance: f64, meter: Meter) -> Result<Diagram, Halt> {
        Diagram::new(&mut self.layers(allowance, meter.budget)?, self.steps as usize, &self.wanted(modulus), meter)
    }

    /// The number of walks, and for each cell those that enter it.
    pub fn through(&self, modulus: Option<u64>, allowance: f64, meter: Meter) -> Result<(BigUint, Vec<BigUint>), Halt> {
        let diagram = self.diagram(modulus, allowance, meter.part(0.0, 3.0, 4.0))?;
        let (total, cells): (BigUint, _) = (diagram.counts.values().sum(), self.part.cells() as usize);
        let _results =
            meter.budget.reserve(Wanted { bits: total.bits(), ..self.wanted(modulus) }.bytes() * cells as u64)?;
        let mut through = vec![BigUint::ZERO; cells];
        let weights = diagram.counts.keys().map(|&steps| (steps, 1u32.into())).collect();
        diagram.flows(&weights, meter.part(3.0, 1.0, 4.0), |_, cell, walks| {
            if cell != NONE {
                through[cell as usize] += walks;
            }
        })?;
        Ok((total, through))
    }

    /// The steps between the cells of a walk: all but the one that closes a loop.
    fn inner_steps(&self) -> u32 {
        self.steps - u32::from(self.part.is_loop)
    }

    /// The ways in which a walk can begin.
    fn first_heads(&self) -> impl Iterator<Item = Head> {
        let (graph, origin) = (&self.part, self.origin);
        let cells = if origin == NONE { 0..graph.cells() } else { origin..origin + 1 };
        cells.flat_map(move |cell| {
            let lowest = if self.part.is_loop && origin == NONE { cell } else { 0 };
            let lasts = graph.sides(cell).map(|(_, last)| last).filter(move |&last| self.part.is_loop && last > lowest);
            lasts.chain((!self.part.is_loop).then_some(NONE)).map(move |last| Head { cell, last, lowest })
        })
    }

    /// A bound on the steps from `cell` to the last cell of the walk.
    fn steps_to_end(&self, cell: u32, head: Head) -> u32 {
        let to_goal = self.to_goal.get(cell as usize).copied().unwrap_or(0);
        if head.last == NONE { to_goal } else { to_goal.saturating_sub(1).max(self.part.apart(cell, head.last)) }
    }

    /// A bound on the steps from the head to the end that pass `cell` at any point, and the `waypoints` in their order.
    fn steps_through(&self, cell: u32, waypoints: &[u32], head: Head) -> u32 {
        let (mut from, mut steps, mut detour) = (head.cell, 0u32, u32::MAX);
        for &to in waypoints {
            let direct = self.part.apart(from, to);
            detour = detour.min(self.part.apart(from, cell) + self.part.apart(cell, to) - direct);
            (from, steps) = (to, steps.saturating_add(direct));
        }
        let [onward, direct] = [cell, from].map(|cell| self.to_goal.get(cell as usize).copied().unwrap_or(0));
        // A step changes the distance to the goal by one, unless it cannot be taken back. The first may change that by
        // more, but no other cell is asked about from the start.
        let change = if self.part.is_directed() { 0 } else { onward.abs_diff(direct) };
        let apart = self.part.apart(from, cell).max(change);
        let after_them = apart.saturating_add(self.steps_to_end(cell, head));
        let among_them = if waypoints.is_empty() { NONE } else { detour.saturating_add(self.steps_to_end(from, head)) };
        steps.saturating_add(after_them.min(among_them))
    }

    /// False only if no way from the head through `cell` can end in time.
    fn is_within_reach(&self, cell: u32, head: Head, rest: &Rest) -> bool {
        let mut ways = [rest.in_order].into_iter().chain(rest.required.chunks(1));
        ways.all(|waypoints| self.steps_through(cell, waypoints, head) <= rest.steps)
    }

    /// Whether a walk may come to this head with its step number `taken`, after the cells `behind` it, which include
    /// every required cell that it has entered. If so, `rest` becomes what is then left to do.
    fn may_enter(&self, head: Head, taken: u32, behind: &[u32], rest: &mut Rest<'a>) -> bool {
        let (part, cell, left) = (self.part, head.cell, self.inner_steps() - taken);
        let is_last = cell == head.last || cell == part.goal;
        let is_wrong_way = taken == 1 && head.last != NONE && cell >= head.last;
        let is_early = is_last && left > self.steps - self.fewest;
        if is_early || is_wrong_way || cell < head.lowest || self.steps_to_end(cell, head) > left {
            return false;
        }
        let is_behind = |other: &u32| behind.binary_search(other).is_ok();
        let in_order = &part.order[part.order.partition_point(is_behind)..];
        (rest.steps, rest.in_order) = (left, in_order.strip_prefix(&[cell]).unwrap_or(in_order));
        rest.required.clear();
        rest.required.extend(self.required.iter().filter(|&other| *other != cell && !is_behind(other)));
        let mut timed = part.timed.iter().filter(|&&(_, steps)| steps >= u64::from(taken));
        let is_on_time = |&(due, steps): &(u32, u64)| {
            let (apart, steps) = (u64::from(part.apart(cell, due)), steps - u64::from(taken));
            apart <= steps && steps <= left.into() && (apart == 0) == (steps == 0)
        };
        !rest.in_order.contains(&cell) && timed.all(is_on_time) && self.is_within_reach(cell, head, rest)
    }
}

/// What a walk has still to do.
#[derive(Default)]
struct Rest<'a> {
    steps: u32,
    /// The required cells that it has not entered, and those of them that come in order.
    required: Vec<u32>,
    in_order: &'a [u32],
}

/// A state's label is the cell of its head. Each layer has one more, the last, for the walks that are finished.
struct Layers<'a> {
    walks: &'a Walks<'a>,
    /// The cells of the walk so far.
    entered: u32,
    states: Vec<State>,
    layer: Layer,
    /// The states that may still be passed.
    allowance: u64,
    budget: &'a Budget,
    /// The bytes of `states`.
    held: u64,
    memory: Lease,
}

impl Layers<'_> {
    fn advance(&mut self) -> Result<(), Halt> {
        let (walks, taken, states) = (self.walks, self.entered, std::mem::take(&mut self.states));
        let (part, mut rest) = (walks.part, Rest::default());
        let (mut numbers, mut key) = (FxHashMap::<State, usize>::default(), Vec::new());
        let (mut bytes, mut unchecked) = (0, 0);
        let mut enter = |from: usize, head: Head, behind: &[u32]| -> Result<(), Halt> {
            if !walks.may_enter(head, taken, behind, &mut rest) {
                return Ok(());
            }
            let matters = |&&cell: &&u32| {
                walks.required.binary_search(&cell).is_ok()
                    || !walks.is_acyclic && cell != walks.origin && walks.is_within_reach(cell, head, &rest)
            };
            key.clear();
            key.extend([head.cell, head.last, head.lowest]);
            key.extend(behind.iter().filter(matters));
            let fresh = numbers.len();
            let to = numbers.get(&key[..]).copied().unwrap_or_else(|| {
                // The cells, and a place in the map and in the list, with room to grow.
                bytes += 4 * key.len() as u64 + 128;
                numbers.insert(key[..].into(), fresh);
                fresh
            });
            self.layer.arcs.push(Arc::new(from, (taken > 0 || part.is_loop).into(), to as u32));
            let effort = 1 + behind.len() as u64 * (1 + rest.required.len() as u64) / 16;
            unchecked += effort;
            self.allowance = self.allowance.checked_sub(effort).ok_or(Halt::GaveUp)?;
            if unchecked >= 1024 {
                unchecked = 0;
                self.budget.check()?;
                self.memory.resize(self.held + bytes + (size_of::<Arc>() * self.layer.arcs.capacity()) as u64)?;
            }
            if fresh < MOST_STATES { Ok(()) } else { Err(Stop::new(StopKind::Memory).into()) }
        };
        if taken == 0 {
            walks.first_heads().try_for_each(|head| enter(0, head, &[]))?;
        }
        let (mut behind, mut finishing) = (Vec::new(), Vec::from_iter((taken > 0).then_some(states.len())));
        for (from, state) in states.iter().enumerate() {
            self.budget.check_at(from)?;
            let (cell, earlier) = (state[0], &state[Head::WORDS..]);
            let is_last = cell == state[1] || cell == part.goal;
            let may_end = is_last || !part.is_loop && part.goal == NONE && taken > walks.fewest;
            let has_all = || walks.required.iter().all(|other| *other == cell || earlier.binary_search(other).is_ok());
            finishing.extend((may_end && has_all()).then_some(from));
            if is_last || taken > walks.inner_steps() {
                continue;
            }
            let (lower, higher) = earlier.split_at(earlier.partition_point(|&other| other < cell));
            behind.clear();
            behind.extend(lower.iter().chain([&cell]).chain(higher));
            for (_, next) in
                part.moves(cell, false).filter(|&(_, next)| next != walks.origin && !earlier.contains(&next))
            {
                enter(from, Head { cell: next, last: state[1], lowest: state[2] }, &behind)?;
            }
        }
        drop(states);
        self.layer.arcs.extend(finishing.into_iter().map(|from| Arc::new(from, 0, numbers.len() as u32)));
        self.states.resize(numbers.len(), State::default());
        for (index, (state, number)) in numbers.into_iter().enumerate() {
            self.budget.check_at(index)?;
            self.states[number] = state;
        }
        self.held = bytes / 2;
        Ok(())
    }
}

impl Source for Layers<'_> {
    fn next(&mut self, _: &Values) -> Result<Option<(&Layer, f64)>, Halt> {
        let cells = self.walks.inner_steps() + 1;
        self.layer.arcs.clear();
        self.layer.labels.clear();
        if self.entered > cells {
            return Ok(None);
        }
        self.advance()?;
        self.layer.labels.extend(self.states.iter().map(|state| state[0]).chain([NONE]));
        self.layer.states = self.layer.labels.len();
        self.entered += 1;
        Ok(Some((&self.layer, f64::from(self.entered) / f64::from(cells + 1))))
    }
}
