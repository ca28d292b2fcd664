//! Mazes from text and from files.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use mazewalk::{ReadError, ReadErrorKind, Reader, Reading, Setting};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::bad_value;
use crate::job::Limits;
use crate::maze::Maze;

/// The maze, and the note on how it was read.
type Read = (Maze, Option<String>);

/// Each by its name in the library's table, with its value as the command line spells it.
pub type Settings = Vec<(String, String)>;

pub fn reader(settings: Settings) -> PyResult<Reader> {
    settings.iter().try_fold(Reader::new().several_goals(), |reader, (name, value)| {
        let setting = Setting::ALL.iter().find(|setting| setting.name() == name);
        let setting = setting.ok_or_else(|| bad_value(format_args!("there is no setting {name}")))?;
        setting.check(value).map_err(|expected| bad_value(format_args!("{name} cannot be {value:?}: {expected}")))?;
        reader.set(*setting, value).map_err(bad_value)
    })
}

#[pyfunction]
pub fn write_file(py: Python<'_>, path: PathBuf, content: &[u8]) -> PyResult<()> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    Ok(py.detach(|| mazewalk::write_file(&path, content)).map_err(named)?)
}

#[pyfunction]
pub fn parse(py: Python<'_>, content: &[u8], settings: Settings) -> PyResult<Read> {
    let (reader, content) = (reader(settings)?, content.to_vec());
    // A few bytes of a picture can hold much work, which no time limit cuts short.
    let size = if str::from_utf8(&content).is_ok() { content.len() } else { usize::MAX };
    let read = Limits::default().run(py, size, move |_| reader.read(&content[..]).map(unpacked))?;
    read.map_err(|error| bad_value(explained(&error)))
}

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, settings: Settings) -> PyResult<Read> {
    let (reader, name) = (reader(settings)?, path.display().to_string());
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
    let note = reading.note().map(str::to_owned);
    (reading.into_maze().into(), note)
}

/// The error with what to try next, in the words of the package.
pub fn explained(error: &ReadError) -> String {
    let keyword = |(setting, value): &(Setting, String)| match setting {
        Setting::CellSize => format!("{}={value}", setting.name()),
        _ if setting.argument().is_none() => format!("{}=True", setting.name()),
        _ => format!("{}={value:?}", setting.name()),
    };
    let choices = error.choices().iter().map(|choice| {
        let keywords: Vec<_> = choice.settings().iter().map(keyword).collect();
        format!("if {}, give {}", choice.description(), keywords.join(", "))
    });
    let wanted: Vec<_> = error.wanted().iter().map(|setting| format!("{}=", setting.name())).collect();
    let wanted = (!wanted.is_empty()).then(|| format!("give {}", wanted.join(" and ")));
    let batch = (error.kind() == ReadErrorKind::Batch).then(|| "mazewalk.judge() answers a batch".to_owned());
    let pairs = (error.kind() == ReadErrorKind::Numberlink).then(|| "mazewalk.Numberlink(text) reads it".to_owned());
    [error.to_string()]
        .into_iter()
        .chain(choices)
        .chain(wanted)
        .chain(batch)
        .chain(pairs)
        .collect::<Vec<_>>()
        .join("\n  ")
}
