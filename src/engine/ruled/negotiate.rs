//! A short route through the required cells, by negotiated congestion (McMurchie and Ebeling's PathFinder).
//!
//! The cells are put in a sequence by cheapest insertion. Each leg between two of them is then a cheapest path, and
//! cells that several legs want get dearer until all legs but one go elsewhere. It may give up, and proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::Rng;
use rand_pcg::Pcg64;

use super::lower_bound::LowerBound;
use super::presolve::Presolved;
use crate::budget::{Budget, Halt};
use crate::graph::NONE;

/// Insertion takes quadratic time, and where most cells are required there is no room to negotiate.
const MOST_STOPS: u32 = 2000;
const MOST_ROUNDS: u64 = 200;

/// The price of a cell that no other leg wants, and the effort of looking at one.
const STEP: u64 = 16;
const EFFORT_A_CELL: u64 = 6;

/// A route that keeps the rules, except that it may reach timed cells at other steps. Random cells are added to it
/// while it stays within about `roaming` steps. It takes what it spends from `effort`.
pub(crate) fn negotiate(
    presolved: &Presolved,
    bound: &LowerBound,
    roaming: u32,
    rng: &mut Pcg64,
    effort: &mut u64,
    budget: &Budget,
) -> Result<Vec<u32>, Halt> {
    let (cells, required) = (presolved.cells(), presolved.required_cells);
    *effort = effort.saturating_sub(u64::from(cells) + u64::from(required.min(MOST_STOPS)).pow(2));
    if required > MOST_STOPS.min(cells / 2 + 2) {
        return Err(Halt::GaveUp);
    }
    let _memory = budget.reserve(64 * u64::from(cells))?;
    let mut stops = Itinerary { presolved, bound, stops: Vec::new() }.complete(roaming, rng).ok_or(Halt::GaveUp)?;
    if presolved.is_loop() {
        stops.push(stops[0]);
    }
    let mut market = Market::new(presolved, &stops, rng);
    let mut legs = vec![Vec::new(); stops.len() - 1];
    for round in 0..MOST_ROUNDS {
        for (index, (leg, ends)) in legs.iter_mut().zip(stops.windows(2)).enumerate() {
            if round > 0 && leg.iter().all(|&cell: &u32| market.wanted[cell as usize] == 1) && !rng.random_ratio(1, 4) {
                continue;
            }
            leg.iter().for_each(|&cell| market.wanted[cell as usize] -= 1);
            // A loop of two stops must not go there and back by one edge.
            let may_be_direct = !(presolved.is_loop() && stops.len() == 3 && index == 1);
            *leg = market.cheapest([ends[0], ends[1]], may_be_direct, 2 + round, effort, budget)?;
            leg.iter().for_each(|&cell| market.wanted[cell as usize] += 1);
        }
        let mut is_settled = true;
        for &cell in legs.iter().flatten().filter(|&&cell| market.wanted[cell as usize] > 1) {
            market.price[cell as usize] += rng.random_range(1..2 * STEP as u32);
            is_settled = false;
        }
        if is_settled {
            let last = stops.last().copied().filter(|_| !presolved.is_loop());
            let legs = stops.iter().zip(legs).flat_map(|(&stop, leg)| std::iter::once(stop).chain(leg));
            return Ok(legs.chain(last).collect());
        }
    }
    Err(Halt::GaveUp)
}

/// The required cells in the order in which the route is to meet them.
struct Itinerary<'a> {
    presolved: &'a Presolved,
    bound: &'a LowerBound,
    stops: Vec<u32>,
}

impl Itinerary<'_> {
    /// Random cells are tried this often.
    const WAYPOINTS: usize = 24;

    fn complete(mut self, roaming: u32, rng: &mut Pcg64) -> Option<Vec<u32>> {
        let presolved = self.presolved;
        self.stops.extend(
            presolved.start.into_iter().chain(presolved.timed.iter().map(|&(cell, _)| cell)).chain(presolved.goal),
        );
        self.stops.dedup();
        let mut loose: Vec<u32> = presolved.usable_cells().filter(|&cell| presolved.is_required(cell)).collect();
        loose.sort_by_cached_key(|&cell| (presolved.turn_of[cell as usize], rng.random::<u32>()));
        for cell in loose {
            if !self.stops.contains(&cell) {
                let (_, place) = self.cheapest_place(cell, rng)?;
                self.stops.insert(place, cell);
            }
        }

        let usable: Vec<u32> = presolved.usable_cells().collect();
        let random_cell = |rng: &mut Pcg64| usable[rng.random_range(0..usable.len() as u32) as usize];
        if self.stops.is_empty() {
            self.stops.push(random_cell(rng));
        }
        let mut steps: u32 =
            self.stops.windows(2).map(|pair| self.distance(pair[0], pair[1])).fold(0, u32::saturating_add);
        for _ in 0..if steps < roaming { Self::WAYPOINTS } else { 0 } {
            let cell = Some(random_cell(rng)).filter(|cell| !self.stops.contains(cell));
            if let Some((cell, (added, place))) = cell.and_then(|cell| Some((cell, self.cheapest_place(cell, rng)?)))
                && steps.saturating_add(added) <= roaming
            {
                self.stops.insert(place, cell);
                steps += added;
            }
        }
        if let (true, &[only]) = (presolved.is_loop(), &self.stops[..]) {
            self.stops.push(presolved.neighbours(only).max_by_key(|_| rng.random::<u32>())?);
        }
        let is_in_order =
            self.stops.iter().filter(|&&cell| presolved.turn_of[cell as usize] != NONE).eq(&presolved.order);
        let is_simple = self.stops.iter().filter(|&&cell| Some(cell) == presolved.goal).count() < 2;
        (is_in_order && is_simple).then_some(self.stops)
    }

    fn distance(&self, a: u32, b: u32) -> u32 {
        self.bound.distance(self.presolved, a, b).max(self.bound.distance(self.presolved, b, a))
    }

    /// The steps that a cell adds where it adds the fewest, give or take, and keeps the order and the times.
    fn cheapest_place(&self, cell: u32, rng: &mut Pcg64) -> Option<(u32, usize)> {
        let (Self { presolved, stops, .. }, turn) = (self, self.presolved.turn_of[cell as usize]);
        let turn_of =
            |stop: &u32| Some(presolved.turn_of[*stop as usize]).filter(|&other| other != NONE && turn != NONE);
        let earlier = stops.iter().rposition(|stop| turn_of(stop).is_some_and(|other| other < turn));
        let later = stops.iter().position(|stop| turn_of(stop).is_some_and(|other| other > turn));
        let first = earlier.map_or(usize::from(presolved.start.is_some()), |index| index + 1);
        let last = later.unwrap_or(stops.len() - usize::from(presolved.goal.is_some()));
        let spare = self.spare_steps();
        let added = |place: usize| {
            let after = stops.get(place).or(stops.first().filter(|_| presolved.is_loop()));
            match (place.checked_sub(1).map(|before| stops[before]), after.copied()) {
                (Some(a), Some(b)) => {
                    self.distance(a, cell).saturating_add(self.distance(cell, b)).saturating_sub(self.distance(a, b))
                }
                (a, b) => a.or(b).map_or(0, |other| self.distance(other, cell)),
            }
        };
        let places = (first..=last).map(|place| (added(place), place)).filter(|&(added, place)| added <= spare[place]);
        places.min_by_key(|&(added, _)| (u64::from(added) + 1) * rng.random_range(8..16))
    }

    /// For each place, the steps that can be added there before the next timed cell is reached too late.
    fn spare_steps(&self) -> Vec<u32> {
        let (mut spare, mut steps) = (Vec::new(), 0u32);
        for (index, &stop) in self.stops.iter().enumerate().filter(|_| !self.presolved.timed.is_empty()) {
            steps =
                steps.saturating_add(index.checked_sub(1).map_or(0, |before| self.distance(self.stops[before], stop)));
            let due = self.presolved.step_of[stop as usize];
            if due != NONE {
                spare.resize(index + 1, due.saturating_sub(steps));
                steps = due;
            }
        }
        spare.resize(self.stops.len() + 1, NONE);
        spare
    }
}

struct Market<'a> {
    presolved: &'a Presolved,
    /// What each cell costs, after the quarrels that it has seen. It is 0 for a stop, which no leg passes.
    price: Vec<u32>,
    /// How many legs have each cell.
    wanted: Vec<u32>,
    /// For the cells in `reached`: the cost of the cheapest way there, and the cell before. Else `u64::MAX`.
    ways: Vec<(u64, u32)>,
    reached: Vec<u32>,
}

impl<'a> Market<'a> {
    fn new(presolved: &'a Presolved, stops: &[u32], rng: &mut Pcg64) -> Self {
        let cells = presolved.cells() as usize;
        let mut price: Vec<u32> = (0..cells).map(|_| STEP as u32 + rng.random_range(0..3)).collect();
        stops.iter().for_each(|&stop| price[stop as usize] = 0);
        Self { presolved, price, wanted: vec![0; cells], ways: vec![(u64::MAX, NONE); cells], reached: Vec::new() }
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
        self.reached.drain(..).for_each(|cell| self.ways[cell as usize].0 = u64::MAX);
        let mut queue = BinaryHeap::from([Reverse((0, 0, from))]);
        while let Some(Reverse((_, cost, cell))) = queue.pop() {
            if cell == to {
                let cells = std::iter::successors(Some(to), |&cell| {
                    Some(self.ways[cell as usize].1).filter(|&before| before != from)
                });
                let mut inner: Vec<u32> = cells.skip(1).collect();
                inner.reverse();
                return Ok(inner);
            }
            if cost > self.ways[cell as usize].0 {
                continue;
            }
            *effort = effort.checked_sub(EFFORT_A_CELL).ok_or(Halt::GaveUp)?;
            budget.check_at((*effort / EFFORT_A_CELL) as usize)?;
            for next in self.presolved.neighbours(cell) {
                let price = u64::from(self.price[next as usize]);
                let cost = cost + price + price * pressure * pressure * u64::from(self.wanted[next as usize]) / 8;
                let is_open = if next == to { may_be_direct || cell != from } else { price > 0 };
                if is_open && cost < self.ways[next as usize].0 {
                    self.ways[next as usize] = (cost, cell);
                    self.reached.push(next);
                    queue.push(Reverse((cost + STEP * u64::from(self.presolved.manhattan(next, to)), cost, next)));
                }
            }
        }
        Err(Halt::GaveUp)
    }
}
