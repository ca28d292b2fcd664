//! The lines of a text that are settings, such as `via 2,0`. They are taken out before any reader sees the rest.
//!
//! A rule that was passed over as a legend would change the answer unseen. So under the maze, a line that begins with a
//! setting's name, or stands among settings, or is a slip away from one, is a setting or an error.

use super::error::{ReadError, ReadErrorKind};
use super::given::Given;
use super::settings::{Argument, Setting};
use super::sheet::Line;
use crate::model::Maze;

/// No setting's name is longer, with its dashes.
const LONGEST_NAME: usize = 20;
/// `wall` before one of these is a row of a matrix of words.
const ENTRIES: [&str; 10] = ["wall", "floor", "empty", "open", "path", "start", "end", "exit", "finish", "goal"];

/// Takes the settings out of `lines`, with the empty lines that set them apart.
pub(super) fn take(lines: &mut Vec<Line>) -> Result<Given, ReadError> {
    let (mut given, mut taken) = (Given::default(), Vec::new());
    let (mut is_under_maze, mut follows_setting) = (false, false);
    for (index, &line) in lines.iter().enumerate() {
        let words = Words::of(line);
        let neighbours = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index).copied());
        let found = match &words {
            Some(words) if !words.is_row(line, neighbours) => words.setting(line, is_under_maze, follows_setting)?,
            _ => None,
        };
        follows_setting = found.is_some();
        if let Some((setting, value)) = found {
            if !setting.is_repeatable() && given.values(setting).any(|earlier| earlier != value) {
                return Err(error(line, 0, format_args!("`{}` is given twice", setting.option())));
            }
            given.push(setting, value);
            taken.push(index);
        } else if !is_under_maze && !line.is_empty() {
            is_under_maze = words.is_none() || !line.has(|character| character == ' ');
        }
    }
    if !taken.is_empty() {
        let mut indices = 0..;
        lines.retain(|_| indices.next().is_some_and(|index| taken.binary_search(&index).is_err()));
        while lines.pop_if(|line| line.padded_len() == 0).is_some() {}
    }
    Ok(given)
}

/// The T of the header `N M T` above one case of the `bone` problem, given the first lines that are not empty.
pub(super) fn steps_in_header(head: &[Line], maze: &Maze) -> Option<u64> {
    let mut lines = head.iter().skip_while(|line| line.len() < 5);
    let header = lines.next().filter(|line| line.len() < 100)?.text();
    let numbers: Vec<u64> = header.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let is_of_letters = lines.next().is_none_or(|row| !row.has(|character| character.is_ascii_digit()));
    match numbers[..] {
        [rows, columns, steps] if [rows, columns] == [maze.rows() as u64, maze.columns() as u64] && is_of_letters => {
            Some(steps)
        }
        _ => None,
    }
}

/// A line that begins with a word.
struct Words {
    /// Without dashes before it or a colon after it.
    first: String,
    has_colon: bool,
    /// Where the rest begins.
    column: usize,
}

impl Words {
    /// Most lines are rows, which this rules out without spelling them.
    fn of(line: Line) -> Option<Self> {
        if line.tally().filter(|(character, _)| character.is_alphabetic()).count() < 2 {
            return None;
        }
        let indent = line.indent();
        let head = (indent..indent + LONGEST_NAME).map(|column| line.get(column));
        let word: String = head.take_while(|&c| c.is_ascii_alphabetic() || c == '-' || c == '_').collect();
        let (end, first) = (indent + word.len(), word.strip_prefix("--").unwrap_or(&word));
        let column = end + usize::from(matches!(line.get(end), ':' | '='));
        let is_word = first.starts_with(char::is_alphabetic) && first.len() > 1;
        let is_ended = column > end || matches!(line.get(end), ' ' | '\t');
        (is_word && is_ended).then(|| Self { first: first.to_owned(), has_colon: column > end, column })
    }

    fn value(&self, line: Line) -> String {
        let rest: String = line.chars().into_iter().skip(self.column).collect();
        let rest = rest.trim();
        let unquoted = ['\'', '"'].into_iter().find_map(|quote| rest.strip_prefix(quote)?.strip_suffix(quote));
        unquoted.filter(|inner| !inner.is_empty()).unwrap_or(rest).to_owned()
    }

    /// A grid of letters may spell a name, and a matrix of words may begin with `wall`.
    fn is_row(&self, line: Line, neighbours: [Option<Line>; 2]) -> bool {
        let is_unbroken = |line: Line| !line.has(char::is_whitespace);
        let is_alike = |other: Line| {
            let is_named = Self::of(other).is_some_and(|words| words.named().is_some());
            other.len() == line.len() && is_unbroken(other) && !is_named
        };
        let has_entries = || self.value(line).split_whitespace().next().is_some_and(|word| ENTRIES.contains(&word));
        is_unbroken(line) && neighbours.into_iter().flatten().any(is_alike) || self.first == "wall" && has_entries()
    }

    fn named(&self) -> Option<Setting> {
        let spelled = self.first.to_ascii_lowercase().replace('_', "-");
        Setting::ALL.iter().copied().find(|setting| setting.option() == spelled)
    }

    fn setting(
        &self,
        line: Line,
        is_under_maze: bool,
        follows_setting: bool,
    ) -> Result<Option<(Setting, String)>, ReadError> {
        let Some(setting) = self.named() else {
            return self.slip(line, is_under_maze, follows_setting).map_or(Ok(None), Err);
        };
        let value = self.value(line);
        let is_exact = self.first == setting.option() && !self.has_colon;
        // `Wall: #` is a legend, and `From: 1,2` is another program's, with its own order of the axes.
        let is_foreign = setting.takes_symbols()
            || matches!(setting, Setting::Start | Setting::Goal) && !value.eq_ignore_ascii_case("any");
        if !is_exact && is_foreign && !follows_setting {
            return Ok(None);
        }
        let is_prose = setting.takes_symbols() && value.trim().contains(' ');
        let checked =
            if is_prose { Err("expected characters without a space".to_owned()) } else { setting.check(&value) };
        let is_meant = is_exact || setting.heading().is_some() && value.starts_with(|c: char| c.is_ascii_digit());
        match checked {
            Ok(()) => Ok(Some((setting, value))),
            Err(expected) if is_under_maze && is_meant || follows_setting => {
                Err(error(line, self.column + 1, format_args!("this `{}` is malformed: {expected}", setting.option())))
            }
            Err(_) => Ok(None),
        }
    }

    /// The error for a line that was meant as a setting, but names none.
    fn slip(&self, line: Line, is_under_maze: bool, follows_setting: bool) -> Option<ReadError> {
        if !is_under_maze || line.len() > 100 {
            return None;
        }
        let value = self.value(line);
        let is_near = |setting: &&Setting| {
            let (option, argument) = (setting.option(), setting.entry().argument);
            let is_close = |typed: &str| strsim::osa_distance(&typed.to_ascii_lowercase(), option) == 1;
            match argument {
                Argument::None => option.len() > 4 && is_close(line.text().trim().trim_start_matches('-')),
                Argument::Formed(_) => is_close(&self.first) && !self.has_colon && setting.check(&value).is_ok(),
                Argument::Symbols(_) => follows_setting && is_close(&self.first),
            }
        };
        let message = match Setting::ALL.iter().find(is_near) {
            Some(setting) => format!("this is no setting: is it `{}`?", setting.option()),
            None if follows_setting => "this is no setting: put an empty line before a remark".to_owned(),
            None => return None,
        };
        Some(error(line, line.indent(), message))
    }
}

fn error(line: Line, column: usize, message: impl std::fmt::Display) -> ReadError {
    line.error(column, message).of(ReadErrorKind::Setting)
}
