//! Numberlink and Flow: the puzzle, its solutions, and their checker, which shares no code with the engines.

use std::collections::HashMap;
use std::fmt;

use super::{Direction, LineFault, Maze, Plane, Position, Proof, Reason};

/// A board on which each two equal labels are to be joined by a line. Lines move up, down, left or right, and share no
/// cell; they may run beside themselves. In *Flow*, no cell may stay empty.
///
/// ```
/// use mazewalk::{Maze, Numberlink, Solver};
///
/// let puzzle = Numberlink::new(&Maze::new(2, 3)?, [("A", (0, 0), (1, 0)), ("B", (0, 2), (1, 2))])?;
/// assert_eq!(Solver::new().count_lines(&puzzle).yes(), Some(3.into()));
/// assert_eq!(Solver::new().count_lines(&puzzle.flow()).yes(), Some(2.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numberlink {
    /// Its ends are those of the first pair.
    floor: Maze,
    pairs: Vec<(String, [Position; 2])>,
    is_flow: bool,
}

impl Numberlink {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 128;

    /// The most characters of a label.
    pub const MAX_LABEL: usize = 12;

    /// The puzzle with these pairs, among the walls of a maze, whose ends and rules do not count.
    ///
    /// # Errors
    ///
    /// If there is no pair, two have one label or share a cell, an end is no open cell, or the board is too large or has thin walls. A
    /// label is letters and digits that do not begin with 0, or one sign such as `*` or `@`.
    pub fn new<L: Into<String>, P: Into<Position>>(
        walls: &Maze,
        pairs: impl IntoIterator<Item = (L, P, P)>,
    ) -> Result<Self, NumberlinkError> {
        let refuse = |message: String| Err(NumberlinkError(message));
        let (rows, columns, most) = (walls.rows(), walls.columns(), Self::MAX_SIDE);
        if rows.max(columns) > most {
            return refuse(format!("a board of {rows}x{columns} is too large: the limit is {most} on a side"));
        } else if walls.has_thin_walls() {
            return refuse("a board of Numberlink or Flow has no thin walls".to_owned());
        }
        let in_order = |a: Position, b: Position| [a.min(b), a.max(b)];
        let pairs = pairs.into_iter().map(|(label, a, b)| (label.into(), in_order(a.into(), b.into())));
        let mut pairs: Vec<(String, [Position; 2])> = pairs.collect();
        pairs.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let mut taken = Plane::empty(rows, columns);
        for (index, (label, ends)) in pairs.iter().enumerate() {
            if !Self::is_label(label) {
                let most = Self::MAX_LABEL;
                return refuse(format!("{label:?} is no label: that is up to {most} letters and digits, or one sign"));
            } else if index > 0 && pairs[index - 1].0 == *label {
                return refuse(format!("two pairs have the label {label}"));
            }
            for &at in ends {
                if !walls.is_open(at) {
                    return refuse(format!("the label {label} is at {at}, which is no open cell"));
                } else if taken.get(at) {
                    return refuse(format!("the label {label} is at {at}, which has one already"));
                }
                taken.set(at, true);
            }
        }
        let Some(&(_, [start, goal])) = pairs.first() else { return refuse("there is no pair to join".to_owned()) };
        let floor = Maze::from_planes(walls.open().clone(), None, start, goal);
        Ok(Self { floor: floor.expect("the ends are open cells"), pairs, is_flow: false })
    }

    /// Whether a word can be written as a label, and reads back as one.
    pub(crate) fn is_label(word: &str) -> bool {
        let is_sign = |sign: char| match sign {
            '!'..='~' => "!$%&*+/<=>@\\^~".contains(sign),
            _ => matches!(sign, '\u{25a1}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}'),
        };
        match word.chars().count() {
            1 if word.chars().all(is_sign) => true,
            ..=Self::MAX_LABEL => {
                !word.starts_with('0')
                    && !["", "null", "None"].contains(&word)
                    && word.chars().all(char::is_alphanumeric)
            }
            _ => false,
        }
    }

    /// The same puzzle, in which no cell may stay empty.
    #[must_use]
    pub fn flow(self) -> Self {
        Self { is_flow: true, ..self }
    }

    /// Whether no cell may stay empty.
    pub fn is_flow(&self) -> bool {
        self.is_flow
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.floor.columns()
    }

    /// The walls, as a maze between the first pair.
    pub fn floor(&self) -> &Maze {
        &self.floor
    }

    /// Each label with its two cells, the upper or left one first. Shorter labels come first, so numbers are in order.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (&str, [Position; 2])> + Clone {
        self.pairs.iter().map(|(label, ends)| (label.as_str(), *ends))
    }

    /// Follows lines, each given by its cells, in any order and either direction.
    ///
    /// # Errors
    ///
    /// The first fault, if they are no solution.
    pub fn check<L: IntoIterator<Item = Position>>(&self, lines: impl IntoIterator<Item = L>) -> Result<Lines, Reason> {
        self.follow_all(lines).map_err(|fault| Proof::Lines(fault).into())
    }

    fn follow_all<L: IntoIterator<Item = Position>>(
        &self,
        lines: impl IntoIterator<Item = L>,
    ) -> Result<Lines, LineFault> {
        let ends = self.pairs.iter().enumerate().flat_map(|(pair, (_, ends))| ends.map(|at| (at, pair)));
        let pair_at: HashMap<Position, usize> = ends.collect();
        let mut entered = Plane::empty(self.rows(), self.columns());
        let mut found: Vec<(String, Vec<Position>)> =
            self.pairs().map(|(label, _)| (label.into(), Vec::new())).collect();
        for line in lines {
            let (pair, cells) = self.follow(line.into_iter(), &pair_at, &mut entered)?;
            found[pair].1 = cells;
        }
        if let Some(pair) = found.iter().position(|(_, cells)| cells.is_empty()) {
            return Err(LineFault::NoLine { ends: self.pairs[pair].1 });
        }
        match self.floor.open_cells().find(|&at| self.is_flow && !entered.get(at)) {
            Some(at) => Err(LineFault::Empty { at }),
            None => Ok(Lines(found)),
        }
    }

    /// The pair of a line, and its cells from that pair's first.
    fn follow(
        &self,
        mut line: impl Iterator<Item = Position>,
        pair_at: &HashMap<Position, usize>,
        entered: &mut Plane,
    ) -> Result<(usize, Vec<Position>), LineFault> {
        let start = line.next().ok_or(LineFault::NoCells)?;
        let pair = *pair_at.get(&start).ok_or(LineFault::NoLabel { at: start })?;
        let [first, second] = self.pairs[pair].1;
        let ends = if start == first { [first, second] } else { [second, first] };
        let mut cells: Vec<Position> = Vec::new();
        for to in std::iter::once(start).chain(line) {
            if let Some(&from) = cells.last() {
                let direction = Direction::between(from, to).ok_or(LineFault::Jump { from, to })?;
                if from == ends[1] {
                    return Err(LineFault::PastEnd { ends });
                } else if !entered.contains(to) {
                    return Err(LineFault::Outside { from });
                }
                self.floor.neighbour(from, direction).ok_or(LineFault::Wall { from, to })?;
            }
            if pair_at.get(&to).is_some_and(|&other| other != pair) {
                return Err(LineFault::OtherLabel { start, at: to });
            } else if entered.get(to) {
                return Err(LineFault::Shared { at: to });
            }
            entered.set(to, true);
            cells.push(to);
        }
        match cells[cells.len() - 1] {
            at if at != ends[1] => return Err(LineFault::StopsShort { ends, at }),
            _ if start != first => cells.reverse(),
            _ => {}
        }
        Ok((pair, cells))
    }
}

/// A solution of a [`Numberlink`]. Only [`Numberlink::check`] makes one, so each has been checked.
///
/// It prints as each label with the moves from its first cell, such as `A: RRD; B: DL`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lines(Vec<(String, Vec<Position>)>);

impl Lines {
    /// Each label with the cells of its line, in the order and direction of [`Numberlink::pairs`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[Position])> + Clone {
        self.0.iter().map(|(label, cells)| (label.as_str(), cells.as_slice()))
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, (label, cells))| {
            let moves = cells.array_windows().filter_map(|&[from, to]| Direction::between(from, to));
            write!(
                f,
                "{}{label}: {}",
                if index == 0 { "" } else { "; " },
                moves.map(Direction::letter).collect::<String>()
            )
        })
    }
}

/// Why pairs make no [`Numberlink`]. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberlinkError(String);

impl fmt::Display for NumberlinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NumberlinkError {}
