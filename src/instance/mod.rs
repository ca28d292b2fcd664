//! The one form that every question about routes without revisits compiles to: cells, links, conditions and weights.

mod cells;
mod compile;
mod edge_set;
mod vicinity;
mod weights;

pub(crate) use cells::{Colouring, Instance};
pub(crate) use edge_set::EdgeSet;
pub(crate) use vicinity::Vicinity;
pub(crate) use weights::{Measure, gcd};
