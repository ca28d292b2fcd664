use super::*;
use crate::budget::Budget;
use crate::graph::{Chain, Corridors, EdgeSet, usable};
use crate::model::Maze;
use crate::testing::{self, random_mazes};

/// The colour bound, the flow bound and the modulus.
fn bounds(maze: &Maze) -> Option<[u64; 3]> {
    let budget = Budget::unlimited();
    let graph = usable(maze, &budget).unwrap().filter(|graph| graph.cells() > 1)?;
    let chain = Chain::find(&graph.next, graph.start, graph.goal, &budget).unwrap()?;
    let distances = graph.distances(graph.start, &budget).unwrap();
    let modulus = modulus(&Corridors::of(&graph, &budget).unwrap(), &chain, &distances);
    Some(
        [colour_bound(&graph, &chain), maximum_flow(&graph, EdgeSet::empty(&graph), &budget).unwrap().steps, modulus]
            .map(u64::from),
    )
}

#[test]
fn no_bound_excludes_a_route() {
    for maze in random_mazes(2, 3000, 1..=5).chain(testing::sparse_mazes(1, 1000)) {
        let Some([colour, flow, modulus]) = bounds(&maze) else { continue };
        let lengths = testing::lengths(&maze);
        for steps in &lengths {
            assert!(*steps <= colour.min(flow), "\n{maze}");
            assert!((steps - lengths.first().unwrap()).is_multiple_of(modulus), "modulo {modulus}\n{maze}");
        }
    }
}

#[test]
fn the_bounds_are_tight_where_they_should_be() {
    let of = |text: &str| bounds(&text.parse().unwrap()).unwrap();
    assert_eq!(of("S...\n....\n....\n...D"), [14, 14, 2]);
    assert_eq!(of("S....\n.X.X.\n.....\n.X.X.\n....D")[2], 4);
    assert_eq!(of("S..\n.X.\n..D")[2], 0);
    assert_eq!(of("S.D\n.X.\n.X.\n...")[2], 6);
}
