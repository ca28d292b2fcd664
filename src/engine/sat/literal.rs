//! Literals, and the trail of those that are true.

use crate::graph::NONE;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal(u32);

impl Literal {
    /// The literal that is true when the variable has that value.
    #[inline]
    pub fn new(variable: u32, value: bool) -> Self {
        Self(2 * variable + u32::from(value))
    }

    #[inline]
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    Clause(u32),
    Linear(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    /// Its place on the trail.
    pub place: u32,
    pub reason: Reason,
}

#[derive(Default)]
pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where each decision level after 0 begins.
    pub levels: Vec<usize>,
    /// How many of the literals have been propagated.
    pub propagated: usize,
    /// For each variable; it means nothing while that has no value.
    pub assignments: Vec<Assignment>,
    /// For each literal.
    is_true: Vec<bool>,
}

impl Trail {
    pub fn add_variable(&mut self) {
        self.assignments.push(Assignment { level: 0, place: NONE, reason: Reason::Decision });
        self.is_true.extend([false; 2]);
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        !(self.is_true(literal) | self.is_false(literal))
    }

    #[inline]
    pub fn of(&self, literal: Literal) -> Assignment {
        self.assignments[literal.variable()]
    }

    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.is_true[literal.index()] = true;
        self.assignments[literal.variable()] =
            Assignment { level: self.level(), place: self.literals.len() as u32, reason };
        self.literals.push(literal);
    }

    /// Takes back the last literal.
    #[inline]
    pub fn pop(&mut self) -> Literal {
        let literal = self.literals.pop().expect("the trail is not empty");
        self.is_true[literal.index()] = false;
        literal
    }
}
