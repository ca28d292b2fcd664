//! A route as people and the command line write it.

use std::io::Read;

use super::error::{ReadError, ReadErrorKind};
use super::text;
use crate::model::{Direction, Maze, Position, Reason, Route};

/// A route as it was written, not yet checked: its moves, a position and the moves from there, or all its positions.
///
/// ```
/// use mazewalk::{Maze, WrittenRoute};
///
/// let maze = Maze::new(2, 2)?;
/// for text in ["DR", "0,0 DR", "0,0 1,0 1,1", "[[0, 0], [1, 0], [1, 1]]"] {
///     assert!(WrittenRoute::read(text.as_bytes())?.check(&maze, Some(2)).is_ok());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenRoute {
    /// At most one, unless there are no moves.
    positions: Vec<Position>,
    moves: Vec<Direction>,
}

impl WrittenRoute {
    /// Reads `input` to its end. Spaces, commas, brackets, quotes and arrows between positions are passed over.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        Self::parse(input, true)
    }

    fn parse(input: impl Read, may_have_positions: bool) -> Result<Self, ReadError> {
        const CHUNK: usize = 1 << 20;
        let (mut bytes, mut input, mut added) = (Vec::new(), text::decoded(input), CHUNK);
        // A terminal gives its end of input only once.
        while added == CHUNK {
            added = input.by_ref().take(CHUNK as u64).read_to_end(&mut bytes)?;
            if bytes[bytes.len() - added..].contains(&0) {
                return Err(ReadErrorKind::Unsupported.error("this is no text: the moves are U, D, L and R"));
            } else if bytes.len() > Maze::MAX_CELLS {
                return Err(ReadErrorKind::TooLarge.error("the route is over 2 GiB, the limit"));
            }
        }
        let first = bytes.iter().find(|byte| byte.is_ascii_alphanumeric());
        let has_positions = may_have_positions && first.is_some_and(u8::is_ascii_digit);
        let (between, forms) = match has_positions {
            true => (
                " \t\r,;\"[]()->→",
                "does not belong here: a route is positions such as 0,0 0,1, or one position and then moves",
            ),
            false => (" \t\r\n,\"", "is no move: the moves are U, D, L and R"),
        };

        let (mut numbers, mut moves) = (Vec::<usize>::new(), Vec::new());
        for (number, line) in (1..).zip(String::from_utf8_lossy(&bytes).split('\n')) {
            let mut before = ' ';
            for (index, character) in line.chars().enumerate() {
                let Some(character) = text::plain(character).next() else { continue };
                let fault = |message: String| ReadError::new(message).at(number, line.chars(), index);
                match (character.to_digit(10), Direction::from_letter(character)) {
                    (Some(digit), _) if has_positions && moves.is_empty() && before != '-' => {
                        let so_far = numbers.pop_if(|_| before.is_ascii_digit()).unwrap_or(0);
                        let longer = so_far.checked_mul(10).and_then(|tens| tens.checked_add(digit as usize));
                        numbers.push(longer.ok_or_else(|| fault("this number is beyond any maze".to_owned()))?);
                    }
                    (_, Some(direction)) if !has_positions || numbers.len() == 2 => moves.push(direction),
                    _ if between.contains(character) => {}
                    _ => return Err(fault(format!("`{character}` {forms}"))),
                }
                before = character;
            }
        }
        let (pairs, []) = numbers.as_chunks() else {
            return Err(ReadError::new("the last position has a row but no column"));
        };
        Ok(Self { positions: pairs.iter().map(|&[row, column]| Position::new(row, column)).collect(), moves })
    }

    /// Where it begins, unless only moves were written.
    pub fn start(&self) -> Option<Position> {
        self.positions.first().copied()
    }

    /// The number of moves.
    pub fn steps(&self) -> u64 {
        (self.moves.len() + self.positions.len().saturating_sub(1)) as u64
    }

    /// Its cells, if moves lead from there.
    pub(super) fn cells_from(self, start: Position) -> Vec<Position> {
        let mut cells = if self.positions.is_empty() { vec![start] } else { self.positions };
        self.moves.into_iter().for_each(|direction| cells.push(cells[cells.len() - 1].moved(direction)));
        cells
    }

    /// [`Maze::check`] for it. Moves alone are followed from the maze's start.
    pub fn check(self, maze: &Maze, steps: Option<u64>) -> Result<Route, Reason> {
        match self.positions[..] {
            [] => maze.check(self.moves, steps),
            [start] => maze.check_from(start, self.moves, steps),
            _ => maze.check_positions(self.positions, steps),
        }
    }
}

impl Direction {
    /// Reads the letters `U`, `D`, `L` and `R`, in either case. Spaces, commas, quotes and line ends are passed over.
    pub fn read_all(input: impl Read) -> Result<Vec<Self>, ReadError> {
        Ok(WrittenRoute::parse(input, false)?.moves)
    }
}
