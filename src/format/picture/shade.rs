//! Whether the walls of a maze of whole squares are dark or light. Taken as floor, the walls make a twin maze.

use super::cells::{Cells, Enclosure};

/// Of a reading with dark walls and one with light walls, keeps what the picture does not speak against.
pub fn weigh(mut readings: Vec<Cells>) -> Vec<Cells> {
    if let [dark, light] = &readings[..]
        && let Some(is_light) = if dark.tints.len() > 1 { by_ends(dark, light) } else { by_outer_wall(dark, light) }
    {
        readings.remove(usize::from(!is_light));
    }
    readings
}

/// A light outer wall counts for less than a dark one, since it may be a margin.
fn by_outer_wall(dark: &Cells, light: &Cells) -> Option<bool> {
    if dark.enclosure() > Enclosure::None && (is_roomy(dark) || dark.is_connected()) {
        Some(false)
    } else {
        is_light_maze(light).then_some(true)
    }
}

/// How well a reading suits the coloured ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Parted,
    Joined,
    /// Also, nearly all of the floor hangs together.
    Whole,
}

/// Convention lets dark win a tie, while light needs an outer wall and the better fit.
fn by_ends(dark: &Cells, light: &Cells) -> Option<bool> {
    let [dark_fit, light_fit] = [dark, light].map(|cells| match cells.has_joined_tints() {
        true if cells.is_connected() => Fit::Whole,
        true => Fit::Joined,
        false => Fit::Parted,
    });
    // The twin of a maze without an outer wall has one with a few gaps, and a floor in pieces.
    let is_walled = |cells: &Cells, fit| match cells.enclosure() {
        Enclosure::Broken => fit == Fit::Whole && cells.fills_picture,
        enclosure => enclosure == Enclosure::Whole,
    };
    // Gaps in a wall serve no purpose where colour marks the ends, but a road round a maze may well be blocked.
    let has_gaps = |cells: &Cells| cells.openings.iter().any(|at| !cells.tints.contains_key(at));
    let is_light_wider = light.open.count() > dark.open.count();
    let is_dark = dark_fit > light_fit || dark_fit == light_fit && (dark_fit == Fit::Whole || !is_light_wider);
    match [is_walled(dark, dark_fit), is_walled(light, light_fit)] {
        [true, false] => (is_dark || is_roomy(dark) || dark_fit > Fit::Parted).then_some(false),
        [false, false] => is_dark.then_some(false),
        [false, true] => {
            let is_likelier = light_fit > dark_fit && is_light_wider
                || light_fit == Fit::Whole && (is_light_wider || light.has_posts());
            (is_likelier && !has_gaps(light) && is_believable_in_light(light)).then_some(true)
        }
        // One outer wall lies within the other. Either the outer is a margin, or the inner is a road round the maze.
        [true, true] if dark.fills_picture => match light.has_posts() && light.is_connected() {
            true => Some(true),
            // Pillars in a hall are rooms without doors to the twin.
            false if light.has_posts() => (dark_fit == Fit::Whole && !is_believable_in_light(light)).then_some(false),
            false => (dark_fit == Fit::Whole || !is_roomy(light)).then_some(false),
        },
        [true, true] => {
            let has_wide_margin =
                dark.open.rows() + 4 <= light.open.rows() && dark.open.columns() + 4 <= light.open.columns();
            let is_sound = !has_gaps(dark) && (dark.has_posts() || dark_fit >= light_fit.max(Fit::Joined));
            (has_wide_margin || is_sound || dark_fit > light_fit).then_some(false)
        }
    }
}

fn is_roomy(cells: &Cells) -> bool {
    3 * cells.open.count() > cells.count()
}

fn is_light_maze(cells: &Cells) -> bool {
    cells.enclosure() == Enclosure::Whole && is_believable_in_light(cells) && cells.is_connected()
}

/// The floor of any open grid with a few dark squares could be called a light wall, so ask for more than that.
pub fn is_believable_in_light(cells: &Cells) -> bool {
    let inside = cells.size().map(|count| count.saturating_sub(2) as u64);
    let is_roomy = inside[0].min(inside[1]) >= 3 && 100 * cells.open.count() >= 45 * inside[0] * inside[1];
    match cells.enclosure() {
        _ if cells.thin.is_some() => true,
        _ if 10 * cells.shaded.count() > cells.count() => false,
        // A ring road would be a dark outer wall inside a light margin.
        Enclosure::Whole => is_roomy && !cells.has_ring_road(),
        Enclosure::Broken => is_roomy && cells.is_connected(),
        Enclosure::None => false,
    }
}
