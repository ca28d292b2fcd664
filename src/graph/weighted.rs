//! The problem of the heaviest cycle, which is what an instance or a block is once its corridors are contracted.

use super::cells::NONE;
use super::incidence;
use super::instance::Instance;
use super::network::Network;

/// A graph with a weight on each edge, in which a simple cycle through all that is required is sought.
///
/// Edges and nodes are numbered together as *elements*: the edges first, then the nodes. Two edges may join the same
/// nodes, but none joins a node to itself.
#[derive(Clone, Debug)]
pub(crate) struct Weighted {
    pub edges: Vec<[u32; 2]>,
    pub weights: Vec<u32>,
    /// For each element, whether the cycle must have it. The nodes of a required edge are required.
    pub required: Vec<bool>,
    offsets: Vec<u32>,
    incident: Vec<u32>,
}

impl Weighted {
    /// What the graph takes for each of its elements.
    pub const BYTES_PER_ELEMENT: u64 = 21;

    /// The graph with nothing required.
    pub fn new(nodes: usize, edges: Vec<[u32; 2]>, weights: Vec<u32>) -> Self {
        let (offsets, incident) = incidence::lists(nodes, &edges);
        Self { required: vec![false; edges.len() + nodes], edges, weights, offsets, incident }
    }

    /// The network with one more edge, the last, which leads from the goal back to the start.
    pub fn closing(network: &Network, weights: &[u32]) -> Self {
        let edges = network.edges.iter().copied().chain([[network.start, network.goal]]).collect();
        let mut graph = Self::new(network.nodes(), edges, weights.iter().copied().chain([0]).collect());
        graph.require_edge(network.edges.len() as u32);
        graph
    }

    /// The instance with only those edges, the closing edge last, and without its conditions on order.
    pub fn of(instance: &Instance, edges: &[u32]) -> Self {
        let (ends, weights) = edges.iter().map(|&edge| (instance.edges[edge as usize], instance.length(edge))).unzip();
        let mut graph = Self::new(instance.nodes(), ends, weights);
        graph.required[edges.len()..].copy_from_slice(&instance.required);
        if instance.terminals.is_some() {
            graph.require_edge(edges.len() as u32 - 1);
        }
        graph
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

    /// Whether the node is a terminal of a free end, which is next to everything and so near to nothing.
    #[inline]
    pub fn is_hub(&self, node: u32) -> bool {
        self.edges_at(node).len() > 8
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
