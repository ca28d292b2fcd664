//! The complete search on a board: it moves the start one cell at a time, and prunes hard.

use rustc_hash::FxHashSet;

use super::bits::first;
use super::cover::Layers;
use crate::cpu;
use crate::model::{Board, Links, Stop};

/// Nodes for the first try from either end. Many boards are far easier from one end, so the tries alternate and grow.
const FIRST_TRY: u64 = 24;

/// Remembering more failures than this gains little on 64 cells, and would need the memory limit.
const MOST_REMEMBERED: usize = 1 << 14;

enum Abort {
    OutOfNodes,
    Stopped(Stop),
}

struct Backtracker<'a> {
    layers: &'a mut Layers,
    go_on: &'a mut dyn FnMut() -> Result<(), Stop>,
    /// Cells, ends and steps that are known to have no route.
    failed: FxHashSet<(u64, u64, u32)>,
    nodes: u64,
    last_node: u64,
}

/// A route of `steps` steps, which must have the right parity, or `None` if there is none. `cover` is any cover.
pub fn route(
    mut board: Board,
    cover: Links,
    steps: u32,
    layers: &mut Layers,
    go_on: &mut dyn FnMut() -> Result<(), Stop>,
) -> Result<Option<Links>, Stop> {
    let mut search = Backtracker { layers, go_on, failed: FxHashSet::default(), nodes: 0, last_node: 0 };
    loop {
        search.last_node = search.nodes + FIRST_TRY.max(search.nodes / 2);
        match search.branch(&board, cover, steps) {
            Ok(route) => return Ok(route),
            Err(Abort::Stopped(stop)) => return Err(stop),
            Err(Abort::OutOfNodes) => (board.start, board.goal) = (board.goal, board.start),
        }
    }
}

impl Backtracker<'_> {
    /// Tries each first move. The depth is at most the 64 cells of the board.
    fn branch(&mut self, board: &Board, cover: Links, steps: u32) -> Result<Option<Links>, Abort> {
        let key = (board.open, board.ends(), steps);
        if self.failed.contains(&key) {
            return Ok(None);
        }
        self.nodes += 1;
        if self.nodes > self.last_node {
            return Err(Abort::OutOfNodes);
        }
        if self.nodes.is_multiple_of(256) {
            (self.go_on)().map_err(Abort::Stopped)?;
        }
        let mut untried = board.links.step(board.start);
        while untried != 0 {
            let hinted = cover.step(board.start) & untried;
            let next = first(if hinted != 0 { hinted } else { untried });
            untried &= !next;
            let rest = cpu::tuned(
                #[inline(always)]
                || self.enter(*board, next, cover, steps - 1),
            )?;
            if let Some(rest) = rest {
                return Ok(Some(rest | Links::between(board.start, next)));
            }
        }
        if self.failed.len() < MOST_REMEMBERED {
            self.failed.insert(key);
        }
        Ok(None)
    }

    /// Moves the start to `next`, with `steps` left after that.
    #[inline(always)]
    fn enter(&mut self, mut board: Board, next: u64, cover: Links, steps: u32) -> Result<Option<Links>, Abort> {
        if next == board.goal || steps == 0 {
            return Ok((next == board.goal && steps == 0).then(Links::default));
        }
        board.keep(!board.start);
        board.start = next;
        let (mut near_goal, mut distance) = (board.goal, 0);
        while near_goal & next == 0 {
            near_goal |= board.links.step(near_goal);
            distance += 1;
            if distance > steps {
                return Ok(None);
            }
        }
        board.keep(board.links.flood(near_goal));
        board.keep_block();
        if board.colour_bound() < steps {
            return Ok(None);
        }

        let mut cover = cover.within(board.open);
        if cover.touched_twice() & next != 0 {
            cover ^= Links::between(next, first(cover.step(next)));
        }
        if !board.enlarge(&mut cover, steps, self.layers) {
            return Ok(None);
        }
        if cover.count() == steps
            && let Some(route) = board.mend(&mut cover, self.layers)
        {
            return Ok(Some(route));
        }
        self.branch(&board, cover, steps)
    }
}
