//! The one graph that engines work on once corridors are contracted.

use rustc_hash::FxHashMap;

use super::lattice::Lattice;

/// In place of a cell, a node or an edge that is not there.
pub(crate) const NONE: u32 = u32::MAX;

/// A graph with a weight on each edge. What is sought is a simple path between its `ends` through all that is required
/// or, if it has none, such a cycle.
///
/// Edges and nodes are numbered together as *elements*: the edges first, then the nodes. Two edges may join the same
/// nodes, but none joins a node to itself.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub edges: Vec<[u32; 2]>,
    pub weights: Vec<u32>,
    /// For each element, whether the route must have it. The nodes of a required edge are required.
    pub required: Vec<bool>,
    /// The start and the goal, or both [`NONE`].
    pub ends: [u32; 2],
    /// How many of the last nodes are *hubs*. A hub stands for a free end, and is joined to each cell that may be it.
    pub hubs: u32,
    /// The row and column of each other node, for the engines that lay the graph out.
    pub places: Vec<[u32; 2]>,
    pub conditions: Conditions,
    /// If there is one, the relaxation takes a cycle to weigh this less its edges, so that the heaviest is the shortest.
    pub ceiling: Option<u32>,
    /// Whether cuts keep all their evidence, for a certificate.
    pub keeps_evidence: bool,
    /// The edges at node `v` are `incident[offsets[v]..offsets[v + 1]]`, ascending.
    offsets: Vec<u32>,
    incident: Vec<u32>,
}

/// What a route must keep that depends on the order of its edges. Engines that ignore it solve a relaxation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions {
    /// Required nodes that come in this order.
    pub order: Vec<u32>,
    /// Required nodes, each with the weight of the way there, ascending by that.
    pub timed: Vec<(u32, u64)>,
    /// For each edge, whether it leads only from its first node to its second. It is empty if none does.
    pub one_way: Vec<bool>,
    pub lattice: Lattice,
}

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.order.len() < 2 && self.timed.is_empty() && !self.one_way.contains(&true)
    }
}

/// Some edges of a graph as a graph of their own.
#[derive(Clone, Debug)]
pub(crate) struct Subgraph {
    pub graph: Graph,
    /// For each of its edges, the number in the whole.
    pub edges: Vec<u32>,
}

impl Graph {
    /// What the graph takes for each of its elements.
    pub const BYTES_PER_ELEMENT: u64 = 21;

    /// The graph with no ends, and nothing required.
    pub fn new(nodes: usize, edges: Vec<[u32; 2]>, weights: Vec<u32>) -> Self {
        let mut offsets = vec![0u32; nodes + 1];
        edges.iter().flatten().for_each(|&node| offsets[node as usize] += 1);
        (1..=nodes).for_each(|node| offsets[node] += offsets[node - 1]);
        let mut incident = vec![0; 2 * edges.len()];
        for (edge, ends) in edges.iter().enumerate().rev() {
            for &node in ends {
                offsets[node as usize] -= 1;
                incident[offsets[node as usize] as usize] = edge as u32;
            }
        }
        let (required, places, conditions) = (vec![false; edges.len() + nodes], Vec::new(), Conditions::default());
        let (ends, ceiling, keeps_evidence) = ([NONE; 2], None, false);
        Self { required, edges, weights, ends, hubs: 0, places, conditions, ceiling, keeps_evidence, offsets, incident }
    }

    /// Those edges, with the ends joined by a last, required one. Its cycles are the routes over those edges, if
    /// the conditions are ignored.
    pub fn closed(&self, edges: impl Iterator<Item = u32>) -> Self {
        let closing = (self.ends[0] != NONE).then_some((self.ends, 0));
        let own = edges.map(|edge| (self.edges[edge as usize], self.weights[edge as usize]));
        let (edges, weights) = own.chain(closing).unzip();
        let mut closed = Self { hubs: self.hubs, ..Self::new(self.nodes(), edges, weights) };
        closed.required[closed.edges.len()..].copy_from_slice(&self.required[self.edges.len()..]);
        if closing.is_some() {
            closed.require_edge(closed.edges.len() as u32 - 1);
        }
        closed
    }

    /// Some edges, each with its nodes and its weight, between new ends. They need not be this graph's own, and none
    /// leads to a hub.
    pub fn subgraph(&self, edges: Vec<u32>, ends: [u32; 2], edge: impl Fn(u32) -> ([u32; 2], u32)) -> Subgraph {
        let (mut numbers, mut nodes) = (FxHashMap::default(), Vec::new());
        let mut number = |node: u32| {
            *numbers.entry(node).or_insert_with(|| {
                nodes.push(node);
                nodes.len() as u32 - 1
            })
        };
        let ends = ends.map(&mut number);
        let (pairs, weights) = edges.iter().map(|&own| (edge(own).0.map(&mut number), edge(own).1)).unzip();
        let mut graph = Self { ends, ..Self::new(nodes.len(), pairs, weights) };
        graph.places = nodes.iter().map(|&node| self.places[node as usize]).collect();
        (0..)
            .zip(&nodes)
            .filter(|(_, node)| self.is_node_required(**node))
            .for_each(|(own, _)| graph.require_node(own));
        let Conditions { order, timed, one_way, lattice } = &self.conditions;
        graph.conditions = Conditions {
            order: order.iter().filter_map(|node| numbers.get(node).copied()).collect(),
            timed: timed.iter().filter_map(|(node, weight)| Some((*numbers.get(node)?, *weight))).collect(),
            one_way: edges.iter().filter_map(|&edge| one_way.get(edge as usize).copied()).collect(),
            lattice: *lattice,
        };
        Subgraph { graph, edges }
    }

    pub fn is_end(&self, node: u32) -> bool {
        self.ends.contains(&node)
    }

    /// The nodes that are no hubs.
    pub fn cells(&self) -> usize {
        self.nodes() - self.hubs as usize
    }

    /// The neighbours of a node that are no hubs, one for each edge.
    #[inline]
    pub fn cells_beside(&self, node: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        self.neighbours(node).map(|(_, next)| next).filter(|&next| !self.is_hub(next))
    }

    pub fn require_edge(&mut self, edge: u32) {
        self.required[edge as usize] = true;
        self.edges[edge as usize].into_iter().for_each(|node| self.require_node(node));
    }

    pub fn require_node(&mut self, node: u32) {
        let element = self.element_of(node);
        self.required[element as usize] = true;
    }

    pub fn nodes(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn elements(&self) -> usize {
        self.required.len()
    }

    /// A node's number among the elements.
    #[inline]
    pub fn element_of(&self, node: u32) -> u32 {
        self.edges.len() as u32 + node
    }

    /// The node itself, or the first node of the edge.
    pub fn node_of(&self, element: u32) -> u32 {
        self.edges.get(element as usize).map_or_else(|| element - self.edges.len() as u32, |ends| ends[0])
    }

    /// Whether a round of cutting planes takes so long that a fair route soon matters more than a proof.
    pub fn is_huge(&self) -> bool {
        self.elements() > 200_000
    }

    /// That of the weights in the relaxation.
    pub fn sign(&self) -> i32 {
        if self.ceiling.is_some() { -1 } else { 1 }
    }

    pub fn mean_weight(&self) -> f32 {
        self.weights.iter().map(|&weight| u64::from(weight)).sum::<u64>() as f32 / self.edges.len().max(1) as f32
    }

    #[inline]
    pub fn is_node_required(&self, node: u32) -> bool {
        self.required[self.element_of(node) as usize]
    }

    /// The last required node, or [`NONE`].
    pub fn root(&self) -> u32 {
        (0..self.nodes() as u32).rfind(|&node| self.is_node_required(node)).unwrap_or(NONE)
    }

    #[inline]
    pub fn edges_at(&self, node: u32) -> &[u32] {
        &self.incident[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// The node at the other end of the edge.
    #[inline]
    pub fn across(&self, edge: u32, node: u32) -> u32 {
        let [a, b] = self.edges[edge as usize];
        a ^ b ^ node
    }

    /// The edges at a node, each with the node that it leads to.
    #[inline]
    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = (u32, u32)> + Clone + '_ {
        self.edges_at(node).iter().map(move |&edge| (edge, self.across(edge, node)))
    }

    /// A hub is next to everything, and so near to nothing.
    #[inline]
    pub fn is_hub(&self, node: u32) -> bool {
        node as usize >= self.cells()
    }

    /// The weights of the two heaviest edges at a node. A cycle weighs at most half the sum of this over its nodes.
    pub fn capacity(&self, node: u32) -> u64 {
        let heaviest = self.edges_at(node).iter().fold([0; 2], |[first, second], &edge| {
            let weight = self.weights[edge as usize];
            [first.max(weight), second.max(first.min(weight))]
        });
        u64::from(heaviest[0]) + u64::from(heaviest[1])
    }

    /// Whether a cycle of at least `floor` might lie within those nodes. `root` is the [root](Self::root).
    pub fn may_hold_cycle(&self, nodes: &[u32], root: u32, floor: u32) -> bool {
        (root == NONE || nodes.contains(&root))
            && nodes.iter().map(|&node| self.capacity(node)).sum::<u64>() >= 2 * u64::from(floor)
    }
}

impl Subgraph {
    /// From a value for each edge of the whole, one for each of its own.
    pub fn pick<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.edges.iter().map(|&edge| values[edge as usize].clone()).collect()
    }
}
