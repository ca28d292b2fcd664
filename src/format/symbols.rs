//! What characters usually mean in a maze, and which of them mark its ends.

use std::collections::BTreeMap;
use std::fmt;

use super::settings::Options;
use super::sheet::{Line, RESERVED};

/// Walls wherever they occur. Of several, the earliest group is the wall.
pub(super) const WALLS: [&str; 4] = ["#", "█▓▒■▇▉⬛🧱", "%", "Xx"];
/// Walls only if nothing else can be.
pub(super) const POSSIBLE_WALLS: &str = "*+@WwH1";
pub(super) const FLOORS: &str = " .·⋅∙0Oo-_=░□⬜";
/// What a route that is already drawn in is made of.
pub(super) const TRAILS: &str = ".·•*+oOxX";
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

/// Entries of a matrix that are neither one character nor a small whole number.
pub(super) const INFINITY: char = RESERVED;
pub(super) const OTHER_NUMBER: char = '\u{10FF01}';
/// The entries that the user named as the wall. Those named as marks follow it.
const NAMED_WALL: char = '\u{10FF02}';

pub(super) fn is_number(symbol: char) -> bool {
    to_number(symbol).is_some() || symbol >= RESERVED
}

/// Whether it stands for an entry of several characters that the user named as a mark.
pub(super) fn is_named_entry(symbol: char) -> bool {
    symbol > NAMED_WALL
}

/// Whether a number is one that stands for "no way through" in a table of costs.
pub(super) fn is_impassable(symbol: char) -> bool {
    symbol == INFINITY || to_number(symbol).is_some_and(|number| number < 0)
}

/// The symbol for an entry of a matrix: a character, a number in any spelling, or one of a few words.
fn of_entry(entry: &str) -> Option<char> {
    match entry.to_ascii_lowercase().replace(',', ".").as_str() {
        _ if entry.chars().nth(1).is_none() => entry.chars().next(),
        "true" => Some('1'),
        "false" => Some('0'),
        "wall" => Some('#'),
        "empty" | "floor" | "open" | "path" => Some('.'),
        "start" => Some('S'),
        "end" | "exit" | "finish" | "goal" => Some('D'),
        // These are cells without separators.
        digits if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) || digits.starts_with("111111") => None,
        number => match number.trim_start_matches("np.").parse::<f64>().ok().filter(|value| !value.is_nan())? {
            value if value.is_infinite() => Some(INFINITY),
            value => from_number(value as i64).filter(|_| value.fract() == 0.0).or(Some(OTHER_NUMBER)),
        },
    }
}

/// A number in any spelling, even one that no cell may have. Infinity is a wall.
pub(super) fn value_of(entry: &str) -> Option<f64> {
    entry.replace(',', ".").trim_end_matches('f').parse().ok().filter(|&value| value != f64::INFINITY)
}

fn is_same_entry(name: &str, entry: &str) -> bool {
    let value = |text: &str| text.parse::<f64>().ok();
    name.chars().nth(1).is_some()
        && (name.eq_ignore_ascii_case(entry) || value(name).is_some_and(|number| value(entry) == Some(number)))
}

impl Options {
    /// Every mark that the user named. Its cells are floor, and no convention gives it another meaning.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        let terrain = self.meanings.tiles.iter().map(|tile| &tile.mark);
        [&self.start_mark, &self.goal_mark].into_iter().flatten().chain(terrain).map(String::as_str)
    }

    /// The symbol that stands for an entry of more than one character, if it is named as a mark.
    fn reserved_for(&self, entry: &str) -> Option<char> {
        let index = self.marks().position(|name| is_same_entry(name, entry))?;
        (NAMED_WALL..=char::MAX).nth(index + 1)
    }

    /// The symbol for an entry of more than one character.
    pub fn symbol_for(&self, entry: &str) -> Option<char> {
        let is_wall = self.walls.iter().flat_map(|walls| walls.split(',')).any(|name| is_same_entry(name, entry));
        // A line holds only so many different symbols, so of costs and rewards only the smallest get their own.
        let counted = || {
            let value = self.meanings.numbers.and_then(|_| value_of(entry))?;
            from_number(value as i64)
                .filter(|_| value.fract() == 0.0 && (0.0..100.0).contains(&value))
                .or(Some(OTHER_NUMBER))
        };
        self.reserved_for(entry).or(is_wall.then_some(NAMED_WALL)).or_else(counted).or_else(|| of_entry(entry))
    }

    /// A named mark, as it stands among those symbols.
    pub fn symbol_of(&self, mark: &str, counts: &Counts) -> char {
        let reserved = self.reserved_for(mark);
        let plain = of_entry(mark).filter(|&symbol| symbol < RESERVED);
        reserved.filter(|symbol| counts.contains_key(symbol)).or(plain).or(reserved).unwrap_or(char::MAX)
    }

    /// Those symbols without the named marks.
    pub fn unnamed(&self, counts: &Counts) -> Counts {
        let mut unnamed = counts.clone();
        unnamed.retain(|&symbol, _| self.marks().all(|mark| self.symbol_of(mark, counts) != symbol));
        unnamed
    }

    /// Whether the symbol may be one of the named walls.
    pub fn is_wall(&self, symbol: char) -> bool {
        self.walls.as_ref().is_some_and(|walls| symbol == NAMED_WALL || walls.contains(symbol))
    }

    /// The named walls among those symbols. `12` is one entry where there is such an entry, and else two digits.
    pub fn walls_among(&self, counts: &Counts) -> Option<Vec<char>> {
        let walls = self.walls.as_deref()?;
        let is_one_number = |name: &str| name.parse::<f64>().is_ok() && name.contains(['-', '.']);
        let are_entries = counts.contains_key(&NAMED_WALL) || walls.split(',').any(is_one_number);
        let is_entry = |symbol| walls.split(',').any(|name| of_entry(name) == Some(symbol) && symbol < RESERVED);
        let is_wall = |&symbol: &char| {
            if are_entries { symbol == NAMED_WALL || is_entry(symbol) } else { walls.contains(symbol) }
        };
        Some(counts.keys().copied().filter(is_wall).collect())
    }

    /// The named marks of the ends, as they stand among those symbols.
    pub(super) fn marks_among(&self, counts: &Counts) -> Marks {
        let [start, goal] =
            [&self.start_mark, &self.goal_mark].map(|mark| mark.as_ref().map(|mark| self.symbol_of(mark, counts)));
        Marks { start, goal, is_named: [start.is_some(), goal.is_some()] }
    }

    /// Whether that character was named as the mark of an end.
    pub fn names_end(&self, symbol: char) -> bool {
        [&self.start_mark, &self.goal_mark].into_iter().flatten().any(|mark| mark.chars().eq([symbol]))
    }

    /// Whether the user spoke of that character.
    pub fn names(&self, symbol: char) -> bool {
        self.marks().chain(self.walls.as_deref()).any(|name| name.contains(symbol))
    }
}

/// A symbol as an option names it.
pub(super) fn spelled(symbol: char) -> String {
    to_number(symbol)
        .map_or_else(|| if symbol == INFINITY { "inf".to_owned() } else { symbol.to_string() }, |n| n.to_string())
}

/// A symbol as messages name it.
pub(super) struct Named(pub char);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, to_number(self.0)) {
            (_, Some(number)) => write!(f, "`{number}`"),
            (INFINITY, _) => f.write_str("`inf`"),
            (OTHER_NUMBER, _) => f.write_str("a fraction or a large number"),
            (RESERVED.., _) => f.write_str("the named entry"),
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

pub(super) fn is_wall(symbol: char) -> bool {
    WALLS.iter().any(|group| group.contains(symbol))
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '"' | '\'')
}

pub(super) fn is_blank(line: Line) -> bool {
    !line.has(|character| !is_separator(character))
}

pub(super) fn is_terrain(symbol: char) -> bool {
    // It is asked many times of every line, so the commonest answers come first.
    matches!(symbol, '.' | '#' | 'X' | ' ' | '0'..='9')
        || WALLS.iter().chain(&[POSSIBLE_WALLS, FLOORS]).any(|group| group.contains(symbol))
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

/// The symbols that mark the ends. Unless the user named one, it is in upper case and stands for either case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub start: Option<char>,
    pub goal: Option<char>,
    is_named: [bool; 2],
}

impl Marks {
    pub fn new(start: Option<char>, goal: Option<char>) -> Self {
        Self { start, goal, is_named: [false; 2] }
    }

    /// These, with the usual marks of `symbols` for the ends that they lack. Usual marks leave `symbols`,
    /// but for one that is not needed and may be terrain.
    pub fn completed(self, symbols: &mut Counts) -> Self {
        symbols.retain(|&symbol, _| !self.contains(symbol));
        let usual = Self::among(symbols);
        let marks = Self { start: self.start.or(usual.start), goal: self.goal.or(usual.goal), ..self };
        symbols.retain(|&symbol, _| !usual.contains(symbol) || !marks.contains(symbol) && is_terrain(symbol));
        marks
    }

    /// Picks among the symbols that are neither wall nor floor.
    pub fn among(symbols: &Counts) -> Self {
        let count = |mark: char| match [mark, mark.to_ascii_lowercase()].map(|case| symbols.get(&case)) {
            // A letter that occurs in both cases is a key and its door.
            [Some(_), Some(_)] if mark.is_alphabetic() => 0,
            [upper, lower] => upper.or(lower).copied().unwrap_or(0),
        };
        if count(BOTH_ENDS) == 1 {
            return Self::new(Some(BOTH_ENDS), Some(BOTH_ENDS));
        }
        // Many of a character that also serves as terrain are no marks.
        let is_used = |mark: char| count(mark) == 1 || count(mark) > 1 && !is_terrain(mark);
        let mut pairs = PAIRS.iter().map(|pair| [0, 1].map(|index| char::from(pair.as_bytes()[index])));
        if let Some([start, goal]) = pairs.find(|pair| pair.iter().all(|&mark| is_used(mark))) {
            return Self::new(Some(start), Some(goal));
        }
        let lone = |marks: &str| marks.chars().find(|&mark| is_used(mark));
        match lone(LONE_STARTS) {
            None => Self::new(None, lone(LONE_GOALS)),
            start => Self::new(start, None),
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
        (pair[0] != pair[1]).then_some(Self::new(Some(pair[0]), Some(pair[1])))
    }

    /// Whether the user named the start's mark, which may then stand several times.
    pub fn allows_several_starts(self) -> bool {
        self.is_named[0]
    }

    pub fn is_start(self, symbol: char) -> bool {
        self.start == Some(if self.is_named[0] { symbol } else { symbol.to_ascii_uppercase() })
    }

    pub fn is_goal(self, symbol: char) -> bool {
        self.goal == Some(if self.is_named[1] { symbol } else { symbol.to_ascii_uppercase() })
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

    /// What to call each, unless it is the program's own or the user's.
    pub fn in_words(self) -> [String; 2] {
        [(self.start, 'S', self.is_named[0]), (self.goal, 'D', self.is_named[1])].map(|(mark, own, is_named)| {
            let mark = mark.filter(|&mark| mark != own && mark != BOTH_ENDS && !is_named);
            mark.map_or(String::new(), |mark| format!("the mark {}", Named(mark)))
        })
    }
}
