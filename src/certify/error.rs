//! Why a certificate was not made, or not accepted.

use std::fmt;
use std::path::Path;

use crate::model::{Maze, Stop};

/// Why a certificate was not made, or not accepted.
#[derive(Clone, Debug)]
pub struct CertificateError {
    kind: CertificateErrorKind,
    message: String,
}

/// The kinds of [`CertificateError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CertificateErrorKind {
    /// The maze has moves or rules that a claim cannot state.
    Unsupported,
    /// A file could not be read or written.
    File,
    /// There is no `veripb` on the `PATH`.
    NoChecker,
    /// The claim does not hold for the maze, or VeriPB does not accept the proof.
    Rejected,
    /// A limit came before the verdict.
    Stopped(Stop),
}

impl CertificateError {
    pub(super) fn new(kind: CertificateErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(super) fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(CertificateErrorKind::File, format_args!("cannot {action} {}: {cause}", path.display()))
    }

    /// Refuses a maze whose routes no claim describes.
    pub(super) fn unless_supported(maze: &Maze) -> Result<(), Self> {
        let rules = maze.rules();
        let causes = [
            (maze.allows_revisits(), "revisits, slides, keys or broken walls"),
            (!maze.has_four_moves(), "another `move-set`, or `arrows`"),
            (maze.has_several_ends(), "several starts or goals"),
            (rules.is_loop(), "`loop`"),
            (rules.is_in_order(), "`in-order`"),
            (!rules.at_cells().is_empty(), "`at`"),
            (rules.most_steps().is_some(), "`max-steps`"),
        ];
        let Some((_, cause)) = causes.into_iter().find(|(applies, _)| *applies) else { return Ok(()) };
        let covered = "it covers the moves UDLR with thin walls, `via`, `all-cells` and free ends";
        Err(Self::new(
            CertificateErrorKind::Unsupported,
            format_args!("a `certificate` does not go with {cause}: {covered}"),
        ))
    }

    /// Which kind of error it is.
    pub fn kind(&self) -> &CertificateErrorKind {
        &self.kind
    }
}

impl From<Stop> for CertificateError {
    fn from(stop: Stop) -> Self {
        Self { message: stop.to_string(), kind: CertificateErrorKind::Stopped(stop) }
    }
}

impl fmt::Display for CertificateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CertificateError {}
