//! `stress`: runs someone's program on ever harder inputs, and shrinks the first that it gets wrong.

mod fault;
mod finding;
mod program;
mod strays;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::Duration;

use mazewalk::{JudgeInput, Problem};

use super::grouped;
use crate::commands::judge::ProblemName;
use crate::failure::{Failure, Outcome, Status};
use crate::limits;
use fault::Fault;
use finding::Finding;
use program::{Halt, Program};

/// A smaller input counts as a time-out only if it takes this many time limits, so that the result is no near miss.
const MARGIN: u32 = 3;

/// Shrinking ends after this many runs, or once slow runs have taken this many time limits.
const MOST_TRIES: u32 = 2000;
const MOST_TIME_LIMITS: u32 = 15;

/// Find the smallest input that a solution to a judge problem gets wrong
#[derive(clap::Args)]
#[command(after_help = "PROGRAM is started directly, not by a shell. It reads the cases from standard input.
Exit status: 0 it passed; 1 a fault was found; 2 it could not be started; 3 interrupted.

Examples:
  mazewalk stress --format bone -- ./solution
  mazewalk stress --format tom --save failing.in -- python3 solution.py")]
pub struct Stress {
    /// The problem
    #[arg(long, value_name = "NAME")]
    format: ProblemName,

    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The time that the program has for one input
    #[arg(long, value_name = "SECONDS", value_parser = limits::seconds, default_value = "1")]
    time_limit: Duration,

    /// The largest side of a maze: up to 8 for bone, 100 for tom [default: the statement's 6 and 30]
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
        let problem = Problem::from(self.format);
        let (least, most) = JudgeInput::sides(problem).into_inner();
        if self.max_side.is_some_and(|side| side < least || side > most) {
            return Err(Failure::message(format_args!("--max-side is from {least} to {most} for this problem")));
        }
        if self.time_limit.is_zero() {
            return Err(Failure::message("--time-limit must be above 0"));
        }
        let program = Program::new(&self.command);
        let mut passed = Passed::default();
        let found = self.search(&program, problem, &mut passed);
        let found = found.map(|found| found.map(|finding| self.shrink(&program, finding)));
        limits::clear_progress();

        let tried = format!("{} cases in {} runs", grouped(passed.cases), passed.runs);
        let (status, text) = match &found {
            Err(Halt::Failed(message)) => return Err(Failure::message(message)),
            Err(Halt::Interrupted) => (Status::Undecided, format!("interrupted: no fault in the first {tried}\n")),
            Ok(Some(finding)) => (Status::No, finding.describe(self.time_limit)),
            Ok(None) => {
                let (kinds, slowest) = (passed.kinds.join(", "), passed.slowest.as_secs_f64());
                (Status::Yes, format!("passed: {tried}\ntried: {kinds}\nslowest run: {slowest:.2} s\n"))
            }
        };
        // Neither a closed pipe nor a file that cannot be written may lose the other.
        let printed = io::stdout().write_all(text.as_bytes());
        if let (Ok(Some(finding)), Some(path)) = (&found, &self.save) {
            std::fs::write(path, finding.input.to_string()).map_err(|error| Failure::file("write", path, error))?;
        }
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(status),
        }
    }

    fn search(&self, program: &Program, problem: Problem, passed: &mut Passed) -> Result<Option<Finding>, Halt> {
        for input in JudgeInput::stress_runs(problem, self.seed, self.max_side) {
            show_progress(format!("{} cases passed, trying {}", grouped(passed.cases), input.name()));
            let mut run = program.run(&input, self.time_limit)?;
            if Fault::of(&input, &run) == Some(Fault::TimeOut) {
                // A busy machine can hold up any program once.
                run = program.run(&input, self.time_limit)?;
            }
            if let Some(fault) = Fault::of(&input, &run) {
                return Ok(Some(Finding { input, run, fault, is_smallest: true }));
            }
            passed.runs += 1;
            passed.cases += input.cases().len() as u64;
            passed.slowest = passed.slowest.max(run.time);
            passed.kinds.push(input.name());
            passed.kinds.dedup();
        }
        Ok(None)
    }

    /// Keeps to the kind of fault, except that any other is better evidence than a time-out.
    fn shrink(&self, program: &Program, mut finding: Finding) -> Finding {
        let (mut tries, mut spent) = (0, Duration::ZERO);
        let _ = finding.input.clone().shrink(|input| {
            tries += 1;
            show_progress(format!("{}: shrinking, {} cases left", finding.fault.name(), finding.input.cases().len()));
            let is_slow = finding.fault == Fault::TimeOut;
            let may_go_on = tries <= MOST_TRIES && spent < self.time_limit.saturating_mul(MOST_TIME_LIMITS);
            let limit = self.time_limit.saturating_mul(if is_slow { MARGIN } else { 1 });
            let Some(Ok(run)) = may_go_on.then(|| program.run(input, limit)) else {
                finding.is_smallest = false;
                return Break(());
            };
            let fault = Fault::of(input, &run);
            if is_slow || fault == Some(Fault::TimeOut) {
                spent += run.time;
            }
            let Some(fault) = fault.filter(|fault| is_slow || fault.name() == finding.fault.name()) else {
                return Continue(false);
            };
            finding = Finding { input: input.clone(), run, fault, is_smallest: true };
            Continue(true)
        });
        finding
    }
}

fn show_progress(message: String) {
    if io::stderr().is_terminal() {
        limits::show_progress(message);
    }
}
