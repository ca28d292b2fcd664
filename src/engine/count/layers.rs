//! Layers of states, in which every route is exactly one path.

use std::ops::RangeInclusive;

use crate::engine::frontier::{Arc, CHOICES};

/// Paths begin in state 0 before the first layer, and end in the last state of the last.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub arcs: Vec<Arc>,
    pub states: usize,
    /// `None` where lengths are not told apart.
    pub lengths: Option<Growth>,
    /// A label for each state, if that and not the choice says what an arc into it does.
    pub labels: Vec<u32>,
}

impl Layer {
    #[inline(always)]
    pub fn gain(&self, arc: Arc) -> u32 {
        self.lengths.as_ref().map_or(0, |growth| growth.gain(arc.choice()))
    }

    /// What the arc does: the label of its state, or else its choice.
    pub fn label(&self, arc: Arc) -> u32 {
        self.labels.get(arc.to as usize).copied().unwrap_or(arc.choice().into())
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
