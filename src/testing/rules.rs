//! Random mixes of rules, and their routes by brute force. Nothing here uses the checker.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{random_mazes, rng};
use crate::model::{Direction, Maze, Position, Rules};

/// Whether cells that are each a move from the last keep the rules. A loop has its first cell at the end too.
pub fn keeps_rules(maze: &Maze, cells: &[Position]) -> bool {
    let (rules, last) = (maze.rules(), cells[cells.len() - 1]);
    let entered = &cells[..cells.len() - usize::from(rules.is_loop())];
    let step = |cell: Position| entered.iter().position(|&other| other == cell);
    let has_ends = match rules.is_loop() {
        true => cells.len() > 4 && last == cells[0] && maze.fixed_start().is_none_or(|start| step(start).is_some()),
        false => maze.fixed_start().is_none_or(|at| at == cells[0]) && maze.fixed_goal().is_none_or(|at| at == last),
    };
    has_ends
        && (!rules.has_all_cells() || entered.len() as u64 == maze.open().count())
        && rules.via_cells().iter().all(|&cell| step(cell).is_some())
        && (!rules.is_in_order() || rules.via_cells().iter().is_sorted_by_key(|&cell| step(cell)))
        && rules.at_cells().iter().all(|&(cell, steps)| step(cell) == Some(steps as usize))
        && entered.iter().enumerate().all(|(index, &cell)| step(cell) == Some(index))
}

/// A route in the one form that all ways of walking a loop share.
pub fn identity(maze: &Maze, cells: impl IntoIterator<Item = Position>) -> Vec<Position> {
    let mut cells: Vec<Position> = cells.into_iter().collect();
    if maze.rules().is_loop() {
        cells.pop();
        let least = (0..cells.len()).min_by_key(|&index| cells[index]).unwrap();
        cells.rotate_left(least);
        if cells[1] > cells[cells.len() - 1] {
            cells[1..].reverse();
        }
        cells.push(cells[0]);
    }
    cells
}

/// The [`identity`] of every route that keeps the rules.
pub fn routes(maze: &Maze) -> BTreeSet<Vec<Position>> {
    fn extend(maze: &Maze, cells: &mut Vec<Position>, routes: &mut BTreeSet<Vec<Position>>) {
        if keeps_rules(maze, cells) {
            routes.insert(identity(maze, cells.iter().copied()));
        }
        let (&at, before) = cells.split_last().unwrap();
        if before.contains(&at) || Some(at) == maze.fixed_goal() {
            return;
        }
        for next in Direction::ALL.into_iter().filter_map(|direction| maze.neighbour(at, direction)) {
            cells.push(next);
            extend(maze, cells, routes);
            cells.pop();
        }
    }
    let mut routes = BTreeSet::new();
    for start in maze.open().positions().filter(|&at| maze.fixed_start().is_none_or(|start| start == at)) {
        extend(maze, &mut vec![start], &mut routes);
    }
    routes
}

/// Seeded mazes of up to 4x4 with any mix of rules. Most rules are read off a route, so that about half have one.
pub fn random_ruled_mazes(seed: u64, count: usize) -> impl Iterator<Item = Maze> {
    let mut rng = rng(seed);
    let mazes = random_mazes(seed, count / 4, 1..=4).chain(random_mazes(seed, count - count / 4, 3..=4));
    mazes.map(move |mut maze| {
        let mut maybe =
            |rules: Rules, chance, add: fn(Rules) -> Rules| if rng.random_bool(chance) { add(rules) } else { rules };
        let mut rules = maybe(Rules::new(), 0.25, Rules::closed_loop);
        let directed = if rules.is_loop() { 0.0 } else { 0.4 };
        for (chance, add) in [
            (0.2, Rules::all_cells as fn(_) -> _),
            (0.35, Rules::free_start),
            (directed, Rules::free_goal),
            (directed, Rules::in_order),
        ] {
            rules = maybe(rules, chance, add);
        }
        maze.set_rules(rules.clone()).unwrap();

        let mut cells: Vec<Position> = maze.open().positions().collect();
        cells.shuffle(&mut rng);
        cells.push(cells[0]);
        if let Some(route) = Vec::from_iter(routes(&maze)).choose(&mut rng).filter(|_| rng.random_bool(0.75)) {
            cells.clone_from(route);
        }
        let (via, timed) = (rng.random_range(0.0..0.4), if rng.random_bool(directed) { 0.2 } else { 0.0 });
        for (steps, cell) in (0..).zip(cells) {
            rules = if rng.random_bool(via) { rules.via(cell) } else { rules };
            rules = if rng.random_bool(timed) { rules.at(cell, steps) } else { rules };
        }
        maze.set_rules(rules).unwrap();
        maze
    })
}
