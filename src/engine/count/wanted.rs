//! What an engine is to count, and the form of its answer.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::graph::{Lattice, NONE};
use crate::instance::Instance;

/// The number of routes of each length that has one. Where lengths are not told apart, all routes are under 0.
///
/// With a modulus, a count is in `1..=modulus`.
pub(crate) type Counts = BTreeMap<u64, BigUint>;

#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    /// The lengths to tell apart and keep, or `None` for all routes together.
    pub steps: Option<RangeInclusive<u64>>,
    pub modulus: Option<u64>,
    /// No count is above 2 to this power.
    pub bits: u64,
}

impl Wanted {
    /// The memory for one count.
    pub fn bytes(&self) -> u64 {
        48 + if self.modulus.is_some() { 32 } else { self.bits / 8 }
    }

    /// The wanted ones of some counts by length.
    pub fn select(&self, counts: impl Iterator<Item = (u64, BigUint)>) -> Counts {
        let key = |steps| self.steps.as_ref().map_or(Some(0), |wanted| wanted.contains(&steps).then_some(steps));
        let counts = counts.filter(|(_, count)| *count != BigUint::ZERO);
        counts.filter_map(|(steps, count)| Some((key(steps)?, count))).collect()
    }
}

/// The routes of one length, of at most that many steps, number at most 2 to this power: after the first move each has
/// three ways on from a cell, or seven with eight sides.
pub(crate) fn most_bits(instance: &Instance, steps: u64) -> u64 {
    let starts = if instance.start == NONE { u64::from(instance.cells().ilog2()) + 1 } else { 0 };
    starts + 2 + if instance.lattice == Lattice::Square { steps * 8 / 5 } else { steps * 3 }
}

/// Brings a count into `1..=modulus`, unless it is zero.
pub(crate) fn reduced(count: BigUint, modulus: Option<u64>) -> BigUint {
    match modulus {
        Some(modulus) if count != BigUint::ZERO => (count - 1u32) % modulus + 1u32,
        _ => count,
    }
}

/// The number with those limbs, the lowest first.
pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
