//! Pictures that are nothing but squares, from edge to edge: by the user's word, or because their colours are flat.
//!
//! With flat colours, the greatest common divisor of all run lengths is the largest size that a square can have. It
//! is the size of a cell if something that must be one cell, such as an end, is exactly one such square.

use super::cells::{Cells, Enclosure, cell};
use super::decode::{Colour, Pixels};
use super::ink::{Ink, X, Y, oriented};
use super::palette::{self, Pair};
use super::shade;
use crate::format::bits::greatest_common_divisor;
use crate::format::candidate::border;
use crate::model::Position;

const MOST_COLOURS: usize = 6;

pub struct Squares {
    pub size: usize,
    /// Whether two vivid colours fill just one square each.
    pub has_ends: bool,
}

impl Squares {
    /// Whether the cells are these squares. Where walls are thicker than corridors, they are the rooms between them.
    fn are(&self, cells: &Cells) -> bool {
        let [across, down] = cells.pitch.map(|pitch| pitch / self.size as f64);
        let is_whole = |times: f64| (times - across.round()).abs() < 0.05;
        is_whole(across) && is_whole(down) && if cells.is_heavy { across > 2.5 } else { across < 1.5 }
    }

    /// Whether a reading has cells of another size than the coloured ends, or leaves one of those out.
    pub fn rule_out(&self, cells: &Cells) -> bool {
        self.has_ends && (cells.tints.len() < 2 || !self.are(cells))
    }
}

/// `None` unless the colours are flat.
pub fn squares(pixels: &Pixels) -> Option<Squares> {
    let (mut size, mut colours) = (greatest_common_divisor(pixels.width, pixels.height), Vec::<(Colour, usize)>::new());
    for y in (0..pixels.height).filter(|_| !pixels.lossy) {
        if y > 0 && pixels.row(y) != pixels.row(y - 1) {
            size = greatest_common_divisor(size, y);
        }
        let (mut x, first) = (0, y * pixels.width);
        while x < pixels.width {
            let colour = pixels.get(first + x);
            let length = (x..pixels.width).take_while(|&x| pixels.get(first + x) == colour).count();
            match colours.iter().position(|&(known, _)| known == colour) {
                Some(index) => colours[index].1 += length,
                None if colours.len() == MOST_COLOURS => return None,
                None => colours.push((colour, length)),
            }
            x += length;
            size = if size == 1 { 1 } else { greatest_common_divisor(x, size) };
        }
    }
    let ends = colours.iter().filter(|&&(colour, count)| count == size * size && palette::is_vivid(colour));
    (colours.len() > 1).then(|| Squares { size, has_ends: ends.count() >= 2 })
}

/// Every square of that size as a cell: with dark walls and with light ones, unless one is asked for.
pub fn read(pixels: &Pixels, size: usize, light_walls: Option<bool>) -> Vec<Cells> {
    let black_and_white = Pair { dark: [0; 3], light: [255; 3] };
    let Pair { dark, light } = palette::pairs(&pixels.sampled(size)).first().copied().unwrap_or(black_and_white);
    let (columns, rows) = (pixels.width / size, pixels.height / size);
    let core = |index: usize| index * size + size / 4..(index + 1) * size - size / 4;
    let read = |light_walls| {
        let ink = if light_walls { Ink::new(pixels, light, dark) } else { Ink::new(pixels, dark, light) };
        let mut cells = Cells { light_walls, fills_picture: true, ..Cells::new([columns, rows], [size as f64; 2]) };
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let patch = ink.patch(&[core(x), core(y)]);
            // A letter on the floor may cover half of the middle of its square.
            if patch.wall < 0.75 {
                cells.add(cell([x, y]), &patch, if ink.crisp { 0.07 } else { 0.4 })?;
            }
        }
        cells.find_openings();
        Some(cells)
    };
    [false, true]
        .into_iter()
        .filter(|&light| light_walls.is_none_or(|options| options == light))
        .filter_map(read)
        .collect()
}

/// The readings of the picture, if it shows by itself that its squares are cells and where it stops, and if what the
/// search `found` is no better.
pub fn exact(
    pixels: &Pixels,
    squares: &Squares,
    light_walls: Option<bool>,
    found: Option<&Cells>,
) -> Option<Vec<Cells>> {
    let read = |light_walls| {
        read(pixels, squares.size, light_walls).into_iter().map(|cells| within_margin(&cells).unwrap_or(cells))
    };
    let cells = read(light_walls.or(Some(false))).next().filter(|cells| cells.shaded.count() == 0)?;
    let found = found.filter(|found| found.enclosure() == Enclosure::Whole && squares.are(found));
    if found.is_some_and(|found| found.is_heavy && found.light_walls == cells.light_walls) {
        return None;
    }
    if squares.has_ends || cells.tints.len() == 2 {
        let twin = light_walls.is_none().then(|| read(Some(true))).into_iter().flatten();
        let readings = shade::weigh([cells].into_iter().chain(twin).collect());
        return (!matches!(&readings[..], [cells] if is_mostly_margin(cells))).then_some(readings);
    }
    let is_narrow = |at: Position| {
        cells.neighbours(at).all(|next| next.row == at.row) || cells.neighbours(at).all(|next| next.column == at.column)
    };
    let shows_size = || match cells.openings[..] {
        [first, last] => {
            cells.neighbours(first).all(|next| next != last) && cells.are_joined([first, last].into_iter())
        }
        // Letters have narrow gaps too, but not on so coarse a lattice.
        _ => squares.size > 2 && cells.open.positions().any(is_narrow) && cells.is_connected(),
    };
    // A margin in the dark colour may hide the openings, or pass for the outer wall of a maze with light walls.
    let is_better = |found: &Cells| {
        cells.openings.len() < 2 && found.openings.len() == 2
            || found.light_walls != cells.light_walls && found.has_posts() && found.is_connected()
    };
    let is_exact = cells.tints.len() < 2 && cells.enclosure() == Enclosure::Whole && shows_size();
    (is_exact && !found.is_some_and(is_better)).then(|| vec![cells])
}

fn is_mostly_margin(cells: &Cells) -> bool {
    let bare = cells.openings.iter().filter(|at| !cells.tints.contains_key(at)).count();
    bare + 2 >= border(cells.open.rows(), cells.open.columns()).count()
}

/// What an outer wall encloses, if that is all but a margin.
fn within_margin(cells: &Cells) -> Option<Cells> {
    let drawn = |axis: usize, line: usize| {
        let mut along = (0..cells.size()[1 - axis]).map(|at| cell(oriented(axis, line, at)));
        along.any(|at| !cells.open.get(at) || cells.tints.contains_key(&at))
    };
    let [x, y] = [X, Y].map(|axis| {
        let mut lines = (0..cells.size()[axis]).filter(|&line| drawn(axis, line));
        lines.next().zip(lines.next_back()).map(|(first, last)| first..last + 1)
    });
    let area = is_mostly_margin(cells).then_some([x?, y?])?;
    Some(cells.cropped(area)).filter(|inner| inner.enclosure() > Enclosure::None)
}
