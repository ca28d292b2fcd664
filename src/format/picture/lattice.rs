//! The regular spacing of the walls' edges along one axis.
//!
//! Going along an axis, walls begin at `origin + k * pitch` and end `thickness` later. Whole squares are the cases
//! where the thickness is half of the pitch, or nothing.

use std::f64::consts::TAU;
use std::ops::Range;

use super::ink::{Area, Ink, X, Y};

const MOST_FITS: usize = 4;
const MOST_EDGES: usize = 400;
/// The share of the edges that must lie on a lattice. Letters, arrows and the tips of walls account for the rest.
const LEAST_ON_LATTICE: f64 = 0.8;

/// Evenly spaced lines, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub origin: f64,
    pub pitch: f64,
    pub thickness: f64,
}

impl Lattice {
    pub const PIXELS: Self = Self { origin: 0.0, pitch: 1.0, thickness: 0.0 };

    /// Where line `index` begins.
    pub fn line(&self, index: usize) -> f64 {
        self.origin + index as f64 * self.pitch
    }

    /// The lattice counted from the line whose middle is nearest to the start of `range`, and the cells up to its end.
    pub fn over(self, range: &Range<usize>) -> (Self, usize) {
        let nearest = |at: usize| ((at as f64 - self.origin - self.thickness / 2.0) / self.pitch).round();
        let (first, last) = (nearest(range.start), nearest(range.end));
        (Self { origin: self.origin + first * self.pitch, ..self }, (last - first) as usize)
    }
}

/// The whole pixels of `within` that lie from `start` to `end`, or else the one in the middle.
pub fn pixels_between(start: f64, end: f64, within: &Range<usize>) -> Range<usize> {
    let (first, last) = ((start.ceil() as usize).max(within.start), (end.floor() as usize).min(within.end));
    let middle = (((start + end) / 2.0) as usize).clamp(within.start, within.end - 1);
    if first < last { first..last } else { middle..middle + 1 }
}

/// The edges that lie between two neighbouring columns, or rows, of pixels.
#[derive(Clone, Copy, Default)]
struct Edge {
    at: f64,
    weight: f64,
}

/// Where along an axis walls begin, and where they end.
pub struct Edges {
    sides: [Vec<Edge>; 2],
    length: usize,
    /// Whether edges gather at some places and avoid the next. In a photograph they are everywhere.
    is_uneven: bool,
    /// The share of the stretches of floor that are one pixel long, and the same for walls.
    pub narrow: [f64; 2],
}

impl Edges {
    pub fn of(ink: &Ink, area: &Area) -> [Self; 2] {
        let mut sums = [X, Y].map(|axis| [(); 2].map(|()| vec![Edge::default(); area[axis].end]));
        let mut narrow = [[0_u32; 2]; 2];
        for y in area[Y].clone() {
            for here in area[X].clone().map(|x| [x, y]) {
                let is_wall = ink.is_wall(here);
                for axis in [X, Y] {
                    let back = |by| if axis == X { [here[X] - by, y] } else { [here[X], y - by] };
                    let room = here[axis] - area[axis].start;
                    if room == 0 || ink.is_wall(back(1)) == is_wall {
                        continue;
                    }
                    // A blurred edge lies where the level passes one half, which may be within a pixel.
                    let (before, after) = (ink.level(back(1)), ink.level(here));
                    let sum = &mut sums[axis][usize::from(!is_wall)][here[axis]];
                    sum.at += here[axis] as f64 - 0.5 + f64::from((0.5 - before) / (after - before));
                    sum.weight += 1.0;
                    narrow[axis][usize::from(!is_wall)] += u32::from(room > 1 && ink.is_wall(back(2)) == is_wall);
                }
            }
        }
        [X, Y].map(|axis| {
            let sides = sums[axis].each_ref().map(|sums| {
                let found = sums.iter().filter(|sum| sum.weight > 0.0);
                found.map(|sum| Edge { at: sum.at / sum.weight, ..*sum }).collect::<Vec<_>>()
            });
            let narrow = [0, 1].map(|side| f64::from(narrow[axis][side]) / weight(&sides[side]).max(1.0));
            let changes =
                sums[axis].iter().flat_map(|sums| sums.windows(2)).map(|two| (two[0].weight - two[1].weight).abs());
            let is_uneven = changes.sum::<f64>() > 0.4 * (weight(&sides[0]) + weight(&sides[1]));
            Self { sides, length: area[axis].len(), is_uneven, narrow }
        })
    }

    /// The lattices that the edges lie on, the coarsest first.
    pub fn lattices(&self) -> Vec<Lattice> {
        if !self.is_uneven || self.sides.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        // Each edge is a unit vector that turns with the frequency; at the lattice's frequency they all line up.
        let step = 1.0 / (8 * self.length) as f64;
        let mut vectors = self.sides.each_ref().map(|side| {
            sample(side).map(|edge| ((edge.weight, 0.0), (TAU * step * edge.at).sin_cos())).collect::<Vec<_>>()
        });
        let total = weight(&self.sides[0]) + weight(&self.sides[1]);
        let (mut found, mut earlier) = (Vec::<Lattice>::new(), [f64::MAX; 2]);
        for turns in 1..=4 * self.length + 1 {
            let agreement = vectors.iter_mut().map(|side| turn(side)).sum::<f64>() / total;
            if earlier[1] > 0.5 && earlier[1] > earlier[0] && earlier[1] >= agreement {
                found.extend(self.fit(1.0 / (step * (turns - 1) as f64)));
                if found.len() == MOST_FITS {
                    break;
                }
            }
            earlier = [earlier[1], agreement];
        }
        found
    }

    /// The best lattice of about that pitch, by least squares over the edges that lie near it.
    fn fit(&self, mut pitch: f64) -> Option<Lattice> {
        let mut origins = self.sides.each_ref().map(|side| {
            let sum = |wave: fn(f64) -> f64| side.iter().map(|e| e.weight * wave(TAU * e.at / pitch)).sum::<f64>();
            sum(f64::sin).atan2(sum(f64::cos)) / TAU * pitch
        });
        let mut on_lattice = 0.0;
        for slack in [0.2, 0.1, 0.06] {
            let near = [0, 1].map(|side| {
                let numbered = self.sides[side].iter().map(|&edge| (((edge.at - origins[side]) / pitch).round(), edge));
                let is_near =
                    |&(line, edge): &(f64, Edge)| (edge.at - origins[side] - line * pitch).abs() < 0.55 + slack * pitch;
                numbered.filter(is_near).collect::<Vec<_>>()
            });
            let sum = |side: usize, term: &dyn Fn(f64, f64) -> f64| {
                near[side].iter().map(|&(line, edge)| edge.weight * term(line, edge.at)).sum::<f64>()
            };
            let weights = [0, 1].map(|side| sum(side, &|_, _| 1.0));
            if weights.contains(&0.0) {
                return None;
            }
            let lines = [0, 1].map(|side| sum(side, &|line, _| line) / weights[side]);
            let spread: f64 = (0..2).map(|side| sum(side, &|line, _| (line - lines[side]).powi(2))).sum();
            if spread > 0.01 {
                pitch = (0..2).map(|side| sum(side, &|line, at| (line - lines[side]) * at)).sum::<f64>() / spread;
            }
            origins = [0, 1].map(|side| sum(side, &|_, at| at) / weights[side] - lines[side] * pitch);
            on_lattice = (weights[0] + weights[1]) / (weight(&self.sides[0]) + weight(&self.sides[1]));
        }
        let thickness = (origins[1] - origins[0]).rem_euclid(pitch);
        (on_lattice >= LEAST_ON_LATTICE && pitch > 1.99).then_some(Lattice { origin: origins[0], pitch, thickness })
    }
}

fn weight(edges: &[Edge]) -> f64 {
    edges.iter().map(|edge| edge.weight).sum()
}

/// A few hundred edges that stand for all: each is drawn by its weight, and carries that of those passed over.
fn sample(edges: &[Edge]) -> impl Iterator<Item = Edge> {
    let least = if edges.len() > MOST_EDGES { weight(edges) / MOST_EDGES as f64 } else { 0.0 };
    let mut carried = 0.0;
    edges.iter().filter_map(move |edge| {
        carried += edge.weight;
        let weight = if least > 0.0 { carried - carried % least } else { carried };
        carried -= weight;
        (weight > 0.0).then_some(Edge { weight, ..*edge })
    })
}

type Vector = (f64, f64);

/// Turns each vector by its own angle, given as a sine and a cosine, and returns the length of their sum.
fn turn(vectors: &mut [(Vector, Vector)]) -> f64 {
    let mut sum = (0.0, 0.0);
    for ((x, y), (sine, cosine)) in vectors {
        (*x, *y) = (*x * *cosine - *y * *sine, *x * *sine + *y * *cosine);
        sum = (sum.0 + *x, sum.1 + *y);
    }
    f64::hypot(sum.0, sum.1)
}
