//! Certificates: what `verify` refuses by itself, and, with VeriPB installed, that seeded mazes get ones that it accepts.

use std::fs;
use std::path::Path;
use std::time::Duration;

use mazewalk::{Answer, CertificateErrorKind, Denial, Direction, Generator, Maze, Position, Rules, Solver};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::common::{PROGRAM, mazewalk};

const YARD: &str = "S..X\n.X..\n...D\n";

fn names(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_line_that_is_no_fact_about_the_maze_is_named() {
    let (maze, folder): (Maze, _) = (YARD.parse().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(Solver::new().certifier(&maze, folder.path()).unwrap().longest().unwrap().upper_bound(), 7);
    let (path, claim) = (folder.path().join("claim.opb"), fs::read_to_string(folder.path().join("claim.opb")).unwrap());
    let other_steps = claim.lines().find(|line| line.ends_with(">= 8 ;")).unwrap().replace(">= 8", ">= 9");
    for (line, cause) in [
        ("+1 v_1_0 -2 c_2_0 >= 0 ;", "do not cut that cell off"),
        ("+1 v_1_0 -1 h_2_0 -2 c_2_0 >= 0 ;", "do not cut that cell off"),
        ("+1 v_1_0 -2 c_2_0 = 0 ;", "not the links of that cell"),
        ("+1 c_2_0 >= 1 ;", "no rule asks"),
        ("+1 c_1_1 >= 1 ;", "no cell or link `c_1_1`"),
        ("+1 v_01_0 +1 h_2_0 -2 c_2_0 = 0 ;", "no cell or link `v_01_0`"),
        ("+1 ~h_0_0 >= 1 ;", "no cell or link"),
        ("+1 s_0_0 +1 s_0_0 = 1 ;", "stands twice"),
        ("+1 s_0_0 = 1 ; +1 h_0_0 >= 2 ;", "no constraint"),
        ("+1 h_0_0 >= 1 ;", "none of the lines"),
        (">= 1 ;", "none of the lines"),
        ("+1 s_0_0 =", "cut off"),
        (&other_steps, "denies other steps"),
        (&"+1 h_0_0 ".repeat(10_000), "longer than any line"),
    ] {
        fs::write(&path, format!("{claim}{line}\n")).unwrap();
        let error = Solver::new().verify(&maze, folder.path()).unwrap_err();
        let (place, text) = (format!("line {}", claim.lines().count() + 1), error.to_string());
        assert!(
            *error.kind() == CertificateErrorKind::Rejected && text.contains(&place) && text.contains(cause),
            "{text}"
        );
    }
}

#[test]
fn a_yes_a_limit_and_a_refusal_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof");
    for (options, status) in
        [("exact --steps 7", 0), ("longest --memory-limit 1K", 3), ("solve --loop", 2), ("shortest --move-set king", 2)]
    {
        let run = mazewalk(&Vec::from_iter(options.split(' ').chain(["--certificate", proof.to_str().unwrap()])), YARD);
        assert!(run.status == status && names(folder.path()).is_empty(), "{options}: {run:?}");
    }
    // The flood finds this no in less memory than its proof takes.
    let maze = Maze::from_fn(300, 300, Position::new(0, 0), Position::new(299, 0), |at| at.row() == 9).unwrap();
    let solver = Solver::new().memory_limit(1 << 20).time_limit(Duration::from_secs(3600));
    assert!(matches!(solver.reach(&maze), Answer::No(_)));
    assert!(matches!(solver.certifier(&maze, &proof).unwrap().reach().unwrap(), Answer::Unknown(_)));
    assert!(names(folder.path()).is_empty());
}

#[test]
fn a_seed_gives_the_same_route_with_a_certificate_and_a_no_is_proven() {
    let (maze, folder, solver) = (Maze::new(6, 6).unwrap(), tempfile::tempdir().unwrap(), Solver::new());
    let certified = |steps| solver.certifier(&maze, folder.path()).unwrap().wander(steps, 3).unwrap();
    assert!(certified(20) == solver.wander(&maze, 20, 3) && names(folder.path()).is_empty());
    assert!(matches!(certified(21), Answer::No(_)) && names(folder.path()) == ["claim.opb", "proof.pbp"]);
}

#[test]
fn the_maze_is_not_written_over_and_a_missing_checker_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (name, maze) = (folder.path().to_str().unwrap(), folder.path().join("claim.opb"));
    fs::write(&maze, YARD).unwrap();
    assert_eq!(mazewalk(&["longest", maze.to_str().unwrap(), "--certificate", name], "").status, 2);
    let yard = folder.path().join("yard.txt");
    fs::rename(maze, &yard).unwrap();
    assert_eq!(mazewalk(&["exact", "--steps", "6", "--certificate", name], YARD).status, 1);
    assert_eq!(names(folder.path()), ["claim.opb", "proof.pbp", "yard.txt"]);
    let mut command = std::process::Command::new(PROGRAM);
    let run = command.arg("verify").arg(yard).args(["--certificate", name]).env("PATH", "").output().unwrap();
    assert!(
        run.status.code() == Some(2) && String::from_utf8_lossy(&run.stderr).contains("cargo install --locked veripb")
    );
}

/// Certifies the shortest, the longest and some lengths without a route.
fn certify(maze: &Maze, absent: impl FnOnce(u64, u64) -> Vec<u64>) {
    let (solver, folder) = (Solver::new(), tempfile::tempdir().unwrap());
    let certifier = || solver.certifier(maze, folder.path()).unwrap();
    let proven = |denial| {
        assert_eq!(solver.verify(maze, folder.path()).map_err(|error| error.to_string()), Ok(denial), "\n{maze}")
    };
    let Some(shortest) = certifier().shortest().unwrap().into_route() else { return proven(Denial::Every) };
    proven(Denial::AtMost(shortest.steps() as i64 - 1));
    let longest = certifier().longest().unwrap().upper_bound();
    proven(Denial::AtLeast(longest + 1));
    for steps in absent(shortest.steps(), longest) {
        if let Answer::No(_) = certifier().exact(steps).unwrap() {
            proven(Denial::Exactly(steps));
        }
    }
}

#[test]
#[ignore = "needs VeriPB"]
fn veripb_accepts_the_certificates_of_small_mazes_with_rules() {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    for index in 0..150 {
        let (rows, columns) = (rng.random_range(1..=7), rng.random_range(2..=7));
        let [start, goal] = [(); 2].map(|()| Position::new(rng.random_range(0..rows), rng.random_range(0..columns)));
        let is_wall = |at| at != start && at != goal && index % 3 > 0 && rng.random_bool(0.2);
        let mut maze = Maze::from_fn(rows, columns, start, goal, is_wall).unwrap();
        let cells = Vec::from_iter(maze.open_cells());
        for &at in cells.iter().filter(|_| index % 3 == 0) {
            _ = maze.set_thin_wall(at, *Direction::ALL.choose(&mut rng).unwrap(), rng.random_bool(0.4));
        }
        let mut rules = cells.choose_multiple(&mut rng, index % 4).copied().fold(Rules::new(), Rules::via);
        for (chance, add) in [(0.1, Rules::all_cells as fn(_) -> _), (0.2, Rules::free_start), (0.3, Rules::free_goal)]
        {
            rules = if rows * columns <= 25 && rng.random_bool(chance) { add(rules) } else { rules };
        }
        maze.set_rules(rules).unwrap();
        certify(&maze, |shortest, longest| (shortest.saturating_sub(2)..longest + 3).step_by(1 + index % 5).collect());
    }
}

#[test]
#[ignore = "needs VeriPB"]
fn veripb_accepts_the_certificates_of_mazes_beyond_brute_force() {
    let sized = |side| Generator::new(side, side).seed(side as u64);
    for generator in [
        sized(50).scattered(0.1),
        sized(60).scattered(0.2),
        sized(50).scattered(0.3),
        sized(41).corridors(0.1),
        sized(31).rooms(7),
    ] {
        certify(&generator.generate(&Solver::new()).unwrap(), |shortest, _| vec![shortest - 2, shortest + 101]);
    }
}

#[test]
#[ignore = "needs VeriPB"]
fn a_proof_that_is_cut_off_or_assumes_its_conclusion_is_rejected() {
    let (maze, folder): (Maze, _) = (YARD.parse().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(Solver::new().certifier(&maze, folder.path()).unwrap().longest().unwrap().upper_bound(), 7);
    let path = folder.path().join("proof.pbp");
    let whole = fs::read_to_string(&path).unwrap();
    let ending = |conclusion| format!("output NONE ;\nconclusion {conclusion} ;\nend pseudo-Boolean proof ;\n");
    let header = "pseudo-Boolean proof version 3.0\n";
    for proof in [
        whole[..whole.len() / 2].to_owned(),
        format!("{header}a >= 1 ;\n{}", ending("UNSAT")),
        format!("{header}{}", ending("NONE")),
        String::new(),
    ] {
        fs::write(&path, &proof).unwrap();
        assert_eq!(
            *Solver::new().verify(&maze, folder.path()).unwrap_err().kind(),
            CertificateErrorKind::Rejected,
            "{proof}"
        );
    }
}
