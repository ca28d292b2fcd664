//! The answer about the longest route.

use super::{Answer, Best, Route};

/// What is known about the longest route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Longest(pub(crate) Best<u64>);

impl Longest {
    /// Yes with a route that is proven longest, no if the goal cannot be reached, or unknown.
    pub fn answer(&self) -> &Answer {
        self.0.answer()
    }

    /// The longest route found, proven or not.
    pub fn route(&self) -> Option<&Route> {
        self.0.route()
    }

    /// [`route`](Self::route), owned.
    pub fn into_route(self) -> Option<Route> {
        self.0.into_route()
    }

    /// A number of steps that no route exceeds.
    pub fn upper_bound(&self) -> u64 {
        self.0.bound()
    }
}
