//! A route of some length that looks random.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::Solver;
use super::portfolio::Portfolio;
use super::scope::scope;
use crate::budget::{Budget, Halt};
use crate::engine::{Reshaper, draft};
use crate::graph::Window;
use crate::instance::Measure;
use crate::model::{Answer, Asked, Maze};
use crate::presolve::Presolved;

/// A wandering route is drafted with this many ticks for each step and for each cell, and some more.
const DRAFT_TICKS_PER_STEP: u64 = 1500;
const DRAFT_TICKS_PER_CELL: u64 = 150;
const DRAFT_TICKS: u64 = 4_000_000;

/// It is then stirred until about this many cells have had a turn.
const STIRRED_CELLS: u64 = 20_000;
const MOST_STIRS: u64 = 40;

impl Solver {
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
        let budget = self.limits.start();
        // A stop makes this unknown and does not fall back on the plain route, as a seed must always give the same.
        Answer::unless_stopped(|| {
            let plain = match scope(maze, Asked::Wander).map(|_| self.exact(maze, steps))? {
                Answer::Yes(route) => route,
                other => return Ok(other),
            };
            let portfolio = Portfolio::of(maze, Measure::Steps, &budget)?.expect("there is a route");
            let (presolved, mut rng) = (&portfolio.presolved, Pcg64::seed_from_u64(seed));
            let drafted = match roaming_draft(presolved, steps, &mut rng, &budget) {
                Err(Halt::Stopped(stop)) => return Err(stop),
                outcome => outcome.ok(),
            };
            let stirs = (STIRRED_CELLS / (steps + 1)).clamp(drafted.is_none().into(), MOST_STIRS);
            let cells = drafted.unwrap_or_else(|| portfolio.cells_of(&plain));
            let mut reshaper = Reshaper::new(&presolved.instance, &cells, &budget)?;
            reshaper.stir(stirs as u32, &mut rng, &budget)?;
            Ok(Answer::Yes(portfolio.certified(&reshaper.route().expect("stirring keeps the times"))))
        })
    }
}

/// A route of those steps that is made from nothing, and roams before it is lengthened.
fn roaming_draft(presolved: &Presolved, steps: u64, rng: &mut Pcg64, budget: &Budget) -> Result<Vec<u32>, Halt> {
    let growing = DRAFT_TICKS_PER_STEP * steps + DRAFT_TICKS_PER_CELL * u64::from(presolved.instance.cells());
    // A draft seldom grows to over two thirds of the cells. Then the plain route is stirred, at least once.
    let mut effort = DRAFT_TICKS + if 3 * steps < 2 * presolved.steps.most { growing } else { 0 };
    let (share, roaming) = (effort / 2, (steps + presolved.tours(budget)?.least) / 2);
    while effort > 0 {
        budget.check()?;
        let cells = match draft(presolved, roaming, rng, &mut effort, budget) {
            Err(Halt::GaveUp) => continue,
            outcome => outcome?,
        };
        let mut reshaper = Reshaper::new(&presolved.instance, &cells, budget)?;
        effort = effort.saturating_sub(share);
        if reshaper.settle(Window::only(steps), rng, &mut { share }, budget)? {
            return reshaper.route().ok_or(Halt::GaveUp);
        }
    }
    Err(Halt::GaveUp)
}
