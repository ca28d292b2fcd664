//! Sets of links between cells.

use super::cells::Instance;

/// A set of links of an [`Instance`], most often those of a route: for each cell, a bit for each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EdgeSet {
    pub sides: Vec<u8>,
    /// The number of links.
    pub steps: u32,
}

impl EdgeSet {
    /// Those links, each as a cell and a side.
    pub fn of(instance: &Instance, links: impl IntoIterator<Item = (u32, usize)>) -> Self {
        let mut set = Self { sides: vec![0; instance.cells() as usize], steps: 0 };
        links.into_iter().for_each(|(cell, side)| _ = set.toggle(instance, cell, side));
        set
    }

    #[inline]
    pub fn has(&self, cell: u32, side: usize) -> bool {
        self.sides[cell as usize] >> side & 1 == 1
    }

    /// Adds or removes the link on that side of the cell, and returns the cell across it.
    #[inline]
    pub fn toggle(&mut self, instance: &Instance, cell: u32, side: usize) -> u32 {
        let next = instance.beyond(cell, side);
        self.steps = if self.has(cell, side) { self.steps - 1 } else { self.steps + 1 };
        self.sides[cell as usize] ^= 1 << side;
        self.sides[next as usize] ^= 1 << (side ^ 1);
        next
    }

    /// The cells of the route that the links make, from `first`. A loop begins anywhere, and runs the way that it can.
    ///
    /// # Panics
    ///
    /// If they make none.
    pub fn route(&self, instance: &Instance, mut first: u32) -> Vec<u32> {
        if instance.is_loop {
            first = self.sides.iter().position(|&sides| sides != 0).expect("a loop has links") as u32;
        }
        let (mut route, mut cell, mut onward) = (vec![first], first, self.sides[first as usize]);
        route.reserve_exact(self.steps as usize);
        while onward != 0 {
            let side = onward.trailing_zeros() as usize;
            cell = instance.beyond(cell, side);
            onward = if cell == first { 0 } else { self.sides[cell as usize] & !(1 << (side ^ 1)) };
            assert!(onward.count_ones() < 2, "bug in mazewalk: a route forks");
            route.extend((cell != first).then_some(cell));
        }
        let is_whole = instance.steps_of(&route) == u64::from(self.steps) && (cell == first || !instance.is_loop);
        assert!(is_whole, "bug in mazewalk: a route is in pieces");
        if instance.is_loop && !instance.links_of(&route).all(|(cell, side)| instance.may_leave(cell, side)) {
            route[1..].reverse();
        }
        route
    }
}
