//! Reading mazes: a file per format, over one text-cleaning layer. Knows only the model.

mod error;
mod grid;
pub(crate) mod judge;
mod moves;
mod reader;
mod sketch;
mod text;
mod write;

pub use error::ReadError;
pub use reader::{Format, Reader, Reading};
