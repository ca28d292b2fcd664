//! A maze's ends and rules, as `_terms.Terms` has them.

use mazewalk::{Maze, MazeError, Position, Rules};
use pyo3::prelude::*;

pub type Cell = (usize, usize);

/// It comes in as an object with these attributes, and goes out as a dictionary. An end without cells is free.
#[derive(FromPyObject, IntoPyObject)]
pub struct Terms {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    all_cells: bool,
    via: Vec<Cell>,
    in_order: bool,
    at: Vec<(Cell, u64)>,
    is_loop: bool,
    to_edge: bool,
    move_set: String,
    corner_walls: Option<u8>,
    max_steps: Option<u64>,
    revisit: bool,
    all_keys: bool,
    break_walls: Option<u64>,
}

/// Whether a rule holds, and the method that adds it.
type Switch = (bool, fn(Rules) -> Rules);

impl Terms {
    pub fn of(maze: &Maze) -> Self {
        let (rules, cells) = (maze.rules(), |cells: &[Position]| cells.iter().map(|&at| at.into()).collect());
        Self {
            starts: cells(&maze.starts()),
            goals: if rules.has_edge_goal() { Vec::new() } else { cells(&maze.goals()) },
            all_cells: rules.has_all_cells(),
            via: cells(rules.via_cells()),
            in_order: rules.is_in_order(),
            at: rules.at_cells().iter().map(|&(cell, steps)| (cell.into(), steps)).collect(),
            is_loop: rules.is_loop(),
            to_edge: rules.has_edge_goal(),
            move_set: rules.moves().to_string(),
            corner_walls: rules.given_corner_walls(),
            max_steps: rules.most_steps(),
            revisit: rules.has_revisit(),
            all_keys: rules.has_all_keys(),
            break_walls: rules.walls_to_break(),
        }
    }

    /// The maze with these in place of its own.
    pub fn applied_to(self, mut maze: Maze) -> Result<Maze, MazeError> {
        let switches: [Switch; 8] = [
            (self.all_cells, Rules::all_cells),
            (self.in_order, Rules::in_order),
            (self.is_loop, Rules::closed_loop),
            (self.starts.is_empty(), Rules::free_start),
            (self.goals.is_empty() && !self.is_loop, Rules::free_goal),
            (self.to_edge, Rules::edge_goal),
            (self.revisit, Rules::revisit),
            (self.all_keys, Rules::all_keys),
        ];
        let rules = Rules::new().move_set(self.move_set.parse()?);
        let rules = switches.into_iter().filter(|&(holds, _)| holds).fold(rules, |rules, (_, rule)| rule(rules));
        let rules = self.via.into_iter().fold(rules, |rules, cell| rules.via(cell.into()));
        let rules = self.at.into_iter().fold(rules, |rules, (cell, steps)| rules.at(cell.into(), steps));
        let rules = self.corner_walls.into_iter().fold(rules, Rules::corner_walls);
        let rules = self.max_steps.into_iter().fold(rules, Rules::max_steps);
        let rules = self.break_walls.into_iter().fold(rules, Rules::break_walls);
        let [starts, goals] = [(self.starts, maze.start()), (self.goals, maze.goal())].map(|(cells, stand_in)| {
            if cells.is_empty() { vec![stand_in] } else { cells.into_iter().map(Position::from).collect() }
        });
        maze.set_several_ends(&starts, &goals)?;
        maze.set_rules(rules)?;
        Ok(maze)
    }
}
