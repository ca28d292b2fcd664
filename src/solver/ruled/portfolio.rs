//! Is there a route in this window of steps? The engines take turns, in rounds of doubling effort.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::unordered::Unordered;
use crate::budget::{Budget, Halt, Progress, if_affordable};
use crate::engine::ruled::{DepthFirst, Formula, LowerBound, Presolved, Reshaper, Window, negotiate, short_route};
use crate::graph::{Instance, NONE};
use crate::model::{Conflict, Direction, Maze, Proof, Route, Stop};

/// The cells of a route, as the engines give them.
pub(super) type Cells = Vec<u32>;

/// The optimiser's ticks for each unit of effort, which takes about 10. It is the one engine whose work carries over
/// from round to round.
const TICKS_AN_EFFORT: u64 = 200;

/// Once it has been needed for routes longer than all seen, and can give them, the others get this much less.
const OPTIMISER_SHARE: u64 = 16;

/// In a puzzle, where every cell is required and there is an order, clause learning gets this many times the effort of the depth-first search.
const FORMULA_SHARE: u64 = 32;

/// And conflict-based search this many times, where it applies.
const CONFLICT_SHARE: u64 = 4;

/// A formula is built anew after this many clauses against stray loops, which it could not forget.
const MOST_CUTS: u64 = 50_000;

/// Why no route keeps the rules, or none of those `steps`, where that is known before any search.
pub(in crate::solver) fn refutation(maze: &Maze, steps: Option<u64>, budget: &Budget) -> Result<Option<Proof>, Stop> {
    let window = |portfolio: Portfolio| steps.map(|steps| portfolio.window_of(steps)).transpose();
    Ok(Portfolio::new(maze, budget)?.and_then(window).err())
}

pub(super) struct Portfolio {
    pub presolved: Presolved,
    pub bound: LowerBound,
    pub search: DepthFirst,
    /// It holds the steps of every route, and narrows as lengths are refuted.
    pub window: Window,
    /// The shortest and the longest route seen.
    pub extremes: Option<[Cells; 2]>,
    pub rng: Pcg64,
    pub budget: Budget,
    /// The last two that were used, each with its window. The latest is last.
    formulas: Vec<(Window, Formula)>,
    unordered: Option<Unordered>,
}

impl Portfolio {
    /// The engines for a maze, or why it has no route.
    pub fn new(maze: &Maze, budget: &Budget) -> Result<Result<Self, Proof>, Stop> {
        let presolved = match Presolved::of(Instance::of(maze, budget)?, budget)? {
            Ok(presolved) => presolved,
            Err(proof) => return Ok(Err(proof)),
        };
        let bound = LowerBound::new(&presolved, budget)?;
        let window = Window { least: bound.least(), most: presolved.window.most };
        if window.least > window.most {
            return Ok(Err(match window.least {
                NONE => Proof::NoRoute,
                least => Proof::Conflict(Conflict::NoRoom { least, most: window.most }),
            }));
        }
        let (search, rng) = (DepthFirst::new(&presolved, window, budget)?, Pcg64::seed_from_u64(0));
        Ok(Ok(Self {
            presolved,
            bound,
            search,
            window,
            extremes: None,
            rng,
            budget: budget.clone(),
            formulas: Vec::new(),
            unordered: None,
        }))
    }

    /// The effort of each round.
    pub fn rounds(&self) -> impl Iterator<Item = u64> + use<> {
        let first = 10_000 + 20 * u64::from(self.presolved.cells());
        std::iter::successors(Some(first), |effort| Some((2 * effort).min(1 << 56)))
    }

    /// The window of just that length, unless it is plain that no route has it.
    pub fn window_of(&self, steps: u64) -> Result<Window, Proof> {
        let Window { least, most } = self.window;
        match self.presolved.parity {
            _ if steps < least.into() => Err(Proof::Conflict(Conflict::TooFewSteps { least })),
            _ if steps > most.into() => Err(Proof::Conflict(Conflict::TooManySteps { most })),
            Some(parity) if steps % 2 != u64::from(parity) => {
                Err(Proof::Residue { modulus: 2, remainder: parity.into() })
            }
            _ => Ok(Window::only(steps as u32)),
        }
    }

    /// Passes an engine's route through the checker.
    pub fn certified(&self, maze: &Maze, cells: &[u32], steps: Option<u64>) -> Route {
        let closing = cells.first().filter(|_| self.presolved.is_loop());
        let positions = cells.iter().chain(closing).map(|&cell| self.presolved.instance.position(cell));
        let moves = positions.clone().zip(positions.skip(1)).map(|(from, to)| Direction::between(from, to));
        let moves = moves.map(|way| way.expect("bug in mazewalk: an engine's route jumps"));
        maze.certified_from(self.presolved.instance.position(cells[0]), moves, steps)
    }

    /// The reverse of [`certified`](Self::certified), for a route that an engine gave.
    pub fn cells_of(&self, route: &Route) -> Cells {
        let positions = route.positions().take(route.steps() as usize + usize::from(!self.presolved.is_loop()));
        positions.map(|at| self.presolved.instance.cells.cell_at(at)).collect()
    }

    /// The steps of the shortest and the longest route seen.
    pub fn seen(&self) -> Option<Window> {
        let [least, most] = self.extremes.as_ref()?.each_ref().map(|route| self.presolved.steps_of(route));
        Some(Window { least, most })
    }

    /// A route in the window, or `None` if there is none.
    pub fn decide(&mut self, window: Window) -> Result<Option<Cells>, Stop> {
        for effort in self.rounds() {
            match self.find(window, effort) {
                Err(Halt::GaveUp) => {}
                outcome => return outcome.map_err(Halt::into_stop),
            }
        }
        unreachable!("the rounds never end")
    }

    /// One round of [`decide`](Self::decide).
    pub fn find(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        type Engine = fn(&mut Portfolio, Window, u64) -> Result<Option<Cells>, Halt>;
        const ENGINES: [Engine; 5] = [
            Portfolio::search_afresh,
            Portfolio::reshape,
            Portfolio::resolve_conflicts,
            Portfolio::optimise,
            Portfolio::learn_afresh,
        ];
        self.budget.check()?;
        let is_for_optimiser = self.unordered.is_some()
            && !self.presolved.has_order_conditions()
            && self.seen().is_none_or(|seen| seen.most < window.least);
        let effort = if is_for_optimiser { effort / OPTIMISER_SHARE } else { effort };
        for engine in ENGINES {
            match if_affordable(engine(self, window, effort))? {
                Some(Some(route)) => {
                    self.record(&route);
                    return Ok(Some(route));
                }
                Some(None) => {
                    self.exclude(window);
                    return Ok(None);
                }
                None => {}
            }
        }
        Err(Halt::GaveUp)
    }

    /// One round of bringing the shortest route seen and the lower bound together. Returns whether they have met.
    pub fn shorten(&mut self, effort: u64) -> Result<bool, Stop> {
        let better =
            |seen: Window, known: Window| (seen.least > known.least).then(|| Window { most: seen.least - 1, ..known });
        self.tighten(effort, better, |window| window.least)
    }

    /// The same for the longest route seen and the upper bound.
    pub fn lengthen(&mut self, effort: u64) -> Result<bool, Stop> {
        let better =
            |seen: Window, known: Window| (seen.most < known.most).then(|| Window { least: seen.most + 1, ..known });
        self.tighten(effort, better, |window| window.most)
    }

    /// Asks for the best length that is not refuted, and then for any better than those seen, until each gives up.
    fn tighten(
        &mut self,
        effort: u64,
        better: impl Fn(Window, Window) -> Option<Window>,
        best: impl Fn(Window) -> u32,
    ) -> Result<bool, Stop> {
        for is_bold in [true, false] {
            loop {
                let Some(window) = better(self.seen().expect("a route is known"), self.window) else { return Ok(true) };
                let window = if is_bold { Window::only(best(window)) } else { window };
                if if_affordable(self.find(window, effort))?.is_none() {
                    break;
                }
            }
        }
        Ok(false)
    }

    pub fn record(&mut self, route: &[u32]) {
        let [shortest, longest] = self.extremes.get_or_insert_with(|| [route.to_vec(), route.to_vec()]);
        if route.len() < shortest.len() {
            *shortest = route.to_vec();
        } else if route.len() > longest.len() {
            *longest = route.to_vec();
        }
        self.report(None);
    }

    pub fn report(&self, undecided: Option<u64>) {
        let (longest_found, upper_bound) = (self.seen().map(|seen| seen.most.into()), Some(self.window.most.into()));
        self.budget.publish(Progress { longest_found, upper_bound, undecided, ..Progress::default() });
    }

    /// Takes note that no route is in that window.
    fn exclude(&mut self, empty: Window) {
        if empty.contains(self.window.least) {
            self.window.least = self.presolved.rounded_up(empty.most + 1);
        } else if empty.contains(self.window.most) && empty.least > self.window.least {
            self.window.most = self.presolved.rounded_up(empty.least) - self.presolved.stride();
            self.report(None);
        }
    }

    fn search_afresh(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        self.search.restart(&self.presolved, window);
        let route = self.search.next(&self.presolved, &self.bound, effort, &self.budget)?;
        if route.is_none() && window.contains(self.window.least) {
            self.exclude(Window {
                most: self.search.least_beyond().min(self.window.most + 1).max(window.most + 1) - 1,
                ..window
            });
        }
        Ok(route)
    }

    fn learn_afresh(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        self.search.restart(&self.presolved, window);
        self.learn(window, effort)
    }

    /// The next route of `search`, whose window this is, by clause learning.
    pub fn learn(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        let Self { presolved, bound, formulas, .. } = self;
        let is_puzzle = presolved.window.least == presolved.window.most && presolved.has_order_conditions();
        let effort = if is_puzzle { FORMULA_SHARE * effort } else { effort };
        formulas.retain(|(_, formula)| formula.cuts() < MOST_CUTS);
        let kept = formulas.iter().position(|&(other, _)| other == window).map(|index| formulas.remove(index).1);
        let mut formula = match kept {
            Some(formula) => formula,
            None => {
                let steps = match window {
                    _ if window.least <= self.window.least && window.most >= self.window.most => None,
                    Window { least, most } if least == most => Some(most),
                    _ => return Err(Halt::GaveUp),
                };
                Formula::new(presolved, bound, steps, effort, &self.budget)?
            }
        };
        let outcome = self.search.next_by(&mut formula, presolved, bound, effort);
        // One that ran out of memory is of no more use, and holds what the other engines need.
        if !matches!(outcome, Err(Halt::Stopped(_))) {
            formulas.drain(..formulas.len().saturating_sub(1));
            formulas.push((window, formula));
        }
        outcome
    }

    /// It knows no least number of steps, and is meant for routes that leave most cells out.
    fn resolve_conflicts(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        if window.least > self.window.least || self.presolved.required_cells > self.presolved.cells() / 2 {
            return Err(Halt::GaveUp);
        }
        short_route(&self.presolved, window.most, CONFLICT_SHARE * effort, &self.budget)
    }

    /// It looks for long routes only, so it has nothing to add once one in the window or beyond is known.
    fn optimise(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        let (seen, is_ordered) = (self.seen(), self.presolved.has_order_conditions());
        if seen.map_or(is_ordered, |seen| seen.most >= window.least) {
            return Err(Halt::GaveUp);
        }
        let Self { presolved, budget, .. } = self;
        let mut unordered =
            self.unordered.take().map_or_else(|| Unordered::new(presolved, self.bound.least(), budget), Ok)?;
        self.extremes.iter().for_each(|[_, longest]| unordered.offer(presolved, longest));
        let outcome = unordered.advance(
            window.least,
            (TICKS_AN_EFFORT * if is_ordered { 1 } else { OPTIMISER_SHARE }).saturating_mul(effort),
            budget,
        );
        let (too_many, route) = (unordered.too_many(), unordered.route(presolved).filter(|_| !is_ordered));
        self.unordered = outcome.is_ok().then_some(unordered);
        route.iter().for_each(|route| self.record(route));
        if too_many <= self.window.most {
            self.exclude(Window { least: too_many, most: self.window.most });
        }
        outcome?;
        match route {
            _ if too_many <= window.least => Ok(None),
            Some(route) if self.presolved.steps_of(&route) >= window.least => {
                self.settle(&route, window, effort)?.map(Some).ok_or(Halt::GaveUp)
            }
            _ => Err(Halt::GaveUp),
        }
    }

    /// Local search, from the nearest route seen and from new ones.
    fn reshape(&mut self, window: Window, effort: u64) -> Result<Option<Cells>, Halt> {
        if let (Some(seen), Some([shortest, longest])) = (self.seen(), &self.extremes) {
            let nearest = if window.most < seen.most && window.least <= seen.least { shortest } else { longest };
            if let Some(route) = self.settle(&nearest.clone(), window, effort)? {
                return Ok(Some(route));
            }
        }
        self.draft(window, 0, effort).map(Some)
    }

    /// A route in the window that is made from nothing, and roams for about that many steps before it is lengthened.
    pub fn draft(&mut self, window: Window, roaming: u32, mut effort: u64) -> Result<Cells, Halt> {
        let share = effort / 2;
        while effort > 0 {
            self.budget.check()?;
            let draft = negotiate(&self.presolved, &self.bound, roaming, &mut self.rng, &mut effort, &self.budget);
            let Some(draft) = if_affordable(draft)? else { continue };
            effort = effort.saturating_sub(share);
            if let Some(route) = self.settle(&draft, window, share)? {
                return Ok(route);
            }
        }
        Err(Halt::GaveUp)
    }

    /// Reshapes a route until it is in the window. What it comes to is recorded even if it is not.
    fn settle(&mut self, route: &[u32], window: Window, mut effort: u64) -> Result<Option<Cells>, Stop> {
        let Some(mut reshaper) = if_affordable(Reshaper::new(&self.presolved, route, &self.budget))? else {
            return Ok(None);
        };
        let is_settled = reshaper.settle(window, &mut self.rng, &mut effort, &self.budget);
        let route = reshaper.route();
        route.iter().for_each(|route| self.record(route));
        Ok(if is_settled? { route } else { None })
    }
}
