//! The links that the lines of Zip, Fill and Flow may use.

use super::fact::Fact;
use super::state::Claim;
use crate::puzzle::grid::{Cell, Grid, Logic};

pub type Link = u16;

pub struct Network<'a> {
    pub grid: &'a Grid,
    /// The cells of each link, the lower first, in rising order but for those to the outside, which come last.
    pub ends: Vec<[Cell; 2]>,
    /// The links at each cell stand in `incident` from its entry here up to the next.
    first: Vec<u16>,
    incident: Vec<Link>,
    /// A free end is a link to this further cell, which has the clue 2 and lies next to all others.
    pub outside: Option<Cell>,
    /// The highest clue, if one line meets them all in order.
    pub last_clue: Option<u16>,
    /// The open cells, with the outside.
    pub size: u16,
}

impl<'a> Network<'a> {
    pub fn new(grid: &'a Grid, logic: Logic) -> Self {
        let outside = (logic == Logic::FreeEnd).then_some(grid.clues.len() as Cell);
        let open = || (0..).zip(&grid.clues).filter(|(_, clue)| clue.is_some()).map(|(cell, _)| cell);
        let mut ends = grid.links(false);
        ends.extend(outside.into_iter().flat_map(|outside| open().map(move |cell| [cell, outside])));

        let mut first = vec![0; grid.clues.len() + 2];
        ends.as_flattened().iter().for_each(|&cell| first[usize::from(cell)] += 1);
        (1..first.len()).for_each(|cell| first[cell] += first[cell - 1]);
        let mut incident = vec![0; 2 * ends.len()];
        for (index, &cell) in ends.as_flattened().iter().enumerate().rev() {
            first[usize::from(cell)] -= 1;
            incident[usize::from(first[usize::from(cell)])] = (index / 2) as Link;
        }
        let last_clue = match logic {
            Logic::InOrder => grid.numbered().map(|(clue, _)| clue).max(),
            _ => outside.map(|_| 2),
        };
        let size = (open().count() + usize::from(outside.is_some())) as u16;
        Self { grid, ends, first, incident, outside, last_clue, size }
    }

    /// The number of cells, with the walls and the outside.
    pub fn cells(&self) -> Cell {
        self.grid.clues.len() as Cell + Cell::from(self.outside.is_some())
    }

    #[inline]
    pub fn links_at(&self, cell: Cell) -> &[Link] {
        &self.incident[self.first[usize::from(cell)].into()..self.first[usize::from(cell) + 1].into()]
    }

    #[inline]
    pub fn across(&self, link: Link, cell: Cell) -> Cell {
        let [a, b] = self.ends[usize::from(link)];
        a ^ b ^ cell
    }

    pub fn between(&self, a: Cell, b: Cell) -> Option<Link> {
        self.links_at(a).iter().copied().find(|&link| self.across(link, a) == b)
    }

    /// `None` for a wall.
    pub fn clue(&self, cell: Cell) -> Option<u16> {
        self.grid.clues.get(usize::from(cell)).copied().unwrap_or(Some(2))
    }

    /// How many links the cell has in a solution.
    pub fn need(&self, cell: Cell) -> u16 {
        match (self.clue(cell), self.last_clue) {
            (None, _) => 0,
            (Some(0), _) => 2,
            (Some(_), None) => 1,
            (Some(clue), Some(last)) => u16::from(clue > 1) + u16::from(clue < last),
        }
    }

    pub fn fact(&self, claim: Claim) -> Fact {
        let [a, b] = self.ends[claim.fact as usize];
        let at = self.grid.position(a);
        match (Some(b) == self.outside, claim.is_so) {
            (true, true) => Fact::End(at),
            (true, false) => Fact::NotEnd(at),
            (false, true) => Fact::Link(at, self.grid.position(b)),
            (false, false) => Fact::NoLink(at, self.grid.position(b)),
        }
    }

    pub fn claim(&self, fact: Fact) -> Option<Claim> {
        let (a, b) = match fact {
            Fact::Link(a, b) | Fact::NoLink(a, b) => (a, self.grid.cell(b)?),
            Fact::End(at) | Fact::NotEnd(at) => (at, self.outside?),
            _ => return None,
        };
        Some(Claim { fact: self.between(self.grid.cell(a)?, b)?.into(), is_so: !fact.is_denial() })
    }
}
