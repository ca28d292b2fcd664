//! A generated case with its right output.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use super::case::Case;
use super::definition::Definition;
use super::question::{Found, Hopeless, Posed};
use crate::model::{Answer, StopKind};
use crate::solver::Solver;

/// A case that takes the solver longer is no fair test, and is left out.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Solved {
    pub case: Case,
    pub hash: u64,
    pub posed: Posed,
    /// `None` for a no.
    pub found: Option<Found>,
    pub output: String,
}

/// Why a case is not one to give to a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// The problem's statement rules it out.
    Invalid,
    Undecided,
}

pub fn solver() -> Solver {
    Solver::new().threads(1).time_limit(PATIENCE)
}

impl Solved {
    pub fn new(problem: &Definition, case: Case) -> Result<Arc<Self>, Unfit> {
        let solved = problem.allows(&case).then(|| Self::of_any(problem, case)).ok_or(Unfit::Invalid)??;
        let is_walled = solved.posed.hopeless.is_some_and(|why| why != Hopeless::NegativeSteps);
        let is_allowed = (problem.walled_ends || !is_walled) && (solved.found.is_some() || problem.no.is_some());
        is_allowed.then(|| Arc::new(solved)).ok_or(Unfit::Invalid)
    }

    /// Whatever the ranges and the promises of the statement.
    pub fn of_any(problem: &Definition, case: Case) -> Result<Self, Unfit> {
        let posed = problem.question.pose(&case).map_err(|_| Unfit::Invalid)?;
        let found = match posed.hopeless.is_none().then(|| problem.question.ask(&posed.maze, &solver())) {
            Some(Answer::Yes(found)) => Some(found),
            Some(Answer::No(_)) | None => None,
            Some(Answer::Unknown(stop)) if stop.kind() == StopKind::Refused => return Err(Unfit::Invalid),
            Some(Answer::Unknown(_)) => return Err(Unfit::Undecided),
        };
        let mut output = String::new();
        match &found {
            Some(found) => problem.write_yes(found, &mut output),
            None => output.extend(problem.no.as_deref()),
        }
        Ok(Self { hash: FxBuildHasher.hash_one(&case), case, posed, found, output })
    }

    pub fn is_yes(&self) -> bool {
        self.found.is_some()
    }
}

/// Makes floor of the ends that are walls.
pub fn open_ends(problem: &Definition, case: &mut Case) {
    let question = &problem.question;
    let ends = question.options(&case.numbers).and_then(|(options, _)| {
        Ok([question.ends(case, &options)?.concat(), options.rules.named_cells().collect()].concat())
    });
    let Some((ends, floor)) = ends.ok().zip(problem.floor()) else { return };
    // An end that no mark shows holds no arrow or door either, where there is plain floor.
    let (has_plain_floor, cells) = (!question.names(floor), ends.into_iter().filter_map(|at| case.cell(at)));
    for cell in cells.collect::<Vec<_>>() {
        let symbol = case.cells[cell];
        let is_kept = question.marks.contains(&Some(symbol)) || problem.once.contains(&symbol);
        if question.is_wall(symbol) || has_plain_floor && !is_kept {
            case.cells[cell] = floor;
        }
    }
}
