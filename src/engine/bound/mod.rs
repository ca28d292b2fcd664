//! Bounds on the length of a route. These engines only ever say no.

mod colour;
mod flow;
mod residue;
#[cfg(test)]
mod tests;

pub(crate) use colour::colour_bound;
pub(crate) use flow::maximum_flow;
pub(crate) use residue::modulus;
