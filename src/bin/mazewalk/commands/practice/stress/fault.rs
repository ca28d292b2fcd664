//! Telling what went wrong in a run.

use std::process::ExitStatus;

use mazewalk::{JudgeInput, Mismatch};

use super::program::{Ending, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Output(Mismatch),
    Crash(ExitStatus),
    TimeOut,
    EndlessOutput,
}

impl Fault {
    pub fn of(input: &JudgeInput, run: &Run) -> Option<Self> {
        match run.ending {
            Ending::TooMuchOutput => Some(Self::EndlessOutput),
            // A slow loop that prints runs out of time before it reaches the bound on the output.
            Ending::OutOfTime if run.lines().len() > 2 * input.output().lines().count() + 10 => {
                Some(Self::EndlessOutput)
            }
            Ending::OutOfTime => Some(Self::TimeOut),
            Ending::Exited(status) if !status.success() => Some(Self::Crash(status)),
            Ending::Exited(_) => input.check(&run.output).map(Self::Output),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Output(mismatch) => mismatch.kind().name(),
            Self::Crash(_) => "crash",
            Self::TimeOut => "time-out",
            Self::EndlessOutput => "endless output",
        }
    }
}
