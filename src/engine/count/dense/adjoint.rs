//! The transpose of a cell's update, and with it the routes that leave the cell out.
//!
//! The forward table counts the ways to reach each state, and the backward table the ways to finish from it. The
//! routes that leave a cell out are the sum, over the states in which it is unused, of the first times the second.

use std::sync::Mutex;

use super::board::{Row, Stage};
use super::update::{Group, Kernel, Mix, Omission, Tally};
use super::words::Rewrite;
use crate::budget::Budget;
use crate::cpu;
use crate::engine::count::rings::Ring;
use crate::model::Stop;

pub(super) trait Adjoint<W>: Kernel<W> {
    /// Takes a group of the forward table from before a stage, which it uses up, and one of the backward table from
    /// after the stage, which it brings to before it. Adds the routes that leave out each cell to `omitting`.
    fn reverse_stage(
        &self,
        groups: &mut [Group<W>; 2],
        stage: &Stage,
        omitting: &Mutex<&mut [W]>,
        budget: Option<&Budget>,
    ) -> Result<(), Stop>;

    /// The transpose of [`Kernel::add_run`].
    fn add_run_back(&self, before: &mut [W], after: &mut [W], rewrite: &Rewrite);
}

impl<R: Ring, const BY_LENGTH: bool> Adjoint<R::Word> for Tally<R, BY_LENGTH> {
    fn reverse_stage(
        &self,
        [forward, backward]: &mut [Group<R::Word>; 2],
        stage: &Stage,
        omitting: &Mutex<&mut [R::Word]>,
        budget: Option<&Budget>,
    ) -> Result<(), Stop> {
        // A cell is unused in under a third of the states.
        let states = forward.each_run().map(|run| R::values(run).len()).sum::<usize>();
        let (mut saved, mut firsts) = (Vec::with_capacity(stage.columns.len() * states / 3), Vec::new());
        for column in stage.columns.clone() {
            budget.map_or(Ok(()), Budget::check)?;
            firsts.push(saved.len());
            self.for_each_mix(forward, &stage.row, column, |mix| match mix {
                Mix::Even { neither: unused, .. } | Mix::Odd { right: unused, .. } | Mix::Alone { unused, .. } => {
                    saved.extend_from_slice(unused);
                }
                Mix::Stuck(_) => {}
            });
            if column + 1 < stage.columns.end {
                self.sweep_cell(forward, &stage.row, column);
            }
        }
        for (index, column) in stage.columns.clone().enumerate().rev() {
            budget.map_or(Ok(()), Budget::check)?;
            let routes = cpu::tuned(
                #[inline(always)]
                || self.reverse_cell(backward, &stage.row, column, &saved[firsts[index]..]),
            );
            let mut omitting = omitting.lock().expect("no thread panics with the lock");
            let sum = &mut R::values(&mut omitting)[index];
            *sum = self.ring.add(*sum, routes);
        }
        Ok(())
    }

    fn add_run_back(&self, before: &mut [R::Word], after: &mut [R::Word], rewrite: &Rewrite) {
        self.add_along(R::values(before), R::values(after), reversed(rewrite));
    }
}

impl<R: Ring, const BY_LENGTH: bool> Tally<R, BY_LENGTH> {
    /// `saved` has the forward counts of the states in which the cell is unused, mix after mix.
    #[inline(always)]
    fn reverse_cell(self, group: &mut Group<R::Word>, row: &Row, column: usize, mut saved: &[R::Value]) -> R::Value {
        let (down, omission) = (row.down >> column & 1 == 1, self.omission(row, column));
        let clear = |run: &mut [R::Value]| run.fill(R::Value::default());
        let mut routes = R::Value::default();
        self.for_each_mix(
            group,
            row,
            column,
            #[inline(always)]
            |mix| {
                // Each case leaves in `onward` the ways to finish after the cell is left out, and in `unused` the others.
                let (unused, onward) = match mix {
                    Mix::Even { neither, both, full, link } => {
                        if !down {
                            clear(both);
                        }
                        let later = link.closes.then(|| both.to_vec());
                        self.add_along(both, full, reversed(&link.join));
                        full.copy_from_slice(neither);
                        clear(neither);
                        self.add_along(neither, later.as_deref().unwrap_or(both), reversed(&link.begin));
                        (neither, full)
                    }
                    Mix::Odd { left, right, full } => {
                        if !down {
                            clear(left);
                            clear(full);
                        }
                        self.add(left, right);
                        right.swap_with_slice(full);
                        (right, full)
                    }
                    Mix::Alone { unused, full } => {
                        full.copy_from_slice(unused);
                        clear(unused);
                        (unused, full)
                    }
                    Mix::Stuck(run) => return clear(run),
                };
                let so_far = saved.split_off(..unused.len()).expect("both passes see the same mixes");
                routes = self.ring.add(routes, self.omit(so_far, unused, onward, omission));
            },
        );
        routes
    }

    /// Adds the ways to finish that leave the cell out, and returns the routes that do so.
    #[inline(always)]
    fn omit(self, so_far: &[R::Value], unused: &mut [R::Value], onward: &[R::Value], omission: Omission) -> R::Value {
        let mut routes = R::Value::default();
        if omission == Omission::Free {
            self.add(unused, onward);
            routes = self.ring.dot(so_far, onward);
        } else if BY_LENGTH && omission == Omission::Counted {
            let words = so_far.chunks_exact(self.terms).zip(onward.chunks_exact(self.terms));
            for (unused, (so_far, onward)) in unused.chunks_exact_mut(self.terms).zip(words) {
                self.add(unused, &onward[1..]);
                routes = self.ring.add(routes, self.ring.dot(so_far, &onward[1..]));
            }
        }
        routes
    }
}

#[inline(always)]
fn reversed(rewrite: &[[u32; 2]]) -> impl Iterator<Item = [u32; 2]> {
    rewrite.iter().map(|&[source, target]| [target, source])
}
