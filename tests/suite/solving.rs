//! `lengths` and `longest` on the command line.

use crate::common::{ask, mazewalk};
use mazewalk::{Generator, Interim, Rules, Solver};
use serde_json::json;

const CORRIDORS: &str = "S......\n.X.X.X.\n.X...X.\n.XXX.X.\n......D\n";

/// No proof of its longest route is within reach.
fn wide_maze() -> String {
    Generator::new(200, 200).scattered(0.25).generate(&Solver::new()).unwrap().to_string()
}

fn assert_has_route(reply: &serde_json::Value, maze: &str) {
    let moves = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&moves, reply["moves"].as_str().unwrap()).unwrap();
    let (file, steps) = (format!("@{}", moves.path().display()), reply["steps"].to_string());
    assert_eq!(mazewalk(&["check", "--moves", &file, "--steps", &steps], maze).status, 0);
}

#[test]
fn lengths_are_a_list_for_programs_and_ranges_for_people() {
    let run = ask("lengths --json", CORRIDORS);
    assert_eq!(
        (run.status, &run.json()["lengths"], &run.json()["undecided"]),
        (0, &json!([10, 14, 18, 22]), &json!([]))
    );
    assert_eq!(ask("lengths", CORRIDORS).out, "yes: 10 to 22, every 4th\n");
    assert_eq!(ask("lengths --to 0,0 --json", CORRIDORS).json()["lengths"], json!([0]));
}

#[test]
fn a_proven_longest_route_meets_its_bound() {
    let run = ask("longest --json", CORRIDORS);
    let reply = run.json();
    assert_eq!((run.status, &reply["steps"], &reply["upper_bound"]), (0, &json!(22), &json!(22)));
    assert_has_route(&reply, CORRIDORS);
}

#[test]
fn an_unreachable_goal_is_a_no() {
    for command in ["lengths --json", "longest --json"] {
        let run = ask(command, "SX\nXD\n");
        assert_eq!((run.status, &run.json()["reason"]["kind"]), (1, &json!("unreachable")));
    }
}

#[test]
fn a_time_limit_keeps_the_best_route_and_the_open_lengths() {
    let maze = wide_maze();
    let [longest, lengths] = ["longest", "lengths"].map(|command| {
        let run = ask(&format!("{command} --time-limit 1 --json"), &maze);
        assert_eq!((run.status, &run.json()["stopped"]), (3, &json!("time")));
        run.json()
    });
    assert_has_route(&longest, &maze);
    assert!(longest["steps"].as_u64() < longest["upper_bound"].as_u64());
    let [found, undecided] = ["lengths", "undecided"].map(|field| lengths[field].as_array().unwrap());
    assert!(!undecided.is_empty() && found.last().is_some_and(|steps| !undecided.contains(steps)));
    assert!(found.contains(&longest["steps"]) || undecided.contains(&longest["steps"]));
}

#[test]
fn what_is_shared_on_the_way_is_borne_out() {
    let (sender, shared) = std::sync::mpsc::channel();
    let solver = Solver::new().on_interim(move |interim| sender.send(interim.clone()).unwrap());
    for (side, rules) in [(20, Rules::new()), (16, Rules::new().free_goal())] {
        let mut heard = [0, 0];
        for seed in 0..4 {
            let mut maze = Generator::new(side, side).scattered(0.25).seed(seed).generate(&solver).unwrap();
            maze.set_rules(rules.clone()).unwrap();
            let longest = solver.longest(&maze).upper_bound();
            let all: Vec<u64> = solver.lengths(&maze).found().collect();
            for interim in shared.try_iter() {
                if let Interim::Longest(known) = interim {
                    assert!((known.route().unwrap().steps()..=known.upper_bound()).contains(&longest));
                    heard[0] += 1;
                } else if let Interim::Lengths(known) = interim {
                    assert!(known.found().all(|steps| all.contains(&steps)));
                    assert!(
                        all.iter().all(|&steps| known.found().chain(known.undecided()).any(|other| other == steps))
                    );
                    heard[1] += 1;
                }
            }
        }
        assert!(!heard.contains(&0), "{heard:?} under {rules:?}");
    }
}
