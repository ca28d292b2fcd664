//! Seeded judge inputs. A shorter input is the beginning of a longer one.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Copy)]
pub enum Family {
    /// Sides from 2 to 6, up to 30 % walls and T from 1 to 49: what the statement allows.
    Typical,
    /// A square of this side with up to 4 walls. T has the right parity and leaves at most 5 cells unused.
    Hard(usize),
    /// 30x30 matrices with open corners and 25 to 45 % walls.
    Tom,
}

impl Family {
    /// A `bone` input has no last line `0 0 0`, so it can be repeated.
    pub fn text(self, seed: u64, count: usize) -> String {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let mut text = if let Self::Tom = self { format!("{count}\n") } else { String::new() };
        text.extend((0..count).map(|_| match self {
            Self::Typical => typical(rng),
            Self::Hard(side) => hard(rng, side),
            Self::Tom => tom(rng),
        }));
        text
    }
}

fn shuffled(rng: &mut Pcg64, cells: usize, walls: usize) -> String {
    let mut cells = [b"SD".as_slice(), &b"X".repeat(walls), &b".".repeat(cells - walls - 2)].concat();
    cells.shuffle(rng);
    String::from_utf8(cells).unwrap()
}

fn bone(cells: &str, columns: usize, steps: usize) -> String {
    let rows: Vec<&str> = (0..cells.len()).step_by(columns).map(|first| &cells[first..][..columns]).collect();
    format!("{} {columns} {steps}\n{}\n", rows.len(), rows.join("\n"))
}

fn typical(rng: &mut Pcg64) -> String {
    let (rows, columns) = (rng.random_range(2..=6), rng.random_range(2..=6));
    let walls = ((rows * columns) as f64 * rng.random_range(0.0..0.3)).round() as usize;
    bone(&shuffled(rng, rows * columns, walls), columns, rng.random_range(1..50))
}

fn hard(rng: &mut Pcg64, side: usize) -> String {
    let walls = rng.random_range(0..=4);
    let cells = shuffled(rng, side * side, walls);
    let colours: usize = cells.match_indices(['S', 'D']).map(|(index, _)| index / side + index % side).sum();
    let steps = side * side - walls - 1 - 2 * rng.random_range(0..3);
    bone(&cells, side, steps - (steps + colours) % 2)
}

fn tom(rng: &mut Pcg64) -> String {
    const SIDE: usize = 30;
    let (walls, mut text) = (rng.random_range(0.25..0.45), format!("{SIDE}\n"));
    for cell in 1..=SIDE * SIDE {
        text.push(if cell != 1 && cell != SIDE * SIDE && rng.random_bool(walls) { '0' } else { '1' });
        text.push(if cell % SIDE == 0 { '\n' } else { ' ' });
    }
    text
}
