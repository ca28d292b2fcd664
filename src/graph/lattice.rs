//! Where the neighbours of a cell can lie.

/// The links that a cell may have. A *side* is an index into the [`offsets`](Self::offsets), and `side ^ 1` its opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    /// Its sides are the four [`Direction`](crate::Direction)s as numbers. No two links cross.
    #[default]
    Square,
    King,
    Knight,
}

const AROUND: [(isize, isize); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];
const JUMPS: [(isize, isize); 8] = [(-2, -1), (2, 1), (-2, 1), (2, -1), (-1, -2), (1, 2), (-1, 2), (1, -2)];

impl Lattice {
    /// The rows down and the columns to the right of the neighbour on each side.
    pub fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Square => &AROUND[..4],
            Self::King => &AROUND,
            Self::Knight => &JUMPS,
        }
    }

    /// Whether every link joins the two colours of a chessboard.
    #[inline]
    pub fn is_two_coloured(self) -> bool {
        self != Self::King
    }

    /// At most the steps between two places.
    #[inline]
    pub fn apart(self, one: [u32; 2], other: [u32; 2]) -> u32 {
        let [rows, columns] = [0, 1].map(|axis| one[axis].abs_diff(other[axis]));
        match self {
            Self::Square => rows + columns,
            Self::King => rows.max(columns),
            Self::Knight => rows.max(columns).div_ceil(2).max((rows + columns).div_ceil(3)),
        }
    }
}
