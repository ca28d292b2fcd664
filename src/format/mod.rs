//! Reading mazes: a file per format, over one text-cleaning layer. Knows only the model.

mod bits;
mod body;
mod cell_list;
mod detect;
mod drawing;
mod ends;
mod error;
mod grid;
pub(crate) mod judge;
mod legend;
mod list;
mod matrix;
mod moves;
mod movingai;
mod one_line;
mod options;
mod picture;
mod reader;
mod scenario;
mod sheet;
mod sketch;
mod symbols;
mod text;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use options::{Choice, Format, Setting};
pub use reader::{Reader, Reading};
pub use scenario::Query;
