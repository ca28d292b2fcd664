//! The engines for Numberlink and Flow take turns, in rounds of doubling effort.
//!
//! The race gives each solution of a Flow once, and each taut solution of a Numberlink. It ends when an engine that
//! meets all of those has no more. The others are only quicker to a first one.

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Halt, Lease};
use crate::engine::numberlink::{Field, Formula, FrontierSearch, Order, Routing, Scope, Sweep, View, Wiring, tighten};
use crate::model::{Stop, StopKind};

/// The steps of a sweep for each share of the first round, and the ticks of the clause solver that take as long as one.
const FIRST_SLICE: u64 = 64;
const TICKS_A_STEP: u64 = 32;

/// A complete engine that has given this many goes on alone, so that no more solutions have to be remembered.
const LEAD: usize = 100;

/// A guess that leaves more cells empty is no quicker than a complete search.
const MOST_SPARE: u16 = 7;

const TAUT: Scope = Scope { is_taut: true, is_filled: false };
const FILLED: Scope = Scope { is_taut: false, is_filled: true };
/// Only a guess, but nearly every published solution is so.
const BOTH: Scope = Scope { is_taut: true, is_filled: true };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// Takes it that a taut solution leaves no more than so many cells empty. Nearly every published one leaves none.
    Guess(View, u16),
    Routing,
    Sweep(Scope, View),
    Clauses(Scope),
    /// Clauses for the taut solutions without dips.
    Shortest,
}

enum Engine {
    FrontierSearch(FrontierSearch),
    Formula(Box<Formula>),
    Routing(Routing),
}

struct Runner {
    method: Method,
    /// Its part of each round, and the round in which it joins.
    share: u64,
    first_round: u32,
    engine: Option<Engine>,
    given: usize,
}

impl Runner {
    fn is_complete(&self) -> bool {
        !matches!(self.method, Method::Guess(..) | Method::Clauses(BOTH) | Method::Routing)
    }

    /// Whether it is complete only for as long as what it finds is filled. Every solution that it passes over leads to
    /// one that it meets, by moves that leave a cell empty.
    fn needs_filled(&self) -> bool {
        self.method == Method::Shortest || matches!(self.method, Method::Sweep(TAUT, view) if !view.is_upright())
    }

    fn start(&self, field: &Field, is_flow: bool, budget: &Budget) -> Result<Engine, Stop> {
        let search = |scope, view, order, spare| {
            FrontierSearch::new(Sweep::new(field, scope, view, order), spare, budget).map(Engine::FrontierSearch)
        };
        match self.method {
            Method::Guess(view, spare) => search(TAUT, view, Order::Diagonals, Some(spare)),
            Method::Routing => Routing::new(field, is_flow, budget).map(Engine::Routing),
            Method::Sweep(scope, view) => search(scope, view, Order::Rows, None),
            Method::Clauses(scope) => Ok(Engine::Formula(Box::new(Formula::new(field, scope, budget)?))),
            Method::Shortest => {
                let mut formula = Formula::new(field, TAUT, budget)?;
                formula.forbid_dips(field);
                Ok(Engine::Formula(Box::new(formula)))
            }
        }
    }

    fn next(
        &mut self,
        field: &Field,
        is_flow: bool,
        effort: &mut u64,
        budget: &Budget,
    ) -> Result<Option<Wiring>, Halt> {
        let engine = match self.engine.take() {
            Some(engine) => engine,
            None => self.start(field, is_flow, budget)?,
        };
        match self.engine.insert(engine) {
            Engine::FrontierSearch(search) => search.next(field, effort, budget),
            Engine::Routing(routing) => routing.next(field, effort, budget).map(Some),
            Engine::Formula(formula) => {
                let mut ticks = *effort * TICKS_A_STEP;
                let found = formula.next(field, &mut ticks, budget);
                *effort = ticks / TICKS_A_STEP;
                found
            }
        }
    }
}

pub struct Race {
    is_flow: bool,
    runners: Vec<Runner>,
    round: u32,
    /// Whose turn it is, and what is left of it.
    turn: usize,
    effort: Option<u64>,
    seen: FxHashSet<Wiring>,
    memory: Lease,
}

impl Race {
    pub fn new(field: &Field, is_flow: bool, budget: &Budget) -> Result<Self, Stop> {
        let views = View::ALL;
        let scope = if is_flow { FILLED } else { TAUT };
        // Clauses cost about as much to write down as a sweep does in all the rounds before this one.
        let late = field.labels.len().ilog2().saturating_sub(3);
        let mut methods = vec![(Method::Guess(views[0], 0), 16, 0)];
        methods.extend(views[1..].iter().map(|&view| (Method::Guess(view, 0), 8, 2)));
        methods.extend(views[..2].iter().map(|&view| (Method::Sweep(scope, view), 3, 3)));
        methods.extend([(Method::Routing, 8, 3), (Method::Clauses(BOTH), 24, late), (Method::Shortest, 24, late)]);
        methods.extend(is_flow.then_some((Method::Clauses(FILLED), 24, late)));
        let runner = |(method, share, first_round)| Runner { method, share, first_round, engine: None, given: 0 };
        let runners = methods.into_iter().map(runner).collect();
        Ok(Self {
            is_flow,
            runners,
            round: 0,
            turn: 0,
            effort: None,
            seen: FxHashSet::default(),
            memory: budget.reserve(0)?,
        })
    }

    /// A solution that was not given before, or `None` if it is proven that there is none.
    pub fn next(&mut self, field: &Field, budget: &Budget) -> Result<Option<Wiring>, Stop> {
        loop {
            if self.turn >= self.runners.len() {
                (self.round, self.turn) = (self.round + 1, 0);
            }
            let runner = &mut self.runners[self.turn];
            let effort = self.effort.get_or_insert((runner.share * FIRST_SLICE) << self.round.min(32));
            let outcome = if self.round < runner.first_round {
                Err(Halt::GaveUp)
            } else {
                runner.next(field, self.is_flow, effort, budget)
            };
            match outcome {
                Ok(Some(mut wiring)) => {
                    if self.take_in(field, &mut wiring, budget)? {
                        return Ok(Some(wiring));
                    }
                }
                Ok(None) if runner.is_complete() => return Ok(None),
                Ok(None) => self.guess_less(),
                Err(Halt::GaveUp) => (self.turn, self.effort) = (self.turn + 1, None),
                Err(Halt::Stopped(stop)) => {
                    let method = runner.method;
                    self.keep(|runner| runner.method != method);
                    if stop.kind() != StopKind::Memory || !self.runners.iter().any(Runner::is_complete) {
                        return Err(stop);
                    }
                }
            }
        }
    }

    /// Whether what the current runner has found is to be given.
    fn take_in(&mut self, field: &Field, wiring: &mut Wiring, budget: &Budget) -> Result<bool, Stop> {
        let (is_alone, runner) = (self.runners.len() == 1, &mut self.runners[self.turn]);
        runner.given += 1;
        let (method, is_leading) = (runner.method, runner.given >= LEAD && !runner.needs_filled());
        if is_leading && is_alone {
            return Ok(!self.seen.contains(wiring));
        } else if !field.is_filled(wiring) {
            if method == Method::Shortest && !self.is_flow {
                (runner.method, runner.engine, runner.given) = (Method::Clauses(TAUT), None, 0);
            } else if runner.needs_filled() {
                self.keep(|runner| runner.method != method);
            }
            // Only a lack of memory removes the other complete engines.
            if !self.runners.iter().any(Runner::is_complete) {
                return Err(Stop::new(StopKind::Memory));
            } else if self.is_flow {
                return Ok(false);
            }
        }
        if !self.is_flow {
            tighten(field, wiring, budget)?;
        }
        self.memory.resize(((self.seen.len() + 1) * (wiring.len() + 80)) as u64)?;
        let (is_new, is_flow) = (self.seen.insert(wiring.clone()), self.is_flow);
        match method {
            // Where routing fills the board once, it does so in many ways, and sooner than a complete engine.
            Method::Routing if is_flow && is_new => {}
            Method::Guess(..) | Method::Clauses(BOTH) | Method::Routing => self.keep(Runner::is_complete),
            Method::Sweep(..) | Method::Clauses(_) if is_leading => self.keep(|runner| runner.method == method),
            _ => {}
        }
        Ok(is_new)
    }

    /// After a guess has turned out wrong. They all take the same for granted.
    fn guess_less(&mut self) {
        self.keep(|runner| runner.method != Method::Clauses(BOTH));
        for runner in &mut self.runners {
            if let Method::Guess(_, spare) = &mut runner.method {
                (*spare, runner.share, runner.engine) = (*spare + 1 + *spare / 2, runner.share.div_ceil(2), None);
            }
        }
        let most = if self.is_flow { 0 } else { MOST_SPARE };
        self.keep(|runner| !matches!(runner.method, Method::Guess(_, spare) if spare > most));
    }

    /// The round goes on with the first of those that stay and have not finished their turn.
    fn keep(&mut self, stays: impl Fn(&Runner) -> bool) {
        self.turn = self.runners[..self.turn].iter().filter(|runner| stays(runner)).count();
        self.effort = None;
        self.runners.retain(stays);
    }
}
