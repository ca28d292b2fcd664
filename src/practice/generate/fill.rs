//! Fill puzzles: a route grows for as long as it stays the only way from its start through all of its own cells. What
//! it never reaches is wall.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::site::Site;
use crate::budget::unless_given_up;
use crate::model::{Direction, Maze, Position, Route, Rules, Stop};
use crate::solver::rival;

const MOST_EFFORT: u64 = 30_000;
const TRIES_A_CELL: usize = 150;

pub fn build(site: &mut Site) -> Result<(Maze, Route), Stop> {
    let first = Position::new(site.rng.random_range(0..site.rows), site.rng.random_range(0..site.columns));
    let (mut route, mut best) = (vec![first], puzzle(site, &[first]));
    let mut used = site.plane_of(&route);
    for _ in 0..TRIES_A_CELL * site.rows * site.columns {
        let index = site.rng.random_range(0..route.len());
        let side = *Direction::ALL.choose(&mut site.rng).expect("there are four");
        // Taking steps back lets a route out of a shape in which it cannot grow.
        let may_shorten = route.len() as u64 + 2 > best.1.steps() && site.rng.random_ratio(1, 16);
        let (dropped, added) = match route[index..] {
            [a] => (0, vec![a.moved(side)]),
            [_, _] if may_shorten => (1, vec![]),
            [a, _, _, d, ..] if may_shorten && Direction::between(a, d).is_some() => (2, vec![]),
            [a, b, c, ..] if a.moved(side) != b && Direction::between(b, c) == Some(side) => (1, vec![a.moved(side)]),
            [a, b, ..] => (0, vec![a.moved(side), b.moved(side)]),
            [] => continue,
        };
        if !added.iter().all(|&at| used.contains(at) && !used.get(at)) {
            continue;
        }
        let changed = [&route[..=index], &added, &route[index + 1 + dropped..]].concat();
        let (maze, solution) = puzzle(site, &changed);
        if unless_given_up(rival(&maze, &solution, MOST_EFFORT, &site.budget))? == Some(None) {
            (route, used) = (changed, maze.open().clone());
            if solution.steps() > best.1.steps() {
                best = (maze, solution);
            }
        }
    }
    Ok(best)
}

fn puzzle(site: &Site, route: &[Position]) -> (Maze, Route) {
    let mut maze = Maze::from_planes(site.plane_of(route), None, route[0], route[0]).expect("the route is open");
    maze.set_rules(Rules::new().all_cells().free_goal()).expect("these name no cell");
    let solution = maze.check_positions(route.iter().copied(), None).expect("the route has every open cell");
    (maze, solution)
}
