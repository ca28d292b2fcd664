//! New mazes and puzzles.

use mazewalk::{Generator, Level, PuzzleKind, Solver};
use serde::Deserialize;

use crate::maze::PageSubject;
use crate::shapes::Refused;

/// The share of the walls between corridors that are opened, so that there is more than one length.
const CORRIDOR_LOOPS: f64 = 0.2;

#[derive(Deserialize)]
pub struct MazeRequest {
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
}

#[derive(Deserialize)]
pub struct PuzzleRequest {
    kind: String,
    side: usize,
    level: String,
    seed: u64,
}

impl MazeRequest {
    /// Its T is a length that has a route.
    pub fn generate(&self, solver: &Solver) -> Result<PageSubject, Refused> {
        let generator = Generator::new(self.rows, self.columns).seed(self.seed);
        let generator = match self.style {
            Style::Scattered => generator,
            Style::Corridors => generator.corridors(CORRIDOR_LOOPS),
            Style::Rooms => generator.rooms((self.rows.min(self.columns) / 3).clamp(2, 7)),
        };
        let maze = generator.generate(solver)?;
        PageSubject::of(&maze, solver.shortest(&maze).yes().map(|route| route.steps()))
    }
}

impl PuzzleRequest {
    pub fn generate(&self, solver: &Solver) -> Result<PageSubject, Refused> {
        let Self { side, seed, .. } = *self;
        let mut kinds = PuzzleKind::with_levels().chain([PuzzleKind::Exact((side * side / 2) as u64)]);
        let kind = kinds.find(|kind| kind.name() == self.kind).ok_or("there is no such kind of puzzle")?;
        let has_levels = !matches!(kind, PuzzleKind::Exact(_));
        let level = Level::ALL.iter().copied().find(|level| has_levels && level.name() == self.level);
        let mut puzzles =
            level.into_iter().fold(kind.generate(side, side, seed, solver), |all, level| all.level(level));
        let puzzle = puzzles.next().ok_or("there is no such puzzle")??;
        match puzzle.flow() {
            Some((flow, _)) => PageSubject::of_pairs(flow),
            None => PageSubject::of(puzzle.maze(), (!has_levels).then(|| puzzle.solution().steps())),
        }
    }
}
