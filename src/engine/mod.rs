//! The algorithms. Those that search for routes are [`Engine`]s, which the solver's portfolio gives their turns. The
//! others are their parts, the counters, and accelerators for grids that stand in front.

mod acyclic;
mod blockwise;
mod conflict_search;
pub(crate) mod count;
pub(crate) mod crossing;
mod cutting_planes;
mod depth_first;
mod descent;
mod flips;
pub(crate) mod flood;
mod flow;
mod formula;
mod frontier;
mod grain;
mod ledger;
pub(crate) mod legs;
mod lp;
mod matching;
mod negotiate;
mod neighbourhood;
pub(crate) mod numberlink;
mod patching;
mod regrow;
mod sat;
pub(crate) mod shortest;
pub(crate) mod small;
#[cfg(test)]
mod tests;
mod tiling;
mod trim;
mod turn;

pub(crate) use cutting_planes::CuttingPlanes;
pub(crate) use depth_first::DepthFirst;
pub(crate) use formula::Formula;
pub(crate) use ledger::{Aim, Found, Ledger};
pub(crate) use negotiate::draft;
pub(crate) use neighbourhood::{Lemma, Repair, replay_core};
pub(crate) use regrow::Reshaper;
pub(crate) use turn::{Engine, Turn, checked};

/// The index among [`all`] of the engine that is complete in linear memory.
pub(crate) const LAST_RESORT: usize = 2;

/// The engines in the order of their turns, from the quick ones to the thorough.
pub(crate) fn all() -> Vec<Box<dyn Engine + Send>> {
    vec![
        Box::new(acyclic::Acyclic),
        Box::<negotiate::Negotiation>::default(),
        Box::<depth_first::Backtracking>::default(),
        Box::<flips::Flips>::default(),
        Box::new(trim::Trim),
        Box::<regrow::Regrow>::default(),
        Box::<conflict_search::ConflictSearch>::default(),
        Box::<cutting_planes::OpenFloor>::default(),
        Box::<formula::ClauseLearning>::default(),
        Box::<blockwise::Blockwise>::default(),
    ]
}
