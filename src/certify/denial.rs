//! What a certificate proves.

use std::fmt;

/// The names of a certificate's two files.
pub(super) const CLAIM: &str = "claim.opb";
pub(super) const PROOF: &str = "proof.pbp";

/// The routes that a certificate shows not to exist. It prints as that statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Denial {
    /// There is no route at all.
    Every,
    /// None has this many steps.
    Exactly(u64),
    /// None has this many steps or more.
    AtLeast(u64),
    /// None has this many steps or fewer. It is -1 where the shortest route has no steps.
    AtMost(i64),
}

impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |steps: i128| if steps == 1 { "" } else { "s" };
        match *self {
            Self::Every => f.write_str("there is no route"),
            Self::Exactly(steps) => write!(f, "no route has exactly {steps} step{}", plural(steps.into())),
            Self::AtLeast(steps) => write!(f, "no route has {steps} step{} or more", plural(steps.into())),
            Self::AtMost(steps) => write!(f, "no route has {steps} step{} or fewer", plural(steps.into())),
        }
    }
}
