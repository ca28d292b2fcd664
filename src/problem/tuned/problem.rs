//! The two problems, and the cells of each.

/// One of the two judge problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Exact steps (HDU 1010): cases of `N M T` and N rows over `X . S D`, until `0 0 0` or the end.
    Bone,
    /// Reachability: a count, then for each maze its side and a 0/1 matrix in which 1 is open.
    Tom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Open,
    Wall,
    Start,
    Goal,
}

impl Problem {
    pub(super) fn cell(self, character: char) -> Option<Cell> {
        match (self, character) {
            (Self::Bone, '.') | (Self::Tom, '1') => Some(Cell::Open),
            (Self::Bone, 'X' | 'x' | '#') | (Self::Tom, '0') => Some(Cell::Wall),
            (Self::Bone, 'S' | 's') => Some(Cell::Start),
            (Self::Bone, 'D' | 'd') => Some(Cell::Goal),
            _ => None,
        }
    }
}
