//! The cells that a route may have: those near enough to its ends, and in the blocks between them.

use crate::budget::Budget;
use crate::graph::{Blocks, Distances, FAR, NONE};
use crate::instance::Instance;
use crate::model::{Conflict, Stop};

type Refutable<T> = Result<Result<T, Conflict>, Stop>;

/// The instance on those cells, and its blocks. With a `radius`, only routes of at most that many steps count.
pub(super) fn usable(mut instance: Instance, radius: Option<u64>, budget: &Budget) -> Refutable<(Instance, Blocks)> {
    // Between fixed ends, the search for blocks sees by itself what can be reached.
    if radius.is_some() || instance.is_directed() || !instance.has_fixed_ends() {
        match near(&instance, radius, budget)? {
            Ok(is_near) => _ = keep(&mut instance, &is_near, budget)?,
            Err(conflict) => return Ok(Err(conflict)),
        }
    }
    let mut blocks = blocks_of(&instance, budget)?;
    let is_usable = match () {
        () if instance.has_fixed_ends() => on_chain(&instance, &blocks),
        () if instance.is_loop => on_loops(&instance, &blocks),
        () => Ok(Vec::new()),
    };
    blocks = blocks.finished()?;
    match is_usable {
        Ok(is_usable) if keep(&mut instance, &is_usable, budget)? => {
            blocks = blocks_of(&instance, budget)?.finished()?
        }
        Ok(_) => {}
        Err(conflict) => return Ok(Err(conflict)),
    }
    Ok(count_dead_ends(&instance).map(|()| (instance, blocks)))
}

fn blocks_of(instance: &Instance, budget: &Budget) -> Result<Blocks, Stop> {
    let (mut blocks, neighbours) = (Blocks::new(instance.cells() as usize, budget)?, |cell| instance.neighbours(cell));
    if instance.has_fixed_ends() {
        blocks.find_chain(instance.ends(), neighbours, budget)?;
    } else {
        blocks.find_all(neighbours, budget)?;
    }
    Ok(blocks)
}

/// Drops the other cells, and returns whether there were any.
fn keep(instance: &mut Instance, is_kept: &[bool], budget: &Budget) -> Result<bool, Stop> {
    if !is_kept.contains(&false) {
        return Ok(false);
    }
    let _scratch = budget.reserve(9 * is_kept.len() as u64)?;
    let cells: Vec<u32> = (0..instance.cells()).filter(|&cell| is_kept[cell as usize]).collect();
    *instance = instance.induced(&cells, instance.ends(), &mut vec![0; is_kept.len()], budget)?;
    Ok(true)
}

/// For each cell, whether the way there from the start and on to the goal is short enough.
fn near(instance: &Instance, radius: Option<u64>, budget: &Budget) -> Refutable<Vec<bool>> {
    let (anchors, mut ways) = (instance.anchors(), Vec::new());
    for (end, anchor) in anchors.into_iter().enumerate().filter(|&(_, anchor)| anchor != NONE) {
        ways.push(instance.distances(anchor, end == 1, budget)?);
    }
    let Some(anchor) = anchors.into_iter().find(|&anchor| anchor != NONE).or(instance.required().next()) else {
        return Ok(Ok(Vec::new()));
    };
    if ways.is_empty() {
        // The route may pass that cell before or after any other.
        ways.push(Distances::new(instance.cells() as usize, budget)?);
        ways[0].search([anchor], NONE, |cell, _| instance.neighbours(cell).map(|next| (next, 1)), budget)?;
    }
    let way = |cell: u32| ways.iter().map(|way| way.to[cell as usize]).fold(0, u64::saturating_add);
    let most = radius.unwrap_or(FAR - 1);
    let goal = Some(instance.goal).filter(|&goal| goal != NONE && !ways[0].has_reached(goal));
    let Some(cell) = goal.or_else(|| instance.required().find(|&cell| way(cell) > most)) else {
        return Ok(Ok((0..instance.cells()).map(|cell| way(cell) <= most).collect()));
    };
    let (at, cells) = (instance.position(cell), [cell, anchor].map(|cell| instance.position(cell)));
    Ok(Err(match way(cell) {
        FAR if instance.is_directed() => Conflict::NoWay { cell: at },
        FAR => Conflict::CutOff { cells },
        _ => Conflict::NoneWithin { most },
    }))
}

fn on_chain(instance: &Instance, blocks: &Blocks) -> Result<Vec<bool>, Conflict> {
    let is_off = |&cell: &u32| blocks.block_of[cell as usize] == NONE;
    if let Some(cell) = Some(instance.goal).filter(is_off).or_else(|| instance.required().find(is_off)) {
        let cells = [cell, instance.start].map(|cell| instance.position(cell));
        return Err(match () {
            () if !blocks.found.contains(&cell) => Conflict::CutOff { cells },
            () if instance.start == instance.goal => Conflict::NoSteps { cell: cells[0] },
            () => Conflict::DeadEnd { cell: cells[0] },
        });
    }
    // A cut vertex comes after the rest of its block.
    let turn = |cell: u32| {
        let block = blocks.block_of[cell as usize];
        (block, blocks.cut_vertices.get(block as usize + 1) == Some(&cell))
    };
    match instance.order.array_windows().find(|&&[a, b]| turn(a) > turn(b)) {
        Some(cells) => Err(Conflict::Overtaken { cells: cells.map(|cell| instance.position(cell)) }),
        None => Ok((0..instance.cells()).map(|cell| !is_off(&cell)).collect()),
    }
}

/// For each cell, whether it is in a block that has a cycle and all the required cells.
fn on_loops(instance: &Instance, blocks: &Blocks) -> Result<Vec<bool>, Conflict> {
    let blocks_at = |cell: u32| blocks.at(cell, instance.neighbours(cell));
    let mut members = vec![[0u32; 2]; instance.cells() as usize];
    for cell in 0..instance.cells() {
        for block in blocks_at(cell) {
            members[block as usize][0] += 1;
            members[block as usize][1] += u32::from(instance.is_required(cell));
        }
    }
    let has_cycle = |&block: &u32| members[block as usize][0] > 2;
    let has_loops = |block: u32| has_cycle(&block) && members[block as usize][1] == instance.required_cells;
    let is_usable: Vec<bool> = (0..instance.cells()).map(|cell| blocks_at(cell).any(has_loops)).collect();
    if is_usable.contains(&true) {
        return Ok(is_usable);
    }
    let Some(root) = instance.required().next() else { return Err(Conflict::NoLoop { cell: None }) };
    let Some(block) = blocks_at(root).find(has_cycle) else {
        return Err(Conflict::NoLoop { cell: Some(instance.position(root)) });
    };
    let outside = instance.required().find(|&cell| blocks_at(cell).all(|other| other != block));
    Err(Conflict::DeadEnd { cell: instance.position(outside.expect("the block lacks a required cell")) })
}

/// A required cell with one neighbour must be an end.
fn count_dead_ends(instance: &Instance) -> Result<(), Conflict> {
    let is_dead_end = |&cell: &u32| !instance.is_end(cell) && instance.neighbours(cell).count() < 2;
    let free_ends = instance.free_ends();
    let cell = instance.required().filter(is_dead_end).nth(free_ends);
    cell.map_or(Ok(()), |cell| Err(Conflict::DeadEnds { cell: instance.position(cell), free_ends }))
}
