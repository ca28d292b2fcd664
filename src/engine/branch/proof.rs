//! A bound on the length of a route from any multipliers of the rows, in exact arithmetic.
//!
//! Take each row times its multiplier out of the objective, and put it back as a variable of its own. The length is then
//! a sum of one term for each variable, and no term exceeds its value at the better of that variable's two bounds.
//! That holds whatever the multipliers are, so rounding in the simplex method can weaken the bound but not falsify it.

use super::simplex::Simplex;

/// Multipliers are rounded to multiples of one over this.
const UNIT: i128 = 1 << 30;

pub(super) struct Proof {
    /// In units, like `bound`: what the length gains from each variable.
    slopes: Vec<i128>,
    bound: i128,
}

impl Proof {
    pub fn of(simplex: &Simplex, steps: &[u32]) -> Self {
        let mut slopes: Vec<i128> = steps.iter().map(|&steps| i128::from(steps) * UNIT).collect();
        for (terms, multiplier) in simplex.rows().iter().zip(simplex.multipliers()) {
            let multiplier = i128::from((multiplier * UNIT as f64) as i64);
            if multiplier != 0 {
                terms
                    .iter()
                    .for_each(|&(edge, number)| slopes[edge as usize] -= multiplier * i128::from(number as i32));
            }
            slopes.push(multiplier);
        }
        let term =
            |(variable, &slope): (usize, &i128)| slope * i128::from(simplex.bounds(variable)[usize::from(slope > 0)]);
        Self { bound: slopes.iter().enumerate().map(term).sum(), slopes }
    }

    /// No route within the present bounds has more steps.
    pub fn bound(&self) -> u32 {
        (self.bound / UNIT).clamp(0, u32::MAX.into()) as u32
    }

    /// The bound at which the variable must be in any route of at least `steps` steps, if the other one loses too much.
    /// This is for variables that a route can have only at one of their bounds.
    pub fn forced(&self, variable: usize, bounds: [i32; 2], steps: u32) -> Option<i32> {
        let slope = self.slopes[variable];
        let loss = slope.abs() * i128::from(bounds[1] - bounds[0]);
        (loss > 0 && self.bound - loss < i128::from(steps) * UNIT).then_some(bounds[usize::from(slope > 0)])
    }
}
