//! Zip, Numbrix and Hidato: grids with numbers in some cells, which bring their rules with them. They are never detected.

mod entry;
mod table;
mod write;

use entry::{Cell, Entry, Grid, Line};
pub(super) use write::{puzzle_format, write_numbered};

use super::error::{ReadError, ReadErrorKind};
use super::legend;
use super::settings::{Choice, Format, Options, Setting};
use super::{drawing, sheet};
use crate::model::{Maze, MoveSet, Plane};

const MOST_CHARACTERS: usize = 16 << 20;

/// Reads the puzzle. Rules that were told are kept beside its own.
pub(super) fn read(text: &[sheet::Line], format: Format, options: &Options) -> Result<Maze, ReadError> {
    refuse_other_ends(format, options)?;
    let lines = lines(text)?;
    let walls = options.walls.as_deref().unwrap_or("");
    let grid = match drawn(text, &lines, walls)? {
        Some(grid) => grid,
        None => table::read(&lines, walls)?,
    };

    if grid.rows.first().is_none_or(Vec::is_empty) {
        return Err(ReadErrorKind::NoMaze.error("there is no puzzle here: no line looks like a row of cells"));
    }

    if format == Format::Hidato {
        grid.refuse_two_blanks()?;
    }

    let mut clues = Vec::new();
    let open = Plane::from_fn(grid.rows.len(), grid.rows[0].len(), |at| {
        let cell = &grid.rows[at.row][at.column];
        if let Entry::Number(number) = cell.entry {
            clues.push((number, at, cell));
        }
        cell.entry != Entry::Wall
    });
    clues.sort_by_key(|&(number, at, _)| (number, at));
    if let Some([(number, first, _), (_, second, cell)]) = clues.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(cell.error(format_args!("{number} stands twice, at {first} and at {second}")));
    }
    let numbers = clues.iter().map(|&(number, at, _)| (number, at));
    let (ends, rules) = if format == Format::Zip {
        if let Some((due, (number, _, cell))) = (1..).zip(&clues).find(|(due, clue)| clue.0 != *due) {
            return Err(cell.error(format_args!("there is a {number} but no {due}: Zip counts from 1 without a gap")));
        }
        let ends = clues.first().zip(clues.last()).map(|(first, last)| [first.1, last.1]);
        let ends = ends.ok_or_else(|| ReadErrorKind::Ends.error("there is no 1 to start on"))?;
        // Options may say again what the numbers do.
        let (told_via, rules) = (options.rules.via_cells(), options.rules.clone().in_order());
        if !told_via.is_empty() && !told_via.iter().copied().eq(numbers.clone().map(|(_, at)| at)) {
            let message = "the numbers of a Zip puzzle are its cells to pass, so no more can be given";
            return Err(ReadErrorKind::Ends.error(message));
        }
        (ends, numbers.skip(told_via.len()).fold(rules, |rules, (_, at)| rules.via(at)))
    } else {
        let any = open.positions().next().ok_or_else(|| ReadError::new("the puzzle has no open cell"))?;
        let moves = if format == Format::Hidato { MoveSet::KING } else { options.rules.moves() };
        let free = options.rules.clone().free_start().free_goal().move_set(moves);
        let unsaid = numbers.filter(|&(number, at)| !options.rules.at_cells().contains(&(at, number - 1)));
        ([any; 2], unsaid.fold(free, |rules, (number, at)| rules.at(at, number - 1)))
    };
    let mut maze = Maze::from_planes(open, grid.thin, ends[0], ends[1])?;
    maze.set_rules(rules.all_cells())?;
    Ok(maze)
}

/// The grid, or `None` if the text is no wall drawing.
fn drawn<'a>(text: &[sheet::Line], lines: &'a [Line], walls: &str) -> Result<Option<Grid<'a>>, ReadError> {
    let filled: Vec<_> = text.iter().copied().filter(|line| !line.is_empty()).collect();
    let Some(boxes) = drawing::boxes(&filled, &Options::default())? else { return Ok(None) };
    let row = |&number: &u32| {
        let line = &lines[lines.partition_point(|line| line.number < number.into())];
        let last = boxes.columns.last().map_or(0, |last| last.end);
        if line.text.len() <= last || line.text[last + 1..].iter().any(|mark| !mark.is_whitespace()) {
            return Err(line.error(last, "this row does not end under the last corner"));
        }
        boxes.columns.iter().map(|span| Cell::read(line, span.clone(), walls)).collect()
    };
    let rows = boxes.rows.iter().map(row).collect::<Result<_, _>>()?;
    Ok(Some(Grid { rows, thin: boxes.thin }))
}

/// Refuses text that is a puzzle with several clues, unless the user has spoken of it as a maze.
pub(super) fn refuse_as_maze(lines: &[sheet::Line], options: &Options) -> Result<(), ReadError> {
    let is_told = options.format.is_some()
        || options.ends().next().is_some()
        || !options.meanings.is_empty()
        || lines.iter().any(|line| line.has(|c| options.names(c)));
    if is_told || lines.len() > 256 || lines.iter().any(|line| line.len() > 4096) {
        return Ok(());
    }
    let puzzle = |format| read(lines, format, &Options::default());
    let Ok(numbrix) = puzzle(Format::Numbrix) else { return Ok(()) };
    let (clues, cells) = (numbrix.rules().at_cells(), (numbrix.rows() * numbrix.columns()) as u64);
    let highest = clues.iter().map(|&(_, steps)| steps + 1).max().unwrap_or(0);
    if highest > cells || clues.len() < 3 && (clues.len() < 2 || highest < cells.max(9)) {
        return Ok(());
    }
    let choice = |format: Format, name| Choice::new(format_args!("it is {name}"), Setting::Format, format.name());
    let zip = puzzle(Format::Zip).ok().map(|_| choice(Format::Zip, "Zip"));
    let error = ReadErrorKind::Ambiguous.error("no number stands twice, so these may be the clues of a puzzle");
    Err(error.offering(zip).offering([choice(Format::Numbrix, "Numbrix"), legend::as_costs()]))
}

fn refuse_other_ends(format: Format, options: &Options) -> Result<(), ReadError> {
    let rules = &options.rules;
    let has_end = options.ends().next().is_some() || options.start_mark.is_some() || options.goal_mark.is_some();
    let message = match format {
        _ if rules.is_loop() => "the route of this kind of puzzle is no loop",
        Format::Zip if has_end || rules.has_free_start() || rules.has_free_goal() => {
            "a Zip route runs from 1 to the highest number, so its ends cannot be chosen"
        }
        Format::Hidato if ![MoveSet::UDLR, MoveSet::KING].contains(&rules.moves()) => "Hidato has a king's moves",
        _ if has_end => "the ends of a Numbrix or Hidato route are free: to fix one, write its number in the puzzle",
        _ => return Ok(()),
    };
    Err(ReadErrorKind::Ends.error(message))
}

/// The lines that are not blank, spelled out.
fn lines(text: &[sheet::Line]) -> Result<Vec<Line>, ReadError> {
    if text.iter().map(|line| line.padded_len() + 1).sum::<usize>() > MOST_CHARACTERS {
        let message = format_args!("the puzzle is over {} MiB, the limit", MOST_CHARACTERS >> 20);
        return Err(ReadErrorKind::TooLarge.error(message));
    }
    let spelled = |line: &sheet::Line| Line {
        number: line.number.into(),
        text: with_bars_for_boxes([line.chars(), vec!['\t'; line.last_tabs()]].concat()),
    };
    Ok(text.iter().map(spelled).filter(|line| !line.text.is_empty()).collect())
}

/// Some write each cell in brackets of its own, as in `[02][??][06]`. That becomes `|02 |?? |06|`.
fn with_bars_for_boxes(mut text: Vec<char>) -> Vec<char> {
    let line = String::from_iter(&text);
    let is_box =
        |part: &str| part.trim().strip_prefix('[').is_some_and(|word| !word.trim().contains([' ', ',', ';', '[']));
    if line.trim().strip_suffix(']').is_some_and(|boxes| boxes.contains(']') && boxes.split(']').all(is_box)) {
        let last = text.iter().rposition(|&mark| mark == ']');
        for (index, mark) in text.iter_mut().enumerate().filter(|(_, mark)| "[]".contains(**mark)) {
            *mark = if *mark == '[' || Some(index) == last { '|' } else { ' ' };
        }
    }
    text
}
