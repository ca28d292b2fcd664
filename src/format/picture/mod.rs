//! Mazes in pictures.
//!
//! Nothing in a picture says which colour is wall, where the maze is or how large a cell is. So each is guessed
//! ([`palette`], [`bounds`], [`lattice`]), and [`search`] keeps a guess only if every cell and every side of a cell
//! agrees with the pixels ([`squares`], [`thin`]) and the whole looks like a maze ([`cells`]). A picture of [`flat`]
//! colours also has an exact reading. Where the [`shade`] of the walls or the meaning of [`further`] colours stays
//! open, each reading is proposed. The program's [`own`] pictures need no guess.

mod bounds;
mod cells;
mod decode;
mod flat;
mod further;
mod ink;
mod lattice;
mod marks;
mod own;
mod palette;
mod pnm;
mod search;
mod shade;
mod squares;
#[cfg(test)]
mod tests;
mod thin;

use std::io::Read;

use cells::{Cells, Enclosure};
use decode::Pixels;

use super::candidate::{self, Basis, Candidate};
use super::error::{ReadError, ReadErrorKind};
use super::settings::{Choice, Options, Setting};
use crate::stamp;

/// The largest picture file.
const MAX_BYTES: u64 = 1 << 30;

pub(super) enum Content {
    /// The text that the program saved in a picture which has not changed since.
    Saved(stamp::Text),
    Drawn(Vec<Candidate>),
}

/// Whether a file that begins with these bytes is a picture.
pub(super) fn is_picture(head: &[u8]) -> bool {
    decode::decoder_for(head).is_some()
}

pub(super) fn is_svg(head: &[u8]) -> bool {
    let head = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    head.starts_with(b"<") && memchr::memmem::find(head, b"<svg").is_some()
}

/// Whether the walls are said to be light, if they are named as those of a picture.
pub(super) fn shade_named(options: &Options) -> Option<bool> {
    match options.walls.as_deref()? {
        "dark" | "black" => Some(false),
        "light" | "white" => Some(true),
        _ => None,
    }
}

pub(super) fn open(input: impl Read, options: &Options) -> Result<Content, ReadError> {
    let unsupported = |message| ReadErrorKind::Unsupported.error(message);
    let mut file = Vec::new();
    if input.take(MAX_BYTES + 1).read_to_end(&mut file)? as u64 > MAX_BYTES {
        return Err(
            ReadErrorKind::TooLarge.error(format_args!("the picture is over {} MiB, the limit", MAX_BYTES >> 20))
        );
    }
    let light_walls = shade_named(options);
    // The program's own pictures have dark walls and a margin. Whoever says otherwise means the pixels.
    let may_be_own = light_walls != Some(true) && options.cell_size.is_none();
    if is_svg(&file) {
        let text = stamp::text_of_svg(&file).filter(|_| may_be_own);
        let message = "an SVG picture is read only as mazewalk wrote it, with no edit; save this one as PNG";
        return text.map(Content::Saved).ok_or_else(|| unsupported(message));
    }
    let (mut pixels, stamp) = (decode::decode(&file)?, stamp::find_in_png(&file).filter(|_| may_be_own));
    let checksum = || stamp::checksum_of_pixels([pixels.width, pixels.height], |index| pixels.get(index));
    if let Some(text) = stamp.and_then(|stamp| stamp::text_of_png(stamp, checksum())) {
        return Ok(Content::Saved(text));
    }
    if options.start_mark.is_some() || options.goal_mark.is_some() {
        return Err(unsupported("a mark is a character, and a picture has none"));
    } else if options.walls.is_some() && light_walls.is_none() {
        return Err(unsupported("the walls of a picture are `dark` or `light`"));
    }
    let edited = stamp.map(|_| "it was edited, so the maze and the rules saved in it do not count".to_owned());
    let own = may_be_own.then(|| own::read(&file, &pixels)).flatten();
    drop(file);
    pixels.polarise(palette::are_of_mask);
    let mut candidates = match own {
        Some(cells) => propose(vec![cells?], None, options),
        None => of_pixels(&pixels, light_walls, options)?,
    };
    candidates.iter_mut().for_each(|maze| maze.notes.extend(edited.clone()));
    Ok(Content::Drawn(candidates))
}

fn of_pixels(pixels: &Pixels, light_walls: Option<bool>, options: &Options) -> Result<Vec<Candidate>, ReadError> {
    let (width, height) = (pixels.width, pixels.height);
    if let Some(size) = options.cell_size.map(|size| size as usize) {
        if !width.is_multiple_of(size) || !height.is_multiple_of(size) {
            return Err(ReadError::new(format_args!(
                "squares of {size} pixels do not fill a picture of {width}x{height}"
            )));
        }
        let readings = shade::weigh(flat::read(pixels, size, light_walls));
        if readings.is_empty() {
            return Err(
                ReadErrorKind::NoMaze.error("too many squares of this picture are coloured for it to be a maze")
            );
        }
        return Ok(propose(readings, None, options));
    }
    let squares = flat::squares(pixels);
    let found = search::find_maze(pixels, light_walls);
    let found = found.filter(|cells| !squares.as_ref().is_some_and(|squares| squares.rule_out(cells)));
    let exact = squares.as_ref().and_then(|squares| flat::exact(pixels, squares, light_walls, found.as_ref()));
    let with_twin = |cells: Cells| match light_walls.is_none() && !cells.light_walls && cells.fills_picture {
        true => shade::weigh(
            [cells.twin().filter(|twin| !twin.has_margin()), Some(cells)].into_iter().flatten().rev().collect(),
        ),
        false => vec![cells],
    };
    let size = squares.map(|squares| squares.size);
    let Some(readings) = exact.or_else(|| found.map(with_twin)) else {
        let needs = "it needs upright walls on a regular lattice, and an outer wall if there is a margin";
        let message = format!("found no maze in this picture of {width}x{height} pixels: {needs}");
        return Err(offering_squares(ReadErrorKind::NoMaze.error(message), size));
    };
    if let [cells] = &readings[..]
        && cells.has_way_outside()
    {
        let message = "the outline of this maze is no rectangle, so a route could go round the outside; fill that in with the walls' colour";
        return Err(offering_squares(
            ReadErrorKind::NoMaze.error(message),
            size.filter(|_| cells.thin.is_none() && cells.fills_picture),
        ));
    }
    Ok(propose(readings, size, options))
}

fn offering_squares(error: ReadError, size: Option<usize>) -> ReadError {
    let choice =
        |size| Choice::new(format_args!("every square of {size}x{size} pixels is a cell"), Setting::CellSize, size);
    error.offering(size.map(choice))
}

/// `readings` is one, or one for each shade of the walls. `size` is that of squares which fill the picture.
fn propose(mut readings: Vec<Cells>, size: Option<usize>, options: &Options) -> Vec<Candidate> {
    if readings.len() == 1 {
        let mut cells = readings.remove(0);
        return further::settle(candidate(&mut cells), &cells, options);
    }
    let rival = |mut cells: Cells| {
        let mut choice = Choice::new(format_args!("{} is wall", cells.shade()), Setting::Walls, cells.shade());
        if let Some(size) = size.filter(|&size| cells.fills_picture && cells.pitch == [size as f64; 2]) {
            choice = choice.and(Setting::CellSize, size);
        }
        // Without colour this is a matrix of two values, whose shape may tell.
        let basis = if cells.tints.is_empty() { Basis::Guess(choice) } else { Basis::Coincidence(choice) };
        Candidate { basis, ..candidate(&mut cells) }
    };
    readings.into_iter().map(rival).collect()
}

fn candidate(cells: &mut Cells) -> Candidate {
    let size = match cells.pitch.map(|pitch| (10.0 * pitch).round() / 10.0) {
        [width, height] if (width - height).abs() < 0.03 * width => format!("{width}"),
        [width, height] => format!("{width} by {height}"),
    };
    let style = match cells.thin {
        Some(_) => format!("thin walls {size} pixels apart"),
        None if size == "1" => "a pixel per cell".to_owned(),
        None => format!("squares of {size} pixels"),
    };
    let mut maze = marks::candidate(cells, vec![format!("{} is wall", cells.shade()), style]);
    let lack = match cells.enclosure() {
        _ if cells.ends.is_some() => Some("this picture does not show both ends"),
        Enclosure::Broken => Some("no two ends are marked, and the outer wall has more than two gaps"),
        _ => None,
    };
    maze.unread_ends = lack.map(|message| candidate::wanting_ends(ReadError::new(message)));
    maze
}
