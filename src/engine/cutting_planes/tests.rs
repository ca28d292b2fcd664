//! Cutting planes against brute force, against the frontier programme on long strips, and against planted routes.

use rand::Rng;

use super::*;
use crate::engine::frontier::{self, Order, Plan};
use crate::model::{Direction, Maze, Plane, Position};
use crate::presolve::Corridors;
use crate::testing::{self, cycles};

/// Runs to the end. After every round, the `known` cycle must keep each cut and the bound.
fn optimum(graph: Graph, stride: u32, cutoff: u32, known: Option<&Cover>) -> CuttingPlanes {
    let budget = crate::budget::Limits { threads: Some(1), ..Default::default() }.start();
    let mut planes = CuttingPlanes::new(graph, stride, &budget).unwrap();
    while !planes.is_done(cutoff) {
        assert!(planes.dual.rounds < 4000, "{:?}", planes.graph);
        planes.advance(cutoff, &budget).unwrap();
        let Some(known) = known else { continue };
        assert!(planes.upper_bound() >= known.weight().into());
        assert!(planes.dual.losses().cuts.iter().all(|(cut, _)| cut.slack(|element| known.has(element)) >= 0));
    }
    planes
}

fn weight(planes: &CuttingPlanes) -> Option<u32> {
    planes.best().map(Cover::weight)
}

#[test]
fn it_matches_brute_force_with_and_without_a_cutoff() {
    for graph in cycles::random_graphs(7, 300) {
        let best = cycles::cycles(&graph).into_iter().max_by_key(Cover::weight);
        let (most, planes) = (best.as_ref().map(Cover::weight), optimum(graph.clone(), 1, 0, best.as_ref()));
        assert!(weight(&planes) == most && planes.upper_bound().max(0) == i64::from(most.unwrap_or(0)), "{graph:?}");
        if let Some(most) = most {
            assert_eq!(weight(&optimum(graph.clone(), 1, most, best.as_ref())), Some(most), "{graph:?}");
            assert_eq!(optimum(graph.clone(), 1, most + 1, best.as_ref()).upper_bound(), i64::from(most), "{graph:?}");
        }
    }
}

#[test]
fn it_matches_the_frontier_programme_on_long_strips() {
    cov_mark::check!(cores_tighten_the_relaxation);
    cov_mark::check!(search_of_the_whole_ends_the_proof);
    cov_mark::check!(dropped_cut_comes_back);
    cov_mark::check!(loop_is_kicked);
    let (budget, mut rng, mut strips) = (Budget::unlimited(), testing::rng(9), 0);
    while strips < 24 {
        let (walls, thin) = [(0.1, 0.0), (0.2, 0.0), (0.0, 0.22), (0.1, 0.1)][strips % 4];
        let maze = testing::random_maze(&mut rng, 9, 130, walls, thin);
        let Some(presolved) = testing::presolved(&maze).filter(|presolved| presolved.instance.cells() > 500) else {
            continue;
        };
        let open = Corridors::of(&presolved.instance, &budget).unwrap().graph;
        let plan = Plan::new(&open, &Order::search(&open, 1e5, &budget).unwrap().nodes, &budget).unwrap();
        let (edges, count) =
            (frontier::heaviest(&open, &plan, 1, u64::MAX, &budget).unwrap().unwrap(), open.edges.len() as u32);
        let graph = open.closed(0..count);
        let known = Cover::new(&graph, (0..=count).map(|edge| edge == count || edges.contains(&edge)).collect());
        assert_eq!(weight(&optimum(graph, 2, 0, Some(&known))), Some(known.weight()), "\n{maze}");
        strips += 1;
    }
}

/// A maze with a route through every cell, and that route: it is pushed outward at random, and the rest is walled up.
fn planted(side: usize, walls: f64, seed: u64) -> (Maze, Vec<Position>) {
    let mut rng = testing::rng(seed);
    let mut route: Vec<Position> = (0..side).map(|column| Position::new(side / 2, column)).collect();
    let mut free = Plane::from_fn(side, side, |at| at.row != side / 2 && !rng.random_bool(walls));
    for _ in 0..150 * side * side {
        let (index, way) = (rng.random_range(1..route.len()), Direction::ALL[rng.random_range(0..4)]);
        let pushed = [route[index - 1].moved(way), route[index].moved(way)];
        if pushed.iter().all(|&at| free.get(at)) {
            pushed.into_iter().for_each(|at| free.set(at, false));
            route.splice(index..index, pushed);
        }
    }
    let mut open = Plane::empty(side, side);
    route.iter().for_each(|&at| open.set(at, true));
    (Maze::from_planes(open, None, route[0], route[route.len() - 1]).unwrap(), route)
}

#[test]
fn nothing_excludes_a_planted_route() {
    for (seed, (side, walls)) in (0..).zip([(50, 0.05), (50, 0.15), (60, 0.1), (80, 0.08)]) {
        let (maze, route) = planted(side, walls, seed);
        let instance = testing::presolved(&maze).unwrap().instance;
        let corridors = Corridors::of(&instance, &Budget::unlimited()).unwrap();
        let used =
            corridors.edges_of(&instance, &Vec::from_iter(route.iter().map(|&at| instance.cell_at(at)))).unwrap();
        let graph = corridors.graph.closed(0..used.len() as u32);
        let known = Cover::new(&graph, [&used[..], &[true]].concat());
        assert!(known.is_solution() && 3 * route.len() > side * side, "{} cells", route.len());
        assert_eq!(weight(&optimum(graph, 2, 0, Some(&known))), Some(route.len() as u32 - 1), "\n{maze}");
    }
}

#[test]
fn the_course_is_the_same_on_any_threads() {
    let mut rng = testing::rng(10);
    let mazes = std::iter::repeat_with(|| testing::random_maze(&mut rng, 45, 45, 0.2, 0.0));
    for presolved in mazes.filter_map(|maze| testing::presolved(&maze)).take(4) {
        let open = Corridors::of(&presolved.instance, &Budget::unlimited()).unwrap().graph;
        let [one, three] = [1, 3].map(|threads| {
            let budget = crate::budget::Limits { threads: Some(threads), ..Default::default() }.start();
            let mut planes = CuttingPlanes::new(open.closed(0..open.edges.len() as u32), 2, &budget).unwrap();
            let turn = || {
                (!planes.is_done(0)).then(|| planes.advance(0, &budget).unwrap())?;
                Some((planes.ticks, planes.upper_bound(), planes.best.used().to_vec()))
            };
            std::iter::from_fn(turn).collect::<Vec<_>>()
        });
        assert!(one.len() > 1 && one == three);
    }
}
