//! Routes under any mix of rules, order conditions included, and in any window of steps.
//!
//! [`Presolved`] holds what linear time can tell. [`DepthFirst`] is complete, and enumerates in linear memory; where it
//! stalls, [`Formula`] decides its subtrees by clause learning. [`short_route`] is complete for short routes through
//! a few cells. [`negotiate`] and [`Reshaper`] only find routes, but do so on mazes of any size.

mod block;
mod conflict_search;
mod depth_first;
mod formula;
mod labels;
mod lower_bound;
mod negotiate;
mod presolve;
mod reshape;
mod sat;
#[cfg(test)]
mod tests;

pub(crate) use conflict_search::short_route;
pub(crate) use depth_first::DepthFirst;
pub(crate) use formula::Formula;
pub(crate) use lower_bound::LowerBound;
pub(crate) use negotiate::negotiate;
pub(crate) use presolve::{Presolved, Window};
pub(crate) use reshape::Reshaper;
