//! A route alternates between the colours of a chessboard, so within each block it is over when either runs out.

use crate::graph::{Chain, Graph};

/// The most steps that the colours allow, on a graph of usable cells.
pub(crate) fn colour_bound(graph: &Graph, chain: &Chain) -> u32 {
    // Each block's cells of each colour, without the gate that it is entered by.
    let mut cells = vec![[0u32; 2]; chain.blocks()];
    for cell in (0..graph.cells() as u32).filter(|&cell| cell != graph.start) {
        cells[chain.block_of[cell as usize] as usize][graph.colour(cell)] += 1;
    }
    let in_block = |(cells, gates): (&[u32; 2], &[u32])| {
        let (own, last) = (graph.colour(gates[0]), graph.colour(gates[1]));
        let (same, other) = (cells[own], cells[1 - own]);
        if own == last { 2 * same.min(other) } else { 2 * same.min(other - 1) + 1 }
    };
    cells.iter().zip(chain.cut_vertices.windows(2)).map(in_block).sum()
}
