//! Conditions on order, as a product with the states of the frontier programme.
//!
//! There are two series of *checkpoints*: the cells that come in order, and those with a given step. Each begins with
//! the source and ends with the sink. A route keeps a series exactly if the checkpoints that follow each other on it
//! are neighbours in the series: none stands twice, so their numbers can then only rise. That needs no direction, and
//! can be checked when two fragments are joined. So each end of a fragment remembers the nearest checkpoint of either
//! series, and how many steps away the timed one is.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layers::{Hop, Layer};
use crate::budget::{Budget, Halt, Lease};
use crate::engine::frontier::{Arc, FINISHED};
use crate::graph::NONE;
use crate::model::{Stop, StopKind};

pub(super) const SOURCE: u32 = NONE - 2;
pub(super) const SINK: u32 = NONE - 1;

/// Steps that no longer matter, because they can only be among those after the last timed checkpoint.
const UNTIMED: u32 = u32::MAX;

/// The checkpoints among the nodes of a network.
pub(super) struct Checkpoints {
    /// For each node, its number in either series, from 1, or [`NONE`].
    numbers: Vec<[u32; 2]>,
    /// The number of the sink in either series.
    last: [u32; 2],
    /// Each timed checkpoint's place, unless it is a free end, and its steps from the source. The edge from the source
    /// counts as a step, like that to the sink, whose steps are only a bound.
    times: Vec<(Option<[u32; 2]>, u32)>,
    places: Vec<[u32; 2]>,
    ends: [u32; 2],
}

/// One end of a fragment, and what is seen from there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct End {
    node: u32,
    /// The nearest checkpoint of either series, or [`NONE`].
    nearest: [u32; 2],
    /// The steps to the nearest timed checkpoint, or without one to the other end.
    steps: u32,
}

type Fragment = [End; 2];

impl Checkpoints {
    /// `timed` ascends by steps, and no route has over `most_steps`. An end is a node, or [`NONE`] if it is free.
    pub fn new(places: &[[u32; 2]], ends: [u32; 2], order: &[u32], timed: &[(u32, u64)], most_steps: u64) -> Self {
        let mut numbers = vec![[NONE; 2]; places.len()];
        (1..).zip(order).for_each(|(number, &node)| numbers[node as usize][0] = number);
        (1..).zip(timed).for_each(|(number, &(node, _))| numbers[node as usize][1] = number);
        let time = |node: u32, steps: u64| (places.get(node as usize).copied(), steps as u32);
        let cells = timed.iter().map(|&(node, steps)| time(node, steps + 1));
        let times = [time(ends[0], 0)].into_iter().chain(cells).chain([time(ends[1], most_steps + 2)]).collect();
        let last = [order.len() as u32 + 1, timed.len() as u32 + 1];
        Self { numbers, last, times, places: places.to_vec(), ends }
    }

    /// A node or a terminal with no edge yet.
    fn alone(&self, node: u32) -> Fragment {
        let nearest = match node {
            SOURCE => [0; 2],
            SINK => self.last,
            _ => self.numbers[node as usize],
        };
        [End { node, nearest, steps: 0 }; 2]
    }

    /// Takes out the fragment that ends in `node`, with that end first. A fixed end comes with its terminal.
    fn take(&self, fragments: &mut Vec<Fragment>, node: u32) -> Option<Fragment> {
        if let Some(index) = fragments.iter().position(|ends| ends.iter().any(|end| end.node == node)) {
            let [one, other] = fragments.swap_remove(index);
            return Some(if one.node == node { [one, other] } else { [other, one] });
        }
        match self.ends.iter().position(|&end| end == node) {
            Some(end) => self.joined(self.alone(node), self.alone([SOURCE, SINK][end]), 1),
            None => Some(self.alone(node)),
        }
    }

    /// The fragment that an edge of that many `steps` between the first ends of two makes, if it keeps the order.
    fn joined(&self, [near, far]: Fragment, [other_near, other_far]: Fragment, steps: u32) -> Option<Fragment> {
        let between = near.steps.saturating_add(steps).saturating_add(other_near.steps);
        for series in 0..2 {
            let [one, other] = [near, other_near].map(|end| end.nearest[series]);
            if one == NONE || other == NONE {
                continue;
            }
            let (earlier, later) = (one.min(other), one.max(other));
            if later != earlier + 1 || series == 1 && later != self.last[1] && between != self.gap(earlier) {
                return None;
            }
        }
        let extended = |end: End, beyond: End| End {
            node: end.node,
            nearest: [0, 1].map(|series| if end.nearest[series] == NONE { beyond } else { end }.nearest[series]),
            steps: if end.nearest[1] == NONE { between } else { end.steps },
        };
        Some([extended(far, other_near), extended(other_far, near)])
    }

    /// The steps from a timed checkpoint to the next.
    fn gap(&self, earlier: u32) -> u32 {
        self.times[earlier as usize + 1].1.saturating_sub(self.times[earlier as usize].1)
    }

    /// The fewest steps from a node to a timed checkpoint.
    fn steps_to(&self, node: u32, checkpoint: u32) -> u32 {
        let ([row, column], (place, _)) = (self.places[node as usize], self.times[checkpoint as usize]);
        let is_terminal = checkpoint == 0 || checkpoint == self.last[1];
        u32::from(is_terminal) + place.map_or(0, |place| place[0].abs_diff(row) + place[1].abs_diff(column))
    }

    /// The end with its steps forgotten if they cannot matter, so that more states are the same; or `None` if no gap
    /// between timed checkpoints has room for it. `far` is the other end of its fragment.
    fn settled(&self, end: End, far: End) -> Option<End> {
        let (nearest, tail) = (end.nearest[1], self.last[1] - 1);
        if end.node >= SOURCE {
            return Some(End { steps: UNTIMED, ..end });
        }
        if end.steps == UNTIMED {
            // Such steps lie in the last gap, and so does whatever they are joined to.
            return (nearest == NONE || nearest >= tail).then_some(end);
        }
        let has_room = |&gap: &u32| {
            let through = |first: u32, last: u32| self.steps_to(first, gap) + self.steps_to(last, gap + 1);
            let onward = match nearest {
                NONE => through(end.node, far.node).min(through(far.node, end.node)),
                _ => self.steps_to(end.node, if gap == nearest { gap + 1 } else { gap }),
            };
            end.steps + onward <= self.gap(gap)
        };
        // An end leads away from the other checkpoints of its fragment.
        let gaps = match nearest {
            NONE => 0..tail + 1,
            _ if far.nearest[1] < nearest || nearest == 0 => nearest..nearest + 1,
            _ if far.nearest[1] > nearest || nearest > tail => nearest - 1..nearest,
            _ => nearest - 1..nearest + 1,
        };
        let first = gaps.into_iter().find(has_room)?;
        Some(if first == tail { End { steps: UNTIMED, ..end } } else { end })
    }

    /// Adds an edge to some fragments, unless that breaks a condition. A fixed end must not be passed without one.
    fn link(&self, fragments: &mut Vec<Fragment>, [one, other, steps]: [u32; 3]) -> Option<()> {
        let (one, other) = (self.take(fragments, one)?, self.take(fragments, other)?);
        let [one, other] = self.joined(one, other, steps)?;
        let (one, other) = (self.settled(one, other)?, self.settled(other, one)?);
        fragments.push([one.min(other), one.max(other)]);
        Some(())
    }
}

/// The states of the product: a state of the frontier programme, and its fragments in ascending order.
pub(super) struct Product<'a> {
    checkpoints: &'a Checkpoints,
    states: Vec<(u32, Box<[Fragment]>)>,
    /// For each state of the frontier programme, whether some state of the product has it.
    pub is_live: Vec<bool>,
    /// The hops that may still be made.
    allowance: u64,
    /// The bytes of `states`.
    held: u64,
    memory: Lease,
}

impl<'a> Product<'a> {
    /// The time to make one hop and look up its state.
    pub const NANOSECONDS_PER_HOP: f64 = 300.0;

    pub fn new(checkpoints: &'a Checkpoints, allowance: f64, budget: &Budget) -> Result<Self, Stop> {
        let (states, allowance) = (vec![(0, Box::default())], (allowance / Self::NANOSECONDS_PER_HOP) as u64);
        Ok(Self { checkpoints, states, is_live: vec![true], allowance, held: 0, memory: budget.reserve(0)? })
    }

    /// Makes the hops for some `arcs` of the frontier programme, which lead to `reached` states, and returns the number
    /// of states. A hop that finishes a route leads to [`FINISHED`]. `edges` has the nodes and the steps of each edge
    /// by its bit in a choice.
    pub fn advance(
        &mut self,
        (arcs, reached): (&[Arc], usize),
        edges: &[[u32; 3]; 6],
        keep: impl Fn(usize, u8) -> bool,
        layer: &mut Layer,
        budget: &Budget,
    ) -> Result<usize, Halt> {
        let mut arcs_from: Vec<Range<u32>> = vec![0..0; self.is_live.len()];
        let mut first = 0;
        for alike in arcs.chunk_by(|one, other| one.from() == other.from()) {
            arcs_from[alike[0].from()] = first..first + alike.len() as u32;
            first += alike.len() as u32;
        }
        self.is_live = vec![false; reached];
        let (mut numbers, mut bytes) = (FxHashMap::<(u32, Box<[Fragment]>), usize>::default(), 0);
        let mut changed = Vec::new();
        for (from, (state, fragments)) in self.states.iter().enumerate() {
            let own = &arcs_from[*state as usize];
            for arc in arcs[own.start as usize..own.end as usize].iter().filter(|arc| keep(from, arc.choice())) {
                self.allowance = self.allowance.checked_sub(1).ok_or(Halt::GaveUp)?;
                changed.clear();
                changed.extend_from_slice(fragments);
                let mut taken = (0..6).filter(|bit| arc.choice() >> bit & 1 == 1);
                if taken.try_for_each(|bit| self.checkpoints.link(&mut changed, edges[bit])).is_none() {
                    continue;
                }
                let fresh = numbers.len();
                let to = if arc.to == FINISHED {
                    FINISHED as usize
                } else {
                    changed.sort_unstable();
                    self.is_live[arc.to as usize] = true;
                    *numbers.entry((arc.to, changed[..].into())).or_insert_with(|| {
                        // The fragments, and a place in the map and in the list, with room to grow.
                        bytes += size_of_val(&changed[..]) as u64 + 144;
                        fresh
                    })
                };
                layer.hops.push(Hop::new(from, arc.choice(), to));
            }
            if from % 256 == 0 {
                budget.check()?;
                let lists = size_of::<Hop>() * layer.hops.capacity() + 8 * arcs_from.len() + reached;
                self.memory.resize(self.held + bytes + lists as u64)?;
                if numbers.len() >= Hop::STATES - 4096 {
                    return Err(Stop::new(StopKind::Memory).into());
                }
            }
        }
        self.states.clear();
        self.states.resize(numbers.len(), (0, Box::default()));
        for (index, (state, number)) in numbers.into_iter().enumerate() {
            budget.check_at(index)?;
            self.states[number] = state;
        }
        self.held = bytes;
        Ok(self.states.len())
    }
}
