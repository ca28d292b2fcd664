//! Tells the rows of a grid or matrix from the titles, rules and numbers around them.
//!
//! The danger is to drop a faulty row as if it were a title. So a line that is as wide as the rows that it touches is a
//! row or an error, and whatever else resembles the rows is reported.

use std::cell::LazyCell;
use std::ops::RangeInclusive;

use super::error::{ReadError, ReadErrorKind};
use super::header::{Header, MOST_NUMBERS, is_size, numbers};
use super::matrix::{self, Separator};
use super::settings::{Options, Setting};
use super::sheet::{Line, Sheet};
use super::symbols::{self, is_blank, is_separator};

/// A line of one of these is more often a rule than a row of floor.
const RULES: &str = "-_=";

pub(super) struct Body<'a> {
    /// From the first row to the last, with any blank lines between them.
    pub rows: &'a [Line<'a>],
    pub header: Header<'a>,
    /// The lines of numbers under the rows.
    pub footer: Vec<Line<'a>>,
    /// The lines of the rows, the header and the footer.
    pub span: RangeInclusive<u32>,
}

fn is_text(line: Line, options: &Options) -> bool {
    let visible = |character| !is_separator(character);
    // Nearly every row of a large maze is settled here.
    if !line.has(|c| !matches!(c, '.' | '#' | 'X' | ' ' | '0'..='9')) {
        return false;
    }
    let is_equation = line.has(|c| c == '=') && line.has(|c| c.is_ascii_digit());
    let is_terrain = |character| {
        visible(character)
            && !(is_equation && character == '=')
            && (symbols::is_terrain(character) || options.names(character) && !character.is_alphabetic())
    };
    let is_strange = || line.has(|c| visible(c) && !is_terrain(c) && !symbols::is_mark(c));
    let has_words = symbols::has_word(line)
        || 2 * line.count(is_terrain) < line.count(visible) && is_strange() && numbers(line).is_none();
    let has_position = || line.has(|c| c == '(') && line.has(|c| c == ',') && line.has(|c| c.is_ascii_digit());
    (has_words || has_position()) && !has_only_entries(line, options)
        || line.len() < 16 && ["no", "-1"].contains(&line.text().to_ascii_lowercase().trim_matches(|c| !visible(c)))
}

/// Whether all its words are entries of a matrix, such as `inf` or `wall`. But `start 0 0` gives a position.
fn has_only_entries(line: Line, options: &Options) -> bool {
    let separator = [';', ',', '\t']
        .into_iter()
        .find(|&c| line.has(|other| other == c))
        .map_or(Separator::Blanks, Separator::Character);
    let chars = line.chars();
    let entries: Option<Vec<char>> =
        separator.fields(&chars).map(|(_, field)| matrix::symbol(field, options)).collect();
    entries.is_some_and(|mut entries| {
        entries.retain(|&entry| entry != ' ');
        let is_position = entries.len() < 4
            && entries.iter().any(|&c| "SD".contains(c))
            && entries.iter().any(|&c| symbols::is_number(c));
        entries.len() > 1
            && !is_position
            && !entries.contains(&'=')
            && entries
                .iter()
                .all(|&entry| symbols::is_terrain(entry) || symbols::is_mark(entry) || symbols::is_number(entry))
            && entries.iter().any(|&entry| !entry.is_alphabetic())
            && chars.iter().any(|c| c.is_alphabetic())
    })
}

/// Whether the line is a row by what the user named, although rows may then be of any characters.
fn is_named_row(lines: &[Line], index: usize, options: &Options) -> bool {
    let line = lines[index];
    let has_twin = [index.wrapping_sub(1), index + 1]
        .iter()
        .any(|&at| lines.get(at).is_some_and(|&other| other.len() == line.len() && rule(other).is_none()));
    let is_even = || is_unbroken(line) || line.alternates(' ');
    line.has(|c| options.is_wall(c)) && (has_twin || !line.has(|c| c == ':')) && !symbols::has_word(line)
        || line.has(|c| options.names(c)) && (has_twin || lines.len() == 1) && is_even()
}

fn is_unbroken(line: Line) -> bool {
    line.count(|character| character == ' ' || character == '\t') == line.indent()
}

/// Words in any encoding, or the fence of a code block.
pub(super) fn is_prose(line: Line) -> bool {
    symbols::has_word(line) || line.is_foreign() || line.count(|character| character == '`') >= 3
}

/// Without the prose and the blank lines that end the text.
pub(super) fn without_postscript<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    &lines[..lines.iter().rposition(|&line| !is_blank(line) && !is_prose(line)).map_or(0, |last| last + 1)]
}

/// The character that the line repeats, if it may be a rule drawn under a title.
fn rule(line: Line) -> Option<char> {
    let mut visible = line.tally().map(|(character, _)| character).filter(|&character| character != ' ');
    visible.next().filter(|&first| "-_=*#+".contains(first) && visible.next().is_none())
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
    pub fn find(lines: &'a [Line<'a>], options: &Options) -> Result<Self, ReadError> {
        let weight = |block: &&[Line]| {
            let visible = |line: &Line| line.count(|character| !is_separator(character));
            (block.iter().filter(|&&line| rule(line).is_none()).map(visible).sum::<usize>(), block.len())
        };
        let is_text: Vec<bool> =
            (0..lines.len()).map(|at| is_text(lines[at], options) && !is_named_row(lines, at, options)).collect();
        let mut parts = is_text.iter();
        let blocks = lines.rsplit(|_| parts.next_back() == Some(&true)).map(trimmed);
        let Some(block) = blocks.filter(|block| !block.is_empty()).max_by_key(weight) else {
            let message = "there is no maze here: no line looks like a row of cells";
            let foreign = lines.iter().find(|line| line.is_foreign()).map(|line| line.error(0, message));
            return Err(foreign
                .unwrap_or_else(|| ReadError::new(message).wanting(&[Setting::Walls]))
                .of(ReadErrorKind::NoMaze));
        };
        let separator = LazyCell::new(|| Separator::of(block, options));
        let block = trimmed(grown(lines, &is_text, block, &separator));
        let above = lines.element_offset(&block[0]).and_then(|first| lines[..first].last());
        Ok(Self::peel(
            without_rules(block, above.is_some_and(|&line| !is_blank(line)), || separator.is_none()),
            options,
        ))
    }

    /// Refuses a first or last row that is mostly of characters which the others lack. `rows` have one for each cell.
    pub fn check_edges(&self, rows: &[Line], options: &Options) -> Result<(), ReadError> {
        let rows = trimmed(rows);
        let ([first, others @ ..], [before @ .., last]) = (rows, rows) else { return Ok(()) };
        let is_known = |c| symbols::is_terrain(c) || symbols::is_number(c);
        let is_alien = |line: Line, others: &[Line]| {
            let is_new = |c| c != ' ' && !options.names(c) && !others.iter().any(|row| row.has(|other| other == c));
            let may_be_text = line.has(|c| !is_known(c) && !"SD".contains(c) || RULES.contains(c));
            let new: Vec<char> = line.tally().map(|(c, _)| c).filter(|&c| may_be_text && is_new(c)).collect();
            let unknown = || new.iter().filter(|&&c| !is_known(c));
            let is_wordy = new.len() > 1 && (unknown().count() > 2 || unknown().any(|&c| !symbols::is_mark(c)));
            (is_wordy || rule(line).is_some_and(|drawn| RULES.contains(drawn)))
                && !new.is_empty()
                && 3 * line.count(|c| new.contains(&c)) >= 2 * line.count(|c| c != ' ')
        };
        let edges = [(*first, others), (*last, before)];
        let alien = edges.into_iter().find(|&(line, others)| !others.is_empty() && is_alien(line, others));
        let Some((line, _)) = alien.filter(|_| !self.header.states(rows.len())) else { return Ok(()) };
        let as_row = format!("if it is one, write {}x{} above the maze", rows.len(), line.len());
        let message = format!("this touches the rows, but is unlike them: {as_row}; if not, put an empty line between");
        Err(line.error(0, message).of(ReadErrorKind::Ambiguous))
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
    fn peel(mut rows: &'a [Line<'a>], options: &Options) -> Self {
        let fields = |line: Line| match [';', ',', '\t'].into_iter().find(|&between| line.has(|c| c == between)) {
            Some(between) => line.count(|c| c == between) + 1,
            None => line.text().split_whitespace().count(),
        };
        // Costs and rewards can be any numbers, so only their count tells a row.
        let is_row_beside = |line: Line, other: Line| {
            let is_size = || line.has(|c| "xX×".contains(c));
            options.meanings.numbers.is_some() && !is_size() && fields(line) > 1 && fields(line) == fields(other)
        };
        let span = rows[0].number..=rows[rows.len() - 1].number;
        let cell_lines = || rows.iter().filter(|&&line| !is_blank(line) && numbers(line).is_none());
        let middle = rows[rows.len() / 2..].iter().find(|&&line| !is_blank(line));
        let is_binary =
            |values: Vec<u64>| values.iter().all(|&value| value < 2) && (rows.len() > 2 || values.contains(&1));
        let of_digits = cell_lines().next().is_none()
            || cell_lines().any(|line| line.has(|c| "01".contains(c)))
            || middle.copied().and_then(numbers).is_some_and(is_binary);
        let row_shape = middle.filter(|&&line| of_digits || shape(line) == (1, line.len())).map(|&line| shape(line));

        let (mut header, mut footer) = (Header::default(), Vec::new());
        while let [first, rest @ ..] = rows
            && let Some(values) = numbers(*first).filter(|_| !rest.is_empty() && header.0.len() < MOST_NUMBERS)
            && !is_row_beside(*first, rest[0])
        {
            let sizes_the_rest = |(fields, length): (usize, usize)| {
                let height = rest.iter().filter(|&&line| !is_blank(line)).count();
                let width = if first.has(|c| "xX×".contains(c)) { rest[0].len() } else { fields * length };
                // In a table of costs, any row may begin with these numbers.
                let has_costs = || rest.iter().map(|row| row.count(|c| ('2'..='9').contains(&c))).sum::<usize>() > 2;
                header.0.is_empty()
                    && height > 1
                    && (is_size(&values, height, fields * length) || is_size(&values, height, width))
                    && !has_costs()
            };
            // A data frame's heading numbers the columns, and has nothing above the numbers of the rows.
            let is_heading = |(fields, _)| {
                values.len() > 1 && values.len() + 1 == fields && values.iter().copied().eq(0..values.len() as u64)
            };
            let delimiters = |line: &Line| line.count(|c| matches!(c, ',' | ';' | '\t'));
            let is_row_with_a_hole = values.len() > 1
                && values.iter().all(|&value| value < 2)
                && of_digits
                && delimiters(first) > 1
                && middle.map(delimiters) == Some(delimiters(first));
            if is_row_with_a_hole
                || row_shape.is_some_and(|row| shape(*first) == row && !sizes_the_rest(row) || is_heading(row))
            {
                break;
            }
            header.0.push((*first, values));
            rows = trimmed(rest);
        }
        while let [rest @ .., before, last] = rows
            && numbers(*last).is_some()
            && !is_row_beside(*last, *before)
            && row_shape.is_none_or(|row| shape(*last) != row && (!header.0.is_empty() || is_blank(*before)))
        {
            footer.push(*last);
            rows = trimmed(&rows[..rest.len() + 1]);
        }
        Self { rows, header, footer, span }
    }

    /// The error for a line around the rows that is shaped like one of them.
    pub fn left_out(&self, lines: &[Line], separator: Option<Separator>, options: &Options) -> Option<ReadError> {
        let mut around =
            lines.iter().copied().filter(|&line| !self.span.contains(&line.number) && !is_blank(line)).peekable();
        around.peek()?;
        let used = symbols::counts(self.rows);
        let is_used = |character| !is_separator(character) && used.contains_key(&character);
        let is_row = |&line: &Line| {
            let as_wide = line.len() == self.rows[0].len();
            match is_text(line, options) {
                true => as_wide && !line.has(|c| !is_separator(c) && !is_used(c)),
                false => {
                    line.has(is_used) && (as_wide || rule(line).is_none() && numbers(line).is_none() && line.len() > 2)
                }
            }
        };
        let faulty = |line: Line| self.faulty_entry(line, separator?, options);
        let apart =
            |line: Line| line.error(0, "this looks like a row, but is apart from the others: keep one maze in a file");
        around
            .clone()
            .filter(|&line| is_text(line, options))
            .find_map(faulty)
            .or_else(|| around.find(is_row).map(apart))
    }

    /// Where text has as many fields as a row and some are cells, or has nearly a row's worth of cells.
    fn faulty_entry(&self, line: Line, separator: Separator, options: &Options) -> Option<ReadError> {
        let (chars, model) = (line.chars(), self.rows[self.rows.len() / 2].chars());
        let is_filled = |(_, field): &(usize, &[char])| matrix::symbol(field, options) != Some(' ');
        let columns = separator.fields(&model).filter(is_filled).count();
        let fields: Vec<(usize, &[char])> = separator.fields(&chars).filter(is_filled).collect();
        let is_cell = |field: &[char]| {
            matrix::symbol(field, options).is_some_and(|cell| {
                symbols::is_terrain(cell) && !cell.is_alphabetic() && cell != '='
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
}

/// The block with the text that touches it and may be rows: it is as wide, or is nearly all of the rows' characters.
fn grown<'a>(
    lines: &'a [Line<'a>],
    is_text: &[bool],
    block: &'a [Line<'a>],
    separator: &LazyCell<Option<Separator>, impl FnOnce() -> Option<Separator>>,
) -> &'a [Line<'a>] {
    let Some(mut first) = lines.element_offset(&block[0]).filter(|_| block.len() < lines.len()) else { return block };
    let model = block.iter().copied().max_by_key(|&row| (rule(row).is_none(), row.len())).unwrap_or(block[0]);
    let (mut last, used) = (first + block.len() - 1, LazyCell::new(|| symbols::counts(block)));
    let is_like_a_row = |line: Line| match **separator {
        Some(_) => line.len() == model.len() && line.alternates(model.get(1)),
        None => {
            let known = line.count(|c| !is_separator(c) && used.contains_key(&c));
            let is_nearly = known > 2 && (known + 2 >= model.len() || known + line.indent() == line.len());
            (line.len() == model.len() || line.padded_len() == model.padded_len()) && line.count(|c| c == '`') < 3
                || is_unbroken(line) && is_nearly
                || line.is_foreign() && (known > 1 || line.len() == 2 * model.len() && line.tally().count() == 1)
        }
    };
    let belongs = |at: usize, beside: Line| {
        let touches = !is_blank(beside) && (beside.len() == model.len() || numbers(beside).is_none());
        is_text.get(at).is_some_and(|&is_text| !is_text || touches && is_like_a_row(lines[at]))
    };
    while belongs(first.wrapping_sub(1), lines[first]) {
        first -= 1;
    }
    while belongs(last + 1, lines[last]) {
        last += 1;
    }
    &lines[first..=last]
}

/// An error for a line like the header of a judge's case in the midst of the rows.
pub(super) fn next_case(source: &Sheet, rows: &[Line]) -> Option<ReadError> {
    let is_header =
        |row: &&Line| numbers(**row).is_some_and(|values| (2..=9).contains(&values[0]) || values.len() == 3);
    let header = rows.iter().skip(1).find(is_header).filter(|_| numbers(rows[0]).is_none_or(|n| n.len() == 1))?;
    Some(source.error_at(*header, 0, "another maze seems to begin here").of(ReadErrorKind::Batch))
}

/// A rule at either end is no row, unless it is as wide as they are, or touches rows that use its character.
fn without_rules<'a>(block: &'a [Line<'a>], is_under_title: bool, is_packed: impl Fn() -> bool) -> &'a [Line<'a>] {
    let plain = || block.iter().filter(|&&line| rule(line).is_none() && !is_blank(line));
    let is_spare = |line: Line, neighbour: Line| {
        let Some(drawn) = rule(line).filter(|_| plain().next().is_some()) else { return false };
        let fits =
            plain().any(|row| row.len() == line.len() || [line.len(), line.padded_len()].contains(&row.padded_len()));
        let is_apart = is_blank(neighbour) || numbers(neighbour).is_some_and(|values| values[0] > 1);
        match plain().any(|row| row.has(|character| character == drawn)) {
            true => !fits && (is_apart || is_under_title && line.number == block[0].number && RULES.contains(drawn)),
            false => RULES.contains(drawn) && (!fits || is_apart || !is_packed()),
        }
    };
    let (&[first, second, ..], &[.., before, last]) = (block, block) else { return block };
    trimmed(&block[usize::from(is_spare(first, second))..block.len() - usize::from(is_spare(last, before))])
}
