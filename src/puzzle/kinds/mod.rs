//! The kinds of puzzle. Each is a file here, and a line in the table.

pub mod exact;
mod fill;
mod flow;
mod hidato;
mod kind;
mod numbrix;
mod zip;

pub use kind::{Kind, Posed, PuzzleRef};

/// What a [`Puzzle`](crate::Puzzle) asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// A route of exactly this many steps, mostly among both shorter and longer ones. It has no levels.
    Exact(u64),
    /// A route from the start through every open cell.
    Fill,
    /// A route through every cell that meets the numbers in order.
    Zip,
    /// A route through every cell that is on the number N after N - 1 steps.
    Numbrix,
    /// The same with a king's moves.
    Hidato,
    /// A line for each two equal labels, so that every cell has one.
    Flow,
}

/// The kinds that have levels.
pub const TABLE: &[(PuzzleKind, Kind)] = &[
    (PuzzleKind::Fill, fill::KIND),
    (PuzzleKind::Zip, zip::KIND),
    (PuzzleKind::Numbrix, numbrix::KIND),
    (PuzzleKind::Hidato, hidato::KIND),
    (PuzzleKind::Flow, flow::KIND),
];

impl PuzzleKind {
    /// Every kind that has levels: all but [`Exact`](Self::Exact).
    pub fn with_levels() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|&(kind, _)| kind)
    }

    /// Its name on the command line and in JSON, such as `zip`.
    pub fn name(self) -> &'static str {
        self.entry().map_or("exact", |kind| kind.name)
    }

    pub(super) fn entry(self) -> Option<&'static Kind> {
        TABLE.iter().find(|&&(kind, _)| kind == self).map(|(_, entry)| entry)
    }

    pub(super) fn title(self) -> &'static str {
        self.entry().map_or("Exact steps", |kind| kind.title)
    }
}
