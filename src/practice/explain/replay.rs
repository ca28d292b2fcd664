//! The page that replays the searches. Its script only reads traces, so it cannot disagree with the table.

use std::fmt::Write;
use std::ops::Range;

use super::Explanation;
use crate::model::{Direction, Maze, Position};
use crate::practice::textbook::{Cut, End, Event};

/// The most bytes of one trace. With [`MOST_SHOWN`] it bounds the size of the page.
const LONGEST_TRACE: usize = 100_000;

/// The most rows, and the most columns, that the page shows.
const MOST_SHOWN: usize = 48;

/// The part of the maze that the page shows.
#[derive(Clone, Debug)]
pub struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
    /// As JSON.
    description: String,
}

impl Window {
    pub fn around_start(maze: &Maze) -> Self {
        let around = |middle: usize, length: usize| {
            let first = middle.saturating_sub(MOST_SHOWN / 2).min(length.saturating_sub(MOST_SHOWN));
            first..length.min(first + MOST_SHOWN)
        };
        let (rows, columns) = (around(maze.start().row, maze.rows()), around(maze.start().column, maze.columns()));
        let mark = |at: Position| {
            let thin = |side| maze.is_open(at.moved(side)) && maze.neighbour(at, side).is_none();
            match (thin(Direction::Right), thin(Direction::Down)) {
                _ if !maze.is_open(at) => 'X',
                (false, false) => '.',
                (true, false) => '|',
                (false, true) => '_',
                (true, true) => 'J',
            }
        };
        let line = |row| columns.clone().map(|column| mark(Position::new(row, column))).collect::<String>();
        let (size, corner) = ([maze.rows(), maze.columns()], [rows.start, columns.start]);
        let [start, goal] = [maze.start(), maze.goal()].map(|at| [at.row, at.column]);
        let cells: Vec<_> = rows.clone().map(line).collect();
        let description =
            format!(r#"{{"size":{size:?},"corner":{corner:?},"start":{start:?},"goal":{goal:?},"cells":{cells:?}}}"#);
        Self { rows, columns, description }
    }
}

/// Writes down a search until the trace is full or the route leaves the window.
///
/// `U D L R` enter a cell and `-` leaves one. After a cell that ends its branch comes why: `g` the goal too early,
/// `s` out of steps, `x` sealed, or a letter from `a` for the pruning, with its figure. `!` is the route found.
pub struct Recorder<'a> {
    window: &'a Window,
    trace: String,
    full: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(window: &'a Window) -> Self {
        Self { window, trace: String::new(), full: false }
    }

    #[inline]
    pub fn record(&mut self, event: Event) {
        if !self.full {
            self.append(event);
        }
    }

    fn append(&mut self, event: Event) {
        let Window { rows, columns, .. } = self.window;
        match event {
            Event::Enter(_, at) if !rows.contains(&at.row) || !columns.contains(&at.column) => self.full = true,
            Event::Enter(..) if self.trace.len() >= LONGEST_TRACE => self.full = true,
            Event::Enter(direction, _) => self.trace.push(direction.letter()),
            Event::Back => self.trace.push('-'),
            Event::Cut(Cut::GoalTooEarly) => self.trace.push('g'),
            Event::Cut(Cut::OutOfSteps) => self.trace.push('s'),
            Event::Cut(Cut::Sealed) => self.trace.push('x'),
            Event::Cut(Cut::Pruned(pruning, figure)) => {
                let _ = write!(self.trace, "{}{figure}", char::from(b'a' + pruning as u8));
            }
        }
    }

    pub fn finish(mut self, end: &End) -> String {
        if !self.full && matches!(end, End::Found(_)) {
            self.trace.push('!');
        }
        self.trace
    }
}

/// Nothing that a user wrote goes into the page: the data are numbers, and letters chosen here that need no escape.
pub fn page(explanation: &Explanation) -> String {
    let searches = explanation.searches.iter().map(|search| {
        let (prunings, nodes) = (search.prunings().collect::<Vec<_>>(), search.nodes);
        let found = search.found.map_or("null".to_owned(), |found| found.to_string());
        format!(r#"{{"prunings":{prunings:?},"nodes":{nodes},"found":{found},"trace":"{}"}}"#, search.trace)
    });
    let (maze, searches) = (&explanation.window.description, searches.collect::<Vec<_>>().join(","));
    // A script's numbers are not exact up to 64 bits, so the steps are a string.
    let data = format!(r#"{{"maze":{maze},"steps":"{}","searches":[{searches}]}}"#, explanation.steps);
    include_str!("replay.html")
        .replace("/* style */", include_str!("replay.css"))
        .replace("/* script */", include_str!("replay.js"))
        .replace("/* data */", &data)
}
