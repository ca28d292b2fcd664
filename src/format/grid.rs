//! The `. X S D` form.

use super::ReadError;
use super::sketch::Sketch;
use crate::model::{Plane, Position};

pub(super) fn read(text: &str) -> Result<Sketch, ReadError> {
    let rows: Vec<&str> = text.lines().collect();
    let columns = rows.first().map_or(0, |row| row.len());
    let mut sketch = Sketch::new(Plane::full(rows.len(), columns));
    for (row, &line) in rows.iter().enumerate() {
        let error = |message, column| Err(ReadError::new(message).at(row as u64 + 1, line.chars(), column));
        if line.len() != columns {
            return error("this row is not as long as the first", 0);
        }
        for (column, cell) in line.chars().enumerate() {
            let at = Position::new(row, column);
            match cell {
                '.' => {}
                'X' => sketch.open.set(at, false),
                'S' => sketch.starts.push(at),
                'D' => sketch.goals.push(at),
                _ => return error("a cell is one of . X S D", column),
            }
        }
    }
    Ok(sketch)
}
