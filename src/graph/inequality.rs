//! Linear inequalities that every cycle keeps, and the losses that a dual solution makes of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::weighted::Graph;

/// `Σ coefficient · element ≥ least`, where an element counts 1 if the cycle has it.
#[derive(Clone, Debug)]
pub(crate) struct Inequality {
    /// Each element with its coefficient, ascending.
    pub terms: Vec<(u32, i32)>,
    pub least: i32,
    /// For a cycle, the slack is a multiple of this.
    pub unit: i32,
    pub evidence: Evidence,
}

/// Why every cycle keeps an inequality. Two with the same terms are the same, whatever their evidence.
#[derive(Clone, Debug)]
pub(crate) enum Evidence {
    /// It follows from the bounds of an element, or from the degree of one node.
    Bound,
    /// Its edges part its node from the root.
    Subtour,
    /// A cycle crosses the boundary of a set of nodes an even number of times.
    Blossom,
    /// The core is kept only for a certificate.
    Core(Option<Arc<Core>>),
}

/// Inequalities that no cycle keeps all without slack, as a search of some nodes has shown.
#[derive(Debug)]
pub(crate) struct Core {
    pub members: Vec<Inequality>,
    /// The nodes, and the cuts that the search was given.
    pub neighbourhood: Arc<(Vec<u32>, Vec<Inequality>)>,
}

impl PartialEq for Inequality {
    fn eq(&self, other: &Self) -> bool {
        (self.least, self.unit, &self.terms) == (other.least, other.unit, &other.terms)
    }
}

impl Eq for Inequality {}

impl Hash for Inequality {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.hash(state);
    }
}

impl Inequality {
    /// Adds up the terms of each element.
    pub fn new(mut terms: Vec<(u32, i32)>, least: i32, evidence: Evidence) -> Self {
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        terms.retain(|term| term.1 != 0);
        Self { terms, least, unit: 2 - i32::from(matches!(evidence, Evidence::Bound)), evidence }
    }

    /// That a cycle with the node crosses the boundary twice.
    pub fn subtour(boundary: impl Iterator<Item = u32>, node_element: u32) -> Self {
        Self::new(boundary.map(|edge| (edge, 1)).chain([(node_element, -2)]).collect(), 0, Evidence::Subtour)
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
    pub potentials: Vec<i64>,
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
    pub fn new(graph: &Graph, potentials: Vec<i64>, cuts: Vec<(Inequality, i64)>) -> Self {
        let edges = graph.edges.iter().zip(&graph.weights).map(|(ends, &weight)| {
            i64::from(graph.sign() * weight as i32) * Self::SCALE
                - potentials[ends[0] as usize]
                - potentials[ends[1] as usize]
        });
        let mut reduced: Vec<i64> = edges.chain(potentials.iter().map(|potential| 2 * potential)).collect();
        let mut bound = i64::from(graph.ceiling.unwrap_or(0)) * Self::SCALE;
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
        Self { bound, reduced, potentials, cuts, memberships, is_in_cut }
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
