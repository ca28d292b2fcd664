//! Small weighted graphs with all their cycles, for the tests of the engines that work on them.

use rand::Rng;

use crate::graph::{Cover, Graph};

/// Seeded grids of up to 4x5 with some edges missing, doubled or heavy. A quarter have nothing required, and the
/// others an edge between two corners and perhaps some nodes.
pub fn random_graphs(seed: u64, count: usize) -> impl Iterator<Item = Graph> {
    let mut rng = super::rng(seed);
    (0..count).map(move |index| {
        let (rows, columns, heaviest) = (rng.random_range(2..=4), rng.random_range(2..=5), [1, 1, 6][index % 3]);
        let mut edges = Vec::new();
        for node in 0..rows * columns {
            for next in [(node % columns + 1 < columns).then_some(node + 1), Some(node + columns)].into_iter().flatten()
            {
                let copies = [0, 2, 1][rng.random_range(0..12u32).min(2) as usize];
                edges.extend(std::iter::repeat_n([node, next], if next < rows * columns { copies } else { 0 }));
            }
        }
        edges.push([0, rows * columns - 1]);
        let weights = edges.iter().map(|_| rng.random_range(1..=heaviest)).collect();
        let mut graph = Graph::new((rows * columns) as usize, edges, weights);
        if index % 4 > 0 {
            graph.require_edge(graph.edges.len() as u32 - 1);
            (1..index % 4).for_each(|_| graph.require_node(rng.random_range(0..rows * columns)));
        }
        graph
    })
}

/// Every set of disjoint cycles through all that is required.
pub fn covers(graph: &Graph) -> Vec<Cover> {
    fn extend(graph: &Graph, used: &mut Vec<bool>, covers: &mut Vec<Cover>) {
        let edge = used.len();
        if edge == graph.edges.len() {
            let cover = Cover::new(graph, used.clone());
            return covers
                .extend((0..).zip(&graph.required).all(|(element, &is)| !is || cover.has(element)).then_some(cover));
        }
        for has in [false, true] {
            used.push(has);
            let is_possible = |node: u32| {
                let edges = graph.edges_at(node);
                let degree = edges.iter().filter(|&&edge| used.get(edge as usize) == Some(&true)).count();
                degree <= 2 && (degree != 1 || edges.last() != Some(&(edge as u32)))
            };
            if graph.edges[edge].into_iter().all(is_possible) {
                extend(graph, used, covers);
            }
            used.pop();
        }
    }
    let mut covers = Vec::new();
    extend(graph, &mut Vec::new(), &mut covers);
    covers
}

/// Every simple cycle through all that is required.
pub fn cycles(graph: &Graph) -> Vec<Cover> {
    covers(graph).into_iter().filter(Cover::is_solution).collect()
}
