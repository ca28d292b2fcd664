use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use mazewalk::{Problem, Verdict};

use crate::failure::{self, Failure, Outcome, Status};
use crate::limits::LimitOptions;
use crate::{input, signals};

/// Answer a batch of either judge problem with YES or NO for each case
#[derive(clap::Args)]
#[command(after_help = "The limits count for each case. A case that one cuts short is UNKNOWN, and the exit status 3.

Examples:
  mazewalk judge cases.in
  printf '3 4 5\\nS.X.\\n..X.\\n...D\\n0 0 0\\n' | mazewalk judge")]
pub struct Judge {
    /// The cases; `-` or nothing is standard input
    #[arg(value_name = "FILE")]
    path: Option<PathBuf>,

    /// The problem [default: told by the content]
    #[arg(long, value_name = "NAME")]
    format: Option<ProblemName>,

    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ProblemName {
    /// Exact steps: cases of `N M T` and N rows over X . S D, until `0 0 0`
    Bone,
    /// Reachability: a count, then for each maze its side and a 0/1 matrix in which 1 is open
    Tom,
}

impl From<ProblemName> for Problem {
    fn from(name: ProblemName) -> Self {
        match name {
            ProblemName::Bone => Self::Bone,
            ProblemName::Tom => Self::Tom,
        }
    }
}

impl Judge {
    pub fn run(self) -> Outcome {
        let (name, source) = input::open(self.path.as_deref())?;
        // The solver cannot see Ctrl-C while it waits for input.
        let _exit = signals::ExitOnInterrupt::new();
        let (mut status, mut text) = (Status::Yes, Vec::new());
        let outcome = self.limits.quiet_solver().judge(source, self.format.map(Problem::from), |verdicts| {
            if verdicts.contains(&Verdict::Unknown) {
                status = Status::Undecided;
            }
            if let Err(error) = io::stdout().write_all(lines(verdicts, &mut text)) {
                // Returning would wait for threads that are deep in a case or waiting for input.
                std::process::exit(Failure::Output(error).explain() as i32);
            }
            ControlFlow::Continue(())
        });
        if let Err(error) = outcome {
            return Err(Failure::Input { name, error });
        }
        if signals::interrupted().load(Relaxed) {
            return Ok(Status::Undecided);
        }
        if text.is_empty() {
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
