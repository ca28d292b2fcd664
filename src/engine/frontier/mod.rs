//! The frontier programme: dynamic programming over how the fragments of a route cross a moving cut (Knuth's Simpath).
//!
//! [`order`] decides in which order the nodes are passed, [`plan`] turns that into steps, [`state`] has the one
//! transition, and [`sweep`] applies it to every state, giving a layer of arcs for each step. Every route is exactly
//! one path of arcs, so whatever is wanted (lengths, a maximum, a count) is a value carried along the arcs.

mod lengths;
mod longest;
mod order;
mod plan;
mod state;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use lengths::{Table, lengths};
pub(crate) use longest::longest;
pub(crate) use order::Order;
pub(crate) use plan::{Plan, Step, TO_SINK, TO_SOURCE};
pub(crate) use sweep::{Arc, FINISHED, Sweep};
