//! The lightest and the heaviest route at once, where no moves lead round in a circle.

use super::turn::{Engine, Turn};
use crate::budget::Halt;
use crate::graph::Window;
use crate::model::Proof;

pub(crate) struct Acyclic;

impl Engine for Acyclic {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (instance, order) = (turn.instance(), turn.presolved.topological.as_ref().ok_or(Halt::GaveUp)?);
        for sign in [-1, 1] {
            let first = |cell| sign * instance.weights.beginning(cell) as i64;
            let path = order.best(instance, first, |cell, side| sign * instance.weights.entering(cell, side) as i64);
            let path = path.expect("presolve has found a path");
            match (instance.weight_of(&path), sign) {
                (weight, -1) => turn.ledger.refute(Window::below(weight), Proof::NoRoute),
                (bound, _) => turn.ledger.refute(Window::from(bound + 1), Proof::Searched { bound }),
            }
            turn.propose(path);
            turn.budget.check()?;
        }
        Ok(())
    }
}
