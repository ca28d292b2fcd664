//! An order of the nodes as steps over numbered slots.
//!
//! A step passes one node and decides its edges to the nodes not yet passed. Those neighbours wait in the frontier,
//! each in a slot, until their own step. The terminal of a free end is joined to every node, and waits in a slot
//! throughout.

use std::convert::Infallible;

use crate::budget::Budget;
use crate::graph::{NONE, Network};
use crate::model::Stop;

/// In an arc's choice, beside the four bits for edges: the step's node is the free start, or the free goal.
pub(crate) const TO_SOURCE: u8 = 1 << 4;
pub(crate) const TO_SINK: u8 = 1 << 5;

pub(crate) struct Plan {
    pub steps: Vec<Step>,
    /// The most slots in use at once.
    pub width: usize,
}

pub(crate) struct Step {
    /// `None` if the node was not in the frontier.
    pub(super) slot: Option<u32>,
    pub(super) is_end: bool,
    pub(super) is_required: bool,
    /// The edges, and then the terminals.
    exits: [Exit; 6],
    exit_count: u8,
    /// The number of free ends. Their terminals have the first slots.
    pub(super) terminals: u8,
    /// The routes are loops.
    pub(super) closes: bool,
    /// The slots that hold a required node after the step, as bits.
    pub(super) required_slots: u64,
    /// The exits that every route must take, as bits.
    pub(super) required: u8,
    /// No later step has a required exit, or is the first to meet a required node.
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
    /// How many edges that node has undecided after this step.
    pub edges_left: u8,
    pub is_required: bool,
    /// What stands for it in an arc's choice.
    pub bit: u8,
}

impl Step {
    #[inline(always)]
    pub(super) fn exits(&self) -> &[Exit] {
        &self.exits[..self.exit_count.into()]
    }

    /// The edges that an arc's `taken` bits stand for. With all bits set, every edge that the step decides.
    pub fn edges(&self, taken: u8) -> impl Iterator<Item = u32> + '_ {
        self.exits().iter().filter(move |exit| taken & exit.bit & 15 != 0).map(|exit| exit.edge)
    }

    /// For each value of an arc's `taken` bits, the sum of `weight` over its edges.
    pub fn weights(&self, weight: impl Fn(u32) -> u32) -> [u32; 16] {
        let mut sums = [0; 16];
        for (index, edge) in self.edges(u8::MAX).enumerate() {
            let weight = weight(edge);
            (0..1 << index).for_each(|taken| sums[taken | 1 << index] = sums[taken] + weight);
        }
        sums
    }
}

impl Plan {
    /// Roughly what a plan, and making it, take for each node.
    pub const BYTES_PER_NODE: u64 = 128;

    /// A plan with required nodes is at most this wide.
    const MOST_RULED_SLOTS: usize = 64;

    /// `order` has every node once. The start and the goal must differ.
    pub fn new(network: &Network, order: &[u32]) -> Self {
        Self::requiring(network, order, |_| false)
    }

    /// The plan for only those routes that take every required edge.
    pub fn requiring(network: &Network, order: &[u32], is_required: impl Fn(u32) -> bool) -> Self {
        let Ok(plan) = Self::build(network, order, is_required, &[], [], |_| Ok::<_, Infallible>(()));
        plan
    }

    /// The plan for the routes through the `required` nodes, unless it is too wide. An end that is [`NONE`] is free,
    /// or with `is_loop` not there.
    pub fn ruled(
        network: &Network,
        order: &[u32],
        required: &[bool],
        is_loop: bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let ends = [(network.start, TO_SOURCE), (network.goal, TO_SINK)];
        let terminals = ends.into_iter().filter(|&(end, _)| end == NONE && !is_loop).map(|(_, bit)| bit);
        let plan = Self::build(network, order, |_| false, required, terminals, |step| budget.check_at(step))?;
        Ok(Some(plan).filter(|plan| plan.width <= Self::MOST_RULED_SLOTS || !required.contains(&true)))
    }

    fn build<E>(
        network: &Network,
        order: &[u32],
        must_take: impl Fn(u32) -> bool,
        required_nodes: &[bool],
        terminals: impl IntoIterator<Item = u8>,
        check: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (incidence, terminals) = (network.incidence(), Vec::from_iter(terminals));
        let mut edges_left: Vec<u8> =
            incidence.iter().map(|edges| edges.partition_point(|&e| e != NONE) as u8).collect();
        let (mut slot_of, mut passed) = (vec![NONE; network.nodes()], vec![false; network.nodes()]);
        let mut plan = Self { steps: Vec::with_capacity(order.len()), width: terminals.len() };
        let (mut free_slots, mut required_slots, mut first_to_finish) = (Vec::new(), 0, 0);
        let is_required = |node: usize| required_nodes.get(node) == Some(&true);
        let bit_of = |slot: u32| 1u64.unbounded_shl(slot);
        for (index, &node) in order.iter().enumerate() {
            check(index)?;
            passed[node as usize] = true;
            let slot = Some(slot_of[node as usize]).filter(|&slot| slot != NONE);
            free_slots.extend(slot);
            required_slots &= !slot.map_or(0, bit_of);
            let mut meets_required = slot.is_none() && is_required(node as usize);
            let (mut exits, mut count, mut required) = ([Exit::default(); 6], 0, 0);
            for edge in incidence[node as usize].into_iter().filter(|&edge| edge != NONE) {
                let other = network.across(edge, node) as usize;
                if passed[other] {
                    continue;
                }
                let (is_new, is_required) = (slot_of[other] == NONE, is_required(other));
                if is_new {
                    slot_of[other] = free_slots.pop().unwrap_or(plan.width as u32);
                    plan.width = plan.width.max(slot_of[other] as usize + 1);
                    required_slots |= if is_required { bit_of(slot_of[other]) } else { 0 };
                    meets_required |= is_required;
                }
                edges_left[other] -= 1;
                let (brings_end, bit) = (is_new && network.is_end(other as u32), 1 << count);
                exits[count] = Exit { edge, slot: slot_of[other], brings_end, edges_left: 0, is_required, bit };
                required |= if must_take(edge) { bit } else { 0 };
                count += 1;
            }
            for exit in &mut exits[..count] {
                exit.edges_left = edges_left[network.across(exit.edge, node) as usize];
            }
            for (slot, &bit) in (0..).zip(&terminals) {
                exits[count] =
                    Exit { edge: NONE, slot, brings_end: index == 0, edges_left: 2, is_required: false, bit };
                count += 1;
            }
            if meets_required || required != 0 {
                first_to_finish = index;
            }
            plan.steps.push(Step {
                slot,
                is_end: network.is_end(node),
                is_required: is_required(node as usize),
                exits,
                exit_count: count as u8,
                terminals: terminals.len() as u8,
                closes: network.start == NONE && terminals.is_empty(),
                required_slots,
                required,
                may_finish: false,
            });
        }
        plan.steps[first_to_finish..].iter_mut().for_each(|step| step.may_finish = true);
        Ok(plan)
    }
}
