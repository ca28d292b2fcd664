//! The transition of a frontier that sweeps the board cell by cell (Knuth's Simpath, with labels).
//!
//! A cell comes after its neighbours above and to the left, so the frontier is a staircase. The links that cross it are
//! *slots*, numbered from the bottom left. A cell takes two slots in, and gives the same two out:
//!
//! ```text
//!          k + 1
//!        +---|---+
//!     k --       -- k + 1
//!        +---|---+
//!            k
//! ```
//!
//! A slot holds nothing, the label of the line that it belongs to, or the slot at the other end of an unlabelled piece.
//!
//! # Taut solutions
//!
//! A solution is *taut* if neither of these moves fits a square of four cells, in any of its turns for the first, and
//! also mirrored for the second:
//!
//! ```text
//!   +-+      . .        +-o      . o
//!   | |  ->             |    ->    |
//!   o o      o-o        o .      o-+
//! ```
//!
//! The first shortens a line and the second lowers it, so every solution leads to a taut one. In a taut solution the
//! cell inside an upper corner is not empty, and is not linked to that line either. So it is a label, or the same corner
//! again: corners stand only on diagonals that lead down to a label or a wall. Thomas Ahle's solver uses this for full
//! boards, where it holds for the lower corners too.

use super::field::{Field, Sides, Wiring, side};
use crate::model::Direction::{self, Down, Left, Right, Up};

pub type Slot = u16;

/// Labels are counted from here; what is below names a slot.
const LABELS: Slot = 1 << 9;

/// Set in slot `k` while the square between it and slot `k + 1` has its top and one of its sides. With the top and the
/// left side it stays set, until the cell inside that corner is reached.
const CORNER: Slot = 1 << 15;

/// The links that a cell gives out.
pub type Choice = u8;
const SOUTH: Choice = 1;
const EAST: Choice = 2;

/// Which solutions a sweep meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub is_taut: bool,
    pub is_filled: bool,
}

/// One of the four ways to mirror a board: the directions on it that the sweep calls south and east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    south: Direction,
    east: Direction,
}

impl View {
    pub const ALL: [Self; 4] = [
        Self { south: Down, east: Right },
        Self { south: Up, east: Left },
        Self { south: Down, east: Left },
        Self { south: Up, east: Right },
    ];

    /// Otherwise a taut sweep raises lines where the other engines lower them, so they agree only on filled boards.
    pub fn is_upright(self) -> bool {
        self.south == Down
    }
}

/// The order of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Keeps the frontier short.
    Rows,
    /// Finishes a corner before it goes on, so that mistakes show sooner.
    Diagonals,
}

#[derive(Clone, Copy, Default)]
struct Step {
    cell: u32,
    slot: u16,
    /// The slots that may hold anything when the cell is reached.
    live: [u16; 2],
    /// Those of the cell and of its neighbours to the south and east, or 0.
    label: Slot,
    next_labels: [Slot; 2],
    ways: Choice,
    is_blank: bool,
    may_be_empty: bool,
    may_begin: bool,
    may_turn_south: bool,
    /// In a taut sweep, whether the square to the south-west has all four links, and that to the north-east.
    has_square: [bool; 2],
}

pub struct Sweep {
    steps: Vec<Step>,
    view: View,
    pub slots: usize,
}

impl Sweep {
    pub const BYTES_PER_CELL: u64 = 48;

    pub fn new(field: &Field, scope: Scope, view: View, order: Order) -> Self {
        let View { south, east } = view;
        let (rows, columns, north, west) = (field.rows, field.columns, south.opposite(), east.opposite());
        let offset = |way, count: usize| match way {
            Down => count * field.columns,
            Up => (field.rows - 1 - count) * field.columns,
            Right => count,
            Left => field.columns - 1 - count,
        };
        let beside = |cell, way| (field.ways[cell] & side(way) != 0).then(|| field.step(cell, way));
        let across = |cell, a, b| {
            let diagonal = beside(beside(cell, a)?, b).filter(|_| scope.is_taut)?;
            beside(beside(cell, b)?, a).map(|_| diagonal)
        };
        let label = |cell: Option<usize>| {
            cell.map(|cell| field.labels[cell]).filter(|&own| own > 0).map_or(0, |own| LABELS + own)
        };

        // Rows from the last up, so that the cell inside a corner is done before the corner.
        let mut steps = vec![Step::default(); rows * columns];
        for (row, column) in (0..rows).rev().flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let (cell, below) = (offset(south, row) + offset(east, column), (row + 1) * columns + column);
            let has = |way| beside(cell, way).is_some();
            let leads_on = |way, inside: usize, is_corner: fn(&Step) -> bool| {
                has(south)
                    && has(way)
                    && across(cell, south, way).is_none_or(|_| steps[inside].label > 0 || is_corner(&steps[inside]))
            };
            steps[row * columns + column] = Step {
                cell: cell as u32,
                slot: (rows - row + column) as u16,
                live: [0; 2],
                label: label(Some(cell)),
                next_labels: [south, east].map(|way| label(beside(cell, way))),
                ways: SOUTH * u8::from(has(south)) + EAST * u8::from(has(east)),
                is_blank: field.is_open[cell] && field.labels[cell] == 0,
                may_be_empty: !scope.is_filled || !field.is_open[cell],
                may_begin: leads_on(east, below + 1, |step| step.may_begin),
                may_turn_south: leads_on(west, below - 1, |step| step.may_turn_south),
                has_square: [across(cell, south, west).is_some(), across(cell, north, east).is_some()],
            };
        }
        if order == Order::Diagonals {
            let cells = |sum: usize| {
                (sum.saturating_sub(columns - 1)..rows.min(sum + 1)).map(move |row| row * columns + sum - row)
            };
            steps = (0..rows + columns - 1).flat_map(cells).map(|index| steps[index]).collect();
        }

        let mut is_live = vec![false; rows + columns + 2];
        for step in &mut steps {
            let first = is_live.iter().position(|&is_live| is_live).unwrap_or(0);
            step.live = [first, is_live.iter().rposition(|&is_live| is_live).map_or(0, |last| last + 1)]
                .map(|slot| slot as u16);
            is_live[step.slot.into()..][..2].copy_from_slice(&[step.ways & SOUTH != 0, step.ways & EAST != 0]);
        }
        Self { steps, view, slots: is_live.len() }
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// The slots that may hold anything before a step. All others are 0.
    #[inline]
    pub fn live(&self, step: usize) -> std::ops::Range<usize> {
        self.steps.get(step).map_or(0..0, |step| step.live[0].into()..step.live[1].into())
    }

    /// The choices that a step has: bit `c` is set for the choice `c`. There are two at most.
    #[inline]
    pub fn choices(&self, step: usize, slots: &[Slot]) -> u8 {
        let step = &self.steps[step];
        let k = usize::from(step.slot);
        let &[before, west, north, after] = slots[k - 1..].first_chunk().expect("the slots are padded");
        let is_inside_corner = west & CORNER != 0 || north & CORNER != 0 && after & !CORNER != 0;
        let is_under_two = north & CORNER != 0 || step.has_square[1] && north != 0 && after & !CORNER != 0;
        let [before, west, north, after] = [before, west, north, after].map(|slot| slot & !CORNER);
        let differ = |a: Slot, b: Slot| a >= LABELS && b >= LABELS && a != b;

        let end = match (west, north, step.label) {
            (0, 0, 0) => {
                let begins = step.may_begin && !is_under_two && (step.next_labels[1] == 0 || after == 0);
                return u8::from(step.may_be_empty && !is_inside_corner) | u8::from(begins) << (SOUTH | EAST);
            }
            (end, 0, 0) | (0, end, 0) | (0, 0, end) => end,
            (a, b, 0) => return u8::from(!differ(a, b) && usize::from(a) != k + 1),
            (end, 0, label) | (0, end, label) => return u8::from(!differ(end, label)),
            _ => return 0,
        };
        let [south_label, east_label] = step.next_labels;
        let may_go_south = step.ways & SOUTH != 0
            && !differ(end, south_label)
            && (west == 0 || step.may_turn_south && !(step.has_square[0] && before != 0));
        let may_go_east = step.ways & EAST != 0
            && !is_under_two
            && if east_label == 0 { !differ(end, after) } else { after == 0 && !differ(end, east_label) };
        u8::from(may_go_south) << SOUTH | u8::from(may_go_east) << EAST
    }

    /// Whether the choice 0 would leave an open cell empty.
    #[inline]
    pub fn is_untouched(&self, step: usize, slots: &[Slot]) -> bool {
        let step = &self.steps[step];
        step.is_blank && (slots[usize::from(step.slot)] | slots[usize::from(step.slot) + 1]) & !CORNER == 0
    }

    /// Takes a step, with one of its [`choices`](Self::choices).
    #[inline]
    pub fn advance(&self, step: usize, choice: Choice, slots: &mut [Slot]) {
        let step = &self.steps[step];
        let k = usize::from(step.slot);
        let [before, west, north] = [k - 1, k, k + 1].map(|slot| slots[slot] & !CORNER);
        if step.has_square[0] && west != 0 && (before != 0 || choice & SOUTH != 0) {
            slots[k - 1] |= CORNER;
        }
        (slots[k], slots[k + 1]) = (0, if north == 0 { 0 } else { slots[k + 1] & CORNER });
        // What the two sides of the piece through this cell lead to: a label, or a slot.
        let (south, east) = (k as Slot, k as Slot + 1);
        let out = if choice == SOUTH { south } else { east };
        let [a, b] = match choice {
            0 if step.label == 0 => [west, north],
            0 => [west | north, step.label],
            SOUTH | EAST => [west | north | step.label, out],
            _ => [south, east],
        };
        for (end, other) in [(a, b), (b, a)] {
            if (1..LABELS).contains(&end) {
                slots[usize::from(end)] = slots[usize::from(end)] & CORNER | other;
            }
        }
    }

    /// The solution with this choice at each step.
    pub fn wiring(&self, field: &Field, choices: &[Choice]) -> Wiring {
        let mut wiring: Vec<Sides> = vec![0; choices.len()];
        for (step, choice) in self.steps.iter().zip(choices) {
            for (link, way) in [(SOUTH, self.view.south), (EAST, self.view.east)] {
                if choice & link != 0 {
                    field.toggle(&mut wiring, step.cell as usize, way);
                }
            }
        }
        wiring
    }
}
