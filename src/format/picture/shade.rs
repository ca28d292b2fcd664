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

fn by_ends(dark: &Cells, light: &Cells) -> Option<bool> {
    let [is_dark_walled, is_light_walled] = [dark, light]
        .map(|cells| cells.enclosure() >= if cells.fills_picture { Enclosure::Broken } else { Enclosure::Whole });
    // Of two outer walls, one within the other, the outer is a margin if the inner holds a maze with posts.
    if is_light_walled && light.has_posts() && light.is_connected() && !(light.fills_picture && dark.has_posts()) {
        return (!is_dark_walled || !light.fills_picture).then_some(true);
    }
    let joins_ends = dark.has_joined_tints();
    if is_dark_walled && (joins_ends || !is_light_walled && is_roomy(dark)) || dark.has_posts() {
        return Some(false);
    }
    let suits_light =
        !joins_ends || is_light_walled || light.has_posts() || light.is_connected() && !dark.is_connected();
    if !suits_light || !light.has_joined_tints() {
        return Some(false);
    }
    (!joins_ends && !is_dark_walled && is_light_maze(light)).then_some(true)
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
