//! Reading mazes from text, through the library and through the commands.

mod commands;
mod evidence;
mod mutation;
mod numbered;
mod pasted;
mod refusals;
mod round_trip;
mod samples;

use mazewalk::{Maze, ReadError, Reader};

fn read(text: impl AsRef<[u8]>) -> Result<Maze, ReadError> {
    Reader::new().read(text.as_ref()).map(mazewalk::Reading::into_maze)
}
