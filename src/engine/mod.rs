//! The engines. Each does one thing and is tested alone against brute force; only the solver combines them.

pub(crate) mod backtrack;
mod blocks;
pub(crate) mod bound;
pub(crate) mod branch;
pub(crate) mod count;
pub(crate) mod crossing;
pub(crate) mod faces;
pub(crate) mod flood;
pub(crate) mod frontier;
mod grain;
pub(crate) mod graph;
pub(crate) mod grow;
pub(crate) mod length_set;
pub(crate) mod reduce;
pub(crate) mod shortest;
pub(crate) mod small;
#[cfg(test)]
mod tests;
