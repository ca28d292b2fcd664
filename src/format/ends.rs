//! Settling the ends: as told; else as marked; else the two openings; else the corners.

use super::candidate::{self, Candidate};
use super::error::{ReadError, ReadErrorKind};
use super::settings::{Options, Setting};
use crate::model::{Maze, Position};

/// Where an end came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Given,
    Mark,
    Opening,
    Corner,
    /// The rules need none, and some open cell stands in for it.
    Free,
}

pub(super) struct Ends {
    /// At least one of each.
    pub starts: Vec<Position>,
    pub goals: Vec<Position>,
    pub sources: [Source; 2],
}

const NAMES: [&str; 2] = ["start", "goal"];
const SETTINGS: [&[Setting]; 2] = [&[Setting::Start], &[Setting::Goal]];

pub(super) fn settle(maze: &mut Candidate, options: &Options) -> Result<Ends, ReadError> {
    let lack = |end: usize, message: String| ReadErrorKind::Ends.error(message).wanting(SETTINGS[end]);
    let is_needed = [!options.rules.has_free_start(), options.rules.needs_goal()];
    let mut cells = [std::mem::take(&mut maze.starts), std::mem::take(&mut maze.goals)];
    // A lone mark of a usual kind suggests that its partner was not understood. One that the user named does not.
    let named = [&options.start_mark, &options.goal_mark];
    let misses_mark = (0..2).any(|end| is_needed[end] && !cells[end].is_empty() && named[end].is_none());
    let mut sources = [None; 2];
    for (end, given) in [&options.starts, &options.goals].into_iter().enumerate() {
        if !given.is_empty() || !is_needed[end] {
            cells[end] = if is_needed[end] { given.clone() } else { Vec::new() };
            sources[end] = Some(if is_needed[end] { Source::Given } else { Source::Free });
        } else if !cells[end].is_empty() {
            sources[end] = Some(Source::Mark);
        } else if let Some(mark) = named[end] {
            return Err(lack(end, format!("no cell holds `{mark}`, the mark of the {}", NAMES[end])));
        }
    }
    if let ([first, second, ..], Some(Source::Mark), None) = (&cells[0][..], sources[0], named[0]) {
        let error = maze.second_start.take().unwrap_or_else(|| ReadError::new(candidate::two_starts(*first, *second)));
        return Err(error.of(ReadErrorKind::Ends).wanting(SETTINGS[0]));
    }

    if let Some(lacking) = sources.iter().position(Option::is_none) {
        if let Some(error) = maze.unread_ends.take() {
            return Err(error);
        }
        let (rows, columns) = (maze.open.rows(), maze.open.columns());
        let in_squares = || candidate::openings(rows, columns, |at| maze.open.get(at));
        let mut gaps = maze.openings.clone().or_else(in_squares).unwrap_or_default();
        // People enter a maze at the top or on the left.
        gaps.sort_by_key(|at| (at.row > 0 && at.column > 0 || at.column + 1 == columns, *at));
        let known = &cells[1 - lacking];
        let others: Vec<Position> = gaps.iter().copied().filter(|at| !known.contains(at)).collect();
        let (places, source) = match (&gaps[..], &others[..]) {
            (_, &[other])
                if !known.is_empty() && (misses_mark || sources.contains(&Some(Source::Mark)) || gaps.len() == 2) =>
            {
                ([other; 2], Source::Opening)
            }
            _ if misses_mark => return Err(lack(lacking, format!("one end is marked, but no {}", NAMES[lacking]))),
            (&[first, last], _) => ([first, last], Source::Opening),
            _ => ([Position::new(0, 0), Position::new(rows - 1, columns - 1)], Source::Corner),
        };
        let lacks_both = sources == [None; 2];
        for (end, at) in places.into_iter().enumerate() {
            if sources[end].is_none() {
                if !maze.open.get(at) {
                    let cause = format!("no two openings serve as the ends, and the corner {at} is a wall");
                    let error = lack(end, format!("no {} is marked, {cause}", NAMES[end]));
                    return Err(if lacks_both { candidate::wanting_ends(error) } else { error });
                }
                (cells[end], sources[end]) = (vec![at], Some(source));
            }
        }
    }
    let start = cells.iter().flatten().copied().chain(maze.open.positions()).next();
    let start = start.ok_or_else(|| ReadErrorKind::Ends.error("the maze has no open cell"))?;
    let [starts, goals] = cells.map(|ends| if ends.is_empty() { vec![start] } else { ends });
    Ok(Ends { starts, goals, sources: sources.map(|source| source.unwrap_or(Source::Free)) })
}

impl Ends {
    /// "from 0,0 to 2,3, by the corners", and whether anything in it was inferred.
    pub fn in_words(&self, maze: &Maze, marked_by: &[String; 2]) -> (String, bool) {
        let [mut from, mut to] =
            [maze.fixed_start(), maze.fixed_goal()].map(|end| end.map_or("any cell".to_owned(), |at| at.to_string()));
        if self.starts.len() > 1 {
            from = format!("one of {} starts", self.starts.len());
        }
        if maze.rules().has_edge_goal() {
            to = "the edge".to_owned();
        } else if self.goals.len() > 1 {
            to = format!("one of {} goals", self.goals.len());
        }
        let [first, last] = [0, 1].map(|end| match self.sources[end] {
            Source::Given => ", as given".to_owned(),
            Source::Mark if marked_by[end].is_empty() => ", as marked".to_owned(),
            Source::Mark => format!(", by {}", marked_by[end]),
            Source::Opening => ", by an opening in the outer wall".to_owned(),
            Source::Corner => ", by the corner".to_owned(),
            Source::Free => String::new(),
        });
        let words = match self.sources {
            _ if maze.rules().is_loop() => format!("loops from {from}{first}"),
            [Source::Opening, Source::Opening] => format!("from {from} to {to}, by the openings in the outer wall"),
            [Source::Corner, Source::Corner] => format!("from {from} to {to}, by the corners"),
            _ if first == last || first.is_empty() => format!("from {from} to {to}{last}"),
            _ => format!("from {from}{first}, to {to}{last}"),
        };
        (
            words,
            self.goals.len() > 1 && self.sources[1] == Source::Mark
                || first.starts_with(", by")
                || last.starts_with(", by"),
        )
    }
}
