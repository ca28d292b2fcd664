use std::path::PathBuf;

use mazewalk::{CertificateErrorKind, Denial};

use crate::failure::{Failure, Outcome, printable};
use crate::json::Object;
use crate::report::{MazeOptions, Report};

/// Test a certificate against the maze, and have VeriPB check its proof
#[derive(clap::Args)]
#[command(after_help = "Give the maze and the rules that the certificate was made for. It needs `veripb` on the PATH.

Examples:
  mazewalk longest maze.txt --certificate proof
  mazewalk verify maze.txt --certificate proof")]
pub struct Verify {
    /// The folder that holds claim.opb and proof.pbp
    #[arg(long, value_name = "DIR")]
    certificate: PathBuf,

    #[command(flatten)]
    options: MazeOptions,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let reading = self.options.input.read()?;
        let maze = reading.maze();
        match self.options.limits.solver().verify(maze, &self.certificate) {
            Ok(denial) => {
                let denies = match denial {
                    Denial::Exactly(steps) => Object::default().with("exactly", steps),
                    Denial::AtLeast(steps) => Object::default().with("at_least", steps),
                    Denial::AtMost(steps) => Object::default().with("at_most", steps),
                    _ => Object::default(),
                };
                Report::yes(maze).field("denies", denies).line(format_args!("yes: it is proven that {denial}"))
            }
            Err(error) => match error.kind() {
                CertificateErrorKind::Rejected => Report::denied(maze, "rejected", &printable(&error.to_string())),
                CertificateErrorKind::Stopped(stop) => Report::unknown(maze, stop),
                _ => return Err(Failure::message(error)),
            },
        }
        .deliver(&self.options)
    }
}
