//! The labels and lines of Numberlink and Flow. Each pair has a colour, but its label and its unbroken line say all.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::shape::{Point, Shape, written};
use crate::model::{Direction, Lines, Numberlink, Position};

/// Dark enough under white labels, and with unlike colours next to each other.
const COLOURS: [[u8; 3]; 12] = [
    [37, 99, 235],
    [220, 38, 38],
    [21, 128, 61],
    [180, 83, 9],
    [126, 34, 206],
    [14, 116, 144],
    [190, 24, 93],
    [77, 124, 15],
    [30, 58, 138],
    [127, 29, 29],
    [71, 85, 105],
    [133, 110, 0],
];
const STYLES: [u8; 12] = [34, 31, 32, 33, 35, 36, 94, 91, 92, 93, 95, 96];

/// By the links that meet there: up is 1, down 2, left 4 and right 8.
const PLAIN: [char; 16] = ['.', '|', '|', '|', '-', '+', '+', '+', '-', '+', '+', '+', '-', '+', '+', '+'];
const COLOURED: [char; 16] = ['·', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

#[derive(Clone, Copy, Debug)]
pub struct Pairs<'a> {
    pub puzzle: &'a Numberlink,
    pub lines: Option<&'a Lines>,
}

impl<'a> Pairs<'a> {
    fn cells(self) -> impl Iterator<Item = &'a [Position]> {
        self.lines.into_iter().flat_map(Lines::iter).map(|(_, cells)| cells)
    }

    /// Pictures have only digits and capitals. If those cannot tell the labels apart, the pairs are numbered.
    fn legible_labels(self) -> Vec<String> {
        let capitals: Vec<String> = self.puzzle.pairs().map(|(label, _)| label.to_ascii_uppercase()).collect();
        let are_legible = capitals.iter().all(|label| label.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        match are_legible && BTreeSet::from_iter(&capitals).len() == capitals.len() {
            true => capitals,
            false => (1..=capitals.len()).map(|number| number.to_string()).collect(),
        }
    }

    /// From the bottom up, for cells of that size.
    pub fn shapes(self, centre: impl Fn(Position) -> Point, cell: f32) -> Vec<([u8; 3], Shape)> {
        let line = |cells: &[Position]| Shape::Line {
            points: cells.iter().map(|&at| centre(at)).collect(),
            width: 0.28 * cell,
        };
        let mut shapes: Vec<_> = COLOURS.into_iter().cycle().zip(self.cells().map(line)).collect();
        for (((_, ends), label), colour) in
            self.puzzle.pairs().zip(self.legible_labels()).zip(COLOURS.into_iter().cycle())
        {
            for centre in ends.map(&centre) {
                shapes.push((colour, Shape::Disc { centre, radius: 0.4 * cell }));
                shapes.extend(written(&label, centre, 0.36 * cell, 0.58 * cell, 0.16).map(|stroke| ([255; 3], stroke)));
            }
        }
        shapes
    }

    fn width(self) -> usize {
        self.puzzle.pairs().map(|(label, _)| label.chars().count()).max().unwrap_or(1)
    }

    /// Lines, then columns. Between two cells there is room for a link.
    pub fn text_size(self) -> (usize, usize) {
        (2 * self.puzzle.rows() - 1, (self.width() + 2) * self.puzzle.columns() - 2)
    }

    pub fn write_text(self, is_coloured: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // For each cell that has any: its pair, its links, and its label.
        let mut marks = HashMap::<Position, (usize, usize, Option<&str>)>::new();
        for (pair, (label, ends)) in self.puzzle.pairs().enumerate() {
            marks.extend(ends.map(|at| (at, (pair, 0, Some(label)))));
        }
        for (pair, cells) in self.cells().enumerate() {
            for (from, to) in cells.array_windows().flat_map(|&[a, b]| [(a, b), (b, a)]) {
                marks.entry(from).or_insert((pair, 0, None)).1 |=
                    Direction::between(from, to).map_or(0, |way| 1 << way as usize);
            }
        }
        let (signs, width) = (if is_coloured { COLOURED } else { PLAIN }, self.width());
        for line in 0..self.text_size().0 {
            let mut text = String::new();
            for at in (0..self.puzzle.columns()).map(|column| Position::new(line / 2, column)) {
                let mark = marks.get(&at);
                let (pair, links, label) = mark.copied().unwrap_or_default();
                let stroke =
                    |way: Direction| if links >> way as usize & 1 == 1 { signs[1 << way as usize] } else { ' ' };
                let (before, own, after) = match label {
                    _ if line % 2 == 1 => (' ', stroke(Direction::Down).to_string(), ' '),
                    Some(label) => (stroke(Direction::Left), label.to_owned(), stroke(Direction::Right)),
                    None if !self.puzzle.floor().is_open(at) => (' ', "#".to_owned(), ' '),
                    None => (stroke(Direction::Left), signs[links].to_string(), stroke(Direction::Right)),
                };
                let padding = before.to_string().repeat(width - own.chars().count() + usize::from(at.column > 0));
                let piece = format!("{padding}{own}{after}");
                match mark.filter(|_| is_coloured && !piece.trim().is_empty()) {
                    Some(_) => text += &format!("\x1b[1;{}m{}\x1b[0m", STYLES[pair % STYLES.len()], piece.trim_end()),
                    None => text += piece.trim_end(),
                }
                text += &piece[piece.trim_end().len()..];
            }
            writeln!(f, "{}", text.trim_end())?;
        }
        Ok(())
    }
}
