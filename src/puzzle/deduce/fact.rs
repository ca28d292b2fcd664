//! What a person notes in a puzzle, and the deductions that lead there.

use std::fmt;

use crate::model::Position;

/// One mark in a half-done puzzle. It prints as a clause, such as `7 is in 2,3`.
///
/// Zip, Fill and Flow are about links, Numbrix and Hidato about numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fact {
    /// A line passes between these neighbours, in either direction.
    Link(Position, Position),
    /// No line passes between them.
    NoLink(Position, Position),
    /// This number is in this cell.
    Number(u64, Position),
    /// It is not.
    NotNumber(u64, Position),
    /// The line of a Fill puzzle ends in this cell.
    End(Position),
    /// It does not.
    NotEnd(Position),
}

impl Fact {
    /// Whether it crosses something out.
    pub(super) fn is_denial(self) -> bool {
        matches!(self, Self::NoLink(..) | Self::NotNumber(..) | Self::NotEnd(_))
    }

    pub(super) fn cells(self) -> Vec<Position> {
        match self {
            Self::Link(a, b) | Self::NoLink(a, b) => vec![a, b],
            Self::Number(_, at) | Self::NotNumber(_, at) | Self::End(at) | Self::NotEnd(at) => vec![at],
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Link(a, b) => write!(f, "{a} is linked to {b}"),
            Self::NoLink(a, b) => write!(f, "{a} is not linked to {b}"),
            Self::Number(number, at) => write!(f, "{number} is in {at}"),
            Self::NotNumber(number, at) => write!(f, "{number} is not in {at}"),
            Self::End(at) => write!(f, "the line ends in {at}"),
            Self::NotEnd(at) => write!(f, "the line does not end in {at}"),
        }
    }
}

/// One step in solving a puzzle. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    text: String,
    cells: Vec<Position>,
    facts: Vec<Fact>,
    within: Option<Vec<Deduction>>,
}

impl Deduction {
    /// It concerns the `cells`, and those of its facts. A contradiction has no facts.
    pub(super) fn direct(text: String, mut cells: Vec<Position>, facts: Vec<Fact>) -> Self {
        for at in facts.iter().flat_map(|fact| fact.cells()) {
            if !cells.contains(&at) {
                cells.push(at);
            }
        }
        Self { text, cells, facts, within: None }
    }

    /// The `refutation` of what was supposed ends in a contradiction.
    pub(super) fn trial(supposed: Fact, proven: Fact, mut refutation: Vec<Self>) -> Self {
        let Self { text, cells, .. } = refutation.pop().expect("a refutation has a contradiction");
        let after = match refutation.len() {
            0 => String::new(),
            1 => ", after 1 deduction,".to_owned(),
            steps => format!(", after {steps} deductions,"),
        };
        let text = format!("Suppose that {supposed}. Then{after} {text}. So {proven}.");
        Self { within: Some(refutation), ..Self::direct(text, cells, vec![proven]) }
    }

    /// The cells that it concerns.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }

    /// What it shows.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// Whether it supposes a fact and meets a contradiction.
    pub fn is_trial(&self) -> bool {
        self.within.is_some()
    }

    /// In a trial, the direct deductions that lead from what is supposed to the contradiction.
    pub fn consequences(&self) -> &[Self] {
        self.within.as_deref().unwrap_or_default()
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
