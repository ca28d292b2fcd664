//! A modulus by which the lengths of all routes between two ends agree.
//!
//! Give each junction its distance from the start. Passing a corridor takes its steps, and changes the distance by
//! something else; call the difference its excess. A route's length is the goal's distance plus the excesses of its
//! corridors, so any number that divides every excess divides the difference of any two lengths.

use super::corridors::onward;
use crate::budget::Budget;
use crate::graph::{Blocks, Distances, NONE};
use crate::instance::{Instance, gcd};
use crate::model::Stop;

/// The modulus, or 0 if all routes are equally long, and the goal's distance. It ignores which way links lead.
pub(super) fn modulus(instance: &Instance, chain: &Blocks, budget: &Budget) -> Result<(u64, u64), Stop> {
    let mut distances = Distances::new(instance.cells() as usize, budget)?;
    distances.search([instance.start], NONE, |cell, _| instance.neighbours(cell).map(|next| (next, 1)), budget)?;
    let is_junction = |&cell: &u32| instance.is_end(cell) || instance.neighbours(cell).count() != 2;
    let (mut modulus, least) = (0, 1 + u64::from(instance.lattice.is_two_coloured()));
    for from in (0..instance.cells()).filter(is_junction) {
        budget.check_at(from as usize)?;
        for (side, next) in instance.sides(from) {
            let cells = onward(instance, from, side).map(|(cell, side)| instance.beyond(cell, side));
            let (steps, to) = (1..).zip(cells).find(|(_, cell)| is_junction(cell)).expect("it ends at a junction");
            // No route goes back to the gate that it came into a block by, or on from the one that it leaves by.
            let block = chain.between(from, next) as usize;
            if to != chain.cut_vertices[block] && from != chain.cut_vertices[block + 1] {
                modulus = gcd(modulus, distances.to[from as usize] + steps - distances.to[to as usize]);
            }
        }
        if modulus == least {
            break;
        }
    }
    Ok((modulus, distances.to[instance.goal as usize]))
}
