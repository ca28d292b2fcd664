//! The one portfolio. No engine is best on every maze, and it cannot be told beforehand which is. So they take turns, in
//! rounds of doubling effort, until the ledger has settled the aim.

use std::borrow::Cow;

use crate::budget::{Budget, Halt};
use crate::engine::{self, Aim, Engine, Found, Ledger, Turn};
use crate::graph::Window;
use crate::instance::Measure;
use crate::model::{Maze, Proof, Route, Stop, StopKind};
use crate::presolve::{Presolved, Refutable};

/// The first round is just long enough for annealing to try each face some dozens of times.
const FIRST_TICKS_PER_CELL: u64 = 1000;
const FIRST_TICKS: u64 = 25_000;

pub(super) struct Portfolio<'a> {
    pub maze: Cow<'a, Maze>,
    pub presolved: Presolved,
    pub ledger: Ledger,
    pub budget: Budget,
    engines: Vec<Box<dyn Engine + Send>>,
    /// Whether an engine has lacked memory.
    is_starved: bool,
}

impl<'a> Portfolio<'a> {
    /// The engines for a maze, or why it has no route.
    pub fn of(maze: &'a Maze, measure: Measure, budget: &Budget) -> Refutable<Self> {
        Self::new(Cow::Borrowed(maze), Presolved::of(maze, measure, None, budget)?, budget)
    }

    pub fn new(maze: Cow<'a, Maze>, presolved: Result<Presolved, Proof>, budget: &Budget) -> Refutable<Self> {
        let presolved = match presolved {
            Ok(presolved) => presolved,
            Err(proof) => return Ok(Err(proof)),
        };
        let ledger = Ledger::new(&presolved, budget)?;
        let mut portfolio =
            Self { maze, presolved, ledger, budget: budget.clone(), engines: engine::all(), is_starved: false };
        // No engine need think of a start that is the goal.
        if portfolio.presolved.instance.has_fixed_ends() && portfolio.presolved.instance.cells() == 1 {
            portfolio.turn(Aim::Any, 0).0.offer(vec![0]);
            let weight = portfolio.presolved.instance.weight_of(&[0]);
            [Window::below(weight), Window::from(weight + 1)]
                .into_iter()
                .for_each(|none| portfolio.ledger.refute(none, Proof::NoRoute));
        }
        Ok(Ok(portfolio))
    }

    /// The effort of a round, in ticks.
    pub fn effort(&self, round: u32) -> u64 {
        let first = FIRST_TICKS + FIRST_TICKS_PER_CELL * u64::from(self.presolved.instance.cells());
        first.saturating_mul(1 << round.min(56)).min(1 << 56)
    }

    fn turn(&mut self, aim: Aim, round: u32) -> (Turn<'_>, &mut [Box<dyn Engine + Send>]) {
        let (effort, is_starved) = (self.effort(round), self.is_starved);
        let Self { maze, presolved, ledger, budget, engines, .. } = self;
        (Turn { maze, presolved, ledger, aim, effort, round, is_starved, budget }, engines)
    }

    /// Tells it of a route that lies on its cells, and of steps that no route has fewer than.
    pub fn seed(&mut self, route: Option<&Route>, least: u64) {
        let cells = route.map(|route| self.cells_of(route));
        cells.into_iter().for_each(|cells| self.turn(Aim::Any, 0).0.offer(cells));
        self.ledger.refute(Window::below(least), Proof::NoRoute);
    }

    pub fn cells_of(&self, route: &Route) -> Vec<u32> {
        let (instance, mut last) = (&self.presolved.instance, None);
        let cell = |at| {
            let beside = last.and_then(|last| instance.neighbours(last).find(|&next| instance.position(next) == at));
            *last.insert(beside.unwrap_or_else(|| instance.cell_at(at)))
        };
        route.positions().take(route.steps() as usize + usize::from(!instance.is_loop)).map(cell).collect()
    }

    /// Passes some cells through the checker.
    pub fn certified(&self, cells: &[u32]) -> Route {
        engine::checked(&self.maze, &self.presolved.instance, cells).expect("bug in mazewalk: an engine gave no route")
    }

    /// The best route for that aim so far.
    pub fn best(&self, aim: Aim) -> Option<Route> {
        let checked = |found: &Found| found.checked.clone();
        match aim {
            Aim::Exactly(steps) => {
                self.ledger.nearest(steps).filter(|found| found.weight == steps).as_deref().and_then(checked)
            }
            Aim::Heaviest => self.ledger.heaviest().and_then(checked),
            _ => self.ledger.lightest().and_then(checked),
        }
    }

    /// Gives each engine a turn, and returns whether the aim is settled.
    pub fn round(&mut self, aim: Aim, round: u32) -> Result<bool, Stop> {
        for index in 0..self.engines.len() {
            let (mut turn, engines) = self.turn(aim, round);
            if turn.is_settled() {
                break;
            }
            let outcome = turn.budget.check().map_err(Halt::from).and_then(|()| engines[index].run(&mut turn));
            turn.report();
            match outcome {
                _ if turn.is_settled() => {}
                Ok(()) | Err(Halt::GaveUp) => {}
                // Others stand in for an engine that does not fit, for as long as it would take to fill the memory.
                Err(Halt::Stopped(stop)) if stop.kind() == StopKind::Memory => {
                    let is_last_resort = index == engine::LAST_RESORT && turn.effort >= turn.budget.free_memory();
                    if std::mem::replace(&mut self.is_starved, true) && is_last_resort {
                        return Err(stop);
                    }
                }
                Err(Halt::Stopped(stop)) => return Err(self.explained(stop)),
            }
        }
        Ok(self.ledger.wanted(aim).is_empty())
    }

    /// Time runs out because weaker engines had to stand in, so the cure is more memory.
    pub fn explained(&self, stop: Stop) -> Stop {
        if self.is_starved && stop.kind() == StopKind::Time { Stop::new(StopKind::Memory) } else { stop }
    }

    /// Settles the aim. It gives up rather than begin a round of more than `most_effort`, and calls `before` each.
    pub fn settle(&mut self, aim: Aim, most_effort: u64, before: impl Fn(&Self)) -> Result<(), Halt> {
        for round in 0.. {
            if round > 0 && self.effort(round) > most_effort {
                return Err(Halt::GaveUp);
            }
            before(self);
            if self.round(aim, round)? {
                break;
            }
        }
        Ok(())
    }
}
