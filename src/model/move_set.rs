//! Which moves a route is made of.

use std::fmt;
use std::str::FromStr;

use super::{Direction, Flaw, MazeError, Offset};

/// The moves that routes may make. It parses from, and prints as, some of the letters `UDLR` or its name.
///
/// ```
/// use mazewalk::MoveSet;
///
/// assert_eq!("king".parse(), Ok(MoveSet::KING));
/// assert_eq!("rd".parse::<MoveSet>()?.to_string(), "DR");
/// # Ok::<(), mazewalk::MazeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    /// A bit for each [`Direction`].
    Sides(u8),
    King,
    Octile,
    Knight,
    Slide,
}

/// The sides come first, in the order of [`Direction::ALL`].
const AROUND: [Offset; 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
const JUMPS: [Offset; 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

const NAMED: [(&str, MoveSet); 4] =
    [("king", MoveSet::KING), ("octile", MoveSet::OCTILE), ("knight", MoveSet::KNIGHT), ("slide", MoveSet::SLIDE)];

impl MoveSet {
    /// Up, down, left and right: the default.
    pub const UDLR: Self = Self(Kind::Sides(0b1111));

    /// To any of the eight neighbours, also between two walls.
    pub const KING: Self = Self(Kind::King);

    /// To any of the eight neighbours, but past no corner of a wall. A diagonal costs √2 times as much.
    pub const OCTILE: Self = Self(Kind::Octile);

    /// A knight's jumps, over walls too.
    pub const KNIGHT: Self = Self(Kind::Knight);

    /// Straight on until a wall, the edge or a cell with grip ends the move. Routes may then enter cells again.
    pub const SLIDE: Self = Self(Kind::Slide);

    /// Whether every move is one of `UDLR`, so that a route can be written as letters.
    pub fn has_letters(self) -> bool {
        matches!(self.0, Kind::Sides(_) | Kind::Slide)
    }

    pub(crate) fn has_diagonals(self) -> bool {
        matches!(self.0, Kind::King | Kind::Octile)
    }

    /// Where one move leads. For a slide, where it leads first.
    pub(crate) fn offsets(self) -> impl Iterator<Item = Offset> + Clone {
        let (all, chosen) = match self.0 {
            Kind::Sides(sides) => (&AROUND, sides),
            Kind::Slide => (&AROUND, 0b1111),
            Kind::King | Kind::Octile => (&AROUND, u8::MAX),
            Kind::Knight => (&JUMPS, u8::MAX),
        };
        (0..8).filter(move |index| chosen >> index & 1 == 1).map(|index| all[index])
    }

    /// Whether every move can be undone by another, where no arrow forbids it.
    pub(crate) fn is_symmetric(self) -> bool {
        match self.0 {
            Kind::Sides(sides) => (sides ^ sides >> 1) & 0b0101 == 0,
            kind => kind != Kind::Slide,
        }
    }

    /// What a move multiplies the cost of the cell that it enters by.
    pub(crate) fn stretch(self, (down, right): Offset) -> f64 {
        if self == Self::OCTILE && down != 0 && right != 0 { std::f64::consts::SQRT_2 } else { 1.0 }
    }
}

impl Default for MoveSet {
    fn default() -> Self {
        Self::UDLR
    }
}

impl FromStr for MoveSet {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, set)| set);
        let sides = text.chars().try_fold(0, |sides, letter| Some(sides | 1 << Direction::from_letter(letter)? as u8));
        named.or(sides.filter(|&sides| sides != 0).map(|sides| Self(Kind::Sides(sides)))).ok_or(Flaw::MoveSet.into())
    }
}

impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Sides(sides) => {
                Direction::ALL.iter().filter(|&&side| sides >> side as u8 & 1 == 1).try_for_each(|side| side.fmt(f))
            }
            _ => NAMED.iter().filter(|(_, set)| set == self).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}
