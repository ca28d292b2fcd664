//! Numbers of routes: in all, of each length, and through each cell.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use super::Position;

/// A number of routes, of any size, or its residue. It prints in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The number in base 256, lowest byte first, for any type of big integer to take.
    ///
    /// ```
    /// assert_eq!(mazewalk::Count::from(258).to_le_bytes(), [2, 1]);
    /// ```
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// A count as an engine keeps it, where a multiple of the modulus is not yet 0.
    pub(crate) fn new(count: BigUint, modulus: Option<u64>) -> Self {
        Self(match modulus {
            Some(modulus) => count % modulus,
            None => count,
        })
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number of routes of each length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountsByLength {
    pub(crate) counts: BTreeMap<u64, Count>,
    pub(crate) total: Count,
}

impl CountsByLength {
    /// The steps and the count of each length that has a route, from the shortest up.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, &Count)> + ExactSizeIterator + Clone {
        self.counts.iter().map(|(&steps, count)| (steps, count))
    }

    /// The count for that many steps, if there is such a route.
    pub fn get(&self, steps: u64) -> Option<&Count> {
        self.counts.get(&steps)
    }

    /// The count for all lengths together.
    pub fn total(&self) -> &Count {
        &self.total
    }
}

/// The number of routes that enter each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountsByCell {
    /// Row by row, without the zeros.
    counts: Vec<(Position, Count)>,
    total: Count,
}

impl CountsByCell {
    /// The cells come row by row.
    pub(crate) fn new(counts: impl Iterator<Item = (Position, Count)>, total: Count) -> Self {
        Self { counts: counts.filter(|(_, count)| count.0 != BigUint::ZERO).collect(), total }
    }

    /// The count for a cell. That of a wall, or of a position outside the maze, is 0.
    pub fn get(&self, at: Position) -> &Count {
        static ZERO: Count = Count(BigUint::ZERO);
        self.counts.binary_search_by_key(&at, |&(at, _)| at).map_or(&ZERO, |index| &self.counts[index].1)
    }

    /// The cells whose count is not 0, row by row, each with its count.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Position, &Count)> + Clone {
        self.counts.iter().map(|(at, count)| (*at, count))
    }

    /// The count of all routes.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// The share of all routes that enter a cell, from 0 to 1. For residues it means nothing.
    pub fn share(&self, at: Position) -> f64 {
        // Counts can be too long for a float, so only their leading bits are divided.
        let dropped = self.total.0.bits().saturating_sub(127);
        let [own, all] =
            [self.get(at), &self.total].map(|count| u128::try_from(&count.0 >> dropped).unwrap_or(0) as f64);
        (own / all.max(1.0)).min(1.0)
    }
}
