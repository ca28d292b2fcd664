//! The routes, one after another: a depth-first search for each length in turn.

use std::fmt;

use super::portfolio::{Cells, Portfolio};
use crate::budget::{Budget, Halt, if_affordable};
use crate::engine::ruled::Window;
use crate::model::{Asked, Maze, Proof, Reason, Route, Stop};
use crate::solver::Solver;
use crate::solver::scope::scope;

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
        let route =
            listing.next()?.map(|cells| listing.portfolio.certified(&self.maze, &cells, Some(listing.steps.into())));
        if route.is_none() {
            let proof = self.steps.map_or(Proof::NoRoute, |steps| Proof::Exhausted { steps });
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

/// Another route of as many steps as this one, if there is any. It gives up rather than begin a round of more effort.
pub(crate) fn rival(maze: &Maze, route: &Route, most_effort: u64, budget: &Budget) -> Result<Option<Route>, Halt> {
    let mut listing = Listing::new(maze, Some(route.steps()), budget)?.expect("there is a route");
    listing.begin_with(&listing.portfolio.cells_of(route));
    let other = listing.next_of_same_length(most_effort)?;
    Ok(other.map(|cells| listing.portfolio.certified(maze, &cells, Some(route.steps()))))
}

struct Listing {
    portfolio: Portfolio,
    /// The length whose routes are being given, and the last one.
    steps: u32,
    last: u32,
    /// Whether the portfolio's search stands at a route of that length that was given.
    is_under_way: bool,
}

impl Listing {
    fn new(maze: &Maze, steps: Option<u64>, budget: &Budget) -> Result<Result<Self, Proof>, Stop> {
        Ok(Portfolio::new(maze, budget)?.and_then(|portfolio| {
            let window = steps.map_or(Ok(portfolio.window), |steps| portfolio.window_of(steps))?;
            Ok(Self { portfolio, steps: window.least, last: window.most, is_under_way: false })
        }))
    }

    fn next(&mut self) -> Result<Option<Cells>, Stop> {
        self.portfolio.budget.check()?;
        if self.is_under_way {
            if let Some(route) = self.next_of_same_length(u64::MAX).map_err(Halt::into_stop)? {
                return Ok(Some(route));
            }
            self.steps = self.portfolio.presolved.rounded_up(self.portfolio.search.least_beyond().max(self.steps + 1));
        }
        let route = self.first_of_next_length()?;
        route.iter().for_each(|route| self.begin_with(route));
        Ok(route)
    }

    /// Leads the search along a route that any engine may have found. It goes on from there.
    fn begin_with(&mut self, route: &[u32]) {
        let Portfolio { search, presolved, bound, .. } = &mut self.portfolio;
        search.restart(presolved, Window::only(self.steps));
        search.begin_with(presolved, bound, route);
        self.is_under_way = true;
    }

    fn next_of_same_length(&mut self, most_effort: u64) -> Result<Option<Cells>, Halt> {
        let portfolio = &mut self.portfolio;
        for effort in portfolio.rounds().take_while(|&effort| effort <= most_effort) {
            match portfolio.search.next(&portfolio.presolved, &portfolio.bound, effort, &portfolio.budget) {
                Err(Halt::GaveUp) => {}
                outcome => return outcome,
            }
            if let Some(route) = if_affordable(portfolio.learn(Window::only(self.steps), effort))? {
                return Ok(route);
            }
        }
        Err(Halt::GaveUp)
    }

    fn first_of_next_length(&mut self) -> Result<Option<Cells>, Stop> {
        let portfolio = &mut self.portfolio;
        for effort in portfolio.rounds() {
            while self.steps <= self.last.min(portfolio.window.most) {
                match if_affordable(portfolio.find(Window::only(self.steps), effort))? {
                    Some(Some(route)) => return Ok(Some(route)),
                    Some(None) => self.steps = (self.steps + portfolio.presolved.stride()).max(portfolio.window.least),
                    None => break,
                }
            }
            // One refutation of all the remaining lengths may be far cheaper than one of each.
            let rest = Window { least: self.steps, most: self.last.min(portfolio.window.most) };
            let is_open = rest.least < rest.most && portfolio.seen().is_none_or(|seen| seen.most < rest.least);
            if rest.least > rest.most || is_open && if_affordable(portfolio.find(rest, effort))? == Some(None) {
                break;
            }
        }
        Ok(None)
    }
}
