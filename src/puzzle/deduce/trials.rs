//! Trials: suppose one fact, and meet a contradiction by direct deductions (failed-literal probing).
//!
//! Every state that comes in has had its direct deductions made. Where the solution is known, it only saves work:
//! what is right never leads to a contradiction, so it need not be supposed.

use super::state::{Claim, State};
use crate::budget::{Budget, Halt, Lease};

/// The work that reasoning may still do, in ticks of about a nanosecond.
pub struct Effort {
    left: u64,
    unchecked: u64,
    budget: Budget,
}

impl Effort {
    pub fn new(ticks: u64, budget: &Budget) -> Self {
        Self { left: ticks, unchecked: 0, budget: budget.clone() }
    }

    pub fn spend(&mut self, ticks: u64) -> Result<(), Halt> {
        self.left = self.left.checked_sub(ticks).ok_or(Halt::GaveUp)?;
        self.unchecked += ticks;
        if self.unchecked >= 1 << 19 {
            self.unchecked = 0;
            self.budget.check()?;
        }
        Ok(())
    }
}

/// Claims that are yet to be supposed.
pub struct Pending {
    pub claims: Vec<Claim>,
    _memory: Lease,
}

impl Pending {
    /// Those of the undecided claims and their denials that are `wanted`. The former come out first.
    pub fn new<S: State>(state: &S, wanted: impl Fn(Claim) -> bool, effort: &Effort) -> Result<Self, Halt> {
        let memory = effort.budget.reserve((4 * size_of::<Claim>() * state.undecided()) as u64)?;
        let open = state.open_claims();
        let claims = open.iter().map(|&claim| !claim).chain(open.iter().copied()).filter(|&claim| wanted(claim));
        Ok(Self { claims: claims.collect(), _memory: memory })
    }

    /// Drops what `state` knows: supposing that would lead no further than `state` has come.
    pub fn drop_known(&mut self, state: &impl State, effort: &mut Effort) -> Result<(), Halt> {
        self.claims.retain(|&claim| !state.knows(claim));
        effort.spend(2 * self.claims.len() as u64)
    }
}

/// Up to `most` claims that one trial proves, and after which direct deductions finish the puzzle.
pub fn finishing<S: State>(state: &S, solved: &S, most: usize, effort: &mut Effort) -> Result<Vec<Claim>, Halt> {
    let mut pending = Pending::new(state, |claim| solved.knows(claim), effort)?;
    let (mut scratch, mut found) = (state.clone(), Vec::new());
    while found.len() < most
        && let Some(claim) = pending.claims.pop()
    {
        effort.spend(state.cost())?;
        scratch.suppose(state, claim);
        if !scratch.is_solved() {
            pending.drop_known(&scratch, effort)?;
        } else if !scratch.suppose(state, !claim) {
            found.push(claim);
        }
    }
    Ok(found)
}

/// Where trials lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved,
    Contradiction,
    /// No trial works.
    Stuck,
    /// A supposition led to another solution than the known one, which the state now is.
    Rival,
}

/// Makes trials for as long as any works.
pub fn exhaust<S: State>(state: &mut S, solved: Option<&S>, effort: &mut Effort) -> Result<Ending, Halt> {
    let (mut scratch, mut has_advanced) = (state.clone(), true);
    while std::mem::take(&mut has_advanced) {
        let mut pending = Pending::new(state, |claim| solved.is_none_or(|solved| !solved.knows(claim)), effort)?;
        while let Some(claim) = pending.claims.pop().filter(|_| !state.is_solved()) {
            if state.knows(claim) || state.knows(!claim) {
                continue;
            }
            effort.spend(state.cost())?;
            if !scratch.suppose(state, claim) {
                state.assume(!claim);
                if !state.deduce() {
                    return Ok(Ending::Contradiction);
                }
                has_advanced = true;
            } else if solved.is_some() && scratch.is_solved() {
                *state = scratch;
                return Ok(Ending::Rival);
            } else {
                pending.drop_known(&scratch, effort)?;
            }
        }
    }
    Ok(if state.is_solved() { Ending::Solved } else { Ending::Stuck })
}

/// A solution other than the known one, by trials inside trials to any depth.
pub fn other_solution<S: State>(state: &S, known: Option<&S>, effort: &mut Effort) -> Result<Option<S>, Halt> {
    // A branch that has left the known solution comes without it.
    let mut branches = vec![(state.clone(), known)];
    while let Some((mut state, known)) = branches.pop() {
        match exhaust(&mut state, known, effort)? {
            Ending::Rival => return Ok(Some(state)),
            Ending::Solved if known.is_none() => return Ok(Some(state)),
            Ending::Solved | Ending::Contradiction => {}
            Ending::Stuck => {
                let claim = state.open_claims().pop().expect("it is not solved");
                let right = if known.is_some_and(|known| known.knows(claim)) { claim } else { !claim };
                for (claim, known) in [(right, known), (!right, None)] {
                    let mut branch = state.clone();
                    if branch.suppose(&state, claim) {
                        branches.push((branch, known));
                    }
                }
            }
        }
    }
    Ok(None)
}
