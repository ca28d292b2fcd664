//! Exit statuses, and errors as the user sees them.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use mazewalk::{ReadError, ReadErrorKind, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
}

pub type Outcome = Result<Status, Failure>;

pub enum Failure {
    Message(String),
    Input {
        name: String,
        error: ReadError,
    },
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn message(text: impl Display) -> Self {
        Self::Message(text.to_string())
    }

    /// A file could not be opened or written; `action` is a verb such as "open".
    pub fn file(action: &str, path: &Path, error: impl Display) -> Self {
        Self::Message(format!("cannot {action} {}: {error}", path.display()))
    }

    /// Prints the error and returns the exit status for it.
    pub fn explain(self) -> Status {
        let (title, snippet) = match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Yes,
            Self::Output(error) => (format!("cannot write the output: {error}"), None),
            Self::Message(text) => (text.clone(), None),
            Self::Input { name, error } => {
                let snippet = error.excerpt().zip(error.line()).map(|((text, offset), line)| {
                    let end = offset + text[offset..].chars().next().map_or(0, char::len_utf8);
                    Snippet::source(text)
                        .line_start(line as usize)
                        .annotation(AnnotationKind::Primary.span(offset..end))
                });
                (format!("{name}: {error}"), snippet)
            }
        };
        let advice = if let Self::Input { error, .. } = &self { advice(error) } else { Vec::new() };
        let advice = advice.iter().map(|line| Level::HELP.message(printable(line)));
        let report = [Level::ERROR.primary_title(printable(&title)).elements(snippet).elements(advice)];
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&report));
        Status::BadInput
    }
}

/// What to try next, in the words of the command line.
fn advice(error: &ReadError) -> Vec<String> {
    let choices = error.choices().iter().map(|choice| {
        let options: Vec<_> = choice.settings().iter().map(|(setting, value)| option(*setting, value)).collect();
        format!("if {}, give {}", choice.description(), options.join(" "))
    });
    let wanted: Vec<_> = error.wanted().iter().map(|&setting| flag(setting)).collect();
    let command = match error.kind() {
        ReadErrorKind::Batch => Some("`mazewalk judge` answers a batch"),
        ReadErrorKind::Numberlink => Some("`solve`, `list`, `count`, `check`, `show` and `grade` take it"),
        ReadErrorKind::Scenario => Some("`mazewalk shortest` and `mazewalk reach` answer them"),
        _ => None,
    };
    let wanted = (!wanted.is_empty()).then(|| format!("give {}", wanted.join(" and ")));
    choices.chain(wanted).chain(command.map(String::from)).collect()
}

fn flag(setting: Setting) -> String {
    format!("--{}", setting.option())
}

/// An option as it can be pasted into a shell.
fn option(setting: Setting, value: &str) -> String {
    if value.is_empty() {
        flag(setting)
    } else if value.chars().all(|character| character.is_alphanumeric() || "-.@".contains(character)) {
        format!("{} {value}", flag(setting))
    } else {
        format!("{} '{}'", flag(setting), value.replace('\'', r"'\''"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Says something on standard error that is no error.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// Users' text without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() { char::REPLACEMENT_CHARACTER } else { character }).collect()
}
