//! Questions with revisits: shortest paths over states.

use crate::budget::Budget;
use crate::model::{Answer, Best, Count, Distances, Maze, Refusal, Stop};

/// What a least walk has least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Steps,
    Cost,
}

pub(crate) fn least(_maze: &Maze, _measure: Measure, _budget: &Budget) -> Best<f64> {
    Best::new(Answer::Unknown(Refusal::NotBuilt.into()), None, 0.0)
}

pub(crate) fn any(_maze: &Maze, _budget: &Budget) -> Answer {
    Answer::Unknown(Refusal::NotBuilt.into())
}

pub(crate) fn exact(_maze: &Maze, _steps: u64, _budget: &Budget) -> Answer {
    Answer::Unknown(Refusal::NotBuilt.into())
}

pub(crate) fn count(_maze: &Maze, _steps: u64, _modulus: Option<u64>, _budget: &Budget) -> Answer<Count> {
    Answer::Unknown(Refusal::NotBuilt.into())
}

pub(crate) fn richest(_maze: &Maze, _budget: &Budget) -> Best<u64> {
    Best::new(Answer::Unknown(Refusal::NotBuilt.into()), None, u64::MAX)
}

pub(crate) fn distances(_maze: &Maze, _budget: &Budget) -> Result<Distances, Stop> {
    Err(Refusal::NotBuilt.into())
}
