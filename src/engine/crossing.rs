//! Corner to corner on a square of up to 64x64, with a word for each row.

/// Whether the top left reaches the bottom right. Bit `c` of a row is set where column `c` is open.
#[inline(always)]
pub(crate) fn crosses(rows: &[u64]) -> bool {
    let last = rows.len() - 1;
    if rows[0] & rows[last] >> last & 1 == 0 {
        return false;
    }
    // Row `r` is at `r + 1`, between two rows of wall.
    let (mut unreached, mut seeds) = ([0; 66], [0; 66]);
    unreached[1..=rows.len()].copy_from_slice(rows);
    seeds[1] = 1;
    let mut seeded_rows = 1u64;
    while seeded_rows != 0 {
        // The lowest row first: it is nearest to the goal.
        let row = seeded_rows.ilog2() as usize;
        let filled = runs_holding(seeds[row + 1] & unreached[row + 1], unreached[row + 1]);
        if row == last && filled >> last == 1 {
            return true;
        }
        unreached[row + 1] &= !filled;
        seeds[row] |= filled;
        seeds[row + 2] |= filled;
        let (above, below) = (filled & unreached[row] != 0, filled & unreached[row + 2] != 0);
        seeded_rows = seeded_rows ^ 1 << row | u64::from(above) << row >> 1 | u64::from(below) << row << 1;
    }
    false
}

/// The runs of `open` that hold one of `seeds`, which are all open.
#[inline(always)]
fn runs_holding(seeds: u64, open: u64) -> u64 {
    // A carry runs upward through a run; downward the reach is doubled six times.
    let upward = open & !open.wrapping_add(seeds);
    let (mut downward, mut passable) = (seeds, open);
    for shift in [1, 2, 4, 8, 16, 32] {
        downward |= downward >> shift & passable;
        passable &= passable >> shift;
    }
    upward | downward
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::model::{Plane, Position};
    use crate::testing;

    fn crosses_cell_by_cell(open: &Plane) -> bool {
        let (mut unreached, mut pending) = (open.clone(), vec![Position::new(0, 0)]);
        while let Some(at) = pending.pop() {
            if unreached.get(at) {
                unreached.set(at, false);
                pending.extend(crate::Direction::ALL.map(|direction| at.moved(direction)));
            }
        }
        let corner = Position::new(open.rows() - 1, open.rows() - 1);
        open.get(corner) && !unreached.get(corner)
    }

    #[test]
    fn agrees_with_a_plain_search() {
        let mut rng = testing::rng(1);
        for side in (1..=64).cycle().take(4000) {
            let share = rng.random_range(0.55..1.0);
            let open = Plane::from_fn(side, side, |_| rng.random_bool(share));
            assert_eq!(crosses(open.words()), crosses_cell_by_cell(&open), "{open:?}");
        }
    }
}
