//! Digits, capitals and a few small letters as lines, so that SVG and PNG show the same text with no font installed.

/// A glyph's points lie on a grid of 4 by 8, and the next glyph begins this far on.
const ADVANCE: f32 = 6.0;

/// The lines of a glyph, apart by commas. A point is two digits: how far right, and how far down.
fn glyph(character: char) -> &'static str {
    match character {
        '0' => "10 30 41 47 38 18 07 01 10",
        '1' => "12 30 38",
        '2' => "01 10 30 41 43 07 08 48",
        '3' => "01 10 30 41 43 34 24,34 45 47 38 18 07",
        '4' => "38 30 06 46",
        '5' => "40 00 04 13 33 44 47 38 18 07",
        '6' => "41 30 10 01 07 18 38 47 44 33 13 04",
        '7' => "00 40 18",
        '8' => "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
        '9' => "07 18 38 47 41 30 10 01 04 15 35 44",
        '%' => "00 10 12 02 00,40 08,36 46 48 38 36",
        '.' => "27 28",
        '-' => "04 44",
        'A' => "08 20 48,15 35",
        'B' => "04 34 45 47 38 08 00 30 41 43 34",
        'C' => "41 30 10 01 07 18 38 47",
        'D' => "00 20 42 46 28 08 00",
        'E' => "40 00 08 48,04 34",
        'F' => "40 00 08,04 34",
        'G' => "41 30 10 01 07 18 38 47 45 25",
        'H' => "00 08,40 48,04 44",
        'I' => "10 30,20 28,18 38",
        'J' => "40 47 38 18 07",
        'K' => "00 08,40 04 48",
        'L' => "00 08 48",
        'M' => "08 00 25 40 48",
        'N' => "08 00 48 40",
        'O' => "10 30 41 47 38 18 07 01 10",
        'P' => "08 00 30 41 43 34 04",
        'Q' => "10 30 41 46 28 18 07 01 10,26 48",
        'R' => "08 00 30 41 43 34 04,24 48",
        'S' => "41 30 10 01 03 45 47 38 18 07",
        'T' => "00 40,20 28",
        'U' => "00 07 18 38 47 40",
        'V' => "00 28 40",
        'W' => "00 18 24 38 40",
        'X' => "00 48,40 08",
        'Y' => "00 24 40,24 28",
        'Z' => "00 40 08 48",
        'c' => "43 13 04 07 18 48",
        'e' => "05 45 44 33 13 04 07 18 48",
        'f' => "40 30 21 28,13 43",
        'h' => "00 08,04 13 33 44 48",
        'o' => "13 33 44 47 38 18 07 04 13",
        'p' => "03 09,04 13 33 44 46 37 17 06",
        'r' => "13 18,15 33 43",
        's' => "43 13 04 15 35 46 47 38 08",
        't' => "21 27 38 48,13 43",
        'u' => "03 07 18 38 47,43 48",
        _ => "",
    }
}

/// How wide a text is whose digits have that height.
pub fn width(text: &str, height: f32) -> f32 {
    (text.chars().count() as f32 * ADVANCE - 2.0) * height / 8.0
}

/// The lines of a text, each of two points or more. A character without a glyph is a space.
pub fn strokes(text: &str, [left, top]: [f32; 2], height: f32) -> Vec<Vec<[f32; 2]>> {
    let unit = height / 8.0;
    let lines = text.chars().enumerate().flat_map(|(index, character)| {
        let point = move |digits: &str| {
            let [x, y] = [0, 1].map(|axis| f32::from(digits.as_bytes()[axis] - b'0'));
            [left + (index as f32 * ADVANCE + x) * unit, top + y * unit]
        };
        glyph(character).split_terminator(',').map(move |line| line.split(' ').map(point).collect())
    });
    lines.collect()
}
