//! Estimates of time and memory, by which the solver chooses among the methods.

use std::cmp::Ordering;

use crate::budget::{Budget, Lease};
use crate::model::{Stop, StopKind};

/// An estimate, made before the work. It uses only arithmetic that gives the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub nanoseconds: f64,
    pub bytes: f64,
    /// Work is declined only if even this much is over the limit.
    pub least_bytes: f64,
}

impl Cost {
    pub const ENDLESS: Self = Self { nanoseconds: f64::INFINITY, bytes: f64::INFINITY, least_bytes: f64::INFINITY };

    pub fn new(nanoseconds: f64, bytes: f64) -> Self {
        Self { nanoseconds, bytes, least_bytes: bytes }
    }

    /// The cost of doing this and then the `next`.
    pub fn then(self, next: Self) -> Self {
        Self {
            nanoseconds: self.nanoseconds + next.nanoseconds,
            bytes: self.bytes.max(next.bytes),
            least_bytes: self.least_bytes.max(next.least_bytes),
        }
    }

    /// The cost of doing this and then the `next`, while what this made is kept.
    pub fn beside(self, next: Self) -> Self {
        Self { bytes: self.bytes + next.bytes, least_bytes: self.least_bytes + next.least_bytes, ..self.then(next) }
    }

    pub fn fits(&self, memory: u64) -> bool {
        self.least_bytes <= memory as f64 && self.nanoseconds.is_finite()
    }

    /// What fits in `memory` comes first, by time; then the rest, by size.
    pub fn compare(&self, other: &Self, memory: u64) -> Ordering {
        match (self.fits(memory), other.fits(memory)) {
            (true, true) => self.nanoseconds.total_cmp(&other.nanoseconds),
            (false, false) => self.bytes.total_cmp(&other.bytes),
            (fits, other_fits) => other_fits.cmp(&fits),
        }
    }

    pub fn declined(&self) -> Stop {
        Stop::needing(self.bytes as u64)
    }

    /// Adds the estimate to a stop for memory that it foresaw, but not surely enough to decline the work.
    pub fn explain(&self, stop: Stop, memory: u64) -> Stop {
        if stop.kind() == StopKind::Memory && self.bytes > memory as f64 { self.declined() } else { stop }
    }

    pub fn reserve(&self, budget: &Budget) -> Result<Lease, Stop> {
        budget.reserve(self.bytes as u64).map_err(|_| self.declined())
    }
}
