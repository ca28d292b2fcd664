//! Mazes, positions, routes and answers. Nothing here depends on the rest of the crate.

mod answer;
mod board;
mod check;
mod conflict;
mod count;
mod lengths;
mod longest;
mod maze;
mod plane;
mod position;
mod reason;
mod region;
mod route;
mod rules;

pub use answer::{Answer, Stop, StopKind};
pub(crate) use board::{Board, Links};
pub(crate) use conflict::Conflict;
pub use count::{Count, CountsByCell, CountsByLength};
pub use lengths::Lengths;
pub(crate) use lengths::{Run, runs};
pub use longest::Longest;
pub(crate) use maze::ThinWalls;
pub use maze::{Maze, MazeError};
pub(crate) use plane::Plane;
pub use position::{Direction, Position};
pub(crate) use reason::Proof;
pub use reason::{Reason, ReasonKind};
pub use region::Region;
pub use route::Route;
pub use rules::Rules;
