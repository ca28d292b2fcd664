//! Counts or distances by cell as colours, and the legend for them.

use super::{font, terrain};
use crate::model::{CountsByCell, Distances, Maze, Position};

/// The colours run in this many even steps from nothing to the highest value.
pub const LEVELS: usize = 40;

/// Each is darker than the one before, so that the order survives in grey. All are lighter than the walls.
const RAMP: [[f32; 3]; 5] =
    [[255.0, 250.0, 205.0], [254.0, 217.0, 118.0], [250.0, 150.0, 70.0], [226.0, 84.0, 116.0], [140.0, 56.0, 160.0]];

/// A picture is widened to this many pixels for its legend.
const LEAST_WIDTH: usize = 280;

pub fn colours() -> impl Iterator<Item = [u8; 3]> {
    (0..LEVELS).map(|level| {
        let along = (level as f32 + 0.5) / LEVELS as f32 * (RAMP.len() - 1) as f32;
        let [from, to] = [0, 1].map(|next| RAMP[along as usize + next]);
        [0, 1, 2].map(|channel| (from[channel] + along.fract() * (to[channel] - from[channel])) as u8)
    })
}

#[derive(Clone, Copy, Debug)]
pub enum Heat<'a> {
    /// The share of the routes that enter a cell.
    Counts(&'a CountsByCell),
    Distances(&'a Distances),
}

pub struct HeatMap<'a> {
    heat: Heat<'a>,
    maze: &'a Maze,
    /// The highest value.
    top: f64,
}

/// What lies below the maze, in pixels from the top left of the picture.
pub struct Legend {
    pub picture_size: [usize; 2],
    /// For each level: left, top, width and height.
    pub swatches: Vec<[usize; 4]>,
    /// The lines of the text, and their width.
    pub strokes: Vec<Vec<[f32; 2]>>,
    pub pen: f32,
}

impl<'a> HeatMap<'a> {
    pub fn new(heat: Heat<'a>, maze: &'a Maze) -> Self {
        let map = Self { heat, maze, top: 0.0 };
        Self { top: map.values().map(|(_, value)| value).fold(0.0, f64::max), ..map }
    }

    /// Those for another maze are shown only on the open cells of this one.
    fn values(&self) -> impl Iterator<Item = (Position, f64)> + '_ {
        let value = |at| match self.heat {
            Heat::Counts(counts) => Some(counts.share(at)).filter(|&share| share > 0.0),
            Heat::Distances(distances) => distances.get(at),
        };
        self.maze.open_cells().filter_map(move |at| Some((at, value(at)?)))
    }

    fn level(&self, value: f64) -> usize {
        ((value / self.top * LEVELS as f64) as usize).min(LEVELS - 1)
    }

    /// The cells that are reached, each with its level. The others keep the colour of the floor.
    pub fn cells(&self) -> impl Iterator<Item = (Position, usize)> + '_ {
        self.values().map(|(at, value)| (at, self.level(value)))
    }

    pub fn distance(&self, at: Position) -> Option<f64> {
        if let Heat::Distances(distances) = self.heat { distances.get(at) } else { None }
    }

    /// Whether a cell's distance has to be written in a light colour.
    pub fn is_dark(&self, at: Position) -> bool {
        self.distance(at).is_some_and(|distance| 4 * self.level(distance) >= 3 * LEVELS)
    }

    /// The legend for a picture of the maze that has this size.
    pub fn legend(&self, width: usize, height: usize) -> Legend {
        let width = width.max(LEAST_WIDTH);
        let letters = (width / 55).max(11);
        let (swatch, top) = ((width - 2 * letters).min(30 * letters) / LEVELS, height + letters / 2);
        let (bar, left) = (swatch * LEVELS, (width - swatch * LEVELS) / 2);
        let (least, what, most) = match self.heat {
            Heat::Counts(_) => ("0%", "of the routes", percent(self.top)),
            Heat::Distances(_) => ("0", if self.maze.has_costs() { "cost" } else { "steps" }, terrain::short(self.top)),
        };
        let strokes = [(least, 0.0), (what, 0.5), (&most, 1.0)].into_iter().flat_map(|(text, along)| {
            let x = left as f32 + along * (bar as f32 - font::width(text, letters as f32));
            font::strokes(text, [x, (top + 2 * letters) as f32], letters as f32)
        });
        Legend {
            picture_size: [width, top + 4 * letters],
            swatches: (0..LEVELS).map(|level| [left + level * swatch, top, swatch, 3 * letters / 2]).collect(),
            strokes: strokes.collect(),
            pen: letters as f32 / 8.0,
        }
    }
}

/// With two digits that are not 0, or more.
fn percent(share: f64) -> String {
    let decimals = (0..8).find(|&decimals| share * 10f64.powi(decimals) >= 0.1).unwrap_or(0) as usize;
    format!("{:.decimals$}%", 100.0 * share)
}
