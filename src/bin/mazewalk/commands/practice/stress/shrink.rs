//! Deciding which smaller inputs still show a fault, without waiting long for each that hangs.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use mazewalk::JudgeInput;

use super::fault::Fault;
use super::finding::Finding;
use super::program::{Ending, Halt, Program};
use super::show_progress;

/// A changed case counts as a time-out only if it takes this many time limits, so that the result is no near miss.
const MARGIN: u32 = 2;

/// Shrinking ends after this many runs, or once slow runs have taken this many time limits.
const MOST_TRIES: u32 = 2000;
const MOST_TIME_LIMITS: u32 = 4;

pub struct Shrinker<'a> {
    program: &'a Program<'a>,
    time_limit: Duration,
    /// Most time-outs are hangs, which show long before the limit. Only a result needs the full wait.
    patience: Duration,
}

impl<'a> Shrinker<'a> {
    /// `slowest` is the time of the slowest run that the program has passed.
    pub fn new(program: &'a Program<'a>, time_limit: Duration, slowest: Duration) -> Self {
        Self { program, time_limit, patience: slowest.saturating_mul(4).clamp(time_limit / 5, time_limit) }
    }

    pub fn shrink(&self, mut finding: Finding) -> Finding {
        if finding.fault != Fault::TimeOut {
            return self.simplify(finding);
        }
        finding.is_smallest = false;
        // What was found before an interrupt is still worth showing.
        let _ = self.shrink_time_out(&mut finding);
        finding
    }

    /// Either a few cases exceed the limit alone, and are shrunk, or many add up to it, and the slowest is named.
    fn shrink_time_out(&self, finding: &mut Finding) -> Result<(), Halt> {
        let (slow_part, slow_case) = self.bisect(&finding.input)?;
        let alone = self.program.run(&slow_case, self.time_limit)?;
        let time = alone.time;
        if let Some(found) = Finding::of(&slow_case, alone) {
            *finding = found;
        } else {
            let is_whole = slow_part.cases().len() == finding.input.cases().len();
            finding.slow_case = Some((slow_case, time));
            if !is_whole {
                let run = self.program.run(&slow_part, self.time_limit)?;
                let Some(found) = Finding::of(&slow_part, run) else { return Ok(()) };
                *finding = Finding { slow_case: finding.slow_case.take(), ..found };
            }
        }

        let guess = self.simplify(finding.clone());
        if guess.fault != Fault::TimeOut || guess.input.to_string() == finding.input.to_string() {
            *finding = guess;
            return Ok(());
        }
        finding.is_smallest = false;
        let run = self.program.run(&guess.input, self.time_limit.saturating_mul(MARGIN))?;
        if let Some(found) = Finding::of(&guess.input, run) {
            *finding = Finding { is_smallest: guess.is_smallest, ..found };
        }
        Ok(())
    }

    /// Follows the slower half down to one case. Returns the last part that outlasted the patience, and that case.
    fn bisect(&self, input: &JudgeInput) -> Result<(JudgeInput, JudgeInput), Halt> {
        let (mut slow_part, mut part) = (input.clone(), input.clone());
        while let Some(halves) = part.halves() {
            show_progress(format!("time-out: looking for a slow case among {}", part.cases().len()));
            let mut longest = Duration::ZERO;
            for half in halves {
                let run = self.program.run(&half, self.patience)?;
                if matches!(run.ending, Ending::OutOfTime) {
                    (slow_part, part) = (half.clone(), half);
                    break;
                } else if run.time >= longest {
                    (longest, part) = (run.time, half);
                }
            }
        }
        Ok((slow_part, part))
    }

    /// Keeps to the kind of fault, except that any other is better evidence than a time-out.
    ///
    /// While the fault is a time-out, an input fails if it outlasts the patience.
    fn simplify(&self, mut finding: Finding) -> Finding {
        let (mut tries, mut spent) = (0, Duration::ZERO);
        finding.is_smallest = true;
        let _ = finding.input.clone().shrink(|input| {
            tries += 1;
            show_progress(format!("{}: shrinking, {} cases left", finding.fault.name(), finding.input.cases().len()));
            let is_slow = finding.fault == Fault::TimeOut;
            let may_go_on = tries <= MOST_TRIES && spent < self.time_limit.saturating_mul(MOST_TIME_LIMITS);
            let allowed = if is_slow { self.patience } else { self.time_limit };
            let Some(Ok(run)) = may_go_on.then(|| self.program.run(input, allowed)) else {
                finding.is_smallest = false;
                return Break(());
            };
            if is_slow || matches!(run.ending, Ending::OutOfTime) {
                spent += run.time;
            }
            match Finding::of(input, run).filter(|found| is_slow || found.fault.name() == finding.fault.name()) {
                Some(found) => finding = found,
                None => return Continue(false),
            }
            Continue(true)
        });
        finding
    }
}
