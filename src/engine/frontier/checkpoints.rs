//! Conditions on order and direction, as a product with the states of the frontier programme.
//!
//! There are two series of *checkpoints*: the cells that come in order, and those with a given step. Each begins with
//! the source and ends with the sink. A route keeps a series exactly if the checkpoints that follow each other on it
//! are neighbours in the series: none stands twice, so their numbers can then only rise. That needs no direction, and
//! can be checked when two fragments are joined. So each end of a fragment remembers the nearest checkpoint of either
//! series, and how many steps away the timed one is. Where edges are one-way, it also remembers whether the route
//! leaves the fragment there.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layer::{Arc, FINISHED, Layer, MOST_STATES};
use super::plan::Step;
use crate::budget::{Budget, Halt, Lease};
use crate::graph::{Graph, NONE};
use crate::model::{Stop, StopKind};

/// The time to make one arc of the product and look up its state.
pub(crate) const TICKS_PER_PRODUCT_ARC: u64 = 300;

const SOURCE: u32 = NONE - 2;
const SINK: u32 = NONE - 1;

/// Steps that no longer matter, because they can only be among those after the last timed checkpoint.
const UNTIMED: u32 = u32::MAX;

/// The checkpoints among the nodes of a graph.
struct Checkpoints {
    /// For each node, its number in either series, from 1, or [`NONE`].
    numbers: Vec<[u32; 2]>,
    /// The number of the sink in either series.
    last: [u32; 2],
    /// Each timed checkpoint's place, unless it is a free end, and its steps from the source. The edge from the source
    /// counts as a step, like that to the sink, whose steps are only a bound.
    times: Vec<(Option<[u32; 2]>, u32)>,
    graph: Graph,
}

/// One end of a fragment, and what is seen from there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct End {
    node: u32,
    /// The nearest checkpoint of either series, or [`NONE`].
    nearest: [u32; 2],
    /// The steps to the nearest timed checkpoint, or without one to the other end.
    steps: u32,
    /// Whether the route leaves the fragment here, if that is known and matters.
    is_head: Option<bool>,
}

type Fragment = [End; 2];

impl Checkpoints {
    /// No route has over `most_steps`.
    fn new(graph: &Graph, most_steps: u64) -> Self {
        let (places, ends, order, timed) =
            (&graph.places, graph.ends, &graph.conditions.order, &graph.conditions.timed);
        let mut numbers = vec![[NONE; 2]; places.len()];
        (1..).zip(order).for_each(|(number, &node)| numbers[node as usize][0] = number);
        (1..).zip(timed).for_each(|(number, &(node, _))| numbers[node as usize][1] = number);
        let time = |node: u32, steps: u64| (places.get(node as usize).copied(), steps as u32);
        let cells = timed.iter().map(|&(node, steps)| time(node, steps + 1));
        let times =
            [time(ends[0], 0)].into_iter().chain(cells).chain([time(ends[1], most_steps.min(1 << 31) + 2)]).collect();
        let last = [order.len() as u32 + 1, timed.len() as u32 + 1];
        Self { numbers, last, times, graph: graph.clone() }
    }

    /// A node or a terminal with no edge yet.
    fn alone(&self, node: u32) -> Fragment {
        let nearest = match node {
            SOURCE => [0; 2],
            SINK => self.last,
            _ => self.numbers[node as usize],
        };
        let has_direction = node >= SOURCE && !self.graph.conditions.one_way.is_empty();
        [SOURCE, SINK].map(|head| End { node, nearest, steps: 0, is_head: has_direction.then_some(node == head) })
    }

    /// Takes out the fragment that ends in `node`, with that end first. A fixed end comes with its terminal.
    fn take(&self, fragments: &mut Vec<Fragment>, node: u32) -> Option<Fragment> {
        if let Some(index) = fragments.iter().position(|ends| ends.iter().any(|end| end.node == node)) {
            let [one, other] = fragments.swap_remove(index);
            return Some(if one.node == node { [one, other] } else { [other, one] });
        }
        match self.graph.ends.iter().position(|&end| end == node) {
            Some(end) => self.joined(self.alone(node), self.alone([SOURCE, SINK][end]), 1, false),
            None => Some(self.alone(node)),
        }
    }

    /// The fragment that an edge of that many `steps` between the first ends of two makes, if it keeps the order.
    fn joined(
        &self,
        [near, far]: Fragment,
        [other_near, other_far]: Fragment,
        steps: u32,
        is_one_way: bool,
    ) -> Option<Fragment> {
        let is_forward = heading(near, other_near, is_one_way)?;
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
        let extended = |end: End, beyond: End, is_head: bool| End {
            is_head: is_forward.map(|is_forward| is_forward == is_head),
            node: end.node,
            nearest: [0, 1].map(|series| if end.nearest[series] == NONE { beyond } else { end }.nearest[series]),
            steps: if end.nearest[1] == NONE { between } else { end.steps },
        };
        Some([extended(far, other_near, false), extended(other_far, near, true)])
    }

    /// The steps from a timed checkpoint to the next.
    fn gap(&self, earlier: u32) -> u32 {
        self.times[earlier as usize + 1].1.saturating_sub(self.times[earlier as usize].1)
    }

    /// The fewest steps from a node to a timed checkpoint.
    fn steps_to(&self, node: u32, checkpoint: u32) -> u32 {
        let (own, (place, _)) = (self.graph.places[node as usize], self.times[checkpoint as usize]);
        let is_terminal = checkpoint == 0 || checkpoint == self.last[1];
        u32::from(is_terminal) + place.map_or(0, |place| self.graph.conditions.lattice.apart(own, place))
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
    fn link(&self, fragments: &mut Vec<Fragment>, edge: u32) -> Option<()> {
        let (graph, edge) = (&self.graph, edge as usize);
        let ([from, mut to], mut steps) = (graph.edges[edge], graph.weights[edge]);
        if graph.is_hub(to) {
            (to, steps) = (if to == graph.ends[0] { SOURCE } else { SINK }, 1);
        }
        let (one, is_one_way) = (self.take(fragments, from)?, graph.conditions.one_way.get(edge) == Some(&true));
        if one[1].node == to {
            return heading(one[0], one[1], is_one_way).map(drop);
        }
        let [one, other] = self.joined(one, self.take(fragments, to)?, steps, is_one_way)?;
        let (one, other) = (self.settled(one, other)?, self.settled(other, one)?);
        fragments.push([one.min(other), one.max(other)]);
        Some(())
    }
}

/// Whether the route runs from one end to the other over an edge between them, if that is known; or `None` if it can
/// run neither way.
fn heading(from: End, to: End, is_one_way: bool) -> Option<Option<bool>> {
    let mut signs =
        [from.is_head, to.is_head.map(|is_head| !is_head), is_one_way.then_some(true)].into_iter().flatten();
    let is_forward = signs.next();
    signs.all(|sign| Some(sign) == is_forward).then_some(is_forward)
}

/// The states of the product: a state of the frontier programme, and its fragments in ascending order.
pub(super) struct Product {
    checkpoints: Checkpoints,
    states: Vec<(u32, Box<[Fragment]>)>,
    /// For each state of the frontier programme, whether some state of the product has it.
    pub is_live: Vec<bool>,
    pub layer: Layer,
    /// The bytes of `states`.
    held: u64,
    memory: Lease,
    _graph_memory: Lease,
}

impl Product {
    pub fn new(graph: &Graph, most_steps: u64, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _graph_memory: budget.reserve(2 * Graph::BYTES_PER_ELEMENT * graph.elements() as u64)?,
            checkpoints: Checkpoints::new(graph, most_steps),
            states: vec![(0, Box::default())],
            is_live: vec![true],
            layer: Layer::default(),
            held: 0,
            memory: budget.reserve(0)?,
        })
    }

    /// Makes its layer from that of the frontier programme, and returns how many arcs it tried, which is at most `most`.
    pub fn advance(
        &mut self,
        step: &Step,
        plain: &Layer,
        keep: &dyn Fn(usize, u8) -> bool,
        most: u64,
        budget: &Budget,
    ) -> Result<u64, Halt> {
        let (arcs, reached, layer, mut tried) = (&plain.arcs, plain.states, &mut self.layer, 0);
        layer.arcs.clear();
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
                tried = Some(tried + 1).filter(|&tried| tried <= most).ok_or(Halt::GaveUp)?;
                changed.clear();
                changed.extend_from_slice(fragments);
                if step.edges(arc.choice()).try_for_each(|edge| self.checkpoints.link(&mut changed, edge)).is_none() {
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
                layer.arcs.push(Arc::new(from, arc.choice(), to as u32));
            }
            if from % 256 == 0 {
                budget.check()?;
                let lists = size_of::<Arc>() * layer.arcs.capacity() + 8 * arcs_from.len() + reached;
                self.memory.resize(self.held + bytes + lists as u64)?;
                if numbers.len() >= MOST_STATES - 4096 {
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
        (self.held, layer.states) = (bytes, self.states.len());
        Ok(tried)
    }
}
