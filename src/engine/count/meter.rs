//! Progress through work that is made of parts of known size.

use crate::budget::{Budget, Progress};
use crate::model::Stop;

/// The budget, for one part of the whole work.
#[derive(Clone, Copy)]
pub(crate) struct Meter<'a> {
    pub budget: &'a Budget,
    before: f64,
    share: f64,
    is_silent: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, before: 0.0, share: 1.0, is_silent: false }
    }

    /// One that reports nothing.
    pub fn silent(budget: &'a Budget) -> Self {
        Self { is_silent: true, ..Self::new(budget) }
    }

    /// The part that takes `size` of this one's `total`, after `before` of it.
    pub fn part(self, before: f64, size: f64, total: f64) -> Self {
        let scale = if total > 0.0 { self.share / total } else { 0.0 };
        Self { before: self.before + before * scale, share: size * scale, ..self }
    }

    /// Reports that this share of the part is done, and asks whether to go on.
    pub fn reached(self, share: f64) -> Result<(), Stop> {
        if !self.is_silent {
            self.budget.publish(Progress { share_done: Some(self.before + share * self.share), ..Progress::default() });
        }
        self.budget.check()
    }
}
