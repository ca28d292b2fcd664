//! Text that is broken, ambiguous, too large or no maze.

use std::io::{self, Read};

use mazewalk::{Direction, Position, ReadErrorKind, Reader};

use super::read;

/// The text, the line that the error shows, and a part of its message.
const REFUSED: &[(&str, Option<u64>, &str)] = &[
    ("", None, "empty"),
    (" \n\n", None, "empty"),
    ("Dear reader,\nthere is nothing to solve.\n", None, "no maze here"),
    ("S.\0\0\0\0\n..D\n", None, "neither text nor"),
    ("...\n.X.\n..D\n", None, "no start"),
    ("S..\n.X.\n...\n", None, "no goal"),
    ("S..\n.XS\n..D\n", Some(2), "second start at 1,2"),
    ("S.D\n.X.\n..D\n", None, "2 goals"),
    ("S...\n.X.\n...D\n", Some(2), "3 cells, but should have 4"),
    ("S..\n.?.\n..D\n", Some(2), "`?`"),
    ("S..\n.?.\n...\n", Some(2), "`?`"),
    ("#####\n#S.k#\n#.#E#\n#####\n", Some(2), "`k`"),
    ("#####\n#S.k#\n#.#..\n#####\n", Some(2), "`k`"),
    ("#E###\n#...#\n###E#\n", None, "no start"),
    ("S . \n  ..\n.  E\n", Some(1), "dots or the blanks"),
    ("4 3 5\nS..\n.X.\n..D\n", Some(1), "3x3"),
    ("99999999999 99999999999 1\nS.\n.D\n", Some(1), "2x2"),
    ("2 2 2\nS.\n.D\n2 2 2\nS.\n.D\n", Some(4), "another maze"),
    ("S.\n.D\n\nS.\n.D\n", Some(4), "one maze"),
    ("#####\n#...#\n#####\n", None, "no start is marked"),
    ("0 1 0\n0 0 1\n", None, "whether `0` is wall, or `1`"),
    ("S 1 0\n0 0 E\n", None, "whether `0` is wall, or `1`"),
    ("0,1,0\n0,zero,0\n1,1,0\n", Some(2), "no cell"),
    ("1\n3\n0 1 0\n0 1 0\n0 1 0\n", None, "corner 0,0 is a wall"),
    ("[[0,1,0],\n[0,0,0],\n[1,1", Some(3), "cut off"),
    (r#"{"start": [0, 2], "maze": [[0,1,0],[0,0,0],[1,1,0]]}"#, Some(1), "may give the ends"),
    (r#"{"startX": 2, "startY": 0, "maze": [[0,1,0],[0,0,0],[1,1,0]]}"#, Some(1), "may give the ends"),
    ("2 3\n0 2\n1 0\n+-+-+-+\n|   | |\n+-+ + +\n|     |\n+-+-+-+\n", Some(2), "may give the ends"),
    ("+--+---+\n|      |\n+--+---+\n", Some(1), "not evenly spaced"),
    ("+--+--+\n|     |\n+  +--+\n|     |\n", Some(4), "cut off"),
    ("+--+--+\n|     |\n+- +  +\n|     |\n+--+--+\n", Some(3), "part of a cell's side"),
    ("+---+---+\n| 1 | 2 |\n+---+---+\n", Some(1), "table"),
    ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", Some(6), "height is 3"),
    ("type octile\nheight 1\nwidth 2\nmap\n.?\n", Some(5), "`?`"),
    ("type octile\nheight 2000000000\nwidth 2000000000\nmap\n..\n", None, "too large"),
    ("version 1\n0\tden.map\t4\t3\t0\t0\t3\t2\t3.83\n", Some(1), "queries"),
    ("#DIV/0!,1,0,0\n0,1,0,1\n0,0,0,0\n", Some(1), "`#DIV/0!` is no cell"),
    ("0 1 0\n0 0 0\n1 TODO 0\n", Some(3), "`TODO` is no cell"),
    ("0;1;0\n0;0;0\n\n#REF!;#REF!;#REF!\n", Some(4), "`#REF!` is no cell"),
    ("0,1,0,0\n0,0,0,1\n1,1,0,exit\n", None, "nothing tells"),
    ("..ruin\n.X....\nS.X..D\n", Some(1), "unlike them"),
    ("S.X..D\n.X....\n..#REF!...\n", Some(3), "should have 6"),
    ("[[0,1,0],[0,0,0],[1,1,0]]\n[0,2]\n[2,2]\n", Some(2), "may give the ends"),
    ("[[0,1,0],[0,0,0],[1,1,0]]\n0 2\n", Some(2), "may give the ends"),
    ("...\n.X.\n...\n(0, 2) -> (2, 0)\n", Some(4), "may give the ends"),
    ("[[0,1,0],[0,0,0],[1,1,0]], 0, 2, 2, 2", Some(1), "may give the ends"),
    ("#REF!,#N/A,#NAME?\n0,1,0\n0,0,0\n", Some(1), "`#REF!` is no cell"),
    ("from 0,2 to 2,0\n...\n.X.\n...\n", Some(1), "may give the ends"),
    ("111111111\n100011111\n100000011\n100011011\n111111011\n111111001\n111111001\n111111111\n", None, "nothing tells"),
    ("0 0 0\n1 1 1\n0 0 0\n", None, "nothing tells"),
    ("1 0 0 0\n0 0 0 0\n0 0 0 1\n", None, "nothing tells"),
    ("S # \n# # \n  E \n", Some(1), "blanks after every row"),
    ("  S#\n   #\n  # D\n", Some(1), "blanks before every row"),
    ("<?xml version=\"1.0\"?>\n<svg width=\"9\"></svg>\n", None, "SVG"),
    (r#"[{"x": 0, "y": 0, "wall": true}, {"x": 1, "y": 0, "wall": false}]"#, Some(1), "JSON objects"),
    (r#"{"maze": [{"row": [0, 1, 0]}, {"row": [0, 0, 0]}]}"#, Some(1), "JSON objects"),
    ("0 den.map 0 0 3 2 3.83\n0 den.map 1 0 3 2 3\n", Some(1), "queries"),
];

#[test]
fn the_error_has_a_kind_and_names_no_flag() {
    for (text, kind) in [
        (&b"Dear reader,\nthere is nothing to solve.\n"[..], ReadErrorKind::NoMaze),
        (b"\x93NUMPY\x01\0v\0{'descr': '<i8'", ReadErrorKind::Unsupported),
        (b"S...\n.X.\n...D\n", ReadErrorKind::Malformed),
        (b"S 1 0\n0 0 E\n", ReadErrorKind::Ambiguous),
        (b"S..\n.X.\n...\n", ReadErrorKind::Ends),
        (b"2 2 2\nS.\n.D\n2 2 2\nS.\n.D\n", ReadErrorKind::Batch),
        (b"version 1\n0 den.map 4 3 0 0 3 2 3.83\n", ReadErrorKind::Scenario),
        (b"P5 20000 20000 255 ...", ReadErrorKind::TooLarge),
    ] {
        assert_eq!(read(text).unwrap_err().kind(), kind, "{}", text.escape_ascii());
    }
    assert!(REFUSED.iter().all(|(text, ..)| !read(text).unwrap_err().message().contains("--")));
}

#[test]
fn a_choice_leads_to_the_maze_that_it_describes() {
    for (text, choice, shown) in [
        ("[[1,0,0,0],[0,0,0,0],[0,0,2,-1]]", 0, "S...\n....\n..DX\n"),
        ("[[0,-1,1],[-1,0,0],[2,0,0]]", 0, ".XS\nX..\nD..\n"),
        ("[[0,1],[2,0]]", 0, ".S\nD.\n"),
        ("0 0 1\n1 9 0\n0 1 0\n", 0, "S.X\nXD.\n.X.\n"),
        ("S 1 0\n0 0 E\n", 0, "S.X\nXXD\n"),
        ("S 1 0\n0 0 E\n", 1, "SX.\n..D\n"),
        ("S . \n  ..\n.  E\n", 0, "S.X.\n..XX\nX..D\n"),
        ("1 0 0\n0 2 0\n0 0 3\n", 0, "1 . .\n. 2 .\n. . 3\n\nformat zip\n"),
    ] {
        let error = read(text).unwrap_err();
        let reading = Reader::new().choose(&error.choices()[choice]).read(text.as_bytes());
        assert_eq!(reading.unwrap_or_else(|error| panic!("{text}{error}")).to_string(), shown, "{text}");
    }
}

#[test]
fn a_row_that_does_not_decode_is_no_title() {
    for text in [
        &b"\xA8\x80...\xA8\x80\nS.X.D\n"[..],
        b"S.X.D\n.....\n\xA8\x80\xA8\x80\xA8\x80\xA8\x80\xA8\x80\n",
        b"S.\xDB\n..D\n",
    ] {
        for reader in [Reader::new(), Reader::new().walls("X")] {
            let error = reader.read(text).unwrap_err();
            assert!(error.message().contains("save the file as UTF-8"), "{error}");
        }
    }
}

#[test]
fn zeros_without_end_are_refused() {
    assert_eq!(Reader::new().read(io::repeat(0)).unwrap_err().kind(), ReadErrorKind::Unsupported);
    assert_eq!(Direction::read_all(io::repeat(0)).unwrap_err().kind(), ReadErrorKind::Unsupported);
}

#[test]
fn the_error_names_the_place_and_the_cause() {
    let mut faults = Vec::new();
    for &(text, line, cause) in REFUSED {
        let found = read(text);
        if !found.as_ref().is_err_and(|error| error.line() == line && error.message().contains(cause)) {
            faults.push(format!("{text}\n{:?}", found.map(|maze| maze.to_string()).map_err(|error| error.to_string())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_bad_end_is_named() {
    let error = |row, column| Reader::new().goal(Position::new(row, column)).read(&b"S.X\n..D\n"[..]).unwrap_err();
    assert_eq!(error(0, 2).message(), "the goal 0,2 is in a wall");
    assert!(error(5, 5).message().starts_with("the goal 5,5 is outside"));
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| read(format!("{}[0,1,0],[0,0,0]{}", "[".repeat(depth - 1), "]".repeat(depth - 1)));
    assert!(nested(32).is_ok());
    assert!(nested(33).unwrap_err().message().contains("more than 32 deep"));
}

#[test]
fn a_line_without_end_is_refused() {
    assert!(Reader::new().read(io::repeat(b'.')).unwrap_err().message().contains("128 MiB in a line"));
}

#[test]
fn a_little_text_cannot_claim_a_vast_maze() {
    let text = format!("{}\n{}", "# ".repeat(50_000), "#\n".repeat(100_000));
    assert!(
        Reader::new().format(mazewalk::Format::Grid).read(text.as_bytes()).unwrap_err().message().contains("too large")
    );
}

#[test]
fn a_failing_source_is_no_shorter_maze() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let text = format!("S{0}\n{0}D\n", ".".repeat(40));
    assert!(Reader::new().read(text.as_bytes().chain(Failing)).unwrap_err().message().contains("the disk is gone"));
}

#[test]
fn control_characters_never_reach_a_message() {
    let error = read("S..\n.\x1b.\n..D\n").unwrap_err();
    assert!(!format!("{error}{}", error.excerpt().unwrap().0).contains('\x1b'));
}
