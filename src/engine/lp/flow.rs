//! Maximum flows of a small amount, by shortest augmenting paths, under capacities that come of the relaxation's point.

use crate::budget::{Budget, Lease};
use crate::graph::{Graph, NONE};
use crate::model::Stop;

/// Less capacity than this counts as none.
const NEGLIGIBLE: f32 = 1e-2;

/// The maximum adjacency order: next comes the node that the capacities tie most strongly to those before it.
pub(super) fn by_adjacency(graph: &Graph, capacities: &[f32], root: u32) -> Vec<u32> {
    const LEVELS: usize = 17;
    const TAKEN: f32 = -1.0;
    let (mut ties, mut order) = (vec![0.0f32; graph.nodes()], Vec::with_capacity(graph.nodes()));
    let mut waiting: [std::collections::VecDeque<u32>; LEVELS] = Default::default();
    waiting[0].extend(0..graph.nodes() as u32);
    waiting[LEVELS - 1].push_back(root);
    while let Some(node) = waiting.iter_mut().rev().find_map(|level| level.pop_front()) {
        if std::mem::replace(&mut ties[node as usize], TAKEN) == TAKEN {
            continue;
        }
        order.push(node);
        for (edge, next) in graph.neighbours(node) {
            if ties[next as usize] != TAKEN {
                ties[next as usize] += capacities[edge as usize];
                waiting[((8.0 * ties[next as usize]) as usize + 1).min(LEVELS - 1)].push_back(next);
            }
        }
    }
    order
}

/// The edges with a capacity, as arcs both ways. A search reads them in a row.
pub(super) struct Support {
    /// The arcs from node `v` are `firsts[v]..firsts[v + 1]`.
    firsts: Vec<u32>,
    arcs: Vec<Arc>,
}

#[derive(Clone, Copy)]
struct Arc {
    to: u32,
    /// Twice the edge, and one more from its higher node.
    half: u32,
}

impl Support {
    pub fn of(graph: &Graph, capacities: &[f32]) -> Self {
        let (mut firsts, mut arcs) = (vec![0], Vec::with_capacity(2 * graph.edges.len()));
        for node in 0..graph.nodes() as u32 {
            let used = graph.neighbours(node).filter(|&(edge, _)| capacities[edge as usize] >= NEGLIGIBLE);
            arcs.extend(used.map(|(edge, to)| Arc { to, half: 2 * edge + u32::from(to < node) }));
            firsts.push(arcs.len() as u32);
        }
        Self { firsts, arcs }
    }
}

/// A node that a search has reached, with the index of the one before it and the half edge between them.
#[derive(Clone, Copy, Default)]
struct Reached {
    node: u32,
    before: u32,
    half: u32,
}

pub(super) struct Flow<'a> {
    graph: &'a Graph,
    support: &'a Support,
    /// What more each half edge can take.
    room: Vec<f32>,
    /// The half edges that flow was sent along.
    used: Vec<u32>,
    /// For each node, the sink that it is part of, or [`NONE`].
    pub sinks: Vec<u32>,
    /// For each node, the last search that reached it.
    marks: Vec<u32>,
    search: u32,
    reached: Vec<Reached>,
    /// How many nodes the last search reached.
    count: usize,
    visits: usize,
    _memory: Lease,
}

impl<'a> Flow<'a> {
    pub const BYTES_PER_ELEMENT: u64 = 20;

    pub fn new(graph: &'a Graph, support: &'a Support, capacities: &[f32], budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(Self::BYTES_PER_ELEMENT * graph.elements() as u64)?,
            graph,
            support,
            room: capacities[..graph.edges.len()].iter().flat_map(|&value| [value; 2]).collect(),
            used: Vec::new(),
            sinks: vec![NONE; graph.nodes()],
            marks: vec![1; graph.nodes()],
            search: 1,
            reached: vec![Reached::default(); graph.nodes() + 1],
            count: 0,
            visits: 0,
        })
    }

    /// Sends `wanted` from `source` to a sink, and returns whether too little of it can leave the [set](Self::set). It
    /// gives up after `patience` visits.
    pub fn is_cut_off(
        &mut self,
        [source, sink]: [u32; 2],
        mut wanted: f32,
        patience: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let last_visit = self.visits + patience;
        self.used.clear();
        while wanted > NEGLIGIBLE {
            match self.augment([source, sink], wanted, last_visit, budget)? {
                None => break,
                Some(0.0) => return Ok(true),
                Some(sent) => wanted -= sent,
            }
        }
        Ok(false)
    }

    /// The work done.
    pub fn ticks(&self) -> u64 {
        20 * self.visits as u64
    }

    /// The nodes that the last search reached.
    pub fn set(&self) -> impl ExactSizeIterator<Item = u32> {
        self.reached[..self.count].iter().map(|reached| reached.node)
    }

    /// The edges with one node in the [set](Self::set).
    pub fn boundary(&self) -> Vec<u32> {
        let edges = self.set().flat_map(|node| self.graph.neighbours(node));
        edges.filter(|&(_, next)| self.marks[next as usize] != self.search).map(|(edge, _)| edge).collect()
    }

    /// Takes back what the last source has sent.
    pub fn undo(&mut self, capacities: &[f32]) {
        for half in self.used.drain(..).map(|half| half as usize) {
            (self.room[half], self.room[half ^ 1]) = (capacities[half / 2], capacities[half / 2]);
        }
    }

    /// Sends up to `wanted` from `source` to the nearest sink, and returns how much, unless it runs out of visits.
    fn augment(
        &mut self,
        [source, sink]: [u32; 2],
        wanted: f32,
        last_visit: usize,
        budget: &Budget,
    ) -> Result<Option<f32>, Stop> {
        self.search += 1;
        let (Support { firsts, arcs }, search) = (self.support, self.search);
        let (room, marks, reached) = (&self.room[..], &mut self.marks[..], &mut self.reached[..]);
        (reached[0].node, marks[source as usize]) = (source, search);
        let (mut done, mut count) = (0, 1);
        while done < count {
            self.visits += 1;
            if self.visits > last_visit {
                return Ok(None);
            }
            budget.check_at(self.visits)?;
            let node = reached[done].node as usize;
            for &Arc { to, half } in &arcs[firsts[node] as usize..firsts[node + 1] as usize] {
                let (mark, has_room) = (marks[to as usize], room[half as usize] >= NEGLIGIBLE);
                reached[count] = Reached { node: to, before: done as u32, half };
                if has_room & (self.sinks[to as usize] == sink) {
                    return Ok(Some(self.send(count, wanted)));
                }
                // No predictor could learn this, so it is no branch.
                let is_new = has_room & (mark != search);
                marks[to as usize] = std::hint::select_unpredictable(is_new, search, mark);
                count += usize::from(is_new);
            }
            done += 1;
        }
        self.count = count;
        Ok(Some(0.0))
    }

    /// Sends what fits along the path to the node at that index.
    fn send(&mut self, last: usize, wanted: f32) -> f32 {
        let back = |step: &Reached| (step.before != 0).then(|| self.reached[step.before as usize]);
        let path = std::iter::successors(Some(self.reached[last]), back).map(|step| step.half as usize);
        let amount = path.clone().map(|half| self.room[half]).fold(wanted, f32::min);
        for half in path {
            self.used.push(half as u32);
            self.room[half] -= amount;
            self.room[half ^ 1] += amount;
        }
        amount
    }
}
