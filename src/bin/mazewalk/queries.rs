//! What `reach`, `shortest` and `cheapest` share: they take several ends, and answer MovingAI scenarios.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use mazewalk::{
    Answer, Best, Maze, Position, Query, ReadErrorKind, Reader, Route, Rules, Setting, Solver, Stop, StopKind,
};

use crate::certificate::CertificateOption;
use crate::failure::{self, Failure, Outcome, Status};
use crate::input;
use crate::json::Cost;
use crate::report::{MazeOptions, Report, plural};

pub type Question<'a> = &'a dyn Fn(&Solver, &Maze) -> Result<Reply, Failure>;

pub enum Reply {
    Reach(Answer<()>),
    /// For `reach` with several ends, of which the route shows the ones that are joined.
    Joined(Answer),
    Shortest(Best<u64>),
    Cheapest(Best<f64>),
}

impl Reply {
    fn report<'a>(&'a self, maze: &'a Maze) -> Report<'a> {
        const REACHED: &str = "yes: the goal can be reached";
        let pair = |at: Position| [at.row(), at.column()];
        match self {
            Self::Reach(answer) => Report::of(maze, answer, |report, ()| report.line(REACHED)),
            Self::Joined(answer) => Report::of(maze, answer, |report, route| {
                report.line(REACHED).field("from", pair(route.start())).field("to", pair(route.end()))
            }),
            Self::Shortest(best) => {
                let has = |route: &Route| format!("has {}", plural(route.steps(), "step"));
                Report::best(maze, best, "shortest", has, format_args!("has under {}", best.bound()))
                    .bound("lower_bound", (!maze.is_plain()).then(|| best.bound()))
            }
            Self::Cheapest(best) => {
                let has = |route: &Route| format!("costs {}, in {}", Cost(route.cost()), plural(route.steps(), "step"));
                Report::best(maze, best, "cheapest", has, format_args!("costs under {}", Cost(best.bound())))
                    .field_if_known("cost", best.route().map(|route| Cost(route.cost())))
                    .bound("lower_bound", Some(Cost(best.bound())))
            }
        }
    }

    /// The answer in one word, for the line of a query.
    fn word(&self) -> Result<String, Stop> {
        fn word<T>(answer: &Answer<T>, yes: impl Fn(&T) -> String) -> Result<String, Stop> {
            match answer {
                Answer::Yes(found) => Ok(yes(found)),
                Answer::No(_) => Ok("none".to_owned()),
                Answer::Unknown(stop) => Err(*stop),
            }
        }
        match self {
            Self::Reach(answer) => word(answer, |()| "yes".to_owned()),
            Self::Joined(answer) => word(answer, |_| "yes".to_owned()),
            Self::Shortest(best) => word(best.answer(), |route| route.steps().to_string()),
            Self::Cheapest(best) => word(best.answer(), |route| Cost(route.cost()).to_string()),
        }
    }

    fn routed(&self) -> Option<&Answer> {
        match self {
            Self::Reach(_) => None,
            Self::Joined(answer) => Some(answer),
            Self::Shortest(best) => Some(best.answer()),
            Self::Cheapest(best) => Some(best.answer()),
        }
    }
}

pub fn answer(options: &MazeOptions, certificate: &CertificateOption, question: Question) -> Outcome {
    const HEAD: u64 = 1024;
    let (name, mut source) = input::open(options.input.path())?;
    let mut head = Vec::new();
    if let Err(error) = source.by_ref().take(HEAD).read_to_end(&mut head) {
        return Err(Failure::Input { name, error: error.into() });
    }
    // A terminal gives its end of input only once.
    let source = head.as_slice().chain(source.take(if (head.len() as u64) < HEAD { 0 } else { u64::MAX }));
    if Query::is_scenario(&head) {
        if certificate.folder().is_some() {
            return Err(Failure::message("a scenario has many queries: for --certificate, give its map instead"));
        }
        return scenario(options, question, &name, source);
    }

    let reading = input::read_aloud(&options.input.reader().several_goals(), name, source)?;
    let (maze, goals) = (reading.maze(), reading.goals().len());
    let reply = question(&options.limits.solver(), maze)?;
    match reply.routed().filter(|_| goals > 1) {
        Some(Answer::Yes(route)) if maze.rules().is_empty() => {
            failure::note(format_args!("the nearest of the {goals} goals is {}", route.end()));
        }
        Some(Answer::No(_)) => failure::note(format_args!("none of the {goals} goals can be reached")),
        _ => {}
    }
    reply.report(maze).deliver(options)
}

/// The limits count for each query.
fn scenario(options: &MazeOptions, question: Question, name: &str, source: impl Read) -> Outcome {
    let is_of_one_query = |it: &Setting| matches!(it, Setting::Start | Setting::Goal) || it.heading() == Some("Rules");
    if options.input.settings.given().iter().any(is_of_one_query) || options.picture.is_wanted() {
        return Err(Failure::message(
            "a scenario has many queries: for --from, --to, rules or --picture, give its map instead",
        ));
    }
    let faulty = |error| Failure::Input { name: name.to_owned(), error };
    let queries = Query::read_all(source).map_err(faulty)?;
    let (solver, mut out, mut status) =
        (options.limits.quiet_solver(), BufWriter::new(io::stdout().lock()), Status::Yes);
    let mut loaded: Option<(String, Maze)> = None;
    for query in queries {
        let query = query.map_err(faulty)?;
        // What is floor depends on the ends: a query may be on water.
        let same = loaded.take().filter(|(map, _)| map == query.map());
        let (_, maze) = match same.and_then(|(map, mut maze)| query.apply(&mut maze).is_ok().then_some((map, maze))) {
            Some(same) => loaded.insert(same),
            None => {
                loaded.insert((query.map().to_owned(), load(options.input.reader(), options.input.path(), &query)?))
            }
        };
        query.apply(maze).map_err(faulty)?;
        let reply = question(&solver, maze)?;
        let word = reply.word();
        match &word {
            Err(stop) if stop.kind() == StopKind::Refused => return Err(Failure::message(stop)),
            _ if options.json => reply.report(maze).write_json(&mut out, options)?,
            _ => writeln!(out, "{} {} {}", query.start(), query.goal(), word.as_deref().unwrap_or("unknown"))?,
        }
        out.flush()?;
        if let Err(stop) = word {
            status = Status::Undecided;
            if stop.kind() == StopKind::Interrupt {
                break;
            }
        }
    }
    Ok(status)
}

/// The map is looked for beside the scenario: by its path, by its name alone, then by the scenario's own name.
fn load(reader: Reader, scenario: Option<&Path>, query: &Query) -> Result<Maze, Failure> {
    let folder = scenario.and_then(Path::parent).unwrap_or(Path::new(""));
    let written = PathBuf::from(query.map().replace('\\', "/"));
    let stays_inside = written.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let places = [
        stays_inside.then(|| folder.join(&written)),
        written.file_name().map(|name| folder.join(name)),
        scenario.map(|path| path.with_extension("")).filter(|path| path.extension().is_some_and(|kind| kind == "map")),
    ];
    let Some(path) = places.into_iter().flatten().find(|path| path.is_file()) else {
        return Err(Failure::message(format_args!("cannot find the map {}: put it beside the scenario", query.map())));
    };
    let read = |reader: Reader| {
        let (name, source) = input::open(Some(&path))?;
        Ok(input::read_aloud(&reader, name, source)?.into_maze())
    };
    match read(reader.clone().start(query.start()).goal(query.goal())) {
        // The fault is the query's, which says so itself once it meets the map.
        Err(Failure::Input { error, .. }) if error.kind() == ReadErrorKind::Ends => {
            read(reader.rules(Rules::new().free_start().free_goal()))
        }
        outcome => outcome,
    }
}
