//! A proof that a route is the only one through all of its own cells, by the rules that a person would use.
//!
//! Another such route would have to use a *chord*: a move between two of the cells that the route does not make.
//! A cell without chords forces both of its moves. A chord is ruled out if one of its cells has all its moves forced,
//! if it would close a loop of forced moves, or if it would join the two ends and leave cells out.

use crate::model::{Direction, Position};

const OFF_ROUTE: u32 = u32::MAX;

pub struct Deduction {
    rows: usize,
    columns: usize,
    /// For each cell, its index on the route at hand.
    indices: Vec<u32>,
}

impl Deduction {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, indices: vec![OFF_ROUTE; rows * columns] }
    }

    /// True only if no other route between the same ends enters all the same cells. False proves nothing.
    pub fn is_forced(&mut self, route: &[Position]) -> bool {
        let mut chords = self.chords(route);
        let last = route.len() - 1;
        let mut chords_at = vec![0u8; route.len()];
        chords.iter().flatten().for_each(|&cell| chords_at[cell] += 1);
        // For each cell, how many of the moves before it are not yet forced.
        let mut doubts = vec![0; route.len()];
        loop {
            for cell in 1..=last {
                doubts[cell] = doubts[cell - 1] + u32::from(chords_at[cell - 1] > 0 && chords_at[cell] > 0);
            }
            let forced = |from: usize, to: usize| doubts[from] == doubts[to];
            let is_full = |cell: usize| forced(cell.saturating_sub(1), last.min(cell + 1));
            let ruled_out = |&mut [a, b]: &mut [usize; 2]| {
                is_full(a) || is_full(b) || forced(a, b) || forced(0, a) && forced(b, last)
            };
            let removed = chords.extract_if(.., ruled_out).flatten().map(|cell| chords_at[cell] -= 1).count();
            if removed == 0 || chords.is_empty() {
                return chords.is_empty();
            }
        }
    }

    /// Each as the indices of its cells, the lower first.
    fn chords(&mut self, route: &[Position]) -> Vec<[usize; 2]> {
        let number = |at: Position| at.row * self.columns + at.column;
        let mut chords = Vec::new();
        for (index, &at) in route.iter().enumerate() {
            let around = Direction::ALL.into_iter().map(|side| at.moved(side));
            for next in around.filter(|next| next.row < self.rows && next.column < self.columns) {
                let earlier = self.indices[number(next)];
                if earlier != OFF_ROUTE && earlier as usize + 1 < index {
                    chords.push([earlier as usize, index]);
                }
            }
            self.indices[number(at)] = index as u32;
        }
        route.iter().for_each(|&at| self.indices[number(at)] = OFF_ROUTE);
        chords
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::testing;

    #[test]
    fn a_forced_route_has_no_twin_through_the_same_cells() {
        let (mut proven, mut twins) = (0, 0);
        for maze in testing::random_mazes(3, 120, 3..=5) {
            let mut deduction = Deduction::new(maze.rows(), maze.columns());
            let mut by_cells = BTreeMap::<_, Vec<bool>>::new();
            testing::for_each_route(&maze, |route| {
                let cells: u32 = route.iter().map(|at| 1 << (5 * at.row + at.column)).sum();
                by_cells.entry(cells).or_default().push(deduction.is_forced(route));
            });
            for verdicts in by_cells.values() {
                assert!(verdicts.len() == 1 || !verdicts.contains(&true), "\n{maze}");
                proven += usize::from(verdicts[0]);
                twins += usize::from(verdicts.len() > 1);
            }
        }
        assert!(proven > 1000 && twins > 100, "{proven} {twins}");
    }
}
