//! Reading a maze whose walls are lines between the cells.

use std::ops::Range;

use super::bounds::span;
use super::cells::{Cells, ONWARD, cell};
use super::decode::Colour;
use super::ink::{Area, Ink, X, Y, oriented, rim};
use super::lattice::{Lattice, pixels_between};
use crate::model::{Direction, Plane, Position, ThinWalls};

/// The pixels of the lines and the cells along one axis.
struct Ruler {
    /// `None` for an outer line that falls off the picture.
    lines: Vec<Option<Range<usize>>>,
    cells: Vec<Range<usize>>,
}

impl Ruler {
    /// Lays a lattice over the floor of the area.
    fn new(ink: &Ink, axis: usize, lattice: Lattice, area: &Area, floor: &Range<usize>) -> Option<Self> {
        let (lattice, count) = lattice.over(floor);
        let (picture, corridor) = (&ink.whole()[axis], lattice.pitch - lattice.thickness);
        // Lines stray from the lattice by rounding, by blur, and by the hand that drew them.
        let play = if ink.crisp { 0.3 } else { 0.6 } + 0.1 * (corridor - 2.0).max(0.0);
        let edges = |index| (lattice.line(index), lattice.line(index) + lattice.thickness);
        let overshoot = (floor.start as f64 - edges(0).1).max(edges(count).0 - floor.end as f64);
        if count < 2
            || corridor < 1.7
            || lattice.pitch < 2.9
            || lattice.thickness < 0.2
            || overshoot > 1.0 + 0.25 * corridor
        {
            return None;
        }
        let walled = |line: &Range<usize>| {
            let is_walled = |&at: &usize| line.clone().any(|across| ink.is_wall(oriented(axis, across, at)));
            area[1 - axis].clone().filter(is_walled).count() as f64 / area[1 - axis].len() as f64
        };
        let line = |index| {
            let (start, end) = edges(index);
            let wide = pixels_between(start - play - 0.3, end + play + 0.3, picture);
            if index != 0 && index != count {
                return Some(wide);
            }
            // A frame right against the outer wall must not close its openings, so look only between it and the floor.
            let exact = pixels_between(start + 0.3, end - 0.3, picture);
            let mut beyond = if index == 0 { wide.start..exact.start } else { exact.end..wide.end };
            if beyond.any(|at| walled(&(at..at + 1)) > 0.995) && walled(&exact) > 0.6 {
                return Some(exact);
            }
            let is_off = lattice.thickness < 0.25 * corridor && (end < 1.0 || start > picture.end as f64 - 1.0);
            (!is_off || walled(&wide) > 0.3).then_some(wide)
        };
        let cell = |index| pixels_between(edges(index).1 + play, edges(index + 1).0 - play, picture);
        Some(Self { lines: (0..=count).map(line).collect(), cells: (0..count).map(cell).collect() })
    }
}

/// What stands on the side of a cell.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Clear,
    /// Something crosses it, such as an arrow.
    Crossed,
    /// A line so pale that it may be noise.
    Trace,
    /// A line much paler than the walls.
    Faint,
    Tinted,
    Wall,
}

/// Looks along a line on that axis, beside cells that are filled with those colours.
/// `None` if there is too much for a gap and too little for a wall.
fn side(ink: &Ink, axis: usize, line: &Range<usize>, along: &Range<usize>, fills: &[Colour]) -> Option<Side> {
    let (mut wall, mut faint, mut trace, mut tinted, mut joins_a_corner) = (0, 0, 0, 0, false);
    for at in along.clone() {
        let pixels = || line.clone().map(|across| oriented(axis, across, at));
        let peak = pixels().map(|pixel| ink.level(pixel)).fold(0.0, f32::max);
        let is_smeared = |pixel| ink.is_tinted(pixel) && fills.iter().all(|&fill| ink.is_wall_under(pixel, fill));
        let is_rim = |&fill: &Colour| pixels().all(|pixel| ink.is_rim_of(pixel, fill));
        let is_wall = (peak >= 0.42 || !fills.is_empty() && pixels().any(is_smeared)) && !fills.iter().any(is_rim);
        wall += usize::from(is_wall);
        joins_a_corner |= is_wall && (at == along.start || at + 1 == along.end);
        faint += usize::from(peak >= 0.2);
        trace += usize::from(peak >= 0.08);
        tinted += usize::from(peak >= 0.42 || pixels().any(|pixel| ink.is_tinted(pixel)));
    }
    let share = |count: usize| count as f32 / along.len() as f32;
    match share(wall) {
        0.5.. if !joins_a_corner && fills.is_empty() => Some(Side::Crossed),
        0.8.. => Some(Side::Wall),
        0.5.. => None,
        _ if share(tinted) >= 0.9 => Some(Side::Tinted),
        _ if share(faint) >= 0.9 => Some(Side::Faint),
        0.25.. => Some(Side::Crossed),
        _ if share(trace) >= 0.9 => Some(Side::Trace),
        _ => Some(Side::Clear),
    }
}

/// The cells of those lattices within the area, unless the pixels disagree with them.
pub fn read(ink: &Ink, area: &Area, lattices: [Lattice; 2]) -> Option<Cells> {
    let counts = ink.wall_counts(area);
    let [x, y] = [X, Y].map(|axis| {
        // The outer wall may be of any thickness, so go by where the floor begins.
        let least_floor =
            (0.4 * (lattices[1 - axis].pitch - lattices[1 - axis].thickness)).max(0.1 * area[1 - axis].len() as f64);
        let floor = span(&counts[axis], area[axis].start, |walls| (area[1 - axis].len() - walls) as f64 > least_floor)?;
        Ruler::new(ink, axis, lattices[axis], area, &floor)
    });
    let rulers = [x?, y?];
    let mut cells = Cells::new(rulers.each_ref().map(|ruler| ruler.cells.len()), lattices.map(|lattice| lattice.pitch));
    read_floor(ink, &rulers, &mut cells)?;
    read_walls(ink, &rulers, &mut cells)?;
    settle_shades(&mut cells)?;
    cells.is_doubtful = !ink.crisp && may_hide_walls(ink, &rulers, &cells);
    // A wall that lies off the lattice joins other walls, whereas a sign stands free.
    let stands_free = |&at: &Position| {
        let core = [rulers[X].cells[at.column].clone(), rulers[Y].cells[at.row].clone()];
        let touched = rim(&core).map(|side| ink.patch(&side).wall > 0.0);
        let ways_out = cells.neighbours(at).count() + cells.openings.iter().filter(|&&opening| opening == at).count();
        let is_by_opening = |near| cells.openings.contains(&near);
        let is_arrow = is_by_opening(at) || cells.neighbours(at).any(is_by_opening);
        ink.patch(&core).wall < 0.45
            && touched.iter().filter(|&&touched| touched).count() <= if is_arrow { ways_out.min(2) } else { 0 }
    };
    if !cells.signs.iter().all(stands_free) {
        return None;
    }
    Some(without_drawn_route(&cells).unwrap_or(cells))
}

/// Whether blur may have added a wall at the rim of a coloured cell, or hidden one there.
fn may_hide_walls(ink: &Ink, rulers: &[Ruler; 2], cells: &Cells) -> bool {
    let filled = || cells.tints.iter().filter(|&(_, &(_, share))| share > 0.9);
    let is_walled_in = |at: &Position| cells.neighbours(*at).next().is_none() && !cells.openings.contains(at);
    // A blurred hairline is no darker than a dark colour beside it.
    let has_pale_walls = || {
        let walls = cells.thin.iter().flat_map(|thin| thin.east.positions());
        let areas =
            walls.filter_map(|at| Some([rulers[X].lines[at.column + 1].clone()?, rulers[Y].cells[at.row].clone()]));
        let depths: Vec<_> = areas.map(|area| ink.patch(&area).deepest).collect();
        10 * depths.iter().filter(|&&depth| depth < 0.75).count() > depths.len()
    };
    filled().any(|(at, _)| is_walled_in(at))
        || filled().any(|(_, &(tint, _))| ink.passes_for_wall(tint)) && has_pale_walls()
}

fn read_floor(ink: &Ink, rulers: &[Ruler; 2], cells: &mut Cells) -> Option<()> {
    let most_signs = 6 + cells.count() as usize / 50;
    for (y, rows) in rulers[Y].cells.iter().enumerate() {
        for (x, columns) in rulers[X].cells.iter().enumerate() {
            let patch = ink.patch(&[columns.clone(), rows.clone()]);
            match patch.deepest {
                _ if patch.wall < 0.9 => {}
                0.8.. => continue,
                // A dark shade hides the walls around it.
                _ => return None,
            }
            if patch.wall > patch.tinted.clamp(0.02, 0.1) {
                cells.signs.push(cell([x, y]));
            }
            cells.add(
                cell([x, y]),
                &patch,
                if columns.len().min(rows.len()) < 3 && !ink.crisp { 0.4 } else { 0.14 },
            )?;
        }
        if cells.signs.len() > most_signs {
            return None;
        }
    }
    (3 * (cells.open.count() + cells.shaded.count()) > 2 * cells.count()).then_some(())
}

/// Between thin walls, shaded cells are floor if they are a route, or the pale end of a flood of colour. Cells that are
/// walled in can stay wall. Any others might be obstacles or highlights, so nothing is read.
fn settle_shades(cells: &mut Cells) -> Option<()> {
    let is_route =
        cells.shaded.count() >= 5 && cells.ends_of_line(cells.shaded.positions(), |at| cells.shaded.get(at)).is_some();
    if is_route || cells.is_flooded() {
        cells.open_shaded();
    }
    cells.shaded.positions().all(|at| cells.neighbours(at).next().is_none()).then_some(())
}

fn read_walls(ink: &Ink, rulers: &[Ruler; 2], cells: &mut Cells) -> Option<()> {
    let size = cells.size();
    let mut thin = ThinWalls::none(size[Y], size[X]);
    let (mut walls, mut clear, mut crossed, mut faint, mut tinted) = (0, 0, 0, 0, 0);
    for (axis, onward) in ONWARD.into_iter().enumerate() {
        for (index, line) in rulers[axis].lines.iter().enumerate() {
            let Some(line) = line else { continue };
            for (place, along) in rulers[1 - axis].cells.iter().enumerate() {
                let beside = [index.wrapping_sub(1), index].map(|index| cell(oriented(axis, index, place)));
                let is_outer = index == 0 || index == size[axis];
                if beside.iter().any(|&at| cells.open.contains(at) && !cells.open.get(at) && !cells.shaded.get(at)) {
                    continue;
                }
                let is_marked = beside.iter().any(|at| cells.tints.contains_key(at));
                let is_filled = beside.iter().any(|&at| cells.shaded.get(at));
                let mut is_wall = false;
                let tints = beside.iter().filter_map(|at| cells.tints.get(at));
                let fills: Vec<_> = tints.filter(|&&(_, share)| share > 0.6).map(|&(fill, _)| fill).collect();
                match side(ink, axis, line, along, &fills)? {
                    Side::Wall => is_wall = true,
                    // Colour that runs along a side, and comes from neither cell, is a wall in another colour.
                    Side::Tinted => {
                        is_wall = !is_marked && !is_outer;
                        tinted += usize::from(is_wall);
                    }
                    Side::Faint => faint += usize::from(!is_marked && !is_filled),
                    Side::Crossed => crossed += usize::from(!is_marked),
                    Side::Trace => {}
                    Side::Clear => clear += usize::from(!is_outer),
                }
                if is_wall && !is_outer {
                    thin.set(beside[0], onward, true);
                    walls += 1;
                } else if !is_wall && is_outer {
                    cells.openings.push(beside[usize::from(index == 0)]);
                }
            }
        }
    }
    cells.thin = Some(thin);
    cells.openings.sort();
    cells.openings.dedup();
    // Faint lines everywhere are squared paper; here and there, they might be walls.
    (walls > 2 * tinted && crossed <= 4 + walls / 50 && (faint == 0 || faint > 4 * clear)).then_some(())
}

/// A route drawn in the walls' own colour passes for walls on a lattice of half the pitch. It gives itself away by
/// keeping to every second line, and never joining a wall on the others. Returns the maze under such a route.
fn without_drawn_route(fine: &Cells) -> Option<Cells> {
    let (thin, size) = (fine.thin.as_ref()?, fine.size());
    if size.iter().any(|&count| count % 2 == 1 || count < 4) || fine.open.count() < fine.count() {
        return None;
    }
    let mut cells = Cells::new(size.map(|count| count / 2), fine.pitch.map(|pitch| 2.0 * pitch));
    cells.open = Plane::full(size[Y] / 2, size[X] / 2);
    let mut coarse = ThinWalls::none(size[Y] / 2, size[X] / 2);
    for at in cells.open.positions() {
        let quarter = |down: usize, right: usize| Position::new(2 * at.row + down, 2 * at.column + right);
        for (onward, halves, route) in [
            (Direction::Right, [quarter(0, 1), quarter(1, 1)], Direction::Down),
            (Direction::Down, [quarter(1, 0), quarter(1, 1)], Direction::Right),
        ] {
            if cells.open.contains(at.moved(onward)) {
                let is_wall = thin.get(halves[0], onward);
                let [leaves, arrives] = [halves[0], halves[0].moved(onward)].map(|half| thin.get(half, route));
                if is_wall != thin.get(halves[1], onward) || leaves != arrives || is_wall && leaves {
                    return None;
                }
                coarse.set(at, onward, is_wall);
            }
        }
    }
    cells.thin = Some(coarse);
    let whole = |at: &Position| Position::new(at.row / 2, at.column / 2);
    cells.tints = fine.tints.iter().map(|(at, &tint)| (whole(at), tint)).collect();
    cells.openings = fine.openings.iter().map(whole).collect();
    cells.openings.sort();
    cells.openings.dedup();
    Some(cells)
}
