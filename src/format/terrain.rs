//! The terrain of a maze that was read, from the symbol on each cell and the meanings that the user gave.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Cells};
use super::error::{ReadError, ReadErrorKind};
use super::meanings::{MOST_MARKS, Meanings, Numbers};
use super::settings::{Format, Options};
use super::symbols::{self, Counts, OTHER_NUMBER};
use crate::model::{Costs, Maze, Plane, Position, Rules, Terrain, Tile};

/// The terrain, and the cells that a mark asks routes to enter. Marks that stand nowhere get a note.
pub(super) fn lay(maze: &mut Candidate, options: &Options) -> Result<(Option<Terrain>, Vec<Position>), ReadError> {
    let meanings = &options.meanings;
    if meanings.is_empty() {
        return Ok((None, Vec::new()));
    }
    let cells = maze.cells.take().ok_or_else(|| needs_text(maze.format.noun()))?;
    if meanings.tiles.len() > MOST_MARKS {
        return Err(ReadErrorKind::Setting.error(format_args!("at most {MOST_MARKS} marks can be named")));
    }
    let mut counts = FxHashMap::<char, usize>::default();
    cells.symbols.iter().for_each(|&symbol| *counts.entry(symbol).or_default() += 1);
    let counts = Counts::from_iter(counts);
    let (symbol_of, walls) =
        (|mark: &str| options.symbol_of(mark, &counts), options.walls_among(&counts).unwrap_or_default());
    if let Some(tile) = meanings.tiles.iter().find(|tile| walls.contains(&symbol_of(&tile.mark))) {
        return Err(ReadErrorKind::Setting.error(format_args!("`{}` is named both as wall and as floor", tile.mark)));
    }
    let occurs = |mark: &str| counts.contains_key(&symbol_of(mark));
    let is_missed = |tile: &&Tile| {
        let has_meaning = tile.cost.is_some() || tile.reward.is_some() || tile.grip;
        (has_meaning || meanings.via_marks.contains(&tile.mark)) && !occurs(&tile.mark)
    };
    maze.notes.extend(meanings.tiles.iter().filter(is_missed).map(|tile| format!("no cell holds `{}`", tile.mark)));

    let columns = maze.open.columns();
    let position = |cell: usize| Position::new(cell / columns, cell % columns);
    let via_symbols: Vec<char> = meanings.via_marks.iter().map(|mark| symbol_of(mark)).collect();
    let via =
        (0..cells.symbols.len()).filter(|&cell| via_symbols.contains(&cells.symbols[cell])).map(position).collect();

    let mut terrain = Terrain { tiles: tiles(meanings, occurs), ..Terrain::default() };
    if !terrain.tiles.is_empty() {
        let indices: FxHashMap<char, u16> = terrain.tiles.iter().map(|tile| symbol_of(&tile.mark)).zip(1..).collect();
        terrain.marks = cells.symbols.iter().map(|symbol| indices.get(symbol).copied().unwrap_or(0)).collect();
    }
    if let Some(kind) = meanings.numbers {
        let named = options.marks().filter_map(|mark| Some((symbol_of(mark), mark.parse().ok()?))).collect();
        let numbers = numbers(&cells, &named, kind, |cell| maze.open.get(position(cell)));
        let numbers =
            numbers.map_err(|(cell, fault)| ReadError::new(format_args!("the cell {} {fault}", position(cell))))?;
        match kind {
            Numbers::Cost => terrain.costs = Some(Costs::narrowest(&numbers)),
            Numbers::Reward => terrain.rewards = numbers.into_iter().map(|reward| reward as u32).collect(),
        }
    }
    Ok(((!terrain.tiles.is_empty() || meanings.numbers.is_some()).then_some(terrain), via))
}

impl Options {
    /// Gives a maze the terrain and the rules, where nothing is to be detected: `entries` are its cells row by row, of
    /// which those that are `open` count.
    pub(crate) fn furnish<T: Copy + Eq + Hash + ToString>(
        &self,
        maze: &mut Maze,
        open: Plane,
        entries: &[T],
    ) -> Result<(), ReadError> {
        let (mut cells, mut known) = (Cells::default(), FxHashMap::default());
        for &entry in entries.iter().filter(|_| !self.meanings.is_empty()) {
            let &mut (symbol, value) = known.entry(entry).or_insert_with(|| {
                let text = entry.to_string();
                let symbol = text.parse().ok().or_else(|| self.symbol_for(&text));
                (symbol.unwrap_or(char::REPLACEMENT_CHARACTER), symbols::value_of(&text))
            });
            cells.symbols.push(symbol);
            cells.other_numbers.extend(value.filter(|_| symbol == OTHER_NUMBER));
        }
        let (terrain, via) = lay(&mut Candidate { cells: Some(cells), ..Candidate::new(Format::Matrix, open) }, self)?;
        maze.terrain = terrain.map(Arc::new);
        maze.set_steps(self.steps);
        Ok(maze.set_rules(via.into_iter().fold(self.rules.clone(), Rules::via))?)
    }
}

pub(super) fn needs_text(noun: &str) -> ReadError {
    let message =
        format_args!("a {noun} has no marks or numbers for terrain: `show` writes it as a grid to put them in");
    ReadErrorKind::Setting.error(message)
}

/// The tiles that mean something, with a bit for each key that occurs, in the order of the marks.
fn tiles(meanings: &Meanings, occurs: impl Fn(&str) -> bool) -> Vec<Tile> {
    let mut keys: Vec<&str> = meanings.locks.iter().map(|[key, _]| key.as_str()).filter(|key| occurs(key)).collect();
    keys.sort_unstable();
    keys.dedup();
    let bit = |mark: &str| keys.binary_search(&mark).map_or(0, |index| 1 << index);
    let completed = |tile: &Tile| {
        let opening = meanings.locks.iter().filter(|[_, door]| *door == tile.mark).map(|[key, _]| bit(key));
        let (door, arrow) = (opening.reduce(|one, other| one | other), tile.arrow);
        let (door, arrow) = if occurs(&tile.mark) { (door, arrow) } else { (None, None) };
        Tile { key: bit(&tile.mark), door, arrow, ..tile.clone() }
    };
    let is_bare = |tile: &Tile| *tile == Tile { mark: tile.mark.clone(), ..Tile::default() };
    let mut tiles: Vec<Tile> = meanings.tiles.iter().map(completed).filter(|tile| !is_bare(tile)).collect();
    // To name keys allows revisits, even in a maze that has none.
    if !meanings.locks.is_empty() && tiles.iter().all(|tile| tile.key == 0 && tile.door.is_none()) {
        tiles.push(Tile { door: Some(0), ..Tile::default() });
    }
    tiles
}

/// The number of each cell, or the first cell whose number cannot be. `named` has those of the entries that are marks.
fn numbers(
    cells: &Cells,
    named: &FxHashMap<char, f64>,
    kind: Numbers,
    is_open: impl Fn(usize) -> bool,
) -> Result<Vec<f64>, (usize, String)> {
    let mut others = cells.other_numbers.iter().copied();
    let number = |(cell, &symbol): (usize, &char)| {
        let number = match symbol {
            ' ' if is_open(cell) => return Err((cell, "has no number".to_owned())),
            OTHER_NUMBER => Some(others.next().ok_or((cell, "has a number that cannot be read here".to_owned()))?),
            _ => symbols::to_number(symbol).map(|number| number as f64).or_else(|| named.get(&symbol).copied()),
        };
        match (number.filter(|_| is_open(cell)), kind) {
            (None, _) => Ok(f64::from(kind == Numbers::Cost)),
            (Some(cost), Numbers::Cost) if (0.0..=Maze::MAX_COST).contains(&cost) => Ok(cost.abs()),
            (Some(reward), Numbers::Reward) if f64::from(reward as u32) == reward => Ok(reward),
            (Some(cost), Numbers::Cost) => Err((
                cell,
                format!("costs {cost}, and a cost is a number from 0 to 1e100: if it is a wall, name it as one"),
            )),
            (Some(reward), Numbers::Reward) => {
                Err((cell, format!("gives {reward}, and a reward is a whole number from 0 to {}", u32::MAX)))
            }
        }
    };
    cells.symbols.iter().enumerate().map(number).collect()
}
