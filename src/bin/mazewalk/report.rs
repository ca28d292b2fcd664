//! One answer about one maze, for a person or as JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use mazewalk::{
    Answer, Best, CountsByCell, Distances, Drawing, Lines, Maze, MoveSet, Numberlink, Position, Reason, ReasonKind,
    Route, Solver, Stop, StopKind,
};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::failure::{Failure, Outcome, Status};
use crate::input::InputOptions;
use crate::json::{Cost, Object, Stream};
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
    distances: Option<&'a Distances>,
    pairs: Option<&'a Numberlink>,
    solution: Option<&'a Lines>,
    reason: Option<Reason>,
    /// Why the question has no meaning for the maze, which is a usage error and no answer.
    refusal: Option<Stop>,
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
            distances: None,
            pairs: None,
            solution: None,
            reason: None,
            refusal: None,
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
        Self { reason: Some(reason.clone()), ..Self::new(maze, Status::No, "no") }
            .field("reason", details)
            .line(format_args!("no: {reason}"))
    }

    /// A no that is not about routes.
    pub fn denied(maze: &'a Maze, kind: &str, text: &str) -> Self {
        let details = Object::default().with("kind", kind).with("text", text);
        Self::new(maze, Status::No, "no").field("reason", details).line(format_args!("no: {text}"))
    }

    pub fn unknown(maze: &'a Maze, stop: &Stop) -> Self {
        let refusal = (stop.kind() == StopKind::Refused).then_some(*stop);
        Self { refusal, ..Self::new(maze, Status::Undecided, "unknown") }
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

    /// The answer about a best route. `has` words a value, as "has 7 steps" does; `beyond` words what the bound denies.
    pub fn best<T: Copy>(
        maze: &'a Maze,
        best: &'a Best<T>,
        name: &str,
        has: impl Fn(&Route) -> String,
        beyond: impl Display,
    ) -> Self {
        let report = Self::of(maze, best.answer(), |report, route| {
            report.line(format_args!("yes: a {name} route {}", has(route)))
        });
        match (best.answer(), best.route()) {
            (Answer::Unknown(_), Some(route)) => {
                report.line(format_args!("the {name} route seen {}, and none {beyond}", has(route))).route(route)
            }
            (_, Some(route)) => report.route(route),
            (_, None) => report,
        }
    }

    /// Adds a bound on all routes, unless there are none.
    pub fn bound(self, name: &str, value: Option<impl Serialize>) -> Self {
        let value = value.filter(|_| self.status != Status::No);
        self.field_if_known(name, value)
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
        let (has_costs, has_rewards) = (self.maze.has_costs(), self.maze.has_rewards());
        Self { route: Some(route), ..self }
            .field("from", pair(route.start()))
            .field("to", pair(end))
            .field("steps", route.steps())
            .field_if_known("cost", has_costs.then(|| Cost(route.cost())))
            .field_if_known("reward", has_rewards.then(|| route.reward()))
            .field_if_known("moves", route.has_moves().then(|| route.to_string()))
    }

    /// Adds the distance to every cell: a table for a person, and a heat map in the picture.
    pub fn distances(self, distances: &'a Distances) -> Self {
        Self { distances: Some(distances), ..self }.field("to", ())
    }

    /// Makes it a report on a Numberlink or a Flow, whose floor the maze is.
    pub fn pairs(self, puzzle: &'a Numberlink) -> Self {
        Self { pairs: Some(puzzle), reason: None, ..self }.field("from", ()).field("to", ())
    }

    /// Adds `routes`; a person gets the lines, and them drawn on the board.
    pub fn lines(self, lines: &'a Lines) -> Self {
        Self { solution: Some(lines), ..self }.field("routes", routes(lines))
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
        if let Some(distances) = self.distances {
            let rows = || distances.rows().map(|row| Stream(|| row.iter().copied().map(Cost)));
            object.serialize_entry("distances", &Stream(rows))?;
        }
        if let Some(route) = self.route.filter(|route| options.positions || !route.has_moves()) {
            object.serialize_entry("positions", &Stream(|| route.positions().map(pair)))?;
        }
        object.end()?;
        writeln!(out)
    }

    /// Prints the answer, writes the picture, and returns the exit status.
    pub fn deliver(self, options: &MazeOptions) -> Outcome {
        limits::clear_progress();
        self.refusal.map_or(Ok(()), |refusal| Err(Failure::message(refusal)))?;
        let reason = self.reason.as_ref().filter(|_| options.picture.is_wanted());
        let illustration = reason.and_then(|reason| Solver::new().illustrate(self.maze, reason));
        // The region is that of the four moves from one start.
        let floods =
            |maze: &Maze| maze.rules().moves() == MoveSet::UDLR && !maze.allows_revisits() && maze.starts().len() <= 1;
        let has_region = reason.is_some_and(|reason| reason.kind() == ReasonKind::Unreachable) && floods(self.maze);
        let region = has_region.then(|| Solver::new().reachable(self.maze));
        let mut drawing = self.pairs.map_or_else(|| Drawing::new(self.maze), Drawing::numberlink);
        if let Some(lines) = self.solution {
            drawing = drawing.lines(lines);
        }
        if let Some(Ok(region)) = &region {
            drawing = drawing.region(region);
        }
        if let Some(illustration) = &illustration {
            drawing = drawing.illustration(illustration);
        }
        if let Some(route) = self.route {
            drawing = drawing.route(route);
        }
        if let Some(counts) = self.heat {
            drawing = drawing.heat(counts);
        }
        if let Some(distances) = self.distances {
            drawing = drawing.distances(distances);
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
        self.distances.iter().try_for_each(|distances| write_distances(out, self.maze, distances))?;
        if let Some(lines) = self.solution {
            write_lines(out, lines, options.positions)?;
            return picture::print(out, self.maze, drawing);
        }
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
    let as_positions = as_positions || !route.has_moves();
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

/// A table in the shape of the maze, with `X` for a wall and `-` for a cell on which no move ends.
fn write_distances(out: &mut dyn Write, maze: &Maze, distances: &Distances) -> io::Result<()> {
    let entry = |at: Position| match distances.get(at) {
        Some(cost) => Cost(cost).to_string(),
        None => (if maze.is_open(at) { "-" } else { "X" }).to_owned(),
    };
    let width = maze.open_cells().map(|at| entry(at).len()).max().unwrap_or(1);
    (0..maze.rows()).try_for_each(|row| {
        let entries = (0..maze.columns()).map(|column| format!("{:>width$}", entry(Position::new(row, column))));
        writeln!(out, "{}", Vec::from_iter(entries).join(" "))
    })
}

/// Writes a solution of a Numberlink as one line: each label with its moves, or its positions.
pub fn write_lines(out: &mut dyn Write, lines: &Lines, as_positions: bool) -> io::Result<()> {
    if !as_positions {
        return writeln!(out, "{lines}");
    }
    let line = |(label, cells): (&str, &[Position])| {
        cells.iter().fold(format!("{label}:"), |text, at| text + &format!(" {at}"))
    };
    writeln!(out, "{}", lines.iter().map(line).collect::<Vec<_>>().join("; "))
}

/// A solution of a Numberlink in JSON.
pub fn routes(lines: &Lines) -> Vec<Object> {
    let route = |(label, cells): (&str, &[Position])| {
        Object::default().with("label", label).with("positions", Stream(|| cells.iter().copied().map(pair)))
    };
    lines.iter().map(route).collect()
}

pub fn pair(at: Position) -> [usize; 2] {
    [at.row(), at.column()]
}

/// "1 step", "2 steps".
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
