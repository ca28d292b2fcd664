//! A failing input, put in words.

use std::time::Duration;

use mazewalk::{Answer, JudgeInput, Solver};

use super::fault::Fault;
use super::program::Run;
use crate::commands::practice::spelled;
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

    pub fn describe(&self, time_limit: Duration) -> String {
        let mut parts = vec![format!("{}: {}\n", self.fault.name(), self.headline(time_limit))];
        match &self.slow_case {
            Some((case, time)) if self.input.cases().len() > FEW_CASES => {
                let (cases, seconds) = (self.input.cases().len(), time.as_secs_f64());
                parts.push(format!("The input has {cases} cases, whose times add up; --save FILE keeps it.\n"));
                parts.push(input_section(&format!("a slow case, which alone takes {seconds:.2} s"), case));
                parts.extend(solution(case, 0));
                parts.extend(self.hint());
            }
            _ => parts.extend(self.details()),
        }
        parts.join("\n")
    }

    fn details(&self) -> Vec<String> {
        let answers: Vec<_> = self.input.answers().map(spelled).collect();
        let errors: Vec<_> = self.run.errors.lines().collect();
        let mut parts =
            vec![input_section("input", &self.input), section("the program printed", &self.run.lines(), OUTPUT_LINES)];
        if !errors.is_empty() {
            parts.push(section("and on standard error", &errors, OUTPUT_LINES));
        }
        parts.push(section("the right answer", &answers, OUTPUT_LINES));
        parts.extend(
            self.fault.case().or((answers.len() == 1).then_some(0)).and_then(|case| solution(&self.input, case)),
        );
        parts.extend(self.hint());
        if !self.is_smallest {
            parts.push("Shrinking was stopped early, so a smaller input may fail too.\n".to_owned());
        }
        parts
    }

    fn headline(&self, time_limit: Duration) -> String {
        let cases = self.input.answers().len();
        let (case, lines) = (self.fault.case().unwrap_or(0), self.run.lines());
        let right = spelled(self.input.answers().nth(case) == Some(true));
        let place = if cases > 1 { format!(" in case {} of {cases}", case + 1) } else { String::new() };
        match self.fault {
            Fault::WrongAnswer(_) => format!("{} instead of {right}{place}", lines[case]),
            Fault::Spelling(_) => format!("\"{}\" instead of exactly {right}{place}", shown(lines[case])),
            Fault::MissingAnswer(_) => format!("nothing instead of {right}{place}"),
            Fault::ExtraOutput => {
                format!("{} for {}", plural(lines.len() as u64, "line"), plural(cases as u64, "case"))
            }
            Fault::Crash(status) => format!("the program ended with {status}"),
            Fault::TimeOut => format!("the program did not end within {} s", time_limit.as_secs_f64()),
            Fault::EndlessOutput => "the program kept printing until it was stopped".to_owned(),
        }
    }

    fn hint(&self) -> Option<String> {
        let is_bone = self.input.cases().any(|(_, steps)| steps.is_some());
        let hint = match (self.fault, self.input.name()) {
            (Fault::ExtraOutput | Fault::EndlessOutput, _) if is_bone => {
                "Check that the line 0 0 0 ends the input and gets no answer."
            }
            (Fault::Spelling(_) | Fault::ExtraOutput, _) => {
                "A judge wants one YES or NO a line and nothing else. Standard error is free for debugging."
            }
            (Fault::WrongAnswer(_) | Fault::Crash(_), _) if self.is_smallest && self.input.cases().len() > 1 => {
                "The fault needs more than one case. Look for something that is not reset between cases."
            }
            (Fault::TimeOut, "slow-without-parity") => {
                "Cases like these are slow without the parity pruning. `mazewalk explain` shows what it saves."
            }
            (Fault::TimeOut, _) if is_bone => {
                "Look for a loop that does not end, or a missing pruning. `mazewalk explain` shows what each saves."
            }
            (Fault::TimeOut, _) => "Look for a loop that does not end, or for cells that are searched more than once.",
            _ => return None,
        };
        Some(format!("{hint}\n"))
    }
}

/// The route, or the reason that there is none.
fn solution(input: &JudgeInput, case: usize) -> Option<String> {
    let (maze, steps) = input.cases().nth(case)?;
    let subject = if input.cases().len() > 1 { format!("Case {}", case + 1) } else { "It".to_owned() };
    match steps.map_or_else(|| Solver::new().shortest(maze), |steps| Solver::new().exact(maze, steps)) {
        Answer::Yes(route) if route.steps() == 0 => Some(format!("{subject} is YES: the start is the goal.\n")),
        Answer::Yes(route) => Some(format!("{subject} is YES: the moves {route} lead to the goal.\n")),
        Answer::No(reason) => Some(format!("{subject} is NO: {reason}.\n")),
        Answer::Unknown(_) => None,
    }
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
