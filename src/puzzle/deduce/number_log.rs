//! Deductions about numbers, in words. Only numbers that get written are told; where the others can still go is
//! plain from those.

use std::collections::BTreeMap;

use super::fact::{Deduction, Fact};
use crate::model::Position;

/// A number is its index here, from 0.
#[derive(Clone, Default)]
pub struct Log {
    written: BTreeMap<usize, Position>,
    untold: Vec<Deduction>,
}

impl Log {
    pub fn given(&mut self, index: usize, at: Position) {
        self.written.insert(index, at);
    }

    /// The number has one place left.
    pub fn only_place(&mut self, index: usize, at: Position) {
        if !self.written.contains_key(&index) {
            let (way, cells) = self.way(index);
            self.write(index, at, format!("Only {at} is left for {}{way}.", index + 1), cells);
        }
    }

    /// The cell has one number left.
    pub fn only_number(&mut self, index: usize, at: Position) {
        let (way, cells) = self.way(index);
        self.write(index, at, format!("No number can reach {at} but {}{way}.", index + 1), cells);
    }

    /// A contradiction.
    pub fn no_place(&mut self, index: usize) {
        let (way, cells) = self.way(index);
        let text = match self.written.get(&index) {
            Some(at) => format!("{} in {at} is cut off{way}", index + 1),
            None => format!("no cell is left for {}{way}", index + 1),
        };
        self.untold.push(Deduction::direct(text, cells, Vec::new()));
    }

    /// A contradiction.
    pub fn no_number(&mut self, at: Position) {
        self.untold.push(Deduction::direct(format!("no number can reach {at}"), vec![at], Vec::new()));
    }

    pub fn tell(&mut self) -> Vec<Deduction> {
        std::mem::take(&mut self.untold)
    }

    fn write(&mut self, index: usize, at: Position, text: String, mut cells: Vec<Position>) {
        cells.insert(0, at);
        self.untold.push(Deduction::direct(text, cells, vec![Fact::Number(index as u64 + 1, at)]));
        self.written.insert(index, at);
    }

    /// The written numbers nearest below and above, in words, and their cells.
    fn way(&self, index: usize) -> (String, Vec<Position>) {
        let nearest = [self.written.range(..index).next_back(), self.written.range(index + 1..).next()];
        let words = match nearest.map(|entry| entry.map(|(index, _)| index + 1)) {
            [Some(below), Some(above)] => format!(", on the way from {below} to {above}"),
            [Some(below), None] => format!(", on the way on from {below}"),
            [None, Some(above)] => format!(", on the way to {above}"),
            [None, None] => String::new(),
        };
        (words, nearest.into_iter().flatten().map(|(_, &at)| at).collect())
    }
}
