//! A drawing of a large maze, straight into pixels: a few to a cell while they fit, and then many cells to a pixel.

use super::heat::{self, HeatMap};
use super::terrain::{self, CostRange, Sign};
use super::{BROKEN, Colour, Drawing, FLOOR, GOAL, REGION, ROUTE, START, VIA, WALL};
use crate::model::{Direction, Plane, Position};

/// Up to this many squares on a side, every one of them is shown.
const MOST_SQUARES_A_SIDE: usize = 4200;
/// The size to aim for otherwise.
const USUAL_SIDE: usize = 2048;
const MOST_RINGS: usize = 20;

/// The palette has this many steps from floor to wall, then from the region to wall, then along the route, and
/// then along its glow.
const STEPS: u8 = 16;
const FIRST_OF_REGION: u8 = STEPS;
const FIRST_OF_ROUTE: u8 = 2 * STEPS;
const FIRST_OF_GLOW: u8 = 3 * STEPS;
const VIA_INDEX: u8 = 4 * STEPS;
const START_INDEX: u8 = VIA_INDEX + 1;
const GOAL_INDEX: u8 = START_INDEX + 1;
const FIRST_OF_HEAT: u8 = GOAL_INDEX + 1;
/// Only the palette of a picture that shows terrain or a broken wall goes on from here.
const BROKEN_INDEX: u8 = FIRST_OF_HEAT + heat::LEVELS as u8;
const FIRST_OF_COST: u8 = BROKEN_INDEX + 1;
const FIRST_OF_SIGNS: u8 = FIRST_OF_COST + terrain::SHADES as u8;
/// Arrows would be too small to see, so the route shows its direction by turning from its usual colour to this.
const ROUTE_AT_GOAL: Colour = [225, 29, 160];

pub struct Overview {
    pub width: usize,
    pub height: usize,
    /// Indices into the palette, row by row.
    pub pixels: Vec<u8>,
}

/// How cells become pixels. A maze with thin walls has a square for each line and corner too.
#[derive(Clone, Copy)]
enum Scale {
    Squares { pixels: usize, lines: bool },
    Shrunk { cells: usize },
}

impl Scale {
    /// The pixel at the middle of a cell, along one axis.
    fn middle(self, index: usize) -> usize {
        match self {
            Self::Squares { pixels, lines } => (if lines { 2 * index + 1 } else { index }) * pixels + pixels / 2,
            Self::Shrunk { cells } => index / cells,
        }
    }
}

impl Overview {
    pub fn palette(&self) -> Vec<Colour> {
        let ramp = |from: Colour, to: Colour| {
            let mix = move |step: u8, channel: usize| {
                (u32::from(from[channel]) * u32::from(STEPS - 1 - step) + u32::from(to[channel]) * u32::from(step))
                    / u32::from(STEPS - 1)
            };
            (0..STEPS).map(move |step| [0, 1, 2].map(|channel| mix(step, channel) as u8))
        };
        let paler = |colour: Colour| colour.map(|channel| channel + (255 - channel) / 3);
        let ramps = [[FLOOR, WALL], [REGION, WALL], [ROUTE, ROUTE_AT_GOAL], [ROUTE, ROUTE_AT_GOAL].map(paler)];
        let has_terrain = self.pixels.iter().any(|&index| index >= BROKEN_INDEX);
        let terrain = [BROKEN].into_iter().chain(CostRange::colours()).chain(Sign::colours());
        ramps
            .into_iter()
            .flat_map(|[from, to]| ramp(from, to))
            .chain([VIA, START, GOAL])
            .chain(heat::colours())
            .chain(terrain.filter(|_| has_terrain))
            .collect()
    }

    pub fn of(drawing: &Drawing) -> Self {
        let (maze, lines) = (drawing.maze, drawing.maze.thin_walls().is_some());
        let squares = [maze.columns(), maze.rows()].map(|cells| if lines { 2 * cells + 1 } else { cells });
        let (mut overview, scale) = if squares[0].max(squares[1]) <= MOST_SQUARES_A_SIDE {
            let pixels = (USUAL_SIDE / squares[0].max(squares[1])).max(1);
            (Self::of_squares(drawing, squares, pixels), Scale::Squares { pixels, lines })
        } else {
            let cells = maze.rows().max(maze.columns()).div_ceil(USUAL_SIDE);
            (Self::shrunk(drawing, cells), Scale::Shrunk { cells })
        };
        let map = drawing.heat.map(|heat| HeatMap::new(heat, maze));
        if let Some(map) = &map {
            map.cells().for_each(|(at, level)| overview.raise(at, scale, FIRST_OF_HEAT + level as u8));
        } else if maze.terrain().is_some() {
            overview.add_terrain(drawing, scale);
        }
        overview.add_glow(drawing, scale);
        overview.add_route(drawing, scale);
        let broken = drawing.steps().map(|(_, to)| to).filter(|&at| !maze.is_open(at));
        broken.for_each(|at| overview.add_dot(at, scale, BROKEN_INDEX));
        maze.rules().named_cells().filter(|_| map.is_none()).for_each(|at| overview.add_dot(at, scale, VIA_INDEX));
        for (ends, (index, hole)) in drawing.ends().into_iter().zip([(START_INDEX, 0.0), (GOAL_INDEX, 0.5)]) {
            // A ring would hide the heat around it, and many would hide the maze.
            match map.is_none() && ends.len() <= MOST_RINGS {
                true => ends.into_iter().for_each(|at| overview.add_ring(at, scale, index, hole)),
                false => ends.into_iter().for_each(|at| overview.add_dot(at, scale, index)),
            }
        }
        map.iter().for_each(|map| overview.add_legend(map));
        overview
    }

    /// A cell that must be seen, though there is no room for more than its colour.
    fn add_dot(&mut self, at: Position, scale: Scale, colour: u8) {
        const RADIUS: usize = 3;
        let around =
            |index, size: usize| scale.middle(index).saturating_sub(RADIUS)..size.min(scale.middle(index) + RADIUS + 1);
        for y in around(at.row, self.height) {
            self.pixels[y * self.width..][around(at.column, self.width)].fill(colour);
        }
    }

    fn of_squares(drawing: &Drawing, [columns, rows]: [usize; 2], size: usize) -> Self {
        let index = |row: usize, column: usize| {
            let (at, is_wall) = if drawing.maze.thin_walls().is_none() {
                (Position::new(row, column), false)
            } else {
                let at = Position::new(row / 2, column / 2);
                match (row % 2, column % 2) {
                    (0, 0) => (at, true),
                    (0, _) => (at, drawing.has_line(at, Direction::Up)),
                    (_, 0) => (at, drawing.has_line(at, Direction::Left)),
                    _ => (at, false),
                }
            };
            if is_wall || !drawing.maze.is_open(at) {
                STEPS - 1
            } else {
                u8::from(drawing.is_shaded(at)) * FIRST_OF_REGION
            }
        };
        let (width, height) = (columns * size, rows * size);
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..rows {
            pixels.extend((0..columns).flat_map(|column| std::iter::repeat_n(index(row, column), size)));
            (1..size).for_each(|_| pixels.extend_from_within(pixels.len() - width..));
        }
        Self { width, height, pixels }
    }

    /// Each pixel is as dark as the share of wall in its `cells` by `cells` cells.
    fn shrunk(drawing: &Drawing, cells: usize) -> Self {
        let (maze, rows, columns) = (drawing.maze, drawing.maze.rows(), drawing.maze.columns());
        let (width, height) = (columns.div_ceil(cells), rows.div_ceil(cells));
        let mut pixels = Vec::with_capacity(width * height);
        for top in (0..rows).step_by(cells) {
            let band = top..rows.min(top + cells);
            let count = |plane: &Plane| {
                let mut counts = vec![0; width];
                band.clone()
                    .take_while(|&row| row < plane.rows())
                    .for_each(|row| add_bits(plane.row(row), cells, &mut counts));
                counts
            };
            let open = count(maze.open());
            let thin = maze.thin_walls().map(|thin| [count(&thin.east), count(&thin.south)]);
            let shaded = drawing.region.map(|region| count(&region.0));
            pixels.extend((0..width).map(|x| {
                let all = band.len() * cells.min(columns - x * cells);
                let lines = thin.as_ref().map_or(0, |[east, south]| east[x] + south[x]);
                let walls = (all - open[x] + lines / 3).min(all);
                // Rounding up keeps a lone wall in sight.
                let step = (walls * usize::from(STEPS - 1)).div_ceil(all) as u8;
                step + if shaded.as_ref().is_some_and(|shaded| shaded[x] > 0) { FIRST_OF_REGION } else { 0 }
            }));
        }
        Self { width, height, pixels }
    }

    /// Colours a cell. A pixel that stands for many gets the highest index: the hottest, the dearest, or a sign.
    fn raise(&mut self, at: Position, scale: Scale, index: u8) {
        let size = if let Scale::Squares { pixels, .. } = scale { pixels } else { 1 };
        let [x, y] = [at.column, at.row].map(|index| scale.middle(index) - size / 2);
        for row in self.pixels[y * self.width..].chunks_mut(self.width).take(size) {
            row[x..x + size].iter_mut().for_each(|pixel| *pixel = index.max(*pixel));
        }
    }

    fn add_terrain(&mut self, drawing: &Drawing, scale: Scale) {
        let (maze, costs) = (drawing.maze, CostRange::of(drawing.maze));
        for at in maze.open_cells() {
            let shade = costs.filter(|_| !drawing.is_shaded(at)).map_or(0, |costs| costs.shade(maze.cost(at)));
            match Sign::all(maze, at).next() {
                Some(sign) => self.raise(at, scale, FIRST_OF_SIGNS + sign.index() as u8),
                None if shade > 0 => self.raise(at, scale, FIRST_OF_COST + shade as u8),
                None => {}
            }
        }
    }

    fn add_legend(&mut self, map: &HeatMap) {
        let legend = map.legend(self.width, self.height);
        let [width, height] = legend.picture_size;
        let mut pixels = vec![0; width * height];
        pixels
            .chunks_mut(width)
            .zip(self.pixels.chunks(self.width))
            .for_each(|(to, from)| to[..from.len()].copy_from_slice(from));
        let mut fill = |[x, y, across, down]: [usize; 4], index: u8| {
            pixels[y * width..].chunks_mut(width).take(down).for_each(|row| row[x..x + across].fill(index));
        };
        (FIRST_OF_HEAT..).zip(legend.swatches).for_each(|(index, swatch)| fill(swatch, index));
        let pen = legend.pen.round() as usize;
        for line in legend.strokes.iter().flat_map(|points| points.windows(2)) {
            for along in (0..=64u8).map(|dot| f32::from(dot) / 64.0) {
                let [x, y] = [0, 1].map(|axis| (line[0][axis] + along * (line[1][axis] - line[0][axis])) as usize);
                fill([x - pen / 2, y - pen / 2, pen, pen], STEPS - 1);
            }
        }
        *self = Self { width, height, pixels };
    }

    /// A band along a route that would be lost when the picture is fitted to a screen. It hides no wall that could be
    /// seen. A route that covers much of the picture needs none.
    fn add_glow(&mut self, drawing: &Drawing, scale: Scale) {
        let (radius, steps) = (self.width.max(self.height) / 400, drawing.steps().count() as u64);
        let length = steps * (scale.middle(1 << 10) >> 10).max(1) as u64;
        let is_thin = !matches!(scale, Scale::Squares { pixels, .. } if pixels >= radius);
        if !is_thin || 16 * length * radius as u64 > self.pixels.len() as u64 {
            return;
        }
        for (step, (at, _)) in drawing.steps().enumerate() {
            let index = FIRST_OF_GLOW + (step as u64 * u64::from(STEPS) / steps) as u8;
            self.paint_around(at, scale, radius, index, |_| true);
        }
    }

    /// Paints the pixels around a cell whose distances along both axes pass, but for walls that can be seen.
    fn paint_around(
        &mut self,
        at: Position,
        scale: Scale,
        radius: usize,
        index: u8,
        passes: impl Fn([usize; 2]) -> bool,
    ) {
        let (x, y) = (scale.middle(at.column), scale.middle(at.row));
        for row in y.saturating_sub(radius)..(y + radius + 1).min(self.height) {
            for column in x.saturating_sub(radius)..(x + radius + 1).min(self.width) {
                let pixel = &mut self.pixels[row * self.width + column];
                let is_a_wall = matches!(scale, Scale::Squares { .. }) && *pixel == STEPS - 1;
                if !is_a_wall && passes([column.abs_diff(x), row.abs_diff(y)]) {
                    *pixel = index;
                }
            }
        }
    }

    fn add_route(&mut self, drawing: &Drawing, scale: Scale) {
        // How far the line reaches before and after the middle of a cell: it fills a square, and never covers a wall.
        let (before, after) = match scale {
            Scale::Squares { pixels, .. } => (pixels / 2, pixels - pixels / 2),
            Scale::Shrunk { .. } => (1, 2),
        };
        let (steps, mut last) = (drawing.steps().count() as u64, None);
        for (step, (at, next)) in drawing.steps().enumerate() {
            let [from, to] = [at, next].map(|at| [at.column, at.row].map(|index| scale.middle(index)));
            if last.replace([from, to]) == Some([from, to]) {
                continue;
            }
            let index = FIRST_OF_ROUTE + (step as u64 * u64::from(STEPS) / steps) as u8;
            // A diagonal or a jump colours only the two cells.
            let is_straight = at.row == next.row || at.column == next.column;
            for [a, b] in if is_straight { [[from, to]; 2] } else { [[from; 2], [to; 2]] } {
                let [x, y] = [(0, self.width), (1, self.height)].map(|(axis, size)| {
                    a[axis].min(b[axis]).saturating_sub(before)..(a[axis].max(b[axis]) + after).min(size)
                });
                y.for_each(|row| self.pixels[row * self.width..][x.clone()].fill(index));
            }
        }
    }

    /// An end, far larger than its cell so that it can be found, but hiding no wall that could be seen.
    /// The hole is a share of the radius.
    fn add_ring(&mut self, at: Position, scale: Scale, index: u8, hole: f64) {
        let radius = self.width.max(self.height) / 50;
        let is_in_ring = |[x, y]: [usize; 2]| (hole..=1.0).contains(&((x as f64).hypot(y as f64) / radius as f64));
        self.paint_around(at, scale, radius, index, is_in_ring);
    }
}

/// Adds to each count the bits that are set in its `group` columns of a row.
fn add_bits(words: &[u64], group: usize, counts: &mut [usize]) {
    for (index, count) in counts.iter_mut().enumerate() {
        let (mut column, end) = (index * group, ((index + 1) * group).min(64 * words.len()));
        while column < end {
            let bits = (64 - column % 64).min(end - column);
            *count += (words[column / 64] >> (column % 64) << (64 - bits)).count_ones() as usize;
            column += bits;
        }
    }
}
