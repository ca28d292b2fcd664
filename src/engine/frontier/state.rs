//! The transition: what passing one node does to the fragments that cross the frontier.

use std::hash::{BuildHasher, Hash};

use super::plan::{Step, choice_of};

/// The node in this slot has no edge yet.
const FREE: u32 = 0;
/// It can take no more edges.
const FULL: u32 = 1;
/// It needs one more edge, and its fragment leads to the start or the goal.
const END: u32 = 2;
/// `MATE + s`: it needs one more edge, and its fragment leads to the node in slot `s`.
const MATE: u32 = 3;

/// One of the values above for each slot.
pub(super) trait State: Clone + Eq + Hash {
    fn all_free(width: usize) -> Self;
    fn get(&self, slot: u32) -> u32;
    fn set(&mut self, slot: u32, value: u32);
    /// A hash whose high bits are good.
    fn scrambled(&self) -> u64;
    fn bytes(width: usize) -> usize;
}

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

macro_rules! packed_state {
    ($word:ty, $bits:literal, $fold:expr) => {
        impl State for $word {
            fn all_free(_: usize) -> Self {
                0
            }

            #[inline(always)]
            fn get(&self, slot: u32) -> u32 {
                (self >> ($bits * slot)) as u32 & ((1 << $bits) - 1)
            }

            #[inline(always)]
            fn set(&mut self, slot: u32, value: u32) {
                *self = *self & !(((1 << $bits) - 1) << ($bits * slot)) | Self::from(value) << ($bits * slot);
            }

            #[inline(always)]
            fn scrambled(&self) -> u64 {
                let word: u64 = $fold(*self);
                (word ^ word >> 29).wrapping_mul(GOLDEN)
            }

            fn bytes(_: usize) -> usize {
                size_of::<Self>()
            }
        }
    };
}

pub(super) const SLOTS_IN_U64: usize = 13;
pub(super) const SLOTS_IN_U128: usize = 25;
packed_state!(u64, 4, std::convert::identity);
packed_state!(u128, 5, |word: u128| word as u64 ^ ((word >> 64) as u64).wrapping_mul(GOLDEN));

/// For any width. It is of use only where pruning leaves few states.
impl State for Box<[u32]> {
    fn all_free(width: usize) -> Self {
        vec![FREE; width].into()
    }

    fn get(&self, slot: u32) -> u32 {
        self[slot as usize]
    }

    fn set(&mut self, slot: u32, value: u32) {
        self[slot as usize] = value;
    }

    fn scrambled(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(self).wrapping_mul(GOLDEN)
    }

    fn bytes(width: usize) -> usize {
        32 + 4 * width
    }
}

/// Calls `emit` for each way to pass the step's node, with the choice of exits and the next state, which is
/// `None` when the route is complete.
///
/// ```text
/// the node is FULL     it has one edge      it is FREE
///                        |                    
///   --o   take none      o--   take one       o   take none, or two:   o--
///     |                                                                |
/// ```
#[inline(always)]
pub(super) fn pass<S: State>(state: &S, step: &Step, width: usize, mut emit: impl FnMut(u8, Option<S>)) {
    let mut state = state.clone();
    let here = step.slot.map_or(if step.is_end { END } else { FREE }, |slot| state.get(slot));
    if let Some(slot) = step.slot {
        state.set(slot, FREE);
    }
    let exits = step.exits();
    for exit in exits.iter().filter(|exit| exit.brings_end) {
        state.set(exit.slot, END);
    }

    if here == FULL || here == FREE && !step.is_required {
        settle(state.clone(), step, 0, &mut emit);
    }
    for (first, exit) in exits.iter().enumerate() {
        if here == FULL {
            break;
        }
        let mut state = state.clone();
        let Some(far) = attach(&mut state, exit.slot) else { continue };
        if here != FREE {
            // An edge to the fragment's own other end closes a loop.
            if here != MATE + exit.slot {
                join(state, [here, far], step, width, choice_of(first), &mut emit);
            } else if step.closes {
                finish(&state, step, width, choice_of(first), &mut emit);
            }
            continue;
        }
        for (second, other) in exits.iter().enumerate().skip(first + 1) {
            let (mut state, both) = (state.clone(), choice_of(second) + 1 + first as u8);
            if far != MATE + other.slot {
                if let Some(other_far) = attach(&mut state, other.slot) {
                    join(state, [far, other_far], step, width, both, &mut emit);
                }
            } else if step.closes {
                state.set(other.slot, FULL);
                finish(&state, step, width, both, &mut emit);
            }
        }
    }
}

/// Gives the node in `slot` an edge if it can take one, and returns the far end of what the edge is now joined to.
#[inline(always)]
fn attach<S: State>(state: &mut S, slot: u32) -> Option<u32> {
    match state.get(slot) {
        FULL => None,
        FREE => Some(MATE + slot),
        far => {
            state.set(slot, FULL);
            Some(far)
        }
    }
}

/// Makes the two far ends those of one fragment.
#[inline(always)]
fn join<S: State>(
    mut state: S,
    [a, b]: [u32; 2],
    step: &Step,
    width: usize,
    choice: u8,
    emit: &mut impl FnMut(u8, Option<S>),
) {
    if a == END && b == END {
        return finish(&state, step, width, choice, emit);
    }
    for (end, other) in [(a, b), (b, a)] {
        if end != END {
            state.set(end - MATE, other);
        }
    }
    settle(state, step, choice, emit);
}

/// The route is whole, so no other fragment, and no required node that is still free, could become part of it.
#[inline(always)]
fn finish<S: State>(state: &S, step: &Step, width: usize, choice: u8, emit: &mut impl FnMut(u8, Option<S>)) {
    let is_settled = |slot: u32| match state.get(slot) {
        FREE => step.required_slots.unbounded_shr(slot) & 1 == 0,
        value => value == FULL,
    };
    if step.may_finish && (0..width as u32).all(is_settled) {
        emit(choice, None);
    }
}

/// A free node with fewer than two edges left is as good as full, and an open end with none left is stuck. So is a
/// free node that is required. A hub that is still open is one more edge for every node.
#[inline(always)]
fn settle<S: State>(mut state: S, step: &Step, choice: u8, emit: &mut impl FnMut(u8, Option<S>)) {
    let is_open = |slot: u8| u8::from(step.hubs > slot && state.get(slot.into()) != FULL);
    let open_hubs = if step.hubs == 0 { 0 } else { is_open(0) + is_open(1) };
    for exit in step.exits().iter().filter(|exit| exit.edges_left + open_hubs < 2) {
        match state.get(exit.slot) {
            FREE if exit.is_required => return,
            FREE => state.set(exit.slot, FULL),
            END.. if exit.edges_left + open_hubs == 0 => return,
            _ => {}
        }
    }
    emit(choice, Some(state));
}
