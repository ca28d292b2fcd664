//! Reading a maze, or offering the readings between which a file does not decide.

use std::collections::BTreeMap;

use mazewalk::{Choice, ReadError, Reader, Reading, Setting};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::shapes::{Fault, PageMaze, Refused};

/// Values as typed, by the names of [`Setting`].
type Settings = BTreeMap<String, String>;

#[derive(Deserialize)]
pub struct Request {
    bytes: ByteBuf,
    settings: Settings,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Output {
    Read(Read),
    Refusal { fault: Fault, offers: Vec<Offer>, wanted: Vec<&'static str> },
}

#[derive(Serialize)]
pub struct Read {
    maze: PageMaze,
    note: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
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
        let reader = self.settings.iter().try_fold(Reader::new(), |reader, (name, value)| told(reader, name, value))?;
        match reader.read(&self.bytes[..]) {
            Ok(reading) => Ok(Output::Read(Read::of(&reading)?)),
            Err(error) => self.refusal(&reader, &error),
        }
    }

    fn refusal(&self, reader: &Reader, error: &ReadError) -> Result<Output, Refused> {
        let offer = |choice: &Choice| {
            let reading = reader.clone().choose(choice).read(&self.bytes[..]).ok();
            let settings = choice.settings().iter().map(|(setting, value)| (setting.name().to_owned(), value.clone()));
            let (description, reading) = (choice.description().to_owned(), reading.as_ref().map(Read::of).transpose()?);
            Ok(Offer { description, settings: settings.collect(), reading })
        };
        let offers = error.choices().iter().map(offer).collect::<Result<_, Refused>>()?;
        let wanted = error.wanted().iter().map(|setting| setting.name()).collect();
        Ok(Output::Refusal { fault: Fault::of(error), offers, wanted })
    }
}

impl Read {
    fn of(reading: &Reading) -> Result<Self, Refused> {
        let (maze, format) = (reading.maze(), reading.format().name());
        let plain = || format!("read as written, in the format `{format}`: {}x{}", maze.rows(), maze.columns());
        // No route on the page is longer, and its numbers hold no more.
        let steps = maze.steps().filter(|&steps| steps <= u32::MAX.into());
        Ok(Self { maze: PageMaze::of(maze)?, note: reading.note().map_or_else(plain, str::to_owned), steps })
    }
}

fn told(reader: Reader, name: &str, value: &str) -> Result<Reader, Refused> {
    let setting = Setting::ALL.iter().find(|setting| setting.name() == name);
    Ok(reader.set(*setting.ok_or_else(|| format!("`{name}` is no setting"))?, value)?)
}
