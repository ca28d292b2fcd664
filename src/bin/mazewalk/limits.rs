//! The limit options and the progress line.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use mazewalk::Solver;

use crate::signals;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Answer unknown after this long [default: none]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Answer unknown sooner than use more, such as 512M or 4G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<u64>,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl LimitOptions {
    /// A solver with these limits that shows its progress on a terminal and stops on Ctrl-C.
    ///
    /// Make it after reading the input: until then Ctrl-C should simply end the program.
    pub fn solver(&self) -> Solver {
        let solver = self.quiet_solver();
        if !std::io::stderr().is_terminal() {
            return solver;
        }
        solver.on_progress(|progress| show_progress(progress.to_string()))
    }

    /// The same without the progress line.
    pub fn quiet_solver(&self) -> Solver {
        let mut solver = Solver::new().cancel_flag(signals::interrupted());
        if let Some(limit) = self.time_limit {
            solver = solver.time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            solver = solver.memory_limit(bytes);
        }
        if let Some(threads) = self.threads {
            solver = solver.threads(threads.get());
        }
        solver
    }
}

static PROGRESS_LINE: OnceLock<ProgressBar> = OnceLock::new();

/// Shows a line on standard error, if that is a terminal, in place of the last one.
pub fn show_progress(message: String) {
    let style = || ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid");
    let line = PROGRESS_LINE.get_or_init(|| ProgressBar::new_spinner().with_style(style()));
    line.set_message(message);
    line.tick();
}

/// Removes the progress line, before an answer is printed.
pub fn clear_progress() {
    if let Some(line) = PROGRESS_LINE.get() {
        line.finish_and_clear();
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("expected seconds, such as 10 or 0.5")
}

fn size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 512M or 4G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 10,
        "M" | "MB" | "MIB" => 20,
        "G" | "GB" | "GIB" => 30,
        "T" | "TB" | "TIB" => 40,
        _ => return Err(EXPECTED),
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0).ok_or(EXPECTED)?;
    Ok((number * (1u64 << power) as f64) as u64)
}
