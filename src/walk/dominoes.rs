//! A first order for a walk through every cell with the four moves, much as in Gabriely and Rimon's spanning tree covering.
//!
//! A closed walk grows by dominoes: where two new cells lie beside one of its moves, it swerves through both and wastes
//! no step. Dominoes that keep to a lattice of 2x2 squares leave no gaps, so they go first. Only when no domino fits does
//! it step aside to one cell and back.

use super::exits::Exits;

/// The ranks of a growth: half of an open square, another domino within a square, any domino, and one cell.
const RANKS: usize = 4;

/// The cells that can be reached from `root`, in the order in which the walk first enters them.
pub(super) fn order(exits: &Exits, columns: u32, root: u32) -> Vec<u32> {
    let corner = |cell: u32| cell - cell / columns % 2 * columns - cell % columns % 2;
    let rank_of = |one: u32, other: u32| {
        let is_open = |offset: u32| exits.masks.get((corner(one) + offset) as usize).is_some_and(|&mask| mask != 0);
        if corner(one) == corner(other) {
            usize::from(![0, 1, columns, columns + 1].into_iter().all(is_open))
        } else {
            2
        }
    };
    let mut is_new = vec![true; exits.masks.len()];
    is_new[root as usize] = false;
    // A ring of visits, each with its cell and the next visit. Those whose move may still grow wait by rank.
    let (mut ring, mut waiting) = (vec![(root, 0)], [const { Vec::new() }; RANKS]);
    waiting[0].push(0);
    while let Some((rank, visit)) = (0..RANKS).find_map(|rank| Some((rank, waiting[rank].pop()?))) {
        let (from, next): (u32, usize) = ring[visit];
        let beside = |cell, way| exits.follow(cell, way).filter(|&cell| is_new[cell as usize]);
        let growth = (0..exits.ways).find_map(|way| {
            let first = beside(from, way)?;
            let is_joined = |second| (0..exits.ways).any(|way| exits.follow(first, way) == Some(second));
            let second =
                beside(ring[next].0, way).filter(|&second| rank_of(first, second) <= rank && is_joined(second));
            Some((first, second.or((rank == RANKS - 1).then_some(from))?))
        });
        if let Some((first, second)) = growth {
            let added = ring.len();
            ring.extend([(first, added + 1), (second, next)]);
            (ring[visit].1, is_new[first as usize], is_new[second as usize]) = (added, false, false);
            waiting[0].extend([visit, added + 1, added]);
        } else if rank + 1 < RANKS {
            waiting[rank + 1].push(visit);
        }
    }
    let visits = std::iter::successors(Some(0), |&visit| Some(ring[visit].1).filter(|&next| next != 0));
    visits.map(|visit| ring[visit].0).filter(|&cell| !std::mem::replace(&mut is_new[cell as usize], true)).collect()
}
