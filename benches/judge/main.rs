//! `mazewalk judge` beside the usual solutions in C, as whole programs from a file to the answers, which must agree.
//!
//! `cargo bench --bench judge [-- SEED]`. The baselines are built by the compiler that `CC` names, by default `cc`.

mod cases;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

use crate::cases::Family;

const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/../release/mazewalk");

/// A program's answers, and its microseconds for each.
struct Run {
    answers: String,
    cpu: f64,
    wall: f64,
}

struct Bench {
    folder: TempDir,
    seed: u64,
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn compile(&self, source: &str, flags: &[&str]) -> PathBuf {
        let program = self.path(&format!("{source}{}", flags.concat()));
        let mut compiler = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
        compiler.arg(format!("{}/peers/{source}.c", env!("CARGO_MANIFEST_DIR"))).arg("-O2").args(flags);
        assert!(compiler.arg("-o").arg(&program).status().expect("the baselines need a C compiler").success());
        program
    }

    /// The least times of some runs on the first `count` cases of the family.
    fn run(&self, command: &mut Command, family: Family, count: usize, runs: usize) -> Run {
        let (input, output) = (self.path("cases.in"), self.path("cases.out"));
        fs::write(&input, family.text(self.seed, count)).unwrap();
        let (mut cpu, mut wall) = (f64::MAX, f64::MAX);
        for _ in 0..runs {
            command.stdin(File::open(&input).unwrap()).stdout(File::create(&output).unwrap());
            let began = Instant::now();
            let used = command.spawn().and_then(Wait4::wait4).unwrap();
            wall = wall.min(began.elapsed().as_secs_f64());
            cpu = cpu.min((used.rusage.utime + used.rusage.stime).as_secs_f64());
            assert!(used.status.success(), "{command:?} failed");
        }
        let answers = fs::read_to_string(output).unwrap();
        assert_eq!(answers.lines().count(), count, "{command:?} left cases unanswered");
        Run { answers, cpu: 1e6 * cpu / count as f64, wall: 1e6 * wall / count as f64 }
    }

    fn judge(&self, family: Family, count: usize, options: &[&str]) -> Run {
        self.run(Command::new(PROGRAM).arg("judge").args(options), family, count, 5)
    }

    /// The baselines get only the first `few` cases, since all would take them minutes.
    fn race(&self, name: &str, family: Family, (few, many): (usize, usize), baselines: &[(&str, PathBuf)]) -> Run {
        let ours = self.judge(family, many, &[]);
        println!("{name}: {:.3} µs of CPU a case", ours.cpu);
        for (baseline, program) in baselines {
            let theirs = self.run(&mut Command::new(program), family, few, 1);
            assert!(ours.answers.starts_with(&theirs.answers), "{name}: the answers differ from those of {baseline}");
            println!("  {:6.0}x  {baseline}, {:.1} µs", theirs.cpu / ours.cpu, theirs.cpu);
        }
        ours
    }

    /// The same cases through a copy of the problem's file, which has no reader of its own.
    fn described(&self, name: &str, family: Family, count: usize, built_in: &Run) {
        let file = self.path("problem.toml");
        fs::write(&file, Command::new(PROGRAM).args(["problem", name]).output().unwrap().stdout).unwrap();
        let run = self.judge(family, count, &["--problem", file.to_str().unwrap()]);
        assert!(run.answers == built_in.answers, "{name}: its file gives other answers");
        println!("  {:6.1}x  through its problem file, {:.2} µs", run.cpu / built_in.cpu, run.cpu);
    }

    /// The peak resident memory in MiB, read once all is answered and before the input ends. Only Linux tells it.
    fn memory_for_five_million(&self) -> Option<f64> {
        let (text, cases) = (Family::Typical.text(self.seed, 10_000), 5_000_000);
        let mut child =
            Command::new(PROGRAM).arg("judge").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::scope(|scope| {
            scope.spawn(|| (0..cases / 10_000).for_each(|_| input.write_all(text.as_bytes()).unwrap()));
            assert_eq!(answers.lines().take(cases).count(), cases);
        });
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
        drop(input);
        assert!(child.wait().unwrap().success());
        let kibibytes: f64 = status.ok()?.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes / 1024.0)
    }
}

fn main() {
    let built = Command::new(env!("CARGO")).args(["build", "--release", "--package", "mazewalk"]).status();
    assert!(built.unwrap().success());
    let seed = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let bench = Bench { folder: tempfile::tempdir().unwrap(), seed };
    let backtracking = [
        ("backtracking as published", bench.compile("backtracking", &[])),
        ("backtracking that turns back at the goal", bench.compile("backtracking", &["-DTURN_BACK"])),
    ];
    let queue = [("scanf and a queue", bench.compile("queue", &[]))];

    let typical = bench.race("typical bone", Family::Typical, (20_000, 1_000_000), &backtracking);
    bench.described("bone", Family::Typical, 1_000_000, &typical);
    let hard = bench.race("hard 6x6", Family::Hard(6), (600, 100_000), &backtracking);
    let tom = bench.race("30x30 tom", Family::Tom, (5000, 20_000), &queue);
    bench.described("tom", Family::Tom, 20_000, &tom);

    let larger = bench.race("hard 8x8", Family::Hard(8), (0, 100_000), &[]);
    println!("  as much as {:.1} hard 6x6 cases", larger.cpu / hard.cpu);
    let [one, two] = ["1", "2"].map(|threads| bench.judge(Family::Hard(8), 100_000, &["--threads", threads]));
    assert!(one.answers == two.answers, "the answers depend on the threads");
    println!("  two threads are {:.2}x as fast as one, by the clock", one.wall / two.wall);

    match bench.memory_for_five_million() {
        Some(mebibytes) => println!("five million piped cases: {mebibytes:.1} MiB at most"),
        None => println!("five million piped cases: this system does not tell the memory"),
    }
}
