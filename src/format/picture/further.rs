//! Cells that are filled with a further colour: neither the walls', nor the floor's, nor an end's. They may be water or
//! a highlight, so unless they are plainly a route or a flood, both readings are proposed.

use std::collections::BTreeSet;

use super::cells::Cells;
use super::marks::{self, Stain};
use super::palette::distance;
use crate::format::candidate::{Basis, Candidate, take_piece};
use crate::format::settings::{Choice, Coloured, Options, Setting};
use crate::model::Position;

pub fn settle(mut maze: Candidate, cells: &Cells, options: &Options) -> Vec<Candidate> {
    // Of many marks, those that an option overrules are just coloured cells.
    let marked = [(&maze.starts, options.starts.first()), (&maze.goals, options.goals.first())]
        .map(|(marks, given)| if marks.len() > 1 && given.is_some() { &[][..] } else { marks });
    let named: BTreeSet<_> = marked.concat().into_iter().chain(options.ends()).collect();
    let mut stains = marks::stains(cells);
    stains.retain(|stain| stain.is_filled(cells) && !stain.cells.iter().all(|at| named.contains(at)));
    let further = || stains.iter().flat_map(|stain| &stain.cells).filter(|at| !named.contains(at));

    if options.coloured == Some(Coloured::Wall) {
        further().for_each(|&at| maze.open.set(at, false));
        maze.openings.iter_mut().for_each(|openings| openings.retain(|&at| maze.open.get(at)));
    } else if options.coloured == Some(Coloured::Floor) {
        cells.shaded.positions().for_each(|at| maze.open.set(at, true));
        maze.notes.retain(|note| note != marks::SHADES_ARE_WALL);
    } else if !stains.is_empty() {
        let [columns, rows] = cells.size();
        let unmarked = match cells.openings[..] {
            [first, last] => [first, last],
            _ => [Position::new(0, 0), Position::new(rows - 1, columns - 1)],
        };
        let ends: Vec<_> = named.iter().copied().chain(unmarked).collect();
        let start = options.starts.first().or(maze.starts.first()).copied().unwrap_or(unmarked[0]);
        let mut unreached = cells.open.clone();
        ends.iter().for_each(|&end| _ = take_piece(&mut unreached, cells.thin.as_ref(), end));
        let matters = |stain: &Stain| options.rules.has_free_start() || !unreached.get(stain.cells[0]);
        if !stains.iter().any(|stain| is_flood(cells, stain, start))
            && stains.iter().any(|stain| matters(stain) && !is_route(cells, stain, &ends))
        {
            let reading = |coloured: Coloured| {
                let choice = Choice::new(
                    format_args!("the coloured cells are {}", coloured.name()),
                    Setting::Coloured,
                    coloured.name(),
                );
                Candidate { basis: Basis::Coincidence(choice), ..marks::candidate(&mut cells.clone(), Vec::new()) }
            };
            return vec![reading(Coloured::Wall), reading(Coloured::Floor)];
        }
    }
    if !stains.is_empty() || maze.goals.is_empty() && !cells.tints.is_empty() {
        maze.notes.push(format!("other colours are {}", options.coloured.unwrap_or(Coloured::Floor).name()));
    }
    vec![maze]
}

/// A line without branches from one end to another.
fn is_route(cells: &Cells, stain: &Stain, ends: &[Position]) -> bool {
    let line: BTreeSet<_> = stain.cells.iter().copied().collect();
    let beside =
        |tip: Position| ends.iter().filter(move |&&end| end == tip || cells.neighbours(tip).any(|next| next == end));
    let tips = cells.ends_of_line(line.iter().copied(), |at| line.contains(&at));
    tips.is_some_and(|[first, last]| beside(first).any(|one| beside(last).any(|other| one != other)))
}

/// Colour over much of the maze that changes by degrees, as in a map of distances, or that spreads from the start.
fn is_flood(cells: &Cells, stain: &Stain, start: Position) -> bool {
    let colour = |at: &Position| cells.tints[at].0;
    let is_graded = || stain.cells.iter().any(|at| distance(colour(at), colour(&stain.cells[0])) > 60.0);
    let holds_start = || cells.neighbours(start).map(|next| stain.cells.contains(&next)).min() == Some(true);
    8 * stain.cells.len() > cells.tints.len() && cells.is_flooded() && (is_graded() || holds_start())
}
