//! No row is dropped or added, and no convention overrules what the user named.

use mazewalk::{Maze, Position, Reader};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// Walls, the start's mark and the goal's; an empty one is not named.
fn naming([walls, start, goal]: [&str; 3]) -> Reader {
    let reader = if walls.is_empty() { Reader::new() } else { Reader::new().walls(walls) };
    let reader = if start.is_empty() { reader } else { reader.start_mark(start) };
    if goal.is_empty() { reader } else { reader.goal_mark(goal) }
}

#[test]
fn a_grid_of_letters_keeps_its_rows_without_a_wall() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..500 {
        let (rows, columns) = (rng.random_range(3..9), rng.random_range(6..20));
        let mut letter = |_| *['m', 'f', 'r', 'g', 's'].choose(&mut rng).unwrap();
        let mut cells: Vec<Vec<char>> = (0..rows).map(|_| (0..columns).map(&mut letter).collect()).collect();
        let wall = Position::new(rng.random_range(0..rows), rng.random_range(1..columns - 1));
        cells[wall.row()][wall.column()] = 'w';
        let mut maze = Maze::new(rows, columns).unwrap();
        maze.set_wall(wall, true).unwrap();
        let between = ["", "", " ", ","].choose(&mut rng).unwrap();
        let lines: Vec<String> =
            cells.iter().map(|row| Vec::from_iter(row.iter().map(char::to_string)).join(between)).collect();
        let text = ["", "The swamp with its water\n"].choose(&mut rng).unwrap().to_string() + &lines.join("\n");
        let reading = Reader::new().walls("w").start(maze.start()).goal(maze.goal()).read(text.as_bytes());
        assert!(reading.unwrap_or_else(|error| panic!("{text}\n{error}")).maze() == &maze, "{text}");
    }
}

#[test]
fn what_is_named_is_read() {
    for (names, text, shown) in [
        (["W", "S", "E"], "maze = [\"SFWF\",  # the top\n  \"FFWF\",\n  \"WFFE\"]", "S.X.\n..X.\nX..D\n"),
        (["", "", ""], "['  S  ', '## # ', '  E  ']", "..S..\nXX.X.\n..D..\n"),
        (["w", "", ""], "g B g g\ng w w g\ng A g g\n", ".D..\n.XX.\n.S..\n"),
        (["#", "", ""], "#####\n#S E#\n#####\n-1\n", "XXXXX\nXS.DX\nXXXXX\n"),
        (["#", "", ""], "Title\n=====\nS = # =\n# = = E\n", "S.X.\nX..D\n"),
        (["#", "", ""], "S #     \n#      E\n#: wall\n", "S.X.....\nX......D\n"),
        (["", "", ""], "The maze\nS#.\n..E\n--------\n", "SX.\n..D\n"),
        (
            ["", "", ""],
            "000000000\n0S      0\n  00000  \n0      E0\n0000 0000\n",
            "XXXXXXXXX\nXS......X\n..XXXXX..\nX......DX\nXXXX.XXXX\n",
        ),
        (["H", "", ""], "['SFF', 'FHF', 'FFG']", "S..\n.X.\n..D\n"),
        (["$", "P", "E"], "@name=Vault\n\n    ;\nP$ K;\n $E ;\n", "....\nSX..\n.XD.\n"),
        (["-", "#", "$"], "****\n*#-$\n****\n", "....\n.SXD\n....\n"),
        (["#", "", ""], "#######\n#SdD.E#\n#######\n", "XXXXXXX\nXS...DX\nXXXXXXX\n"),
        (["#", "", ""], "3x4\nSabc\n.##.\n...E\n", "S...\n.XX.\n...D\n"),
        (["", "P", ""], "%%%%%%\n%PG .%\n%%%%%%\n", "XXXXXX\nXS..DX\nXXXXXX\n"),
        (["*", "", ""], "3x8* o12\n*1******\n*      *\n******2*\n", "XSXXXXXX\nX......X\nXXXXXXDX\n"),
        (["1", "", ""], "2 3 4\n0 1 0\n0 0 0\n", "SX.\n..D\n"),
        (["", "", ""], "S#.\n\n\n...\n\n\n##E\n", "SX.\n...\nXXD\n"),
        (["", "", ""], "S#  #\n  #  #  \n#  #E   \n  #     \n", "SX..X.\n..X..X\nX..XD.\n..X...\n"),
    ] {
        let reading = naming(names).read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}{error}"));
        assert_eq!(reading.to_string(), shown, "{text}");
    }
}

#[test]
fn doubt_is_refused_and_every_choice_works() {
    for (names, text, cause) in [
        (["", "", "$"], "*****\n*#**$\n*****\n", "`#` may mark an end"),
        (["", "#", ""], "*****\n*#*$*\n*****\n", "no known wall"),
        (["", "#", "$"], "*****\n*#**$\n***.*\n*****\n", "all round this mark"),
        (["#", "", ""], "#########\n#b.A.@.a#\n#B#s.D.e#\n#########\n", "may mark an end"),
        (["", "", "T"], ".S.\n.*.\n.T.\n", "no known wall"),
        (["#", "@", ""], "#######\n#@.k.D#\n#######\n", "may mark an end"),
        (["", "@", ""], "########\n#@aAb.B#\n########\n", "no known wall"),
        (["#", "", ""], "S.k.D\n..#.E\n", "may mark an end"),
        (["#", "", ""], "Maze1\nS...#\n#...E\n", "unlike them"),
        (["#", "", ""], "S...#\n#...E\n-----\n", "unlike them"),
        (["1", "", ""], "A,B,C\n0,1,0\n0,0,0\n", "unlike them"),
        (["", "", ""], "S.#\n...\n\n.#.\n..D\n", "after an empty line"),
        (["", "", ""], "1\n..#\n...\n\n.#.\n...\n", "after an empty line"),
        (["1", "", ""], "[0,1,0]\n[0,0,0]\n\n[0,1,0]\n[0,0,0]\n", "another matrix"),
        (["1", "", ""], "[0,1,0]\n[0,0,0]\nand [1,1,0]\n", "apart from the others"),
        (["1", "", ""], "[[0]*3, [0,1,0], [0,0,0]]", "among the rows"),
        (["1", "", ""], "[[0 1 0]\n [0 0 0]\n ...\n [1 1 0]]", "among the rows"),
        (["", "", ""], "..#\n...\n#..\nends = [[0, 0], [2, 2]]\n", "keep one maze"),
        (["", "", ""], "+--+--+\n|     |\n+--+--+\n\nS.#\n..E\n", "keep one maze"),
        (["", "", ""], " . 12  .  .\n .  .  .  .\n 3  .  7  .\n", "clues"),
    ] {
        let error = naming(names).read(text.as_bytes()).map(|reading| reading.to_string()).expect_err(text);
        assert!(error.message().contains(cause), "{text}{error}");
        for choice in error.choices() {
            let chosen = naming(names).choose(choice).read(text.as_bytes());
            assert!(chosen.is_ok() || cause == "no known wall", "{text}{choice:?}: {chosen:?}");
        }
    }
}

#[test]
fn the_note_tells_what_was_left_out() {
    for (text, words) in [
        ("Cellar\nof the inn\n\nS.\n.D\n\nGood luck\n", "3 lines are passed over"),
        ("0,1,0,\n0,0,0,\n1,1,0,\n0,0,0,,\n", "empty fields"),
    ] {
        let reading = Reader::new().read(text.as_bytes()).unwrap();
        assert!(reading.note().is_some_and(|note| note.contains(words)), "{:?}", reading.note());
    }
}
