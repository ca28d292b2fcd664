//! Leaps along straight corridors, where a wave would only repeat itself.
//!
//! A front that spans a corridor has a cell in each lane, each one ahead of or behind the next:
//!
//! ```text
//! XXXXXXXXXXXXXXXXXXXXXXXX
//!    F#              # L      F  the front
//!   F#               #L       L  where it lands
//!    F#              # L      #  walled off
//! XXXXXXXXXXXXXXXXXXXXXXXX
//! ```
//!
//! Walling off what lies between loses no shortest route. The goal is not there. A route through it passes an `F` and
//! an `L`, and changing lanes costs a step and gains at most one, so it is no shorter than the leap to that `L`. A
//! route that dips into it from the far side can as well change lanes just outside, where the corridor is still whole.

use super::wave::Wave;
use crate::engine::tiling::Thin;
use crate::model::{Direction, Maze, Plane, Position};

pub(super) const SHORTEST_LEAP: usize = 16;

/// A cell's passage along its lane, ordered by the distance at which it lands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leap {
    pub distance: usize,
    pub to: Position,
    pub direction: Direction,
    pub length: usize,
}

pub(super) fn ahead(from: Position, direction: Direction, steps: usize) -> Position {
    match direction {
        Direction::Up => Position::new(from.row - steps, from.column),
        Direction::Down => Position::new(from.row + steps, from.column),
        Direction::Left => Position::new(from.row, from.column - steps),
        Direction::Right => Position::new(from.row, from.column + steps),
    }
}

/// Sends the front along the long straight corridors that it spans.
pub(super) fn take_off(maze: &Maze, wave: &mut Wave<impl Thin>) -> Vec<Leap> {
    let (front, mut leaps, mut lanes) = (wave.front().collect::<Vec<_>>(), Vec::new(), Vec::new());
    for (&first, direction) in front.iter().flat_map(|first| Direction::ALL.map(|direction| (first, direction))) {
        if !spans(maze, wave, &front, first, direction, &mut lanes) {
            continue;
        }
        let lane_length = |lane| length(maze, lanes[lane], direction, [lane > 0, lane + 1 < lanes.len()]);
        let length = (0..lanes.len()).map(lane_length).min().unwrap_or(0);
        if length < SHORTEST_LEAP + lanes.len() {
            continue;
        }
        let progress = |at: Position| match direction {
            Direction::Up | Direction::Left => {
                -((if direction == Direction::Up { at.row } else { at.column }) as isize)
            }
            Direction::Down => at.row as isize,
            Direction::Right => at.column as isize,
        };
        let hindmost = lanes.iter().map(|&from| progress(from)).min().unwrap_or(0);
        for &from in &lanes {
            wave.block(from.moved(direction));
            wave.block(ahead(from, direction, length - 1 - progress(from).abs_diff(hindmost)));
            leaps.push(Leap {
                distance: wave.distance() + length,
                to: ahead(from, direction, length),
                direction,
                length,
            });
        }
    }
    leaps
}

/// Whether the front spans a corridor from `first`, in its top or left lane, on. If so, `lanes` has its cells.
fn spans(
    maze: &Maze,
    wave: &Wave<impl Thin>,
    front: &[Position],
    first: Position,
    direction: Direction,
    lanes: &mut Vec<Position>,
) -> bool {
    let onward = if matches!(direction, Direction::Up | Direction::Down) { Direction::Right } else { Direction::Down };
    lanes.clear();
    let mut from = first;
    while let Some(next) = maze.neighbour(from, direction).filter(|&next| wave.is_free(next)) {
        if lanes.is_empty() && maze.neighbour(next, onward.opposite()).is_some() {
            break;
        }
        lanes.push(from);
        let Some(beside) = maze.neighbour(next, onward) else { return true };
        let behind = from.moved(onward).moved(direction.opposite());
        let Some(cell) = [beside, behind].into_iter().find(|cell| front.contains(cell)) else { break };
        from = cell;
    }
    false
}

/// How many cells in a row after `from` can be entered straight on, are not the goal, and lead to the side before
/// (above or left) and the side after exactly where `sides` says.
fn length(maze: &Maze, from: Position, direction: Direction, sides: [bool; 2]) -> usize {
    let goal = maze.goal();
    let to_goal = match direction {
        Direction::Up if goal.column == from.column => from.row.checked_sub(goal.row + 1),
        Direction::Down if goal.column == from.column => goal.row.checked_sub(from.row + 1),
        Direction::Left if goal.row == from.row => from.column.checked_sub(goal.column + 1),
        Direction::Right if goal.row == from.row => goal.column.checked_sub(from.column + 1),
        _ => None,
    };
    let fits = |row, through| fits_upright(maze, Position::new(row, from.column), through, sides);
    let length = match direction {
        Direction::Up => (0..from.row).rev().take_while(|&row| fits(row, row)).count(),
        Direction::Down => (from.row + 1..maze.rows()).take_while(|&row| fits(row, row - 1)).count(),
        Direction::Left => leftward(maze, from, sides),
        Direction::Right => rightward(maze, from, sides),
    };
    length.min(to_goal.unwrap_or(usize::MAX))
}

/// The cell is entered through the south side of the one in row `through`.
#[inline(always)]
fn fits_upright(maze: &Maze, at: Position, through: usize, [left, right]: [bool; 2]) -> bool {
    let leads = |side| maze.is_open(at.moved(side)) && !maze.thin_walls().is_some_and(|thin| thin.get(at, side));
    let is_barred = maze.thin_walls().is_some_and(|thin| thin.south.get(Position::new(through, at.column)));
    maze.is_open(at) && !is_barred && leads(Direction::Left) == left && leads(Direction::Right) == right
}

/// For a word of a row: its open cells whose sides are as wanted, and its thin walls to the east.
#[inline(always)]
fn level(maze: &Maze, row: usize, word: usize, [up, down]: [bool; 2]) -> (u64, u64) {
    let bits = |plane: &Plane, row: usize| if row < plane.rows() { plane.row(row)[word] } else { 0 };
    let (above, open) = (row.wrapping_sub(1), maze.open());
    let thin = maze.thin_walls().map(|thin| [bits(&thin.south, above), bits(&thin.south, row), bits(&thin.east, row)]);
    let [north, south, east] = thin.unwrap_or_default();
    let agree = |leads: u64, wanted: bool| if wanted { leads } else { !leads };
    (bits(open, row) & agree(bits(open, above) & !north, up) & agree(bits(open, row + 1) & !south, down), east)
}

fn leftward(maze: &Maze, from: Position, sides: [bool; 2]) -> usize {
    let mut end = from.column;
    while end > 0 {
        let (fitting, east) = level(maze, from.row, (end - 1) / 64, sides);
        let in_word = (end - 1) % 64 + 1;
        let run = ((fitting & !east) << (64 - in_word)).leading_ones() as usize;
        end -= run;
        if run < in_word {
            break;
        }
    }
    from.column - end
}

fn rightward(maze: &Maze, from: Position, sides: [bool; 2]) -> usize {
    let mut next = from.column + 1;
    while maze.neighbour(Position::new(from.row, next - 1), Direction::Right).is_some() {
        let (fitting, east) = level(maze, from.row, next / 64, sides);
        let run = (fitting >> (next % 64) & !(east >> (next % 64) << 1)).trailing_ones() as usize;
        next += run;
        if run == 0 {
            break;
        }
    }
    next - from.column - 1
}
