//! A lower bound on the rest of a walk that knows of doors, where every move can be undone.
//!
//! A bridge, a move that lies on no loop, parts the places in two. Doors put the required places in a partial order, and
//! a walk must cross the bridge each time that all which it may still enter next lie on the other side. The crossings of
//! different bridges are different moves, so they add up. In a maze of corridors that is nearly the whole cost.

use rustc_hash::FxHashMap;

use super::bags::Bag;
use super::field::Field;
use super::places::Places;
use super::task::Task;
use crate::model::Stop;

/// A bit for each place.
type Set = u128;

pub(super) struct Bridges<'a> {
    places: &'a Places,
    /// The places on one side, and the least that it costs to cross all bridges that part just those from the rest.
    splits: Vec<(Set, f64)>,
    /// The place of each required cell.
    required: Vec<u32>,
    /// For each place, the required ones that no walk first enters before it.
    later: Vec<Set>,
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl<'a> Bridges<'a> {
    /// `None` if it has nothing to add, or the places are too many.
    pub fn of(task: &Task, places: &'a Places, field: &Field) -> Result<Option<Self>, Stop> {
        let is_of_use = !task.locks.is_empty() && task.required.len() > 1 && task.maze.has_symmetric_moves();
        if !is_of_use || places.end() >= Set::BITS {
            return Ok(None);
        }
        let required = Vec::from_iter(task.required.iter().map(|&cell| places.number(cell)));
        let all = required.iter().fold(0, |set: Set, place| set | 1 << place);
        let later = (0..places.end()).map(|place| all & !reached_without(task, places, place) & !(1 << place));
        Ok(Some(Self { places, splits: splits(task, places, field)?, required, later: later.collect() }))
    }

    /// The least that a walk from that place still costs with that bag.
    pub fn rest(&self, bag: &Bag, node: u32) -> f64 {
        let missing = self.required.iter().enumerate().filter(|&(item, _)| !bag.has(item));
        let missing = missing.fold(0, |set: Set, (_, place)| set | 1 << place);
        let lasts = members(missing).filter(|&place| self.later[place] & missing == 0);
        let lasts = lasts.fold(0, |set: Set, place| set | 1 << place);
        // What all walks pay, and what those pay besides that enter some place last.
        let (mut common, mut extra) = (0.0, [0.0; Set::BITS as usize]);
        for &(split, cost) in &self.splits {
            let (mut beyond, mut left) = (if split >> node & 1 == 1 { !split } else { split }, missing);
            // If the order has a circle, there is no walk, and no crossing helps.
            for _ in 0..=self.required.len() {
                if left & beyond == 0 {
                    break;
                }
                left &= members(left & beyond).fold(beyond, |waiting, place| waiting | self.later[place]);
                (beyond, common) = (!beyond, common + cost);
            }
            members(lasts & beyond).for_each(|last| extra[last] += cost);
        }
        let whole = |last: usize| common + extra[last] + self.places.distances(last as u32)[self.places.end() as usize];
        members(lasts).map(whole).reduce(f64::min).unwrap_or(0.0)
    }
}

/// The places that walks can enter without entering that one.
fn reached_without(task: &Task, places: &Places, shunned: u32) -> Set {
    let (mut reached, mut keys): (Set, _) = (0, 0);
    loop {
        let before = reached;
        for (place, _) in members(before | 1 << places.end()).flat_map(|from| places.legs(from as u32)) {
            let Some(&cell) = places.cells.get(place as usize).filter(|_| place != shunned) else { continue };
            let tile = task.maze.tile(task.position(cell));
            if task.is_start(cell) || tile.and_then(|tile| tile.door).is_none_or(|opening| opening & keys != 0) {
                (reached, keys) = (reached | 1 << place, keys | tile.map_or(0, |tile| tile.key));
            }
        }
        if reached == before {
            return reached;
        }
    }
}

/// Tarjan's search for bridges, from the first required cell.
fn splits(task: &Task, places: &Places, field: &Field) -> Result<Vec<(Set, f64)>, Stop> {
    let exits = &field.exits;
    let _memory = task.budget.reserve(4 * exits.masks.len() as u64 + 64 * task.maze.open().count())?;
    let (mut numbers, mut count, mut costs) = (vec![0; exits.masks.len()], 0, FxHashMap::<Set, f64>::default());
    // The path holds each cell with its next move, its low point and the places below it.
    let (mut path, mut entering) = (Vec::<(u32, usize, u32, Set)>::new(), Some(task.required[0]));
    loop {
        if let Some(cell) = entering.take() {
            count += 1;
            task.budget.check_at(count as usize)?;
            numbers[cell as usize] = count;
            path.push((cell, 0, count, places.cells.binary_search(&cell).map_or(0, |place| 1 << place)));
        }
        let parent = path.len().checked_sub(2).map(|index| path[index].0);
        let Some((cell, way, low, _)) = path.last_mut() else { break };
        if *way < exits.ways {
            match exits.follow(*cell, *way).filter(|&next| Some(next) != parent) {
                Some(next) if numbers[next as usize] == 0 => entering = Some(next),
                Some(next) => *low = numbers[next as usize].min(*low),
                None => {}
            }
            *way += 1;
        } else if let (Some((cell, _, low, below)), Some((top, _, top_low, all))) = (path.pop(), path.last_mut()) {
            (*top_low, *all) = (low.min(*top_low), *all | below);
            if low > numbers[*top as usize] && below != 0 {
                *costs.entry(below).or_default() += field.cost_of(cell).min(field.cost_of(*top));
            }
        }
    }
    let mut splits = Vec::from_iter(costs);
    splits.sort_unstable_by_key(|&(set, _)| set);
    Ok(splits)
}
