//! Other moves, costs, rewards, keys and several ends: read, saved and asked about.

use mazewalk::{Maze, Reader, Setting, Solver};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::common::ask;

#[test]
fn files_as_people_write_them_get_their_answers() {
    for (text, question, field, value) in [
        ("116\n138\n213\n", "cheapest --numbers cost", "cost", json!(7)),
        ("1;2,5;1\r\n9;inf;0,5\r\n", "cheapest --numbers cost", "cost", json!(4)),
        ("1,250\n1e3,70000\n", "cheapest --numbers cost", "cost", json!(70250)),
        ("2,3,2\n2,3,1\n1,inf,1\n", "cheapest --numbers cost", "cost", json!(7)),
        ("3,inf\n1,2\n", "cheapest --numbers cost", "cost", json!(3)),
        ("    4    2\n    3    5\n", "cheapest --numbers cost", "cost", json!(7)),
        ("float[,] w = {{1f, 0f}, {2.5f, 3f}};", "cheapest --numbers cost --wall 0", "cost", json!(5.5)),
        ("[[0,6,0],[5,8,7],[0,9,0]]", "richest --numbers reward --wall 0 --from any --to any", "reward", json!(24)),
        ("ArrB\nffwf\n", "cheapest --cost f=5 --cost w=9 --start-mark A --goal-mark B", "cost", json!(3)),
        ("S.F.\n....\n", "shortest --move-set slide --grip F", "moves", json!("R")),
        ("S.D.\n....\n", "shortest --move-set slide", "answer", json!("no")),
        ("S<D\n...\n", "shortest --arrows", "moves", json!("DRRU")),
        ("[\"b.A.@.a\"]", "shortest --start-mark @ --to any --keys letters --all-keys", "steps", json!(8)),
        ("S.G\n", "shortest --keys K=G --to 0,2", "answer", json!("no")),
        ("KS.G\n", "shortest --keys K=G --to 0,3", "moves", json!("LRRR")),
        ("S#.#D\n", "shortest --break 2", "steps", json!(4)),
        ("S#\n#D\n", "shortest --move-set king", "positions", json!([[0, 0], [1, 1]])),
        ("S#\n#D\n", "shortest --move-set king --corner-walls 1", "answer", json!("no")),
        ("###\n.S#\n#.#\n#.#\n", "shortest --to edge", "to", json!([1, 0])),
        (".....\n", "shortest --from 0,0 --from 0,4 --to 0,3", "from", json!([0, 4])),
        (
            "0,9,-1,9\n9,9,0,-1\n",
            "distances --wall=-1 --start-mark 0",
            "distances",
            json!([[0, 1, null, null], [1, 1, 0, null]]),
        ),
        ("S.D\n\nto any\n", "distances --to 0,1", "distances", json!([[0, 1, 2]])),
    ] {
        let run = ask(&format!("{question} --json"), text);
        assert_eq!(run.json()[field], value, "{question} on {text}: {run:?}");
    }
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    for (text, question, cause) in [
        ("1163\n1381\n2136\n", "shortest", "--numbers cost"),
        ("#####\n#@aA#\n#bB.#\n#####\n", "shortest", "--keys letters"),
        ("5,2\n-3,4\n", "cheapest --numbers cost", "the cell 1,0 costs -3"),
        ("1,2\n3,nan\n", "cheapest --numbers cost", "1,1"),
        ("1,,3\n4,5,6\n", "cheapest --numbers cost", "the cell 0,1 has no number"),
        ("a,b\n1,2\n3,4\n", "cheapest --numbers cost", "may name the columns"),
        ("2 2\n1 2\n3 4\n", "cheapest --numbers cost", "may give the size"),
        ("1,2.5\n3,4\n", "richest --numbers reward", "the cell 0,1 gives 2.5"),
        ("S~D\n", "cheapest --cost ~=-1", "a number from 0"),
        ("S..\n.r.\n..D\n", "cheapest --cost w=2", "`r` is no known wall"),
        ("S.D\n", "longest --revisit", "`longest` does not go with `revisit`"),
        ("S.D\n", "list --break 1", "`list` does not go with `revisit`"),
        ("S.D\n", "richest", "needs rewards"),
        ("S.D\n", "shortest --to any --to 0,1", "`to any` does not go with another `to`"),
        ("S.D\n", "exact --steps 2 --to 0,2 --to 0,1", "several starts or goals"),
        ("S.D\n", "shortest --move-set slide --break 1", "`slide` and `break`"),
        ("S.D\n", "shortest --move-set slide --keys letters", "`slide` and `keys`"),
    ] {
        let run = ask(question, text);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{question} on {text}: {run:?}");
    }
    let keys = Vec::from_iter((0..=Maze::MAX_KEYS).map(|key| format!("k{key}=d{key}"))).join(",");
    assert!(Reader::new().set(Setting::Keys, &keys).unwrap_err().message().contains("the limit is 64"));
}

#[test]
fn terrain_survives_saving() {
    let choices = [
        (Setting::Cost, "~=2.5"),
        (Setting::Cost, ".=0"),
        (Setting::Cost, "X=1e-30"),
        (Setting::Cost, "3=7"),
        (Setting::Reward, "$=4"),
        (Setting::Reward, "D=1"),
        (Setting::Numbers, "cost"),
        (Setting::Numbers, "reward"),
        (Setting::Keys, "letters"),
        (Setting::Keys, "a=A,$=~"),
        (Setting::Arrows, ""),
        (Setting::Grip, "~"),
        (Setting::ViaMark, "$"),
        (Setting::MoveSet, "slide"),
        (Setting::MoveSet, "octile"),
        (Setting::BreakWalls, "1"),
        (Setting::Start, "0,1"),
        (Setting::Goal, "0,0"),
    ];
    let (mut rng, mut saved) = (Pcg64::seed_from_u64(1), 0);
    for _ in 0..1500 {
        let symbols = ["....#~$", "..#aAbv>", ".#XD~$", "1233#0"].choose(&mut rng).unwrap().as_bytes();
        let (rows, columns) = (rng.random_range(1..5), rng.random_range(2..6));
        let row = |_| String::from_iter((0..columns).map(|_| char::from(*symbols.choose(&mut rng).unwrap()))) + "\n";
        let text: String = (0..rows).map(row).collect();
        let ends = [(Setting::Walls, "#"), (Setting::Start, "0,0"), (Setting::Goal, "0,1"), (Setting::Format, "grid")];
        let settings = Vec::from_iter(choices.choose_multiple(&mut rng, 3).copied().chain(ends));
        let reader = settings.iter().try_fold(Reader::new(), |reader, &(setting, value)| reader.set(setting, value));
        let Ok(reading) = reader.unwrap().read(text.as_bytes()) else { continue };
        let shown = reading.to_string();
        assert_eq!(
            shown.parse::<Maze>().ok().as_ref(),
            Some(reading.maze()),
            "{settings:?} on\n{text}is saved as\n{shown}"
        );
        saved += 1;
    }
    assert!(saved > 500, "{saved}");
}

#[test]
fn costs_of_any_size_survive_saving_and_their_sums_do_not_overflow() {
    let costs = [0.1, 1e100, 1e100, f64::INFINITY, 5e-324, 123_456_789_012.0, 0.0, 255.0];
    for columns in [1, 2, 4, 8] {
        let maze = Maze::from_costs(&costs, columns, (0, 0), (0, 0)).unwrap();
        assert_eq!(maze.to_string().parse::<Maze>().unwrap(), maze);
    }
    let dear = Maze::from_costs(&costs[..3], 3, (0, 0), (0, 2)).unwrap();
    assert_eq!(Solver::new().cheapest(&dear).into_answer().yes().unwrap().cost(), 2e100);
}

#[test]
fn a_heat_map_of_distances_opens_as_its_maze() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("heat.png").display().to_string();
    let run = crate::common::mazewalk(&["distances", "--cost", "~=2.5", "--picture", &picture], "S~.\n.#D\n");
    assert_eq!(run.out, "  0 2.5 3.5\n  1   X 4.5\n");
    assert_eq!(crate::common::mazewalk(&["distances", &picture], "").out, run.out);
}
