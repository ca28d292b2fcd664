//! Is there a route, and which is shortest? Without rules these take linear time.

use super::Solver;
use super::best::best;
use super::scope::{Scope, scope};
use crate::engine::{Aim, flood, shortest};
use crate::instance::Measure;
use crate::model::{Answer, Asked, Best, Maze, Position, Proof, Region, Route, Stop};
use crate::walk;

impl Solver {
    /// Whether there is a route. A flood decides it, so a yes carries none. With rules it takes [`solve`](Self::solve).
    pub fn reach(&self, maze: &Maze) -> Answer<()> {
        if !maze.is_plain() {
            return match self.any_route(maze, false) {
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
            Ok(Scope::Walks) if is_plain_but_for_goals(maze) => Best::of(self.to_nearest_goal(maze), Route::steps, 0),
            Ok(Scope::Walks) if !maze.is_plain() => {
                walk::least(maze, walk::Measure::Steps, &self.limits.start()).map_bound(|steps| steps as u64)
            }
            Ok(_) => best(maze, Measure::Steps, Aim::Lightest, false, &self.limits.start())
                .into_best()
                .map_bound(|steps| steps as u64),
            Err(stop) => Best::new(Answer::Unknown(stop), None, 0),
        }
    }

    /// A route that keeps the maze's [rules](crate::Rules), or why there is none. It need not be the shortest, but has
    /// been shortened.
    ///
    /// ```
    /// use mazewalk::{Maze, Rules, Solver};
    ///
    /// let mut maze: Maze = "S..\n...\n..D".parse()?;
    /// maze.set_rules(Rules::new().all_cells())?;
    /// assert_eq!(Solver::new().solve(&maze).yes().map(|route| route.steps()), Some(8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, maze: &Maze) -> Answer {
        self.any_route(maze, true)
    }

    fn any_route(&self, maze: &Maze, is_sensible: bool) -> Answer {
        match scope(maze, Asked::Least) {
            Ok(Scope::Walks) if is_plain_but_for_goals(maze) => self.to_nearest_goal(maze),
            Ok(Scope::Walks) if !maze.is_plain() => walk::any(maze, &self.limits.start()),
            Ok(_) => best(maze, Measure::Steps, Aim::Any, is_sensible, &self.limits.start()).into_best().into_answer(),
            Err(stop) => Answer::Unknown(stop),
        }
    }

    fn to_nearest_goal(&self, maze: &Maze) -> Answer {
        let budget = self.limits.start();
        Answer::unless_stopped(|| {
            let Some(goal) = shortest::nearest(maze, maze.given_goals(), &budget)? else {
                return Ok(Answer::No(Proof::Unreachable.into()));
            };
            let mut plain = maze.clone();
            plain.set_ends(maze.start(), goal).expect("both are open");
            Ok(best(&plain, Measure::Steps, Aim::Lightest, false, &budget).into_best().into_answer())
        })
    }
}

/// Whether the bit-parallel wave can pick the goal.
fn is_plain_but_for_goals(maze: &Maze) -> bool {
    let has_one_start = maze.fixed_start().is_some();
    maze.has_several_ends() && has_one_start && maze.rules().is_empty() && maze.has_four_moves() && !maze.has_keys()
}
