//! The shapes that SVG and PNG share.

use super::font;

/// In pixels, from the top left.
pub type Point = [f32; 2];

/// On whole pixels, so that walls are sharp and all equally thick.
#[derive(Clone, Copy)]
pub struct Block {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub enum Shape {
    Blocks(Vec<Block>),
    /// With round joints and ends.
    Line {
        points: Vec<Point>,
        width: f32,
    },
    Triangles(Vec<[Point; 3]>),
    Disc {
        centre: Point,
        radius: f32,
    },
}

/// A text round that centre, made lower if it would be too wide. `weight` is the pen's width as a share of the height.
pub fn written(
    text: &str,
    [x, y]: Point,
    height: f32,
    widest: f32,
    weight: f32,
) -> impl Iterator<Item = Shape> + use<> {
    let height = height.min(widest / font::width(text, 1.0));
    let strokes = font::strokes(text, [x - font::width(text, height) / 2.0, y - height / 2.0], height);
    strokes.into_iter().map(move |points| Shape::Line { points, width: weight * height })
}
