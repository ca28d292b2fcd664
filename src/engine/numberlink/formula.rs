//! Numberlink as clauses, for boards too wide for a sweep: what is learned in one part holds whatever the others do.
//!
//! Each link has a variable, and each cell some for the label of its line. The clauses allow stray loops, which are
//! forbidden as they turn up.

use std::sync::Arc;

use super::field::{Field, Wiring, side};
use super::sweep::Scope;
use crate::budget::{Budget, Halt, Lease};
use crate::engine::sat::{Cdcl, Literal, Patience, Verdict};
use crate::graph::Graph;
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::Stop;

/// Wider ones are rare, and their clauses long.
const WIDEST_DIP: usize = 9;

pub struct Formula {
    solver: Cdcl,
    /// For each cell and direction.
    links: Vec<[Option<Literal>; 4]>,
    _memory: Lease,
}

impl Formula {
    pub fn new(field: &Field, scope: Scope, budget: &Budget) -> Result<Self, Stop> {
        let cells = field.labels.len();
        // The solver leases what it holds only once it searches.
        let _clauses = budget.reserve(cells as u64 * (3000 + 600 * u64::from(field.pairs.len().ilog2())))?;
        let mut formula = Self {
            _memory: budget.reserve(32 * cells as u64)?,
            solver: Cdcl::new(&Arc::new(Graph::new(0, Vec::new(), Vec::new())), 0, budget)?,
            links: vec![[None; 4]; cells],
        };
        for cell in 0..cells {
            for (way, next) in field.neighbours(cell).filter(|&(_, next)| next > cell) {
                let link = formula.add_variable();
                formula.links[cell][way as usize] = Some(link);
                formula.links[next][way.opposite() as usize] = Some(link);
            }
        }
        for cell in (0..cells).filter(|&cell| field.is_open[cell]) {
            formula.add_degree(field, cell, scope.is_filled);
            formula.add_square(field, cell, scope.is_taut);
        }
        if scope.is_taut {
            for &upright in if scope.is_filled { &[Down, Up][..] } else { &[Down] } {
                [Left, Right].into_iter().for_each(|way| formula.add_corners(field, upright, way));
            }
        }
        formula.add_labels(field, budget)?;
        Ok(formula)
    }

    fn add_variable(&mut self) -> Literal {
        let variable = self.solver.add_variable();
        self.solver.prefer(!variable);
        variable
    }

    fn link(&self, cell: usize, way: Direction) -> Option<Literal> {
        self.links[cell][way as usize]
    }

    /// A label has one link, and any other cell two or none.
    fn add_degree(&mut self, field: &Field, cell: usize, is_filled: bool) {
        let links: Vec<Literal> = self.links[cell].into_iter().flatten().collect();
        let is_end = field.labels[cell] > 0;
        let some =
            |subset: u32| (0..links.len()).filter(move |index| subset >> index & 1 == 1).map(|index| links[index]);
        for subset in (0..1u32 << links.len()).filter(|subset| subset.count_ones() == if is_end { 2 } else { 3 }) {
            self.solver.add_clause(some(subset).map(|link| !link));
        }
        if is_end || is_filled {
            self.solver.add_clause(links.iter().copied());
        }
        for &lone in links.iter().filter(|_| !is_end) {
            let others = links.iter().copied().filter(|&link| link != lone);
            self.solver.add_clause(others.chain((!is_filled).then_some(!lone)));
        }
    }

    /// About the square whose top left is `cell`, if it has all its ways.
    fn add_square(&mut self, field: &Field, cell: usize, is_taut: bool) {
        let last = cell + field.columns + 1;
        let (Some(top), Some(left)) = (self.link(cell, Right), self.link(cell, Down)) else { return };
        let (Some(right), Some(bottom)) = (self.link(last, Up), self.link(last, Left)) else { return };
        let sides = [top, left, right, bottom];
        if !is_taut {
            return self.solver.add_clause(sides.map(|link| !link));
        }
        for undrawn in sides {
            self.solver.add_clause(sides.into_iter().filter(|&link| link != undrawn).map(|link| !link));
        }
    }

    /// Inside each corner that opens those ways lies a label, or the same corner again.
    fn add_corners(&mut self, field: &Field, upright: Direction, level: Direction) {
        let (cells, ways) = (field.labels.len(), [upright, level]);
        let mut corners: Vec<Option<Literal>> = vec![None; cells];
        let inner_first = (0..cells).map(|cell| if upright == Down { cells - 1 - cell } else { cell });
        for cell in inner_first.filter(|&cell| field.labels[cell] == 0) {
            let [Some(a), Some(b)] = ways.map(|way| self.link(cell, way)) else { continue };
            let corner = self.add_variable();
            corners[cell] = Some(corner);
            self.solver.add_clause([!a, !b, corner]);
            [a, b].into_iter().for_each(|link| self.solver.add_clause([!corner, link]));
            let inside = field.step(field.step(cell, upright), level);
            let [Some(a), Some(b)] = ways.map(|way| self.link(inside, way.opposite())) else { continue };
            [a, b].into_iter().for_each(|link| self.solver.add_clause([!corner, !link]));
            if field.labels[inside] == 0 {
                self.solver.add_clause([!corner].into_iter().chain(corners[inside]));
            }
        }
    }

    /// Forbids the lines that dip under empty cells, and could go straight through them:
    ///
    /// ```text
    ///   o . . o
    ///   |     |
    ///   +-----+
    /// ```
    ///
    /// A blank over the dip is empty unless it has a link upwards, since its other links would lead to a cell of the
    /// dip, or to another such blank.
    pub fn forbid_dips(&mut self, field: &Field) {
        for first in 0..field.labels.len() {
            let Some(down) = self.link(first, Down) else { continue };
            let mut clause = vec![!down];
            for over in first..first + WIDEST_DIP {
                let bottom = self.link(over, Right).and_then(|_| self.link(over + field.columns, Right));
                let Some(bottom) = bottom else { break };
                clause.push(!bottom);
                if let Some(up) = self.link(over + 1, Down).filter(|_| over > first) {
                    self.solver.add_clause(clause.iter().copied().chain([!up]));
                }
                if field.labels[over + 1] > 0 {
                    break;
                }
                clause.extend(self.link(over + 1, Up));
            }
        }
    }

    /// Linked cells have the same label, in binary.
    fn add_labels(&mut self, field: &Field, budget: &Budget) -> Result<(), Stop> {
        for bit in 0..field.pairs.len().next_power_of_two().ilog2() {
            budget.check()?;
            let is_set: Vec<Literal> = field.labels.iter().map(|_| self.add_variable()).collect();
            for (&label, &is_set) in field.labels.iter().zip(&is_set).filter(|&(&label, _)| label > 0) {
                self.solver.fix(if (label - 1) >> bit & 1 == 1 { is_set } else { !is_set });
            }
            for cell in 0..is_set.len() {
                for (way, next) in field.neighbours(cell) {
                    let link = self.link(cell, way).expect("each way has a link");
                    self.solver.add_clause([!link, !is_set[cell], is_set[next]]);
                }
            }
        }
        Ok(())
    }

    /// The next solution, or `None` if there are no more. It takes its work from `effort`, and may go on after it has
    /// given up.
    pub fn next(&mut self, field: &Field, effort: &mut u64, budget: &Budget) -> Result<Option<Wiring>, Halt> {
        loop {
            let before = self.solver.ticks();
            let verdict = self.solver.solve(&[], Patience::ticks(*effort), budget);
            *effort = effort.saturating_sub(self.solver.ticks() - before + 1);
            if let Verdict::Core(_) = verdict? {
                return Ok(None);
            }
            let is_drawn =
                |cell, way| self.link(cell, way).is_some_and(|link| self.solver.value(link.variable() as u32));
            let sides = |cell| Direction::ALL.into_iter().filter(|&way| is_drawn(cell, way)).map(side).sum();
            let wiring: Wiring = (0..field.labels.len()).map(sides).collect();
            let mut rest = wiring.clone();
            let lines: Vec<Literal> =
                field.pairs.iter().flat_map(|ends| self.erase(field, &mut rest, ends[0])).collect();
            let mut is_solution = true;
            while let Some(cell) = rest.iter().position(|&sides| sides != 0) {
                let stray = self.erase(field, &mut rest, cell);
                self.solver.add_clause(stray.into_iter().map(|link| !link));
                is_solution = false;
            }
            if is_solution {
                self.solver.add_clause(lines.into_iter().map(|link| !link));
                return Ok(Some(wiring));
            }
        }
    }

    /// Takes away the line or the loop that begins in `cell`, and returns its links.
    fn erase(&self, field: &Field, wiring: &mut Wiring, mut cell: usize) -> Vec<Literal> {
        let mut links = Vec::new();
        while let Some((way, next)) = field.neighbours(cell).find(|&(way, _)| wiring[cell] & side(way) != 0) {
            links.extend(self.link(cell, way));
            field.toggle(wiring, cell, way);
            cell = next;
        }
        links
    }
}
