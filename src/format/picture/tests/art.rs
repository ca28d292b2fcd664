//! Random mazes, and the ways in which other programs draw them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops};
use rand::Rng;
use rand_pcg::Pcg64;

use super::super::decode::Colour;
use crate::format::candidate::Candidate;
use crate::model::{Direction, Plane, Position};

pub const BLACK: Colour = [0; 3];
pub const WHITE: Colour = [255; 3];
pub const RED: Colour = [230, 20, 20];
pub const GREEN: Colour = [20, 200, 20];

/// A maze with a square for every room, wall and corner. Rooms are in odd rows and odd columns.
pub struct Plan {
    pub open: Plane,
    /// From the top left room to the bottom right one, and on through any openings.
    pub route: Vec<Position>,
}

impl Plan {
    pub fn random(rng: &mut Pcg64, rooms: std::ops::Range<usize>, with_openings: bool) -> Self {
        let [rows, columns] = [(); 2].map(|()| 2 * rng.random_range(rooms.clone()) + 1);
        let (mut open, mut trail, mut route) = (Plane::empty(rows, columns), vec![Position::new(1, 1)], Vec::new());
        open.set(trail[0], true);
        while let Some(&at) = trail.last() {
            if at == Position::new(rows - 2, columns - 2) {
                route.clone_from(&trail);
            }
            let leads_on =
                |way: &Direction| open.contains(at.moved(*way).moved(*way)) && !open.get(at.moved(*way).moved(*way));
            let ways: Vec<_> = Direction::ALL.into_iter().filter(leads_on).collect();
            if ways.is_empty() {
                trail.truncate(trail.len().saturating_sub(2));
                continue;
            }
            let way = ways[rng.random_range(0..ways.len())];
            for next in [at.moved(way), at.moved(way).moved(way)] {
                open.set(next, true);
                trail.push(next);
            }
        }
        if with_openings {
            route.insert(0, Position::new(0, 1));
            route.push(Position::new(rows - 1, columns - 2));
            route.iter().for_each(|&at| open.set(at, true));
        }
        Self { open, route }
    }

    pub fn ends(&self) -> [Position; 2] {
        [self.route[0], self.route[self.route.len() - 1]]
    }

    /// Fails unless the sketch is this maze: in squares, or with its walls as lines between the rooms.
    #[track_caller]
    pub fn assert_is(&self, sketch: &Candidate, is_thin: bool, case: &str) {
        assert_eq!(sketch.thin.is_some(), is_thin, "{case}: {:?}", sketch.notes);
        let Some(thin) = &sketch.thin else { return assert!(sketch.open == self.open, "{case}: {:?}", sketch.notes) };
        assert!(
            sketch.open == Plane::full(self.open.rows() / 2, self.open.columns() / 2),
            "{case}: {:?}",
            sketch.notes
        );
        let mut openings = Vec::new();
        for (at, side) in sketch.open.positions().flat_map(|at| Direction::ALL.map(|side| (at, side))) {
            let is_gap = self.open.get(Position::new(2 * at.row + 1, 2 * at.column + 1).moved(side));
            if sketch.open.contains(at.moved(side)) {
                assert_eq!(thin.get(at, side), !is_gap, "{case}: {side} of {at}");
            } else if is_gap {
                openings.push(at);
            }
        }
        assert_eq!(sketch.openings, Some(openings), "{case}");
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub wall: u32,
    pub room: u32,
    pub margin: u32,
    /// Of the walls, then of the floor and the margin.
    pub colours: [Colour; 2],
}

impl Style {
    pub fn new(wall: u32, room: u32, margin: u32) -> Self {
        Self { wall, room, margin, colours: [BLACK, WHITE] }
    }

    /// The first pixel of a row or a column of the plan.
    pub fn edge(&self, index: usize) -> u32 {
        self.margin + (index as u32).div_ceil(2) * self.wall + index as u32 / 2 * self.room
    }

    pub fn middle(&self, at: Position) -> [u32; 2] {
        [at.column, at.row].map(|index| self.edge(index).midpoint(self.edge(index + 1)))
    }

    pub fn draw(&self, open: &Plane) -> RgbImage {
        let [width, height] = [open.columns(), open.rows()].map(|count| self.edge(count) + self.margin);
        let mut picture = RgbImage::from_pixel(width, height, Rgb(self.colours[1]));
        for at in Plane::full(open.rows(), open.columns()).positions().filter(|&at| !open.get(at)) {
            self.fill(&mut picture, at, self.colours[0]);
        }
        picture
    }

    pub fn fill(&self, picture: &mut RgbImage, at: Position, colour: Colour) {
        let corner = |further| [at.column, at.row].map(|index| self.edge(index + further));
        rectangle(picture, corner(0), corner(1), colour);
    }

    /// A line as thick as the walls through the middles of those squares.
    pub fn trace(&self, picture: &mut RgbImage, route: &[Position], colour: Colour) {
        for step in route.windows(2) {
            let from = self.middle(step[0].min(step[1])).map(|middle| middle - self.wall / 2);
            let to = self.middle(step[0].max(step[1])).map(|middle| middle - self.wall / 2 + self.wall);
            rectangle(picture, from, to, colour);
        }
    }
}

pub fn rectangle(picture: &mut RgbImage, from: [u32; 2], to: [u32; 2], colour: Colour) {
    let block = RgbImage::from_pixel(to[0] - from[0], to[1] - from[1], Rgb(colour));
    imageops::replace(picture, &block, from[0].into(), from[1].into());
}

pub fn framed(picture: &RgbImage, thickness: u32, colour: Colour) -> RgbImage {
    let mut frame =
        RgbImage::from_pixel(picture.width() + 2 * thickness, picture.height() + 2 * thickness, Rgb(colour));
    imageops::replace(&mut frame, picture, thickness.into(), thickness.into());
    frame
}

pub fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
