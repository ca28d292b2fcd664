//! Separation of blossom inequalities (Edmonds): a cycle crosses the boundary of a set of nodes an even number of times,
//! so it differs in at least one edge from any odd set of *teeth* on that boundary.
//!
//! The sets that are tried are the components of the edges whose value is far from 0 and from 1, for several meanings
//! of "far" (the odd-component heuristic of Padberg and Hong).

use crate::budget::Budget;
use crate::graph::{Evidence, Graph, Inequality, NONE};
use crate::model::Stop;

const THRESHOLDS: [f32; 8] = [0.5, 0.42, 0.34, 0.26, 0.19, 0.12, 0.06, 0.02];

/// Inequalities that the point violates by at least `violation`. One may come several times.
pub(super) fn separate(graph: &Graph, point: &[f32], violation: f32, budget: &Budget) -> Result<Vec<Inequality>, Stop> {
    let doubt = |edge: u32| point[edge as usize].min(1.0 - point[edge as usize]);
    let (mut found, mut component, mut nodes, mut boundary) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    // Larger sets around a node whose set is violated would mostly be violated for the same reason.
    let mut is_cut_off = vec![false; graph.nodes()];
    for threshold in THRESHOLDS {
        budget.check()?;
        component.clear();
        component.resize(graph.nodes(), NONE);
        for first in 0..graph.nodes() as u32 {
            if component[first as usize] != NONE {
                continue;
            }
            component[first as usize] = first;
            nodes.clear();
            nodes.push(first);
            boundary.clear();
            for index in 0.. {
                let Some(&node) = nodes.get(index) else { break };
                for (edge, next) in graph.neighbours(node) {
                    if doubt(edge) <= threshold {
                        boundary.push((edge, next));
                    } else if std::mem::replace(&mut component[next as usize], first) == NONE {
                        nodes.push(next);
                    }
                }
            }
            boundary.retain(|&(_, next)| component[next as usize] != first);
            let edges = boundary.iter().map(|&(edge, _)| edge);
            let mut distance: f32 = edges.clone().map(doubt).sum();
            if distance > 1.0 - violation || nodes.len() == 1 {
                continue;
            }
            // The nearest odd set of teeth: the edges above a half, with the most doubtful one changed if need be.
            let mut changed = NONE;
            if edges.clone().filter(|&edge| point[edge as usize] > 0.5).count() % 2 == 0 {
                let Some(edge) = edges.clone().max_by(|&a, &b| doubt(a).total_cmp(&doubt(b))) else { continue };
                (changed, distance) = (edge, distance + 1.0 - 2.0 * doubt(edge));
            }
            if distance <= 1.0 - violation && !nodes.iter().any(|&node| is_cut_off[node as usize]) {
                nodes.iter().for_each(|&node| is_cut_off[node as usize] = true);
                let is_tooth = |edge: u32| (point[edge as usize] > 0.5) != (edge == changed);
                let teeth = edges.clone().filter(|&edge| is_tooth(edge)).count() as i32;
                let terms = edges.map(|edge| (edge, if is_tooth(edge) { -1 } else { 1 })).collect();
                found.push(Inequality::new(terms, 1 - teeth, Evidence::Blossom));
            }
        }
    }
    Ok(found)
}
