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
//! Around a free square that is the push of two steps; around a clump of walls, a detour of any length. The
//! ends stay, and so does the order of the cells that stay.

use crate::budget::{Budget, Lease};
use crate::graph::NONE;
use crate::instance::{EdgeSet, Instance};
use crate::model::Stop;
use crate::presolve::Faces;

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
    pub(super) instance: &'a Instance,
    pub(super) faces: &'a Faces,
    links: EdgeSet,
    first: u32,
    /// Whether a cell other than the ends is required.
    has_stops: bool,
    /// One more than there are faces: the last stands for no face, which spares a branch.
    contacts: Vec<Contact>,
    /// Every length that the route has had, as bits.
    pub lengths: Vec<u64>,
    _memory: Lease,
}

impl<'a> Flipper<'a> {
    pub fn new(instance: &'a Instance, faces: &'a Faces, route: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((2 * instance.cells() as usize + size_of::<Contact>() * faces.count()) as u64)?;
        let contact = |perimeter| Contact { stretches: 0, gain: perimeter, perimeter };
        let contacts = (0..faces.count()).map(|face| faces.around(face).len() as i32).chain([0]).map(contact).collect();
        let lengths = vec![0; instance.cells() as usize / 64 + 1];
        let (links, has_stops) = (EdgeSet::of(instance, []), instance.required().any(|cell| !instance.is_end(cell)));
        let mut flipper = Self { instance, faces, links, first: NONE, has_stops, contacts, lengths, _memory: memory };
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
    pub fn move_to(&mut self, route: &[u32], budget: &Budget) -> Result<(), Stop> {
        self.first = route[0];
        let route = EdgeSet::of(self.instance, self.instance.links_of(route));
        for cell in 0..route.sides.len() {
            budget.check_at(cell)?;
            while self.links.sides[cell] != route.sides[cell] {
                self.toggle(cell as u32, (self.links.sides[cell] ^ route.sides[cell]).trailing_zeros() as usize);
            }
        }
        self.note_length();
        Ok(())
    }

    /// Whether the route has ever had that many steps.
    pub fn has_had(&self, steps: u32) -> bool {
        self.lengths.get(steps as usize / 64).is_some_and(|word| word >> (steps % 64) & 1 == 1)
    }

    pub(super) fn note_length(&mut self) {
        self.lengths[self.links.steps as usize / 64] |= 1 << (self.links.steps % 64);
    }

    /// The cells of these links, or of some that it has had since it was last moved.
    pub fn route(&self, links: &EdgeSet) -> Vec<u32> {
        links.route(self.instance, self.first)
    }

    /// The steps that a flip across the face would gain, if it is possible.
    #[inline(always)]
    pub fn gain(&self, face: usize) -> Option<i32> {
        let Contact { stretches, gain, perimeter } = self.contacts[face];
        ((stretches == 1) & (gain != perimeter) && !(self.has_stops && self.holds_stop(face))).then_some(gain)
    }

    /// Whether a required cell lies within the route's stretch on the face, and so would be left.
    fn holds_stop(&self, face: usize) -> bool {
        self.faces.around(face).any(|(cell, side)| {
            let next = self.instance.beyond(cell, side);
            let onward = self.links.sides[next as usize] & !(1 << (side ^ 1));
            let is_on_face = || self.faces.beside[next as usize][onward.trailing_zeros() as usize] == face as u32;
            self.instance.is_required(next) && self.links.has(cell, side) && onward != 0 && is_on_face()
        })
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
        let next = self.links.toggle(self.instance, cell, side);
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
        let (instance, faces) = (self.instance, self.faces);
        faces.around(face).map(|(cell, side)| faces.beside[instance.beyond(cell, side) as usize][side ^ 1])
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
