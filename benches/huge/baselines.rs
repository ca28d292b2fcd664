//! The usual ways to a shortest route. Each returns its steps, after tracing it.

use crate::shapes::Grid;

/// A byte for each cell, with a frame of walls so that no move needs a test for the edge.
pub struct Framed {
    width: usize,
    cells: Vec<u8>,
}

const FREE: u8 = 0;
const WALL: u8 = 5;

impl Framed {
    pub fn new(grid: &Grid) -> Self {
        let width = grid.side + 2;
        let mut cells = vec![WALL; width * width];
        for (cell, _) in grid.open.iter().enumerate().filter(|&(_, &open)| open) {
            cells[(cell / grid.side + 1) * width + cell % grid.side + 1] = FREE;
        }
        Self { width, cells }
    }

    fn ends(&self) -> (usize, usize) {
        (self.width + 1, self.cells.len() - self.width - 2)
    }

    fn offsets(&self) -> [usize; 4] {
        [self.width.wrapping_neg(), self.width, usize::MAX, 1]
    }

    /// Breadth first, a level at a time, with each cell holding the move that entered it.
    pub fn queue_search(&self) -> Option<usize> {
        let ((start, goal), offsets, mut cells) = (self.ends(), self.offsets(), self.cells.clone());
        let (mut level, mut next_level) = (vec![start as u32], Vec::new());
        cells[start] = WALL;
        while cells[goal] == FREE && !level.is_empty() {
            for at in level.drain(..) {
                for (way, offset) in (1..).zip(offsets) {
                    let next = (at as usize).wrapping_add(offset);
                    if cells[next] == FREE {
                        cells[next] = way;
                        next_level.push(next as u32);
                    }
                }
            }
            std::mem::swap(&mut level, &mut next_level);
        }
        let (mut moves, mut at) = (Vec::new(), Some(goal).filter(|&goal| cells[goal] != FREE)?);
        while at != start {
            moves.push(cells[at]);
            at = at.wrapping_sub(offsets[usize::from(cells[at] - 1)]);
        }
        moves.reverse();
        Some(std::hint::black_box(moves).len())
    }

    pub fn pathfinding(&self) -> Option<usize> {
        let ((start, goal), offsets) = (self.ends(), self.offsets());
        let around = |&at: &u32| {
            let cells = offsets.into_iter().map(move |offset| (at as usize).wrapping_add(offset));
            cells.filter(|&next| self.cells[next] == FREE).map(|next| next as u32)
        };
        pathfinding::prelude::bfs(&(start as u32), around, |&at| at as usize == goal).map(|cells| cells.len() - 1)
    }
}
