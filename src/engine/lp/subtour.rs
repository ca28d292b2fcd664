//! Separation of subtour elimination constraints: a cycle that has a node of a set, and does not lie within the set,
//! crosses its boundary at least twice.
//!
//! Each node in turn must send twice its value to the nodes before it, as in Hao and Orlin's minimum cut. Those are
//! near, and the flow is kept from one node to the next, so the searches stay short.

use crate::budget::{Budget, Lease};
use crate::graph::{NONE, Weighted};
use crate::model::Stop;

/// Less capacity than this counts as none.
const NEGLIGIBLE: f32 = 1e-2;

/// The order is cut into parts for the threads. Their number depends on the graph alone.
const NODES_PER_PART: usize = 1500;
const MOST_PARTS: usize = 16;

/// A set of nodes that the point enters too seldom.
pub(super) struct Subtour {
    pub nodes: Vec<u32>,
    /// The edges with one node in the set.
    pub boundary: Vec<u32>,
}

/// Sets without `root` whose boundary is crossed at least `violation` less than twice the value of one of their nodes,
/// and the work done. It gives up on a node after `patience` visits.
pub(super) fn separate(
    graph: &Weighted,
    point: &[f32],
    root: u32,
    violation: f32,
    patience: usize,
    budget: &Budget,
) -> Result<(Vec<Subtour>, u64), Stop> {
    let value = |node: u32| point[graph.element_of(node) as usize];
    let mut order = by_adjacency(graph, point, root);
    // A node with a small value passes easily, and as a sink it would then hide the sets that it is in.
    order.sort_by_key(|&node| node != root && value(node) < 0.5);
    let parts = (graph.nodes() / NODES_PER_PART).clamp(1, MOST_PARTS);
    let parts: Vec<_> = (0..parts).map(|part| order.len() * part / parts..order.len() * (part + 1) / parts).collect();
    let outcomes = budget.map(&parts, 16 * graph.elements() as u64, |part, budget| {
        let mut flow = Flow::new(graph, point, budget)?;
        // Both ends of the closing edge are sinks, which spares a flow across the whole maze. Blossoms cover such cuts.
        let joined = graph.neighbours(root).filter(|&(edge, _)| graph.required[edge as usize]).map(|(_, next)| next);
        joined.chain(order[..part.start.max(1)].iter().copied()).for_each(|node| flow.is_sink[node as usize] = true);
        let (mut found, mut members) = (Vec::new(), 0);
        for &node in &order[part.clone()] {
            if !flow.is_sink[node as usize] && members < 8 * part.len() + 20_000 {
                let subtour = flow.drain(node, 2.0 * value(node) - violation, patience, budget)?;
                members += subtour.as_ref().map_or(0, |subtour| subtour.nodes.len());
                found.extend(subtour);
            }
            flow.is_sink[node as usize] = true;
        }
        Ok((found, 20 * flow.visits as u64))
    })?;
    let ticks = outcomes.iter().map(|outcome| outcome.1).sum();
    Ok((outcomes.into_iter().flat_map(|outcome| outcome.0).collect(), ticks))
}

/// The maximum adjacency order: next comes the node that the point ties most strongly to those before it.
fn by_adjacency(graph: &Weighted, point: &[f32], root: u32) -> Vec<u32> {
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
                ties[next as usize] += point[edge as usize];
                waiting[((8.0 * ties[next as usize]) as usize + 1).min(LEVELS - 1)].push_back(next);
            }
        }
    }
    order
}

struct Flow<'a> {
    graph: &'a Weighted,
    point: &'a [f32],
    /// Along each edge, from its first node to its second.
    sent: Vec<f32>,
    is_sink: Vec<bool>,
    /// For the nodes that the last search reached, the edge that it came by; else [`NONE`].
    came_by: Vec<u32>,
    reached: Vec<u32>,
    visits: usize,
    _memory: Lease,
}

impl<'a> Flow<'a> {
    fn new(graph: &'a Weighted, point: &'a [f32], budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(16 * graph.elements() as u64)?,
            graph,
            point,
            sent: vec![0.0; graph.edges.len()],
            is_sink: vec![false; graph.nodes()],
            came_by: vec![NONE; graph.nodes()],
            reached: Vec::new(),
            visits: 0,
        })
    }

    /// Sends `wanted` from `source` to the sinks, or returns the set that it cannot leave.
    fn drain(
        &mut self,
        source: u32,
        mut wanted: f32,
        patience: usize,
        budget: &Budget,
    ) -> Result<Option<Subtour>, Stop> {
        let last_visit = self.visits + patience;
        while wanted > NEGLIGIBLE {
            match self.augment(source, wanted, last_visit, budget)? {
                None => break,
                Some(0.0) => {
                    let edges = self.reached.iter().flat_map(|&node| self.graph.neighbours(node));
                    let boundary = edges.filter(|&(_, next)| self.came_by[next as usize] == NONE).map(|(edge, _)| edge);
                    return Ok(Some(Subtour { nodes: self.reached.clone(), boundary: boundary.collect() }));
                }
                Some(sent) => wanted -= sent,
            }
        }
        Ok(None)
    }

    fn direction(&self, edge: u32, from: u32) -> f32 {
        if self.graph.edges[edge as usize][0] == from { 1.0 } else { -1.0 }
    }

    fn room(&self, edge: u32, from: u32) -> f32 {
        self.point[edge as usize] - self.direction(edge, from) * self.sent[edge as usize]
    }

    /// Sends up to `wanted` from `source` to the nearest sink, and returns how much, unless it runs out of visits.
    fn augment(&mut self, source: u32, wanted: f32, last_visit: usize, budget: &Budget) -> Result<Option<f32>, Stop> {
        let graph = self.graph;
        self.reached.drain(..).for_each(|node| self.came_by[node as usize] = NONE);
        self.reached.push(source);
        self.came_by[source as usize] = NONE - 1;
        for index in 0.. {
            let Some(&node) = self.reached.get(index) else { break };
            self.visits += 1;
            if self.visits > last_visit {
                return Ok(None);
            }
            budget.check_at(self.visits)?;
            for (edge, next) in graph.neighbours(node) {
                if self.came_by[next as usize] != NONE || self.room(edge, node) < NEGLIGIBLE {
                    continue;
                }
                self.came_by[next as usize] = edge;
                self.reached.push(next);
                if self.is_sink[next as usize] {
                    return Ok(Some(self.send(source, next, wanted)));
                }
            }
        }
        Ok(Some(0.0))
    }

    fn send(&mut self, source: u32, sink: u32, wanted: f32) -> f32 {
        let (graph, came_by) = (self.graph, &self.came_by);
        let back = |node: u32| (came_by[node as usize], graph.across(came_by[node as usize], node));
        let path = std::iter::successors(Some(back(sink)), |&(_, from)| (from != source).then(|| back(from)));
        let amount = path.clone().map(|(edge, from)| self.room(edge, from)).fold(wanted, f32::min);
        for (edge, from) in path {
            self.sent[edge as usize] += self.direction(edge, from) * amount;
        }
        amount
    }
}
