//! Trying colours, places and lattices until the pixels agree with a maze.

use super::bounds::{self, size};
use super::cells::{Cells, Enclosure};
use super::decode::Pixels;
use super::ink::{Area, Ink, X, Y, rim};
use super::lattice::{Edges, Lattice};
use super::palette::{self, Pair};
use super::shade::is_believable_in_light;
use super::{squares, thin};

const MOST_PAIRS: usize = 8;
/// Large pictures get fewer guesses at their colours, so that a refusal comes soon.
const MOST_PIXELS_TRIED: usize = 1 << 25;
/// A picture up to this size is too small to be anything but a pixel per cell.
const TINY: usize = 12;

struct Found {
    cells: Cells,
    area: Area,
    cropped: bool,
}

/// The reading with the most complete outer wall; of equals, the one in the likeliest colours.
pub fn find_maze(pixels: &Pixels, light_walls: Option<bool>) -> Option<Cells> {
    let tries = (MOST_PIXELS_TRIED / pixels.count()).clamp(1, MOST_PAIRS);
    let readings = palette::pairs(pixels).into_iter().take(tries).enumerate().filter_map(|(rank, pair)| {
        // In unlikely colours, a tiny maze is a coincidence, and a highlight between thin walls passes for a wall.
        let has_solid_cells = |cells: &Cells| cells.thin.is_some() && cells.open.count() < cells.count();
        let found = match light_walls {
            Some(true) => with_ink(&Ink::new(pixels, pair.light, pair.dark), true),
            Some(false) => with_ink(&Ink::new(pixels, pair.dark, pair.light), false),
            None => with_pair(pixels, pair),
        };
        found.filter(|found| rank == 0 || found.cells.count() >= 20 && !has_solid_cells(&found.cells))
    });
    // A few cells in a corner of the picture are a letter or an icon.
    let is_detail = |found: &Found| found.cells.count() < 50 && 16 * size(&found.area) < pixels.count();
    // JPEG can drain a colour until it passes for a wall, which then cuts off a mark or breaks a drawn route.
    most_enclosed(readings.filter(|found| !is_detail(found)))
        .map(|found| found.cells)
        .filter(|cells| !cells.is_doubtful && (!pixels.lossy || cells.has_joined_tints()))
}

fn most_enclosed(readings: impl Iterator<Item = Found>) -> Option<Found> {
    let mut best: Option<Found> = None;
    for found in readings {
        // A corner of a large reading may well have a better outer wall than the whole.
        let is_better = |best: &Found| {
            found.cells.enclosure() > best.cells.enclosure()
                && 3 * found.cells.count() > best.cells.count()
                && 3 * size(&found.area) > size(&best.area)
        };
        if best.as_ref().is_none_or(is_better) {
            if found.cells.enclosure() == Enclosure::Whole {
                return Some(found);
            }
            best = Some(found);
        }
    }
    best
}

/// Walls are dark, unless the evidence is better for light ones.
fn with_pair(pixels: &Pixels, Pair { dark, light }: Pair) -> Option<Found> {
    let dark_walls = with_ink(&Ink::new(pixels, dark, light), false);
    let is_settled = |found: &Found| {
        found.cells.enclosure() == Enclosure::Whole
            && !found.cells.openings.is_empty()
            && !found.cropped
            && !found.cells.is_heavy
    };
    if dark_walls.as_ref().is_some_and(is_settled) {
        return dark_walls;
    }
    let light_walls =
        with_ink(&Ink::new(pixels, light, dark), true).filter(|found| is_believable_in_light(&found.cells));
    match (dark_walls, light_walls) {
        (Some(dark), Some(light)) if light_is_better(&dark, &light) => Some(light),
        (dark, light) => most_enclosed(dark.into_iter().chain(light)),
    }
}

/// The walls of a maze, taken as floor, make a maze too. Each rule here tells the true one from that twin.
fn light_is_better(dark: &Found, light: &Found) -> bool {
    if light.cells.thin.is_some() && (dark.cells.is_heavy || dark.cells.thin.is_none()) {
        return light.cells.enclosure() >= dark.cells.enclosure();
    }
    if light.cells.enclosure() < Enclosure::Whole {
        return false;
    }
    if light.area[X].len() < dark.area[X].len() {
        // A dark margin round light walls looks like a closed outer wall round a corridor.
        let is_likelier = !dark.cells.is_connected() || dark.cells.has_ring_road();
        dark.cells.openings.is_empty() && light.cells.is_connected() && is_likelier
    } else {
        // The dark reading had to cut off the very cells that are the light one's openings.
        dark.cropped && light.cells.openings.len() == 2 && light.cells.is_connected()
    }
}

fn with_ink(ink: &Ink, light_walls: bool) -> Option<Found> {
    let (whole, candidates) = (ink.whole(), bounds::candidates(ink));
    let read = |area: &Area, cropped| {
        let cells = read_area(ink, area, light_walls)?;
        let spans = |axis: usize| (cells.size()[axis] as f64 + 0.5) * cells.pitch[axis] > whole[axis].end as f64;
        let cells = Cells { light_walls, fills_picture: spans(X) && spans(Y), ..cells };
        Some(Found { cells, area: area.clone(), cropped })
    };
    let mut tried_whole = false;
    let walled = candidates.iter().filter_map(|bounds| {
        tried_whole |= bounds.area == whole;
        let found = read(&bounds.area, bounds.cropped)?;
        let is_whole_maze = match found.cells.enclosure() {
            Enclosure::Whole => true,
            Enclosure::Broken => !bounds.cropped || found.cells.thin.is_some(),
            // With no outer wall, only the edge of the picture or a frame says where the maze stops.
            Enclosure::None => rim(&bounds.area).iter().all(|side| ink.patch(side).wall > 0.95) || bounds.area == whole,
        };
        (is_whole_maze && ink.has_true_floor(&found.area)).then_some(found)
    });
    let mut found = most_enclosed(walled);
    if found.is_none() && !tried_whole {
        found = read(&whole, false).filter(|_| ink.has_true_floor(&whole));
    }
    found.filter(|found| found.cells.enclosure() > Enclosure::None || !found.cells.has_margin())
}

fn read_area(ink: &Ink, area: &Area, light_walls: bool) -> Option<Cells> {
    let edges = Edges::of(ink, area);
    let longer_side = area[X].len().max(area[Y].len());
    let [narrow_floor, narrow_walls] = [0, 1].map(|side| edges[X].narrow[side].min(edges[Y].narrow[side]));
    if longer_side > TINY && narrow_floor.min(narrow_walls) < 0.25 {
        let scaled =
            lattice_pairs(&edges, area).into_iter().find_map(|pair| read_lattices(ink, area, pair, light_walls));
        if scaled.is_some() {
            return scaled;
        }
    }
    // Every picture agrees with a pixel per cell, so this needs other evidence: corridors of one pixel, and a floor of
    // one shade rather than the many of a photograph.
    if longer_side > 2 * TINY && narrow_floor.min(narrow_walls) < 0.05
        || longer_side > 8 * TINY && !ink.crisp && !ink.is_two_toned(area)
    {
        return None;
    }
    let cells = squares::read(ink, area, [Lattice::PIXELS; 2])?;
    let is_enclosed = cells.enclosure() == Enclosure::Whole;
    let has_even_floor = || {
        let is_small_maze = is_enclosed && longer_side <= 8 * TINY && cells.tints.is_empty() && cells.is_connected();
        4 * cells.open.count() > cells.count() && (is_small_maze || 50 * cells.shaded.count() < cells.open.count())
    };
    let is_two_toned = if ink.is_lossy() { is_enclosed } else { ink.crisp || has_even_floor() };
    (is_two_toned && cells.has_corridors() && (longer_side <= TINY || cells.needs_its_lattice())).then_some(cells)
}

/// Coarse lattices come first. But a few oblong cells are more likely square ones with no wall on some line.
fn lattice_pairs(edges: &[Edges; 2], area: &Area) -> Vec<[Lattice; 2]> {
    let [across, down] = edges.each_ref().map(Edges::lattices);
    let mut pairs: Vec<_> = across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y])).collect();
    pairs.retain(|[x, y]| (0.4..2.5).contains(&(x.pitch / y.pitch)));
    let is_doubtful = |pair: &[Lattice; 2]| {
        [X, Y]
            .into_iter()
            .any(|axis| pair[axis].pitch > 1.4 * pair[1 - axis].pitch && pair[axis].over(&area[axis]).1 < 5)
    };
    let room = |[x, y]: &[Lattice; 2]| x.pitch * y.pitch;
    pairs.sort_by(|a, b| is_doubtful(a).cmp(&is_doubtful(b)).then(room(b).total_cmp(&room(a))));
    pairs
}

/// The squares that a lattice stands for, if its walls are as thick as its corridors or have no thickness of their own.
fn as_squares(ink: &Ink, Lattice { origin, pitch, thickness }: Lattice) -> Option<Lattice> {
    let blur = if ink.crisp { 0.15 } else { 0.55 };
    let (pitch, excess) = match thickness / pitch {
        ..0.22 => (pitch, thickness),
        0.78.. => (pitch, thickness - pitch),
        _ if (-0.035 * pitch - blur..0.1 * pitch + blur).contains(&(thickness - pitch / 2.0)) => {
            (pitch / 2.0, thickness - pitch / 2.0)
        }
        _ => return None,
    };
    (pitch > 1.9).then_some(Lattice { origin: origin + excess / 2.0, pitch, thickness: 0.0 })
}

fn read_lattices(ink: &Ink, area: &Area, lattices: [Lattice; 2], light_walls: bool) -> Option<Cells> {
    let is_maze = |cells: &Cells| cells.has_corridors() && cells.needs_its_lattice();
    let squared = lattices.map(|lattice| as_squares(ink, lattice));
    if let [Some(x), Some(y)] = squared
        && let Some(cells) = squares::read(ink, area, [x, y]).filter(is_maze)
    {
        return Some(cells);
    }
    let is_half_wall = |axis: usize| squared[axis].is_some_and(|squares| squares.pitch < lattices[axis].pitch);
    let thickest = lattices.iter().map(|lattice| lattice.thickness / lattice.pitch).fold(0.0, f64::max);
    if is_half_wall(X) || is_half_wall(Y) || thickest > if light_walls { 0.5 } else { 0.8 } {
        return None;
    }
    // The same pen draws both ways, and a few oblong rooms are more likely a coincidence than a maze.
    let is_lopsided = |axis: usize| {
        let (this, other) = (lattices[axis], lattices[1 - axis]);
        this.thickness > 2.0 * other.thickness + 1.5
            || this.pitch > 1.15 * other.pitch && this.over(&area[axis]).1.min(other.over(&area[1 - axis]).1) < 4
    };
    if is_lopsided(X) || is_lopsided(Y) {
        return None;
    }
    let is_heavy = thickest > 0.5;
    let least = if is_heavy { Enclosure::Whole } else { Enclosure::Broken };
    let cells = thin::read(ink, area, lattices).filter(|cells| cells.enclosure() >= least && is_maze(cells))?;
    // Heavy dark walls in a light margin, taken as floor, are parted by the route, or else run all the way round.
    let is_twin = light_walls && thickest > 0.2 && (!cells.is_connected() || cells.has_free_rim());
    (!is_twin && ink.has_true_walls(area)).then_some(Cells { is_heavy, ..cells })
}
