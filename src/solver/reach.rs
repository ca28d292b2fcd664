//! The questions that take linear time: is there a route, and which is shortest?

use super::Solver;
use super::scope::{Scope, scope};
use crate::engine::{flood, shortest};
use crate::model::{Answer, Asked, Best, Maze, Position, Proof, Region, Route, Stop};
use crate::walk::{self, Measure};

impl Solver {
    /// Whether there is a route. A flood decides it, so a yes carries none. With rules it takes [`solve`](Self::solve).
    pub fn reach(&self, maze: &Maze) -> Answer<()> {
        if !maze.is_plain() {
            return match self.solve(maze) {
                Answer::Yes(_) => Answer::Yes(()),
                Answer::No(reason) => Answer::No(reason),
                Answer::Unknown(stop) => Answer::Unknown(stop),
            };
        }
        Answer::unless_stopped(|| {
            let reached = flood::reaches_goal(maze, &self.limits.start())?;
            Ok(if reached { Answer::Yes(()) } else { Answer::No(Proof::Unreachable.into()) })
        })
    }

    /// The cells that can be reached from the start, whatever the rules are.
    pub fn reachable(&self, maze: &Maze) -> Result<Region, Stop> {
        flood::reachable(maze, &self.limits.start()).map(Region)
    }

    /// The one of `goals` that the start reaches in the fewest steps, whatever the maze's own goal and rules are.
    pub fn nearest(&self, maze: &Maze, goals: &[Position]) -> Answer<Position> {
        Answer::unless_stopped(|| {
            let nearest = shortest::nearest(maze, goals, &self.limits.start())?;
            Ok(nearest.map_or_else(|| Answer::No(Proof::Unreachable.into()), Answer::Yes))
        })
    }

    /// A shortest route.
    pub fn shortest(&self, maze: &Maze) -> Answer {
        self.shortest_so_far(maze).into_answer()
    }

    /// [`shortest`](Self::shortest) that, if a limit comes first, has the shortest route that was found and a bound on all.
    pub fn shortest_so_far(&self, maze: &Maze) -> Best<u64> {
        match scope(maze, Asked::Least) {
            Ok(_) if maze.is_plain() => Best::of(self.plain_shortest(maze), Route::steps, 0),
            Ok(Scope::Walks) => walk::least(maze, Measure::Steps, &self.limits.start()).map_bound(|steps| steps as u64),
            Ok(Scope::Routes) => Best::of(self.shortest_with_rules(maze), Route::steps, 0),
            Err(stop) => Best::new(Answer::Unknown(stop), None, 0),
        }
    }

    fn plain_shortest(&self, maze: &Maze) -> Answer {
        Answer::unless_stopped(|| {
            Ok(match shortest::moves(maze, &self.limits.start())? {
                Some(moves) => Answer::Yes(maze.certified(moves, None)),
                None => Answer::No(Proof::Unreachable.into()),
            })
        })
    }
}
