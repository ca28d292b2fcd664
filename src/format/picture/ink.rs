//! A picture seen through one guess at its colours: how much wall there is in each pixel.

use std::ops::Range;

use super::decode::{Colour, Pixels, brightness};
use super::palette::{Blend, distance};

/// The level of the walls' own colour. The floor's is 0.
const FULL: u8 = 250;
/// In place of a level: a colour that is no mixture of the walls' and the floor's, such as a mark's.
const TINTED: u8 = 255;

/// Axes index the pairs of coordinates used throughout.
pub const X: usize = 0;
pub const Y: usize = 1;

/// A rectangle of pixels: its ranges along `X` and `Y`.
pub type Area = [Range<usize>; 2];

/// The pair with `along` on that axis and `across` on the other.
pub fn oriented<T>(axis: usize, along: T, across: T) -> [T; 2] {
    if axis == X { [along, across] } else { [across, along] }
}

pub struct Ink<'a> {
    pixels: &'a Pixels,
    wall: Colour,
    floor: Colour,
    levels: Vec<u8>,
    /// Whether the picture has a few exact shades: no noise, and no blurred edges.
    pub crisp: bool,
}

/// What an area holds. Shares and levels run from 0 to 1.
pub struct Patch {
    /// The share of pixels that are nearer to wall than to floor.
    pub wall: f32,
    /// The share of pixels in other colours, and their mean colour.
    pub tinted: f32,
    pub tint: Colour,
    /// The levels of the pixels most like the floor and most like a wall.
    pub faintest: f32,
    pub deepest: f32,
}

impl<'a> Ink<'a> {
    pub fn new(pixels: &'a Pixels, wall: Colour, floor: Colour) -> Self {
        let from_floor =
            |colour: Colour| [0, 1, 2].map(|channel| f32::from(colour[channel]) - f32::from(floor[channel]));
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let towards_wall = from_floor(wall);
        let contrast = dot(towards_wall, towards_wall);
        // JPEG smears hue further than brightness, so the more the two colours differ in hue, the more pixels stray.
        let hue_contrast = (contrast - towards_wall.iter().sum::<f32>().powi(2) / 3.0).max(0.0).sqrt();
        let stray = if pixels.lossy { 30.0 + 0.27 * hue_contrast } else { 18.0 + 0.1 * hue_contrast };
        let level_of = |colour| {
            let offset = from_floor(colour);
            let level = dot(offset, towards_wall) / contrast;
            let astray = dot(offset, offset) - level * level * contrast;
            let level = level.clamp(0.0, 1.0);
            if astray > (stray + 45.0 * level).powi(2) { TINTED } else { (level * f32::from(FULL) + 0.5) as u8 }
        };

        let greys: [u8; 256] = std::array::from_fn(|grey| level_of([grey as u8; 3]));
        let mut seen = [false; 256];
        let levels = (0..pixels.count()).map(|index| {
            let colour @ [red, green, blue] = pixels.get(index);
            let level = if red == green && green == blue { greys[usize::from(red)] } else { level_of(colour) };
            seen[usize::from(level)] = true;
            level
        });
        let levels = levels.collect();
        Self { pixels, wall, floor, levels, crisp: !pixels.lossy && seen.iter().filter(|&&seen| seen).count() <= 6 }
    }

    pub fn whole(&self) -> Area {
        [0..self.pixels.width, 0..self.pixels.height]
    }

    pub fn is_lossy(&self) -> bool {
        self.pixels.lossy
    }

    /// From 0 for floor, or a tint, to 1 for wall.
    #[inline]
    pub fn level(&self, at: [usize; 2]) -> f32 {
        if self.is_tinted(at) { 0.0 } else { f32::from(self.raw(at)) / f32::from(FULL) }
    }

    #[inline]
    pub fn is_wall(&self, at: [usize; 2]) -> bool {
        is_wall(self.raw(at))
    }

    #[inline]
    pub fn is_tinted(&self, at: [usize; 2]) -> bool {
        self.raw(at) == TINTED
    }

    /// Whether a pixel is much nearer to the walls' colour than `tint` is, even where the tint fades into the floor.
    pub fn is_wall_under(&self, [x, y]: [usize; 2], tint: Colour) -> bool {
        let faded = [0, 1, 2].map(|channel| tint[channel].midpoint(self.floor[channel]));
        let nearest = distance(tint, self.wall).min(distance(faded, self.wall));
        distance(self.pixels.get(y * self.pixels.width + x), self.wall) < 0.65 * nearest
    }

    /// Whether the rim of an area of that colour may look like a wall: JPEG keeps its brightness, but smears its hue.
    pub fn passes_for_wall(&self, tint: Colour) -> bool {
        self.pixels.lossy && (0.15..0.6).contains(&(self.shine(tint) / self.shine(self.floor)))
    }

    /// Whether a pixel is no nearer to the walls than the rim of an area in such a colour.
    pub fn is_rim_of(&self, [x, y]: [usize; 2], tint: Colour) -> bool {
        self.passes_for_wall(tint) && self.shine(self.pixels.get(y * self.pixels.width + x)) > 0.62 * self.shine(tint)
    }

    /// How far a colour is from the walls' in brightness.
    fn shine(&self, colour: Colour) -> f32 {
        brightness(colour).abs_diff(brightness(self.wall)) as f32
    }

    /// Whether the floor's colour is commoner in the area than the shades beyond it, which count as floor too. If not,
    /// it is a shade on the true floor.
    pub fn has_true_floor(&self, area: &Area) -> bool {
        self.is_mostly_within(area, 0..FULL / 8, self.wall, 1.14)
    }

    /// The same for the walls' colour, which may be that of a grid under the true walls.
    pub fn has_true_walls(&self, area: &Area) -> bool {
        self.is_mostly_within(area, FULL - FULL / 8..FULL + 1, self.floor, 2.0)
    }

    /// Whether, in a sample of rows, few pixels lie between the floor and the walls, and most are one or the other.
    pub fn is_two_toned(&self, area: &Area) -> bool {
        let rows = area[Y].clone().step_by(1 + area[Y].len() / 64);
        let levels = rows.flat_map(|y| &self.levels[y * self.pixels.width..][area[X].clone()]);
        let count = |wanted: &dyn Fn(u8) -> bool| levels.clone().filter(|&&level| wanted(level)).count();
        let (between, tinted) =
            (count(&|level| (FULL / 4..FULL - FULL / 4).contains(&level)), count(&|level| level == TINTED));
        10 * between + 2 * tinted < count(&|_| true) * 3 / 2
    }

    /// Whether most pixels of those levels are no further from `other` than that many times the contrast.
    fn is_mostly_within(&self, area: &Area, levels: Range<u8>, other: Colour, times: f32) -> bool {
        let (limit, mut lead) = (times * distance(self.floor, self.wall), 0_i64);
        for y in area[Y].clone().step_by(1 + area[Y].len() / 512) {
            for x in area[X].clone().filter(|&x| levels.contains(&self.raw([x, y]))) {
                lead += if distance(self.pixels.get(y * self.pixels.width + x), other) > limit { -1 } else { 1 };
            }
        }
        lead >= 0
    }

    #[inline]
    fn raw(&self, [x, y]: [usize; 2]) -> u8 {
        self.levels[y * self.pixels.width + x]
    }

    /// For each axis, the number of wall pixels at each of the area's coordinates.
    pub fn wall_counts(&self, area: &Area) -> [Vec<u32>; 2] {
        let mut columns = vec![0; area[X].len()];
        let rows = area[Y].clone().map(|y| {
            let mut in_row = 0;
            for (in_column, &level) in columns.iter_mut().zip(&self.levels[y * self.pixels.width..][area[X].clone()]) {
                *in_column += u32::from(is_wall(level));
                in_row += u32::from(is_wall(level));
            }
            in_row
        });
        let rows = rows.collect();
        [columns, rows]
    }

    #[inline]
    pub fn patch(&self, area: &Area) -> Patch {
        let (mut walls, mut faintest, mut deepest, mut tints) = (0, TINTED, 0, Blend::default());
        for y in area[Y].clone() {
            for index in area[X].clone().map(|x| y * self.pixels.width + x) {
                let level = self.levels[index];
                walls += u32::from(is_wall(level));
                faintest = faintest.min(level);
                if level == TINTED {
                    tints.add(self.pixels.get(index));
                } else {
                    deepest = deepest.max(level);
                }
            }
        }
        let size = (area[X].len() * area[Y].len()).max(1) as f32;
        Patch {
            wall: walls as f32 / size,
            tinted: tints.count as f32 / size,
            tint: if tints.count == 0 { [0; 3] } else { tints.mean() },
            deepest: f32::from(deepest) / f32::from(FULL),
            faintest: if faintest == TINTED { 0.0 } else { f32::from(faintest) / f32::from(FULL) },
        }
    }
}

#[inline]
fn is_wall(level: u8) -> bool {
    (FULL / 2..=FULL).contains(&level)
}

/// The four sides of an area that is not empty, each a pixel thick: left, right, top, bottom.
pub fn rim(area: &Area) -> [Area; 4] {
    [(X, false), (X, true), (Y, false), (Y, true)].map(|(axis, far)| {
        let at = if far { area[axis].end - 1 } else { area[axis].start };
        oriented(axis, at..at + 1, area[1 - axis].clone())
    })
}
