//! New mazes and puzzles.

use mazewalk::{Generator, PuzzleKind, Solver};
use serde::{Deserialize, Serialize};

use crate::shapes::{PageMaze, Refused};

/// The share of the walls between corridors that are opened, so that there is more than one length.
const CORRIDOR_LOOPS: f64 = 0.2;

#[derive(Deserialize)]
pub struct Request {
    style: Style,
    rows: usize,
    columns: usize,
    seed: u64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Style {
    Scattered,
    Corridors,
    Rooms,
    Exact,
    Fill,
    Zip,
    Numbrix,
}

#[derive(Serialize)]
pub struct Generated {
    maze: PageMaze,
    steps: u64,
}

impl Request {
    pub fn generate(&self, solver: &Solver) -> Result<Generated, Refused> {
        let Self { rows, columns, seed, .. } = *self;
        let generator = Generator::new(rows, columns).seed(seed);
        let maze = |generator: Generator| {
            let maze = generator.generate(solver)?;
            let steps = solver.shortest(&maze).yes().map_or(0, |route| route.steps());
            Ok(Generated { maze: PageMaze::of(&maze)?, steps })
        };
        let puzzle = |kind: PuzzleKind| {
            let puzzle = kind.generate(rows, columns, seed, solver).next().ok_or("there is no such puzzle")??;
            Ok(Generated { maze: PageMaze::of(puzzle.maze())?, steps: puzzle.solution().steps() })
        };
        match self.style {
            Style::Scattered => maze(generator),
            Style::Corridors => maze(generator.corridors(CORRIDOR_LOOPS)),
            Style::Rooms => maze(generator.rooms((rows.min(columns) / 3).clamp(2, 7))),
            Style::Exact => puzzle(PuzzleKind::Exact((rows * columns / 2) as u64)),
            Style::Fill => puzzle(PuzzleKind::Fill),
            Style::Zip => puzzle(PuzzleKind::Zip),
            Style::Numbrix => puzzle(PuzzleKind::Numbrix),
        }
    }
}
