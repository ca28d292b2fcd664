//! One answer about one maze, for a person or as JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use mazewalk::{Answer, CountsByCell, Drawing, Maze, Position, Reason, ReasonKind, Route, Solver, Stop};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::failure::{Outcome, Status};
use crate::input::InputOptions;
use crate::json::{Object, Stream};
use crate::limits::{self, LimitOptions};
use crate::picture::{self, PictureOptions};

/// A terminal is not shown more moves than this.
const MOST_MOVES_SHOWN: u64 = 2000;

/// The options of every command that reads one maze.
#[derive(clap::Args)]
pub struct MazeOptions {
    #[command(flatten)]
    pub input: InputOptions,

    /// Print one JSON object and nothing else
    #[arg(long)]
    pub json: bool,

    /// Give routes as positions: in place of the moves, or in JSON beside them
    #[arg(long)]
    pub positions: bool,

    #[command(flatten)]
    pub picture: PictureOptions,

    #[command(flatten)]
    pub limits: LimitOptions,
}

type Numbers<'a> = Box<dyn Fn() -> Box<dyn Iterator<Item = u64> + 'a> + 'a>;

/// An answer on its way out: the JSON fields, and the lines that a person gets in their place.
pub struct Report<'a> {
    maze: &'a Maze,
    status: Status,
    fields: Object,
    /// Fields that may be too long to hold in memory.
    lists: Vec<(&'static str, Numbers<'a>)>,
    lines: Vec<String>,
    route: Option<&'a Route>,
    heat: Option<&'a CountsByCell>,
    unreachable: bool,
}

impl<'a> Report<'a> {
    fn new(maze: &'a Maze, status: Status, answer: &str) -> Self {
        Self {
            maze,
            status,
            fields: Object::default(),
            lists: Vec::new(),
            lines: Vec::new(),
            route: None,
            heat: None,
            unreachable: false,
        }
        .field("schema", 1)
        .field("rows", maze.rows())
        .field("columns", maze.columns())
        .field("from", maze.fixed_start().map(pair))
        .field("to", maze.fixed_goal().map(pair))
        .field("answer", answer)
    }

    /// A yes, with no line for a person yet.
    pub fn yes(maze: &'a Maze) -> Self {
        Self::new(maze, Status::Yes, "yes")
    }

    pub fn no(maze: &'a Maze, reason: &Reason) -> Self {
        let details = Object::default()
            .with("kind", reason.kind().name())
            .with("text", reason.to_string())
            .with_known("nearest_shorter", reason.nearest_shorter())
            .with_known("nearest_longer", reason.nearest_longer());
        Self { unreachable: reason.kind() == ReasonKind::Unreachable, ..Self::new(maze, Status::No, "no") }
            .field("reason", details)
            .line(format_args!("no: {reason}"))
    }

    pub fn unknown(maze: &'a Maze, stop: &Stop) -> Self {
        Self::new(maze, Status::Undecided, "unknown")
            .field("stopped", stop.kind().name())
            .field_if_known("memory_needed", stop.memory_needed())
            .field_if_known("longest_found", stop.longest_found())
            .field_if_known("upper_bound", stop.upper_bound())
            .line(format_args!("unknown: {stop}"))
    }

    /// Any answer; `yes` completes the report of a yes.
    pub fn of<T>(maze: &'a Maze, answer: &'a Answer<T>, yes: impl FnOnce(Self, &'a T) -> Self) -> Self {
        match answer {
            Answer::Yes(found) => yes(Self::yes(maze), found),
            Answer::No(reason) => Self::no(maze, reason),
            Answer::Unknown(stop) => Self::unknown(maze, stop),
        }
    }

    /// Adds a JSON field. For a nested object whose order matters, give an [`Object`].
    pub fn field(self, name: &str, value: impl Serialize) -> Self {
        Self { fields: self.fields.with(name, value), ..self }
    }

    pub fn field_if_known(self, name: &str, value: Option<impl Serialize>) -> Self {
        Self { fields: self.fields.with_known(name, value), ..self }
    }

    pub fn numbers(mut self, name: &'static str, numbers: impl Iterator<Item = u64> + Clone + 'a) -> Self {
        self.lists.push((name, Box::new(move || Box::new(numbers.clone()))));
        self
    }

    pub fn line(mut self, text: impl Display) -> Self {
        self.lines.push(text.to_string());
        self
    }

    /// Adds `steps` and `moves`, and makes `from` and `to` the route's ends; a person gets the moves, and the route drawn on the maze.
    pub fn route(self, route: &'a Route) -> Self {
        let end = self.maze.fixed_goal().unwrap_or_else(|| route.end());
        Self { route: Some(route), ..self }
            .field("from", pair(route.start()))
            .field("to", pair(end))
            .field("steps", route.steps())
            .field("moves", route.to_string())
    }

    /// Gives the picture a heat map.
    pub fn heat(self, counts: &'a CountsByCell) -> Self {
        Self { heat: Some(counts), ..self }
    }

    /// Writes the JSON object as one line.
    pub fn write_json(&self, out: &mut dyn Write, options: &MazeOptions) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(&mut *out);
        let mut object = serializer.serialize_map(None)?;
        self.fields.fields().try_for_each(|(name, value)| object.serialize_entry(name, value))?;
        self.lists.iter().try_for_each(|(name, numbers)| object.serialize_entry(name, &Stream(numbers)))?;
        if let Some(route) = self.route.filter(|_| options.positions) {
            object.serialize_entry("positions", &Stream(|| route.positions().map(pair)))?;
        }
        object.end()?;
        writeln!(out)
    }

    /// Prints the answer, writes the picture, and returns the exit status.
    pub fn deliver(self, options: &MazeOptions) -> Outcome {
        limits::clear_progress();
        let region = (self.unreachable && options.picture.is_wanted()).then(|| Solver::new().reachable(self.maze));
        let mut drawing = Drawing::new(self.maze);
        if let Some(Ok(region)) = &region {
            drawing = drawing.region(region);
        }
        if let Some(route) = self.route {
            drawing = drawing.route(route);
        }
        if let Some(counts) = self.heat {
            drawing = drawing.heat(counts);
        }

        // The answer goes first, so that a picture that cannot be written does not lose it.
        let mut out = BufWriter::new(io::stdout().lock());
        let printed = if options.json {
            self.write_json(&mut out, options)
        } else {
            self.write_text(&mut out, &drawing, options)
        };
        match printed.and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            _ => options.picture.save(&drawing)?,
        }
        Ok(self.status)
    }

    fn write_text(&self, out: &mut dyn Write, drawing: &Drawing, options: &MazeOptions) -> io::Result<()> {
        self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        let Some(route) = self.route else { return Ok(()) };
        if route.steps() > MOST_MOVES_SHOWN && io::stdout().is_terminal() {
            writeln!(out, "(too many moves for a terminal; redirect the output or use --json to get them)")?;
        } else if route.steps() > 0 || options.positions || self.maze.fixed_start().is_none() {
            write_route(out, self.maze, route, options.positions)?;
        }
        picture::print(out, self.maze, drawing)
    }
}

/// Writes a route as one line: its positions, or else its moves, after its start if that is free.
pub fn write_route(out: &mut dyn Write, maze: &Maze, route: &Route, as_positions: bool) -> io::Result<()> {
    if !as_positions && maze.fixed_start() == Some(route.start()) {
        return writeln!(out, "{route}");
    }
    write!(out, "{}", route.start())?;
    if as_positions {
        route.positions().skip(1).try_for_each(|at| write!(out, " {at}"))?;
    } else if route.steps() > 0 {
        write!(out, " {route}")?;
    }
    writeln!(out)
}

fn pair(at: Position) -> [usize; 2] {
    [at.row(), at.column()]
}

/// "1 step", "2 steps".
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
