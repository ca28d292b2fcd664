//! How work with an allowance of effort ends without a result.

use crate::model::{Stop, StopKind};

/// Why an engine has no result. Giving up proves nothing and ends nothing: another engine, or more effort, may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The effort that it was allowed is spent.
    GaveUp,
    /// A limit of the whole question came first.
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Halt {
    /// The stop that ends work whose allowance is unlimited.
    pub fn into_stop(self) -> Stop {
        match self {
            Self::GaveUp => unreachable!("work with an unlimited allowance does not give up"),
            Self::Stopped(stop) => stop,
        }
    }
}

/// `None` if the engine gave up. A lack of memory stays a stop: work that a seed decides must not go another way for it.
pub(crate) fn unless_given_up<T>(outcome: Result<T, Halt>) -> Result<Option<T>, Stop> {
    match outcome {
        Ok(result) => Ok(Some(result)),
        Err(Halt::Stopped(stop)) => Err(stop),
        Err(Halt::GaveUp) => Ok(None),
    }
}

/// The result of an engine that others can stand in for: `None` if it gave up or did not fit in memory.
pub(crate) fn if_affordable<T>(outcome: Result<T, impl Into<Halt>>) -> Result<Option<T>, Stop> {
    match outcome.map_err(Into::into) {
        Ok(result) => Ok(Some(result)),
        Err(Halt::Stopped(stop)) if stop.kind() != StopKind::Memory => Err(stop),
        Err(_) => Ok(None),
    }
}
