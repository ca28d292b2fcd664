use rand::seq::SliceRandom;

use super::*;
use crate::budget::Budget;
use crate::graph::{Corridors, LengthSet, usable};
use crate::testing::{self, random_mazes};

fn count(plan: &Plan, budget: &Budget) -> u64 {
    let (mut sweep, mut counts, mut total) = (Sweep::new(plan, u64::MAX, budget).unwrap(), vec![1], 0);
    for step in &plan.steps {
        let layer = sweep.advance(step, |_, _| true).unwrap();
        let mut next = vec![0; layer.states];
        for arc in &layer.arcs {
            *next.get_mut(arc.to as usize).unwrap_or(&mut total) += counts[arc.from()];
        }
        counts = next;
    }
    total
}

#[test]
fn every_value_matches_brute_force_in_any_order_and_state_size() {
    let (budget, mut rng) = (Budget::unlimited(), testing::rng(1));
    for (index, maze) in random_mazes(2, 1500, 1..=5).filter(|maze| maze.start() != maze.goal()).enumerate() {
        let Some(graph) = usable(&maze, &budget).unwrap() else { continue };
        let corridors = Corridors::of(&graph, &budget).unwrap();
        let mut order = Order::search(&corridors.network, 1e9, &budget).unwrap().nodes;
        if index % 2 == 0 && order.len() < 16 {
            order.shuffle(&mut rng);
        }
        let mut plan = Plan::new(&corridors.network, &order);
        plan.width = plan.width.max([0, 20, 30][index % 3]);
        let truth = testing::counts_by_length(&maze);
        assert_eq!(count(&plan, &budget), truth.values().sum::<u64>(), "\n{maze}");
        let assert_route = |edges: Vec<u32>, steps: u32| {
            maze.check(corridors.edge_set(&graph, edges).moves(&graph), Some(steps.into())).unwrap();
        };

        let weights: Vec<u32> = corridors.corridors.iter().map(|corridor| corridor.steps).collect();
        let (most, edges) = longest(&plan, &weights, &mut { u64::MAX }, &budget).unwrap().unwrap();
        assert_eq!(Some(&most.into()), truth.keys().last());
        assert_route(edges, most);

        let sets: Vec<LengthSet> = weights.iter().map(|&steps| LengthSet::single(steps)).collect();
        let sets: Vec<&LengthSet> = sets.iter().collect();
        let short = lengths(&plan, &sets, most * 2 / 3, &mut { u64::MAX }, &budget).unwrap();
        assert!(
            short.iter().map(u64::from).eq(truth.keys().copied().filter(|&steps| steps <= u64::from(most * 2 / 3)))
        );
        let table = Table::new(&plan, &sets, u32::MAX, &mut { u64::MAX }, &budget).unwrap();
        for steps in 0..=most + 1 {
            let route = table.route(steps, &budget).unwrap();
            assert_eq!([route.is_some(), table.lengths.contains(steps)], [truth.contains_key(&steps.into()); 2]);
            if let Some(route) = route {
                assert_route(route.into_iter().map(|(edge, _)| edge).collect(), steps);
            }
        }
    }
}

#[test]
fn searched_orders_hold_every_node_once_and_beat_a_sweep_by_rows() {
    let (budget, mut rng) = (Budget::unlimited(), testing::rng(3));
    let graphs =
        std::iter::repeat_with(|| usable(&testing::random_maze(&mut rng, 30, 30, 0.28, 0.0), &budget).unwrap());
    for graph in graphs.flatten().filter(|graph| graph.cells() > 400).take(3) {
        let network = Corridors::of(&graph, &budget).unwrap().network;
        let by_rows: Vec<u32> = (0..network.nodes() as u32).collect();
        let mut order = Order::search(&network, 1e7, &budget).unwrap().nodes;
        assert!(Plan::new(&network, &order).width < Plan::new(&network, &by_rows).width);
        order.sort_unstable();
        assert_eq!(order, by_rows);
    }
}
