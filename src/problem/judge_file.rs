//! The outputs for a stream of cases of a problem file.

use std::io::Read;
use std::ops::ControlFlow;

use super::case::Case;
use super::definition::{Definition, Value};
use super::file::ProblemFile;
use super::judge::{Verdict, solve_board};
use super::parse::{Next, Parser};
use super::question::Command;
use super::stream::{self, Pool, Work};
use super::template::push;
use crate::cpu;
use crate::engine::small::Layers;
use crate::format::ReadError;
use crate::model::{Answer, Board, StopKind};
use crate::solver::Solver;

/// The work of a batch is counted in cases on a [`Board`], each of which takes a fraction of a microsecond.
const BATCH_WORK: usize = 1024;
const WORK_OF_A_MAZE: usize = 16;
const CELLS_PER_WORK: usize = 16;

const UNKNOWN: &str = "UNKNOWN";

/// The outputs of a run of cases, from [`Solver::judge_problem`].
#[derive(Debug, Default)]
pub struct Outputs {
    text: String,
    /// Where each case's output ends, and whether it is decided.
    ends: Vec<(usize, bool)>,
    /// About the case after these.
    error: Option<ReadError>,
}

impl Outputs {
    /// All of them, each with a line end. That of a case which a limit cut short is `UNKNOWN`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The output of each case without its last line end, or `None` if a limit cut it short.
    pub fn cases(&self) -> impl Iterator<Item = Option<&str>> {
        let begins = std::iter::once(0).chain(self.ends.iter().map(|&(end, _)| end + 1));
        begins.zip(&self.ends).map(|(begin, &(end, is_decided))| is_decided.then(|| &self.text[begin..end]))
    }
}

impl Solver {
    /// Answers a stream of cases of any problem, as [`judge`](Self::judge) does for the two that are built in.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use mazewalk::{ProblemFile, Solver};
    ///
    /// let mut text = String::new();
    /// Solver::new().judge_problem("2 2\nA#\n.B\n".as_bytes(), &ProblemFile::named("cses-1193")?, |outputs| {
    ///     text += outputs.text();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(text, "YES\n2\nDR\n");
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On a broken case, after all those before it have been answered.
    pub fn judge_problem(
        &self,
        mut input: impl Read + Send,
        problem: &ProblemFile,
        mut answer: impl FnMut(&Outputs) -> ControlFlow<()> + Send,
    ) -> Result<(), ReadError> {
        let (work, mut error) = (Described::new(&problem.definition), None);
        let mut parser = Parser::new(&mut input as &mut (dyn Read + Send), work.problem);
        let outcome = stream::run(&work, self, &mut |batch| work.refill(&mut parser, batch), &mut |mut outputs| {
            let flow = if outputs.ends.is_empty() { ControlFlow::Continue(()) } else { answer(&outputs) };
            error = outputs.error.take();
            if error.is_some() { ControlFlow::Break(()) } else { flow }
        });
        error.map_or(outcome, Err)
    }
}

struct Described<'a> {
    problem: &'a Definition,
    /// Whether the engine for small boards answers the question, given a case that fits one.
    takes_boards: bool,
}

#[derive(Default)]
struct Batch {
    /// Each with its number and its line. Those from `used` on are kept only for their memory.
    cases: Vec<(Case, u64, u64)>,
    used: usize,
    ends_slow: bool,
}

impl<'a> Described<'a> {
    fn new(problem: &'a Definition) -> Self {
        let question = &problem.question;
        let is_plain_exact = question.command == Command::Exact && question.is_plain();
        let has_marks = matches!(question.marks, [Some(start), Some(goal)] if start != goal);
        let needs_no_route = problem.yes.fields().all(|value| value == Value::Steps) && problem.no.is_some();
        Self { problem, takes_boards: is_plain_exact && has_marks && needs_no_route }
    }

    fn fits_board(&self, case: &Case) -> bool {
        self.takes_boards && case.rows().max(case.columns()) <= Board::SIDE
    }

    /// It waits for input only while the batch is empty.
    fn refill(&self, parser: &mut Parser<impl Read>, batch: &mut Batch) -> Result<bool, ReadError> {
        let (question, mut work) = (&self.problem.question, 0);
        (batch.used, batch.ends_slow) = (0, false);
        // The memory of a large case is not kept.
        batch.cases.retain(|(case, ..)| case.cells.capacity() <= BATCH_WORK);
        while work < BATCH_WORK && !batch.ends_slow {
            if batch.used == batch.cases.len() {
                batch.cases.push(Default::default());
            }
            let (case, number, line) = &mut batch.cases[batch.used];
            match parser.next(case, batch.used == 0)? {
                Next::Case(its_number, its_line) => (*number, *line) = (its_number, its_line),
                Next::Later => break,
                Next::End => return Ok(false),
            }
            let own = if self.fits_board(case) { 1 } else { WORK_OF_A_MAZE + case.cells.len() / CELLS_PER_WORK };
            batch.ends_slow = own >= BATCH_WORK || own > 1 && !question.command.is_least();
            (batch.used, work) = (batch.used + 1, work + own);
        }
        Ok(true)
    }

    #[inline(always)]
    fn solve_all(&self, cases: &[(Case, u64, u64)], pool: &Pool) -> Option<Outputs> {
        let (mut outputs, mut layers) = (Outputs::default(), Layers::new());
        for (case, number, line) in cases {
            let solved = match self.board(case) {
                Some((board, steps)) => {
                    Ok(self.write_verdict(solve_board(&board, steps, &mut layers, pool), steps, &mut outputs.text))
                }
                None => self.solve(case, pool, &mut outputs.text),
            };
            match solved {
                Ok(is_decided) => {
                    outputs.text.push_str(if is_decided { "" } else { UNKNOWN });
                    outputs.ends.push((outputs.text.len(), is_decided));
                    outputs.text.push('\n');
                }
                Err(message) => {
                    outputs.error = Some(ReadError::new(format_args!("case {number}: {message}")).on_line(*line));
                    break;
                }
            }
        }
        (!cases.is_empty()).then_some(outputs)
    }

    #[inline(always)]
    fn board(&self, case: &Case) -> Option<(Board, u64)> {
        let question = &self.problem.question;
        let [Some(start_mark), Some(goal_mark)] = question.marks else { return None };
        let steps = question.steps.filter(|_| self.fits_board(case))?.get(&case.numbers).try_into().ok()?;
        let (mut open, mut start, mut goal) = (0, 0u64, 0u64);
        for (row, symbols) in case.cells.chunks(case.columns()).enumerate() {
            for (bit, &symbol) in (8 * row..).zip(symbols) {
                open |= u64::from(!question.is_wall(symbol)) << bit;
                start |= u64::from(symbol == start_mark) << bit;
                goal |= u64::from(symbol == goal_mark) << bit;
            }
        }
        (start.is_power_of_two() && goal.is_power_of_two()).then(|| (Board::new(open, start, goal), steps))
    }

    /// Whether it is decided.
    fn write_verdict(&self, verdict: Verdict, steps: u64, out: &mut String) -> bool {
        match verdict {
            Verdict::Yes => self.problem.yes.write(out, |out, _, offset| push(out, steps as i64 + offset)),
            Verdict::No => out.extend(self.problem.no.as_deref()),
            Verdict::Unknown => {}
        }
        verdict != Verdict::Unknown
    }

    /// Whether it is decided, or why the case is broken.
    fn solve(&self, case: &Case, pool: &Pool, out: &mut String) -> Result<bool, String> {
        let (problem, question) = (self.problem, &self.problem.question);
        let posed = question.pose(case)?;
        match posed.hopeless.is_none().then(|| pool.solve(|solver| question.ask(&posed.maze, solver))) {
            Some(Answer::Yes(found)) => problem.write_yes(&found, out),
            Some(Answer::No(_)) | None => {
                out.push_str(problem.no.as_deref().ok_or("it has no route, though the problem promises one")?);
            }
            Some(Answer::Unknown(stop)) if stop.kind() == StopKind::Refused => return Err(stop.to_string()),
            Some(Answer::Unknown(_)) => return Ok(false),
        }
        Ok(true)
    }
}

impl Work for Described<'_> {
    type Batch = Batch;
    type Answers = Outputs;

    fn is_worth_threads(batch: &Batch) -> bool {
        batch.used >= WORK_OF_A_MAZE
            || batch.ends_slow
            || batch.cases[..batch.used].iter().any(|it| it.0.cells.len() > BATCH_WORK)
    }

    fn solve_quick(&self, batch: &mut Batch, pool: &Pool) -> Option<Outputs> {
        cpu::tuned(
            #[inline(always)]
            || self.solve_all(&batch.cases[..batch.used - usize::from(batch.ends_slow)], pool),
        )
    }

    fn solve_slow(&self, batch: &mut Batch, pool: &Pool) -> Option<Outputs> {
        self.solve_all(&batch.cases[batch.used - usize::from(batch.ends_slow)..batch.used], pool)
    }
}
