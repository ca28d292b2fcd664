//! A modulus by which the lengths of all routes agree.
//!
//! Give each node its distance from the start. Passing a corridor takes its steps, and changes the distance by
//! something else; call the difference its excess. A route's length is the goal's distance plus the excesses of its
//! corridors, so any number that divides every excess divides the difference of any two lengths.

use crate::graph::{Chain, Corridors};

/// The modulus, which is even, or 0 if all routes are equally long. `distances` are those from the start.
pub(crate) fn modulus(corridors: &Corridors, chain: &Chain, distances: &[u32]) -> u32 {
    let mut modulus = 0;
    for (ends, corridor) in corridors.network.edges.iter().zip(&corridors.corridors) {
        let [a, b] = ends.map(|node| corridors.cells[node as usize]);
        let block = chain.block_between(a, b) as usize;
        for (from, to) in [(a, b), (b, a)] {
            // No route goes back to the gate that it came into a block by, or on from the one that it leaves by.
            let is_backward = chain.block_of[to as usize] < block as u32
                || to == chain.cut_vertices[block]
                || from == chain.cut_vertices[block + 1];
            if !is_backward {
                modulus = gcd(modulus, distances[from as usize] + corridor.steps - distances[to as usize]);
            }
        }
    }
    modulus
}

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
