//! The cells that a route can use, and how long that lets it be.

use super::bits::{BLACK, first};
use crate::model::Board;

impl Board {
    #[inline(always)]
    pub(super) fn ends(&self) -> u64 {
        self.start | self.goal
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, cells: u64) {
        self.open &= cells;
        self.links = self.links.within(cells);
    }

    /// Keeps only the cells that lie on some route. The start and the goal must be joined to all the cells.
    ///
    /// A route that passed a cut cell into a part holding neither end could leave only by that cell again.
    #[inline(always)]
    pub(super) fn keep_block(&mut self) {
        loop {
            let through = self.links.touched_twice() | self.ends();
            if self.open & !through == 0 {
                break;
            }
            self.keep(through);
        }
        let mut suspects = self.links.narrows();
        while suspects != 0 {
            let cut = first(suspects);
            let kept = self.links.within(!cut).flood(self.ends() & !cut) | cut;
            self.keep(kept);
            suspects &= kept & !cut;
        }
    }

    /// A route alternates colours, so it is over when either runs out. The bound has the parity of the routes.
    #[inline(always)]
    pub(super) fn colour_bound(&self) -> u32 {
        let own = if self.start & BLACK != 0 { BLACK } else { !BLACK };
        let (same, other) = ((self.open & own).count_ones(), (self.open & !own).count_ones());
        if self.goal & own != 0 { 2 * other.min(same - 1) } else { 2 * other.min(same) - 1 }
    }
}
