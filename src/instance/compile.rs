//! From a maze with its rules to the instance. This is the one place below the questions that knows a rule's name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Instance;
use super::weights::{Measure, Weights};
use crate::budget::Budget;
use crate::graph::{Lattice, NONE};
use crate::model::{Conflict, Direction, Maze, MoveSet, Plane, Position, Stop};

impl Instance {
    /// The instance on the `cells`, which are open and include the ends and all that the rules name; or why the rules
    /// contradict each other.
    pub fn of(maze: &Maze, cells: &Plane, measure: Measure, budget: &Budget) -> Result<Result<Self, Conflict>, Stop> {
        let (rules, count) = (maze.rules(), cells.count());
        let lattice = match rules.moves() {
            MoveSet::KING | MoveSet::OCTILE => Lattice::King,
            MoveSet::KNIGHT => Lattice::Knight,
            _ => Lattice::Square,
        };
        let has_order = rules.is_in_order() || !rules.at_cells().is_empty();
        let bytes = count * (Self::bytes_per_cell(lattice, measure != Measure::Steps) + 8 * u64::from(has_order));
        // Engines number the sides of all cells in 32 bits.
        if count * lattice.offsets().len() as u64 >= NONE.into() {
            return Err(Stop::needing(bytes));
        }
        let mut instance = Self {
            _memory: budget.reserve(bytes + 12 * maze.columns() as u64)?,
            lattice,
            next: vec![NONE; count as usize * lattice.offsets().len()],
            side_bits: lattice.offsets().len().ilog2(),
            exits: Vec::new(),
            places: Vec::with_capacity(count as usize),
            start: NONE,
            goal: NONE,
            may_be_end: Vec::new(),
            is_loop: rules.is_loop(),
            required: vec![rules.has_all_cells(); count as usize],
            required_cells: 0,
            order: Vec::new(),
            timed: Vec::new(),
            checkpoints: Vec::new(),
            most_steps: rules.most_steps(),
            weights: Weights::of(maze, cells.positions(), measure),
        };
        instance.link(maze, cells, budget)?;
        let [start, goal] =
            [maze.fixed_start(), maze.fixed_goal()].map(|end| end.map_or(NONE, |at| instance.cell_at(at)));
        let via: Vec<u32> = rules.via_cells().iter().map(|&at| instance.cell_at(at)).collect();
        via.iter()
            .chain([&start])
            .filter(|&&cell| cell != NONE)
            .for_each(|&cell| instance.required[cell as usize] = true);
        if maze.has_several_ends() {
            instance.may_be_end = cells.positions().map(|at| [maze.may_start_on(at), maze.may_end_on(at)]).collect();
        }
        if !instance.is_loop {
            (instance.start, instance.goal) = (start, goal);
        }
        let timed = rules.at_cells().iter().map(|&(at, steps)| (instance.cell_at(at), steps)).collect();
        let order = if rules.is_in_order() { via } else { Vec::new() };
        Ok(instance.set_times(timed).and_then(|()| instance.set_order(order)).map(|()| {
            instance.index();
            instance
        }))
    }

    /// Numbers the cells, and links each to those before it.
    fn link(&mut self, maze: &Maze, cells: &Plane, budget: &Budget) -> Result<(), Stop> {
        let (offsets, is_plain) = (self.lattice.offsets(), maze.has_four_moves());
        // No link spans more than three rows.
        let mut numbers = vec![[NONE; 3]; maze.columns()];
        let leads = |from: Position, to: Position| maze.moves_from(from).any(|(next, _)| next == to);
        self.exits.resize(if maze.has_symmetric_moves() { 0 } else { self.required.len() }, 0);
        for (cell, at) in (0u32..).zip(cells.positions()) {
            budget.check_at(cell as usize)?;
            self.places.push([at.row as u32, at.column as u32]);
            numbers[at.column][at.row % 3] = cell;
            for side in (0..offsets.len()).step_by(2) {
                let earlier = at.shifted(offsets[side]);
                let ways = match () {
                    () if !cells.get(earlier) => continue,
                    () if is_plain => [maze.thin_walls().is_none_or(|thin| !thin.get(at, Direction::ALL[side])); 2],
                    () => [leads(at, earlier), leads(earlier, at)],
                };
                let other = numbers[earlier.column][earlier.row % 3];
                for (from, side, to, way) in [(cell, side, other, ways[0]), (other, side ^ 1, cell, ways[1])] {
                    self.next[(from as usize) << self.side_bits | side] = if ways == [false; 2] { NONE } else { to };
                    self.exits.get_mut(from as usize).into_iter().for_each(|exits| *exits |= u8::from(way) << side);
                }
            }
        }
        Ok(())
    }

    fn set_order(&mut self, mut order: Vec<u32>) -> Result<(), Conflict> {
        order.dedup();
        let mut seen = FxHashSet::default();
        for (turn, &cell) in order.iter().enumerate() {
            if !seen.insert(cell) {
                return Err(Conflict::TwoTurns { cell: self.position(cell) });
            }
            if cell == self.start && turn > 0 || cell == self.goal && turn + 1 < order.len() {
                return Err(Conflict::EndOutOfTurn { cell: self.position(cell) });
            }
        }
        self.order = order;
        Ok(())
    }

    /// A cell at step 0 becomes the start.
    fn set_times(&mut self, mut timed: Vec<(u32, u64)>) -> Result<(), Conflict> {
        timed.extend((self.start != NONE).then_some((self.start, 0)));
        timed.sort_unstable_by_key(|&(cell, steps)| (steps, cell));
        timed.dedup();
        let mut step_of = FxHashMap::default();
        for (index, &(cell, steps)) in timed.iter().enumerate() {
            let at = self.position(cell);
            if steps >= self.cells().into() {
                return Err(Conflict::LateStep { cell: at, steps, cells: self.cells() });
            }
            if let Some(other) = step_of.insert(cell, steps as u32) {
                return Err(Conflict::TwoSteps { cell: at, steps: [other, steps as u32] });
            }
            if let Some(&(earlier, then)) = timed[..index].last() {
                let (steps, distance) = ((steps - then) as u32, self.apart(earlier, cell));
                let changes_colour = self.colouring().map(|colours| colours.of(earlier) != colours.of(cell));
                if distance > steps || changes_colour == Some(steps % 2 == 0) {
                    return Err(Conflict::Gap { cells: [self.position(earlier), at], steps, distance });
                }
            }
        }
        if let Some(&(cell, 0)) = timed.first() {
            if !self.may_be_end(cell, 0) {
                return Err(Conflict::NoStart { cell: self.position(cell) });
            }
            self.start = timed.remove(0).0;
        }
        self.timed = timed;
        Ok(())
    }
}
