//! The test of a certificate. It knows the maze by its public interface alone, and uses nothing of the solver.
//!
//! Every line of the claim must hold for every route that is denied. VeriPB then shows that no values keep all lines.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::denial::{CLAIM, Denial, PROOF};
use super::error::{CertificateError, CertificateErrorKind as Kind};
use crate::budget::Budget;
use crate::model::{Direction, Maze, Position};
use crate::solver::Solver;

/// No line has more than two links for each cell, and a term takes far less than half of this.
const MOST_BYTES_PER_CELL: u64 = 128;

/// A letter of `chvsg`, and the open cell that it is about.
type Variable = (u8, Position);
type Terms = BTreeMap<Variable, i128>;

struct Facts<'a> {
    maze: &'a Maze,
    via: HashSet<Position>,
    /// How many starts, goals and links between cells there may be.
    counts: [usize; 3],
    denial: Denial,
    /// The links of the last cut, and cells that they are known to cut off. Cuts that follow each other often share them.
    last_cut: (Terms, HashSet<Position>),
}

impl Solver {
    /// Tests the claim in `folder` against the maze, has `veripb` from the `PATH` check its proof, and returns what is
    /// then proven. The limit on time and the cancel flag apply; VeriPB's memory is its own.
    pub fn verify(&self, maze: &Maze, folder: impl AsRef<Path>) -> Result<Denial, CertificateError> {
        CertificateError::unless_supported(maze)?;
        let (budget, [claim, proof]) = (self.limits.start(), [CLAIM, PROOF].map(|name| folder.as_ref().join(name)));
        File::open(&proof).map_err(|error| CertificateError::file("open", &proof, error))?;
        let denial = test_claim(maze, &claim, &budget)?;
        check_proof(&claim, &proof, &budget).map(|()| denial)
    }
}

fn test_claim(maze: &Maze, path: &Path, budget: &Budget) -> Result<Denial, CertificateError> {
    let mut file = BufReader::new(File::open(path).map_err(|error| CertificateError::file("open", path, error))?);
    let via = maze.rules().via_cells().iter().copied().collect();
    let mut facts = Facts { maze, via, counts: [0; 3], denial: Denial::Every, last_cut: Default::default() };
    let count = |letters: &[u8]| {
        maze.open_cells()
            .flat_map(|at| letters.iter().map(move |&letter| (letter, at)))
            .filter(|&own| facts.exists(own))
            .count()
    };
    facts.counts = [count(b"s"), count(b"g"), count(b"hv")];
    let (most, mut line) = (4096 + MOST_BYTES_PER_CELL * maze.open_cells().count() as u64, Vec::new());
    for number in 1u64.. {
        budget.check()?;
        line.clear();
        let read = file.by_ref().take(most).read_until(b'\n', &mut line);
        let outcome = match read.map_err(|error| CertificateError::file("read", path, error))? as u64 {
            0 => break,
            length if length == most => Err("it is longer than any line about this maze".to_owned()),
            _ => str::from_utf8(&line).map_or(Err("it is not text".to_owned()), |line| facts.test(line)),
        };
        if let Err(cause) = outcome {
            let (path, text) = (path.display(), String::from_utf8_lossy(&line[..line.len().min(100)]));
            let message = format!("{path}, line {number}, does not hold for this maze: {cause}: {}", text.trim());
            return Err(CertificateError::new(Kind::Rejected, message));
        }
    }
    Ok(facts.denial)
}

impl Facts<'_> {
    fn exists(&self, (letter, at): Variable) -> bool {
        self.maze.is_open(at)
            && match letter {
                b'c' => true,
                b'h' => self.maze.neighbour(at, Direction::Right).is_some(),
                b'v' => self.maze.neighbour(at, Direction::Down).is_some(),
                b's' => self.maze.fixed_start().is_none_or(|start| start == at),
                b'g' => self.maze.fixed_goal().is_none_or(|goal| goal == at),
                _ => false,
            }
    }

    /// Each has one spelling, or VeriPB would take two variables for what is one here.
    fn variable(&self, name: &str) -> Option<Variable> {
        let (&[letter], place) = name.split_once('_').map(|(letter, place)| (letter.as_bytes(), place))? else {
            return None;
        };
        let (row, column) = place.split_once('_')?;
        let at = Position::new(row.parse().ok()?, column.parse().ok()?);
        Some((letter, at)).filter(|&own| format!("{}_{}", at.row(), at.column()) == place && self.exists(own))
    }

    /// The links of a cell, each with the cell that it leads to, or none for the outside.
    fn links(&self, at: Position) -> impl Iterator<Item = (Variable, Option<Position>)> {
        let inner = Direction::ALL.into_iter().filter_map(move |side| self.maze.neighbour(at, side));
        let inner =
            inner.map(move |next| ((if next.row() == at.row() { b'h' } else { b'v' }, at.min(next)), Some(next)));
        inner.chain([(b's', at), (b'g', at)].into_iter().filter(|&end| self.exists(end)).map(|end| (end, None)))
    }

    /// Why a line is no fact about the routes that are denied, if it is none.
    fn test(&mut self, line: &str) -> Result<(), String> {
        if line.starts_with('*') || line.trim_ascii().is_empty() {
            return Ok(());
        }
        let mut words =
            Vec::from_iter(line.trim_ascii().strip_suffix(';').ok_or("it is cut off")?.split_ascii_whitespace());
        words.drain(..usize::from(words.first().is_some_and(is_label)));
        let (pairs, []) = words.as_chunks::<2>() else { return Err("it is no constraint".to_owned()) };
        let ([relation, right], pairs) = pairs.split_last().ok_or("it is no constraint")?;
        let number = |word: &str| word.parse::<i128>().map_err(|_| format!("`{word:.40}` is no number"));
        let mut terms = Terms::new();
        for [factor, name] in pairs {
            let variable = self.variable(name).ok_or_else(|| format!("there is no cell or link `{name:.40}`"))?;
            if terms.insert(variable, number(factor)?).is_some() {
                return Err(format!("`{name}` stands twice"));
            }
        }
        let cells = Vec::from_iter(terms.extract_if(.., |variable, _| variable.0 == b'c'));
        let are_ones = terms.values().all(|&factor| factor == 1);
        let (holds, cause) = match (&cells[..], *relation, number(right)?) {
            (&[((_, at), -2)], "=", 0) => {
                let links = Terms::from_iter(self.links(at).map(|(link, _)| (link, 1)));
                (terms == links, "those are not the links of that cell")
            }
            (&[((_, at), -2)], ">=", 0) => {
                (are_ones && self.cuts_off(terms, at), "those links do not cut that cell off")
            }
            (&[((_, at), 1)], ">=", 1) if terms.is_empty() => {
                (self.maze.rules().has_all_cells() || self.via.contains(&at), "no rule asks for that cell")
            }
            ([], "=", 1) if are_ones && (self.are_all(&terms, b"s", 0) || self.are_all(&terms, b"g", 1)) => (true, ""),
            ([], relation, right) if self.are_all(&terms, b"hv", 2) => return self.deny(&terms, relation, right),
            _ => (false, "it is none of the lines that a claim may have"),
        };
        if holds { Ok(()) } else { Err(cause.to_owned()) }
    }

    /// Whether they are all the variables with those letters.
    fn are_all(&self, terms: &Terms, letters: &[u8], kind: usize) -> bool {
        terms.len() == self.counts[kind] && terms.keys().all(|variable| letters.contains(&variable.0))
    }

    fn deny(&mut self, terms: &Terms, relation: &str, right: i128) -> Result<(), String> {
        let are = |sign: i128| terms.values().all(|&factor| factor == sign);
        let denial = match relation {
            "=" if are(1) => right.try_into().ok().map(Denial::Exactly),
            ">=" if are(1) && right >= 0 => right.try_into().ok().map(Denial::AtLeast),
            ">=" if are(-1) => right.saturating_neg().try_into().ok().map(Denial::AtMost),
            _ => None,
        };
        let denial = denial.ok_or("it is no bound on the steps")?;
        match std::mem::replace(&mut self.denial, denial) {
            earlier if earlier == Denial::Every || earlier == denial => Ok(()),
            _ => Err("an earlier line denies other steps".to_owned()),
        }
    }

    /// Whether no way leads from the cell to the outside without those links.
    fn cuts_off(&mut self, removed: Terms, at: Position) -> bool {
        let (last, mut seen) = std::mem::take(&mut self.last_cut);
        if last != removed {
            seen = HashSet::new();
        }
        let mut pending = Vec::from_iter(seen.insert(at).then_some(at));
        while let Some(at) = pending.pop() {
            for (_, next) in self.links(at).filter(|(link, _)| !removed.contains_key(link)) {
                let Some(next) = next else { return false };
                pending.extend(seen.insert(next).then_some(next));
            }
        }
        self.last_cut = (removed, seen);
        true
    }
}

fn is_label(word: &&str) -> bool {
    word.strip_prefix('@').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
}

fn check_proof(claim: &Path, proof: &Path, budget: &Budget) -> Result<(), CertificateError> {
    let failure = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => CertificateError::new(
            Kind::NoChecker,
            "the claim holds, but there is no `veripb` on the PATH to check its proof: `cargo install --locked veripb`",
        ),
        _ => CertificateError::file("run", Path::new("veripb"), error),
    };
    let mut printed =
        tempfile::tempfile().map_err(|error| CertificateError::file("write in", &std::env::temp_dir(), error))?;
    let mut command = Command::new("veripb");
    command.arg("--").args([claim, proof]).env("RUST_BACKTRACE", "0").env("NO_COLOR", "1").stdin(Stdio::null());
    command.stdout(printed.try_clone().map_err(failure)?).stderr(printed.try_clone().map_err(failure)?);
    let mut child = command.spawn().map_err(failure)?;
    let status = loop {
        let (status, limit) = (child.try_wait().map_err(failure)?, budget.check());
        if let Err(stop) = limit {
            _ = child.kill().and_then(|()| child.wait());
            return Err(stop.into());
        }
        match status {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    let mut bytes = Vec::new();
    printed.rewind().and_then(|()| printed.take(1 << 20).read_to_end(&mut bytes)).map_err(failure)?;
    let printed = String::from_utf8_lossy(&bytes);
    let lines = || printed.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("Running"));
    // It gives the same verdict for a proof with unchecked assumptions, and only warns.
    if status.success() && lines().eq(["s VERIFIED UNSATISFIABLE"]) {
        return Ok(());
    }
    let said = Vec::from_iter(lines().filter(|line| !line.starts_with("s VERIFIED UNSAT")).take(4)).join(" ");
    let said =
        if status.code().is_some() { said } else { format!("it was ended ({status}), perhaps for lack of memory") };
    let message = format!("VeriPB does not accept {}: {said:.400}", proof.display());
    Err(CertificateError::new(Kind::Rejected, message))
}
