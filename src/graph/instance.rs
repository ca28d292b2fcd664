//! The one form that a maze and its rules compile to.
//!
//! A route is a simple cycle through every required node. Unless the rules ask for a loop, two *terminals* are added:
//! the source is joined to each cell that may be the start, the sink to each that may be the goal, and a *closing edge*,
//! which every cycle must take, joins the two. These edges have length 0. So a free end is no special case, and the
//! cycles of the instance are the routes of the maze, one for one.
//!
//! ```text
//! source ---- S . . .
//!   |         . X . .
//! sink ------ . . . D
//! ```

use super::cells::Graph;
use crate::budget::{Budget, Lease};
use crate::model::{Maze, Position, Stop};

/// The nodes that stand for the ends of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terminals {
    pub source: u32,
    pub sink: u32,
    pub closing_edge: u32,
}

/// The first nodes are the open cells, numbered as in `cells`; the terminals follow. Edges between cells come first too.
pub(crate) struct Instance {
    /// The cells with their sides and places. Its start and goal mean nothing where an end is free.
    pub cells: Graph,
    pub edges: Vec<[u32; 2]>,
    /// How many of the edges join two cells. Those have length 1, and the others 0.
    pub links: usize,
    /// `None` if the routes are loops.
    pub terminals: Option<Terminals>,
    /// For each node, whether every route has it.
    pub required: Vec<bool>,
    /// Required nodes that come in this order from the source. One may stand twice.
    pub order: Vec<u32>,
    /// Required nodes, each with the steps after which it is reached.
    pub timed: Vec<(u32, u64)>,
    offsets: Vec<u32>,
    incident: Vec<u32>,
    _memory: Lease,
}

impl Instance {
    /// Compiles a maze with its rules.
    pub fn of(maze: &Maze, budget: &Budget) -> Result<Self, Stop> {
        let (cells, rules) = (Graph::of(maze, budget)?, maze.rules());
        let count = cells.cells() as u32;
        let free_ends = u64::from(rules.has_free_start()) + u64::from(rules.has_free_goal());
        let most_edges = (2 + free_ends) * u64::from(count) + 3;
        if most_edges >= 1 << 31 {
            return Err(Stop::needing(16 * most_edges));
        }
        let memory = budget.reserve(16 * most_edges + 5 * u64::from(count))?;

        let mut edges = Vec::with_capacity(most_edges as usize);
        for cell in 0..count {
            budget.check_at(cell as usize)?;
            edges.extend(cells.sides(cell).filter(|&(_, next)| next > cell).map(|(_, next)| [cell, next]));
        }
        let (links, mut required) = (edges.len(), vec![rules.has_all_cells(); count as usize]);
        let terminals = (!rules.is_loop()).then(|| {
            let (source, sink) = (count, count + 1);
            for (terminal, is_free, end) in
                [(source, rules.has_free_start(), cells.start), (sink, rules.has_free_goal(), cells.goal)]
            {
                edges.extend(if is_free { 0..count } else { end..end + 1 }.map(|cell| [cell, terminal]));
                required.push(true);
            }
            edges.push([source, sink]);
            Terminals { source, sink, closing_edge: edges.len() as u32 - 1 }
        });

        let via: Vec<u32> = rules.via_cells().iter().map(|&at| cells.cell_at(at)).collect();
        let timed: Vec<(u32, u64)> = rules.at_cells().iter().map(|&(at, steps)| (cells.cell_at(at), steps)).collect();
        let start = (!rules.has_free_start()).then_some(cells.start);
        let goal = (!rules.has_free_goal() && !rules.is_loop()).then_some(cells.goal);
        for node in via.iter().copied().chain(timed.iter().map(|&(node, _)| node)).chain(start).chain(goal) {
            required[node as usize] = true;
        }
        let order = if rules.is_in_order() { via } else { Vec::new() };
        let (offsets, incident) = super::incidence::lists(required.len(), &edges);
        Ok(Self { cells, edges, links, terminals, required, order, timed, offsets, incident, _memory: memory })
    }

    pub fn nodes(&self) -> usize {
        self.required.len()
    }

    /// The steps that an edge counts for.
    #[inline]
    pub fn length(&self, edge: u32) -> u32 {
        u32::from((edge as usize) < self.links)
    }

    /// The edges at a node, ascending.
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

    /// The cell that a node is. It must be no terminal.
    pub fn position(&self, node: u32) -> Position {
        let [row, column] = self.cells.places[node as usize];
        Position::new(row as usize, column as usize)
    }
}
