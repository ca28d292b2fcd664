//! A short route through the required cells, by negotiated congestion (McMurchie and Ebeling's PathFinder).
//!
//! The cells are put in a sequence by cheapest insertion. Each leg between two of them is then a cheapest path, and
//! cells that several legs want get dearer until all legs but one go elsewhere. It may give up, and proves nothing.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::ledger::Aim;
use super::regrow::Reshaper;
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt, if_affordable};
use crate::graph::{Distances, NONE};
use crate::instance::{Instance, Measure};
use crate::presolve::{Presolved, Tours};

/// Insertion takes quadratic time, and where most cells are required there is no room to negotiate.
const MOST_STOPS: u32 = 2000;
const MOST_ROUNDS: u64 = 200;

/// The price of a cell that no other leg wants, and the time of looking at one.
const STEP: u64 = 16;
const TICKS_PER_CELL: u64 = 60;

/// The engine. It makes a first route, and lighter ones.
pub(crate) struct Negotiation(Pcg64);

impl Default for Negotiation {
    fn default() -> Self {
        Self(Pcg64::seed_from_u64(0))
    }
}

impl Engine for Negotiation {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (instance, budget, mut effort) = (turn.instance(), turn.budget, turn.effort / 2);
        let is_wanted = |turn: &Turn| {
            let is_stuck = instance.has_conditions() && turn.round > 2 && turn.aim != Aim::Every;
            !turn.is_settled() && (turn.ledger.lightest().is_none() || turn.aim == Aim::Lightest || is_stuck)
        };
        while effort > 0 && is_wanted(turn) && instance.is_sparse() && instance.required_cells <= MOST_STOPS {
            budget.check()?;
            match draft(turn.presolved, 0, &mut self.0, &mut effort, budget) {
                Ok(route) => _ = turn.propose(route),
                Err(Halt::GaveUp) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}

/// A route that keeps the rules but for a limit on steps. Random cells are added to it while it stays within about
/// `roaming` steps. It takes what it spends from `effort`.
pub(crate) fn draft(
    presolved: &Presolved,
    roaming: u64,
    rng: &mut Pcg64,
    effort: &mut u64,
    budget: &Budget,
) -> Result<Vec<u32>, Halt> {
    let (instance, required) = (&presolved.instance, u64::from(presolved.instance.required_cells));
    *effort = effort.saturating_sub(10 * (u64::from(instance.cells()) + required.pow(2)) + 1000);
    if !instance.is_sparse() || required > MOST_STOPS.into() {
        return Err(Halt::GaveUp);
    }
    let itinerary = Itinerary { instance, tours: presolved.tours(budget)?, stops: Vec::new() };
    let route = negotiate(instance, itinerary.complete(roaming, rng).ok_or(Halt::GaveUp)?, rng, effort, budget)?;
    if instance.timed.is_empty() {
        return Ok(route);
    }
    let mut reshaper = Reshaper::new(instance, &route, budget)?;
    if_affordable(reshaper.settle(presolved.steps, rng, effort, budget))?;
    reshaper.route().ok_or(Halt::GaveUp)
}

/// A route through the stops in that order, which may reach timed cells at other steps.
fn negotiate(
    instance: &Instance,
    mut stops: Vec<u32>,
    rng: &mut Pcg64,
    effort: &mut u64,
    budget: &Budget,
) -> Result<Vec<u32>, Halt> {
    let _memory = budget.reserve(16 * u64::from(instance.cells()))?;
    stops.extend(stops.first().copied().filter(|_| instance.is_loop));
    let mut market = Market::new(instance, &stops, rng, budget)?;
    let mut legs = vec![Vec::new(); stops.len() - 1];
    for round in 0..MOST_ROUNDS {
        for (index, (leg, ends)) in legs.iter_mut().zip(stops.windows(2)).enumerate() {
            if round > 0 && leg.iter().all(|&cell: &u32| market.wanted[cell as usize] == 1) && !rng.random_ratio(1, 4) {
                continue;
            }
            leg.iter().for_each(|&cell| market.wanted[cell as usize] -= 1);
            // A loop of two stops must not go there and back by one edge.
            let may_be_direct = !(instance.is_loop && stops.len() == 3 && index == 1);
            *leg = market.cheapest([ends[0], ends[1]], may_be_direct, 2 + round, effort, budget)?;
            leg.iter().for_each(|&cell| market.wanted[cell as usize] += 1);
        }
        let mut is_settled = true;
        for &cell in legs.iter().flatten().filter(|&&cell| market.wanted[cell as usize] > 1) {
            market.price[cell as usize] += rng.random_range(1..2 * STEP as u32);
            is_settled = false;
        }
        if is_settled {
            let last = stops.last().copied().filter(|_| !instance.is_loop);
            let legs = stops.iter().zip(legs).flat_map(|(&stop, leg)| std::iter::once(stop).chain(leg));
            return Ok(legs.chain(last).collect());
        }
    }
    Err(Halt::GaveUp)
}

/// The required cells in the order in which the route is to meet them.
struct Itinerary<'a> {
    instance: &'a Instance,
    tours: &'a Tours,
    stops: Vec<u32>,
}

impl Itinerary<'_> {
    /// Random cells are tried this often.
    const WAYPOINTS: usize = 24;

    fn complete(mut self, roaming: u64, rng: &mut Pcg64) -> Option<Vec<u32>> {
        let (instance, [start, goal]) = (self.instance, [self.tours.anchors[0], self.instance.goal]);
        let timed = instance.timed.iter().map(|&(cell, _)| cell);
        self.stops.extend([start].into_iter().chain(timed).chain([goal]).filter(|&cell| cell != NONE));
        self.stops.dedup();
        let mut loose: Vec<u32> = instance.required().collect();
        loose.sort_by_cached_key(|&cell| (instance.turn_of(cell), rng.random::<u32>()));
        for cell in loose {
            if !self.stops.contains(&cell) {
                let (_, place) = self.cheapest_place(cell, rng)?;
                self.stops.insert(place, cell);
            }
        }

        let random_cell = |rng: &mut Pcg64| rng.random_range(0..instance.cells());
        if self.stops.is_empty() {
            self.stops.push(random_cell(rng));
        }
        let mut steps = self.stops.windows(2).map(|pair| self.distance(pair[0], pair[1])).fold(0, u64::saturating_add);
        for _ in 0..if steps < roaming { Self::WAYPOINTS } else { 0 } {
            let cell = Some(random_cell(rng)).filter(|cell| !self.stops.contains(cell));
            if let Some((cell, (added, place))) = cell.and_then(|cell| Some((cell, self.cheapest_place(cell, rng)?)))
                && steps.saturating_add(added) <= roaming
            {
                self.stops.insert(place, cell);
                steps += added;
            }
        }
        if let (true, &[only]) = (instance.is_loop, &self.stops[..]) {
            self.stops.push(instance.neighbours(only).max_by_key(|_| rng.random::<u32>())?);
        }
        for end in (0..2).filter(|_| instance.has_chosen_ends() && !instance.is_loop) {
            let (place, outer) = (end * self.stops.len(), self.stops[end * (self.stops.len() - 1)]);
            let free =
                (0..instance.cells()).filter(|cell| instance.may_be_end(*cell, end) && !self.stops.contains(cell));
            if !instance.may_be_end(outer, end) {
                self.stops.insert(
                    place,
                    free.min_by_key(|&cell| u64::from(instance.apart(cell, outer)) * rng.random_range(8..16))?,
                );
            }
        }
        let is_in_order = self.stops.iter().filter(|&&cell| instance.turn_of(cell) != NONE).eq(&instance.order);
        let is_simple = self.stops.iter().filter(|&&cell| cell == goal).count() < 2;
        (is_in_order && is_simple).then_some(self.stops)
    }

    fn distance(&self, a: u32, b: u32) -> u64 {
        let back = if self.instance.is_directed() { 0 } else { self.tours.steps_to(self.instance, a, b) };
        self.tours.steps_to(self.instance, b, a).max(back)
    }

    /// The steps that a cell adds where it adds the fewest, give or take, and keeps the order and the times.
    fn cheapest_place(&self, cell: u32, rng: &mut Pcg64) -> Option<(u64, usize)> {
        let (Self { instance, stops, .. }, turn) = (self, self.instance.turn_of(cell));
        let turn_of = |stop: &u32| Some(instance.turn_of(*stop)).filter(|&other| other != NONE && turn != NONE);
        let earlier = stops.iter().rposition(|stop| turn_of(stop).is_some_and(|other| other < turn));
        let later = stops.iter().position(|stop| turn_of(stop).is_some_and(|other| other > turn));
        let first = earlier.map_or(usize::from(self.tours.anchors[0] != NONE), |index| index + 1);
        let last = later.unwrap_or(stops.len() - usize::from(instance.goal != NONE));
        let spare = self.spare_steps();
        let added = |place: usize| {
            let after = stops.get(place).or(stops.first().filter(|_| instance.is_loop));
            match (place.checked_sub(1).map(|before| stops[before]), after.copied()) {
                (Some(a), Some(b)) => {
                    self.distance(a, cell).saturating_add(self.distance(cell, b)).saturating_sub(self.distance(a, b))
                }
                (a, b) => a.or(b).map_or(0, |other| self.distance(other, cell)),
            }
        };
        let places = (first..=last).map(|place| (added(place), place)).filter(|&(added, place)| added <= spare[place]);
        places.min_by_key(|&(added, _)| (added.min(1 << 40) + 1) * rng.random_range(8..16))
    }

    /// For each place, the steps that can be added there before the next timed cell is reached too late.
    fn spare_steps(&self) -> Vec<u64> {
        let (mut spare, mut steps) = (Vec::new(), 0u64);
        for (index, &stop) in self.stops.iter().enumerate().filter(|_| !self.instance.timed.is_empty()) {
            steps =
                steps.saturating_add(index.checked_sub(1).map_or(0, |before| self.distance(self.stops[before], stop)));
            let due = u64::from(self.instance.step_of(stop));
            if due != u64::from(NONE) {
                spare.resize(index + 1, due.saturating_sub(steps));
                steps = due;
            }
        }
        spare.resize(self.stops.len() + 1, u64::MAX);
        spare
    }
}

struct Market<'a> {
    instance: &'a Instance,
    /// What each cell costs, after the quarrels that it has seen. It is 0 for a stop, which no leg passes.
    price: Vec<u32>,
    /// How many legs have each cell.
    wanted: Vec<u32>,
    /// No cell costs less.
    floor: u64,
    ways: Distances,
}

impl<'a> Market<'a> {
    fn new(instance: &'a Instance, stops: &[u32], rng: &mut Pcg64, budget: &Budget) -> Result<Self, Halt> {
        let (cells, weights) = (instance.cells() as usize, &instance.weights);
        let mean =
            matches!(weights.measure, Measure::Cost { .. }).then(|| (weights.total() as f64 / cells as f64).max(1.0));
        let base = |cell| {
            mean.map_or(STEP as u32, |mean| 1 + (weights.entering(cell, 0) as f64 / mean * STEP as f64).min(1e6) as u32)
        };
        let mut price: Vec<u32> = (0..cells as u32).map(|cell| base(cell) + rng.random_range(0..3)).collect();
        let floor = price.iter().copied().min().unwrap_or(0).into();
        stops.iter().for_each(|&stop| price[stop as usize] = 0);
        Ok(Self { instance, price, wanted: vec![0; cells], floor, ways: Distances::new(cells, budget)? })
    }

    /// The inner cells of a cheapest path, by A*. The higher the `pressure`, the dearer a cell of another leg.
    fn cheapest(
        &mut self,
        [from, to]: [u32; 2],
        may_be_direct: bool,
        pressure: u64,
        effort: &mut u64,
        budget: &Budget,
    ) -> Result<Vec<u32>, Halt> {
        let (instance, price, wanted, floor) = (self.instance, &self.price, &self.wanted, self.floor);
        let estimate = move |cell: u32| floor * u64::from(instance.apart(cell, to));
        let onward = |cell: u32, _| {
            let is_open = move |&(_, next): &(usize, u32)| {
                if next == to { may_be_direct || cell != from } else { price[next as usize] > 0 }
            };
            instance.moves(cell, false).filter(is_open).map(move |(_, next)| {
                let price = u64::from(price[next as usize]).max(floor);
                let cost = price + price * pressure * pressure * u64::from(wanted[next as usize]) / 8;
                (next, cost + estimate(next) - estimate(cell))
            })
        };
        self.ways.search([from], to, onward, budget)?;
        let spent = TICKS_PER_CELL * self.ways.reached.len() as u64;
        if std::mem::replace(effort, effort.saturating_sub(spent)) == 0 || !self.ways.has_reached(to) {
            return Err(Halt::GaveUp);
        }
        let mut inner: Vec<u32> = self.ways.way_back(to).filter(|&cell| cell != from && cell != to).collect();
        inner.reverse();
        Ok(inner)
    }
}
