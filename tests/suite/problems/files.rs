//! What a problem file may say, and how its cases are read.

use mazewalk::ProblemFile;

use super::judged;

const BREAKING: &str = r#"cases = "to the end"
input = "{rows} {columns} {k}\n{grid}"
cells = ["0", "1"]
question = "shortest --wall 1 --break {k}"
yes = "{steps+1}"
no = "-1"
[range]
rows = [1, 9]
columns = [1, 9]
k = [1, 5]
"#;

#[test]
fn a_faulty_file_gets_its_line_the_cause_and_the_nearest_name() {
    for (old, new, line, cause) in [
        ("cells =", "cels =", 3, "is it `cells`?"),
        ("to the end", "to the ned", 1, "is it `to the end`?"),
        ("shortest", "shortist", 4, "is it `shortest`?"),
        ("--break", "--brake", 4, "is it `--break`?"),
        ("--break {k}", "--break {j}", 4, "`j` is no number of the input"),
        ("--break {k}", "--break many", 4, "`many` is no value"),
        ("--break {k}", "--picture out.png", 4, "names a file"),
        ("--break {k}", "maze.txt", 4, "names no file"),
        ("--break {k}", "--break {k} --move-set slide", 4, "slide"),
        ("--break {k}", "--to {rows},0", 4, "outside the grid"),
        ("shortest", "longest", 4, "does not go with"),
        ("--wall 1 ", "", 4, "would both be floor"),
        ("{steps+1}", "{count}", 5, "gives no `{count}`"),
        ("{steps+1}", "{step}", 5, "is it `steps`?"),
        ("shortest", "solve", 5, "may differ"),
        ("\"-1\"", "-1", 6, "expected text"),
        ("\"-1\"", "\"-1", 6, "string"),
        ("{grid}", "", 2, "no `{grid}`"),
        ("{rows} ", "", 2, "where the grid ends"),
        ("k = [1, 5]", "k = [5, 1]", 10, "above its most"),
        ("k = [1, 5]", "k = [1, \"k\"]", 10, "leads back"),
        ("rows = [1, 9]", "rows = [0, 9]", 8, "at least 1"),
    ] {
        let error = BREAKING.replacen(old, new, 1).parse::<ProblemFile>().unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_pasted_file_reads_like_a_clean_one_and_an_output_in_another_encoding_is_refused() {
    let pasted = format!("\u{FEFF}```toml\n{BREAKING}```").replace('\n', "\r").replace(' ', "\u{A0}");
    assert_eq!(judged(&ProblemFile::read(pasted.as_bytes()).unwrap(), "1 3 1\n010\n", 1).0, "3\n");
    let (before, after) = BREAKING.split_once("-1").unwrap();
    let error = ProblemFile::read(&[before.as_bytes(), b"n\xE3o", after.as_bytes()].concat()[..]).unwrap_err();
    assert!(error.line() == Some(6) && error.message().contains("UTF-8"), "{error}");
}

#[test]
fn ranges_that_leave_no_case_or_a_vast_one_are_refused() {
    for (old, new, cause) in [
        ("k = [1, 5]", "", "the most of `k`"),
        ("[1, 9]", "[1, 100000]", "lower the size"),
        ("k = [1, 5]", "k = [\"rows+5\", 5]", "no case was found"),
    ] {
        let error = BREAKING.replace(old, new).parse::<ProblemFile>().unwrap().test_files(0).err().unwrap();
        assert!(error.message().contains(cause), "{new}: {error}");
    }
    // Here the largest size is in no case, but a single row of the most columns would be.
    let lopsided = BREAKING.replace("[1, 9]", "[1, 4000000000]").replace("k = [1, 5]", "k = [\"rows\", 2]");
    assert!(
        lopsided.parse::<ProblemFile>().unwrap().test_files(0).unwrap().all(|test| test.to_string().len() < 1 << 20)
    );
}

#[test]
fn every_framing_and_layout_is_read_as_words() {
    for (keys, template, input) in [
        ("", "{rows} {columns}\\n{grid}", "\u{FEFF}2 3 010\r\n\r\n000 "),
        ("", "{grid}", "010\n000"),
        ("cases = 'counted'\nlayout = 'spaced'", "{rows} {columns}\\n{grid}", "1\n2 3\n0 1\n0 0,0\t0\n"),
        ("cases = 'until zeros'", "{columns} {rows+1}\\n{grid}", "3 3\n010\n000\n0 0\nthe rest"),
        ("layout = 'json'", "grid = {grid}", "grid = [ [0, 1, 0],\n [\"0\",\"0\",\"0\"] ]"),
        ("layout = 'json rows'", "{grid}", "[\"010\", '000']"),
    ] {
        let file = format!(
            "{keys}\ninput = \"{template}\"\ncells = [0, 1]\nquestion = 'shortest --wall 1'\nyes = '{{moves}}'"
        );
        let (text, outcome) = judged(&file.parse().unwrap(), input, 1);
        assert!(text == "DRR\n" && outcome.is_ok(), "{input}: {text} {outcome:?}");
    }
}

#[test]
fn a_bad_case_names_its_line_and_keeps_the_answers_before_it_on_any_threads() {
    let (problem, good) = (BREAKING.parse().unwrap(), "1 3 1\n010\n1 4 1\n0110\n".repeat(500));
    for (bad, line, cause) in [
        ("2 2 1\n00\n0\n", 2003, "row 2 has 1"),
        ("1 2 1\n02\n", 2002, "`2` is no cell"),
        ("1 2 x\n00\n", 2001, "whole number for k"),
        ("1 2 -1\n00\n", 2001, "`-1` is no value"),
        ("9999999999 2 1\n00\n", 2001, "too large"),
    ] {
        for threads in [1, 3] {
            let (text, outcome) = judged(&problem, &format!("{good}{bad}{good}"), threads);
            let error = outcome.unwrap_err();
            assert!(error.line() == Some(line) && error.message().contains(cause), "{bad}{error}");
            assert!(error.message().starts_with("case 1001: ") && text == "3\n-1\n".repeat(500), "{bad}{error}");
        }
    }
}
