//! `count` and `sample` on the command line.

use std::collections::BTreeMap;

use crate::common::ask;
use mazewalk::Maze;
use serde_json::{Value, json};

/// Corner to corner on 2x2, 3x3 and so on: OEIS A007764.
const OPEN_SQUARES: [&str; 14] = [
    "2",
    "12",
    "184",
    "8512",
    "1262816",
    "575780564",
    "789360053252",
    "3266598486981642",
    "41044208702632496804",
    "1568758030464750013214100",
    "182413291514248049241470885236",
    "64528039343270018963357185158482118",
    "69450664761521361664274701548907358996488",
    "227449714676812739631826459327989863387613323440",
];

fn square(side: usize) -> String {
    Maze::new(side, side).unwrap().to_string()
}

fn count(options: &str, maze: &str) -> String {
    let run = ask(format!("count {options}").trim_end(), maze);
    assert_eq!(run.status, 0, "{run:?}");
    run.out.trim_end().to_owned()
}

#[test]
fn open_squares_have_their_known_counts() {
    for (side, expected) in (2..).zip(OPEN_SQUARES) {
        assert_eq!(count("", &square(side)), expected);
    }
}

#[test]
fn threads_and_memory_do_not_change_a_count() {
    for options in ["--threads 1", "--threads 5", "--memory-limit 1M"] {
        assert_eq!(count(options, &square(13)), OPEN_SQUARES[11]);
    }
}

#[test]
fn one_length_is_counted() {
    // Shortest routes are binomial, and those through every cell are OEIS A001184.
    let known = [(8, 14, "3432"), (30, 58, "30067266499541040"), (5, 24, "104"), (9, 80, "2688307514")];
    for (side, steps, expected) in known {
        assert_eq!(count(&format!("--steps {steps}"), &square(side)), expected);
    }
}

#[test]
fn counts_by_length_are_lines_or_an_object() {
    assert_eq!(count("--by-length", &square(3)), "4 6\n6 4\n8 2\ntotal 12");
    let reply = ask("count --by-length --json", &square(3)).json();
    assert_eq!((&reply["count"], &reply["by_length"]), (&json!("12"), &json!({"4": "6", "6": "4", "8": "2"})));
}

#[test]
fn counts_by_cell_are_a_grid_or_rows_of_strings() {
    assert_eq!(count("--by-cell", &square(3)), "12  8  5\n 8 10  8\n 5  8 12\ntotal 12");
    let reply = ask("count --by-cell --steps 3 --json", "S..\nX.D\n").json();
    assert_eq!((&reply["count"], &reply["by_cell"]), (&json!("2"), &json!([["2", "2", "1"], ["0", "1", "2"]])));
    assert_eq!(count("--by-cell --modulus 5", &square(3)), "2 3 0\n3 0 3\n0 3 2\ntotal 2");
    assert_eq!(ask("count --by-cell --json", "SXD\n").json()["by_cell"], json!([["0", "0", "0"]]));
}

#[test]
fn rules_give_the_published_counts() {
    let known = [
        ("A140517", 14, "--from any --loop", "38157703688577845304445530851242055267353"),
        ("A003763", 16, "--from any --loop --all-cells", "65882516522625836326159786165530572"),
        ("A001184", 15, "--all-cells", "4628650743368437273677525554148"),
        ("A000532", 15, "--to 14,0 --all-cells", "3524171261632305641165676374930"),
        ("A096969", 6, "--from any --to any --all-cells", "458696"),
        ("A001411", 41, "--from 20,20 --to any --steps 16", "17245332"),
    ];
    for (sequence, side, options, expected) in known {
        assert_eq!(count(options, &square(side)), expected, "OEIS {sequence}");
    }
}

#[test]
fn a_modulus_gives_residues() {
    let whole: u128 = OPEN_SQUARES[10].parse().unwrap();
    for modulus in [1, 10, (1 << 31) - 1, 1 << 31, u128::from(u64::MAX)] {
        assert_eq!(count(&format!("--modulus {modulus}"), &square(12)), (whole % modulus).to_string());
    }
}

#[test]
fn a_residue_of_zero_is_not_a_no() {
    let reply = ask("count --by-length --modulus 3 --json", &square(3)).json();
    assert_eq!((&reply["answer"], &reply["count"], &reply["modulus"]), (&json!("yes"), &json!("0"), &json!(3)));
    assert_eq!(
        ask("count --modulus 18446744073709551557 --json", &square(3)).json()["modulus_digits"],
        "18446744073709551557"
    );
    assert_eq!(reply["by_length"], json!({"4": "0", "6": "1", "8": "2"}));
}

#[test]
fn no_route_is_a_count_of_zero_and_a_failed_sample() {
    for (options, maze, kind) in [
        ("--json", "S.X\n.X.\nX.D\n".to_owned(), "unreachable"),
        ("--json --steps 2", square(5), "too_short"),
        ("--json --steps 23", square(5), "parity"),
        ("--json --steps 18446744073709551614", square(5), "too_long"),
    ] {
        let reply: Value = serde_json::from_str(&count(options, &maze)).unwrap();
        assert_eq!([&reply["answer"], &reply["count"], &reply["reason"]["kind"]], ["no", "0", kind]);
        let sample = ask(&format!("sample {options}"), &maze);
        assert_eq!((sample.status, &sample.json()["reason"]["kind"]), (1, &json!(kind)));
    }
    let plain = ask("count --steps 5", &square(3));
    assert!(plain.out == "0\n" && plain.err.starts_with("no route"), "{plain:?}");
}

#[test]
fn the_start_at_the_goal_has_one_route() {
    assert_eq!(count("--from 1,1 --to 1,1 --by-length", &square(3)), "0 1\ntotal 1");
    assert_eq!(ask("sample --from 1,1 --to 1,1 --number 2 --seed 1", &square(3)).out, "\n\n");
}

#[test]
fn thin_walls_are_kept() {
    let drawing = "+--+--+--+\n|S       |\n+  +--+  +\n|       D|\n+--+--+--+\n";
    assert_eq!(count("--by-length", drawing), "3 2\ntotal 2");
}

#[test]
fn what_cannot_fit_is_declined_with_its_size() {
    for command in ["count", "count --by-length", "count --steps 300", "sample"] {
        let run = ask(&format!("{command} --json --memory-limit 16M"), &square(24));
        let reply = run.json();
        assert_eq!((run.status, &reply["answer"], &reply["stopped"]), (3, &json!("unknown"), &json!("memory")));
        assert!(reply["memory_needed"].as_u64().unwrap() > 1 << 30 && reply.get("count").is_none(), "{run:?}");
    }
}

#[test]
fn the_time_limit_gives_unknown() {
    let run = ask("count --json --time-limit 0.1", &Maze::new(1000, 15).unwrap().to_string());
    assert_eq!((run.status, &run.json()["stopped"]), (3, &json!("time")));
}

#[test]
fn bad_options_are_named() {
    for command in ["count --modulus 0", "count --modulus -3", "count --by-length --steps 4", "sample --number 0"] {
        let run = ask(command, &square(3));
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains(command.split(' ').nth(1).unwrap()),
            "{run:?}"
        );
    }
}

#[test]
fn samples_are_uniform() {
    let run = ask("sample --number 18400 --seed 5", &square(4));
    let mut seen = BTreeMap::<&str, f64>::new();
    run.out.lines().for_each(|moves| *seen.entry(moves).or_default() += 1.0);
    let chi_squared: f64 = seen.values().map(|times| (times - 100.0).powi(2) / 100.0).sum();
    assert!(seen.len() == 184 && (120.0..260.0).contains(&chi_squared), "{}, {chi_squared}", seen.len());
}

#[test]
fn a_seed_decides_the_routes() {
    let routes = |options: &str| ask(&format!("sample --steps 40 {options}"), &square(8));
    let first = routes("--number 5");
    let seed = first.err.split(' ').nth(1).unwrap();
    assert_eq!(routes(&format!("--number 5 --seed {seed} --threads 1")).out, first.out);
    assert!(routes(&format!("--number 9 --seed {seed}")).out.starts_with(&first.out));
    assert_ne!(routes("--seed 1").out, routes("--seed 2").out);
    assert_eq!(first.out.lines().map(str::len).collect::<Vec<_>>(), [40; 5]);
}

#[test]
fn a_memory_limit_may_stop_a_seed_but_never_changes_what_it_gives() {
    for options in [
        "--steps 20",
        "--to any --steps 12",
        "--via 3,3 --via 1,5 --in-order --steps 22",
        "--at 2,2=6 --all-cells --to any",
    ] {
        let sample = |limit| ask(&format!("sample {options} --number 3 --seed 1 --memory-limit {limit}"), &square(6));
        let ample = sample("1G");
        assert_eq!(ample.status, 0, "{ample:?}");
        for run in ["4M", "1M", "300K", "100K", "30K"].map(sample) {
            assert!(run.status == 3 || run.out == ample.out, "{options}: {run:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_recipe_recombines_a_count_with_free_ends_only_from_enough_moduli() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/recombine.sh");
    let recombine = |moduli: &[u32]| {
        let line =
            |modulus| format!("{modulus} {}", ask(&format!("count --to any --modulus {modulus}"), &square(3)).out);
        let residues: String = moduli.iter().map(line).collect();
        let command = ["-c", "printf %s \"$1\" | sh \"$0\"", script, &residues];
        String::from_utf8(std::process::Command::new("sh").args(command).output().unwrap().stdout).unwrap()
    };
    // A corner of 3x3 begins 79 routes, though two given ends have at most 2^4.
    assert_eq!([recombine(&[17, 19]), recombine(&[17, 19, 23])], ["", "79\n"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_routes_drawn_so_far() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    crate::common::heed_interrupts();
    let arguments = ["sample", "--json", "--seed", "1", "--number", "1000000000000", "--memory-limit", "4M"];
    let mut child = Command::new(crate::common::PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(square(4).as_bytes()).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut replies = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    assert_eq!(replies.next().unwrap()["answer"], "yes");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(replies.last().unwrap()["stopped"], "interrupt");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
