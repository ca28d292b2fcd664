//! The moves that turn one solution into another within a square of four cells, which is named by its top left one.
//!
//! A line takes a bump or loses it, or a corner flips over an empty cell. Each of these exchanges the drawn and the
//! undrawn links of the square.

use rand::Rng;

use super::field::{Field, Wiring, side};
use crate::budget::Budget;
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::Stop;

#[derive(Clone, Copy)]
pub struct Square {
    /// Its top, left, right and bottom.
    is_drawn: [bool; 4],
    /// Its cells, row by row.
    is_empty: [bool; 4],
}

impl Square {
    /// `None` unless it has all four ways.
    #[inline]
    pub fn at(field: &Field, wiring: &Wiring, first: usize) -> Option<Self> {
        let has = |cell: usize, a, b| field.ways[cell] & side(a) != 0 && field.ways[cell] & side(b) != 0;
        let last = first + field.columns + 1;
        (has(first, Down, Right) && has(last, Up, Left)).then(|| Self {
            is_drawn: [(first, Right), (first, Down), (last, Up), (last, Left)]
                .map(|(at, way)| wiring[at] & side(way) != 0),
            is_empty: [first, first + 1, last - 1, last].map(|cell| wiring[cell] == 0),
        })
    }

    /// Whether a move shortens or lowers a line here, so that the solution is not [taut](super::sweep).
    pub fn is_slack(self) -> bool {
        let [top, left, right, _] = self.is_drawn;
        self.links() == 3 || top && (left && self.is_empty[3] || right && self.is_empty[2])
    }

    /// Whether the reverse of such a move fits.
    pub fn can_slacken(self) -> bool {
        let [_, left, right, bottom] = self.is_drawn;
        let has_room = self.is_empty.into_iter().filter(|&is_empty| is_empty).count() == 2;
        self.links() == 1 && has_room || bottom && (right && self.is_empty[0] || left && self.is_empty[1])
    }

    fn links(self) -> usize {
        self.is_drawn.into_iter().filter(|&is_drawn| is_drawn).count()
    }
}

pub fn exchange(field: &Field, wiring: &mut Wiring, first: usize) {
    let last = first + field.columns + 1;
    for (cell, way) in [(first, Right), (first, Down), (last, Up), (last, Left)] {
        field.toggle(wiring, cell, way);
    }
}

/// Makes a solution taut.
pub fn tighten(field: &Field, wiring: &mut Wiring, budget: &Budget) -> Result<(), Stop> {
    loop {
        budget.check()?;
        let mut is_taut = true;
        for first in 0..wiring.len() {
            if Square::at(field, wiring, first).is_some_and(Square::is_slack) {
                exchange(field, wiring, first);
                is_taut = false;
            }
        }
        if is_taut {
            return Ok(());
        }
    }
}

/// Moves at random, seldom shortening a line, and returns whether that has filled the board. Flips let the empty cells
/// drift until two meet and a bump takes them.
pub fn fill(
    field: &Field,
    wiring: &mut Wiring,
    rng: &mut impl Rng,
    effort: &mut u64,
    budget: &Budget,
) -> Result<bool, Stop> {
    const PASSES: u64 = 2000;
    let mut empty = wiring.iter().zip(&field.is_open).filter(|&(&sides, &is_open)| is_open && sides == 0).count();
    // A longer turn allows a longer try.
    for _ in 0..PASSES.max(4 * *effort / wiring.len() as u64) {
        budget.check()?;
        *effort = effort.saturating_sub(1 + wiring.len() as u64 / 4);
        for first in 0..wiring.len() {
            let Some(square) = Square::at(field, wiring, first).filter(|_| empty > 0) else { continue };
            match square.links() {
                1 if square.can_slacken() => empty -= 2,
                2 if (square.is_slack() || square.can_slacken()) && rng.random() => {}
                3 if rng.random_ratio(1, 64) => empty += 2,
                _ => continue,
            }
            exchange(field, wiring, first);
        }
        if empty == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}
