//! Writing SVG, up to the stamp and the end tag.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::overview::Overview;
use super::scene::Scene;
use super::shape::{Block, Point, Shape};

/// XML parsers refuse very long attributes, so a path holds no more pieces than this.
const PIECES_A_PATH: usize = 10_000;

fn open(width: usize, height: usize, out: &mut impl Write) -> io::Result<()> {
    let size = format_args!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">"#)?;
    writeln!(out, "<title>A maze, from the green disc to the red target</title>")
}

fn short(number: f32) -> f32 {
    (10.0 * number).round() / 10.0
}

fn write_points(points: &[Point], out: &mut impl Write) -> io::Result<()> {
    let commands = std::iter::once('M').chain(std::iter::repeat(' '));
    commands.zip(points).try_for_each(|(command, &[x, y])| write!(out, "{command}{} {}", short(x), short(y)))
}

pub fn write_scene(scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    open(scene.width, scene.height, out)?;
    for ([red, green, blue], shape) in &scene.shapes {
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        match shape {
            Shape::Blocks(blocks) => {
                for blocks in blocks.chunks(PIECES_A_PATH) {
                    write!(out, r#"<path fill="{colour}" d=""#)?;
                    for Block { x, y, width, height } in blocks {
                        write!(out, "M{x} {y}h{width}v{height}h-{width}z")?;
                    }
                    writeln!(out, r#""/>"#)?;
                }
            }
            Shape::Line { points, width } => {
                for first in (0..points.len() - 1).step_by(PIECES_A_PATH) {
                    write!(out, r#"<path fill="none" stroke="{colour}" stroke-width="{}" "#, short(*width))?;
                    write!(out, r#"stroke-linejoin="round" stroke-linecap="round" d=""#)?;
                    write_points(&points[first..points.len().min(first + PIECES_A_PATH + 1)], out)?;
                    writeln!(out, r#""/>"#)?;
                }
            }
            Shape::Triangles(triangles) => {
                for triangles in triangles.chunks(PIECES_A_PATH) {
                    write!(out, r#"<path fill="{colour}" d=""#)?;
                    triangles.iter().try_for_each(|corners| write_points(corners, out))?;
                    writeln!(out, r#""/>"#)?;
                }
            }
            Shape::Disc { centre: [x, y], radius } => {
                writeln!(out, r#"<circle fill="{colour}" cx="{x}" cy="{y}" r="{}"/>"#, short(*radius))?;
            }
        }
    }
    Ok(())
}

pub fn write_overview(overview: &Overview, out: &mut impl Write) -> io::Result<()> {
    let (mut png, Overview { width, height, .. }) = (Vec::new(), overview);
    super::png::write_overview(overview, None, &mut png)?;
    open(*width, *height, out)?;
    write!(out, r#"<image width="{width}" height="{height}" href="data:image/png;base64,"#)?;
    out.write_all(BASE64_STANDARD.encode(png).as_bytes())?;
    writeln!(out, "\"/>")
}
