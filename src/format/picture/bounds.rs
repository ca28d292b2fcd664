//! Where in a picture the maze might be: without margins, captions, arrows and frames.

use std::ops::Range;

use super::ink::{Area, Ink, X, Y, oriented, rim};

const MOST_FRAMES: usize = 3;
/// Each cut takes off the captions on two sides; more are needed only where captions hide behind each other.
const MOST_CUTS: usize = 6;

/// A place where the maze might be.
pub struct Bounds {
    pub area: Area,
    /// Whether walls were cut through to get here, which is right only if what remains is a whole maze.
    pub cropped: bool,
}

/// The places worth trying, the innermost first.
pub fn candidates(ink: &Ink) -> Vec<Bounds> {
    let mut found = Vec::new();
    let mut within = Some(ink.whole());
    for depth in 0..=MOST_FRAMES {
        let Some(area) = within.take() else { break };
        // A frame is made for what is in it; a speck in a ring is more likely an island in a maze.
        let fills_frame = |figure: &Area| depth == 0 || 5 * size(figure) > size(&area);
        let Some(figure) = main_figure(ink, area.clone()).filter(fills_frame) else { break };
        let walled = between_long_walls(ink, &figure).filter(|walled| 3 * size(walled) > size(&figure));
        within = inside_frame(ink, walled.as_ref().unwrap_or(&figure));
        found.extend(walled.filter(|area| *area != figure).map(|area| Bounds { area, cropped: true }));
        found.push(Bounds { area: figure, cropped: depth > 0 });
    }
    found.reverse();
    found
}

/// From the first to the last coordinate whose count passes, where the counts begin at `first`.
pub fn span(counts: &[u32], first: usize, passes: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let passes = |&count: &u32| passes(count as usize);
    Some(first + counts.iter().position(passes)?..first + counts.iter().rposition(passes)? + 1)
}

/// Cuts along blank rows and columns, and keeps the largest piece.
fn main_figure(ink: &Ink, mut area: Area) -> Option<Area> {
    for _ in 0..MOST_CUTS {
        let before = area.clone();
        for axis in [Y, X] {
            area = largest_piece(ink, &area, axis)?;
        }
        if area == before {
            break;
        }
    }
    Some(area)
}

fn largest_piece(ink: &Ink, area: &Area, axis: usize) -> Option<Area> {
    let mut pieces: Vec<Area> = Vec::new();
    let mut next = area[axis].start;
    for run in ink.wall_counts(area)[axis].chunk_by(|a, b| (*a == 0) == (*b == 0)) {
        let along = next..next + run.len();
        next = along.end;
        if run[0] == 0 {
            continue;
        }
        let counts = ink.wall_counts(&oriented(axis, along.clone(), area[1 - axis].clone()));
        let across = span(&counts[1 - axis], area[1 - axis].start, |count| count > 0)?;
        // A straight corridor between two openings, or a grid line, parts a maze into pieces that line up.
        let lines_up = |other: &Range<usize>| {
            let errors = [other.start.abs_diff(across.start), other.end.abs_diff(across.end)];
            errors[0].min(errors[1]) <= 1 && 2 * errors[0].max(errors[1]) < other.len().min(across.len()) + 2
        };
        match pieces.last_mut() {
            Some(last) if lines_up(&last[1 - axis]) => {
                let both = last[1 - axis].start.min(across.start)..last[1 - axis].end.max(across.end);
                *last = oriented(axis, last[axis].start..along.end, both);
            }
            _ => pieces.push(oriented(axis, along, across)),
        }
    }
    pieces.into_iter().max_by_key(size)
}

pub fn size(area: &Area) -> usize {
    area[X].len() * area[Y].len()
}

/// Leaves out what sticks out beyond the outer wall, such as arrows, and the ticks of a plot.
fn between_long_walls(ink: &Ink, area: &Area) -> Option<Area> {
    let counts = ink.wall_counts(area);
    let [x, y] = [X, Y].map(|axis| {
        let longest = *counts[axis].iter().max()? as usize;
        span(&counts[axis], area[axis].start, |count| 2 * count >= longest)
    });
    Some([x?, y?])
}

/// What lies within an unbroken ring, if nothing there touches the ring.
fn inside_frame(ink: &Ink, area: &Area) -> Option<Area> {
    let counts = ink.wall_counts(area);
    let [x, y] =
        [X, Y].map(|axis| span(&counts[axis], area[axis].start, |count| 10 * count < 7 * area[1 - axis].len()));
    let inside = [x?, y?];
    let is_ringed = |axis: usize| area[axis].start < inside[axis].start && inside[axis].end < area[axis].end;
    if !is_ringed(X) || !is_ringed(Y) {
        return None;
    }
    // The edge of a frame may be blurred, or its corners round.
    let shrunk = |by: usize| inside.clone().map(|range| range.start + by..range.end.saturating_sub(by));
    let is_clear = |area: &Area| rim(area).iter().all(|side| ink.patch(side).wall == 0.0);
    [0, 1, 3].map(shrunk).into_iter().filter(|area| area.iter().all(|range| range.len() > 2)).find(is_clear)
}
