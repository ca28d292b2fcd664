//! What all commands share, mostly seen through `exact` and `check`: JSON, exit statuses, limits, help and pipes.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::common::{PROGRAM, ask, mazewalk};
use serde_json::json;

const MAZE: &str = "S.X.\n..X.\n...D\n";

fn open_square(side: usize) -> String {
    let mut text = format!("{}\n", ".".repeat(side)).repeat(side);
    text.replace_range(..1, "S");
    text.replace_range(text.len() - 2.., "D\n");
    text
}

#[test]
fn a_yes_is_one_line_of_json_with_its_fields_in_order() {
    let run = ask("exact --steps 2 --json", "SX\n.D\n");
    let expected = r#"{"schema":1,"rows":2,"columns":2,"from":[0,0],"to":[1,1],"answer":"yes","steps":2,"moves":"DR"}"#;
    assert_eq!((run.status, run.out, run.err), (0, format!("{expected}\n"), String::new()));
}

#[test]
fn every_route_that_exact_gives_passes_check() {
    for (maze, steps) in [(MAZE.to_owned(), 5), (MAZE.to_owned(), 7), (open_square(8), 62), (open_square(11), 30)] {
        let found = ask(&format!("exact --steps {steps} --json"), &maze).json();
        let run = ask(&format!("check --moves {} --steps {steps} --json", found["moves"].as_str().unwrap()), &maze);
        assert_eq!((run.status, run.json()), (0, found));
    }
}

#[test]
fn a_no_has_a_reason_for_programs_and_the_same_sentence_for_people() {
    for (maze, steps, kind) in [
        (MAZE, 3, "too_short"),
        (MAZE, 6, "parity"),
        (MAZE, 99, "too_long"),
        (MAZE, u64::MAX, "too_long"),
        ("SX\nXD\n", 2, "unreachable"),
    ] {
        let run = ask(&format!("exact --steps {steps} --json"), maze);
        let reply = run.json();
        assert_eq!((run.status, &reply["answer"], &reply["reason"]["kind"]), (1, &json!("no"), &json!(kind)));
        let plain = ask(&format!("exact --steps {steps}"), maze);
        assert_eq!((plain.status, plain.out), (1, format!("no: {}\n", reply["reason"]["text"].as_str().unwrap())));
    }
}

#[test]
fn a_person_gets_the_moves_and_a_drawing_without_colour_in_a_pipe() {
    let run = ask("exact --steps 2", "SX\n.D\n");
    assert!(run.out.starts_with("yes: a route of 2 steps\nDR\n") && run.out.lines().count() >= 4, "{run:?}");
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn the_ends_can_be_moved_and_may_coincide() {
    let reply = ask("exact --from 2,0 --to 0,3 --steps 5 --json", MAZE).json();
    assert_eq!((&reply["from"], &reply["to"], &reply["moves"]), (&json!([2, 0]), &json!([0, 3]), &json!("RRRUU")));
    assert_eq!(ask("exact --to 0,0 --steps 0 --json", MAZE).json()["moves"], "");
    assert_eq!(ask("exact --to 0,0 --steps 4", MAZE).status, 1);
}

#[test]
fn check_names_the_first_bad_move_and_the_cause() {
    for (options, kind, index) in [
        ("RR", "wall", 1),
        ("DL", "outside", 1),
        ("DUDD", "revisit", 1),
        ("DDRRRU", "past_goal", 5),
        ("DDRR", "stops_short", 4),
        ("DDRRR --steps 7", "wrong_length", 5),
    ] {
        let run = ask(&format!("check --json --moves {options}"), MAZE);
        let reply = run.json();
        assert_eq!((run.status, &reply["reason"]["kind"], &reply["move"]), (1, &json!(kind), &json!(index)));
        assert_eq!(reply["steps"], options.split(' ').next().unwrap().len());
    }
}

#[test]
fn check_reads_moves_from_a_file_or_from_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let (maze, moves) = (save("maze.txt", MAZE), save("moves.txt", "\u{FEFF}d, d\r\nR R R\r\n"));
    assert_eq!(mazewalk(&["check", &maze, "--moves", &format!("@{moves}")], "").status, 0);
    assert_eq!(mazewalk(&["check", &maze, "--moves", "@-"], "DDRRR\n").status, 0);
}

#[test]
fn bad_input_and_bad_usage_exit_with_2_and_name_the_cause_on_standard_error() {
    for (line, input, cause) in [
        ("exact", MAZE, "--steps"),
        ("exact --steps -1", MAZE, "-1"),
        ("exact --steps 18446744073709551616", MAZE, "too large"),
        ("exact --steps 5 --from 0,2", MAZE, "wall"),
        ("exact --steps 5 --to 9,9", MAZE, "9,9"),
        ("exact --steps 5 --to 9", MAZE, "ROW,COLUMN"),
        ("exact --steps 5 --json", "S.\nSD\n", "line 2"),
        ("exact --steps 5 no-such-file", "", "no-such-file"),
        ("exact --steps 5 --time-limit soon", MAZE, "seconds"),
        ("exact --steps 5 --time-limit=-1", MAZE, "seconds"),
        ("exact --steps 5 --memory-limit 5X", MAZE, "512M"),
        ("exact --steps 5 --memory-limit 0", MAZE, "512M"),
        ("exact --steps 5 --threads 0", MAZE, "--threads"),
        ("check --moves DDQ", MAZE, "`Q` is no move"),
        ("check --moves @no-such-file", MAZE, "no-such-file"),
        ("check --moves @-", MAZE, "standard input"),
        ("check --moves D --steps -1", MAZE, "invalid value '-1'"),
        ("unravel", MAZE, "unravel"),
    ] {
        let run = ask(line, input);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{line}: {run:?}");
    }
}

#[test]
fn a_limit_gives_unknown_and_exit_status_3() {
    let maze = open_square(1500);
    for (limit, stopped) in [("--time-limit 0", "time"), ("--memory-limit 1K", "memory")] {
        let run = ask(&format!("exact --steps 2000000 {limit} --json"), &maze);
        let reply = run.json();
        assert_eq!((run.status, &reply["answer"], &reply["stopped"]), (3, &json!("unknown"), &json!(stopped)));
        let plain = ask(&format!("exact --steps 2000000 {limit}"), &maze);
        assert!(plain.status == 3 && plain.out.starts_with("unknown: "), "{plain:?}");
    }
}

#[test]
fn limits_that_are_not_reached_change_nothing() {
    let unlimited = ask("exact --steps 7", MAZE).out;
    for limits in ["--time-limit 60.5", "--time-limit 1e18", "--memory-limit 512M", "--memory-limit 1.5GiB --threads 9"]
    {
        let run = ask(&format!("exact --steps 7 {limits}"), MAZE);
        assert_eq!((run.status, &run.out), (0, &unlimited), "{limits}");
    }
}

/// The command lines of all commands below `parent`, by its help.
fn commands(parent: &[&str]) -> Vec<String> {
    let help = mazewalk(&[parent, &["-h"]].concat(), "").out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let leaves = |name| {
        let line = [parent, &[name]].concat();
        Some(commands(&line)).filter(|below| !below.is_empty()).unwrap_or(vec![line.join(" ")])
    };
    names.filter(|&name| name != "help").flat_map(leaves).collect()
}

#[test]
fn every_command_has_an_example_and_is_in_the_man_page_and_the_completions() {
    let commands = commands(&[]);
    assert!(commands.len() >= 8, "{commands:?}");
    let manual = ask("man", "").out;
    assert!(manual.contains(".TH mazewalk 1"));
    let scripts =
        ["bash", "zsh", "fish", "powershell", "elvish"].map(|shell| mazewalk(&["completions", shell], "").out);
    for command in commands {
        let help = ask(&format!("{command} --help"), "");
        let examples = help.out.split_once("Example").unwrap_or_default().1;
        assert!(help.status == 0 && examples.contains(&format!("mazewalk {command}")), "{command}: {help:?}");
        assert!(manual.contains(&format!(".SS mazewalk {command}\n")), "{command}");
        assert!(scripts.iter().all(|script| command.split(' ').all(|word| script.contains(word))), "{command}");
    }
}

#[test]
fn with_no_command_it_shows_the_help_and_it_knows_its_version() {
    let run = mazewalk(&[], "");
    assert!(run.status == 2 && run.err.contains("Commands:") && run.err.contains("Exit status"), "{run:?}");
    assert_eq!(ask("--version", "").out, format!("mazewalk {}\n", env!("CARGO_PKG_VERSION")));
}

/// The exit status and standard error of a command that writes to `output`.
fn writing_to(output: impl Into<Stdio>, line: &str) -> (Option<i32>, String) {
    let (input, mut maze) = std::io::pipe().unwrap();
    maze.write_all(MAZE.as_bytes()).unwrap();
    drop(maze);
    let run = Command::new(PROGRAM).args(line.split(' ')).stdin(input).stdout(output).output().unwrap();
    (run.status.code(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn a_closed_pipe_is_met_in_silence_and_keeps_the_exit_status() {
    for (line, status) in
        [("exact --steps 5", 0), ("exact --steps 6 --json", 1), ("show", 0), ("man", 0), ("completions bash", 0)]
    {
        let (closed, output) = std::io::pipe().unwrap();
        drop(closed);
        assert_eq!(writing_to(output, line), (Some(status), String::new()), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for line in ["exact --steps 5", "man", "completions bash"] {
        let (status, error) = writing_to(std::fs::File::options().write(true).open("/dev/full").unwrap(), line);
        assert!(status == Some(2) && error.contains("cannot write"), "{line}: {error}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_judge_that_waits_for_input_with_exit_status_3() {
    use std::io::Read;

    use rustix::process::{Pid, Signal, kill_process};

    crate::common::heed_interrupts();
    let mut child = Command::new(PROGRAM).arg("judge").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut typed = child.stdin.take().unwrap();
    typed.write_all(b"1 2 1\nSD\n").unwrap();
    // The first answer shows that the handler is in place.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 4]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_usage_error_cannot_steer_the_terminal() {
    for arguments in [&["\x1b[2J"][..], &["exact", "--steps", "\x1b]0;5\x07"], &["reach", "--\x1b[2J"]] {
        let run = Command::new(PROGRAM).args(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let error = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.code() == Some(2) && error.contains('\u{FFFD}') && !error.contains('\x1b'), "{error:?}");
    }
}

/// Runs the program from a shell, after a command that sets what it inherits.
#[cfg(target_os = "linux")]
fn after(setup: &str, line: &str, maze: &str) -> std::process::Child {
    use std::io::Seek;

    let mut input = tempfile::tempfile().unwrap();
    input.write_all(maze.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {line}"), PROGRAM]).stdin(input);
    shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_address_space_gives_an_answer_or_a_message_and_never_an_abort() {
    let maze = open_square(2500);
    for line in ["show --json", "exact --steps 6000000 --memory-limit 8G", "shortest"] {
        let run = after("ulimit -v 25000", line, &maze).wait_with_output().unwrap();
        assert!(matches!(run.status.code(), Some(0 | 2 | 3)), "{line}: {:?}", run.status);
        assert!(!run.stdout.is_empty() || !run.stderr.is_empty(), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nohup_holds_and_a_signal_sent_twice_still_gets_an_answer() {
    use rustix::process::{Pid, Signal, kill_process};

    for (signal, limit, stopped) in [(Signal::HUP, 1, "time"), (Signal::TERM, 600, "interrupt")] {
        let child = after("trap '' HUP", &format!("count --time-limit {limit} --json"), &open_square(19));
        let handles_termination = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(caught.trim(), 16).unwrap() >> (Signal::TERM.as_raw() - 1) & 1 == 1
        };
        for _ in 0..2 {
            std::thread::sleep(std::time::Duration::from_millis(1));
            while !handles_termination() {
                std::thread::yield_now();
            }
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        let reply: serde_json::Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(reply["stopped"], stopped);
    }
}
