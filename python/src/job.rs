//! Running work without the interpreter's lock, in a way that Ctrl-C can end.
//!
//! Python sees a signal only on its main thread, so long work goes to a thread of its own while the caller waits and
//! looks. That thread owns all it needs and never touches the interpreter. It is cancelled, not waited for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use mazewalk::{Progress, Solver};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Starting a thread costs as much as fifty small questions. So work on up to this many cells or bytes is first tried on
/// the caller's thread, for this long.
const SMALL: usize = 1 << 14;
const TRIAL: Duration = Duration::from_millis(2);

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// As much as a program's first thread has.
const STACK: usize = 8 << 20;

#[pyclass(frozen, module = "mazewalk._native")]
#[derive(Default)]
pub struct Limits {
    time: Option<Duration>,
    memory: Option<u64>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(seconds: Option<f64>, memory: Option<u64>, threads: Option<usize>, progress: Option<Py<PyAny>>) -> Self {
        // A time too long for a `Duration` is no limit.
        Self { time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()), memory, threads, progress }
    }
}

impl Limits {
    /// The result of `work` on an input of that `size`. It may be called twice.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        size: usize,
        work: impl Fn(&Solver) -> T + Send + Sync + 'static,
    ) -> PyResult<T> {
        if size <= SMALL {
            let solver = self.solver().time_limit(self.time.map_or(TRIAL, |time| time.min(TRIAL)));
            let trial = || {
                let began = Instant::now();
                Some(work(&solver)).filter(|_| began.elapsed() < TRIAL)
            };
            if let Some(result) = py.detach(trial) {
                return Ok(result);
            }
        }
        self.start(py, move |solver, deliver| deliver(work(solver)))?.wait(py)
    }

    /// Starts `work` on a thread. It hands over each of its results by calling its second argument.
    pub fn start<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Solver, &dyn Fn(T)) + Send + 'static,
    ) -> PyResult<Job<T>> {
        let ((sender, events), cancel) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let mut solver = self.solver().cancel_flag(cancel.clone());
        if self.progress.is_some() {
            let sender = sender.clone();
            solver = solver.on_progress(move |&progress| send(&sender, Event::Progress(progress)));
        }
        let deliver = move |result| send(&sender, Event::Result(result));
        thread::Builder::new().stack_size(STACK).spawn(move || work(&solver, &deliver))?;
        Ok(Job { events, cancel, progress: self.progress.as_ref().map(|callback| callback.clone_ref(py)) })
    }

    fn solver(&self) -> Solver {
        let solver = self.time.into_iter().fold(Solver::new(), Solver::time_limit);
        let solver = self.memory.into_iter().fold(solver, Solver::memory_limit);
        self.threads.into_iter().fold(solver, Solver::threads)
    }
}

enum Event<T> {
    Progress(Progress),
    Result(T),
}

fn send<T>(sender: &Sender<Event<T>>, event: Event<T>) {
    // It fails once the job is dropped, and then nobody wants to know.
    let _ = sender.send(event);
}

/// Work on another thread. Dropping it cancels the work.
pub struct Job<T> {
    events: Receiver<Event<T>>,
    cancel: Arc<AtomicBool>,
    progress: Option<Py<PyAny>>,
}

impl<T: Send> Job<T> {
    /// The next result. Signal handlers and the progress callback run meanwhile, and what they raise is passed on.
    pub fn wait(&mut self, py: Python<'_>) -> PyResult<T> {
        loop {
            py.check_signals()?;
            let events = &mut self.events;
            match events.try_recv().or_else(|_| py.detach(move || events.recv_timeout(BETWEEN_LOOKS))) {
                Ok(Event::Result(result)) => return Ok(result),
                Ok(Event::Progress(progress)) => self.report(py, &progress)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("bug in mazewalk: the work ended without a result"));
                }
            }
        }
    }

    fn report(&self, py: Python<'_>, progress: &Progress) -> PyResult<()> {
        let Some(callback) = &self.progress else { return Ok(()) };
        let seconds_left = progress.time_left().map(|left| left.as_secs_f64());
        let fields = (progress.to_string(), progress.longest_found(), progress.upper_bound(), seconds_left);
        callback.call1(py, fields).map(drop)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}
