//! Judge input.

use std::ops::ControlFlow;

use mazewalk::{JudgeCase, ReadErrorKind, Reader, Solver, Verdict};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::shapes::{Fault, PageMaze, Refused};
use crate::worker::post_partial;

#[derive(Deserialize)]
pub struct Batch {
    bytes: ByteBuf,
}

#[derive(Serialize)]
pub struct Judged {
    verdicts: String,
    fault: Option<Fault>,
}

#[derive(Deserialize)]
pub struct CaseRequest {
    bytes: ByteBuf,
    index: usize,
}

#[derive(Serialize)]
pub struct Case {
    maze: PageMaze,
    /// Floating point, as T may be beyond the integers of JavaScript, and the page has to say so.
    steps: Option<f64>,
}

impl Batch {
    /// The verdicts go out as they come, so the output holds only the fault.
    pub fn judge(&self, solver: &Solver) -> Judged {
        let letter = |verdict: &Verdict| match verdict {
            Verdict::Yes => 'Y',
            Verdict::No => 'N',
            Verdict::Unknown => '?',
        };
        let outcome = solver.judge(&self.bytes[..], None, |verdicts| {
            post_partial(Judged { verdicts: verdicts.iter().map(letter).collect(), fault: None });
            ControlFlow::Continue(())
        });
        Judged { verdicts: String::new(), fault: outcome.err().as_ref().map(Fault::of) }
    }

    /// Whether it is judge input rather than a maze. One case with a T counts as that, or the T would be lost.
    pub fn is_one(&self) -> bool {
        let mut cases = JudgeCase::read_all(&self.bytes[..], None);
        let Some(Ok(first)) = cases.next() else { return false };
        let is_batch = || Reader::new().read(&self.bytes[..]).is_err_and(|error| error.kind() == ReadErrorKind::Batch);
        first.steps().is_some() || cases.next().is_none() && !first.walled_ends().is_empty() || is_batch()
    }
}

impl CaseRequest {
    pub fn case(&self) -> Result<Case, Refused> {
        let case = JudgeCase::read_all(&self.bytes[..], None).nth(self.index).ok_or("there is no such case")??;
        let mut maze = PageMaze::of(case.maze())?;
        case.walled_ends().iter().for_each(|&end| maze.add_wall(end));
        Ok(Case { maze, steps: case.steps().map(|steps| steps as f64) })
    }
}
