//! The prunings that flood the unused cells.

use super::{Cells, Cut, Pruning};
use crate::budget::{Budget, Lease};
use crate::model::{Direction, Position, Stop};

/// The mark of a cell that the flood has not reached, or that lies in a dead end.
const OUTSIDE: u32 = u32::MAX;

pub struct Survey<'a> {
    budget: &'a Budget,
    /// The steps from the head of the route.
    distances: Vec<u32>,
    flooded: Vec<u32>,
    visits: usize,
    _lease: Lease,
}

impl<'a> Survey<'a> {
    pub fn new(cells: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let _lease = budget.reserve(8 * cells as u64)?;
        Ok(Self { budget, distances: vec![OUTSIDE; cells], flooded: Vec::with_capacity(cells), visits: 0, _lease })
    }

    /// The cells that all floods so far have visited.
    pub fn visits(&self) -> u64 {
        self.visits as u64
    }

    /// Why no route of `left` more steps leads from `head` to `goal`, if one of `prunings` sees it.
    pub fn cut(
        &mut self,
        cells: &Cells,
        head: Position,
        goal: Position,
        left: u64,
        prunings: &[Pruning],
    ) -> Result<Option<Cut>, Stop> {
        let (head, goal) = (cells.number(head), cells.number(goal));
        self.flood(cells, head, goal)?;
        match self.distances[goal] {
            OUTSIDE => return Ok(Some(Cut::Sealed)),
            distance if u64::from(distance) > left => return Ok(Some(Cut::Pruned(Pruning::Reach, distance.into()))),
            _ if !prunings.contains(&Pruning::Room) => return Ok(None),
            _ => self.drop_dead_ends(cells, head, goal)?,
        }

        // A cell has the head's colour exactly if its distance is even.
        let mut by_colour = [0, 0];
        for distance in self.flooded[1..].iter().map(|&cell| self.distances[cell as usize]) {
            by_colour[distance as usize % 2] += u64::from(distance != OUTSIDE);
        }
        let [same, other] = by_colour;
        let alternating = (2 * same + 1).min(2 * other);
        Ok(if same + other < left {
            Some(Cut::Pruned(Pruning::Room, same + other))
        } else if alternating < left && prunings.contains(&Pruning::Colours) {
            Some(Cut::Pruned(Pruning::Colours, alternating))
        } else {
            None
        })
    }

    /// A route ends on reaching the goal, so the flood does not go on from there.
    fn flood(&mut self, cells: &Cells, head: usize, goal: usize) -> Result<(), Stop> {
        self.flooded.drain(..).for_each(|cell| self.distances[cell as usize] = OUTSIDE);
        self.flooded.push(head as u32);
        self.distances[head] = 0;
        let mut done = 0;
        while let Some(cell) = self.flooded.get(done).map(|&cell| cell as usize) {
            self.visit()?;
            done += 1;
            for next in neighbours(cells, cell).filter(|_| cell != goal) {
                if self.distances[next] == OUTSIDE {
                    self.distances[next] = self.distances[cell] + 1;
                    self.flooded.push(next as u32);
                }
            }
        }
        Ok(())
    }

    /// A cell in the middle of a route has two neighbours on it. Dropping one that has not may expose its neighbour.
    fn drop_dead_ends(&mut self, cells: &Cells, head: usize, goal: usize) -> Result<(), Stop> {
        for index in 0..self.flooded.len() {
            let mut suspect = Some(self.flooded[index] as usize);
            while let Some(cell) = suspect.filter(|&cell| cell != head && cell != goal) {
                self.visit()?;
                let mut inside = neighbours(cells, cell).filter(|&next| self.distances[next] != OUTSIDE);
                let (first, second) = (inside.next(), inside.next());
                if second.is_some() || self.distances[cell] == OUTSIDE {
                    break;
                }
                self.distances[cell] = OUTSIDE;
                suspect = first;
            }
        }
        Ok(())
    }

    fn visit(&mut self) -> Result<(), Stop> {
        self.visits += 1;
        self.budget.check_at(self.visits)
    }
}

fn neighbours(cells: &Cells, cell: usize) -> impl Iterator<Item = usize> {
    Direction::ALL.into_iter().filter_map(move |direction| cells.unused_neighbour(cell, direction))
}
