//! `stress`: runs someone's program on ever harder inputs, and shrinks the first that it gets wrong.

mod advice;
mod fault;
mod finding;
mod own_files;
mod program;
mod shrink;
mod strays;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use mazewalk::JudgeInput;

use super::grouped;
use crate::commands::problem::{Chosen, ProblemOptions};
use crate::failure::{Failure, Outcome, Status};
use crate::limits;
use crate::output::OutputFile;
use fault::Fault;
use finding::Finding;
use program::{Halt, Program};
use shrink::Shrinker;

/// Find the smallest input that a solution to a judge problem gets wrong
#[derive(clap::Args)]
#[command(after_help = "PROGRAM is started directly, not by a shell. It reads the cases from standard input.
Exit status: 0 it passed; 1 a fault was found; 2 it could not be started; 3 interrupted.

Examples:
  mazewalk stress --format bone -- ./solution
  mazewalk stress --problem mine.toml -- ./solution
  mazewalk stress --format tom --save failing.in -- python3 solution.py")]
pub struct Stress {
    #[command(flatten)]
    problem: ProblemOptions,

    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::parser())]
    save: Option<OutputFile>,

    /// The time that the program has for one input
    #[arg(long, value_name = "SECONDS", value_parser = limits::seconds, default_value = "1")]
    time_limit: Duration,

    /// The largest side of a maze: up to 8 for bone, 100 for tom, and else up to the problem's own [default: the
    /// statement's]
    #[arg(long, value_name = "N")]
    max_side: Option<usize>,

    /// The program and its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

/// The inputs that the program has passed.
#[derive(Default)]
struct Passed {
    runs: u64,
    cases: u64,
    kinds: Vec<&'static str>,
    slowest: Duration,
}

impl Stress {
    pub fn run(self) -> Outcome {
        let inputs: Box<dyn Iterator<Item = JudgeInput>> = match self.problem.needed()? {
            Chosen::BuiltIn(problem) => Box::new(
                JudgeInput::stress_runs(problem, self.seed, self.max_side)
                    .ok_or_else(|| Failure::message("--max-side is from 2 to 8 for bone, and from 2 to 100 for tom"))?,
            ),
            Chosen::File(name, file) => {
                Box::new(file.stress_runs(self.seed, self.max_side).map_err(|error| Failure::Input { name, error })?)
            }
        };
        if self.time_limit.is_zero() {
            return Err(Failure::message("--time-limit must be above 0"));
        }
        own_files::protect(&self.command, self.save.as_ref())?;
        let program = Program::new(&self.command);
        let mut passed = Passed::default();
        let found = self.search(&program, inputs, &mut passed);
        let shrinker = Shrinker::new(&program, self.time_limit, passed.slowest);
        let found = found.map(|found| found.map(|finding| shrinker.shrink(finding)));
        limits::clear_progress();

        let tried = format!("{} cases in {} runs", grouped(passed.cases), passed.runs);
        let (status, text) = match &found {
            Err(Halt::Failed(message)) => return Err(Failure::message(message)),
            Err(Halt::Interrupted) => (Status::Undecided, format!("interrupted: no fault in the first {tried}\n")),
            Ok(Some(finding)) => (Status::No, finding.describe(self.time_limit, &tried)),
            Ok(None) => {
                let (kinds, slowest) = (passed.kinds.join(", "), passed.slowest.as_secs_f64());
                let doubt = match passed.kinds.contains(&"reduced") {
                    true => "Some of the largest cases take the solver too long, so a judge's may be heavier.\n",
                    false => "",
                };
                (Status::Yes, format!("passed: {tried}\ntried: {kinds}\nslowest run: {slowest:.2} s\n{doubt}"))
            }
        };
        // Neither a closed pipe nor a file that cannot be written may lose the other.
        let printed = io::stdout().write_all(text.as_bytes());
        if let (Ok(Some(finding)), Some(file)) = (&found, &self.save) {
            file.write(finding.input.to_string())?;
        }
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(status),
        }
    }

    fn search(
        &self,
        program: &Program,
        inputs: impl Iterator<Item = JudgeInput>,
        passed: &mut Passed,
    ) -> Result<Option<Finding>, Halt> {
        for input in inputs {
            show_progress(format!("{} cases passed, trying {}", grouped(passed.cases), input.name()));
            let mut run = program.run(&input, self.time_limit)?;
            if Fault::of(&input, &run) == Some(Fault::TimeOut) {
                // A busy machine can hold up any program once.
                run = program.run(&input, self.time_limit)?;
            }
            let time = run.time;
            if let Some(finding) = Finding::of(&input, run) {
                return Ok(Some(finding));
            }
            passed.runs += 1;
            passed.cases += input.cases().len() as u64;
            passed.slowest = passed.slowest.max(time);
            if !passed.kinds.contains(&input.name()) {
                passed.kinds.push(input.name());
            }
        }
        Ok(None)
    }
}

fn show_progress(message: String) {
    if io::stderr().is_terminal() {
        limits::show_progress(message);
    }
}
