//! A Numberlink or a Flow as text.

use std::collections::HashMap;
use std::fmt;

use crate::format::settings::{Format, Setting};
use crate::model::{Numberlink, Position};

/// The size, the board with `.` for a blank and `#` for a wall, and a line with the format. It reads back as an equal
/// puzzle.
impl fmt::Display for Numberlink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: HashMap<Position, &str> =
            self.pairs().flat_map(|(label, ends)| ends.map(|at| (at, label))).collect();
        let width = labels.values().map(|label| label.chars().count()).max().unwrap_or(1);
        let entry = |at| labels.get(&at).copied().unwrap_or(if self.floor().is_open(at) { "." } else { "#" });
        writeln!(f, "{}x{}", self.rows(), self.columns())?;
        for row in 0..self.rows() {
            let cells = (0..self.columns()).map(|column| format!("{:>width$}", entry(Position::new(row, column))));
            // Without a separator, the characters of a lone long label would be cells.
            let (cells, frame) =
                (cells.collect::<Vec<_>>().join(" "), if self.columns() == 1 && width > 1 { "|" } else { "" });
            writeln!(f, "{frame}{cells}{frame}")?;
        }
        let format = if self.is_flow() { Format::Flow } else { Format::Numberlink };
        writeln!(f, "\n{} {}", Setting::Format.option(), format.name())
    }
}
