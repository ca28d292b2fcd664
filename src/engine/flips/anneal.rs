//! Random flips that may lose steps, so that a route gets out of shapes in which it cannot grow (simulated annealing).

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::flip::Flipper;
use crate::budget::Budget;
use crate::model::Stop;

pub(crate) struct Annealer {
    random: Pcg64Mcg,
    /// By how much a flip leads away from the target, the chance that it is made, out of 2^32.
    chances: Vec<u32>,
    /// The next face to try.
    face: usize,
}

impl Annealer {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(seed), chances: Vec::new(), face: 0 }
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
}
