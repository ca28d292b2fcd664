//! Lines of numbers beside a maze, such as its size.

use super::error::ReadError;
use super::sheet::Line;
use super::symbols::is_separator;

/// A line of numbers about the maze has no more than this.
pub(super) const MOST_NUMBERS: usize = 6;

/// The lines of numbers above the rows.
#[derive(Default)]
pub(super) struct Header<'a>(pub Vec<(Line<'a>, Vec<u64>)>);

/// The whole numbers on a line that has a few of them and nothing else.
pub(super) fn numbers(line: Line) -> Option<Vec<u64>> {
    if line.count(|character| !is_separator(character)) > 128 || !line.has(|c| c.is_ascii_digit()) {
        return None;
    }
    let text = line.text();
    let parse = |field: &str| {
        let is_plain = field.bytes().all(|byte| byte.is_ascii_digit()) && (field == "0" || !field.starts_with('0'));
        (is_plain && !field.is_empty()).then(|| field.parse().unwrap_or(u64::MAX))
    };
    if let Some((rows, columns)) = text.split_once(['x', 'X', '×']) {
        // A legend may follow the size, as in `12x10* o12`.
        let columns = columns
            .trim_start()
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .filter(|_| !columns.contains(['x', 'X']))?;
        return [rows, columns].iter().map(|side| parse(side.trim()).filter(|&side| side > 1)).collect();
    }
    let fields = text.split(is_separator).filter(|field| !field.is_empty());
    fields.map(parse).collect::<Option<Vec<u64>>>().filter(|numbers| numbers.len() <= MOST_NUMBERS)
}

/// Sizes come in either order, and some count only the rooms between the walls.
pub(super) fn is_size(values: &[u64], rows: usize, columns: usize) -> bool {
    let (rows, columns) = (rows as u64, columns as u64);
    let is = |a: u64, b: u64| (a, b) == (rows, columns) || (b, a) == (rows, columns);
    let with_walls = |rooms: u64| rooms.saturating_mul(2).saturating_add(1);
    matches!(*values, [a, b, ..] if is(a, b) || a.min(b) > 1 && is(with_walls(a), with_walls(b)))
}

impl<'a> Header<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it may give that number of rows.
    pub fn states(&self, rows: usize) -> bool {
        self.0.iter().any(|(_, values)| values.contains(&(rows as u64)))
    }

    /// Whether it is a count of 1 and a side, as in the judge format in which 1 is open.
    pub fn is_of_judge_matrix(&self) -> bool {
        matches!(&self.0[..], [(_, count), (_, side)] if count == &[1] && side.len() == 1)
    }

    /// Whether the maze may be of that size. If so, also a line with further numbers, which may be the ends.
    fn fit(&self, rows: usize, columns: usize) -> Option<Option<Line<'a>>> {
        let singles: Vec<u64> = self.0.iter().filter(|(_, values)| values.len() == 1).map(|(_, v)| v[0]).collect();
        let size_line = self.0.iter().position(|(_, values)| is_size(values, rows, columns));
        let singles_fit = match singles[..] {
            [side] | [1, side] if side == rows as u64 => true,
            [1] => self.0.len() == 1 && columns > 2,
            [1, ref size @ ..] if is_size(size, rows, columns) => true,
            ref size => is_size(size, rows, columns),
        };
        let further = |(index, (_, values)): &(usize, &(Line, Vec<u64>))| {
            values.len() > if Some(*index) == size_line { 3 } else { 1 } || singles.len() > 3
        };
        (self.is_empty() || size_line.is_some() || singles_fit)
            .then(|| self.0.iter().enumerate().find(further).map(|(_, (line, _))| *line))
    }

    pub fn allows(&self, rows: usize, columns: usize) -> bool {
        self.fit(rows, columns).is_some()
    }

    /// Like [`allows`](Self::allows), with an error for no. It returns a line that may state the ends.
    pub fn check(&self, rows: usize, columns: usize) -> Result<Option<Line<'a>>, ReadError> {
        self.fit(rows, columns).ok_or_else(|| {
            let (line, _) = self.0.iter().find(|(_, values)| values != &[1]).unwrap_or(&self.0[0]);
            line.error(
                0,
                format_args!("this is neither a row nor the size of the maze below, which is {rows}x{columns}"),
            )
        })
    }
}
