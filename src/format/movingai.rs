//! MovingAI maps: a header of `type`, `height`, `width` and `map`, then a character for each cell.

use super::body::without_postscript;
use super::candidate::Candidate;
use super::error::ReadError;
use super::rectangle::Rectangle;
use super::settings::{Format, Options, Setting};
use super::sheet::{Line, Sheet};
use super::symbols::{Named, subject};
use crate::model::{Direction, Maze, ThinWalls};

/// Ground, and swamp, which can be entered from it.
const LAND: &str = ".GS";
/// It can be crossed, but no step leads between it and the land.
const WATER: &str = "W";
/// Out of bounds, and trees.
const WALLS: &str = "@OT";

pub(super) fn propose(source: &Sheet, lines: &[Line], options: &Options) -> Result<Vec<Candidate>, ReadError> {
    let words = |line: &Line| if line.len() < 64 { line.text().to_ascii_lowercase() } else { String::new() };
    let Some(end) = lines.iter().take(32).position(|line| words(line).trim() == "map") else { return Ok(Vec::new()) };
    let side = |name: &str| {
        lines[..end].iter().find_map(|line| {
            let value = words(line).trim().strip_prefix(name)?.trim().parse::<u64>();
            Some(value.map_err(|_| line.error(line.len(), format_args!("the {name} is no whole number"))))
        })
    };
    let (Some(height), Some(width)) = (side("height"), side("width")) else { return Ok(Vec::new()) };
    let (height, width) = (height?, width?);
    Maze::check_size(height, width)?;

    let mut rows: Vec<Line> = lines[end + 1..].iter().copied().filter(|line| !line.is_empty()).collect();
    rows.truncate(without_postscript(&rows).len().max(height as usize));
    if let Some(row) = rows.iter().find(|row| row.len() as u64 != width) {
        return Err(
            row.error(width as usize, format_args!("this row has {} cells, but the width is {width}", row.len()))
        );
    }
    if rows.len() as u64 != height {
        let last = rows.last().unwrap_or(&lines[end]);
        return Err(last.error(0, format_args!("the map has {} rows, but the height is {height}", rows.len())));
    }
    let grid = Rectangle::new(source, rows, width as usize);
    let marks = options.marks_among(&grid.counts);
    let unnamed = options.unnamed(&grid.counts);
    let terrain = || unnamed.keys().copied();
    let has_end_on = |kinds: &str| options.ends().any(|at| kinds.contains(grid.get(at)));
    let (is_afloat, is_ashore) = (has_end_on(WATER), has_end_on(LAND));
    let walls = match options.walls_among(&grid.counts) {
        Some(walls) => walls,
        None if let Some(symbol) = terrain().find(|&c| ![LAND, WALLS, WATER].concat().contains(c)) => {
            let error = grid.error(symbol, format_args!("{} is no MovingAI terrain", Named(symbol)));
            return Err(error.wanting(&[Setting::Walls]));
        }
        None if is_afloat && is_ashore => terrain().filter(|&symbol| WALLS.contains(symbol)).collect(),
        None => terrain().filter(|&symbol| !if is_afloat { WATER } else { LAND }.contains(symbol)).collect(),
    };
    let mut maze = Candidate::new(Format::MovingAi, grid.open(&walls));
    maze.notes.extend((!walls.is_empty()).then(|| format!("{} wall", subject(&walls))));
    if is_afloat && is_ashore && options.walls.is_none() && terrain().any(|symbol| WATER.contains(symbol)) {
        let mut shore = ThinWalls::none(grid.rows.len(), grid.columns);
        for (at, side) in
            WATER.chars().flat_map(|water| grid.cells_of(water)).flat_map(|at| Direction::ALL.map(|side| (at, side)))
        {
            if maze.open.get(at.moved(side)) && !WATER.contains(grid.get(at.moved(side))) {
                shore.set(at, side, true);
            }
        }
        maze.thin = Some(shore);
        maze.notes.push("no step leads between land and water".to_owned());
    }
    maze.lines = lines[0].number..=grid.rows[grid.rows.len() - 1].number;
    grid.keep_cells(&mut maze, options);
    grid.mark(&mut maze, marks, |symbol| !walls.contains(&symbol))?;
    Ok(vec![maze])
}
