//! The one colour bound. A route alternates between the colours of a chessboard, so the colour of its start and the
//! parity of its steps say how many cells of each it has: at least the required ones, and at most those that there are.

use crate::graph::{Blocks, NONE, Window};
use crate::instance::{Colouring, Instance};
use crate::model::Conflict;

/// The steps of that `parity` that a path can have. Its cells after the first are counted as those of the other colour
/// than the first, and those of the same. The window is empty if there is no such path.
#[inline]
pub(crate) fn alternating(usable: [u32; 2], required: [u32; 2], parity: u32) -> Window {
    let steps = |others: u32| (2 * u64::from(others)).checked_sub(parity.into());
    let (least, most) = (steps(required[0].max(required[1] + parity)), steps(usable[0].min(usable[1] + parity)));
    least.zip(most).map_or(Window::EMPTY, |(least, most)| Window { least, most })
}

/// A window that holds the steps of every route, and whether they share a parity.
pub(super) fn steps(instance: &Instance, blocks: &Blocks) -> Result<(Window, bool), Conflict> {
    if let Some(&(cell, steps)) = instance.timed.last().filter(|&&(_, steps)| steps >= instance.cells().into()) {
        return Err(Conflict::LateStep { cell: instance.position(cell), steps, cells: instance.cells() });
    }
    let fewest = if instance.is_loop { 3 } else { instance.timed.last().map_or(0, |&(_, steps)| steps) };
    let Some(colours) = instance.colouring() else {
        let least = instance.required_cells.saturating_sub(u32::from(!instance.is_loop));
        return Ok((Window { least: fewest.max(least.into()), most: instance.steps_through_all() }, false));
    };
    // For each block of a chain, or else for all together: the cells of each colour, and the required ones.
    let mut counts = vec![[[0u32; 2]; 2]; blocks.cut_vertices.len().max(2) - 1];
    let mut whole = [[0u32; 2]; 2];
    for cell in 0..instance.cells() {
        let block = if counts.len() > 1 { blocks.block_of[cell as usize] as usize } else { 0 };
        for (kind, amount) in [1, u32::from(instance.is_required(cell))].into_iter().enumerate() {
            whole[kind][colours.of(cell)] += amount;
            counts[block][kind][colours.of(cell)] += if cell == instance.start { 0 } else { amount };
        }
    }
    let windows = [0, 1].map(|parity| {
        let cases = (0..2).map(|first| case(instance, colours, whole, first, parity));
        let hull = cases.filter(|window| !window.is_empty()).fold(Window::EMPTY, Window::hull);
        hull.within(Window::from(fewest + (fewest + u64::from(parity)) % 2))
    });
    let mut steps = windows.into_iter().filter(|window| !window.is_empty()).fold(Window::EMPTY, Window::hull);
    if steps.is_empty() && whole[0] == whole[1] {
        return Err(Conflict::Colours { cells: whole[0], is_loop: instance.is_loop });
    }
    // The same holds in each block of the chain.
    let in_block = |(&[usable, required], gates): (&[[u32; 2]; 2], &[u32])| {
        let (own, last) = (colours.of(gates[0]), colours.of(gates[1]));
        let turned = |cells: [u32; 2]| [cells[1 - own], cells[own]];
        Some(alternating(turned(usable), turned(required), u32::from(own != last))).filter(|steps| !steps.is_empty())
    };
    if counts.len() > 1 {
        let add = |sum: Window, own: Option<Window>| {
            Some(Window { least: sum.least + own?.least, most: sum.most + own?.most })
        };
        let sum = counts.iter().zip(blocks.cut_vertices.windows(2)).map(in_block).try_fold(Window::only(0), add);
        steps = steps.within(sum.unwrap_or(Window::EMPTY));
    }
    if steps.is_empty() { Err(Conflict::ColourRunsOut) } else { Ok((steps, windows.iter().any(|own| own.is_empty()))) }
}

/// The steps of the routes that begin on the colour `first` and have that `parity`.
fn case(
    instance: &Instance,
    colours: Colouring,
    [usable, required]: [[u32; 2]; 2],
    first: usize,
    parity: u32,
) -> Window {
    let known =
        [(instance.start, 0), (instance.goal, parity.into())].into_iter().chain(instance.timed.first().copied());
    let fits = |(cell, steps): (u32, u64)| cell == NONE || colours.of(cell) == (first + steps as usize) % 2;
    if !known.into_iter().all(fits) || usable[first] == 0 || instance.is_loop && parity == 1 {
        return Window::EMPTY;
    }
    // A loop enters its first cell too.
    let later = |cells: [u32; 2]| [cells[1 - first], cells[first].saturating_sub(u32::from(!instance.is_loop))];
    alternating(later(usable), later(required), parity)
}
