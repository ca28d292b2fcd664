//! Questions with revisits, and those whose best walk enters no cell twice anyway: shortest paths over states.
//!
//! A [`task`] says what the maze asks. Where only the cell matters, the [`field`] answers, unless a [`sweep`] of open
//! ground or a search by [`jump`]s applies. Otherwise the [`search`] runs over the [`space`] of states, whose nodes are
//! the cells or, if they are few, the [`places`] where something happens. Many required cells first get a [`tour`], and
//! bounds from [`estimate`], [`bridges`] and [`mowing`].

mod bags;
mod bridges;
mod buckets;
mod count;
mod distances;
mod dominoes;
mod estimate;
mod exact;
mod exits;
mod field;
mod jump;
mod least;
mod mowing;
mod obstacle;
mod order;
mod places;
mod richest;
mod search;
mod space;
mod sweep;
mod task;
#[cfg(test)]
mod tests;
mod tour;

pub(crate) use count::count;
pub(crate) use distances::distances;
pub(crate) use exact::exact;
pub(crate) use least::{any, least};
pub(crate) use richest::richest;
pub(crate) use task::Measure;
