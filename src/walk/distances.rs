//! The least cost of a walk to every cell.

use super::field::Field;
use super::search::{Criteria, Dijkstra, Label};
use super::space::Space;
use super::sweep;
use super::task::{Measure, Task};
use crate::budget::Budget;
use crate::model::{Distances, Maze, Stop};

pub(crate) fn distances(maze: &Maze, budget: &Budget) -> Result<Distances, Stop> {
    let (task, most_steps) = (Task::new(maze, Measure::Cost, budget)?, maze.rules().most_steps());
    if task.is_memoryless() && (most_steps.is_none() || task.is_unweighted()) {
        if let Some(costs) = sweep::least_costs(&task, None)? {
            return Ok(Distances::new(maze.columns(), costs));
        }
        let mut field = Field::new(maze, Measure::Cost, budget)?;
        field.start(task.starts()).and_then(|()| field.exhaust())?;
        let mut costs = field.into_distances();
        if let Some(most) = most_steps {
            costs.iter_mut().filter(|steps| **steps > most as f64).for_each(|steps| *steps = f64::INFINITY);
        }
        return Ok(Distances::new(maze.columns(), costs));
    }
    let cells = maze.rows() * maze.columns();
    let _memory = budget.reserve(8 * cells as u64)?;
    let (mut costs, mut unreached) = (vec![f64::INFINITY; cells], maze.open().count());
    let rank = |_: &Space, label: &Label| {
        most_steps.is_none_or(|most| u64::from(label.steps) <= most).then_some((label.cost, label.state.broken as f32))
    };
    let mut search =
        Dijkstra::new(Space::new(&task, None), Criteria { cost: true, steps: most_steps.is_some() }, rank)?;
    while let Some((number, cost)) = search.next().filter(|_| unreached > 0) {
        let state = search.label(number).state;
        let least = &mut costs[state.node as usize];
        if least.is_infinite() && search.space.is_complete(state) && maze.is_open(task.position(state.node)) {
            (*least, unreached) = (cost, unreached - 1);
        }
        search.expand(number, rank)?;
    }
    Ok(Distances::new(maze.columns(), costs))
}
