//! Certificates: a claim in pseudo-Boolean form that describes the routes which an answer denies, and a proof for
//! VeriPB that it has no solution.
//!
//! [`log`] writes the two files. [`reduction`] proves what presolve does, [`cuts`] what the cutting planes and clause
//! learning leave as evidence, and [`refutation`] puts them together. [`verify`] shares no code with any of these.

mod certifier;
mod cuts;
mod denial;
mod error;
mod log;
mod reduction;
mod refutation;
mod verify;

pub use certifier::Certifier;
pub use denial::Denial;
pub use error::{CertificateError, CertificateErrorKind};
