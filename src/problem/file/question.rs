//! A problem's `question`: a command with its options, which the table of settings gives their meaning.

use crate::format::Setting;
use crate::problem::case::Symbol;
use crate::problem::definition::Layout;
use crate::problem::question::{Command, Question};
use crate::problem::template::{Amount, Template, unknown};

const OF_FILES: [&str; 6] = ["picture", "html", "certificate", "moves", "save", "out"];
const OF_A_RUN: [&str; 6] = ["time-limit", "memory-limit", "threads", "json", "positions", "seed"];
/// The file's `layout` says how the grid is written.
const OF_FORMATS: [&str; 3] = ["format", "cell-size", "coloured"];

pub fn parse(
    text: &str,
    layout: Layout,
    cells: &[Symbol],
    once: &[Symbol],
    number: &dyn Fn(&str) -> Result<usize, String>,
) -> Result<Question, String> {
    let mut words = shlex::split(text).ok_or("a quote is not closed")?.into_iter();
    let name = words.find(|word| word != "mazewalk").unwrap_or_default();
    let command = Command::NAMED.iter().find(|&&(known, _)| known == name).map(|&(_, command)| command);
    let command = command.ok_or_else(|| unknown(&name, "question", Command::NAMED.map(|(name, _)| name)))?;
    let mut question =
        Question { command, walls: Vec::new(), marks: [None; 2], steps: None, modulus: None, settings: Vec::new() };

    let mut seen = Vec::new();
    while let Some(word) = words.next() {
        let Some(option) = word.strip_prefix("--") else {
            return Err(format!("`{word}` is no option, and a problem file names no file"));
        };
        let (option, attached) = option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
        let mut value = || {
            let lack = || format!("--{option} needs a value; a `#` needs quotes, as in a shell");
            attached.map(str::to_owned).or_else(|| words.next()).ok_or_else(lack)
        };
        if option == "modulus" && command == Command::Count {
            question.modulus = Some(value()?.parse().map_err(|_| "--modulus takes a whole number from 1")?);
            continue;
        }
        let setting = setting(option)?;
        if seen.contains(&setting) && !setting.is_repeatable() {
            return Err(format!("--{option} is given twice"));
        }
        seen.push(setting);
        let value = if setting.argument().is_some() { value()? } else { attached.unwrap_or_default().to_owned() };
        take(&mut question, setting, &value, layout, cells, number)?;
    }
    match (command, question.steps) {
        (Command::Exact, None) => return Err("`exact` needs --steps".to_owned()),
        (Command::Exact | Command::Count, _) | (_, None) => {}
        _ => return Err(format!("`{name}` takes no --steps: a limit is --max-steps")),
    }
    if question.has(Setting::Numbers) {
        question.walls.extend(Symbol::new("inf"));
    }
    nothing_is_left_open(&question, cells, once)?;
    Ok(question)
}

fn setting(option: &str) -> Result<Setting, String> {
    let usable = || Setting::ALL.iter().copied().filter(|setting| !OF_FORMATS.contains(&setting.option()));
    usable().find(|setting| setting.option() == option).ok_or_else(|| match option {
        _ if OF_FILES.contains(&option) => format!("--{option} names a file, which a problem file may not"),
        _ if OF_A_RUN.contains(&option) => format!("--{option} is no part of a question"),
        _ if OF_FORMATS.contains(&option) => {
            format!("--{option} is not for a problem: `layout` says how its grid is written")
        }
        _ => {
            let options: Vec<String> = usable().map(|setting| format!("--{}", setting.option())).collect();
            unknown(&format!("--{option}"), "option of a question", options.iter().map(String::as_str))
        }
    })
}

fn take(
    question: &mut Question,
    setting: Setting,
    value: &str,
    layout: Layout,
    cells: &[Symbol],
    number: &dyn Fn(&str) -> Result<usize, String>,
) -> Result<(), String> {
    let (option, template) = (setting.option(), Template::parse(value, number)?);
    let is_packed = matches!(layout, Layout::Packed | Layout::JsonRows);
    match setting {
        Setting::Walls | Setting::StartMark | Setting::GoalMark if template.fields().next().is_some() => {
            return Err(format!("--{option} must be the same in every case"));
        }
        Setting::Steps => {
            question.steps = Some(Amount::of(&template).ok_or("--steps takes a whole number, or one of the input")?);
            return Ok(());
        }
        Setting::Walls => {
            for entry in value.split(',') {
                let is_one = |symbol: &Symbol| !is_packed && (cells.contains(symbol) || entry.parse::<f64>().is_ok());
                let apart = || entry.chars().map(Symbol::of).collect();
                question.walls.extend(Symbol::new(entry).filter(is_one).map_or_else(apart, |symbol| vec![symbol]));
            }
        }
        Setting::StartMark | Setting::GoalMark => {
            let mark = Symbol::new(value).filter(|_| !is_packed || value.chars().count() == 1);
            let mark = mark.ok_or_else(|| format!("--{option} takes one cell, which `{value}` is not"))?;
            question.marks[usize::from(setting == Setting::GoalMark)] = Some(mark);
        }
        _ => {}
    }
    question.settings.push((setting, template));
    Ok(())
}

/// On the command line, walls and marks that no option names are detected. Here they would be floor, unseen.
fn nothing_is_left_open(question: &Question, cells: &[Symbol], once: &[Symbol]) -> Result<(), String> {
    let unnamed = |symbols: &[Symbol]| symbols.iter().copied().filter(|&it| !question.names(it)).collect::<Vec<_>>();
    if let [first, second, ..] = unnamed(cells)[..]
        && !question.has(Setting::Walls)
    {
        return Err(format!("`{first}` and `{second}` would both be floor: name the walls with --wall"));
    }
    let is_open = |end: usize| question.marks[end].is_none() && !question.has([Setting::Start, Setting::Goal][end]);
    if let Some(mark) = unnamed(once).first().filter(|_| is_open(0) || is_open(1) && !question.has(Setting::Loop)) {
        return Err(format!("`{mark}` would be floor: name it with --start-mark or --goal-mark"));
    }
    let is_listed = |mark: &&Symbol| cells.is_empty() || cells.contains(mark) || once.contains(mark);
    match question.marks.iter().flatten().find(|mark| !is_listed(mark) || question.is_wall(**mark)) {
        Some(mark) if question.is_wall(*mark) => Err(format!("`{mark}` is both a wall and the mark of an end")),
        Some(mark) => Err(format!("the mark `{mark}` is in neither `once` nor `cells`")),
        None => Ok(()),
    }
}
