//! Judge batches: threads take turns to parse a batch, solve theirs side by side, and answer in order.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread::{self, Scope};

use super::tuned::{Batch, Case, Cases, Problem};
use crate::cpu;
use crate::engine::{crossing, small};
use crate::format::ReadError;
use crate::model::{Answer, Board, StopKind};
use crate::solver::Solver;

/// While one slow case holds up the answers, other threads get no more than this many batches ahead.
const MOST_WAITING: usize = 1024;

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
        let judge = Judge {
            solver: self,
            threads: self.limits.threads(),
            intake: Mutex::new(Intake { cases: Cases::new(&mut input, problem), tickets: 0, outcome: None }),
            outlet: Mutex::new(Outlet { answer: &mut answer, next: (0, false), waiting: BTreeMap::new() }),
            has_room: Condvar::new(),
            ended: AtomicBool::new(false),
            memory: RwLock::new(()),
        };
        thread::scope(|scope| judge.work(Some(scope)));
        lock(&judge.intake).outcome.take().unwrap_or(Ok(()))
    }
}

struct Judge<'a> {
    solver: &'a Solver,
    threads: usize,
    intake: Mutex<Intake<'a>>,
    outlet: Mutex<Outlet<'a>>,
    has_room: Condvar,
    ended: AtomicBool,
    /// Held for reading by a large case that has a thread's share of the memory, and for writing by one that has all.
    memory: RwLock<()>,
}

struct Intake<'a> {
    cases: Cases<&'a mut (dyn Read + Send)>,
    tickets: u64,
    outcome: Option<Result<(), ReadError>>,
}

/// A batch's ticket, and whether this is its large case, which must not hold back the small ones before it.
type Turn = (u64, bool);

struct Outlet<'a> {
    answer: &'a mut (dyn FnMut(&[Verdict]) -> ControlFlow<()> + Send),
    next: Turn,
    waiting: BTreeMap<Turn, Vec<Verdict>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Releases the other threads if this one panics, so that the panic surfaces.
struct EndOnPanic<'a, 'b>(&'a Judge<'b>);

impl Drop for EndOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.ended.store(true, Relaxed);
            drop(lock(&self.0.outlet));
            self.0.has_room.notify_all();
        }
    }
}

impl Judge<'_> {
    /// The first thread has the scope, and starts the others once there is enough to do.
    fn work<'scope>(&'scope self, mut scope: Option<&'scope Scope<'scope, '_>>) {
        let _guard = EndOnPanic(self);
        let mut batch = Batch::default();
        while let Some(ticket) = self.take(&mut batch) {
            if let Some(scope) = scope.take_if(|_| batch.cases.len() >= WORTH_A_THREAD || batch.ends_large()) {
                for _ in 1..self.threads {
                    // If the system has no more threads, those that run do the work.
                    let _ = thread::Builder::new().spawn_scoped(scope, || self.work(None));
                }
            }
            let large = if batch.ends_large() { batch.cases.pop() } else { None };
            let verdicts = cpu::tuned(
                #[inline(always)]
                || self.solve_small(&batch),
            );
            self.deliver((ticket, false), verdicts);
            self.deliver((ticket, true), large.iter().map(|case| self.solve_large(case)).collect());
        }
    }

    fn take(&self, batch: &mut Batch) -> Option<u64> {
        let is_full = |outlet: &mut Outlet| outlet.waiting.len() >= MOST_WAITING && !self.ended.load(Relaxed);
        drop(self.has_room.wait_while(lock(&self.outlet), is_full));
        let mut intake = lock(&self.intake);
        if intake.outcome.is_some() || self.ended.load(Relaxed) || self.solver.limits.is_cancelled() {
            return None;
        }
        match intake.cases.next_batch(batch) {
            Ok(true) => {}
            ended => intake.outcome = Some(ended.map(drop)),
        }
        intake.tickets += 1;
        Some(intake.tickets - 1)
    }

    fn deliver(&self, turn: Turn, verdicts: Vec<Verdict>) {
        let outlet = &mut *lock(&self.outlet);
        outlet.waiting.insert(turn, verdicts);
        let was_full = outlet.waiting.len() >= MOST_WAITING;
        while let Some(verdicts) = outlet.waiting.remove(&outlet.next) {
            outlet.next = (outlet.next.0 + u64::from(outlet.next.1), !outlet.next.1);
            if !verdicts.is_empty() && !self.ended.load(Relaxed) && (outlet.answer)(&verdicts).is_break() {
                self.ended.store(true, Relaxed);
            }
        }
        if was_full {
            self.has_room.notify_all();
        }
    }

    #[inline(always)]
    fn solve_small(&self, batch: &Batch) -> Vec<Verdict> {
        let (mut layers, mut verdicts) = (small::Layers::new(), Vec::with_capacity(batch.cases.len()));
        for case in &batch.cases {
            verdicts.push(match case {
                Case::SmallExact(board, steps, _) => self.solve_board(board, *steps, &mut layers),
                Case::SmallCrossing(rows) if crossing::crosses(&batch.words[rows.clone()]) => Verdict::Yes,
                Case::SmallCrossing(_) => Verdict::No,
                Case::Exact(..) | Case::Crossing(_) | Case::WalledCorner(_) => self.solve_large(case),
            });
        }
        verdicts
    }

    #[inline(always)]
    fn solve_board(&self, board: &Board, steps: u64, layers: &mut small::Layers) -> Verdict {
        // Reading the clock costs as much as a typical case, so it starts only when a search asks.
        let mut budget = None;
        match small::exact(board, steps, layers, &mut || {
            budget.get_or_insert_with(|| self.solver.limits.start()).check()
        }) {
            Ok(Ok(route)) => {
                assert!(board.accepts(route, steps), "bug in mazewalk: a bad route of {steps} steps on {board:?}");
                Verdict::Yes
            }
            Ok(Err(_)) => Verdict::No,
            Err(_) => Verdict::Unknown,
        }
    }

    /// A case gets one thread and that thread's share of the memory. If the share is too little, it is solved again
    /// alone, so that the threads together keep the limit and their number decides nothing.
    fn solve_large(&self, case: &Case) -> Verdict {
        let solve = |solver: &Solver| match case {
            Case::Exact(maze, steps) => outcome(solver.exact_in_brief(maze, *steps)),
            Case::Crossing(maze) => outcome(solver.reach(maze)),
            Case::WalledCorner(_) => Ok(Verdict::No),
            _ => unreachable!("small cases are solved in batches"),
        };
        let (limits, began) = (&self.solver.limits, crate::budget::Instant::now());
        let sharing = self.memory.read();
        let first = solve(&self.solver.clone().threads(1).memory_limit(limits.memory() / self.threads as u64));
        let time_left = limits.time.map(|limit| limit.saturating_sub(began.elapsed()));
        drop(sharing);
        if first != Err(StopKind::Memory) || self.threads == 1 {
            return first.unwrap_or(Verdict::Unknown);
        }
        let _alone = self.memory.write();
        let mut solver = self.solver.clone();
        solver.limits.time = time_left;
        solve(&solver).unwrap_or(Verdict::Unknown)
    }
}

fn outcome<T>(answer: Answer<T>) -> Result<Verdict, StopKind> {
    match answer {
        Answer::Yes(_) => Ok(Verdict::Yes),
        Answer::No(_) => Ok(Verdict::No),
        Answer::Unknown(stop) => Err(stop.kind()),
    }
}
