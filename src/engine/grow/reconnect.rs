//! Moving a short stretch of the route to another place, which keeps its length and every cell on it.
//!
//! ```text
//! --o---o---o   o--      --o   o---o   o--      --o   o---o---o--
//!           |   |    ->    |   |   |   |    ->    |   |
//! --o---o---o   o--      --o   o---o   o--      --o   o---o---o--
//! ```
//!
//! Swapping the two links of a square for its other two cuts off a loop. A second swap, elsewhere along the loop, takes
//! it in again.
//!
//! Flips alone cannot change the order in which a dense route passes its cells. With this, the cells that it leaves out
//! can wander until two of them meet and are taken in.

use super::Flipper;
use crate::graph::NONE;

/// The longest loop that is looked for.
const LONGEST_LOOP: usize = 96;

/// A link, as a cell and the side it is left by.
type Link = (u32, usize);

/// Scratch for [`Flipper::reconnect`].
pub(super) struct Loop {
    walks: [[Link; LONGEST_LOOP]; 2],
    exits: Vec<(Link, usize)>,
}

impl Default for Loop {
    fn default() -> Self {
        Self { walks: [[(0, 0); LONGEST_LOOP]; 2], exits: Vec::new() }
    }
}

impl Flipper<'_> {
    /// The cell at which a link of the route begins that lies parallel to this one across a free square.
    #[inline(always)]
    fn parallel(&self, (cell, side): Link, across: usize) -> Option<u32> {
        let next = &self.graph.next;
        let (other, end) = (next[cell as usize][across], next[cell as usize][side]);
        let is_apart = other != NONE && !self.edge_set().has(cell, across) && !self.edge_set().has(end, across);
        (is_apart && self.edge_set().has(other, side) && next[end as usize][across] != NONE).then_some(other)
    }

    /// Exchanges the two links of a square that the route has for the two that it has not.
    #[inline]
    fn swap(&mut self, (cell, side): Link, across: usize) {
        let [other, end] = [across, side].map(|side| self.graph.next[cell as usize][side]);
        for (cell, side) in [(cell, side), (other, side), (cell, across), (end, across)] {
            self.toggle(cell, side);
        }
    }

    /// Tries to cut off a loop at the square `across` from a link of the route, and to take it in at the square that
    /// `pick` chooses from those that can. Returns the number of links walked.
    #[inline]
    pub(super) fn reconnect(&mut self, link: Link, across: usize, scratch: &mut Loop, pick: u32) -> usize {
        let (graph, (cell, side)) = (self.graph, link);
        let Some(other) = self.parallel(link, across) else { return 0 };
        // The loop is on one side of the square or on the other. Both are followed at once, since one is the whole route.
        let mut heads = [(cell, side), (graph.next[cell as usize][side], side ^ 1)];
        let homes = [other, graph.next[other as usize][side]];
        let closed = (0..LONGEST_LOOP).find_map(|step| {
            for (walk, (cell, behind)) in heads.iter_mut().enumerate() {
                let onward = self.edge_set().sides[*cell as usize] & !(1 << *behind);
                if onward == 0 || *cell == homes[1 - walk] {
                    return Some(Err(step));
                }
                let side = onward.trailing_zeros() as usize;
                scratch.walks[walk][step] = (*cell, side);
                (*cell, *behind) = (graph.next[*cell as usize][side], side ^ 1);
                if *cell == homes[walk] {
                    return Some(Ok((walk, step + 1)));
                }
            }
            None
        });
        let (walk, links) = match closed.unwrap_or(Err(LONGEST_LOOP)) {
            Ok((walk, steps)) => (walk, &scratch.walks[walk][..steps]),
            Err(steps) => return steps,
        };

        let cells = links.iter().map(|link| link.0).chain([homes[walk]]);
        cells.clone().for_each(|cell| self.marks[cell as usize] = true);
        scratch.exits.clear();
        for &(from, along) in links {
            for beside in [along ^ 2, along ^ 3] {
                let Some(facing) = self.parallel((from, along), beside) else { continue };
                // With both its cells off the loop, the facing link is on the route, and is none of those swapped away.
                if !self.marks[facing as usize] && !self.marks[graph.next[facing as usize][along] as usize] {
                    scratch.exits.push(((from, along), beside));
                }
            }
        }
        cells.for_each(|cell| self.marks[cell as usize] = false);
        if let Some(&(exit, beside)) =
            scratch.exits.get(((u64::from(pick) * scratch.exits.len() as u64) >> 32) as usize)
        {
            self.swap(link, across);
            self.swap(exit, beside);
        }
        2 * links.len() + 16
    }
}
