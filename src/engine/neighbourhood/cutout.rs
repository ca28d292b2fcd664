//! A neighbourhood, cut out as a graph of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::sat::{Inference, Literal};
use crate::graph::{Cover, Graph, Inequality, NONE};

/// Some nodes with the edges between them, and something in place of the rest.
pub(super) struct Cutout {
    pub graph: Arc<Graph>,
    /// The element of the whole that each of its own is, or [`NONE`].
    pub elements: Vec<u32>,
    /// How many of the nodes are those of the whole.
    pub inner_nodes: u32,
    numbers: FxHashMap<u32, u32>,
}

/// An inference of the search in a cutout, over the elements of the whole. Further variables are numbered after those.
pub(crate) enum Lemma {
    Cut(Inequality),
    /// One of these variables has its value.
    Clause(Vec<(u32, bool)>),
}

/// A cutout in the making.
struct Builder<'a> {
    whole: &'a Graph,
    nodes: &'a [u32],
    node_numbers: FxHashMap<u32, u32>,
    edges: Vec<[u32; 2]>,
    elements: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn with_inner_edges(whole: &'a Graph, nodes: &'a [u32]) -> Self {
        let node_numbers: FxHashMap<u32, u32> = nodes.iter().copied().zip(0..).collect();
        let (mut edges, mut elements) = (Vec::with_capacity(2 * nodes.len()), Vec::with_capacity(3 * nodes.len()));
        for (number, &node) in (0..).zip(nodes) {
            for (edge, next) in whole.neighbours(node).filter(|&(_, next)| node < next) {
                if let Some(&other) = node_numbers.get(&next) {
                    edges.push([number, other]);
                    elements.push(edge);
                }
            }
        }
        Self { whole, nodes, node_numbers, edges, elements }
    }

    /// The edges that stand for nothing are required.
    fn finish(self, exits: usize) -> Cutout {
        let Self { whole, nodes, edges, mut elements, .. } = self;
        let weights = elements.iter().map(|&edge| whole.weights.get(edge as usize).copied().unwrap_or(0)).collect();
        let mut graph = Graph::new(nodes.len() + exits, edges, weights);
        for (number, &edge) in (0..).zip(&elements) {
            if edge == NONE || whole.required[edge as usize] && graph.edges[number as usize][1] < nodes.len() as u32 {
                graph.require_edge(number);
            }
        }
        (0..)
            .zip(nodes)
            .filter(|(_, node)| whole.is_node_required(**node))
            .for_each(|(node, _)| graph.require_node(node));
        elements.extend(nodes.iter().map(|&node| whole.element_of(node)));
        let numbers = elements.iter().copied().zip(0..).filter(|&(element, _)| element != NONE).collect();
        elements.resize(graph.elements(), NONE);
        Cutout { graph: Arc::new(graph), elements, inner_nodes: nodes.len() as u32, numbers }
    }
}

impl Cutout {
    /// Each stretch of the cover outside is a required edge, so the stretches may be joined up in any new order.
    pub fn within_cover(whole: &Graph, nodes: &[u32], cover: &Cover) -> Self {
        let mut on_cover: Vec<u32> = nodes.iter().copied().filter(|&node| cover.place(node).cycle != NONE).collect();
        let successions: Vec<[u32; 2]> = cover.successions(&mut on_cover).collect();
        // A cycle that only touches the neighbourhood has nothing in it that could change.
        let touched: Vec<u32> = successions.iter().filter(|[a, b]| a == b).map(|pair| pair[0]).collect();
        let nodes: Vec<u32> = nodes.iter().copied().filter(|node| !touched.contains(node)).collect();
        let mut builder = Builder::with_inner_edges(whole, &nodes);
        for [a, b] in successions {
            if a != b && whole.across(cover.place(a).onward, a) != b {
                builder.edges.push([a, b].map(|node| builder.node_numbers[&node]));
                builder.elements.push(NONE);
            }
        }
        builder.finish(0)
    }

    /// Each edge that leaves the neighbourhood ends in an exit of its own.
    pub fn with_exits(whole: &Graph, nodes: &[u32]) -> Self {
        let (mut builder, mut exits) = (Builder::with_inner_edges(whole, nodes), 0);
        for (number, &node) in (0..).zip(nodes) {
            for (edge, _) in whole.neighbours(node).filter(|(_, next)| !builder.node_numbers.contains_key(next)) {
                builder.edges.push([number, (nodes.len() + exits) as u32]);
                builder.elements.push(edge);
                exits += 1;
            }
        }
        builder.finish(exits)
    }

    /// Its own elements that stand for one of the whole, each with that one.
    pub fn real_elements(&self) -> impl DoubleEndedIterator<Item = (u32, u32)> + Clone + '_ {
        (0..self.elements.len() as u32).zip(self.elements.iter().copied()).filter(|&(_, element)| element != NONE)
    }

    pub fn contains(&self, element: u32) -> bool {
        self.numbers.contains_key(&element)
    }

    /// `whole` has a root, which no subtour holds.
    pub fn lemma(&self, whole: &Graph, inference: Inference) -> Lemma {
        let further = |own: usize| (own - self.elements.len() + whole.elements()) as u32;
        let variable = |own: usize| self.elements.get(own).copied().unwrap_or_else(|| further(own));
        match inference {
            Inference::Subtour(subtour) => Lemma::Cut(Inequality::subtour(
                subtour.boundary.iter().map(|&edge| variable(edge as usize)),
                variable(self.graph.element_of(subtour.inside) as usize),
            )),
            Inference::Clause(literals) => {
                Lemma::Clause(literals.iter().map(|literal| (variable(literal.variable()), literal.value())).collect())
            }
        }
    }

    /// The terms of a cut that lie in the cutout.
    pub fn terms_of(&self, cut: &Inequality) -> Vec<(Literal, i32)> {
        let own = |&(element, coefficient): &(u32, i32)| {
            self.numbers.get(&element).map(|&number| (Literal::new(number, true), coefficient))
        };
        cut.terms.iter().filter_map(own).collect()
    }
}
