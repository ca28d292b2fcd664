//! Routes whose every move goes towards the goal. No route has fewer steps, and on open ground there mostly is one.
//! The cells that such moves reach are found in one pass over the rows, 64 at a time.

use crate::budget::Budget;
use crate::model::{Direction, Maze, Stop};

/// The moves of such a route, if there is one. The maze has no thin walls.
pub(super) fn moves(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Direction>>, Stop> {
    // A carry runs only eastward, so the pass begins at the western end.
    let is_eastward = maze.start().column <= maze.goal().column;
    let (west, east) = if is_eastward { (maze.start(), maze.goal()) } else { (maze.goal(), maze.start()) };
    let (first_word, height) = (west.column / 64, west.row.abs_diff(east.row));
    let (width, steps) = (east.column / 64 + 1 - first_word, height + east.column - west.column);
    let _memory = budget.reserve((8 * width * (height + 2) + steps) as u64)?;

    // Line 0 lies before the first row, and holds only the way in.
    let mut reached = Vec::with_capacity(width * (height + 2));
    reached.resize(width, 0_u64);
    reached[0] = 1 << (west.column % 64);
    for line in 0..=height {
        if line % (1 + (1 << 16) / width) == 0 {
            budget.check()?;
        }
        let open = maze.open().row(if west.row < east.row { west.row + line } else { west.row - line });
        let (mut carry, mut any) = (0, 0);
        reached.extend_from_within(line * width..);
        for (cells, &open) in reached[(line + 1) * width..].iter_mut().zip(&open[first_word..]) {
            let entered = (*cells | carry) & open;
            *cells = entered | (open.wrapping_add(entered) ^ open) & open;
            (carry, any) = (*cells >> 63, any | *cells);
        }
        if any == 0 {
            return Ok(None);
        }
    }
    let has = |line: usize, column: usize| reached[line * width + column / 64 - first_word] >> (column % 64) & 1 == 1;
    let (mut line, mut column) = (height + 1, east.column);
    if !has(line, column) {
        return Ok(None);
    }
    let westward = (0..steps).map(|_| {
        if line > 1 && has(line - 1, column) {
            line -= 1;
            if west.row < east.row { Direction::Up } else { Direction::Down }
        } else {
            column -= 1;
            Direction::Left
        }
    });
    let mut moves: Vec<_> = westward.collect();
    if is_eastward {
        moves.reverse();
        moves.iter_mut().for_each(|way| *way = way.opposite());
    }
    Ok(Some(moves))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Position;
    use crate::testing;

    #[test]
    fn it_finds_a_route_exactly_when_the_shortest_has_no_detour() {
        let (mut rng, budget, mut found) = (testing::rng(1), Budget::unlimited(), 0);
        for round in 0..1500 {
            let maze = testing::random_maze(&mut rng, 30, 1 + round % 200, [0.01, 0.05, 0.3][round % 3], 0.0);
            let (start, goal) = (maze.start(), maze.goal());
            let distance = start.row.abs_diff(goal.row) + start.column.abs_diff(goal.column);
            let shortest = super::super::moves_unturned(&maze, &budget).unwrap().map(|moves| moves.len());
            let moves = moves(&maze, &budget).unwrap();
            assert_eq!(moves.as_ref().map(Vec::len), shortest.filter(|&steps| steps == distance), "{maze}");
            if let Some(moves) = moves {
                let step = |at: Position, way| Some(at.moved(way)).filter(|&next| maze.is_open(next));
                assert_eq!(moves.into_iter().try_fold(start, step), Some(goal), "{maze}");
                found += 1;
            }
        }
        assert!((300..1400).contains(&found), "{found}");
    }
}
