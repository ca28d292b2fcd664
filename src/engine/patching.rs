//! Changes to a cover that need no search: joining cycles across squares, and taking over the better parts of another.

use crate::graph::{Cover, Graph, NONE, UnionFind};

/// Joins cycles wherever two run side by side and that loses nothing (Karp's patching). It takes linear time.
///
/// ```text
/// --a---c--      --a   c--
///            ->    |   |
/// --b---d--      --b   d--
/// ```
pub(crate) fn join_across_squares(graph: &Graph, cover: &Cover) -> Cover {
    let (mut used, mut joined) = (cover.used().to_vec(), UnionFind::new(cover.cycles().len()));
    let weight = |edges: [u32; 2]| edges.map(|edge| graph.weights[edge as usize]).iter().sum::<u32>();
    for (ab, &[a, b]) in (0..).zip(&graph.edges) {
        let cycles = [a, b].map(|node| cover.place(node).cycle);
        if cycles.contains(&NONE) || joined.find(cycles[0]) == joined.find(cycles[1]) || graph.is_hub(b) {
            continue;
        }
        let removable = |node: u32| {
            graph
                .neighbours(node)
                .filter(|&(edge, next)| used[edge as usize] && !graph.required[edge as usize] && !graph.is_hub(next))
        };
        let mut squares = removable(a).flat_map(|(ac, c)| {
            removable(b).flat_map(move |(bd, d)| {
                graph.neighbours(c).filter(move |&(_, next)| next == d).map(move |(cd, _)| ([ab, cd], [ac, bd]))
            })
        });
        if let Some((added, removed)) = squares.find(|&(added, removed)| weight(added) >= weight(removed)) {
            drop(squares);
            added.into_iter().chain(removed).for_each(|edge| used[edge as usize] ^= true);
            joined.unite(cycles[0], cycles[1]);
        }
    }
    Cover::new(graph, used)
}

/// Takes each connected part of the difference in which `other` is heavier, if it makes no more cycles (the partition
/// crossover of Whitley, Hains and Howe).
pub(crate) fn cross_over(graph: &Graph, cover: &mut Cover, other: &Cover) {
    let differing: Vec<u32> =
        (0..graph.edges.len() as u32).filter(|&edge| cover.has(edge) != other.has(edge)).collect();
    let mut parts = UnionFind::new(graph.nodes());
    differing.iter().map(|&edge| graph.edges[edge as usize]).for_each(|[a, b]| parts.unite(a, b));
    let mut by_part: Vec<(u32, u32)> =
        differing.into_iter().map(|edge| (parts.find(graph.edges[edge as usize][0]), edge)).collect();
    by_part.sort_unstable();
    let gain = |edge: u32| i64::from(graph.weights[edge as usize]) * if other.has(edge) { 1 } else { -1 };
    let patches = by_part.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|entry| entry.1).collect::<Vec<_>>());
    let patches: Vec<_> = patches.filter(|patch| patch.iter().map(|&edge| gain(edge)).sum::<i64>() > 0).collect();
    cover.apply(graph, &patches);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cycles;

    #[test]
    fn neither_loses_weight_nor_makes_cycles() {
        cov_mark::check!(patch_would_make_a_loop);
        let (mut joined, mut crossed) = (0, 0);
        for graph in cycles::random_graphs(6, 100) {
            let covers = cycles::covers(&graph);
            let is_no_worse = |new: &Cover, old: &Cover| {
                let is_cover = covers.iter().any(|cover| cover.used() == new.used());
                is_cover && new.weight() >= old.weight() && new.cycles().len() <= old.cycles().len()
            };
            for (cover, other) in covers.iter().zip(covers.iter().rev()).step_by(covers.len() / 20 + 1) {
                let (patched, mut child) = (join_across_squares(&graph, cover), cover.clone());
                cross_over(&graph, &mut child, other);
                assert!(is_no_worse(&patched, cover) && is_no_worse(&child, cover), "{graph:?}");
                joined += cover.cycles().len() - patched.cycles().len();
                crossed += usize::from(child.weight() > cover.weight());
            }
        }
        assert!(joined > 50 && crossed > 50, "{joined} joined, {crossed} crossed");
    }
}
