//! Reading mazes. Knows only the model.
//!
//! Bytes become a [`sheet`] of clean lines, or pixels. [`detect`] hands those to the reader of each format, which
//! proposes every [`candidate`] that it finds. [`choose`] takes the only plausible one, or refuses.

pub(crate) mod bits;
mod body;
mod candidate;
mod cell_list;
mod choose;
mod detect;
mod drawing;
mod ends;
mod error;
mod given;
mod grid;
mod header;
mod legend;
mod list;
mod matrix;
mod meanings;
mod movingai;
mod numbered;
mod options;
mod pairs;
mod pasted;
mod picture;
mod reader;
mod rectangle;
mod scenario;
mod setting_lines;
mod settings;
mod sheet;
mod spelling;
mod stated;
mod symbols;
mod terrain;
pub(crate) mod text;
mod write;
mod written_route;

pub use error::{ReadError, ReadErrorKind};
pub(crate) use given::Given;
pub(crate) use options::Options;
pub use reader::{Reader, Reading, Subject};
pub use scenario::Query;
pub use settings::{Choice, Coloured, Format, Setting};
pub use written_route::WrittenRoute;
