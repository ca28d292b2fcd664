//! The least weight in which a partial route can be completed.
//!
//! Every bound here is the weight of a lightest *walk* that keeps some of the rules. A walk may enter a cell twice, so
//! no route is lighter. For cells in no given order that is Held and Karp's table for the travelling salesman.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Lease};
use crate::graph::{Distances, FAR, NONE, Window};
use crate::instance::{Instance, Measure};
use crate::model::Stop;

/// The table has 2 to this power rows if that takes in all the cells. Else it has fewer, and stays a lower bound.
const MOST_TOURED: usize = 16;
const SOME_TOURED: usize = 12;

/// Distances are tabled up to this many entries, or for a few cells. Beyond that the walls are ignored.
const MOST_ENTRIES: usize = 1 << 21;
const ALWAYS_TABLED: usize = MOST_TOURED + 1;

/// The first part of a route, as far as the rules care.
#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    pub steps: u32,
    pub weight: u64,
    pub required_left: u32,
    /// The indices of the next ordered and the next timed cell.
    turn: u32,
    timed: u32,
    /// The toured cells that are still to come, as bits.
    unvisited: u16,
}

pub(crate) struct Tours {
    /// The cells that every route begins and stops on, or [`NONE`].
    pub anchors: [u32; 2],
    /// Required cells that have no turn.
    pub toured: Vec<u32>,
    /// No route weighs less. It is [`FAR`] if there is none.
    pub least: u64,
    steps: Tables,
    costs: Option<Tables>,
    window: Window,
    has_parity: bool,
    _memory: Lease,
}

/// Distances in one measure.
struct Tables {
    is_steps: bool,
    /// For some named cells, the distance there from each cell.
    index_of: FxHashMap<u32, usize>,
    tables: Vec<Vec<u64>>,
    /// For each ordered cell, the way from it through the later ones to the end.
    after_turn: Vec<u64>,
    /// At `set * toured + first`, the way from `first` through the rest of `set` to the end.
    tours: Vec<u64>,
}

impl Tours {
    pub(super) fn new(instance: &Instance, window: Window, has_parity: bool, budget: &Budget) -> Result<Self, Stop> {
        let (cells, anchors) = (instance.cells() as usize, instance.anchors());
        let toured = if instance.is_sparse() { spread_cells(instance, anchors) } else { Vec::new() };
        let timed = instance.timed.iter().map(|(cell, _)| cell);
        let named =
            anchors[1..].iter().chain(&toured).chain(&instance.order).chain(timed).filter(|&&cell| cell != NONE);
        let named: Vec<u32> = named.copied().take((MOST_ENTRIES / cells).max(ALWAYS_TABLED)).collect();
        let has_costs = matches!(instance.weights.measure, Measure::Cost { .. });
        let entries = named.len() * cells + (toured.len() << toured.len());
        let memory = budget.reserve((8 << u32::from(has_costs)) * entries as u64)?;
        let tables = |is_steps| Tables::new(instance, is_steps, &named, anchors[1], &toured, budget);
        let (steps, costs) = (tables(true)?, has_costs.then(|| tables(false)).transpose()?);
        let mut tours = Self { anchors, toured, least: FAR, steps, costs, window, has_parity, _memory: memory };
        for first in tours.firsts(instance) {
            budget.check_at(first as usize)?;
            let total = tours.beginning(instance, first).map_or(FAR, |prefix| tours.total(instance, first, prefix));
            tours.least = tours.least.min(total);
        }
        Ok(tours)
    }

    /// The cells that routes are followed from.
    pub fn firsts<'a>(&self, instance: &'a Instance) -> impl DoubleEndedIterator<Item = u32> + use<'a> {
        let anchor = self.anchors[0];
        if anchor == NONE { 0..instance.cells() } else { anchor..anchor + 1 }
            .filter(|&cell| instance.is_loop || instance.may_be_end(cell, 0))
    }

    /// At most the steps from a cell to one that a rule names, or 0 if that is [`NONE`].
    #[inline]
    pub fn steps_to(&self, instance: &Instance, named: u32, cell: u32) -> u64 {
        self.steps.distance(instance, named, cell)
    }

    /// At most the weight of the way from a toured cell through the rest of a `set` that has it, and to the end.
    #[inline]
    pub fn onward(&self, set: usize, first: usize) -> u64 {
        self.costs.as_ref().unwrap_or(&self.steps).tours[set * self.toured.len() + first]
    }

    /// The prefix on the first cell of a route, if it can begin there.
    pub fn beginning(&self, instance: &Instance, cell: u32) -> Option<Prefix> {
        let weight = if instance.is_loop { 0 } else { instance.weights.beginning(cell) };
        let (required_left, unvisited) = (instance.required_cells, ((1u32 << self.toured.len()) - 1) as u16);
        self.arriving(instance, Prefix { steps: 0, weight, required_left, turn: 0, timed: 0, unvisited }, cell)
    }

    /// The prefix after a move by that side into a cell, unless that is out of turn or at the wrong time.
    #[inline]
    pub fn entering(&self, instance: &Instance, prefix: Prefix, side: usize, cell: u32) -> Option<Prefix> {
        let weight = prefix.weight + instance.weights.entering(cell, side);
        self.arriving(instance, Prefix { steps: prefix.steps + 1, weight, ..prefix }, cell)
    }

    #[inline]
    fn arriving(&self, instance: &Instance, mut prefix: Prefix, cell: u32) -> Option<Prefix> {
        if !instance.is_required(cell) {
            return Some(prefix);
        }
        prefix.required_left -= 1;
        match instance.turn_of(cell) {
            NONE => prefix.unvisited &= !self.toured.iter().position(|&other| other == cell).map_or(0, |bit| 1 << bit),
            turn if turn == prefix.turn => prefix.turn += 1,
            _ => return None,
        }
        match instance.step_of(cell) {
            NONE => {}
            steps if steps == prefix.steps => prefix.timed += 1,
            _ => return None,
        }
        (cell != instance.goal || prefix.required_left == 0).then_some(prefix)
    }

    /// At most the weight of any route that comes to `head` with that prefix, or [`FAR`] if there is none.
    #[inline]
    pub fn total(&self, instance: &Instance, head: u32, prefix: Prefix) -> u64 {
        let steps = self.total_steps(instance, head, prefix, |named| self.steps_to(instance, named, head));
        match &self.costs {
            _ if steps > self.window.most => FAR,
            Some(costs) => {
                let rest = self.rest(costs, instance, prefix, |named| costs.distance(instance, named, head));
                prefix.weight.saturating_add(rest)
            }
            None if instance.weights.are_steps() => steps,
            None => prefix.weight,
        }
    }

    /// The same for its steps, given at most the steps from the head to each named cell.
    #[inline]
    pub fn total_steps(&self, instance: &Instance, head: u32, prefix: Prefix, to: impl Fn(u32) -> u64) -> u64 {
        let steps = u64::from(prefix.steps);
        let mut left = self.rest(&self.steps, instance, prefix, &to);
        left = left.max(u64::from(prefix.required_left + u32::from(instance.is_loop)));
        if let Some(&(next, due)) = instance.timed.get(prefix.timed as usize) {
            let (last, last_due) = instance.timed[instance.timed.len() - 1];
            let changes_colour = instance.colouring().map(|colours| colours.of(next) != colours.of(head));
            if steps.saturating_add(to(next)) > due || changes_colour == Some((steps + due) % 2 == 0) {
                return FAR;
            }
            left = left.max(self.steps_to(instance, self.anchors[1], last).saturating_add(last_due - steps));
        }
        let total = steps.saturating_add(left).max(self.window.least);
        total.saturating_add(u64::from(self.has_parity) & (total ^ self.window.least))
    }

    #[inline]
    fn rest(&self, tables: &Tables, instance: &Instance, prefix: Prefix, to: impl Fn(u32) -> u64) -> u64 {
        let mut left = if self.anchors[1] == NONE { 0 } else { to(self.anchors[1]) };
        if let Some(&next) = instance.order.get(prefix.turn as usize) {
            left = left.max(to(next).saturating_add(tables.after_turn[prefix.turn as usize]));
        }
        let tours = &tables.tours[usize::from(prefix.unvisited) * self.toured.len()..];
        let ways = members(prefix.unvisited.into()).map(|first| to(self.toured[first]).saturating_add(tours[first]));
        left.max(ways.min().unwrap_or(0))
    }
}

impl Tables {
    fn new(
        instance: &Instance,
        is_steps: bool,
        named: &[u32],
        end: u32,
        toured: &[u32],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut distances, mut tables) = (Distances::new(instance.cells() as usize, budget)?, Vec::new());
        for &target in named {
            let weight = move |cell, side| if is_steps { 1 } else { instance.weights.entering(cell, side) };
            let back = |cell, _| instance.moves(cell, true).map(move |(side, before)| (before, weight(cell, side)));
            budget.check().and_then(|()| distances.search([target], NONE, back, budget))?;
            tables.push(distances.to.clone());
        }
        let (index_of, count) = (named.iter().copied().zip(0..).collect(), toured.len());
        let mut own = Self { is_steps, index_of, tables, after_turn: Vec::new(), tours: vec![FAR; count << count] };
        let (mut sum, mut later) = (0u64, end);
        for &cell in instance.order.iter().rev() {
            (sum, later) = (sum.saturating_add(own.distance(instance, later, cell)), cell);
            own.after_turn.push(sum);
        }
        own.after_turn.reverse();
        let between = |&from: &u32| toured.iter().chain([&end]).map(|&to| own.distance(instance, to, from)).collect();
        let between: Vec<Vec<u64>> = toured.iter().map(between).collect();
        for set in 1..1usize << count {
            budget.check_at(16 * set + 15)?;
            for first in members(set) {
                let (rest, between) = (set ^ 1 << first, &between[first]);
                let ways = members(rest).map(|next| between[next].saturating_add(own.tours[rest * count + next]));
                own.tours[set * count + first] = ways.min().unwrap_or(between[count]);
            }
        }
        Ok(own)
    }

    #[inline]
    fn distance(&self, instance: &Instance, named: u32, cell: u32) -> u64 {
        match self.index_of.get(&named) {
            Some(&table) => self.tables[table][cell as usize],
            None if named != NONE && self.is_steps => instance.apart(named, cell).into(),
            None => 0,
        }
    }
}

/// Required cells without a turn, as far from each other as a greedy choice gets them.
fn spread_cells(instance: &Instance, anchors: [u32; 2]) -> Vec<u32> {
    let is_loose = |cell: &u32| !anchors.contains(cell) && instance.turn_of(*cell) == NONE;
    let (mut loose, mut chosen) = (Vec::from_iter(instance.required().filter(is_loose)), Vec::new());
    if loose.len() <= MOST_TOURED {
        return loose;
    }
    while chosen.len() < SOME_TOURED {
        let others = || chosen.iter().chain(&anchors).filter(|&&other| other != NONE);
        let isolation = |&index: &usize| others().map(|&other| instance.apart(loose[index], other)).min();
        let index = (0..loose.len()).max_by_key(isolation).expect("cells are left");
        chosen.push(loose.swap_remove(index));
    }
    chosen
}

fn members(set: usize) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
