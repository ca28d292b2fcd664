//! What a route weighs. Steps, costs and rewards are all whole weights.

use crate::model::{Maze, MoveSet, Position};

/// What is summed over a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Steps,
    /// No cell counts as dearer than this.
    Cost {
        ceiling: f64,
    },
    Reward,
}

#[derive(Clone, Debug)]
pub(crate) struct Weights {
    pub measure: Measure,
    /// What a weight of 1 stands for.
    pub unit: f64,
    /// Whether the weights are the maze's own numbers, not rounded ones.
    pub is_exact: bool,
    /// The weight of entering each cell. It is empty for steps.
    straight: Vec<u64>,
    /// The same by a diagonal, if that differs.
    diagonal: Vec<u64>,
}

/// All weights together stay below this, so that no sum of a few routes overflows.
const MOST_TOTAL: f64 = (1u64 << 58) as f64;

impl Weights {
    pub fn of(maze: &Maze, cells: impl Iterator<Item = Position>, measure: Measure) -> Self {
        let mut weights = Self { measure, unit: 1.0, is_exact: true, straight: Vec::new(), diagonal: Vec::new() };
        match measure {
            Measure::Steps => return weights,
            Measure::Reward => weights.straight = cells.map(|at| maze.reward(at)).collect(),
            Measure::Cost { ceiling } => {
                let costs: Vec<f64> = cells.map(|at| maze.cost(at).min(ceiling)).collect();
                weights.scale(&costs, maze.rules().moves() == MoveSet::OCTILE);
            }
        }
        let divisor = weights.straight.iter().chain(&weights.diagonal).fold(0, |all, &one| gcd(all, one)).max(1);
        weights.straight.iter_mut().chain(&mut weights.diagonal).for_each(|weight| *weight /= divisor);
        weights.unit *= divisor as f64;
        weights
    }

    /// Costs with few decimals become small whole numbers, which every engine takes. Others are rounded down to 58 bits.
    fn scale(&mut self, costs: &[f64], is_octile: bool) {
        let finest = MOST_TOTAL / (2.0 * costs.iter().sum::<f64>()).max(1e-280);
        let is_whole = |scale: &f64| costs.iter().all(|cost| (cost * scale).round() / scale == *cost);
        let decimal = [1.0, 1e1, 1e2, 1e3, 1e4, 1e6].into_iter().filter(|&scale| scale <= finest).find(is_whole);
        let decimal = decimal.filter(|_| !is_octile);
        let (scale, half) = decimal.map_or((finest, 0.0), |scale| (scale, 0.5));
        let scaled = |stretch: f64| costs.iter().map(|cost| (cost * stretch * scale + half) as u64).collect();
        (self.unit, self.is_exact, self.straight) = (1.0 / scale, decimal.is_some(), scaled(1.0));
        if is_octile {
            self.diagonal = scaled(std::f64::consts::SQRT_2);
        }
    }

    #[inline]
    pub fn are_steps(&self) -> bool {
        self.straight.is_empty()
    }

    /// The weight of a move that leaves by `side` and enters `cell`.
    #[inline]
    pub fn entering(&self, cell: u32, side: usize) -> u64 {
        let weights = if side >= 4 && !self.diagonal.is_empty() { &self.diagonal } else { &self.straight };
        weights.get(cell as usize).copied().unwrap_or(1)
    }

    /// The weight of beginning on a cell.
    #[inline]
    pub fn beginning(&self, cell: u32) -> u64 {
        if self.measure == Measure::Reward { self.straight[cell as usize] } else { 0 }
    }

    /// No route weighs more, unless the weights are steps.
    pub fn total(&self) -> u64 {
        if self.diagonal.is_empty() { &self.straight } else { &self.diagonal }.iter().sum()
    }

    /// Whether a cell weighs the same however it is entered.
    pub fn lie_on_cells(&self) -> bool {
        self.diagonal.is_empty()
    }

    /// Those of some cells.
    pub(super) fn picked(&self, cells: &[u32]) -> Self {
        let pick = |all: &[u64]| cells.iter().map_while(|&cell| all.get(cell as usize).copied()).collect();
        Self { straight: pick(&self.straight), diagonal: pick(&self.diagonal), ..*self }
    }
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
