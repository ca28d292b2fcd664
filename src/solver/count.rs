//! How many routes there are.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU64;

use num_bigint::BigUint;

use super::Solver;
use crate::engine::count::{Counts, Lengths, Question};
use crate::model::{Answer, Maze, Proof};

/// A number of routes, of any size, or its residue. It prints in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The number in base 256, lowest byte first, for any type of big integer to take.
    ///
    /// ```
    /// assert_eq!(mazewalk::Count::from(258).to_le_bytes(), [2, 1]);
    /// ```
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// A count as an engine keeps it, where a multiple of the modulus is not yet 0.
    fn new(count: BigUint, modulus: Option<NonZeroU64>) -> Self {
        Self(match modulus {
            Some(modulus) => count % modulus.get(),
            None => count,
        })
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number of routes of each length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountsByLength {
    counts: BTreeMap<u64, Count>,
    total: Count,
}

impl CountsByLength {
    /// The steps and the count of each length that has a route, from the shortest up.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, &Count)> + ExactSizeIterator + Clone {
        self.counts.iter().map(|(&steps, count)| (steps, count))
    }

    /// The count for that many steps, if there is such a route.
    pub fn get(&self, steps: u64) -> Option<&Count> {
        self.counts.get(&steps)
    }

    /// The count for all lengths together.
    pub fn total(&self) -> &Count {
        &self.total
    }
}

impl Solver {
    /// How many routes there are; with `steps`, how many of exactly that length. If there are none, the answer is a no.
    ///
    /// What is not expected to fit in the memory limit is declined at once, with
    /// [the size that it would need](crate::Stop::memory_needed).
    ///
    /// ```
    /// use mazewalk::{Count, Maze, Solver};
    ///
    /// let maze = Maze::new(4, 4)?;
    /// assert_eq!(Solver::new().count(&maze, None).yes(), Some(Count::from(184)));
    /// assert_eq!(Solver::new().count(&maze, Some(6)).yes(), Some(Count::from(20)));
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn count(&self, maze: &Maze, steps: Option<u64>) -> Answer<Count> {
        self.count_together(maze, steps, None)
    }

    /// The remainder of [`count`](Self::count) by `modulus`, which takes less time than the whole number.
    ///
    /// The answer is a yes whenever there is a route, even if the remainder is 0.
    pub fn count_modulo(&self, maze: &Maze, steps: Option<u64>, modulus: NonZeroU64) -> Answer<Count> {
        self.count_together(maze, steps, Some(modulus))
    }

    /// How many routes there are of each length.
    ///
    /// ```
    /// use mazewalk::{Maze, Solver};
    ///
    /// let counts = Solver::new().count_by_length(&Maze::new(3, 3)?).yes().unwrap();
    /// let lines: Vec<String> = counts.iter().map(|(steps, count)| format!("{steps}: {count}")).collect();
    /// assert_eq!(lines, ["4: 6", "6: 4", "8: 2"]);
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn count_by_length(&self, maze: &Maze) -> Answer<CountsByLength> {
        self.count_apart(maze, None)
    }

    /// The remainders of [`count_by_length`](Self::count_by_length) by `modulus`.
    ///
    /// Every length that has a route is listed, even if its remainder is 0.
    pub fn count_by_length_modulo(&self, maze: &Maze, modulus: NonZeroU64) -> Answer<CountsByLength> {
        self.count_apart(maze, Some(modulus))
    }

    fn count_together(&self, maze: &Maze, steps: Option<u64>, modulus: Option<NonZeroU64>) -> Answer<Count> {
        let lengths = steps.map_or(Lengths::Together, Lengths::Only);
        self.counts(maze, lengths, modulus, |counts| Count::new(counts.into_values().sum(), modulus))
    }

    fn count_apart(&self, maze: &Maze, modulus: Option<NonZeroU64>) -> Answer<CountsByLength> {
        self.counts(maze, Lengths::Apart, modulus, |counts| CountsByLength {
            total: Count::new(counts.values().sum(), modulus),
            counts: counts.into_iter().map(|(steps, count)| (steps, Count::new(count, modulus))).collect(),
        })
    }

    fn counts<T>(
        &self,
        maze: &Maze,
        lengths: Lengths,
        modulus: Option<NonZeroU64>,
        finish: impl FnOnce(Counts) -> T,
    ) -> Answer<T> {
        let budget = self.limits.start();
        Answer::unless_stopped(|| {
            let counts = match Question::new(maze, lengths, &budget)? {
                Ok(question) => question.count(modulus.map(u64::from), &budget)?,
                Err(proof) => return Ok(Answer::No(proof.into())),
            };
            Ok(match lengths {
                Lengths::Only(steps) if counts.is_empty() => Answer::No(Proof::Exhausted { steps }.into()),
                _ => Answer::Yes(finish(counts)),
            })
        })
    }
}
