//! The `judge` command: pasted input, broken input, streaming and threads.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

use crate::common::{PROGRAM, mazewalk};
use mazewalk::{Solver, Verdict};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const BONE: &str = "2 4 6\nS...\n.X.D\n3 3 6\nS..\n...\nX.D\n1 2 1\nDS\n0 0 0\n";
const BONE_ANSWERS: &str = "NO\nYES\nYES\n";
const TOM: &str = "3\n2\n1 0\n0 1\n3\n1 0 1\n1 1 0\n0 1 1\n1\n1\n";
const TOM_ANSWERS: &str = "NO\nYES\nYES\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn spellings(text: &str) -> Vec<Vec<u8>> {
    let mut forms: Vec<Vec<u8>> = [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " "),
        text.replace('\n', " \n\n\t"),
        text.replace(' ', "\u{A0}"),
        text.replace(' ', "\u{3000}"),
        text.replace(' ', ", "),
        text.replace('1', "１"),
        text.trim_end().to_owned(),
        format!("\u{FEFF}{text}\u{1A}"),
        format!("Sample Input 1\n{text}\nSample Output 1\nNO\nYES\n"),
        format!("1010 Tempter of the Bone\n=====\n```\n{text}```\n"),
        format!("Input: {} Output: NO YES", text.replace('\n', " ")),
    ]
    .map(String::into_bytes)
    .into();
    forms.push(utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes));
    forms.push(utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes));
    forms.push([b"\xD1\xF9\xC0\xFD\xCA\xE4\xC8\xEB\n", text.as_bytes()].concat());
    forms
}

/// Hands out a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        let most = into.len().min(self.1);
        self.0.read(&mut into[..most])
    }
}

/// The verdicts, and the line of the error if there is one.
fn judged(input: &[u8], bytes_a_read: usize, threads: usize) -> (String, Option<u64>) {
    let mut answers = String::new();
    let outcome = Solver::new().threads(threads).judge(Trickle(input, bytes_a_read), None, |verdicts| {
        answers.extend(verdicts.iter().map(|&verdict| if verdict == Verdict::Yes { "YES\n" } else { "NO\n" }));
        ControlFlow::Continue(())
    });
    (answers, outcome.err().map(|error| error.line().expect("every error names a line")))
}

#[test]
fn pasted_input_reads_like_clean_input_however_it_arrives() {
    let spaced: String = BONE.chars().flat_map(|c| [Some(c), "SDX.".contains(c).then_some(' ')]).flatten().collect();
    let more_bone = [
        BONE.to_lowercase(),
        BONE.replace('X', "#"),
        BONE.replace("...", "…"),
        BONE.replace("0 0 0\n", "Sample Output\nNO\n"),
        BONE.replace("3 3 6", "Case 2:\n3 3 6"),
        BONE.replace("3 3 6", "Case 2: 3 3 6"),
        BONE.replace("3 3 6", "The input ends with 0 0 0\nSee tests 1 2 3 below\n3 3 6"),
        format!("A line 0 0 0 ends it.\n{BONE}"),
        BONE.replace(' ', "\n"),
        spaced,
    ];
    let bone = spellings(BONE).into_iter().chain(more_bone.map(String::into_bytes)).map(|text| (text, BONE_ANSWERS));
    let tom = spellings(TOM).into_iter().chain([TOM.replace(' ', "").into()]).map(|text| (text, TOM_ANSWERS));
    for (input, answers) in bone.chain(tom) {
        for bytes_a_read in [1, 2, 7, usize::MAX] {
            let shown = String::from_utf8_lossy(&input);
            assert_eq!(judged(&input, bytes_a_read, 1), (answers.to_owned(), None), "{bytes_a_read}: {shown:?}");
        }
    }
}

#[test]
fn broken_input_names_the_line_the_case_and_the_cause_and_keeps_earlier_answers() {
    let bone = [
        ("2 2 1\n.D\n..\n", 3, "no S"),
        ("2 2 1\nS.\n..\n", 3, "no D"),
        ("2 2 1\nSD\n.S\n", 5, "a second S"),
        ("2 2 1\nSD\n.?\n", 5, "`?` is no cell"),
        ("2 3 1\nSD\n....\n", 4, "this line has 2"),
        ("2 2 1\nSD.\n.\n", 4, "this line has 3"),
        ("2 2 1\nSD\n...\n", 5, "goes on after its 2 cells"),
        ("2 3 1 SD ....", 3, "not a group of 3"),
        ("3 2 1\nSD\n..\n", 5, "ends in row 3"),
        ("3 2 1\nSD\n..\n0 0 0\n", 6, "row 3 of 3"),
        ("..\n", 3, "number of rows"),
        ("2 2\nSD\n..\n", 4, "number of steps"),
        ("2 2 -1\nSD\n..\n", 3, "negative"),
        ("2 2 18446744073709551616\nSD\n..\n", 3, "64 bits"),
        ("4000000000 4000000000 1\nSD\n", 3, "too large"),
        ("40000 40000 1\nSD\n", 4, "this line has 2"),
        ("0 2 1\n", 3, "no cells"),
    ]
    .map(|(tail, line, cause)| (format!("1 2 1\nSD\n{tail}"), line, cause));
    let tom = [
        ("2\n1\n1\n", 3, "announces 2"),
        ("1\n1\n1\n1\n1\n", 4, "announces only 1"),
        ("2\n1\n1\n2\n1 1\n1 2\n", 6, "`2` is no cell"),
        ("2\n1\n1\n2\n1\n1 1\n", 5, "this line has 1"),
        ("2\n1\n1\n1 1 0\n", 4, "side 1"),
        ("2\n1\n1\n3000000000\n", 4, "too large"),
    ]
    .map(|(text, line, cause)| (text.to_owned(), line, cause));
    for (input, line, cause) in bone.into_iter().chain(tom) {
        let run = mazewalk(&["judge"], &input);
        assert_eq!((run.status, run.out.as_str()), (2, "YES\n"), "{input:?}");
        assert!(
            run.err.contains(&format!("line {line}: case 2: ")) && run.err.contains(cause),
            "{input:?}: {}",
            run.err
        );
        assert_eq!(judged(input.replace('\n', "\r\n").as_bytes(), 3, 1), ("YES\n".to_owned(), Some(line)), "{input:?}");
    }
}

#[test]
fn text_without_cases_is_refused_and_stays_text() {
    for input in ["Dear reader,\nthis is no maze.\n", "S.\n.D\n", "2 2 1\nSD\n.\x1b[2J\n"] {
        let run = mazewalk(&["judge"], input);
        assert!(run.status == 2 && run.out.is_empty() && !run.err.contains('\x1b'), "{run:?}");
    }
}

#[test]
fn mutated_input_gives_the_same_outcome_on_the_fast_and_the_tolerant_path() {
    let mut rng = Pcg64::seed_from_u64(1);
    let alphabet = b"0123 \n\r.XSD-,a\xA0\xE2";
    for clean in [BONE, TOM].repeat(1500) {
        let mut input = clean.as_bytes().to_vec();
        let (at, byte) = (rng.random_range(8..input.len()), alphabet[rng.random_range(0..alphabet.len())]);
        match rng.random_range(0..3) {
            0 => input[at] = byte,
            1 => input.insert(at, byte),
            _ => drop(input.remove(at)),
        }
        assert_eq!(judged(&input, usize::MAX, 1), judged(&input, 1, 1), "{:?}", String::from_utf8_lossy(&input));
    }
}

fn random_tom(rng: &mut Pcg64, count: usize) -> String {
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let side = rng.random_range(1..=100);
        text += &format!("{side}\n");
        for _ in 0..side {
            text += &(0..side).map(|_| if rng.random_bool(0.75) { "1" } else { "0" }).collect::<Vec<_>>().join(" ");
            text += "\n";
        }
    }
    text
}

fn random_cells(rng: &mut Pcg64, count: usize) -> Vec<u8> {
    let mut cells: Vec<u8> = (0..count).map(|_| if rng.random_bool(0.9) { b'.' } else { b'X' }).collect();
    let start = rng.random_range(0..count);
    let goal = (start + rng.random_range(1..count)) % count;
    (cells[start], cells[goal]) = (b'S', b'D');
    cells
}

fn bone_case(cells: &[u8], columns: usize, steps: usize) -> String {
    let rows: Vec<&str> = cells.chunks(columns).map(|row| str::from_utf8(row).unwrap()).collect();
    format!("{} {columns} {steps}\n{}\n", rows.len(), rows.join("\n"))
}

fn random_bone(rng: &mut Pcg64, count: usize) -> String {
    let mut text = String::new();
    for index in 0..count {
        let (rows, columns) = match index % 500 {
            0 => (2, 70),
            1 => (9, 9),
            _ => (rng.random_range(2..=8), rng.random_range(1..=8)),
        };
        let cells = random_cells(rng, rows * columns);
        text += &bone_case(&cells, columns, rng.random_range(0..=cells.len().min(64)));
    }
    text
}

#[test]
fn answers_depend_on_neither_threads_nor_spelling() {
    let mut rng = Pcg64::seed_from_u64(2);
    for (text, cases) in [(random_bone(&mut rng, 20_000), 20_000), (random_tom(&mut rng, 300), 300)] {
        let alone = judged(text.as_bytes(), usize::MAX, 1);
        assert_eq!((alone.0.lines().count(), alone.1), (cases, None));
        assert!(alone.0.contains("YES") && alone.0.contains("NO"));
        assert_eq!(judged(text.as_bytes(), 5000, 5), alone);
        assert_eq!(judged(text.replace(' ', "\t").replace('X', "#").as_bytes(), usize::MAX, 2), alone);
    }
}

#[test]
fn each_case_is_answered_before_the_next_is_typed() {
    for cases in [["2 2 1\nSD\n..\n", "1 3 2\ns . d\n"], ["2\n1\n1\n", "2\n1 1\n0 1\n"]] {
        let mut child =
            Command::new(PROGRAM).arg("judge").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut typed, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for case in cases {
            typed.write_all(case.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), "YES");
        }
        drop(typed);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (closed, output) = std::io::pipe().unwrap();
    drop(closed);
    let mut child =
        Command::new(PROGRAM).arg("judge").stdin(Stdio::piped()).stdout(output).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(BONE.as_bytes()).unwrap();
    let run = child.wait_with_output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn a_case_cut_short_is_unknown_and_the_rest_are_answered() {
    let needs_a_search = "8 8 56\n........\n....X..X\n.....S..\nD.......\n......X.\n........\n...X....\n........\n";
    let needs_memory = format!("2\n600\n{}", format!("{}\n", "1 ".repeat(600)).repeat(600));
    for (input, limit) in [
        (format!("{needs_a_search}1 2 1\nSD\n"), ["--time-limit", "0"]),
        (format!("{needs_memory}1\n1\n"), ["--memory-limit", "1"]),
    ] {
        let run = mazewalk(&["judge", limit[0], limit[1]], &input);
        assert_eq!((run.status, run.out.as_str()), (3, "UNKNOWN\nYES\n"), "{limit:?}");
        assert_eq!(mazewalk(&["judge"], &input).out, "YES\nYES\n");
    }
}

#[test]
fn a_case_too_large_for_a_share_of_the_memory_gets_all_of_it() {
    let input = format!("2\n{}", format!("600\n{}", format!("{}\n", "1 ".repeat(600)).repeat(600)).repeat(2));
    let answers = |bytes: u64, threads| {
        mazewalk(&["judge", "--memory-limit", &bytes.to_string(), "--threads", threads], &input).out
    };
    let just_enough = (10..30).map(|power| 1 << power).find(|&bytes| answers(bytes, "1") == "YES\nYES\n").unwrap();
    assert_eq!(answers(just_enough, "8"), "YES\nYES\n");
}

#[test]
fn an_input_without_cases_is_no_error_but_is_remarked_on() {
    for input in ["", "\n", "0 0 0\n", "0\n"] {
        let run = mazewalk(&["judge"], input);
        assert!(run.status == 0 && run.out.is_empty() && run.err.contains("holds no cases"), "{run:?}");
    }
}

#[test]
fn a_first_case_that_does_not_fit_says_which_problem_was_read() {
    for (arguments, input, problem) in [
        (&["judge"][..], "1\n2 2 1\nSD\n..\n", "read as tom"),
        (&["judge"], "3\n1 1 0\n0 1 1\n0 0 1\n", "read as tom"),
        (&["judge", "--format", "bone"], TOM, "read as bone"),
    ] {
        let run = mazewalk(arguments, input);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(problem), "{run:?}");
    }
}

/// Whether a route of exactly `steps` steps leads from `at` to the `D`, by trying all.
fn has_route(rows: &mut [Vec<u8>], (row, column): (usize, usize), steps: usize) -> bool {
    let cell = rows.get(row).and_then(|cells| cells.get(column)).copied().unwrap_or(b'X');
    if cell == b'X' || cell == b'D' || steps == 0 {
        return cell == b'D' && steps == 0;
    }
    rows[row][column] = b'X';
    let around = [(row + 1, column), (row, column + 1), (row.wrapping_sub(1), column), (row, column.wrapping_sub(1))];
    let found = around.into_iter().any(|next| has_route(rows, next, steps - 1));
    rows[row][column] = cell;
    found
}

#[test]
fn from_text_to_verdict_it_agrees_with_brute_force() {
    let mut rng = Pcg64::seed_from_u64(3);
    let (mut text, mut expected) = (String::new(), String::new());
    for _ in 0..5000 {
        let rows = rng.random_range(1..=12);
        let columns = rng.random_range(2..=(25 / rows).min(12));
        let cells = random_cells(&mut rng, rows * columns);
        let (start, steps) = (cells.iter().position(|&cell| cell == b'S').unwrap(), rng.random_range(0..=cells.len()));
        text += &bone_case(&cells, columns, steps);
        let mut rows: Vec<Vec<u8>> = cells.chunks(columns).map(<[u8]>::to_vec).collect();
        expected += if has_route(&mut rows, (start / columns, start % columns), steps) { "YES\n" } else { "NO\n" };
    }
    assert_eq!(judged(text.as_bytes(), usize::MAX, 2), (expected, None));
}
