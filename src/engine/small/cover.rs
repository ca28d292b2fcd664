//! Covers: sets of links with at most two at each cell and one at each end.
//!
//! Every route is a cover, so the largest cover bounds the steps. Links join the two colours, which makes the largest
//! a maximum flow. A cover in which no cell has a loose link is a route and some loops, and loops often splice in.

use super::bits::{BLACK, first};
use crate::model::{Board, Links};

/// Room for the layers of a breadth-first search, kept between searches so that it is not cleared for each.
pub struct Layers([u64; 64]);

impl Layers {
    pub fn new() -> Self {
        Self([0; 64])
    }

    /// A shortest walk from a cell of `from` to a cell of `to` whose links are by turns in `odd` and in `even`.
    #[inline(always)]
    pub(super) fn walk(&mut self, odd: Links, even: Links, from: u64, to: u64) -> Option<Links> {
        let (mut front, mut seen, mut depth) = (from, from, 0);
        let (mut now, mut other) = (odd, even);
        while front & to == 0 {
            self.0[depth % 64] = front;
            front = now.step(front) & !seen;
            if front == 0 {
                return None;
            }
            seen |= front;
            depth += 1;
            (now, other) = (other, now);
        }
        let (mut at, mut walk) = (first(front & to), Links::default());
        for layer in self.0[..depth].iter().rev() {
            (now, other) = (other, now);
            let before = first(now.step(at) & layer);
            walk = walk | Links::between(at, before);
            at = before;
        }
        Some(walk)
    }
}

impl Board {
    /// The cells that can take another link.
    #[inline(always)]
    fn spare(&self, cover: Links) -> u64 {
        self.open & !(cover.touched_twice() | cover.touched() & self.ends())
    }

    /// The cells that have a link too few to be on a route or a loop, but cannot be left out as they are.
    #[inline(always)]
    fn loose(&self, cover: Links) -> u64 {
        self.spare(cover) & (cover.touched() | self.ends())
    }

    /// Gives a black cell of `black` and a white one of `white` one more link each.
    /// No other cell's number of links changes.
    #[inline(always)]
    fn augment(&self, cover: &mut Links, black: u64, white: u64, layers: &mut Layers) -> bool {
        let walk = layers.walk(self.links - *cover, *cover, black & BLACK, white & !BLACK);
        walk.map(|walk| *cover ^= walk).is_some()
    }

    /// Enlarges the cover to `links` links, or returns false when it is a largest one and has fewer.
    #[inline(always)]
    pub(super) fn enlarge(&self, cover: &mut Links, links: u32, layers: &mut Layers) -> bool {
        for _ in cover.count()..links {
            // Loose cells go first, so that the cover tends to end up as a route and loops.
            let (loose, spare) = (self.loose(*cover), self.spare(*cover));
            let or_spare = |colour: u64| if loose & colour != 0 { loose } else { spare };
            let grown = loose != 0 && self.augment(cover, or_spare(BLACK), or_spare(!BLACK), layers)
                || self.augment(cover, spare, spare, layers);
            if !grown {
                return false;
            }
        }
        true
    }

    /// Tries to turn a cover into a route with as many links. The cover stays one, of the same size.
    #[inline(always)]
    pub(super) fn mend(&self, cover: &mut Links, layers: &mut Layers) -> Option<Links> {
        loop {
            let loose = self.loose(*cover);
            if loose == 0 {
                return self.splice_loops(*cover);
            }
            // A walk between two loose cells of one colour gives the first a link and frees the second.
            let taker = first(if loose & self.ends() != 0 { loose & self.ends() } else { loose });
            let colour = if taker & BLACK != 0 { BLACK } else { !BLACK };
            let givers = loose & colour & !taker & !self.ends();
            let walk = layers.walk(self.links - *cover, *cover, taker, givers).or_else(
                #[inline(always)]
                || layers.walk(*cover, self.links - *cover, taker & !self.ends(), givers),
            );
            *cover ^= walk?;
        }
    }

    /// The route through all the cells of a cover with no loose cell, if each loop runs beside the route somewhere.
    #[inline(always)]
    fn splice_loops(&self, mut cover: Links) -> Option<Links> {
        let (mut route, squares) = (cover.flood(self.ends()), self.links.squares());
        while cover.touched() & !route != 0 {
            let level = cover.east & cover.east >> 8 & (route ^ route >> 8);
            let upright = cover.south & cover.south >> 1 & (route ^ route >> 1);
            let corner = first((level | upright) & squares);
            if corner == 0 {
                return None;
            }
            cover ^= Links::square(corner);
            route = cover.flood(route);
        }
        Some(cover)
    }

    /// Pushes links of the route across free squares, two steps longer each, until it has `steps` or none is left.
    #[inline(always)]
    pub(super) fn push_out(&self, route: &mut Links, steps: u32) -> bool {
        let (mut free, squares) = (self.open & !route.touched(), self.links.squares());
        for _ in 0..(steps - route.count()) / 2 {
            let (level, upright) = (free & free >> 1, free & free >> 8);
            let vertical = level & route.east >> 8 | level >> 8 & route.east;
            let sideways = upright & route.south >> 1 | upright >> 1 & route.south;
            let corner = first((vertical | sideways) & squares);
            if corner == 0 {
                return false;
            }
            *route ^= Links::square(corner);
            free &= !corner.wrapping_mul(0x0303);
        }
        true
    }
}
