//! Small random boards of Numberlink, and their solutions by brute force.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::model::{Direction, Maze, Numberlink, Position};

/// The cells of each pair's line.
pub type Solution = Vec<Vec<Position>>;

/// Of up to 5x5, some with walls. The ends of most are read off lines that were drawn at random.
pub fn random_boards(seed: u64, number: usize) -> impl Iterator<Item = Numberlink> {
    let mut rng = super::rng(seed);
    let board = move || {
        let (rows, columns) = (rng.random_range(1..=5), rng.random_range(1..=5));
        let mut free: Vec<Position> = Maze::new(rows, columns).unwrap().open_cells().collect();
        free.shuffle(&mut rng);
        let walls = free.split_off(free.len() - rng.random_range(0..=free.len() / 8));
        let (mut pairs, is_planted) = (Vec::new(), rng.random_ratio(3, 4));
        while pairs.len() < 2 + rows * columns / 12
            && let Some(first) = free.pop()
        {
            let mut last = first;
            for _ in 0..rng.random_range(3..12) {
                let is_next = |&&at: &&Position| !is_planted || Direction::between(last, at).is_some();
                let Some(&&next) = free.iter().filter(is_next).collect::<Vec<_>>().choose(&mut rng) else { break };
                free.retain(|&at| at != next);
                last = next;
            }
            pairs.extend((last != first).then(|| ((pairs.len() + 1).to_string(), first, last)));
        }
        let &(_, start, goal) = pairs.first()?;
        Numberlink::new(&Maze::from_fn(rows, columns, start, goal, |at| walls.contains(&at)).unwrap(), pairs).ok()
    };
    std::iter::repeat_with(board).flatten().take(number)
}

pub fn solutions(puzzle: &Numberlink) -> BTreeSet<Solution> {
    fn extend(puzzle: &Numberlink, ends: &[[Position; 2]], lines: &mut Solution, found: &mut BTreeSet<Solution>) {
        let (pair, head) = (lines.len() - 1, *lines.last().unwrap().last().unwrap());
        if head == ends[pair][1] {
            if let Some(next) = ends.get(pair + 1) {
                lines.push(vec![next[0]]);
                extend(puzzle, ends, lines, found);
                lines.pop();
            } else if !puzzle.is_flow() || lines.concat().len() == puzzle.floor().open_cells().count() {
                found.insert(lines.clone());
            }
            return;
        }
        for next in Direction::ALL.into_iter().filter_map(|way| puzzle.floor().neighbour(head, way)) {
            if next == ends[pair][1] || !lines.iter().flatten().chain(ends.as_flattened()).any(|&at| at == next) {
                lines[pair].push(next);
                extend(puzzle, ends, lines, found);
                lines[pair].pop();
            }
        }
    }
    let (ends, mut found): (Vec<_>, _) = (puzzle.pairs().map(|(_, ends)| ends).collect(), BTreeSet::new());
    extend(puzzle, &ends, &mut vec![vec![ends[0][0]]], &mut found);
    found
}
