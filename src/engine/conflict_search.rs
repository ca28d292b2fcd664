//! A light route through a few required cells, by conflict-based search (Sharon and others, 2015).
//!
//! The required cells are the *stops*, and a *leg* leads from one to the next. The lightest tour is found as if legs
//! could share cells. Where two do, the search branches: a route has that cell on one leg at most, so it is banned for
//! the leg that leaves the one stop, or for the other. Unlike a search move by move, it never tries the many equally
//! long ways across a room.
//!
//! In the plane, two legs that cross would only move their crossing from cell to cell. But a leg from `c` to `d` that
//! does not meet one from `a` to `b` passes below `a` and `b` as often, modulo 2, as that passes above `c` and `d`.
//! So the search branches on that parity, and measures each leg in a cover with a *sheet* for each value. Where the ends
//! of two legs alternate round a face, neither value is possible.

use rustc_hash::FxHashMap;

use super::ledger::Aim;
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt};
use crate::graph::{Distances, FAR, Lattice, NONE, Window};
use crate::instance::{Instance, Measure};
use crate::model::{Conflict, Proof};
use crate::presolve::Tours;

const MOST_STOPS: u32 = 256;
const MOST_DEPTH: u32 = 500;

/// A leg is measured on 2 to this power sheets at most.
const MOST_TWISTS: usize = 4;

const TICKS_PER_VISIT: u64 = 15;

/// The engine. It deepens by a slack that grows for as long as the searches stay cheap.
#[derive(Default)]
pub(crate) struct ConflictSearch {
    slack: u64,
    last_ticks: u64,
}

/// That a leg passes above two places, or below them, an odd or an even number of times.
#[derive(Clone, Copy, PartialEq)]
struct Twist {
    places: [[u32; 2]; 2],
    is_above: bool,
    is_odd: bool,
}

/// A stop, and what the search has decided about the leg that leaves it.
#[derive(Default)]
struct Waypoint {
    cell: u32,
    /// Cells, each with the sheets on which the leg may not have it: those whose bits under a mask have a value.
    bans: Vec<(u32, [u32; 2])>,
    twists: Vec<Twist>,
    /// The weight of the way to each *node*, which is `cell << twists.len() | sheet`.
    distances: Vec<u64>,
}

/// An inner cell of a leg, with its sheet and the number of cells that could take its place on an equally light one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    cell: u32,
    width: u32,
    sheet: u32,
}

struct Tree<'a> {
    instance: &'a Instance,
    tours: &'a Tours,
    /// The first anchor, then the ordered or the toured cells, then the goal.
    stops: Vec<Waypoint>,
    is_in_order: bool,
    /// How many legs have each cell.
    load: Vec<u32>,
    search: Distances,
    most: u64,
    /// No route over `most` weighs less than this.
    beyond: u64,
    effort: u64,
    budget: &'a Budget,
}

impl Engine for ConflictSearch {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (instance, budget, count) = (turn.instance(), turn.budget, turn.instance().required_cells);
        let is_useful =
            |turn: &Turn| turn.ledger.lightest().is_none_or(|lightest| lightest.weight > turn.wanted().most);
        let is_applicable =
            instance.timed.is_empty() && instance.is_sparse() && instance.weights.measure != Measure::Reward;
        let is_affordable = u64::from(count) * u64::from(instance.cells()) * TICKS_PER_VISIT <= turn.effort;
        if !(is_applicable && is_affordable && is_useful(turn) && (2..=MOST_STOPS).contains(&count)) {
            return Err(Halt::GaveUp);
        }
        let tours = turn.presolved.tours(budget)?;
        let inner = if instance.order.is_empty() { &tours.toured } else { &instance.order };
        let cells = tours.anchors[..1].iter().chain(inner).chain([&instance.goal]).filter(|&&cell| cell != NONE);
        let stops: Vec<Waypoint> = cells.map(|&cell| Waypoint { cell, ..Waypoint::default() }).collect();
        // Two stops side by side would make a loop of one link.
        let is_pair =
            instance.is_loop && count == 2 && instance.neighbours(stops[0].cell).any(|next| next == stops[1].cell);
        if stops.len() != count as usize || is_pair {
            return Err(Halt::GaveUp);
        }
        let (cells, is_in_order) = (instance.cells() as usize, !instance.order.is_empty() || inner.len() < 2);
        let nodes = if is_in_order { cells << MOST_TWISTS } else { cells.max((inner.len() << inner.len()) + 2) };
        let _memory = budget.reserve(8 * ((stops.len() + 1) * cells + nodes) as u64)?;
        let (load, search, effort) = (vec![0; cells], Distances::new(nodes, budget)?, 2 * turn.effort);
        let mut tree = Tree { instance, tours, stops, is_in_order, load, search, most: 0, beyond: FAR, effort, budget };
        (0..count as usize).try_for_each(|stop| tree.measure(stop))?;
        while !turn.is_settled() && is_useful(turn) {
            let (wanted, before) = (turn.wanted(), tree.effort);
            let is_deepening = turn.aim == Aim::Lightest && turn.ledger.lightest().is_some();
            tree.most = if is_deepening { wanted.most.min(wanted.least + self.slack) } else { wanted.most };
            tree.beyond = FAR;
            match tree.branch(0)? {
                Some(route) => turn.propose(route).then_some(()).ok_or(Halt::GaveUp)?,
                None => {
                    let is_crossing = tree.beyond == FAR && !instance.order.is_empty();
                    let proof = if is_crossing { Proof::Conflict(Conflict::Crossing) } else { Proof::NoRoute };
                    turn.ledger.refute(Window::below(tree.beyond), proof);
                    let ticks = before - tree.effort;
                    if ticks < 3 * std::mem::replace(&mut self.last_ticks, ticks) {
                        self.slack =
                            2 * self.slack + turn.ledger.possible().least.saturating_sub(wanted.least).min(1 << 58);
                    }
                }
            }
        }
        Ok(())
    }
}

impl Twist {
    /// Whether the link between two places passes above, or below, just one of its own.
    #[inline]
    fn is_turned_by(self, one: [u32; 2], other: [u32; 2]) -> bool {
        let passes = |[row, column]: [u32; 2]| match self.is_above {
            true => one[1].min(other[1]) == column && one[0] < row,
            false => one[1].max(other[1]) == column && one[0] > row,
        };
        one[0] == other[0] && passes(self.places[0]) != passes(self.places[1])
    }
}

impl Waypoint {
    /// The node that a link leads to from a node, or comes from.
    #[inline]
    fn across(&self, instance: &Instance, node: u32, next: u32) -> u32 {
        let bits = self.twists.len();
        let [one, other] = [node >> bits, next].map(|cell| &instance.places[cell as usize]);
        let turns =
            self.twists.iter().enumerate().map(|(bit, twist)| u32::from(twist.is_turned_by(*one, *other)) << bit);
        next << bits | (node & ((1 << bits) - 1)) ^ turns.sum::<u32>()
    }

    /// The node on which the leg arrives at a cell.
    fn arrival(&self, cell: u32) -> u32 {
        self.twists.iter().rev().fold(cell, |node, twist| node << 1 | u32::from(twist.is_odd))
    }
}

impl Tree<'_> {
    fn spend(&mut self, visits: usize) -> Result<(), Halt> {
        self.effort = self.effort.checked_sub(TICKS_PER_VISIT * visits as u64).ok_or(Halt::GaveUp)?;
        Ok(self.budget.check()?)
    }

    /// A route of at most `most`, if there is one. Unless it gives up, it leaves the stops as they were.
    fn branch(&mut self, depth: u32) -> Result<Option<Vec<u32>>, Halt> {
        let Some(tour) = self.lightest_tour()? else { return Ok(None) };
        let legs = self.lay_legs(&tour)?;
        let cells =
            |leg: usize| [self.stops[tour[leg]].cell].into_iter().chain(legs[leg].iter().map(|visit| visit.cell));
        let (mut shared, mut crossing) = (Vec::new(), None);
        for (leg, visits) in legs.iter().enumerate() {
            shared.extend(visits.iter().filter(|visit| self.load[visit.cell as usize] > 1).map(|&visit| (visit, leg)));
        }
        legs.iter().flatten().for_each(|visit| self.load[visit.cell as usize] = 0);
        shared.sort_unstable();
        let conflicts = shared.array_windows().filter(|[a, b]| a.0.cell == b.0.cell);
        let Some(&[one, other]) = conflicts.clone().min_by_key(|[a, b]| (b.0.width, a.0.width)) else {
            let last = tour.last().filter(|_| !self.instance.is_loop).map(|&stop| self.stops[stop].cell);
            return Ok(Some((0..legs.len()).flat_map(cells).chain(last).collect()));
        };
        if self.is_in_order && self.instance.lattice == Lattice::Square && other.0.width > 1 {
            let places = |leg: usize| {
                cells(leg).chain([self.stops[tour[leg + 1]].cell]).map(|cell| self.instance.places[cell as usize])
            };
            let twist = |leg: usize, rival: usize| {
                let ends = [rival, rival + 1].map(|stop| self.instance.places[self.stops[tour[stop]].cell as usize]);
                let twist = Twist { places: ends, is_above: leg < rival, is_odd: false };
                let turns = places(leg).zip(places(leg).skip(1)).filter(|&(one, other)| twist.is_turned_by(one, other));
                Twist { is_odd: turns.count() % 2 == 1, ..twist }
            };
            let mut pairs: Vec<[usize; 2]> = conflicts.map(|[a, b]| [a.1.min(b.1), a.1.max(b.1)]).collect();
            pairs.sort_unstable();
            pairs.dedup();
            pairs.retain(|pair| {
                pair[0] + 1 < pair[1] && pair.iter().all(|&leg| self.stops[leg].twists.len() < MOST_TWISTS)
            });
            let mut twists = pairs.into_iter().map(|[a, b]| [(a, twist(a, b)), (b, twist(b, a))]);
            crossing = twists.find(|[a, b]| a.1.is_odd != b.1.is_odd);
        }
        drop(legs);
        for child in 0..if depth < MOST_DEPTH { 2 } else { return Err(Halt::GaveUp) } {
            let ((visit, leg), is_own) = ([other, one][child], one.1 == other.1);
            let changed = crossing.map_or(vec![tour[leg]], |twists| twists.map(|(stop, _)| stop).into());
            for (index, &stop) in changed.iter().enumerate() {
                let own = &mut self.stops[stop];
                // A leg that meets itself does so on two sheets, and a route has the cell on one at most.
                let mask = if is_own { (1 << own.twists.len()) - 1 } else { 0 };
                match crossing {
                    Some(twists) => own.twists.push(Twist { is_odd: child == 1, ..twists[index].1 }),
                    None => own.bans.push((visit.cell, [mask, visit.sheet & mask])),
                }
                self.measure(stop)?;
            }
            let route = self.branch(depth + 1)?;
            for &stop in &changed {
                match crossing {
                    Some(_) => _ = self.stops[stop].twists.pop(),
                    None => _ = self.stops[stop].bans.pop(),
                }
                self.measure(stop)?;
            }
            if route.is_some() {
                return Ok(route);
            }
        }
        Ok(None)
    }

    /// The distances from a stop, on ways that enter other stops but do not pass them.
    fn measure(&mut self, index: usize) -> Result<(), Halt> {
        let (instance, stop, load) = (self.instance, &self.stops[index], &mut self.load);
        let (bits, next) = (stop.twists.len(), self.stops[(index + 1) % self.stops.len()].cell);
        stop.bans.iter().for_each(|&(cell, _)| load[cell as usize] = 1);
        let is_banned = |node: u32| {
            let forbids = |&(cell, [mask, sheet]): &(u32, [u32; 2])| cell == node >> bits && node & mask == sheet;
            load[(node >> bits) as usize] > 0 && stop.bans.iter().any(forbids)
        };
        let onward = |node: u32, _| {
            let is_passed = node == stop.cell << bits || !instance.is_required(node >> bits);
            let moves = instance.moves(node >> bits, false).filter(move |_| is_passed);
            let moves = moves
                .map(move |(side, next)| (stop.across(instance, node, next), instance.weights.entering(next, side)));
            moves.filter(|&(node, _)| !is_banned(node))
        };
        let target = if self.is_in_order { stop.arrival(next) } else { NONE };
        self.search.search([stop.cell << bits], target, onward, self.budget)?;
        stop.bans.iter().for_each(|&(cell, _)| load[cell as usize] = 0);
        let nodes = (instance.cells() as usize) << bits;
        self.search.to[..nodes].clone_into(&mut self.stops[index].distances);
        self.spend(self.search.reached.len() + nodes / 16)
    }

    /// The stops of a lightest tour, those of a loop with the first at both ends, unless it weighs too much.
    fn lightest_tour(&mut self) -> Result<Option<Vec<usize>>, Halt> {
        let (stops, tours, count) = (&self.stops, self.tours, self.tours.toured.len());
        let way = |from: usize, to: usize| stops[from].distances[stops[from].arrival(stops[to].cell) as usize];
        let first = (tours.anchors[0] != NONE).then_some(0);
        let last = if self.instance.is_loop { first } else { (self.instance.goal != NONE).then(|| stops.len() - 1) };
        let (tour, weight): (Vec<usize>, _) = if self.is_in_order {
            let tour: Vec<usize> = (0..stops.len()).chain(first.filter(|_| self.instance.is_loop)).collect();
            let weight = tour.array_windows().map(|&[from, to]| way(from, to)).fold(0, u64::saturating_add);
            (tour, weight)
        } else {
            // A* over Held and Karp's states, whose values without any ban are the estimate.
            let (source, offset, most) = ((count << count) as u32, usize::from(first.is_some()), self.most);
            let stop_of = move |node: u32| if node == source { first } else { Some(offset + node as usize % count) };
            let (sink, left_out) = (source + 1, std::cell::Cell::new(FAR));
            let onward = |node: u32, distance: u64| {
                let (set, own, left_out) = (node as usize / count, node as usize % count, &left_out);
                let (rest, estimate) =
                    if node == source { (set - 1, 0) } else { (set ^ 1 << own, tours.onward(set, own)) };
                let inner = (0..count).filter(move |next| rest >> next & 1 == 1);
                let inner = inner
                    .map(move |next| ((rest * count + next) as u32, Some(offset + next), tours.onward(rest, next)));
                inner.chain((rest == 0).then_some((sink, last, 0))).filter_map(move |(next, stop, onward)| {
                    let leg = stop_of(node).zip(stop).map_or(0, |(from, to)| way(from, to));
                    let total = leg.saturating_add(onward).saturating_add(distance - estimate);
                    left_out.set(left_out.get().min(if total > most { total } else { FAR }));
                    (total <= most).then(|| (next, total - distance))
                })
            };
            self.search.search([source], sink, onward, self.budget)?;
            let weight = self.search.to[sink as usize].min(left_out.get());
            let back = self.search.way_back(sink).take_while(|_| weight <= most).skip(1).filter_map(stop_of);
            let mut tour: Vec<usize> = last.into_iter().chain(back).collect();
            tour.reverse();
            self.spend(count * self.search.reached.len())?;
            (tour, weight)
        };
        self.beyond = self.beyond.min(if weight > self.most { weight } else { FAR });
        Ok((weight <= self.most).then_some(tour))
    }

    /// A lightest leg between each two stops of the tour. Each avoids the others as far as that costs nothing.
    fn lay_legs(&mut self, tour: &[usize]) -> Result<Vec<Vec<Visit>>, Halt> {
        let mut legs = vec![Vec::<Visit>::new(); tour.len() - 1];
        for index in (0..legs.len()).chain(0..legs.len()) {
            if legs[index].is_empty() || legs[index].iter().any(|visit| self.load[visit.cell as usize] > 1) {
                legs[index].iter().for_each(|visit| self.load[visit.cell as usize] -= 1);
                legs[index] = self.lay_leg(tour[index], self.stops[tour[index + 1]].cell)?;
                legs[index].iter().for_each(|visit| self.load[visit.cell as usize] += 1);
            }
        }
        Ok(legs)
    }

    /// From the far end back, over the links that lie on a lightest leg.
    fn lay_leg(&mut self, index: usize, to: u32) -> Result<Vec<Visit>, Halt> {
        let (instance, stop, load) = (self.instance, &self.stops[index], &self.load);
        let (bits, distances) = (stop.twists.len(), &stop.distances);
        let (first, last) = (stop.cell << bits, stop.arrival(to));
        let back = |node: u32, _| {
            instance.moves(node >> bits, true).filter_map(move |(side, cell)| {
                let before = stop.across(instance, node, cell);
                let way = distances[before as usize].saturating_add(instance.weights.entering(node >> bits, side));
                let is_on_leg = way == distances[node as usize] && (before == first || !instance.is_required(cell));
                is_on_leg.then_some((before, load[cell as usize].into()))
            })
        };
        self.search.search([last], NONE, back, self.budget)?;
        let mut widths = FxHashMap::<u64, u32>::default();
        self.search.reached.iter().for_each(|&node| *widths.entry(distances[node as usize]).or_default() += 1);
        let visit = |node: u32| Visit {
            cell: node >> bits,
            width: widths[&distances[node as usize]],
            sheet: node & ((1 << bits) - 1),
        };
        let leg = self.search.way_back(first).filter(|&node| node != first && node != last).map(visit).collect();
        self.spend(3 * self.search.reached.len()).map(|()| leg)
    }
}
