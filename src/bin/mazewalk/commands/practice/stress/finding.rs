//! A failing input, put in words.

use std::time::Duration;

use mazewalk::{Drawing, JudgeInput, MismatchKind};

use super::fault::Fault;
use super::program::Run;
use crate::failure::printable;
use crate::report::plural;

/// The most that is shown of an input, and of what the program printed.
const INPUT_LINES: usize = 120;
const OUTPUT_LINES: usize = 12;
const LINE_LENGTH: usize = 200;

/// A time-out of more cases than this is shown by its slowest.
const FEW_CASES: usize = 3;

#[derive(Clone)]
pub struct Finding {
    pub input: JudgeInput,
    pub run: Run,
    pub fault: Fault,
    /// False if shrinking was broken off.
    pub is_smallest: bool,
    /// Where many cases add up to a time-out: the slowest that was found, and its time alone.
    pub slow_case: Option<(JudgeInput, Duration)>,
}

impl Finding {
    /// The fault of this run, if it has one.
    pub fn of(input: &JudgeInput, run: Run) -> Option<Self> {
        let fault = Fault::of(input, &run)?;
        Some(Self { input: input.clone(), run, fault, is_smallest: true, slow_case: None })
    }

    /// `passed` says what was right before, such as "40 cases in 3 runs".
    pub fn describe(&self, time_limit: Duration, passed: &str) -> String {
        let mut parts = vec![format!("{}: {}\n", self.fault.name(), self.headline(time_limit))];
        if self.fault == Fault::TimeOut && self.input.is_heavy() {
            parts.push(format!(
                "The program is too slow: it was right on {passed}, but this input is as heavy as a judge's.\n\
                 If your judge gives your language more time, say so with --time-limit.\n"
            ));
        }
        match &self.slow_case {
            Some((case, time)) if self.input.cases().len() > FEW_CASES => {
                let (cases, seconds) = (self.input.cases().len(), time.as_secs_f64());
                parts.push(format!("The input has {cases} cases, whose times add up; --save FILE keeps it.\n"));
                let title = format!("a slow case, which alone takes {seconds:.2} s");
                parts.push(input_section(if seconds < 0.02 { "one of them" } else { &title }, case));
                parts.extend(solution(case, 0));
                parts.extend(self.hint());
            }
            _ => parts.extend(self.details()),
        }
        parts.join("\n")
    }

    fn details(&self) -> Vec<String> {
        let output = self.input.output();
        let answers: Vec<_> = output.lines().collect();
        let errors: Vec<_> = self.run.errors.lines().collect();
        let mut parts =
            vec![input_section("input", &self.input), section("the program printed", &self.run.lines(), OUTPUT_LINES)];
        if !errors.is_empty() {
            parts.push(section("and on standard error", &errors, OUTPUT_LINES));
        }
        parts.push(section("the right answer", &answers, OUTPUT_LINES));
        let at_fault = if let Fault::Output(mismatch) = &self.fault { Some(mismatch) } else { None };
        parts.extend(at_fault.and_then(|it| it.flaw()).map(|flaw| format!("What it printed will not do: {flaw}.\n")));
        let case = (self.input.cases().len() == 1).then_some(0).or(at_fault.map(|mismatch| mismatch.case()));
        parts.extend(case.and_then(|case| solution(&self.input, case)));
        parts.extend(self.hint());
        if !self.is_smallest {
            parts.push("Shrinking was stopped early, so a smaller input may fail too.\n".to_owned());
        }
        parts
    }

    fn headline(&self, time_limit: Duration) -> String {
        let cases = self.input.cases().len();
        match &self.fault {
            Fault::Output(mismatch) => {
                let [printed, right] =
                    [mismatch.printed(), mismatch.expected()].map(|text| shown(&text.replace('\n', " ")));
                let place =
                    if cases > 1 { format!(" in case {} of {cases}", mismatch.case() + 1) } else { String::new() };
                match mismatch.kind() {
                    MismatchKind::Spelling => format!("\"{printed}\" instead of exactly {right}{place}"),
                    MismatchKind::ExtraOutput => {
                        format!(
                            "{} for {}",
                            plural(self.run.lines().len() as u64, "line"),
                            plural(cases as u64, "case")
                        )
                    }
                    _ => format!("{} instead of {right}{place}", if printed.is_empty() { "nothing" } else { &printed }),
                }
            }
            Fault::Crash(status) => format!("the program ended with {status}"),
            Fault::TimeOut => format!("the program did not end within {} s", time_limit.as_secs_f64()),
            Fault::EndlessOutput => "the program kept printing until it was stopped".to_owned(),
        }
    }

    fn hint(&self) -> Option<String> {
        use MismatchKind::{ExtraOutput, Spelling, WrongAnswer};
        let is_exact = self.input.cases().any(|(_, steps)| steps.is_some());
        let kind = if let Fault::Output(mismatch) = &self.fault { Some(mismatch.kind()) } else { None };
        let hint = match (&self.fault, kind, self.input.name()) {
            (Fault::EndlessOutput, ..) => "Check that the program sees where its input ends.",
            (_, Some(Spelling | ExtraOutput), _) => {
                "A judge wants the answers and nothing else, and none for a line that only ends the input. Standard error \
                 is free for debugging."
            }
            (Fault::Crash(_), ..) | (_, Some(WrongAnswer), _) if self.is_smallest && self.input.cases().len() > 1 => {
                "The fault needs more than one case. Look for something that is not reset between cases."
            }
            (Fault::TimeOut, _, "slow-without-parity") => {
                "Cases like these are slow without the parity pruning. `mazewalk explain` shows what it saves."
            }
            (Fault::TimeOut, _, "slow-without-distance" | "heavy") => {
                "Cases like these are slow without the distance pruning. `mazewalk explain` shows what it saves."
            }
            (Fault::TimeOut, ..) if is_exact => {
                "Look for a loop that does not end, or a missing pruning. `mazewalk explain` shows what each saves."
            }
            (Fault::TimeOut, ..) => "Look for a loop that does not end, or for cells that are searched more than once.",
            _ => return None,
        };
        Some(format!("{hint}\n"))
    }
}

/// A right route, drawn on its maze, or the reason that there is none.
fn solution(input: &JudgeInput, case: usize) -> Option<String> {
    let (maze, _) = input.cases().nth(case)?;
    let subject = if input.cases().len() > 1 { format!("Case {}", case + 1) } else { "It".to_owned() };
    Some(match input.solution(case)? {
        Ok(route) if route.steps() == 0 => format!("{subject} has a route of no steps, at {}.\n", route.start()),
        Ok(route) => {
            let drawing = Drawing::new(maze).route(&route);
            let (lines, columns) = drawing.text_size();
            let drawn =
                if lines <= INPUT_LINES && columns <= LINE_LENGTH { drawing.to_string() } else { String::new() };
            format!(
                "{subject} has a route of {}: {}\n{drawn}",
                plural(route.steps(), "step"),
                shown(&route.to_string())
            )
        }
        Err(reason) => format!("{subject} has no route: {reason}.\n"),
    })
}

fn input_section(title: &str, input: &JudgeInput) -> String {
    section(title, &input.to_string().lines().collect::<Vec<_>>(), INPUT_LINES)
}

/// A long text loses its middle, as a trace of calls has its point at one end or the other.
fn section(title: &str, lines: &[&str], most: usize) -> String {
    let text = |lines: &[&str]| lines.iter().map(|line| shown(line) + "\n").collect::<String>();
    match lines.len() {
        0 => format!("{title}: nothing\n"),
        count if count <= most => format!("{title}:\n{}", text(lines)),
        count => {
            let (head, tail) = (text(&lines[..most / 2]), text(&lines[count - most / 2..]));
            format!("{title}:\n{head}[{} left out]\n{tail}", plural((count - most) as u64, "line"))
        }
    }
}

fn shown(line: &str) -> String {
    let end = line.char_indices().nth(LINE_LENGTH).map_or(line.len(), |(index, _)| index);
    printable(&line[..end].replace('\t', "    ")) + if end < line.len() { "[...]" } else { "" }
}
