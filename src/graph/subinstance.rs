//! An instance, or some of its cells, with the terminals left implicit.
//!
//! This is the form for engines that work cell by cell, and that take an instance apart into blocks.

use super::cells::{Graph, NONE};
use super::instance::Instance;
use crate::budget::{Budget, Lease};
use crate::model::{Maze, Stop};

pub(crate) struct Subinstance {
    /// An end that is free, or that a loop lacks, is [`NONE`].
    pub graph: Graph,
    pub is_loop: bool,
    /// For each cell, whether every route has it.
    pub required: Vec<bool>,
    /// Required cells that come in this order.
    pub order: Vec<u32>,
    /// Required cells, each with the steps after which it is reached, ascending by those.
    pub timed: Vec<(u32, u64)>,
    _memory: Lease,
}

impl Subinstance {
    /// The whole instance, unless its order conditions plainly contradict each other. No cell stands twice in either.
    pub fn of(maze: &Maze, budget: &Budget) -> Result<Option<Self>, Stop> {
        if !maze.rules().is_empty() {
            return Self::of_instance(Instance::of(maze, budget)?, budget);
        }
        // Without rules the cells say it all, and the edges of an instance would more than double their memory.
        let graph = Graph::of(maze, budget)?;
        let (memory, mut required) = (budget.reserve(graph.cells() as u64)?, vec![false; graph.cells()]);
        [graph.start, graph.goal].into_iter().for_each(|end| required[end as usize] = true);
        Ok(Some(Self { graph, is_loop: false, required, order: Vec::new(), timed: Vec::new(), _memory: memory }))
    }

    fn of_instance(instance: Instance, budget: &Budget) -> Result<Option<Self>, Stop> {
        let end = |terminal: u32| match *instance.edges_at(terminal) {
            [edge, _closing] => instance.across(edge, terminal),
            _ => NONE,
        };
        let ends = instance.terminals.map_or([NONE; 2], |terminals| [terminals.source, terminals.sink].map(end));
        let Instance { cells: mut graph, terminals, mut required, mut order, mut timed, .. } = instance;
        [graph.start, graph.goal] = ends;
        required.truncate(graph.cells());
        order.dedup();
        timed.sort_unstable_by_key(|&(cell, steps)| (steps, cell));
        timed.dedup();
        let repeats = |mut cells: Vec<u32>| {
            cells.sort_unstable();
            cells.windows(2).any(|pair| pair[0] == pair[1])
        };
        let is_contradictory = repeats(order.clone())
            || repeats(timed.iter().map(|&(cell, _)| cell).collect())
            || timed.windows(2).any(|pair| pair[0].1 == pair[1].1)
            || timed.last().is_some_and(|&(_, steps)| steps >= graph.cells() as u64);
        let (is_loop, memory) = (terminals.is_none(), budget.reserve(graph.cells() as u64)?);
        Ok((!is_contradictory).then_some(Self { graph, is_loop, required, order, timed, _memory: memory }))
    }

    /// Some ascending `cells` with new `ends`, and the conditions on those cells. `numbers` is as for [`Graph::induced`].
    pub fn induced(&self, cells: &[u32], ends: [u32; 2], numbers: &mut [u32], budget: &Budget) -> Result<Self, Stop> {
        let (mut graph, memory) = (self.graph.induced(cells, numbers, budget)?, budget.reserve(cells.len() as u64)?);
        let number = |cell: u32| cells.binary_search(&cell).ok().map(|number| number as u32);
        [graph.start, graph.goal] = ends.map(|end| number(end).unwrap_or(NONE));
        Ok(Self {
            graph,
            is_loop: self.is_loop,
            required: cells.iter().map(|&cell| self.required[cell as usize]).collect(),
            order: self.order.iter().filter_map(|&cell| number(cell)).collect(),
            timed: self.timed.iter().filter_map(|&(cell, steps)| Some((number(cell)?, steps))).collect(),
            _memory: memory,
        })
    }

    pub fn ends(&self) -> [u32; 2] {
        [self.graph.start, self.graph.goal]
    }

    /// How many ends may lie on any cell.
    pub fn free_ends(&self) -> usize {
        self.ends().into_iter().filter(|&end| end == NONE && !self.is_loop).count()
    }

    /// Whether it matters in which order a route meets the cells.
    pub fn is_ordered(&self) -> bool {
        self.order.len() > 1 || !self.timed.is_empty()
    }

    pub fn required_cells(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.required).filter(|&(_, &is_required)| is_required).map(|(cell, _)| cell)
    }

    /// The steps of a route through every cell.
    pub fn most_steps(&self) -> u64 {
        self.graph.cells() as u64 - u64::from(!self.is_loop)
    }

    /// The steps between two cells if no wall stood in the way.
    #[inline]
    pub fn apart(&self, one: u32, other: u32) -> u32 {
        let [one, other] = [one, other].map(|cell| self.graph.places[cell as usize]);
        one[0].abs_diff(other[0]) + one[1].abs_diff(other[1])
    }
}
