//! A walk of exactly T steps.
//!
//! A walk that can step aside and back grows by two steps at will. So the shortest walk of the right parity nearly
//! always decides, and only otherwise does the search tell all numbers of steps apart.

use super::least::least;
use super::search::{Criteria, Dijkstra, Label};
use super::space::{Clock, Space};
use super::task::{Measure, Task};
use crate::budget::Budget;
use crate::model::{Answer, Maze, Proof, Stop};

/// What a step takes in the walk and in the checker.
const BYTES_A_STEP: u64 = 48;

pub(crate) fn exact(maze: &Maze, steps: u64, budget: &Budget) -> Answer {
    if let Some(most) = maze.rules().most_steps().filter(|&most| most < steps) {
        return Answer::No(Proof::NeedsSteps { least: steps, most }.into());
    }
    let shortest = least(maze, Measure::Steps, budget);
    Answer::unless_stopped(|| {
        let task = Task::new(maze, Measure::Steps, budget)?;
        let known = match (shortest.answer(), shortest.route()) {
            (Answer::No(reason), _) => return Ok(Answer::No(reason.clone())),
            (Answer::Yes(route), _) if route.steps() > steps => {
                return Ok(Answer::No(Proof::TooShort { shortest: route.steps() }.into()));
            }
            (_, route) => route.map(|route| route.positions().map(|at| task.cell(at)).collect()),
        };
        Ok(match walk_of(&task, steps, known)? {
            Ok(cells) => Answer::Yes(task.certified(&cells, Some(steps))),
            Err(proof) => Answer::No(proof.into()),
        })
    })
}

fn walk_of(task: &Task, steps: u64, known: Option<Vec<u32>>) -> Result<Result<Vec<u32>, Proof>, Stop> {
    if let Some(cells) = known.map(|cells| padded(task, cells, steps)).transpose()?.flatten() {
        return Ok(Ok(cells));
    }
    let mut space = Space::new(task, None);
    space.clock.period = 2;
    let has_parity = |label: &Label| u64::from(label.steps) % 2 == steps % 2;
    let cells = match find(space, true, |label| Some(label.cost), has_parity)? {
        None => return Ok(Err(Proof::Residue { modulus: 2, remainder: 1 - steps % 2 })),
        Some(cells) if cells.len() as u64 - 1 > steps => return Ok(Err(Proof::Exhausted { steps })),
        Some(cells) => cells,
    };
    if let Some(cells) = padded(task, cells, steps)? {
        return Ok(Ok(cells));
    }
    let mut space = Space::new(task, None);
    let horizon = steps.min(u64::from(u32::MAX - 4)) as u32 + 1;
    space.clock = Clock { horizon: horizon.max(space.clock.horizon), period: 1 };
    let steps_left = |label: &Label| steps.checked_sub(label.steps.into()).map(|left| left.min(1 << 52) as f64);
    Ok(find(space, false, steps_left, |label| u64::from(label.steps) == steps)?.ok_or(Proof::Exhausted { steps }))
}

/// The first walk in the order of `rank` that may end and is wanted.
fn find(
    space: Space,
    by_cost: bool,
    rank: impl Fn(&Label) -> Option<f64>,
    is_wanted: impl Fn(&Label) -> bool,
) -> Result<Option<Vec<u32>>, Stop> {
    let rank = |_: &Space, label: &Label| Some((rank(label)?, label.state.broken as f32));
    let mut search = Dijkstra::new(space, Criteria { cost: by_cost, steps: false }, rank)?;
    while let Some((number, _)) = search.next() {
        let label = search.label(number);
        if search.space.is_final(label.state) && is_wanted(&label) {
            return Ok(Some(search.nodes(number)));
        }
        search.expand(number, rank)?;
    }
    Ok(None)
}

/// The walk with that many steps, if going to and fro between two cells, as late as it can, makes up the rest.
fn padded(task: &Task, mut cells: Vec<u32>, steps: u64) -> Result<Option<Vec<u32>>, Stop> {
    let maze = task.maze;
    let Some(rest) = steps.checked_sub(cells.len() as u64 - 1).filter(|rest| rest % 2 == 0) else { return Ok(None) };
    let is_floor = |at| maze.is_open(at) && maze.tile(at).is_none_or(|tile| tile.door.is_none());
    let stops = |from| maze.moves_from(from).map(move |(first, _)| task.slide(from, first).last().unwrap_or(first));
    let last_timed = maze.rules().at_cells().iter().map(|&(_, steps)| steps as usize).max().unwrap_or(0);
    let turn = (last_timed..cells.len()).rev().find_map(|index| {
        let from = Some(task.position(cells[index])).filter(|&from| is_floor(from))?;
        Some((index, stops(from).find(|&to| is_floor(to) && stops(to).any(|back| back == from))?))
    });
    let Some((index, aside)) = turn else { return Ok((rest == 0).then_some(cells)) };
    let bytes = steps.saturating_mul(BYTES_A_STEP);
    task.budget.reserve(bytes).map_err(|_| Stop::needing(bytes))?;
    let there_and_back = [task.cell(aside), cells[index]];
    cells.splice(index + 1..index + 1, (0..rest as usize).map(|step| there_and_back[step % 2]));
    Ok(Some(cells))
}
