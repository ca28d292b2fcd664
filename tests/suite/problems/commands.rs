//! `problem`, and `--problem` in `judge`, `gen tests` and `stress`.

use std::fs;

use crate::common::{PROGRAM, ask, mazewalk};

#[test]
fn a_copy_of_a_listed_problem_makes_tests_that_its_name_judges_alike() {
    assert!(ask("problem", "").out.lines().any(|line| line.starts_with("hdu-1242 ")));
    assert!(ask("problem hdu-1243", "").err.contains("is it `hdu-1242`?"));
    let folder = tempfile::tempdir().unwrap();
    let [file, out] = ["mine.toml", "tests"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&file, ask("problem hdu-1242", "").out.replace("[1, 200]", "[1, 5]")).unwrap();
    assert_eq!(mazewalk(&["gen", "tests", "--problem", &file, "--out", &out, "--kattis"], "").status, 0);
    let mut inputs: Vec<_> = fs::read_dir(&out).unwrap().map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(inputs.len() > 10);
    for path in inputs {
        let [input, answers] = [path.clone(), path.with_extension("ans")].map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(ask("judge --problem hdu-1242", &input).out, answers);
    }
}

#[test]
fn a_case_that_a_limit_cuts_short_is_unknown() {
    let row = format!("[{}]", ["0"; 24].join(","));
    let open = format!("[{}]", vec![row; 24].join(",")).replacen("0,0", "1,2", 1);
    let run = ask("judge --problem leetcode-980 --memory-limit 1M --time-limit 0.2", &open);
    assert_eq!((run.status, run.out.as_str()), (3, "UNKNOWN\n"));
}

#[cfg(unix)]
#[test]
fn stress_draws_the_right_route_and_tells_a_slow_program_from_a_wrong_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml").to_str().unwrap().to_owned();
    let text = "cases = 'counted'\ninput = \"{side}\\n{grid}\"\ncells = ['.', '#']\nquestion = \"shortest --wall '#'\"\n\
        yes = '{steps}'\nno = '-1'\nrange = { side = [2, 60], cases = [1, 200] }";
    fs::write(&file, text).unwrap();
    let stress = |options: &[&str], script: &str| {
        mazewalk(&[&["stress", "--problem", &file], options, &["--", "sh", "-c", script, PROGRAM, &file]].concat(), "")
    };
    let run = stress(&["--time-limit", "60"], "\"$0\" judge --problem \"$1\" | sed s/^2$/3/");
    assert!(run.out.starts_with("wrong answer: 3 instead of 2\n") && run.out.contains("a route of 2 steps"), "{run:?}");
    assert!(run.out.contains("Sv\n.D\n") || run.out.contains("S.\n>D\n"), "{run:?}");

    let hangs_on_many =
        "text=$(cat); [ ${#text} -lt 300000 ] || sleep 600; echo \"$text\" | \"$0\" judge --problem \"$1\"";
    let run = stress(&[], hangs_on_many);
    assert!(run.status == 1 && run.out.starts_with("time-out") && run.out.contains("too slow"), "{run:?}");

    assert_eq!(stress(&["--save", &file], ":").status, 2);
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}
