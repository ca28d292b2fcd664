use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use mazewalk::Verdict;

use super::problem::{Chosen, ProblemOptions};
use crate::failure::{self, Failure, Outcome, Status};
use crate::limits::LimitOptions;
use crate::{input, signals};

/// Answer the cases of a judge problem
#[derive(clap::Args)]
#[command(after_help = "Without an option, the content tells whether it is `bone` or `tom`.
The limits count for each case. A case that one cuts short is UNKNOWN, and the exit status 3.

Examples:
  mazewalk judge cases.in
  mazewalk judge --problem cses-1193 labyrinth.in
  printf '3 4 5\\nS.X.\\n..X.\\n...D\\n0 0 0\\n' | mazewalk judge")]
pub struct Judge {
    /// The cases; `-` or nothing is standard input
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl Judge {
    pub fn run(self) -> Outcome {
        let problem = self.problem.load()?;
        let (name, source) = input::open(self.path.as_deref())?;
        // The solver cannot see Ctrl-C while it waits for input.
        let _exit = signals::ExitOnInterrupt::new();
        let (solver, mut status, mut has_cases) = (self.limits.quiet_solver(), Status::Yes, false);
        let mut print = |text: &[u8], has_unknown| {
            (status, has_cases) = (if has_unknown { Status::Undecided } else { status }, true);
            if let Err(error) = io::stdout().write_all(text) {
                // Returning would wait for threads that are deep in a case or waiting for input.
                std::process::exit(Failure::Output(error).explain() as i32);
            }
            ControlFlow::Continue(())
        };
        let outcome = match problem {
            Some(Chosen::File(_, file)) => solver.judge_problem(source, &file, |outputs| {
                print(outputs.text().as_bytes(), outputs.cases().any(|output| output.is_none()))
            }),
            _ => {
                let (built_in, mut text) =
                    (if let Some(Chosen::BuiltIn(it)) = problem { Some(it) } else { None }, Vec::new());
                solver.judge(source, built_in, |verdicts| {
                    print(lines(verdicts, &mut text), verdicts.contains(&Verdict::Unknown))
                })
            }
        };
        if let Err(error) = outcome {
            return Err(Failure::Input { name, error });
        }
        if signals::interrupted().load(Relaxed) {
            return Ok(Status::Undecided);
        }
        if !has_cases {
            failure::note(format_args!("{name} holds no cases"));
        }
        Ok(status)
    }
}

/// Copies eight bytes for every verdict and keeps those that count, which spares a branch that cannot be predicted.
fn lines<'a>(verdicts: &[Verdict], text: &'a mut Vec<u8>) -> &'a [u8] {
    text.resize(8 * verdicts.len(), 0);
    let mut length = 0;
    for verdict in verdicts {
        let (line, used) = match verdict {
            Verdict::Yes => (b"YES\n    ", 4),
            Verdict::No => (b"NO\n     ", 3),
            Verdict::Unknown => (b"UNKNOWN\n", 8),
        };
        text[length..length + 8].copy_from_slice(line);
        length += used;
    }
    &text[..length]
}
