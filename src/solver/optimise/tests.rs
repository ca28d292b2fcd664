//! The optimiser against brute force, against the frontier programme on long strips, and against planted routes.

use rand::Rng;

use super::*;
use crate::engine::frontier::{self, Order, Plan};
use crate::graph::{Corridors, Instance, usable};
use crate::model::{Direction, Maze, Plane, Position};
use crate::testing::rules::{random_ruled_mazes, routes};
use crate::testing::{self, cycles};

/// Runs to the end. After every round, the `known` cycle must keep each cut and the bound, as long as it would be news.
fn optimum(graph: Weighted, stride: u32, cutoff: u32, known: Option<&Cover>) -> Optimiser {
    let budget = crate::budget::Limits { threads: Some(1), ..Default::default() }.start();
    let mut optimiser = Optimiser::new(graph, stride, &budget).unwrap();
    while !optimiser.is_done(cutoff) {
        assert!(optimiser.rounds < 2000, "{:?}", optimiser.graph);
        optimiser.advance(cutoff, &budget).unwrap();
        let Some(known) = known else { continue };
        assert!(optimiser.upper_bound() >= Some(known.weight()));
        // A set that a cycle this heavy fits in is never cut off while the floor is at or below its weight.
        if optimiser.floor(cutoff) <= known.weight() || optimiser.graph.root() != NONE && optimiser.core_ticks == 0 {
            assert!(optimiser.losses.cuts.iter().all(|(cut, _)| cut.slack(|element| known.has(element)) >= 0));
        }
    }
    optimiser
}

fn weighted(instance: &Instance) -> Weighted {
    Weighted::of(instance, &Vec::from_iter(0..instance.edges.len() as u32))
}

fn weight(optimiser: &Optimiser) -> Option<u32> {
    optimiser.best().map(Cover::weight)
}

#[test]
fn it_matches_brute_force_with_and_without_a_cutoff() {
    for graph in cycles::random_graphs(7, 300) {
        let best = cycles::cycles(&graph).into_iter().max_by_key(Cover::weight);
        let (most, optimiser) = (best.as_ref().map(Cover::weight), optimum(graph.clone(), 1, 0, best.as_ref()));
        assert_eq!([weight(&optimiser), optimiser.upper_bound()], [most; 2], "{graph:?}");
        if let Some(most) = most {
            assert_eq!(weight(&optimum(graph.clone(), 1, most, best.as_ref())), Some(most), "{graph:?}");
            assert_eq!(optimum(graph.clone(), 1, most + 1, best.as_ref()).upper_bound(), Some(most), "{graph:?}");
        }
    }
}

#[test]
fn it_matches_brute_force_with_free_ends_loops_and_required_cells() {
    let is_unordered = |maze: &Maze| !maze.rules().is_in_order() && maze.rules().at_cells().is_empty();
    for maze in random_ruled_mazes(8, 600).filter(is_unordered) {
        let instance = Instance::of(&maze, &Budget::unlimited()).unwrap();
        let found = weight(&optimum(weighted(&instance), 1, 0, None)).map(|steps| steps as usize);
        let steps = |cells: &Vec<Position>| {
            cells.len() - usize::from(!maze.rules().is_loop() || cells[0] == cells[cells.len() - 1])
        };
        assert_eq!(found, routes(&maze).iter().map(steps).max(), "{:?}\n{maze}", maze.rules());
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
        let Some(cells) = usable(&maze, &budget).unwrap().filter(|cells| cells.cells() > 500) else { continue };
        let Corridors { network, corridors, .. } = Corridors::of(&cells, &budget).unwrap();
        let weights: Vec<u32> = corridors.iter().map(|corridor| corridor.steps).collect();
        let plan = Plan::new(&network, &Order::search(&network, 1e5, &budget).unwrap().nodes);
        let (most, edges) = frontier::longest(&plan, &weights, &mut { u64::MAX }, &budget).unwrap().unwrap();

        let graph = Weighted::closing(&network, &weights);
        let used = (0..=weights.len() as u32).map(|edge| edge as usize == weights.len() || edges.contains(&edge));
        let known = Cover::new(&graph, used.collect());
        assert_eq!(weight(&optimum(graph, 2, 0, Some(&known))), Some(most), "\n{maze}");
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
        let instance = Instance::of(&maze, &Budget::unlimited()).unwrap();
        let mut ranks = vec![0usize; route.len()];
        route.iter().enumerate().for_each(|(rank, &at)| ranks[instance.cells.cell_at(at) as usize] = rank);
        let is_used = |(edge, [a, b]): (u32, &[u32; 2])| {
            instance.length(edge) == 0 || ranks[*a as usize].abs_diff(ranks[*b as usize]) == 1
        };
        let graph = weighted(&instance);
        let known = Cover::new(&graph, (0..).zip(&instance.edges).map(is_used).collect());
        assert!(known.is_solution() && 3 * route.len() > side * side, "{} cells", route.len());
        assert_eq!(weight(&optimum(graph, 2, 0, Some(&known))), Some(route.len() as u32 - 1), "\n{maze}");
    }
}
