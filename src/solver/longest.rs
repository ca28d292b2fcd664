//! The longest route.

use super::Solver;
use super::scope::scope;
use super::search::{Presolve, Search};
use crate::budget::Budget;
use crate::engine::shortest;
use crate::graph::usable;
use crate::model::{Answer, Asked, Direction, Longest, Maze, Proof, Stop};

impl Solver {
    /// A longest route. If a limit comes first, the longest that was found and a bound on all.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let maze: Maze = "S.X.\n..X.\n...D".parse()?;
    /// let longest = Solver::new().longest(&maze);
    /// assert_eq!(longest.route().map(|route| route.steps()), Some(7));
    /// assert_eq!(longest.upper_bound(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn longest(&self, maze: &Maze) -> Longest {
        if let Err(stop) = scope(maze, Asked::Longest) {
            return Longest::new(Answer::Unknown(stop), None, u32::MAX);
        }
        if !maze.is_plain() {
            return self.longest_with_rules(maze);
        }
        let (budget, mut bound) = (self.limits.start(), (maze.open().count() - 1) as u32);
        let mut moves = match shortest::moves(maze, &budget) {
            Ok(Some(moves)) => moves,
            Ok(None) => return Longest::new(Answer::No(Proof::Unreachable.into()), None, 0),
            Err(stop) => return Longest::new(Answer::Unknown(stop), None, bound),
        };
        let outcome = lengthen(maze, &mut moves, &mut bound, &budget);
        let (steps, route) = (moves.len() as u32, maze.certified(moves, None));
        assert!(steps <= bound, "bug in mazewalk: a route of {steps} steps exceeds the bound {bound}");
        match outcome {
            Err(stop) if steps < bound => Longest::new(Answer::Unknown(stop.knowing(steps, bound)), Some(route), bound),
            _ => Longest::new(Answer::Yes(route), None, bound),
        }
    }
}

/// Brings `moves`, a shortest route at first, and `bound` together.
fn lengthen(maze: &Maze, moves: &mut Vec<Direction>, bound: &mut u32, budget: &Budget) -> Result<(), Stop> {
    if moves.is_empty() {
        *bound = 0;
        return Ok(());
    }
    let presolve = Presolve::of(usable(maze, budget)?.expect("there is a route"), moves.iter().copied(), budget)?;
    *bound = presolve.upper_bound.steps;
    let mut search = Search::new(&presolve, budget)?;
    let outcome = search.grow_greedily(*bound).and_then(|()| {
        for effort in search.rounds() {
            if search.best().steps >= search.upper_bound() {
                break;
            }
            budget.share_longest(|| maze.certified(search.best().moves(&presolve.graph), None), search.upper_bound());
            search.close_gap(0, effort)?;
        }
        Ok(())
    });
    *bound = search.upper_bound();
    *moves = search.best().moves(&presolve.graph).collect();
    outcome
}
