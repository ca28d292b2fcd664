//! Pictures that are nothing but squares, from edge to edge: by the user's word, or because their colours are flat.
//!
//! With flat colours, the greatest common divisor of all run lengths is the largest size that a square can have. It
//! is the size of a cell if something that must be one cell, such as an end, is exactly one such square.

use super::cells::{Cells, Enclosure, cell};
use super::decode::{Colour, Pixels};
use super::ink::{Ink, X, Y, oriented};
use super::palette::{self, Pair};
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
    (colours.len() > 1).then(|| Squares { size, has_ends: ends.count() == 2 })
}

/// Every square of that size as a cell.
pub fn read(pixels: &Pixels, size: usize, light_walls: bool) -> Option<Cells> {
    let black_and_white = Pair { dark: [0; 3], light: [255; 3] };
    let Pair { dark, light } = palette::pairs(&pixels.sampled(size)).first().copied().unwrap_or(black_and_white);
    let ink = if light_walls { Ink::new(pixels, light, dark) } else { Ink::new(pixels, dark, light) };
    let mut cells = Cells::new([pixels.width / size, pixels.height / size], [size as f64; 2]);
    let core = |index: usize| index * size + size / 4..(index + 1) * size - size / 4;
    for (x, y) in (0..pixels.height / size).flat_map(|y| (0..pixels.width / size).map(move |x| (x, y))) {
        let patch = ink.patch(&[core(x), core(y)]);
        // A letter on the floor may cover half of the middle of its square.
        if patch.wall < 0.75 {
            cells.add(cell([x, y]), &patch, if ink.crisp { 0.07 } else { 0.4 })?;
        }
    }
    cells.find_openings();
    Some(cells)
}

/// The picture as a maze, if it shows by itself that its squares are cells and where it stops; and whether its walls
/// are light.
pub fn exact(pixels: &Pixels, squares: &Squares, light_walls: Option<bool>) -> Option<(Cells, bool)> {
    let read = |is_light| read(pixels, squares.size, is_light).filter(|cells| cells.shaded.count() == 0);
    let mut is_light = light_walls == Some(true);
    let mut cells = read(is_light)?;
    if is_mostly_margin(&cells) {
        let is_maze =
            |cells: &Cells| light_walls.is_none() && 5 * cells.open.count() > 2 * cells.count() && cells.is_connected();
        (cells, is_light) = within_margin(&cells)
            .map(|inner| (inner, is_light))
            .or_else(|| Some((read(true).filter(is_maze)?, true)))?;
    }
    let is_walled = cells.enclosure() == Enclosure::Whole;
    let is_narrow = |at: Position| {
        cells.neighbours(at).all(|next| next.row == at.row) || cells.neighbours(at).all(|next| next.column == at.column)
    };
    let shows_size = match (cells.tints.len(), &cells.openings[..]) {
        (2, _) => true,
        (3.., _) => squares.has_ends,
        (_, &[first, second]) => {
            is_walled
                && cells.neighbours(first).all(|next| next != second)
                && cells.are_joined([first, second].into_iter())
        }
        // Letters have narrow gaps too, but not on so coarse a lattice.
        _ => is_walled && squares.size > 2 && cells.open.positions().any(is_narrow) && cells.is_connected(),
    };
    let is_floor = is_walled || cells.has_joined_tints() || 2 * cells.open.count() >= cells.count();
    (shows_size && is_floor && (!is_light || light_walls.is_some() || cells.tints.len() > 1))
        .then_some((cells, is_light))
}

fn is_mostly_margin(cells: &Cells) -> bool {
    let bare = cells.openings.iter().filter(|at| !cells.tints.contains_key(at)).count();
    bare + 2 >= border(cells.open.rows(), cells.open.columns()).count()
}

/// What an outer wall encloses, if that is all but the margin, and leads from one coloured cell to the other.
fn within_margin(cells: &Cells) -> Option<Cells> {
    let drawn = |axis: usize, line: usize| {
        let mut along = (0..cells.size()[1 - axis]).map(|at| cell(oriented(axis, line, at)));
        along.any(|at| !cells.open.get(at) || cells.tints.contains_key(&at))
    };
    let [x, y] = [X, Y].map(|axis| {
        let mut lines = (0..cells.size()[axis]).filter(|&line| drawn(axis, line));
        lines.next().zip(lines.next_back()).map(|(first, last)| first..last + 1)
    });
    Some(cells.cropped([x?, y?])).filter(|inner| {
        inner.enclosure() == Enclosure::Whole && inner.has_joined_tints() && 6 * inner.open.count() > inner.count()
    })
}

/// Whether what the search found explains the picture better than its exact reading.
pub fn yields_to(exact: &Cells, squares: &Squares, found: &Cells, is_inverted: bool) -> bool {
    if found.tints.len() < exact.tints.len().min(2) || found.enclosure() < Enclosure::Whole || !squares.are(found) {
        return false;
    } else if found.is_heavy {
        return !is_inverted;
    }
    // A picture that shows no ends may hide its openings behind a margin in the walls' colour.
    if exact.tints.len().max(exact.openings.len()) < 2 && found.openings.len() == 2 {
        return true;
    }
    // Walls of the other colour in a margin show themselves by a post at every crossing, or by a way between the ends.
    is_inverted && (has_posts(found) && found.is_connected() || found.has_joined_tints() && !exact.has_joined_tints())
}

/// Whether there is a wall at every crossing of the even lines, and a room at every crossing of the odd ones.
fn has_posts(cells: &Cells) -> bool {
    let is_in_place = |at: Position| at.row % 2 != at.column % 2 || cells.open.get(at) == (at.row % 2 == 1);
    (0..cells.open.rows()).all(|row| (0..cells.open.columns()).all(|column| is_in_place(Position::new(row, column))))
}

/// Whether light walls suit the coloured ends better than `dark`, which has only convention on its side: its outer wall
/// is missing, holds next to no floor, or lies in a margin that could be a light one.
pub fn has_light_rival(pixels: &Pixels, squares: &Squares, dark: &Cells) -> bool {
    let ([columns, rows], size) = (dark.size(), squares.size);
    let margin = (pixels.width / size).saturating_sub(columns).max((pixels.height / size).saturating_sub(rows));
    let has_floor = || 3 * dark.open.count() > dark.count() || dark.has_joined_tints();
    let is_walled = margin == 0 && dark.enclosure() == Enclosure::Whole && has_floor();
    if !squares.has_ends || margin > 2 || is_walled || has_posts(dark) {
        return false;
    }
    read(pixels, size, true).filter(Cells::has_joined_tints).is_some_and(|light| {
        !dark.has_joined_tints() || has_posts(&light) || light.is_connected() && !dark.is_connected()
    })
}
