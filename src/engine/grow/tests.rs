use super::*;
use crate::budget::Budget;
use crate::graph::{Chain, Corridors, EdgeSet, Faces, Graph, usable};
use crate::model::Maze;
use crate::testing::{self, random_mazes};

fn prepared(maze: &Maze, budget: &Budget) -> Option<(Graph, Faces, EdgeSet)> {
    let graph = usable(maze, budget).unwrap().filter(|graph| graph.cells() > 1)?;
    let chain = Chain::find(&graph.next, graph.start, graph.goal, budget).unwrap()?;
    let (faces, shortest) = (Faces::of(&graph, &chain, budget).unwrap(), testing::shortest_edge_set(maze, &graph));
    Some((graph, faces, shortest))
}

fn assert_route(maze: &Maze, graph: &Graph, route: &EdgeSet) {
    maze.check(route.moves(graph), Some(route.steps.into())).unwrap();
}

#[test]
fn flips_pass_only_lengths_that_have_a_route_and_find_nearly_all() {
    let (budget, mut found, mut all) = (Budget::unlimited(), 0, 0);
    for maze in random_mazes(1, 600, 2..=5) {
        let Some((graph, faces, shortest)) = prepared(&maze, &budget) else { continue };
        let (mut route, truth) = (Flipper::new(&graph, &faces, &shortest, &budget).unwrap(), testing::lengths(&maze));
        let mut annealer = Annealer::new(0);
        annealer.set_heat(0.6);
        for target in 0..graph.cells() as u32 {
            annealer.run(&mut route, target, 500, &budget).unwrap();
            assert_route(&maze, &graph, route.edge_set());
        }
        let had: Vec<u32> = (0..64).filter(|&steps| route.has_had(steps)).collect();
        assert!(had.iter().all(|&steps| truth.contains(&steps.into())), "\n{maze}");
        (found, all) = (found + had.len(), all + truth.len());
    }
    assert!(100 * found >= 95 * all, "{found} of {all}");
}

#[test]
fn detours_lead_into_regions_that_flips_cannot_enter() {
    let (budget, mut rng, mut spread, mut detoured) = (Budget::unlimited(), testing::rng(2), 0, 0);
    for _ in 0..30 {
        let maze = testing::random_maze(&mut rng, 50, 50, 0.25, 0.05);
        let Some((graph, faces, shortest)) = prepared(&maze, &budget) else { continue };
        for target in [shortest.steps + 100, u32::MAX] {
            let mut route = Flipper::new(&graph, &faces, &shortest, &budget).unwrap();
            route.spread_everywhere(target, &budget).unwrap();
            spread += route.steps();
            (0..4).for_each(|_| route.take_detours(target, &budget).unwrap());
            detoured += route.steps();
            assert!(route.steps() <= target);
            assert_route(&maze, &graph, route.edge_set());
        }
    }
    assert!(detoured > spread, "{spread} steps, then {detoured}");
}

#[test]
fn a_window_over_the_whole_maze_finds_every_length() {
    let budget = Budget::unlimited();
    for maze in random_mazes(3, 300, 2..=5) {
        let Some((graph, _, shortest)) = prepared(&maze, &budget) else { continue };
        let corridors = Corridors::of(&graph, &budget).unwrap();
        let mut incumbent = Incumbent::along(&corridors, &shortest, &budget).unwrap();
        for steps in testing::lengths(&maze).into_iter().rev() {
            Windows::new(steps).improve(&mut incumbent, steps as u32, 20_000, &budget).unwrap();
            assert_eq!(u64::from(incumbent.steps()), steps, "\n{maze}");
            assert_route(&maze, &graph, &corridors.edge_set(&graph, incumbent.edges()));
        }
    }
}

#[test]
fn windows_within_tiles_keep_a_route_and_lengthen_it() {
    let budget = Budget::unlimited();
    let maze = testing::random_maze(&mut testing::rng(4), 130, 130, 0.1, 0.02);
    let (graph, faces, shortest) = prepared(&maze, &budget).unwrap();
    let mut route = Flipper::new(&graph, &faces, &shortest, &budget).unwrap();
    route.spread_everywhere(u32::MAX, &budget).unwrap();
    let corridors = Corridors::of(&graph, &budget).unwrap();
    let mut incumbent = Incumbent::along(&corridors, route.edge_set(), &budget).unwrap();
    Windows::new(0).improve(&mut incumbent, u32::MAX, 2_000_000, &budget).unwrap();
    assert!(incumbent.steps() > route.steps());
    assert_route(&maze, &graph, &corridors.edge_set(&graph, incumbent.edges()));
}
