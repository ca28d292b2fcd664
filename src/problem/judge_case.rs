//! The cases of a judge's input, as mazes.

use std::io::Read;

use super::file::ProblemFile;
use super::parse::{Next, Parser};
use super::question::{Command, Hopeless, Posed};
use super::tuned::{Batch, Case, Cases, Problem};
use crate::format::ReadError;
use crate::model::{Maze, Position};

/// One case of a judge problem, to look at. [`Solver::judge`](crate::Solver::judge) answers them far faster.
///
/// ```
/// use mazewalk::JudgeCase;
///
/// let input = "1 2 1\nDS\n2 2 4\nSX\n.D\n0 0 0\n";
/// let case = JudgeCase::read_all(input.as_bytes(), None).nth(1).unwrap()?;
/// assert_eq!((case.maze().to_string().as_str(), case.steps()), ("SX\n.D\n", Some(4)));
/// # Ok::<(), mazewalk::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct JudgeCase {
    maze: Maze,
    steps: Option<u64>,
    walled_ends: Vec<Position>,
}

impl JudgeCase {
    /// The cases in order. A fault in the input comes last, after the cases before it.
    /// Without `problem`, the content tells which of the two it is.
    pub fn read_all(input: impl Read, problem: Option<Problem>) -> impl Iterator<Item = Result<Self, ReadError>> {
        let (mut cases, mut has_more) = (Cases::new(input, problem), true);
        let batches = std::iter::from_fn(move || {
            let mut batch = Batch::default();
            let outcome = has_more.then(|| cases.next_batch(&mut batch))?;
            has_more = matches!(outcome, Ok(true));
            let found = batch.cases.into_iter().map(move |case| Ok(Self::of(case, &batch.words)));
            Some(found.chain(outcome.err().map(Err)))
        });
        batches.flatten()
    }

    /// The maze. Its ends are open, even those that are [walls in the case](Self::walled_ends).
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The steps that are asked for, unless any route will do.
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// The ends that the case makes walls, and likewise any cell to pass. With any, its answer is a no.
    pub fn walled_ends(&self) -> &[Position] {
        &self.walled_ends
    }

    fn of(case: Case, words: &[u64]) -> Self {
        let plain = |maze, steps| Self { maze, steps, walled_ends: Vec::new() };
        match case {
            Case::SmallExact(board, steps, [rows, columns]) => {
                let place = |bit: u64| (bit.ilog2() as usize / 8, bit.ilog2() as usize % 8);
                let is_wall = |at: Position| board.open >> (8 * at.row + at.column) & 1 == 0;
                let maze = Maze::from_fn(rows.into(), columns.into(), place(board.start), place(board.goal), is_wall);
                plain(maze.expect("the ends of a board are open"), Some(steps))
            }
            Case::SmallCrossing(rows) => {
                Self::crossing(rows.len(), |at| words[rows.start + at.row] >> at.column & 1 == 1)
            }
            Case::Exact(maze, steps) => plain(*maze, Some(steps)),
            Case::Crossing(maze) => plain(*maze, None),
            Case::WalledCorner(open) => Self::crossing(open.rows(), |at| open.get(at)),
        }
    }

    fn crossing(side: usize, is_open: impl Fn(Position) -> bool) -> Self {
        let ends = [Position::new(0, 0), Position::new(side - 1, side - 1)];
        let maze = Maze::from_fn(side, side, ends[0], ends[1], |at| !is_open(at) && !ends.contains(&at));
        let walled_ends = ends.into_iter().take(side).filter(|&end| !is_open(end)).collect();
        Self { maze: maze.expect("its size was checked, and its ends are open"), steps: None, walled_ends }
    }
}

impl ProblemFile {
    /// The command that asks its question, such as `shortest`.
    pub fn command(&self) -> &'static str {
        let named = Command::NAMED.iter().find(|&&(_, command)| command == self.definition.question.command);
        named.expect("every command has a name").0
    }

    /// The cases of an input in order, each with the rules and the terrain that the question gives it. A case that is
    /// no maze is an error in its place; a fault in the input itself comes last.
    pub fn read_cases(&self, input: impl Read) -> impl Iterator<Item = Result<JudgeCase, ReadError>> {
        let (question, mut parser) = (&self.definition.question, Some(Parser::new(input, &self.definition)));
        let mut case = super::case::Case::default();
        std::iter::from_fn(move || {
            let (number, line) = match parser.as_mut()?.next(&mut case, true) {
                Ok(Next::Case(number, line)) => (number, line),
                end => {
                    parser = None;
                    return end.err().map(Err);
                }
            };
            let posed = question.pose(&case).and_then(|Posed { maze, hopeless }| {
                if matches!(hopeless, Some(Hopeless::NegativeSteps)) {
                    return Err("it allows fewer than 0 steps".to_owned());
                }
                let is_wall = |&at: &Position| case.cell(at).is_some_and(|cell| question.is_wall(case.cells[cell]));
                Ok(JudgeCase { steps: maze.steps(), walled_ends: maze.open_cells().filter(is_wall).collect(), maze })
            });
            Some(posed.map_err(|message| ReadError::new(format_args!("case {number}: {message}")).on_line(line)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cases_of_a_problem_file_come_with_its_rules() {
        let text = r#"
            input = "{side}\n{grid}"
            cells = [".", "*"]
            question = "count --wall '*' --move-set RD"
            yes = "{count}"
            no = "0"
            range = { side = [1, 9] }
        "#;
        let problem: ProblemFile = text.parse().unwrap();
        let cases: Vec<_> = problem.read_cases("2\n.*\n.*\nmore".as_bytes()).collect();
        let [Ok(case), Err(_)] = &cases[..] else { panic!("{cases:?}") };
        assert_eq!(case.maze().to_string(), "SX\n.D\n\nmove-set DR\n");
        assert_eq!((case.walled_ends(), problem.command()), (&[Position::new(1, 1)][..], "count"));
    }

    fn shown(input: &str) -> Vec<String> {
        let show = |case: JudgeCase| format!("{}{:?} {}", case.maze, case.steps, case.walled_ends.len());
        JudgeCase::read_all(input.as_bytes(), None).map(|case| case.map_or("fault".to_owned(), show)).collect()
    }

    #[test]
    fn a_small_case_keeps_its_outer_walls() {
        let input = "3 3 1\nSDX\n..X\nXXX\n3 3 2\nXXX\nXSX\nXDX\n1 2 1\nS?\n";
        let expected = ["SDX\n..X\nXXX\nSome(1) 0", "XXX\nXSX\nXDX\nSome(2) 0", "fault"];
        assert_eq!(shown(input), expected);
        // With enough input behind them, the cases go through the fast parser.
        assert_eq!(shown(&(input.to_owned() + &"\n".repeat(200))), expected);
    }

    #[test]
    fn a_walled_corner_is_told_at_every_size() {
        assert_eq!(shown("3\n1\n0\n2\n1 0\n1 1\n2\n0 1\n0 0\n"), ["&\nNone 1", "SX\n.D\nNone 0", "S.\nXD\nNone 2"]);
        let large = format!("1\n70\n0 0 {}\n{}", "1 ".repeat(68), format!("{}\n", "1 ".repeat(70)).repeat(69));
        let case = JudgeCase::read_all(large.as_bytes(), None).next().unwrap().unwrap();
        assert_eq!(case.walled_ends(), [Position::new(0, 0)]);
        assert_eq!(case.maze().open_cells().count(), 70 * 70 - 1);
    }
}
