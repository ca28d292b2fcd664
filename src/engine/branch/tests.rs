use super::*;
use crate::engine::frontier::{self, Order, Plan};
use crate::graph::{Corridors, usable};
use crate::model::Maze;
use crate::testing::{self, random_mazes};

/// The longest route's steps, from a shortest one and with restarts on the way.
fn longest(maze: &Maze, budget: &Budget) -> Option<(Corridors, u32)> {
    let graph = usable(maze, budget).unwrap().filter(|graph| graph.cells() > 1)?;
    let corridors = Corridors::of(&graph, budget).unwrap();
    let mut best = Incumbent::along(&corridors, &testing::shortest_edge_set(maze, &graph), budget).unwrap();
    let mut brancher = Brancher::new(&best, 2, budget).unwrap();
    let mut bounds = Vec::new();
    for effort in (8..).map(|power| 1 << power).take(30) {
        brancher.run(&mut best, effort, budget).unwrap();
        bounds.push(brancher.bound(&best));
        brancher.restart(&best);
    }
    assert!(bounds.is_sorted_by(|a, b| a >= b) && bounds.ends_with(&[best.steps()]), "{bounds:?}\n{maze}");
    maze.check(corridors.edge_set(&graph, best.edges()).moves(&graph), Some(best.steps().into())).unwrap();
    Some((corridors, best.steps()))
}

#[test]
fn the_longest_route_is_that_of_brute_force() {
    let budget = Budget::unlimited();
    for maze in random_mazes(1, 1500, 1..=5) {
        let Some((_, steps)) = longest(&maze, &budget) else { continue };
        assert_eq!(Some(&steps.into()), testing::lengths(&maze).last(), "\n{maze}");
    }
}

#[test]
fn the_longest_route_is_that_of_the_frontier_programme() {
    let budget = Budget::unlimited();
    for maze in random_mazes(2, 200, 7..=10) {
        let Some((corridors, steps)) = longest(&maze, &budget) else { continue };
        let plan = Plan::new(&corridors.network, &Order::search(&corridors.network, 1e6, &budget).unwrap().nodes);
        let weights: Vec<u32> = corridors.corridors.iter().map(|corridor| corridor.steps).collect();
        let (truth, _) = frontier::longest(&plan, &weights, &mut { u64::MAX }, &budget).unwrap().unwrap();
        assert_eq!(steps, truth, "\n{maze}");
    }
}
