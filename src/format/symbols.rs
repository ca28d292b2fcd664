//! What characters usually mean in a maze, and which of them mark its ends.

use std::collections::BTreeMap;
use std::fmt;

use super::sheet::Line;

/// Walls wherever they occur. Of several, the earliest group is the wall.
pub(super) const WALLS: [&str; 4] = ["#", "█▓▒■▇▉⬛🧱", "%", "Xx"];
/// Walls only if nothing else can be.
pub(super) const POSSIBLE_WALLS: &str = "*+@WwH1";
pub(super) const FLOORS: &str = " .·0Oo-_░□⬜";
/// What a route that is already drawn in is made of.
pub(super) const TRAILS: &str = ".·•*+oOxX";
pub(super) const SEPARATORS: &str = " \t,;\"'";
/// Marks a cell that is both the start and the goal.
pub(super) const BOTH_ENDS: char = '&';

/// Marks for the start and the goal, the commonest first. Either case will do.
const PAIRS: [&str; 23] = [
    "SD", "SE", "SG", "SF", "ST", "AB", "SX", "SZ", "S$", "S*", "AZ", "BE", "BF", "PG", "PE", "PF", "EX", "MC", "IO",
    "IF", "OX", "@$", "@E",
];
/// The marks that mean an end even without their partner.
const LONE_STARTS: &str = "SAP";
const LONE_GOALS: &str = "DEGFB";

/// Numbers of more than one digit are cells too. Each is held as a character of a private-use plane.
const NUMBER_ZERO: i64 = 0xF_1000;
const NUMBERS: std::ops::Range<i64> = -0x1000..0xE000;

pub(super) fn from_number(number: i64) -> Option<char> {
    match number {
        0..=9 => char::from_digit(number as u32, 10),
        _ => char::from_u32((NUMBER_ZERO + NUMBERS.contains(&number).then_some(number)?) as u32),
    }
}

pub(super) fn to_number(symbol: char) -> Option<i64> {
    symbol.to_digit(10).map(i64::from).or(Some(symbol as i64 - NUMBER_ZERO).filter(|number| NUMBERS.contains(number)))
}

/// A symbol as messages name it.
pub(super) struct Named(pub char);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, to_number(self.0)) {
            (_, Some(number)) => write!(f, "`{number}`"),
            (' ', _) => f.write_str("a blank"),
            ('\t', _) => f.write_str("a tab"),
            (symbol, _) if symbol.is_control() => write!(f, "`{}`", symbol.escape_unicode()),
            (symbol, _) => write!(f, "`{symbol}`"),
        }
    }
}

/// "`a` is", "`a` and `b` are".
pub(super) fn subject(symbols: &[char]) -> String {
    let names: Vec<String> = symbols.iter().take(8).map(|&symbol| Named(symbol).to_string()).collect();
    let more = if symbols.len() > names.len() { " and others" } else { "" };
    format!("{}{more} {}", names.join(" and "), if symbols.len() == 1 { "is" } else { "are" })
}

pub(super) fn is_terrain(symbol: char) -> bool {
    WALLS.iter().chain(&[POSSIBLE_WALLS, FLOORS]).any(|group| group.contains(symbol)) || symbol.is_ascii_digit()
}

pub(super) fn is_mark(symbol: char) -> bool {
    symbol == BOTH_ENDS || PAIRS.iter().any(|pair| pair.contains(symbol.to_ascii_uppercase()))
}

/// Whether the line holds a word. Rows such as `XOOSDX` do not: they have at most two letters that are no terrain.
pub(super) fn has_word(line: Line) -> bool {
    let telling = |character: char| character.is_alphabetic() && !is_terrain(character);
    let is_word = |run: &[char]| {
        let mut letters: Vec<char> = run.iter().copied().filter(|&letter| telling(letter)).take(16).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() > 2
    };
    line.tally().filter(|&(character, _)| telling(character)).count() > 2
        && line.chars().split(|character| !character.is_alphabetic()).any(is_word)
}

/// How often each symbol occurs.
pub(super) type Counts = BTreeMap<char, usize>;

pub(super) fn counts(lines: &[Line]) -> Counts {
    let mut counts = Counts::new();
    for (symbol, count) in lines.iter().flat_map(|line| line.tally()) {
        *counts.entry(symbol).or_default() += count;
    }
    counts
}

/// The symbols that mark the ends, in upper case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub start: Option<char>,
    pub goal: Option<char>,
}

impl Marks {
    /// Picks among the symbols that are neither wall nor floor.
    pub fn among(symbols: &Counts) -> Self {
        let count = |mark: char| -> usize {
            symbols.iter().filter(|(symbol, _)| symbol.to_ascii_uppercase() == mark).map(|(_, count)| count).sum()
        };
        if count(BOTH_ENDS) == 1 {
            return Self { start: Some(BOTH_ENDS), goal: Some(BOTH_ENDS) };
        }
        // Many of a character that also serves as terrain are no marks.
        let is_used = |mark: char| count(mark) == 1 || count(mark) > 1 && !is_terrain(mark);
        let mut pairs = PAIRS.iter().map(|pair| [0, 1].map(|index| char::from(pair.as_bytes()[index])));
        if let Some([start, goal]) = pairs.find(|pair| pair.iter().all(|&mark| is_used(mark))) {
            return Self { start: Some(start), goal: Some(goal) };
        }
        let lone = |marks: &str| marks.chars().find(|&mark| is_used(mark));
        match lone(LONE_STARTS) {
            None => Self { start: None, goal: lone(LONE_GOALS) },
            start => Self { start, goal: None },
        }
    }

    /// Two symbols that occur once each, and nothing else: the ends, in a maze that can have no others.
    /// A known mark keeps its meaning; failing that, the lower character is the start.
    pub fn lone_pair(symbols: &Counts) -> Option<Self> {
        let [(first, 1), (second, 1)] = symbols.iter().take(3).map(|(&s, &n)| (s, n)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let mut pair = [first, second].map(|symbol| symbol.to_ascii_uppercase());
        pair.sort_by_key(|&mark| (!"SP@O🟩🟢".contains(mark), "EGFBX$*🟥🔴".contains(mark), mark == 'A'));
        (pair[0] != pair[1]).then_some(Self { start: Some(pair[0]), goal: Some(pair[1]) })
    }

    pub fn is_start(self, symbol: char) -> bool {
        self.start == Some(symbol.to_ascii_uppercase())
    }

    pub fn is_goal(self, symbol: char) -> bool {
        self.goal == Some(symbol.to_ascii_uppercase())
    }

    pub fn contains(self, symbol: char) -> bool {
        self.is_start(symbol) || self.is_goal(symbol)
    }

    pub fn is_pair(self) -> bool {
        self.start.is_some() && self.goal.is_some()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// What to say of them, unless they are the program's own.
    pub fn note(self) -> Option<String> {
        match (self.start, self.goal) {
            (None | Some('S'), None | Some('D')) | (Some(BOTH_ENDS), _) => None,
            (Some(start), Some(goal)) => Some(format!("{} marks the start and {} the goal", Named(start), Named(goal))),
            (Some(start), None) => Some(format!("{} marks the start", Named(start))),
            (None, Some(goal)) => Some(format!("{} marks the goal", Named(goal))),
        }
    }
}
