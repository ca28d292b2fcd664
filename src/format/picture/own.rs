//! The program's own pictures when they carry no maze: those of the first releases, and those that were edited.
//!
//! Their colours and sizes are known, so nothing is guessed. Both are restated here, since they must stay as they were
//! released whatever becomes of the drawings.

use super::cells::{Cells, ONWARD, cell};
use super::decode::{Colour, Pixels};
use super::ink::{Area, Ink, X, Y, oriented};
use super::palette::distance;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::settings::{Choice, Setting};
use crate::model::{Plane, Position, ThinWalls};

const FLOOR: Colour = [255, 255, 255];
const WALL: Colour = [30, 41, 59];
const ROUTE: Colour = [37, 99, 235];
const REGION: Colour = [253, 224, 150];
const START: Colour = [22, 163, 60];
const GOAL: Colour = [220, 38, 38];
const VIA: Colour = [245, 158, 11];

/// `None` if the picture is not in the program's style.
pub fn read(file: &[u8], pixels: &Pixels) -> Option<Result<Cells, ReadError>> {
    let lost = |cause| ReadErrorKind::NoMaze.error(format_args!("mazewalk drew this picture, but {cause}"));
    if file.get(37..44) == Some(b"PLTE\xFF\xFF\xFF") && file.get(86..89) == Some(&WALL) {
        // A longer palette has colours for terrain.
        let is_plain = file[35..37] <= (3 * 107_u16).to_be_bytes()[..];
        return Some(match is_plain.then(|| overview(pixels)).flatten() {
            Some(cells) if cells.has_posts() && cells.open.rows().max(cells.open.columns()) > 257 => {
                let squares = Choice::new("each square is a cell", Setting::CellSize, cells.pitch[X]);
                Err(lost("its walls may stand for thin ones").offering([squares.and(Setting::Coloured, "floor")]))
            }
            cells => cells.ok_or_else(|| lost("it does not show every cell, end and rule")),
        });
    }
    let layouts = Layout::all(pixels);
    let ink = (!layouts.is_empty()).then(|| Ink::new(pixels, WALL, FLOOR))?;
    let mut readings = layouts.iter().filter_map(|layout| layout.read(pixels, &ink));
    let only = readings.next().filter(|first| readings.all(|other| other.pitch == first.pitch));
    Some(only.ok_or_else(|| lost("its cells hold more than walls and ends: rules, or paint that fills no whole cell")))
}

/// Of a maze of up to 128 cells on a side, which is drawn in shapes.
struct Layout {
    size: [usize; 2],
    cell: usize,
    margin: usize,
    has_legend: bool,
}

impl Layout {
    /// Those that give a picture of this size with walls at its corners, the widest first.
    fn all(pixels: &Pixels) -> Vec<Self> {
        let fit = |size: [usize; 2]| {
            let cell = (1600 / size[X].max(size[Y])).min(64) & !1;
            let margin = (cell / 2).max(12);
            let [width, height] = size.map(|count| count * cell + 2 * margin);
            let letters = (width / 55).max(11);
            let has_legend = [pixels.width, pixels.height] == [width.max(280), height + letters / 2 + 4 * letters];
            if !has_legend && [pixels.width, pixels.height] != [width, height] {
                return None;
            }
            // The pixel on either side of each end of the maze.
            let [xs, ys] = [width, height].map(|length| [[margin - 1, margin], [length - margin, length - margin - 1]]);
            let is_wall =
                |x: [usize; 2], y: [usize; 2]| (0..2).any(|at| pixels.get(y[at] * pixels.width + x[at]) == WALL);
            let corners = xs.iter().flat_map(|&x| ys.map(|y| is_wall(x, y))).filter(|&is_wall| is_wall).count();
            (corners >= if width < pixels.width { 4 } else { 2 }).then_some(Self { size, cell, margin, has_legend })
        };
        let mut all: Vec<_> =
            (1..=128).rev().flat_map(|columns| (1..=128).filter_map(move |rows| fit([columns, rows]))).collect();
        // The last rows of a maze may be just as high as a legend.
        if all.iter().any(|layout| !layout.has_legend) {
            all.retain(|layout| !layout.has_legend);
        }
        all
    }

    fn read(&self, pixels: &Pixels, ink: &Ink) -> Option<Cells> {
        let (inset, edge) = (self.cell / 8, |index: usize| self.margin + index * self.cell);
        let core = |at: Position| [at.column, at.row].map(|index| edge(index) + inset..edge(index + 1) - inset);
        let holds = |area: &Area, colour| {
            area[Y].clone().any(|y| area[X].clone().any(|x| pixels.get(y * pixels.width + x) == colour))
        };
        let (mut cells, mut ends) = (Cells::new(self.size, [self.cell as f64; 2]), [Vec::new(), Vec::new()]);
        for at in Plane::full(self.size[Y], self.size[X]).positions() {
            let (core, patch) = (core(at), ink.patch(&core(at)));
            let corner = pixels.get(core[Y].start * pixels.width + core[X].start);
            if patch.wall > 0.75 && !holds(&core, FLOOR) || patch.wall > 0.9 {
                continue;
            } else if patch.wall > 0.05
                || holds(&core, WALL)
                || holds(&core, VIA)
                || [ROUTE, START, GOAL].contains(&corner)
            {
                return None;
            }
            let is_painted =
                !self.has_legend && distance(corner, REGION) > 0.0 && (patch.tinted > 0.9 || patch.faintest > 0.07);
            if is_painted {
                cells.add(at, &patch, 0.07)?;
            } else {
                cells.open.set(at, true);
            }
            ends.iter_mut().zip([START, GOAL]).for_each(|(end, colour)| end.extend(holds(&core, colour).then_some(at)));
        }
        let (mut thin, mut is_thin) = (ThinWalls::none(self.size[Y], self.size[X]), false);
        for (at, axis) in cells.open.positions().flat_map(|at| [(at, X), (at, Y)]) {
            let next = at.moved(ONWARD[axis]);
            if cells.open.get(next) {
                let between = oriented(axis, core(at)[axis].end..core(next)[axis].start, core(at)[1 - axis].clone());
                let walled = ink.wall_counts(&between)[1 - axis].iter().filter(|&&count| count > 0).count();
                match 4 * walled / between[1 - axis].len() {
                    0 => {}
                    4 => (is_thin, ()) = (true, thin.set(at, ONWARD[axis], true)),
                    _ => return None,
                }
            }
        }
        ends.iter().all(|end| end.len() < 2).then(|| Cells { thin: is_thin.then_some(thin), ends: Some(ends), ..cells })
    }
}

/// Of a larger maze, whose cells are squares of a few pixels and whose ends are rings far larger than a cell.
fn overview(pixels: &Pixels) -> Option<Cells> {
    let (width, height) = (pixels.width, pixels.height);
    let colour = |[x, y]: [usize; 2]| pixels.get(y * width + x);
    let all = || (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    // Between a ground and the walls lie the shades of pixels that stand for many cells.
    let mix = |ground: Colour, step: usize| {
        [0, 1, 2].map(|at| ((usize::from(ground[at]) * (15 - step) + usize::from(WALL[at]) * step) / 15) as u8)
    };
    let unread: Vec<_> = (1..15).flat_map(|step| [mix(FLOOR, step), mix(REGION, step)]).chain([VIA]).collect();
    if all().map(colour).any(|colour| colour != FLOOR && colour != WALL && unread.contains(&colour))
        || !all().any(|at| colour(at) == WALL)
    {
        return None;
    }
    let fits = |&size: &usize| {
        width.is_multiple_of(size)
            && height.is_multiple_of(size)
            && (2048 / (width.max(height) / size)).max(1) == size
            && all().all(|at| (colour(at) == WALL) == (colour(at.map(|at| at - at % size)) == WALL))
    };
    let size = (1..16).rev().find(fits)?;
    let middle = |at: Position| [at.column, at.row].map(|index| index * size + size / 2);
    let open = Plane::from_fn(height / size, width / size, |at| colour(middle(at)) != WALL);

    let radius = width.max(height) / 50;
    let centre = |(paint, hole): (Colour, f64)| {
        let painted: Vec<_> = all().filter(|&at| colour(at) == paint).collect();
        let near = |at: [usize; 2]| {
            let [xs, ys] =
                [(at[X], width), (at[Y], height)].map(|(at, end)| at.saturating_sub(radius)..end.min(at + radius + 1));
            ys.flat_map(move |y| xs.clone().map(move |x| [x, y]))
        };
        let is_centre = |&centre: &[usize; 2]| {
            let away = |at: [usize; 2]| (at[X].abs_diff(centre[X]) as f64).hypot(at[Y].abs_diff(centre[Y]) as f64);
            let is_in_ring = |&at: &[usize; 2]| (hole..=1.0).contains(&(away(at) / radius as f64));
            let scattered = (0..64).flat_map(|first| painted.iter().skip(first).step_by(64));
            { scattered }.all(is_in_ring)
                && near(centre).filter(is_in_ring).all(|at| [paint, GOAL, WALL].contains(&colour(at)))
        };
        let mut centres =
            near(*painted.first()?).filter(|at| at.map(|at| at % size) == [size / 2; 2]).filter(is_centre);
        centres.next().filter(|_| centres.next().is_none()).map(|at| vec![cell(at.map(|at| at / size))])
    };
    let ends = Some([centre((START, 0.0))?, centre((GOAL, 0.5))?]);
    Some(Cells { open, ends, ..Cells::new([width / size, height / size], [size as f64; 2]) })
}
