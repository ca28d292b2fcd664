//! What is saved opens again as the same maze.

use mazewalk::{Direction, Maze, Position, ReadErrorKind, Reader, Rules, Setting};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn random_maze(rng: &mut Pcg64) -> Maze {
    let (rows, columns) = (rng.random_range(1..7), rng.random_range(1..7));
    let [start, goal] = [(); 2].map(|()| Position::new(rng.random_range(0..rows), rng.random_range(0..columns)));
    let (share, is_framed) = (*[0.0, 0.1, 0.4, 0.9].choose(rng).unwrap(), rng.random_bool(0.2));
    let on_edge = |at: Position| [0, rows - 1].contains(&at.row()) || [0, columns - 1].contains(&at.column());
    let is_wall = |at| at != start && at != goal && (rng.random_bool(share) || is_framed && on_edge(at));
    let mut maze = Maze::from_fn(rows, columns, start, goal, is_wall).unwrap();
    let mut open: Vec<Position> = maze.open_cells().collect();
    for _ in 0..*[0, 0, 1, 9].choose(rng).unwrap() {
        let (at, side) = (*open.choose(rng).unwrap(), *Direction::ALL.choose(rng).unwrap());
        if maze.neighbour(at, side).is_some() {
            maze.set_thin_wall(at, side, true).unwrap();
        }
    }
    open.shuffle(rng);
    let cells = open[..rng.random_range(0..4.min(open.len() + 1))].iter().copied();
    let rules = match rng.random_range(0..6) {
        0 => [start].into_iter().chain(cells).chain([goal]).fold(Rules::new().all_cells().in_order(), Rules::via),
        1 => cells.zip(1..).fold(Rules::new().all_cells().free_start().free_goal(), |rules, (at, k)| rules.at(at, k)),
        2 => cells.fold(Rules::new().closed_loop(), Rules::via),
        3 => cells.fold(Rules::new().free_goal(), |rules, at| rules.at(at, rng.random_range(0..9))),
        4 => cells.fold(Rules::new().in_order(), Rules::via),
        _ => Rules::new().free_goal(),
    };
    maze.set_rules(if rng.random_bool(0.3) { rules.free_start() } else { rules }).unwrap();
    maze.set_steps(rng.random_bool(0.2).then_some(7));
    maze
}

#[test]
fn text_reads_back_with_its_ends_rules_and_steps() {
    let mut rng = Pcg64::seed_from_u64(1);
    let fault = |_| {
        let maze = random_maze(&mut rng);
        let text = maze.to_string();
        match text.parse::<Maze>() {
            Ok(read) if read == maze && read.steps() == maze.steps() && read.to_string() == text => None,
            Ok(read) => Some(format!("{text}became\n{read}")),
            Err(error) => Some(format!("{text}{error}\n")),
        }
    };
    let faults: Vec<String> = (0..5000).filter_map(fault).take(8).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn shown(text: &str, options: &[(Setting, &str)]) -> String {
    let reader = options.iter().fold(Reader::new(), |reader, (setting, value)| reader.set(*setting, value).unwrap());
    reader.read(text.as_bytes()).map_or_else(|error| error.to_string(), |reading| reading.to_string())
}

#[test]
fn typed_settings_are_read_wherever_they_stand() {
    for text in [
        "S..\n..D\n\nvia 0,2\nall-cells",
        "S..\n..D\nvia 0, 2\nall-cells\n",
        "S..\r\n..D\r\n\r\n  --all-cells \r\n\r\n--via=0,2\r\n\r\n",
        "via 0,2\nall-cells\n\nS..\n..D\n",
        "from the book\nS..\n..D\n\nRules:\nVia: 0,2\nALL_CELLS\n\nHave fun\n",
        "a**\n**b\n\nwall '#'\nstart-mark a\ngoal-mark b\nvia 0,2\nall-cells\n",
    ] {
        assert_eq!(shown(text, &[]), "S..\n..D\n\nvia 0,2\nall-cells\n", "{text}");
    }
    assert_eq!(shown("1\t\t\n\t2\t\n\nformat zip\n", &[]), "1 . .\n. 2 .\n\nformat zip\n");
    assert_eq!(shown("2 3 5\nS..\n..D\n0 0 0\n", &[]), "S..\n..D\n\nsteps 5\n");
    assert_eq!(shown("2 3 5\nS..\n..D\n\nsteps 3\n", &[]), "S..\n..D\n\nsteps 3\n");
}

#[test]
fn rows_and_legends_that_spell_a_name_are_no_settings() {
    assert_eq!(shown("wall start wall\nwall goal wall\n", &[]), "XSX\nXDX\n");
    assert_eq!(shown("S#\n.D\n\nWall: #\nTo solve it, go down\n", &[]), "SX\n.D\n");
    let letters = [(Setting::Walls, "o"), (Setting::Start, "0,0"), (Setting::Goal, "2,3")];
    assert_eq!(shown("aaao\nloop\noaaa\n", &letters), "S..X\n.XX.\nX..D\n");
}

#[test]
fn a_faulty_setting_is_an_error_with_its_line() {
    for (lines, line, cause) in [
        ("via 0;1", 4, "expected ROW,COLUMN"),
        ("Via 0 1", 4, "expected ROW,COLUMN"),
        ("via", 4, "expected ROW,COLUMN"),
        ("loop twice", 4, "expected no value"),
        ("steps -1", 4, "a whole number"),
        ("vai 0,1", 4, "is it `via`?"),
        ("all cells", 4, "is it `all-cells`?"),
        ("via 0,1\nsideways", 5, "no setting"),
        ("steps 1\nsteps 2", 5, "twice"),
    ] {
        let error = format!("S..\n..D\n\n{lines}\n").parse::<Maze>().unwrap_err();
        assert_eq!((error.kind(), error.line()), (ReadErrorKind::Setting, Some(line)), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn options_add_to_the_rules_of_a_file_and_win_over_its_ends() {
    let file = "S..\n...\n\nto any\nvia 0,1\nvia 1,1\nsteps 4\n";
    let with = |options: &[_]| shown(file, options);
    assert_eq!(with(&[(Setting::Goal, "1,2"), (Setting::Steps, "5")]), "S..\n..D\n\nvia 0,1\nvia 1,1\nsteps 5\n");
    assert_eq!(with(&[(Setting::Loop, "")]), "S..\n...\n\nvia 0,1\nvia 1,1\nloop\nsteps 4\n");
    let added = with(&[(Setting::Via, "1,0"), (Setting::Via, "0, 1"), (Setting::InOrder, "")]);
    assert_eq!(added, "S..\n...\n\nto any\nvia 0,1\nvia 1,1\nvia 1,0\nin-order\nsteps 4\n");
    assert_eq!(with(&[(Setting::Via, "0,1"), (Setting::Via, "1,1")]), file);
    let zip = "1 . .\n. . 2\n\nformat zip\n";
    assert_eq!(shown(zip, &[(Setting::Via, "0,0"), (Setting::Via, "1,2"), (Setting::InOrder, "")]), zip);
    assert_eq!(shown("S.\n..\n\nloop\n", &[(Setting::Goal, "1,1")]), "`loop` does not go with `to`");
    assert_eq!(shown("S.\n.D\n", &[(Setting::InOrder, "")]), "`in-order` needs `via`");
}
