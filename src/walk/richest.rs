//! The walk of most reward within a limit on its steps: the orienteering problem.
//!
//! It is a beam search by steps, with a bound on each walk's reward, and the beam is widened until it drops no walk that
//! could beat the best.

use super::field::Field;
use super::least::any;
use super::places::Places;
use super::search::{Criteria, Dijkstra, Label};
use super::space::Space;
use super::task::{Measure, Task};
use crate::budget::Budget;
use crate::model::{Answer, Best, Maze, MoveSet, Route, Stop};

pub(crate) fn richest(maze: &Maze, budget: &Budget) -> Best<u64> {
    let mut bound = maze.open_cells().map(|at| maze.reward(at)).sum();
    let mut best = match any(maze, budget) {
        Answer::Yes(route) => route,
        Answer::No(reason) => return Best::new(Answer::No(reason), None, 0),
        unknown => return Best::new(unknown, None, bound),
    };
    match enrich(maze, &mut best, &mut bound, budget) {
        Err(stop) if best.reward() < bound => Best::new(Answer::Unknown(stop), Some(best), bound),
        _ => Best::of(Answer::Yes(best), Route::reward, bound),
    }
}

fn enrich(maze: &Maze, best: &mut Route, bound: &mut u64, budget: &Budget) -> Result<(), Stop> {
    let most_steps = maze.rules().most_steps().expect("the question needs a limit") as f64;
    let mut task = Task::new(maze, Measure::Steps, budget)?;
    let mut field = task.has_legs().then(|| Field::new(maze, Measure::Steps, budget)).transpose()?;
    if let Some(field) = &mut field {
        field.start(task.starts()).and_then(|()| field.exhaust())?;
    }
    task.count_rewards(|cell| field.as_ref().is_none_or(|field| field.distance(cell) <= most_steps))?;
    let places = field.as_mut().map(|field| Places::of(&task, field)).transpose()?.flatten();
    let knapsack = Knapsack::new(&task, places.as_ref(), most_steps);
    for width in (0..).map(|round| 4_u64.saturating_pow(round)) {
        if best.reward() >= *bound {
            break;
        }
        let rank = |space: &Space, label: &Label, to_beat: u64| {
            let (own, most) = (space.bag(label.state).reward, knapsack.most(space, label)?);
            (most > to_beat).then(|| (label.cost, 1.0 / (1.0 + own as f32 + most as f32 / 4.0)))
        };
        let criteria = Criteria { cost: true, steps: false };
        let mut search = Dijkstra::new(Space::new(&task, places.as_ref()), criteria, |space, label| {
            rank(space, label, best.reward())
        })?;
        // The labels that were expanded with that many steps, and the most that any dropped label might have got.
        let (mut beam, mut dropped) = ((0.0, 0), 0);
        while let Some((number, steps)) = search.next() {
            let label = search.label(number);
            if search.space.is_final(label.state) && search.space.bag(label.state).reward > best.reward() {
                let nodes = search.nodes(number);
                let cells =
                    places.as_ref().zip(field.as_mut()).map(|(places, field)| places.walk(&nodes, &task, field));
                *best = task.certified(&cells.transpose()?.unwrap_or(nodes), None);
            }
            let Some(most) = knapsack.most(&search.space, &label).filter(|&most| most > best.reward()) else {
                continue;
            };
            beam = (steps, if steps == beam.0 { beam.1 + 1 } else { 1 });
            if beam.1 <= width {
                search.expand(number, |space, label| rank(space, label, best.reward()))?;
            } else {
                dropped = dropped.max(most);
            }
        }
        *bound = dropped.max(best.reward()).min(*bound);
    }
    Ok(())
}

/// Dantzig's bound: each item that is still in reach weighs the fewest steps that lead to it from another, and the
/// steps that are left are filled with those of most reward for their weight.
struct Knapsack<'a> {
    task: &'a Task<'a>,
    places: Option<&'a Places>,
    /// The best first.
    items: Vec<Item>,
    most_steps: f64,
}

struct Item {
    index: usize,
    /// Its place, if there are places.
    node: u32,
    reward: u64,
    weight: f64,
}

impl<'a> Knapsack<'a> {
    fn new(task: &'a Task<'a>, places: Option<&'a Places>, most_steps: f64) -> Self {
        let item = |(index, cell)| {
            let node = places.map_or(cell, |places| places.number(cell));
            let ways = places.into_iter().flat_map(|places| {
                (0..places.end()).filter(|&from| from != node).map(|from| places.distances(from)[node as usize])
            });
            // One slide may enter many items.
            let least = if task.maze.rules().moves() == MoveSet::SLIDE { 0.0 } else { 1.0 };
            let weight = ways.reduce(f64::min).filter(|steps| steps.is_finite()).unwrap_or(least);
            Item { index, node, reward: task.maze.reward(task.position(cell)), weight }
        };
        let mut items: Vec<Item> = task.items().enumerate().map(item).collect();
        let worth = |item: &Item| item.reward as f64 / item.weight.max(f64::EPSILON);
        items.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        Self { task, places, items, most_steps }
    }

    /// The most reward of a walk that goes on from this one, unless none can end in time.
    fn most(&self, space: &Space, label: &Label) -> Option<u64> {
        let (bag, left) = (space.bag(label.state), self.most_steps - label.cost);
        let ways = self.places.map(|places| (places, places.distances(label.state.node)));
        let to_end = |distances: &[f64]| distances[distances.len() - 1];
        if ways.map_or(0.0, |(_, own)| to_end(own)) > left {
            return None;
        }
        let (mut most, mut room) = (bag.reward, left);
        for item in self.items.iter().filter(|item| !bag.has(item.index)) {
            if ways.is_some_and(|(places, own)| own[item.node as usize] + to_end(places.distances(item.node)) > left) {
                if item.index < self.task.required.len() {
                    return None;
                }
            } else if item.weight <= room {
                (most, room) = (most + item.reward, room - item.weight);
            } else {
                return Some(most + item.reward * room as u64 / item.weight as u64);
            }
        }
        Some(most)
    }
}
