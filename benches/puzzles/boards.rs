//! Numberlinks like the published ones: a few long lines fill the board, and none runs beside itself.

use mazewalk::{Maze, Numberlink};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const TRIES_A_CELL: usize = 5_000;

/// The board begins as dominoes. Again and again an end of one line takes the end of another, or joins it. There may be other
/// solutions too.
pub fn numberlink(rows: usize, columns: usize, seed: u64) -> Numberlink {
    // A margin, which is in no line, saves the tests of bounds.
    let (mut rng, width) = (Pcg64::seed_from_u64(seed), columns + 2);
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for (row, column) in (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column))) {
        lines.extend((column % 2 == 1 && column < columns).then(Vec::new));
        lines.last_mut().unwrap().push(row * width + column);
    }
    let mut owner = vec![usize::MAX; (rows + 2) * width];
    lines.iter().enumerate().for_each(|(index, line)| line.iter().for_each(|&cell| owner[cell] = index));
    let around = |cell: usize| [cell - 1, cell + 1, cell - width, cell + width];

    for _ in 0..TRIES_A_CELL * rows * columns {
        let own = rng.random_range(0..lines.len());
        if rng.random() {
            lines[own].reverse();
        }
        let met = around(lines[own][lines[own].len() - 1])[rng.random_range(0..4)];
        let other = owner[met];
        if other == own || other == usize::MAX {
            continue;
        } else if lines[other][0] == met {
            lines[other].reverse();
        }
        let contacts = |cell: &usize| around(*cell).into_iter().filter(|&next| owner[next] == own).count();
        let taken = match &lines[other][..] {
            [.., end] if *end != met || contacts(end) > 1 => 0,
            line if line.iter().map(contacts).sum::<usize>() == 1 => line.len(),
            line => usize::from(line.len() > 2),
        };
        for _ in 0..taken {
            let cell = lines[other].pop().unwrap();
            lines[own].push(cell);
            owner[cell] = own;
        }
        if lines[other].is_empty() {
            lines.swap_remove(other);
            lines.get(other).into_iter().flatten().for_each(|&cell| owner[cell] = other);
        }
    }
    let at = |cell: usize| (cell / width - 1, cell % width - 1);
    let pairs = lines.iter().zip(1..);
    let pairs = pairs.map(|(line, label)| (label.to_string(), at(line[0]), at(line[line.len() - 1])));
    Numberlink::new(&Maze::new(rows, columns).unwrap(), pairs).unwrap()
}
