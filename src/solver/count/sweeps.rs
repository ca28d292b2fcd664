//! The narrow and the dense sweep of each part, and the choice between the two.

use super::decomposition::{Decomposition, Part};
use crate::budget::{Budget, Halt, Lease, if_affordable};
use crate::engine::count::{Cost, Counts, DenseSweep, Grid, Meter, NarrowSweep};
use crate::graph::{Lattice, NONE};
use crate::model::Stop;

/// With fewer junctions the frontier programme is over before a dense sweep is planned.
const FEWEST_JUNCTIONS_FOR_DENSE: usize = 40;

/// Nanoseconds past which a sampler searches for no order. It is fixed because the order decides what a seed gives.
const AFFORDABLE_FOR_SAMPLES: f64 = 1e11;

/// Going through a diagram forward and backward takes about this many times a count.
const PASSES_BY_CELL: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Count,
    ByCell,
    /// The choice of method decides what a seed gives, so limits must not change it: they may only stop it.
    Sample,
}

/// The parts, each with its sweeps.
pub(super) struct Schedule {
    pub decomposition: Decomposition,
    pub sweeps: Vec<Sweeps>,
    pub cost: Cost,
}

pub(super) struct Sweeps {
    pub narrow: Option<NarrowSweep>,
    pub dense: Option<Box<Dense>>,
    /// That of the better one, for the purpose.
    cost: Cost,
}

pub(super) struct Dense {
    pub sweep: DenseSweep,
    /// The place of the grid's first cell.
    pub corner: [u32; 2],
    _memory: Lease,
}

impl Schedule {
    /// More time than `affordable` nanoseconds would not be spent on a part.
    pub fn new(decomposition: Decomposition, purpose: Purpose, affordable: f64, budget: &Budget) -> Result<Self, Stop> {
        let sweeps = decomposition.parts.iter().map(|part| Sweeps::new(part, purpose, affordable, budget));
        let sweeps = sweeps.collect::<Result<Vec<_>, _>>()?;
        let together = if purpose == Purpose::Sample { Cost::beside } else { Cost::then };
        let cost = sweeps.iter().map(|sweeps| sweeps.cost).fold(Cost::default(), together);
        Ok(Self { decomposition, sweeps, cost })
    }

    /// Each part with its sweeps and its share of the progress.
    pub fn parts<'a>(&'a self, meter: Meter<'a>) -> impl Iterator<Item = (&'a Part, &'a Sweeps, Meter<'a>)> {
        let (mut done, total) = (0.0, self.cost.nanoseconds);
        self.decomposition.parts.iter().zip(&self.sweeps).map(move |(part, sweeps)| {
            let time = sweeps.cost.nanoseconds;
            done += time;
            (part, sweeps, if total.is_finite() { meter.part(done - time, time, total) } else { meter })
        })
    }
}

impl Sweeps {
    fn new(part: &Part, purpose: Purpose, affordable: f64, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.free_memory();
        let dense = if purpose == Purpose::Sample { None } else { Dense::new(part, budget)?.map(Box::new) };
        let dense_cost = dense.as_ref().map_or(Cost::ENDLESS, |dense| dense.cost(part, purpose, budget));
        let affordable = affordable.min(match purpose {
            Purpose::Sample => AFFORDABLE_FOR_SAMPLES,
            _ if dense_cost.fits(memory) => dense_cost.nanoseconds,
            // A layer that fills the memory takes about a nanosecond a byte, and most layers are far smaller.
            _ => memory as f64 * part.cells.len() as f64 / 4.0,
        });
        let narrow = NarrowSweep::new(&part.instance, &part.wanted, affordable, budget)?;
        let cost = std::cmp::min_by(narrow_cost(narrow.as_ref(), purpose), dense_cost, |one, other| {
            one.compare(other, memory)
        });
        Ok(Self { narrow, dense, cost })
    }

    /// The narrow sweep, or the refusal of a part that is too wide to have one.
    pub fn narrow(&self) -> Result<&NarrowSweep, Stop> {
        self.narrow.as_ref().ok_or(Cost::ENDLESS.declined())
    }

    pub fn count(&self, part: &Part, allowance: f64, meter: Meter) -> Result<Counts, Halt> {
        let narrow = |allowance| self.narrow()?.count(&part.wanted, allowance, meter);
        self.run(part, Purpose::Count, allowance, meter.budget, narrow, |dense| dense.sweep.count(&part.wanted, meter))
    }

    /// The outcome of the better sweep. It gives up after about `allowance` nanoseconds.
    pub fn run<T>(
        &self,
        part: &Part,
        purpose: Purpose,
        allowance: f64,
        budget: &Budget,
        by_narrow: impl FnOnce(f64) -> Result<T, Halt>,
        by_dense: impl FnOnce(&Dense) -> Result<T, Stop>,
    ) -> Result<T, Halt> {
        let memory = budget.free_memory();
        let dense = self.dense.as_ref().map(|dense| (dense, dense.cost(part, purpose, budget)));
        let Some((dense, cost)) = dense.filter(|(_, cost)| cost.fits(memory) && cost.nanoseconds <= allowance) else {
            return by_narrow(allowance);
        };
        // Only the dense cost is sure, so it caps what a wrong guess about the other can waste.
        if narrow_cost(self.narrow.as_ref(), purpose).compare(&cost, memory).is_le()
            && let Some(outcome) = if_affordable(by_narrow(cost.nanoseconds))?
        {
            return Ok(outcome);
        }
        Ok(by_dense(dense)?)
    }
}

fn narrow_cost(narrow: Option<&NarrowSweep>, purpose: Purpose) -> Cost {
    let Some(narrow) = narrow else { return Cost::ENDLESS };
    match purpose {
        Purpose::Count => narrow.cost,
        Purpose::ByCell => Cost { nanoseconds: PASSES_BY_CELL * narrow.cost.nanoseconds, ..narrow.cost_of_diagram },
        Purpose::Sample => narrow.cost_of_diagram,
    }
}

impl Dense {
    /// `None` if the part has rules that the dense sweep does not know, or is too small or too wide for it.
    fn new(part: &Part, budget: &Budget) -> Result<Option<Self>, Stop> {
        let instance = &part.instance;
        let mut junctions = (0..instance.cells()).filter(|&cell| instance.sides(cell).count() > 2);
        let is_plain = instance.lattice == Lattice::Square && !instance.is_directed() && !instance.is_ordered();
        if !is_plain || instance.free_ends() > 0 || junctions.nth(FEWEST_JUNCTIONS_FOR_DENSE - 1).is_none() {
            return Ok(None);
        }
        let along = |axis: usize| instance.places.iter().map(move |place| place[axis]);
        let corner = [0, 1].map(|axis| along(axis).fold(u32::MAX, u32::min));
        let [rows, columns] = [0, 1].map(|axis| (along(axis).fold(0, u32::max) - corner[axis]) as usize + 1);
        let memory = budget.reserve(Grid::BYTES_PER_ROW * rows.max(columns) as u64);
        let (Ok(memory), ..=Grid::MAX_WIDTH) = (memory, rows.min(columns)) else { return Ok(None) };

        let at = |cell: u32| [0, 1].map(|axis| (instance.places[cell as usize][axis] - corner[axis]) as usize);
        let mut grid = Grid::new([rows, columns], (instance.start != NONE).then(|| instance.ends().map(at)));
        for cell in 0..instance.cells() {
            budget.check_at(cell as usize)?;
            instance.sides(cell).filter(|&(_, next)| next > cell).for_each(|(_, next)| grid.link(at(cell), at(next)));
        }
        instance.required().for_each(|cell| grid.require(at(cell)));
        Ok(DenseSweep::new(&grid, &part.wanted, budget)?.map(|sweep| Self { sweep, corner, _memory: memory }))
    }

    fn cost(&self, part: &Part, purpose: Purpose, budget: &Budget) -> Cost {
        if purpose == Purpose::ByCell {
            self.sweep.cost_by_cell(&part.wanted, budget.threads())
        } else {
            self.sweep.cost
        }
    }
}
