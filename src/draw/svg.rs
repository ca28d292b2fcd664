//! Writing SVG.

use std::io::{self, Write};

use super::overview::Overview;
use super::scene::{Block, Point, Scene, Shape};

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
    writeln!(out, "</svg>")
}

pub fn write_overview(overview: &Overview, out: &mut impl Write) -> io::Result<()> {
    let (mut png, Overview { width, height, .. }) = (Vec::new(), overview);
    super::png::write_overview(overview, &mut png)?;
    open(*width, *height, out)?;
    write!(out, r#"<image width="{width}" height="{height}" href="data:image/png;base64,"#)?;
    out.write_all(&base64(&png))?;
    writeln!(out, "\"/>\n</svg>")
}

fn base64(bytes: &[u8]) -> Vec<u8> {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |group: &[u8]| {
        let bits = (0..3).fold(0, |bits, index| bits << 8 | usize::from(group.get(index).copied().unwrap_or(0)));
        [0, 1, 2, 3].map(|index| if index <= group.len() { DIGITS[bits >> (18 - 6 * index) & 63] } else { b'=' })
    };
    bytes.chunks(3).flat_map(digits).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_pads_its_last_group() {
        for (plain, coded) in [("", ""), ("m", "bQ=="), ("ma", "bWE="), ("maz", "bWF6"), ("maze", "bWF6ZQ==")] {
            assert_eq!(super::base64(plain.as_bytes()), coded.as_bytes());
        }
    }
}
