//! Text as people save and paste it reads like the clean text.

use std::io::{self, Read};

use mazewalk::Reader;

use super::read;
use super::samples::SAMPLES;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_sample_survives_saving() {
    let mut faults = Vec::new();
    for &(_, text, shown) in SAMPLES {
        let title = b"\xC3\xD4\xB9\xAC\xCE\xCA\xCC\xE2\xB5\xC4\xD1\xF9\xC0\xFD\n\n";
        for (name, bytes) in [
            ("CRLF", text.replace('\n', "\r\n").into_bytes()),
            ("CR", text.replace('\n', "\r").into_bytes()),
            ("BOM", format!("\u{FEFF}{text}").into_bytes()),
            ("UTF-16LE", utf16(text, u16::to_le_bytes)),
            ("UTF-16BE", utf16(text, u16::to_be_bytes)),
            ("no last line end", text.trim_end_matches('\n').into()),
            ("empty lines around", format!("\n\n{text}\n\n").into_bytes()),
            ("no-break spaces", text.replace(' ', "\u{A0}").into_bytes()),
            ("wide spaces", text.replace(' ', "\u{3000}").into_bytes()),
            ("ellipses", text.replace("...", "…").into_bytes()),
            ("a code fence", format!("```\n{}\n```\n", text.trim_end_matches('\n')).into_bytes()),
            ("a title", format!("Sample Input\n{text}").into_bytes()),
            ("a GBK title", [title, text.as_bytes()].concat()),
            ("the sample output", format!("{text}\nSample Output\nYES\n").into_bytes()),
        ] {
            let found = read(bytes).map(|maze| maze.to_string()).map_err(|error| error.to_string());
            if found.as_deref() != Ok(shown) {
                faults.push(format!("{name}:\n{text}\n{found:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_judges_case_survives_retyping() {
    for text in [
        "3 4 5 S.X. ..X. ...D",
        "3 4 5 S.X. ..X. ...D 0 0 0",
        "S.X. ..X. ...D",
        "3 4 5\n\nS.X.\n\n..X.\n\n...D\n",
        "S . X .\n. . X .\n. . . D\n",
        "s.x.\n..x.\n...d\n",
        "S.#.\n..#.\n…D\n",
        "S,.,X,.\n.,.,X,.\n.,.,.,D\n",
        "  S.X.  \n  ..X.\t\n  ...D\n",
        "Ｓ．Ｘ．\n．．Ｘ．\n．．．Ｄ\n",
        "3 4 5\nS.X.\n..X.\n...D\n0 0 0\nYES\n",
    ] {
        let shown = read(text).unwrap_or_else(|error| panic!("{text}{error}")).to_string();
        let steps = if text.starts_with("3 4 5\n") { "\nsteps 5\n" } else { "" };
        assert_eq!(shown, format!("S.X.\n..X.\n...D\n{steps}"), "{text}");
    }
}

#[test]
fn it_does_not_matter_where_reads_end() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(into)
        }
    }
    for &(_, text, shown) in SAMPLES {
        for bytes in [text.replace('\n', "\r\n").into_bytes(), utf16(text, u16::to_le_bytes)] {
            assert_eq!(Reader::new().read(Trickle(&bytes)).unwrap().maze().to_string(), shown, "{text}");
        }
    }
}
