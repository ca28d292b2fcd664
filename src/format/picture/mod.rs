//! Mazes in pictures.
//!
//! Nothing in a picture says which colour is wall, where the maze is or how large a cell is. So each is guessed
//! ([`palette`], [`bounds`], [`lattice`]), and [`search`] keeps a guess only if every cell and every side of a cell
//! agrees with the pixels ([`squares`], [`thin`]) and the whole looks like a maze ([`cells`]). A picture of [`flat`]
//! colours also has an exact reading, which its ends may confirm.

mod bounds;
mod cells;
mod decode;
mod flat;
mod ink;
mod lattice;
mod marks;
mod palette;
mod search;
mod squares;
#[cfg(test)]
mod tests;
mod thin;

use std::io::Read;

use cells::{Cells, Enclosure};
use decode::Pixels;

use super::candidate::Candidate;
use super::error::{ReadError, ReadErrorKind};
use super::options::{Choice, Setting, Told};

/// The largest picture file.
const MAX_BYTES: u64 = 1 << 30;

/// Whether a file that begins with these bytes is a picture.
pub(super) fn is_picture(head: &[u8]) -> bool {
    decode::decoder_for(head).is_some()
}

pub(super) fn propose(input: impl Read, told: &Told) -> Result<Vec<Candidate>, ReadError> {
    let unsupported = |message| Err(ReadErrorKind::Unsupported.error(message));
    let light_walls = match told.walls.as_deref() {
        _ if told.start_mark.is_some() || told.goal_mark.is_some() => {
            return unsupported("a mark is a character, and a picture has none");
        }
        None => None,
        Some("dark" | "black") => Some(false),
        Some("light" | "white") => Some(true),
        Some(_) => return unsupported("the walls of a picture are `dark` or `light`"),
    };
    let mut file = Vec::new();
    if input.take(MAX_BYTES + 1).read_to_end(&mut file)? as u64 > MAX_BYTES {
        return Err(
            ReadErrorKind::TooLarge.error(format_args!("the picture is over {} MiB, the limit", MAX_BYTES >> 20))
        );
    }
    let pixels = decode::decode(&file)?;
    drop(file);
    match told.cell_size {
        Some(size) => of_size(&pixels, size as usize, light_walls),
        None => searched(&pixels, light_walls),
    }
}

/// Dark walls come first, unless light ones enclose a maze.
fn of_size(pixels: &Pixels, size: usize, light_walls: Option<bool>) -> Result<Vec<Candidate>, ReadError> {
    let (width, height) = (pixels.width, pixels.height);
    if !width.is_multiple_of(size) || !height.is_multiple_of(size) {
        return Err(ReadError::new(format_args!("squares of {size} pixels do not fill a picture of {width}x{height}")));
    }
    let shades = [false, true].into_iter().filter(|&light| light_walls.is_none_or(|told| told == light));
    let mut readings: Vec<_> = shades.filter_map(|light| Some((flat::read(pixels, size, light)?, light))).collect();
    if let [_, (light, _)] = &readings[..]
        && light.enclosure() == Enclosure::Whole
        && search::is_believable_in_light(light)
        && light.is_connected()
    {
        readings.reverse();
    }
    if readings.is_empty() {
        return Err(ReadErrorKind::NoMaze.error("too many squares of this picture are coloured for it to be a maze"));
    }
    Ok(readings.into_iter().map(|(cells, light)| candidate(cells, light)).collect())
}

fn searched(pixels: &Pixels, light_walls: Option<bool>) -> Result<Vec<Candidate>, ReadError> {
    let squares = flat::squares(pixels);
    let found = search::find_maze(pixels, light_walls).map(|found| (found.cells, found.light_walls));
    let found = found.filter(|(cells, _)| !squares.as_ref().is_some_and(|squares| squares.rule_out(cells)));
    let exact = squares.as_ref().and_then(|squares| {
        let (exact, is_light) = flat::exact(pixels, squares, light_walls)?;
        let yields =
            found.as_ref().is_some_and(|(cells, light)| flat::yields_to(&exact, squares, cells, *light != is_light));
        (!yields).then_some((exact, is_light))
    });
    let Some((cells, is_light)) = exact.or(found) else {
        let (width, height) = (pixels.width, pixels.height);
        let needs = "it needs upright walls on a regular lattice, and an outer wall if there is a margin";
        let error = ReadErrorKind::NoMaze
            .error(format_args!("found no maze in this picture of {width}x{height} pixels: {needs}"));
        let choice = |flat::Squares { size, .. }| {
            Choice::new(format_args!("every square of {size}x{size} pixels is a cell"), Setting::CellSize, size)
        };
        let wanted: &[Setting] = if squares.is_some() { &[] } else { &[Setting::CellSize] };
        return Err(error.wanting(wanted).offering(squares.map(choice)));
    };
    if light_walls.is_none()
        && !is_light
        && let Some(squares) = squares.filter(|squares| flat::has_light_rival(pixels, squares, &cells))
    {
        let [dark, light] =
            ["dark", "light"].map(|shade| Choice::new(format_args!("{shade} is wall"), Setting::Walls, shade));
        let error = ReadErrorKind::Ambiguous.error("nothing tells whether dark is wall, or light is wall");
        // The rival is the whole picture, even if floor runs all round it.
        return Err(error.offering([dark, light.and(Setting::CellSize, squares.size)]));
    }
    Ok(vec![candidate(cells, is_light)])
}

fn candidate(cells: Cells, light_walls: bool) -> Candidate {
    let size = match cells.pitch.map(|pitch| (10.0 * pitch).round() / 10.0) {
        [width, height] if (width - height).abs() < 0.03 * width => format!("{width}"),
        [width, height] => format!("{width} by {height}"),
    };
    let style = match cells.thin {
        Some(_) => format!("thin walls {size} pixels apart"),
        None if size == "1" => "a pixel per cell".to_owned(),
        None => format!("squares of {size} pixels"),
    };
    marks::candidate(cells, vec![if light_walls { "light is wall" } else { "dark is wall" }.to_owned(), style])
}
