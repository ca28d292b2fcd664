//! The faces of a planar instance: the rings of links around each free square and each clump of walls.
//!
//! Each block is traced by itself. In a block no cell comes twice on a face, so every face is a simple loop.

use crate::budget::{Budget, Lease};
use crate::graph::{Blocks, Lattice, NONE};
use crate::instance::Instance;
use crate::model::Stop;

/// The side that is a left turn from each side.
const LEFT: [usize; 4] = [2, 3, 1, 0];

pub(crate) struct Faces {
    /// The face to the left of the link on each side of each cell. A link that is a block by itself has none.
    pub beside: Vec<[u32; 4]>,
    /// The links of all faces, each as `4 * cell + side`.
    links: Vec<u32>,
    offsets: Vec<u32>,
    _memory: Lease,
}

impl Faces {
    /// There are none where links cross.
    pub(super) fn of(instance: &Instance, blocks: &Blocks, budget: &Budget) -> Result<Option<Self>, Stop> {
        if instance.lattice != Lattice::Square {
            return Ok(None);
        }
        let cells = instance.cells() as usize;
        let memory = budget.reserve(36 * cells as u64)?;
        let mut faces = Self {
            beside: vec![[NONE; 4]; cells],
            links: Vec::with_capacity(4 * cells),
            offsets: Vec::with_capacity(cells + 2),
            _memory: memory,
        };
        faces.offsets.push(0);
        for first in 0..instance.cells() {
            budget.check_at(first as usize)?;
            for (first_side, second) in instance.sides(first) {
                let (block, face) = (blocks.between(first, second), faces.count() as u32);
                let (mut cell, mut side) = (first, first_side);
                while faces.beside[cell as usize][side] == NONE {
                    let next = instance.beyond(cell, side);
                    let stays_in_block = |&turn: &usize| {
                        let after = instance.beyond(next, turn);
                        after != NONE && blocks.between(next, after) == block
                    };
                    let Some(turn) = [LEFT[side], side, LEFT[side] ^ 1].into_iter().find(stays_in_block) else { break };
                    faces.beside[cell as usize][side] = face;
                    faces.links.push(4 * cell + side as u32);
                    (cell, side) = (next, turn);
                }
                if faces.links.len() as u32 > faces.offsets[face as usize] {
                    faces.offsets.push(faces.links.len() as u32);
                }
            }
        }
        Ok(Some(faces))
    }

    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The links around a face, in order, each as a cell and the side it is left by.
    #[inline]
    pub fn around(&self, face: usize) -> impl ExactSizeIterator<Item = (u32, usize)> + Clone + '_ {
        let links = &self.links[self.offsets[face] as usize..self.offsets[face + 1] as usize];
        links.iter().map(|link| (link / 4, *link as usize % 4))
    }
}
