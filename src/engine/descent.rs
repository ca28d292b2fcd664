//! A flood that never runs back towards the start's row. It needs one row of memory and reads the maze once, in order,
//! and that is enough on most open ground. It finds only cells that the start reaches, so its yes is sure.

use super::tiling::Tiling;
use crate::budget::Budget;
use crate::cpu;
use crate::model::{Maze, Stop};

/// Whether the goal is reached in that way. The maze has no thin walls.
pub(super) fn reaches_goal(maze: &Maze, budget: &Budget) -> Result<bool, Stop> {
    let (start, goal, stride) = (maze.start(), maze.goal(), maze.open().stride());
    let _row = budget.reserve(8 * stride as u64)?;
    let mut wet = vec![0; stride];
    wet[start.column / 64] = 1 << (start.column % 64);
    cpu::tuned(
        #[inline(always)]
        || {
            for done in 0..=start.row.abs_diff(goal.row) {
                if done % (1 + (1 << 16) / stride) == 0 {
                    budget.check()?;
                }
                let open = maze.open().row(if start.row < goal.row { start.row + done } else { start.row - done });
                let (mut any_wet, mut any_dry) = (0, 0);
                for (wet, open) in wet.iter_mut().zip(open) {
                    *wet &= open;
                    (any_wet, any_dry) = (any_wet | *wet, any_dry | *wet ^ open);
                }
                if any_wet == 0 {
                    return Ok(false);
                } else if any_dry != 0 {
                    fill(wet.iter_mut().zip(open), |cells| cells >> 63);
                    fill(wet.iter_mut().zip(open).rev(), |cells| cells << 63);
                }
            }
            Ok(wet[goal.column / 64] >> (goal.column % 64) & 1 == 1)
        },
    )
}

/// Fills word after word, each also from what `spill` passes on from the one before.
#[inline(always)]
fn fill<'a>(words: impl Iterator<Item = (&'a mut u64, &'a u64)>, spill: impl Fn(u64) -> u64) {
    let mut entered = 0;
    for (wet, &open) in words {
        *wet = Tiling::<1>::fill(*wet | entered & open, open, [0; 2]);
        entered = spill(*wet);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Direction, Plane};
    use crate::testing;

    #[test]
    fn it_reaches_what_a_search_that_never_turns_back_does() {
        let (mut rng, mut reached) = (testing::rng(1), 0);
        for round in 0..600 {
            let maze = testing::random_maze(&mut rng, 12, 1 + round % 200, [0.01, 0.1, 0.3][round % 3], 0.0);
            let onward = if maze.start().row < maze.goal().row { Direction::Down } else { Direction::Up };
            let (mut unseen, mut waiting): (Plane, _) = (maze.open().clone(), vec![maze.start()]);
            while let Some(at) = waiting.pop() {
                if unseen.take(at) {
                    waiting.extend([Direction::Left, Direction::Right, onward].map(|side| at.moved(side)));
                }
            }
            let expected = !unseen.get(maze.goal());
            assert_eq!(reaches_goal(&maze, &Budget::unlimited()), Ok(expected), "{maze}");
            reached += usize::from(expected);
        }
        assert!((100..500).contains(&reached));
    }
}
