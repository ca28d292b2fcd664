//! The frontier programme: dynamic programming over how the fragments of a route cross a moving cut (Knuth's Simpath).
//!
//! [`order`] decides in which order the nodes are passed, [`plan`] turns that into steps, [`state`] has the one
//! transition, and [`sweep`] applies it to every state, giving a layer of arcs for each step. Every route is exactly
//! one path of arcs, so whatever is wanted (lengths, a maximum, a count) is a value carried along the arcs.

mod checkpoints;
mod heaviest;
mod layer;
mod lengths;
mod order;
mod plan;
mod state;
mod sweep;
#[cfg(test)]
mod tests;
mod tree_order;

pub(crate) use checkpoints::TICKS_PER_PRODUCT_ARC;
pub(crate) use heaviest::heaviest;
pub(crate) use layer::{Arc, FINISHED, MOST_STATES};
pub(crate) use lengths::Table;
pub(crate) use order::Order;
pub(crate) use plan::{CHOICES, Plan};
pub(crate) use sweep::{Sweep, TICKS_PER_ARC};
