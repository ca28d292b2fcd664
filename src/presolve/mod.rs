//! What linear time tells about an instance: the cells that routes can use, their blocks, and bounds on the steps.

mod acyclic;
mod colours;
mod corridors;
mod faces;
mod modulus;
#[cfg(test)]
mod tests;
mod tours;
mod usable;

use std::cell::OnceCell;

pub(crate) use self::acyclic::Topological;
pub(crate) use self::colours::alternating;
pub(crate) use self::corridors::Corridors;
pub(crate) use self::faces::Faces;
pub(crate) use self::tours::{Prefix, Tours};
use crate::budget::Budget;
use crate::graph::{Blocks, Window};
use crate::instance::{Instance, Measure, Vicinity};
use crate::model::{Conflict, Maze, Plane, Proof, Stop};

/// An instance that no cheap argument refutes. What only some engines need is made when one asks.
pub(crate) struct Presolved {
    /// Only the cells that a route may have.
    pub instance: Instance,
    /// The chain between fixed ends, and else all blocks.
    pub blocks: Blocks,
    /// It holds the steps of every route.
    pub steps: Window,
    /// Whether they all have the parity of `steps.least`.
    pub has_parity: bool,
    /// Why none has more.
    pub too_long: Proof,
    pub topological: Option<Topological>,
    faces: OnceCell<Option<Faces>>,
    tours: OnceCell<Tours>,
}

/// What was asked for, or why there is no route.
pub(crate) type Refutable<T> = Result<Result<T, Proof>, Stop>;

impl Presolved {
    /// The presolved instance of a maze. With a `radius`, it need only have the routes of at most that many steps.
    pub fn of(maze: &Maze, measure: Measure, radius: Option<u64>, budget: &Budget) -> Refutable<Self> {
        // A route through half of the cells could reach nearly any, so measuring their distances would not pay.
        let radius = radius.into_iter().chain(maze.rules().most_steps()).min();
        let radius = radius.filter(|&steps| steps < maze.open().count() / 2);
        let near = radius.map(|steps| Vicinity::within(maze, steps, budget)).transpose()?.flatten();
        Self::on(maze, near.as_ref().map_or(maze.open(), |near| &near.cells), measure, radius, budget)
    }

    /// The same for the routes on some `cells`.
    pub fn on(maze: &Maze, cells: &Plane, measure: Measure, radius: Option<u64>, budget: &Budget) -> Refutable<Self> {
        let usable = match Instance::of(maze, cells, measure, budget)? {
            Ok(whole) => usable::usable(whole, radius, budget)?,
            Err(conflict) => Err(conflict),
        };
        let topological = usable.as_ref().map_or(Ok(None), |(instance, _)| Topological::of(instance, budget))?;
        let presolved = usable.and_then(|(instance, blocks)| {
            let (mut steps, has_parity) = colours::steps(&instance, &blocks)?;
            let mut too_long = match steps.most {
                most if instance.is_loop => Proof::Conflict(Conflict::TooManySteps { most: most as u32 }),
                bound if bound < instance.steps_through_all() => Proof::Colours { bound },
                _ => Proof::TooFewCells { cells: instance.cells().into() },
            };
            if let Some(order) = &topological {
                let path = |sign| order.best(&instance, |_| 0, |_, _| sign).ok_or(Conflict::NoWayBack);
                let [least, bound] = [path(-1)?, path(1)?].map(|path| instance.steps_of(&path));
                (steps, too_long) = (steps.within(Window { least, most: bound }), Proof::Searched { bound });
            }
            if let Some(most) = maze.rules().most_steps().filter(|&most| most < steps.most) {
                (steps.most, too_long) = (most, Proof::Conflict(Conflict::StepLimit { most }));
                if steps.is_empty() {
                    return Err(Conflict::NoneWithin { most });
                }
            }
            let (faces, tours) = Default::default();
            Ok(Self { instance, blocks, steps, has_parity, too_long, topological, faces, tours })
        });
        // What holds for the cells within the radius need not hold for the maze.
        Ok(presolved.map_err(|conflict| Proof::Conflict(radius.map_or(conflict, |most| Conflict::NoneWithin { most }))))
    }

    /// A modulus by which the steps of all routes agree, or 0 if they are all equal, and a number with that residue.
    pub fn modulus(&self, budget: &Budget) -> Result<(u64, u64), Stop> {
        if self.instance.has_fixed_ends() && self.steps.least < self.steps.most {
            return modulus::modulus(&self.instance, &self.blocks, budget);
        }
        Ok((1 + u64::from(self.has_parity), self.steps.least))
    }

    /// The faces, if no two links cross.
    pub fn faces(&self, budget: &Budget) -> Result<Option<&Faces>, Stop> {
        if self.faces.get().is_none() {
            _ = self.faces.set(Faces::of(&self.instance, &self.blocks, budget)?);
        }
        Ok(self.faces.get().and_then(Option::as_ref))
    }

    pub fn tours(&self, budget: &Budget) -> Result<&Tours, Stop> {
        if let Some(tours) = self.tours.get() {
            return Ok(tours);
        }
        let tours = Tours::new(&self.instance, self.steps, self.has_parity, budget)?;
        Ok(self.tours.get_or_init(|| tours))
    }
}
