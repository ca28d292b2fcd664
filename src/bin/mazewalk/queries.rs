//! What `reach` and `shortest` share: they take the nearest of several goals, and answer MovingAI scenarios.

use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use mazewalk::{Answer, Maze, Query, ReadErrorKind, Reader, Rules, Setting, Solver};

use crate::failure::{self, Failure, Outcome, Status};
use crate::input;
use crate::report::{MazeOptions, Report};

pub struct Question<T> {
    pub ask: fn(&Solver, &Maze) -> Answer<T>,
    /// Completes the report of a yes.
    pub report: for<'a> fn(Report<'a>, &'a T) -> Report<'a>,
    /// A yes in one word, for the line of a query.
    pub word: fn(&T) -> String,
}

pub fn answer<T>(options: &MazeOptions, question: &Question<T>) -> Outcome {
    const HEAD: u64 = 1024;
    let (name, mut source) = input::open(options.input.path())?;
    let mut head = Vec::new();
    if let Err(error) = source.by_ref().take(HEAD).read_to_end(&mut head) {
        return Err(Failure::Input { name, error: error.into() });
    }
    // A terminal gives its end of input only once.
    let source = head.as_slice().chain(source.take(if (head.len() as u64) < HEAD { 0 } else { u64::MAX }));
    if Query::is_scenario(&head) {
        return scenario(options, question, &name, source);
    }

    let reading = input::read_aloud(&options.input.reader().several_goals(), name, source)?;
    let goals = reading.goals().len();
    if goals > 1 && !reading.maze().rules().is_empty() {
        // The nearest goal need not be the one with the shortest route that keeps the rules.
        return Err(Failure::message(format_args!("{goals} goals are marked: with rules, choose one with --to")));
    }
    let solver = options.limits.solver();
    let nearest = (goals > 1).then(|| solver.nearest(reading.maze(), reading.goals()));
    let mut maze = reading.into_maze();
    let answer = match nearest {
        None => (question.ask)(&solver, &maze),
        Some(Answer::Yes(goal)) => {
            failure::note(format_args!("the nearest of the {goals} goals is {goal}"));
            maze.set_ends(maze.start(), goal).map_err(Failure::message)?;
            (question.ask)(&solver, &maze)
        }
        Some(Answer::No(reason)) => {
            failure::note(format_args!("none of the {goals} goals can be reached"));
            Answer::No(reason)
        }
        Some(Answer::Unknown(stop)) => Answer::Unknown(stop),
    };
    Report::of(&maze, &answer, question.report).deliver(options)
}

/// The limits count for each query.
fn scenario<T>(options: &MazeOptions, question: &Question<T>, name: &str, source: impl Read) -> Outcome {
    let is_of_one_query = |it: &Setting| matches!(it, Setting::Start | Setting::Goal) || it.heading() == Some("Rules");
    if options.input.settings.given().iter().any(is_of_one_query) || options.picture.is_wanted() {
        return Err(Failure::message(
            "a scenario has many queries: for --from, --to, rules or --picture, give its map instead",
        ));
    }
    let faulty = |error| Failure::Input { name: name.to_owned(), error };
    let queries = Query::read_all(source).map_err(faulty)?;
    let (solver, mut out, mut status) = (options.limits.quiet_solver(), io::stdout().lock(), Status::Yes);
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
        let answer = (question.ask)(&solver, maze);
        if options.json {
            Report::of(maze, &answer, question.report).write_json(&mut out, options)?;
        } else {
            let word = match &answer {
                Answer::Yes(found) => (question.word)(found),
                Answer::No(_) => "none".to_owned(),
                Answer::Unknown(_) => "unknown".to_owned(),
            };
            writeln!(out, "{} {} {word}", query.start(), query.goal())?;
        }
        if let Answer::Unknown(stop) = answer {
            status = Status::Undecided;
            if stop.kind() == mazewalk::StopKind::Interrupt {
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
