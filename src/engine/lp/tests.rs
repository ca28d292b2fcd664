use super::*;
use crate::testing::cycles;

#[test]
fn the_losses_of_every_cycle_add_up_and_the_bound_is_mostly_tight() {
    let (budget, mut graphs, mut tight, mut cuts) = (Budget::unlimited(), 0, 0, 0);
    for graph in cycles::random_graphs(2, 400) {
        let mut cycles = cycles::cycles(&graph);
        let Some(most) = cycles.iter().map(|cycle| cycle.weight()).max() else { continue };
        let floor = most - most / 4;
        cycles.retain(|cycle| cycle.weight() >= floor);
        let mut relaxation = Relaxation::new(&graph, &budget).unwrap();
        for _ in 0..6 {
            let found = relaxation.advance(&graph, floor, 1000, &budget).unwrap();
            relaxation.add(&graph, found).unwrap();
            let losses = relaxation.losses(&graph);
            for cycle in &cycles {
                let mut loss: i64 =
                    (0..graph.elements() as u32).map(|element| losses.of_element(element, cycle.has(element))).sum();
                for (cut, multiplier) in &losses.cuts {
                    let slack = cut.slack(|element| cycle.has(element));
                    assert!(slack >= 0 && slack % cut.unit == 0, "{cut:?}\n{graph:?}");
                    loss += multiplier * i64::from(slack);
                }
                assert_eq!(loss, losses.allowance(cycle.weight()));
            }
        }
        let losses = relaxation.losses(&graph);
        (graphs, tight, cuts) =
            (graphs + 1, tight + u32::from(losses.allowance(most + 1) < 0), cuts + losses.cuts.len());
    }
    assert!(10 * tight > 8 * graphs && cuts > 100, "{tight} of {graphs} tight, with {cuts} cuts");
}
