//! Finds the lines of a drawing, and the lattice that its walls lie on.

use super::strokes::{is_joint, is_level, is_stroke, is_upright};
use crate::format::bits::{greatest_common_divisor, is_set};
use crate::format::error::ReadError;
use crate::format::settings::{Choice, Setting};
use crate::format::sheet::Line;
use crate::format::symbols;

/// What may stand where lines of the lattice cross, besides box-drawing joints.
const POSTS: &str = "+oO.*·•#:";

/// Evenly spaced places, along or down the text.
#[derive(Clone, Copy)]
pub struct Axis {
    pub first: usize,
    pub pitch: usize,
    pub cells: usize,
}

impl Axis {
    /// The widest spacing that has all these places.
    fn through(places: impl Iterator<Item = usize>) -> Option<Self> {
        let mut places = places.peekable();
        let any = *places.peek()?;
        let (first, last, pitch) = places.fold((any, any, 0), |(first, last, pitch), place| {
            (first.min(place), last.max(place), greatest_common_divisor(pitch, place.abs_diff(any)))
        });
        Some(Self { first, pitch, cells: (last - first).checked_div(pitch)? })
    }

    /// The place of the line before that cell.
    pub fn line(self, cell: usize) -> usize {
        self.first + cell * self.pitch
    }
}

#[derive(Clone, Copy)]
pub struct Lattice<'a> {
    pub lines: &'a [Line<'a>],
    pub across: Axis,
    pub down: Axis,
    /// Level walls are `_`, so they lie at the foot of a line, which also holds cells.
    pub is_underscored: bool,
}

fn is_drawn(line: Line) -> bool {
    line.has(is_upright) || (line.has(is_stroke) || is_posts(line)) && !symbols::has_word(line)
}

fn is_posts(line: Line) -> bool {
    line.count(|c| c == 'o') > 1 && !line.has(|c| c != 'o' && c != ' ')
}

/// The runs of lines with strokes. A corridor that is open on both sides is a line without, and is kept inside.
fn runs<'a>(lines: &'a [Line<'a>]) -> Vec<&'a [Line<'a>]> {
    let is_solid = |line: Line| line.count(|c| c == ' ') == line.indent() && !line.has(is_upright);
    let is_corridor = |index: usize| match lines.get(index.wrapping_sub(1)..index + 2) {
        Some(&[above, line, below]) => {
            let is_wall = |line: Line| is_drawn(line) && !line.has(is_upright) && line.tally().count() > 1;
            let fits = is_wall(above) && is_wall(below) && above.len() == below.len() && !symbols::has_word(line);
            fits && (line.padded_len() > 0 || !is_solid(above) || !is_solid(below))
        }
        _ => false,
    };
    let (mut runs, mut first) = (Vec::new(), 0);
    for index in 0..=lines.len() {
        if lines.get(index).is_none_or(|&line| !is_drawn(line) && !is_corridor(index)) {
            runs.extend(Some(trimmed(&lines[first..index])).filter(|run| is_drawing(run)));
            first = index + 1;
        }
    }
    runs
}

/// Without the rules and arrows above and below.
fn trimmed<'a>(mut run: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let is_rule = |line: &Line| line.has(is_level) && !line.has(|c| is_upright(c) || is_joint(c));
    while let [first, second, ..] = run
        && (!first.has(is_level) && !first.has(is_joint) && first.count(|c| c != ' ') < 2
            || is_rule(first) && is_rule(second))
    {
        run = &run[1..];
    }
    while let [.., before, last] = run
        && (!last.has(is_level) && last.count(|c| c != ' ') < 2
            || is_rule(last) && !last.has(|c| c == '_') && (is_rule(before) || before.has(|c| c == '_')))
    {
        run = &run[..run.len() - 1];
    }
    run
}

fn is_drawing(run: &[Line]) -> bool {
    let count = |wanted: fn(char) -> bool| run.iter().map(|line| line.count(wanted)).sum::<usize>();
    // Most of a sparse maze is posts, which stand in the lines that have no upright wall.
    let posts: usize =
        run.iter().filter(|line| !line.has(is_upright)).map(|line| line.count(|c| POSTS.contains(c) && c != '+')).sum();
    run.len() > 1
        && count(is_level) > 0
        && count(|c| is_upright(c) || is_joint(c)) > 0
        && 3 * count(is_stroke) + posts > count(|c| c != ' ' && c != '\t')
        && count(|c| "/\\".contains(c)) == 0
}

impl<'a> Lattice<'a> {
    /// The lines of the only drawing. A box around a title is none.
    pub fn find(lines: &'a [Line<'a>]) -> Result<Option<&'a [Line<'a>]>, ReadError> {
        if !lines.iter().any(|line| line.has(|c| is_upright(c) || is_joint(c))) {
            return Ok(None);
        }
        let mut runs = runs(lines);
        runs.retain(|run| 4 * run.iter().filter(|&&line| symbols::has_word(line)).count() < run.len());
        match runs[..] {
            [] => Ok(None),
            [run] => Ok(Some(run)),
            [_, second, ..] => {
                Err(second[0].error(0, "another drawing begins here: keep one maze in a file, with no gaps"))
            }
        }
    }

    pub fn fit(lines: &'a [Line<'a>]) -> Result<Self, ReadError> {
        let (top, bottom) = (lines[0], lines[lines.len() - 1]);
        let counts = symbols::counts(lines);
        let level = |underscore: bool| -> usize {
            counts.iter().filter(|&(&c, _)| is_level(c) && (c == '_') == underscore).map(|(_, count)| count).sum()
        };
        let is_underscored = level(true) > level(false);
        let post = top
            .tally()
            .filter(|&(c, count)| POSTS.contains(c) && count > 1 && !is_underscored)
            .max_by_key(|&(_, count)| count);
        let is_post = |c: char| post.is_some_and(|(post, _)| post == c);

        // Other posts than `+` may be a trail or a mark in the lines between.
        let mut upright = vec![0; lines.iter().map(|line| line.len().div_ceil(64)).max().unwrap_or(0)];
        for line in lines {
            let is_edge = line.number == top.number || line.number == bottom.number;
            let mask = line.mask(|c| is_upright(c) || is_joint(c) || is_post(c) && (is_edge || c == '+'), 0);
            upright.iter_mut().zip(mask).for_each(|(columns, more)| *columns |= more);
        }
        let uprights = (0..64 * upright.len()).filter(|&column| is_set(&upright, column));
        let irregular = || {
            let choice = Choice::new("each character is a cell", Setting::Walls, "+-|");
            top.error(0, "the walls of this drawing are not evenly spaced").offering([choice])
        };
        let across = Axis::through(uprights).filter(|axis| axis.pitch > 1).ok_or_else(irregular)?;
        let inside = across.first..=across.line(across.cells);
        let has_level = |line: Line| {
            is_post(line.get(across.first))
                || line.columns_where(|c| is_level(c) || is_joint(c)).any(|column| inside.contains(&column))
        };
        let last = lines.len() - 1;
        let levels = (0..lines.len()).filter(|&index| has_level(lines[index]) || is_underscored && index == last);
        let down = Axis::through(levels).ok_or_else(irregular)?;
        if down.first > 0 || down.line(down.cells) < last {
            let (line, side) = if down.first > 0 { (top, "top") } else { (bottom, "bottom") };
            return Err(line.error(0, format_args!("the drawing has no wall at the {side}: is it cut off?")));
        }
        if down.pitch == 1 && !is_underscored && !counts.keys().any(|&c| is_joint(c)) {
            return Err(irregular());
        }
        Ok(Self { lines, across, down, is_underscored })
    }
}
