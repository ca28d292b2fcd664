//! The engines. Each does one thing and is tested alone against brute force; only the solver combines them.

pub(crate) mod backtrack;
pub(crate) mod bound;
pub(crate) mod branch;
pub(crate) mod count;
pub(crate) mod crossing;
pub(crate) mod flood;
pub(crate) mod frontier;
mod grain;
pub(crate) mod grow;
pub(crate) mod kernel;
pub(crate) mod ruled;
pub(crate) mod shortest;
pub(crate) mod small;
#[cfg(test)]
mod tests;
mod tiling;
