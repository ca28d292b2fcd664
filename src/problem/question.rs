//! What a problem asks of each case: the maze that its settings make of the grid, and the command to answer.
//!
//! Nothing is detected here. A cell is a wall or a mark only if the question says so, and an end that it leaves open
//! is a corner, so every case of a problem is read alike.

use std::fmt;
use std::num::NonZeroU64;

use super::case::{Case, Symbol};
use super::template::{Amount, Template};
use crate::format::{Given, Options, Setting};
use crate::model::{Answer, Count, Maze, Plane, Position, Route};
use crate::solver::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Reach,
    Solve,
    Shortest,
    Cheapest,
    Richest,
    Longest,
    Exact,
    Count,
}

impl Command {
    pub const NAMED: [(&str, Self); 8] = [
        ("reach", Self::Reach),
        ("solve", Self::Solve),
        ("shortest", Self::Shortest),
        ("cheapest", Self::Cheapest),
        ("richest", Self::Richest),
        ("longest", Self::Longest),
        ("exact", Self::Exact),
        ("count", Self::Count),
    ];

    /// Whether a plain search over cells or states answers it.
    pub fn is_least(self) -> bool {
        matches!(self, Self::Reach | Self::Solve | Self::Shortest | Self::Cheapest)
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub command: Command,
    pub walls: Vec<Symbol>,
    /// Of the start and of the goal.
    pub marks: [Option<Symbol>; 2],
    pub steps: Option<Amount>,
    pub modulus: Option<NonZeroU64>,
    /// All settings but the steps, with the case's numbers left to fill in.
    pub settings: Vec<(Setting, Template<usize>)>,
}

/// A case as a maze.
#[derive(Clone, Debug)]
pub struct Posed {
    /// Its ends are open, even those that are walls in the case.
    pub maze: Maze,
    /// Why there is no route, if that shows without a search.
    pub hopeless: Option<Hopeless>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hopeless {
    WalledStart,
    WalledGoal,
    WalledVia,
    NoFloor,
    NegativeSteps,
}

impl fmt::Display for Hopeless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WalledStart => "the start is a wall",
            Self::WalledGoal => "the goal is a wall",
            Self::WalledVia => "a cell to pass is a wall",
            Self::NoFloor => "every cell is a wall",
            Self::NegativeSteps => "the steps that are allowed are fewer than 0",
        })
    }
}

/// What a yes comes with.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub route: Option<Route>,
    pub count: Option<Count>,
}

impl Question {
    pub fn has(&self, setting: Setting) -> bool {
        self.settings.iter().any(|&(given, _)| given == setting)
    }

    /// Whether it says no more than what the walls and the marks of the ends are.
    pub fn is_plain(&self) -> bool {
        self.settings
            .iter()
            .all(|(setting, _)| matches!(setting, Setting::Walls | Setting::StartMark | Setting::GoalMark))
    }

    #[inline]
    pub fn is_wall(&self, symbol: Symbol) -> bool {
        self.walls.contains(&symbol)
    }

    /// Whether the question makes more of the symbol than floor.
    pub fn names(&self, symbol: Symbol) -> bool {
        let text = symbol.to_string();
        let names = |(setting, value): &(Setting, Template<usize>)| {
            let value = value.filled(&vec![0; value.fields().max().map_or(0, |last| last + 1)]);
            match setting {
                Setting::Keys if value == "letters" => {
                    text.len() == 1 && text.starts_with(|c: char| c.is_ascii_alphabetic())
                }
                Setting::Keys => value.split([',', '=']).any(|mark| mark == text),
                Setting::Arrows => ["^", "v", "<", ">"].contains(&text.as_str()),
                Setting::Numbers => symbol.is_number(),
                Setting::Cost | Setting::Reward => value.rsplit_once('=').is_some_and(|(mark, _)| mark == text),
                Setting::Grip | Setting::ViaMark => value == text,
                _ => false,
            }
        };
        self.is_wall(symbol) || self.marks.contains(&Some(symbol)) || self.settings.iter().any(names)
    }

    /// The settings with these numbers, and whether a limit on the steps is below 0.
    pub fn options(&self, numbers: &[i64]) -> Result<(Options, bool), String> {
        let mut is_negative = self.steps.is_some_and(|steps| steps.get(numbers) < 0);
        let mut given = Given::default();
        for (setting, value) in &self.settings {
            let is_past = *setting == Setting::MaxSteps && Amount::of(value).is_some_and(|it| it.get(numbers) < 0);
            given.push(*setting, if is_past { "0".to_owned() } else { value.filled(numbers) });
            is_negative |= is_past;
        }
        let mut options =
            given.check_needs(&given).and_then(|()| given.options()).map_err(|error| error.to_string())?;
        options.steps = self.steps.map(|steps| steps.get(numbers).max(0) as u64);
        Ok((options, is_negative))
    }

    /// The starts and the goals: as given, else as marked, else the corner. A free end has none.
    pub fn ends(&self, case: &Case, options: &Options) -> Result<[Vec<Position>; 2], String> {
        let rules = &options.rules;
        let is_needed = [!rules.has_free_start(), rules.needs_goal()];
        let corners = [Position::new(0, 0), Position::new(case.rows() - 1, case.columns() - 1)];
        let mut ends = [options.starts.clone(), options.goals.clone()];
        for (end, cells) in ends.iter_mut().enumerate().filter(|(end, cells)| is_needed[*end] && cells.is_empty()) {
            match self.marks[end] {
                Some(mark) => cells.extend(case.cells_of(mark).map(|cell| case.position(cell))),
                None => cells.push(corners[end]),
            }
            if let Some(mark) = self.marks[end].filter(|_| cells.is_empty()) {
                return Err(format!("no cell holds `{mark}`, the mark of the {}", ["start", "goal"][end]));
            }
        }
        match ends.iter().flatten().find(|&&at| case.cell(at).is_none()) {
            Some(at) => Err(format!("the end {at}, counted from 0, is outside the grid")),
            None => Ok(ends),
        }
    }

    pub fn pose(&self, case: &Case) -> Result<Posed, String> {
        let (options, is_negative) = self.options(&case.numbers)?;
        let mut hopeless = None;
        let floor = Plane::from_slice(&case.cells, case.columns(), |&symbol| !self.is_wall(symbol));
        let mut open = floor.clone();
        let mut ends = self.ends(case, &options)?;
        for (cells, why) in ends.iter_mut().zip([Hopeless::WalledStart, Hopeless::WalledGoal]) {
            if cells.iter().any(|&at| open.get(at)) {
                cells.retain(|&at| open.get(at));
            } else if !cells.is_empty() {
                hopeless = hopeless.or(Some(why));
            }
        }
        for at in options.rules.named_cells().filter(|&at| open.contains(at) && !open.get(at)).collect::<Vec<_>>() {
            hopeless = hopeless.or(Some(Hopeless::WalledVia));
            open.set(at, true);
        }
        ends.iter().flatten().for_each(|&at| open.set(at, true));
        let any = open.positions().next().unwrap_or_else(|| {
            hopeless = Some(Hopeless::NoFloor);
            Position::new(0, 0)
        });
        open.set(any, true);
        let [starts, goals] = ends.map(|cells| if cells.is_empty() { vec![any] } else { cells });

        let mut maze = Maze::from_planes(open, None, starts[0], goals[0]).map_err(|error| error.to_string())?;
        maze.set_several_ends(&starts, &goals).map_err(|error| error.to_string())?;
        options.furnish(&mut maze, floor, &case.cells).map_err(|error| error.to_string())?;
        Ok(Posed { maze, hopeless: hopeless.or(is_negative.then_some(Hopeless::NegativeSteps)) })
    }

    /// A no's reason may be left brief.
    pub fn ask(&self, maze: &Maze, solver: &Solver) -> Answer<Found> {
        let (steps, routed) = (maze.steps(), |route| Found { route: Some(route), count: None });
        match self.command {
            Command::Reach => map(solver.reach(maze), |()| Found::default()),
            Command::Solve => map(solver.solve(maze), routed),
            Command::Shortest => map(solver.shortest(maze), routed),
            Command::Cheapest => map(solver.cheapest(maze).into_answer(), routed),
            Command::Richest => map(solver.richest(maze).into_answer(), routed),
            Command::Longest => map(solver.longest(maze).answer().clone(), routed),
            Command::Exact => map(solver.exact_in_brief(maze, steps.expect("`exact` has steps")), routed),
            Command::Count => {
                let count = match self.modulus {
                    Some(modulus) => solver.count_modulo(maze, steps, modulus),
                    None => solver.count(maze, steps),
                };
                map(count, |count| Found { route: None, count: Some(count) })
            }
        }
    }
}

fn map<T>(answer: Answer<T>, found: impl FnOnce(T) -> Found) -> Answer<Found> {
    match answer {
        Answer::Yes(value) => Answer::Yes(found(value)),
        Answer::No(reason) => Answer::No(reason),
        Answer::Unknown(stop) => Answer::Unknown(stop),
    }
}
