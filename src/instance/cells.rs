//! The instance: numbered cells with their links, and what routes over them must keep.

use super::weights::Weights;
use crate::budget::{Budget, Lease};
use crate::graph::{Distances, Lattice, NONE};
use crate::model::{Position, Stop};

/// Cells are numbered row by row. Engines give a route as its cells in order, a loop without its first cell again.
pub(crate) struct Instance {
    pub lattice: Lattice,
    /// Each cell's neighbour on each side, or [`NONE`]. Two cells have a *link* if a move leads either way.
    pub(super) next: Vec<u32>,
    /// There are 2 to this power sides.
    pub(super) side_bits: u32,
    /// For each cell, the sides that it can be left by, as bits. It is empty if every link leads both ways.
    pub(super) exits: Vec<u8>,
    /// Each cell's row and column.
    pub places: Vec<[u32; 2]>,
    /// An end that is free, or that a loop lacks, is [`NONE`].
    pub start: u32,
    pub goal: u32,
    /// For each cell, whether it may be the free start, and the free goal. It is empty if any may.
    pub(super) may_be_end: Vec<[bool; 2]>,
    pub is_loop: bool,
    /// For each cell, whether every route has it.
    pub required: Vec<bool>,
    pub required_cells: u32,
    /// Required cells that come in this order: none, or two and more. The ends are not among them.
    pub order: Vec<u32>,
    /// Required cells, each with the steps after which it is reached, ascending by those, which are not 0.
    pub timed: Vec<(u32, u64)>,
    /// For each cell, its index in `order` and its steps, or [`NONE`]. It is empty if there is neither.
    pub(super) checkpoints: Vec<[u32; 2]>,
    /// A limit on the steps that the cells alone do not set.
    pub most_steps: Option<u64>,
    pub weights: Weights,
    pub(super) _memory: Lease,
}

/// The colours of a chessboard, on an instance in which every link joins the two.
#[derive(Clone, Copy)]
pub(crate) struct Colouring<'a>(&'a [[u32; 2]]);

impl Colouring<'_> {
    /// 0 or 1.
    #[inline]
    pub fn of(self, cell: u32) -> usize {
        let [row, column] = self.0[cell as usize];
        (row + column) as usize % 2
    }
}

impl Instance {
    pub fn cells(&self) -> u32 {
        self.places.len() as u32
    }

    /// The number of a cell, or [`NONE`].
    pub fn cell_at(&self, at: Position) -> u32 {
        self.places.binary_search(&[at.row as u32, at.column as u32]).map_or(NONE, |cell| cell as u32)
    }

    #[inline]
    pub fn position(&self, cell: u32) -> Position {
        let [row, column] = self.places[cell as usize];
        Position::new(row as usize, column as usize)
    }

    /// The neighbour on each side, or [`NONE`].
    #[inline]
    pub fn around(&self, cell: u32) -> &[u32] {
        &self.next[(cell as usize) << self.side_bits..][..1 << self.side_bits]
    }

    #[inline]
    pub fn beyond(&self, cell: u32, side: usize) -> u32 {
        self.next[(cell as usize) << self.side_bits | side]
    }

    /// The sides of a cell that have a link, each with the neighbour there.
    #[inline]
    pub fn sides(&self, cell: u32) -> impl Iterator<Item = (usize, u32)> + Clone + '_ {
        self.around(cell).iter().copied().enumerate().filter(|&(_, next)| next != NONE)
    }

    #[inline]
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        self.around(cell).iter().copied().filter(|&next| next != NONE)
    }

    /// The side of a cell on which a neighbour lies.
    #[inline]
    pub fn side_to(&self, cell: u32, neighbour: u32) -> usize {
        self.around(cell).iter().position(|&next| next == neighbour).expect("a route follows links")
    }

    #[inline]
    pub fn may_leave(&self, cell: u32, side: usize) -> bool {
        self.exits.get(cell as usize).is_none_or(|exits| exits >> side & 1 == 1)
    }

    /// The [`sides`](Self::sides) that a move leaves by or, if `is_backward`, comes in by.
    #[inline]
    pub fn moves(&self, cell: u32, is_backward: bool) -> impl Iterator<Item = (usize, u32)> + Clone + '_ {
        self.sides(cell).filter(
            move |&(side, next)| if is_backward { self.may_leave(next, side ^ 1) } else { self.may_leave(cell, side) },
        )
    }

    pub fn is_directed(&self) -> bool {
        !self.exits.is_empty()
    }

    pub fn colouring(&self) -> Option<Colouring<'_>> {
        self.lattice.is_two_coloured().then_some(Colouring(&self.places))
    }

    /// At most the steps between two cells.
    #[inline]
    pub fn apart(&self, one: u32, other: u32) -> u32 {
        self.lattice.apart(self.places[one as usize], self.places[other as usize])
    }

    pub fn ends(&self) -> [u32; 2] {
        [self.start, self.goal]
    }

    #[inline]
    pub fn is_end(&self, cell: u32) -> bool {
        cell == self.start || cell == self.goal
    }

    pub fn has_fixed_ends(&self) -> bool {
        !self.ends().contains(&NONE)
    }

    pub fn free_ends(&self) -> usize {
        self.ends().into_iter().filter(|&end| end == NONE && !self.is_loop).count()
    }

    /// Whether a route may begin on the cell, if `end` is 0, or stop on it, if that is 1.
    #[inline]
    pub fn may_be_end(&self, cell: u32, end: usize) -> bool {
        match self.ends()[end] {
            NONE => self.may_be_end.get(cell as usize).is_none_or(|may| may[end]),
            fixed => cell == fixed,
        }
    }

    /// Whether a free end may lie on some cells only.
    pub fn has_chosen_ends(&self) -> bool {
        !self.may_be_end.is_empty()
    }

    /// The cells that every route begins and stops on, or [`NONE`]. Both are the first required cell of a loop.
    pub fn anchors(&self) -> [u32; 2] {
        if self.is_loop { [self.required().next().unwrap_or(NONE); 2] } else { self.ends() }
    }

    #[inline]
    pub fn is_required(&self, cell: u32) -> bool {
        self.required.get(cell as usize) != Some(&false)
    }

    pub fn required(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.cells()).filter(|&cell| self.required[cell as usize]).take(self.required_cells as usize)
    }

    /// Whether routes leave most cells out as they please.
    pub fn is_sparse(&self) -> bool {
        self.required_cells <= self.cells() / 2 + 2
    }

    /// Whether most cells are required and their order matters, as in Zip and Numbrix.
    pub fn is_puzzle(&self) -> bool {
        self.is_ordered() && !self.is_sparse()
    }

    /// The cell's index in the order, or [`NONE`].
    #[inline]
    pub fn turn_of(&self, cell: u32) -> u32 {
        self.checkpoints.get(cell as usize).map_or(NONE, |checkpoint| checkpoint[0])
    }

    /// The steps after which the cell is to be reached, or [`NONE`].
    #[inline]
    pub fn step_of(&self, cell: u32) -> u32 {
        self.checkpoints.get(cell as usize).map_or(NONE, |checkpoint| checkpoint[1])
    }

    /// Whether it matters in which order a route meets the cells.
    pub fn is_ordered(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    /// Whether some path or cycle over the links, through all that is required, may still be no route.
    pub fn has_conditions(&self) -> bool {
        self.is_ordered() || self.is_directed() || self.most_steps.is_some()
    }

    /// The steps of a route through every cell.
    pub fn steps_through_all(&self) -> u64 {
        u64::from(self.cells() - u32::from(!self.is_loop))
    }

    /// A route's links, each as a cell and the side it is left by.
    pub fn links_of<'a>(&'a self, route: &'a [u32]) -> impl Iterator<Item = (u32, usize)> + 'a {
        let later = route[1..].iter().chain(route.first().filter(|_| self.is_loop));
        route.iter().zip(later).map(|(&cell, &next)| (cell, self.side_to(cell, next)))
    }

    pub fn steps_of(&self, route: &[u32]) -> u64 {
        route.len() as u64 - u64::from(!self.is_loop)
    }

    pub fn weight_of(&self, route: &[u32]) -> u64 {
        if self.weights.are_steps() {
            return self.steps_of(route);
        }
        let moves = self.links_of(route).map(|(cell, side)| self.weights.entering(self.beyond(cell, side), side));
        moves.sum::<u64>() + if self.is_loop { 0 } else { self.weights.beginning(route[0]) }
    }

    /// The fewest steps from a cell to each other or, if `is_backward`, from each other to it. No way passes an end.
    pub fn distances(&self, source: u32, is_backward: bool, budget: &Budget) -> Result<Distances, Stop> {
        let mut distances = Distances::new(self.places.len(), budget)?;
        let onward = |cell: u32, _| {
            let is_passed = cell == source || !self.is_end(cell);
            self.moves(cell, is_backward).filter(move |_| is_passed).map(|(_, next)| (next, 1))
        };
        distances.search([source], NONE, onward, budget).map(|()| distances)
    }

    /// Some ascending `cells` with new `ends`, and the conditions on those cells, in time that follows their number.
    /// `numbers` is scratch, with any value for each cell.
    pub fn induced(&self, cells: &[u32], ends: [u32; 2], numbers: &mut [u32], budget: &Budget) -> Result<Self, Stop> {
        let memory =
            budget.reserve(cells.len() as u64 * Self::bytes_per_cell(self.lattice, !self.weights.are_steps()))?;
        (0..).zip(cells).for_each(|(number, &cell)| numbers[cell as usize] = number);
        let number = |cell: u32| {
            let number = numbers.get(cell as usize).filter(|&&number| cells.get(number as usize) == Some(&cell));
            number.copied().unwrap_or(NONE)
        };
        let mut next = Vec::with_capacity(cells.len() << self.side_bits);
        for (index, &cell) in cells.iter().enumerate() {
            budget.check_at(index)?;
            next.extend(self.around(cell).iter().map(|&next| number(next)));
        }
        fn pick<T: Copy>(all: &[T], cells: &[u32]) -> Vec<T> {
            if all.is_empty() { Vec::new() } else { cells.iter().map(|&cell| all[cell as usize]).collect() }
        }
        let timed = self.timed.iter().map(|&(cell, steps)| (number(cell), steps));
        let mut induced = Self {
            next,
            exits: pick(&self.exits, cells),
            places: pick(&self.places, cells),
            start: number(ends[0]),
            goal: number(ends[1]),
            may_be_end: pick(&self.may_be_end, cells),
            required: pick(&self.required, cells),
            order: self.order.iter().map(|&cell| number(cell)).filter(|&cell| cell != NONE).collect(),
            timed: timed.filter(|&(cell, _)| cell != NONE).collect(),
            checkpoints: Vec::new(),
            weights: self.weights.picked(cells),
            _memory: memory,
            ..*self
        };
        induced.index();
        Ok(induced)
    }

    pub(super) fn bytes_per_cell(lattice: Lattice, has_weights: bool) -> u64 {
        10 + 4 * lattice.offsets().len() as u64 + if has_weights { 24 } else { 0 }
    }

    /// Derives what is looked up by cell. An end that stands in its place says nothing of the order.
    pub(super) fn index(&mut self) {
        let [start, goal] = self.ends();
        self.order.pop_if(|&mut last| last == goal);
        self.order.drain(..usize::from(self.order.first() == Some(&start)));
        self.order.truncate(if self.order.len() < 2 { 0 } else { self.order.len() });
        let named = self.order.iter().copied().chain(self.timed.iter().map(|timed| timed.0));
        named.chain([start, goal]).filter(|&cell| cell != NONE).for_each(|cell| self.required[cell as usize] = true);
        self.required_cells = self.required.iter().map(|&is_required| u32::from(is_required)).sum();
        self.most_steps = self.most_steps.filter(|&most| most < self.steps_through_all());
        if !self.order.is_empty() || !self.timed.is_empty() {
            self.checkpoints = vec![[NONE; 2]; self.places.len()];
            (0..).zip(&self.order).for_each(|(turn, &cell)| self.checkpoints[cell as usize][0] = turn);
            self.timed.iter().for_each(|&(cell, steps)| self.checkpoints[cell as usize][1] = steps as u32);
        }
    }
}
