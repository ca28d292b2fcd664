//! Telling what went wrong in a run.

use std::process::ExitStatus;

use mazewalk::JudgeInput;

use super::program::{Ending, Run};
use crate::commands::practice::spelled;

/// A number is the index of the first case at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer(usize),
    /// The line is neither `YES` nor `NO`.
    Spelling(usize),
    MissingAnswer(usize),
    ExtraOutput,
    Crash(ExitStatus),
    TimeOut,
    EndlessOutput,
}

impl Fault {
    pub fn of(input: &JudgeInput, run: &Run) -> Option<Self> {
        let (lines, cases) = (run.lines(), input.answers().len());
        match run.ending {
            Ending::TooMuchOutput => return Some(Self::EndlessOutput),
            // A slow loop that prints runs out of time before it reaches the bound on the output.
            Ending::OutOfTime if lines.len() > 2 * cases + 10 => return Some(Self::EndlessOutput),
            Ending::OutOfTime => return Some(Self::TimeOut),
            Ending::Exited(status) if !status.success() => return Some(Self::Crash(status)),
            Ending::Exited(_) => {}
        }
        let differences = input.answers().enumerate().find_map(|(case, answer)| match lines.get(case).copied() {
            Some(line) if line == spelled(answer) => None,
            Some(line) if line == spelled(!answer) => Some(Self::WrongAnswer(case)),
            Some(_) => Some(Self::Spelling(case)),
            None => Some(Self::MissingAnswer(case)),
        });
        differences.or((lines.len() > cases).then_some(Self::ExtraOutput))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer(_) => "wrong answer",
            Self::Spelling(_) => "wrong spelling",
            Self::MissingAnswer(_) => "missing answer",
            Self::ExtraOutput => "extra output",
            Self::Crash(_) => "crash",
            Self::TimeOut => "time-out",
            Self::EndlessOutput => "endless output",
        }
    }

    pub fn case(self) -> Option<usize> {
        match self {
            Self::WrongAnswer(case) | Self::Spelling(case) | Self::MissingAnswer(case) => Some(case),
            _ => None,
        }
    }
}
