//! Tells the kinds of input apart by their content, and gathers what their readers propose.

use std::io::Read;

use super::body::{self, Body};
use super::candidate::{Basis, Candidate};
use super::error::{ReadError, ReadErrorKind};
use super::header::Header;
use super::matrix::{self, Separator};
use super::settings::{Format, Options};
use super::sheet::{Line, Sheet};
use super::{cell_list, drawing, grid, list, movingai, numbered, pasted, picture, scenario, stated, symbols};

/// Enough to see past the comments at the head of a picture.
const HEAD: u64 = 4096;

/// What files that are not read begin with, at which offset, and what they are.
const UNREAD: [(&[u8], usize, &str); 13] = [
    (b"\x93NUMPY", 0, "a NumPy .npy file; save the array with numpy.savetxt"),
    (b"PK\x03\x04", 0, "a ZIP archive, such as .xlsx or .npz; unpack it, or save it as CSV"),
    (b"\xD0\xCF\x11\xE0", 0, "an office document; save it as CSV"),
    (b"\x1F\x8B", 0, "compressed with gzip; unpack it"),
    (b"%PDF-", 0, "a PDF; save the maze as PNG"),
    (b"WEBPVP8", 8, "a WebP picture; save it as PNG"),
    (b"II*\0", 0, "a TIFF picture; save it as PNG"),
    (b"MM\0*", 0, "a TIFF picture; save it as PNG"),
    (b"ftyp", 4, "a HEIC or AVIF picture, or a video; save the maze as PNG"),
    (b"{\\rtf", 0, "rich text; save it as plain text"),
    (b"<?xml", 0, "XML; save the maze as text or PNG"),
    (b"<!DOCTYPE", 0, "a web page; save the maze as text or PNG"),
    (b"<html", 0, "a web page; save the maze as text or PNG"),
];

pub(super) enum Content {
    /// At least one candidate.
    Picture(Vec<Candidate>),
    /// The text that a picture carries.
    Saved(Box<Sheet>),
    /// If it seems to be binary, that is a better cause to give than any that a reader of text finds.
    Text { sheet: Box<Sheet>, seems_binary: bool },
}

pub(super) fn load(mut input: impl Read, options: &Options) -> Result<Content, ReadError> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD).read_to_end(&mut head)?;
    // A terminal gives its end of input only once.
    let input = head.as_slice().chain(input.take(if (head.len() as u64) < HEAD { 0 } else { u64::MAX }));
    if let Some(kind) = unread_kind(&head).filter(|_| !picture::is_svg(&head)) {
        return Err(ReadErrorKind::Unsupported.error(format_args!("this kind of file is not read: it is {kind}")));
    }
    if picture::is_svg(&head)
        || options.format.map_or_else(|| picture::is_picture(&head), |format| format == Format::Picture)
    {
        return Ok(match picture::open(input, options)? {
            picture::Content::Saved(text) => Content::Saved(Box::new(Sheet::read(text)?)),
            picture::Content::Drawn(candidates) => Content::Picture(candidates),
        });
    }
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=25);
    let seems_binary = 32 * head.iter().filter(is_control).count() > head.len() && !head.starts_with(&[0xFF, 0xFE]);
    Ok(Content::Text { sheet: Box::new(Sheet::read(input)?), seems_binary })
}

fn unread_kind(head: &[u8]) -> Option<&'static str> {
    let head = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let has =
        |magic: &[u8], offset| head.get(offset..offset + magic.len()).is_some_and(|it| it.eq_ignore_ascii_case(magic));
    UNREAD.iter().find(|&&(magic, offset, _)| has(magic, offset)).map(|&(.., kind)| kind)
}

/// At least one candidate, or why there is none.
pub(super) fn in_text(sheet: &Sheet, mut lines: Vec<Line>, options: &Options) -> Result<Vec<Candidate>, ReadError> {
    if let Some(given) = options.cell_size.map(|_| "a cell size").or(options.coloured.map(|_| "a meaning for colours"))
    {
        return Err(ReadErrorKind::Unsupported.error(format_args!("{given} is given, but this is no picture")));
    }
    let Some(first) = lines.iter().copied().find(|line| !line.is_empty()) else {
        return Err(ReadErrorKind::NoMaze.error("there is no maze here: the input is empty"));
    };
    // Pasting can put an empty line after every line.
    if lines.windows(2).all(|pair| pair.iter().any(|line| line.padded_len() == 0)) {
        lines.retain(|line| line.padded_len() > 0);
    }
    if scenario::is_in(&lines) {
        return Err(first.error(0, "this is a list of queries, not a maze").of(ReadErrorKind::Scenario));
    }
    numbered::refuse_as_maze(&lines, options)?;
    type Reader = fn(&Sheet, &[Line], &Options) -> Result<Vec<Candidate>, ReadError>;
    let readers: [(&[Format], Reader); 5] = [
        (&[Format::MovingAi], movingai::propose),
        (&[Format::CellList], |_, lines, options| cell_list::propose(lines, options)),
        (&[Format::Matrix], nested_lists),
        (&[Format::Drawing], |_, lines, options| drawing::propose(lines, options)),
        (&[Format::Grid, Format::Matrix], rows_of_cells),
    ];
    let mut candidates: Vec<Candidate> = Vec::new();
    for (_, reader) in readers.iter().filter(|(formats, _)| formats.iter().any(|&format| options.allows(format))) {
        // A header, brackets or a lattice of strokes come about in no other format, so those lines are taken.
        let Some(taken) = candidates.first().filter(|maze| !matches!(maze.basis, Basis::Coincidence(_))) else {
            candidates.extend(reader(sheet, &lines, options)?);
            continue;
        };
        let taken = taken.lines.clone();
        for others in lines.split(|line| taken.contains(&line.number)).filter(|others| others.len() > 1) {
            let found = reader(sheet, others, options).into_iter().flatten();
            candidates.extend(found.filter(|maze| maze.open.rows() > 1 && maze.open.columns() > 2));
        }
    }
    for maze in &mut candidates {
        let is_passed_over = |line: &&Line| {
            !maze.lines.contains(&line.number) && line.has(|c| !symbols::is_separator(c) && !"[]{}()".contains(c))
        };
        match lines.iter().filter(is_passed_over).count() {
            0 => {}
            1 => maze.notes.push("1 line is passed over".to_owned()),
            count => maze.notes.push(format!("{count} lines are passed over")),
        }
        let lacks_end =
            maze.starts.is_empty() && options.starts.is_empty() || maze.goals.is_empty() && options.goals.is_empty();
        if lacks_end && maze.unread_ends.is_none() {
            maze.unread_ends = stated::ends(&lines, maze);
        }
    }
    match options.format {
        Some(format) if candidates.is_empty() => {
            Err(ReadErrorKind::NoMaze.error(format_args!("this is not in the {} format", format.name())))
        }
        _ => Ok(candidates),
    }
}

fn nested_lists(sheet: &Sheet, lines: &[Line], options: &Options) -> Result<Vec<Candidate>, ReadError> {
    let Some(rows) = list::read(lines, options)? else { return Ok(Vec::new()) };
    let mut candidates = grid::propose(Format::Matrix, sheet, &rows.lines()?, &Header::default(), options)?;
    for maze in &mut candidates {
        maze.keep_numbers(&rows.other_numbers);
        maze.unread_ends = maze.unread_ends.take().or_else(|| stated::in_numbers(lines, maze));
    }
    Ok(candidates)
}

fn rows_of_cells(sheet: &Sheet, lines: &[Line], options: &Options) -> Result<Vec<Candidate>, ReadError> {
    // Where the format and every character are named, as in a saved maze, nothing is left to find out.
    let is_row = |line: &Line| line.len() == lines[0].len() && !line.has(|c| !options.names(c) && !".SD".contains(c));
    if options.format == Some(Format::Grid) && !options.meanings.is_empty() && lines.iter().all(is_row) {
        return grid::propose(Format::Grid, sheet, lines, &Header::default(), options);
    }
    if let Some(bare) = pasted::unwrapped(lines, options)? {
        return rows_of_cells(sheet, &bare.lines()?, options);
    }
    let unfolded = pasted::unfolded(lines)?;
    let unfolded_lines = unfolded.as_ref().map(Sheet::lines).transpose()?;
    let lines = unfolded_lines.as_deref().unwrap_or(lines);
    let body = Body::find(lines, options)?;
    let separator = Separator::of(body.rows, options).filter(|_| options.format != Some(Format::Grid));
    let is_digit = |cell| symbols::to_number(cell).is_some();
    let is_matrix = separator.is_some() || body.rows.iter().all(|row| 2 * row.count(is_digit) >= row.len());
    let format = options.format.unwrap_or(if is_matrix { Format::Matrix } else { Format::Grid });

    let mut notes = Vec::from_iter(unfolded.is_some().then_some("all rows are on one line"));
    let read = |rows: &[Line]| {
        body.check_edges(rows, options).and_then(|()| grid::propose(format, sheet, rows, &body.header, options))
    };
    let proposed = match separator {
        Some(separator) => separator.split(body.rows, options).and_then(|cells| {
            let rows = cells.lines()?;
            let unlabelled = match options.meanings.numbers {
                Some(_) => matrix::numbers_without_labels(&cells, &rows, &body.header)?,
                None => matrix::without_labels(&rows)?,
            };
            notes.extend(unlabelled.is_some().then_some("the numbering of rows or columns is left out"));
            let rows = unlabelled.as_ref().map_or(Ok(rows), Sheet::lines)?;
            let mut candidates = read(&rows)?;
            let numbers = &unlabelled.as_ref().unwrap_or(&cells).other_numbers;
            candidates.iter_mut().for_each(|maze| maze.keep_numbers(numbers));
            let is_wider = |row: &Line| candidates.iter().all(|maze| row.padded_len() > maze.open.columns());
            notes.extend(rows.iter().all(is_wider).then_some("the empty fields beside the rows are left out"));
            Ok(candidates)
        }),
        None => read(body.with_blank_rows(lines)),
    };
    let left_out = || body.left_out(lines, separator, options);
    let next_case = || body::next_case(sheet, body.rows).filter(|_| !body.header.is_empty());
    let mut candidates = proposed.map_err(|error| left_out().or_else(next_case).unwrap_or(error))?;
    for maze in &mut candidates {
        (maze.lines, maze.left_out) = (body.span.clone(), left_out());
        maze.unread_ends = maze.unread_ends.take().or_else(|| stated::in_numbers(&body.footer, maze));
        maze.notes.extend(notes.iter().map(|&note| note.to_owned()));
    }
    Ok(candidates)
}
