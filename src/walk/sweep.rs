//! Least costs on open ground by vectors, as in Jeong and Whitaker's fast iterative method.
//!
//! A queue of cells waits on memory for every cell. Here the queue holds *blocks* of cells, by the least cost that a
//! neighbour offers them. A block is copied out with a rim of its neighbours, and swept down and up until nothing in it
//! improves. That takes a dozen sweeps, but each is a few instructions for four cells. Among many walls, or where
//! cheap ways wind, it takes more, and then this search declines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::task::{Measure, Task};
use crate::cpu;
use crate::model::{Costs, MoveSet, Stop};

const ROWS: usize = 8;
const COLUMNS: usize = 16;

/// A block's cells are in the rows `1..=ROWS`, from this column on, where vectors are aligned.
const FIRST: usize = 4;
const LAST: usize = FIRST + COLUMNS - 1;

/// It declines after this many sweeps of a strip, four columns wide, for each block that it has come to.
const MOST_SWEEPS: u64 = 200;

/// The budget is asked after this many blocks.
const CHECK_INTERVAL: u64 = 256;

type Lines = [[f64; COLUMNS + 2 * FIRST]; ROWS + 2];

/// Walls, and what lies outside the maze, cost infinity.
#[repr(align(32))]
struct Block {
    least: Lines,
    costs: Lines,
}

/// The least cost of every cell, row by row, unless it declines. With a `goal`, only those up to the goal's are final.
pub(super) fn least_costs(task: &Task, goal: Option<u32>) -> Result<Option<Vec<f64>>, Stop> {
    let (maze, rules) = (task.maze, task.maze.rules());
    let is_king = rules.moves() == MoveSet::KING && rules.most_corner_walls() == 2;
    let has_free_moves = (is_king || rules.moves() == MoveSet::UDLR) && maze.thin_walls().is_none();
    let is_open = || 4 * maze.open().count() >= 3 * (maze.rows() * maze.columns()) as u64;
    let suits = task.measure == Measure::Cost && has_free_moves && maze.tiles().is_empty();
    let costs = maze.terrain().and_then(|terrain| terrain.costs.as_ref()).filter(|_| suits && is_open());
    let (Some(costs), Some(settle)) = (costs, vectors::settler(is_king)) else { return Ok(None) };
    cpu::tuned(
        #[inline(always)]
        || search(task, costs, goal, is_king, settle),
    )
}

#[inline(always)]
fn search(
    task: &Task,
    costs: &Costs,
    goal: Option<u32>,
    is_king: bool,
    settle: fn(&mut Block) -> u64,
) -> Result<Option<Vec<f64>>, Stop> {
    let (rows, columns) = (task.maze.rows(), task.maze.columns());
    let (across, has_walls) = (columns.div_ceil(COLUMNS), task.maze.open().count() < (rows * columns) as u64);
    let blocks = rows.div_ceil(ROWS) * across;
    let _memory = task.budget.reserve(8 * (rows * columns) as u64 + 80 * blocks as u64)?;
    let mut least = vec![f64::INFINITY; rows * columns];
    let (mut offers, mut is_new, mut queue) = (vec![f64::INFINITY; blocks], vec![true; blocks], BinaryHeap::new());
    for cell in task.starts() {
        let (at, from) = (task.position(cell), &mut least[cell as usize]);
        let number = at.row / ROWS * across + at.column / COLUMNS;
        queue.extend((offers[number] > 0.0).then_some(Reverse((0, number))));
        (*from, offers[number]) = (0.0, 0.0);
    }
    let mut block = Block { least: [[f64::INFINITY; _]; _], costs: [[f64::INFINITY; _]; _] };
    let (mut visits, mut sweeps, mut allowed) = (0_u64, 0, 16 * MOST_SWEEPS);
    while let Some(Reverse((bits, number))) = queue.pop() {
        if offers[number].to_bits() != bits {
            continue;
        }
        if goal.is_some_and(|goal| least[goal as usize] <= offers[number]) {
            break;
        }
        (offers[number], visits) = (f64::INFINITY, visits + 1);
        if visits.is_multiple_of(CHECK_INTERVAL) {
            task.budget.check()?;
        }
        let (top, left) = (number / across * ROWS, number % across * COLUMNS);
        copy_in(&mut block.least, &least, columns, top, left);
        match costs {
            Costs::Bytes(costs) => copy_in(&mut block.costs, costs, columns, top, left),
            Costs::Singles(costs) => copy_in(&mut block.costs, costs, columns, top, left),
            Costs::Doubles(costs) => copy_in(&mut block.costs, costs, columns, top, left),
        }
        if has_walls {
            block.wall_in(task, top, left);
        }
        sweeps += settle(&mut block);
        allowed += if std::mem::take(&mut is_new[number]) { MOST_SWEEPS } else { 0 };
        if sweeps > allowed {
            return Ok(None);
        }
        for (row, line) in (top..rows).zip(&block.least[1..=ROWS]) {
            match least[row * columns..][left..columns].first_chunk_mut::<COLUMNS>() {
                Some(whole) => *whole = *line[FIRST..].first_chunk().expect("a line holds a row"),
                None => least[row * columns..][left..columns].copy_from_slice(&line[FIRST..][..columns - left]),
            }
        }
        for (down, right, offer) in block.offers(is_king) {
            let next = number.wrapping_add_signed(down * across as isize + right);
            if offer < f64::INFINITY && offer < offers[next] {
                offers[next] = offer;
                queue.push(Reverse((offer.to_bits(), next)));
            }
        }
    }
    Ok(Some(least))
}

/// Fills `lines` with the block that has this corner, and its rim.
#[inline(always)]
fn copy_in<T: Copy + Into<f64>>(lines: &mut Lines, cells: &[T], columns: usize, top: usize, left: usize) {
    for (row, line) in (top..).zip(lines) {
        let whole = row.checked_sub(1).and_then(|row| cells.get(row * columns..(row + 1) * columns)).unwrap_or(&[]);
        let line = &mut line[FIRST - 1..LAST + 2];
        if let Some(part) = whole.get(left.wrapping_sub(1)..).and_then(<[T]>::first_chunk::<{ COLUMNS + 2 }>) {
            for column in 0..COLUMNS + 2 {
                line[column] = part[column].into();
            }
        } else {
            let cell = |column: usize| whole.get(column.wrapping_sub(1)).map_or(f64::INFINITY, |&cell| cell.into());
            line.iter_mut().zip(left..).for_each(|(copy, column)| *copy = cell(column));
        }
    }
}

impl Block {
    #[inline(always)]
    fn wall_in(&mut self, task: &Task, top: usize, left: usize) {
        for (row, line) in (top..=task.maze.rows()).zip(&mut self.costs).filter(|&(row, _)| row > 0) {
            let word = |index: usize| task.maze.open().row(row - 1).get(index).copied().unwrap_or(0);
            let bit = |column: usize| word(column / 64) >> (column % 64) & 1;
            let own = word(left / 64) >> (left % 64) & ((1 << COLUMNS) - 1);
            let open = bit(left.wrapping_sub(1)) | own << 1 | bit(left + COLUMNS) << (COLUMNS + 1);
            let mut walls = open ^ ((4 << COLUMNS) - 1);
            while walls != 0 {
                line[FIRST - 1 + walls.trailing_zeros() as usize] = f64::INFINITY;
                walls &= walls - 1;
            }
        }
    }

    /// For each neighbour, where it lies and the least cost to which a cell of it can now be improved, or infinity.
    #[inline(always)]
    fn offers(&self, is_king: bool) -> [(isize, isize, f64); 8] {
        let lesser = |one: f64, other: f64| if one < other { one } else { other };
        let offer = |from: f64, row: usize, column: usize| {
            let cost = from + self.costs[row][column];
            if cost < self.least[row][column] { cost } else { f64::INFINITY }
        };
        let aslant = |from: f64| if is_king { from } else { f64::INFINITY };
        let [mut up, mut down, mut left, mut right] = [f64::INFINITY; 4];
        let least = &self.least;
        for column in FIRST..LAST + 1 {
            let from =
                |row: usize| lesser(least[row][column], aslant(lesser(least[row][column - 1], least[row][column + 1])));
            (up, down) = (lesser(up, offer(from(1), 0, column)), lesser(down, offer(from(ROWS), ROWS + 1, column)));
        }
        for row in 1..ROWS + 1 {
            let from = |column: usize| {
                lesser(least[row][column], aslant(lesser(least[row - 1][column], least[row + 1][column])))
            };
            (left, right) =
                (lesser(left, offer(from(FIRST), row, FIRST - 1)), lesser(right, offer(from(LAST), row, LAST + 1)));
        }
        let corner = |down: isize, right: isize| {
            let (row, column) = (if down < 0 { 1 } else { ROWS }, if right < 0 { FIRST } else { LAST });
            let from = aslant(self.least[row][column]);
            (down, right, offer(from, row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
        };
        [
            (-1, 0, up),
            (1, 0, down),
            (0, -1, left),
            (0, 1, right),
            corner(-1, -1),
            corner(-1, 1),
            corner(1, -1),
            corner(1, 1),
        ]
    }
}

/// The cells of a least way from a start to `end`, which has been reached.
pub(super) fn way_to(task: &Task, mut least: Vec<f64>, end: u32) -> Vec<u32> {
    // Cells that cost nothing tie with their neighbours, so the way back is a depth-first search.
    let mut way = vec![(end, std::mem::replace(&mut least[end as usize], f64::INFINITY))];
    while let Some(&(cell, cost)) = way.last().filter(|&&(cell, _)| !task.is_start(cell)) {
        let at = task.position(cell);
        let mut around = task.maze.moves_from(at).map(|(from, _)| task.cell(from));
        match around.find(|&from| least[from as usize] + task.maze.cost(at) <= cost) {
            Some(from) => way.push((from, std::mem::replace(&mut least[from as usize], f64::INFINITY))),
            None => _ = way.pop(),
        }
    }
    way.into_iter().rev().map(|(cell, _)| cell).collect()
}

/// The compiler's own vectors take twice as long here, which is no better than a queue of cells.
#[cfg(target_arch = "x86_64")]
mod vectors {
    use std::arch::x86_64::*;

    use super::{Block, COLUMNS, FIRST, ROWS};

    const STRIPS: usize = COLUMNS / 4;

    /// What sweeps a block until nothing improves, and counts the sweeps of strips.
    pub fn settler(is_king: bool) -> Option<fn(&mut Block) -> u64> {
        // SAFETY: the functions are handed out only if the CPU has the one feature that they enable.
        let both: [fn(&mut Block) -> u64; 2] =
            unsafe { [|block| settle::<false>(block), |block| settle::<true>(block)] };
        is_x86_feature_detected!("avx").then_some(both[usize::from(is_king)])
    }

    #[target_feature(enable = "avx")]
    fn settle<const KING: bool>(block: &mut Block) -> u64 {
        let (mut due, mut sweeps) = ((1 << STRIPS) - 1, 0);
        while due != 0 {
            for strip in 0..STRIPS {
                if due >> strip & 1 == 1 {
                    (due, sweeps) = (due ^ 1 << strip | sweep::<KING, false>(block, strip), sweeps + 1);
                }
            }
            for strip in (0..STRIPS).rev() {
                if due >> strip & 1 == 1 {
                    (due, sweeps) = (due ^ 1 << strip | sweep::<KING, true>(block, strip), sweeps + 1);
                }
            }
        }
        sweeps
    }

    /// Lets each cell of a strip take the best of its neighbours. It returns the strips that may now improve further.
    #[inline]
    #[target_feature(enable = "avx")]
    fn sweep<const KING: bool, const UP: bool>(Block { least, costs }: &mut Block, strip: usize) -> u32 {
        let (column, row) = (FIRST + 4 * (strip % STRIPS), |turn: usize| if UP { ROWS + 1 - turn } else { turn });
        let load =
            |line: &[f64], at: usize| bytemuck::pod_read_unaligned::<__m256d>(bytemuck::cast_slice(&line[at..at + 4]));
        let sides = |line: &[f64]| _mm256_min_pd(load(line, column - 1), load(line, column + 1));
        let [mut behind, mut own] = [load(&least[row(0)], column), load(&least[row(1)], column)];
        let [mut beside_behind, mut beside] = [sides(&least[row(0)]), sides(&least[row(1)])];
        let mut improved = _mm256_setzero_pd();
        for turn in 1..ROWS + 1 {
            let (ahead, beside_ahead) = (load(&least[row(turn + 1)], column), sides(&least[row(turn + 1)]));
            let mut best = _mm256_min_pd(beside, ahead);
            if KING {
                best = _mm256_min_pd(best, _mm256_min_pd(beside_behind, beside_ahead));
            }
            // The row behind comes in last, since it has only just been worked out.
            let cost = load(&costs[row(turn)], column);
            let new = _mm256_min_pd(_mm256_min_pd(_mm256_add_pd(best, cost), own), _mm256_add_pd(behind, cost));
            improved = _mm256_or_pd(improved, _mm256_cmp_pd::<_CMP_LT_OQ>(new, own));
            least[row(turn)].as_chunks_mut().0[column / 4] = bytemuck::cast::<_, [f64; 4]>(new);
            (behind, own, beside_behind, beside) = (new, ahead, beside, beside_ahead);
        }
        let lanes = _mm256_movemask_pd(improved) as u32;
        ((lanes & 1 | u32::from(lanes != 0) << 1 | lanes >> 3 << 2) << strip >> 1) & ((1 << STRIPS) - 1)
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod vectors {
    pub fn settler(_is_king: bool) -> Option<fn(&mut super::Block) -> u64> {
        None
    }
}
