//! The engines. Each does one thing and is tested alone against brute force; only the solver combines them.

pub(crate) mod backtrack;
pub(crate) mod bound;
pub(crate) mod count;
pub(crate) mod crossing;
mod descent;
pub(crate) mod flood;
pub(crate) mod frontier;
mod grain;
pub(crate) mod grow;
pub(crate) mod kernel;
pub(crate) mod lp;
pub(crate) mod matching;
pub(crate) mod patching;
pub(crate) mod ruled;
mod sat;
pub(crate) mod shortest;
pub(crate) mod small;
#[cfg(test)]
mod tests;
mod tiling;
pub(crate) mod window;
