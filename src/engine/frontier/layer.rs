//! The arcs of one step of a sweep.

/// The `to` of an arc that completes a route.
pub(crate) const FINISHED: u32 = u32::MAX;

/// States are numbered in 26 bits.
pub(crate) const MOST_STATES: usize = 1 << 26;

/// One way from a state before a step to a state after it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arc {
    from_and_choice: u32,
    pub to: u32,
}

impl Arc {
    #[inline(always)]
    pub fn new(from: usize, choice: u8, to: u32) -> Self {
        Self { from_and_choice: (from as u32) << 6 | u32::from(choice), to }
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        (self.from_and_choice >> 6) as usize
    }

    /// Which of the step's edges it takes.
    #[inline(always)]
    pub fn choice(self) -> u8 {
        (self.from_and_choice & 63) as u8
    }
}

/// The arcs are ordered by `from`. Before the first step there is only state 0.
#[derive(Clone, Default)]
pub(crate) struct Layer {
    pub arcs: Vec<Arc>,
    /// How many states there are after the step.
    pub states: usize,
}
