//! The kernel of a graph: series and parallel edges and small 2-separator components become
//! single edges that carry a set of lengths.
//!
//! If only two cells join a component to the rest and it holds nothing required, a route either crosses it from the one to the
//! other or stays out. So only the lengths of those crossings matter, and a small frontier sweep gives them.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Halt, Lease, if_affordable};
use crate::engine::frontier::{Order, TICKS_PER_ARC, Table};
use crate::graph::{Graph, LengthSet, NONE, Subgraph};
use crate::model::Stop;
use crate::presolve::{Corridors, Faces, Presolved};

/// Components are looked for in rounds of these many nodes, so that inner ones are folded before those around them.
const SIZES: [usize; 3] = [12, 64, 400];

/// The arcs that a component may cost. A dearer one stays in the kernel, where other engines can deal with it.
const AFFORDABLE: f64 = 60_000.0;

/// The memory that is enough to sweep a component.
const COMPONENT_BYTES: u64 = 16 << 20;

/// Edges are not joined in series beyond this spread of lengths, which keeps the sets of a long chain linear in all.
const WIDEST_SET: u32 = 1 << 12;

/// What an edge stands for. The numbers are those of other passages.
enum Way {
    /// The corridor with this passage's own number.
    Corridor,
    Both(u32, u32),
    Either(u32, u32),
    Component(Box<Component>),
}

struct Component {
    subgraph: Subgraph,
    /// The order to sweep it in.
    order: Vec<u32>,
    /// Its edges on a longest crossing, with their lengths. A longest route must unfold quickly, even after a stop.
    longest: Vec<(u32, u32)>,
}

struct Passage {
    way: Way,
    lengths: LengthSet,
}

/// What is left of a graph once all that could be folded is.
pub(crate) struct Kernel {
    /// Each edge weighs the most of its lengths.
    pub graph: Graph,
    /// The passage that each edge stands for.
    edges: Vec<u32>,
    passages: Vec<Passage>,
    _memory: Lease,
}

impl Kernel {
    /// Nothing is folded where a route could end within a component, or where more than its length matters.
    pub fn of(presolved: &Presolved, corridors: &Corridors, budget: &Budget) -> Result<Self, Stop> {
        let (instance, whole) = (&presolved.instance, &corridors.graph);
        let bytes = 200 * whole.edges.len() as u64;
        let passage = |&weight| Passage { way: Way::Corridor, lengths: LengthSet::single(weight) };
        let mut folder = Folder {
            memory: budget.reserve(bytes)?,
            whole,
            edges: whole.edges.clone(),
            incidence: Vec::new(),
            passages: whole.weights.iter().map(passage).collect(),
            pending: (0..whole.nodes() as u32).collect(),
            marks: vec![0; whole.nodes()],
            searches: 0,
            bytes,
            budget,
        };
        let is_foldable = instance.weights.are_steps() && instance.timed.is_empty() && !instance.is_directed();
        let Subgraph { graph, edges } = if is_foldable && instance.has_fixed_ends() {
            let gates = presolved.blocks.cut_vertices.array_windows();
            let node_of = |cell: u32| corridors.cells.binary_search(&cell).ok().map(|node| node as u32);
            let mut pairs =
                presolved.faces(budget)?.map_or(Ok(Vec::new()), |faces| separators(faces, node_of, budget))?;
            pairs.extend(gates.filter_map(|&[entry, exit]| Some([node_of(entry)?, node_of(exit)?])));
            folder.fold_all(pairs)?
        } else {
            Subgraph { graph: whole.clone(), edges: (0..whole.edges.len() as u32).collect() }
        };
        Ok(Self { graph, edges, passages: folder.passages, _memory: folder.memory })
    }

    /// The lengths in which each of some edges can be passed.
    pub fn lengths(&self, edges: &[u32]) -> Vec<LengthSet> {
        edges.iter().map(|&edge| self.passages[self.edges[edge as usize] as usize].lengths.clone()).collect()
    }

    /// For each edge, whether a route takes it, given that for each corridor.
    pub fn fold(&self, is_used: &[bool]) -> Vec<bool> {
        let mut used: Vec<bool> = Vec::with_capacity(self.passages.len());
        for (index, passage) in self.passages.iter().enumerate() {
            used.push(match &passage.way {
                Way::Corridor => is_used[index],
                &Way::Both(a, b) | &Way::Either(a, b) => used[a as usize] || used[b as usize],
                Way::Component(component) => component.subgraph.edges.iter().any(|&passage| used[passage as usize]),
            });
        }
        self.edges.iter().map(|&passage| used[passage as usize]).collect()
    }

    /// The corridors of a route, given its edges in the kernel and the length to pass each in.
    pub fn unfold(&self, route: impl IntoIterator<Item = (u32, u32)>, budget: &Budget) -> Result<Vec<u32>, Stop> {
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
                Way::Component(component) => {
                    let Component { subgraph: Subgraph { graph, edges }, order, longest } = &**component;
                    let crossing = if length == lengths(passage).most() {
                        longest.clone()
                    } else {
                        let sets = edges.iter().map(|&inner| lengths(inner).clone()).collect();
                        Table::new(graph, order, sets, length, false, budget)?.route(graph, length, budget)?
                    };
                    pending.extend(crossing.into_iter().map(|(edge, length)| (edges[edge as usize], length)));
                }
            }
        }
        Ok(corridors)
    }
}

/// Pairs of nodes that may cut a component off a block: those that share two faces.
fn separators(faces: &Faces, node_of: impl Fn(u32) -> Option<u32>, budget: &Budget) -> Result<Vec<[u32; 2]>, Stop> {
    let _scratch = budget.reserve(16 * faces.count() as u64)?;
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
    Ok(pairs)
}

/// Edge `i` stands for passage `i`. Edges that are folded away stay, but leave the incidence.
struct Folder<'a> {
    whole: &'a Graph,
    edges: Vec<[u32; 2]>,
    incidence: Vec<[u32; 8]>,
    passages: Vec<Passage>,
    /// Nodes at which something may be foldable.
    pending: std::collections::VecDeque<u32>,
    /// For each node, the last search for a component that reached it.
    marks: Vec<u32>,
    searches: u32,
    memory: Lease,
    bytes: u64,
    budget: &'a Budget,
}

impl Folder<'_> {
    /// What is left once the components on those separators are folded too.
    fn fold_all(&mut self, mut separators: Vec<[u32; 2]>) -> Result<Subgraph, Stop> {
        let padded = |node| std::array::from_fn(|index| self.whole.edges_at(node).get(index).copied().unwrap_or(NONE));
        self.incidence = (0..self.whole.nodes() as u32).map(padded).collect();
        self.fold_simple()?;
        for size in SIZES {
            let mut waiting = std::mem::take(&mut separators);
            while !waiting.is_empty() {
                waiting = self.fold_components(&waiting, size, &mut separators)?;
            }
        }
        let is_left = |&edge: &u32| self.incidence[self.edges[edge as usize][0] as usize].contains(&edge);
        Ok(self.subgraph((0..self.edges.len() as u32).filter(is_left).collect(), self.whole.ends))
    }

    fn subgraph(&self, edges: Vec<u32>, ends: [u32; 2]) -> Subgraph {
        self.whole.subgraph(edges, ends, |edge| (self.edges[edge as usize], self.lengths(edge).most()))
    }

    fn across(&self, edge: u32, node: u32) -> u32 {
        self.edges[edge as usize].into_iter().fold(node, |other, end| other ^ end)
    }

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
        let changes = old.iter().map(|&edge| (self.edges[edge as usize], edge, NONE)).chain([(ends, NONE, new)]);
        for (nodes, from, to) in changes {
            for node in nodes {
                *self.incidence[node as usize]
                    .iter_mut()
                    .find(|edge| **edge == from)
                    .expect("the node has that place") = to;
            }
        }
        self.edges.push(ends);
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
            let across = |edge| self.across(edge, node);
            let mut pairs = edges.clone().flat_map(|a| edges.clone().filter(move |&b| a < b).map(move |b| (a, b)));
            let spread = |edge| self.lengths(edge).most() - self.lengths(edge).least();
            if let Some((a, b)) = pairs.clone().find(|&(a, b)| across(a) == across(b)) {
                self.replace(&[a, b], [node, across(a)], Way::Either(a, b), self.lengths(a).union(self.lengths(b)))?;
            } else if let (Some((a, b)), None) = (pairs.next(), pairs.next())
                && !self.whole.is_node_required(node)
                && spread(a) + spread(b) <= WIDEST_SET
            {
                self.replace(&[a, b], [across(a), across(b)], Way::Both(a, b), self.lengths(a).plus(self.lengths(b)))?;
            }
        }
        Ok(())
    }

    /// Folds, on all threads, the components of at most `size` nodes that hang on the separators. Returns those that
    /// have to wait, since a component of theirs overlaps an earlier one. Those that may have a larger one go to `later`.
    fn fold_components(
        &mut self,
        separators: &[[u32; 2]],
        size: usize,
        later: &mut Vec<[u32; 2]>,
    ) -> Result<Vec<[u32; 2]>, Stop> {
        let (mut claimed, mut components, mut waiting) = (FxHashSet::default(), Vec::new(), Vec::new());
        for (index, &separator) in separators.iter().enumerate() {
            self.budget.check_at(64 * index + 63)?;
            if self.edges_at(separator[1]).next().is_none() {
                continue;
            }
            let (mut has_larger, mut overlaps, earlier) = (false, false, self.searches);
            for edge in self.edges_at(separator[0]) {
                // An edge before it has led into the same component.
                if self.marks[self.across(edge, separator[0]) as usize] > earlier {
                    continue;
                }
                match self.component_behind(edge, separator, size) {
                    Err(TooLarge) => has_larger = true,
                    Ok(None) => {}
                    Ok(Some(edges)) if edges.iter().any(|edge| claimed.contains(edge)) => overlaps = true,
                    Ok(Some(edges)) => {
                        claimed.extend(edges.iter().copied());
                        components.push((edges, separator));
                    }
                }
            }
            if overlaps { &mut waiting } else { &mut *later }.extend((overlaps || has_larger).then_some(separator));
        }
        let sweep = |(edges, separator): &(Vec<u32>, _), budget: &Budget| {
            if_affordable(self.sweep(edges.clone(), *separator, budget))
        };
        let swept = self.budget.map(&components, COMPONENT_BYTES, sweep)?;
        for ((edges, separator), Passage { way, lengths }) in
            components.into_iter().zip(swept).filter_map(|(own, swept)| Some((own, swept?)))
        {
            self.replace(&edges, separator, way, lengths)?;
        }
        self.fold_simple().map(|()| waiting)
    }

    /// The edges of all that can be reached through `edge` without passing the separator, unless a required node is among it.
    /// This alone decides what is a component, so a wrong candidate for a separator can do no harm.
    fn component_behind(&mut self, edge: u32, separator: [u32; 2], size: usize) -> Result<Option<Vec<u32>>, TooLarge> {
        let first = self.across(edge, separator[0]);
        if first == separator[1] {
            return Ok(None);
        }
        let (mut queue, mut edges) = (vec![first], Vec::new());
        self.searches += 1;
        separator.iter().chain([&first]).for_each(|&node| self.marks[node as usize] = self.searches);
        for index in 0.. {
            let Some(&node) = queue.get(index) else { break };
            if self.whole.is_node_required(node) {
                return Ok(None);
            }
            if index == size {
                return Err(TooLarge);
            }
            for edge in self.edges_at(node) {
                let next = self.across(edge, node);
                edges.extend((node < next || separator.contains(&next)).then_some(edge));
                let is_new = std::mem::replace(&mut self.marks[next as usize], self.searches) != self.searches;
                queue.extend(is_new.then_some(next));
            }
        }
        Ok(Some(edges))
    }

    fn sweep(&self, edges: Vec<u32>, separator: [u32; 2], budget: &Budget) -> Result<Passage, Halt> {
        let mut subgraph = self.subgraph(edges, separator);
        subgraph.graph.conditions.order.clear();
        let order = Some(Order::search(&subgraph.graph, AFFORDABLE, budget)?).filter(|order| order.cost <= AFFORDABLE);
        let (order, sets) =
            (order.ok_or(Halt::GaveUp)?.nodes, subgraph.edges.iter().map(|&edge| self.lengths(edge).clone()));
        let mut table = Table::new(&subgraph.graph, &order, sets.collect(), u32::MAX, true, budget)?;
        let lengths = table.fill(4 * AFFORDABLE as u64 * TICKS_PER_ARC, budget)?;
        let longest = table.route(&subgraph.graph, lengths.most(), budget)?;
        Ok(Passage { way: Way::Component(Box::new(Component { subgraph, order, longest })), lengths })
    }
}

struct TooLarge;
