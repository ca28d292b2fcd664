//! The answer about the longest route.

use super::{Answer, Route};

/// What is known about the longest route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Longest {
    answer: Answer,
    unproven: Option<Route>,
    upper_bound: u32,
}

impl Longest {
    pub(crate) fn new(answer: Answer, unproven: Option<Route>, upper_bound: u32) -> Self {
        Self { answer, unproven, upper_bound }
    }

    /// Yes with a route that is proven longest, no if the goal cannot be reached, or unknown.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The longest route found, proven or not.
    pub fn route(&self) -> Option<&Route> {
        match &self.answer {
            Answer::Yes(route) => Some(route),
            _ => self.unproven.as_ref(),
        }
    }

    /// [`route`](Self::route), owned.
    pub fn into_route(self) -> Option<Route> {
        self.answer.yes().or(self.unproven)
    }

    /// A number of steps that no route exceeds.
    pub fn upper_bound(&self) -> u64 {
        self.upper_bound.into()
    }
}
