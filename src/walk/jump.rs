//! Harabor and Grastien's jump point search, for octile moves that cut no corner where all cells cost the same.
//!
//! Of equally cheap ways it follows only the one that takes its diagonals first. Such a way turns only just past the
//! corner of a wall, so A* need queue only those cells, and a scan of bits finds the next one along a line.
//!
//! ```text
//!     . X a b      Going right, `n` is a jump point: no way as cheap as that through it
//!     > > n .      leads to `a` or to `b`.
//! ```

use std::f64::consts::SQRT_2;

use crate::budget::Budget;
use crate::cpu;
use crate::model::{Maze, MoveSet, Plane, Position, Stop, StopKind};

/// A row and a column, or the signs of a move.
type Pair = [i32; 2];

/// A diagonal in fixed point, so that equal costs tie exactly. Its error is under 2^-32 of a move.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (SQRT_2 * STRAIGHT as f64) as u64;

/// The queue has buckets this wide, with no order inside. A narrower one would seldom save expanding a cell again.
const BUCKET: u64 = STRAIGHT / 8;

/// The queue grows with the longest jump, so rows and columns may add up to this at most.
const MOST_SIDES: usize = 1 << 17;

/// The budget is asked after this many cells on diagonals, or nodes.
const CHECK_INTERVAL: usize = 1 << 12;

pub(super) fn applies(maze: &Maze) -> bool {
    let rules = maze.rules();
    let has_ends = maze.fixed_start().and(maze.fixed_goal()).is_some();
    let is_octile = rules.moves() == MoveSet::OCTILE && rules.most_corner_walls() == 0;
    has_ends && is_octile && maze.terrain().is_none() && maze.rows() + maze.columns() <= MOST_SIDES
}

/// The cells of a cheapest way from the start to the goal, if there is any.
pub(super) fn cheapest(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Position>>, Stop> {
    let (rows, columns) = (maze.rows(), maze.columns());
    // A jump raises the estimate by at most twice its cost.
    let buckets = (2 * (rows + columns + 1) * (STRAIGHT / BUCKET) as usize).next_power_of_two();
    let _memory = budget.reserve(((rows + 128) * (columns + 128) + 4 * (rows * columns + buckets)) as u64)?;
    let [start, goal] = [maze.start(), maze.goal()].map(|at| [at.row as i32, at.column as i32]);
    cpu::tuned(
        #[inline(always)]
        || {
            let lines =
                [Lines::of(&maze.open().transposed(), goal[1], goal[0]), Lines::of(maze.open(), goal[0], goal[1])];
            let nodes = vec![Node { at: start, cost: u64::MAX, parent: 0, next: 0, heading: [0, 0] }];
            let (bests, ring) = (vec![0; rows * columns], vec![0; buckets]);
            let mut search = JumpSearch { lines, goal, columns, nodes, bests, ring, work: 0 };
            Ok(search.run(start, budget)?.map(|end| search.way_to(end)))
        },
    )
}

/// The rows, or the columns, as one string of bits, with a word of wall between them and a line of wall all round.
struct Lines {
    open: Vec<u64>,
    /// Where a scan ends, backwards and forwards: on a wall, a jump point or the goal.
    stops: [Vec<u64>; 2],
    stride: usize,
}

impl Lines {
    #[inline(always)]
    fn of(plane: &Plane, goal_line: i32, goal_place: i32) -> Self {
        let stride = plane.stride() + 1;
        let mut open = vec![0; (plane.rows() + 2) * stride + 2];
        for (row, words) in open[stride + 1..].chunks_exact_mut(stride).take(plane.rows()).enumerate() {
            words[..stride - 1].copy_from_slice(plane.row(row));
        }
        let stops = [false, true].map(|is_forward| {
            let opening = |words: &[u64]| match is_forward {
                true => words[1] & !(words[1] << 1 | words[0] >> 63),
                false => words[1] & !(words[1] >> 1 | words[2] << 63),
            };
            let sides = open.array_windows::<3>().zip(open[2 * stride..].array_windows::<3>());
            let inner = sides.zip(&open[stride + 1..]).map(|((one, other), own)| !own | opening(one) | opening(other));
            Vec::from_iter(std::iter::repeat_n(u64::MAX, stride + 1).chain(inner))
        });
        let mut lines = Self { open, stops, stride };
        let goal = lines.bit(goal_line, goal_place);
        lines.stops.iter_mut().for_each(|stops| stops[goal / 64] |= 1 << (goal % 64));
        lines
    }

    #[inline(always)]
    fn bit(&self, line: i32, place: i32) -> usize {
        64 * self.stride * (line + 1) as usize + (place + 64) as usize
    }

    #[inline(always)]
    fn is_open(&self, bit: usize) -> bool {
        self.open[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// How many moves lead to the next jump point or the goal, unless a wall comes first.
    #[inline(always)]
    fn scan(&self, line: i32, place: i32, sign: i32) -> Option<i32> {
        let from = self.bit(line, place);
        let mut index = from / 64;
        let to = if sign > 0 {
            let mut word = self.stops[1][index] & !1 << (from % 64);
            while word == 0 {
                index += 1;
                word = self.stops[1][index];
            }
            64 * index + word.trailing_zeros() as usize
        } else {
            let mut word = self.stops[0][index] & ((1 << (from % 64)) - 1);
            while word == 0 {
                index -= 1;
                word = self.stops[0][index];
            }
            64 * index + word.ilog2() as usize
        };
        self.is_open(to).then(|| to.abs_diff(from) as i32)
    }
}

#[derive(Clone, Copy)]
struct Node {
    at: Pair,
    cost: u64,
    parent: u32,
    /// The next in its bucket.
    next: u32,
    /// The last move on the way here, which is straight. The start has none.
    heading: [i8; 2],
}

struct JumpSearch {
    /// By the axis along which they run.
    lines: [Lines; 2],
    goal: Pair,
    columns: usize,
    /// The first stands for none, and costs more than any.
    nodes: Vec<Node>,
    /// The cheapest node on each cell.
    bests: Vec<u32>,
    /// The latest node of each bucket, by the estimate of the whole way.
    ring: Vec<u32>,
    work: usize,
}

impl JumpSearch {
    /// The goal's node.
    #[inline(always)]
    fn run(&mut self, start: Pair, budget: &Budget) -> Result<Option<u32>, Stop> {
        let (mut memory, goal, mask) = (budget.reserve(0)?, self.cell(self.goal), self.ring.len() - 1);
        self.offer(start, 0, 0, [0, 0]);
        let (mut bucket, mut taken) = (self.estimate(start) / BUCKET, 1);
        while taken < self.nodes.len() && bucket * BUCKET < self.nodes[self.bests[goal] as usize].cost {
            let number = self.ring[bucket as usize & mask];
            if number == 0 {
                bucket += 1;
                continue;
            }
            let node = self.nodes[number as usize];
            (self.ring[bucket as usize & mask], taken) = (node.next, taken + 1);
            let may_gain = node.cost + self.estimate(node.at) < self.nodes[self.bests[goal] as usize].cost;
            if self.bests[self.cell(node.at)] == number && may_gain {
                self.expand(node, number);
            }
            if self.work >= CHECK_INTERVAL {
                self.work = 0;
                u32::try_from(2 * self.nodes.len()).map_err(|_| Stop::new(StopKind::Memory))?;
                memory.resize((2 * self.nodes.capacity() * size_of::<Node>()) as u64)?;
                budget.check()?;
            }
        }
        Ok(Some(self.bests[goal]).filter(|&number| number != 0))
    }

    #[inline(always)]
    fn cell(&self, [row, column]: Pair) -> usize {
        row as usize * self.columns + column as usize
    }

    /// The cost to the goal if there were no walls.
    #[inline(always)]
    fn estimate(&self, at: Pair) -> u64 {
        let (one, other) = (u64::from(at[0].abs_diff(self.goal[0])), u64::from(at[1].abs_diff(self.goal[1])));
        one.min(other) * DIAGONAL + one.abs_diff(other) * STRAIGHT
    }

    #[inline(always)]
    fn is_open(&self, [row, column]: Pair) -> bool {
        self.lines[1].is_open(self.lines[1].bit(row, column))
    }

    #[inline(always)]
    fn expand(&mut self, Node { at, cost, heading, .. }: Node, number: u32) {
        self.work += 1;
        let axis = usize::from(heading[0] == 0);
        let ahead = i32::from(heading[axis]);
        if ahead == 0 {
            for [down, right] in [[-1, -1], [-1, 1], [1, -1], [1, 1]] {
                self.straight(at, cost, number, usize::from(down == right), down);
                self.diagonal(at, cost, number, [down, right]);
            }
            return;
        }
        self.straight(at, cost, number, axis, ahead);
        for side in [-1, 1] {
            let pair = |along: i32| if axis == 0 { [along, side] } else { [side, along] };
            let is_open = |[down, right]: Pair| self.is_open([at[0] + down, at[1] + right]);
            if is_open(pair(0)) & !is_open(pair(-ahead)) {
                self.straight(at, cost, number, 1 - axis, side);
                self.diagonal(at, cost, number, pair(ahead));
            }
        }
    }

    #[inline(always)]
    fn straight(&mut self, [row, column]: Pair, cost: u64, parent: u32, axis: usize, sign: i32) {
        let (line, place) = if axis == 0 { (column, row) } else { (row, column) };
        if let Some(moves) = self.lines[axis].scan(line, place, sign) {
            let [down, right] = if axis == 0 { [sign, 0] } else { [0, sign] };
            let to = [row + moves * down, column + moves * right];
            self.offer(to, cost + moves as u64 * STRAIGHT, parent, [down as i8, right as i8]);
        }
    }

    /// The cells on a diagonal get no nodes: what is seen from them is a child of the cell where it began.
    #[inline(always)]
    fn diagonal(&mut self, [mut row, mut column]: Pair, mut cost: u64, parent: u32, [down, right]: Pair) {
        while self.is_open([row + down, column])
            & self.is_open([row, column + right])
            & self.is_open([row + down, column + right])
        {
            (row, column, cost) = (row + down, column + right, cost + DIAGONAL);
            self.work += 1;
            if [row, column] == self.goal {
                return self.offer(self.goal, cost, parent, [0, 0]);
            }
            self.straight([row, column], cost, parent, 0, down);
            self.straight([row, column], cost, parent, 1, right);
        }
    }

    #[inline(always)]
    fn offer(&mut self, at: Pair, cost: u64, parent: u32, heading: [i8; 2]) {
        let cell = self.cell(at);
        if cost < self.nodes[self.bests[cell] as usize].cost {
            let slot = ((cost + self.estimate(at)) / BUCKET) as usize & (self.ring.len() - 1);
            let number = self.nodes.len() as u32;
            self.nodes.push(Node { at, cost, parent, next: self.ring[slot], heading });
            (self.ring[slot], self.bests[cell]) = (number, number);
        }
    }

    fn way_to(&self, end: u32) -> Vec<Position> {
        let parent = |&number: &u32| Some(self.nodes[number as usize].parent).filter(|&parent| parent != 0);
        let turns: Vec<u32> = std::iter::successors(Some(end), parent).collect();
        let mut cells = vec![self.nodes[0].at];
        for to in turns.into_iter().rev().map(|number| self.nodes[number as usize].at) {
            while let Some(&at) = cells.last().filter(|&&at| at != to) {
                cells.push([0, 1].map(|axis| at[axis] + (to[axis] - at[axis]).signum()));
            }
        }
        cells.into_iter().map(|[row, column]| Position::new(row as usize, column as usize)).collect()
    }
}
