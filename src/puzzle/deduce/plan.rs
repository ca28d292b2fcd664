//! Which trials to show a person: few, short, and each of use. The choice never changes how far they get.

use super::state::{Claim, State};
use super::trials::{Effort, Pending, finishing};
use crate::budget::Halt;

/// The ticks that may go into choosing each trial, and into weeding out the useless ones at the end.
const CHOOSING: u64 = 1_000_000;
const WEEDING: u64 = 200_000_000;

/// The claims to prove, in order, for as long as trials work. It is one, if one can finish the puzzle.
pub fn trials<S: State>(start: &S, solved: &S, effort: &mut Effort) -> Result<Vec<Claim>, Halt> {
    let (choices, mut scratch) = ((CHOOSING / start.cost()).clamp(4, 200) as usize, start.clone());
    let left_at_contradiction = |&claim: &Claim| {
        scratch.suppose(start, !claim);
        scratch.unwritten()
    };
    if let Some(claim) = finishing(start, solved, choices, effort)?.into_iter().max_by_key(left_at_contradiction) {
        return Ok(vec![claim]);
    }

    let (mut state, mut claims, mut known) = (start.clone(), Vec::new(), usize::MAX);
    while std::mem::replace(&mut known, claims.len()) != claims.len() {
        let mut pending = Pending::new(&state, |claim| !solved.knows(claim), effort)?;
        while let Some(claim) = most_telling(&state, &mut pending, choices, effort)? {
            state.assume(claim);
            state.deduce();
            claims.push(claim);
        }
    }

    let mut allowance = WEEDING;
    for index in (0..claims.len()).rev() {
        let (is_useless, trials) = can_do_without(start, &claims, index);
        if is_useless {
            claims.remove(index);
        }
        effort.spend(trials * start.cost())?;
        let Some(left) = allowance.checked_sub(trials * start.cost()) else { break };
        allowance = left;
    }
    Ok(claims)
}

/// Of the next trials that work, the claim of the one that decides the most for its length. The others stay pending.
fn most_telling<S: State>(
    state: &S,
    pending: &mut Pending,
    choices: usize,
    effort: &mut Effort,
) -> Result<Option<Claim>, Halt> {
    let (mut scratch, mut working, undecided) = (state.clone(), Vec::new(), state.undecided());
    while working.len() < choices
        && let Some(claim) = pending.claims.pop()
    {
        if state.knows(!claim) {
            continue;
        }
        effort.spend(2 * state.cost())?;
        if scratch.suppose(state, claim) {
            pending.drop_known(&scratch, effort)?;
        } else {
            let length = state.unwritten() - scratch.unwritten();
            scratch.suppose(state, !claim);
            working.push((1000 * (undecided - scratch.undecided()) / (length + 4), claim));
        }
    }
    pending.claims.extend(working.iter().rev().map(|&(_, claim)| claim));
    Ok(working.into_iter().max_by_key(|&(worth, _)| worth).map(|(_, claim)| !claim))
}

/// Whether the later trials work without that one, up to where they show its claim too; and how many were made.
fn can_do_without<S: State>(start: &S, claims: &[Claim], index: usize) -> (bool, u64) {
    let (mut state, mut scratch, mut trials) = (start.clone(), start.clone(), 4);
    claims[..index].iter().for_each(|&claim| state.assume(claim));
    state.deduce();
    for &claim in &claims[index + 1..] {
        if state.knows(claims[index]) || !state.knows(claim) && scratch.suppose(&state, !claim) {
            break;
        } else if !state.knows(claim) {
            state.assume(claim);
            state.deduce();
            trials += 2;
        }
    }
    (state.knows(claims[index]), trials)
}
