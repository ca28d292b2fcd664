//! Lists with a line for each cell and its four sides: micromouse `.num` files, and the CSV files of pyamaze.

use super::body::{is_prose, without_postscript};
use super::candidate::{Basis, Candidate};
use super::error::ReadError;
use super::settings::{Choice, Format, Options, Setting};
use super::sheet::Line;
use super::symbols::is_blank;
use crate::model::{Direction, Maze, Plane, Position, ThinWalls};

/// Which fields of a line are a cell's two coordinates and its sides north, east, south and west, and how many it has.
type Layout = ([usize; 6], usize);

const MICROMOUSE: Layout = ([0, 1, 2, 3, 4, 5], 6);
const SIDES: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

fn fields(line: Line) -> Vec<String> {
    let text = if line.len() < 256 { line.text().to_ascii_uppercase() } else { String::new() };
    text.split([' ', '\t', ',', ';', '"', '(', ')']).filter(|field| !field.is_empty()).map(str::to_owned).collect()
}

fn entry(line: Line, (places, count): Layout) -> Option<[usize; 6]> {
    let fields = Some(fields(line)).filter(|fields| fields.len() == count)?;
    let value = |&place: &usize| {
        fields[place]
            .parse::<f32>()
            .ok()
            .filter(|value| (0.0..1e6).contains(value) && value.fract() == 0.0)
            .map(|value| value as usize)
    };
    let values: [usize; 6] = places.iter().map(value).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    values[2..].iter().all(|&side| side < 2).then_some(values)
}

/// The layout under a heading such as `cell,E,W,N,S`, in any order. The cell is two fields.
fn heading(line: Line) -> Option<Layout> {
    let mut names = fields(line);
    let cell = names.iter().position(|name| name == "CELL")?;
    names.insert(cell, String::new());
    let place = |side: &str| names.iter().position(|name| name == side);
    Some(([cell, cell + 1, place("N")?, place("E")?, place("S")?, place("W")?], names.len()))
}

pub(super) fn propose(lines: &[Line], options: &Options) -> Result<Vec<Candidate>, ReadError> {
    let mut lines = without_postscript(lines).iter().copied().filter(|&line| !is_blank(line)).peekable();
    while lines.next_if(|&line| heading(line).is_none() && is_prose(line)).is_some() {}
    let headed = lines.next_if(|&line| heading(line).is_some()).and_then(heading);
    let mut entries = Vec::new();
    for line in lines {
        match entry(line, headed.unwrap_or(MICROMOUSE)) {
            Some(values) => entries.push((line, values)),
            None if headed.is_some() => {
                return Err(line.error(0, "expected a cell's row and column, and 0 or 1 for each side"));
            }
            None => return Ok(Vec::new()),
        }
    }
    let extent = |index: usize| entries.iter().map(|(_, values)| values[index]).max().unwrap_or(0);
    let (first, second) = (extent(0), extent(1));
    if headed.is_some() {
        let place = |row: usize, column: usize| Position::new(row.wrapping_sub(1), column.wrapping_sub(1));
        return Ok(vec![assemble(&entries, (first, second), place, (0, "1 is an open side"))?]);
    }
    let (size, wall) =
        ((second.saturating_add(1), first.saturating_add(1)), (1, "1 is a wall, and y counts from the bottom"));
    let maze = assemble(&entries, size, |x, y| Position::new(second - y, x), wall).map(with_micromouse_ends);
    // With few numbers above 1 it may be a matrix of six columns.
    let beyond_one = entries.iter().filter(|(_, values)| values[0] > 1 || values[1] > 1).count();
    if beyond_one > 2 || options.format.is_some() && !entries.is_empty() {
        return Ok(vec![maze?]);
    }
    let is_closed = |maze: &Candidate| entries.len() > 3 && maze.openings.as_ref().is_some_and(|gaps| gaps.len() <= 2);
    let choice = Choice::new("each line is a cell with its four sides", Setting::Format, Format::CellList.name());
    let basis = if beyond_one == 0 { Basis::Coincidence(choice) } else { Basis::Convention };
    Ok(Vec::from_iter(maze.ok().filter(is_closed).map(|maze| Candidate { basis, ..maze })))
}

/// A mouse runs from the bottom left to any cell of the centre, unless the outer wall has two openings.
fn with_micromouse_ends(mut maze: Candidate) -> Candidate {
    if maze.openings.as_ref().is_none_or(|openings| openings.len() != 2) {
        let (start, middle) = (Position::new(maze.open.rows() - 1, 0), |side: usize| (side - 1) / 2..=side / 2);
        let (rows, columns) = (middle(maze.open.rows()), middle(maze.open.columns()));
        let centre = rows.flat_map(|row| columns.clone().map(move |column| Position::new(row, column)));
        (maze.starts, maze.goals) = (vec![start], centre.filter(|&at| at != start).collect());
        maze.marked_by.fill("the rules of micromouse".to_owned());
    }
    maze
}

/// Every wall is listed from both sides, so a wrong guess at the layout shows as a disagreement.
fn assemble(
    entries: &[(Line, [usize; 6])],
    (rows, columns): (usize, usize),
    place: impl Fn(usize, usize) -> Position,
    (wall, note): (usize, &str),
) -> Result<Candidate, ReadError> {
    Maze::check_size(rows as u64, columns as u64)?;
    if entries.len() != rows * columns {
        return Err(ReadError::new(format_args!(
            "{} cells are listed, which do not make {rows}x{columns}",
            entries.len()
        )));
    }
    let (mut listed, mut thin, mut openings) =
        (Plane::empty(rows, columns), ThinWalls::none(rows, columns), Vec::new());
    for (line, values) in entries {
        let at = place(values[0], values[1]);
        if !listed.contains(at) || listed.get(at) {
            return Err(line.error(0, "this cell is listed twice, or lies outside the maze"));
        }
        listed.set(at, true);
        for (side, is_wall) in SIDES.into_iter().zip(values[2..].iter().map(|&value| value == wall)) {
            if !listed.contains(at.moved(side)) {
                openings.extend((!is_wall).then_some(at));
            } else if listed.get(at.moved(side)) && thin.get(at, side) != is_wall {
                return Err(line.error(0, "this cell and a neighbour disagree on the wall between them"));
            } else {
                thin.set(at, side, is_wall);
            }
        }
    }
    let notes = vec![note.to_owned()];
    let lines = entries[0].0.number - u32::from(wall == 0)..=entries[entries.len() - 1].0.number;
    Ok(Candidate {
        lines,
        thin: Some(thin),
        openings: Some(openings),
        notes,
        ..Candidate::new(Format::CellList, listed)
    })
}
