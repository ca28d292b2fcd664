//! Brute force and random mazes, for the tests of the engines.

pub mod cycles;
pub mod numberlink;
pub mod rules;

use std::collections::{BTreeMap, BTreeSet};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::budget::Budget;
use crate::instance::Measure;
use crate::model::{Direction, Maze, Plane, Position};
use crate::presolve::Presolved;
use crate::solver::Solver;

pub fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// Random ends, each other cell a wall with chance `walls`, and each side of a cell a thin wall with chance `thin`.
pub fn random_maze(rng: &mut Pcg64, rows: usize, columns: usize, walls: f64, thin: f64) -> Maze {
    let mut maze = Maze::new(rows, columns).unwrap();
    let [start, goal] = [(); 2].map(|()| Position::new(rng.random_range(0..rows), rng.random_range(0..columns)));
    maze.set_ends(start, goal).unwrap();
    for at in Plane::full(rows, columns).positions() {
        if at != start && at != goal && rng.random_bool(walls) {
            maze.set_wall(at, true).unwrap();
        }
        for side in [Direction::Right, Direction::Down] {
            if maze.open().contains(at.moved(side)) && rng.random_bool(thin) {
                maze.set_thin_wall(at, side, true).unwrap();
            }
        }
    }
    maze
}

/// Seeded mazes with sides in `sides`, from open to dense; every second one has thin walls.
pub fn random_mazes(seed: u64, count: usize, sides: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = Maze> {
    let mut rng = rng(seed);
    (0..count).map(move |index| {
        let (rows, columns) = (rng.random_range(sides.clone()), rng.random_range(sides.clone()));
        let (walls, thin) = match index % 2 {
            0 => (rng.random_range(0.0..0.35), 0.0),
            _ => (rng.random_range(0.0..0.15), rng.random_range(0.0..0.3)),
        };
        random_maze(&mut rng, rows, columns, walls, thin)
    })
}

/// Seeded mazes of up to 12x12 with so few loops that brute force is quick. They have the most gaps between lengths.
pub fn sparse_mazes(seed: u64, count: usize) -> impl Iterator<Item = Maze> {
    let mut rng = rng(seed);
    let mazes = std::iter::repeat_with(move || {
        let (rows, columns) = (rng.random_range(6..=12), rng.random_range(6..=12));
        random_maze(&mut rng, rows, columns, 0.1, 0.33)
    });
    let has_few_loops = |maze: &Maze| {
        let links =
            |at| [Direction::Right, Direction::Down].into_iter().filter_map(move |side| maze.neighbour(at, side));
        let Some(region) = Solver::new().reachable(maze).ok().filter(|region| region.contains(maze.goal())) else {
            return false;
        };
        (4..12).contains(&(region.0.positions().flat_map(links).count() as u64 + 1 - region.0.count()))
    };
    mazes.filter(has_few_loops).take(count)
}

/// Calls `visit` with the cells of every route.
pub fn for_each_route(maze: &Maze, mut visit: impl FnMut(&[Position])) {
    fn extend(maze: &Maze, cells: &mut Vec<Position>, used: &mut Plane, visit: &mut dyn FnMut(&[Position])) {
        let at = cells[cells.len() - 1];
        if at == maze.goal() {
            return visit(cells);
        }
        used.set(at, true);
        for next in Direction::ALL.into_iter().filter_map(|direction| maze.neighbour(at, direction)) {
            if !used.get(next) {
                cells.push(next);
                extend(maze, cells, used, visit);
                cells.pop();
            }
        }
        used.set(at, false);
    }
    extend(maze, &mut vec![maze.start()], &mut Plane::empty(maze.rows(), maze.columns()), &mut visit);
}

/// How many routes there are of each length that has one.
pub fn counts_by_length(maze: &Maze) -> BTreeMap<u64, u64> {
    let mut counts = BTreeMap::new();
    for_each_route(maze, |cells| *counts.entry(cells.len() as u64 - 1).or_default() += 1);
    counts
}

/// Every length that has a route.
pub fn lengths(maze: &Maze) -> BTreeSet<u64> {
    counts_by_length(maze).into_keys().collect()
}

/// The presolved instance of a maze, unless that has no route of a step or more.
pub fn presolved(maze: &Maze) -> Option<Presolved> {
    let presolved = Presolved::of(maze, Measure::Steps, None, &Budget::unlimited()).unwrap();
    presolved.ok().filter(|presolved| presolved.instance.cells() > 1)
}
