//! Which symbols of a grid or matrix are wall, floor and marks.
//!
//! What the user named is taken out first. Conventions then speak only of the rest, and yield to any doubt.

use std::cmp::Reverse;

use super::candidate::{self, wanting_ends};
use super::error::{ReadError, ReadErrorKind};
use super::header::Header;
use super::rectangle::Rectangle;
use super::settings::{Choice, Options, Setting};
use super::symbols::{self, Counts, FLOORS, Marks, Named, POSSIBLE_WALLS, TRAILS, WALLS, is_number, spelled, subject};
use crate::model::{Direction, Position};

/// Ghosts and capsules, which stand on floor.
const PAC_MAN_EXTRAS: &str = "Go1234";

pub(super) struct Legend {
    pub walls: Vec<char>,
    floor: Option<char>,
    pub marks: Marks,
    /// What the user named as terrain, and not as an end.
    terrain: Vec<char>,
    pub notes: Vec<String>,
    /// A symbol that may mark an end, but is not known to.
    pub unread_ends: Option<ReadError>,
    /// If the walls are a guess, how to ask for it.
    pub guess: Option<Choice>,
}

enum Walls {
    /// With a clause on the evidence.
    Known(Vec<char>, &'static str),
    /// One is wall, and the other floor.
    EitherOf([char; 2]),
}

impl Legend {
    pub fn all(grid: &Rectangle, header: &Header, options: &Options) -> Result<Vec<Self>, ReadError> {
        let (counts, marks) = (options.unnamed(&grid.counts), options.marks_among(&grid.counts));
        let is_terrain = |symbol: &char| !counts.contains_key(symbol) && !marks.contains(*symbol);
        let terrain: Vec<char> = grid.counts.keys().copied().filter(is_terrain).collect();
        let legend = |walls: Vec<char>, floor, note: Option<String>| {
            let mut rest = counts.clone();
            rest.retain(|symbol, _| !walls.contains(symbol));
            rest.retain(|&symbol, _| options.meanings.numbers.is_none() || !is_number(symbol));
            let (terrain, notes) = (terrain.clone(), Vec::from_iter(note));
            let mut legend = Self { walls, floor, marks, terrain, notes, unread_ends: None, guess: None };
            legend.take_floor_and_marks(grid, &mut rest, options);
            legend.explain_the_rest(grid, &rest, options).map(|()| legend.doubting_terrain(grid, options))
        };
        if options.meanings.numbers.is_some() {
            let walls = options.walls_among(&counts).into_iter().flatten().chain([symbols::INFINITY]).collect();
            return Ok(vec![legend(walls, Some('.'), None)?]);
        }
        if let Some(walls) = options.walls_among(&counts) {
            let note = walls.is_empty().then(|| "no cell holds what is named as wall".to_owned());
            return Ok(vec![legend(walls, None, note)?]);
        }
        let note = |walls: &[char], why| match walls.iter().any(|wall| counts.contains_key(wall)) {
            true => format!("{} wall{why}", subject(walls)),
            false => format!("there are no walls{why}"),
        };
        let [first, second] = match walls(grid, &counts, header)? {
            Walls::Known(walls, why) => {
                let note = (!why.is_empty() || !walls.is_empty() && walls != ['X']).then(|| note(&walls, why));
                return Ok(vec![legend(walls, None, note)?.doubting_walls(grid, marks)?]);
            }
            Walls::EitherOf(pair) => pair,
        };
        let guess = |[wall, floor]: [char; 2]| {
            let mut legend = legend(vec![wall], Some(floor), Some(note(&[wall], "")))?;
            let mut choice = as_wall(wall);
            for (setting, mark) in [(Setting::StartMark, legend.marks.start), (Setting::GoalMark, legend.marks.goal)] {
                choice = mark
                    .filter(|&mark| is_number(mark) && !marks.contains(mark))
                    .iter()
                    .fold(choice, |choice, &mark| choice.and(setting, spelled(mark)));
            }
            legend.guess = Some(choice);
            Ok(legend)
        };
        // Beside numbered ends, a negative number or an infinite one is no floor.
        let is_sensible = |&[_, floor]: &[char; 2]| {
            grid.counts.len() <= 2
                || !symbols::is_impassable(floor)
                || symbols::is_impassable(first) == symbols::is_impassable(second)
        };
        [[first, second], [second, first]].into_iter().filter(is_sensible).map(guess).collect()
    }

    /// Marks count in either case, so a wall or the floor may look like one.
    pub fn is_mark(&self, symbol: char) -> bool {
        self.marks.contains(symbol)
            && !self.walls.contains(&symbol)
            && self.floor != Some(symbol)
            && !self.terrain.contains(&symbol)
    }

    /// To give a usual mark of an end a cost takes its usual meaning away, which the user may not have meant. To give
    /// it grip does not: that is how slides come to stop on a goal.
    fn doubting_terrain(mut self, grid: &Rectangle, options: &Options) -> Self {
        let grips = options.meanings.tiles.iter().filter(|tile| tile.grip);
        let grips = grips.filter_map(|tile| grid.counts.get_key_value(&options.symbol_of(&tile.mark, &grid.counts)));
        let mut lone_grips: Counts = grips.filter(|&(_, &count)| count == 1).map(|(&symbol, _)| (symbol, 1)).collect();
        self.marks.goal = self.marks.goal.or(Marks::among(&lone_grips).goal);
        lone_grips.retain(|&symbol, _| self.marks.is_goal(symbol));
        self.terrain.retain(|symbol| !lone_grips.contains_key(symbol));
        let is_lone_mark = |&&symbol: &&char| grid.counts[&symbol] == 1 && "SDEG".contains(symbol);
        let lone: Counts = self.terrain.iter().filter(is_lone_mark).map(|&symbol| (symbol, 1)).collect();
        if let Some(&symbol) = lone.keys().next().filter(|_| options.meanings.locks.is_empty()) {
            self.unread_ends = Some(may_mark_end(symbol, &lone, self.marks, |message| grid.error(symbol, message)));
        }
        self
    }

    /// A file with a mark that had to be named may not keep to the usual walls either.
    fn doubting_walls(mut self, grid: &Rectangle, named: Marks) -> Result<Self, ReadError> {
        let (&[wall], Some(mark)) = (&self.walls[..], named.start.or(named.goal)) else { return Ok(self) };
        let is_shut = |at: Position| at.row >= grid.rows.len() || at.column >= grid.columns || grid.get(at) == wall;
        let is_walled_in = |at: Position| Direction::ALL.into_iter().all(|side| is_shut(at.moved(side)));
        let count = grid.counts.get(&wall).copied().unwrap_or(0);
        let may_be_floor = !symbols::is_wall(wall) && !is_number(wall) && 2 * count > grid.rows.len() * grid.columns;
        if may_be_floor && grid.cells_of(mark).any(is_walled_in) {
            let message =
                format_args!("nothing tells whether {}, which is all round this mark, is wall or floor", Named(wall));
            return Err(grid.error(mark, message).of(ReadErrorKind::Ambiguous).wanting(&[Setting::Walls]));
        }
        if count == 1 {
            let error = may_mark_end(wall, &Counts::from([(wall, 1)]), self.marks, |message| grid.error(wall, message));
            self.unread_ends = Some(error.offering([as_wall(wall)]));
        }
        Ok(self)
    }

    fn take_floor_and_marks(&mut self, grid: &Rectangle, rest: &mut Counts, options: &Options) {
        let named = self.marks;
        let has = |symbol| rest.contains_key(&symbol) || named.start == Some(symbol);
        let is_pac_man = options.meanings.numbers.is_none()
            && named.start.is_none_or(|start| start == 'P')
            && named.goal.is_none()
            && has('.')
            && !has('S')
            && match self.walls[..] {
                ['%'] => has('P') || has('1') && has('2') && has(' '),
                _ => has('P') && has(' ') && Marks::among(rest).goal.is_none(),
            };
        let of_digits = self.walls.iter().all(|&wall| is_number(wall));
        let gaps = || grid.openings(|symbol| !self.walls.contains(&symbol));

        let floors = rest.iter().filter(|&(&symbol, _)| match symbol {
            '1' => of_digits,
            _ => FLOORS.contains(symbol) && !(is_pac_man && ".o".contains(symbol)),
        });
        self.floor =
            self.floor.or(floors.max_by_key(|&(&symbol, count)| (count, symbol == '.')).map(|(&symbol, _)| symbol));
        let common: Vec<char> = rest.iter().filter(|&(_, &count)| count > 1).map(|(&symbol, _)| symbol).collect();
        if let (None, &[only]) = (self.floor, &common[..])
            && !is_pac_man
            && !self.walls.is_empty()
            && rest[&only] > 2
            && (only == '*' || symbols::to_number(only).is_some() || gaps().is_some() && !"SD".contains(only))
        {
            self.notes.push(format!("{} is floor", Named(only)));
            self.floor = Some(only);
        }
        // Dots among blanks are pellets or a trail. Among digits, though, a blank is a missing value.
        let blanks_and_dots = matches!(self.floor, Some(' ' | '.'));
        rest.retain(|&symbol, _| Some(symbol) != self.floor && !(blanks_and_dots && " .".contains(symbol)));

        if is_pac_man {
            self.marks = Marks::new(Some('P'), Some('.'));
            rest.retain(|&symbol, _| !PAC_MAN_EXTRAS.contains(symbol) && !self.marks.contains(symbol));
            return take_given_ends(grid, rest, options);
        }
        let are_numbers = of_digits && rest.keys().all(|&symbol| is_number(symbol));
        let are_gaps = |pair: Marks| gaps().is_some_and(|gaps| gaps.iter().all(|&at| pair.contains(grid.get(at))));
        let pair = Marks::lone_pair(rest).filter(|_| self.marks.is_empty() && !Marks::among(rest).is_pair());
        let mut all = rest.clone();
        self.marks = pair.filter(|&pair| are_numbers || are_gaps(pair)).unwrap_or(named).completed(rest);
        take_given_ends(grid, rest, options);
        if options.walls.is_some() && self.has_rival_marks(&all, rest, named) {
            take_given_ends(grid, &mut all, options);
            (self.marks, *rest) = (named, all);
        }
    }

    /// Whether the marks that convention picked from `all` may as well be terrain, keys or doors, like the `rest`.
    fn has_rival_marks(&self, all: &Counts, rest: &Counts, named: Marks) -> bool {
        let lone: Counts = rest.iter().filter(|&(_, &count)| count == 1).map(|(&symbol, _)| (symbol, 1)).collect();
        let is_terrain = |(&symbol, &count): (&char, &usize)| {
            self.marks.contains(symbol)
                && (symbol.is_lowercase() && rest.keys().any(|other| other.is_alphabetic())
                    || count > 1 && self.floor.is_none())
        };
        !lone.is_empty() && !named.is_empty()
            || lone.contains_key(&'@')
            || lone.keys().any(|&symbol| !symbol.is_lowercase() && Marks::among(&lone).contains(symbol))
            || all.iter().any(is_terrain)
    }

    /// What is left is floor if the user named the walls. Else mostly only a route that is drawn in may be.
    fn explain_the_rest(&mut self, grid: &Rectangle, rest: &Counts, options: &Options) -> Result<(), ReadError> {
        let Some(first) = rest.keys().copied().min_by_key(|&symbol| grid.cells_of(symbol).next()) else {
            return Ok(());
        };
        if options.meanings.numbers.is_some() {
            let error = grid.error(first, format_args!("{} is no number: name it as a wall or a mark", Named(first)));
            return Err(error.offering(as_marks(rest, self.marks)).offering((first != ' ').then(|| as_wall(first))));
        }
        // On a map of nothing but kinds of ground, those that were given no cost are the ordinary ones.
        let is_ground = |&symbol: &char| symbol.is_alphabetic() && !POSSIBLE_WALLS.contains(symbol);
        let has_costs = options.meanings.tiles.iter().any(|tile| tile.cost.is_some());
        if options.walls.is_some() || has_costs && self.floor.is_none() && rest.keys().all(is_ground) {
            self.notes.push(format!("{} floor", subject(&rest.keys().copied().collect::<Vec<_>>())));
            let lone = rest.iter().find(|&(_, &count)| count == 1);
            self.unread_ends =
                lone.map(|(&symbol, _)| may_mark_end(symbol, rest, self.marks, |message| grid.error(symbol, message)));
            return Ok(());
        }
        let other = rest.keys().copied().find(|&symbol| symbol != first);
        if let Some(stranger) = if is_trail(grid, first, self.marks) { other } else { Some(first) } {
            return Err(unknown(stranger, rest, self.marks, |message| grid.error(stranger, message)));
        }
        self.notes.push(format!("{} is a route drawn on the floor", Named(first)));
        Ok(())
    }
}

/// Whatever stands alone on an end that the user gave is its mark.
fn take_given_ends(grid: &Rectangle, rest: &mut Counts, options: &Options) {
    rest.retain(|&symbol, &mut count| count > 1 || !grid.cells_of(symbol).any(|at| options.is_end(at)));
}

pub(super) fn as_costs() -> Choice {
    Choice::new("each number is what its cell costs", Setting::Numbers, "cost")
}

/// The kinds of terrain that these symbols look like.
pub(super) fn as_terrain(counts: &Counts, options: &Options) -> Vec<Choice> {
    let numbers = counts.keys().filter(|&&symbol| is_number(symbol)).count();
    let has_costs = (numbers > 2 || counts.contains_key(&symbols::OTHER_NUMBER)) && options.meanings.numbers.is_none();
    let has_door = |key: &char| key.is_ascii_lowercase() && counts.contains_key(&key.to_ascii_uppercase());
    let keys = || Choice::new("small letters are keys, and capitals their doors", Setting::Keys, "letters");
    let arrows = || Choice::new("arrows can be left only the way they point", Setting::Arrows, "");
    let has_arrows = "^<>".chars().any(|arrow| counts.contains_key(&arrow));
    [has_costs.then(as_costs), counts.keys().any(has_door).then(keys), has_arrows.then(arrows)]
        .into_iter()
        .flatten()
        .collect()
}

fn as_wall(symbol: char) -> Choice {
    Choice::new(format_args!("{} is wall", Named(symbol)), Setting::Walls, spelled(symbol))
}

/// The error for a symbol among those that have no meaning. `place` puts a message on it.
pub(super) fn unknown(
    symbol: char,
    strangers: &Counts,
    known: Marks,
    place: impl Fn(String) -> ReadError,
) -> ReadError {
    let message =
        format!("{} is no known wall, floor or mark; once the walls are named, the rest is floor", Named(symbol));
    let is_lone = strangers.get(&symbol) == Some(&1);
    place(message).offering(as_marks(strangers, known).into_iter().filter(|_| is_lone)).wanting(&[Setting::Walls])
}

pub(super) fn may_mark_end(
    symbol: char,
    strangers: &Counts,
    known: Marks,
    place: impl Fn(String) -> ReadError,
) -> ReadError {
    wanting_ends(place(format!("{} may mark an end, but which?", Named(symbol)))).offering(as_marks(strangers, known))
}

/// The ways in which a few symbols that occur once each can be the marks that are not `known`.
fn as_marks(strangers: &Counts, known: Marks) -> Vec<Choice> {
    let is_spelled = |symbol: char| !symbol.is_control() && symbol != symbols::OTHER_NUMBER;
    let lone: Vec<char> = strangers
        .iter()
        .filter(|&(&symbol, &count)| count == 1 && is_spelled(symbol))
        .map(|(&symbol, _)| symbol)
        .collect();
    let marks =
        |symbol, end, setting| Choice::new(format_args!("{} marks the {end}", Named(symbol)), setting, spelled(symbol));
    let both = |start, goal| marks(start, "start", Setting::StartMark).and(Setting::GoalMark, spelled(goal));
    let each = |end, setting| lone.iter().map(|&symbol| marks(symbol, end, setting)).collect();
    match lone[..] {
        _ if known.is_pair() || lone.len() > 4 => Vec::new(),
        _ if known.start.is_some() => each("goal", Setting::GoalMark),
        _ if known.goal.is_some() => each("start", Setting::StartMark),
        [only] => vec![marks(only, "goal", Setting::GoalMark), marks(only, "start", Setting::StartMark)],
        [first, second] => vec![both(first, second), both(second, first)],
        _ => Vec::new(),
    }
}

fn walls(grid: &Rectangle, counts: &Counts, header: &Header) -> Result<Walls, ReadError> {
    let present = |group: &str| group.chars().filter(|symbol| counts.contains_key(symbol)).collect::<Vec<_>>();
    let frame = || Some(grid.get(Position::new(0, grid.columns / 2))).into_iter().chain(counts.keys().copied());
    let may_frame = |symbol: char| !" .".contains(symbol) && counts.contains_key(&symbol);
    let framing = || frame().take(16).find(|&symbol| may_frame(symbol) && is_frame(grid, symbol, counts));
    let mut commonest: Vec<char> = counts.keys().copied().collect();
    let rarity = |symbol: char| (!symbols::is_impassable(symbol), !"01".contains(symbol), !FLOORS.contains(symbol));
    commonest.sort_by_key(|&symbol| (Reverse(counts[&symbol]), rarity(symbol)));
    let (digits, by_border) = (present("01"), ", as it forms the border");

    if let Some(walls) = WALLS.iter().map(|group| present(group)).find(|walls| !walls.is_empty()) {
        // A lone X inside a frame of something else is a mark, and among 0 and 1 it may be anything.
        let is_doubtful = walls.iter().all(|wall| "Xx".contains(*wall)) && counts[&walls[0]] == 1;
        if !is_doubtful || digits.len() < 2 && framing().is_none() {
            return Ok(Walls::Known(walls, ""));
        }
    }
    if header.is_of_judge_matrix() && digits.len() == counts.len() {
        return Ok(Walls::Known(present("0"), ", as 1 is open in the judge's format"));
    }
    if let Some(wall) = framing() {
        let may_be_floor = FLOORS.contains(wall) || is_number(wall) || wall == '*';
        let is_rival = |other: char| other != wall && !(symbols::is_mark(other) && counts[&other] == 1);
        let rival = commonest.iter().copied().find(|&other| is_rival(other));
        return Ok(match rival.filter(|&other| !" .".contains(other) && (may_be_floor || !FLOORS.contains(other))) {
            Some(other) => Walls::EitherOf([wall.min(other), wall.max(other)]),
            None => Walls::Known(vec![wall], by_border),
        });
    }
    let has_named_marks = counts.len() < grid.counts.len();
    // Beside `*` and its like, a 0 with no 1 is floor.
    let plain_floor = !present(" .").is_empty() || digits == ['0'] && !present(POSSIBLE_WALLS).is_empty();
    let mut numbers = commonest.iter().copied().filter(|&symbol| is_number(symbol) && symbol != symbols::OTHER_NUMBER);
    match (numbers.next(), numbers.next()) {
        // With the ends named, what is left needs no guess if it is one number, or a cost and what stands for none.
        (Some(_), None) if has_named_marks && !plain_floor && counts.len() == 1 => {
            return Ok(Walls::Known(Vec::new(), ""));
        }
        (Some(first), Some(second))
            if has_named_marks && symbols::is_impassable(first) != symbols::is_impassable(second) =>
        {
            return Ok(Walls::Known(vec![if symbols::is_impassable(first) { first } else { second }], ""));
        }
        (Some(_), Some(second))
            if counts.len() == 3
                && counts[&second] == 1
                && numbers.next().is_some()
                && !symbols::is_impassable(second) =>
        {
            return Err(may_mark_end(second, counts, Marks::default(), |message| grid.error(second, message))
                .wanting(&[Setting::Walls]));
        }
        (Some(first), Some(second)) if digits.len() == 2 || !plain_floor => {
            return Ok(Walls::EitherOf([first.min(second), first.max(second)]));
        }
        (Some('0' | '1'), None) if !plain_floor => return Ok(Walls::EitherOf(['0', '1'])),
        _ => {}
    }
    let possible = present(POSSIBLE_WALLS).into_iter().filter(|wall| plain_floor && counts[wall] > 1);
    let walls: Vec<char> = possible.filter(|&wall| !is_trail(grid, wall, Marks::among(counts))).take(1).collect();
    if !walls.is_empty() {
        return Ok(Walls::Known(walls, ""));
    }
    // Around blanks, an outer wall with wide or many openings is still a wall.
    let border = || candidate::border(grid.rows.len(), grid.columns).map(|at| grid.get(at));
    let is_around_blanks = |&symbol: &char| {
        let is_roomy =
            grid.rows.len().min(grid.columns) > 4 && present(" .") == [' '] && 4 * counts[&' '] > counts[&symbol];
        is_roomy && 5 * border().filter(|&other| other == symbol).count() > 4 * border().count()
    };
    if let Some(wall) = commonest.iter().copied().find(|&symbol| symbol != ' ').filter(is_around_blanks) {
        return Ok(Walls::Known(vec![wall], by_border));
    }
    if !counts.contains_key(&'.') && !has_named_marks && Marks::among(counts).is_empty() {
        let error = ReadErrorKind::NoMaze.error("there is no maze here: nothing looks like a wall");
        return Err(error.wanting(&[Setting::Walls]));
    }
    match present(" .").len() {
        2 if is_frame(grid, '.', counts) => Ok(Walls::Known(vec!['.'], by_border)),
        2 => Err(grid
            .error(' ', "are the dots or the blanks the walls?")
            .of(ReadErrorKind::Ambiguous)
            .offering(['.', ' '].map(as_wall))),
        _ => Ok(Walls::Known(Vec::new(), "")),
    }
}

/// Whether the symbol forms the whole border but for two openings at most, around floor.
fn is_frame(grid: &Rectangle, symbol: char, counts: &Counts) -> bool {
    let Some(gaps) = grid.openings(|other| other != symbol) else { return false };
    let is_floor = |other: char| {
        other != symbol
            && (FLOORS.contains(other) || other == '1' || counts.len() == 2 && counts.get(&other) > Some(&1))
    };
    let floor: usize = counts.iter().filter(|&(&other, _)| is_floor(other)).map(|(_, count)| count).sum();
    floor > gaps.iter().filter(|&&at| is_floor(grid.get(at))).count()
}

/// Whether the symbol is a line from the start to the goal, with no loose end. Unmarked, the ends are on the border.
fn is_trail(grid: &Rectangle, symbol: char, marks: Marks) -> bool {
    let around = |at: Position| Direction::ALL.map(|direction| grid.get(at.moved(direction))).into_iter();
    let touches = |is_end: &dyn Fn(char) -> bool| grid.cells_of(symbol).any(|at| around(at).any(is_end));
    let is_loose = |&at: &Position| around(at).filter(|&next| next == symbol || marks.contains(next)).count() < 2;
    let loose_ends = || grid.cells_of(symbol).filter(is_loose).take(3).collect::<Vec<_>>();
    TRAILS.contains(symbol)
        && grid.cells_of(symbol).nth(2).is_some()
        && if marks.is_empty() {
            grid.openings(|symbol| !symbols::is_wall(symbol))
                .is_some_and(|gaps| gaps.len() == 2 && gaps == loose_ends())
        } else {
            loose_ends().is_empty() && touches(&|next| marks.is_start(next)) && touches(&|next| marks.is_goal(next))
        }
}
