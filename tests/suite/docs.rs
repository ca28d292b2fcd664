//! The README and the pages under `docs/`: their examples print what they show, and their links lead somewhere.
//!
//! A `console` block holds `$ command` lines, which a backslash continues, each followed by its standard output and
//! error. A line `...` stands for any lines. The commands of a page run in one `sh`, in a copy of `docs/examples/`.
//! A block headed `console needs PROGRAM` is left to an ignored test, so that the others need only cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Page {
    /// The path from the project's root.
    name: String,
    text: String,
}

struct Line<'a> {
    number: usize,
    /// The language of the fenced block that holds the line.
    block: Option<&'a str>,
    text: &'a str,
}

struct Example<'a> {
    line: usize,
    command: String,
    shown: Vec<&'a str>,
}

fn pages() -> Vec<Page> {
    let files = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = files.map(|file| format!("docs/{}", file.display())).collect();
    names.retain(|name| name.ends_with(".md"));
    names.push("README.md".to_owned());
    names.sort();
    names
        .into_iter()
        .map(|name| Page { text: fs::read_to_string(Path::new(ROOT).join(&name)).unwrap(), name })
        .collect()
}

/// The lines of a page without the fences.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut block = None;
    text.lines().zip(1..).filter_map(move |(text, number)| {
        let Some(language) = text.trim_start().strip_prefix("```") else { return Some(Line { number, block, text }) };
        block = block.xor(Some(language.trim()));
        None
    })
}

fn examples(page: &Page, with_needy: bool) -> Vec<Example<'_>> {
    let mut examples = Vec::<Example>::new();
    let is_run = |block: &str| block == "console" || with_needy && block.starts_with("console needs ");
    for line in lines(&page.text).filter(|line| line.block.is_some_and(is_run)) {
        match (line.text.strip_prefix("$ "), examples.last_mut()) {
            (_, Some(last)) if last.command.ends_with('\\') => last.command += &format!("\n{}", line.text),
            (Some(command), _) => examples.push(Example { line: line.number, command: command.into(), shown: vec![] }),
            (None, Some(last)) => last.shown.push(line.text),
            (None, None) => panic!("{}:{}: output with no command before it", page.name, line.number),
        }
    }
    examples
}

/// What each command prints.
fn run(examples: &[Example]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut script = "exec 2>&1\ncp -R \"$1\"/. .\n".to_owned();
    for example in examples {
        // A zero byte ends each output, and the next command still sees the exit status.
        script += &format!("{}\nlast_status=$?; printf '\\000'; (exit $last_status)\n", example.command);
    }
    let mut path = vec![Path::new(crate::common::PROGRAM).parent().unwrap().to_owned()];
    path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let output = Command::new("sh")
        .args(["-c", &script, "sh", &format!("{ROOT}/docs/examples")])
        .env("PATH", env::join_paths(path).unwrap())
        .env("LC_ALL", "C")
        .env_remove("CLICOLOR_FORCE")
        .env_remove("COLUMNS")
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    printed
        .split('\0')
        .map(str::to_owned)
        .chain(std::iter::repeat("(not run)".to_owned()))
        .take(examples.len())
        .collect()
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        ([line, shown @ ..], [same, printed @ ..]) => line.trim_end() == same.trim_end() && fits(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn dots_stand_for_any_lines_and_nothing_else_does() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]) && fits(&["a", "..."], &["a"]));
    assert!(!fits(&["a"], &["a", "b"]) && !fits(&["a", "b"], &["a"]) && !fits(&["...", "c"], &["c", "d"]));
}

#[test]
fn examples_print_what_they_show() {
    assert_examples(false);
}

#[test]
#[ignore = "needs GNU parallel"]
fn examples_that_need_other_programs_do_too() {
    assert_examples(true);
}

fn assert_examples(with_needy: bool) {
    let mut faults = Vec::new();
    for page in pages() {
        let examples = examples(&page, with_needy);
        for (Example { line, command, shown }, printed) in examples.iter().zip(run(&examples)) {
            if !fits(shown, &printed.lines().collect::<Vec<_>>()) {
                let shown = shown.join("\n");
                faults.push(format!("{}:{line}: $ {command}\n-- shows\n{shown}\n-- prints\n{printed}", page.name));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn the_classic_problems_have_the_answers_in_their_table() {
    for name in ["docs/rules.md", "docs/terrain.md"] {
        assert_table(&pages().into_iter().find(|page| page.name == name).unwrap());
    }
}

fn assert_table(page: &Page) {
    let boards =
        "for n in 4 6 7 17; do yes \"$(printf \"%${n}s\" | tr ' ' .)\" 2>/dev/null | head -n $n > open-$n.txt; done";
    let rows = lines(&page.text).filter_map(|line| match line.text.split('`').collect::<Vec<_>>()[..] {
        [_, command, " | ", answer, " |"] if command.starts_with("mazewalk ") => {
            Some(Example { line: line.number, command: format!("{command} 2>/dev/null"), shown: vec![answer, "..."] })
        }
        _ => None,
    });
    let examples: Vec<_> =
        [Example { line: 0, command: boards.to_owned(), shown: vec![] }].into_iter().chain(rows).collect();
    assert!(examples.len() > 10);
    for (Example { command, shown, .. }, printed) in examples.iter().zip(run(&examples)) {
        assert!(fits(shown, &printed.lines().collect::<Vec<_>>()), "{command}\n{printed}");
    }
}

/// Whether the page has a heading that `#anchor` leads to.
fn has_anchor(path: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&character| character.is_alphanumeric() || matches!(character, '-' | '_')).collect()
    };
    let text = fs::read_to_string(path).unwrap();
    lines(&text).any(|line| line.block.is_none() && line.text.starts_with('#') && slug(line.text) == anchor)
}

#[test]
fn relative_links_lead_somewhere() {
    let mut faults = Vec::new();
    for page in pages() {
        let own = PathBuf::from(ROOT).join(&page.name);
        for line in lines(&page.text).filter(|line| line.block.is_none()) {
            let outside_code: String = line.text.split('`').step_by(2).collect();
            let links = [("](", ')'), ("src=\"", '"')].into_iter().flat_map(|(opening, closing)| {
                outside_code.split(opening).skip(1).filter_map(move |rest| rest.split([closing, ' ']).next())
            });
            for link in links.filter(|link| !link.contains(':')) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if file.is_empty() { own.clone() } else { own.with_file_name(file) };
                if !target.exists() || !anchor.is_empty() && !has_anchor(&target, anchor) {
                    faults.push(format!("{}:{}: {link} leads nowhere", page.name, line.number));
                }
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn pages_with_rust_are_doctests() {
    let library = include_str!("../../src/lib.rs");
    let has_rust = |page: &Page| lines(&page.text).any(|line| line.block.is_some_and(|name| name.starts_with("rust")));
    let left_out = pages().into_iter().filter(|page| has_rust(page) && !library.contains(&page.name));
    assert_none(
        &left_out.map(|page| format!("{}: include it at the end of src/lib.rs", page.name)).collect::<Vec<_>>(),
    );
}
