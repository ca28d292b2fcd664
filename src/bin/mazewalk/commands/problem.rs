use std::io::{self, Write};
use std::path::PathBuf;

use mazewalk::{Problem, ProblemFile};

use crate::failure::{Failure, Outcome, Status};
use crate::input;

/// List the judge problems that come with the program, or print the file of one
#[derive(clap::Args)]
#[command(after_help = "`judge`, `stress` and `gen tests` take such a name, or a file of your own, as --problem.

Examples:
  mazewalk problem
  mazewalk problem cses-1193 > mine.toml")]
pub struct ShowProblem {
    /// The problem to print
    name: Option<String>,
}

impl ShowProblem {
    pub fn run(self) -> Outcome {
        let text = match self.name {
            Some(name) => ProblemFile::named(&name).map_err(Failure::message)?.to_string(),
            None => ProblemFile::names().map(|(name, title)| format!("{name:<15}{title}\n")).collect(),
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(Status::Yes)
    }
}

#[derive(clap::Args)]
#[group(id = "which", multiple = false)]
pub struct ProblemOptions {
    /// One of the two problems that are built in
    #[arg(long, value_name = "NAME")]
    format: Option<ProblemName>,

    /// A problem that `mazewalk problem` lists, or a problem file
    #[arg(long, value_name = "NAME|FILE")]
    problem: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProblemName {
    /// Exact steps: cases of `N M T` and N rows over X . S D, until `0 0 0`
    Bone,
    /// Reachability: a count, then for each maze its side and a 0/1 matrix in which 1 is open
    Tom,
}

pub enum Chosen {
    BuiltIn(Problem),
    /// With its name for messages.
    File(String, ProblemFile),
}

impl ProblemOptions {
    pub fn load(&self) -> Result<Option<Chosen>, Failure> {
        let name = self.problem.as_ref().and_then(|path| path.to_str());
        let path = match (self.format, name, &self.problem) {
            (Some(ProblemName::Bone), ..) | (_, Some("bone"), _) => return Ok(Some(Chosen::BuiltIn(Problem::Bone))),
            (Some(ProblemName::Tom), ..) | (_, Some("tom"), _) => return Ok(Some(Chosen::BuiltIn(Problem::Tom))),
            (.., None) => return Ok(None),
            (.., Some(path)) => path,
        };
        let is_name = |name: &&str| {
            ProblemFile::names().any(|(known, _)| known == *name) || !path.exists() && !name.contains(['.', '/', '\\'])
        };
        if let Some(name) = name.filter(is_name) {
            return Ok(Some(Chosen::File(name.to_owned(), ProblemFile::named(name).map_err(Failure::message)?)));
        }
        let (name, source) = input::open(Some(path))?;
        match ProblemFile::read(source) {
            Ok(file) => Ok(Some(Chosen::File(name, file))),
            Err(error) => Err(Failure::Input { name, error }),
        }
    }

    pub fn needed(&self) -> Result<Chosen, Failure> {
        self.load()?.ok_or_else(|| Failure::message("give --problem NAME|FILE: `mazewalk problem` lists the names"))
    }
}
