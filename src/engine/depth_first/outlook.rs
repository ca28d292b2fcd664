//! The tests of a partial route that take linear time: by distances around it, cut vertices, colours and forced links.

use crate::budget::Budget;
use crate::graph::{Blocks, Distances, FAR, NONE, Window};
use crate::instance::Instance;
use crate::model::Stop;
use crate::presolve::{Prefix, Tours, alternating};

/// A partial route.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub instance: &'a Instance,
    pub is_taken: &'a [bool],
    /// The first cell of a loop, or [`NONE`], and the last cell so far. Each has its closed sides, as bits.
    pub root: (u32, u16),
    pub head: (u32, u16),
}

impl Path<'_> {
    /// Whether the rest of the route may go from a cell by that side to the next.
    #[inline]
    pub fn is_open(&self, cell: u32, side: usize, next: u32) -> bool {
        (cell != self.head.0 || self.head.1 >> side & 1 == 0)
            && if next == self.root.0 { self.root.1 >> (side ^ 1) & 1 == 0 } else { !self.is_taken[next as usize] }
    }
}

pub(super) struct Outlook {
    distances: Distances,
    blocks: Blocks,
    /// The cells that the rest of the route may enter.
    cells: Vec<u32>,
    /// For each cell, how many of its links cannot be done without.
    claims: Vec<u8>,
}

impl Outlook {
    pub fn new(cells: usize, budget: &Budget) -> Result<Self, Stop> {
        let (distances, blocks) = (Distances::new(cells, budget)?, Blocks::new(cells, budget)?);
        Ok(Self { distances, blocks, cells: Vec::new(), claims: vec![0; cells] })
    }

    /// What the last test took.
    pub fn ticks(&self) -> u64 {
        50 * self.distances.reached.len() as u64
    }

    pub fn cells(&self) -> impl Iterator<Item = u32> + '_ {
        self.cells.iter().copied()
    }

    /// Whether the path may become a route with the `wanted` steps, and a bound on the steps of those that were left
    /// out for having more.
    pub fn judge(
        &mut self,
        path: Path,
        tours: &Tours,
        prefix: Prefix,
        wanted: Window,
        budget: &Budget,
    ) -> Result<(bool, u64), Stop> {
        let (Path { instance, head: (head, _), .. }, steps) = (path, u64::from(prefix.steps));
        let (last, left_out) = (if instance.is_loop { path.root.0 } else { instance.goal }, std::cell::Cell::new(FAR));
        let onward = |cell: u32, distance: u64| {
            let left_out = &left_out;
            let is_near = move |&(side, next): &(usize, u32)| {
                cell != last && path.is_open(cell, side, next) && {
                    let total = tours.steps_to(instance, last, next).saturating_add(steps + distance + 1);
                    left_out.set(left_out.get().min(if total > wanted.most { total } else { FAR }));
                    total <= wanted.most
                }
            };
            instance.moves(cell, false).filter(is_near).map(|(_, next)| (next, 1))
        };
        self.distances.search([head], NONE, onward, budget)?;
        let (distances, beyond) = (&self.distances, left_out.get());
        let steps_to = |named: u32| match distances.to[named as usize] {
            FAR if beyond < FAR => tours.steps_to(instance, named, head),
            distance => distance,
        };
        let total = tours.total_steps(instance, head, prefix, steps_to);
        self.cells.clear();
        if total > wanted.most {
            return Ok((false, beyond.min(total)));
        }

        // The rest of the route stays on the chain of blocks from the head to where it must stop.
        let links = |cell: u32| {
            let is_closed = move |own: u32, side: usize| {
                [path.root, path.head].iter().any(|end| end.0 == own && end.1 >> side & 1 == 1)
            };
            let is_link = move |&(side, next): &(usize, u32)| {
                distances.has_reached(next) && !is_closed(cell, side) && !is_closed(next, side ^ 1)
            };
            instance.sides(cell).filter(is_link).map(|(_, next)| next)
        };
        if last != NONE && !self.blocks.find_chain([head, last], links, budget)? {
            return Ok((false, beyond));
        }
        let is_usable = |&cell: &u32| last == NONE || self.blocks.block_of[cell as usize] != NONE;
        self.cells.extend(distances.reached[1..].iter().copied().filter(is_usable));

        let (mut usable, mut required) = ([0, 0], [0, 0]);
        for &cell in &self.cells {
            let colour = instance.colouring().map_or(0, |colours| usize::from(colours.of(cell) == colours.of(head)));
            usable[colour] += 1;
            required[colour] += u32::from(instance.is_required(cell) || cell == last);
        }
        let parities = (0..2).filter(|&parity| {
            last == NONE
                || instance.colouring().is_none_or(|colours| colours.of(head) ^ colours.of(last) == parity as usize)
        });
        let more = match instance.colouring() {
            Some(_) => parities
                .map(|parity| alternating(usable, required, parity))
                .filter(|more| !more.is_empty())
                .fold(Window::EMPTY, Window::hull),
            None => Window { least: required[0].into(), most: usable[0].into() },
        };
        let lacks_required = required[0] + required[1] < prefix.required_left + u32::from(instance.is_loop);
        if lacks_required || more.is_empty() || steps + more.most < total.max(wanted.least) {
            return Ok((false, beyond));
        } else if steps + more.least > wanted.most {
            return Ok((false, beyond.min(steps + more.least)));
        }

        // A required cell with two links takes both. A cell can give two, an end one, and one cell may be a free goal.
        self.cells
            .iter()
            .chain([&head])
            .for_each(|&cell| self.claims[cell as usize] = u8::from(cell == head || cell == last));
        let mut free_goals = usize::from(last == NONE);
        let has_room = self.cells.iter().filter(|&&cell| cell != last && instance.is_required(cell)).all(|&cell| {
            let may_be_last = last == NONE && instance.may_be_end(cell, 1);
            let neighbours = links(cell).filter(is_usable);
            if neighbours.clone().count() + usize::from(may_be_last) != 2 {
                return true;
            }
            let has_link = |next: u32| {
                self.claims[next as usize] += 1;
                self.claims[next as usize] <= 2
            };
            (!may_be_last || std::mem::take(&mut free_goals) == 1) && neighbours.into_iter().all(has_link)
        });
        Ok((has_room, beyond))
    }
}
