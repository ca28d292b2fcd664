//! What open cells are besides floor: costs, rewards, arrows, grip, keys and doors.

use super::Direction;

/// What a mark means. A cost or a reward that it leaves out is the cell's own number, or the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tile {
    /// As the file has it, so that a saved maze keeps it.
    pub mark: String,
    pub cost: Option<f64>,
    pub reward: Option<u32>,
    pub arrow: Option<Direction>,
    pub grip: bool,
    /// One bit if it is a key, and otherwise 0.
    pub key: u64,
    /// If it is a door, the keys of which any one opens it.
    pub door: Option<u64>,
}

/// A cost for every cell, row by row, in the narrowest type that holds them exactly. That of a wall means nothing.
#[derive(Clone, Debug)]
pub(crate) enum Costs {
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

/// Each list has an entry for every cell, row by row, or is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    /// Also those that stand on no cell, such as the missing key of a door.
    pub tiles: Vec<Tile>,
    /// 0 for no tile, or 1 more than its index.
    pub marks: Vec<u16>,
    pub costs: Option<Costs>,
    pub rewards: Vec<u32>,
}

impl Costs {
    #[inline]
    pub fn get(&self, cell: usize) -> f64 {
        match self {
            Self::Bytes(costs) => costs[cell].into(),
            Self::Singles(costs) => costs[cell].into(),
            Self::Doubles(costs) => costs[cell],
        }
    }

    /// `costs` are from 0, or infinite for walls.
    pub fn narrowest<T: Copy + Into<f64>>(costs: &[T]) -> Self {
        // Whole chunks are tested without a branch, so that the test is vectorised.
        fn all<T: Copy + Into<f64>>(costs: &[T], fits: impl Fn(f64) -> bool) -> bool {
            costs.chunks(1024).all(|chunk| chunk.iter().fold(true, |all, &cost| all & fits(cost.into())))
        }
        /// Adding this rounds a small number to a whole one, and leaves that in the lowest bits.
        const ROUNDING: f64 = (1u64 << 52) as f64;
        let wide = costs.iter().map(|&cost| cost.into());
        if all(costs, |cost| (cost <= 255.0) & (cost + ROUNDING - ROUNDING == cost) | (cost == f64::INFINITY)) {
            Self::Bytes(wide.map(|cost| (cost + ROUNDING).to_bits() as u8).collect())
        } else if size_of::<T>() < 4 || all(costs, |cost| f64::from(cost as f32) == cost) {
            Self::Singles(wide.map(|cost| cost as f32).collect())
        } else {
            Self::Doubles(wide.collect())
        }
    }
}

impl Terrain {
    #[inline]
    pub fn tile(&self, cell: usize) -> Option<&Tile> {
        self.tiles.get(usize::from(*self.marks.get(cell)?).wrapping_sub(1))
    }

    #[inline]
    pub fn cost(&self, cell: usize) -> f64 {
        let own = || self.costs.as_ref().map_or(1.0, |costs| costs.get(cell));
        self.tile(cell).and_then(|tile| tile.cost).unwrap_or_else(own)
    }

    #[inline]
    pub fn reward(&self, cell: usize) -> u32 {
        self.tile(cell).and_then(|tile| tile.reward).or(self.rewards.get(cell).copied()).unwrap_or(0)
    }
}
