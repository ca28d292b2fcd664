//! The methods that count routes, and number them so that they can be drawn uniformly. The solver chooses among them.
//!
//! - [`narrow`] carries counts along the arcs of the frontier programme;
//! - [`dense`] sweeps an open board with one flat array;
//! - [`walks`] follows the route itself, when it has few steps to spare.
//!
//! All but the dense sweep make [`layers`] of states, which a [`diagram`] can keep.

mod cost;
mod dense;
mod diagram;
mod layers;
mod meter;
mod narrow;
mod narrow_cost;
mod residues;
mod rings;
mod values;
mod walks;
mod wanted;

pub(crate) use self::cost::Cost;
pub(crate) use self::dense::{DenseSweep, Grid};
pub(crate) use self::diagram::Diagram;
pub(crate) use self::meter::Meter;
pub(crate) use self::narrow::NarrowSweep;
pub(crate) use self::walks::Walks;
pub(crate) use self::wanted::{Counts, Wanted, most_bits, reduced};
