//! Deciding which smaller inputs still show a fault, without waiting long for each that hangs.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::fault::Fault;
use super::finding::Finding;
use super::program::{Ending, Program};
use super::show_progress;

/// A smaller input counts as a time-out only if it takes this many time limits, so that the result is no near miss.
const MARGIN: u32 = 3;

/// A pass ends after this many runs, or once slow runs have taken this many time limits.
const MOST_TRIES: u32 = 2000;
const MOST_TIME_LIMITS: u32 = 10;

/// `slowest` is the time of the slowest run that the program has passed.
pub fn shrink(program: &Program, finding: Finding, time_limit: Duration, slowest: Duration) -> Finding {
    let with_margin = time_limit.saturating_mul(MARGIN);
    if finding.fault == Fault::TimeOut {
        // Most time-outs are hangs, which show long before the limit. Only the result needs the full wait.
        let patience = slowest.saturating_mul(4).clamp(time_limit / 5, time_limit);
        let guess = pass(program, finding.clone(), time_limit, patience);
        if let Ok(run) = program.run(&guess.input, with_margin)
            && let Some(fault) = Fault::of(&guess.input, &run)
        {
            return Finding { run, fault, ..guess };
        }
    }
    pass(program, finding, time_limit, with_margin)
}

/// Keeps to the kind of fault, except that any other is better evidence than a time-out.
///
/// While the fault is a time-out, an input fails if it takes longer than `patience`.
fn pass(program: &Program, mut finding: Finding, time_limit: Duration, patience: Duration) -> Finding {
    let (mut tries, mut spent) = (0, Duration::ZERO);
    let _ = finding.input.clone().shrink(|input| {
        tries += 1;
        show_progress(format!("{}: shrinking, {} cases left", finding.fault.name(), finding.input.cases().len()));
        let is_slow = finding.fault == Fault::TimeOut;
        let may_go_on = tries <= MOST_TRIES && spent < time_limit.saturating_mul(MOST_TIME_LIMITS);
        let Some(Ok(run)) = may_go_on.then(|| program.run(input, if is_slow { patience } else { time_limit })) else {
            finding.is_smallest = false;
            return Break(());
        };
        if is_slow || matches!(run.ending, Ending::OutOfTime) {
            spent += run.time;
        }
        let Some(fault) = Fault::of(input, &run).filter(|fault| is_slow || fault.name() == finding.fault.name()) else {
            return Continue(false);
        };
        finding = Finding { input: input.clone(), run, fault, is_smallest: true };
        Continue(true)
    });
    finding
}
