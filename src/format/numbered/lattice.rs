//! A numbered puzzle as a wall drawing: lines of cells between lines of corners.
//!
//! ```text
//! +---+---+---+
//! | 1       2 |
//! +   +---+   +
//! |     3     |
//! +---+---+---+
//! ```

use super::entry::{Cell, Grid, Line};
use crate::format::error::ReadError;
use crate::model::{Direction, Plane, Position, ThinWalls};

const LEVEL: &str = "-=_─━═–—";
const UPRIGHT: &str = "|│┃║";

fn is_corner(character: char) -> bool {
    character == '+' || ('┌'..='╿').contains(&character) && !LEVEL.contains(character) && !UPRIGHT.contains(character)
}

/// The top or the bottom of a drawing.
fn is_outer_wall(line: &Line) -> bool {
    let mut marks = line.text.iter().copied().filter(|character| !character.is_whitespace());
    let has_corners = marks.clone().next().is_some_and(is_corner) && marks.clone().next_back().is_some_and(is_corner);
    has_corners && marks.all(|mark| is_corner(mark) || LEVEL.contains(mark))
}

/// The grid, or `None` if the text is no drawing.
pub fn read<'a>(lines: &'a [Line], walls: &str) -> Result<Option<Grid<'a>>, ReadError> {
    let Some(top) = lines.iter().position(is_outer_wall) else { return Ok(None) };
    let is_drawn = |line: &Line| {
        line.text
            .iter()
            .find(|mark| !mark.is_whitespace())
            .is_some_and(|&mark| is_corner(mark) || UPRIGHT.contains(mark))
    };
    let lines = &lines[top..=lines.iter().rposition(is_drawn).unwrap_or(top)];
    if lines.len() < 3 || lines.len().is_multiple_of(2) || !is_outer_wall(&lines[lines.len() - 1]) {
        return Err(
            lines[lines.len() - 1].error(0, "a drawing has a line of corners above and below each row of cells")
        );
    }
    let posts = posts(lines)?;
    let (rows, columns) = (lines.len() / 2, posts.len() - 1);

    let (mut thin, mut cells) = (ThinWalls::none(rows, columns), Vec::new());
    for (row, pair) in lines[1..].chunks(2).enumerate() {
        let (line, below) = (&pair[0], &pair[1]);
        if line.text.get(posts[columns]).is_none_or(|&mark| !UPRIGHT.contains(mark))
            || line.text[posts[columns] + 1..].iter().any(|mark| !mark.is_whitespace())
        {
            return Err(line
                .error(posts[columns].min(line.text.len()), "this row does not end in a wall under the last corner"));
        }
        for (column, sides) in posts.windows(2).enumerate() {
            let at = Position::new(row, column);
            let has_side = match line.text[sides[1]] {
                ' ' => false,
                mark if UPRIGHT.contains(mark) => true,
                _ => return Err(line.error(sides[1], "this stands on the line between two cells")),
            };
            let floor = below
                .text
                .get(sides[0] + 1..sides[1])
                .ok_or_else(|| below.error(0, "this line of corners is too short"))?;
            if let Some(index) = floor.iter().position(|&mark| mark != ' ' && !LEVEL.contains(mark)) {
                return Err(below.error(sides[0] + 1 + index, "only a wall can stand between two corners"));
            }
            thin.east.set(at, has_side && column + 1 < columns);
            thin.south.set(at, floor.iter().any(|&mark| mark != ' ') && row + 1 < rows);
        }
        let row = posts.windows(2).map(|sides| Cell::read(line, sides[0] + 1..sides[1], walls));
        cells.push(row.collect::<Result<Vec<_>, _>>()?);
    }

    // With a line on every side of every cell it is a ruled table, not a maze without a move.
    let all = Plane::full(rows, columns);
    let is_ruled = all.positions().all(|at| {
        [Direction::Right, Direction::Down].iter().all(|&side| thin.get(at, side) || !all.contains(at.moved(side)))
    });
    Ok(Some(Grid { rows: cells, thin: (!is_ruled).then_some(thin) }))
}

/// The columns of the text that have a corner. Box-drawing characters show none where no wall meets, so those must be
/// evenly apart.
fn posts(lines: &[Line]) -> Result<Vec<usize>, ReadError> {
    let corners =
        lines.iter().step_by(2).flat_map(|line| (0..line.text.len()).filter(|&index| is_corner(line.text[index])));
    let mut posts: Vec<usize> = corners.collect();
    posts.sort_unstable();
    posts.dedup();
    let top = &lines[0];
    if top.text.contains(&'+') {
        let is_astray = |line: &&Line| {
            (0..line.text.len()).any(|index| is_corner(line.text[index]) && top.text.get(index) != Some(&'+'))
        };
        if let Some(line) = lines.iter().step_by(2).find(is_astray) {
            return Err(line.error(0, "the corners of this line are not under those of the first"));
        }
    } else if let Some(pitch) = posts.windows(2).map(|pair| pair[1] - pair[0]).min() {
        if posts.iter().any(|post| !(post - posts[0]).is_multiple_of(pitch)) {
            return Err(top.error(0, "the width of a cell is not clear: draw every corner as +"));
        }
        posts = (posts[0]..=posts[posts.len() - 1]).step_by(pitch).collect();
    }
    if posts.len() < 2 || posts.windows(2).any(|pair| pair[1] - pair[0] < 2) {
        return Err(top.error(0, "there is no room for a cell between these corners"));
    }
    Ok(posts)
}
