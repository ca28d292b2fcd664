//! All the solutions that lead to one [taut](super::sweep) solution, by reverse search (Avis and Fukuda).
//!
//! A solution that is not taut has one *parent*: itself with its first slack square tightened. So the solutions form
//! trees with taut roots, and a walk over these meets each once, without remembering any.

use super::field::{Field, Wiring};
use super::square::{self, Square};

pub struct Slackening {
    wiring: Wiring,
    /// The squares that were slackened on the way from the root. The last is the first slack one.
    path: Vec<usize>,
    /// The next square to try.
    square: usize,
}

pub enum Visit<'a> {
    Solution(&'a Wiring),
    Nothing,
    Finished,
}

impl Slackening {
    pub fn new(taut: Wiring) -> Self {
        Self { wiring: taut, path: Vec::new(), square: 0 }
    }

    /// Tries one square. The root itself is not given.
    pub fn visit(&mut self, field: &Field) -> Visit<'_> {
        // A move changes only squares that share a cell with its own.
        let (square, reach) = (self.square, field.columns + 1);
        let first_slack = self.path.last().copied().unwrap_or(self.wiring.len());
        if square >= self.wiring.len().min(first_slack + reach + 1) {
            let Some(last) = self.path.pop() else { return Visit::Finished };
            square::exchange(field, &mut self.wiring, last);
            self.square = last + 1;
            return Visit::Nothing;
        }
        self.square += 1;
        if !Square::at(field, &self.wiring, square).is_some_and(Square::can_slacken) {
            return Visit::Nothing;
        }
        square::exchange(field, &mut self.wiring, square);
        if (square.saturating_sub(reach).min(first_slack)..square)
            .any(|earlier| Square::at(field, &self.wiring, earlier).is_some_and(Square::is_slack))
        {
            square::exchange(field, &mut self.wiring, square);
            return Visit::Nothing;
        }
        self.path.push(square);
        self.square = 0;
        Visit::Solution(&self.wiring)
    }
}
