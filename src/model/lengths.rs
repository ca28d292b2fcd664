//! The answer about all lengths, kept and printed as ranges.

use std::fmt;

use super::Answer;

/// What is known about the lengths that have a route. A length that is neither found nor undecided has none.
///
/// It prints as ranges, such as `26 to 134, even` or `12; 132 to 260, every 4th`, then a line of the undecided if any are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Lengths {
    answer: Answer<()>,
    found: Vec<Run>,
    undecided: Vec<Run>,
}

impl Lengths {
    pub(crate) fn new(answer: Answer<()>, found: Vec<Run>, undecided: Vec<Run>) -> Self {
        Self { answer, found, undecided }
    }

    /// Yes once every length is decided, no if the goal cannot be reached, or unknown.
    pub fn answer(&self) -> &Answer<()> {
        &self.answer
    }

    /// The lengths that have a route, ascending.
    pub fn found(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.found.iter().flat_map(|run| run.lengths()).map(u64::from)
    }

    /// The lengths that a limit left open, ascending.
    pub fn undecided(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.undecided.iter().flat_map(|run| run.lengths()).map(u64::from)
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |runs: &[Run]| runs.iter().map(Run::to_string).collect::<Vec<_>>().join("; ");
        f.write_str(&if self.found.is_empty() { "none".to_owned() } else { list(&self.found) })?;
        if self.undecided.is_empty() { Ok(()) } else { write!(f, "\nundecided: {}", list(&self.undecided)) }
    }
}

/// `first`, `first + stride` and so on up to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub first: u32,
    pub last: u32,
    pub stride: u32,
}

impl Run {
    /// The run from `first` as far as `most` allows, if that is any.
    pub fn span(first: u32, most: u32, stride: u32) -> Vec<Self> {
        most.checked_sub(first).map(|span| Self { first, last: most - span % stride, stride }).into_iter().collect()
    }

    pub fn lengths(self) -> impl Iterator<Item = u32> + Clone {
        (self.first..=self.last).step_by(self.stride as usize)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last, stride } = *self;
        let ordinal = match (stride % 100 / 10, stride % 10) {
            (0 | 2.., 1) => "st",
            (0 | 2.., 2) => "nd",
            (0 | 2.., 3) => "rd",
            _ => "th",
        };
        match stride {
            _ if first == last => write!(f, "{first}"),
            _ if first + stride == last => write!(f, "{first}; {last}"),
            1 => write!(f, "{first} to {last}"),
            2 => write!(f, "{first} to {last}, {}", if first % 2 == 0 { "even" } else { "odd" }),
            _ => write!(f, "{first} to {last}, every {stride}{ordinal}"),
        }
    }
}

/// Ascending lengths as runs. Two lengths make a run only if a third continues it.
pub(crate) fn runs(lengths: impl Iterator<Item = u32>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for length in lengths {
        match &mut runs[..] {
            [.., run] if run.first < run.last && length - run.last == run.stride => run.last = length,
            [.., a, b] if a.first == a.last && b.first == b.last && b.first - a.first == length - b.first => {
                *a = Run { first: a.first, last: length, stride: length - b.first };
                runs.pop();
            }
            _ => runs.push(Run { first: length, last: length, stride: 1 }),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_never_cover_a_gap() {
        let text = |found: &[u32]| Lengths::new(Answer::Yes(()), runs(found.iter().copied()), Vec::new()).to_string();
        assert_eq!(text(&[26, 28, 30, 32]), "26 to 32, even");
        assert_eq!(text(&[3, 7, 11, 13, 15, 17, 21]), "3 to 11, every 4th; 13 to 17, odd; 21");
        assert_eq!(text(&[2, 24, 46, 50, 52]), "2 to 46, every 22nd; 50; 52");
        assert_eq!(text(&[0, 1, 2, 5, 8, 11]), "0 to 2; 5 to 11, every 3rd");
        assert_eq!(text(&[]), "none");
    }
}
