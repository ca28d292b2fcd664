//! `stress`, `gen` and `explain` from outside. The faulty solutions are shell scripts around `mazewalk judge`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::common::{PROGRAM, Run, mazewalk};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::json;
use tempfile::{TempDir, tempdir};

const OPEN_5X5: &str = "S....\n.....\n.....\n.....\n....D\n";

/// So long that only a hang reaches it, however busy the machine is.
const AMPLE: &[&str] = &["--time-limit", "60"];

fn path(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Stresses a script in which `$0` is mazewalk. Returns the saved input too.
fn stress(format: &str, options: &[&str], script: &str) -> (Run, Option<String>) {
    let folder = tempdir().unwrap();
    let saved = path(&folder, "failing.in");
    let arguments = [&["stress", "--format", format, "--save", &saved], options, &["--", "sh", "-c", script, PROGRAM]];
    (mazewalk(&arguments.concat(), ""), fs::read_to_string(saved).ok())
}

/// A right solution whose every answer, `$a`, goes through `body`.
fn each_answer(body: &str) -> String {
    format!("\"$0\" judge | while read a; do {body}; done")
}

#[test]
fn a_right_solution_passes_and_is_told_what_was_tried() {
    for (format, kind) in [("bone", "gaps"), ("tom", "turn-back")] {
        let (run, saved) = stress(format, AMPLE, &format!("echo debugging >&2; {}", each_answer("echo \"$a \r\"")));
        assert!(run.status == 0 && run.out.starts_with("passed: ") && run.out.contains(kind), "{run:?}");
        assert_eq!(saved, None);
    }
}

#[test]
fn each_kind_of_fault_has_its_own_name() {
    for (script, headline) in [
        (each_answer("echo NO"), "wrong answer: NO instead of YES\n"),
        (each_answer("echo Yes"), "wrong spelling: \"Yes\" instead of exactly YES\n"),
        (":".to_owned(), "missing answer: nothing instead of YES\n"),
        ("\"$0\" judge; echo NO".to_owned(), "extra output: 2 lines for 1 case\n"),
        ("\"$0\" judge; exit 7".to_owned(), "crash: the program ended with exit status: 7\n"),
        ("kill -KILL $$".to_owned(), "crash: the program ended with signal: 9"),
        ("while :; do echo YESYESYESYESYESYESYESYES; done".to_owned(), "endless output: "),
    ] {
        let (run, saved) = stress("tom", AMPLE, &script);
        assert!(run.status == 1 && run.out.starts_with(headline) && run.out.len() < 2000, "{script}: {run:?}");
        assert_eq!(saved.unwrap(), "1\n1\n1\n");
    }
}

#[test]
fn a_finding_shows_the_input_both_answers_and_the_route_or_the_reason() {
    let (run, saved) = stress("bone", AMPLE, &each_answer("echo NO"));
    let shown = format!("input:\n{}\nthe program printed:\nNO\n\nthe right answer:\nYES\n", saved.unwrap());
    assert!(run.out.contains(&shown) && run.out.contains("It has a route of "), "{run:?}");
    let (run, _) = stress("bone", AMPLE, &each_answer("echo YES"));
    assert!(run.out.contains("It has no route: "), "{run:?}");
}

#[test]
fn a_flag_that_is_never_reset_shrinks_to_two_cases() {
    let (run, saved) = stress("tom", AMPLE, &each_answer("[ $a = YES ] && found=YES; echo ${found:-NO}"));
    assert!(run.out.starts_with("wrong answer: YES instead of NO in case 2 of 2") && run.out.contains("not reset"));
    assert_eq!(saved.unwrap(), "2\n1\n1\n2\n1 0\n0 1\n");
}

#[test]
fn a_hang_shrinks_to_one_case() {
    let hangs_on_a_side_of_3 = "input=$(cat); echo \"$input\" | { read cases; while read line; do \
        [ \"$line\" != 3 ] || sleep 600; done; }; echo \"$input\" | \"$0\" judge";
    let (run, saved) = stress("tom", &[], hangs_on_a_side_of_3);
    assert!(run.out.starts_with("time-out: the program did not end within 1 s"), "{run:?}");
    assert!(saved.unwrap().starts_with("1\n3\n"), "{run:?}");
}

#[test]
fn cases_that_only_add_up_to_a_time_out_are_shown_by_the_slowest() {
    let (run, saved) = stress("tom", &[], &each_answer("sleep 0.04; echo $a"));
    assert!(
        run.out.starts_with("time-out") && run.out.contains("alone takes") && run.out.lines().count() < 45,
        "{run:?}"
    );
    assert!(saved.unwrap().lines().next().unwrap().parse::<u32>().unwrap() > 3);
}

#[test]
fn the_advice_for_a_source_file_names_a_command_that_runs_it() {
    let folder = tempdir().unwrap();
    for (name, advice) in [
        ("good.py", "-- python3 ./good.py"),
        ("a.cpp", "`g++ -O2 ./a.cpp -o solution`"),
        ("it's.py", r"-- python3 './it'\''s.py'"),
        ("notes", "compile it first, or"),
    ] {
        fs::write(folder.path().join(name), "").unwrap();
        let run =
            Command::new(PROGRAM).args(["stress", "--format", "tom", name]).current_dir(&folder).output().unwrap();
        assert!(run.status.code() == Some(2) && String::from_utf8_lossy(&run.stderr).contains(advice), "{run:?}");
    }
}

#[test]
fn what_the_program_prints_cannot_steer_the_terminal() {
    let (run, _) = stress("tom", AMPLE, "printf '\\033[2J\\377\\n'; printf '\\033[31m' >&2");
    assert!(run.status == 1 && !run.out.contains('\x1b'), "{run:?}");
}

#[test]
fn a_file_that_cannot_be_saved_does_not_lose_the_finding() {
    let folder = tempdir().unwrap();
    let run = mazewalk(&["stress", "--format", "tom", "--save", &path(&folder, "."), "--", "sh", "-c", ":"], "");
    assert!(run.status == 2 && run.out.starts_with("missing answer") && run.err.contains("cannot write"), "{run:?}");
}

#[test]
fn a_program_that_cannot_start_or_a_bad_option_is_a_usage_error() {
    for (arguments, message) in [
        (&["--", "./no-such-program"][..], "cannot start ./no-such-program"),
        (&["--", "echo YES"], "no shell splits it"),
        (&["--max-side", "9", "--", "sh"], "from 2 to 8"),
        (&["--time-limit", "0", "--", "sh"], "above 0"),
    ] {
        let run = mazewalk(&[&["stress", "--format", "bone"], arguments].concat(), "");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(message), "{run:?}");
    }
}

/// A script that starts children and lists them and itself in a file. On Linux one of them leaves the process group.
fn family(list: &str) -> String {
    let leave = if cfg!(target_os = "linux") { "setsid" } else { "" };
    format!("sleep 600 & child=$!; {leave} sleep 600 & echo $$ $child $! >> '{list}'")
}

fn listed(list: &str) -> Vec<Pid> {
    let text = fs::read_to_string(list).unwrap_or_default();
    text.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
}

fn eventually(is_true: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        is_true()
    })
}

/// Where orphans go to the system's first process, they stay listed until that has reaped them.
fn assert_all_gone(list: &str) {
    let pids = listed(list);
    assert!(!pids.is_empty() && eventually(|| pids.iter().all(|&pid| test_kill_process(pid).is_err())), "{pids:?}");
}

#[test]
fn the_program_and_its_children_are_gone_after_a_time_out_and_after_an_exit() {
    for (options, last, headline) in [(&["--time-limit", "0.3"][..], "wait", "time-out"), (AMPLE, "exit 1", "crash")] {
        let folder = tempdir().unwrap();
        let list = path(&folder, "pids");
        let (run, _) = stress("tom", options, &format!("{}; {last}", family(&list)));
        assert!(run.status == 1 && run.out.starts_with(headline), "{run:?}");
        assert_all_gone(&list);
    }
}

#[test]
fn the_program_and_its_children_are_gone_after_ctrl_c() {
    crate::common::heed_interrupts();
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT] {
        let folder = tempdir().unwrap();
        let list = path(&folder, "pids");
        let child = Command::new(PROGRAM)
            .args(words("stress --format bone --time-limit 600 -- sh -c"))
            .arg(format!("trap '' INT TERM QUIT; {}; wait", family(&list)))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(eventually(|| listed(&list).len() == 3));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(3) && output.stdout.starts_with(b"interrupted"), "{output:?}");
        assert_all_gone(&list);
    }
}

/// The names and the texts of the files in a folder.
fn files(folder: &Path) -> Vec<(String, String)> {
    let file =
        |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap());
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(file).collect();
    files.sort();
    files
}

fn generated(options: &str) -> Vec<(String, String)> {
    let folder = tempdir().unwrap();
    let out = path(&folder, "new/tests");
    let run = mazewalk(&[&["gen"], &words(options)[..], &["--out", &out]].concat(), "");
    assert!(run.status == 0 && run.out.starts_with("wrote "), "{run:?}");
    files(Path::new(&out))
}

#[test]
fn every_test_has_its_answers_beside_it() {
    for (options, extension) in [("bone", ".out"), ("tom --kattis", ".ans")] {
        let (inputs, answers): (Vec<_>, Vec<_>) =
            generated(options).into_iter().partition(|(name, _)| name.ends_with(".in"));
        assert!(inputs.len() > 10 && inputs.len() == answers.len());
        for ((name, input), answer) in inputs.iter().zip(answers) {
            assert_eq!((name.replace(".in", extension), mazewalk(&["judge"], input).out), answer);
        }
    }
}

#[test]
fn the_seed_decides_the_tests_and_the_maze() {
    assert!(generated("tom --seed 1") == generated("tom --seed 1"));
    assert!(generated("tom --seed 1") != generated("tom --seed 2"));
    let maze = |options| mazewalk(&words(&format!("gen maze --size 8x8 --steps 30 --unique {options}")), "").out;
    assert_eq!(maze("--seed 1 --threads 1"), maze("--seed 1 --threads 3"));
    assert_ne!(maze("--seed 1"), maze("--seed 2"));
}

#[test]
fn a_maze_has_the_size_and_the_route_asked_for() {
    for style in ["--scattered 0.2", "--corridors", "--rooms 3", "--unique"] {
        let maze = mazewalk(&words(&format!("gen maze --size 7x8 --steps 21 {style}")), "").out;
        let reply = mazewalk(&words("count --steps 21 --json"), &maze).json();
        assert_eq!([&reply["rows"], &reply["columns"], &reply["answer"]], [&json!(7), &json!(8), &json!("yes")]);
        assert!(style != "--unique" || reply["count"] == "1", "{maze}");
    }
}

#[test]
fn a_maze_that_cannot_be_made_is_refused_with_the_cause() {
    for (options, message) in [
        ("--size 3x3 --steps 9", "8 steps at most"),
        ("--size 1x1", "a cell each"),
        ("--size 9", "such as 9x12"),
        ("--size 9x9 --unique", "--steps"),
        ("--size 9x9 --rooms --corridors", "cannot be used with"),
        ("--size 9999999999x9999999999", "too large"),
    ] {
        let run = mazewalk(&words(&format!("gen maze {options}")), "");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(message), "{run:?}");
    }
}

#[test]
fn explain_counts_the_nodes_of_each_search() {
    let run = mazewalk(&words("explain --steps 21 --json"), OPEN_5X5);
    let reply = run.json();
    assert_eq!((run.status, &reply["answer"]), (0, &json!("no")));
    assert_eq!(reply["searches"][0], json!({"prunings": [], "nodes": 88_023, "finished": true}));
    assert_eq!(reply["searches"][3], json!({"prunings": ["distance", "parity"], "nodes": 1, "finished": true}));
}

#[test]
fn a_search_that_would_not_end_is_cut_off_and_its_page_stays_small() {
    let folder = tempdir().unwrap();
    let page = path(&folder, "replay.html");
    let maze = mazewalk(&words("gen maze --size 200x200 --scattered 0"), "").out;
    let run = mazewalk(&["explain", "--steps", "401", "--html", &page], maze);
    let row = |name| run.out.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(run.status == 0 && row("none").ends_with("cut off") && row("parity").ends_with('█'), "{run:?}");
    let page = fs::read_to_string(page).unwrap();
    assert!(page.len() < 1_000_000 && !page.contains("http"));
}

#[test]
fn a_limit_leaves_explain_undecided() {
    let run = mazewalk(&words("explain --steps 21 --time-limit 0"), OPEN_5X5);
    assert!(run.status == 3 && run.out.starts_with("unknown") && run.out.contains("not run"), "{run:?}");
}
