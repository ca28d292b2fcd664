use std::ops::ControlFlow::{Break, Continue};

use super::*;
use crate::model::Position;
use crate::solver::Solver;
use crate::testing;

fn assert_valid(input: &JudgeInput, side: usize) {
    for (maze, steps) in input.cases() {
        assert!(maze.rows().max(maze.columns()) <= side, "{}\n{maze}", input.name);
        if let Some(steps) = steps {
            assert!(maze.rows().min(maze.columns()) > 1 && maze.start() != maze.goal(), "{}\n{maze}", input.name);
            assert!(steps > 0 && (steps < 50 || side > 6), "{}: {steps}", input.name);
        } else {
            let corners = [0, maze.rows() - 1].map(|index| Position::new(index, index));
            assert_eq!((maze.rows(), [maze.start(), maze.goal()]), (maze.columns(), corners));
        }
    }
    let mut judged = Vec::new();
    let collect = |verdicts: &[Verdict]| {
        judged.extend(verdicts.iter().map(|&verdict| verdict == Verdict::Yes));
        Continue(())
    };
    Solver::new().judge(input.to_string().as_bytes(), None, collect).unwrap();
    assert!(input.answers().eq(judged), "{}", input.name);
}

/// The first input of a stress test that `fails`, shrunk.
fn shrunk(problem: Problem, fails: impl Fn(&JudgeInput) -> bool) -> String {
    let first = JudgeInput::stress_runs(problem, 0, None).unwrap().find(&fails).expect("some input fails");
    let smallest = first.shrink(|input| {
        assert_valid(input, if problem == Problem::Bone { 6 } else { 30 });
        Continue(fails(input))
    });
    smallest.to_string()
}

#[test]
fn test_files_are_valid_and_balanced() {
    for (problem, side) in [(Problem::Bone, 6), (Problem::Tom, 30)] {
        let files: Vec<_> = JudgeInput::test_files(problem, 5).collect();
        for file in &files {
            assert_valid(file, side);
            let yes = file.answers().filter(|&answer| answer).count();
            assert!(file.cases.len().abs_diff(2 * yes) <= 4, "{}: {yes} of {}", file.name, file.cases.len());
        }
        let cases = || files.iter().flat_map(JudgeInput::cases);
        assert!(cases().any(|(maze, _)| maze.rows() == side && maze.columns() == side));
        assert!(problem == Problem::Tom || cases().any(|(_, steps)| steps == Some(49)));
    }
}

#[test]
fn stress_runs_keep_to_the_side_asked_for() {
    for (problem, side) in
        [(Problem::Bone, 2), (Problem::Bone, 3), (Problem::Tom, 2), (Problem::Tom, 3), (Problem::Tom, 45)]
    {
        let runs: Vec<_> = JudgeInput::stress_runs(problem, 1, Some(side)).unwrap().collect();
        runs.iter().for_each(|run| assert_valid(run, side));
        assert!(runs.iter().flat_map(JudgeInput::cases).any(|(maze, _)| maze.rows() == side));
    }
}

#[test]
fn the_answers_of_small_cases_agree_with_brute_force() {
    for run in JudgeInput::stress_runs(Problem::Bone, 2, Some(4)).unwrap() {
        for ((maze, steps), answer) in run.cases().zip(run.answers()) {
            assert_eq!(testing::lengths(maze).contains(&steps.unwrap()), answer, "{steps:?}\n{maze}");
        }
    }
}

#[test]
fn one_case_shrinks_to_the_least_that_shows_the_fault() {
    let tall_yes = |input: &JudgeInput| input.cases.iter().any(|case| case.is_yes() && case.case.rows() >= 5);
    let text = shrunk(Problem::Bone, tall_yes);
    assert!(text.starts_with("5 2 1\n") && text.lines().count() == 7 && !text.contains('X'), "{text}");
    let large_no = |input: &JudgeInput| input.cases.iter().any(|case| !case.is_yes() && case.case.rows() >= 21);
    assert!(shrunk(Problem::Tom, large_no).starts_with("1\n21\n"));
}

#[test]
fn cases_that_fail_only_together_stay_together() {
    let no_after_yes = |input: &JudgeInput| input.cases.windows(2).any(|pair| pair[0].is_yes() && !pair[1].is_yes());
    assert_eq!(shrunk(Problem::Tom, no_after_yes), "2\n1\n1\n2\n1 0\n0 1\n");
    assert_eq!(shrunk(Problem::Tom, |input| input.cases.len() > 100), format!("101\n{}", "1\n1\n".repeat(101)));
}

#[test]
fn shrinking_can_be_broken_off() {
    let input = JudgeInput::stress_runs(Problem::Tom, 0, None).unwrap().nth(3).unwrap();
    assert_eq!(input.clone().shrink(|_| Break(())).to_string(), input.to_string());
}
