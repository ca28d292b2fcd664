//! Mazes from text and from files.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use mazewalk::{Format, ReadError, ReadErrorKind, Reader, Reading, Rules, Setting};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::bad_value;
use crate::job::Limits;
use crate::maze::{Cell, Maze, Switch, with_rule};

/// The maze, the note on how it was read, the goals if several are marked, and the text if the maze's own would lose
/// those or a puzzle's numbers.
type Read = (Maze, Option<String>, Vec<Cell>, Option<String>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    start: Option<Cell>,
    goal: Option<Cell>,
    free_start: bool,
    free_goal: bool,
    format: Option<String>,
    walls: Option<String>,
    start_mark: Option<String>,
    goal_mark: Option<String>,
    cell_size: Option<u32>,
}

impl Settings {
    fn reader(self) -> PyResult<Reader> {
        let free: [Switch; 2] = [(self.free_start, Rules::free_start), (self.free_goal, Rules::free_goal)];
        let reader = Reader::new().several_goals().rules(free.into_iter().fold(Rules::new(), with_rule));
        let reader = self.start.map(Into::into).into_iter().fold(reader, Reader::start);
        let reader = self.goal.map(Into::into).into_iter().fold(reader, Reader::goal);
        let reader = self.format.as_deref().map(format).transpose()?.into_iter().fold(reader, Reader::format);
        let reader = self.walls.as_deref().into_iter().fold(reader, Reader::walls);
        let reader = self.start_mark.as_deref().into_iter().fold(reader, Reader::start_mark);
        let reader = self.goal_mark.as_deref().into_iter().fold(reader, Reader::goal_mark);
        Ok(self.cell_size.into_iter().fold(reader, Reader::cell_size))
    }
}

fn format(name: &str) -> PyResult<Format> {
    Format::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
        let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
        bad_value(format_args!("there is no format {name:?}: the formats are {}", names.join(", ")))
    })
}

#[pyfunction]
pub fn parse(py: Python<'_>, content: &[u8], settings: Settings) -> PyResult<Read> {
    let (reader, content) = (settings.reader()?, content.to_vec());
    // A few bytes of a picture can hold much work, which no time limit cuts short.
    let size = if str::from_utf8(&content).is_ok() { content.len() } else { usize::MAX };
    let read = Limits::default().run(py, size, move |_| reader.read(&content[..]).map(unpacked))?;
    read.map_err(|error| bad_value(explained(&error)))
}

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, settings: Settings) -> PyResult<Read> {
    let (reader, name) = (settings.reader()?, path.display().to_string());
    let open_and_read = move |_: &_| io::Result::Ok(reader.read(File::open(&path)?).map(unpacked));
    match Limits::default().run(py, usize::MAX, open_and_read)? {
        Ok(Ok(read)) => Ok(read),
        Ok(Err(error)) if error.kind() == ReadErrorKind::Io => Err(PyOSError::new_err(format!("{name}: {error}"))),
        Ok(Err(error)) => Err(bad_value(format_args!("{name}: {}", explained(&error)))),
        // Python picks the subclass, such as `FileNotFoundError`, by the kind.
        Err(error) => Err(io::Error::new(error.kind(), format!("{name}: {error}")).into()),
    }
}

fn unpacked(reading: Reading) -> Read {
    let has_several = reading.goals().len() > 1;
    let several = reading.goals().iter().filter(|_| has_several).map(|&goal| goal.into()).collect();
    let text = (has_several || matches!(reading.format(), Format::Zip | Format::Numbrix)).then(|| reading.to_string());
    let note = reading.note().map(str::to_owned);
    (reading.into_maze().into(), note, several, text)
}

/// The error with what to try next, in the words of the package.
fn explained(error: &ReadError) -> String {
    let keyword = |(setting, value): &(Setting, String)| match setting {
        Setting::CellSize => format!("{}={value}", setting.name()),
        _ => format!("{}={value:?}", setting.name()),
    };
    let choices = error.choices().iter().map(|choice| {
        let keywords: Vec<_> = choice.settings().iter().map(keyword).collect();
        format!("if {}, give {}", choice.description(), keywords.join(", "))
    });
    let wanted: Vec<_> = error.wanted().iter().map(|setting| format!("{}=", setting.name())).collect();
    let wanted = (!wanted.is_empty()).then(|| format!("give {}", wanted.join(" and ")));
    let batch = (error.kind() == ReadErrorKind::Batch).then(|| "mazewalk.judge() answers a batch".to_owned());
    [error.to_string()].into_iter().chain(choices).chain(wanted).chain(batch).collect::<Vec<_>>().join("\n  ")
}
