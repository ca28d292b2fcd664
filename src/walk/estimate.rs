//! A lower bound on the rest of a walk between places, from Held and Karp's spanning trees.
//!
//! The order in which a walk first enters the missing places is a path through them, which is a spanning tree with two
//! more edges and meets each place twice. So a penalty on each meeting, of which twice the sum is taken off again,
//! changes no walk's cost, and the least tree is a bound under any penalties. Subgradient ascent looks for good ones.

use rustc_hash::FxHashMap;

use super::places::Places;
use super::space::{Space, State};
use super::task::Task;
use crate::budget::Lease;
use crate::model::Stop;

/// Rounds of ascent from no penalties, and from those of the bag before.
const FIRST_ROUNDS: u32 = 300;
const LATER_ROUNDS: u32 = 12;

pub(super) struct Estimator<'a> {
    places: &'a Places,
    /// The places of the required cells.
    required: Vec<u32>,
    /// Half of the cost of each. Moved from the way in to the way out, it makes the ways there and back cost the same.
    halves: Vec<f64>,
    /// Between each two of them, the lesser of those ways.
    lengths: Vec<f64>,
    is_whole: bool,
    trees: FxHashMap<u32, Tree>,
    memory: Lease,
}

/// The bound for one bag.
struct Tree {
    /// Without the way to the first place.
    cost: f64,
    /// The required cells that are missing, each with its penalty.
    penalties: Box<[(u32, f32)]>,
}

impl<'a> Estimator<'a> {
    pub fn new(task: &Task, places: &'a Places, cost_of: impl Fn(u32) -> f64) -> Result<Self, Stop> {
        let required: Vec<u32> = task.required.iter().map(|&cell| places.number(cell)).collect();
        let halves: Vec<f64> = task.required.iter().map(|&cell| cost_of(cell) / 2.0).collect();
        let way = |from: usize, to: usize| {
            places.distances(required[from])[required[to] as usize] + halves[from] - halves[to]
        };
        let count = required.len();
        let lengths =
            (0..count * count).map(|pair| way(pair / count, pair % count).min(way(pair % count, pair / count)));
        let (lengths, memory) = (lengths.collect(), task.budget.reserve(0)?);
        Ok(Self { places, required, halves, lengths, is_whole: places.is_whole(), trees: FxHashMap::default(), memory })
    }

    /// The least that a walk from `node` still costs with that bag, which was [`prepare`](Self::prepare)d, or a fuller one.
    pub fn rest(&self, bag: u32, node: u32) -> f64 {
        let (tree, distances) = (&self.trees[&bag], self.places.distances(node));
        let (mut first, mut farthest) = (f64::INFINITY, distances[self.places.end() as usize]);
        for &(item, penalty) in &tree.penalties {
            let way = distances[self.required[item as usize] as usize];
            first = first.min(way - self.halves[item as usize] + f64::from(penalty));
            farthest = farthest.max(way + self.way_out(item as usize));
        }
        let bound = if tree.penalties.is_empty() || farthest.is_infinite() {
            farthest
        } else {
            farthest.max(tree.cost + first)
        };
        if self.is_whole { (bound * (1.0 - 1e-12) - 1e-6).ceil().max(0.0) } else { bound }
    }

    /// Works out the bound for a state's bag, if that is new. Nothing is gained by raising it above `enough`.
    pub fn prepare(&mut self, space: &Space, state: State, before: Option<u32>, enough: f64) -> Result<(), Stop> {
        if self.trees.contains_key(&state.bag) {
            return Ok(());
        }
        self.memory.resize(((8 * self.required.len() + 128) * self.trees.len()) as u64)?;
        let is_missing = |&(item, _): &(u32, f32)| !space.bag(state).has(item as usize);
        let (mut penalties, rounds): (Vec<_>, _) = match before.and_then(|bag| self.trees.get(&bag)) {
            Some(tree) => (tree.penalties.iter().copied().filter(is_missing).collect(), LATER_ROUNDS),
            None => {
                ((0..self.required.len() as u32).map(|item| (item, 0.0)).filter(is_missing).collect(), FIRST_ROUNDS)
            }
        };
        let mut best = (f64::NEG_INFINITY, Tree { cost: 0.0, penalties: penalties.clone().into() });
        let (mut surplus, mut drift) = (vec![0; penalties.len()], vec![0.0; penalties.len()]);
        let mut pace = if before.is_some() { 0.05 } else { 0.3 };
        for _ in 0..if penalties.is_empty() { 0 } else { rounds } {
            space.task.budget.check()?;
            let (cost, first) = self.least_tree(state.node, &penalties, &mut surplus);
            if cost + first > best.0 {
                best.1.penalties.copy_from_slice(&penalties);
                (best.0, best.1.cost) = (cost + first, cost);
            }
            if best.0 >= enough || surplus.iter().all(|&surplus| surplus == 0) {
                break;
            }
            drift
                .iter_mut()
                .zip(&surplus)
                .for_each(|(drift, &surplus)| *drift = 0.4 * *drift + 0.6 * f64::from(surplus));
            let step = pace * best.0.abs() / penalties.len() as f64;
            penalties
                .iter_mut()
                .zip(&drift)
                .for_each(|((_, penalty), drift)| *penalty += (step * drift).clamp(-1e30, 1e30) as f32);
            pace *= if before.is_some() { 0.85 } else { 0.98 };
        }
        self.trees.insert(state.bag, best.1);
        Ok(())
    }

    fn way_out(&self, item: usize) -> f64 {
        self.places.distances(self.required[item])[self.places.end() as usize]
    }

    /// Prim's algorithm. It gives the bound without the way to the first place, and that way, and leaves in `surplus`
    /// how much more often than twice each place is met.
    fn least_tree(&self, node: u32, penalties: &[(u32, f32)], surplus: &mut [i32]) -> (f64, f64) {
        surplus.fill(-2);
        let mut least_end = |way: &dyn Fn(usize) -> f64| {
            let ends = penalties.iter().map(|&(item, penalty)| way(item as usize) + f64::from(penalty)).enumerate();
            let (index, cost) = ends.min_by(|one, other| one.1.total_cmp(&other.1)).expect("a place is missing");
            surplus[index] += 1;
            cost
        };
        let first = least_end(&|item| self.places.distances(node)[self.required[item] as usize] - self.halves[item]);
        let mut cost = least_end(&|item| self.way_out(item) + self.halves[item]);
        // Each place outside the tree, with its cheapest edge into it.
        let mut outside: Vec<(usize, f64, usize)> =
            (1..penalties.len()).map(|index| (index, f64::INFINITY, 0)).collect();
        let mut newest = 0;
        while !outside.is_empty() {
            let (item, penalty) = penalties[newest];
            let lengths = &self.lengths[item as usize * self.required.len()..];
            let mut nearest = (0, f64::INFINITY);
            for (slot, (index, edge, parent)) in outside.iter_mut().enumerate() {
                let length =
                    lengths[penalties[*index].0 as usize] + f64::from(penalty) + f64::from(penalties[*index].1);
                (*edge, *parent) = if length < *edge { (length, newest) } else { (*edge, *parent) };
                nearest = if *edge < nearest.1 { (slot, *edge) } else { nearest };
            }
            let (index, edge, parent) = outside.swap_remove(nearest.0);
            (cost, newest) = (cost + edge, index);
            surplus[index] += 1;
            surplus[parent] += 1;
        }
        (cost - 2.0 * penalties.iter().map(|&(_, penalty)| f64::from(penalty)).sum::<f64>(), first)
    }
}
