use super::*;
use crate::budget::Budget;
use crate::graph::{Chain, Corridors, EdgeSet, Faces, Graph, usable};
use crate::model::{Maze, Position};
use crate::practice::Generator;
use crate::solver::Solver;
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

#[test]
fn reconnecting_keeps_a_route_through_the_same_cells() {
    let (budget, mut scratch, mut changed) = (Budget::unlimited(), reconnect::Loop::default(), 0);
    for maze in random_mazes(5, 300, 4..=9) {
        let Some((graph, faces, shortest)) = prepared(&maze, &budget) else { continue };
        let mut route = Flipper::new(&graph, &faces, &shortest, &budget).unwrap();
        route.spread_everywhere(u32::MAX, &budget).unwrap();
        let cells = |route: &EdgeSet| route.sides.iter().map(|&sides| sides != 0).collect::<Vec<_>>();
        for (cell, choice) in (0..graph.cells() as u32).flat_map(|cell| (0..8).map(move |choice| (cell, choice))) {
            let (before, along) = (route.edge_set().clone(), choice / 2);
            if before.has(cell, along) {
                route.reconnect((cell, along), along ^ 2 ^ (choice % 2), &mut scratch, cell.wrapping_mul(0x9e37_79b9));
                assert_route(&maze, &graph, route.edge_set());
                assert_eq!(cells(route.edge_set()), cells(&before));
                changed += usize::from(route.edge_set().sides != before.sides);
            }
        }
    }
    assert!(changed > 100, "{changed} routes changed");
}

#[test]
fn stirring_takes_in_cells_that_spreading_left_out() {
    let (budget, mut rng, mut spread, mut stirred) = (Budget::unlimited(), testing::rng(6), 0, 0);
    for _ in 0..20 {
        let maze = testing::random_maze(&mut rng, 30, 30, 0.1, 0.02);
        let Some((graph, faces, shortest)) = prepared(&maze, &budget) else { continue };
        let (mut route, mut annealer) = (Flipper::new(&graph, &faces, &shortest, &budget).unwrap(), Annealer::new(0));
        route.spread_everywhere(u32::MAX, &budget).unwrap();
        spread += route.steps();
        annealer.set_heat(0.0);
        annealer.stir(&mut route, u32::MAX, 200_000, &budget).unwrap();
        stirred += route.steps();
        assert_route(&maze, &graph, route.edge_set());
    }
    assert!(stirred > spread, "{spread} steps, then {stirred}");
}

#[test]
fn a_plan_of_rooms_gives_a_route() {
    let (budget, mut planned) = (Budget::unlimited(), 0);
    for seed in 0..40 {
        let mut maze = Generator::new(35, 35).rooms(5).seed(seed).generate(&Solver::new()).unwrap();
        let inner = |shift: u64| Position::new((seed * shift % 6 * 6) as usize, (seed / shift % 6 * 6 + 2) as usize);
        if seed % 2 == 1 {
            maze.set_ends(inner(1), inner(5)).unwrap();
        }
        let Some((graph, faces, shortest)) = prepared(&maze, &budget) else { continue };
        let corridors = Corridors::of(&graph, &budget).unwrap();
        let Some(mut rooms) = Rooms::of(&graph, &faces, &corridors, &shortest, &budget).unwrap() else { continue };
        let first = rooms.route(&graph, &corridors, &budget).unwrap();
        Windows::new(0).improve(&mut rooms.plan, u32::MAX, 50_000, &budget).unwrap();
        let better = rooms.route(&graph, &corridors, &budget).unwrap();
        assert_route(&maze, &graph, &first);
        assert_route(&maze, &graph, &better);
        planned += usize::from(better.steps > first.steps);
    }
    assert!(planned >= 10, "{planned} plans were improved");
}
