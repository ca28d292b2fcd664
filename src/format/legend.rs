//! Which symbols of a grid or matrix are wall, floor and marks.

use super::body::Header;
use super::detect::Told;
use super::ends;
use super::grid::Grid;
use super::symbols::{self, Counts, FLOORS, Marks, Named, POSSIBLE_WALLS, TRAILS, WALLS, subject};
use super::{Choice, ReadError, ReadErrorKind, Setting};
use crate::model::{Direction, Position};

/// Ghosts and capsules, which stand on floor.
const PAC_MAN_EXTRAS: &str = "Go1234";

pub(super) struct Legend {
    pub walls: Vec<char>,
    floor: Option<char>,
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
        let mut legend = Self { walls, floor: None, marks: Marks::default(), notes, unread_ends: None };
        legend.take_floor_and_marks(grid, &mut rest);
        // Whatever stands alone on an end that the user gave is its mark.
        rest.retain(|&symbol, &mut count| count > 1 || !grid.cells_of(symbol).any(|at| told.is_end(at)));
        legend.explain_the_rest(grid, &rest, told)?;
        Ok(legend)
    }

    /// Marks count in either case, so a wall or the floor may look like one.
    pub fn is_mark(&self, symbol: char) -> bool {
        self.marks.contains(symbol) && !self.walls.contains(&symbol) && self.floor != Some(symbol)
    }

    fn take_floor_and_marks(&mut self, grid: &Grid, rest: &mut Counts) {
        let has = |symbol| rest.contains_key(&symbol);
        let is_pac_man = has('.')
            && !has('S')
            && match self.walls[..] {
                ['%'] => has('P') || has('1') && has('2') && has(' '),
                _ => has('P') && has(' ') && Marks::among(rest).goal.is_none(),
            };
        let of_digits = self.walls.iter().all(|&wall| symbols::to_number(wall).is_some());
        let is_wall = |at| self.walls.contains(&grid.get(at));
        let gaps = || ends::openings(grid.rows.len(), grid.columns, |at| !is_wall(at));

        let floors = rest.iter().filter(|&(&symbol, _)| match symbol {
            '1' => of_digits,
            _ => FLOORS.contains(symbol) && !(is_pac_man && ".o".contains(symbol)),
        });
        self.floor = floors.max_by_key(|&(&symbol, count)| (count, symbol == '.')).map(|(&symbol, _)| symbol);
        let common: Vec<char> = rest.iter().filter(|&(_, &count)| count > 1).map(|(&symbol, _)| symbol).collect();
        if let (None, &[only]) = (self.floor, &common[..])
            && !is_pac_man
            && !self.walls.is_empty()
            && rest[&only] > 2
            && (only == '*' || symbols::to_number(only).is_some() || gaps().is_some() && !"SD".contains(only))
        {
            self.notes.push(format!("{} is floor", Named(only)));
            self.floor = Some(only);
        }
        // Dots among blanks are pellets or a trail. Among digits, though, a blank is a missing value.
        let blanks_and_dots = matches!(self.floor, Some(' ' | '.'));
        rest.retain(|&symbol, _| Some(symbol) != self.floor && !(blanks_and_dots && " .".contains(symbol)));

        self.marks = Marks::among(rest);
        if is_pac_man {
            rest.retain(|&symbol, _| !PAC_MAN_EXTRAS.contains(symbol));
            self.marks = Marks { start: Some('P'), goal: Some('.') };
        } else if let Some(pair) = Marks::lone_pair(rest).filter(|_| !self.marks.is_pair()) {
            let are_numbers = of_digits && rest.keys().all(|&symbol| symbols::to_number(symbol).is_some());
            if are_numbers || gaps().is_some_and(|gaps| gaps.iter().all(|&at| pair.contains(grid.get(at)))) {
                self.marks = pair;
            }
        }
        self.notes.extend(self.marks.note());
        rest.retain(|&symbol, _| !self.marks.contains(symbol));
    }

    /// What is left is floor if the user named the walls. Else only a route that is drawn in may be.
    fn explain_the_rest(&mut self, grid: &Grid, rest: &Counts, told: &Told) -> Result<(), ReadError> {
        let Some(first) = rest.keys().copied().min_by_key(|&symbol| grid.cells_of(symbol).next()) else {
            return Ok(());
        };
        if told.walls.is_some() {
            self.notes.push(format!("{} floor", subject(&rest.keys().copied().collect::<Vec<_>>())));
            let lone = rest.iter().find(|&(_, &count)| count == 1);
            self.unread_ends = lone.map(|(&symbol, _)| grid.error(symbol, may_mark_end(symbol)));
            return Ok(());
        }
        let other = rest.keys().copied().find(|&symbol| symbol != first);
        if let Some(stranger) = if is_trail(grid, first, self.marks) { other } else { Some(first) } {
            return Err(grid.error(stranger, unknown(stranger)));
        }
        self.notes.push(format!("{} is a route drawn on the floor", Named(first)));
        Ok(())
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
    let mut digits = present("01");
    if counts.len() == 2 && counts.keys().all(|&symbol| symbols::to_number(symbol).is_some()) && digits == ['0'] {
        digits = counts.keys().copied().collect();
    }

    if let Some(walls) = WALLS.iter().map(|group| present(group)).find(|walls| !walls.is_empty()) {
        // A lone X inside a frame of something else is a mark, and among 0 and 1 it may be anything.
        let is_doubtful = walls.iter().all(|wall| "Xx".contains(*wall)) && counts[&walls[0]] == 1;
        if !is_doubtful || digits.len() < 2 && framing().is_none() {
            return Ok((walls, ""));
        }
    }
    if header.is_of_judge_matrix() && present("01").len() == counts.len() {
        return Ok((present("0"), ", as 1 is open in the judge's format"));
    }
    if let Some(wall) = framing() {
        return Ok((vec![wall], ", as it forms the border"));
    }
    // Beside `*` and its like, a 0 with no 1 is floor.
    let plain_floor = !present(" .").is_empty() || digits == ['0'] && !present(POSSIBLE_WALLS).is_empty();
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
        let other = digits.last().and_then(|&digit| symbols::to_number(digit)).filter(|&n| n != 0).unwrap_or(1);
        return Err(ReadErrorKind::Ambiguous
            .error(format_args!("is 0 or {other} the wall? Nothing in the matrix tells"))
            .offering([0, other].map(|wall| Choice::new(format_args!("`{wall}` is wall"), Setting::Walls, wall))));
    }
    let possible = present(POSSIBLE_WALLS).into_iter().filter(|wall| plain_floor && counts[wall] > 1);
    let walls: Vec<char> = possible.filter(|&wall| !is_trail(grid, wall, Marks::among(counts))).take(1).collect();
    if walls.is_empty() && !counts.contains_key(&'.') && Marks::among(counts).is_empty() {
        return Err(ReadError::new(
            "there is no maze here: nothing looks like a wall; if something is, name it with --wall",
        ));
    }
    if walls.is_empty() && present(" .").len() == 2 {
        if is_frame(grid, '.', counts) {
            return Ok((vec!['.'], ", as it forms the border"));
        }
        return Err(grid.error(' ', "are the dots or the blanks the walls? Give --wall . or --wall ' '"));
    }
    Ok((walls, ""))
}

/// Whether the symbol forms the whole border but for two openings at most, around floor.
fn is_frame(grid: &Grid, symbol: char, counts: &Counts) -> bool {
    let (rows, columns) = (grid.rows.len(), grid.columns);
    let Some(gaps) = ends::openings(rows, columns, |at| grid.get(at) != symbol) else { return false };
    let is_floor = |other: char| other != symbol && (FLOORS.contains(other) || other == '1' || counts.len() == 2);
    let floor: usize = counts.iter().filter(|&(&other, _)| is_floor(other)).map(|(_, count)| count).sum();
    floor > gaps.iter().filter(|&&at| is_floor(grid.get(at))).count()
}

/// Whether the symbol is a line from the start to the goal, with no loose end. Unmarked, the ends are on the border.
fn is_trail(grid: &Grid, symbol: char, marks: Marks) -> bool {
    let around = |at: Position| Direction::ALL.map(|direction| grid.get(at.moved(direction))).into_iter();
    let touches = |is_end: &dyn Fn(char) -> bool| grid.cells_of(symbol).any(|at| around(at).any(is_end));
    let is_loose = |&at: &Position| around(at).filter(|&next| next == symbol || marks.contains(next)).count() < 2;
    let loose_ends = || grid.cells_of(symbol).filter(is_loose).take(3).collect::<Vec<_>>();
    TRAILS.contains(symbol)
        && grid.cells_of(symbol).nth(2).is_some()
        && if marks.is_empty() {
            let is_gap = |at| !WALLS.iter().any(|walls| walls.contains(grid.get(at)));
            ends::openings(grid.rows.len(), grid.columns, is_gap)
                .is_some_and(|gaps| gaps.len() == 2 && gaps == loose_ends())
        } else {
            loose_ends().is_empty() && touches(&|next| marks.is_start(next)) && touches(&|next| marks.is_goal(next))
        }
}
