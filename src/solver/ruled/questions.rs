//! The questions whose answer is one route.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::portfolio::Portfolio;
use crate::budget::if_affordable;
use crate::engine::ruled::Reshaper;
use crate::model::{Answer, Asked, Longest, Maze, Proof, Route, Stop};
use crate::solver::Solver;
use crate::solver::scope::{Scope, scope};
use crate::walk;

/// A wandering route is drafted with this much effort for each step and for each cell, and a little more.
const DRAFT_EFFORT_A_STEP: u64 = 150;
const DRAFT_EFFORT_A_CELL: u64 = 15;
const DRAFT_EFFORT: u64 = 400_000;

/// It is then stirred until about this many cells have had a turn.
const STIRRED_CELLS: u64 = 20_000;
const MOST_STIRS: u64 = 40;

impl Solver {
    /// Any route that keeps the maze's [rules](crate::Rules), or why there is none.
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
        match scope(maze, Asked::Least) {
            Ok(_) if maze.is_plain() => return self.shortest(maze),
            Ok(Scope::Walks) => return walk::any(maze, &self.limits.start()),
            Ok(Scope::Routes) => {}
            Err(stop) => return Answer::Unknown(stop),
        }
        self.ask_portfolio(maze, |portfolio| {
            let cells = portfolio.decide(portfolio.window)?;
            Ok(cells.map(|cells| portfolio.certified(maze, &cells, None)).ok_or(Proof::NoRoute))
        })
    }

    /// [`exact`](Self::exact) with a route that wanders, and differs from seed to seed where there is room to.
    ///
    /// Unlike [`sample`](Self::sample) it does not make all routes equally likely, and so works at any size.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let maze = Maze::new(20, 30)?;
    /// let [one, other] = [1, 2].map(|seed| Solver::new().wander(&maze, 200, seed).yes().unwrap());
    /// assert!(one.steps() == 200 && one != other);
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn wander(&self, maze: &Maze, steps: u64, seed: u64) -> Answer {
        if let Err(stop) = scope(maze, Asked::Wander) {
            return Answer::Unknown(stop);
        }
        let budget = self.limits.start();
        let plain = match self.exact(maze, steps) {
            Answer::Yes(route) => route,
            other => return other,
        };
        // A stop makes this unknown and does not fall back on the plain route, as a seed must always give the same.
        Answer::unless_stopped(|| {
            let mut portfolio = Portfolio::new(maze, &budget)?.expect("there is a route");
            let window = portfolio.window_of(steps).expect("there is such a route");
            portfolio.rng = Pcg64::seed_from_u64(seed);
            let effort = DRAFT_EFFORT_A_STEP * steps + DRAFT_EFFORT_A_CELL * u64::from(portfolio.presolved.cells());
            let roaming = (window.least + portfolio.window.least) / 2;
            // A draft seldom grows to over two thirds of the cells. Then the plain route is stirred, at least once.
            let effort = DRAFT_EFFORT + if 3 * steps < 2 * u64::from(portfolio.window.most) { effort } else { 0 };
            let draft = if_affordable(portfolio.draft(window, roaming, effort))?;
            let stirs = (STIRRED_CELLS / (steps + 1)).clamp(draft.is_none().into(), MOST_STIRS);
            let cells = draft.unwrap_or_else(|| portfolio.cells_of(&plain));
            let Portfolio { presolved, rng, .. } = &mut portfolio;
            let mut reshaper = Reshaper::new(presolved, &cells, &budget)?;
            reshaper.stir(stirs as u32, rng, &budget)?;
            let cells = reshaper.route().expect("stirring keeps the times");
            Ok(Answer::Yes(portfolio.certified(maze, &cells, Some(steps))))
        })
    }

    pub(in crate::solver) fn exact_with_rules(&self, maze: &Maze, steps: u64) -> Answer {
        self.ask_portfolio(maze, |portfolio| {
            let window = match portfolio.window_of(steps) {
                Ok(window) => window,
                Err(proof) => return Ok(Err(proof)),
            };
            let cells = portfolio.decide(window)?;
            Ok(cells.map(|cells| portfolio.certified(maze, &cells, Some(steps))).ok_or(Proof::Exhausted { steps }))
        })
    }

    pub(in crate::solver) fn shortest_with_rules(&self, maze: &Maze) -> Answer {
        self.ask_portfolio(maze, |portfolio| {
            if portfolio.decide(portfolio.window)?.is_none() {
                return Ok(Err(Proof::NoRoute));
            }
            for effort in portfolio.rounds() {
                if portfolio.shorten(effort)? {
                    break;
                }
            }
            let [shortest, _] = portfolio.extremes.as_ref().expect("a route is known");
            Ok(Ok(portfolio.certified(maze, shortest, None)))
        })
    }

    pub(in crate::solver) fn longest_with_rules(&self, maze: &Maze) -> Longest {
        let (mut best, mut bound) = (None, (maze.open().count() - u64::from(!maze.rules().is_loop())) as u32);
        let answer = self.ask_portfolio(maze, |portfolio| {
            let outcome = portfolio.decide(portfolio.window).and_then(|route| {
                for effort in portfolio.rounds().take_while(|_| route.is_some()) {
                    if let Some([_, longest]) = &portfolio.extremes {
                        portfolio
                            .budget
                            .share_longest(|| portfolio.certified(maze, longest, None), portfolio.window.most);
                    }
                    if portfolio.lengthen(effort)? {
                        break;
                    }
                }
                Ok(())
            });
            bound = portfolio.window.most;
            best = portfolio.extremes.as_ref().map(|[_, longest]| portfolio.certified(maze, longest, None));
            match (outcome, best.as_ref().map(|route| route.steps() as u32)) {
                (Err(stop), None) => Err(stop),
                (Err(stop), Some(steps)) if steps < bound => Err(stop.knowing(steps, bound)),
                _ => Ok(best.take().ok_or(Proof::NoRoute)),
            }
        });
        let bound = if matches!(answer, Answer::No(_)) { 0 } else { bound };
        Longest::new(answer, best, bound)
    }

    fn ask_portfolio(
        &self,
        maze: &Maze,
        question: impl FnOnce(&mut Portfolio) -> Result<Result<Route, Proof>, Stop>,
    ) -> Answer {
        Answer::unless_stopped(|| {
            let outcome = match Portfolio::new(maze, &self.limits.start())? {
                Ok(mut portfolio) => question(&mut portfolio)?,
                Err(proof) => Err(proof),
            };
            Ok(outcome.map_or_else(|proof| Answer::No(proof.into()), Answer::Yes))
        })
    }
}
