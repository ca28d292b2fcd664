//! Numberlink, Flow and Hidato as people write them, and the commands for puzzles.

use std::fs;

use mazewalk::{Format, Maze, Numberlink, Reader};
use serde_json::{Value, json};

use crate::common::{ask, mazewalk};

const FLOW: &str = "A...B\n.....\n..C..\n.....\nACB..\n";

fn pairs(text: &str) -> Result<String, String> {
    let puzzle: Numberlink = text.parse().map_err(|error| format!("{error}"))?;
    assert_eq!(puzzle.to_string().parse::<Numberlink>().unwrap(), puzzle, "{text}");
    let ends = puzzle.pairs().map(|(_, [a, b])| format!(" {a}-{b}"));
    Ok(ends.fold(format!("{}x{}", puzzle.rows(), puzzle.columns()), |all, ends| all + &ends))
}

#[test]
fn boards_read_as_people_write_them() {
    for text in [
        "A..B\n....\nA.B.\n",
        "1002\n0000\n1020",
        "a--b\r\n----\r\na-b-\r\n\r\n",
        "3 4\n1 - - 2 \n- - - - \n1 - 2 - \n",
        "4 3\nA..B\n....\nA.B.\n0 0\n",
        "2\n3 4\n1 . . 2\n. . . .\n1 . 2 .\n",
        "3 4 2\n10 0 0 11\n0 0 0 0\n10 0 11 0\n",
        "2\nA..B\n....\nA.B.\n",
        "Level 12\n\n  A . . B\n  . . . .\n  A . B .\n\nGood luck!\n",
        "# from the newspaper\n3x4\nA__B\n____\nA_B_\n",
        "3 4\nA  B\n\nA B\n",
        "A  B\n    \nA B \n",
        "3x4\nA     B\n\nA   B\n",
        "A,,,B\n,,,\nA,,B,\n",
        "A\t\t\tB\n\t\t\t\nA\t\tB\t\n",
        "\"A\";\"\";\"\";\"B\"\n\"\";\"\";\"\";\"\"\n\"A\";\"\";\"B\";\"\"\n",
        "1.0,0.0,0.0,2.0\n0.0,0.0,0.0,0.0\n1.0,0.0,2.0,0.0\n",
        "SIZE 4X3\nLINE_NUM 2\n01,00,00,02\n00,00,00,00\n01,00,02,00\n",
        "[[1, 0, 0, 2], [0, 0, 0, 0], [1, 0, 2, 0]]",
        "board = [\n  ['A', None, None, 'B'],\n  [None, None, None, None],\n  ['A', None, 'B', None],\n]\n",
        "[\"A..B\", \"....\", \"A.B.\"]",
        "rows = [\n  \"A..B\",\n  \"....\",\n  \"A.B.\"\n]",
        "```\nA..B\n....\nA.B.\n```\n",
        "| A |   |   | B |\n|---|---|---|---|\n|   |   |   |   |\n| A |   | B |   |\n",
        "+--+--+--+--+\n|A |  |  |B |\n+--+--+--+--+\n|  |  |  |  |\n+--+--+--+--+\n|A |  |B |  |\n+--+--+--+--+\n",
        "red . . blue\n. . . .\nred . blue .\n",
        "🔴..🔵\n....\n🔴.🔵.\n",
        "X..Y\n....\nX.Y.\n",
        "https://puzz.link/p?numlin/4/3/1h2j1g2g\n",
        "http://pzv.jp/p.html?numlin/4/3/-10h+100j-10g+100g",
    ] {
        assert_eq!(pairs(text).as_deref(), Ok("3x4 0,0-2,0 0,3-2,2"), "{text}");
    }
    assert_eq!(pairs("2x2\n1 2\n1 2\n").as_deref(), Ok("2x2 0,0-1,0 0,1-1,1"));
    assert_eq!(pairs("|10|\n| .|\n|10|").as_deref(), Ok("3x1 0,0-2,0"));
}

#[test]
fn a_board_in_doubt_is_refused_with_the_cause() {
    for (text, cause) in [
        ("A.B\n...\nA..", "the label B stands only once, at 0,2"),
        ("A.A\n.A.\n...", "the label A stands 3 times"),
        ("AxA\nxxx", "the label x stands 4 times"),
        ("A..\n..\n..A", "line 2: this row has 2 cells, but the first has 3"),
        ("4 4\nA..\n...\n..A", "not the size of the board below, 3x3"),
        ("3\n2 3\nA..\n..A", "or its number of pairs, 1"),
        ("A B\nA B", "may be a board of"),
        ("A  A\nB B", "write blanks as `.`"),
        ("A . -1\n. . A", "`-1` is no label"),
        ("A.\u{1b}\n..A", "is no label"),
        ("...\n...", "no pair of labels"),
        ("", "no puzzle"),
        ("+--+--+\n|A    |\n+--+  +\n|A    |\n+--+--+", "no thin walls"),
        ("A.A\n\nvia 0,1", "`via` does not go with"),
        ("numlin/3/3/1g1", "ends after 3 of its 3x3 cells"),
        ("numlin/3/1/1h1", "more than its 1x3 cells"),
        ("numlin/3/1/1.1", "no number"),
        ("numlin/999/999/1g1", "the limit is 128"),
        ("numlin/0/0/g", "more than its 0x0"),
    ] {
        assert!(pairs(text).is_err_and(|error| error.contains(cause)), "{text}: {:?}", pairs(text));
    }
    let walled = Reader::new().walls("x").read_numberlink("AxA\n...".as_bytes()).unwrap();
    assert_eq!(walled.to_string(), "2x3\nA # A\n. . .\n\nformat numberlink\n");
}

#[test]
fn a_hidato_reads_as_people_write_it() {
    let read = |text: &str, walls: Option<&str>| {
        let reader = walls.into_iter().fold(Reader::new().format(Format::Hidato), Reader::walls);
        reader.read(text.as_bytes()).map(|reading| reading.into_maze())
    };
    let plain = read("1 . X\n. . 5\n", None).unwrap();
    assert_eq!(plain.to_string(), "2x3\n1 . X\n. . 5\n\nformat hidato\n");
    assert_eq!(plain.to_string().parse::<Maze>().unwrap(), plain);
    assert_eq!(read("[01][??][XX]\n[??][??][05]", None).unwrap(), plain);
    assert_eq!(read("1 -1 0\n-1 -1 5", Some("0")).unwrap(), plain);
    assert_eq!(read(" 1 __  .\n__ __  5", Some(".")).unwrap(), plain);
    assert_eq!(read(" 1 __  .\n__ __  5", None).unwrap_err().choices().len(), 2);
    assert!(read("1 -1 0\n-1 -1 5", None).is_err());
}

#[test]
fn what_solve_and_list_print_is_what_check_takes() {
    let board = "A..\n...\nB.A\nB..\n";
    for form in ["", " --positions"] {
        let listed = ask(&format!("list --format numberlink{form}"), board).out;
        assert_eq!(format!("{}\n", listed.lines().count()), ask("count --format numberlink", board).out);
        for line in listed.lines() {
            assert_eq!(mazewalk(&["check", "--format", "numberlink", "--moves", line], board).status, 0, "{line}");
        }
    }
    let solved = ask("solve --format flow --json", "A.A\nB.B").json();
    let routes = json!([
        {"label": "A", "positions": [[0, 0], [0, 1], [0, 2]]},
        {"label": "B", "positions": [[1, 0], [1, 1], [1, 2]]},
    ]);
    assert_eq!((&solved["routes"], &solved["from"]), (&routes, &Value::Null));
    let crossed = ask("count --format flow", "A.B\n...\nB.A");
    assert_eq!((crossed.status, crossed.out.as_str()), (0, "0\n"));
    assert_eq!(ask("solve", "https://puzz.link/p?numlin/3/1/1g1").status, 0);
    for misuse in ["shortest", "count --by-cell", "list --steps 3", "solve --all-cells", "check --moves RR"] {
        assert_eq!(ask(&format!("{misuse} --format flow"), FLOW).status, 2, "{misuse}");
    }
}

#[test]
fn a_picture_of_a_flow_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["flow.png", "flow.svg"] {
        let path = folder.path().join(name).display().to_string();
        mazewalk(&["solve", "--format", "flow", "--picture", &path], "A.A\n#@@");
        assert_eq!(mazewalk(&["show", &path], "").out, "2x3\nA . A\n# @ @\n\nformat flow\n");
    }
}

#[test]
fn the_pack_has_each_puzzle_with_its_level_and_solution() {
    for kind in ["zip", "numbrix", "fill", "flow"] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().display().to_string();
        let arguments =
            ["gen", "puzzle", "--kind", kind, "--size", "5x6", "--level", "easy", "--number", "3", "--out", &out];
        assert_eq!(mazewalk(&arguments, "").status, 0);
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("sheet.html").matches("<small>easy</small>").count(), 6);
        let pack: Value = serde_json::from_str(&read("puzzles.json")).unwrap();
        assert_eq!(pack["puzzles"].as_array().unwrap().len(), 3);
        for entry in pack["puzzles"].as_array().unwrap() {
            let text = read(entry["file"].as_str().unwrap());
            let (solved, graded) = (ask("solve --positions --json", &text).json(), ask("grade --json", &text).json());
            assert_eq!(entry["solution"], solved[if kind == "flow" { "routes" } else { "positions" }]);
            assert_eq!(
                (&entry["kind"], &entry["level"], &graded["level"]),
                (&json!(kind), &json!("easy"), &json!("easy"))
            );
            assert_eq!(entry["thin_walls"] != json!([]), text.contains('+'));
            assert_eq!((entry["clues"].as_array().unwrap().len(), entry["clues"][0].as_array().unwrap().len()), (5, 6));
        }
    }
}
