//! What a reader finds in a file, before the ends are settled.

use crate::model::{Plane, Position, ThinWalls};

pub(crate) struct Sketch {
    pub open: Plane,
    pub thin: Option<ThinWalls>,
    /// Cells marked as a start, and as a goal.
    pub starts: Vec<Position>,
    pub goals: Vec<Position>,
    /// With thin walls, the cell behind each gap in the outer wall, row by row. For a maze of whole squares it is
    /// `None`, and the openings follow from `open`.
    pub openings: Option<Vec<Position>>,
    /// Short phrases on what was inferred, such as "dark is wall", for the line that says how the file was read.
    pub notes: Vec<String>,
}

impl Sketch {
    pub fn new(open: Plane) -> Self {
        Self { open, thin: None, starts: Vec::new(), goals: Vec::new(), openings: None, notes: Vec::new() }
    }
}
