//! A linear programme in which every variable has two bounds, maximised by the dual simplex method.
//!
//! The first variables are the edges; each row's sum is one more. With two bounds each, any basis can be made dual
//! feasible, so the method goes on from where it was after any change of rows, bounds or costs.
//!
//! Nothing computed here is trusted: it only proposes multipliers, from which [`super::proof`] derives a bound exactly.

use super::factors::{Entry, Factors, NOISE, gather};
use crate::budget::Budget;
use crate::model::Stop;

/// How far a value may be outside its bounds.
const OUTSIDE: f64 = 1e-6;
/// How far a reduced cost may have the wrong sign.
const WRONG_SIGN: f64 = 1e-9;
const LEAST_PIVOT: f64 = 1e-6;
const UPDATES_BETWEEN_FACTORISATIONS: u32 = 64;

/// `bounds[0] <= sum of terms <= bounds[1]`, all in whole numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    pub terms: Vec<Entry>,
    pub bounds: [i32; 2],
}

#[derive(Clone, Copy, Default)]
struct Variable {
    bounds: [f64; 2],
    value: f64,
    reduced_cost: f64,
    /// While it is basic, the squared length of its row of the inverse (steepest-edge pricing).
    norm: f64,
    is_basic: bool,
}

pub(super) enum Outcome {
    Optimal,
    /// The objective is below the cutoff, or there is no solution.
    CutOff,
    /// The work allowed is done.
    Unfinished,
}

#[derive(Default)]
pub(super) struct Simplex {
    costs: Vec<f64>,
    rows: Vec<Vec<Entry>>,
    variables: Vec<Variable>,
    /// Each variable's column. That of a row's sum is -1 in that row.
    columns: Vec<Vec<Entry>>,
    basis: Vec<u32>,
    /// For each place of the basis, how urgently its variable should leave.
    urgency: Vec<f64>,
    factors: Factors,
    /// Updates since the factorisation, or `None` if it is out of date.
    updates: Option<u32>,
    /// How far along the last row the multipliers should go, when that row has shown that there is no solution.
    ray: f64,
    /// A measure of the work done, in the time of an arc of the frontier programme.
    pub work: u64,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    /// Zero between uses.
    by_row: Vec<f64>,
    by_edge: Vec<f64>,
    /// The leaving variable's row of the inverse, and that times each column.
    inverse_row: Vec<Entry>,
    pivot_row: Vec<Entry>,
    pivot_column: Vec<Entry>,
    /// Variables that may enter, each with the step at which its reduced cost changes sign, and its pivot.
    candidates: Vec<(f64, u32, f64)>,
}

impl Simplex {
    /// Edges from 0 to 1, and no rows.
    pub fn new(edges: usize) -> Self {
        Self {
            costs: vec![0.0; edges],
            variables: vec![Variable { bounds: [0.0, 1.0], ..Variable::default() }; edges],
            columns: vec![Vec::new(); edges],
            ..Self::default()
        }
    }

    pub fn edges(&self) -> usize {
        self.costs.len()
    }

    pub fn rows(&self) -> &[Vec<Entry>] {
        &self.rows
    }

    pub fn value(&self, variable: usize) -> f64 {
        self.variables[variable].value
    }

    pub fn bounds(&self, variable: usize) -> [i32; 2] {
        self.variables[variable].bounds.map(|bound| bound as i32)
    }

    pub fn set_bounds(&mut self, variable: usize, bounds: [i32; 2]) {
        self.variables[variable].bounds = bounds.map(f64::from);
    }

    pub fn set_costs(&mut self, costs: Vec<f64>) {
        (self.costs, self.updates) = (costs, None);
    }

    pub fn objective(&self) -> f64 {
        self.costs.iter().zip(&self.variables).map(|(cost, variable)| cost * variable.value).sum()
    }

    /// The multiplier of each row.
    pub fn multipliers(&self) -> Vec<f64> {
        let mut multipliers: Vec<f64> = self.variables[self.edges()..].iter().map(|sum| sum.reduced_cost).collect();
        if self.ray != 0.0 {
            self.scratch.inverse_row.iter().for_each(|&(row, number)| multipliers[row as usize] += self.ray * number);
        }
        multipliers
    }

    /// Whether the row can be dropped without changing the solution.
    pub fn is_idle(&self, row: usize) -> bool {
        self.variables[self.edges() + row].is_basic
    }

    pub fn add_row(&mut self, Row { terms, bounds }: Row) {
        let row = self.rows.len() as u32;
        terms.iter().for_each(|&(edge, number)| self.columns[edge as usize].push((row, number)));
        self.basis.push(self.variables.len() as u32);
        self.variables.push(Variable {
            bounds: bounds.map(f64::from),
            norm: 1.0,
            is_basic: true,
            ..Variable::default()
        });
        self.columns.push(vec![(row, -1.0)]);
        self.rows.push(terms);
        self.updates = None;
    }

    /// Drops the rows that are not to be kept, which must be [idle](Self::is_idle).
    pub fn keep_rows(&mut self, keep: &[bool]) {
        let edges = self.edges();
        let mut kept = keep.iter();
        self.rows.retain(|_| kept.next() == Some(&true));
        let mut kept = std::iter::repeat_n(&true, edges).chain(keep);
        self.variables.retain(|_| kept.next() == Some(&true));
        self.columns.truncate(self.variables.len());
        self.columns[..edges].iter_mut().for_each(Vec::clear);
        for (row, terms) in (0..).zip(&self.rows) {
            terms.iter().for_each(|&(edge, number)| self.columns[edge as usize].push((row, number)));
        }
        self.basis =
            (0..).zip(&self.variables).filter(|(_, variable)| variable.is_basic).map(|(index, _)| index).collect();
        self.updates = None;
    }

    /// Pivots until an outcome, or until [`work`](Self::work) reaches `most_work`.
    pub fn solve(&mut self, cutoff: f64, most_work: u64, budget: &Budget) -> Result<Outcome, Stop> {
        self.ray = 0.0;
        if self.updates.is_some() {
            self.recompute_values();
        }
        for pivots in 0u64.. {
            if self.updates.is_none_or(|updates| updates >= UPDATES_BETWEEN_FACTORISATIONS) {
                self.refactorise();
            }
            if pivots % 8 == 0 {
                budget.check()?;
                if self.objective() < cutoff {
                    return Ok(Outcome::CutOff);
                }
                if self.work >= most_work {
                    break;
                }
            }
            let most = self.urgency.iter().fold(0, |most, urgency| most.max(urgency.to_bits() as i64));
            match self.urgency.iter().position(|urgency| urgency.to_bits() as i64 == most) {
                Some(place) if most > 0 => {
                    if !self.pivot(place) {
                        return Ok(Outcome::CutOff);
                    }
                }
                _ => return Ok(if self.objective() < cutoff { Outcome::CutOff } else { Outcome::Optimal }),
            }
        }
        Ok(Outcome::Unfinished)
    }

    fn refactorise(&mut self) {
        let (edges, size) = (self.edges(), self.rows.len());
        let pivot_rows = loop {
            match self.factors.reset(self.basis.iter().map(|&variable| &self.columns[variable as usize][..])) {
                Some(pivot_rows) => break pivot_rows,
                // Rounding has spoilt the basis. The sums alone always make one.
                None => {
                    self.basis = (edges as u32..(edges + size) as u32).collect();
                    for (index, variable) in self.variables.iter_mut().enumerate() {
                        (variable.is_basic, variable.norm) = (index >= edges, 1.0);
                    }
                }
            }
        };
        for (variable, row) in self.basis.clone().into_iter().zip(pivot_rows) {
            self.basis[row as usize] = variable;
        }
        self.scratch.by_row.resize(size, 0.0);
        self.scratch.by_edge.resize(edges, 0.0);
        self.urgency.resize(size, 0.0);
        self.updates = Some(0);

        let cost_of = |variable: usize| self.costs.get(variable).copied().unwrap_or(0.0);
        let mut multipliers: Vec<f64> = self.basis.iter().map(|&variable| cost_of(variable as usize)).collect();
        self.factors.row(&mut multipliers);
        for (index, (variable, column)) in self.variables.iter_mut().zip(&self.columns).enumerate() {
            let charged: f64 = column.iter().map(|&(row, number)| multipliers[row as usize] * number).sum();
            variable.reduced_cost = if variable.is_basic { 0.0 } else { cost_of(index) - charged };
        }
        self.work += 8 * size as u64;
        self.recompute_values();
    }

    /// Puts each variable outside the basis at the bound that its reduced cost asks for, and solves for the others.
    fn recompute_values(&mut self) {
        let Self { variables, basis, scratch: Scratch { by_row, .. }, .. } = self;
        for (variable, column) in variables.iter_mut().zip(&self.columns) {
            let [low, high] = variable.bounds;
            variable.value = match variable.reduced_cost {
                _ if variable.is_basic => 0.0,
                cost if cost.abs() > 10.0 * WRONG_SIGN => variable.bounds[usize::from(cost > 0.0)],
                _ => variable.bounds[usize::from(2.0 * variable.value > low + high)],
            };
            if variable.value != 0.0 {
                column.iter().for_each(|&(row, number)| by_row[row as usize] -= number * variable.value);
            }
        }
        self.factors.solve(by_row, |place, value| variables[basis[place as usize] as usize].value = value);
        for (urgency, &variable) in self.urgency.iter_mut().zip(&*basis) {
            *urgency = variables[variable as usize].urgency();
        }
        self.work += self.rows.len() as u64;
    }

    /// Sends the variable in that place of the basis to the bound that it is beyond. False if nothing can bring it there.
    fn pivot(&mut self, place: usize) -> bool {
        let leaving = self.basis[place] as usize;
        let excess = self.variables[leaving].excess();
        self.compute_pivot_row(place);
        let Some((entering, pivot)) = self.choose_entering(excess) else { return false };

        let Self { variables, basis, urgency, factors, scratch, .. } = self;
        let Scratch { by_row, inverse_row, pivot_row, pivot_column, candidates, .. } = scratch;
        self.columns[entering].iter().for_each(|&(row, number)| by_row[row as usize] = number);
        factors.column(by_row, pivot_column);
        let same_pivot = pivot_column.iter().find(|entry| entry.0 as usize == place).map_or(0.0, |entry| entry.1);
        if (same_pivot - pivot).abs() > 1e-6 * pivot.abs() && self.updates != Some(0) {
            self.updates = None;
            return true;
        }

        let dual_step = variables[entering].reduced_cost / pivot;
        pivot_row
            .iter()
            .for_each(|&(variable, number)| variables[variable as usize].reduced_cost -= dual_step * number);
        (variables[entering].reduced_cost, variables[leaving].reduced_cost) = (0.0, -dual_step);

        let bound = variables[leaving].bounds[usize::from(excess > 0.0)];
        if !candidates.is_empty() {
            for &(_, index, _) in &*candidates {
                let variable = &mut variables[index as usize];
                let change = variable.bounds[0] + variable.bounds[1] - 2.0 * variable.value;
                variable.value += change;
                self.columns[index as usize].iter().for_each(|&(row, number)| by_row[row as usize] += number * change);
            }
            factors.solve(by_row, |place, change| {
                let variable = &mut variables[basis[place as usize] as usize];
                variable.value -= change;
                urgency[place as usize] = variable.urgency();
            });
        }

        let norm: f64 = inverse_row.iter().map(|(_, number)| number * number).sum();
        let mut overlaps = std::mem::take(by_row);
        inverse_row.iter().for_each(|&(row, number)| overlaps[row as usize] = number);
        pivot_row.clear();
        factors.solve(&mut overlaps, |place, overlap| pivot_row.push((place, overlap)));
        pivot_row.iter().for_each(|&(place, overlap)| overlaps[place as usize] = overlap);
        let step = (variables[leaving].value - bound) / pivot;
        for &(other, number) in &*pivot_column {
            let (variable, ratio) = (&mut variables[basis[other as usize] as usize], number / pivot);
            variable.value -= step * number;
            variable.norm = (variable.norm + ratio * (ratio * norm - 2.0 * overlaps[other as usize])).max(1e-2);
            urgency[other as usize] = variable.urgency();
        }
        pivot_row.iter().for_each(|&(place, _)| overlaps[place as usize] = 0.0);
        *by_row = overlaps;

        (variables[leaving].value, variables[leaving].is_basic) = (bound, false);
        let variable = &mut variables[entering];
        (variable.value, variable.norm, variable.is_basic) =
            (variable.value + step, (norm / (pivot * pivot)).max(1e-2), true);
        (basis[place], urgency[place]) = (entering as u32, variable.urgency());
        factors.replace(place, pivot);
        self.updates = self.updates.map(|updates| updates + 1);
        self.work += (basis.len() / 4 + inverse_row.len() + pivot_column.len()) as u64;
        true
    }

    fn compute_pivot_row(&mut self, place: usize) {
        let Scratch { by_row, by_edge, inverse_row, pivot_row, .. } = &mut self.scratch;
        by_row[place] = 1.0;
        self.factors.row(by_row);
        gather(by_row, inverse_row);
        by_row.fill(0.0);
        for &(row, times) in &*inverse_row {
            self.rows[row as usize].iter().for_each(|&(edge, number)| by_edge[edge as usize] += times * number);
        }
        gather(by_edge, pivot_row);
        by_edge.fill(0.0);
        pivot_row.extend(inverse_row.iter().map(|&(row, times)| (by_edge.len() as u32 + row, -times)));
        pivot_row.retain(|&(variable, _)| !self.variables[variable as usize].is_basic);
    }

    /// The ratio test with long steps: variables are passed over, and go to their other bound, as long as that does
    /// not use up the excess. It leaves those among the candidates, and returns the one to enter with its pivot.
    fn choose_entering(&mut self, excess: f64) -> Option<(usize, f64)> {
        let Scratch { pivot_row, candidates, .. } = &mut self.scratch;
        candidates.clear();
        for &(index, pivot) in &*pivot_row {
            let Variable { bounds: [low, high], value, reduced_cost, .. } = self.variables[index as usize];
            let toward = if value == low { 1.0 } else { -1.0 };
            if low < high && toward * pivot * excess.signum() > LEAST_PIVOT {
                candidates.push(((-toward * reduced_cost).max(0.0) / pivot.abs(), index, pivot));
            }
        }
        let (mut left, mut passed, mut last_step) = (excess.abs(), 0, 0.0);
        while passed < candidates.len() {
            let rest = &mut candidates[passed..];
            // Of those that change sign at nearly the same step, the one with the largest pivot is the safest.
            let reach =
                rest.iter().map(|&(step, _, pivot)| step + WRONG_SIGN / pivot.abs()).fold(f64::INFINITY, f64::min);
            let (mut tied, mut best) = (0, (0, 0.0f64));
            for index in 0..rest.len() {
                let (step, variable, pivot) = rest[index];
                if step <= reach {
                    let [low, high] = self.variables[variable as usize].bounds;
                    left -= pivot.abs() * (high - low);
                    best = if pivot.abs() > best.1.abs() { (variable as usize, pivot) } else { best };
                    rest.swap(tied, index);
                    tied += 1;
                }
            }
            if left <= OUTSIDE / 2.0 {
                candidates.truncate(passed);
                return Some(best);
            }
            (passed, last_step) = (passed + tied.max(1), reach);
        }
        self.ray = -excess.signum() * (last_step + (self.objective().abs() + 1.0) / left.max(NOISE));
        None
    }
}

impl Variable {
    /// How far the value is above its upper bound, or below its lower one.
    #[inline(always)]
    fn excess(&self) -> f64 {
        self.value - self.value.max(self.bounds[0]).min(self.bounds[1])
    }

    #[inline(always)]
    fn urgency(&self) -> f64 {
        let excess = self.excess();
        if excess.abs() > OUTSIDE { excess * excess / self.norm } else { 0.0 }
    }
}
