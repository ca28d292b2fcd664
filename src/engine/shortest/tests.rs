use std::collections::VecDeque;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::budget::Limits;
use crate::model::StopKind;
use crate::testing::{random_mazes, rng};

/// The steps from the start to every cell, by a plain queue search.
pub fn distances(maze: &Maze) -> Vec<Vec<Option<usize>>> {
    let mut steps = vec![vec![None; maze.columns()]; maze.rows()];
    let mut queue = VecDeque::from([(maze.start(), 0)]);
    while let Some((at, distance)) = queue.pop_front() {
        if steps[at.row][at.column].is_none() {
            steps[at.row][at.column] = Some(distance);
            queue.extend(Direction::ALL.iter().filter_map(|&way| Some((maze.neighbour(at, way)?, distance + 1))));
        }
    }
    steps
}

/// Long straight corridors, up to 5 wide, that cross and form loops: dug out of rock, or, in every second maze, between thin walls.
pub fn corridor_mazes(seed: u64, count: usize) -> impl Iterator<Item = Maze> {
    let mut rng = rng(seed);
    (0..count).map(move |index| {
        let (rows, columns, is_thin) = (rng.random_range(1..90), rng.random_range(1..200), index % 2 == 1);
        let mut at = Position::new(rng.random_range(0..rows), rng.random_range(0..columns));
        let (all, mut dug) = (Plane::full(rows, columns), vec![at]);
        let widest = rng.random_range(1..=5);
        let mut thin = crate::model::ThinWalls { east: all.clone(), south: all.clone() };
        for _ in 0..rng.random_range(1..30) {
            let (direction, width) = (Direction::ALL[rng.random_range(0..4)], rng.random_range(1..=widest));
            let side = Direction::ALL[direction as usize ^ 2];
            for _ in 0..rng.random_range(1..200) {
                let across = std::iter::successors(Some(at), |cell| Some(cell.moved(side))).take(width);
                for (lane, cell) in
                    across.take_while(|&cell| all.contains(cell) && all.contains(cell.moved(direction))).enumerate()
                {
                    thin.set(cell, direction, false);
                    if lane > 0 && rng.random_bool(0.995) {
                        thin.set(cell, side.opposite(), false);
                    }
                    dug.extend([cell, cell.moved(direction)]);
                }
                at = Some(at.moved(direction)).filter(|&next| all.contains(next)).unwrap_or(at);
            }
            if rng.random_bool(0.2) {
                at = *dug.choose(&mut rng).unwrap();
            }
        }
        let mut open = if is_thin { all } else { Plane::empty(rows, columns) };
        dug.iter().for_each(|&at| open.set(at, true));
        let [start, goal] = [(); 2].map(|()| *dug.choose(&mut rng).unwrap());
        Maze::from_planes(open, is_thin.then_some(thin), start, goal).unwrap()
    })
}

#[test]
fn routes_are_as_short_as_a_plain_search_finds() {
    for maze in random_mazes(1, 2000, 1..=12).chain(random_mazes(2, 150, 1..=150)).chain(corridor_mazes(3, 6000)) {
        let found =
            moves(&maze, &Budget::unlimited()).unwrap().map(|moves| maze.certified(moves, None).steps() as usize);
        assert_eq!(found, distances(&maze)[maze.goal().row][maze.goal().column], "{maze}");
    }
}

#[test]
fn the_nearest_goal_is_the_first_of_the_nearest() {
    let mut rng = rng(4);
    for maze in random_mazes(5, 500, 1..=30) {
        let mut cell = || Position::new(rng.random_range(0..maze.rows()), rng.random_range(0..maze.columns()));
        let (goals, steps) = ([cell(), cell(), cell()], distances(&maze));
        let expected = goals.iter().filter_map(|&at| Some((steps[at.row][at.column]?, at))).min();
        assert_eq!(nearest(&maze, &goals, &Budget::unlimited()), Ok(expected.map(|(_, at)| at)), "{maze}");
    }
}

#[test]
fn limits_stop_it() {
    let maze = Maze::new(1000, 1000).unwrap();
    let stop = |limits: Limits| moves(&maze, &limits.start()).unwrap_err().kind();
    assert_eq!(stop(Limits { checks: Some(0), ..Limits::default() }), StopKind::Time);
    assert_eq!(stop(Limits { memory: Some(100_000), ..Limits::default() }), StopKind::Memory);
}
