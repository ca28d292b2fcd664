//! Numberlink and Flow: boards on which each label stands twice, and their lines as people write them.

mod address;
mod board;
mod table;
mod write;

use std::io::Read;

pub(super) use address::is_address;

use super::error::{ReadError, ReadErrorKind};
use super::given::Given;
use super::settings::{Format, Options, Setting};
use super::sheet::{Line, Sheet};
use super::written_route::WrittenRoute;
use crate::model::{Numberlink, Position};

/// Far more than the largest board takes, however it is padded.
const MOST_CHARACTERS: usize = 1 << 20;

/// `settings` are all that were given, as options or as lines.
pub(super) fn read(lines: &[Line], options: &Options, settings: &Given) -> Result<Numberlink, ReadError> {
    if let Some((setting, _)) =
        settings.0.iter().find(|(setting, _)| !matches!(setting, Setting::Format | Setting::Walls))
    {
        let message = format_args!("`{}` does not go with Numberlink or Flow, whose labels say all", setting.option());
        return Err(ReadErrorKind::Setting.error(message));
    } else if lines.iter().map(|line| line.padded_len() + 1).sum::<usize>() > MOST_CHARACTERS {
        let (size, most) = (MOST_CHARACTERS >> 20, Numberlink::MAX_SIDE);
        return Err(ReadErrorKind::TooLarge
            .error(format_args!("the puzzle is over {size} MiB; a board has {most}x{most} cells at most")));
    }
    let puzzle = match lines.iter().filter(|&&line| is_address(line)).collect::<Vec<_>>()[..] {
        [] => table::read(lines, options.walls.as_deref().unwrap_or(""))?,
        [&line] => address::read(line)?,
        [_, second, ..] => return Err(second.error(0, "this is a second puzzle: give one at a time")),
    };
    Ok(if options.format == Some(Format::Flow) { puzzle.flow() } else { puzzle })
}

impl Numberlink {
    /// Reads lines for [`check`](Self::check), apart by semicolons or line ends. Each is written as a [`WrittenRoute`]
    /// is, and may have its label and a colon in front. Moves alone need that, and lead from the label's first cell.
    ///
    /// ```
    /// let puzzle: mazewalk::Numberlink = "A.A\nB.B".parse()?;
    /// assert!(puzzle.check(puzzle.read_lines("A: RR; 1,2 LL".as_bytes())?).is_ok());
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn read_lines(&self, input: impl Read) -> Result<Vec<Vec<Position>>, ReadError> {
        let (sheet, mut found) = (Sheet::read(input)?, Vec::new());
        for line in sheet.lines()? {
            let mut column = 0;
            for part in line.text().split(';') {
                if !part.trim().is_empty() {
                    found.push(self.read_line(part).map_err(|message| line.error(column, message))?);
                }
                column += part.chars().count() + 1;
            }
        }
        Ok(found)
    }

    fn read_line(&self, text: &str) -> Result<Vec<Position>, String> {
        let (label, rest) = text.split_once(':').map_or((None, text), |(label, rest)| (Some(label.trim()), rest));
        let pair =
            |label| self.pairs().find(|&(own, _)| own == label).ok_or(format!("the puzzle has no label `{label}`"));
        let route = WrittenRoute::read(rest.as_bytes()).map_err(|error| error.message().to_owned())?;
        match (label.map(pair).transpose()?, route.start()) {
            (Some((label, ends)), Some(start)) if !ends.contains(&start) => {
                Err(format!("{start} is no end of {label}"))
            }
            (Some((_, [start, _])), None) | (_, Some(start)) => Ok(route.cells_from(start)),
            (None, None) => Err("put a label or a position before the moves, as in `A: RRD` or `0,1 RRD`".to_owned()),
        }
    }
}
