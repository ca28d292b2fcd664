//! Routes through grid mazes: shortest, cheapest, longest, of exactly T steps, counted, sampled and drawn.
//!
//! Unless [`Rules`] say otherwise, a *route* moves up, down, left or right from a maze's start to its goal, and enters
//! no cell twice.
//!
//! ```
//! use std::time::Duration;
//! use mazewalk::{Answer, Maze, ReasonKind, Solver};
//!
//! let maze: Maze = "S..X\n.X..\n...D".parse()?;
//! let solver = Solver::new().time_limit(Duration::from_secs(10));
//!
//! let Answer::Yes(route) = solver.exact(&maze, 7) else { panic!("there is one") };
//! assert_eq!(route.to_string(), "DDRRURD");
//!
//! let Answer::No(reason) = solver.exact(&maze, 6) else { panic!("all routes here are odd") };
//! assert_eq!(reason.kind(), ReasonKind::Parity);
//! # Ok::<(), mazewalk::ReadError>(())
//! ```
//!
//! # What an answer means
//!
//! - [`Answer::Yes`] holds a [`Route`] only after a checker that shares no code with the engines has followed it.
//! - [`Answer::No`] holds the [`Reason`] that rules a route out. A search that gave up is never a no.
//! - [`Answer::Unknown`] holds the [`Stop`]: the time limit, the memory limit or the cancel flag came first.
//!
//! Reachability and shortest routes take linear time. Exact lengths, longest routes and counts are hard in general, so
//! give the [`Solver`] a time limit for mazes that you do not control. The library never prints or exits, and bad input
//! is an error, not a panic.
//!
//! # Where to start
//!
//! | to | use |
//! | --- | --- |
//! | read a maze from text or a picture | [`str::parse`], or a [`Reader`] to set the ends, the format or the walls |
//! | build one | [`Maze::new`], [`Maze::from_slice`], [`Maze::from_fn`], or a [`Generator`] for a random one |
//! | ask for every cell, cells to pass, free ends, loops, other moves or revisits | [`Rules`] |
//! | give cells costs, rewards, arrows or keys | [`Maze::from_costs`], [`Maze::set_rewards`], or [`Reader::set`] for marks |
//! | make puzzles, grade them, or give hints | [`PuzzleKind`], [`Solver::grade`], [`Solver::hint`] |
//! | join pairs of labels, as in Numberlink and Flow | [`Numberlink`] |
//! | ask about it | the methods of [`Solver`] |
//! | check moves from elsewhere | [`Maze::check`] |
//! | answer a stream of online-judge cases | [`Solver::judge`] |
//! | judge, stress and make tests for any grid problem | [`ProblemFile`], [`Solver::judge_problem`] |
//! | follow or cancel long work | [`Solver::on_progress`], [`Solver::on_interim`], [`Solver::cancel_flag`] |
//! | draw an answer as text, SVG or PNG | [`Drawing`] |
//!
//! # Features
//!
//! `cli`, which is on by default, builds the `mazewalk` program. Without it the library has fewer dependencies,
//! and lacks only `write_file` and certificates, which the feature `files` brings back.

// The engines' evidence has no other reader.
#![cfg_attr(not(feature = "files"), allow(dead_code, unused_imports))]

mod budget;
#[cfg(feature = "files")]
mod certify;
mod cpu;
mod draw;
mod engine;
#[cfg(feature = "files")]
mod file;
mod format;
mod graph;
mod instance;
mod model;
mod practice;
mod presolve;
mod problem;
mod puzzle;
mod solver;
mod stamp;
#[cfg(test)]
mod testing;
mod walk;

pub use budget::{Interim, Progress};
#[cfg(feature = "files")]
pub use certify::{CertificateError, CertificateErrorKind, Certifier, Denial};
pub use draw::Drawing;
#[cfg(feature = "files")]
pub use file::write_file;
pub use format::{
    Choice, Coloured, Format, Query, ReadError, ReadErrorKind, Reader, Reading, Setting, Subject, WrittenRoute,
};
pub use model::{
    Answer, Best, Count, CountsByCell, CountsByLength, Direction, Distances, Feature, Highlight, Illustration, Lengths,
    Lines, Longest, Maze, MazeError, MoveSet, Numberlink, NumberlinkError, Position, Reason, ReasonKind, Region, Route,
    Rules, Stop, StopKind,
};
pub use practice::{Explanation, GenerateError, Generator, Search};
pub use problem::{JudgeCase, JudgeInput, Mismatch, MismatchKind, Outputs, Problem, ProblemFile, Verdict};
pub use puzzle::{Deduction, Fact, Grade, Hint, Level, Puzzle, PuzzleKind, PuzzleRef, Puzzles};
pub use solver::{Routes, Samples, Solutions, Solver};

/// The Rust examples of the manual run as doctests: a module for each page that has one.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/judge.md")]
    mod judge {}
    #[doc = include_str!("../docs/problems.md")]
    mod problems {}
    #[doc = include_str!("../docs/puzzles.md")]
    mod puzzles {}
    #[doc = include_str!("../docs/rules.md")]
    mod rules {}
    #[doc = include_str!("../docs/solving.md")]
    mod solving {}
    #[doc = include_str!("../docs/terrain.md")]
    mod terrain {}
}
