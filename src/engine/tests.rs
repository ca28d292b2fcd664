//! All the engines against each other, on mazes that are too large for brute force.

use std::collections::BTreeSet;

use super::backtrack::Backtracker;
use super::bound::{colour_bound, maximum_flow, modulus};
use super::frontier::{self, Order, Plan};
use super::grow::{Annealer, Flipper};
use crate::budget::Budget;
use crate::graph::{Chain, Corridors, EdgeSet, Faces, Graph, LengthSet, usable};
use crate::solver::Solver;
use crate::testing::{self, random_mazes};

/// Every length, from one plain sweep.
fn swept(corridors: &Corridors, budget: &Budget) -> BTreeSet<u32> {
    let plan = Plan::new(&corridors.network, &Order::search(&corridors.network, 1e6, budget).unwrap().nodes);
    let sets: Vec<LengthSet> = corridors.corridors.iter().map(|corridor| LengthSet::single(corridor.steps)).collect();
    let sets: Vec<&LengthSet> = sets.iter().collect();
    frontier::lengths(&plan, &sets, u32::MAX, &mut { u64::MAX }, budget).unwrap().iter().collect()
}

/// The lengths that annealing passes on its way up.
fn grown(graph: &Graph, faces: &Faces, shortest: &EdgeSet, budget: &Budget) -> BTreeSet<u32> {
    let (mut route, mut annealer) = (Flipper::new(graph, faces, shortest, budget).unwrap(), Annealer::new(0));
    annealer.set_heat(0.3);
    annealer.run(&mut route, u32::MAX, 20_000, budget).unwrap();
    (0..graph.cells() as u32).filter(|&steps| route.has_had(steps)).collect()
}

#[test]
fn every_engine_agrees_with_the_frontier_programme() {
    let (budget, mut backtracked) = (Budget::unlimited(), [0, 0]);
    for maze in random_mazes(1, 80, 7..=11) {
        let Some(graph) = usable(&maze, &budget).unwrap().filter(|graph| graph.cells() > 1) else { continue };
        let chain = Chain::find(&graph.next, graph.start, graph.goal, &budget).unwrap().unwrap();
        let (corridors, shortest) =
            (Corridors::of(&graph, &budget).unwrap(), testing::shortest_edge_set(&maze, &graph));
        let truth = swept(&corridors, &budget);
        let top = *truth.last().unwrap();
        assert_eq!(truth.first(), Some(&shortest.steps), "\n{maze}");

        let stride = modulus(&corridors, &chain, &graph.distances(graph.start, &budget).unwrap());
        assert!(truth.iter().all(|steps| (steps - shortest.steps).is_multiple_of(stride)), "\n{maze}");
        assert!(top <= colour_bound(&graph, &chain), "\n{maze}");
        assert!(top <= maximum_flow(&graph, shortest.clone(), &budget).unwrap().steps, "\n{maze}");

        let passed = grown(&graph, &Faces::of(&graph, &chain, &budget).unwrap(), &shortest, &budget);
        assert!(passed.is_subset(&truth), "\n{maze}");

        for steps in [shortest.steps + 2, shortest.steps + 4, top, top + 2] {
            if let Ok(route) = Backtracker::new(&graph, steps, &budget).unwrap().run(&graph, 200_000, &budget) {
                assert_eq!(route.is_some(), truth.contains(&steps), "{steps} steps\n{maze}");
                backtracked[usize::from(route.is_some())] += 1;
            }
        }

        // These take the engine for 8x8, all reductions, and the counting sweeps.
        let (solver, truth) = (Solver::new(), truth.into_iter().map(u64::from));
        let (counts, truth) = (solver.count_by_length(&maze).yes().unwrap(), truth.collect::<Vec<_>>());
        assert!(counts.iter().map(|(steps, _)| steps).eq(truth.iter().copied()), "\n{maze}");
        assert!(solver.lengths(&maze).found().eq(truth.iter().copied()), "\n{maze}");
        for steps in u64::from(top.saturating_sub(4))..=u64::from(top + 2) {
            assert_eq!(solver.exact_in_brief(&maze, steps).yes().is_some(), truth.contains(&steps), "\n{maze}");
        }
    }
    assert!(backtracked.iter().all(|&decided| decided > 20), "{backtracked:?}");
}
