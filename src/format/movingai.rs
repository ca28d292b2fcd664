//! MovingAI maps: a header of `type`, `height`, `width` and `map`, then a character for each cell.

use super::body::without_postscript;
use super::candidate::Candidate;
use super::error::{ReadError, ReadErrorKind};
use super::options::{Format, Setting, Told};
use super::rectangle::Rectangle;
use super::sheet::{Line, Sheet};
use super::symbols::{Named, subject};
use crate::model::Maze;

/// Ground, and swamp, which can be entered from it.
const LAND: &str = ".GS";
/// It can be crossed, but not entered from the land.
const WATER: char = 'W';
/// Out of bounds, and trees.
const WALLS: &str = "@OT";

pub(super) fn propose(source: &Sheet, lines: &[Line], told: &Told) -> Result<Vec<Candidate>, ReadError> {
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
    let marks = told.marks_among(&grid.counts);
    let terrain = || grid.counts.keys().copied().filter(|&symbol| !marks.contains(symbol));
    let walls = match told.walls_among(&grid.counts) {
        Some(walls) => walls,
        None if let Some(symbol) = terrain().find(|&c| !LAND.contains(c) && !WALLS.contains(c) && c != WATER) => {
            let error = grid.error(symbol, format_args!("{} is no MovingAI terrain", Named(symbol)));
            return Err(error.wanting(&[Setting::Walls]));
        }
        None => {
            let given = || told.start.into_iter().chain(told.goal).map(|at| grid.get(at));
            let is_afloat = given().any(|symbol| symbol == WATER);
            if is_afloat && given().any(|symbol| LAND.contains(symbol)) {
                let message = "one end is on water and one on land, and the format allows no route from land to water";
                return Err(ReadErrorKind::Unsupported.error(message).wanting(&[Setting::Walls]));
            }
            terrain().filter(|&symbol| if is_afloat { symbol != WATER } else { !LAND.contains(symbol) }).collect()
        }
    };
    let mut maze = Candidate::new(Format::MovingAi, grid.open(&walls));
    maze.notes.extend((!walls.is_empty()).then(|| format!("{} wall", subject(&walls))));
    grid.mark(&mut maze, marks, |symbol| !walls.contains(&symbol))?;
    Ok(vec![maze])
}
