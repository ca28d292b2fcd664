//! A route on a network, and parts of it as problems of their own.
//!
//! In a part, each stretch of the route outside becomes one required edge, so the stretches may be joined up in any
//! new order.

use crate::budget::{Budget, Lease};
use crate::graph::{Corridors, EdgeSet, NONE, Network};
use crate::model::Stop;

pub(crate) struct Incumbent {
    pub network: Network,
    /// The steps of each edge that may be chosen. The edges after those are the required ones.
    edge_steps: Vec<u32>,
    pub(super) incidence: Vec<[u32; 4]>,
    /// The route's edges at each node, combined by exclusive or, with [`NONE`] for the missing one at an end.
    onward: Vec<u32>,
    used: Vec<bool>,
    /// Those of the whole route, in a part too.
    steps: u32,
    /// Scratch, all [`NONE`]: each node's number in a part.
    pub(super) numbers: Vec<u32>,
    _memory: Lease,
}

/// A part of a incumbent, with the number in the whole of each edge that may be chosen.
pub(super) struct Cutout {
    pub incumbent: Incumbent,
    edges: Vec<u32>,
}

impl Incumbent {
    /// The route over the edges for which `is_used` holds.
    pub fn new(
        network: Network,
        edge_steps: Vec<u32>,
        is_used: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let memory = budget.reserve(32 * network.nodes() as u64 + 13 * network.edges.len() as u64)?;
        let mut incumbent = Self {
            edge_steps,
            incidence: network.incidence(),
            onward: vec![0; network.nodes()],
            used: vec![false; network.edges.len()],
            steps: 0,
            numbers: vec![NONE; network.nodes()],
            network,
            _memory: memory,
        };
        for end in [incumbent.network.start, incumbent.network.goal] {
            incumbent.onward[end as usize] = NONE;
        }
        for edge in 0..incumbent.used.len() {
            budget.check_at(edge)?;
            incumbent.set(edge as u32, is_used(edge));
        }
        Ok(incumbent)
    }

    /// The route on the network of corridors.
    pub fn along(corridors: &Corridors, route: &EdgeSet, budget: &Budget) -> Result<Self, Stop> {
        let edge_steps = corridors.corridors.iter().map(|corridor| corridor.steps).collect();
        Self::new(corridors.network.clone(), edge_steps, |edge| corridors.corridors[edge].is_on(route), budget)
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn edge_steps(&self) -> &[u32] {
        &self.edge_steps
    }

    /// For each edge that may be chosen, whether it is.
    pub fn edges_used(&self) -> &[bool] {
        &self.used[..self.edge_steps.len()]
    }

    /// The edges chosen.
    pub fn edges(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(self.edges_used()).filter(|(_, used)| **used).map(|(edge, _)| edge)
    }

    pub(super) fn is_free(&self, node: u32) -> bool {
        self.onward[node as usize] == 0
    }

    fn set(&mut self, edge: u32, used: bool) {
        if std::mem::replace(&mut self.used[edge as usize], used) != used {
            let steps = self.edge_steps.get(edge as usize).unwrap_or(&0);
            self.steps = if used { self.steps + steps } else { self.steps - steps };
            for node in self.network.edges[edge as usize] {
                self.onward[node as usize] ^= edge;
            }
        }
    }

    /// Becomes the route over those edges.
    pub fn choose(&mut self, edges: impl IntoIterator<Item = u32>) {
        (0..self.edge_steps.len() as u32).for_each(|edge| self.set(edge, false));
        edges.into_iter().for_each(|edge| self.set(edge, true));
    }

    /// The part on those nodes, or `None` if the route has fewer than two of them. It walks the whole route.
    pub(super) fn cut_out(&mut self, nodes: &[u32], budget: &Budget) -> Result<Option<Cutout>, Stop> {
        (0..).zip(nodes).for_each(|(number, &node)| self.numbers[node as usize] = number);
        let (whole, choosable) = (&self.network, self.edge_steps.len() as u32);
        let number = |node: u32| self.numbers[node as usize];
        let edges: Vec<u32> = (nodes.iter())
            .flat_map(|&node| self.incidence[node as usize].map(|edge| (node, edge)))
            .filter(|&(node, edge)| {
                edge < choosable && (number(node) + 1..NONE).contains(&number(whole.across(edge, node)))
            })
            .map(|(_, edge)| edge)
            .collect();
        let mut network = Network {
            places: nodes.iter().map(|&node| whole.places[node as usize]).collect(),
            edges: edges.iter().map(|&edge| whole.edges[edge as usize].map(number)).collect(),
            start: NONE,
            goal: NONE,
        };
        let (mut node, mut edge, mut was_outside) = (whole.start, NONE, false);
        loop {
            if number(node) != NONE {
                if network.start == NONE {
                    network.start = number(node);
                } else if was_outside {
                    network.edges.push([network.goal, number(node)]);
                }
                network.goal = number(node);
            }
            edge ^= self.onward[node as usize];
            if edge == NONE {
                break;
            }
            was_outside = number(node) == NONE || edge >= choosable;
            node = whole.across(edge, node);
        }
        nodes.iter().for_each(|&node| self.numbers[node as usize] = NONE);
        if network.start == network.goal {
            return Ok(None);
        }
        let edge_steps = edges.iter().map(|&edge| self.edge_steps[edge as usize]).collect();
        let is_used = |edge: usize| edges.get(edge).is_none_or(|&edge| self.used[edge as usize]);
        let incumbent = Self { steps: self.steps, ..Self::new(network, edge_steps, is_used, budget)? };
        Ok(Some(Cutout { incumbent, edges }))
    }

    /// Takes over the route of a part that was cut out of the present route.
    pub(super) fn paste(&mut self, part: &Cutout) {
        part.edges.iter().zip(&part.incumbent.used).for_each(|(&edge, &used)| self.set(edge, used));
    }
}
