//! The verdicts for a stream of cases of `bone` or `tom`.

use std::io::Read;
use std::ops::ControlFlow;

use super::stream::{self, Pool, Work};
use super::tuned::{Batch, Case, Cases, Problem};
use crate::cpu;
use crate::engine::{crossing, small};
use crate::format::ReadError;
use crate::model::{Answer, Board};
use crate::solver::Solver;

/// Fewer small cases than this are answered sooner than a thread starts.
const WORTH_A_THREAD: usize = 64;

/// The answer to one judge case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// There is such a route.
    Yes,
    /// There is none.
    No,
    /// A limit or the cancel flag cut the case short.
    Unknown,
}

impl Solver {
    /// Answers a stream of judge cases. Without `problem`, the content tells which of the two it is.
    ///
    /// `answer` gets the verdicts in order, a run at a time, as soon as their cases have come in; it can end the work.
    /// The limits count for each case. The cancel flag ends the work after the cases at hand. Neither it nor `answer`
    /// interrupts a read of `input` that is waiting.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use mazewalk::{Solver, Verdict};
    ///
    /// let mut all = Vec::new();
    /// Solver::new().judge("2 2 1\nSD\n..\n2 2 2\nSD\n..\n0 0 0\n".as_bytes(), None, |verdicts| {
    ///     all.extend_from_slice(verdicts);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(all, [Verdict::Yes, Verdict::No]);
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On broken input, after all the cases before it have been answered.
    pub fn judge(
        &self,
        mut input: impl Read + Send,
        problem: Option<Problem>,
        mut answer: impl FnMut(&[Verdict]) -> ControlFlow<()> + Send,
    ) -> Result<(), ReadError> {
        let mut cases = Cases::new(&mut input as &mut (dyn Read + Send), problem);
        stream::run(&Tuned, self, &mut |batch| cases.next_batch(batch), &mut |verdicts| answer(&verdicts))
    }
}

struct Tuned;

impl Work for Tuned {
    type Batch = Batch;
    type Answers = Vec<Verdict>;

    fn is_worth_threads(batch: &Batch) -> bool {
        batch.cases.len() >= WORTH_A_THREAD || batch.ends_large()
    }

    fn solve_quick(&self, batch: &mut Batch, pool: &Pool) -> Option<Vec<Verdict>> {
        let cases = &batch.cases[..batch.cases.len() - usize::from(batch.ends_large())];
        let verdicts = cpu::tuned(
            #[inline(always)]
            || solve_small(cases, &batch.words, pool),
        );
        (!cases.is_empty()).then_some(verdicts)
    }

    fn solve_slow(&self, batch: &mut Batch, pool: &Pool) -> Option<Vec<Verdict>> {
        let large = if batch.ends_large() { batch.cases.pop() } else { None };
        large.map(|case| vec![solve_large(&case, pool)])
    }
}

#[inline(always)]
fn solve_small(cases: &[Case], words: &[u64], pool: &Pool) -> Vec<Verdict> {
    let (mut layers, mut verdicts) = (small::Layers::new(), Vec::with_capacity(cases.len()));
    for case in cases {
        verdicts.push(match case {
            Case::SmallExact(board, steps, _) => solve_board(board, *steps, &mut layers, pool),
            Case::SmallCrossing(rows) if crossing::crosses(&words[rows.clone()]) => Verdict::Yes,
            Case::SmallCrossing(_) => Verdict::No,
            Case::Exact(..) | Case::Crossing(_) | Case::WalledCorner(_) => solve_large(case, pool),
        });
    }
    verdicts
}

#[inline(always)]
pub(super) fn solve_board(board: &Board, steps: u64, layers: &mut small::Layers, pool: &Pool) -> Verdict {
    // Reading the clock costs as much as a typical case, so it starts only when a search asks.
    let mut budget = None;
    match small::exact(board, steps, layers, &mut || budget.get_or_insert_with(|| pool.solver.limits.start()).check()) {
        Ok(Ok(route)) => {
            assert!(board.accepts(route, steps), "bug in mazewalk: a bad route of {steps} steps on {board:?}");
            Verdict::Yes
        }
        Ok(Err(_)) => Verdict::No,
        Err(_) => Verdict::Unknown,
    }
}

fn solve_large(case: &Case, pool: &Pool) -> Verdict {
    match case {
        Case::Exact(maze, steps) => verdict(&pool.solve(|solver| solver.exact_in_brief(maze, *steps))),
        Case::Crossing(maze) => verdict(&pool.solve(|solver| solver.reach(maze))),
        Case::WalledCorner(_) => Verdict::No,
        _ => unreachable!("small cases are solved in batches"),
    }
}

fn verdict<T>(answer: &Answer<T>) -> Verdict {
    match answer {
        Answer::Yes(_) => Verdict::Yes,
        Answer::No(_) => Verdict::No,
        Answer::Unknown(_) => Verdict::Unknown,
    }
}
