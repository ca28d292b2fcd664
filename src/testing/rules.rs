//! Random mixes of rules, and their routes by brute force. Nothing here uses the checker.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{random_maze, random_mazes, rng};
use crate::model::{Direction, Maze, MoveSet, Position, Rules, Tile};

/// The cells that one move leads to.
pub fn moves(maze: &Maze, at: Position) -> Vec<Position> {
    let (set, arrow) = (maze.rules().moves(), maze.tile(at).and_then(|tile| tile.arrow));
    let leads_to = |&to: &Position| {
        let (rows, columns) = (to.row.abs_diff(at.row), to.column.abs_diff(at.column));
        let corners = [Position::new(at.row, to.column), Position::new(to.row, at.column)];
        let walls = corners.iter().filter(|&&corner| !maze.is_open(corner)).count();
        match Direction::ALL.into_iter().find(|&side| maze.neighbour(at, side) == Some(to)) {
            Some(side) if set.has_letters() => {
                set.to_string().contains(side.letter()) && arrow.is_none_or(|own| own == side)
            }
            Some(side) => set != MoveSet::KNIGHT && arrow.is_none_or(|own| own == side),
            None if set == MoveSet::KNIGHT => arrow.is_none() && rows * columns == 2,
            None => {
                arrow.is_none()
                    && !set.has_letters()
                    && rows * columns == 1
                    && walls <= maze.rules().most_corner_walls().into()
            }
        }
    };
    maze.open_cells().filter(leads_to).collect()
}

/// The cost of some cells in a row.
pub fn cost(maze: &Maze, cells: &[Position]) -> f64 {
    let is_dearer =
        |a: Position, b: Position| maze.rules().moves() == MoveSet::OCTILE && a.row != b.row && a.column != b.column;
    cells.array_windows().map(|&[a, b]| maze.cost(b) * if is_dearer(a, b) { 2f64.sqrt() } else { 1.0 }).sum()
}

pub fn reward(maze: &Maze, cells: &[Position]) -> u64 {
    cells[usize::from(maze.rules().is_loop())..].iter().map(|&at| maze.reward(at)).sum()
}

/// Whether cells that are each a move from the last keep the rules. A loop has its first cell at the end too.
pub fn keeps_rules(maze: &Maze, cells: &[Position]) -> bool {
    let (rules, last) = (maze.rules(), cells[cells.len() - 1]);
    let entered = &cells[..cells.len() - usize::from(rules.is_loop())];
    let step = |cell: Position| entered.iter().position(|&other| other == cell);
    let has_ends = match rules.is_loop() {
        true => cells.len() > 3 && last == cells[0] && maze.fixed_start().is_none_or(|start| step(start).is_some()),
        false => [(maze.starts(), cells[0]), (maze.goals(), last)]
            .iter()
            .all(|(ends, at)| ends.is_empty() || ends.contains(at)),
    };
    has_ends
        && rules.most_steps().is_none_or(|most| cells.len() as u64 - 1 <= most)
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
    walked_routes(maze).into_iter().map(|cells| identity(maze, cells)).collect()
}

/// Every route that keeps the rules, and each loop in every way that it can be walked.
pub fn walked_routes(maze: &Maze) -> Vec<Vec<Position>> {
    fn extend(
        maze: &Maze,
        next: &BTreeMap<Position, Vec<Position>>,
        cells: &mut Vec<Position>,
        routes: &mut Vec<Vec<Position>>,
    ) {
        routes.extend(keeps_rules(maze, cells).then(|| cells.clone()));
        let (at, before) = cells.split_last().unwrap();
        for &cell in next[at].iter().take(if before.contains(at) || Some(*at) == maze.fixed_goal() { 0 } else { 8 }) {
            cells.push(cell);
            extend(maze, next, cells, routes);
            cells.pop();
        }
    }
    let (next, mut routes) = (maze.open_cells().map(|at| (at, moves(maze, at))).collect(), Vec::new());
    for start in maze.open_cells().filter(|&at| maze.fixed_start().is_none_or(|start| start == at)) {
        extend(maze, &next, &mut vec![start], &mut routes);
    }
    routes
}

/// Seeded mazes of up to 4x4 with any mix of rules. Most rules are read off a route, so that about half have one.
pub fn random_mazes_with_rules(seed: u64, count: usize) -> impl Iterator<Item = Maze> {
    with_rules(seed, random_mazes(seed, count / 4, 1..=4).chain(random_mazes(seed, count - count / 4, 3..=4)))
}

/// The same with other moves, arrows, costs, rewards and a limit on steps.
pub fn random_mazes_with_terrain(seed: u64, count: usize) -> impl Iterator<Item = Maze> {
    let mut rng = rng(seed);
    let mazes = (0..count).map(move |index| {
        let set: MoveSet = ["UDLR", "king", "UDLR", "octile", "knight", "DR", "UDR"][index % 7].parse().unwrap();
        let sizes = if set.has_diagonals() { [(3, 3), (2, 4)] } else { [(3, 4), (4, 4)] };
        let (rows, columns) = sizes[index % 2];
        let mut maze = random_maze(&mut rng, rows, columns, 0.12, 0.0);
        let (arrows, costs) =
            (*[0.0, 0.2].choose(&mut rng).unwrap(), [[0.0, 3.0], [2.5, 1.0], [0.1f64.sqrt(), 1e30]][index % 3]);
        for at in Vec::from_iter(maze.open_cells()) {
            let arrow = Direction::ALL.choose(&mut rng).copied().filter(|_| rng.random_bool(arrows));
            let (cost, reward) = (
                costs.choose(&mut rng).copied().filter(|_| rng.random_bool(0.3)),
                [0, 0, 2, 7].choose(&mut rng).copied(),
            );
            maze.paint(at, &Tile { arrow, cost, reward, ..Tile::default() });
        }
        let rules = Rules::new().move_set(set);
        maze.set_rules(if rng.random_bool(0.25) { rules.max_steps(rng.random_range(0..10)) } else { rules }).unwrap();
        maze
    });
    with_rules(seed, mazes)
}

fn with_rules(seed: u64, mazes: impl Iterator<Item = Maze>) -> impl Iterator<Item = Maze> {
    let mut rng = rng(seed);
    mazes.map(move |mut maze| {
        let mut maybe =
            |rules: Rules, chance, add: fn(Rules) -> Rules| if rng.random_bool(chance) { add(rules) } else { rules };
        let mut rules = maybe(maze.rules().clone(), 0.25, Rules::closed_loop);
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
