//! Many routes of one maze, one a line, as they are found.

use std::io::{self, BufWriter, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use mazewalk::{Drawing, Maze, Route, Stop};

use crate::failure::{self, Outcome, Status};
use crate::report::{MazeOptions, Report, write_route};

/// No route waits longer than this in the buffer, however long the next one takes to find.
const MOST_DELAY: Duration = Duration::from_millis(50);

/// Prints the routes, and draws the first in the picture.
pub fn deliver(
    maze: &Maze,
    first: &Route,
    later: impl Iterator<Item = Result<Route, Stop>>,
    options: &MazeOptions,
) -> Outcome {
    let all = std::iter::once(Ok(first.clone())).chain(later);
    let printed = print(all, |out, route| write_line(out, maze, &route, options));
    options.picture.save(&Drawing::new(maze).route(first))?;
    Ok(printed?)
}

/// Writes each item to standard output. The answer is undecided if the last is a stop.
pub fn print<T>(
    items: impl Iterator<Item = Result<T, Stop>>,
    write: impl Fn(&mut dyn Write, Result<T, Stop>) -> io::Result<()>,
) -> io::Result<Status> {
    let out = Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let lock = || out.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        // If the system refuses the thread, routes only come out later.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(MOST_DELAY) == Err(RecvTimeoutError::Timeout) && lock().flush().is_ok() {}
        });
        let mut status = Status::Yes;
        for item in items {
            status = if item.is_ok() { Status::Yes } else { Status::Undecided };
            write(&mut *lock(), item)?;
        }
        lock().flush().map(|()| status)
    })
}

fn write_line(out: &mut dyn Write, maze: &Maze, route: &Result<Route, Stop>, options: &MazeOptions) -> io::Result<()> {
    match route {
        Ok(route) if options.json => Report::yes(maze).route(route).write_json(out, options),
        Ok(route) => write_route(out, maze, route, options.positions),
        Err(stop) if options.json => Report::unknown(maze, stop).write_json(out, options),
        Err(stop) => out.flush().map(|()| failure::note(format_args!("unknown: {stop}"))),
    }
}
