use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::budget::Budget;
use crate::engine::lp::{Relaxation, Subtours, blossom};
use crate::graph::{Cover, Graph, Losses};
use crate::testing::{self, cycles};

/// Losses with some cuts that hold for all cycles.
fn losses(graph: &Graph, budget: &Budget) -> Losses {
    let mut relaxation = Relaxation::new(graph, budget).unwrap();
    for _ in 0..3 {
        relaxation.solve(graph, budget).unwrap();
        let mut found = relaxation.separate(graph);
        found.extend(blossom::separate(graph, &relaxation.point, 1000, budget).unwrap().0);
        found.extend(Subtours::default().separate(graph, &relaxation.point, 0, 1000, budget).unwrap().0);
        relaxation.add(found).unwrap();
    }
    relaxation.losses(graph)
}

fn patched(graph: &Graph, cover: &Cover, patch: Vec<u32>) -> Cover {
    let mut cover = cover.clone();
    assert_eq!(cover.apply(graph, &[patch]), [true]);
    cover
}

#[test]
fn a_repair_finds_the_heaviest_cycle_that_differs_only_in_its_window() {
    let (budget, mut rng, mut gains) = (Budget::unlimited(), testing::rng(3), 0);
    for graph in cycles::random_graphs(3, 400).filter(|graph| graph.required.contains(&true)) {
        let (cycles, losses) = (cycles::cycles(&graph), losses(&graph, &budget));
        let Some(cover) = cycles.choose(&mut rng) else { continue };
        let repair = Repair { graph: &graph, cover, losses: &losses, stride: 1, ticks: u64::MAX };
        let weight = |patch: Option<Vec<u32>>| {
            let cycle = patched(&graph, cover, patch.unwrap_or_default());
            assert!(cycle.is_solution());
            cycle.weight()
        };
        let whole = repair.whole(cover.weight() + 1, &budget).unwrap();
        assert!(whole.is_exhausted);
        assert_eq!(Some(weight(whole.patch)), cycles.iter().map(Cover::weight).max(), "{graph:?}");

        let nodes = Picker::new(&graph).around(&[rng.random_range(0..graph.nodes() as u32)], rng.random_range(4..16));
        let is_inner = |edge: u32| graph.edges[edge as usize].iter().all(|node| nodes.contains(node));
        let is_near = |cycle: &&Cover| {
            (0..graph.edges.len() as u32).all(|edge| is_inner(edge) || cycle.has(edge) == cover.has(edge))
        };
        // A cycle that has just one node in the neighbourhood cannot be changed there.
        if nodes.iter().filter(|&&node| cover.has(graph.element_of(node))).count() > 1 {
            let best = weight(repair.neighbourhood(&nodes, 1, &budget).unwrap().patch);
            assert_eq!(Some(best), cycles.iter().filter(is_near).map(Cover::weight).max(), "{nodes:?} of {graph:?}");
            gains += u32::from(best > cover.weight());
        }
    }
    assert!(gains > 50, "only {gains} neighbourhoods gained");
}

#[test]
fn every_cycle_keeps_the_cuts_of_cores() {
    cov_mark::check!(core_has_a_cut);
    let (budget, mut rng, mut found) = (Budget::unlimited(), testing::rng(4), 0);
    for graph in cycles::random_graphs(4, 500) {
        let (mut cycles, losses, floor) = (cycles::cycles(&graph), losses(&graph, &budget), graph.nodes() as u32 / 2);
        cycles.retain(|cycle| cycle.weight() >= floor);
        // Halfway between two covers there is much that is tight, and often no cycle.
        let covers = cycles::covers(&graph);
        let Some((a, b)) = covers.choose(&mut rng).zip(covers.choose(&mut rng)) else { continue };
        let point: Vec<f32> = (0..graph.elements() as u32)
            .map(|element| (f32::from(a.has(element)) + f32::from(b.has(element))) / 2.0)
            .collect();
        let neighbourhood =
            Picker::new(&graph).around(&[rng.random_range(0..graph.nodes() as u32)], rng.random_range(4..14));
        let neighbourhood =
            Some(neighbourhood).filter(|neighbourhood| !graph.may_hold_cycle(neighbourhood, graph.root(), floor));
        for nodes in neighbourhood.into_iter().chain([(0..graph.nodes() as u32).collect()]) {
            for cut in cores(&graph, &nodes, (&point, &losses), a, 1 << 30, &budget).unwrap().0 {
                assert!(cut.slack_at(&point) < 0.0);
                for slack in cycles.iter().map(|cycle| cut.slack(|element| cycle.has(element))) {
                    assert!(slack >= 0 && slack % cut.unit == 0, "{cut:?}\n{graph:?}");
                }
                found += 1;
            }
        }
    }
    assert!(found > 100, "only {found} cores");
}
