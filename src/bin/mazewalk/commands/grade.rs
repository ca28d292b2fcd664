use mazewalk::{Deduction, Grade as Graded, Level, PuzzleRef, Subject};

use crate::failure::Outcome;
use crate::json::Object;
use crate::report::{MazeOptions, Report, plural};

/// Give a puzzle's level, and the deductions by which a person solves it
#[derive(clap::Args)]
#[command(after_help = "It takes Zip, Numbrix, Hidato, Flow and Fill. A puzzle without just one solution is a no.

Examples:
  mazewalk grade puzzle.txt --format zip
  mazewalk grade level.txt --all-cells --to any --json")]
pub struct Grade {
    #[command(flatten)]
    options: MazeOptions,
}

impl Grade {
    pub fn run(self) -> Outcome {
        let subject = self.options.input.read_subject()?;
        let (puzzle, maze) = match &subject {
            Subject::Maze(reading) => (PuzzleRef::Maze(reading.maze()), reading.maze()),
            Subject::Numberlink(puzzle) => (PuzzleRef::Numberlink(puzzle), puzzle.floor()),
        };
        let answer = self.options.limits.solver().grade(puzzle);
        let report = Report::of(maze, &answer, |report, grade| {
            let report = report.field("level", grade.level().name()).field("deductions", as_json(grade.deductions()));
            in_words(grade).into_iter().fold(report, Report::line)
        });
        if let Subject::Numberlink(puzzle) = &subject { report.pairs(puzzle) } else { report }.deliver(&self.options)
    }
}

fn in_words(grade: &Graded) -> Vec<String> {
    let deductions = grade.deductions();
    let trials = deductions.iter().filter(|deduction| deduction.is_trial()).count();
    let (direct, width) =
        (plural((deductions.len() - trials) as u64, "direct deduction"), deductions.len().to_string().len());
    let mut lines = vec![format!("{}: {direct} and {}", grade.level(), plural(trials as u64, "trial"))];
    for (number, deduction) in (1..).zip(deductions) {
        lines.push(format!("{number:>width$}. {deduction}"));
        lines.extend(deduction.consequences().iter().map(|step| format!("{:width$}  - {step}", "")));
    }
    lines.extend((grade.level() == Level::Beyond).then(|| "From here on, no single trial helps.".to_owned()));
    lines
}

fn as_json(deductions: &[Deduction]) -> Vec<Object> {
    let object = |deduction: &Deduction| {
        Object::default()
            .with("text", deduction.to_string())
            .with("cells", deduction.cells().iter().map(|at| [at.row(), at.column()]).collect::<Vec<_>>())
            .with("trial", deduction.is_trial())
            .with_known("consequences", deduction.is_trial().then(|| as_json(deduction.consequences())))
    };
    deductions.iter().map(object).collect()
}
