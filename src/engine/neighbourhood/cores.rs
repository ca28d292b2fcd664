//! Cuts from cores, as in core-guided MaxSAT.
//!
//! A fractional point keeps many inequalities without slack. A *core* is a set of them that no cycle keeps so all at
//! once. Each slack is a whole number of units, so for every cycle theirs add up to one unit at least: a new cut, which
//! the point violates. The relaxation then adds up the losses of all cores, however they overlap.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cutout::{Cutout, Lemma};
use crate::budget::{Budget, Halt};
use crate::engine::sat::{Cdcl, Inference, Literal, Patience, Verdict};
use crate::graph::{Core, Cover, Evidence, Graph, Inequality, Losses};
use crate::model::Stop;

/// A cut with a larger coefficient would slow the relaxation down more than it helps.
const LARGEST_COEFFICIENT: i32 = 24;

/// The point counts as having no slack in an inequality where it has less than this, in units.
const TIGHT: f32 = 0.1;

/// A member is kept in a core unless the rest is refuted this quickly.
const SHRINKING: Patience = Patience { ticks: 300_000, decisions: 30 };

/// That an inequality has no slack.
struct Assumption {
    inequality: Inequality,
    /// At the point, in units.
    slack: f32,
    /// What a unit of slack loses.
    loss: i64,
}

/// Cuts within `nodes` that the point violates, and the work done. No cycle of interest may lie within the nodes, unless
/// they are the whole graph. The search begins at `cover`, and ends after about `ticks` of work.
pub(crate) fn cores(
    graph: &Graph,
    nodes: &[u32],
    (point, losses): (&[f32], &Losses),
    cover: &Cover,
    ticks: u64,
    budget: &Budget,
) -> Result<(Vec<Inequality>, u64), Stop> {
    let _memory = budget.reserve(600 * nodes.len() as u64)?;
    let cutout = Cutout::with_exits(graph, nodes);
    let mut solver = Cdcl::new(&cutout.graph, cutout.inner_nodes, budget)?;
    let (mut assumptions, mut given) = (FxHashMap::default(), Vec::new());
    for (own, element) in cutout.real_elements() {
        let has = point[element as usize] > 0.5;
        let slack = (f32::from(has) - point[element as usize]).abs();
        solver.prefer(Literal::new(own, cover.has(element)));
        if graph.required[element as usize] {
            solver.fix(Literal::new(own, true));
        } else if slack < TIGHT {
            let inequality =
                Inequality::new(vec![(element, if has { -1 } else { 1 })], -i32::from(has), Evidence::Bound);
            let loss = losses.of_element(element, !has);
            assumptions.insert(Literal::new(own, has), Assumption { inequality, slack, loss });
        }
    }
    for number in losses.cuts_with(cutout.real_elements().map(|(_, element)| element)) {
        let (cut, multiplier) = &losses.cuts[number as usize];
        if cut.terms.iter().all(|term| cutout.contains(term.0)) {
            let (terms, slack) = (cutout.terms_of(cut), cut.slack_at(point) / cut.unit as f32);
            solver.add_linear(terms.iter().copied(), cut.least);
            given.extend(graph.keeps_evidence.then(|| cut.clone()));
            if slack < TIGHT {
                let (is_tight, most) = (solver.add_variable(), terms.iter().map(|term| term.1.max(0)).sum::<i32>());
                let reversed = terms.iter().map(|&(literal, sign)| (literal, -sign));
                solver.add_linear(reversed.chain([(!is_tight, most - cut.least)]), -cut.least);
                solver.prefer(!is_tight);
                let loss = multiplier * i64::from(cut.unit);
                assumptions.insert(is_tight, Assumption { inequality: cut.clone(), slack, loss });
            }
        }
    }
    (0..cutout.graph.edges.len() as u32).rev().for_each(|edge| solver.focus(edge));

    let mut assumed: Vec<Literal> = assumptions.keys().copied().collect();
    assumed.sort_unstable();
    let (mut cuts, neighbourhood) = (Vec::new(), graph.keeps_evidence.then(|| Arc::new((nodes.to_vec(), given))));
    while let Some(left) = ticks.checked_sub(solver.ticks()) {
        let Some(mut core) = core_of(&mut solver, &assumed, Patience::ticks(left), budget)? else { break };
        let dispensable_first = |a: &Literal, b: &Literal| {
            let (a, b) = (&assumptions[a], &assumptions[b]);
            (b.slack > 0.01).cmp(&(a.slack > 0.01)).then(a.loss.cmp(&b.loss))
        };
        core.sort_by(dispensable_first);
        shrink(&mut solver, &mut core, budget)?;
        let members = core.iter().map(|literal| &assumptions[literal].inequality);
        let kept = |neighbourhood| Arc::new(Core { members: members.clone().cloned().collect(), neighbourhood });
        let cut = sum_of(members.clone(), neighbourhood.clone().map(kept));
        let is_small = cut.terms.iter().all(|term| term.1.abs() <= LARGEST_COEFFICIENT);
        if is_small && cut.slack_at(point) < -0.2 * cut.unit as f32 {
            #[cfg(test)]
            if core.iter().any(|literal| literal.variable() >= cutout.elements.len()) {
                cov_mark::hit!(core_has_a_cut);
            }
            cuts.push(cut);
        }
        if core.is_empty() {
            break;
        }
        assumed.retain(|literal| !core.contains(literal));
    }
    Ok((cuts, solver.ticks() + 250 * cutout.elements.len() as u64))
}

/// The lemmas that show again that the members of a core cannot all be without slack, with the help of some `cuts`.
/// There are none if that takes more than `ticks`.
pub(crate) fn replay_core(
    graph: &Graph,
    core: &Core,
    cuts: &[Inequality],
    ticks: u64,
    budget: &Budget,
) -> Result<Option<Vec<Lemma>>, Stop> {
    let (cutout, mut lemmas) = (Cutout::with_exits(graph, &core.neighbourhood.0), Vec::new());
    let (mut solver, mut memory) = (Cdcl::new(&cutout.graph, cutout.inner_nodes, budget)?, budget.reserve(0)?);
    let required = cutout.real_elements().filter(|&(_, element)| graph.required[element as usize]);
    required.for_each(|(own, _)| solver.fix(Literal::new(own, true)));
    for (cut, sign) in
        core.members.iter().map(|cut| (cut, -1)).chain(core.members.iter().chain(cuts).map(|cut| (cut, 1)))
    {
        solver
            .add_linear(cutout.terms_of(cut).into_iter().map(|(literal, own)| (literal, sign * own)), sign * cut.least);
    }
    (0..cutout.graph.edges.len() as u32).rev().for_each(|edge| solver.focus(edge));
    let mut log = |inference: Inference| {
        lemmas.push(cutout.lemma(graph, inference));
        memory.resize(400 * lemmas.len() as u64)
    };
    match solver.solve_logging(&[], Patience::ticks(ticks), &mut log, budget) {
        Ok(Verdict::Core(_)) => Ok(Some(lemmas)),
        Ok(Verdict::Satisfiable) | Err(Halt::GaveUp) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

fn core_of(
    solver: &mut Cdcl,
    assumed: &[Literal],
    patience: Patience,
    budget: &Budget,
) -> Result<Option<Vec<Literal>>, Stop> {
    match solver.solve(assumed, patience, budget) {
        Ok(Verdict::Core(core)) => Ok(Some(core)),
        Ok(Verdict::Satisfiable) | Err(Halt::GaveUp) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// Tries to do without each member in turn. The smaller a core, the stronger its cut.
fn shrink(solver: &mut Cdcl, core: &mut Vec<Literal>, budget: &Budget) -> Result<(), Stop> {
    let mut needed = 0;
    while needed < core.len() {
        let member = core.remove(needed);
        match core_of(solver, core, SHRINKING, budget)? {
            Some(smaller) => {
                needed = core[..needed].iter().filter(|literal| smaller.contains(literal)).count();
                core.retain(|literal| smaller.contains(literal));
            }
            None => {
                core.insert(needed, member);
                needed += 1;
            }
        }
    }
    Ok(())
}

/// That the slacks add up to a unit or more.
fn sum_of<'a>(members: impl Iterator<Item = &'a Inequality> + Clone, core: Option<Arc<Core>>) -> Inequality {
    // Units are 1 or 2, so each divides the largest.
    let unit = members.clone().map(|member| member.unit).max().unwrap_or(1);
    let least = unit + members.clone().map(|member| member.least * (unit / member.unit)).sum::<i32>();
    let scaled =
        |member: &'a Inequality| member.terms.iter().map(|&(element, sign)| (element, sign * (unit / member.unit)));
    Inequality { unit, ..Inequality::new(members.flat_map(scaled).collect(), least, Evidence::Core(core)) }
}
