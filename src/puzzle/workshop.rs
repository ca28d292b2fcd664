//! What the generators share: random routes, the test of a level, and taking clues away.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

use super::deduce::{self, Effort};
use super::grid::{Cell, Grid, Logic, Solution};
use super::level::Level;
use crate::budget::Halt;

pub const SIDES: [[isize; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const CORNERS: [[isize; 2]; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

/// Each cell is an end about this often while a route is shuffled.
const BITES_A_CELL: usize = 30;

/// A grid with a solution, which may not be its only one yet.
#[derive(Clone)]
pub struct Draft {
    pub grid: Grid,
    pub solution: Solution,
}

/// What can be taken from a grid without changing its solution.
#[derive(Clone, Copy)]
pub enum Clue {
    Number(Cell),
    ThinWall([Cell; 2]),
}

/// One attempt at a puzzle.
pub struct Workshop {
    pub blank: Grid,
    pub logic: Logic,
    pub rng: Pcg64,
    pub effort: Effort,
}

impl Workshop {
    /// Whether the draft is of this level or an easier one, and so has one solution.
    pub fn is_within(&mut self, level: Level, draft: &Draft) -> Result<bool, Halt> {
        deduce::suffices(level, &draft.grid, self.logic, &draft.solution, &mut self.effort)
    }

    /// Whether the draft is of an easier level.
    pub fn is_below(&mut self, level: Level, draft: &Draft) -> Result<bool, Halt> {
        level.and_below().iter().nth_back(1).map_or(Ok(false), |&easier| self.is_within(easier, draft))
    }

    /// A random route through every cell, by the backbite move: an end steps onto the route, which is cut after that cell.
    pub fn filling(&mut self) -> Vec<Cell> {
        let (grid, columns) = (&self.blank, self.blank.columns);
        let has_diagonals = self.logic == Logic::Counting { diagonals: true };
        let ways = if has_diagonals { [SIDES, CORNERS].concat() } else { SIDES.to_vec() };
        let snake = |index: usize| match (index / columns, index % columns) {
            (row, along) if row % 2 == 1 => ((row + 1) * columns - 1 - along) as Cell,
            _ => index as Cell,
        };
        let mut route: Vec<Cell> = (0..grid.clues.len()).map(snake).collect();
        for _ in 0..BITES_A_CELL * route.len() {
            if self.rng.random() {
                route.reverse();
            }
            let bitten = grid.beside(route[0], *ways.choose(&mut self.rng).expect("there are ways"));
            if let Some(index) = route.iter().position(|&cell| Some(cell) == bitten) {
                route[..index].reverse();
            }
        }
        route
    }

    /// The grid in which each cell of the route has its number.
    pub fn numbered(&self, route: Vec<Cell>) -> Draft {
        let mut grid = self.blank.clone();
        route.iter().zip(1..).for_each(|(&cell, number)| grid.clues[usize::from(cell)] = Some(number));
        Draft { grid, solution: vec![route] }
    }

    /// Takes away each of the clues that the level can do without, numbers before walls.
    ///
    /// Fewer clues never allow more deductions, so one that is needed stays needed, and a single pass leaves none that
    /// is needless. The easier levels go first only because their test is cheaper.
    pub fn thin_out(&mut self, mut draft: Draft, mut clues: Vec<Clue>, level: Level) -> Result<Draft, Halt> {
        for &level in level.and_below() {
            clues.shuffle(&mut self.rng);
            clues.sort_by_key(|clue| matches!(clue, Clue::ThinWall(_)));
            for clue in std::mem::take(&mut clues) {
                let thinner = self.without(draft.clone(), clue);
                if !self.fails_near(clue, level, &thinner)? && self.is_within(level, &thinner)? {
                    draft = thinner;
                } else {
                    clues.push(clue);
                }
            }
        }
        Ok(draft)
    }

    /// Whether the level fails even with every number given that is far from a missing clue. That is much quicker to see.
    fn fails_near(&mut self, missing: Clue, level: Level, draft: &Draft) -> Result<bool, Halt> {
        let (Clue::Number(missing), Logic::Counting { .. }, Level::Hard | Level::Beyond) = (missing, self.logic, level)
        else {
            return Ok(false);
        };
        let centre = draft.grid.position(missing);
        for radius in (2..draft.grid.rows.max(draft.grid.columns) / 2).step_by(2) {
            let mut generous = self.numbered(draft.solution[0].clone());
            for (cell, clue) in (0..).zip(&mut generous.grid.clues) {
                let at = draft.grid.position(cell);
                if at.row.abs_diff(centre.row).max(at.column.abs_diff(centre.column)) <= radius {
                    *clue = draft.grid.clues[usize::from(cell)];
                }
            }
            if !self.is_within(level, &generous)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn without(&self, mut draft: Draft, clue: Clue) -> Draft {
        match clue {
            Clue::ThinWall(wall) => draft.grid.thin_walls.retain(|&other| other != wall),
            Clue::Number(cell) => {
                let dropped = draft.grid.clues[usize::from(cell)].replace(0);
                let later = draft.grid.clues.iter_mut().filter(|clue| self.logic == Logic::InOrder && **clue > dropped);
                later.flatten().for_each(|clue| *clue -= 1);
            }
        }
        draft
    }
}
