//! Zip and Numbrix, as tables and as drawings.

use mazewalk::{Direction, Format, Position, ReadError, Reader, Reading, Rules};

fn read(text: &str, format: Format) -> Result<Reading, ReadError> {
    Reader::new().format(format).read(text.as_bytes())
}

#[test]
fn a_table_reads_the_same_however_it_is_typed() {
    for text in [
        "1 0 0\n0 X 3\n2 0 0",
        "3\n1\t0\t0\n0\t#\t3\n2\t0\t0\n",
        "3 3\r\n 1  .  .\r\n\r\n .  X  3 \r\n 2  .  .\r\n",
        "3x3\n1..\n.X3\n2..",
        "Zip,,,\n,,,\n1,0,0,\n0,X,3,\n2,0,0,\n,,,",
        "1,,\n,X,3\n2,,",
        "1,_,_,\n_,X,3,\n2,_,_,",
        "3x3\n1,,,\n,X,3,\n2,,,",
        "grid_1[3][3] = {\n{1, None, None,},\n{None, 'X', 3,},\n{2, None, None,},\n};",
        "1\t\t\n\tX\t3\n2\t\t",
        "\"1\";\"\";\"\"\n\"\";\"X\";\"3\"\n\"2\";\"\";\"\"",
        "1.0, 0.0, 0.0\n0.0, X, 3.0\n2.0, 0.0, 0.0",
        "Zip of the day\n```\n01 __ __\n__ XX 03\n02 __ __\n```\nGood luck",
        "[[1, 0, 0], [0, \"X\", 3], [2, 0, 0]]",
        "grid = [\n  [1, None, None],\n  [None, '#', 3],\n  [2, None, None],\n]",
        "| 1 |   |   |\n|---|---|---|\n|   | X | 3 |\n| 2 |   |   |",
        "+---+---+---+\n| 1 |   |   |\n+---+---+---+\n|   | X | 3 |\n+---+---+---+\n| 2 |   |   |\n+---+---+---+",
    ] {
        for format in [Format::Zip, Format::Numbrix] {
            let reading = read(text, format).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(reading.to_string(), format!("1 . .\n. X 3\n2 . .\n\nformat {}\n", format.name()), "{text}");
        }
    }
}

#[test]
fn each_format_brings_its_rules() {
    let (at, all) = (Position::new, Rules::new().all_cells());
    let zip = read("2 . .\n. . 1", Format::Zip).unwrap().into_maze();
    assert_eq!((zip.start(), zip.goal()), (at(1, 2), at(0, 0)));
    assert_eq!(zip.rules(), &all.clone().in_order().via(at(1, 2)).via(at(0, 0)));
    let numbrix = read("6 . .\n. . 3", Format::Numbrix).unwrap().into_maze();
    assert_eq!(numbrix.rules(), &all.free_start().free_goal().at(at(1, 2), 2).at(at(0, 0), 5));
}

#[test]
fn drawings_keep_their_walls_and_read_back() {
    let plain = "+---+---+---+\n| 1       2 |\n+   +---+   +\n|   | 3     |\n+---+---+---+\n";
    let boxed = "┌───────────┐\n│ 1       2 │\n│   ┌───╴   │\n│   │ 3     │\n└───┴───────┘\n";
    for text in [plain, boxed] {
        let reading = read(text, Format::Zip).unwrap();
        assert_eq!(reading.maze().neighbour(Position::new(0, 1), Direction::Down), None);
        assert_eq!(reading.to_string(), format!("{plain}\nformat zip\n"));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, line, words) in [
        ("1 0 2\n0 2 0\n0 0 3", Some(2), "2 stands twice"),
        ("1 0 0\n0 0 3", Some(2), "no 2"),
        ("1 0 0\n0 2\n0 0 0", Some(2), "2 cells"),
        ("1 0 0\n0 O 2", Some(2), "`O`"),
        ("1 0 0\n0 0 2\n0 0 l", Some(3), "`l`"),
        ("1 0 0\n0 0 2\n0 0 oops", Some(3), "`oops`"),
        ("Zip,,\n,,\n1,,2", Some(2), "gap under the title"),
        ("4\n1 0 0\n0 0 2", Some(1), "2x3"),
        ("3 2\n1 0\n0 0\n0 4", Some(1), "the size or the first row"),
        ("+--+--+\n| 12  |\n+--+--+", Some(2), "between two cells"),
        ("1,,,\n,X,3,\n2,,,", Some(1), "after the last separator"),
        ("0 0 0\n0 0 0", None, "no 1"),
        ("", None, "no puzzle"),
    ] {
        let error = read(text, Format::Zip).unwrap_err();
        assert!(error.line() == line && error.message().contains(words), "{error}\n{text}");
    }
}

#[test]
fn no_change_of_a_character_panics() {
    for text in
        ["2 3\n[1, 0, 0]\n[X, 2, .]", "+--+--+\n|1    |\n+  +--+\n|   2 |\n+--+--+", "┌──┬──┐\n│1 │ 2│\n└──┴──┘"]
    {
        for (index, old) in text.char_indices() {
            for new in ["", "\n", " ", "+", "|", "[", "]", ",", "9", "\t"] {
                let changed = [&text[..index], new, &text[index + old.len_utf8()..]].concat();
                if let Ok(reading) = read(&changed, Format::Numbrix) {
                    assert_eq!(
                        read(&reading.to_string(), Format::Numbrix).unwrap().maze(),
                        reading.maze(),
                        "{changed}"
                    );
                }
            }
        }
    }
}
