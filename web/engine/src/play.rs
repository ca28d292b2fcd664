//! What a player can ask about a puzzle.

use mazewalk::{Answer, Fact, Hint, Lines, Maze, Numberlink, Position, PuzzleRef, Route, Solver, Stop, StopKind};
use serde::{Deserialize, Serialize};

use crate::maze::PageSubject;
use crate::shapes::{Refused, cell, cells, position};

type Solution = Vec<Vec<Position>>;

#[derive(Deserialize)]
pub struct Attempt {
    subject: PageSubject,
    /// In the order in which they were made.
    #[serde(default)]
    marks: Vec<PageFact>,
    #[serde(default)]
    lines: Vec<Vec<usize>>,
}

/// The kind, a cell, and another cell or a number.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct PageFact(FactKind, usize, usize);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum FactKind {
    Link,
    NoLink,
    Number,
    NotNumber,
    End,
    NotEnd,
}

#[derive(Serialize)]
pub struct Advice {
    kind: &'static str,
    text: String,
    cells: Vec<usize>,
    facts: Vec<PageFact>,
    /// In a trial, the sentences that lead to the contradiction.
    consequences: Vec<String>,
}

impl PageFact {
    fn of(maze: &Maze, fact: Fact) -> Option<Self> {
        let cell = |at| cell(maze, at);
        Some(match fact {
            Fact::Link(a, b) => Self(FactKind::Link, cell(a), cell(b)),
            Fact::NoLink(a, b) => Self(FactKind::NoLink, cell(a), cell(b)),
            Fact::Number(number, at) => Self(FactKind::Number, cell(at), number as usize),
            Fact::NotNumber(number, at) => Self(FactKind::NotNumber, cell(at), number as usize),
            Fact::End(at) => Self(FactKind::End, cell(at), 0),
            Fact::NotEnd(at) => Self(FactKind::NotEnd, cell(at), 0),
            _ => return None,
        })
    }

    fn to_fact(self, maze: &Maze) -> Fact {
        let Self(kind, cell, other) = self;
        let [at, next] = [cell, other].map(|cell| position(maze.columns(), cell));
        match kind {
            FactKind::Link => Fact::Link(at, next),
            FactKind::NoLink => Fact::NoLink(at, next),
            FactKind::Number => Fact::Number(other as u64, at),
            FactKind::NotNumber => Fact::NotNumber(other as u64, at),
            FactKind::End => Fact::End(at),
            FactKind::NotEnd => Fact::NotEnd(at),
        }
    }
}

impl Advice {
    fn about(maze: &Maze, kind: &'static str, text: String, fact: Option<Fact>) -> Self {
        let facts = Vec::from_iter(fact.and_then(|fact| PageFact::of(maze, fact)));
        let concerned = |&PageFact(kind, cell, other): &PageFact| match kind {
            FactKind::Link | FactKind::NoLink => vec![cell, other],
            _ => vec![cell],
        };
        Self { kind, text, cells: facts.iter().flat_map(concerned).collect(), facts, consequences: Vec::new() }
    }

    fn of(maze: &Maze, hint: &Hint) -> Self {
        let text = hint.to_string();
        match hint {
            &Hint::Mistake(fact) => Self::about(maze, "mistake", text, Some(fact)),
            &Hint::Reveal(fact) => Self::about(maze, "next", text, Some(fact)),
            Hint::Next(deduction) => Self {
                cells: cells(maze, deduction.cells()),
                facts: deduction.facts().iter().filter_map(|&fact| PageFact::of(maze, fact)).collect(),
                consequences: deduction.consequences().iter().map(ToString::to_string).collect(),
                ..Self::about(maze, "next", text, None)
            },
            _ => Self::about(maze, "done", text, None),
        }
    }
}

impl Attempt {
    /// The level, or nothing for a kind without levels. A puzzle that has no solution, or several, is refused.
    pub fn grade(&self, solver: &Solver) -> Result<Option<&'static str>, Refused> {
        let (maze, pairs) = self.subject.parts()?;
        match deduced(solver.grade(puzzle(&maze, pairs.as_ref())))? {
            Some(grade) => Ok(Some(grade.level().name())),
            None => only_solution(&maze, pairs.as_ref(), solver).map(|_| None),
        }
    }

    pub fn hint(&self, solver: &Solver) -> Result<Advice, Refused> {
        let (maze, pairs) = self.subject.parts()?;
        let marks: Vec<Fact> = self.marks.iter().map(|mark| mark.to_fact(&maze)).collect();
        if let Some(hint) = deduced(solver.hint(puzzle(&maze, pairs.as_ref()), &marks))? {
            return Ok(Advice::of(&maze, &hint));
        }
        // Without deductions, all that can be told is how the marks differ from the solution.
        let solution = only_solution(&maze, pairs.as_ref(), solver)?;
        let links: Vec<Fact> =
            solution.iter().flat_map(|line| line.array_windows().map(|&[a, b]| Fact::Link(a, b))).collect();
        let is_missing = |fact: &&Fact, from: &[Fact]| matches!(**fact, Fact::Link(a, b) if !from.contains(fact) && !from.contains(&Fact::Link(b, a)));
        let wrong = marks.iter().find(|mark| is_missing(mark, &links));
        Ok(match (wrong, links.iter().find(|link| is_missing(link, &marks))) {
            (Some(&mark), _) => Advice::of(&maze, &Hint::Mistake(mark)),
            (_, Some(&link)) => Advice::about(&maze, "next", format!("In the solution, {link}."), Some(link)),
            _ => Advice::of(&maze, &Hint::Solved),
        })
    }

    /// Why the lines are no solution, unless they are one.
    pub fn fault(&self) -> Result<Option<String>, Refused> {
        let (maze, pairs) = self.subject.parts()?;
        let lines = self.lines.iter().map(|line| line.iter().map(|&cell| position(maze.columns(), cell)));
        let fault = match pairs {
            Some(pairs) => pairs.check(lines).err(),
            None => maze.check_positions(lines.flatten(), maze.steps()).err(),
        };
        Ok(fault.map(|reason| reason.to_string()))
    }

    pub fn solution(&self, solver: &Solver) -> Result<Vec<Vec<usize>>, Refused> {
        let (maze, pairs) = self.subject.parts()?;
        let solution = match (pairs, maze.steps()) {
            (Some(pairs), _) => of_lines(decided(solver.solve_lines(&pairs))?),
            (_, Some(steps)) => of_route(decided(solver.exact(&maze, steps))?),
            _ => of_route(decided(solver.solve(&maze))?),
        };
        Ok(solution.iter().map(|line| cells(&maze, line)).collect())
    }
}

fn puzzle<'a>(maze: &'a Maze, pairs: Option<&'a Numberlink>) -> PuzzleRef<'a> {
    pairs.map_or(maze.into(), PuzzleRef::from)
}

fn decided<T>(answer: Answer<T>) -> Result<T, Refused> {
    match answer {
        Answer::Yes(found) => Ok(found),
        Answer::No(reason) if reason.kind() == mazewalk::ReasonKind::NotUnique => Err(reason.into()),
        Answer::No(reason) => Err(format!("it has no solution: {reason}").into()),
        Answer::Unknown(stop) => Err(stop.into()),
    }
}

/// Nothing, for a puzzle that the deductions do not take.
fn deduced<T>(answer: Answer<T>) -> Result<Option<T>, Refused> {
    match answer {
        Answer::Unknown(stop) if stop.kind() == StopKind::Refused => Ok(None),
        answer => decided(answer).map(Some),
    }
}

fn only_solution(maze: &Maze, pairs: Option<&Numberlink>, solver: &Solver) -> Result<Solution, Refused> {
    let found: Result<Vec<Solution>, Stop> = match pairs {
        Some(pairs) => solver.list_lines(pairs).take(2).map(|lines| lines.map(of_lines)).collect(),
        None => solver.list(maze, maze.steps()).take(2).map(|route| route.map(of_route)).collect(),
    };
    match &found?[..] {
        [] => Err("it has no solution".into()),
        [only] => Ok(only.clone()),
        _ => Err("it has more than one solution".into()),
    }
}

fn of_lines(lines: Lines) -> Solution {
    lines.iter().map(|(_, line)| line.to_vec()).collect()
}

fn of_route(route: Route) -> Solution {
    vec![route.positions().collect()]
}
