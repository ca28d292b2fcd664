use rand::Rng;

use super::*;
use crate::graph::Cover;
use crate::testing::{self, cycles};

#[test]
fn verdicts_and_cores_match_brute_force() {
    cov_mark::check!(subtour_encloses_a_hole);
    cov_mark::check!(node_beside_the_closed_cycle);
    cov_mark::check!(loop_with_a_third_edge);
    cov_mark::check!(learned_constraints_are_forgotten);
    let (budget, mut rng, mut verdicts) = (Budget::unlimited(), testing::rng(1), [0; 2]);
    for graph in cycles::random_graphs(1, 600).map(Arc::new) {
        let mut literal = || Literal::new(rng.random_range(0..graph.elements() as u32), rng.random_bool(0.6));
        let holds = |cover: &Cover, literal: Literal| cover.has(literal.variable() as u32) == literal.value();
        let mut terms: Vec<(Literal, i32)> = [3, -2, 1, 1, 2, -1].map(|coefficient| (literal(), coefficient)).into();
        terms.sort_unstable();
        terms.dedup_by_key(|term| term.0.variable());
        let floor = graph.nodes() as u32 / 2;

        let mut solver = Cdcl::new(&graph, graph.nodes() as u32, &budget).unwrap();
        solver.most_clauses = 2;
        solver.add_linear(terms.iter().copied(), 1);
        let weights = (0..).zip(&graph.weights).map(|(edge, &weight)| (Literal::new(edge, true), weight as i32));
        solver.add_linear(weights, floor as i32);
        let mut truth = cycles::cycles(&graph);
        truth.retain(|cycle| {
            cycle.weight() >= floor
                && terms.iter().filter(|term| holds(cycle, term.0)).map(|term| term.1).sum::<i32>() >= 1
        });

        for count in [3, 0, 6, 2, 4] {
            let mut assumed: Vec<Literal> = (0..count).map(|_| literal()).collect();
            assumed.sort_unstable();
            assumed.dedup_by_key(|literal| literal.variable());
            let keeps = |cycle: &Cover, literals: &[Literal]| literals.iter().all(|&literal| holds(cycle, literal));
            match solver.solve(&assumed, Patience::ticks(u64::MAX), &budget).unwrap() {
                Verdict::Satisfiable => {
                    let used: Vec<bool> = (0..graph.edges.len() as u32).map(|edge| solver.value(edge)).collect();
                    assert!(truth.iter().any(|cycle| cycle.used() == used && keeps(cycle, &assumed)), "{graph:?}");
                    verdicts[0] += 1;
                }
                Verdict::Core(core) => {
                    assert!(core.iter().all(|literal| assumed.contains(literal)));
                    assert!(!truth.iter().any(|cycle| keeps(cycle, &core)), "{graph:?}");
                    verdicts[1] += 1;
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}
