//! Making a failing input smaller for as long as it fails: its batch, its grids and its numbers.

use std::hash::BuildHasher;
use std::iter::successors;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::case::{COLUMNS, Case, ROWS};
use super::deal::smallest;
use super::definition::Definition;
use super::input::JudgeInput;
use super::solved::{Solved, open_ends};
use crate::model::{Direction, Position};

/// A long input is first tried in this many parts. Few of them fail, which matters when each failure is a time-out.
const PARTS: usize = 16;

/// Above this many cases, changing them one by one would take too many tries.
const FEW: usize = 6;

/// A smaller maze seldom fails with the same steps, so these changes to a limit are tried with it.
const NUDGES: [i64; 6] = [-1, -2, -3, -4, 1, 2];

type Cases = Vec<Arc<Solved>>;

impl JudgeInput {
    /// A smallest input that still `fails`: one from which no case, row, column, wall or step can be taken.
    ///
    /// Every input tried is valid for the problem and has its right answers. The result is the last one for which
    /// `fails` gave true, or else this one. `fails` can break off the work.
    #[must_use]
    pub fn shrink(self, fails: impl FnMut(&Self) -> ControlFlow<(), bool>) -> Self {
        let problem = &*self.problem.clone();
        let mut shrinker =
            Shrinker { problem, tiny: smallest(problem), best: self, fails, tried: FxHashSet::default() };
        let _ = shrinker.run();
        shrinker.best
    }

    /// The first and the second half of the cases, unless a half would be fewer than an input may have.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let (first, second) = self.cases.split_at(self.cases.len() / 2);
        (first.len() >= self.problem.batch[0]).then(|| [first, second].map(|cases| self.with_cases(cases.to_vec())))
    }
}

struct Shrinker<'a, F> {
    problem: &'a Definition,
    tiny: Cases,
    best: JudgeInput,
    fails: F,
    /// Hashes of the inputs.
    tried: FxHashSet<u64>,
}

impl<F: FnMut(&JudgeInput) -> ControlFlow<(), bool>> Shrinker<'_, F> {
    fn run(&mut self) -> ControlFlow<()> {
        while self.keep_a_part()? || self.change_all_cases()? || self.drop_a_part()? || self.change_one_case()? {}
        Continue(())
    }

    /// Takes the first of `candidates` that is smaller and fails.
    fn take_first(&mut self, candidates: impl Iterator<Item = Cases>) -> ControlFlow<(), bool> {
        let (problem, best) = (self.problem, self.best.cases.clone());
        let size = |cases: &Cases| size(problem, cases.iter().map(|solved| &solved.case));
        let is_smaller = |cases: &Cases| cases.len() < best.len() || size(cases) < size(&best);
        for cases in candidates.filter(|cases| cases.len() >= problem.batch[0] && is_smaller(cases)) {
            let hash = FxBuildHasher.hash_one(cases.iter().map(|solved| solved.hash).collect::<Vec<_>>());
            let candidate = self.best.with_cases(cases);
            if self.tried.insert(hash) && (self.fails)(&candidate)? {
                self.best = candidate;
                return Continue(true);
            }
        }
        Continue(false)
    }

    /// Tries the cases of each size and below, since the smallest that fails is wanted; then stretches of the input.
    fn keep_a_part(&mut self) -> ControlFlow<(), bool> {
        let (cases, area) = (self.best.cases.clone(), |solved: &Arc<Solved>| solved.case.cells.len());
        let mut areas: Vec<_> = cases.iter().map(area).collect();
        areas.sort_unstable();
        areas.dedup();
        let up_to = |most| cases.iter().filter(|solved| area(solved) <= most).cloned().collect();
        let stretches = [PARTS, 2].into_iter().flat_map(|parts| cases.chunks(cases.len().div_ceil(parts)));
        self.take_first(areas.into_iter().map(up_to).chain(stretches.map(<[_]>::to_vec)))
    }

    /// Finds the cases that fail only together, such as one that sets a flag and one that sees it.
    fn drop_a_part(&mut self) -> ControlFlow<(), bool> {
        let before = self.best.cases.len();
        let mut length = before;
        while length > 1 {
            length = length.div_ceil(2);
            let mut first = 0;
            while first < self.best.cases.len() {
                let cases = &self.best.cases;
                let rest = [&cases[..first], &cases[cases.len().min(first + length)..]].concat();
                if !self.take_first([rest].into_iter())? {
                    first += length;
                }
            }
        }
        Continue(self.best.cases.len() < before)
    }

    /// For faults that need many cases of any kind, or several of the same size.
    fn change_all_cases(&mut self) -> ControlFlow<(), bool> {
        let (problem, cases) = (self.problem, self.best.cases.clone());
        let all_tiny = self.tiny.clone().into_iter().map(|solved| vec![solved; cases.len()]);
        let all_cut = cuts(problem, &cases[0].case).into_iter().filter(|_| cases.len() <= FEW).filter_map(|cut| {
            cases.iter().map(|solved| Solved::new(problem, without(problem, &solved.case, cut)?).ok()).collect()
        });
        self.take_first(all_tiny.chain(all_cut))
    }

    fn change_one_case(&mut self) -> ControlFlow<(), bool> {
        let (problem, cases, tiny) = (self.problem, &self.best.cases.clone(), self.tiny.clone());
        let changed = |index: usize| {
            let to_beat = size(problem, [&cases[index].case]);
            let smaller = simpler(problem, &cases[index].case).filter(move |case| size(problem, [case]) < to_beat);
            let solved = tiny.iter().cloned().chain(smaller.filter_map(|case| Solved::new(problem, case).ok()));
            solved.map(move |solved| [&cases[..index], &[solved], &cases[index + 1..]].concat())
        };
        self.take_first((0..cases.len()).filter(|_| cases.len() <= FEW).flat_map(changed))
    }
}

/// In order of weight: the cases, their cells, their numbers, what is not floor, and how far apart the single marks are.
/// Each change lowers it, so shrinking ends.
fn size<'a>(problem: &Definition, cases: impl IntoIterator<Item = &'a Case>) -> [u128; 5] {
    let (floor, mut size) = (problem.floor(), [0; 5]);
    let rank = |symbol| {
        if Some(symbol) == floor { 0 } else { 1 + problem.cells.iter().take_while(|&&it| it != symbol).count() }
    };
    for case in cases {
        let above_least =
            |number: usize| u128::from(case.numbers[number].abs_diff(problem.range(number, &case.numbers)[0]));
        let marks: Vec<Position> = single_marks(problem, case).map(|cell| case.position(cell)).collect();
        let apart = |pair: &[Position]| pair[0].row.abs_diff(pair[1].row) + pair[0].column.abs_diff(pair[1].column);
        let own = [
            1,
            case.cells.len() as u128,
            (COLUMNS + 1..case.numbers.len()).map(above_least).sum(),
            case.cells.iter().map(|&symbol| rank(symbol) as u128).sum(),
            marks.windows(2).map(apart).sum::<usize>() as u128,
        ];
        size = std::array::from_fn(|index| size[index] + own[index]);
    }
    size
}

/// The cells of the marks that must stay: those that stand once, and the first of a start or a goal.
fn single_marks<'a>(problem: &'a Definition, case: &'a Case) -> impl Iterator<Item = usize> + 'a {
    let of_ends = problem.question.marks.iter().flatten().filter(|mark| !problem.once.contains(mark));
    problem.once.iter().chain(of_ends).filter_map(|&mark| case.cells_of(mark).next())
}

/// Changes to one case, the boldest first. Not all are valid, or smaller.
fn simpler<'a>(problem: &'a Definition, case: &'a Case) -> impl Iterator<Item = Case> + 'a {
    let nudged = move |case: Case| {
        let changes = problem.limits().into_iter().flat_map(|number| NUDGES.map(|by| (number, by)));
        changes.map(move |(number, by)| case.with_number(number, case.numbers[number].saturating_add(by)))
    };
    let cut = move |cut| without(problem, case, cut);
    let thin_cuts = cuts(problem, case).into_iter().filter(|cut| cut.widths[ROWS].max(cut.widths[COLUMNS]) == 1);
    let lowered = (COLUMNS + 1..case.numbers.len()).flat_map(move |number| {
        let ([least, _], value) = (problem.range(number, &case.numbers), case.numbers[number]);
        let near_least = (least..value).take(12);
        let nearer = successors(Some(value.saturating_sub(least) / 2), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
        near_least.chain(nearer.map(move |gap| value - gap)).map(move |value| {
            let mut case = case.with_number(number, value);
            if !problem.walled_ends {
                open_ends(problem, &mut case);
            }
            case
        })
    });
    let moved = move || moved_marks(problem, case);
    (cuts(problem, case).into_iter().filter_map(cut))
        .chain(thin_cuts.filter_map(cut).flat_map(nudged))
        .chain(lowered)
        .chain(plainer(problem, case))
        .chain(moved())
        .chain(moved().flat_map(nudged))
}

/// Rows and columns to take out of a grid: for each axis, the first and how many.
#[derive(Clone, Copy)]
struct Cut {
    firsts: [usize; 2],
    widths: [usize; 2],
}

fn cuts(problem: &Definition, case: &Case) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for (axis, side) in
        [case.rows(), case.columns()].into_iter().enumerate().take(if problem.is_square { 1 } else { 2 })
    {
        for width in successors(Some(side / 2), |width| Some(width / 2)).take_while(|&width| width > 0) {
            let last = side - width;
            for first in (0..last).step_by(width).chain([last]) {
                if problem.is_square {
                    let pairs = [[first, first], [first, 0], [0, first], [first, last], [last, first]];
                    cuts.extend(pairs.map(|firsts| Cut { firsts, widths: [width; 2] }));
                } else {
                    cuts.push(Cut {
                        firsts: [first; 2],
                        widths: [ROWS, COLUMNS].map(|it| width * usize::from(it == axis)),
                    });
                }
            }
        }
    }
    cuts.sort_by_key(|cut| std::cmp::Reverse(cut.widths[ROWS] * case.columns() + cut.widths[COLUMNS] * case.rows()));
    cuts
}

/// A mark or a position that is cut out moves to the nearest cell that stays.
fn without(problem: &Definition, case: &Case, Cut { firsts, widths }: Cut) -> Option<Case> {
    let sides = [case.rows(), case.columns()];
    let left = [ROWS, COLUMNS].map(|axis| sides[axis].saturating_sub(widths[axis]));
    if left.contains(&0) || (0..2).any(|axis| widths[axis] > 0 && firsts[axis] > left[axis]) {
        return None;
    }
    let old = |axis: usize, new: usize| if new < firsts[axis] { new } else { new + widths[axis] };
    let new = |axis: usize, old: usize| {
        let kept = if old < firsts[axis] { old } else { old.saturating_sub(widths[axis]).max(firsts[axis]) };
        kept.min(left[axis] - 1)
    };
    let mut wanted = case.numbers.clone();
    wanted[ROWS..=COLUMNS].copy_from_slice(&left.map(|side| side as i64));
    for it in problem.coordinates() {
        wanted[it.number] = new(it.axis, (case.numbers[it.number] + it.offset).max(0) as usize) as i64 - it.offset;
    }
    let numbers = problem.numbers(|number, _, _| wanted[number]).filter(|numbers| numbers[..2] == wanted[..2])?;
    let symbol = |cell: usize| case.cells[old(ROWS, cell / left[1]) * sides[1] + old(COLUMNS, cell % left[1])];
    let mut cut = Case { numbers, cells: (0..left[0] * left[1]).map(symbol).collect() };

    for (mark, was) in single_marks(problem, case).map(|cell| (case.cells[cell], case.position(cell))) {
        if !cut.cells.contains(&mark) {
            let (taken, [row, column]) =
                (Vec::from_iter(single_marks(problem, &cut)), [new(0, was.row), new(1, was.column)]);
            let distance = |&cell: &usize| (cell / left[1]).abs_diff(row) + (cell % left[1]).abs_diff(column);
            let nearest = (0..cut.cells.len()).filter(|cell| !taken.contains(cell)).min_by_key(distance)?;
            cut.cells[nearest] = mark;
        }
    }
    if !problem.walled_ends {
        open_ends(problem, &mut cut);
    }
    Some(cut)
}

/// Makes floor of all other cells, then of halves of them, and so on down to single ones; then tries each as a symbol
/// that the file lists earlier.
fn plainer<'a>(problem: &'a Definition, case: &'a Case) -> impl Iterator<Item = Case> + 'a {
    let (floor, marks) = (problem.floor(), Vec::from_iter(single_marks(problem, case)));
    let others: Arc<[usize]> =
        (0..case.cells.len()).filter(|cell| Some(case.cells[*cell]) != floor && !marks.contains(cell)).collect();
    let with = move |cells: &[usize], symbol| {
        let mut case = case.clone();
        cells.iter().for_each(|&cell| case.cells[cell] = symbol);
        case
    };
    let (count, chosen) = (others.len(), others.clone());
    let lengths = successors(Some(count), |length| Some(length / 2)).take_while(|&length| length > 0);
    let parts =
        lengths.flat_map(move |length| (0..count).step_by(length).map(move |first| first..count.min(first + length)));
    let earlier = (0..count).flat_map(move |index| {
        let cell = others[index];
        let symbols = problem.cells.iter().take_while(move |&&symbol| symbol != case.cells[cell]).take(8);
        symbols.map(move |&symbol| with(&[cell], symbol))
    });
    parts.filter_map(move |part| Some(with(&chosen[part], floor?))).chain(earlier)
}

/// A mark a step further on, which can make room for a cut.
fn moved_marks<'a>(problem: &'a Definition, case: &'a Case) -> impl Iterator<Item = Case> + 'a {
    let steps = single_marks(problem, case).flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
    steps.filter_map(|(cell, side)| {
        let mut moved = case.clone();
        moved.cells.swap(cell, case.cell(case.position(cell).moved(side))?);
        Some(moved)
    })
}
