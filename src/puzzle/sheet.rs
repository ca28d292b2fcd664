//! Puzzles on a page to print.

use std::io::{self, Write};

use super::made::Puzzle;
use crate::draw::Drawing;

impl Puzzle {
    /// Writes an HTML page to print on A4 or Letter: the puzzles with their tasks and levels, numbered from 1, and then their
    /// solutions on pages of their own.
    pub fn write_sheet(puzzles: &[Self], out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Puzzles</title>")?;
        writeln!(out, "<style>\n{}</style>", include_str!("sheet.css"))?;
        let numbered: Vec<(usize, &Self)> = (1..).zip(puzzles).collect();
        let is_alike = |(_, a): &(usize, &Self), (_, b): &(usize, &Self)| {
            a.task() == b.task() && a.layout(false) == b.layout(false)
        };
        for is_solved in [false, true] {
            for group in numbered.chunk_by(is_alike) {
                let [across, down] = group[0].1.layout(is_solved);
                for page in group.chunks(across * down) {
                    write_page(page, [across, down], is_solved, &mut out)?;
                }
            }
        }
        writeln!(out, "</html>")?;
        out.flush()
    }

    /// How many go across and down a page, with cells large enough to write in, or for a solution to read.
    fn layout(&self, is_solved: bool) -> [usize; 2] {
        const ROOM_IN_MM: [usize; 2] = [180, 215];
        let (cell, most) = if is_solved { (5, [3, 4]) } else { (8, [2, 3]) };
        let sides = [self.maze().columns(), self.maze().rows()];
        [0, 1].map(|axis| (ROOM_IN_MM[axis] / (cell * (sides[axis] + 1) + 6)).clamp(1, most[axis]))
    }
}

fn write_page(
    page: &[(usize, &Puzzle)],
    [across, down]: [usize; 2],
    is_solved: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let (title, task) = (page[0].1.kind().title(), page[0].1.task());
    match is_solved {
        true => writeln!(out, "<section>\n<h1>{title}: solutions</h1>")?,
        false => writeln!(out, "<section>\n<h1>{title}</h1>\n<p>{task} There is one solution.</p>")?,
    }
    writeln!(out, "<div style=\"--across: {across}; --down: {down}\">")?;
    for (number, puzzle) in page {
        let level = puzzle.level().map_or_else(String::new, |level| format!(" <small>{level}</small>"));
        writeln!(out, "<figure><figcaption>{number}{level}</figcaption>")?;
        let drawing = match (puzzle.flow(), is_solved) {
            (Some((flow, lines)), true) => Drawing::numberlink(flow).lines(lines),
            (Some((flow, _)), false) => Drawing::numberlink(flow),
            (None, true) => Drawing::new(puzzle.maze()).route(puzzle.solution()),
            (None, false) => Drawing::new(puzzle.maze()),
        };
        drawing.for_print().write_svg(&mut *out)?;
        writeln!(out, "</figure>")?;
    }
    writeln!(out, "</div>\n</section>")
}
