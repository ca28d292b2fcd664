//! Layers of states, in which every route is exactly one path.

use std::ops::RangeInclusive;

use crate::engine::frontier::CHOICES;

/// One way from a state of a layer to a state of the next.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    from_and_choice: u32,
    to: u32,
}

impl Hop {
    /// States are numbered below this.
    pub const STATES: usize = 1 << 26;

    /// Choices are numbered below this.
    pub const CHOICES: usize = 64;

    /// `choice` says which links the hop adds to the route.
    #[inline(always)]
    pub fn new(from: usize, choice: u8, to: usize) -> Self {
        Self { from_and_choice: (from as u32) << 6 | u32::from(choice), to: to as u32 }
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        (self.from_and_choice >> 6) as usize
    }

    #[inline(always)]
    pub fn choice(self) -> u8 {
        (self.from_and_choice & 63) as u8
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.to as usize
    }
}

/// Paths begin in state 0 before the first layer, and end in the last state of the last.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub hops: Vec<Hop>,
    pub states: usize,
    /// `None` where lengths are not told apart.
    pub lengths: Option<Growth>,
    /// A label for each state, if that and not the choice says what a hop into it does.
    pub labels: Vec<u32>,
}

impl Layer {
    #[inline(always)]
    pub fn gain(&self, hop: Hop) -> u32 {
        self.lengths.as_ref().map_or(0, |growth| growth.gain(hop.choice()))
    }

    /// What the hop does: the label of its state, or else its choice.
    pub fn label(&self, hop: Hop) -> u32 {
        self.labels.get(hop.to()).copied().unwrap_or(hop.choice().into())
    }
}

/// How the lengths change in a layer.
#[derive(Clone)]
pub(super) struct Growth {
    /// The steps that a choice adds.
    pub gains: [u32; CHOICES],
    /// The lengths so far that can still lead to a wanted one.
    pub useful: RangeInclusive<u32>,
    /// The lengths of one state agree in parity, because the colours of its open ends decide that. A free end, which
    /// may have either colour, spoils it.
    pub keeps_parity: bool,
}

impl Growth {
    #[inline(always)]
    pub fn gain(&self, choice: u8) -> u32 {
        self.gains[usize::from(choice)]
    }
}
