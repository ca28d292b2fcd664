//! Reading a maze or a puzzle, or offering the readings between which a file does not decide.

use mazewalk::{Choice, ReadError, Reader, Setting, Subject};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::maze::PageSubject;
use crate::shapes::{Fault, Refused};

/// Each [`Setting::option`] with its value as typed.
type Settings = Vec<(String, String)>;

#[derive(Deserialize)]
pub struct Request {
    bytes: ByteBuf,
    settings: Settings,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Output {
    Read(Box<Read>),
    Refusal { fault: Fault, offers: Vec<Offer>, wanted: Vec<&'static str> },
}

#[derive(Serialize)]
pub struct Read {
    subject: PageSubject,
    note: String,
}

#[derive(Serialize)]
pub struct Offer {
    description: String,
    settings: Settings,
    /// Unless still more must be said.
    reading: Option<Read>,
}

impl Request {
    pub fn read(&self) -> Result<Output, Refused> {
        let reader = Reader::new().several_goals();
        let reader = self.settings.iter().try_fold(reader, |reader, (name, value)| told(reader, name, value))?;
        match reader.read_subject(&self.bytes[..]) {
            Ok(subject) => Ok(Output::Read(Read::of(&subject)?.into())),
            Err(error) => self.refusal(&reader, &error),
        }
    }

    fn refusal(&self, reader: &Reader, error: &ReadError) -> Result<Output, Refused> {
        let offer = |choice: &Choice| {
            let subject = reader.clone().choose(choice).read_subject(&self.bytes[..]).ok();
            let settings = choice.settings().iter().map(|(it, value)| (it.option().to_owned(), value.clone()));
            let (description, reading) = (choice.description().to_owned(), subject.as_ref().map(Read::of).transpose()?);
            Ok(Offer { description, settings: settings.collect(), reading })
        };
        let offers = error.choices().iter().map(offer).collect::<Result<_, Refused>>()?;
        let wanted = error.wanted().iter().map(|setting| setting.option()).collect();
        Ok(Output::Refusal { fault: Fault::of(error), offers, wanted })
    }
}

impl Read {
    fn of(subject: &Subject) -> Result<Self, Refused> {
        Ok(match subject {
            Subject::Maze(reading) => {
                let (maze, format) = (reading.maze(), reading.format().name());
                let plain = || format!("read as written, in the format `{format}`: {}x{}", maze.rows(), maze.columns());
                let note = reading.note().map_or_else(plain, str::to_owned);
                Self { subject: PageSubject::of(maze, maze.steps())?, note }
            }
            Subject::Numberlink(puzzle) => {
                let note =
                    format!("read as {}x{} with {} pairs", puzzle.rows(), puzzle.columns(), puzzle.pairs().len());
                Self { subject: PageSubject::of_pairs(puzzle)?, note }
            }
        })
    }
}

fn told(reader: Reader, option: &str, value: &str) -> Result<Reader, Refused> {
    let setting = Setting::ALL.iter().find(|setting| setting.option() == option);
    Ok(reader.set(*setting.ok_or_else(|| format!("`{option}` is no setting"))?, value)?)
}
