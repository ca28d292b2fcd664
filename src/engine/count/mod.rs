//! Counting routes, and drawing them uniformly.
//!
//! There are three ways to count, and [`question`] chooses among them by their estimated [`Cost`]:
//!
//! - [`narrow`] carries counts along the arcs of the frontier programme;
//! - [`dense`] sweeps an open board with one flat array;
//! - [`walks`] follows the route itself, when it may be only a little longer than the shortest.
//!
//! The first and the last make [`layers`] of states, which [`diagram`] can keep in order to [`draw`] routes from them.

mod blocks;
mod dense;
mod diagram;
mod draw;
mod layers;
mod meter;
mod narrow;
mod question;
mod residues;
mod rings;
#[cfg(test)]
mod tests;
mod walks;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

pub(crate) use self::draw::Sampler;
pub(crate) use self::question::{Lengths, Question};
use crate::budget::{Budget, Lease};
use crate::model::{Stop, StopKind};

/// The number of routes of each length that has one. Where lengths are not told apart, all routes are under 0.
///
/// With a modulus, a count is in `1..=modulus`.
pub(crate) type Counts = BTreeMap<u64, BigUint>;

/// What is to be counted in one block.
#[derive(Clone, Debug)]
struct Wanted {
    /// The lengths to tell apart and keep, or `None` for all routes together.
    steps: Option<RangeInclusive<u64>>,
    modulus: Option<u64>,
    /// No count is above 2 to this power.
    bits: u64,
}

impl Wanted {
    /// Every path through some layers, exactly.
    const ALL: Self = Self { steps: None, modulus: None, bits: u64::MAX };

    /// The wanted ones of some counts by length.
    fn select(&self, counts: impl Iterator<Item = (u64, BigUint)>) -> Counts {
        let key = |steps| self.steps.as_ref().map_or(Some(0), |wanted| wanted.contains(&steps).then_some(steps));
        let counts = counts.filter(|(_, count)| *count != BigUint::ZERO);
        counts.filter_map(|(steps, count)| Some((key(steps)?, count))).collect()
    }
}

/// An estimate, made before the work. It uses only arithmetic that gives the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    nanoseconds: f64,
    bytes: f64,
    /// Work is declined only if even this much is over the limit.
    least_bytes: f64,
}

impl Cost {
    const ENDLESS: Self = Self { nanoseconds: f64::INFINITY, bytes: f64::INFINITY, least_bytes: f64::INFINITY };

    fn new(nanoseconds: f64, bytes: f64) -> Self {
        Self { nanoseconds, bytes, least_bytes: bytes }
    }

    /// The cost of doing this and then the `next`.
    fn then(self, next: Self) -> Self {
        Self {
            nanoseconds: self.nanoseconds + next.nanoseconds,
            bytes: self.bytes.max(next.bytes),
            least_bytes: self.least_bytes.max(next.least_bytes),
        }
    }

    fn fits(&self, memory: u64) -> bool {
        self.least_bytes <= memory as f64 && self.nanoseconds.is_finite()
    }

    /// What fits in `memory` comes first, by time; then the rest, by size.
    fn compare(&self, other: &Self, memory: u64) -> Ordering {
        match (self.fits(memory), other.fits(memory)) {
            (true, true) => self.nanoseconds.total_cmp(&other.nanoseconds),
            (false, false) => self.bytes.total_cmp(&other.bytes),
            (fits, other_fits) => other_fits.cmp(&fits),
        }
    }

    fn declined(&self) -> Stop {
        Stop::needing(self.bytes as u64)
    }

    /// Adds the estimate to a stop for memory that it foresaw, but not surely enough to decline the work.
    fn explain(&self, stop: Stop, memory: u64) -> Stop {
        if stop.kind() == StopKind::Memory && self.bytes > memory as f64 { self.declined() } else { stop }
    }

    fn reserve(&self, budget: &Budget) -> Result<Lease, Stop> {
        budget.reserve(self.bytes as u64).map_err(|_| self.declined())
    }
}
