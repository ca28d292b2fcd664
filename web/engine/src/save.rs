//! A maze or a puzzle as text, or a picture of it with the answer.

use mazewalk::{Answer, Drawing, Solver};
use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::maze::{PageMaze, PageSubject};
use crate::shapes::{PageRoute, Refused};

#[derive(Deserialize)]
pub struct Request {
    subject: PageSubject,
    format: FileFormat,
    route: Option<PageRoute>,
    heat: bool,
    /// For a map of distances: the maze without what that question sets aside.
    distances: Option<PageMaze>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum FileFormat {
    Txt,
    Svg,
    Png,
}

impl Request {
    pub fn file(&self, solver: &Solver) -> Result<ByteBuf, Refused> {
        let (maze, pairs) = self.subject.parts()?;
        if self.format == FileFormat::Txt {
            return Ok(pairs.map_or_else(|| maze.to_string(), |pairs| pairs.to_string()).into_bytes().into());
        }
        let route = self.route.as_ref().map(|route| route.to_route(&maze)).transpose()?;
        let counts = self.heat.then(|| solver.count_by_cell(&maze, maze.steps())).and_then(Answer::yes);
        let asked = self.distances.as_ref().map(PageMaze::to_maze).transpose()?;
        let distances = asked.map(|asked| solver.distances(&asked)).transpose()?;
        let drawing = pairs.as_ref().map_or_else(|| Drawing::new(&maze), Drawing::numberlink);
        let drawing = route.iter().fold(drawing, Drawing::route);
        let drawing = counts.iter().fold(drawing, Drawing::heat);
        let drawing = distances.iter().fold(drawing, Drawing::distances);
        let mut bytes = Vec::new();
        if self.format == FileFormat::Svg { drawing.write_svg(&mut bytes) } else { drawing.write_png(&mut bytes) }?;
        Ok(bytes.into())
    }
}
