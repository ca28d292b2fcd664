//! Nothing that a user has is written over.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::PROGRAM;

/// The exit status of a shell's command in which `$M` is the program.
fn shell(folder: &Path, line: &str) -> i32 {
    let output = Command::new("sh").args(["-c", line]).env("M", PROGRAM).current_dir(folder).output().unwrap();
    output.status.code().unwrap_or(-1)
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let file = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    fs::read_dir(folder).unwrap().map(Result::unwrap).map(file).collect()
}

#[test]
fn no_output_is_an_input_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let setup = "printf 'S.\\n.D\\n' > m.txt; cp m.txt m.svg; ln -s m.txt soft.png; ln m.txt hard.png; \
        echo RD > moves.svg; echo 'echo NO' > solution; chmod +x solution; echo 'int x;' > solution.c";
    assert_eq!(shell(folder.path(), setup), 0);
    let before = files(folder.path());
    for line in [
        "$M shortest m.svg --picture ./m.svg",
        "$M shortest m.txt --picture soft.png",
        "$M count m.txt --picture hard.png",
        "$M solve --picture m.svg < m.svg",
        "$M show m.txt >> m.txt",
        "$M check m.txt --moves @moves.svg --picture moves.svg",
        "$M explain m.txt --steps 2 --html m.txt",
        "$M stress --format tom --save solution -- sh -c ./solution",
        "PATH=$PWD:$PATH; cd /; $M stress --format tom --save $OLDPWD/solution -- solution",
        "$M stress --format tom --save solution.c -- ./solution",
    ] {
        assert_eq!(shell(folder.path(), line), 2, "{line}");
        assert_eq!(files(folder.path()), before, "{line}");
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_a_good_one_its_link_and_mode() {
    let folder = tempfile::tempdir().unwrap();
    let setup = "printf 'S.\\n.D\\n' > m.txt; echo old > page; chmod 640 page; ln -s page link";
    assert_eq!(shell(folder.path(), setup), 0);
    let before = files(folder.path());
    assert_eq!(shell(folder.path(), "trap '' XFSZ; ulimit -f 1; $M explain m.txt --steps 2 --html link"), 2);
    assert_eq!(files(folder.path()), before);
    let line =
        "$M explain m.txt --steps 2 --html link && test -L link && grep -q html page && ls -l page | grep ^-rw-r-----";
    assert_eq!(shell(folder.path(), line), 0);
}

#[test]
fn a_folder_holds_one_set_and_keeps_the_files_of_its_user() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |more: &str| shell(folder.path(), &format!("$M gen puzzle --size 3x3 --out . {more}"));
    assert_eq!(shell(folder.path(), "touch 01-sample.in notes-01.txt"), 0);
    assert_eq!(generate("--kind zip --number 2"), 0);
    let before = files(folder.path());
    for (more, status) in [("--kind zip --number 2", 0), ("--kind zip", 2), ("--kind fill", 2)] {
        assert_eq!((generate(more), files(folder.path())), (status, before.clone()), "{more}");
    }
    assert_eq!(generate("--kind fill --force"), 0);
    let names: Vec<_> = files(folder.path()).into_keys().filter(|name| name != "puzzles.json").collect();
    assert_eq!(names, ["01-sample.in", "fill-01.txt", "notes-01.txt", "sheet.html"]);
    assert_eq!(shell(folder.path(), "$M solve fill-01.txt"), 0);
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let line = "$M gen maze --size 19x19 --scattered 0 > m.txt; trap '' INT; \
        $M count m.txt --threads 1 --time-limit 0.8 --json > out & sleep 0.4; kill -INT $!; wait; grep '\"time\"' out";
    assert_eq!(shell(folder.path(), line), 0);
}
