//! A route of exactly T steps.

use super::Solver;
use crate::engine::small;
use crate::model::{Answer, Board, Direction, Maze, Plane, Proof};

impl Solver {
    /// A route of exactly `steps` steps, or why there is none.
    pub fn exact(&self, maze: &Maze, steps: u64) -> Answer {
        let shortest = match self.shortest(maze) {
            Answer::Yes(route) => route.steps(),
            other => return other,
        };
        let (budget, cells) = (self.limits.start(), maze.open().count());
        Answer::unless_stopped(|| {
            let found = match Board::of(maze) {
                _ if steps < shortest => Err(Proof::TooShort { shortest }),
                _ if steps >= cells => Err(Proof::TooFewCells { cells }),
                _ if steps % 2 != shortest % 2 => Err(Proof::Residue { modulus: 2, remainder: shortest % 2 }),
                Some(board) => small::exact(&board, steps, &mut small::Layers::new(), &mut || budget.check())?
                    .map(|route| board.moves(route).collect()),
                None => {
                    let mut used = Plane::empty(maze.rows(), maze.columns());
                    let mut stack = vec![(maze.start(), 0)];
                    for step in 0.. {
                        budget.check_at(step)?;
                        let left = steps + 1 - stack.len() as u64;
                        let Some((at, tried)) = stack.last_mut() else { break };
                        let distance = at.row.abs_diff(maze.goal().row) + at.column.abs_diff(maze.goal().column);
                        if *at == maze.goal() && left == 0 {
                            break;
                        }
                        let open = *tried < 4 && distance > 0 && distance as u64 <= left;
                        used.set(*at, open);
                        *tried += 1;
                        if !open {
                            stack.pop();
                        } else if let Some(next) =
                            maze.neighbour(*at, Direction::ALL[*tried - 1]).filter(|&n| !used.get(n))
                        {
                            stack.push((next, 0));
                        }
                    }
                    let moves =
                        stack.pop().map(|_| stack.iter().map(|step| Direction::ALL[step.1 - 1]).collect::<Vec<_>>());
                    moves.ok_or(Proof::Exhausted { steps })
                }
            };
            Ok(found
                .map_or_else(|proof| Answer::No(proof.into()), |moves| Answer::Yes(maze.certified(moves, Some(steps)))))
        })
    }
}
