//! Reading a maze whose walls are whole squares, down to a pixel each.

use std::ops::Range;

use super::cells::{Cells, Enclosure, ONWARD, cell};
use super::ink::{Area, Ink, X, Y, oriented, rim};
use super::lattice::{Lattice, pixels_between};

/// The squares of those lattices within the area, unless the pixels disagree with them.
pub fn read(ink: &Ink, area: &Area, lattices: [Lattice; 2]) -> Option<Cells> {
    let fitted = [X, Y].map(|axis| lattices[axis].over(&area[axis]));
    let size = fitted.map(|(_, count)| count);
    if size.contains(&0) {
        return None;
    }
    let cores = [X, Y].map(|axis| cores(ink, fitted[axis], &area[axis]));
    let pitch = lattices.map(|lattice| lattice.pitch);
    let noise = match pitch[X].min(pitch[Y]) {
        side if ink.crisp || side == 1.0 && !ink.is_lossy() => 0.07,
        ..4.0 => 0.4,
        _ => 0.14,
    };

    // JPEG keeps hue for only every second pixel, which smears it over the walls of squares this small.
    let is_smeared = ink.is_lossy() && pitch[X].min(pitch[Y]) < 3.0;

    let mut cells = Cells::new(size, pitch);
    let most_signs = 4 + cells.count() as usize / 100;
    for (y, rows) in cores[Y].iter().enumerate() {
        for (x, columns) in cores[X].iter().enumerate() {
            let core = [columns.clone(), rows.clone()];
            let patch = ink.patch(&core);
            if patch.wall >= 0.9 && patch.deepest > 0.92 - noise {
                continue;
            }
            if (0.05..0.9).contains(&patch.wall) && patch.faintest < 0.3 && patch.tinted < 0.3 {
                // A sign leaves floor around it, unless it is an arrow through the outer wall. A wall that lies off the
                // lattice runs right along a side, or across.
                let is_outermost = x.min(y) <= 1 || x + 2 >= size[X] || y + 2 >= size[Y];
                let is_crossed = || {
                    [X, Y].into_iter().any(|axis| ink.wall_counts(&core)[axis].contains(&(core[1 - axis].len() as u32)))
                };
                let is_sign = patch.wall < 0.6
                    && rim(&core).iter().all(|side| ink.patch(side).wall < 0.7)
                    && (is_outermost || !is_crossed());
                if !is_sign || cells.signs.len() == most_signs {
                    return None;
                }
                cells.signs.push(cell([x, y]));
            }
            cells.add(cell([x, y]), &patch, noise)?;
            if is_smeared && (!cells.tints.is_empty() || cells.shaded.get(cell([x, y]))) {
                return None;
            }
        }
    }
    cells.find_openings();
    if cells.open.count() == cells.count() || pitch != [1.0; 2] && has_thin_walls(ink, &cells, &cores) {
        return None;
    }

    let is_ragged = [X, Y].into_iter().any(|axis| {
        let (lattice, count) = fitted[axis];
        let error =
            (lattice.line(0) - area[axis].start as f64).abs().max((lattice.line(count) - area[axis].end as f64).abs());
        error > 1.5 + 0.2 * lattice.pitch
    });
    let cells = without_solid_margin(cells, is_ragged)?;
    // Only an outer wall can be of any thickness; floor that is cut through means that the lattice is wrong.
    (!is_ragged || cells.enclosure() == Enclosure::Whole).then_some(cells)
}

/// The pixels of each square that are clear of its blurred or rounded-off edges.
fn cores(ink: &Ink, (lattice, count): (Lattice, usize), within: &Range<usize>) -> Vec<Range<usize>> {
    let inset = if ink.crisp { 0.0 } else { 0.4 } + 0.15 * lattice.pitch - 0.15;
    (0..count)
        .map(|index| pixels_between(lattice.line(index) + inset, lattice.line(index + 1) - inset, within))
        .collect()
}

/// Whether lines stand between some open squares. Lines between all of them are only a grid.
fn has_thin_walls(ink: &Ink, cells: &Cells, cores: &[Vec<Range<usize>>; 2]) -> bool {
    let (mut lined, mut pairs) = (0, 0);
    for at in cells.open.positions().filter(|at| !cells.tints.contains_key(at)) {
        for (axis, onward) in ONWARD.into_iter().enumerate() {
            if cells.open.get(at.moved(onward)) && !cells.tints.contains_key(&at.moved(onward)) {
                let index = [at.column, at.row];
                let across = &cores[1 - axis][index[1 - axis]];
                let mut between = cores[axis][index[axis]].end..cores[axis][index[axis] + 1].start;
                lined += usize::from(
                    between.any(|line| ink.patch(&oriented(axis, line..line + 1, across.clone())).wall > 0.9),
                );
                pairs += 1;
            }
        }
    }
    lined > 0 && 10 * lined < 9 * pairs
}

/// Takes off a margin in the walls' own colour, down to one outer wall. Where the squares fill the area exactly, the
/// margin may as well be cells, and goes only if it hides two openings.
fn without_solid_margin(cells: Cells, is_ragged: bool) -> Option<Cells> {
    if cells.openings.len() > 1 {
        return Some(cells);
    }
    let [first, last] = cells.floor_corners()?;
    // The outermost floor on a side is an opening if it is a lone cell in a long line.
    let holds_openings = |axis: usize, line: usize| {
        let along = first[1 - axis]..=last[1 - axis];
        let open: Vec<_> = along.clone().filter(|&at| cells.open.get(cell(oriented(axis, line, at)))).collect();
        along.count() > 3 * open.len() && open.len() <= 2 && open.windows(2).all(|two| two[1] - two[0] > 1)
    };
    let cropped = cells.cropped([X, Y].map(|axis| {
        let wall_beyond = |line| usize::from(!holds_openings(axis, line));
        let end = last[axis] + 1 + wall_beyond(last[axis]);
        first[axis].saturating_sub(wall_beyond(first[axis]))..end.min(cells.size()[axis])
    }));
    let is_margin = if cells.openings.is_empty() {
        cropped.openings.len() == 2 || is_ragged && cropped.openings.len() < 2
    } else {
        // A frame that is thick on one side only, such as a window's, hides one opening.
        let is_thick = [X, Y].into_iter().any(|axis| cropped.size()[axis] + 2 <= cells.size()[axis]);
        cropped.openings.len() == 2 && is_thick
    };
    Some(if is_margin { cropped } else { cells })
}
