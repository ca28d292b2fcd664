use rand::seq::SliceRandom;

use super::*;
use crate::budget::Budget;
use crate::engine::checked;
use crate::graph::LengthSet;
use crate::presolve::Corridors;
use crate::testing;
use crate::testing::rules::{random_mazes_with_rules, random_mazes_with_terrain, routes};

#[test]
fn every_value_matches_brute_force_in_any_order_and_state_size() {
    let (budget, mut rng) = (Budget::unlimited(), testing::rng(1));
    let mazes = random_mazes_with_rules(2, 700).chain(random_mazes_with_terrain(2, 700));
    for (index, maze) in mazes.filter(|maze| maze.rules().most_steps().is_none()).enumerate() {
        let Some(presolved) = testing::presolved(&maze) else { continue };
        let corridors = Corridors::of(&presolved.instance, &budget).unwrap();
        let (graph, truth) =
            (&corridors.graph, Vec::from_iter(routes(&maze).iter().map(|route| route.len() as u32 - 1)));
        let mut order = Order::search(graph, 1e9, &budget).unwrap().nodes;
        if index % 2 == 0 && order.len() < 12 {
            order.shuffle(&mut rng);
        }
        let mut plan = Plan::new(graph, &order, &budget).unwrap();
        plan.width = plan.width.max([0, 20, 30][index % 3]);
        let (mut sweep, mut counts, mut total) =
            (Sweep::new(graph, &plan, u64::MAX, u64::MAX, &budget).unwrap(), vec![1], 0);
        for step in &plan.steps {
            let layer = sweep.advance(step, |_, _| true).unwrap();
            let mut next = vec![0; layer.states];
            layer
                .arcs
                .iter()
                .for_each(|arc| *next.get_mut(arc.to as usize).unwrap_or(&mut total) += counts[arc.from()]);
            counts = next;
        }
        assert_eq!(total, truth.len(), "\n{maze}");

        let steps_of = |edges: Vec<u32>| {
            checked(&maze, &presolved.instance, &corridors.route(&presolved.instance, edges)).unwrap().steps() as u32
        };
        let extremes = [-1, 1].map(|sign| heaviest(graph, &plan, sign, u64::MAX, &budget).unwrap().map(steps_of));
        assert_eq!(extremes, [truth.iter().copied().min(), truth.iter().copied().max()], "\n{maze}");
        let (sets, most) = (graph.weights.iter().map(|&steps| LengthSet::single(steps)).collect(), index as u32 % 20);
        let mut table = Table::new(graph, &order, sets, most, index % 2 == 0, &budget).unwrap();
        let lengths = (0..).find_map(|pause| table.fill(500 * pause, &budget).ok()).unwrap();
        assert!((0..20).all(|steps| lengths.contains(steps) == (steps <= most && truth.contains(&steps))), "\n{maze}");
        for steps in lengths.iter() {
            assert_eq!(
                steps_of(table.route(graph, steps, &budget).unwrap().into_iter().map(|(edge, _)| edge).collect()),
                steps
            );
        }
    }
}

#[test]
fn searched_orders_hold_every_node_once_and_beat_a_sweep_by_rows() {
    let (budget, mut rng) = (Budget::unlimited(), testing::rng(3));
    let mazes = std::iter::repeat_with(|| testing::presolved(&testing::random_maze(&mut rng, 30, 30, 0.28, 0.0)));
    for presolved in mazes.flatten().filter(|presolved| presolved.instance.cells() > 400).take(3) {
        let graph = Corridors::of(&presolved.instance, &budget).unwrap().graph;
        let (by_rows, mut order) =
            (Vec::from_iter(0..graph.nodes() as u32), Order::search(&graph, 1e7, &budget).unwrap().nodes);
        assert!(
            Plan::new(&graph, &order, &budget).unwrap().width < Plan::new(&graph, &by_rows, &budget).unwrap().width
        );
        order.sort_unstable();
        assert_eq!(order, by_rows);
    }
}
