//! A lower bound on the steps of a walk through every cell, where every move can be undone.
//!
//! What a walk does inside one block, a biconnected component, is a walk through all of that block. It is closed,
//! unless the block lies between the two ends. If moves alternate between two colours, it takes as many cells of one
//! colour as of the other, give or take one. In a maze without loops the bound is exact.

use super::exits::Exits;
use super::task::Task;
use crate::model::Stop;

/// The most steps saved on the way down the tree of blocks to a start, and to a goal, each with that end.
type Savings = [Option<(u64, u32)>; 2];

/// The bound, and a goal that attains it. All open cells must be joined.
pub(super) fn least_steps(task: &Task, exits: &Exits) -> Result<(u64, u32), Stop> {
    let (cells, root) = (exits.masks.len(), task.required[0]);
    let _memory = task.budget.reserve(80 * cells as u64)?;
    let own = |cell| [task.is_start(cell), task.is_goal(cell)].map(|is_end| is_end.then_some((0, cell)));
    let mut tally = Tally { task, savings: vec![[None; 2]; cells], closed: 0, best: None };
    // Hopcroft and Tarjan's search. The path holds each cell with its next move and its low point.
    let (mut numbers, mut count) = (vec![0; cells], 0);
    let (mut path, mut unassigned, mut entering) = (Vec::<(u32, usize, u32)>::new(), Vec::new(), Some(root));
    loop {
        if let Some(cell) = entering.take() {
            count += 1;
            task.budget.check_at(count as usize)?;
            (numbers[cell as usize], tally.savings[cell as usize]) = (count, own(cell));
            tally.join(own(cell), own(cell), 0);
            path.push((cell, 0, count));
            unassigned.push(cell);
        }
        let Some((cell, way, low)) = path.last_mut() else { break };
        if *way < exits.ways {
            match exits.follow(*cell, *way) {
                Some(next) if numbers[next as usize] == 0 => entering = Some(next),
                Some(next) => *low = numbers[next as usize].min(*low),
                None => {}
            }
            *way += 1;
        } else if let (Some((cell, _, low)), Some((top, _, top_low))) = (path.pop(), path.last_mut()) {
            *top_low = low.min(*top_low);
            if low >= numbers[*top as usize] {
                let first = unassigned.iter().rposition(|&other| other == cell).expect("it is in no block yet");
                tally.add_block(*top, &unassigned[first..]);
                unassigned.truncate(first);
            }
        }
    }
    let (saved, goal) = tally.best.expect("there are a start and a goal");
    Ok((tally.closed - saved, goal))
}

struct Tally<'a> {
    task: &'a Task<'a>,
    savings: Vec<Savings>,
    /// The bound on a closed walk.
    closed: u64,
    /// The most that any start and goal save, with that goal.
    best: Option<(u64, u32)>,
}

impl Tally<'_> {
    fn add_block(&mut self, top: u32, members: &[u32]) {
        let (task, has_colours) = (self.task, !self.task.maze.rules().moves().has_diagonals());
        let colour = |cell| usize::from(has_colours && (task.position(cell).row + task.position(cell).column) % 2 == 1);
        let (mut counts, mut below) = ([0; 2], [[None; 2]; 2]);
        counts[colour(top)] = 1;
        for &cell in members {
            counts[colour(cell)] += 1;
            below[colour(cell)] = [0, 1].map(|end| below[colour(cell)][end].max(self.savings[cell as usize][end]));
        }
        let closed: u64 = if has_colours { 2 * counts[0].max(counts[1]) } else { counts[0] };
        let saving = |one: usize, other: usize| match has_colours && one == other {
            true => closed - 2 * (counts[one] - 1).max(counts[1 - one]),
            false => 1,
        };
        self.closed += closed;
        for (one, other) in [(0, 0), (0, 1), (1, 1)].into_iter().filter(|_| members.len() > 1) {
            if counts[one].min(counts[other]) > 0 {
                self.join(below[one], below[other], saving(one, other));
            }
        }
        let lifted = [0, 1].map(|end| {
            let lift = |own: usize| below[own][end].map(|(saved, cell)| (saved + saving(own, colour(top)), cell));
            lift(0).max(lift(1))
        });
        let above = self.savings[top as usize];
        self.join(lifted, above, 0);
        self.savings[top as usize] = [0, 1].map(|end| lifted[end].max(above[end]));
    }

    /// Notes the walks with one end in each of two branches.
    fn join(&mut self, one: Savings, other: Savings, between: u64) {
        for (start, goal) in [(one[0], other[1]), (other[0], one[1])] {
            self.best = self.best.max(start.zip(goal).map(|((one, _), (other, goal))| (one + between + other, goal)));
        }
    }
}
