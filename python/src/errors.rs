//! Answers other than yes, and bad input, as exceptions.

use std::fmt::Display;

use mazewalk::{Answer, CertificateError, CertificateErrorKind, Reason, Stop, StopKind};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(mazewalk._errors, NoRoute);
pyo3::import_exception!(mazewalk._errors, Undecided);

pub fn no_route(reason: Reason) -> PyErr {
    let nearest = (reason.nearest_shorter(), reason.nearest_longer());
    NoRoute::new_err((reason.to_string(), reason.kind().name(), nearest.0, nearest.1, reason.bad_move()))
}

/// A question that has no meaning for the maze is bad input.
pub fn undecided(stop: Stop) -> PyErr {
    if stop.kind() == StopKind::Refused {
        return bad_value(stop);
    }
    let known = (stop.longest_found(), stop.upper_bound());
    Undecided::new_err((stop.to_string(), stop.kind().name(), known.0, known.1, stop.memory_needed()))
}

pub fn no_certificate(error: CertificateError) -> PyErr {
    match error.kind() {
        CertificateErrorKind::Stopped(stop) => undecided(*stop),
        CertificateErrorKind::File | CertificateErrorKind::NoChecker => PyOSError::new_err(error.to_string()),
        _ => bad_value(error),
    }
}

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn yes<T>(answer: Answer<T>) -> PyResult<T> {
    match answer {
        Answer::Yes(found) => Ok(found),
        Answer::No(reason) => Err(no_route(reason)),
        Answer::Unknown(stop) => Err(undecided(stop)),
    }
}

/// For questions whose no is a value, such as a count of 0.
pub fn decided<T>(answer: Answer<T>) -> PyResult<Option<T>> {
    match answer {
        Answer::Unknown(stop) => Err(undecided(stop)),
        answer => Ok(answer.yes()),
    }
}

/// The exception of an answer that is no yes, for the package to complete with what is known and raise.
pub fn refusal<T: Clone>(answer: &Answer<T>) -> Option<PyErr> {
    match answer {
        Answer::Yes(_) => None,
        other => yes(other.clone()).err(),
    }
}
