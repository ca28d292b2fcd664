//! The program and the public interface, as users drive them. One binary, since each would be linked by itself.

#![cfg(feature = "cli")]

mod certificates;
mod cli;
mod common;
mod count;
#[cfg(unix)]
mod docs;
mod formats;
mod judge;
#[cfg(unix)]
mod outputs;
mod pictures;
#[cfg(unix)]
mod practice;
mod problems;
mod puzzles;
#[cfg(unix)]
mod replay;
mod saving;
mod solving;
mod terrain;
