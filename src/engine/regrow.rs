//! Local search on a route: it reaches a wanted length, meets timed cells on time, and wanders.
//!
//! The main move takes out a section without required cells and grows a random one in its place. So the route keeps its
//! required cells and their order throughout. Timed cells cut it into *legs*, each with a length of its own to reach.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::flips::Flips;
use super::ledger::Aim;
use super::turn::{Engine, Turn};
use crate::budget::{Budget, Halt, Lease};
use crate::graph::{NONE, Window};
use crate::instance::Instance;
use crate::model::Stop;

/// Sections have up to 2 to this power steps, and each doubling is about a third as likely. Stirring needs no long ones.
const MOST_DOUBLINGS: u32 = 10;
const STIRRING_DOUBLINGS: u32 = 2;

/// In `leg_of`, for a cell that is on a section in the making.
const LOOSE: u32 = NONE - 1;

const TICKS_PER_STEP: u64 = 40;

/// The engine. It serves where flips cannot, and else has a small share.
pub(crate) struct Regrow(Pcg64);

impl Default for Regrow {
    fn default() -> Self {
        Self(Pcg64::seed_from_u64(0))
    }
}

impl Engine for Regrow {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (instance, wanted, budget) = (turn.instance(), turn.wanted(), turn.budget);
        let is_needed = !Flips::applies_to(instance) || instance.free_ends() > 0;
        let (target, mut effort) = match turn.aim {
            _ if !instance.weights.are_steps() => return Err(Halt::GaveUp),
            Aim::Lightest => (wanted.least, turn.effort / 8),
            Aim::Heaviest if !instance.has_conditions() && !turn.is_starved => return Err(Halt::GaveUp),
            _ if is_needed => (wanted.most, turn.effort / 2),
            _ if turn.round > 1 => (wanted.most, turn.effort / 8),
            _ => return Err(Halt::GaveUp),
        };
        let first = turn.ledger.nearest(target).ok_or(Halt::GaveUp)?;
        let mut reshaper = Reshaper::new(instance, &first.cells, budget)?;
        let targets: Vec<u64> =
            if turn.aim == Aim::Every { turn.ledger.undecided().rev().collect() } else { vec![target] };
        let (each, mut passed, mut outcome) = (effort / targets.len().min(16) as u64, Vec::new(), Ok(()));
        for steps in targets.into_iter().filter(|&steps| turn.aim != Aim::Every || steps < first.weight) {
            match reshaper.settle(Window::only(steps), &mut self.0, &mut { each }, budget) {
                Ok(true) => passed.push(steps),
                Ok(false) => effort = effort.saturating_sub(each),
                Err(stop) => outcome = Err(stop),
            }
            if effort == 0 || outcome.is_err() {
                break;
            }
        }
        // The lengths on the way count once the route is checked where it has ended up.
        if let Some(route) = reshaper.route() {
            turn.offer(route);
            passed.into_iter().for_each(|steps| turn.ledger.note(steps));
        }
        Ok(outcome?)
    }
}

pub(crate) struct Reshaper<'a> {
    instance: &'a Instance,
    /// The route as a cycle through `root`, with two more nodes beyond its ends if it has any.
    after: Vec<u32>,
    root: u32,
    /// For each node of the route, the leg that the edge from it belongs to. Else [`NONE`].
    leg_of: Vec<u32>,
    /// The steps of each leg, and those that it is to have.
    legs: Vec<(u64, Window)>,
    /// The legs that are outside their window.
    unsettled: usize,
    /// Nodes where the route may yet change, and some that it has left.
    active: Vec<u32>,
    old: Vec<u32>,
    /// The section in the making: each cell with the neighbours that are still to try, the last first.
    new: Vec<(u32, [u32; 8], u8)>,
    spent: u64,
    _memory: Lease,
}

impl<'a> Reshaper<'a> {
    /// `route` must keep the rules, except for the steps at which it reaches timed cells.
    pub fn new(instance: &'a Instance, route: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let nodes = instance.cells() as usize + 2;
        let memory = budget.reserve(24 * nodes as u64)?;
        let beyond = (instance.cells()..nodes as u32).filter(|_| !instance.is_loop);
        let cycle: Vec<u32> = beyond.chain(route.iter().copied()).collect();
        let (mut after, mut leg_of) = (vec![NONE; nodes], vec![NONE; nodes]);
        let (mut legs, mut last_due) = (vec![(0, Window::ALL)], 0);
        for (&node, &next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            let (due, leg) = (instance.step_of(node), legs.len() - 1);
            if due != NONE {
                legs[leg].1 = Window::only((due - std::mem::replace(&mut last_due, due)).into());
                legs.push((0, Window::ALL));
            }
            let leg = legs.len() - 1;
            (after[node as usize], leg_of[node as usize]) = (next, leg as u32);
            legs[leg].0 += u64::from(node.max(next) < instance.cells());
        }
        let (root, [active, old]) = (cycle[0], [Vec::new(), Vec::new()]);
        let new = Vec::new();
        Ok(Self { instance, after, root, leg_of, legs, unsettled: 0, active, old, new, spent: 0, _memory: memory })
    }

    /// The cells, if the route reaches its timed cells on time.
    pub fn route(&self) -> Option<Vec<u32>> {
        let is_on_time = self.legs.iter().rev().skip(1).all(|&(steps, window)| window.contains(steps));
        is_on_time.then(|| self.nodes().filter(|&node| node < self.instance.cells()).collect())
    }

    fn nodes(&self) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(self.root), |&node| {
            Some(self.after[node as usize]).filter(|&next| next != self.root)
        })
    }

    /// Changes the route until it is in the window, and returns whether it is. It takes what it spends from `effort`.
    pub fn settle(&mut self, window: Window, rng: &mut Pcg64, effort: &mut u64, budget: &Budget) -> Result<bool, Stop> {
        let last_due = self.instance.timed.last().map_or(0, |&(_, due)| due);
        let Some(most) = window.most.checked_sub(last_due) else { return Ok(false) };
        self.legs.last_mut().expect("there is a leg").1 = Window { least: window.least.saturating_sub(last_due), most };
        self.unsettled = self.legs.iter().filter(|&&(steps, window)| !window.contains(steps)).count();
        self.spent = 0;
        for moves in 0.. {
            if self.unsettled == 0 || self.spent >= *effort {
                break;
            }
            budget.check_at(16 * moves + 15)?;
            let Some(node) = self.pick(rng) else { continue };
            let slack = if rng.random_ratio(1, 64) { 2 << rng.random_range(0..4) } else { 0 };
            self.regrow(node, slack, MOST_DOUBLINGS, rng);
        }
        *effort = effort.saturating_sub(self.spent);
        Ok(self.unsettled == 0)
    }

    /// Makes about `rounds` random changes at each cell, which leave each leg as long as it is.
    pub fn stir(&mut self, rounds: u32, rng: &mut Pcg64, budget: &Budget) -> Result<(), Stop> {
        self.legs.iter_mut().for_each(|leg| leg.1 = Window::only(leg.0));
        for _ in 0..rounds {
            let nodes: Vec<u32> = self.nodes().collect();
            for (index, node) in nodes.into_iter().enumerate() {
                budget.check_at(16 * index + 15)?;
                if self.leg_of[node as usize] != NONE && !self.relocate(node, rng) {
                    self.regrow(node, 0, STIRRING_DOUBLINGS, rng);
                }
                self.active.clear();
            }
        }
        Ok(())
    }

    /// A random node of the route, from among those near recent changes if there are any.
    fn pick(&mut self, rng: &mut Pcg64) -> Option<u32> {
        if self.active.is_empty() {
            self.active = self.nodes().collect();
        }
        self.spent += TICKS_PER_STEP;
        let node = self.active.swap_remove(rng.random_range(0..self.active.len() as u32) as usize);
        (self.leg_of[node as usize] != NONE).then_some(node)
    }

    /// Tries to replace a section from `first` with one that brings its leg no further than `slack` from its window.
    fn regrow(&mut self, first: u32, slack: u64, doublings: u32, rng: &mut Pcg64) {
        let (instance, leg) = (self.instance, self.leg_of[first as usize]);
        let reach = 2u64 << (2 * rng.random::<u32>().trailing_zeros() / 3).min(doublings);
        let mut last = self.after[first as usize];
        self.old.clear();
        for _ in 0..rng.random_range(0..2 * reach) {
            if instance.is_required(last) || last == self.root || self.after[last as usize] == first {
                break;
            }
            self.old.push(last);
            last = self.after[last as usize];
        }
        self.spent += 10 * self.old.len() as u64;
        // A section at a free end grows from its other end, and may stop anywhere.
        let (from, to) = match [first, last].map(|node| node < instance.cells()) {
            [true, true] => (first, Some(last)),
            [true, false] if instance.goal == NONE && !instance.has_chosen_ends() => (first, None),
            [false, true] if instance.start == NONE && !instance.has_chosen_ends() => (last, None),
            _ => return,
        };

        let (steps, window) = self.legs[leg as usize];
        let (cells, lack, excess) =
            (self.old.len() as u64, window.least.saturating_sub(steps), steps.saturating_sub(window.most));
        let must_gain = u64::from(slack == 0 && rng.random_ratio(3, 4));
        // A loop of two cells would go there and back by one edge.
        let fewest = u64::from(instance.is_loop && steps - cells == 2);
        let wanted = Window {
            least: (cells + must_gain * lack.min(1)).saturating_sub(excess + slack).max(fewest),
            most: (cells + lack.min(2 * reach) + slack).saturating_sub(must_gain * excess.min(1)),
        };
        self.old.iter().for_each(|&cell| self.leg_of[cell as usize] = NONE);
        if self.walk(from, to, from != first, wanted, rng) {
            let count = self.new.len() as u64 - 1;
            self.old.clear();
            self.old.extend(self.new[1..].iter().map(|&(cell, ..)| cell));
            if from != first {
                self.old.reverse();
            }
            self.legs[leg as usize].0 = steps + count - cells;
            self.unsettled += usize::from(window.contains(steps));
            self.unsettled = self.unsettled.saturating_sub(usize::from(window.contains(steps + count - cells)));
            if !window.contains(steps) && count != cells && self.active.len() < self.after.len() {
                self.active.extend(self.old.iter().chain([&first]));
            }
        }
        let mut node = first;
        for &cell in &self.old {
            (self.after[node as usize], self.leg_of[cell as usize], node) = (cell, leg, cell);
        }
        self.after[node as usize] = last;
    }

    /// A short random depth-first search for a wanted number of free cells that lead from one cell to another, or
    /// anywhere. They are left in `new`, after `from`.
    fn walk(&mut self, from: u32, to: Option<u32>, is_backward: bool, wanted: Window, rng: &mut Pcg64) -> bool {
        let instance = self.instance;
        let frame = |cell: u32, rng: &mut Pcg64| {
            let (mut shuffled, mut count, bits) = ([NONE; 8], 0, rng.random::<u64>());
            for (_, next) in instance.moves(cell, is_backward) {
                shuffled[count] = next;
                shuffled.swap(count, ((bits >> (8 * count) & 255) as usize * (count + 1)) >> 8);
                count += 1;
            }
            (cell, shuffled, count as u8)
        };
        if wanted.least > wanted.most {
            return false;
        }
        let wanted = if to.is_some() { wanted } else { Window::only(rng.random_range(wanted.least..=wanted.most)) };
        self.new.clear();
        self.new.push(frame(from, rng));
        let (mut is_found, mut entries) = (false, 4 * wanted.most + 8);
        while let Some(count) = (self.new.len() as u64).checked_sub(1) {
            let (cell, sides, left) = &mut self.new[count as usize];
            let next = left.checked_sub(1).map(|side| sides[usize::from(side)]);
            is_found = count >= wanted.least && (to.is_none() || to == next);
            let Some(next) = next.filter(|_| entries > 0 && !is_found) else {
                if count > 0 {
                    self.leg_of[*cell as usize] = NONE;
                }
                if is_found {
                    break;
                }
                self.new.pop();
                continue;
            };
            *left -= 1;
            let is_free = self.leg_of[next as usize] == NONE;
            if is_free && count + to.map_or(1, |to| instance.apart(next, to).into()) <= wanted.most {
                (self.leg_of[next as usize], entries) = (LOOSE, entries - 1);
                self.spent += TICKS_PER_STEP;
                self.new.push(frame(next, rng));
            }
        }
        is_found
    }

    /// Tries to cut a loop off where the route runs back beside the edge from `a`, and to join it in elsewhere. This
    /// changes routes that leave no cell free.
    ///
    /// ```text
    /// a > b > p   t          a   b > p > t
    ///         v   ^    =>    v   ^
    /// d < c < q   r          d   c < q < r
    /// ```
    fn relocate(&mut self, a: u32, rng: &mut Pcg64) -> bool {
        const MOST_CELLS: usize = 48;
        let (instance, b, leg) = (self.instance, self.after[a as usize], self.leg_of[a as usize]);
        let Some([c, d]) = self.edges_against([a, b]).max_by_key(|_| rng.random::<u32>()) else { return false };
        let may_move = |cell: u32| {
            cell < instance.cells() && cell != a && (instance.turn_of(cell) & instance.step_of(cell)) == NONE
        };
        let mut cells = std::mem::take(&mut self.old);
        cells.clear();
        let section = std::iter::successors(Some(b), |&cell| (cell != c).then(|| self.after[cell as usize]));
        cells.extend(section.take(MOST_CELLS).take_while(|&cell| may_move(cell)));
        let mut joint = None;
        if cells.last() == Some(&c) {
            cells.iter().for_each(|&cell| self.leg_of[cell as usize] = LOOSE);
            let joints =
                cells.windows(2).flat_map(|pq| self.edges_against([pq[0], pq[1]]).map(|[r, t]| [pq[0], pq[1], r, t]));
            let joints =
                joints.filter(|&[.., r, t]| self.leg_of[r as usize] == leg && self.leg_of[t as usize] != LOOSE);
            joint = joints.max_by_key(|_| rng.random::<u32>());
            cells.iter().for_each(|&cell| self.leg_of[cell as usize] = leg);
        }
        self.old = cells;
        let Some([p, q, r, t]) = joint else { return false };
        [(a, d), (c, b), (r, q), (p, t)].into_iter().for_each(|(from, to)| self.after[from as usize] = to);
        true
    }

    /// The edges of the route that run the other way on the far side of a square.
    fn edges_against(&self, [a, b]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + '_ {
        let is_two_way = a.max(b) < self.instance.cells() && !self.instance.is_directed();
        let sides =
            is_two_way.then(|| self.instance.around(b).iter().zip(self.instance.around(a))).into_iter().flatten();
        let is_edge = move |&[c, d]: &[u32; 2]| {
            c != NONE && c != a && d != b && self.leg_of[c as usize] != NONE && self.after[c as usize] == d
        };
        sides.map(|(&c, &d)| [c, d]).filter(is_edge)
    }
}
