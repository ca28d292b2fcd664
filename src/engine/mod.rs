//! The engines. Each does one thing and is tested alone against brute force; only the solver combines them.

pub(crate) mod flood;
pub(crate) mod shortest;
