//! The answer about the shortest, the cheapest or the richest route.

use super::{Answer, Route};

/// What is known about the best route: its [`bound`](Self::bound) is in steps, in cost or in reward, as was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Best<T> {
    answer: Answer,
    unproven: Option<Route>,
    bound: T,
}

impl<T: Copy> Best<T> {
    /// `unproven` goes with an unknown.
    pub(crate) fn new(answer: Answer, unproven: Option<Route>, bound: T) -> Self {
        Self { answer, unproven, bound }
    }

    /// An answer that has no route unless it is a yes, whose `value` is then the bound.
    pub(crate) fn of(answer: Answer, value: impl FnOnce(&Route) -> T, bound: T) -> Self {
        let bound = if let Answer::Yes(route) = &answer { value(route) } else { bound };
        Self { answer, unproven: None, bound }
    }

    pub(crate) fn map_bound<U>(self, convert: impl FnOnce(T) -> U) -> Best<U> {
        Best { answer: self.answer, unproven: self.unproven, bound: convert(self.bound) }
    }

    /// Yes with a route that is proven best, no if there is no route, or unknown.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// [`answer`](Self::answer), owned.
    pub fn into_answer(self) -> Answer {
        self.answer
    }

    /// The best route found, proven or not.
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

    /// What no route does better than: a lower bound on steps or cost, an upper bound on reward.
    pub fn bound(&self) -> T {
        self.bound
    }
}
