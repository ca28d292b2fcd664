//! A route of exactly T steps.

use super::Solver;
use super::search::{Decision, Search, Study};
use crate::budget::Budget;
use crate::engine::{shortest, small};
use crate::graph::Graph;
use crate::model::{Answer, Board, Direction, Maze, Proof, Reason, Stop};

/// The nearest lengths are looked for only in mazes of up to this many open cells, with this effort, and this far away.
const NEAREST_CELLS: u64 = 1 << 14;
const NEAREST_EFFORT: u64 = 300_000;
const NEAREST_TRIES: usize = 8;

impl Solver {
    /// A route of exactly `steps` steps, or why there is none.
    ///
    /// ```
    /// use mazewalk::{Answer, Maze, Solver};
    ///
    /// let maze: Maze = "S.X.\n..X.\n...D".parse()?;
    /// assert_eq!(Solver::new().exact(&maze, 7).yes().map(|route| route.steps()), Some(7));
    /// let Answer::No(reason) = Solver::new().exact(&maze, 6) else { panic!() };
    /// assert_eq!((reason.nearest_shorter(), reason.nearest_longer()), (Some(5), Some(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn exact(&self, maze: &Maze, steps: u64) -> Answer {
        self.answer_exact(maze, steps, true)
    }

    /// [`exact`](Self::exact) for those who will not read the reason.
    pub(crate) fn exact_in_brief(&self, maze: &Maze, steps: u64) -> Answer {
        self.answer_exact(maze, steps, false)
    }

    fn answer_exact(&self, maze: &Maze, steps: u64, with_nearest: bool) -> Answer {
        if !maze.rules().is_empty() {
            return self.exact_with_rules(maze, steps);
        }
        let budget = self.limits.start();
        Answer::unless_stopped(|| {
            let Some(shortest) = shortest::moves(maze, &budget)? else {
                return Ok(Answer::No(Proof::Unreachable.into()));
            };
            let mut question = Exact::new(maze, &shortest, &budget);
            Ok(match question.decide(steps, u64::MAX)?.expect("with unlimited effort, only a stop ends a search") {
                Ok(moves) => Answer::Yes(maze.certified(moves, Some(steps))),
                Err(proof @ (Proof::TooShort { .. } | Proof::OneLength { .. })) => Answer::No(proof.into()),
                Err(proof) if with_nearest => Answer::No(question.explained(proof, steps)),
                Err(proof) => Answer::No(proof.into()),
            })
        })
    }
}

/// Exact-steps questions about one maze.
pub(super) struct Exact<'a> {
    maze: &'a Maze,
    shortest: &'a [Direction],
    budget: &'a Budget,
    /// No route has more steps.
    bound: u64,
}

impl<'a> Exact<'a> {
    pub fn new(maze: &'a Maze, shortest: &'a [Direction], budget: &'a Budget) -> Self {
        Self { maze, shortest, budget, bound: maze.open().count() - 1 }
    }

    /// The moves of a route or why there is none, unless that takes a round of more than `most_effort`.
    pub fn decide(&mut self, steps: u64, most_effort: u64) -> Result<Option<Result<Vec<Direction>, Proof>>, Stop> {
        let (maze, budget, shortest) = (self.maze, self.budget, self.shortest.len() as u64);
        let cells = if shortest == 0 { 1 } else { maze.open().count() };
        Ok(Some(match Board::of(maze) {
            _ if steps == shortest => Ok(self.shortest.to_vec()),
            _ if steps < shortest => Err(Proof::TooShort { shortest }),
            _ if steps >= cells => Err(Proof::TooFewCells { cells }),
            _ if steps % 2 != shortest % 2 => Err(Proof::Residue { modulus: 2, remainder: shortest % 2 }),
            Some(board) => small::exact(&board, steps, &mut small::Layers::new(), &mut || budget.check())?
                .map(|route| board.moves(route).collect()),
            None => return self.search(steps as u32, most_effort),
        }))
    }

    fn search(&mut self, steps: u32, most_effort: u64) -> Result<Option<Result<Vec<Direction>, Proof>>, Stop> {
        let (budget, moves) = (self.budget, self.shortest.iter().copied());
        let whole = Graph::of(self.maze, budget)?.usable(budget)?.expect("there is a route");
        // A route through half of the cells could reach nearly any, so measuring their distances would not pay.
        let (near, whole) = if 2 * steps as usize >= whole.cells() {
            (whole, None)
        } else {
            let near = whole.usable_within(steps, budget)?.expect("the shortest route is within the steps");
            // What holds for the cells near enough for this length need not hold for the maze.
            let whole = Some(whole).filter(|whole| whole.cells() > near.cells());
            (near, whole)
        };
        let study = Study::of(near, moves.clone(), budget)?;
        let mut search = Search::new(&study, budget)?;
        let decision = Self::run(&mut search, steps, most_effort);
        if whole.is_none() {
            self.bound = self.bound.min(search.ceiling.steps.into());
        }
        let decision = decision.map_err(|stop| stop.knowing(search.best().steps, self.bound as u32))?;
        drop(search);
        Ok(match (decision, whole) {
            (Some(Err(_)), Some(whole)) => {
                drop(study);
                let simple = Study::of(whole, moves, budget).ok().and_then(|study| study.excludes(steps));
                Some(Err(simple.unwrap_or(Proof::Exhausted { steps: steps.into() })))
            }
            (decision, _) => decision.map(|decision| decision.map(|route| route.moves(&study.graph).collect())),
        })
    }

    fn run(search: &mut Search, steps: u32, most_effort: u64) -> Result<Option<Decision>, Stop> {
        if search.decision(steps).is_none() {
            search.sprout(steps)?;
        }
        let mut decision = search.decision(steps);
        for effort in search.rounds() {
            if decision.is_some() {
                break;
            }
            decision = search.aim(steps, effort)?;
            if effort > most_effort / 2 {
                break;
            }
        }
        Ok(decision)
    }

    /// The reason, with the nearest lengths that have a route where a little effort finds them.
    fn explained(&mut self, proof: Proof, steps: u64) -> Reason {
        let shortest = self.shortest.len() as u64;
        if shortest == 0 || self.maze.open().count() > NEAREST_CELLS {
            return proof.into();
        }
        let right_parity = |steps: u64| steps - (steps - shortest) % 2;
        let mut shorter = None;
        let mut candidate = steps;
        for _ in 0..self.tries() {
            candidate = right_parity((candidate - 1).min(self.bound));
            match self.exists(candidate) {
                Some(false) => continue,
                found => shorter = found.map(|_| candidate),
            }
            break;
        }
        let mut longer = None;
        for candidate in (right_parity(steps.min(self.bound)) + 2..).step_by(2).take(self.tries()) {
            match (candidate <= self.bound).then(|| self.exists(candidate)).flatten() {
                Some(false) => continue,
                found => longer = found.map(|_| candidate),
            }
            break;
        }
        Reason::from(proof).with_nearest(shorter, longer)
    }

    fn tries(&self) -> usize {
        if Board::of(self.maze).is_some() { 32 } else { NEAREST_TRIES }
    }

    /// A stop here loses only the hint, not the answer.
    fn exists(&mut self, steps: u64) -> Option<bool> {
        let decision = self.decide(steps, NEAREST_EFFORT).ok()??;
        Some(decision.map(|moves| self.maze.certified(moves, Some(steps))).is_ok())
    }
}
