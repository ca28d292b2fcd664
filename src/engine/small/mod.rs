//! Exact steps on mazes of up to 8x8, with a word for each set of cells.
//!
//! The tests run from cheap to dear, and nearly every case ends before the last: counting, a shortest route pushed out
//! to the length, the usable cells, a largest cover with its loops spliced in, and a complete search.

mod bits;
mod cover;
mod prune;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use cover::Layers;

use crate::model::{Board, Links, Proof, Stop};

/// A route of exactly `steps` steps, or why there is none. `go_on` is asked now and then during a long search.
#[inline(always)]
pub(crate) fn exact(
    board: &Board,
    steps: u64,
    layers: &mut Layers,
    go_on: &mut dyn FnMut() -> Result<(), Stop>,
) -> Result<Result<Links, Proof>, Stop> {
    if board.start == board.goal {
        return Ok(if steps == 0 { Ok(Links::default()) } else { Err(Proof::TooFewCells { cells: 1 }) });
    }
    let (cells, remainder) = (board.open.count_ones().into(), u64::from((board.ends() & bits::BLACK).count_ones() % 2));
    if steps >= cells {
        return Ok(Err(Proof::TooFewCells { cells }));
    }
    if steps % 2 != remainder {
        return Ok(Err(Proof::Residue { modulus: 2, remainder }));
    }
    let steps = steps as u32;
    if board.colour_bound() < steps {
        return Ok(Err(Proof::Colours { bound: board.colour_bound().into() }));
    }

    let Some(mut cover) = layers.walk(board.links, board.links, board.start, board.goal) else {
        return Ok(Err(Proof::Unreachable));
    };
    if cover.count() > steps {
        return Ok(Err(Proof::TooShort { shortest: cover.count().into() }));
    }
    if board.push_out(&mut cover, steps) {
        return Ok(Ok(cover));
    }

    let mut board = *board;
    board.keep(board.links.flood(cover.touched()));
    board.keep_block();
    if board.colour_bound() < steps {
        return Ok(Err(Proof::Colours { bound: board.colour_bound().into() }));
    }
    if !board.enlarge(&mut cover, steps, layers) {
        return Ok(Err(Proof::Flow { bound: cover.count().into() }));
    }
    if let Some(route) = board.mend(&mut cover, layers) {
        return Ok(Ok(route));
    }
    Ok(search::route(board, cover, steps, layers, go_on)?.ok_or(Proof::Exhausted { steps: steps.into() }))
}
