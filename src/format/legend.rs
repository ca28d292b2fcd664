//! Which symbols of a grid or matrix are wall, floor and marks.

use super::ReadError;
use super::body::Header;
use super::detect::Told;
use super::ends;
use super::grid::Grid;
use super::symbols::{self, Counts, FLOORS, Marks, Named, POSSIBLE_WALLS, TRAILS, WALLS, subject};
use crate::model::{Direction, Position};

/// Ghosts and capsules, which stand on floor.
const PAC_MAN_EXTRAS: &str = "Go1234";

pub(super) struct Legend {
    pub walls: Vec<char>,
    pub marks: Marks,
    pub notes: Vec<String>,
    /// A symbol that may mark an end, but is not known to.
    pub unread_ends: Option<ReadError>,
}

impl Legend {
    pub fn of(grid: &Grid, header: &Header, told: &Told) -> Result<Self, ReadError> {
        let mut rest = symbols::counts(grid.rows);
        let written: usize = rest.values().sum();
        if let padding @ 1.. = grid.rows.len() * grid.columns - written {
            *rest.entry(' ').or_default() += padding;
        }
        let mut notes = Vec::new();
        let walls = match told.walls {
            Some(_) => rest.keys().copied().filter(|&symbol| told.is_wall(symbol)).collect(),
            None => {
                let (walls, why) = walls(grid, &rest, header)?;
                if !walls.is_empty() && walls != ['X'] {
                    notes.push(format!("{} wall{why}", subject(&walls)));
                } else if !why.is_empty() {
                    notes.push(format!("there are no walls{why}"));
                }
                walls
            }
        };
        rest.retain(|symbol, _| !walls.contains(symbol));

        let has = |symbol| rest.contains_key(&symbol);
        let is_pac_man =
            has('P') && has('.') && !has('S') && (walls == ['%'] || has(' ') && Marks::among(&rest).goal.is_none());
        let of_digits = walls.iter().all(|&wall| symbols::to_number(wall).is_some());
        let floors = rest.iter().filter(|&(&symbol, _)| match symbol {
            '1' => of_digits,
            _ => FLOORS.contains(symbol) && !(is_pac_man && symbol == '.'),
        });
        let floor = floors.max_by_key(|&(&symbol, count)| (count, symbol == '.')).map(|(&symbol, _)| symbol);
        // Dots among blanks are pellets or a trail. Among digits, though, a blank is a missing value.
        let blanks_and_dots = matches!(floor, Some(' ' | '.'));
        rest.retain(|&symbol, _| Some(symbol) != floor && !(blanks_and_dots && " .".contains(symbol)));

        let marks = if is_pac_man {
            rest.retain(|&symbol, _| !PAC_MAN_EXTRAS.contains(symbol));
            Marks { start: Some('P'), goal: Some('.') }
        } else {
            numbered_ends(&rest).filter(|_| of_digits).unwrap_or_else(|| Marks::among(&rest))
        };
        notes.extend(marks.note());
        rest.retain(|&symbol, _| !marks.contains(symbol));

        let mut unread_ends = None;
        if told.walls.is_some() && !rest.is_empty() {
            notes.push(format!("{} floor", subject(&rest.keys().copied().collect::<Vec<_>>())));
            let lone = rest.iter().find(|&(_, &count)| count == 1);
            unread_ends = lone.map(|(&symbol, _)| grid.error(symbol, may_mark_end(symbol)));
        } else if let Some(&symbol) = rest.keys().min_by_key(|&&symbol| grid.cells_of(symbol).next()) {
            if rest.len() > 1 || !is_trail(grid, symbol, marks) {
                let symbol = rest
                    .keys()
                    .copied()
                    .find(|&other| other != symbol && is_trail(grid, symbol, marks))
                    .unwrap_or(symbol);
                return Err(grid.error(symbol, unknown(symbol)));
            }
            notes.push(format!("{} is a route drawn on the floor", Named(symbol)));
        }
        Ok(Self { walls, marks, notes, unread_ends })
    }
}

pub(super) fn unknown(symbol: char) -> String {
    format!("{} is no known wall, floor or mark; --wall names all the walls, and makes the rest floor", Named(symbol))
}

pub(super) fn may_mark_end(symbol: char) -> String {
    format!("{} may mark an end, but which? Give --from and --to", Named(symbol))
}

/// The walls, and a clause on the evidence.
fn walls(grid: &Grid, counts: &Counts, header: &Header) -> Result<(Vec<char>, &'static str), ReadError> {
    let present = |group: &str| group.chars().filter(|symbol| counts.contains_key(symbol)).collect::<Vec<_>>();
    let frame = || Some(grid.get(Position::new(0, grid.columns / 2))).into_iter().chain(counts.keys().copied());
    let framing = || frame().take(16).find(|&symbol| !" .".contains(symbol) && is_frame(grid, symbol, counts));
    let digits = present("01");

    if let Some(walls) = WALLS.iter().map(|group| present(group)).find(|walls| !walls.is_empty()) {
        // A lone X inside a frame of something else is a mark, and among 0 and 1 it may be anything.
        let is_doubtful = walls.iter().all(|wall| "Xx".contains(*wall)) && counts[&walls[0]] == 1;
        if !is_doubtful || digits.len() < 2 && framing().is_none() {
            return Ok((walls, ""));
        }
    }
    if header.is_of_judge_matrix() && digits.len() == counts.len() {
        return Ok((present("0"), ", as 1 is open in the judge's format"));
    }
    if let Some(wall) = framing() {
        return Ok((vec![wall], ", as it forms the border"));
    }
    let plain_floor = !present(" .").is_empty();
    if digits.len() == 2 || !digits.is_empty() && !plain_floor {
        let [first, last] =
            [Position::new(0, 0), Position::new(grid.rows.len() - 1, grid.columns - 1)].map(|at| grid.get(at));
        let others = || counts.keys().copied().filter(|symbol| !digits.contains(symbol));
        if first == last && others().next().is_none() && grid.rows.len() * grid.columns > 1 {
            let walls = digits.into_iter().filter(|&digit| digit != first).collect();
            return Ok((walls, ", as the first and last cells must be floor"));
        }
        if let Some(stranger) =
            others().find(|&symbol| !symbols::is_mark(symbol) && symbols::to_number(symbol).is_none())
        {
            return Err(grid.error(stranger, unknown(stranger)));
        }
        return Err(ReadError::new("is 0 or 1 the wall? Nothing in the matrix tells: give --wall 0 or --wall 1"));
    }
    let possible = present(POSSIBLE_WALLS).into_iter().filter(|wall| plain_floor && counts[wall] > 1);
    let walls: Vec<char> = possible.filter(|&wall| !is_trail(grid, wall, Marks::among(counts))).take(1).collect();
    if walls.is_empty() && !counts.contains_key(&'.') && Marks::among(counts).is_empty() {
        return Err(ReadError::new(
            "there is no maze here: nothing looks like a wall; if something is, name it with --wall",
        ));
    }
    Ok((walls, ""))
}

/// Whether the symbol forms the whole border but for two openings at most, around floor.
fn is_frame(grid: &Grid, symbol: char, counts: &Counts) -> bool {
    let (rows, columns) = (grid.rows.len(), grid.columns);
    let Some(gaps) = ends::openings(rows, columns, |at| grid.get(at) != symbol) else { return false };
    let is_floor = |other: char| other != symbol && (FLOORS.contains(other) || other == '1');
    let floor: usize = counts.iter().filter(|&(&other, _)| is_floor(other)).map(|(_, count)| count).sum();
    floor > gaps.iter().filter(|&&at| is_floor(grid.get(at))).count()
}

/// Among 0 and 1, two numbers that occur once each are the ends.
fn numbered_ends(rest: &Counts) -> Option<Marks> {
    let mut lone =
        rest.iter().map(|(&symbol, &count)| symbols::to_number(symbol).filter(|_| count == 1).map(|_| symbol));
    (rest.len() == 2).then(|| Some(Marks { start: Some(lone.next()??), goal: Some(lone.next()??) }))?
}

/// Whether the symbol is a line from the start to the goal: it touches both, and has no loose end.
fn is_trail(grid: &Grid, symbol: char, marks: Marks) -> bool {
    let around = |at: Position| Direction::ALL.map(|direction| grid.get(at.moved(direction))).into_iter();
    let touches = |is_end: &dyn Fn(char) -> bool| grid.cells_of(symbol).any(|at| around(at).any(is_end));
    let goes_on = |at| around(at).filter(|&next| next == symbol || marks.contains(next)).count() >= 2;
    TRAILS.contains(symbol)
        && grid.cells_of(symbol).nth(2).is_some()
        && grid.cells_of(symbol).all(goes_on)
        && touches(&|next| marks.is_start(next))
        && touches(&|next| marks.is_goal(next))
}
