//! Mazes of every kind that is read without a flag, each with what `show` prints for it.

use mazewalk::Format::{self, CellList, Drawing, Grid, Matrix, MovingAi};
use mazewalk::{Position, Reader};

const WALLED: &str = "XXXXX\nXS..X\nX.XDX\nXXXXX\n";
const OPENINGS: &str = "XSXXX\nX...X\nXXX.X\nXXXDX\n";
const BARE: &str = "SX.\n...\nXXD\n";
const THIN: &str = "\
+--+--+--+
|S    |  |
+--+  +  +
|      D |
+--+--+--+
";
const THIN_BACKWARDS: &str = "\
+--+--+--+
|D    |  |
+--+  +  +
|      S |
+--+--+--+
";

pub const SAMPLES: &[(Format, &str, &str)] = &[
    (Grid, "SX.\n...\nXXD\n", BARE),
    (Grid, "3 3 4\nSX.\n...\nXXD\n0 0 0\n", "SX.\n...\nXXD\n\nsteps 4\n"),
    (Grid, "s#.\n...\n##g\n", BARE),
    (Grid, "A#\n  #\n#  B\n", "SX..\n..X.\nX..D\n"),
    (Grid, "S*.\n...\n**T\n", BARE),
    (Grid, "S#=\n===\n##E\n", BARE),
    (Grid, "S#⋅\n⋅⋅⋅\n##E\n", BARE),
    (Grid, "S# ;\n   ;\n##E;\n", BARE),
    (Grid, "\"S#.\\n\",\n\"...\\n\",\n\"##E\\n\"\n", BARE),
    (Grid, "4x5* o12\n*1***\n*   *\n*** *\n***2*\n", OPENINGS),
    (Matrix, "0 1 0;\n0 0 0;\n1 1 0;\n", BARE),
    (Matrix, "maze = [[0, 1, 0], \\\n  /* two */ [0, 0, 0], \\\n  [1, 1, 0]]\n", BARE),
    (Grid, "0*0\n000\n**0\n", BARE),
    (Grid, "*X*\n***\nXX*\n", BARE),
    (Grid, "#####\n#S  #\n# #E#\n#####\n", WALLED),
    (Grid, "5 4\n#####\n#S00#\n#0#G#\n#####\n", WALLED),
    (Grid, "4,5\nXXXXX\nXAOOX\nXOXBX\nXXXXX\n", WALLED),
    (Grid, "--- The cellar ---\n\n#####\n#S..#\n#.#F#\n#####\n\nS = start\nF = finish\n", WALLED),
    (Grid, "```text\n    #####\n    #S  #\n    # #E#\n    #####\n```\n", WALLED),
    (Grid, "%%%%%\n%P G%\n%o%.%\n%%%%%\n", WALLED),
    (Grid, "#####\n#@  #\n# #X#\n#####\n", WALLED),
    (Grid, "#####\n#D..#\n#.#A#\n#####\n", WALLED),
    (Grid, "#####\n#1..#\n#.#2#\n#####\n", WALLED),
    (Grid, "HHHHH\nHS  H\nH HEH\nHHHHH\n", WALLED),
    (Grid, ".....\n.S  .\n. .E.\n.....\n", WALLED),
    (Grid, "BBBBB\nBa  B\nB BbB\nBBBBB\n", WALLED),
    (Grid, "# ###\n#   #\n### #\n### #\n", OPENINGS),
    (Grid, "#*###\n#***#\n###*#\n###*#\n", OPENINGS),
    (Grid, "⬛⬜⬛⬛⬛\n⬛⬜⬜⬜⬛\n⬛⬛⬛⬜⬛\n⬛⬛⬛⬜⬛\n", OPENINGS),
    (Grid, "#######\n#S**# #\n# #**E#\n#######\n", "XXXXXXX\nXS..X.X\nX.X..DX\nXXXXXXX\n"),
    (Grid, "██  ██████\n██      ██\n██████  ██\n██      ██\n██  ██████\n", "XSXXX\nX...X\nXXX.X\nX...X\nXDXXX\n"),
    (Grid, "S#D\n # \n   \n", "SXD\n.X.\n...\n"),
    (Grid, "S*D\n * \n   \n", "SXD\n.X.\n...\n"),
    (Grid, "*X* \n*** \nXX* \n", BARE),
    (Grid, "S   \n### \nD   \n", "S...\nXXX.\nD...\n"),
    (Grid, "     \n  S#D\n", ".....\n..SXD\n"),
    (Grid, "       \n ##### \n #S  # \n # #E# \n ##### \n       \n", WALLED),
    (Grid, "0 000\n0   0\n000 0\n000 0\n", OPENINGS),
    (Matrix, "0 1 0\n0 0 0\n1 1 0\n", BARE),
    (Matrix, "[[0,0,0],[0,1,0],[0,0,0]]", "S..\n.X.\n..D\n"),
    (Matrix, "0 0 1 0 0\n0 0 1 0 0\n0 0 0 0 0\n1 1 0 1 0\n0 0 0 0 0\n", "S.X..\n..X..\n.....\nXX.X.\n....D\n"),
    (Matrix, "11111\n00001\n11111\n10000\n11111\n", "S....\nXXXX.\n.....\n.XXXX\n....D\n"),
    (Matrix, ",0,1,2\n0,0,1,0\n1,0,0,0\n2,1,1,0\n", BARE),
    (Matrix, "   0  1  2\n0  0  1  0\n1  0  0  0\n2  1  1  0\n", BARE),
    (Matrix, ",one,two,three,four,five\n0,1,0,1,1,1\n1,1,0,0,0,1\n2,1,1,1,0,1\n3,1,1,1,0,1\n", OPENINGS),
    (Matrix, "1 inf 1\n1 1 1\ninf inf 1\n", BARE),
    (Matrix, "start,wall,path\npath,path,path\nwall,wall,end\n", BARE),
    (Matrix, "101\n111\n001\n", BARE),
    (Matrix, "1\n3\n1 0 1\n1 1 1\n0 0 1\n", BARE),
    (Matrix, "0,1,0,\n0,0,0,\n1,1,0,\n", BARE),
    (Matrix, "0.0\t1.0\t0.0\n0.0\t0.0\t0.0\n1.0\t1.0\t0.0\n", BARE),
    (Matrix, "0;-1;0\n0;0;0\n-1;-1;0\n", BARE),
    (Matrix, "[[0,1,0],[0,0,0],[1,1,0]]", BARE),
    (Matrix, "[[true,false,true],[true,true,true],[false,false,true]]", BARE),
    (Matrix, "maze = [\n  [0, 1, 0],  # the top\n  [0, 0, 0],\n  [1, 1, 0],\n]\n", BARE),
    (Matrix, r#"{"size": {"rows": 3, "cols": 3}, "room": {"row": 1}, "maze": [[0,1,0],[0,0,0],[1,1,0]]}"#, BARE),
    (Matrix, r######"["#####", "#S..#", "#.#E#", "#####"]"######, WALLED),
    (Matrix, "1,1,1,1,1\n1,A,0,0,1\n1,0,1,B,1\n1,1,1,1,1\n", WALLED),
    (Matrix, "1 1 1 1 1\n1 2 0 0 1\n1 0 1 3 1\n1 1 1 1 1\n", WALLED),
    (Matrix, "# # # # #\n# S     #\n#   # E #\n# # # # #\n", WALLED),
    (Matrix, "0 1 0 0 0\n0 1 1 1 0\n0 0 0 1 0\n0 0 0 1 0\n", OPENINGS),
    (Matrix, "w c w w w\nw c c c w\nw w w c w\nw w w c w\n", OPENINGS),
    (Matrix, "X,\" \",X,X,X\nX,\" \",\" \",\" \",X\nX,X,X,\" \",X\nX,X,X,\" \",X\n", OPENINGS),
    (MovingAi, "type octile\nheight 3\nwidth 3\nmap\n.T.\n.GS\n@W.\n", BARE),
    (Drawing, THIN, THIN),
    (Drawing, "+ +-+-+\n|   | |\n+-+ + +\n|      \n+-+-+-+\n", THIN),
    (Drawing, "2 3\n+-+-+-+\n|   | |\n+-+ + +\n|     |\n+-+-+-+\n", THIN),
    (Drawing, "o---o---o---o\n| S     |   |\no---o   o   o\n|         G |\no---o---o---o\n", THIN),
    (Drawing, "+-------+---+\n| p     |   |\n|----   |   |\n|         g |\n+-----------+\n", THIN),
    (Drawing, "+---+---+---+\n| S * * |   |\n+---+ * +   +\n|     * * E |\n+---+---+---+\n", THIN),
    (Drawing, "   0  1  2\n  +--+--+--+\n0 |@    |  |\n  +--+  +  +\n1 |      X |\n  +--+--+--+\n", THIN),
    (Drawing, "┌───┬─┐\n│   │ │\n├── │ │\n│     │\n└─────┘\n", THIN),
    (Drawing, "┌───┬─┐\n├─╴ ╵ │\n└─────┘\n", THIN),
    (Drawing, " _ _ _\n|_  | |\n|_ _ _|\n", THIN),
    (Drawing, ".__.__.__.\n|__.  |  |\n|__.__.__|\n", THIN),
    (Drawing, "  +--+--+--+\nE       |  |\n  +--+  +  +\n  |          S\n  +--+--+--+\n", THIN_BACKWARDS),
    (Drawing, "Exit\n+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +\n     Start\n", THIN_BACKWARDS),
    (CellList, "0 0 1 0 1 1\n0 1 1 0 1 0\n1 0 0 0 1 0\n1 1 1 1 0 0\n2 0 0 0 1 0\n2 1 1 1 0 1\n", THIN),
    (
        CellList,
        "N,E,cell,W,S,cost\n0,1,(1 1),0,0,7\n0,1,(2 1),0,0,7\n0,0,(1 2),1,1,7\n1,1,(2 2),1,0,7\n0,0,(1 3),0,1,7\n1,0,(2 3),1,0,7\n",
        THIN,
    ),
    (
        CellList,
        "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(2, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,1\n\
         \"(2, 2)\",1,1,1,0\n\"(1, 3)\",0,0,0,1\n\"(2, 3)\",0,1,1,0\n",
        THIN,
    ),
];

#[test]
fn every_sample_is_read_as_it_is_meant() {
    let mut faults = Vec::new();
    for &(format, text, shown) in SAMPLES {
        let found = Reader::new().read(text.as_bytes()).map(|reading| (reading.format(), reading.maze().to_string()));
        if !found.as_ref().is_ok_and(|found| *found == (format, shown.to_owned())) {
            faults.push(format!("{text}\n{found:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn naming_the_detected_format_changes_nothing() {
    for &(format, text, shown) in SAMPLES {
        let reading =
            Reader::new().format(format).read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!(reading.maze().to_string(), shown, "{text}");
    }
}

#[test]
fn only_the_programs_own_form_goes_without_a_note() {
    for &(_, text, _) in SAMPLES {
        let reading = Reader::new().read(text.as_bytes()).unwrap();
        let size = format!("{}x{}", reading.maze().rows(), reading.maze().columns());
        match reading.note() {
            Some(note) => assert!(note.contains(&size) && !note.contains('\n'), "{note}"),
            None => assert!(text.contains(BARE), "{text}"),
        }
    }
}

#[test]
fn named_walls_make_everything_else_floor() {
    for (walls, text, shown) in [
        ("1", "S 1 0\n0 0 0\n1 1 E\n", BARE),
        ("0", "S01\n111\n00F\n", BARE),
        ("-1", "5 -1 12\n5 5 12\n-1 -1 5\n", BARE),
        ("#", "#####\n#S>>#\n#v#E#\n#####\n", WALLED),
        ("inf", "[[0.5 inf 2.5]\n [1.5 1.5 1e9]\n [inf inf 0.5]]\n", BARE),
        ("10", "0,10,1\n1,0,0\n10,10,0\n", BARE),
        ("0.5", "0,.5,5\n5,0,0\n0.50,0.5,0\n", BARE),
        ("-1,99999", "0 -1 0\n0 0 0\n99999 99999 0\n", BARE),
        ("rock", "0,rock,0\n0,0,0\nrock,rock,0\n", BARE),
        ("Q", "QQQQQ\nQSrrQ\nQrQEQ\nQQQQQ\n", WALLED),
        ("#", "Maze #1\n#####\n#Skm#\n#k#E#\n#####\n", WALLED),
        ("+-|", "+---+\n|S  |\n| |E|\n+---+\n", WALLED),
        ("X", "XXXXX\nXS..X\nX.XxX\nXXXXX\n", WALLED),
    ] {
        let reading = Reader::new().walls(walls).read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!(reading.maze().to_string(), shown, "{text}");
    }
}

#[test]
fn given_ends_settle_what_the_text_leaves_open() {
    for text in [
        "1 1 1 1 1\n1 0 0 0 1\n1 0 1 9 1\n1 1 1 1 1\n",
        "4 5\n2 2\n3 4\n#####\n#...#\n#.#.#\n#####\n",
        "#####\n#E.S#\n#S#.#\n#####\n",
        "%%%%%\n%1 .%\n%.%2%\n%%%%%\n",
        r#"{"start": {"row": 1, "col": 1}, "maze": [[1,1,1,1,1],[1,0,0,0,1],[1,0,1,0,1],[1,1,1,1,1]]}"#,
    ] {
        assert!(super::read(text).is_err(), "{text}");
        let reading = Reader::new().start(Position::new(1, 1)).goal(Position::new(2, 3)).read(text.as_bytes());
        assert_eq!(reading.unwrap_or_else(|error| panic!("{text}{error}")).maze().to_string(), WALLED, "{text}");
    }
}

#[test]
fn a_mouse_runs_from_the_bottom_left_to_the_centre() {
    let text =
        "0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 0 1 0\n1 1 1 1 0 0\n2 0 0 0 1 0\n2 1 1 1 0 1\n3 0 1 1 1 0\n3 1 1 1 1 1\n";
    let shown = "+--+--+--+--+\n|   D |D |  |\n+--+  +  +--+\n|S  D  D    |\n+--+--+--+--+\n\ngoal-mark D\n";
    assert_eq!(Reader::new().several_goals().read(text.as_bytes()).unwrap().to_string(), shown);
}

#[test]
fn a_given_end_is_floor() {
    let text = b"1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n";
    for (row, shown) in [(0, ".S.D.\n.XXX.\n.....\n"), (1, "XXXXX\nXS.DX\nXXXXX\n")] {
        let reader = Reader::new().start(Position::new(row, 1)).goal(Position::new(row, 3));
        assert_eq!(reader.read(&text[..]).unwrap().to_string(), shown);
    }
    assert!(Reader::new().start(Position::new(0, 0)).goal(Position::new(1, 1)).read(&text[..]).is_err());
}

#[test]
fn any_symbol_or_entry_can_be_named_as_a_mark() {
    for (walls, [start, goal], text) in [
        ("X", ["*", "#"], "*XO\nOOO\nXX#\n"),
        ("#", ["A", "a"], "A#.\n...\n##a\n"),
        ("#", ["D", "S"], "D#.\n...\n##S\n"),
        ("1", ["-2", "100000"], "-2,1,0\n0,0,0\n1,1,100000\n"),
        ("wall", ["in", "out"], "[['in','wall',0],[0,0,0],['wall','wall','out']]"),
    ] {
        let reading = Reader::new().walls(walls).start_mark(start).goal_mark(goal).read(text.as_bytes());
        assert_eq!(reading.unwrap_or_else(|error| panic!("{text}{error}")).to_string(), BARE, "{text}");
    }
    let drawn = THIN.replace('S', "2").replace('D', "1");
    assert_eq!(Reader::new().start_mark("2").goal_mark("1").read(drawn.as_bytes()).unwrap().to_string(), THIN);
    let absent = Reader::new().goal_mark("9").read(BARE.as_bytes());
    assert!(absent.is_err_and(|error| error.message().contains("no cell holds `9`")));
}

#[test]
fn the_note_says_where_each_end_came_from() {
    let start = Position::new(1, 1);
    for (reader, text, ends) in [
        (Reader::new().start(start), "...\n...\n#..\n", "from 1,1, as given, to 2,2, by the corner"),
        (Reader::new().start(start), "A..\n...\n#.B\n", "from 1,1, as given, to 2,2, by the mark `B`"),
        (Reader::new(), "###\n#S#\n#.#\n", "from 1,1, as marked, to 2,1, by an opening in the outer wall"),
    ] {
        let reading = reader.read(text.as_bytes()).unwrap();
        assert!(reading.note().is_some_and(|note| note.ends_with(ends)), "{:?}", reading.note());
    }
}

#[test]
fn a_sparse_micromouse_maze_is_a_drawing() {
    let (edge, posts, cells) = ("o---".repeat(16) + "o\n", "o   ".repeat(16) + "o\n", format!("|{:63}|\n", ""));
    let text = format!("{edge}{}{cells}{edge}", format!("{cells}{posts}").repeat(15));
    assert_eq!(super::read(text).unwrap(), mazewalk::Maze::new(16, 16).unwrap());
}
