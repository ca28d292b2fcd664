//! Pictures in and out of the program.

use std::fs;

use crate::common::mazewalk;

const GARDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/garden.txt");

#[test]
fn the_picture_in_the_readme_is_what_the_program_draws() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("route.svg");
    assert_eq!(mazewalk(&["shortest", GARDEN, "--picture", out.to_str().unwrap()], "").status, 0);
    assert!(
        fs::read_to_string(out).unwrap() == include_str!("../../docs/images/route.svg").replace('\r', ""),
        "run: mazewalk shortest docs/examples/garden.txt --picture docs/images/route.svg"
    );
}

#[test]
fn a_png_reads_back_as_the_same_maze() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("OUT.PNG");
    let garden = fs::read_to_string(GARDEN).unwrap();
    for maze in [&garden, "S.X..\n.X...\n...X.\nX.X.D\n", "S.X..\n..X.X\nX.X.D\n"] {
        mazewalk(&["shortest", "--picture", out.to_str().unwrap()], maze);
        let again = mazewalk(&["show"], fs::read(&out).unwrap());
        assert_eq!(again.out, mazewalk(&["show"], maze).out, "{}", again.err);
    }
}

#[test]
fn an_unreachable_goal_shades_what_can_be_reached() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    assert_eq!(mazewalk(&["reach", "--picture", out.to_str().unwrap()], "S.X.D\n").status, 1);
    let picture = image::open(out).unwrap().into_rgb8();
    let is_white = |column: u32| picture[(64 + 64 * column, 64)].0 == [255; 3];
    assert_eq!([is_white(1), is_white(3)], [false, true]);
}

#[test]
fn a_bad_name_is_refused_before_the_maze_is_read() {
    for (name, cause) in [("out.jpg", ".svg or .png"), ("out", ".svg or .png"), ("missing/out.svg", "no such folder")] {
        let run = mazewalk(&["shortest", "missing.txt", "--picture", name], "");
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_picture_that_cannot_be_written_loses_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("taken.svg");
    fs::create_dir(&out).unwrap();
    let run = mazewalk(&["shortest", "--picture", out.to_str().unwrap()], "S.D\n");
    assert!(run.status == 2 && run.out.contains("RR") && run.err.contains("cannot write"), "{run:?}");
}

#[test]
fn a_large_maze_gets_a_hint_instead_of_a_drawing() {
    let run = mazewalk(&["shortest"], format!("SD\n{}", "..\n".repeat(400)));
    assert!(run.out.lines().count() < 5 && run.out.contains("--picture"), "{run:?}");
}

#[test]
fn colour_is_used_only_when_wanted() {
    let has_colour = |variables: &[&str]| {
        let mut command = std::process::Command::new(crate::common::PROGRAM);
        command.args(["shortest", GARDEN]).env_clear().envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1B)
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&[]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
