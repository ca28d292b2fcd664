//! Tells the rows of a grid or matrix from the titles, rules and numbers around them.
//!
//! The danger is to drop a faulty row as if it were a title, so whatever resembles the rows is reported.

use super::error::{ReadError, ReadErrorKind};
use super::matrix::{self, Separator};
use super::options::{Setting, Told};
use super::sheet::{Line, Sheet};
use super::symbols::{self, Named, is_blank, is_separator};

/// A line of numbers about the maze, such as its size, has no more than this.
const MOST_NUMBERS: usize = 6;

pub(super) struct Body<'a> {
    /// From the first row to the last, with any blank lines between them.
    pub rows: &'a [Line<'a>],
    pub header: Header<'a>,
    /// The lines of numbers under the rows.
    pub footer: Vec<Line<'a>>,
    /// The numbers of the first and the last line of the rows, the header and the footer.
    span: [u32; 2],
}

/// The lines of numbers above the rows.
#[derive(Default)]
pub(super) struct Header<'a>(Vec<(Line<'a>, Vec<u64>)>);

fn is_text(line: Line, told: &Told) -> bool {
    let visible = |character| !is_separator(character);
    let is_terrain = |character| {
        visible(character) && (symbols::is_terrain(character) || told.names(character) && !character.is_alphabetic())
    };
    let is_strange = || line.has(|c| visible(c) && !is_terrain(c) && !symbols::is_mark(c));
    let has_words = symbols::has_word(line)
        || 2 * line.count(is_terrain) < line.count(visible) && is_strange() && numbers(line).is_none();
    let has_position = || line.has(|c| c == '(') && line.has(|c| c == ',') && line.has(|c| c.is_ascii_digit());
    (has_words || has_position()) && !has_only_entries(line, told)
        || line.len() < 16
            && line.has(|c| c == 'n' || c == 'N')
            && line.text().trim_matches(|c| !visible(c)).eq_ignore_ascii_case("no")
}

/// Whether all its words are entries of a matrix, such as `inf` or `wall`. But `start 0 0` gives a position.
fn has_only_entries(line: Line, told: &Told) -> bool {
    let separator = [';', ',', '\t']
        .into_iter()
        .find(|&c| line.has(|other| other == c))
        .map_or(Separator::Blanks, Separator::Character);
    let chars = line.chars();
    let entries: Option<Vec<char>> = separator.fields(&chars).map(|(_, field)| matrix::symbol(field, told)).collect();
    entries.is_some_and(|mut entries| {
        entries.retain(|&entry| entry != ' ');
        let is_position = entries.len() < 4
            && entries.iter().any(|&c| "SD".contains(c))
            && entries.iter().any(|&c| symbols::is_number(c));
        entries.len() > 1
            && !is_position
            && entries
                .iter()
                .all(|&entry| symbols::is_terrain(entry) || symbols::is_mark(entry) || symbols::is_number(entry))
            && entries.iter().any(|&entry| !entry.is_alphabetic())
            && chars.iter().any(|c| c.is_alphabetic())
    })
}

/// Which of the lines are text. With the walls named, rows may be of any characters, so their place counts too.
fn text_lines(lines: &[Line], told: &Told) -> Vec<bool> {
    let is_row = |index: usize| {
        let (line, around) = (lines[index], lines.get(index.wrapping_sub(1)..index + 2));
        let has_wall = |line: &Line| line.has(|character| told.is_wall(character));
        let is_amid_rows = |three: &[Line]| three.iter().all(|row| row.len() == line.len() && has_wall(row));
        around.is_some_and(is_amid_rows) || has_wall(&line) && !symbols::has_word(line)
    };
    (0..lines.len()).map(|index| is_text(lines[index], told) && !is_row(index)).collect()
}

/// Words, or the fence of a code block.
pub(super) fn is_prose(line: Line) -> bool {
    symbols::has_word(line) || line.count(|character| character == '`') >= 3
}

/// Without the prose and the blank lines that end the text.
pub(super) fn without_postscript<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    &lines[..lines.iter().rposition(|&line| !is_blank(line) && !is_prose(line)).map_or(0, |last| last + 1)]
}

/// The character that the line repeats, if it may be a rule drawn under a title.
fn rule(line: Line) -> Option<char> {
    let mut visible = line.tally().map(|(character, _)| character).filter(|&character| character != ' ');
    visible.next().filter(|&first| "-_*#+".contains(first) && visible.next().is_none())
}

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
        return [rows, columns].iter().map(|side| parse(side.trim()).filter(|&side| side > 1)).collect();
    }
    let fields = text.split(is_separator).filter(|field| !field.is_empty());
    fields.map(parse).collect::<Option<Vec<u64>>>().filter(|numbers| numbers.len() <= MOST_NUMBERS)
}

/// Rows of digits agree in this: the number of fields, or the length of the only one.
fn shape(line: Line) -> (usize, usize) {
    let chars = line.chars();
    let fields = || chars.split(|&character| is_separator(character)).filter(|field| !field.is_empty());
    match fields().count() {
        1 => (1, fields().map(<[char]>::len).sum()),
        count => (count, 1),
    }
}

pub(super) fn trimmed<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let first = lines.iter().position(|&line| !is_blank(line)).unwrap_or(lines.len());
    &lines[first..lines.iter().rposition(|&line| !is_blank(line)).map_or(first, |last| last + 1)]
}

impl<'a> Body<'a> {
    pub fn find(lines: &'a [Line<'a>], told: &Told) -> Result<Self, ReadError> {
        let weight = |block: &&[Line]| {
            let visible = |line: &Line| line.count(|character| !is_separator(character));
            (block.iter().filter(|&&line| rule(line).is_none()).map(visible).sum::<usize>(), block.len())
        };
        let mut is_text = text_lines(lines, told).into_iter();
        let blocks = lines.rsplit(|_| is_text.next_back() == Some(true)).map(trimmed);
        let Some(block) = blocks.filter(|block| !block.is_empty()).max_by_key(weight) else {
            if let Some(line) = lines.iter().find(|line| line.is_foreign()) {
                return Err(line.error(0, "no line looks like a row of cells").of(ReadErrorKind::NoMaze));
            }
            let error = ReadErrorKind::NoMaze.error("there is no maze here: no line looks like a row of cells");
            return Err(error.wanting(&[Setting::Walls]));
        };
        Ok(Self { span: [block[0].number, block[block.len() - 1].number], ..Self::peel(without_rules(block)) })
    }

    /// The rows with the lines of blanks that adjoin them, which may be rows of floor.
    pub fn with_blank_rows(&self, lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
        let Some(first) = self.rows.first().and_then(|row| lines.element_offset(row)) else { return self.rows };
        let is_blanks = |line: &&Line| line.is_empty() && line.padded_len() > 0;
        let end = first + self.rows.len();
        &lines[first - lines[..first].iter().rev().take_while(is_blanks).count()
            ..end + lines[end..].iter().take_while(is_blanks).count()]
    }

    /// Takes the lines of numbers off both ends.
    fn peel(mut rows: &'a [Line<'a>]) -> Self {
        let cell_lines = || rows.iter().filter(|&&line| !is_blank(line) && numbers(line).is_none());
        let of_digits = cell_lines().next().is_none() || cell_lines().any(|line| line.has(|c| "01".contains(c)));
        let middle = rows[rows.len() / 2..].iter().find(|&&line| !is_blank(line));
        let row_shape = middle.filter(|_| of_digits).map(|&line| shape(line));

        let (mut header, mut footer) = (Header::default(), Vec::new());
        while let [first, rest @ ..] = rows
            && let Some(values) = numbers(*first).filter(|_| !rest.is_empty() && header.0.len() < MOST_NUMBERS)
        {
            let sizes_the_rest = |(fields, length): (usize, usize)| {
                let height = rest.iter().filter(|&&line| !is_blank(line)).count();
                header.0.is_empty() && values.len() > 1 && height > 1 && is_size(&values, height, fields * length)
            };
            // A data frame's heading numbers the columns, and has nothing above the numbers of the rows.
            let is_heading = |(fields, _)| {
                values.len() > 1 && values.len() + 1 == fields && values.iter().copied().eq(0..values.len() as u64)
            };
            let delimiters = |line: &Line| line.count(|c| matches!(c, ',' | ';' | '\t'));
            if values.len() > 1
                && values.iter().all(|&value| value < 2)
                && of_digits
                && delimiters(first) > 1
                && middle.map(delimiters) == Some(delimiters(first))
            {
                // A row with an empty cell.
                break;
            }
            if row_shape.is_some_and(|row| shape(*first) == row && !sizes_the_rest(row) || is_heading(row)) {
                break;
            }
            header.0.push((*first, values));
            rows = trimmed(rest);
        }
        while let [rest @ .., before, last] = rows
            && numbers(*last).is_some()
            && row_shape.is_none_or(|row| shape(*last) != row && (!header.0.is_empty() || is_blank(*before)))
        {
            footer.push(*last);
            rows = trimmed(&rows[..rest.len() + 1]);
        }
        Self { rows, header, footer, span: [0; 2] }
    }

    /// The error for a line around the rows that is shaped like one of them.
    pub fn left_out(&self, lines: &[Line], separator: Option<Separator>, told: &Told) -> Option<ReadError> {
        let [first, last] = self.span;
        let mut around = lines
            .iter()
            .copied()
            .filter(|&line| (line.number < first || line.number > last) && !is_blank(line))
            .peekable();
        around.peek()?;
        let used = symbols::counts(self.rows);
        let is_used = |character| !is_separator(character) && used.contains_key(&character);
        let (top, faulty) = (self.rows[0], |line: Line| {
            let touches = line.number + 1 == first || line.number == last + 1;
            match separator {
                Some(separator) => self.faulty_entry(line, separator, told),
                None => self.faulty_cell(line, &is_used).filter(|_| touches),
            }
        });
        let is_row = |&line: &Line| {
            let as_wide = line.len() == top.len();
            !is_text(line, told)
                && line.has(is_used)
                && (as_wide || rule(line).is_none() && numbers(line).is_none() && line.len() > 2)
        };
        let apart =
            |line: Line| line.error(0, "this looks like a row, but is apart from the others: keep one maze in a file");
        around.clone().filter(|&line| is_text(line, told)).find_map(faulty).or_else(|| around.find(is_row).map(apart))
    }

    /// Where text has as many fields as a row and some are cells, or has nearly a row's worth of cells.
    fn faulty_entry(&self, line: Line, separator: Separator, told: &Told) -> Option<ReadError> {
        let (chars, model) = (line.chars(), self.rows[self.rows.len() / 2].chars());
        let is_filled = |(_, field): &(usize, &[char])| matrix::symbol(field, told) != Some(' ');
        let columns = separator.fields(&model).filter(is_filled).count();
        let fields: Vec<(usize, &[char])> = separator.fields(&chars).filter(is_filled).collect();
        let is_cell = |field: &[char]| {
            matrix::symbol(field, told).is_some_and(|cell| {
                symbols::is_terrain(cell) && !cell.is_alphabetic()
                    || symbols::is_number(cell)
                    || field.len() == 1 && model.contains(&cell)
            })
        };
        let cells = fields.iter().filter(|(_, field)| is_cell(field)).count();
        let is_delimited = matches!(separator, Separator::Character(_));
        // Names of columns differ, and are not a spreadsheet's errors.
        let is_no_heading = fields.windows(2).any(|pair| pair[0].1 == pair[1].1 || pair[1].1.starts_with(&['#']));
        let is_row = fields.len() == columns && (2 * cells >= columns || is_delimited && (cells > 0 || is_no_heading))
            || cells > 1 && cells + 1 >= columns && 2 * cells >= fields.len();
        let &(column, field) = fields.iter().find(|(_, field)| !is_cell(field)).filter(|_| is_row)?;
        Some(matrix::no_cell(line, column, field))
    }

    /// Where text is as wide as a row and has some of its cells, or is nearly a row with something else in it.
    fn faulty_cell(&self, line: Line, is_used: &dyn Fn(char) -> bool) -> Option<ReadError> {
        let (width, visible) = (self.rows[0].len(), line.count(|character| !is_separator(character)));
        let (cells, known) =
            (line.count(|c| is_used(c) && symbols::is_terrain(c)), line.count(|c| is_used(c) || "SD".contains(c)));
        let as_wide = line.len() == width || line.padded_len() == self.rows[0].padded_len();
        let is_unbroken = visible + line.indent() == line.len();
        let is_row = as_wide && (2 * known >= visible || is_unbroken && cells > 0)
            || is_unbroken && cells > 1 && known + 2 >= width
            || line.is_foreign()
                && line.len() >= width
                && (cells > 1 || line.tally().filter(|&(c, _)| c != ' ').count() <= 2);
        let is_strange = |c| !is_used(c) && !is_separator(c) && !"SD".contains(c) && !symbols::is_terrain(c);
        let column =
            line.columns_where(is_strange).next().filter(|_| is_row && !line.text().eq_ignore_ascii_case("no"))?;
        Some(line.error(column, format_args!("{} is no cell", Named(line.get(column)))))
    }
}

/// An error for a line like the header of a judge's case in the midst of the rows.
pub(super) fn next_case(source: &Sheet, rows: &[Line]) -> Option<ReadError> {
    let is_header =
        |row: &&Line| numbers(**row).is_some_and(|values| (2..=9).contains(&values[0]) || values.len() == 3);
    let header = rows.iter().skip(1).find(is_header).filter(|_| numbers(rows[0]).is_none_or(|n| n.len() == 1))?;
    Some(source.error_at(*header, 0, "another maze seems to begin here").of(ReadErrorKind::Batch))
}

/// A rule at either end is no row if the rows do not use its character, or, as a wall may be so, fit it.
fn without_rules<'a>(mut block: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let plain = || block.iter().filter(|&&line| rule(line).is_none() && !is_blank(line));
    let is_spare = |line: Line, neighbour: Line| {
        rule(line).is_some_and(|drawn| {
            let fits = plain()
                .any(|row| row.len() == line.len() || [line.len(), line.padded_len()].contains(&row.padded_len()));
            let is_used = plain().any(|row| row.has(|character| character == drawn));
            let is_apart = is_blank(neighbour) || numbers(neighbour).is_some_and(|values| values[0] > 1);
            plain().next().is_some() && if is_used { !fits && is_apart } else { "-_".contains(drawn) }
        })
    };
    let spare = match *block {
        [first, second, ..] => [is_spare(first, second), is_spare(block[block.len() - 1], block[block.len() - 2])],
        _ => [false; 2],
    };
    block = &block[usize::from(spare[0])..block.len() - usize::from(spare[1])];
    trimmed(block)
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
