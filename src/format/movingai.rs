//! MovingAI maps: a header of `type`, `height`, `width` and `map`, then a character for each cell.

use super::ReadError;
use super::body::without_postscript;
use super::detect::{Found, Told};
use super::grid::Grid;
use super::sheet::{Line, Sheet};
use super::sketch::Sketch;
use super::symbols::{self, Named, subject};
use crate::model::Maze;

/// Ground, and swamp, which can be entered from it.
const FLOOR: &str = ".GS";
/// Out of bounds, trees, and water, which cannot be entered from the ground.
const WALLS: &str = "@OTW";

pub(super) fn read(source: &Sheet, lines: &[Line], told: &Told) -> Result<Option<Found>, ReadError> {
    let words = |line: &Line| if line.len() < 64 { line.text().to_ascii_lowercase() } else { String::new() };
    let Some(end) = lines.iter().take(32).position(|line| words(line).trim() == "map") else { return Ok(None) };
    let side = |name: &str| {
        lines[..end].iter().find_map(|line| {
            let value = words(line).trim().strip_prefix(name)?.trim().parse::<u64>();
            Some(value.map_err(|_| line.error(line.len(), format_args!("the {name} is no whole number"))))
        })
    };
    let (Some(height), Some(width)) = (side("height"), side("width")) else { return Ok(None) };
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
    let grid = Grid { source, rows: &rows, columns: width as usize };
    let is_wall = |symbol| if told.walls.is_some() { told.is_wall(symbol) } else { WALLS.contains(symbol) };
    let (walls, floors): (Vec<char>, Vec<char>) =
        symbols::counts(&rows).into_keys().partition(|&symbol| is_wall(symbol));
    if let Some(&symbol) = floors.iter().find(|&&symbol| told.walls.is_none() && !FLOOR.contains(symbol)) {
        return Err(
            grid.error(symbol, format_args!("{} is no MovingAI terrain; name the walls with --wall", Named(symbol)))
        );
    }
    let mut sketch = Sketch::new(grid.open(is_wall));
    sketch.notes.extend((!walls.is_empty()).then(|| format!("{} wall", subject(&walls))));
    Ok(Some(Found::new(sketch)))
}
