//! Graphs and their general algorithms. Nothing here knows of a maze's rules or of a question.

mod blocks;
mod cover;
mod distances;
mod inequality;
mod lattice;
mod length_set;
mod union_find;
mod weighted;
mod window;

pub(crate) use blocks::Blocks;
pub(crate) use cover::Cover;
pub(crate) use distances::{Distances, FAR};
pub(crate) use inequality::{Core, Evidence, Inequality, Losses};
pub(crate) use lattice::Lattice;
pub(crate) use length_set::LengthSet;
pub(crate) use union_find::UnionFind;
pub(crate) use weighted::{Conditions, Graph, NONE, Subgraph};
pub(crate) use window::Window;
