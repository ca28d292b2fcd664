use std::io::{self, BufWriter, Write};

use mazewalk::{Generator, JudgeInput, Problem};

use super::folder::Folder;
use super::grouped;
use super::puzzle::PuzzleRequest;
use super::size::size;
use crate::commands::problem::{Chosen, ProblemOptions};
use crate::failure::{Failure, Outcome, Status, note};
use crate::limits::LimitOptions;
use crate::signals::ExitOnInterrupt;

#[derive(clap::Subcommand)]
pub enum Generate {
    /// Print a maze that has a route
    Maze(MazeRequest),
    /// Write puzzles with one solution each, and a sheet to print
    Puzzle(PuzzleRequest),
    /// Write tests for any judge problem
    Tests {
        #[command(flatten)]
        problem: ProblemOptions,

        #[command(flatten)]
        request: TestsRequest,
    },
    /// Write tests for the exact-steps problem
    Bone(TestsRequest),
    /// Write tests for the reachability problem
    Tom(TestsRequest),
}

impl Generate {
    pub fn run(self) -> Outcome {
        match self {
            Self::Maze(request) => request.run(),
            Self::Puzzle(request) => request.run(),
            Self::Tests { problem, request } => request.run(problem.needed()?),
            Self::Bone(request) => request.run(Chosen::BuiltIn(Problem::Bone)),
            Self::Tom(request) => request.run(Chosen::BuiltIn(Problem::Tom)),
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazewalk gen maze --size 12x30 --scattered 0.3
  mazewalk gen maze --size 21x41 --corridors --steps 200
  mazewalk gen maze --size 9x9 --steps 50 --unique --seed 7")]
pub struct MazeRequest {
    /// Rows and columns, such as 9x12
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: (usize, usize),

    /// Scatter walls over this share of the cells [default: 0.25, or less if the route needs the room]
    #[arg(long, value_name = "SHARE", group = "style")]
    scattered: Option<f64>,

    /// Make corridors, and open this share of the walls between them into loops [default: 0.1]
    #[arg(long, value_name = "SHARE", group = "style", num_args = 0..=1, default_missing_value = "0.1")]
    corridors: Option<f64>,

    /// Make rooms of this side [default: 4]
    #[arg(long, value_name = "SIDE", group = "style", num_args = 0..=1, default_missing_value = "4")]
    rooms: Option<usize>,

    /// Give it a route of exactly T steps; the ends leave their corners if they have to
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<u64>,

    /// Make a puzzle: only one route of T steps, among routes of other lengths
    #[arg(long, requires = "steps", group = "style")]
    unique: bool,

    /// The same seed gives the same maze
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    limits: LimitOptions,
}

impl MazeRequest {
    fn run(self) -> Outcome {
        if self.size == (1, 1) || self.steps == Some(0) {
            return Err(Failure::message("S and D need a cell each, so ask for at least two cells and one step"));
        }
        let mut generator = Generator::new(self.size.0, self.size.1).seed(self.seed);
        generator = match (self.scattered, self.corridors, self.rooms) {
            (Some(walls), ..) => generator.scattered(walls),
            (_, Some(loops), _) => generator.corridors(loops),
            (.., Some(side)) => generator.rooms(side),
            _ => generator,
        };
        if let Some(steps) = self.steps {
            generator = if self.unique { generator.puzzle(steps) } else { generator.steps(steps) };
        }
        let made = generator.generate(&self.limits.quiet_solver());
        // Printing a large maze takes a while, and does not look at the flag.
        let _exit = ExitOnInterrupt::new();
        match made {
            Ok(mut maze) => {
                maze.set_steps(self.steps.filter(|_| self.unique));
                let mut out = BufWriter::new(io::stdout().lock());
                write!(out, "{maze}")?;
                out.flush()?;
                Ok(Status::Yes)
            }
            Err(error) if error.stop().is_some() => {
                note(format_args!("unknown: {error}"));
                Ok(Status::Undecided)
            }
            Err(error) => Err(Failure::message(error)),
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Each test is NAME.in, with its answers in NAME.out.

Examples:
  mazewalk gen tests --problem hdu-1429 --out test
  mazewalk gen bone --out test
  mazewalk gen tom --out data/secret --kattis")]
pub struct TestsRequest {
    #[command(flatten)]
    folder: Folder,

    /// Name the answers NAME.ans, as Kattis does
    #[arg(long)]
    kattis: bool,

    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl TestsRequest {
    fn run(self, problem: Chosen) -> Outcome {
        let tests: Vec<JudgeInput> = match problem {
            Chosen::BuiltIn(problem) => JudgeInput::test_files(problem, self.seed).collect(),
            Chosen::File(name, file) => {
                file.test_files(self.seed).map_err(|error| Failure::Input { name, error })?.collect()
            }
        };
        let (digits, mut files) = (tests.len().to_string().len().max(2), Vec::new());
        for (number, test) in (1..).zip(&tests) {
            for (extension, text) in
                [("in", test.to_string()), (if self.kattis { "ans" } else { "out" }, test.output())]
            {
                files.push((format!("{number:0digits$}-{}.{extension}", test.name()), text.into_bytes()));
            }
        }
        self.folder.write(&files)?;
        let answers = || tests.iter().flat_map(JudgeInput::answers);
        let [cases, yes] = [answers().count(), answers().filter(|&yes| yes).count()].map(|count| grouped(count as u64));
        let (count, folder) = (tests.len(), self.folder.name());
        writeln!(io::stdout(), "wrote {count} tests to {folder}: {cases} cases, {yes} of them with a route")?;
        Ok(Status::Yes)
    }
}
