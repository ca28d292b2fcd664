//! The questions about one maze.

use mazewalk::{Answer, Best, Highlight, Interim, Lengths, Longest, Maze, Reason, Route, Solver, StopKind};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::maze::PageMaze;
use crate::shapes::{PageRoute, Reals, Refused, cell, positions};
use crate::worker::post_partial;

const HAS_ROUTE: u8 = 1;
const UNDECIDED: u8 = 2;

const HIGHLIGHTS: [Highlight; 6] = [
    Highlight::Reached,
    Highlight::Barrier,
    Highlight::White,
    Highlight::Black,
    Highlight::DeadEnd,
    Highlight::Bottleneck,
];

#[derive(Deserialize)]
pub struct Question {
    maze: PageMaze,
    kind: Kind,
    steps: Option<u64>,
    number: u64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Exact,
    Shortest,
    Longest,
    Cheapest,
    Richest,
    Distances,
    Solve,
    Count,
    List,
}

#[derive(Deserialize)]
pub struct AllLengths {
    maze: PageMaze,
}

#[derive(Deserialize)]
pub struct Explain {
    maze: PageMaze,
    steps: u64,
}

/// An answer, with those fields that its question fills.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    answer: &'static str,
    why: Option<String>,
    out_of_time: bool,
    route: Option<PageRoute>,
    bound: Option<f64>,
    distances: Option<Reals>,
    count: Option<String>,
    heat: Option<ByteBuf>,
    number: Option<u64>,
    is_last: bool,
    lengths: Option<ByteBuf>,
    text: Option<String>,
    #[serde(skip)]
    reason: Option<Reason>,
    illustration: Option<PageIllustration>,
}

#[derive(Serialize)]
struct PageIllustration {
    /// For each cell 0, or 1 more than the place of its highlight in `HIGHLIGHTS`.
    highlights: ByteBuf,
    caption: String,
}

impl PageIllustration {
    /// It takes linear time, and so needs no limit.
    fn of(maze: &Maze, reason: &Reason) -> Option<Self> {
        let (illustration, mut highlights) =
            (Solver::new().illustrate(maze, reason)?, vec![0; maze.rows() * maze.columns()]);
        for (at, highlight) in illustration.cells() {
            highlights[cell(maze, at)] = HIGHLIGHTS.iter().position(|&known| known == highlight)? as u8 + 1;
        }
        Some(Self { highlights: highlights.into(), caption: illustration.caption().to_owned() })
    }
}

impl Outcome {
    fn of<T>(answer: &Answer<T>) -> Self {
        let (word, why) = match answer {
            Answer::Yes(_) => ("yes", None),
            Answer::No(reason) => ("no", Some(reason.to_string())),
            Answer::Unknown(stop) if stop.kind() == StopKind::Refused => ("refused", Some(stop.to_string())),
            Answer::Unknown(stop) => ("unknown", Some(stop.to_string())),
        };
        let out_of_time = matches!(answer, Answer::Unknown(stop) if stop.kind() == StopKind::Time);
        let reason = if let Answer::No(reason) = answer { Some(reason.clone()) } else { None };
        Self { answer: word, why, out_of_time, reason, ..Self::default() }
    }

    fn of_route(maze: &Maze, answer: Answer<Route>) -> Self {
        let verdict = Self::of(&answer);
        Self { route: answer.yes().map(|route| PageRoute::of(maze, &route)), ..verdict }
    }

    fn of_longest(maze: &Maze, longest: &Longest) -> Self {
        let route = longest.route().map(|route| PageRoute::of(maze, route));
        Self { route, bound: Some(longest.upper_bound() as f64), ..Self::of(longest.answer()) }
    }

    fn of_best<T: Copy>(maze: &Maze, best: &Best<T>, as_real: fn(T) -> f64) -> Self {
        let route = best.route().map(|route| PageRoute::of(maze, route));
        Self { route, bound: Some(as_real(best.bound())), ..Self::of(best.answer()) }
    }

    fn of_lengths(lengths: &Lengths) -> Self {
        let marked = lengths.found().map(|steps| (steps, HAS_ROUTE));
        let mut states = Vec::new();
        for (steps, state) in marked.chain(lengths.undecided().map(|steps| (steps, UNDECIDED))) {
            states.resize(states.len().max(steps as usize + 1), 0);
            states[steps as usize] = state;
        }
        Self { lengths: Some(states.into()), text: Some(lengths.to_string()), ..Self::of(lengths.answer()) }
    }
}

/// The same solver, which also posts its best so far.
fn sharing(solver: &Solver, maze: &Maze) -> Solver {
    let maze = maze.clone();
    solver.clone().on_interim(move |interim| match interim {
        Interim::Longest(longest) => post_partial(Outcome::of_longest(&maze, longest)),
        Interim::Lengths(lengths) => post_partial(Outcome::of_lengths(lengths)),
        _ => {}
    })
}

impl Question {
    pub fn answer(&self, solver: &Solver) -> Result<Outcome, Refused> {
        let maze = &self.maze.to_maze()?;
        let outcome = match self.kind {
            Kind::Exact => Outcome::of_route(maze, solver.exact(maze, self.steps.ok_or("T is missing")?)),
            Kind::Shortest => Outcome::of_best(maze, &solver.shortest_so_far(maze), |steps| steps as f64),
            Kind::Cheapest => Outcome::of_best(maze, &solver.cheapest(maze), |cost| cost),
            Kind::Richest => Outcome::of_best(maze, &solver.richest(maze), |reward| reward as f64),
            Kind::Distances => match solver.distances(maze) {
                Ok(found) => {
                    Outcome { distances: Some(found.into_vec().into_iter().collect()), ..Outcome::of(&Answer::Yes(())) }
                }
                Err(stop) => Outcome::of_route(maze, Answer::Unknown(stop)),
            },
            Kind::Solve => Outcome::of_route(maze, solver.solve(maze)),
            Kind::Longest => Outcome::of_longest(maze, &sharing(solver, maze).longest(maze)),
            Kind::Count => self.count(maze, solver),
            Kind::List => self.listed(maze, solver),
        };
        let illustration = outcome.reason.as_ref().and_then(|reason| PageIllustration::of(maze, reason));
        Ok(Outcome { illustration, ..outcome })
    }

    /// The count goes ahead of its heat map, which takes several times as long and may not fit in memory.
    fn count(&self, maze: &Maze, solver: &Solver) -> Outcome {
        let answer = solver.count(maze, self.steps);
        let Answer::Yes(count) = &answer else { return Outcome::of(&answer) };
        let counted = || Outcome { count: Some(count.to_string()), out_of_time: true, ..Outcome::of(&answer) };
        post_partial(counted());
        let by_cell = solver.count_by_cell(maze, self.steps);
        let Outcome { why, out_of_time, .. } = Outcome::of(&by_cell);
        let heat = by_cell.yes().map(|counts| {
            let percentage = |at| match counts.get(at) {
                count if count == counts.total() => 100,
                count if count.to_u128() == Some(0) => 0,
                _ => (100.0 * counts.share(at)).round().clamp(1.0, 99.0) as u8,
            };
            positions(maze).map(percentage).collect::<Vec<u8>>().into()
        });
        Outcome { heat, why, out_of_time, ..counted() }
    }

    /// The route with that number, or the last if there are fewer. It goes ahead of the search for one more.
    fn listed(&self, maze: &Maze, solver: &Solver) -> Outcome {
        let (mut routes, mut last) = (solver.list(maze, self.steps), None);
        for (number, route) in (1..=self.number).zip(&mut routes) {
            match route {
                Ok(route) => last = Some((number, route)),
                Err(stop) => return Outcome::of_route(maze, Answer::Unknown(stop)),
            }
        }
        let Some((number, route)) = last else {
            return Outcome::of_route(maze, Answer::No(routes.reason().expect("an empty list has a reason")));
        };
        let found = || Outcome { number: Some(number), ..Outcome::of_route(maze, Answer::Yes(route.clone())) };
        post_partial(Outcome { out_of_time: true, ..found() });
        let next = routes.next();
        let out_of_time = matches!(&next, Some(Err(stop)) if stop.kind() == StopKind::Time);
        Outcome { is_last: next.is_none(), out_of_time, ..found() }
    }
}

impl AllLengths {
    pub fn answer(&self, solver: &Solver) -> Result<Outcome, Refused> {
        let maze = &self.maze.to_maze()?;
        Ok(Outcome::of_lengths(&sharing(solver, maze).lengths(maze)))
    }
}

impl Explain {
    pub fn page(&self, solver: &Solver) -> Result<String, Refused> {
        Ok(solver.explain(&self.maze.to_maze()?, self.steps).to_html())
    }
}
