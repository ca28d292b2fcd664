//! A route with a free end has shorter ones within it.

use super::ledger::Aim;
use super::turn::{Engine, Turn};
use crate::budget::Halt;
use crate::graph::NONE;

/// It takes cells off the free ends of the longest route, for as long as they are not required.
pub(crate) struct Trim;

impl Engine for Trim {
    fn run(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let (instance, wanted) = (turn.instance(), turn.wanted());
        let may_trim = instance.free_ends() > 0 && instance.weights.are_steps() && !instance.has_chosen_ends();
        let target = match turn.aim {
            Aim::Exactly(_) | Aim::Heaviest => wanted.most,
            _ => wanted.least,
        };
        let first = if turn.aim == Aim::Lightest { 0 } else { u64::MAX };
        let route = turn.ledger.nearest(first).filter(|route| may_trim && route.weight > target).ok_or(Halt::GaveUp)?;
        let (mut cells, is_spare) = (&route.cells[..], |cell: &u32| !instance.is_required(*cell));
        while cells.len() as u64 > target + 1 {
            cells = match cells {
                [rest @ .., last] if instance.goal == NONE && is_spare(last) => rest,
                [first, rest @ ..] if instance.timed.is_empty() && is_spare(first) => rest,
                _ => break,
            };
        }
        let (least, most) = (cells.len() as u64 - 1, route.weight.min(turn.ledger.possible().most));
        if least < route.weight {
            turn.offer(cells.to_vec());
            (least..=most).for_each(|steps| turn.ledger.note(steps));
        }
        Ok(())
    }
}
