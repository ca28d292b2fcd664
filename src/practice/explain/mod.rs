//! What each pruning saves the textbook search.

mod replay;

use std::time::Duration;

use replay::{Recorder, Window};

use super::textbook::Pruning::{self, Colours, Distance, Parity, Reach, Room};
use super::textbook::{End, Textbook, Variant};
use crate::model::{Answer, Direction, Maze, Proof, Stop};
use crate::solver::Solver;

const CHOICES: [&[Pruning]; 7] = [
    &[],
    &[Distance],
    &[Parity],
    &[Distance, Parity],
    &[Distance, Parity, Reach],
    &[Distance, Parity, Reach, Room],
    &[Distance, Parity, Reach, Room, Colours],
];

/// Where a search is cut off. A count, unlike a clock, gives the same table on every machine.
const EFFORT: u64 = 20_000_000;

/// How long the solver may look for the answer, which is not what was asked for in the first place.
const SOLVER_TIME: Duration = Duration::from_secs(3);

/// The textbook depth-first search for one maze and length, run with several choices of prunings.
#[derive(Clone, Debug)]
pub struct Explanation {
    answer: Answer,
    searches: Vec<Search>,
    steps: u64,
    window: Window,
}

/// One search of an [`Explanation`].
#[derive(Clone, Debug)]
pub struct Search {
    prunings: &'static [Pruning],
    nodes: u64,
    /// Whether it found a route, if it finished.
    found: Option<bool>,
    trace: String,
}

impl Search {
    /// The names of its prunings: `distance`, `parity`, `reach`, `room` or `colours`.
    pub fn prunings(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.prunings.iter().map(|pruning| pruning.name())
    }

    /// The cells that it entered, counted as often as it entered them: the calls of a recursive search.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether it found a route or tried everything. If not, it was cut off.
    pub fn finished(&self) -> bool {
        self.found.is_some()
    }
}

impl Explanation {
    /// Whether there is such a route. It is unknown if a limit cut the searches short, or the question is too hard.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The searches, from no pruning to all of them.
    pub fn searches(&self) -> &[Search] {
        &self.searches
    }

    /// A self-contained HTML page, under 1 MB, that replays the beginning of each search.
    pub fn to_html(&self) -> String {
        replay::page(self)
    }
}

impl Solver {
    /// Runs the textbook search for a route of exactly `steps` steps, with and without each pruning.
    /// That search knows no rules, so for a maze that has some there is only the answer, and no search is run.
    ///
    /// ```
    /// let maze = "S...\n....\n...D".parse()?;
    /// let explanation = mazewalk::Solver::new().explain(&maze, 8);
    /// let with_parity = explanation.searches().iter().find(|search| search.prunings().eq(["parity"]));
    /// assert_eq!(with_parity.unwrap().nodes(), 1);
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn explain(&self, maze: &Maze, steps: u64) -> Explanation {
        let began = crate::budget::Instant::now();
        let window = Window::around_start(maze);
        let mut searches = CHOICES.map(|prunings| Search { prunings, nodes: 0, found: None, trace: String::new() });
        let answer = Answer::unless_stopped(|| {
            let is_plain = maze.rules().is_empty();
            let searched = if is_plain { self.run_searches(maze, steps, &window, &mut searches)? } else { None };
            if let Some(Answer::Yes(route)) = searched {
                return Ok(Answer::Yes(route));
            }
            // The solver knows a better reason than that everything was tried.
            let time_left = self.limits.time.map_or(SOLVER_TIME, |limit| limit.saturating_sub(began.elapsed()));
            Ok(match (self.clone().time_limit(time_left.min(SOLVER_TIME)).exact(maze, steps), searched) {
                (Answer::Unknown(_), Some(answer)) | (answer, _) => answer,
            })
        });
        Explanation { answer, searches: searches.into(), steps, window }
    }

    /// Returns the answer, if any search finished.
    fn run_searches(
        &self,
        maze: &Maze,
        steps: u64,
        window: &Window,
        searches: &mut [Search],
    ) -> Result<Option<Answer>, Stop> {
        let budget = self.limits.start();
        let mut textbook = Textbook::new(maze, &budget)?;
        let mut answer = None;
        // The strongest go first, as they are the likeliest to finish before a limit comes.
        for search in searches.iter_mut().rev() {
            let mut recorder = Recorder::new(window);
            let variant = Variant { prunings: search.prunings, order: Direction::ALL };
            let (nodes, end) = textbook.search(variant, steps, EFFORT, |event| recorder.record(event));
            (search.nodes, search.trace) = (nodes, recorder.finish(&end));
            (search.found, answer) = match end {
                End::Found(moves) => (Some(true), Some(Answer::Yes(maze.certified(moves, Some(steps))))),
                End::Exhausted => (Some(false), Some(Answer::No(Proof::Exhausted { steps }.into()))),
                End::OutOfEffort => continue,
                End::Stopped(stop) => return Err(stop),
            };
        }
        Ok(answer)
    }
}
