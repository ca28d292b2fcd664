//! The routes, one after another: a depth-first search for each length in turn.

use std::borrow::Cow;
use std::fmt;

use super::Solver;
use super::portfolio::Portfolio;
use super::scope::scope;
use crate::budget::{Budget, Halt, if_affordable};
use crate::engine::{Aim, DepthFirst, Formula};
use crate::graph::Window;
use crate::instance::Measure;
use crate::model::{Asked, Maze, Proof, Reason, Route, Stop};
use crate::presolve::{Presolved, Refutable};

impl Solver {
    /// The routes, each once, shortest first; with `steps`, those of exactly that length. They are found as they are
    /// asked for, in memory that does not grow with their number. The time limit runs from this call.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let routes = Solver::new().list(&Maze::new(3, 3)?, None);
    /// let steps: Vec<u64> = routes.map(|route| route.unwrap().steps()).collect();
    /// assert_eq!(steps, [4, 4, 4, 4, 4, 4, 6, 6, 6, 6, 8, 8]);
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn list(&self, maze: &Maze, steps: Option<u64>) -> Routes {
        Routes::within(maze, steps, self.limits.start())
    }
}

/// The routes of a maze, from [`Solver::list`]. If a limit comes first, the last item is the stop.
#[must_use]
pub struct Routes {
    maze: Maze,
    steps: Option<u64>,
    state: State,
}

enum State {
    Unstarted(Budget),
    Listing(Box<Listing>),
    Refuted(Proof),
    Ended,
}

impl Routes {
    /// The routes under a budget that is already running.
    pub(in crate::solver) fn within(maze: &Maze, steps: Option<u64>, budget: Budget) -> Self {
        Self { maze: maze.clone(), steps, state: State::Unstarted(budget) }
    }

    /// Why there are no routes, once the list has ended without any.
    pub fn reason(&self) -> Option<Reason> {
        match self.state {
            State::Refuted(proof) => Some(proof.into()),
            _ => None,
        }
    }

    fn advance(&mut self) -> Result<Option<Route>, Stop> {
        let is_first = matches!(self.state, State::Unstarted(_));
        if let State::Unstarted(budget) = &self.state {
            scope(&self.maze, Asked::List)?;
            let listing = Listing::new(&self.maze, self.steps, budget)?;
            self.state = listing.map_or_else(State::Refuted, |listing| State::Listing(Box::new(listing)));
        }
        let State::Listing(listing) = &mut self.state else { return Ok(None) };
        let route = listing.next()?.map(|cells| listing.portfolio.certified(&cells));
        if route.is_none() {
            let ledger = &listing.portfolio.ledger;
            let proof = self.steps.and_then(|steps| ledger.refutation(steps)).unwrap_or(ledger.why_none());
            self.state = if is_first { State::Refuted(proof) } else { State::Ended };
        }
        Ok(route)
    }
}

impl Iterator for Routes {
    type Item = Result<Route, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| self.state = State::Ended).transpose()
    }
}

impl std::iter::FusedIterator for Routes {}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("steps", &self.steps).finish_non_exhaustive()
    }
}

struct Listing {
    portfolio: Portfolio<'static>,
    /// The length whose routes are being given, and the last one.
    steps: Window,
    /// It stands at a route of that length that was given, once there is one.
    search: Option<DepthFirst>,
    formula: Option<Formula>,
}

impl Listing {
    fn new(maze: &Maze, steps: Option<u64>, budget: &Budget) -> Refutable<Self> {
        let portfolio =
            Portfolio::new(Cow::Owned(maze.clone()), Presolved::of(maze, Measure::Steps, None, budget)?, budget)?;
        Ok(portfolio.map(|portfolio| Self {
            portfolio,
            steps: steps.map_or(Window::ALL, Window::only),
            search: None,
            formula: None,
        }))
    }

    fn next(&mut self) -> Result<Option<Vec<u32>>, Stop> {
        self.portfolio.budget.check()?;
        if self.search.is_some() {
            if let Some(route) = self.next_of_same_length()? {
                return Ok(Some(route));
            }
            let beyond = self.search.take().map_or(0, |search| search.beyond).max(self.steps.least + 1);
            self.portfolio.ledger.refute(Window { least: self.steps.least + 1, most: beyond - 1 }, Proof::NoRoute);
            (self.steps.least, self.formula) = (beyond, None);
        }
        self.first_of_next_length()?.map(|route| self.begin_with(route)).transpose()
    }

    /// Leads the search along a route that any engine may have found. It goes on from there.
    fn begin_with(&mut self, route: Vec<u32>) -> Result<Vec<u32>, Stop> {
        let Portfolio { presolved, budget, .. } = &self.portfolio;
        self.search
            .insert(DepthFirst::new(presolved, Window::only(self.steps.least), budget)?)
            .follow(presolved, route, budget)
    }

    /// Clause learning decides the subtrees in which the search stalls.
    fn next_of_same_length(&mut self) -> Result<Option<Vec<u32>>, Stop> {
        let (Portfolio { presolved, budget, .. }, search) =
            (&self.portfolio, self.search.as_mut().expect("it is under way"));
        for effort in (0..).map(|round| self.portfolio.effort(round)) {
            match search.next(presolved, &mut (effort / 4), budget) {
                Err(Halt::GaveUp) => {}
                outcome => return outcome.map_err(Halt::into_stop),
            }
            let effort = Formula::share(&presolved.instance, effort);
            if self.formula.is_none() {
                self.formula = if_affordable(Formula::new(presolved, Window::only(self.steps.least), effort, budget))?;
            }
            let Some(formula) = &mut self.formula else { continue };
            let outcome = search.next_by(formula, presolved, effort, budget);
            self.formula.take_if(|_| matches!(outcome, Err(Halt::Stopped(_))));
            if let Some(route) = if_affordable(outcome)? {
                return Ok(route);
            }
        }
        unreachable!("the rounds never end")
    }

    fn first_of_next_length(&mut self) -> Result<Option<Vec<u32>>, Stop> {
        let portfolio = &mut self.portfolio;
        for round in 0.. {
            loop {
                let Some(steps) = portfolio.ledger.first_possible(self.steps) else { return Ok(None) };
                self.steps.least = steps;
                if !portfolio.round(Aim::Exactly(steps), round)? {
                    break;
                } else if let Some(route) = portfolio.ledger.nearest(steps).filter(|route| route.weight == steps) {
                    return Ok(Some(route.cells.clone()));
                }
            }
            // One refutation of all the remaining lengths may be far cheaper than one of each.
            if self.steps.least < self.steps.most {
                let is_above = portfolio.ledger.heaviest().is_some_and(|route| route.weight < self.steps.least);
                portfolio.round(if is_above { Aim::Heaviest } else { Aim::Lightest }, round)?;
            }
        }
        unreachable!("the rounds never end")
    }
}
