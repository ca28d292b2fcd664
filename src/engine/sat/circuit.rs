//! Lazy subtour elimination: follows the fragments that the true edges form, and answers a loop that cannot be the
//! whole cycle with a cut around it.

use std::collections::BinaryHeap;
use std::sync::Arc;

use super::literal::{Literal, Trail};
use crate::graph::{Graph, NONE};

/// A set of nodes that has a true node, lacks another, and can no longer be both entered and left.
pub(crate) struct Subtour {
    pub boundary: Vec<u32>,
    pub inside: u32,
    /// [`NONE`] if that is beyond the graph.
    pub outside: u32,
}

pub(super) struct Circuit {
    graph: Arc<Graph>,
    /// The nodes from this one on are *exits*: the cycle goes on beyond them, and does not lie within the graph.
    first_exit: u32,
    root: u32,
    /// For each end of a fragment, its other end. A node without edges is both.
    other_end: Vec<u32>,
    /// For each true edge, the ends of the fragment that it made.
    joined: Vec<[u32; 2]>,
    /// A node of the loop that may be the whole cycle, with the edge that closed it.
    closed: Option<(u32, u32)>,
    is_on_loop: Vec<bool>,
    marks: Vec<u32>,
    stamp: u32,
    pub ticks: u64,
}

impl Circuit {
    pub fn new(graph: &Arc<Graph>, first_exit: u32) -> Self {
        Self {
            graph: graph.clone(),
            first_exit,
            root: graph.root(),
            other_end: (0..graph.nodes() as u32).collect(),
            joined: Vec::new(),
            closed: None,
            is_on_loop: vec![false; graph.nodes()],
            marks: vec![0; graph.nodes()],
            stamp: 0,
            ticks: 0,
        }
    }

    /// Takes in a variable that has become true. No node may have a third edge.
    #[inline]
    pub fn include(&mut self, variable: u32, trail: &Trail) -> Option<Subtour> {
        let Some(&[a, b]) = self.graph.edges.get(variable as usize) else {
            let (node, (on_loop, _)) = (variable - self.graph.edges.len() as u32, self.closed?);
            return (!*self.is_on_loop.get(node as usize)?).then(|| self.cut_around(node, on_loop, trail))?;
        };
        let ends = [a, b].map(|node| self.other_end[node as usize]);
        self.joined.push(ends);
        if ends[0] == b {
            return if self.closed.is_none() { self.close(variable, trail) } else { None };
        }
        (self.other_end[ends[0] as usize], self.other_end[ends[1] as usize]) = (ends[1], ends[0]);
        None
    }

    /// Undoes [`include`](Self::include).
    #[inline]
    pub fn exclude(&mut self, variable: u32) {
        let Some(&[a, b]) = self.graph.edges.get(variable as usize) else { return };
        let ends = self.joined.pop().expect("the edge was included");
        (self.other_end[ends[0] as usize], self.other_end[ends[1] as usize]) = (a, b);
        self.closed.take_if(|(_, edge)| *edge == variable);
    }

    fn is_true(&self, node: u32, trail: &Trail) -> bool {
        trail.is_true(Literal::new(self.graph.element_of(node), true))
    }

    fn close(&mut self, closing_edge: u32, trail: &Trail) -> Option<Subtour> {
        let (graph, first) = (&self.graph.clone(), self.graph.edges[closing_edge as usize][0]);
        if (self.first_exit as usize) < graph.nodes() {
            return self.cut_around(first, NONE, trail);
        }
        let is_included = |edge: u32| {
            let literal = Literal::new(edge, true);
            trail.is_true(literal) && (trail.of(literal).place as usize) < trail.propagated
        };
        let onward = |&(edge, node): &(u32, u32)| {
            graph.neighbours(node).find(|&(next, _)| next != edge && is_included(next)).filter(|_| node != first)
        };
        let nodes = std::iter::successors(Some((closing_edge, graph.across(closing_edge, first))), onward);
        if self.root != NONE && nodes.clone().all(|(_, node)| node != self.root) {
            return self.cut_around(first, self.root, trail);
        }
        self.ticks += 2 * graph.nodes() as u64;
        self.is_on_loop.fill(false);
        nodes.for_each(|(_, node)| self.is_on_loop[node as usize] = true);
        let on_loop = if self.root == NONE { first } else { self.root };
        self.closed = Some((on_loop, closing_edge));
        let stray = (0..self.first_exit).find(|&node| !self.is_on_loop[node as usize] && self.is_true(node, trail))?;
        #[cfg(test)]
        cov_mark::hit!(node_beside_the_closed_cycle);
        self.cut_around(stray, on_loop, trail)
    }

    /// False edges part `first` from `outside`. Of the sets that grow from it across the edges that became false last,
    /// takes the one that was shut off at the earliest level: its cut excludes the most. There is none if a node of the
    /// loop is false or has a third edge, not yet propagated, which will be a conflict of its own.
    fn cut_around(&mut self, first: u32, outside: u32, trail: &Trail) -> Option<Subtour> {
        let (graph, first_exit) = (&self.graph.clone(), self.first_exit);
        let is_beyond = |node: u32| node == outside || node >= first_exit;
        let shut_at = |edge: u32| {
            let literal = Literal::new(edge, true);
            if trail.is_false(literal) { trail.of(literal).level } else { NONE }
        };
        self.stamp += 1;
        // An entry of `cut` is a level over a node, in one integer, which compares without a branch.
        let (mut nodes, mut cut, mut node) = (Vec::new(), BinaryHeap::new(), first);
        let (mut best, mut open_edges) = (((NONE, 0), 0), 0i32);
        loop {
            self.marks[node as usize] = self.stamp;
            nodes.push(node);
            for (edge, next) in graph.neighbours(node).filter(|&(edge, _)| shut_at(edge) > 0) {
                let is_inner = self.marks[next as usize] == self.stamp;
                open_edges += if is_inner { -1 } else { 1 };
                cut.extend((!is_inner).then(|| u64::from(shut_at(edge)) << 32 | u64::from(next)));
            }
            let leads_out = |entry: &u64| self.marks[*entry as u32 as usize] != self.stamp;
            let latest = std::iter::from_fn(|| cut.pop()).find(leads_out).map(|entry| entry as u32);
            while cut.peek().is_some_and(|entry| !leads_out(entry)) {
                cut.pop();
            }
            // One edge that stays open is not enough to enter and leave by.
            let level = cut.peek().map_or(0, |entry| (entry >> 32) as u32);
            if level != NONE && (level, open_edges) < best.0 {
                best = ((level, open_edges), nodes.len());
            }
            match latest {
                Some(next) if !is_beyond(next) && (best.1 == 0 || nodes.len() < 2 * best.1 + 40) => node = next,
                _ => break,
            }
        }
        if best.1 == 0 {
            #[cfg(test)]
            cov_mark::hit!(loop_with_a_third_edge);
            return None;
        }
        self.ticks += 20 * nodes.len() as u64;
        nodes.drain(best.1..).for_each(|node| self.marks[node as usize] = 0);
        self.fill_holes(&mut nodes, is_beyond);

        let leaving = nodes.iter().flat_map(|&node| graph.neighbours(node));
        let boundary = leaving.filter(|&(_, next)| self.marks[next as usize] != self.stamp).map(|(edge, _)| edge);
        let place = |&node: &u32| trail.of(Literal::new(graph.element_of(node), true)).place;
        let inside = nodes.iter().copied().filter(|&node| self.is_true(node, trail)).min_by_key(place)?;
        (outside == NONE || self.is_true(outside, trail)).then(|| Subtour {
            boundary: boundary.collect(),
            inside,
            outside,
        })
    }

    /// Adds the small parts that the marked `nodes` enclose, which takes their edges off the boundary.
    fn fill_holes(&mut self, nodes: &mut Vec<u32>, is_beyond: impl Fn(u32) -> bool) {
        let (graph, count) = (&self.graph.clone(), nodes.len());
        let (inside, escapes) = (self.stamp, self.stamp + 1);
        for index in 0..count {
            for (_, seed) in graph.neighbours(nodes[index]) {
                if self.marks[seed as usize] >= inside || is_beyond(seed) {
                    continue;
                }
                let (hole, mut done, mut is_enclosed) = (nodes.len(), nodes.len(), true);
                self.marks[seed as usize] = inside;
                nodes.push(seed);
                while is_enclosed && done < nodes.len() {
                    for (_, next) in graph.neighbours(nodes[done]) {
                        is_enclosed &= !is_beyond(next) && self.marks[next as usize] != escapes;
                        if is_enclosed && std::mem::replace(&mut self.marks[next as usize], inside) != inside {
                            nodes.push(next);
                        }
                    }
                    is_enclosed &= nodes.len() - hole <= count;
                    (done, self.ticks) = (done + 1, self.ticks + 4);
                }
                if !is_enclosed {
                    nodes.drain(hole..).for_each(|node| self.marks[node as usize] = escapes);
                }
            }
        }
        #[cfg(test)]
        if nodes.len() > count {
            cov_mark::hit!(subtour_encloses_a_hole);
        }
        // From here on the set has the latest stamp.
        self.stamp += 2;
        nodes.iter().for_each(|&node| self.marks[node as usize] = self.stamp);
    }
}
