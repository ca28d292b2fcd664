//! The addresses of puzz.link and pzv.jp: `numlin/COLUMNS/ROWS/CELLS`.
//!
//! The cells come row by row. A hexadecimal digit is a label; so are two after `-`, and three after `+`. The letters from
//! `g` to `z` are runs of 1 to 20 blanks.

use super::board::{self, Cell, Entry};
use crate::format::error::ReadError;
use crate::format::sheet::Line;
use crate::model::Numberlink;

const NAMES: [&str; 2] = ["numlin/", "numberlink/"];

/// The longest is that of the largest board, with a label in each cell.
const LONGEST: usize = 200 + 4 * Numberlink::MAX_SIDE * Numberlink::MAX_SIDE;

/// The columns, the rows, and where in the text the cells begin.
fn head(text: &str) -> Option<(usize, usize, usize)> {
    let start = NAMES.iter().find_map(|name| Some(text.rfind(name)? + name.len()))?;
    // A variant of the rules may stand before the size.
    let start =
        start + text[start..].split_inclusive('/').next().filter(|part| part.starts_with("v:")).map_or(0, str::len);
    let mut parts = text[start..].split('/');
    let (columns, rows) = (parts.next()?, parts.next()?);
    Some((columns.parse().ok()?, rows.parse().ok()?, text.len().min(start + columns.len() + rows.len() + 2)))
}

pub fn is_address(line: Line) -> bool {
    line.len() <= LONGEST && line.count(|character| character == '/') >= 2 && head(&line.text()).is_some()
}

pub fn read(line: Line) -> Result<Numberlink, ReadError> {
    let text = line.text();
    let (columns, rows, start) = head(&text).expect("the caller has looked");
    board::check_size(rows, columns)?;
    let data: Vec<char> =
        text[start..].chars().take_while(|&c| c.is_ascii_alphanumeric() || "-+.".contains(c)).collect();
    let (first, mut next, mut cells) = (text[..start].chars().count(), 0, Vec::new());
    while cells.len() < (rows * columns).max(1) {
        let column = first + next;
        let (skipped, digits) = match data.get(next) {
            None => {
                return Err(line.error(
                    column,
                    format_args!("the address ends after {} of its {rows}x{columns} cells", cells.len()),
                ));
            }
            Some(&letter @ 'g'..='z') => {
                cells
                    .resize(cells.len() + usize::from(letter as u8 - b'f'), Cell { entry: Entry::Blank, line, column });
                next += 1;
                continue;
            }
            Some('-') => (1, 2),
            Some('+') => (1, 3),
            Some(_) => (0, 1),
        };
        let digits = data.get(next + skipped..next + skipped + digits).unwrap_or_default();
        let number = digits.iter().try_fold(0, |number, digit| Some(16 * number + digit.to_digit(16)?));
        let label =
            number.filter(|&number| number > 0).ok_or_else(|| line.error(column, "this is no number from 1 up"))?;
        cells.push(Cell { entry: Entry::Label(label.to_string()), line, column });
        next += skipped + digits.len();
    }
    if cells.len() > rows * columns || data[next..].iter().any(|&mark| mark != '.') {
        return Err(line.error(first + next, format_args!("the address has more than its {rows}x{columns} cells")));
    }
    board::puzzle(&cells, columns)
}
