//! Breadth-first search that moves all of a tile's cells at once.
//!
//! Neighbours differ by exactly one step from the source, as a grid is bipartite. So one bit of the distance, the one
//! worth 2, tells the nearer neighbours from the farther, and a route can be traced back from that alone.

use crate::budget::{Budget, Lease};
use crate::engine::tiling::{Thin, Tiling};
use crate::model::{Direction, Maze, Position, Stop};

const WORK_PER_CHECK: usize = 1 << 16;
/// In a front of more parts than this, those in one tile are merged. In a narrower one that costs more than it saves.
const WIDEST_CRAWL: usize = 48;

/// A free cell is in both words, a wall in neither, and a reached cell in the one that its distance picks.
type Tile = [u64; 2];

/// A tile, and some cells of the front in it.
type Part = (usize, u64);

pub(super) struct Wave<'a, T> {
    blocks: Tiling<8>,
    tiles: Vec<Tile>,
    thin: T,
    /// The cells that were reached last. The lists keep their length, and `width` says how much is in use.
    front: Vec<Part>,
    next: Vec<Part>,
    width: usize,
    /// By a tile's low bits, where in `next` its part may be. A wrong hint only leaves two parts unmerged.
    hints: Vec<u32>,
    /// A narrow front while it crawls: each part with its doors.
    crawling: Vec<(usize, u64, u64)>,
    distance: usize,
    budget: &'a Budget,
    lists: Lease,
    work: usize,
}

#[inline(always)]
fn label(distance: usize) -> usize {
    distance >> 1 & 1
}

#[inline(always)]
fn free(tile: &Tile) -> u64 {
    tile[0] & tile[1]
}

pub(super) fn bytes(maze: &Maze) -> u64 {
    Tiling::<8>::of(maze).bytes::<Tile>(maze)
}

impl<'a, T: Thin> Wave<'a, T> {
    #[inline(always)]
    pub fn new(maze: &Maze, thin: T, source: Position, budget: &'a Budget) -> Result<Self, Stop> {
        let blocks = Tiling::of(maze);
        let tiles = blocks.cut([maze.open()], |[open]| [open; 2]);
        let (front, next, hints, crawling) = Default::default();
        let lists = budget.reserve(0)?;
        let mut wave =
            Self { blocks, tiles, thin, front, next, width: 0, hints, crawling, distance: 0, budget, lists, work: 0 };
        wave.add(source);
        Ok(wave)
    }

    /// Of the front, from the source.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// The number of parts of the front, each within a tile.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn front(&self) -> impl Iterator<Item = Position> + '_ {
        self.front[..self.width].iter().flat_map(move |&(tile, cells)| {
            std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| self.blocks.position(tile, rest))
        })
    }

    /// Whether that cell of the maze is open and not yet reached.
    #[inline(always)]
    pub fn is_free(&self, at: Position) -> bool {
        let (tile, cell) = self.blocks.locate(at);
        free(&self.tiles[tile]) & cell != 0
    }

    /// From a cell at `distance`, goes back toward the source until it is there or no labelled cell leads on.
    /// It appends the moves that lead the other way, last first, and returns where it has come to.
    #[inline(always)]
    pub fn trace(&self, from: Position, distance: usize, moves: &mut Vec<Direction>) -> Result<Position, Stop> {
        let (mut tile, mut cell) = self.blocks.locate(from);
        for nearer in (0..distance).rev() {
            self.budget.check_at(nearer)?;
            let labelled = |tile: usize| self.tiles[tile][label(nearer)] & !free(&self.tiles[tile]);
            let inside = Tiling::<8>::within(cell, self.thin.of(tile)) & labelled(tile);
            if inside != 0 {
                let next = inside & inside.wrapping_neg();
                let is_level = next & (cell << 1 | cell >> 1) != 0;
                moves.push(Direction::ALL[2 * usize::from(is_level) + usize::from(next < cell)]);
                cell = next;
                continue;
            }
            let mut outside = self.blocks.beyond(tile, cell, self.thin).into_iter().zip(Direction::ALL);
            let Some((next, direction)) = outside.find(|&((tile, cell), _)| cell != 0 && cell & labelled(tile) != 0)
            else {
                break;
            };
            moves.push(direction.opposite());
            (tile, cell) = next;
        }
        Ok(self.blocks.position(tile, cell))
    }

    /// Adds a free cell to the front.
    pub fn add(&mut self, at: Position) {
        let (tile, cell) = self.blocks.locate(at);
        self.tiles[tile][1 - label(self.distance)] ^= cell;
        self.front.resize(self.front.len().max(self.width + 1), (0, 0));
        self.front[self.width] = (tile, cell);
        self.width += 1;
    }

    /// Makes a cell a wall, if it is free.
    pub fn block(&mut self, at: Position) {
        if self.is_free(at) {
            let (tile, cell) = self.blocks.locate(at);
            self.tiles[tile].iter_mut().for_each(|cells| *cells ^= cell);
        }
    }

    /// Lets time pass while there is no front.
    pub fn wait_until(&mut self, distance: usize) {
        debug_assert!(self.width == 0);
        self.distance = distance;
    }

    /// Moves the front on by one step at least. It stops at `distance` at the latest, and on reaching `target`.
    #[inline(always)]
    pub fn advance(&mut self, distance: usize, target: Position) -> Result<(), Stop> {
        let room = 5 * self.width + 16;
        if self.next.len().min(self.front.len()) < room {
            self.lists.resize((4 * room * size_of::<Part>() + 4 * room * size_of::<u32>()) as u64)?;
            self.next.resize(2 * room, (0, 0));
            self.front.resize(2 * room, (0, 0));
            self.hints.resize((2 * room).next_power_of_two(), 0);
        }
        if self.width > WIDEST_CRAWL {
            self.sweep();
        } else {
            self.crawl(distance, self.blocks.locate(target));
        }
        if self.work < WORK_PER_CHECK {
            return Ok(());
        }
        self.work = 0;
        self.budget.check()
    }

    /// One step of a wide front. Parts that enter the same tile are merged.
    #[inline(always)]
    fn sweep(&mut self) {
        let (blocks, thin, tiles, hints) = (self.blocks, self.thin, &mut self.tiles[..], &mut self.hints[..]);
        let (next, cleared, mut width) = (&mut self.next[..], 1 - label(self.distance + 1), 0);
        let mut enter = |index: usize, cells: u64| {
            let tile = &mut tiles[index];
            let entered = cells & free(tile);
            if entered == 0 {
                return;
            }
            tile[cleared] ^= entered;
            let hint = &mut hints[index & (hints.len() - 1)];
            if let Some(part) = next[..width].get_mut(*hint as usize).filter(|part| part.0 == index) {
                return part.1 |= entered;
            }
            *hint = width as u32;
            next[width] = (index, entered);
            width += 1;
        };
        for &(index, cells) in &self.front[..self.width] {
            enter(index, Tiling::<8>::within(cells, thin.of(index)));
            for (neighbour, spilled) in blocks.beyond(index, cells, thin) {
                enter(neighbour, spilled);
            }
        }
        std::mem::swap(&mut self.front, &mut self.next);
        (self.distance, self.width, self.work) = (self.distance + 1, width, self.work + width);
    }

    /// Many steps of a narrow front, as in a maze of winding corridors.
    ///
    /// Most steps stay inside a tile, so a part looks at the neighbours only when it stands on one of its *doors*: the
    /// cells that led to a free cell outside when it entered the tile. No cell becomes free, so there are no others.
    #[inline(always)]
    fn crawl(&mut self, distance: usize, target: Part) {
        let (blocks, thin, tiles) = (self.blocks, self.thin, &mut self.tiles[..]);
        let doors = |tiles: &[Tile], index| blocks.doors(index, thin, |neighbour| free(&tiles[neighbour]));
        let (parts, mut now) = (&mut self.crawling, self.distance);
        parts.clear();
        parts.extend(self.front[..self.width].iter().map(|&(index, cells)| (index, cells, doors(tiles, index))));
        loop {
            now += 1;
            let cleared = 1 - label(now);
            // Backwards, so that the parts which are added or swapped in have made this step already.
            for slot in (0..parts.len()).rev() {
                let (index, cells, own_doors) = parts[slot];
                let inside = Tiling::<8>::within(cells, thin.of(index)) & free(&tiles[index]);
                tiles[index][cleared] ^= inside;
                parts[slot].1 = inside;
                if cells & own_doors != 0 {
                    let exits =
                        blocks.beyond(index, cells, thin).map(|(next, cells)| (next, cells & free(&tiles[next])));
                    // A loop over bits is mispredicted far less than a branch for each of the four ways.
                    let mut ways = (0..4).fold(0_u32, |ways, way| ways | u32::from(exits[way].1 != 0) << way);
                    while ways != 0 {
                        let (next, entered) = exits[ways.trailing_zeros() as usize % 4];
                        tiles[next][cleared] ^= entered;
                        parts.push((next, entered, doors(tiles, next)));
                        ways &= ways - 1;
                    }
                }
                if inside == 0 {
                    parts.swap_remove(slot);
                }
            }
            if !(1..=WIDEST_CRAWL).contains(&parts.len()) || now >= distance || free(&tiles[target.0]) & target.1 == 0 {
                break;
            }
        }
        self.front.resize(self.front.len().max(parts.len()), (0, 0));
        self.front.iter_mut().zip(&*parts).for_each(|(part, &(index, cells, _))| *part = (index, cells));
        self.work += now - self.distance + parts.len();
        (self.distance, self.width) = (now, parts.len());
    }
}
