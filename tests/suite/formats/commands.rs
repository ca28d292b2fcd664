//! `reach`, `shortest` and `show`, as a user runs them.

use std::fs;

use serde_json::json;

use crate::common::{Run, mazewalk};

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n..@.T\n..@.T\n....@\n";

#[test]
fn reach_says_yes_or_no() {
    let yes = mazewalk(&["reach"], "S.X.\n..X.\n...D\n");
    assert_eq!((yes.status, yes.out.as_str(), yes.err.as_str()), (0, "yes: the goal can be reached\n", ""));
    let no = mazewalk(&["reach", "--json"], "S.X.\n..X.\n..XD\n");
    assert_eq!(
        (no.status, &no.json()["answer"], &no.json()["reason"]["kind"]),
        (1, &json!("no"), &json!("unreachable"))
    );
}

#[test]
fn shortest_gives_the_moves_and_tells_how_it_read() {
    let run = mazewalk(&["shortest", "--json"], "0 1 0\n0 0 0\n1 1 0\n");
    let expected = json!({
        "schema": 1, "rows": 3, "columns": 3, "from": [0, 0], "to": [2, 2], "answer": "yes", "steps": 4, "moves": "DRRD",
    });
    assert_eq!((run.status, run.json()), (0, expected));
    assert_eq!(run.err.lines().count(), 1);
    assert!(["matrix", "3x3", "`1` is wall", "from 0,0 to 2,2"].iter().all(|part| run.err.contains(part)), "{run:?}");
}

#[test]
fn flags_override_what_is_detected() {
    let steps =
        |flags: &[&str], text| mazewalk(&[&["shortest", "--json"], flags].concat(), text).json()["steps"].clone();
    assert_eq!(steps(&["--from", "0,3", "--to", "0,0"], "S.X.\n..X.\n...D\n"), 7);
    assert_eq!(steps(&["--from", "2,3"], "S.X.\n..X.\n...D\n"), 0);
    assert_eq!(steps(&["--wall", "0"], "S 0 E\n1 1 1\n"), 4);
    assert_eq!(steps(&["--wall", "1"], "S 0 E\n1 1 1\n"), 2);
    assert_eq!(steps(&[], "+-+-+\n|S D|\n+-+-+\n"), 1);
    assert_eq!(steps(&["--format", "grid", "--wall", "+-|"], "+-+-+\n|S D|\n+-+-+\n"), 2);
    assert_eq!(mazewalk(&["show", "--format", "movingai"], "SD\n").status, 2);
}

#[test]
fn of_several_goals_the_nearest_is_taken() {
    let layout = "%%%%%%%\n%.%P .%\n%     %\n%%%%%%%\n";
    for command in ["reach", "shortest"] {
        let run = mazewalk(&[command, "--json"], layout);
        assert_eq!(run.json()["to"], json!([1, 5]));
        assert!(run.err.contains("the nearest of the 2 goals is 1,5"), "{run:?}");
    }
    assert_eq!(mazewalk(&["shortest"], "DXSXD\n").status, 1);
    assert_eq!(mazewalk(&["show"], layout).out, "XXXXXXX\nXDXS.DX\nX.....X\nXXXXXXX\n\ngoal-mark D\n");
    let run = mazewalk(&["longest"], layout);
    assert!(run.status == 2 && run.err.contains("--to"), "{run:?}");
}

#[test]
fn show_prints_what_reads_back() {
    for (text, format) in [("# ###\n#   #\n### #\n", "grid"), (" _ _ _\n|_  | |\n|_ _ _|\n", "drawing")] {
        let (shown, object) = (mazewalk(&["show"], text).out, mazewalk(&["show", "--json"], text).json());
        assert_eq!((&object["format"], &object["text"]), (&json!(format), &json!(shown)));
        assert_eq!(mazewalk(&["show"], &shown).out, shown);
    }
}

#[test]
fn an_error_shows_its_line() {
    let run = mazewalk(&["reach", "--json"], "S...\n..?.\n...D\n");
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains("line 2") && run.err.contains("..?."), "{run:?}");
}

#[test]
fn advice_is_given_as_options_that_work() {
    let text = "[[1,0,0,0],[0,0,0,0],[0,0,2,-1]]";
    let refusal = mazewalk(&["show"], text).err;
    let (_, advice) = refusal.trim_end().split_once(", give ").unwrap();
    assert_eq!(advice, "--wall -1 --start-mark 1 --goal-mark 2");
    let arguments: Vec<&str> = ["show"].into_iter().chain(advice.split(' ')).collect();
    assert_eq!(mazewalk(&arguments, text).out, "S...\n....\n..DX\n");
}

#[test]
fn advice_fits_a_puzzle_and_a_seed() {
    let numbrix = "1 0 0\n0 5 0\n0 0 9\n";
    let refusal = mazewalk(&["solve"], numbrix).err;
    assert!(refusal.contains("give --format numbrix") && !refusal.contains("--wall"), "{refusal}");
    let run = mazewalk(&["count", "--format", "numbrix"], numbrix);
    assert_eq!((run.out.as_str(), run.err.as_str()), ("2\n", "read as a Numbrix puzzle of 3x3: 3 numbers\n"));
    assert!(mazewalk(&["solve", "--seed", "3"], "S.\n.D\n").err.contains("exact --seed"));
}

#[test]
fn a_micromouse_runs_from_the_bottom_left_to_the_centre() {
    let cell =
        |x, y| format!("{x} {y} {} {} {} {}\n", u8::from(y == 4), u8::from(x == 4), u8::from(y == 0), u8::from(x == 0));
    let text: String = (0..5).flat_map(|x| (0..5).map(move |y| cell(x, y))).collect();
    let reply = mazewalk(&["shortest", "--json"], text).json();
    assert_eq!([&reply["from"], &reply["to"], &reply["steps"]], [&json!([4, 0]), &json!([2, 2]), &json!(4)]);
}

#[test]
fn water_is_crossed_but_not_entered_and_version_0_has_no_sizes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.scen");
    fs::write(folder.path().join("lake.map"), "type octile\nheight 2\nwidth 3\nmap\n.W.\nWWW\n").unwrap();
    fs::write(
        &path,
        ["0 0 2 0", "0 1 2 1", "0 0 0 1", "0 0 0 0", "1 0 2 0", "0 0 2 0", "0 1 1 0"]
            .map(|ends| format!("0 lake.map {ends} 2\n"))
            .concat(),
    )
    .unwrap();
    let run = mazewalk(&["shortest", path.to_str().unwrap()], "");
    let answers = "0,0 0,2 none\n1,0 1,2 2\n0,0 1,0 none\n0,0 0,0 0\n0,1 0,2 none\n0,0 0,2 none\n1,0 0,1 2\n";
    assert_eq!((run.status, run.out.as_str()), (0, answers));
}

/// Runs a command on a scenario, with the map beside it as `den.map`.
fn scenario(command: &[&str], queries: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("queries.scen");
    fs::write(folder.path().join("den.map"), MAP).unwrap();
    fs::write(&path, format!("version 1\n{}\n", queries.join("\n").replace(' ', "\t"))).unwrap();
    mazewalk(&[command, &[path.to_str().unwrap()]].concat(), "")
}

#[test]
fn a_scenario_gets_a_line_for_each_query() {
    let queries =
        ["0 den.map 5 3 0 0 3 0 5.83", "0 maps/dungeon/den.map 5 3 1 2 1 2 0", "1 ../den.map 5 3 3 1 0 2 3.41"];
    let run = scenario(&["shortest"], &queries);
    assert_eq!((run.status, run.out.as_str()), (0, "0,0 0,3 7\n2,1 2,1 0\n1,3 2,0 4\n"));
    assert_eq!(scenario(&["reach"], &queries[..1]).out, "0,0 0,3 yes\n");
    let objects = scenario(&["shortest", "--json"], &queries).out;
    let steps = objects.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["steps"].clone());
    assert!(steps.eq([7, 0, 4]));
}

#[test]
fn a_query_without_a_route_is_none() {
    let run = scenario(&["shortest", "--wall", "."], &["0 den.map 5 3 2 0 4 0 0", "0 den.map 5 3 4 0 4 2 2"]);
    assert_eq!((run.status, run.out.as_str()), (0, "0,2 0,4 none\n0,4 2,4 2\n"));
}

#[test]
fn a_bad_query_loses_no_earlier_answer() {
    for (query, cause) in [
        ("0 den.map 5 3 0 0", "line 3"),
        ("0 den.map 5 3 0 0 2 0 1", "the goal 0,2 is in a wall"),
        ("0 den.map 6 3 0 0 1 0 1", "a map of 3x6, but the map is 3x5: scaled scenarios"),
        ("0 lair.map 5 3 0 0 1 0 1", "cannot find the map lair.map"),
    ] {
        let run = scenario(&["shortest"], &["0 den.map 5 3 0 0 1 0 1", query]);
        assert!(run.status == 2 && run.out == "0,0 0,1 1\n" && run.err.contains(cause), "{run:?}");
    }
}
