//! What a problem file says, and how cases and their answers are written by it.

use super::case::{COLUMNS, Case, ROWS, Symbol};
use super::question::{Found, Question};
use super::template::{Amount, Part, Template, push};
use crate::format::Setting;
use crate::model::MoveSet;

/// How the cases of one input follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    One,
    Counted,
    ToTheEnd,
    UntilZeros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Packed,
    Spaced,
    Json,
    /// A list with a string for each row.
    JsonRows,
}

/// A field of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Grid,
    Number(usize),
}

/// A field of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Steps,
    Cost,
    Reward,
    Count,
    Moves,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub input: Template<Slot>,
    pub framing: Framing,
    pub layout: Layout,
    pub is_square: bool,
    /// Of a case's numbers.
    pub names: Vec<String>,
    pub cells: Vec<Symbol>,
    pub once: Vec<Symbol>,
    pub walled_ends: bool,
    pub question: Question,
    pub yes: Template<Value>,
    /// Without it, every case has a route.
    pub no: Option<String>,
    /// Numbers with their least and most, each after those that its bounds name.
    pub ranges: Vec<(usize, [Amount; 2])>,
    /// The least and the most cases in a generated input.
    pub batch: [usize; 2],
}

/// A number that is a row or a column of some position in the question.
#[derive(Clone, Copy)]
pub struct Coordinate {
    pub number: usize,
    /// [`ROWS`] or [`COLUMNS`].
    pub axis: usize,
    /// What is added to count it from 0.
    pub offset: i64,
}

impl Definition {
    /// The plainest open cell, which shrinking turns others into.
    pub fn floor(&self) -> Option<Symbol> {
        let open = || self.cells.iter().copied().filter(|&symbol| !self.question.is_wall(symbol));
        open().find(|&symbol| !self.question.names(symbol)).or_else(|| open().next())
    }

    pub fn wall(&self) -> Option<Symbol> {
        self.cells.iter().copied().find(|&symbol| self.question.is_wall(symbol))
    }

    /// Whether the cost of a route through generated cells may be no whole number.
    pub fn has_fractions(&self) -> bool {
        let is_fraction =
            |text: &str| text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.fract() != 0.0);
        self.question.settings.iter().any(|(setting, value)| {
            let value = value.filled(&vec![0; self.names.len()]);
            match setting {
                Setting::MoveSet => value.parse::<MoveSet>().is_ok_and(|moves| moves == MoveSet::OCTILE),
                Setting::Cost => value.rsplit('=').next().is_some_and(is_fraction),
                Setting::Numbers => self.cells.iter().chain(&self.once).any(|cell| is_fraction(&cell.to_string())),
                _ => false,
            }
        })
    }

    /// The least and the most of a number, given those that it depends on.
    pub fn range(&self, number: usize, numbers: &[i64]) -> [i64; 2] {
        let number = if self.is_square && number == COLUMNS { ROWS } else { number };
        let bounds = self.ranges.iter().find(|&&(ranged, _)| ranged == number);
        let [least, most] = bounds.map_or([0, 0], |(_, bounds)| bounds.map(|bound| bound.get(numbers)));
        // A side's least may be another number's name, and so be anything.
        [if number <= COLUMNS { least.max(1) } else { least }, most]
    }

    /// A case's numbers, each picked from its range as the ones before it leave that. `None` if one is left empty.
    pub fn numbers(&self, mut pick: impl FnMut(usize, [i64; 2], &[i64]) -> i64) -> Option<Vec<i64>> {
        let mut numbers = vec![0; self.names.len()];
        for &(number, _) in &self.ranges {
            let [least, most] = Some(self.range(number, &numbers)).filter(|[least, most]| least <= most)?;
            numbers[number] = pick(number, [least, most], &numbers).clamp(least, most);
            if self.is_square {
                numbers[COLUMNS] = numbers[ROWS];
            }
        }
        Some(numbers)
    }

    pub fn coordinates(&self) -> Vec<Coordinate> {
        let is_position = |setting: Setting| setting.argument().is_some_and(|form| form.starts_with("R,C"));
        let mut found = Vec::new();
        for (_, value) in self.question.settings.iter().filter(|(setting, _)| is_position(*setting)) {
            let mut axis = ROWS;
            for part in &value.0 {
                match part {
                    Part::Text(text) => axis += text.matches([',', '=']).count(),
                    &Part::Field(number, offset) if number > COLUMNS && axis <= COLUMNS => {
                        found.push(Coordinate { number, axis, offset });
                    }
                    Part::Field(..) => {}
                }
            }
        }
        found
    }

    /// The numbers that are neither the size nor part of a position, such as the steps.
    pub fn limits(&self) -> Vec<usize> {
        let coordinates = self.coordinates();
        (COLUMNS + 1..self.names.len()).filter(|&number| coordinates.iter().all(|it| it.number != number)).collect()
    }

    /// Whether a case keeps to the ranges and has each of its single marks.
    pub fn allows(&self, case: &Case) -> bool {
        let is_within = |&(number, [least, most]): &(usize, [Amount; 2])| {
            (least.get(&case.numbers)..=most.get(&case.numbers)).contains(&case.numbers[number])
        };
        self.ranges.iter().all(is_within)
            && (!self.is_square || case.rows() == case.columns())
            && self.once.iter().all(|&mark| case.cells_of(mark).count() == 1)
    }

    /// The text of an input with these cases.
    pub fn write_input<'a>(&self, cases: impl ExactSizeIterator<Item = &'a Case>, out: &mut String) {
        if self.framing == Framing::Counted {
            push(out, format_args!("{}\n", cases.len()));
        }
        for case in cases {
            self.input.write(out, |out, slot, offset| match slot {
                Slot::Grid => self.write_grid(case, out),
                Slot::Number(number) => push(out, case.numbers[number].saturating_add(offset)),
            });
            out.push('\n');
        }
        if self.framing == Framing::UntilZeros {
            let zeros: Vec<_> = self.input.fields().take_while(|&slot| slot != Slot::Grid).map(|_| "0").collect();
            push(out, format_args!("{}\n", zeros.join(" ")));
        }
    }

    fn write_grid(&self, case: &Case, out: &mut String) {
        let are_numbers = || self.cells.iter().chain(&self.once).all(|symbol| symbol.is_number());
        let [first, between_cells, between_rows, last] = match self.layout {
            Layout::Packed => ["", "", "\n", ""],
            Layout::Spaced => ["", " ", "\n", ""],
            Layout::Json if are_numbers() => ["[[", ",", "],[", "]]"],
            Layout::Json => ["[[\"", "\",\"", "\"],[\"", "\"]]"],
            Layout::JsonRows => ["[\"", "", "\",\"", "\"]"],
        };
        for (row, symbols) in case.cells.chunks(case.columns()).enumerate() {
            for (column, symbol) in symbols.iter().enumerate() {
                out.push_str(if column > 0 {
                    between_cells
                } else if row > 0 {
                    between_rows
                } else {
                    first
                });
                match symbol.ascii() {
                    Some(byte) => out.push(byte.into()),
                    None => push(out, symbol),
                }
            }
        }
        out.push_str(last);
    }

    /// The output of a yes, without its last line end.
    pub fn write_yes(&self, found: &Found, out: &mut String) {
        let route = || found.route.as_ref().expect("the file's fields were held against its question");
        self.yes.write(out, |out, value, offset| match value {
            Value::Steps => push(out, i128::from(route().steps()) + i128::from(offset)),
            Value::Cost => push(out, route().cost() + offset as f64),
            Value::Reward => push(out, i128::from(route().reward()) + i128::from(offset)),
            Value::Moves => push(out, route()),
            Value::Count => {
                let count = found.count.as_ref().expect("only `count` has this field").to_string();
                push(out, count.parse::<num_bigint::BigInt>().expect("a count is digits") + offset);
            }
        });
    }
}
