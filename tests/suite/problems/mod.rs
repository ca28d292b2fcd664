//! Problem files: the shipped ones against plain solutions, faulty ones, and the commands that take them.

mod commands;
mod files;
mod solutions;

use std::ops::ControlFlow::Continue;

use mazewalk::{JudgeInput, MismatchKind, ProblemFile, ReadError, Solver};
use solutions::SOLUTIONS;

/// The outputs up to the end or the error.
fn judged(problem: &ProblemFile, input: &str, threads: usize) -> (String, Result<(), ReadError>) {
    let mut text = String::new();
    let outcome = Solver::new().threads(threads).judge_problem(input.as_bytes(), problem, |outputs| {
        text += outputs.text();
        Continue(())
    });
    (text, outcome)
}

#[test]
fn each_shipped_problem_passes_a_plain_solution_and_shows_its_slip_on_a_small_input() {
    assert!(ProblemFile::names().map(|(name, _)| name).eq(SOLUTIONS.map(|(name, _)| name)));
    for (name, solution) in SOLUTIONS {
        let problem = ProblemFile::named(name).unwrap();
        let runs: Vec<_> = problem.stress_runs(1, Some(if name == "bone" { 4 } else { 9 })).unwrap().collect();
        for run in &runs {
            let text = run.to_string();
            assert_eq!(run.check(&solution(&text, false)), None, "{name}\n{text}");
            assert_eq!(run.check(&judged(&problem, &text, 1).0), None, "{name}\n{text}");
        }
        let fails = |input: &JudgeInput| input.check(&solution(&input.to_string(), true)).is_some();
        let first = runs.into_iter().find(fails).unwrap_or_else(|| panic!("the slip of {name} passes"));
        let smallest = first.shrink(|input| {
            assert_eq!(input.check(&solution(&input.to_string(), false)), None, "{name}\n{input}");
            Continue(fails(input))
        });
        let cells: usize = smallest.cases().map(|(maze, _)| maze.rows() * maze.columns()).sum();
        assert!(cells <= 30, "{name}\n{smallest}");
    }
}

#[test]
fn a_set_of_tests_has_both_answers_the_largest_size_and_each_limit_just_met_and_just_missed() {
    let tests: Vec<_> = ProblemFile::named("hdu-1429").unwrap().test_files(2).unwrap().collect();
    let answers: Vec<bool> = tests.iter().flat_map(JudgeInput::answers).collect();
    assert!((30..=70).contains(&(100 * answers.iter().filter(|&&yes| yes).count() / answers.len())));
    assert!(tests.last().unwrap().is_heavy() && tests.iter().any(|test| test.to_string().starts_with("20 20 1000\n")));
    let (_, solution) = SOLUTIONS.into_iter().find(|&(name, _)| name == "hdu-1429").unwrap();
    for test in tests.iter().filter(|test| test.name() == "limits") {
        let text = test.to_string();
        assert!(
            test.check(&solution(&text, false)).is_none() && test.check(&solution(&text, true)).is_some(),
            "{text}"
        );
    }
    assert!(["limits", "cells", "comes-back"].iter().all(|&kind| tests.iter().any(|test| test.name() == kind)));
}

#[test]
fn a_printed_route_is_followed_and_not_compared() {
    let file = ProblemFile::named("cses-1193").unwrap().to_string().replace("[1, 1000]", "[2, 2]");
    let mut tests = file.parse::<ProblemFile>().unwrap().stress_runs(0, None).unwrap();
    let input = tests.find(|test| test.to_string() == "2 2\nA.\n.B\n").unwrap();
    for right in ["YES\n2\nRD\n", "YES \r\n2\r\nDR"] {
        assert_eq!(input.check(right), None);
    }
    for (printed, kind) in [
        ("YES\n2\nRR\n", MismatchKind::WrongAnswer),
        ("YES\n3\nRD\n", MismatchKind::WrongAnswer),
        ("YES\n4\nRLRD\n", MismatchKind::WrongAnswer),
        ("NO\n", MismatchKind::WrongAnswer),
        ("yes\n2\nRD\n", MismatchKind::Spelling),
        ("", MismatchKind::MissingAnswer),
        ("YES\n2\nRD\nNO\n", MismatchKind::ExtraOutput),
    ] {
        assert_eq!(input.check(printed).map(|mismatch| mismatch.kind()), Some(kind), "{printed}");
    }
}

#[test]
fn a_cost_with_fractions_may_be_rounded_and_a_whole_one_may_not() {
    let input = |moves: &str, side: usize| {
        let file = format!(
            "input = '{{grid}}'\ncells = ['.']\nquestion = 'cheapest --move-set {moves}'\nyes = '{{cost}}'\n\
             range.side = [{side}, {side}]"
        );
        file.parse::<ProblemFile>().unwrap().test_files(0).unwrap().next().unwrap()
    };
    let is_right = |moves, side, printed| input(moves, side).check(printed).is_none();
    assert!(is_right("octile", 2, "1.414214") && is_right("octile", 1, "0.000000") && is_right("king", 2, "1"));
    assert!(!is_right("octile", 2, "1.4142") && !is_right("king", 2, "1.000000"));
}
