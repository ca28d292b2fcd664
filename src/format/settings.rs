//! The one table of settings, and the readings that an error offers to choose from.
//!
//! The lines of a saved maze, the command line's options, Python's keywords and the page's fields all go through this
//! table, so a new setting is one entry here and whatever it sets in [`Options`].

use super::meanings::Numbers;
pub(super) use super::options::Options;
pub use super::options::{Coloured, Format};
use crate::model::{Maze, MoveSet, Position, Rules};

pub(super) struct Entry {
    /// The method of the reader or of the rules, and Python's keyword.
    name: &'static str,
    /// The option without its dashes, which also begins its line in a file.
    option: &'static str,
    pub argument: Argument,
    heading: Option<&'static str>,
    help: &'static str,
    pub repeat: Repeat,
    /// As an option, it also sets aside the file's lines of these.
    pub overrides: &'static [Setting],
    /// As an option, it means nothing without this one.
    pub needs: Option<Setting>,
    /// These do not go with it.
    pub excludes: &'static [Setting],
    /// Takes one value, which is empty for a switch, or says what was expected. It must not fail for what else is told.
    pub apply: fn(&mut Options, &str) -> Result<(), String>,
    pub written: Written,
}

/// What follows a setting's name, with its placeholder for help.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Argument {
    None,
    /// Text of a form that can be told from prose.
    Formed(&'static str),
    /// Any characters of a maze.
    Symbols(&'static str),
}

/// What it means to give a setting again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repeat {
    /// It has one value, and an option's replaces the file's.
    Replaces,
    /// It has many values, and the options' replace the file's.
    Lists,
    /// It has many values, and the options' follow the file's.
    Adds,
}

/// The values of the lines that save it. A switch that is on has one, which is empty.
pub(super) enum Written {
    /// It says how to read the grid, so the grid's writer decides on it.
    Never,
    FromRules(fn(&Rules) -> Vec<String>),
    FromMaze(fn(&Maze) -> Vec<String>),
}

const PLAIN: Entry = Entry {
    name: "",
    option: "",
    argument: Argument::None,
    heading: None,
    help: "",
    repeat: Repeat::Replaces,
    overrides: &[],
    needs: None,
    excludes: &[],
    apply: |_, _| Ok(()),
    written: Written::Never,
};
const RULES: Option<&str> = Some("Rules");
const TERRAIN: Option<&str> = Some("Moves and terrain");

macro_rules! settings {
    ($($variant:ident { help: $help:literal, $($field:ident: $value:expr,)* })*) => {
        /// One thing that a [`Reader`](crate::Reader) can be told, by [`set`](crate::Reader::set) or by a line under
        /// the maze.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = ""] #[doc = $help] #[allow(rustdoc::broken_intra_doc_links)] $variant,)*
        }

        impl Setting {
            /// Every setting, in the order in which they are applied and written.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        const TABLE: &[Entry] = &[$(Entry { help: $help, $($field: $value,)* ..PLAIN }),*];
    };
}

settings! {
    Start {
        help: "The start, as ROW,COLUMN from 0, or `any` for any open cell; repeat it to start on any of several",
        repeat: Repeat::Lists,
        name: "start",
        option: "from",
        argument: Argument::Formed("R,C"),
        apply: |options, value| end(value).map(|end| match end {
            Some(cell) => options.starts.push(cell),
            None => options.add_rule(Rules::free_start),
        }),
        written: Written::FromRules(|rules| line_if(rules.has_free_start(), "any")),
    }
    Goal {
        help: "The goal, as ROW,COLUMN from 0, `any` for any open cell, or `edge` for any on the edge but a start; \
            repeat it to end on any of several",
        repeat: Repeat::Lists,
        name: "goal",
        option: "to",
        argument: Argument::Formed("R,C"),
        apply: |options, value| match end(value) {
            Err(_) if value.eq_ignore_ascii_case("edge") => {
                options.add_rule(Rules::edge_goal);
                Ok(())
            }
            end => end.map_err(|expected| expected + " or `edge`").map(|end| match end {
                Some(cell) => options.goals.push(cell),
                None => options.add_rule(Rules::free_goal),
            }),
        },
        written: Written::FromRules(|rules| {
            [line_if(rules.has_free_goal(), "any"), line_if(rules.has_edge_goal(), "edge")].concat()
        }),
    }
    Format {
        help: "The format [default: detected from the content]",
        name: "format",
        option: "format",
        argument: Argument::Formed("NAME"),
        apply: |options, value| format(value).map(|format| options.format = Some(format)),
    }
    Walls {
        help: "The characters that are walls, such as '#%' or 1, or entries of a matrix, such as -1 or inf; all others \
            are then floor or marks. For a picture, dark or light [default: detected]",
        name: "walls",
        option: "wall",
        argument: Argument::Symbols("CHARS"),
        apply: |options, value| symbols(value).map(|walls| options.walls = Some(walls)),
    }
    StartMark {
        help: "The character, or the entry of a matrix, that marks the start [default: detected]",
        name: "start_mark",
        option: "start-mark",
        argument: Argument::Symbols("MARK"),
        overrides: &[Setting::Start],
        apply: |options, value| symbols(value).map(|mark| options.start_mark = Some(mark)),
    }
    GoalMark {
        help: "The character, or the entry of a matrix, that marks the goal [default: detected]",
        name: "goal_mark",
        option: "goal-mark",
        argument: Argument::Symbols("MARK"),
        overrides: &[Setting::Goal],
        apply: |options, value| symbols(value).map(|mark| options.goal_mark = Some(mark)),
    }
    CellSize {
        help: "Take the whole picture as squares of this size [default: detected]",
        name: "cell_size",
        option: "cell-size",
        argument: Argument::Formed("PIXELS"),
        apply: |options, value| pixels(value).map(|pixels| options.cell_size = Some(pixels)),
    }
    Coloured {
        help: "What a picture's cells of a further colour are [default: floor, if they are a route or a flood]",
        name: "coloured",
        option: "coloured",
        argument: Argument::Formed("wall|floor"),
        apply: |options, value| coloured(value).map(|coloured| options.coloured = Some(coloured)),
    }
    Via {
        help: "Enter this cell; can be repeated",
        name: "via",
        option: "via",
        argument: Argument::Formed("R,C"),
        heading: RULES,
        repeat: Repeat::Adds,
        apply: |options, value| position(value).map(|cell| options.add_rule(|rules| rules.via(cell))),
        written: Written::FromRules(|rules| rules.via_cells().iter().map(Position::to_string).collect()),
    }
    InOrder {
        help: "Meet the --via cells in the order given",
        name: "in_order",
        option: "in-order",
        heading: RULES,
        needs: Some(Setting::Via),
        apply: |options, value| switch(value).map(|()| options.add_rule(Rules::in_order)),
        written: Written::FromRules(|rules| line_if(rules.is_in_order(), "")),
    }
    At {
        help: "Be at this cell after K steps; can be repeated",
        name: "at",
        option: "at",
        argument: Argument::Formed("R,C=K"),
        heading: RULES,
        repeat: Repeat::Adds,
        apply: |options, value| timed(value).map(|(cell, steps)| options.add_rule(|rules| rules.at(cell, steps))),
        written: Written::FromRules(|rules| rules.at_cells().iter().map(|(cell, k)| format!("{cell}={k}")).collect()),
    }
    AllCells {
        help: "Enter every open cell",
        name: "all_cells",
        option: "all-cells",
        heading: RULES,
        apply: |options, value| switch(value).map(|()| options.add_rule(Rules::all_cells)),
        written: Written::FromRules(|rules| line_if(rules.has_all_cells(), "")),
    }
    Loop {
        help: "Come back to the start, and have no goal; with `--from any`, loops anywhere",
        name: "loop",
        option: "loop",
        heading: RULES,
        overrides: &[Setting::Goal],
        excludes: &[Setting::Goal, Setting::InOrder, Setting::At],
        apply: |options, value| switch(value).map(|()| options.add_rule(Rules::closed_loop)),
        written: Written::FromRules(|rules| line_if(rules.is_loop(), "")),
    }
    ViaMark {
        help: "Enter every cell with this mark; can be repeated",
        name: "via_mark",
        option: "via-mark",
        argument: Argument::Symbols("MARK"),
        heading: RULES,
        repeat: Repeat::Adds,
        excludes: &[Setting::InOrder],
        apply: |options, value| symbols(value).map(|mark| options.meanings.add_via_mark(mark)),
    }
    MaxSteps {
        help: "Take at most T steps",
        name: "max_steps",
        option: "max-steps",
        argument: Argument::Formed("T"),
        heading: RULES,
        apply: |options, value| whole(value).map(|steps| options.add_rule(|rules| rules.max_steps(steps))),
        written: Written::FromRules(|rules| rules.most_steps().iter().map(u64::to_string).collect()),
    }
    Revisit {
        help: "Allow a route to enter cells again, the goal too",
        name: "revisit",
        option: "revisit",
        heading: RULES,
        apply: |options, value| switch(value).map(|()| options.add_rule(Rules::revisit)),
        written: Written::FromRules(|rules| line_if(rules.has_revisit(), "")),
    }
    AllKeys {
        help: "Enter every key",
        name: "all_keys",
        option: "all-keys",
        heading: RULES,
        apply: |options, value| switch(value).map(|()| options.add_rule(Rules::all_keys)),
        written: Written::FromRules(|rules| line_if(rules.has_all_keys(), "")),
    }
    BreakWalls {
        help: "Allow a route to enter walls K times in all, at a cost of 1, and to enter cells again",
        name: "break_walls",
        option: "break",
        argument: Argument::Formed("K"),
        heading: RULES,
        apply: |options, value| whole(value).map(|times| options.add_rule(|rules| rules.break_walls(times))),
        written: Written::FromRules(|rules| rules.walls_to_break().iter().map(u64::to_string).collect()),
    }
    MoveSet {
        help: "Some of the letters UDLR; king for eight neighbours; octile for eight with dearer diagonals; knight; or \
            slide, which goes on until something stops it [default: UDLR]",
        name: "move_set",
        option: "move-set",
        argument: Argument::Formed("MOVES"),
        heading: TERRAIN,
        apply: |options, value| move_set(value).map(|moves| options.add_rule(|rules| rules.move_set(moves))),
        written: Written::FromRules(|rules| line_if(rules.moves() != MoveSet::UDLR, &rules.moves().to_string())),
    }
    CornerWalls {
        help: "The most walls among the two cells beside a diagonal move [default: 2 for king, 0 for octile]",
        name: "corner_walls",
        option: "corner-walls",
        argument: Argument::Formed("0|1|2"),
        heading: TERRAIN,
        apply: |options, value| corner_walls(value).map(|most| options.add_rule(|rules| rules.corner_walls(most))),
        written: Written::FromRules(|rules| rules.given_corner_walls().iter().map(u8::to_string).collect()),
    }
    Grip {
        help: "A slide also stops on cells with this mark; can be repeated",
        name: "grip",
        option: "grip",
        argument: Argument::Symbols("MARK"),
        heading: TERRAIN,
        repeat: Repeat::Adds,
        apply: |options, value| symbols(value).map(|mark| options.meanings.tile(&mark).grip = true),
    }
    Arrows {
        help: "^ v < > are floor that can be left only that way",
        name: "arrows",
        option: "arrows",
        heading: TERRAIN,
        apply: |options, value| switch(value).map(|()| options.meanings.add_arrows()),
    }
    Cost {
        help: "What it costs to enter cells with this mark, where others cost 1; can be repeated",
        name: "cost",
        option: "cost",
        argument: Argument::Symbols("MARK=N"),
        heading: TERRAIN,
        repeat: Repeat::Adds,
        apply: |options, value| cost(value).map(|(mark, cost)| options.meanings.tile(mark).cost = Some(cost)),
    }
    Reward {
        help: "What cells with this mark give, once each; can be repeated",
        name: "reward",
        option: "reward",
        argument: Argument::Symbols("MARK=N"),
        heading: TERRAIN,
        repeat: Repeat::Adds,
        apply: |options, value| reward(value).map(|(mark, reward)| options.meanings.tile(mark).reward = Some(reward)),
    }
    Numbers {
        help: "Each number in the file is its cell's cost, or reward. Only inf and what --wall names are walls",
        name: "numbers",
        option: "numbers",
        argument: Argument::Formed("cost|reward"),
        heading: TERRAIN,
        apply: |options, value| numbers(value).map(|numbers| options.meanings.numbers = Some(numbers)),
    }
    Keys {
        help: "Doors can be entered once their key has been: with `letters` each small letter opens its capital, with \
            K=G,... K opens G. A route may then enter cells again",
        name: "keys",
        option: "keys",
        argument: Argument::Symbols("letters|K=G,..."),
        heading: TERRAIN,
        apply: |options, value| {
            let Options { walls, start_mark, goal_mark, meanings, .. } = options;
            let is_wall = |letter: &str| walls.as_ref().is_some_and(|walls| walls != "inf" && walls.contains(letter));
            let is_end = |letter: &str| start_mark.iter().chain(&*goal_mark).any(|mark| mark == letter);
            meanings.add_locks(value, |letter| is_wall(letter) || is_end(letter))
        },
    }
    Steps {
        help: "The number of moves that the maze asks for",
        name: "steps",
        option: "steps",
        argument: Argument::Formed("T"),
        apply: |options, value| whole(value).map(|steps| options.steps = Some(steps)),
        written: Written::FromMaze(|maze| maze.steps().iter().map(u64::to_string).collect()),
    }
}

impl Setting {
    pub(super) fn entry(self) -> &'static Entry {
        &TABLE[self as usize]
    }

    /// Its name in Rust and Python, such as `start_mark`.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// Its name in a file and, after two dashes, on the command line, such as `start-mark`.
    pub fn option(self) -> &'static str {
        self.entry().option
    }

    /// The placeholder for its value, such as `R,C`, unless it is a switch.
    pub fn argument(self) -> Option<&'static str> {
        match self.entry().argument {
            Argument::None => None,
            Argument::Formed(placeholder) | Argument::Symbols(placeholder) => Some(placeholder),
        }
    }

    /// Whether its value is made of a maze's characters, and so may be anything, even begin with a dash.
    pub fn takes_symbols(self) -> bool {
        matches!(self.entry().argument, Argument::Symbols(_))
    }

    /// Whether it may be given several values.
    pub fn is_repeatable(self) -> bool {
        self.entry().repeat != Repeat::Replaces
    }

    /// The group that it is listed in, such as `Rules`, unless it says how to read the maze or where its ends are.
    pub fn heading(self) -> Option<&'static str> {
        self.entry().heading
    }

    /// A sentence on what it does.
    pub fn help(self) -> &'static str {
        self.entry().help
    }

    /// Tests the form of a value, and says what was expected.
    pub fn check(self, value: &str) -> Result<(), String> {
        (self.entry().apply)(&mut Options::default(), value)
    }
}

fn line_if(holds: bool, value: &str) -> Vec<String> {
    Vec::from_iter(holds.then(|| value.to_owned()))
}

fn expected(what: &str) -> String {
    format!("expected {what}")
}

fn switch(text: &str) -> Result<(), String> {
    if text.is_empty() { Ok(()) } else { Err(expected("no value")) }
}

fn symbols(text: &str) -> Result<String, String> {
    if text.is_empty() { Err(expected("one character or more")) } else { Ok(text.to_owned()) }
}

fn whole(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| expected("a whole number from 0"))
}

fn pixels(text: &str) -> Result<u32, String> {
    text.trim().parse().ok().filter(|&pixels| pixels > 0).ok_or_else(|| expected("a number of pixels from 1"))
}

fn format(text: &str) -> Result<Format, String> {
    let names = || Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ");
    Format::ALL
        .iter()
        .copied()
        .find(|format| format.name() == text)
        .ok_or_else(|| format!("the formats are {}", names()))
}

fn coloured(text: &str) -> Result<Coloured, String> {
    [Coloured::Wall, Coloured::Floor]
        .into_iter()
        .find(|it| it.name() == text)
        .ok_or_else(|| expected("`wall` or `floor`"))
}

fn position(text: &str) -> Result<Position, String> {
    let parse =
        |(row, column): (&str, &str)| Some(Position::new(row.trim().parse().ok()?, column.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or_else(|| expected("ROW,COLUMN, both from 0, such as 2,3"))
}

fn move_set(text: &str) -> Result<MoveSet, String> {
    text.trim().parse().map_err(|_| expected("some of the letters UDLR, or king, octile, knight or slide"))
}

fn corner_walls(text: &str) -> Result<u8, String> {
    text.trim().parse().ok().filter(|&most| most <= 2).ok_or_else(|| expected("0, 1 or 2"))
}

fn numbers(text: &str) -> Result<Numbers, String> {
    match text {
        "cost" => Ok(Numbers::Cost),
        "reward" => Ok(Numbers::Reward),
        _ => Err(expected("`cost` or `reward`")),
    }
}

fn marked<T: std::str::FromStr>(text: &str) -> Option<(&str, T)> {
    let (mark, number) = text.rsplit_once('=').filter(|(mark, _)| !mark.is_empty())?;
    Some((mark, number.trim().parse().ok()?))
}

fn cost(text: &str) -> Result<(&str, f64), String> {
    let cost = marked(text).filter(|(_, cost)| (0.0..=Maze::MAX_COST).contains(cost));
    cost.ok_or_else(|| expected("MARK=N with a number from 0 to 1e100, such as ~=2.5"))
}

fn reward(text: &str) -> Result<(&str, u32), String> {
    marked(text).ok_or_else(|| format!("expected MARK=N with a whole number from 0 to {}, such as $=10", u32::MAX))
}

/// `None` is any cell.
fn end(text: &str) -> Result<Option<Position>, String> {
    if text.eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    position(text).map(Some).map_err(|expected| expected + ", or `any`")
}

fn timed(text: &str) -> Result<(Position, u64), String> {
    let parse = |(cell, steps): (&str, &str)| position(cell).ok().zip(whole(steps).ok());
    text.split_once('=').and_then(parse).ok_or_else(|| expected("ROW,COLUMN=STEPS, all from 0, such as 2,3=7"))
}

/// One way to read an input that was refused. [`Reader::choose`](crate::Reader::choose) picks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    description: String,
    settings: Vec<(Setting, String)>,
}

impl Choice {
    pub(super) fn new(description: impl ToString, setting: Setting, value: impl ToString) -> Self {
        Self { description: description.to_string(), settings: Vec::new() }.and(setting, value)
    }

    pub(super) fn and(mut self, setting: Setting, value: impl ToString) -> Self {
        self.settings.push((setting, value.to_string()));
        self
    }

    /// The reading in a few words, for people.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What to tell the reader, with each value as text: a symbol, a number, or the name of a format.
    pub fn settings(&self) -> &[(Setting, String)] {
        &self.settings
    }
}
