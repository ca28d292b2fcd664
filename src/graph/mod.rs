//! What the engines share: the instance, the graph of cells, edge sets, blocks, faces, contraction and sets of lengths.

mod blocks;
mod cells;
mod corridors;
mod edge_set;
mod faces;
mod incidence;
mod instance;
mod length_set;
mod network;
mod subinstance;

pub(crate) use blocks::{Chain, all_blocks, usable};
pub(crate) use cells::{Graph, NONE};
pub(crate) use corridors::Corridors;
pub(crate) use edge_set::EdgeSet;
pub(crate) use faces::Faces;
pub(crate) use instance::{Instance, Terminals};
pub(crate) use length_set::LengthSet;
pub(crate) use network::{Network, Part};
pub(crate) use subinstance::Subinstance;
