//! What colours and signs on the floor mean: the ends, or a route that is already drawn in.

use std::collections::BTreeSet;

use super::cells::Cells;
use super::decode::Colour;
use super::palette::{distance, is_vivid};
use crate::format::candidate::Candidate;
use crate::format::settings::Format;
use crate::model::Position;

pub const SHADES_ARE_WALL: &str = "other shades are wall too";

/// Cells of one hue that hang together.
pub struct Stain {
    pub cells: Vec<Position>,
    colour: Colour,
}

/// In degrees: 0 is red, 120 green and 240 blue.
fn hue(colour: Colour) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
}

fn is_near(hue: f32, other: f32, degrees: f32) -> bool {
    ((hue - other + 180.0).rem_euclid(360.0) - 180.0).abs() < degrees
}

pub fn stains(cells: &Cells) -> Vec<Stain> {
    let mut unseen: BTreeSet<_> = cells.tints.keys().copied().collect();
    let mut stains = Vec::new();
    while let Some(first) = unseen.pop_first() {
        let (mut members, mut done) = (vec![first], 0);
        while let Some(&at) = members.get(done) {
            // Neighbour is compared with neighbour, since a route may run through a range of hues.
            let continues = |next: &Position| {
                let (here, share) = cells.tints[&at];
                cells.tints.get(next).is_some_and(|&(there, other_share)| {
                    let is_another_fill = share.min(other_share) > 0.6 && distance(here, there) > 170.0;
                    is_near(hue(there), hue(here), 30.0) && !is_another_fill
                })
            };
            members.extend(cells.neighbours(at).filter(|next| continues(next) && unseen.remove(next)));
            done += 1;
        }
        stains.push(Stain { cells: members, colour: cells.tints[&first].0 });
    }
    stains
}

impl Stain {
    /// Whether it fills its cells, unlike a line or a sign that is drawn on them.
    pub fn is_filled(&self, cells: &Cells) -> bool {
        2 * self.cells.iter().filter(|at| cells.tints[at].1 > 0.6).count() > self.cells.len()
    }

    /// The cell that it marks, if it is one cell, or spills only a little into the next.
    fn mark(&self, cells: &Cells) -> Option<(Position, Colour)> {
        let share = |at: &Position| cells.tints[at].1;
        let main = *self.cells.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
        (self.cells.len() <= 5 && self.cells.iter().map(share).sum::<f32>() < 1.4 * share(&main))
            .then_some((main, self.colour))
    }
}

/// Makes floor of the shaded squares if they are a route: one long line from outer wall to outer wall, with true walls
/// beside it all the way. Any other shade stays wall.
fn open_shaded_route(cells: &mut Cells) -> bool {
    let (shaded, [columns, rows]) = (&cells.shaded, cells.size());
    let Some(ends) = cells.ends_of_line(shaded.positions(), |at| shaded.get(at)) else { return false };
    let is_outermost = |at: &Position| at.row.min(at.column) <= 1 || at.row + 2 >= rows || at.column + 2 >= columns;
    let floor_beside = shaded.positions().flat_map(|at| cells.neighbours(at)).count() as u64;
    if shaded.count() < 7 || !ends.iter().all(is_outermost) || 2 * floor_beside > shaded.count() {
        return false;
    }
    cells.open_shaded();
    cells.find_openings();
    true
}

/// Red is the goal; failing that, green is the start; failing that, the first is.
fn start_and_goal(mut marks: [(Position, Colour); 2]) -> [Position; 2] {
    marks.sort_by_key(|&(at, colour)| (is_near(hue(colour), 0.0, 30.0), !is_near(hue(colour), 120.0, 50.0), at));
    marks.map(|(at, _)| at)
}

/// Whether the line of coloured cells is no barrier: it bends, and keeps to corridors or runs from corner to corner.
fn is_like_route(cells: &Cells, [first, last]: [Position; 2]) -> bool {
    let [columns, rows] = cells.size();
    let (down, across) = (first.row.abs_diff(last.row), first.column.abs_diff(last.column));
    let in_corridors = cells.tints.keys().filter(|&&at| cells.neighbours(at).count() <= 2).count();
    down.max(across) + 1 < cells.tints.len()
        && (2 * in_corridors > cells.tints.len() || down + 3 >= rows && across + 3 >= columns)
}

/// The starts and the goals that the picture marks, and what marks each.
fn ends(cells: &Cells) -> (Vec<Position>, Vec<Position>, [&'static str; 2]) {
    if let Some([starts, goals]) = cells.ends.clone() {
        return (starts, goals, ["the two coloured cells"; 2]);
    }
    let stains = stains(cells);
    let mut marks: Vec<_> = stains.iter().filter_map(|stain| stain.mark(cells)).collect();
    if cells.is_flooded() {
        // Where a flood fades, single cells of it stand alone. A mark differs from it clearly.
        let flood = stains.iter().filter(|stain| stain.cells.len() > 5).flat_map(|stain| &stain.cells);
        let shades: BTreeSet<_> = flood.map(|at| cells.tints[at].0.map(|channel| channel & 0xE0 | 0x10)).collect();
        let is_of_flood = |colour, &shade| is_near(hue(colour), hue(shade), 20.0) && distance(colour, shade) < 170.0;
        marks.retain(|&(_, colour)| is_vivid(colour) && !shades.iter().any(|shade| is_of_flood(colour, shade)));
    }
    let has_route = stains.len() > marks.len();
    let has_way_through = cells.openings.len() == 2;
    let both = |[start, goal]: [Position; 2], by| (vec![start], vec![goal], by);
    let only = |wanted: f32| {
        let mut found: Vec<_> =
            marks.iter().filter(|mark| is_vivid(mark.1) && is_near(hue(mark.1), wanted, 35.0)).collect();
        // Red beside orange or brown.
        if found.len() > 1 {
            found.retain(|mark| is_near(hue(mark.1), wanted, 12.0));
        }
        found.pop().filter(|_| found.is_empty())
    };

    if let [first, second] = marks[..] {
        return both(start_and_goal([first, second]), ["the two coloured cells"; 2]);
    }
    if let (Some(green), Some(red)) = (only(120.0), only(0.0)) {
        return both([green.0, red.0], ["the green cell", "the red cell"]);
    }
    let is_at_opening =
        |at: Position| cells.openings.iter().any(|gap| gap.row.abs_diff(at.row) + gap.column.abs_diff(at.column) <= 1);
    if has_way_through && (marks.len() != 1 || has_route || is_at_opening(marks[0].0)) {
        return (Vec::new(), Vec::new(), [""; 2]);
    }
    if let Some(ends) = cells.ends_of_line(cells.tints.keys().copied(), |at| cells.tints.contains_key(&at))
        && (!stains.iter().all(|stain| stain.is_filled(cells)) || is_like_route(cells, ends))
    {
        return both(ends, ["the route drawn in"; 2]);
    }
    match (&marks[..], &cells.openings[..], &cells.signs[..]) {
        (&[(mark, _)], &[opening], _) if mark != opening => both([opening, mark], ["the opening", "the coloured cell"]),
        ([], &[opening], &[sign]) if sign != opening => both([opening, sign], ["the opening", "the cell with a sign"]),
        ([], _, &[first, second]) => both([first, second], ["the two cells with signs"; 2]),
        ([], ..) => (Vec::new(), Vec::new(), [""; 2]),
        (&[(mark, _)], ..) => (Vec::new(), vec![mark], ["the coloured cell"; 2]),
        // Any of them could be either end, which leaves the choice to the user.
        _ => {
            let all: Vec<_> = marks.iter().map(|&(at, _)| at).collect();
            (all.clone(), all, ["the coloured cells"; 2])
        }
    }
}

/// Settles the ends, and what is shaded.
pub fn candidate(cells: &mut Cells, mut notes: Vec<String>) -> Candidate {
    if cells.thin.is_none() && open_shaded_route(cells) {
        notes.push("the shaded route is floor".into());
    } else if cells.shaded.count() > 0 {
        notes.push(SHADES_ARE_WALL.into());
    }
    let (starts, goals, marked_by) = ends(cells);
    let (openings, marked_by) = (cells.thin.is_some().then(|| cells.openings.clone()), marked_by.map(String::from));
    let maze = Candidate::new(Format::Picture, cells.open.clone());
    Candidate { thin: cells.thin.clone(), starts, goals, marked_by, openings, notes, ..maze }
}
