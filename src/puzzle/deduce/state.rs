//! What trials need to know of a half-done puzzle, whatever its kind.

use super::fact::{Deduction, Fact};
use crate::puzzle::grid::Solution;

/// That the fact with this number is so, or is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub fact: u32,
    pub is_so: bool,
}

impl std::ops::Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_so: !self.is_so, ..self }
    }
}

/// Direct deductions are monotone: knowing more never hides one. So where they lead does not depend on their order.
pub trait State: Clone {
    /// Becomes a copy without allocating. Neither keeps a log.
    fn copy_from(&mut self, other: &Self);

    /// Whether the claim is known to be right.
    fn knows(&self, claim: Claim) -> bool;

    /// That each undecided fact is so.
    fn open_claims(&self) -> Vec<Claim>;

    /// How many facts are undecided.
    fn undecided(&self) -> usize;

    /// How much is left to draw or write; 0 once it is solved.
    fn unwritten(&self) -> usize;

    /// The work of one round of deductions, in ticks.
    fn cost(&self) -> u64;

    /// Takes a claim as given. Either it is right, or it is undecided and all direct deductions have been made.
    fn assume(&mut self, claim: Claim);

    /// Takes a whole solution as given.
    fn assume_solution(&mut self, solution: &Solution);

    /// Makes every direct deduction. Returns false at a contradiction.
    fn deduce(&mut self) -> bool;

    /// Once it is solved.
    fn solution(&self) -> Solution;

    /// `None` if the puzzle has no such fact.
    fn claim(&self, fact: Fact) -> Option<Claim>;

    fn fact(&self, claim: Claim) -> Fact;

    /// Logs the deductions from here on.
    fn start_log(&mut self);

    /// The logged deductions that were not told yet; after a contradiction, those that lead to it, and then itself.
    fn tell(&mut self) -> Vec<Deduction>;

    fn is_solved(&self) -> bool {
        self.unwritten() == 0
    }

    /// Becomes what follows from `base` and the claim. Returns false at a contradiction.
    fn suppose(&mut self, base: &Self, claim: Claim) -> bool {
        self.copy_from(base);
        self.assume(claim);
        self.deduce()
    }
}
