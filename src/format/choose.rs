//! Takes the only plausible candidate, or refuses and lists them.
//!
//! The hard case is two symbols of which either may be the wall. One reading then often has an outer wall, and the
//! other is an open field with a free rim. The border counts as wall only if the floor inside looks like a maze's.

use std::cmp::Reverse;

use super::candidate::{self, Basis, Candidate};
use super::ends::{self, Ends, Source};
use super::error::{ReadError, ReadErrorKind};
use super::settings::{Options, Setting};

/// Round so many cells, no outer wall is there by chance, and their floor is not traced.
const VAST: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Implausible,
    /// Unlikely, but not to be ruled out.
    Conceivable,
    Plausible,
    /// So much like a maze that it does not matter what else the input might be.
    Convincing,
}

struct Contender {
    maze: Candidate,
    ends: Result<Ends, ReadError>,
    /// The cells of the border that are open.
    gaps: u64,
    is_walled: bool,
}

pub(super) fn choose(mut candidates: Vec<Candidate>, options: &Options) -> Result<(Candidate, Ends), ReadError> {
    let mut refusal = None;
    candidates.retain_mut(|maze| maze.left_out.take().map(|error| refusal.get_or_insert(error)).is_none());
    if let Some([first, second]) = candidates
        .array_windows()
        .find(|[a, b]| !a.lines.contains(b.lines.start()) && !b.lines.contains(a.lines.start()))
    {
        let [first, second] =
            [first, second].map(|maze| format!("a {} from line {}", maze.format.noun(), maze.lines.start()));
        return Err(
            ReadErrorKind::Ambiguous.error(format_args!("there is {first}, and {second}: keep one maze in a file"))
        );
    }
    let proposed = candidates.len();
    if proposed > 1 {
        candidates.retain(|maze| options.ends().all(|at| maze.open.get(at) || !maze.open.contains(at)));
    }
    let is_decided = |maze: &Candidate| match maze.basis {
        Basis::Convention => true,
        Basis::Guess(_) => candidates.len() == 1 && proposed > 1,
        Basis::Coincidence(_) => false,
    };
    let (mut maze, ends, why) = match candidates.iter().position(is_decided) {
        Some(index) => {
            let mut maze = candidates.swap_remove(index);
            let ends = ends::settle(&mut maze, options);
            (maze, ends, ", as the given ends must be floor")
        }
        None if candidates.is_empty() => {
            let message = "whichever is the wall, one of the given ends is in it";
            return Err(refusal.unwrap_or_else(|| ReadErrorKind::Ends.error(message)));
        }
        None => match by_shape(candidates, options)? {
            Contender { maze, ends, is_walled: true, .. } => (maze, ends, ", as it forms the border"),
            Contender { maze, ends: Ok(ends), .. } if ends.sources.contains(&Source::Corner) => {
                (maze, Ok(ends), ", as the ends in the corners must be floor")
            }
            Contender { maze, ends, .. } => (maze, ends, ", as it makes no corridors"),
        },
    };
    if let (Basis::Guess(_), Some(note)) = (&maze.basis, maze.notes.first_mut()) {
        *note += why;
    }
    Ok((maze, ends?))
}

fn by_shape(candidates: Vec<Candidate>, options: &Options) -> Result<Contender, ReadError> {
    let has_unread_ends = candidates.iter().all(|maze| maze.unread_ends.is_some());
    let mut all: Vec<Contender> = candidates.into_iter().map(|maze| Contender::new(maze, options)).collect();
    let any_is_walled = all.iter().any(|one| one.is_walled);
    let standing = |one: &Contender| if one.is_walled { one.as_maze() } else { one.as_field(any_is_walled) };
    let mut ranking: Vec<(Standing, usize)> = all.iter().map(standing).zip(0..).collect();
    ranking.sort_by_key(|&(standing, _)| Reverse(standing));
    let ((best, index), second) = (ranking[0], ranking.get(1).map_or(Standing::Implausible, |rank| rank.0));
    // An outer wall is evidence of its own. An open field wins only where nothing else can be.
    let wins = if all[index].is_walled { best >= Standing::Plausible } else { second == Standing::Implausible };
    if wins && best > second && all.iter().all(|one| matches!(one.maze.basis, Basis::Guess(_))) {
        return Ok(all.swap_remove(index));
    }

    let lack_ends = all.iter().all(|one| one.ends.is_err());
    let mut choices = Vec::new();
    for Contender { maze, ends, .. } in all {
        match (ends, maze.basis) {
            (Err(error), _) if has_unread_ends && lack_ends => return Err(error),
            (_, Basis::Guess(choice) | Basis::Coincidence(choice)) => choices.push(choice),
            _ => {}
        }
    }
    let readings: Vec<&str> = choices.iter().map(|choice| choice.description()).collect();
    let error = ReadErrorKind::Ambiguous.error(format_args!("nothing tells whether {}", readings.join(", or ")));
    Err(error.offering(choices).wanting(if lack_ends { &[Setting::Start, Setting::Goal] } else { &[] }))
}

impl Contender {
    fn new(mut maze: Candidate, options: &Options) -> Self {
        let (rows, columns) = (maze.open.rows(), maze.open.columns());
        let gaps = candidate::border(rows, columns).filter(|&at| maze.open.get(at)).count();
        // A large maze may have wide openings, or many.
        let is_walled =
            rows.min(columns) >= 3 && gaps <= 2 || rows.min(columns) >= 7 && 5 * gaps <= 2 * (rows + columns - 2);
        Self { ends: ends::settle(&mut maze, options), maze, gaps: gaps as u64, is_walled }
    }

    fn has_route(&self) -> bool {
        self.ends.as_ref().is_ok_and(|ends| {
            let mut unseen = self.maze.open.clone();
            candidate::take_piece(&mut unseen, None, ends.starts[0]);
            !ends.sources.contains(&Source::Free) && ends.goals.iter().any(|&goal| !unseen.get(goal))
        })
    }

    fn ends_from(&self, source: Source) -> u64 {
        self.ends.as_ref().map_or(0, |ends| ends.sources.iter().filter(|&&other| other == source).count() as u64)
    }

    /// Without an outer wall, all that speaks for a reading is floor in the corners, or a rival that fails.
    fn as_field(&self, has_walled_rival: bool) -> Standing {
        let (open, is_cornered) = (&self.maze.open, self.ends_from(Source::Corner) > 0);
        let cells = (open.rows() * open.columns()) as u64;
        if cells == 1 || !is_cornered && !has_walled_rival {
            return Standing::Implausible;
        }
        let is_roomy = is_cornered && 2 * open.count() >= cells;
        if is_roomy && (!has_walled_rival || cells > VAST) || self.has_route() {
            Standing::Plausible
        } else if is_roomy {
            Standing::Conceivable
        } else {
            Standing::Implausible
        }
    }

    /// Corridors take about half of the inside, and hang together. The obstacles of a field are few and scattered.
    fn as_maze(&self) -> Standing {
        let open = &self.maze.open;
        let [rows, columns] = [open.rows(), open.columns()].map(|side| side as u64 - 2);
        let (inside, floor) = (rows * columns, open.count());
        let within = floor - self.gaps;
        let (is_marked, has_few_gaps) = (self.ends_from(Source::Mark) > 0, self.gaps <= 2);
        let fills = |percent: u64| 100 * within >= percent * inside;
        let is_roomy = fills(45) && within >= 2 + self.ends_from(Source::Mark).saturating_sub(self.gaps);
        if inside > VAST && is_roomy {
            return Standing::Convincing;
        }
        let mut unseen = open.clone();
        let pieces = open.positions().map(|first| candidate::take_piece(&mut unseen, None, first));
        let (count, largest) =
            pieces.fold((0, 0), |(count, largest), size| (count + u64::from(size > 0), size.max(largest)));
        let (is_whole, has_route) = (10 * largest >= 9 * floor, self.has_route());
        // A gap in a corner leads nowhere, so it is no opening.
        let corners =
            [0, open.rows() - 1].map(|row| [0, open.columns() - 1].map(|column| open.get((row, column).into())));
        let is_proper = is_roomy && (has_route || corners == [[false; 2]; 2]);
        // A maze that is blocked somewhere falls into a few large pieces.
        let is_blocked = rows.min(columns) >= 5
            && if self.gaps == 0 { 2 * largest >= floor } else { has_few_gaps && 5 * count <= floor };
        let encloses_marks = is_marked && has_few_gaps;
        let is_convincing = match inside {
            20.. => is_whole || has_route || is_blocked || encloses_marks && (fills(55) || 4 * largest >= floor),
            _ => has_route && is_marked,
        };
        // One straight line is more likely a wall across a field.
        let is_winding = has_route && within > rows.max(columns);
        let is_dungeon = fills(25) && (is_marked || within >= 12 && (is_whole || self.gaps == 2 && 8 * count <= floor));
        if is_proper && is_convincing {
            Standing::Convincing
        } else if is_proper && (is_winding || encloses_marks) {
            Standing::Plausible
        } else if has_route || is_dungeon || is_roomy && is_whole && within >= 5 {
            Standing::Conceivable
        } else {
            Standing::Implausible
        }
    }
}
