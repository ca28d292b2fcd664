//! Yes, no or unknown.

use std::fmt;

use super::{Reason, Refusal, Route};

/// The answer to a question about a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Answer<T = Route> {
    /// Yes, with what was asked for.
    Yes(T),
    /// No route of the kind asked for exists, for this reason.
    No(Reason),
    /// A limit or a cancellation came first.
    Unknown(Stop),
}

impl<T> Answer<T> {
    /// What a yes carries, if this is one.
    pub fn yes(self) -> Option<T> {
        match self {
            Self::Yes(found) => Some(found),
            _ => None,
        }
    }

    /// Lets engines be combined with `?`: a stop anywhere becomes unknown, and so can never become a no.
    pub(crate) fn unless_stopped(work: impl FnOnce() -> Result<Self, Stop>) -> Self {
        work().unwrap_or_else(Self::Unknown)
    }
}

/// What ended the work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopKind {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The cancel flag.
    Interrupt,
    /// The question has no meaning for that maze, as the longest route has none with revisits. No work was done.
    Refused,
}

impl StopKind {
    /// The word for it in JSON: `time`, `memory`, `interrupt` or `refused`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Interrupt => "interrupt",
            Self::Refused => "refused",
        }
    }
}

/// Why a question was left undecided. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    kind: StopKind,
    memory_needed: Option<u64>,
    known: Option<(u32, u32)>,
    refusal: Option<Refusal>,
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..Self::new(StopKind::Refused) }
    }
}

impl Stop {
    pub(crate) fn new(kind: StopKind) -> Self {
        Self { kind, memory_needed: None, known: None, refusal: None }
    }

    /// The memory limit, when it is known beforehand how many bytes the work would take.
    pub(crate) fn needing(bytes: u64) -> Self {
        Self { memory_needed: Some(bytes), ..Self::new(StopKind::Memory) }
    }

    pub(crate) fn knowing(self, longest_found: u32, upper_bound: u32) -> Self {
        Self { known: Some((longest_found, upper_bound)), ..self }
    }

    /// Which limit it was.
    pub fn kind(&self) -> StopKind {
        self.kind
    }

    /// Roughly how many bytes the work would need, if it was declined on an estimate.
    pub fn memory_needed(&self) -> Option<u64> {
        self.memory_needed
    }

    /// The steps of the longest route seen before the stop.
    pub fn longest_found(&self) -> Option<u64> {
        self.known.map(|(found, _)| found.into())
    }

    /// A number of steps that no route exceeds, as proven before the stop.
    pub fn upper_bound(&self) -> Option<u64> {
        self.known.map(|(_, bound)| bound.into())
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.memory_needed) {
            (StopKind::Time, _) => f.write_str("the time limit came first")?,
            (StopKind::Interrupt, _) => f.write_str("interrupted")?,
            (StopKind::Refused, _) => self.refusal.iter().try_for_each(|refusal| refusal.fmt(f))?,
            (StopKind::Memory, None) => f.write_str("the memory limit came first")?,
            (StopKind::Memory, Some(u64::MAX)) => f.write_str("it would need more than 16 EiB of memory")?,
            (StopKind::Memory, Some(bytes)) => {
                let power = (bytes.max(1).ilog2() / 10) as usize;
                let unit = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power];
                let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
                write!(f, "it would need about {amount:.1} {unit} of memory, which is over the limit")?;
            }
        }
        match self.known {
            Some((found, bound)) => write!(f, "; the longest route seen has {found} steps, and none has over {bound}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Stop {}
