//! Moving a route across a face.
//!
//! ```text
//! o   o   o      o---o---o
//!     X      ->  |   X   |     where the route meets a face in one stretch of links, it can go round the other way
//! o   o   o      o   o   o
//!                |       |
//! o---o---o      o   o   o
//! ```
//!
//! Around a free square that is the push of two steps; around a clump of walls, a detour of any length.

use crate::budget::{Budget, Lease};
use crate::graph::{EdgeSet, Faces, Graph, NONE};
use crate::model::Stop;

/// How a route meets a face.
#[derive(Clone, Copy, Default)]
struct Contact {
    /// The route's cells on the face less its links there, which is the number of separate stretches.
    stretches: i32,
    /// The face's other links less the route's: the steps that a flip gains.
    gain: i32,
    perimeter: i32,
}

/// A route that knows which faces it can be flipped across.
pub(crate) struct Flipper<'a> {
    pub(super) graph: &'a Graph,
    pub(super) faces: &'a Faces,
    links: EdgeSet,
    /// One more than there are faces: the last stands for no face, which spares a branch.
    contacts: Vec<Contact>,
    /// Every length that the route has had, as bits.
    lengths: Vec<u64>,
    most_had: u32,
    _memory: Lease,
}

impl<'a> Flipper<'a> {
    pub fn new(graph: &'a Graph, faces: &'a Faces, route: &EdgeSet, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((2 * graph.cells() + size_of::<Contact>() * faces.count()) as u64)?;
        let contact = |perimeter| Contact { stretches: 0, gain: perimeter, perimeter };
        let contacts = (0..faces.count()).map(|face| faces.around(face).len() as i32).chain([0]).map(contact).collect();
        let lengths = vec![0; graph.cells() / 64 + 1];
        let mut flipper =
            Self { graph, faces, links: EdgeSet::empty(graph), contacts, lengths, most_had: 0, _memory: memory };
        flipper.move_to(route, budget)?;
        Ok(flipper)
    }

    pub fn edge_set(&self) -> &EdgeSet {
        &self.links
    }

    pub fn steps(&self) -> u32 {
        self.links.steps
    }

    /// Becomes another route. After a stop it is no route, and must be dropped.
    pub fn move_to(&mut self, route: &EdgeSet, budget: &Budget) -> Result<(), Stop> {
        for cell in 0..self.graph.cells() {
            budget.check_at(cell)?;
            while self.links.sides[cell] != route.sides[cell] {
                self.toggle(cell as u32, (self.links.sides[cell] ^ route.sides[cell]).trailing_zeros() as usize);
            }
        }
        self.verify();
        Ok(())
    }

    /// Whether the route has ever had that many steps.
    pub fn has_had(&self, steps: u32) -> bool {
        self.lengths.get(steps as usize / 64).is_some_and(|word| word >> (steps % 64) & 1 == 1)
    }

    /// The most steps that it has ever had.
    pub fn most_had(&self) -> u32 {
        self.most_had
    }

    fn note_length(&mut self) {
        self.most_had = self.most_had.max(self.links.steps);
        self.lengths[self.links.steps as usize / 64] |= 1 << (self.links.steps % 64);
    }

    /// Walks the whole route, after a change that was no flip.
    pub(super) fn verify(&mut self) {
        assert!(self.links.is_route(self.graph), "bug in mazewalk: a change broke the route");
        self.note_length();
    }

    /// The steps that a flip across the face would gain, if it is possible.
    #[inline(always)]
    pub fn gain(&self, face: usize) -> Option<i32> {
        let Contact { stretches, gain, perimeter } = self.contacts[face];
        ((stretches == 1) & (gain != perimeter)).then_some(gain)
    }

    /// Flips across a face that has a [`gain`](Self::gain).
    #[inline]
    pub fn flip(&mut self, face: usize) {
        let faces = self.faces;
        // This check reads only the links, not the counts. It proves that the result is a route again, so that every
        // length passed on the way is known to have one.
        let (cells, links) = faces.around(face).fold((0, 0), |(cells, links), (cell, side)| {
            (cells + u32::from(self.links.sides[cell as usize] != 0), links + u32::from(self.links.has(cell, side)))
        });
        assert!(links > 0 && cells == links + 1, "bug in mazewalk: a flip would break the route");
        for (cell, side) in faces.around(face) {
            self.toggle(cell, side);
        }
        self.note_length();
    }

    /// Adds or removes one link. The caller sees to it that a route results in the end.
    #[inline(always)]
    pub(super) fn toggle(&mut self, cell: u32, side: usize) {
        let next = self.links.toggle(self.graph, cell, side);
        let change = if self.links.has(cell, side) { 1 } else { -1 };
        let none = self.contacts.len() - 1;
        for (cell, side) in [(cell as usize, side), (next as usize, side ^ 1)] {
            let beside = self.faces.beside[cell].map(|face| (face as usize).min(none));
            self.contacts[beside[side]].gain -= 2 * change;
            self.contacts[beside[side]].stretches -= change;
            if self.links.sides[cell] & !(1 << side) == 0 {
                beside.into_iter().for_each(|face| self.contacts[face].stretches += change);
            }
        }
    }

    /// The faces that share a link with this one.
    pub(super) fn faces_next_to(&self, face: usize) -> impl Iterator<Item = u32> + use<'a> {
        let (graph, faces) = (self.graph, self.faces);
        faces.around(face).map(|(cell, side)| faces.beside[graph.next[cell as usize][side] as usize][side ^ 1])
    }

    /// [`spread`](Self::spread) from all faces.
    pub fn spread_everywhere(&mut self, target: u32, budget: &Budget) -> Result<(), Stop> {
        let faces = (0..self.faces.count() as u32).filter(|&face| self.gain(face as usize).is_some()).collect();
        self.spread(faces, target, budget)
    }

    /// Makes every flip that gains steps without passing `target`, starting with the `pending` faces and spreading.
    /// It takes time in proportion to the cells gained.
    pub(super) fn spread(&mut self, mut pending: Vec<u32>, target: u32, budget: &Budget) -> Result<(), Stop> {
        for step in 0.. {
            budget.check_at(step)?;
            let Some(face) = pending.pop().filter(|_| self.steps() < target) else { break };
            if face != NONE
                && self.gain(face as usize).is_some_and(|gain| gain > 0 && gain as u32 <= target - self.steps())
            {
                self.flip(face as usize);
                pending.extend(
                    self.faces_next_to(face as usize)
                        .filter(|&next| self.gain(next as usize).is_some_and(|gain| gain > 0)),
                );
            }
        }
        Ok(())
    }
}
