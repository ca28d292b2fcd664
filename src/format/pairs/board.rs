//! From the cells of a board to its pairs.

use std::collections::BTreeMap;

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::settings::{Choice, Setting};
use crate::format::sheet::Line;
use crate::model::{Maze, Numberlink, Position};

#[derive(Clone, PartialEq, Eq)]
pub enum Entry {
    Blank,
    Wall,
    Label(String),
}

/// An entry, and where it stands in the text.
#[derive(Clone)]
pub struct Cell<'a> {
    pub entry: Entry,
    pub line: Line<'a>,
    pub column: usize,
}

pub fn check_size(rows: usize, columns: usize) -> Result<(), ReadError> {
    match rows.max(columns) <= Numberlink::MAX_SIDE {
        true => Ok(()),
        false => Err(ReadErrorKind::TooLarge.error(format_args!(
            "a board of {rows}x{columns} is too large: the limit is {} on a side",
            Numberlink::MAX_SIDE
        ))),
    }
}

/// The cells come row by row.
pub fn puzzle(cells: &[Cell], columns: usize) -> Result<Numberlink, ReadError> {
    check_size(cells.len() / columns, columns)?;
    let position = |index: usize| Position::new(index / columns, index % columns);
    let mut places = BTreeMap::<&str, Vec<usize>>::new();
    for (index, cell) in cells.iter().enumerate() {
        if let Entry::Label(label) = &cell.entry {
            places.entry(label).or_default().push(index);
        }
    }
    // The most frequent is named first, since it may be meant as a blank or a wall.
    let unpaired = places.iter().filter(|(_, places)| places.len() != 2);
    if let Some((&label, places)) = unpaired.min_by_key(|(_, places)| (std::cmp::Reverse(places.len()), places[0])) {
        let (cell, at) = (&cells[places[places.len().min(3) - 1]], |nth: usize| position(places[nth]));
        let message = match places.len() {
            1 => format!("the label {label} stands only once, at {}", at(0)),
            times => format!("the label {label} stands {times} times, at {}, {} and {}", at(0), at(1), at(2)),
        };
        let error = cell.line.error(cell.column, format_args!("{message}: each must stand exactly twice"));
        let may_be_wall = places.len() > 3 || label.eq_ignore_ascii_case("x");
        return Err(
            error.offering(may_be_wall.then(|| Choice::new(format_args!("{label} is a wall"), Setting::Walls, label)))
        );
    }
    let first = places.values().next().ok_or_else(|| ReadErrorKind::NoMaze.error("there is no pair of labels here"))?;
    let walls =
        Maze::from_slice(cells, columns, position(first[0]), position(first[1]), |cell| cell.entry == Entry::Wall)?;
    let pairs = places.iter().map(|(&label, places)| (label, position(places[0]), position(places[1])));
    Numberlink::new(&walls, pairs).map_err(ReadError::new)
}
