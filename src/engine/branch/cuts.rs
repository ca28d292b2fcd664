//! Inequalities that every route keeps and a fractional solution breaks.
//!
//! With one more edge from the goal back to the start, a route is a loop. So for any set of nodes:
//!
//! - **Parity.** The loop crosses the set's rim an even number of times. It cannot take just an odd subset of the rim.
//! - **Connection.** If the start is outside and the loop visits a node inside, it crosses the rim at least twice.
//!
//! The sets tried are those that arise when the edges are joined up in order of a weight, as in Kruskal's method.

use super::simplex::Row;

/// A cut that is broken by less is not worth a row.
const LEAST_VIOLATION: f64 = 0.02;

/// Values nearer than this to a whole number are taken as whole.
pub(super) const WHOLE: f64 = 1e-5;

/// The network with the closing edge, which is the last.
pub(super) struct Ring {
    pub edges: Vec<[u32; 2]>,
    /// Each node's edges, with the node across each.
    pub around: Vec<Vec<(u32, u32)>>,
    pub start: u32,
}

/// Sets of nodes that grow by merging, each with the weight of its rim.
struct Clusters<'a> {
    ring: &'a Ring,
    weights: &'a [f64],
    cluster_of: Vec<u32>,
    /// Each cluster's nodes, as a circular list.
    next: Vec<u32>,
    sizes: Vec<u32>,
    rims: Vec<f64>,
}

impl<'a> Clusters<'a> {
    fn new(ring: &'a Ring, weights: &'a [f64]) -> Self {
        let nodes: Vec<u32> = (0..ring.around.len() as u32).collect();
        let rims =
            ring.around.iter().map(|around| around.iter().map(|&(edge, _)| weights[edge as usize]).sum()).collect();
        Self { ring, weights, cluster_of: nodes.clone(), sizes: vec![1; nodes.len()], next: nodes, rims }
    }

    /// The edges with any weight, heaviest first.
    fn order(&self) -> Vec<u32> {
        let weighty = (0u32..).zip(self.weights).filter(|(_, weight)| **weight > WHOLE);
        let mut keys: Vec<u64> =
            weighty.map(|(edge, weight)| (((1.0 - weight) * 1e6 + 0.5) as u64) << 32 | u64::from(edge)).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32).collect()
    }

    fn nodes(&self, cluster: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(cluster), |&node| Some(self.next[node] as usize)).take(self.sizes[cluster] as usize)
    }

    fn rim(&self, cluster: usize) -> impl Iterator<Item = u32> + '_ {
        let edges = self.nodes(cluster).flat_map(|node| &self.ring.around[node]);
        edges.filter(move |&&(_, other)| self.cluster_of[other as usize] as usize != cluster).map(|&(edge, _)| edge)
    }

    /// Merges the clusters at the ends of the edge, and returns the one that stays and the one that went into it.
    fn merge(&mut self, edge: u32) -> Option<(usize, usize)> {
        let [a, b] = self.ring.edges[edge as usize].map(|node| self.cluster_of[node as usize] as usize);
        let (large, small) = if self.sizes[a] >= self.sizes[b] { (a, b) } else { (b, a) };
        if a == b {
            return None;
        }
        let edges = self.nodes(small).flat_map(|node| &self.ring.around[node]);
        let between = edges.filter(|&&(_, other)| self.cluster_of[other as usize] as usize == large);
        let between: f64 = between.map(|&(edge, _)| self.weights[edge as usize]).sum();
        self.rims[large] += self.rims[small] - 2.0 * between;
        let mut node = small;
        for _ in 0..self.sizes[small] {
            self.cluster_of[node] = large as u32;
            node = self.next[node] as usize;
        }
        self.sizes[large] += self.sizes[small];
        self.next.swap(large, small);
        Some((large, small))
    }
}

impl Ring {
    /// Broken cuts, the strongest first. If the values are whole and no route, there is at least one.
    pub fn broken_cuts(&self, values: &[f64]) -> Vec<Row> {
        let mut cuts = Vec::new();
        self.parity_cuts(values, &mut cuts);
        self.connection_cuts(values, &mut cuts);
        let depth = |(violation, row): &(f64, Row)| violation * violation / row.terms.len() as f64;
        cuts.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        cuts.into_iter().map(|(_, row)| row).collect()
    }

    fn parity_cuts(&self, values: &[f64], cuts: &mut Vec<(f64, Row)>) {
        // The odd subset is best made of the edges over a half. The cut is broken if the rim is, in all, less than one
        // away from being just that subset.
        let doubts: Vec<f64> = values.iter().map(|value| value.min(1.0 - value).max(0.0)).collect();
        let mut clusters = Clusters::new(self, &doubts);
        let is_taken = |edge: u32| values[edge as usize] > 0.5;
        let mut is_odd: Vec<bool> = self
            .around
            .iter()
            .map(|around| around.iter().filter(|&&(edge, _)| is_taken(edge)).count() % 2 == 1)
            .collect();
        // The violation of the best cut found inside each cluster. One around it must be better, or it says little new.
        let mut best_inside = vec![0.0f64; is_odd.len()];
        let mut consider = |clusters: &Clusters, cluster: usize, is_odd: bool, to_beat: f64| {
            let mut violation = 1.0 - clusters.rims[cluster];
            if violation < to_beat + LEAST_VIOLATION || (!is_odd && clusters.rims[cluster] < WHOLE) {
                return to_beat;
            }
            let doubt = |edge: &u32| doubts[*edge as usize];
            let swapped =
                (!is_odd).then(|| clusters.rim(cluster).max_by(|a, b| doubt(a).total_cmp(&doubt(b)))).flatten();
            violation -= swapped.map_or(0.0, |edge| 1.0 - 2.0 * doubt(&edge));
            if violation < to_beat + LEAST_VIOLATION {
                return to_beat;
            }
            let sign = |edge| if is_taken(edge) != (Some(edge) == swapped) { 1.0 } else { -1.0 };
            let terms: Vec<_> = clusters.rim(cluster).map(|edge| (edge, sign(edge))).collect();
            let subset = terms.iter().filter(|term| term.1 > 0.0).count() as i32;
            if subset % 2 == 1 {
                cuts.push((violation, Row { bounds: [subset - terms.len() as i32, subset - 1], terms }));
            }
            violation
        };
        for node in 0..is_odd.len() {
            best_inside[node] = consider(&clusters, node, is_odd[node], 0.0);
        }
        for edge in clusters.order() {
            let Some((large, small)) = clusters.merge(edge) else { continue };
            is_odd[large] ^= is_odd[small];
            best_inside[large] = consider(&clusters, large, is_odd[large], best_inside[large].max(best_inside[small]));
        }
    }

    fn connection_cuts(&self, values: &[f64], cuts: &mut Vec<(f64, Row)>) {
        let mut clusters = Clusters::new(self, values);
        let degrees = clusters.rims.clone();
        let mut busiest: Vec<usize> = (0..degrees.len()).collect();
        let mut best_inside = vec![0.0f64; degrees.len()];
        for edge in clusters.order() {
            let Some((large, small)) = clusters.merge(edge) else { continue };
            if degrees[busiest[small]] > degrees[busiest[large]] + WHOLE {
                busiest[large] = busiest[small];
            }
            best_inside[large] = best_inside[large].max(best_inside[small]);
            let violation = degrees[busiest[large]] - clusters.rims[large];
            if violation < best_inside[large] + LEAST_VIOLATION
                || clusters.cluster_of[self.start as usize] as usize == large
            {
                continue;
            }
            best_inside[large] = violation;
            // The node's edges minus the rim's; one that is both drops out.
            let node = busiest[large];
            let inner =
                self.around[node].iter().filter(|&&(_, other)| clusters.cluster_of[other as usize] as usize == large);
            let rim = clusters.rim(large).filter(|&edge| !self.edges[edge as usize].contains(&(node as u32)));
            let terms: Vec<_> = inner.map(|&(edge, _)| (edge, 1.0)).chain(rim.map(|edge| (edge, -1.0))).collect();
            cuts.push((violation, Row { bounds: [-(terms.len() as i32), 0], terms }));
        }
    }
}
