//! A maze as text, or a picture of it with the answer.

use mazewalk::{Answer, Drawing, Solver};
use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::shapes::{PageMaze, PageRoute, Refused};

#[derive(Deserialize)]
pub struct Request {
    maze: PageMaze,
    format: FileFormat,
    route: Option<PageRoute>,
    heat: bool,
    steps: Option<u64>,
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
        let mut maze = self.maze.to_maze()?;
        maze.set_steps(self.steps);
        if self.format == FileFormat::Txt {
            return Ok(maze.to_string().into_bytes().into());
        }
        let route = self.route.as_ref().map(|route| route.to_route(&maze)).transpose()?;
        let counts = self.heat.then(|| solver.count_by_cell(&maze, self.steps)).and_then(Answer::yes);
        let drawing = route.iter().fold(Drawing::new(&maze), Drawing::route);
        let drawing = counts.iter().fold(drawing, Drawing::heat);
        let mut bytes = Vec::new();
        if self.format == FileFormat::Svg { drawing.write_svg(&mut bytes) } else { drawing.write_png(&mut bytes) }?;
        Ok(bytes.into())
    }
}
