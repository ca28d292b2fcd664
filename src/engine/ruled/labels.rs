//! Order conditions as clauses. Cells get labels that edges pass on: the *leg* between two ordered cells that they lie
//! on, as in Numberlink, or the step at which they are entered.

use super::lower_bound::LowerBound;
use super::presolve::Presolved;
use super::sat::{Lit, Sat};
use crate::budget::Halt;
use crate::graph::NONE;

/// The labels that each node may have, ascending.
struct Labels {
    of: Vec<Vec<(u32, Lit)>>,
    never: Lit,
}

impl Labels {
    /// `holders` has, for each label, the nodes that may have it. A label's only holder has it for sure if `is_due`.
    fn new(presolved: &Presolved, holders: &[Vec<u32>], is_due: bool, sat: &mut Sat) -> Self {
        let mut of = vec![Vec::new(); presolved.instance.nodes()];
        for (label, nodes) in (0..).zip(holders) {
            for &node in nodes {
                of[node as usize].push((label, if is_due && nodes.len() == 1 { sat.truth } else { sat.variable() }));
            }
        }
        Self { of, never: !sat.truth }
    }

    fn get(&self, node: u32, label: u32) -> Lit {
        let labels = &self.of[node as usize];
        labels.binary_search_by_key(&label, |&(label, _)| label).map_or(self.never, |index| labels[index].1)
    }

    fn all(&self, node: u32) -> Vec<Lit> {
        self.of[node as usize].iter().map(|&(_, literal)| literal).collect()
    }
}

/// The variables of the edges and the nodes, which say that the route has them.
pub(super) struct Variables {
    pub edges: Vec<Lit>,
    pub nodes: Vec<Lit>,
}

/// The route meets the ordered cells in order.
///
/// Leg `i` runs from stop `i` to stop `i + 1`, where the terminals are the first and the last stop. Each stop has one
/// edge that leaves it and one that enters. The label that leaves a stop goes on along the route, and no other stop
/// than the next takes it in.
pub(super) fn number_legs(
    presolved: &Presolved,
    holders: &[Vec<u32>],
    variables: &Variables,
    sat: &mut Sat,
) -> Result<(), Halt> {
    let instance = &presolved.instance;
    let terminals = instance.terminals.expect("a loop has no order");
    let stops = stops(presolved);
    let labels = Labels::new(presolved, holders, false, sat);
    let edges_at = |node| {
        let edges = instance.edges_at(node).iter().filter(|&&edge| edge != terminals.closing_edge);
        edges.map(move |&edge| (variables.edges[edge as usize], instance.across(edge, node)))
    };

    for (leg, pair) in (0..).zip(stops.windows(2)) {
        for (stop, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let mut ways = Vec::new();
            for (edge, next) in edges_at(stop) {
                let label = if next == other { sat.truth } else { labels.get(next, leg) };
                if label != labels.never {
                    let way = sat.variable();
                    [[!way, edge], [!way, label]].into_iter().for_each(|clause| sat.any(clause));
                    sat.any([way, !edge, !label]);
                    ways.push(way);
                }
            }
            sat.at_most_one(&ways);
            sat.any(ways);
        }
        for &cell in &holders[leg as usize] {
            let own = labels.get(cell, leg);
            let theirs = |next| if pair.contains(&next) { sat.truth } else { labels.get(next, leg) };
            let around: Vec<(Lit, Lit)> = edges_at(cell).map(|(edge, next)| (edge, theirs(next))).collect();
            around.iter().for_each(|&(edge, label)| sat.any([!own, !edge, label]));
            // Two neighbours share the leg. That follows from the rest, but only after a search.
            for left_out in (0..around.len()).filter(|&index| around[index].1 != labels.never) {
                let others = around.iter().enumerate().filter(|&(index, _)| index != left_out);
                sat.any(others.map(|(_, &(_, label))| label).chain([!own]));
            }
        }
        sat.check()?;
    }
    for cell in presolved.usable_cells().filter(|&cell| presolved.turn_of[cell as usize] == NONE) {
        let (own, is_used) = (labels.all(cell), variables.nodes[cell as usize]);
        sat.at_most_one(&own);
        own.iter().for_each(|&label| sat.any([!label, is_used]));
        sat.any(own.into_iter().chain([!is_used]));
    }
    Ok(())
}

fn stops(presolved: &Presolved) -> Vec<u32> {
    let terminals = presolved.instance.terminals.expect("a loop has no order");
    [&[terminals.source], &presolved.order[..], &[terminals.sink]].concat()
}

/// For each leg, the cells that can be reached from its first stop without passing an ordered cell. It gives up if they
/// are more than `most` in all.
pub(super) fn cells_of_legs(presolved: &Presolved, most: usize) -> Result<Vec<Vec<u32>>, Halt> {
    let (instance, mut total) = (&presolved.instance, 0);
    let mut last_leg = vec![NONE; instance.nodes()];
    let cells_of = |(leg, pair): (u32, &[u32])| {
        let is_empty = [presolved.start, presolved.goal]
            .iter()
            .zip([[0, 1], [1, 0]])
            .any(|(&end, [outer, inner])| pair[outer] >= presolved.cells() && end == Some(pair[inner]));
        let (mut nodes, mut done) = (vec![pair[0]], usize::from(is_empty));
        while let Some(&node) = nodes.get(done) {
            done += 1;
            for next in instance.edges_at(node).iter().map(|&edge| instance.across(edge, node)) {
                let is_free = next < presolved.cells() && presolved.turn_of[next as usize] == NONE;
                if is_free
                    && presolved.usable[next as usize]
                    && std::mem::replace(&mut last_leg[next as usize], leg) != leg
                {
                    nodes.push(next);
                }
            }
        }
        total += nodes.len();
        if total > most { Err(Halt::GaveUp) } else { Ok(nodes.split_off(1)) }
    };
    (0..).zip(stops(presolved).windows(2)).map(cells_of).collect()
}

/// The route is at each timed cell on time and, if `steps` is given, has that many.
///
/// Each label is followed and preceded by a neighbour's, over an edge of the route. Without `steps`, labels end with
/// the last timed cell.
pub(super) fn number_steps(
    presolved: &Presolved,
    layers: &[Vec<u32>],
    steps: Option<u32>,
    variables: &Variables,
    sat: &mut Sat,
) -> Result<(), Halt> {
    let instance = &presolved.instance;
    let labels = Labels::new(presolved, layers, true, sat);
    let last = layers.len() as u32 - 1;
    for (step, cells) in (0..).zip(layers) {
        let own: Vec<Lit> = cells.iter().map(|&cell| labels.get(cell, step)).collect();
        sat.at_most_one(&own);
        sat.any(own.iter().copied());
        for (&cell, own) in cells.iter().zip(own) {
            sat.any([!own, variables.nodes[cell as usize]]);
            let edges = instance.edges_at(cell).iter();
            let edges = edges.map(|&edge| (variables.edges[edge as usize], instance.across(edge, cell)));
            // For the first and the last step, a terminal stands in for the neighbour with a label.
            let label_at = |next: u32, step: u32| match instance.terminals {
                Some(terminals) if (next, step) == (terminals.source, NONE) => !labels.never,
                Some(terminals) if (next, step) == (terminals.sink, last + 1) => !labels.never,
                _ => labels.get(next, step),
            };
            let has_before = step > 0 || !presolved.is_loop();
            let has_after = step < last || steps.is_some() && !presolved.is_loop();
            for other in [has_before.then(|| step.wrapping_sub(1)), has_after.then_some(step + 1)].into_iter().flatten()
            {
                sat.any(edges.clone().map(|(_, next)| label_at(next, other)).chain([!own]));
                if other > step {
                    edges.clone().for_each(|(edge, next)| sat.any([!own, !label_at(next, other), edge]));
                }
            }
            if has_before && has_after {
                for (edge, next) in edges {
                    sat.any([!own, !edge, label_at(next, step.wrapping_sub(1)), label_at(next, step + 1)]);
                }
            }
        }
        sat.check()?;
    }
    for cell in presolved.usable_cells().filter(|&cell| !presolved.is_loop() || Some(cell) != presolved.start) {
        let own = labels.all(cell);
        sat.at_most_one(&own);
        if steps.is_some() {
            sat.any(own.into_iter().chain([!variables.nodes[cell as usize]]));
        }
    }
    Ok(())
}

/// For each step, the cells that a walk which keeps the times can be at. It gives up if they are more than `most` in all.
pub(super) fn cells_of_steps(
    presolved: &Presolved,
    bound: &LowerBound,
    steps: Option<u32>,
    most: usize,
) -> Result<Vec<Vec<u32>>, Halt> {
    let last = steps.or(presolved.timed.last().map(|&(_, steps)| steps)).unwrap_or(0);
    let may_be_at = |cell: u32, step: u32| {
        let next = presolved.timed.get(presolved.timed.partition_point(|&(_, due)| due < step));
        let is_in_time = next.is_none_or(|&(timed, due)| {
            bound.distance(presolved, timed, cell) <= due - step
                && (presolved.manhattan(timed, cell) + due - step).is_multiple_of(2)
        });
        let is_end = Some(cell) == presolved.goal || Some(cell) == presolved.start && step > 0;
        is_in_time
            && [NONE, step].contains(&presolved.step_of[cell as usize])
            && steps.is_none_or(|steps| bound.distance_to_end(presolved, cell) <= steps - step)
            && (!is_end || step == last && (presolved.is_loop() || Some(cell) == presolved.goal))
    };
    let mut candidates: Vec<u32> =
        presolved.start.map_or_else(|| presolved.usable_cells().collect(), |start| vec![start]);
    let (mut layers, mut total) = (Vec::new(), 0);
    for step in 0..=last {
        candidates.sort_unstable();
        candidates.dedup();
        candidates.retain(|&cell| may_be_at(cell, step));
        total += candidates.len();
        if total > most {
            return Err(Halt::GaveUp);
        }
        let later = candidates.iter().flat_map(|&cell| presolved.neighbours(cell)).collect();
        layers.push(std::mem::replace(&mut candidates, later));
    }
    for step in (0..last as usize).rev() {
        let (earlier, later) = layers.split_at_mut(step + 1);
        earlier[step].retain(|&cell| presolved.neighbours(cell).any(|next| later[0].binary_search(&next).is_ok()));
    }
    Ok(layers)
}
