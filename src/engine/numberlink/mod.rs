//! Disjoint lines between pairs of cells: Numberlink, and Flow, in which they fill the board.

mod count;
mod field;
mod formula;
mod routing;
mod search;
mod slack;
mod square;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use count::count;
pub(crate) use field::{Field, Wiring};
pub(crate) use formula::Formula;
pub(crate) use routing::{Routing, cut_off};
pub(crate) use search::FrontierSearch;
pub(crate) use slack::{Slackening, Visit};
pub(crate) use square::tighten;
pub(crate) use sweep::{Order, Scope, Sweep, View};
