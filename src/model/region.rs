//! A set of cells.

use super::{Plane, Position};

/// Some of a maze's cells, such as those that can be reached from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(pub(crate) Plane);

impl Region {
    /// Whether that cell belongs to the region.
    pub fn contains(&self, at: Position) -> bool {
        self.0.get(at)
    }

    /// How many cells the region has.
    pub fn cells(&self) -> u64 {
        self.0.count()
    }
}
