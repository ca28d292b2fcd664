//! The options that say which routes count: their ends, and the rules that they keep.

use mazewalk::{Position, Reader, Rules};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct RuleOptions {
    /// The start, as ROW,COLUMN from 0, or `any` for any open cell
    #[arg(long, value_name = "R,C", value_parser = end)]
    from: Option<End>,

    /// The goal, as ROW,COLUMN from 0, or `any` for any open cell
    #[arg(long, value_name = "R,C", value_parser = end)]
    to: Option<End>,

    /// Enter every open cell
    #[arg(long, help_heading = "Rules")]
    all_cells: bool,

    /// Enter this cell; can be repeated
    #[arg(long, value_name = "R,C", value_parser = position, help_heading = "Rules")]
    via: Vec<Position>,

    /// Meet the --via cells in the order given
    #[arg(long, requires = "via", help_heading = "Rules")]
    in_order: bool,

    /// Be at this cell after K steps; can be repeated
    #[arg(long, value_name = "R,C=K", value_parser = numbered, help_heading = "Rules")]
    at: Vec<(Position, u64)>,

    /// Come back to the start, and have no goal; with `--from any`, loops anywhere
    #[arg(long = "loop", conflicts_with_all = ["to", "in_order", "at"], help_heading = "Rules")]
    closed_loop: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Cell(Position),
    Any,
}

impl RuleOptions {
    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.to.is_some() || !self.rules().is_empty()
    }

    /// Tells the reader the ends and the rules.
    pub fn tell(&self, mut reader: Reader) -> Reader {
        if let Some(End::Cell(start)) = self.from {
            reader = reader.start(start);
        }
        if let Some(End::Cell(goal)) = self.to {
            reader = reader.goal(goal);
        }
        reader.rules(self.rules())
    }

    fn rules(&self) -> Rules {
        let switches = [
            (self.all_cells, Rules::all_cells as fn(Rules) -> Rules),
            (self.in_order, Rules::in_order),
            (self.from == Some(End::Any), Rules::free_start),
            (self.to == Some(End::Any), Rules::free_goal),
            (self.closed_loop, Rules::closed_loop),
        ];
        let rules = switches.into_iter().filter(|(is_on, _)| *is_on).fold(Rules::new(), |rules, (_, add)| add(rules));
        let rules = self.via.iter().copied().fold(rules, Rules::via);
        self.at.iter().fold(rules, |rules, &(cell, steps)| rules.at(cell, steps))
    }
}

/// Refuses a maze with rules, for a command that would have to ignore them.
pub fn refuse(rules: &Rules, why: &str) -> Result<(), Failure> {
    if rules.is_empty() { Ok(()) } else { Err(Failure::message(why)) }
}

fn position(text: &str) -> Result<Position, &'static str> {
    let parse =
        |(row, column): (&str, &str)| Some(Position::new(row.trim().parse().ok()?, column.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected ROW,COLUMN, both from 0, such as 2,3")
}

fn end(text: &str) -> Result<End, &'static str> {
    if text.eq_ignore_ascii_case("any") {
        return Ok(End::Any);
    }
    position(text).map(End::Cell).map_err(|_| "expected ROW,COLUMN, both from 0, such as 2,3, or `any`")
}

fn numbered(text: &str) -> Result<(Position, u64), &'static str> {
    let parse = |(cell, steps): (&str, &str)| Some((position(cell).ok()?, steps.trim().parse().ok()?));
    text.split_once('=').and_then(parse).ok_or("expected ROW,COLUMN=STEPS, all from 0, such as 2,3=7")
}
