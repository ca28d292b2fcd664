//! A complete search in linear memory, for when no frontier fits.

use crate::budget::{Budget, Halt, Lease};
use crate::graph::{EdgeSet, Graph, NONE};
use crate::model::Stop;

/// A depth-first search for a route of exactly some length, which can be paused.
pub(crate) struct Backtracker {
    steps: u32,
    /// The route so far: each cell with the sides tried from it, as bits.
    stack: Vec<(u32, u8)>,
    /// [`NONE`] for a cell on the route; else the last flood that reached it.
    marks: Vec<u32>,
    floods: u32,
    queue: Vec<u32>,
    _memory: Lease,
}

impl Backtracker {
    /// The start and the goal must differ.
    pub fn new(graph: &Graph, steps: u32, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(16 * graph.cells() as u64)?;
        let mut marks = vec![0; graph.cells()];
        marks[graph.start as usize] = NONE;
        Ok(Self { steps, stack: vec![(graph.start, 0)], marks, floods: 0, queue: Vec::new(), _memory: memory })
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Goes on for about `effort`. `None` means that there is no such route.
    pub fn run(&mut self, graph: &Graph, effort: u64, budget: &Budget) -> Result<Option<EdgeSet>, Halt> {
        let mut visits = 0;
        while visits / 4 < effort {
            let left = self.steps + 1 - self.stack.len() as u32;
            let Some(&(cell, tried)) = self.stack.last() else { return Ok(None) };
            if cell == graph.goal {
                let sides =
                    self.stack.windows(2).filter_map(|pair| graph.sides(pair[0].0).find(|side| side.1 == pair[1].0));
                return Ok(Some(EdgeSet::from_sides(graph, sides.map(|(side, _)| side))));
            }
            // Cells with the fewest free neighbours first: they are the first to be cut off.
            let free = |cell| graph.sides(cell).filter(|&(_, next)| self.marks[next as usize] != NONE);
            let untried = free(cell).filter(|&(side, _)| tried >> side & 1 == 0);
            match untried.min_by_key(|&(_, next)| free(next).count()) {
                Some((side, next)) => {
                    let depth = self.stack.len() - 1;
                    self.stack[depth].1 |= 1 << side;
                    if self.may_finish(graph, next, left - 1, &mut visits, budget)? {
                        self.marks[next as usize] = NONE;
                        self.stack.push((next, 0));
                    }
                }
                None => {
                    self.marks[cell as usize] = 0;
                    self.stack.pop();
                }
            }
        }
        Err(Halt::GaveUp)
    }

    /// Whether the goal is at most `left` steps from `head` over free cells, with enough of each colour around.
    fn may_finish(
        &mut self,
        graph: &Graph,
        head: u32,
        left: u32,
        visits: &mut u64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if head == graph.goal || left == 0 {
            return Ok(head == graph.goal && left == 0);
        }
        if self.floods == NONE - 1 {
            self.marks.iter_mut().filter(|mark| **mark != NONE).for_each(|mark| *mark = 0);
            self.floods = 0;
        }
        self.floods += 1;
        self.marks[head as usize] = self.floods;
        self.queue.clear();
        self.queue.push(head);
        // The cells at an even and at an odd distance, without the head.
        let (mut cells, mut done) = ([0, 0], 0);
        for distance in 1..=left {
            for index in std::mem::replace(&mut done, self.queue.len())..done {
                *visits += 1;
                budget.check_at(*visits as usize)?;
                let cell = self.queue[index];
                for (_, next) in graph.sides(cell).filter(|_| cell != graph.goal) {
                    if self.marks[next as usize] < self.floods {
                        self.marks[next as usize] = self.floods;
                        self.queue.push(next);
                        cells[distance as usize % 2] += 1;
                    }
                }
            }
            if done == self.queue.len() {
                break;
            }
        }
        Ok(self.marks[graph.goal as usize] == self.floods && cells[0] >= left / 2 && cells[1] >= left.div_ceil(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::usable;
    use crate::testing::{self, random_mazes};

    #[test]
    fn it_matches_brute_force_however_often_it_is_paused() {
        let budget = Budget::unlimited();
        for maze in random_mazes(1, 1000, 1..=5) {
            let Some(graph) = usable(&maze, &budget).unwrap().filter(|graph| graph.cells() > 1) else { continue };
            let truth = testing::lengths(&maze);
            for steps in 1..=graph.cells() as u32 {
                let mut search = Backtracker::new(&graph, steps, &budget).unwrap();
                let route = std::iter::repeat_with(|| search.run(&graph, 3, &budget)).flatten().next().unwrap();
                assert_eq!(route.is_some(), truth.contains(&steps.into()), "{steps} steps\n{maze}");
                if let Some(route) = route {
                    maze.check(route.moves(&graph), Some(steps.into())).unwrap();
                }
            }
        }
    }
}
