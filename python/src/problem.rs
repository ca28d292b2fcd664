//! Problem files, and the inputs that are dealt for them.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use mazewalk::{ProblemFile, ReadError};
use pyo3::prelude::*;

use crate::errors::bad_value;
use crate::job::Limits;

type Dealt = Box<dyn Iterator<Item = mazewalk::JudgeInput> + Send>;

#[pyfunction]
pub fn problems() -> Vec<(&'static str, &'static str)> {
    ProblemFile::names().collect()
}

#[pyclass(frozen, module = "mazewalk._native")]
pub struct Problem(ProblemFile);

#[pymethods]
impl Problem {
    #[new]
    fn new(name: &str, content: &[u8]) -> PyResult<Self> {
        ProblemFile::read(content).map(Self).map_err(|error| bad_value(format_args!("{name}: {error}")))
    }

    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        ProblemFile::named(name).map(Self).map_err(bad_value)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// The output of each case, or `None` where a limit came first.
    fn judge(&self, py: Python<'_>, limits: &Limits, text: &[u8]) -> PyResult<Vec<Option<String>>> {
        let (problem, text) = (self.0.clone(), text.to_vec());
        let outputs = limits.run(py, usize::MAX, move |solver| {
            let mut all = Vec::new();
            let keep = |outputs: &mazewalk::Outputs| {
                all.extend(outputs.cases().map(|output| output.map(str::to_owned)));
                ControlFlow::Continue(())
            };
            solver.judge_problem(&text[..], &problem, keep).map(|()| all)
        });
        outputs?.map_err(bad_value)
    }

    fn inputs(&self, py: Python<'_>, seed: u64, for_stress: bool, side: Option<usize>) -> PyResult<Inputs> {
        let problem = self.0.clone();
        let dealt = Limits::default().run(py, usize::MAX, move |_| -> Result<Dealt, ReadError> {
            Ok(if for_stress {
                Box::new(problem.stress_runs(seed, side)?)
            } else {
                Box::new(problem.test_files(seed)?)
            })
        });
        Ok(Inputs(Arc::new(Mutex::new(dealt?.map_err(bad_value)?))))
    }
}

#[pyclass(frozen, module = "mazewalk._native")]
pub struct Inputs(Arc<Mutex<Dealt>>);

#[pymethods]
impl Inputs {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<JudgeInput>> {
        let dealt = self.0.clone();
        let next = move |_: &_| dealt.lock().unwrap_or_else(PoisonError::into_inner).next().map(JudgeInput);
        Limits::default().run(py, usize::MAX, next)
    }
}

#[pyclass(frozen, module = "mazewalk._native")]
pub struct JudgeInput(mazewalk::JudgeInput);

#[pymethods]
impl JudgeInput {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn is_heavy(&self) -> bool {
        self.0.is_heavy()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn output(&self) -> String {
        self.0.output()
    }

    /// The name of the fault, if there is one.
    fn check(&self, printed: &str) -> Option<&'static str> {
        self.0.check(printed).map(|mismatch| mismatch.kind().name())
    }

    /// Calls `fails` on ever smaller inputs. An exception in it ends the work.
    fn shrink(&self, fails: &Bound<'_, PyAny>, most_tries: usize) -> PyResult<()> {
        let (mut outcome, mut tries) = (Ok(()), 0..most_tries);
        let _ = self.0.clone().shrink(|smaller| {
            match tries.next().map(|_| fails.call1((Self(smaller.clone()),))?.extract::<bool>()) {
                Some(Ok(has_failed)) => return ControlFlow::Continue(has_failed),
                Some(Err(error)) => outcome = Err(error),
                None => {}
            }
            ControlFlow::Break(())
        });
        outcome
    }
}
