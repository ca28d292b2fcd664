//! A route of at most some steps through a few required cells, by conflict-based search (Sharon and others, 2015).
//!
//! The required cells are the *stops*, and a *leg* leads from one to the next. The shortest tour is found as if legs
//! could share cells. Where two do, the search branches: a route has that cell on one leg at most, so it is banned for
//! the leg that leaves the one stop, or for the other. Unlike a search move by move, it never tries the many equally
//! long ways across a room.

use super::presolve::Presolved;
use crate::budget::{Budget, Halt};
use crate::graph::NONE;

/// The tour of cells in no given order takes a table with 2 to this power rows.
const MOST_UNORDERED: usize = 12;
const MOST_STOPS: u32 = 256;
const MOST_BANS: u32 = 500;

/// The inner cells of a leg, each with the number of cells that could take its place on an equally short one.
type Leg = Vec<(u32, u32)>;

struct Search<'a> {
    presolved: &'a Presolved,
    /// The start first and the goal last, where they are fixed, and ordered cells in their order.
    stops: Vec<u32>,
    /// For each stop, the cells that its leg may not have, and the steps to each cell without them.
    bans: Vec<Vec<u32>>,
    distances: Vec<Vec<u32>>,
    /// How many legs have each cell.
    load: Vec<u32>,
    most: u32,
    effort: u64,
    budget: &'a Budget,
}

/// A route of at most `most` steps, or `None` if there is none. It declines timed cells, too many or too few stops,
/// and an order that leaves some of them out.
pub(crate) fn short_route(
    presolved: &Presolved,
    most: u32,
    effort: u64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Halt> {
    let (count, cells) = (presolved.required_cells, presolved.cells());
    if !presolved.timed.is_empty() || !(2..=MOST_STOPS).contains(&count) || u64::from(count) * u64::from(cells) > effort
    {
        return Err(Halt::GaveUp);
    }
    let mut stops: Vec<u32> = presolved.usable_cells().filter(|&cell| presolved.is_required(cell)).collect();
    stops.sort_by_key(|&cell| {
        (Some(cell) != presolved.start, Some(cell) == presolved.goal, presolved.turn_of[cell as usize])
    });
    let inner = stops.len() - presolved.start.iter().chain(&presolved.goal).count();
    // Two stops side by side would make a loop of one edge.
    let is_pair = presolved.is_loop() && count == 2 && presolved.manhattan(stops[0], stops[1]) == 1;
    let is_loose = |&cell: &u32| {
        presolved.turn_of[cell as usize] == NONE && ![presolved.start, presolved.goal].contains(&Some(cell))
    };
    if is_pair || if presolved.order.is_empty() { inner > MOST_UNORDERED } else { stops.iter().any(is_loose) } {
        return Err(Halt::GaveUp);
    }

    let _memory = budget.reserve(4 * (u64::from(count) + 12) * u64::from(cells) + (64 << inner.min(MOST_UNORDERED)))?;
    let (bans, distances) = (vec![Vec::new(); stops.len()], vec![Vec::new(); stops.len()]);
    let mut search = Search { presolved, stops, bans, distances, load: vec![0; cells as usize], most, effort, budget };
    (0..count as usize).try_for_each(|stop| search.measure(stop))?;
    search.branch(0)
}

impl Search<'_> {
    fn spend(&mut self, effort: usize) -> Result<(), Halt> {
        self.effort = self.effort.checked_sub(effort as u64).ok_or(Halt::GaveUp)?;
        Ok(self.budget.check()?)
    }

    fn branch(&mut self, depth: u32) -> Result<Option<Vec<u32>>, Halt> {
        let Some(tour) = self.shortest_tour()? else { return Ok(None) };
        let legs = self.lay_legs(&tour)?;
        let Some((cell, rivals)) = self.tightest_conflict(&legs) else {
            let last = tour.last().filter(|_| !self.presolved.is_loop()).map(|&stop| self.stops[stop]);
            let cells = |(&stop, leg): (&usize, Leg)| {
                std::iter::once(self.stops[stop]).chain(leg.into_iter().map(|(cell, _)| cell))
            };
            return Ok(Some(tour.iter().zip(legs).flat_map(cells).chain(last).collect()));
        };
        drop(legs);
        if depth == MOST_BANS {
            return Err(Halt::GaveUp);
        }
        for stop in rivals.map(|leg| tour[leg]) {
            self.bans[stop].push(cell);
            self.measure(stop)?;
            if let Some(route) = self.branch(depth + 1)? {
                return Ok(Some(route));
            }
            self.bans[stop].pop();
            self.measure(stop)?;
        }
        Ok(None)
    }

    /// A breadth-first search from a stop, which enters other stops but does not pass them.
    fn measure(&mut self, stop: usize) -> Result<(), Halt> {
        let (presolved, from) = (self.presolved, self.stops[stop]);
        let distances = &mut self.distances[stop];
        distances.clear();
        distances.resize(presolved.cells() as usize, NONE);
        self.bans[stop].iter().chain([&from]).for_each(|&cell| distances[cell as usize] = 0);
        let (mut queue, mut done) = (vec![from], 0);
        while let Some(&cell) = queue.get(done) {
            self.budget.check_at(done)?;
            done += 1;
            for next in presolved.neighbours(cell) {
                if distances[next as usize] == NONE {
                    distances[next as usize] = distances[cell as usize] + 1;
                    queue.extend(Some(next).filter(|&next| !presolved.is_required(next)));
                }
            }
        }
        self.bans[stop].iter().for_each(|&cell| distances[cell as usize] = NONE);
        self.spend(done + presolved.cells() as usize / 16)
    }

    /// The stops of a shortest tour, those of a loop with the first at both ends, unless it has too many steps.
    fn shortest_tour(&mut self) -> Result<Option<Vec<usize>>, Halt> {
        let (presolved, count) = (self.presolved, self.stops.len());
        let first = presolved.start.map(|_| 0);
        let last = if presolved.is_loop() { first } else { presolved.goal.map(|_| count - 1) };
        let inner: Vec<usize> = (0..count).filter(|&stop| Some(stop) != first && Some(stop) != last).collect();
        let steps = |from: Option<usize>, to: Option<usize>| {
            from.zip(to).map_or(0, |(from, to)| self.distances[from][self.stops[to] as usize])
        };

        let (mut tour, mut work) = (Vec::from_iter(first), 0);
        if presolved.order.is_empty() {
            // Held and Karp: at `set * count + stop`, the steps from that stop through `set` to the end.
            let between: Vec<Vec<u32>> =
                inner.iter().map(|&a| inner.iter().map(|&b| steps(Some(a), Some(b))).collect()).collect();
            let (count, mut rest) = (inner.len(), Vec::new());
            let best = |rest: &[u32], set: usize, steps_to: &dyn Fn(usize) -> u32| {
                let members = (0..count).filter(|next| set >> next & 1 == 1);
                members.map(|next| (steps_to(next).saturating_add(rest[(set ^ 1 << next) * count + next]), next)).min()
            };
            for (set, stop) in (0..1usize << count).flat_map(|set| (0..count).map(move |stop| (set, stop))) {
                let onwards = (set >> stop & 1 == 0).then(|| best(&rest, set, &|next| between[stop][next])).flatten();
                rest.push(onwards.map_or_else(|| steps(Some(inner[stop]), last), |(steps, _)| steps));
            }
            let mut set = (1 << count) - 1;
            while let Some((_, next)) = best(&rest, set, &|next| steps(tour.last().copied(), Some(inner[next]))) {
                tour.push(inner[next]);
                set ^= 1 << next;
            }
            work = rest.len();
        } else {
            tour.extend(inner);
        }
        tour.extend(last);
        let total = tour.windows(2).map(|pair| steps(Some(pair[0]), Some(pair[1]))).fold(0, u32::saturating_add);
        self.spend(work)?;
        Ok((total <= self.most).then_some(tour))
    }

    /// A shortest leg between each two stops of the tour. Each avoids the others as far as that costs no step.
    fn lay_legs(&mut self, tour: &[usize]) -> Result<Vec<Leg>, Halt> {
        let mut legs = vec![Leg::new(); tour.len() - 1];
        for index in (0..legs.len()).chain(0..legs.len()) {
            legs[index].iter().for_each(|&(cell, _)| self.load[cell as usize] -= 1);
            legs[index] = self.lay_leg(tour[index], self.stops[tour[index + 1]])?;
            legs[index].iter().for_each(|&(cell, _)| self.load[cell as usize] += 1);
        }
        Ok(legs)
    }

    fn lay_leg(&mut self, stop: usize, to: u32) -> Result<Leg, Halt> {
        let (presolved, distances) = (self.presolved, &self.distances[stop]);
        // From the far end back: each cell on a shortest leg, the least load from there on, and where that goes on.
        let mut layers = vec![vec![(to, 0, 0)]];
        for distance in (1..distances[to as usize]).rev() {
            let is_before = |&cell: &u32| distances[cell as usize] == distance && !presolved.is_required(cell);
            let mut layer = Vec::new();
            for (index, &(cell, load, _)) in layers[layers.len() - 1].iter().enumerate() {
                layer.extend(
                    presolved
                        .neighbours(cell)
                        .filter(is_before)
                        .map(|cell| (cell, load + self.load[cell as usize], index)),
                );
            }
            layer.sort_unstable();
            layer.dedup_by_key(|&mut (cell, ..)| cell);
            layers.push(layer);
        }
        self.spend(4 * layers.iter().map(Vec::len).sum::<usize>())?;
        let nearest = &layers[layers.len() - 1];
        let mut index = (0..nearest.len()).min_by_key(|&index| nearest[index].1).unwrap_or(0);
        let step = |layer: &Vec<(u32, u32, usize)>| {
            let (cell, _, onwards) = layer[index];
            index = onwards;
            (cell, layer.len() as u32)
        };
        Ok(layers[1..].iter().rev().map(step).collect())
    }

    /// A cell that two legs share and can least do without, and those legs, the one with more choice first. It takes
    /// the legs off `load`.
    fn tightest_conflict(&mut self, legs: &[Leg]) -> Option<(u32, [usize; 2])> {
        let uses =
            legs.iter().enumerate().flat_map(|(index, leg)| leg.iter().map(move |&(cell, width)| (cell, width, index)));
        let mut shared: Vec<_> = uses.clone().filter(|&(cell, ..)| self.load[cell as usize] > 1).collect();
        uses.for_each(|(cell, ..)| self.load[cell as usize] = 0);
        shared.sort_unstable();
        let conflicts = shared.array_windows().filter(|[a, b]| a.0 == b.0);
        conflicts.min_by_key(|[a, b]| (b.1, a.1)).map(|[a, b]| (a.0, [b.2, a.2]))
    }
}
