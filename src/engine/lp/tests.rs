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
        let (mut relaxation, mut subtours) = (Relaxation::new(&graph, &budget).unwrap(), Subtours::default());
        for _ in 0..8 {
            relaxation.solve(&graph, &budget).unwrap();
            let mut found = relaxation.separate(&graph);
            found.extend(blossom::separate(&graph, &relaxation.point, 1000, &budget).unwrap().0);
            found.extend(subtours.separate(&graph, &relaxation.point, floor, 1000, &budget).unwrap().0);
            relaxation.add(found).unwrap();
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

/// The most that the point violates a blossom by, over every set of nodes and every odd set of teeth.
fn worst_violation(graph: &Graph, point: &[f32]) -> f32 {
    let violation = |set: u32| {
        let boundary = graph.edges.iter().zip(point).filter(|([a, b], _)| (set >> a ^ set >> b) & 1 == 1);
        // The distances to the nearest even set of teeth so far, and to the nearest odd one.
        let step = |[even, odd]: [f32; 2], (_, &value): (_, &f32)| {
            [(even + value).min(odd + 1.0 - value), (odd + value).min(even + 1.0 - value)]
        };
        1.0 - boundary.fold([0.0, f32::INFINITY], step)[1]
    };
    (1..1 << (graph.nodes() - 1)).map(violation).fold(0.0, f32::max)
}

#[test]
fn rounds_of_blossoms_leave_none_that_brute_force_finds() {
    let (budget, mut violated) = (Budget::unlimited(), 0);
    for graph in cycles::random_graphs(3, 1000).filter(|graph| graph.nodes() <= 15 && !cycles::covers(graph).is_empty())
    {
        let mut relaxation = Relaxation::new(&graph, &budget).unwrap();
        for _ in 0..4 {
            (0..3).for_each(|_| relaxation.solve(&graph, &budget).unwrap());
            let mut found = relaxation.separate(&graph);
            found.extend(blossom::separate(&graph, &relaxation.point, 1000, &budget).unwrap().0);
            if found.is_empty() {
                assert!(worst_violation(&graph, &relaxation.point) < 0.3, "{graph:?}\n{:?}", relaxation.point);
                break;
            }
            assert!(found.iter().all(|cut| cut.slack_at(&relaxation.point) < 0.0));
            violated += u32::from(found.iter().any(|cut| matches!(cut.evidence, Evidence::Blossom)));
            relaxation.add(found).unwrap();
        }
    }
    assert!(violated > 100, "only {violated} points violated a blossom");
}
