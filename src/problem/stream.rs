//! A stream of cases on all threads: they take turns to parse a batch, solve theirs side by side, and answer in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};
use std::thread::{self, Scope};

use crate::budget::Instant;
use crate::format::ReadError;
use crate::model::{Answer, StopKind};
use crate::solver::Solver;

/// While one slow case holds up the answers, other threads get no more than this many batches ahead.
const MOST_WAITING: usize = 1024;

/// One kind of input, in batches: quick cases in a row, and after them at most one that may be slow.
pub trait Work: Sync {
    type Batch: Default;
    type Answers: Send;

    fn is_worth_threads(batch: &Self::Batch) -> bool;

    fn solve_quick(&self, batch: &mut Self::Batch, pool: &Pool) -> Option<Self::Answers>;

    fn solve_slow(&self, batch: &mut Self::Batch, pool: &Pool) -> Option<Self::Answers>;
}

/// The solver's limits, shared among the threads.
pub struct Pool<'a> {
    pub solver: &'a Solver,
    threads: usize,
    /// One thread, with its share of the memory.
    share: OnceLock<Solver>,
    /// Held for reading by a case that has a share of the memory, and for writing by one that has all.
    memory: RwLock<()>,
}

impl Pool<'_> {
    /// A case gets one thread and that thread's share of the memory. If the share is too little, it is solved again
    /// alone, so that the threads together keep the limit and their number decides nothing.
    pub fn solve<T>(&self, ask: impl Fn(&Solver) -> Answer<T>) -> Answer<T> {
        let (limits, began) = (&self.solver.limits, Instant::now());
        let share = || self.solver.clone().threads(1).memory_limit(limits.memory() / self.threads as u64);
        let sharing = self.memory.read();
        let first = ask(self.share.get_or_init(share));
        drop(sharing);
        if !matches!(&first, Answer::Unknown(stop) if stop.kind() == StopKind::Memory) || self.threads == 1 {
            return first;
        }
        let mut solver = self.solver.clone();
        solver.limits.time = limits.time.map(|limit| limit.saturating_sub(began.elapsed()));
        let _alone = self.memory.write();
        ask(&solver)
    }
}

/// `refill` says whether more may follow; on an error the batch holds the cases before it.
pub fn run<W: Work>(
    work: &W,
    solver: &Solver,
    refill: &mut (dyn FnMut(&mut W::Batch) -> Result<bool, ReadError> + Send),
    answer: &mut (dyn FnMut(W::Answers) -> ControlFlow<()> + Send),
) -> Result<(), ReadError> {
    let stream = Stream {
        work,
        pool: Pool { solver, threads: solver.limits.threads(), share: OnceLock::new(), memory: RwLock::new(()) },
        intake: Mutex::new(Intake { refill, tickets: 0, outcome: None }),
        outlet: Mutex::new(Outlet { answer, next: (0, false), waiting: BTreeMap::new() }),
        has_room: Condvar::new(),
        ended: AtomicBool::new(false),
    };
    thread::scope(|scope| stream.work(Some(scope)));
    lock(&stream.intake).outcome.take().unwrap_or(Ok(()))
}

struct Stream<'a, W: Work> {
    work: &'a W,
    pool: Pool<'a>,
    intake: Mutex<Intake<'a, W::Batch>>,
    outlet: Mutex<Outlet<'a, W::Answers>>,
    has_room: Condvar,
    ended: AtomicBool,
}

struct Intake<'a, B> {
    refill: &'a mut (dyn FnMut(&mut B) -> Result<bool, ReadError> + Send),
    tickets: u64,
    outcome: Option<Result<(), ReadError>>,
}

/// A batch's ticket, and whether this is its slow case, which must not hold back the quick ones before it.
type Turn = (u64, bool);

struct Outlet<'a, A> {
    answer: &'a mut (dyn FnMut(A) -> ControlFlow<()> + Send),
    next: Turn,
    waiting: BTreeMap<Turn, Option<A>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Releases the other threads if this one panics, so that the panic surfaces.
struct EndOnPanic<'a, 'b, W: Work>(&'a Stream<'b, W>);

impl<W: Work> Drop for EndOnPanic<'_, '_, W> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.ended.store(true, Relaxed);
            drop(lock(&self.0.outlet));
            self.0.has_room.notify_all();
        }
    }
}

impl<W: Work> Stream<'_, W> {
    /// The first thread has the scope, and starts the others once there is enough to do.
    fn work<'scope>(&'scope self, mut scope: Option<&'scope Scope<'scope, '_>>) {
        let _guard = EndOnPanic(self);
        let mut batch = W::Batch::default();
        while let Some(ticket) = self.take(&mut batch) {
            if let Some(scope) = scope.take_if(|_| W::is_worth_threads(&batch)) {
                for _ in 1..self.pool.threads {
                    // If the system has no more threads, those that run do the work.
                    let _ = thread::Builder::new().spawn_scoped(scope, || self.work(None));
                }
            }
            self.deliver((ticket, false), self.work.solve_quick(&mut batch, &self.pool));
            self.deliver((ticket, true), self.work.solve_slow(&mut batch, &self.pool));
        }
    }

    fn take(&self, batch: &mut W::Batch) -> Option<u64> {
        let is_full = |outlet: &mut Outlet<_>| outlet.waiting.len() >= MOST_WAITING && !self.ended.load(Relaxed);
        drop(self.has_room.wait_while(lock(&self.outlet), is_full));
        let mut intake = lock(&self.intake);
        if intake.outcome.is_some() || self.ended.load(Relaxed) || self.pool.solver.limits.is_cancelled() {
            return None;
        }
        match (intake.refill)(batch) {
            Ok(true) => {}
            ended => intake.outcome = Some(ended.map(drop)),
        }
        intake.tickets += 1;
        Some(intake.tickets - 1)
    }

    fn deliver(&self, turn: Turn, answers: Option<W::Answers>) {
        let outlet = &mut *lock(&self.outlet);
        outlet.waiting.insert(turn, answers);
        let was_full = outlet.waiting.len() >= MOST_WAITING;
        while let Some(answers) = outlet.waiting.remove(&outlet.next) {
            outlet.next = (outlet.next.0 + u64::from(outlet.next.1), !outlet.next.1);
            if answers.filter(|_| !self.ended.load(Relaxed)).is_some_and(|it| (outlet.answer)(it).is_break()) {
                self.ended.store(true, Relaxed);
            }
        }
        if was_full {
            self.has_room.notify_all();
        }
    }
}
