//! The reader of character grids, and of matrices once they have a character for each cell.

use super::candidate::{Basis, Candidate};
use super::error::ReadError;
use super::header::Header;
use super::legend::{self, Legend};
use super::rectangle::Rectangle;
use super::settings::{Format, Options};
use super::sheet::{Line, Sheet};
use super::stated;

/// A candidate for each legend that the symbols allow.
pub(super) fn propose(
    format: Format,
    source: &Sheet,
    lines: &[Line],
    header: &Header,
    options: &Options,
) -> Result<Vec<Candidate>, ReadError> {
    if let Some(&row) = lines.iter().find(|row| row.is_foreign()) {
        let column = row.columns_of(char::REPLACEMENT_CHARACTER).next().unwrap_or(0);
        return Err(source.error_at(row, column, "this row has bytes that are no cell"));
    }
    let mut spare = Sheet::default();
    let grid = Rectangle::of(source, lines, &mut spare, header, options)?;
    let further_numbers = header.check(grid.rows.len(), grid.columns)?;
    let candidate = |legend: Legend| {
        let mut maze = if header.is_empty() && options.meanings.is_empty() && grid.is_double_width(&legend.walls) {
            let cell = |pair: &[char]| pair.iter().copied().find(|&cell| legend.is_mark(cell)).unwrap_or(pair[0]);
            let halved = Sheet::remade(&grid.rows, |row| row.chars().chunks(2).map(cell).collect())?;
            let mut maze = read(format, &Rectangle::new(source, halved.lines()?, grid.columns / 2), &legend, options)?;
            maze.notes.push("a cell is two characters wide".to_owned());
            maze
        } else {
            read(format, &grid, &legend, options)?
        };
        maze.notes.extend_from_slice(&grid.notes);
        if header.is_of_judge_matrix() && legend.marks.is_empty() {
            // The judge's ends are the corners, whatever openings the border happens to have.
            maze.openings = Some(Vec::new());
        }
        maze.lines = grid.rows[0].number..=grid.rows[grid.rows.len() - 1].number;
        maze.basis = legend.guess.map_or(Basis::Convention, Basis::Guess);
        maze.unread_ends = further_numbers.map(stated::error).or(legend.unread_ends);
        Ok(maze)
    };
    let legends = Legend::all(&grid, header, options)
        .map_err(|error| error.offering(legend::as_terrain(&options.unnamed(&grid.counts), options)))?;
    legends.into_iter().map(candidate).collect()
}

fn read(format: Format, grid: &Rectangle, legend: &Legend, options: &Options) -> Result<Candidate, ReadError> {
    let mut maze = Candidate { notes: legend.notes.clone(), ..Candidate::new(format, grid.open(&legend.walls)) };
    grid.keep_cells(&mut maze, options);
    grid.mark(&mut maze, legend.marks, |symbol| legend.is_mark(symbol))?;
    Ok(maze)
}
