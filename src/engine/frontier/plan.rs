//! An order of the nodes as steps over numbered slots.
//!
//! A step passes one node and decides its edges to the nodes not yet passed. Those neighbours wait in the frontier,
//! each in a slot, until their own step. A hub is never passed, and waits in one of the first slots throughout.

use crate::budget::{Budget, Lease};
use crate::graph::{Graph, NONE};
use crate::model::Stop;

/// A node has up to eight edges to cells, and two to hubs.
const MOST_EXITS: usize = 10;

/// An arc takes none, one or two of its step's exits. Those *choices* are numbered below this.
pub(crate) const CHOICES: usize = 1 + MOST_EXITS * (MOST_EXITS + 1) / 2;

/// The choice of one exit. That of an earlier one with it is greater by 1 and that one's index.
#[inline(always)]
pub(super) const fn choice_of(exit: usize) -> u8 {
    (1 + exit * (exit + 1) / 2) as u8
}

pub(crate) struct Plan {
    pub steps: Vec<Step>,
    /// The most slots in use at once.
    pub width: usize,
    _memory: Lease,
}

pub(crate) struct Step {
    pub node: u32,
    /// `None` if the node was not in the frontier.
    pub(super) slot: Option<u32>,
    pub(super) is_end: bool,
    pub(super) is_required: bool,
    exits: [Exit; MOST_EXITS],
    exit_count: u8,
    /// The number of hubs.
    pub(super) hubs: u8,
    /// The routes are loops.
    pub(super) closes: bool,
    /// The slots that hold a required node after the step, as bits.
    pub(super) required_slots: u64,
    /// No later step is the first to meet a required node.
    pub(super) may_finish: bool,
}

/// An edge that a step decides.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    pub edge: u32,
    /// The slot of the node that it leads to.
    pub slot: u32,
    /// That node is the start or the goal, and comes into the frontier now.
    pub brings_end: bool,
    /// How many edges to cells that node has undecided after this step.
    pub edges_left: u8,
    pub is_required: bool,
}

impl Step {
    #[inline(always)]
    pub(super) fn exits(&self) -> &[Exit] {
        &self.exits[..self.exit_count.into()]
    }

    /// Every edge that the step decides.
    pub fn decided(&self) -> impl Iterator<Item = u32> + '_ {
        self.exits().iter().map(|exit| exit.edge)
    }

    /// The edges of a choice.
    pub fn edges(&self, choice: u8) -> impl Iterator<Item = u32> + '_ {
        let last = (0..self.exits().len()).rfind(|&exit| choice_of(exit) <= choice);
        let other = last.and_then(|last| usize::from(choice - choice_of(last)).checked_sub(1));
        other.into_iter().chain(last).map(|exit| self.exits[exit].edge)
    }

    /// For each choice, the sum of `weight` over its edges.
    pub fn weights<T: Copy + Default + std::ops::Add<Output = T>>(&self, weight: impl Fn(u32) -> T) -> [T; CHOICES] {
        let mut sums = [T::default(); CHOICES];
        for (exit, edge) in self.decided().enumerate() {
            let alone = usize::from(choice_of(exit));
            sums[alone] = weight(edge);
            (0..exit).for_each(|other| sums[alone + 1 + other] = sums[alone] + sums[usize::from(choice_of(other))]);
        }
        sums
    }
}

impl Plan {
    /// `order` has every node but the hubs once, and the ends differ. It is declined as too large if over 64 slots
    /// would have to be watched for required nodes.
    pub fn new(graph: &Graph, order: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve((size_of::<Step>() + 8) as u64 * order.len() as u64)?;
        let mut plan = Self { steps: Vec::with_capacity(order.len()), width: graph.hubs as usize, _memory: memory };
        let cells = graph.cells() as u32;
        let mut edges_left: Vec<u8> = (0..cells).map(|node| graph.cells_beside(node).count() as u8).collect();
        let mut slot_of: Vec<u32> = (0..cells).map(|_| NONE).chain(0..graph.hubs).collect();
        let (mut is_passed, mut is_met) = (vec![false; graph.nodes()], vec![false; graph.nodes()]);
        let (mut free_slots, mut required_slots, mut first_to_finish) = (Vec::new(), 0, 0);
        // An end needs no watching, since its fragment is open until the route is whole.
        let is_required = |node: u32| graph.is_node_required(node) && !graph.is_end(node);
        for (index, &node) in order.iter().enumerate() {
            budget.check_at(index)?;
            is_passed[node as usize] = true;
            let slot = Some(slot_of[node as usize]).filter(|&slot| slot != NONE);
            free_slots.extend(slot);
            required_slots &= !slot.map_or(0, |slot| 1u64.unbounded_shl(slot));
            first_to_finish = if slot.is_none() && is_required(node) { index } else { first_to_finish };
            let (mut exits, mut count) = ([Exit::default(); MOST_EXITS], 0);
            for (edge, next) in graph.neighbours(node).filter(|&(_, next)| !is_passed[next as usize]) {
                let (other, is_required) = (next as usize, is_required(next));
                if slot_of[other] == NONE {
                    slot_of[other] = free_slots.pop().unwrap_or(plan.width as u32);
                    plan.width = plan.width.max(slot_of[other] as usize + 1);
                    if is_required {
                        required_slots |= 1u64.checked_shl(slot_of[other]).ok_or(Stop::needing(u64::MAX))?;
                        first_to_finish = index;
                    }
                }
                edges_left.get_mut(other).into_iter().for_each(|left| *left -= 1);
                let brings_end = !std::mem::replace(&mut is_met[other], true) && graph.is_end(next);
                exits[count] = Exit { edge, slot: slot_of[other], brings_end, edges_left: 0, is_required };
                count += 1;
            }
            for exit in &mut exits[..count] {
                exit.edges_left = edges_left.get(graph.across(exit.edge, node) as usize).copied().unwrap_or(2);
            }
            plan.steps.push(Step {
                node,
                slot,
                is_end: graph.is_end(node),
                is_required: is_required(node),
                exits,
                exit_count: count as u8,
                hubs: graph.hubs as u8,
                closes: graph.ends[0] == NONE,
                required_slots,
                may_finish: false,
            });
        }
        plan.steps[first_to_finish..].iter_mut().for_each(|step| step.may_finish = true);
        Ok(plan)
    }
}
