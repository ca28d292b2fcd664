//! Separation of subtour elimination constraints: a cycle that has a node of a set, and does not lie within the set,
//! crosses its boundary at least twice.
//!
//! Each node in turn must send twice its value to the nodes before it, as in Hao and Orlin's minimum cut. Those are
//! near, and the flow is kept from one node to the next, so the searches stay short.

use crate::budget::{Budget, Lease};
use crate::graph::Graph;
use crate::model::Stop;

/// Less capacity than this counts as none.
const NEGLIGIBLE: f32 = 1e-2;

/// The mark of a node that takes any flow.
const SINK: u32 = 0;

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
    graph: &Graph,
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
    let support = Support::of(graph, point);
    let outcomes = budget.map(&parts, 16 * graph.elements() as u64, |part, budget| {
        let mut flow = Flow::new(graph, &support, point, budget)?;
        // Both ends of the closing edge are sinks, which spares a flow across the whole maze. Blossoms cover such cuts.
        let joined = graph.neighbours(root).filter(|&(edge, _)| graph.required[edge as usize]).map(|(_, next)| next);
        joined.chain(order[..part.start.max(1)].iter().copied()).for_each(|node| flow.marks[node as usize] = SINK);
        let (mut found, mut members) = (Vec::new(), 0);
        for &node in &order[part.clone()] {
            if flow.marks[node as usize] != SINK && members < 8 * part.len() + 20_000 {
                let subtour = flow.drain(node, 2.0 * value(node) - violation, patience, budget)?;
                members += subtour.as_ref().map_or(0, |subtour| subtour.nodes.len());
                found.extend(subtour);
            }
            flow.marks[node as usize] = SINK;
        }
        Ok((found, 20 * flow.visits as u64))
    })?;
    let ticks = outcomes.iter().map(|outcome| outcome.1).sum();
    Ok((outcomes.into_iter().flat_map(|outcome| outcome.0).collect(), ticks))
}

/// The maximum adjacency order: next comes the node that the point ties most strongly to those before it.
fn by_adjacency(graph: &Graph, point: &[f32], root: u32) -> Vec<u32> {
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

/// The edges with a value, as arcs both ways. A search reads them in a row.
struct Support {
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
    fn of(graph: &Graph, point: &[f32]) -> Self {
        let (mut firsts, mut arcs) = (vec![0], Vec::with_capacity(2 * graph.edges.len()));
        for node in 0..graph.nodes() as u32 {
            let used = graph.neighbours(node).filter(|&(edge, _)| point[edge as usize] >= NEGLIGIBLE);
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

struct Flow<'a> {
    graph: &'a Graph,
    support: &'a Support,
    /// What more each half edge can take.
    room: Vec<f32>,
    /// For each node, the last search that reached it, or [`SINK`].
    marks: Vec<u32>,
    search: u32,
    reached: Vec<Reached>,
    /// How many nodes the last search reached.
    count: usize,
    visits: usize,
    _memory: Lease,
}

impl<'a> Flow<'a> {
    fn new(graph: &'a Graph, support: &'a Support, point: &[f32], budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: budget.reserve(16 * graph.elements() as u64)?,
            graph,
            support,
            room: point[..graph.edges.len()].iter().flat_map(|&value| [value; 2]).collect(),
            marks: vec![1; graph.nodes()],
            search: 1,
            reached: vec![Reached::default(); graph.nodes() + 1],
            count: 0,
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
                    let nodes: Vec<u32> = self.reached[..self.count].iter().map(|reached| reached.node).collect();
                    let edges = nodes.iter().flat_map(|&node| self.graph.neighbours(node));
                    let leaving = edges.filter(|&(_, next)| self.marks[next as usize] != self.search);
                    return Ok(Some(Subtour { boundary: leaving.map(|(edge, _)| edge).collect(), nodes }));
                }
                Some(sent) => wanted -= sent,
            }
        }
        Ok(None)
    }

    /// Sends up to `wanted` from `source` to the nearest sink, and returns how much, unless it runs out of visits.
    fn augment(&mut self, source: u32, wanted: f32, last_visit: usize, budget: &Budget) -> Result<Option<f32>, Stop> {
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
                if has_room & (mark == SINK) {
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
            self.room[half] -= amount;
            self.room[half ^ 1] += amount;
        }
        amount
    }
}
