//! The kernel of a network: series and parallel edges and small 2-separator components become
//! single edges that carry a set of lengths.
//!
//! If only two cells join a component to the rest and it holds neither end, a route either crosses it from the one to the
//! other or stays out. So only the lengths of those crossings matter, and a small frontier sweep gives them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Halt, Lease, if_affordable};
use crate::engine::frontier::{self, Order, Plan, Table};
use crate::graph::{Chain, Corridors, Faces, LengthSet, NONE, Network};
use crate::model::Stop;

/// Components are looked for in rounds of these many nodes, so that inner ones are folded before those around them.
const SIZES: [usize; 3] = [12, 64, 400];

/// The arcs that a component may cost. A dearer one stays in the kernel, where other engines can deal with it.
const AFFORDABLE: f64 = 60_000.0;

/// Edges are not joined in series beyond this spread of lengths, which keeps the sets of a long chain linear in all.
const WIDEST_SET: u32 = 1 << 12;

/// What an edge stands for. The numbers are those of other passages.
enum Way {
    /// The corridor with this passage's own number.
    Corridor,
    Both(u32, u32),
    Either(u32, u32),
    Component(Plan, Vec<u32>),
}

struct Passage {
    way: Way,
    lengths: LengthSet,
}

/// What is left of a network once all that could be folded is.
pub(crate) struct Kernel {
    pub network: Network,
    /// The passage that each edge stands for.
    edges: Vec<u32>,
    passages: Vec<Passage>,
    /// For each component that was unfolded at its longest, the passages of that crossing with their lengths.
    longest_crossings: FxHashMap<u32, Vec<(u32, u32)>>,
    _memory: Lease,
}

impl Kernel {
    pub fn of(corridors: &Corridors, chain: &Chain, faces: &Faces, budget: &Budget) -> Result<Self, Stop> {
        let whole = &corridors.network;
        let bytes = 400 * whole.nodes() as u64;
        let memory = budget.reserve(bytes)?;
        let passage = |steps| Passage { way: Way::Corridor, lengths: LengthSet::single(steps) };
        let mut folder = Folder {
            network: whole.clone(),
            incidence: whole.incidence(),
            passages: corridors.corridors.iter().map(|corridor| passage(corridor.steps)).collect(),
            pending: (0..whole.nodes() as u32).collect(),
            memory,
            bytes,
            budget,
        };
        folder.fold_simple()?;
        let mut pairs = separators(corridors, chain, faces, budget)?;
        for size in SIZES {
            let mut left = Vec::new();
            for separator in pairs {
                budget.check()?;
                if !folder.fold_components(separator, size)? {
                    left.push(separator);
                }
            }
            pairs = left;
        }
        let alive = |&edge: &u32| folder.incidence[folder.network.edges[edge as usize][0] as usize].contains(&edge);
        let part =
            folder.network.part((0..folder.passages.len() as u32).filter(alive).collect(), whole.start, whole.goal);
        Ok(Self {
            network: part.network,
            edges: part.edges,
            passages: folder.passages,
            longest_crossings: FxHashMap::default(),
            _memory: folder.memory,
        })
    }

    /// The lengths in which each edge can be passed.
    pub fn lengths(&self) -> Vec<&LengthSet> {
        self.lengths_of(&self.edges)
    }

    fn lengths_of(&self, passages: &[u32]) -> Vec<&LengthSet> {
        passages.iter().map(|&passage| &self.passages[passage as usize].lengths).collect()
    }

    /// For each edge, whether a route takes it, given that for each corridor.
    pub fn fold(&self, is_used: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut used: Vec<bool> = Vec::with_capacity(self.passages.len());
        for (index, passage) in self.passages.iter().enumerate() {
            used.push(match &passage.way {
                Way::Corridor => is_used(index),
                &Way::Both(a, b) | &Way::Either(a, b) => used[a as usize] || used[b as usize],
                Way::Component(_, inner) => inner.iter().any(|&passage| used[passage as usize]),
            });
        }
        self.edges.iter().map(|&passage| used[passage as usize]).collect()
    }

    /// The corridors of a route, given its edges in the kernel and the length to pass each in.
    pub fn unfold(&mut self, route: impl IntoIterator<Item = (u32, u32)>, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let lengths = |passage: u32| &self.passages[passage as usize].lengths;
        let mut pending: Vec<(u32, u32)> =
            route.into_iter().map(|(edge, length)| (self.edges[edge as usize], length)).collect();
        let mut corridors = Vec::new();
        while let Some((passage, length)) = pending.pop() {
            match &self.passages[passage as usize].way {
                Way::Corridor => corridors.push(passage),
                &Way::Either(a, b) => pending.push((if lengths(a).contains(length) { a } else { b }, length)),
                &Way::Both(a, b) => {
                    let share = lengths(a).share(lengths(b), length);
                    pending.extend([(a, share), (b, length - share)]);
                }
                Way::Component(..)
                    if length == lengths(passage).most() && self.longest_crossings.contains_key(&passage) =>
                {
                    pending.extend(&self.longest_crossings[&passage]);
                }
                Way::Component(plan, inner) => {
                    let sets = self.lengths_of(inner);
                    let route = Table::new(plan, &sets, length, &mut { u64::MAX }, budget);
                    let route = route.map_err(Halt::into_stop)?.route(length, budget)?;
                    let route = route.expect("the component has a route of each of its lengths");
                    let crossing: Vec<_> =
                        route.into_iter().map(|(edge, length)| (inner[edge as usize], length)).collect();
                    pending.extend(&crossing);
                    if length == lengths(passage).most() {
                        self.longest_crossings.insert(passage, crossing);
                    }
                }
            }
        }
        Ok(corridors)
    }
}

/// Pairs of nodes that may cut a component off: the cut vertices of each block, and in a block, nodes that share two faces.
fn separators(corridors: &Corridors, chain: &Chain, faces: &Faces, budget: &Budget) -> Result<Vec<[u32; 2]>, Stop> {
    let _scratch = budget.reserve(16 * faces.count() as u64)?;
    let node_of = |cell: u32| corridors.cells.binary_search(&cell).ok().map(|node| node as u32);
    let mut pairs = Vec::new();
    // For each other face: the face being walked when it was last met, at which node, and at which count of nodes.
    let mut met = vec![(NONE, 0, 0); faces.count()];
    for face in 0..faces.count() as u32 {
        budget.check_at(face as usize)?;
        let nodes: Vec<(u32, u32)> =
            faces.around(face as usize).filter_map(|(cell, _)| Some((cell, node_of(cell)?))).collect();
        for (count, &(cell, node)) in nodes.iter().chain(&nodes).enumerate() {
            for other in faces.beside[cell as usize].into_iter().filter(|other| (face + 1..NONE).contains(other)) {
                let (last_face, last_node, last_count) =
                    std::mem::replace(&mut met[other as usize], (face, node, count));
                // Two faces always share the two nodes of an edge between them; that cuts nothing off.
                let apart = count - last_count.min(count);
                if last_face == face && apart > 1 && apart + 1 < nodes.len() {
                    pairs.push([last_node.min(node), last_node.max(node)]);
                }
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.extend(
        chain
            .cut_vertices
            .windows(2)
            .filter_map(|cut_vertices| Some([node_of(cut_vertices[0])?, node_of(cut_vertices[1])?])),
    );
    Ok(pairs)
}

/// Edge `i` of the network stands for passage `i`. Edges that are folded away stay, but leave the incidence.
struct Folder<'a> {
    network: Network,
    incidence: Vec<[u32; 4]>,
    passages: Vec<Passage>,
    /// Nodes at which something may be foldable.
    pending: std::collections::VecDeque<u32>,
    memory: Lease,
    bytes: u64,
    budget: &'a Budget,
}

impl Folder<'_> {
    fn edges_at(&self, node: u32) -> impl Iterator<Item = u32> + Clone + use<> {
        self.incidence[node as usize].into_iter().filter(|&edge| edge != NONE)
    }

    fn lengths(&self, edge: u32) -> &LengthSet {
        &self.passages[edge as usize].lengths
    }

    fn replace(&mut self, old: &[u32], ends: [u32; 2], way: Way, lengths: LengthSet) -> Result<(), Stop> {
        self.bytes += u64::from(lengths.most() - lengths.least()) / 8;
        self.memory.resize(self.bytes)?;
        let new = self.passages.len() as u32;
        let changes =
            old.iter().map(|&edge| (self.network.edges[edge as usize], edge, NONE)).chain([(ends, NONE, new)]);
        for (nodes, from, to) in changes {
            for node in nodes {
                *self.incidence[node as usize]
                    .iter_mut()
                    .find(|edge| **edge == from)
                    .expect("the node has that place") = to;
            }
        }
        self.network.edges.push(ends);
        self.passages.push(Passage { way, lengths });
        self.pending.extend(ends);
        Ok(())
    }

    /// Folds edges side by side, of which a route takes one at most, and edges in series, of which it takes both or none.
    fn fold_simple(&mut self) -> Result<(), Stop> {
        for step in 0.. {
            self.budget.check_at(step * 15)?;
            let Some(node) = self.pending.pop_front() else { break };
            let edges = self.edges_at(node);
            let across = |edge| self.network.across(edge, node);
            let mut pairs = edges.clone().flat_map(|a| edges.clone().filter(move |&b| a < b).map(move |b| (a, b)));
            let spread = |edge| self.lengths(edge).most() - self.lengths(edge).least();
            if let Some((a, b)) = pairs.clone().find(|&(a, b)| across(a) == across(b)) {
                self.replace(&[a, b], [node, across(a)], Way::Either(a, b), self.lengths(a).union(self.lengths(b)))?;
            } else if let (Some((a, b)), None) = (pairs.next(), pairs.next())
                && !self.network.is_end(node)
                && spread(a) + spread(b) <= WIDEST_SET
            {
                self.replace(&[a, b], [across(a), across(b)], Way::Both(a, b), self.lengths(a).plus(self.lengths(b)))?;
            }
        }
        Ok(())
    }

    /// Folds the components of at most `size` nodes that hang on the separator. Returns false if there may be a larger one.
    fn fold_components(&mut self, separator: [u32; 2], size: usize) -> Result<bool, Stop> {
        let mut settled = true;
        for edge in self.edges_at(separator[0]) {
            if !self.incidence[separator[0] as usize].contains(&edge) || self.edges_at(separator[1]).next().is_none() {
                continue;
            }
            match self.component_behind(edge, separator, size) {
                Err(TooLarge) => settled = false,
                Ok(None) => {}
                Ok(Some(edges)) => drop(if_affordable(self.fold_component(edges, separator))?),
            }
        }
        self.fold_simple()?;
        Ok(settled)
    }

    /// The edges of all that can be reached through `edge` without passing the separator, unless an end is among it.
    /// This alone decides what is a component, so a wrong candidate for a separator can do no harm.
    fn component_behind(&self, edge: u32, separator: [u32; 2], size: usize) -> Result<Option<Vec<u32>>, TooLarge> {
        let first = self.network.across(edge, separator[0]);
        if first == separator[1] {
            return Ok(None);
        }
        let (mut seen, mut queue, mut edges) =
            (FxHashSet::from_iter([separator[0], separator[1], first]), vec![first], Vec::new());
        for index in 0.. {
            let Some(&node) = queue.get(index) else { break };
            if self.network.is_end(node) {
                return Ok(None);
            }
            if index == size {
                return Err(TooLarge);
            }
            for edge in self.edges_at(node) {
                let next = self.network.across(edge, node);
                edges.extend((node < next || separator.contains(&next)).then_some(edge));
                queue.extend(seen.insert(next).then_some(next));
            }
        }
        Ok(Some(edges))
    }

    fn fold_component(&mut self, edges: Vec<u32>, separator: [u32; 2]) -> Result<(), Halt> {
        let component = self.network.part(edges, separator[0], separator[1]);
        let order = Order::search(&component.network, AFFORDABLE, self.budget)?;
        if order.cost <= AFFORDABLE {
            let plan = Plan::new(&component.network, &order.nodes);
            let sets: Vec<&LengthSet> = component.edges.iter().map(|&edge| self.lengths(edge)).collect();
            let lengths = frontier::lengths(&plan, &sets, u32::MAX, &mut (4 * AFFORDABLE as u64), self.budget)?;
            self.replace(&component.edges, separator, Way::Component(plan, component.edges.clone()), lengths)?;
        }
        Ok(())
    }
}

struct TooLarge;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::usable;
    use crate::testing::{self, random_mazes};

    #[test]
    fn the_kernel_has_the_lengths_of_the_maze_and_unfolds_to_routes() {
        let (budget, mut components) = (Budget::unlimited(), 0);
        for maze in random_mazes(2, 1000, 1..=5).chain(testing::sparse_mazes(1, 600)) {
            let Some(graph) = usable(&maze, &budget).unwrap().filter(|graph| graph.cells() > 1) else { continue };
            let chain = Chain::find(&graph.next, graph.start, graph.goal, &budget).unwrap().unwrap();
            let (corridors, faces) =
                (Corridors::of(&graph, &budget).unwrap(), Faces::of(&graph, &chain, &budget).unwrap());
            let mut kernel = Kernel::of(&corridors, &chain, &faces, &budget).unwrap();
            components += kernel.passages.iter().filter(|passage| matches!(passage.way, Way::Component(..))).count();

            let plan = Plan::new(&kernel.network, &Order::search(&kernel.network, 1e6, &budget).unwrap().nodes);
            let sets: Vec<LengthSet> = kernel.lengths().into_iter().cloned().collect();
            let sets: Vec<&LengthSet> = sets.iter().collect();
            let table = Table::new(&plan, &sets, u32::MAX, &mut { u64::MAX }, &budget).unwrap();
            assert!(table.lengths.iter().map(u64::from).eq(testing::lengths(&maze)), "\n{maze}");
            for steps in table.lengths.iter() {
                let edges = table.route(steps, &budget).unwrap().unwrap();
                let route = corridors.edge_set(&graph, kernel.unfold(edges.iter().copied(), &budget).unwrap());
                maze.check(route.moves(&graph), Some(steps.into())).unwrap();
                let used = kernel.fold(|corridor| corridors.corridors[corridor].is_on(&route));
                assert!((0..).zip(used).all(|(edge, used)| used == edges.iter().any(|taken| taken.0 == edge)));
            }
        }
        assert!(components > 500, "only {components} components were folded");
    }
}
