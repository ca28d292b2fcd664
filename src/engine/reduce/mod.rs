//! Reductions that keep every route: blocks, corridors, and pieces that hang on two cells.

mod blocks;
mod corridors;
mod network;
mod pieces;

pub(crate) use blocks::{Chain, usable};
pub(crate) use corridors::{Corridor, Corridors};
pub(crate) use network::{Network, Part};
pub(crate) use pieces::Core;
