//! What the engines share: the instance, the graph of cells, edge sets, blocks, faces, contraction and sets of lengths.

mod blocks;
mod cells;
mod corridors;
mod cover;
mod edge_set;
mod faces;
mod incidence;
mod inequality;
mod instance;
mod length_set;
mod network;
mod subinstance;
mod union_find;
mod vicinity;
mod weighted;

pub(crate) use blocks::{Chain, all_blocks, usable};
pub(crate) use cells::{Graph, NONE};
pub(crate) use corridors::Corridors;
pub(crate) use cover::Cover;
pub(crate) use edge_set::EdgeSet;
pub(crate) use faces::Faces;
pub(crate) use inequality::{Inequality, Losses};
pub(crate) use instance::{Instance, Terminals};
pub(crate) use length_set::LengthSet;
pub(crate) use network::{Network, Part};
pub(crate) use subinstance::Subinstance;
pub(crate) use union_find::UnionFind;
pub(crate) use vicinity::Vicinity;
pub(crate) use weighted::Weighted;
