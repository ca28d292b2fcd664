//! Sets of links between cells.

use super::cells::Graph;
use crate::model::Direction;

/// A set of links of a [`Graph`], most often those of a route: for each cell, a bit for each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EdgeSet {
    pub sides: Vec<u8>,
    /// The number of links.
    pub steps: u32,
}

impl EdgeSet {
    pub fn empty(graph: &Graph) -> Self {
        Self { sides: vec![0; graph.cells()], steps: 0 }
    }

    /// The links of moves from the start that stay in the graph.
    pub fn from_moves(graph: &Graph, moves: impl IntoIterator<Item = Direction>) -> Self {
        Self::from_sides(graph, moves.into_iter().map(|direction| direction as usize))
    }

    /// The same, with the moves as sides.
    pub fn from_sides(graph: &Graph, sides: impl Iterator<Item = usize>) -> Self {
        let mut links = Self::empty(graph);
        sides.fold(graph.start, |cell, side| links.toggle(graph, cell, side));
        links
    }

    #[inline]
    pub fn has(&self, cell: u32, side: usize) -> bool {
        self.sides[cell as usize] >> side & 1 == 1
    }

    /// Adds or removes the link on that side of the cell, and returns the cell across it.
    #[inline]
    pub fn toggle(&mut self, graph: &Graph, cell: u32, side: usize) -> u32 {
        let next = graph.next[cell as usize][side];
        self.steps = if self.has(cell, side) { self.steps - 1 } else { self.steps + 1 };
        self.sides[cell as usize] ^= 1 << side;
        self.sides[next as usize] ^= 1 << (side ^ 1);
        next
    }

    /// Follows the links from `cell` until they end or come back, giving each cell with the side it is left by.
    pub fn walk<'a>(&'a self, graph: &'a Graph, mut cell: u32) -> impl Iterator<Item = (u32, usize)> + 'a {
        let (first, mut onward) = (cell, self.sides[cell as usize]);
        let links = std::iter::from_fn(move || {
            let link = (cell, (onward != 0).then(|| onward.trailing_zeros() as usize)?);
            cell = graph.next[cell as usize][link.1];
            onward = if cell == first { 0 } else { self.sides[cell as usize] & !(1 << (link.1 ^ 1)) };
            Some(link)
        });
        links.take(self.steps as usize)
    }

    /// Whether the links are a route, and nothing else. It walks all of them.
    pub fn is_route(&self, graph: &Graph) -> bool {
        let is_plain = |cell: u32| self.sides[cell as usize].count_ones() == 2 - u32::from(graph.is_end(cell));
        let last = (1..).zip(self.walk(graph, graph.start).take_while(|&(cell, _)| is_plain(cell))).last();
        last.map(|(steps, (cell, side))| (steps, graph.next[cell as usize][side])) == Some((self.steps, graph.goal))
    }

    /// The moves from the start.
    pub fn moves<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Direction> + 'a {
        self.moves_from(graph, graph.start)
    }

    /// The moves from a cell.
    pub fn moves_from<'a>(&'a self, graph: &'a Graph, cell: u32) -> impl Iterator<Item = Direction> + 'a {
        self.walk(graph, cell).map(|(_, side)| Direction::ALL[side])
    }
}
