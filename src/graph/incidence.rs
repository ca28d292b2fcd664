//! The edges at each node, in one array (compressed sparse rows).

/// The edges at node `v` are `incident[offsets[v]..offsets[v + 1]]`, ascending. Returns `(offsets, incident)`.
pub(crate) fn lists(nodes: usize, edges: &[[u32; 2]]) -> (Vec<u32>, Vec<u32>) {
    let mut offsets = vec![0u32; nodes + 1];
    edges.iter().flatten().for_each(|&node| offsets[node as usize] += 1);
    for node in 1..=nodes {
        offsets[node] += offsets[node - 1];
    }
    let mut incident = vec![0; 2 * edges.len()];
    for (edge, ends) in edges.iter().enumerate().rev() {
        for &node in ends {
            offsets[node as usize] -= 1;
            incident[offsets[node as usize] as usize] = edge as u32;
        }
    }
    (offsets, incident)
}
