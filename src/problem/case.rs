//! One case as its input has it: some numbers and a grid of symbols.

use std::fmt;

use crate::model::Position;

/// The places of the size among a case's numbers. A square's side is its rows.
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

/// What stands in one cell: a character, or an entry of up to 8 bytes, packed so that it compares as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u64);

impl Symbol {
    pub fn new(text: &str) -> Option<Self> {
        let is_short = (1..=8).contains(&text.len()) && !text.contains('\0');
        is_short.then(|| Self(text.bytes().rfold(0, |word, byte| word << 8 | u64::from(byte))))
    }

    #[inline]
    pub fn of(character: char) -> Self {
        let mut bytes = [0; 8];
        character.encode_utf8(&mut bytes);
        Self(u64::from_le_bytes(bytes))
    }

    #[inline]
    pub fn ascii(self) -> Option<u8> {
        (self.0 < 128).then_some(self.0 as u8)
    }

    pub fn is_number(self) -> bool {
        self.to_string().parse::<f64>().is_ok_and(f64::is_finite)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0.to_le_bytes();
        f.write_str(str::from_utf8(&bytes).expect("it was made from text").trim_end_matches('\0'))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// In the order of the problem's names, which begin with the rows and the columns.
    pub numbers: Vec<i64>,
    /// Row by row.
    pub cells: Vec<Symbol>,
}

impl Case {
    pub fn rows(&self) -> usize {
        self.numbers[ROWS] as usize
    }

    pub fn columns(&self) -> usize {
        self.numbers[COLUMNS] as usize
    }

    pub fn position(&self, cell: usize) -> Position {
        Position::new(cell / self.columns(), cell % self.columns())
    }

    pub fn cell(&self, at: Position) -> Option<usize> {
        (at.row < self.rows() && at.column < self.columns()).then(|| at.row * self.columns() + at.column)
    }

    pub fn cells_of(&self, symbol: Symbol) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == symbol)
    }

    pub fn with_number(&self, index: usize, value: i64) -> Self {
        let mut case = self.clone();
        case.numbers[index] = value;
        case
    }
}
