//! Random flips that may lose steps, so that a route gets out of shapes in which it cannot grow (simulated annealing).

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Flipper;
use super::reconnect::Loop;
use crate::budget::Budget;
use crate::graph::NONE;
use crate::model::Stop;

/// How often a cell that is left out is worked on before the next has its turn.
const BURST: usize = 64;

pub(crate) struct Annealer {
    random: Pcg64Mcg,
    /// By how much a flip leads away from the target, the chance that it is made, out of 2^32.
    chances: Vec<u32>,
    /// The next face to try.
    face: usize,
    /// Where to look for the next cell that is left out.
    cell: usize,
}

impl Annealer {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(seed), chances: Vec::new(), face: 0, cell: 0 }
    }

    /// Sets the chance that a flip is made for each step that it leads away from the target; it is below 1.
    pub fn set_heat(&mut self, heat: f64) {
        let chances = std::iter::successors(Some(f64::from(u32::MAX)), |chance| Some(chance * heat));
        self.chances.clear();
        self.chances.extend(chances.take_while(|&chance| chance > 1e3).take(1024).map(|chance| chance as u32));
        // If flips that change nothing were certain, each sweep would undo the one before.
        self.chances[0] = u32::MAX / 4 * 3;
    }

    /// Tries faces in turn, `tries` at most, and returns as soon as the route has `target` steps.
    #[inline]
    pub fn run(&mut self, route: &mut Flipper, target: u32, mut tries: u64, budget: &Budget) -> Result<(), Stop> {
        const STRETCH: u64 = 1 << 14;
        let faces = route.faces.count();
        while tries > 0 && faces > 0 {
            let stretch = self.face..faces.min(self.face + tries.min(STRETCH) as usize);
            let left = tries - stretch.len() as u64;
            if left / STRETCH != tries / STRETCH {
                budget.check()?;
            }
            for face in stretch.clone() {
                if self.try_flip(route, face, target) && route.steps() == target {
                    self.face = (face + 1) % faces;
                    return Ok(());
                }
            }
            (self.face, tries) = (stretch.end % faces, left);
        }
        Ok(())
    }

    #[inline(always)]
    fn try_flip(&mut self, route: &mut Flipper, face: usize, target: u32) -> bool {
        let Some(gain) = route.gain(face) else { return false };
        let away = i64::from(route.steps()) - i64::from(target);
        let loss = (away + i64::from(gain)).abs() - away.abs();
        let is_made =
            loss < 0 || self.chances.get(loss as usize).is_some_and(|&chance| self.random.next_u32() < chance);
        if is_made {
            route.flip(face);
        }
        is_made
    }

    /// Like [`run`](Self::run) for a dense route: it works only around the cells left out, and reconnects there too.
    pub fn stir(&mut self, route: &mut Flipper, target: u32, tries: u64, budget: &Budget) -> Result<(), Stop> {
        let (mut scratch, mut spent, mut moves) = (Loop::default(), 0, 0);
        while spent < tries && route.steps() != target {
            let rest = &route.edge_set().sides[self.cell..];
            let Some(skipped) = memchr::memchr(0, rest) else {
                (self.cell, spent) = (0, spent + 1 + rest.len() as u64 / 16);
                continue;
            };
            let mut hole = Some((self.cell + skipped) as u32);
            self.cell += skipped + 1;
            for _ in 0..BURST {
                let Some(cell) = hole.filter(|_| route.steps() != target) else { break };
                moves += 1;
                budget.check_at(moves)?;
                spent += 8 + self.reconnect_beside(route, cell, &mut scratch);
                hole = self.flip_beside(route, cell, target);
            }
        }
        route.verify();
        Ok(())
    }

    /// Tries to reconnect at a random square next to a cell that is left out. Returns the work done.
    #[inline(always)]
    fn reconnect_beside(&mut self, route: &mut Flipper, hole: u32, scratch: &mut Loop) -> u64 {
        let bits = self.random.next_u64();
        let [toward, along, turn] = [bits % 4, bits / 4 % 4, bits / 16 % 2].map(|side| side as usize);
        let cell = route.graph.next[hole as usize][toward];
        if cell == NONE || !route.edge_set().has(cell, along) {
            return 0;
        }
        route.reconnect((cell, along), along ^ 2 ^ turn, scratch, (bits >> 32) as u32) as u64
    }

    /// Tries the faces at a cell that is left out. Returns the cell that is left out there afterwards, if any.
    #[inline(always)]
    fn flip_beside(&mut self, route: &mut Flipper, hole: u32, target: u32) -> Option<u32> {
        let faces = route.faces;
        let mut beside = faces.beside[hole as usize].into_iter().filter(|&face| face != NONE);
        let Some(face) = beside.find(|&face| self.try_flip(route, face as usize, target)) else { return Some(hole) };
        faces.around(face as usize).map(|(cell, _)| cell).find(|&cell| route.edge_set().sides[cell as usize] == 0)
    }
}
