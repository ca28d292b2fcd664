//! Running the program under test, with bounds on its time and output, and leaving nothing of it behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use mazewalk::JudgeInput;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::advice;
use super::strays::Strays;
use crate::signals;

/// So many bytes may be printed beyond twice the right output.
const MOST_OUTPUT: u64 = 1 << 20;

/// Standard error is free for debugging, up to a point. Only its beginning is kept.
const MOST_ERRORS: u64 = 1 << 28;

pub struct Program<'a> {
    command: &'a [OsString],
    strays: Strays,
    interrupted: Arc<AtomicBool>,
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    pub errors: String,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

/// Why there is no run to judge.
pub enum Halt {
    Interrupted,
    Failed(String),
}

impl Run {
    /// The output as a judge sees it: white space at the end of a line, or of the whole, does not count.
    pub fn lines(&self) -> Vec<&str> {
        self.output.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
    }
}

impl<'a> Program<'a> {
    /// `command` is the program and its arguments.
    pub fn new(command: &'a [OsString]) -> Self {
        // No signal may end this process by itself: the program would live on.
        Self { command, strays: Strays::adopt(), interrupted: signals::interrupted_without_exit() }
    }

    pub fn run(&self, input: &JudgeInput, time_limit: Duration) -> Result<Run, Halt> {
        let failed = |action: &'static str| move |error: io::Error| Halt::Failed(format!("cannot {action}: {error}"));
        let most_output = MOST_OUTPUT + 2 * input.output().len() as u64;
        let input = nameless_file(&input.to_string()).map_err(failed("write the input to the temporary folder"))?;
        let mut child = self.start(input).map_err(|error| Halt::Failed(self.cannot_start(&error)))?;
        let began = Instant::now();
        let watched = (|| {
            let output = Capture::start(child.stdout().take(), most_output, most_output)?;
            let errors = Capture::start(child.stderr().take(), MOST_OUTPUT, MOST_ERRORS)?;
            let mut pipes = [output, errors];
            Ok((watch(child.as_mut(), &mut pipes, began, time_limit, &self.interrupted)?, pipes))
        })();
        let time = began.elapsed();
        // Killing fails if the whole group has ended already. The program itself may have left the group.
        let _ = child.start_kill();
        let _ = child.inner_mut().start_kill();
        let _ = child.wait();
        self.strays.kill();

        let (ending, pipes) = watched.map_err(failed("watch the program"))?;
        let [(output, flooded), (errors, errors_flooded)] = pipes.map(Capture::finish);
        match ending {
            Some(_) if flooded || errors_flooded => Ok(Run { ending: Ending::TooMuchOutput, time, output, errors }),
            Some(ending) => Ok(Run { ending, time, output, errors }),
            None => Err(Halt::Interrupted),
        }
    }

    /// Starts it in a group of its own, which can be killed as one.
    fn start(&self, input: File) -> io::Result<Box<dyn ChildWrapper>> {
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(&self.command[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    }

    fn cannot_start(&self, error: &io::Error) -> String {
        let program = Path::new(&self.command[0]);
        let advice = advice::how_to_start(program, error).map(|advice| format!("; {advice}")).unwrap_or_default();
        format!("cannot start {}: {error}{advice}", program.display())
    }
}

/// Waits for the run to end, or gives `None` on Ctrl-C.
fn watch(
    child: &mut dyn ChildWrapper,
    pipes: &mut [Capture],
    began: Instant,
    time_limit: Duration,
    interrupted: &AtomicBool,
) -> io::Result<Option<Ending>> {
    while !interrupted.load(Relaxed) {
        // The group's own wait may reap the program and then forget its status while its children run.
        if let Some(status) = child.inner_mut().try_wait()? {
            return Ok(Some(Ending::Exited(status)));
        } else if pipes.iter_mut().any(Capture::is_flooded) {
            return Ok(Some(Ending::TooMuchOutput));
        } else if began.elapsed() > time_limit {
            return Ok(Some(Ending::OutOfTime));
        }
        thread::sleep((began.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)));
    }
    Ok(None)
}

/// A judge gives the input as a file, and fast readers rely on that to ask for its size.
fn nameless_file(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// A thread that empties a pipe.
struct Capture {
    receiver: Receiver<(String, bool)>,
    /// The text, and whether it went past its bound.
    received: Option<(String, bool)>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>, most_kept: u64, most: u64) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?.take(most);
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut kept = Vec::new();
            let _ = pipe.by_ref().take(most_kept).read_to_end(&mut kept);
            let _ = io::copy(&mut pipe, &mut io::sink());
            let _ = sender.send((String::from_utf8_lossy(&kept).into_owned(), pipe.limit() == 0));
        })?;
        Ok(Self { receiver, received: None })
    }

    fn is_flooded(&mut self) -> bool {
        self.received = self.received.take().or_else(|| self.receiver.try_recv().ok());
        matches!(self.received, Some((_, true)))
    }

    /// The pipe closes with the last process that holds it. One that could not be killed is not waited for long.
    fn finish(self) -> (String, bool) {
        self.received.or_else(|| self.receiver.recv_timeout(Duration::from_secs(2)).ok()).unwrap_or_default()
    }
}
