//! Linear inequalities that every cycle keeps, and the losses that a dual solution makes of them.

use super::weighted::Graph;

/// `Σ coefficient · element ≥ least`, where an element counts 1 if the cycle has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inequality {
    /// Each element with its coefficient, ascending.
    pub terms: Vec<(u32, i32)>,
    pub least: i32,
    /// For a cycle, the slack is a multiple of this.
    pub unit: i32,
}

impl Inequality {
    /// Adds up the terms of each element.
    pub fn new(mut terms: Vec<(u32, i32)>, least: i32, unit: i32) -> Self {
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        terms.retain(|term| term.1 != 0);
        Self { terms, least, unit }
    }

    /// By how much a fractional point exceeds the least.
    pub fn slack_at(&self, point: &[f32]) -> f32 {
        let sum = self.terms.iter().map(|&(element, coefficient)| coefficient as f32 * point[element as usize]);
        sum.sum::<f32>() - self.least as f32
    }

    /// By how much a set of elements exceeds the least.
    pub fn slack(&self, has: impl Fn(u32) -> bool) -> i32 {
        self.terms.iter().filter(|term| has(term.0)).map(|term| term.1).sum::<i32>() - self.least
    }
}

/// The weight of a cycle, written as an upper bound less terms that are never negative:
///
/// `SCALE · weight = bound - Σ element_loss - Σ multiplier · slack`
///
/// The identity is exact, in integers, whatever the multipliers are. So rounding errors in the search for good
/// multipliers can weaken the bound, but never make it wrong.
#[derive(Clone, Debug)]
pub(crate) struct Losses {
    pub bound: i64,
    /// For each element: if positive, the loss of leaving it out; if negative, minus the loss of having it. A required
    /// element has 0.
    pub reduced: Vec<i64>,
    /// Inequalities with their multipliers, which are not negative.
    pub cuts: Vec<(Inequality, i64)>,
    /// Each element with each cut that has it, ascending.
    memberships: Vec<(u32, u32)>,
    is_in_cut: Vec<bool>,
}

impl Losses {
    /// One step. Small fractions, which good multipliers mostly are, are exact in it.
    pub const SCALE: i64 = 720 << 7;

    /// The Lagrangian relaxation with these multipliers: one for each node's equation `edges = 2 · node`, and the cuts'.
    pub fn new(graph: &Graph, potentials: &[i64], cuts: Vec<(Inequality, i64)>) -> Self {
        let edges = graph.edges.iter().zip(&graph.weights).map(|(ends, &weight)| {
            i64::from(weight) * Self::SCALE - potentials[ends[0] as usize] - potentials[ends[1] as usize]
        });
        let mut reduced: Vec<i64> = edges.chain(potentials.iter().map(|potential| 2 * potential)).collect();
        let mut bound = 0;
        for (cut, multiplier) in &cuts {
            assert!(*multiplier >= 0, "bug in mazewalk: a cut has a negative multiplier");
            bound -= multiplier * i64::from(cut.least);
            for &(element, coefficient) in &cut.terms {
                reduced[element as usize] += multiplier * i64::from(coefficient);
            }
        }
        for (reduced, &is_required) in reduced.iter_mut().zip(&graph.required) {
            bound += if is_required { std::mem::take(reduced) } else { (*reduced).max(0) };
        }
        let mut memberships: Vec<(u32, u32)> = (0..)
            .zip(&cuts)
            .flat_map(|(number, (cut, _))| cut.terms.iter().map(move |term| (term.0, number)))
            .collect();
        memberships.sort_unstable();
        let mut is_in_cut = vec![false; reduced.len()];
        memberships.iter().for_each(|&(element, _)| is_in_cut[element as usize] = true);
        Self { bound, reduced, cuts, memberships, is_in_cut }
    }

    /// The numbers of the cuts that have any of the elements, ascending.
    pub fn cuts_with(&self, elements: impl Iterator<Item = u32>) -> Vec<u32> {
        let of_element = |element: u32| {
            let first = self.memberships.partition_point(|membership| membership.0 < element);
            self.memberships[first..].iter().take_while(move |membership| membership.0 == element)
        };
        let memberships = elements.filter(|&element| self.is_in_cut[element as usize]).flat_map(of_element);
        let mut numbers: Vec<u32> = memberships.map(|membership| membership.1).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The most that a cycle of at least `floor` can lose. It is negative if there is no such cycle.
    pub fn allowance(&self, floor: u32) -> i64 {
        self.bound - i64::from(floor) * Self::SCALE
    }

    /// The loss of having the element, or of not having it.
    #[inline]
    pub fn of_element(&self, element: u32, has: bool) -> i64 {
        let reduced = self.reduced[element as usize];
        if has { -reduced } else { reduced }.max(0)
    }
}
