//! Corridors as single edges. A route that enters a cell with two neighbours must leave by the other, unless it ends there.

use crate::budget::{Budget, Lease};
use crate::graph::{Conditions, Graph, NONE};
use crate::instance::{EdgeSet, Instance, Measure};
use crate::model::Stop;

/// The weights of a graph add up to less than this.
const MOST_WEIGHT: u64 = 1 << 30;

/// The way from one node to the next. That to a hub has no steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor {
    /// Where it begins.
    pub cell: u32,
    pub side: u8,
    pub steps: u32,
}

/// The routes of the graph are those of the instance that end on nodes, one for one.
pub(crate) struct Corridors {
    pub graph: Graph,
    /// What each edge stands for.
    pub corridors: Vec<Corridor>,
    /// The cell of each node that is no hub.
    pub cells: Vec<u32>,
    /// A route weighs this factor times its weight in the instance, plus this offset. Where the instance's weights
    /// cannot be put on the edges there is none, and the edges weigh their steps.
    pub scale: Option<(u64, i64)>,
    _memory: Lease,
}

/// The links from `cell` by that side, and on without turning back, each as a cell and the side it is left by.
pub(super) fn onward(instance: &Instance, cell: u32, side: usize) -> impl Iterator<Item = (u32, usize)> + '_ {
    std::iter::successors(Some((cell, side)), |&(cell, side)| {
        let next = instance.beyond(cell, side);
        instance.sides(next).find(|&(onward, _)| onward != side ^ 1).map(|(onward, _)| (next, onward))
    })
}

impl Corridor {
    /// Its links, each as a cell and the side it is left by.
    pub fn links<'a>(&self, instance: &'a Instance) -> impl Iterator<Item = (u32, usize)> + use<'a> {
        onward(instance, self.cell, self.side.into()).take(self.steps as usize)
    }
}

impl Corridors {
    /// The graph that has every route.
    pub fn of(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let has_free_end = instance.free_ends() > 0;
        Self::keeping(instance, |cell| has_free_end || is_junction(instance, cell), budget)
    }

    /// The graph in which every cell is a node.
    pub fn uncontracted(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        Self::keeping(instance, |_| true, budget)
    }

    /// A graph that has a heaviest route, if a free end may lie anywhere and there is no limit on steps or direction.
    ///
    /// An end within a corridor can move on and lose nothing, until it is beside a junction or meets the other end.
    /// Two that meet can move along together.
    pub fn for_heaviest(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let is_near = |cell| instance.neighbours(cell).chain([cell]).any(|cell| is_junction(instance, cell));
        Self::keeping(instance, is_near, budget)
    }

    fn keeping(instance: &Instance, is_node: impl Fn(u32) -> bool, budget: &Budget) -> Result<Self, Stop> {
        let _scratch = budget.reserve(8 * u64::from(instance.cells()))?;
        let cells: Vec<u32> = (0..instance.cells()).filter(|&cell| is_node(cell)).collect();
        let most_edges = cells.len() * (instance.lattice.offsets().len() / 2 + instance.free_ends());
        let memory = budget.reserve(17 * cells.len() as u64 + 33 * most_edges as u64)?;
        let mut node_of = vec![NONE; instance.cells() as usize];
        (0..).zip(&cells).for_each(|(node, &cell)| node_of[cell as usize] = node);
        let (mut edges, mut corridors) = (Vec::with_capacity(most_edges), Vec::with_capacity(most_edges));
        let mut one_way = Vec::new();
        for (node, &cell) in (0..).zip(&cells) {
            budget.check_at(node as usize)?;
            for (side, _) in instance.sides(cell) {
                let (mut steps, mut other, mut leads) = (0, NONE, [true; 2]);
                for (cell, side) in onward(instance, cell, side) {
                    let next = instance.beyond(cell, side);
                    leads = [leads[0] & instance.may_leave(cell, side), leads[1] & instance.may_leave(next, side ^ 1)];
                    (steps, other) = (steps + 1, node_of[next as usize]);
                    if other != NONE {
                        break;
                    }
                }
                if leads[0] && node != other && (node < other || !leads[1]) {
                    edges.push([node, other]);
                    corridors.push(Corridor { cell, side: side as u8, steps });
                    one_way.extend(instance.is_directed().then_some(!leads[1]));
                }
            }
        }

        let (mut ends, mut nodes) = ([NONE; 2], cells.len() as u32);
        for (end, fixed) in instance.ends().into_iter().enumerate().filter(|_| !instance.is_loop) {
            ends[end] = node_of.get(fixed as usize).copied().unwrap_or(nodes);
            nodes += u32::from(fixed == NONE);
            for (node, &cell) in (0..).zip(&cells).filter(|&(_, &cell)| fixed == NONE && instance.may_be_end(cell, end))
            {
                edges.push([node, ends[end]]);
                corridors.push(Corridor { cell, side: end as u8, steps: 0 });
            }
        }
        budget.check()?;
        one_way.resize(if one_way.contains(&true) { edges.len() } else { 0 }, false);
        let (weights, scale) = weigh(instance, &corridors);
        let mut graph = Graph::new(nodes as usize, edges, weights);
        (graph.ends, graph.hubs) = (ends, nodes - cells.len() as u32);
        graph.places = cells.iter().map(|&cell| instance.places[cell as usize]).collect();
        instance.required().for_each(|cell| graph.require_node(node_of[cell as usize]));
        let timed = instance.timed.iter().filter(|_| instance.weights.are_steps());
        graph.conditions = Conditions {
            order: instance.order.iter().map(|&cell| node_of[cell as usize]).collect(),
            timed: timed.map(|&(cell, steps)| (node_of[cell as usize], steps)).collect(),
            one_way,
            lattice: instance.lattice,
        };
        Ok(Self { graph, corridors, cells, scale, _memory: memory })
    }

    /// The cells of the route over those edges.
    pub fn route(&self, instance: &Instance, edges: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut first = instance.start;
        let corridors = edges.into_iter().map(|edge| self.corridors[edge as usize]).inspect(|corridor| {
            first = if corridor.steps == 0 && corridor.side == 0 { corridor.cell } else { first };
        });
        EdgeSet::of(instance, corridors.flat_map(|corridor| corridor.links(instance))).route(instance, first)
    }

    /// For each edge, whether the route takes it, unless that ends within a corridor.
    pub fn edges_of(&self, instance: &Instance, route: &[u32]) -> Option<Vec<bool>> {
        let (links, ends) = (EdgeSet::of(instance, instance.links_of(route)), [route[0], route[route.len() - 1]]);
        let is_taken = |&Corridor { cell, side, steps }: &Corridor| {
            if steps == 0 { cell == ends[usize::from(side)] } else { links.has(cell, side.into()) }
        };
        let has_ends = instance.is_loop || ends.iter().all(|end| self.cells.binary_search(end).is_ok());
        has_ends.then(|| self.corridors.iter().map(is_taken).collect())
    }

    /// The least weight in the graph of a route that has at least that `weight`.
    pub fn scaled(&self, weight: u64) -> i64 {
        let (factor, offset) = self.scale.expect("the edges carry the weights");
        (factor * weight.min(2 * MOST_WEIGHT)) as i64 + offset
    }

    /// The least weight that no route has if none weighs over `most` in the graph.
    pub fn beyond(&self, most: i64) -> u64 {
        let (factor, offset) = self.scale.expect("the edges carry the weights");
        u64::try_from(most - offset).map_or(0, |scaled| scaled / factor + 1)
    }
}

/// A cycle without junctions would vanish, so where one can matter its lowest and its highest cell count as such.
fn is_junction(instance: &Instance, cell: u32) -> bool {
    let mut neighbours = instance.neighbours(cell);
    let [Some(one), Some(other), None] = [(); 3].map(|()| neighbours.next()) else { return true };
    instance.is_required(cell) || !instance.has_fixed_ends() && (one < cell) == (other < cell)
}

/// A cell's weight goes on both of its edges, so that an edge weighs the same either way.
fn weigh(instance: &Instance, corridors: &[Corridor]) -> (Vec<u32>, Option<(u64, i64)>) {
    let weights = &instance.weights;
    let own = |cell: u32| weights.entering(cell, 0) as i64;
    let sum_over_all_edges = weights.total().saturating_mul(instance.lattice.offsets().len() as u64 + 2);
    // The start's own cost does not count, and no weight may be negative.
    let is_cost = weights.measure != Measure::Reward && !weights.are_steps();
    let lift = if is_cost { (0..instance.cells()).map(own).max().unwrap_or(0) } else { 0 };
    let lifts = (lift as u64).saturating_mul(instance.cells().into());
    if weights.are_steps() || !weights.lie_on_cells() || sum_over_all_edges.saturating_add(lifts) >= MOST_WEIGHT {
        return (corridors.iter().map(|corridor| corridor.steps).collect(), weights.are_steps().then_some((1, 0)));
    }
    let of_end = |cell: u32, end: u8| if is_cost && end == 0 { lift - own(cell) } else { own(cell) };
    let weight = |corridor: &Corridor| match corridor.steps {
        0 => of_end(corridor.cell, corridor.side),
        _ => corridor.links(instance).map(|(cell, side)| own(cell) + own(instance.beyond(cell, side))).sum(),
    };
    let fixed = (0..).zip(instance.ends()).filter(|&(_, cell)| cell != NONE).map(|(end, cell)| of_end(cell, end));
    let offset = if instance.is_loop { 0 } else { lift - fixed.sum::<i64>() };
    (corridors.iter().map(|corridor| weight(corridor) as u32).collect(), Some((2, offset)))
}
