//! A first-order method for linear programmes: the primal-dual hybrid gradient of Chambolle and Pock with their diagonal
//! step sizes, reflected and anchored as in Lu and Yang's restarted Halpern iteration.
//!
//! An iteration takes linear time, and new rows need no new start. Unlike the simplex method it ends well inside the
//! optimal face, where open floor is a blur of halves that violates no cut, so few cuts are ever needed.

use crate::budget::Budget;
use crate::cpu;
use crate::model::Stop;

/// Rows are worked on in bundles of this many, of about one length, which keeps the loops predictable and in vectors.
const LANES: usize = 8;

/// Rows are sorted by length only within runs of this many, so that neighbours in the maze stay close in memory.
const RUN: usize = 4096;

/// `Σ coefficient · column ≥ least`, or `= least`.
pub(super) struct Row {
    pub terms: std::ops::Range<usize>,
    pub least: f32,
    pub is_equation: bool,
    pub multiplier: f32,
}

impl Row {
    /// Cuts without a multiplier mostly stay so, and a bundle of them adds nothing to the columns.
    fn rank(&self) -> (bool, usize) {
        (!self.is_equation && self.multiplier == 0.0, self.terms.len())
    }
}

/// Maximise `Σ gain · column` with every column from 0 to 1.
#[derive(Default)]
pub(super) struct Programme {
    pub gains: Vec<f32>,
    pub values: Vec<f32>,
    pub rows: Vec<Row>,
    pub terms: Vec<(u32, f32)>,
}

#[derive(Clone, Copy, Default)]
struct Bundle {
    length: usize,
    least: [f32; LANES],
    lowest: [f32; LANES],
    step: [f32; LANES],
    current: [f32; LANES],
    anchor: [f32; LANES],
    latest: [f32; LANES],
}

#[derive(Clone, Copy)]
struct Terms {
    columns: [u32; LANES],
    coefficients: [f32; LANES],
}

pub(super) struct Pdhg {
    gains: Vec<f32>,
    steps: Vec<f32>,
    current: Vec<f32>,
    anchor: Vec<f32>,
    /// The result of the last plain step, which unlike `current` is within its bounds.
    pub latest: Vec<f32>,
    reflected: Vec<f32>,
    /// Each column's gain plus what the rows add to it.
    reduced: Vec<f32>,
    bundles: Vec<Bundle>,
    terms: Vec<Terms>,
    /// The rows in the order of the bundles.
    order: Vec<u32>,
}

impl Pdhg {
    /// `dual_scale` is how far multipliers have to move, compared with columns.
    pub fn new(programme: Programme, dual_scale: f32) -> Self {
        let Programme { mut gains, mut values, rows, terms } = programme;
        // Padding refers to columns of its own, one for each lane.
        let padding = gains.len() as u32;
        gains.extend([0.0; LANES]);
        values.extend([0.0; LANES]);
        let mut order: Vec<u32> = (0..rows.len() as u32).collect();
        order.chunks_mut(RUN).for_each(|run| run.sort_by_key(|&row| rows[row as usize].rank()));

        let (mut loads, mut bundles, mut packed) = (vec![0.0f32; gains.len()], Vec::new(), Vec::new());
        for members in order.chunks(LANES) {
            let length = members.iter().map(|&row| rows[row as usize].terms.len()).max().unwrap_or(0);
            let (mut bundle, first) = (Bundle { length, ..Bundle::default() }, packed.len());
            let columns = std::array::from_fn(|lane| padding + lane as u32);
            packed.resize(first + length, Terms { columns, coefficients: [0.0; LANES] });
            for (lane, &row) in members.iter().enumerate() {
                let row = &rows[row as usize];
                let terms = &terms[row.terms.clone()];
                let sum: f32 = terms.iter().map(|term| term.1.abs()).sum();
                // A long row is scaled down, or it would shorten the steps of all its columns.
                let scale = (4.0 / terms.iter().map(|term| term.1 * term.1).sum::<f32>().max(4.0)).sqrt();
                for (slot, &(column, coefficient)) in packed[first..].iter_mut().zip(terms) {
                    (slot.columns[lane], slot.coefficients[lane]) = (column, coefficient);
                    loads[column as usize] += scale * coefficient.abs();
                }
                bundle.least[lane] = row.least;
                bundle.lowest[lane] = if row.is_equation { f32::NEG_INFINITY } else { 0.0 };
                bundle.step[lane] = dual_scale * scale / sum.max(1.0);
                bundle.latest[lane] = row.multiplier;
            }
            bundles.push(bundle);
        }
        let steps = loads.iter().map(|load| 1.0 / (dual_scale * load.max(1.0))).collect();
        let [current, anchor, reflected, reduced] = [(); 4].map(|()| values.clone());
        Self { gains, steps, current, anchor, latest: values, reflected, reduced, bundles, terms: packed, order }
    }

    /// The work of one iteration, in terms.
    pub fn size(&self) -> u64 {
        (LANES * self.terms.len() + self.gains.len()) as u64
    }

    /// Each row with its multiplier.
    pub fn multipliers(&self) -> impl Iterator<Item = (usize, f32)> + '_ {
        self.order.iter().map(|&row| row as usize).zip(self.bundles.iter().flat_map(|bundle| bundle.latest))
    }

    /// Anchors the iteration where it stands, and goes on from there.
    pub fn run(&mut self, iterations: u32, budget: &Budget) -> Result<(), Stop> {
        self.current.copy_from_slice(&self.latest);
        self.anchor.copy_from_slice(&self.latest);
        self.reduced.copy_from_slice(&self.gains);
        let mut terms = &self.terms[..];
        for bundle in &mut self.bundles {
            (bundle.current, bundle.anchor) = (bundle.latest, bundle.latest);
            scatter(terms.split_off(..bundle.length).unwrap_or_default(), bundle.current, &mut self.reduced);
        }
        let between_checks = (1 << 20) / self.size() as u32 + 1;
        for iteration in 1..=iterations {
            if iteration % between_checks == 0 {
                budget.check()?;
            }
            let pull = 1.0 / (iteration + 1) as f32;
            cpu::tuned(
                #[inline(always)]
                || {
                    self.step_columns(pull);
                    self.step_rows(pull);
                },
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn step_columns(&mut self, pull: f32) {
        let columns = self.gains.len();
        let (gains, steps, anchor) = (&self.gains[..columns], &self.steps[..columns], &self.anchor[..columns]);
        let (current, latest) = (&mut self.current[..columns], &mut self.latest[..columns]);
        let (reflected, reduced) = (&mut self.reflected[..columns], &mut self.reduced[..columns]);
        for column in 0..columns {
            let moved = current[column] + steps[column] * reduced[column];
            latest[column] = at_least(0.0, if moved < 1.0 { moved } else { 1.0 });
            reflected[column] = 2.0 * latest[column] - current[column];
            current[column] = flushed(reflected[column] + pull * (anchor[column] - reflected[column]));
            reduced[column] = gains[column];
        }
    }

    #[inline(always)]
    fn step_rows(&mut self, pull: f32) {
        let (mut rest, reflected, reduced) = (&self.terms[..], &self.reflected[..], &mut self.reduced[..]);
        for bundle in &mut self.bundles {
            let terms = rest.split_off(..bundle.length).unwrap_or_default();
            let mut shortfall = bundle.least;
            for Terms { columns, coefficients } in terms {
                let values = columns.map(|column| reflected[column as usize]);
                for lane in 0..LANES {
                    shortfall[lane] -= coefficients[lane] * values[lane];
                }
            }
            for (lane, shortfall) in shortfall.into_iter().enumerate() {
                let latest = at_least(bundle.lowest[lane], bundle.current[lane] + bundle.step[lane] * shortfall);
                let reflected = 2.0 * latest - bundle.current[lane];
                bundle.latest[lane] = latest;
                bundle.current[lane] = flushed(reflected + pull * (bundle.anchor[lane] - reflected));
            }
            if bundle.current != [0.0; LANES] {
                scatter(terms, bundle.current, reduced);
            }
        }
    }
}

#[inline(always)]
fn scatter(terms: &[Terms], multipliers: [f32; LANES], reduced: &mut [f32]) {
    for Terms { columns, coefficients } in terms {
        let shares: [f32; LANES] = std::array::from_fn(|lane| coefficients[lane] * multipliers[lane]);
        for lane in 0..LANES {
            reduced[columns[lane] as usize] += shares[lane];
        }
    }
}

/// `f32::max` also looks for NaN, which costs as much again.
#[inline(always)]
fn at_least(least: f32, value: f32) -> f32 {
    if value > least { value } else { least }
}

/// Values that fade away would end as subnormal numbers, which some processors are very slow with.
#[inline(always)]
fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}
