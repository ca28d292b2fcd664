//! Writing PNG.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::Colour;
use super::overview::Overview;
use super::scene::Scene;
use super::shape::{Point, Shape};
use crate::model::Maze;
use crate::stamp;

/// A path costs its edges times its rows of pixels, so a long line is drawn in short pieces.
const POINTS_A_PIECE: usize = 16;

fn path_through(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0][0], points[0][1]);
    points[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn paint_shape(canvas: &mut Pixmap, [red, green, blue]: Colour, shape: &Shape) {
    let (mut paint, unmoved) = (Paint::default(), Transform::identity());
    paint.set_color_rgba8(red, green, blue, 255);
    match shape {
        Shape::Blocks(blocks) => {
            paint.anti_alias = false;
            let rects = blocks.iter().map(|b| Rect::from_xywh(b.x as f32, b.y as f32, b.width as f32, b.height as f32));
            rects.flatten().for_each(|rect| canvas.fill_rect(rect, &paint, unmoved, None));
        }
        &Shape::Line { ref points, width } => {
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            let piece = |first: usize| path_through(&points[first..points.len().min(first + POINTS_A_PIECE + 1)]);
            for path in (0..points.len() - 1).step_by(POINTS_A_PIECE).filter_map(piece) {
                canvas.stroke_path(&path, &paint, &stroke, unmoved, None);
            }
        }
        Shape::Triangles(triangles) => {
            for path in triangles.iter().filter_map(|corners| path_through(corners)) {
                canvas.fill_path(&path, &paint, FillRule::Winding, unmoved, None);
            }
        }
        &Shape::Disc { centre: [x, y], radius } => {
            if let Some(path) = PathBuilder::from_circle(x, y, radius) {
                canvas.fill_path(&path, &paint, FillRule::Winding, unmoved, None);
            }
        }
    }
}

pub fn write_scene(scene: &Scene, saved: &dyn std::fmt::Display, out: &mut impl Write) -> io::Result<()> {
    let (width, height) = (scene.width as u32, scene.height as u32);
    let mut canvas = Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture has no size"))?;
    scene.shapes.iter().for_each(|(colour, shape)| paint_shape(&mut canvas, *colour, shape));
    let mut encoder = Encoder::new(out, width, height);
    // Every pixel is opaque, so that premultiplied alpha is plain alpha.
    encoder.set_color(ColorType::Rgba);
    let pixels = canvas.data().as_chunks::<4>().0;
    let colour = |index: usize| [pixels[index][0], pixels[index][1], pixels[index][2]];
    write(
        encoder,
        canvas.data(),
        Some(stamp::png_chunk(stamp::checksum_of_pixels([scene.width, scene.height], colour), saved)?),
    )
}

/// Within an SVG, which has a stamp of its own, no maze is saved.
pub fn write_overview(overview: &Overview, saved: Option<&Maze>, out: &mut impl Write) -> io::Result<()> {
    let mut encoder = Encoder::new(out, overview.width as u32, overview.height as u32);
    encoder.set_color(ColorType::Indexed);
    let palette = overview.palette();
    encoder.set_palette(palette.concat());
    let colour = |index: usize| palette[usize::from(overview.pixels[index])];
    let chunk = |maze| stamp::png_chunk(stamp::checksum_of_pixels([overview.width, overview.height], colour), maze);
    write(encoder, &overview.pixels, saved.map(chunk).transpose()?)
}

fn write(mut encoder: Encoder<'_, impl Write>, pixels: &[u8], stamp: Option<Vec<u8>>) -> io::Result<()> {
    encoder.set_compression(Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    // After the pixels, where a decoder that wants only them need not hold it.
    stamp.iter().try_for_each(|stamp| writer.write_chunk(png::chunk::iTXt, stamp))?;
    Ok(writer.finish()?)
}
