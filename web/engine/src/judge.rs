//! Judge input.

use std::ops::ControlFlow;

use mazewalk::{JudgeCase, ProblemFile, ReadErrorKind, Reader, Solver, Verdict};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::maze::PageSubject;
use crate::shapes::{Fault, Refused};
use crate::worker::post_partial;

const UNKNOWN: &str = "UNKNOWN";

#[derive(Deserialize)]
pub struct Batch {
    bytes: ByteBuf,
    /// The name of a shipped problem. Without one, the content tells `bone` from `tom`.
    problem: Option<String>,
}

#[derive(Serialize)]
pub struct Judged {
    /// The output of each case, with a NUL after it. One string crosses to the page far sooner than many.
    outputs: String,
    fault: Option<Fault>,
}

#[derive(Deserialize)]
pub struct CaseRequest {
    batch: Batch,
    index: usize,
}

#[derive(Serialize)]
pub struct Case {
    subject: PageSubject,
    command: &'static str,
}

impl Batch {
    fn problem(&self) -> Result<Option<ProblemFile>, Refused> {
        Ok(self.problem.as_deref().map(ProblemFile::named).transpose()?)
    }

    /// The outputs go out as they come, so the result holds only the fault.
    pub fn judge(&self, solver: &Solver) -> Result<Judged, Refused> {
        fn post<'a>(outputs: impl Iterator<Item = &'a str>) -> ControlFlow<()> {
            post_partial(Judged { outputs: outputs.flat_map(|output| [output, "\0"]).collect(), fault: None });
            ControlFlow::Continue(())
        }
        let word = |verdict: &Verdict| match verdict {
            Verdict::Yes => "YES",
            Verdict::No => "NO",
            Verdict::Unknown => UNKNOWN,
        };
        let outcome = match self.problem()? {
            Some(problem) => solver.judge_problem(&self.bytes[..], &problem, |outputs| {
                post(outputs.cases().map(|output| output.unwrap_or(UNKNOWN)))
            }),
            None => solver.judge(&self.bytes[..], None, |verdicts| post(verdicts.iter().map(word))),
        };
        Ok(Judged { outputs: String::new(), fault: outcome.err().as_ref().map(Fault::of) })
    }

    /// Whether it is judge input rather than a maze, as which it would lose a case, or its T, or what its digits mean.
    pub fn is_one(&self) -> bool {
        let mut cases = JudgeCase::read_all(&self.bytes[..], None);
        let Some(Ok(first)) = cases.next() else { return false };
        // The rows of a matrix may happen to read as a count and tiny cases, but a count has a line to itself.
        let head = String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(1000)]);
        let is_counted =
            head.lines().any(|line| line.trim_matches(|c: char| !c.is_ascii_graphic()).parse::<u64>().is_ok());
        let is_batch = || Reader::new().read(&self.bytes[..]).is_err_and(|error| error.kind() == ReadErrorKind::Batch);
        match cases.next() {
            _ if first.steps().is_some() => true,
            None => is_counted || !first.walled_ends().is_empty() || is_batch(),
            Some(second) => is_counted && second.is_ok() || is_batch(),
        }
    }
}

impl CaseRequest {
    pub fn case(&self) -> Result<Case, Refused> {
        let (bytes, problem) = (&self.batch.bytes[..], self.batch.problem()?);
        let case = match &problem {
            Some(problem) => problem.read_cases(bytes).nth(self.index),
            None => JudgeCase::read_all(bytes, None).nth(self.index),
        };
        let case = case.ok_or("there is no such case")??;
        let mut subject = PageSubject::of(case.maze(), case.steps())?;
        case.walled_ends().iter().for_each(|&end| subject.maze.add_wall(end));
        let built_in = if case.steps().is_some() { "exact" } else { "reach" };
        Ok(Case { subject, command: problem.map_or(built_in, |problem| problem.command()) })
    }
}
