//! An order of the nodes as steps over numbered slots.
//!
//! A step passes one node and decides its edges to the nodes not yet passed. Those neighbours wait in the frontier,
//! each in a slot, until their own step.

use crate::graph::{NONE, Network};

pub(crate) struct Plan {
    pub steps: Vec<Step>,
    /// The most slots in use at once.
    pub width: usize,
}

pub(crate) struct Step {
    /// `None` if the node was not in the frontier.
    pub(super) slot: Option<u32>,
    pub(super) is_end: bool,
    exits: [Exit; 4],
    exit_count: u8,
    /// The exits that every route must take, as bits.
    pub(super) required: u8,
    /// No later step has a required exit.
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
}

impl Step {
    #[inline(always)]
    pub(super) fn exits(&self) -> &[Exit] {
        &self.exits[..self.exit_count.into()]
    }

    /// The edges that an arc's `taken` bits stand for. With all bits set, every edge that the step decides.
    pub fn edges(&self, taken: u8) -> impl Iterator<Item = u32> + '_ {
        self.exits().iter().enumerate().filter(move |(index, _)| taken >> index & 1 == 1).map(|(_, exit)| exit.edge)
    }

    /// For each value of an arc's `taken` bits, the sum of `weight` over its edges.
    pub fn weights(&self, weight: impl Fn(u32) -> u32) -> [u32; 16] {
        let mut sums = [0; 16];
        for (index, exit) in self.exits().iter().enumerate() {
            let weight = weight(exit.edge);
            (0..1 << index).for_each(|taken| sums[taken | 1 << index] = sums[taken] + weight);
        }
        sums
    }
}

impl Plan {
    /// Roughly what a plan, and making it, take for each node.
    pub const BYTES_PER_NODE: u64 = 96;

    /// `order` has every node once. The start and the goal must differ.
    pub fn new(network: &Network, order: &[u32]) -> Self {
        Self::requiring(network, order, |_| false)
    }

    /// The plan for only those routes that take every required edge.
    pub fn requiring(network: &Network, order: &[u32], is_required: impl Fn(u32) -> bool) -> Self {
        let incidence = network.incidence();
        let mut edges_left: Vec<u8> =
            incidence.iter().map(|edges| edges.partition_point(|&e| e != NONE) as u8).collect();
        let (mut slot_of, mut passed) = (vec![NONE; network.nodes()], vec![false; network.nodes()]);
        let (mut plan, mut free_slots) = (Self { steps: Vec::with_capacity(order.len()), width: 0 }, Vec::new());
        for &node in order {
            passed[node as usize] = true;
            let slot = Some(slot_of[node as usize]).filter(|&slot| slot != NONE);
            free_slots.extend(slot);
            let (is_end, exits) = (network.is_end(node), [Exit::default(); 4]);
            let mut step = Step { slot, is_end, exits, exit_count: 0, required: 0, may_finish: false };
            for edge in incidence[node as usize].into_iter().filter(|&edge| edge != NONE) {
                let other = network.across(edge, node) as usize;
                if passed[other] {
                    continue;
                }
                let is_new = slot_of[other] == NONE;
                if is_new {
                    slot_of[other] = free_slots.pop().unwrap_or(plan.width as u32);
                    plan.width = plan.width.max(slot_of[other] as usize + 1);
                }
                edges_left[other] -= 1;
                let brings_end = is_new && network.is_end(other as u32);
                step.exits[usize::from(step.exit_count)] =
                    Exit { edge, slot: slot_of[other], brings_end, edges_left: 0 };
                step.required |= u8::from(is_required(edge)) << step.exit_count;
                step.exit_count += 1;
            }
            for exit in &mut step.exits[..step.exit_count.into()] {
                exit.edges_left = edges_left[network.across(exit.edge, node) as usize];
            }
            plan.steps.push(step);
        }
        let last_required = plan.steps.iter().rposition(|step| step.required != 0).unwrap_or(0);
        plan.steps[last_required..].iter_mut().for_each(|step| step.may_finish = true);
        plan
    }
}
