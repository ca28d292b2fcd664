//! A drawing as shapes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::clues::{Clue, clues, is_numbrix};
use super::heat::{self, HeatMap};
use super::shape::{Block, Point, Shape, written};
use super::terrain::{self, CostRange, LEAST_CELL_WITH_NUMBER, Sign};
use super::trail::Trail;
use super::{BROKEN, Colour, Drawing, FLOOR, GOAL, REGION, ROUTE, START, VIA, WALL};
use crate::model::{Direction, Highlight, Illustration, MoveSet, Position};

/// Cells are made as large as fits in this many pixels, up to `LARGEST_CELL`.
const USUAL_SIDE: usize = 1600;
const LARGEST_CELL: usize = 64;
/// From this size on, squares get a faint grid to count them by.
const LEAST_CELL_WITH_GRID: usize = 32;
const GRID: Colour = [229, 233, 239];
const PRINTED_GRID: Colour = [120, 128, 140];
/// Numbers are written over a route of this colour.
const PALE_ROUTE: Colour = [214, 229, 254];
/// The colours of highlights on the floor, and that of the wall between the ends.
const HIGHLIGHTS: [(Highlight, Colour); 5] = [
    (Highlight::Reached, REGION),
    (Highlight::White, [254, 249, 215]),
    (Highlight::Black, [148, 170, 205]),
    (Highlight::DeadEnd, [216, 200, 250]),
    (Highlight::Bottleneck, [251, 146, 60]),
];
const BARRIER: Colour = [150, 20, 60];
/// With more rows or columns, the shapes would be too small to see.
const MOST_CELLS_A_SIDE: usize = 128;

pub struct Scene {
    pub width: usize,
    pub height: usize,
    /// From the bottom up.
    pub shapes: Vec<(Colour, Shape)>,
    cell: usize,
    margin: usize,
}

/// The stretches of `0..length` where `holds`.
fn runs(length: usize, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..length).find(|&index| holds(index))?;
        next = (start..length).find(|&index| !holds(index)).unwrap_or(length);
        Some(start..next)
    })
}

impl Scene {
    /// `None` if the maze is too large to be drawn in shapes.
    pub fn of(drawing: &Drawing) -> Option<Self> {
        let maze = drawing.maze;
        let side = maze.rows().max(maze.columns());
        if side > MOST_CELLS_A_SIDE {
            return None;
        }
        let cell = (USUAL_SIDE / side).min(LARGEST_CELL) & !1;
        let margin = (cell / 2).max(12);
        let (width, height) = (maze.columns() * cell + 2 * margin, maze.rows() * cell + 2 * margin);
        let mut scene = Self { width, height, shapes: Vec::new(), cell, margin };

        scene.shapes.push((FLOOR, Shape::Blocks(vec![Block { x: 0, y: 0, width, height }])));
        let heat = drawing.heat.map(|heat| HeatMap::new(heat, maze));
        if let (Some(costs), None) = (CostRange::of(maze), &heat) {
            for (shade, colour) in CostRange::colours().enumerate().skip(1) {
                let squares = scene.squares(drawing, |at| maze.is_open(at) && costs.shade(maze.cost(at)) == shade);
                scene.shapes.push((colour, Shape::Blocks(squares)));
            }
        }
        if drawing.region.is_some() {
            scene.shapes.push((REGION, Shape::Blocks(scene.squares(drawing, |at| drawing.is_shaded(at)))));
        }
        heat.iter().for_each(|map| scene.add_heat(map));
        drawing.illustration.into_iter().for_each(|illustration| scene.add_highlights(illustration));
        scene.add_signs(drawing, true);
        if (maze.thin_walls().is_none() || maze.rules().has_all_cells()) && cell >= LEAST_CELL_WITH_GRID {
            scene
                .shapes
                .push((if drawing.is_for_print { PRINTED_GRID } else { GRID }, Shape::Blocks(scene.grid(drawing))));
        }
        let mut walls = scene.squares(drawing, |at| !maze.is_open(at));
        walls.extend(if maze.thin_walls().is_some() { scene.lines(drawing) } else { scene.frame(drawing) });
        scene.shapes.push((WALL, Shape::Blocks(walls)));
        let barrier = drawing.illustration.map(|illustration| scene.highlighted(illustration, Highlight::Barrier));
        scene.shapes.extend(barrier.map(|blocks| (BARRIER, Shape::Blocks(blocks))));
        scene.add_route(drawing);
        scene.add_signs(drawing, false);
        if cell >= LEAST_CELL_WITH_NUMBER {
            scene.add_figures(drawing, heat.as_ref());
        }
        if let Some(pairs) = drawing.pairs {
            scene.shapes.extend(pairs.shapes(|at| scene.centre(at), cell as f32));
        } else if !is_numbrix(maze) {
            scene.add_ends(drawing);
        }
        scene.add_clues(drawing);
        Some(scene)
    }

    fn centre(&self, at: Position) -> Point {
        [at.column, at.row].map(|index| (self.margin + index * self.cell + self.cell / 2) as f32)
    }

    /// The rectangle of those cells, grown on every side.
    fn block(&self, rows: Range<usize>, columns: Range<usize>, grown: usize) -> Block {
        let [x, y] = [columns.start, rows.start].map(|index| self.margin + index * self.cell - grown);
        Block { x, y, width: columns.len() * self.cell + 2 * grown, height: rows.len() * self.cell + 2 * grown }
    }

    fn squares(&self, drawing: &Drawing, is_filled: impl Fn(Position) -> bool + Copy) -> Vec<Block> {
        let row_of = |row| {
            let filled = runs(drawing.maze.columns(), move |column| is_filled(Position::new(row, column)));
            filled.map(move |columns| self.block(row..row + 1, columns, 0))
        };
        (0..drawing.maze.rows()).flat_map(row_of).collect()
    }

    fn lines(&self, drawing: &Drawing) -> Vec<Block> {
        let (rows, columns, half) = (drawing.maze.rows(), drawing.maze.columns(), (self.cell / 16).max(1));
        let level = (0..=rows).flat_map(|row| {
            let lines = runs(columns, move |column| drawing.has_line(Position::new(row, column), Direction::Up));
            lines.map(move |columns| self.block(row..row, columns, half))
        });
        let upright = (0..=columns).flat_map(|column| {
            let lines = runs(rows, move |row| drawing.has_line(Position::new(row, column), Direction::Left));
            lines.map(move |rows| self.block(rows, column..column, half))
        });
        level.chain(upright).collect()
    }

    fn grid(&self, drawing: &Drawing) -> Vec<Block> {
        let (rows, columns) = (drawing.maze.rows(), drawing.maze.columns());
        let pen = 1 + usize::from(drawing.is_for_print);
        let level = (1..rows).map(|row| Block { height: pen, ..self.block(row..row, 0..columns, 0) });
        let upright = (1..columns).map(|column| Block { width: pen, ..self.block(0..rows, column..column, 0) });
        level.chain(upright).collect()
    }

    /// A fine line round a maze of squares, unless an outer wall shows where it stops.
    fn frame(&self, drawing: &Drawing) -> Vec<Block> {
        let (rows, columns) = (drawing.maze.rows(), drawing.maze.columns());
        let is_outermost = |at: &Position| at.row.min(at.column) == 0 || at.row + 1 == rows || at.column + 1 == columns;
        if rows.min(columns) > 2 && drawing.maze.open().positions().filter(is_outermost).count() <= 2 {
            return Vec::new();
        }
        let thickness = (self.cell / 20).max(1);
        let outer = self.block(0..rows, 0..columns, thickness);
        vec![
            Block { height: thickness, ..outer },
            Block { y: outer.y + outer.height - thickness, height: thickness, ..outer },
            Block { width: thickness, ..outer },
            Block { x: outer.x + outer.width - thickness, width: thickness, ..outer },
        ]
    }

    /// Colours the cells, and makes room for the legend.
    fn add_heat(&mut self, map: &HeatMap) {
        let mut levels = vec![Vec::new(); heat::LEVELS];
        for (at, level) in map.cells() {
            levels[level].push(self.block(at.row..at.row + 1, at.column..at.column + 1, 0));
        }
        let legend = map.legend(self.width, self.height);
        for (blocks, [x, y, width, height]) in levels.iter_mut().zip(legend.swatches) {
            blocks.push(Block { x, y, width, height });
        }
        [self.width, self.height] = legend.picture_size;
        self.shapes[0].1 = Shape::Blocks(vec![Block { x: 0, y: 0, width: self.width, height: self.height }]);
        self.shapes.extend(heat::colours().zip(levels.into_iter().map(Shape::Blocks)));
        self.shapes.extend(legend.strokes.into_iter().map(|points| (WALL, Shape::Line { points, width: legend.pen })));
    }

    fn highlighted(&self, illustration: &Illustration, highlight: Highlight) -> Vec<Block> {
        let cells = illustration.cells().filter(|cell| cell.1 == highlight);
        cells.map(|(at, _)| self.block(at.row..at.row + 1, at.column..at.column + 1, 0)).collect()
    }

    /// Each colour of the chessboard gets a swatch with its count below the maze.
    fn add_highlights(&mut self, illustration: &Illustration) {
        const SWATCH: [usize; 2] = [104, 40];
        let mut next = Block { x: self.margin, y: self.height, width: SWATCH[0], height: SWATCH[1] };
        for (highlight, colour) in HIGHLIGHTS {
            let mut blocks = self.highlighted(illustration, highlight);
            let mut count = None;
            if matches!(highlight, Highlight::White | Highlight::Black) && !blocks.is_empty() {
                let centre = [next.x + SWATCH[0] / 2, next.y + SWATCH[1] / 2].map(|pixels| pixels as f32);
                count = Some(written(&blocks.len().to_string(), centre, 20.0, 90.0, 0.14));
                blocks.push(next);
                next.x += SWATCH[0] + self.margin;
                (self.width, self.height) = (self.width.max(next.x), next.y + SWATCH[1] + self.margin);
            }
            self.shapes.push((colour, Shape::Blocks(blocks)));
            self.shapes.extend(count.into_iter().flatten().map(|stroke| (WALL, stroke)));
        }
        self.shapes[0].1 = Shape::Blocks(vec![Block { x: 0, y: 0, width: self.width, height: self.height }]);
    }

    /// Those that lie flat on the floor, or the others.
    fn add_signs(&mut self, drawing: &Drawing, flat: bool) {
        let maze = drawing.maze;
        for at in maze.terrain().into_iter().flat_map(|_| maze.open_cells()) {
            let mark = maze.tile(at).map_or("", |tile| &tile.mark);
            for sign in Sign::all(maze, at).filter(|sign| sign.is_flat() == flat) {
                // The square under a grip would hide the heat.
                let hidden = usize::from(sign == Sign::Grip && drawing.heat.is_some());
                self.shapes.extend(sign.shapes(mark, self.centre(at), self.cell).into_iter().skip(hidden));
            }
        }
    }

    /// Each cell's distance or else its cost, in a corner that a straight route leaves free.
    fn add_figures(&mut self, drawing: &Drawing, heat: Option<&HeatMap>) {
        let (maze, cell) = (drawing.maze, self.cell as f32);
        let ends = drawing.ends();
        for at in maze.open_cells().filter(|at| ends.iter().all(|ends| ends.binary_search(at).is_err())) {
            let cost = Some(maze.cost(at)).filter(|&cost| cost != 1.0 || terrain::has_cost_numbers(maze));
            let Some(figure) = heat.map_or(cost, |map| map.distance(at)) else { continue };
            let (text, [x, y]) = (terrain::short(figure), self.centre(at));
            let is_covered = Sign::all(maze, at).any(|sign| sign != Sign::Grip);
            let strokes = match heat.is_some() && !is_covered {
                true => written(&text, [x, y], 0.3 * cell, 0.7 * cell, 0.12),
                false => written(&text, [x - 0.28 * cell, y - 0.29 * cell], 0.22 * cell, 0.34 * cell, 0.13),
            };
            let ink = if heat.is_some_and(|map| map.is_dark(at)) { FLOOR } else { WALL };
            self.shapes.extend(strokes.map(|stroke| (ink, stroke)));
        }
    }

    fn add_route(&mut self, drawing: &Drawing) {
        let (maze, cell) = (drawing.maze, self.cell as f32);
        let entered: Vec<_> = drawing.steps().map(|(_, to)| to).collect();
        if entered.is_empty() {
            return;
        }
        let distinct = BTreeSet::from_iter(entered.iter().copied());
        let square = |at: &Position| self.block(at.row..at.row + 1, at.column..at.column + 1, 0);
        let broken = distinct.iter().filter(|&&at| !maze.is_open(at)).map(square).collect();
        self.shapes.push((BROKEN, Shape::Blocks(broken)));

        let stops: Vec<_> = drawing.stops().map(|at| self.centre(at)).collect();
        let is_retraced = distinct.len() < entered.len()
            || maze.allows_revisits() && drawing.stops().take(1).any(|start| distinct.contains(&start));
        let is_jumping = maze.rules().moves() == MoveSet::KNIGHT;
        let is_fine = is_retraced || is_jumping;
        let Trail { points, arrows } = Trail::new(&stops, cell, is_retraced, is_fine);
        if is_numbrix(maze) {
            return self.shapes.push((PALE_ROUTE, Shape::Line { points, width: 0.25 * cell }));
        }
        let width = if is_fine { (0.09 * cell).max(1.8) } else { (0.15 * cell).max(3.5) };
        self.shapes.push((ROUTE, Shape::Line { points, width }));
        self.shapes.extend((!drawing.is_for_print).then_some((ROUTE, Shape::Triangles(arrows))));
        // A line that passes over cells does not show where it stops.
        if is_jumping || maze.rules().moves() == MoveSet::SLIDE {
            drawing.stops().for_each(|at| self.add_disc(ROUTE, at, if is_jumping { 0.14 } else { 0.2 }));
        }
    }

    /// A start is a disc and a goal a target, so that they differ without colour too.
    fn add_ends(&mut self, drawing: &Drawing) {
        let [starts, goals] = drawing.ends();
        starts.iter().for_each(|&at| self.add_disc(START, at, 0.35));
        for at in goals {
            let bullseye = if starts.binary_search(&at).is_ok() { START } else { GOAL };
            for (colour, radius) in [(GOAL, 0.35), (FLOOR, 0.225), (bullseye, 0.125)] {
                self.add_disc(colour, at, radius);
            }
        }
    }

    fn add_disc(&mut self, colour: Colour, at: Position, radius: f32) {
        self.shapes.push((colour, Shape::Disc { centre: self.centre(at), radius: radius * self.cell as f32 }));
    }

    /// A cell to pass is a coin, a turn is a number on a disc, and a step a number on a square.
    fn add_clues(&mut self, drawing: &Drawing) {
        let [starts, goals] = drawing.ends();
        for (at, clue) in clues(drawing.maze, drawing.route) {
            let end = [(&starts, START), (&goals, GOAL)].into_iter().find(|(ends, _)| ends.binary_search(&at).is_ok());
            let ground = end.map_or(WALL, |(_, colour)| colour);
            match clue {
                Clue::Via if end.is_some() => {}
                Clue::Via => [(WALL, 0.25), (VIA, 0.21)]
                    .into_iter()
                    .for_each(|(colour, radius)| self.add_disc(colour, at, radius)),
                Clue::Turn(number) => {
                    self.add_disc(ground, at, 0.38);
                    self.add_number(FLOOR, at, number, 0.16);
                }
                Clue::Step(number) => {
                    let (cell, inset) = (self.block(at.row..at.row + 1, at.column..at.column + 1, 0), self.cell / 8);
                    let side = self.cell - 2 * inset;
                    let square = Block { x: cell.x + inset, y: cell.y + inset, width: side, height: side };
                    // Not in the colour of a wall, which it would be taken for.
                    self.shapes.push((end.map_or(ROUTE, |(_, colour)| colour), Shape::Blocks(vec![square])));
                    self.add_number(FLOOR, at, number, 0.16);
                }
                Clue::Given(number) => self.add_number(WALL, at, number, 0.19),
                Clue::Filled(number) => self.add_number(ROUTE, at, number, 0.11),
            }
        }
    }

    fn add_number(&mut self, colour: Colour, at: Position, number: u64, weight: f32) {
        let strokes =
            written(&number.to_string(), self.centre(at), 0.34 * self.cell as f32, 0.58 * self.cell as f32, weight);
        self.shapes.extend(strokes.map(|stroke| (colour, stroke)));
    }
}
