//! Rows as they come out of a program or a web page: in quotes, each with a sign after it, or all on one line.

use super::error::ReadError;
use super::header::numbers;
use super::settings::Options;
use super::sheet::{Line, Sheet};
use super::symbols::{has_word, is_blank};

const LONGEST: usize = 1 << 20;

/// The lines without one thing that ends or encloses the rows, and that stands nowhere else.
pub(super) fn unwrapped(lines: &[Line], options: &Options) -> Result<Option<Sheet>, ReadError> {
    if !lines.iter().any(|line| line.has(|c| matches!(c, '\\' | ';' | ',' | '"' | '\''))) {
        return Ok(None);
    }
    for (sign, encloses) in [('\\', false), (';', false), (',', false), ('"', true), ('\'', true)] {
        let signed = || {
            lines
                .iter()
                .filter(move |&&line| line.has(|c| c == sign) && (line.get(line.len() - 1) == sign || !has_word(line)))
        };
        let is_wrapped = |line: &Line| {
            line.count(|c| c == sign) == 1 + usize::from(encloses)
                && line.get(line.len() - 1) == sign
                && (!encloses || line.get(line.indent()) == sign)
        };
        if options.names(sign) || !signed().all(is_wrapped) || signed().count() < 2 {
            continue;
        }
        let bare = |line: Line| match is_wrapped(&line) {
            true => line.chars()[if encloses { line.indent() + 1 } else { 0 }..line.len() - 1].to_vec(),
            false => line.padded_chars(),
        };
        let without_escape = |row: Vec<char>| row.strip_suffix(&['\\', 'n']).unwrap_or(&row).to_vec();
        return Sheet::remade(lines, |line| without_escape(bare(line))).map(Some);
    }
    Ok(None)
}

/// The lines with each row on its own, if the rows of a judge's case are all on one.
pub(super) fn unfolded(lines: &[Line]) -> Result<Option<Sheet>, ReadError> {
    let mut others = lines.iter().filter(|&&line| !is_blank(line) && numbers(line).is_none() && !has_word(line));
    let (Some(long), None) = (others.next().filter(|line| line.len() < LONGEST), others.next()) else {
        return Ok(None);
    };
    let text = long.text();
    let fields: Vec<&str> = text.split([' ', '\t', ',']).filter(|field| !field.is_empty()).collect();
    let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let rows: Vec<&str> = fields.iter().copied().filter(|field| !is_number(field)).collect();
    let is_row = |row: &&str| row.len() == rows[0].len().max(2) && row.chars().all(|c| ".Xx#SsDd".contains(c));
    if rows.len() < 2 || !rows.iter().all(is_row) || !text.contains('.') {
        return Ok(None);
    }
    let mut sheet = Sheet::default();
    for line in lines {
        if line.number != long.number {
            sheet.push(line.number, &line.chars())?;
            continue;
        }
        for part in fields.chunk_by(|a, b| is_number(a) && is_number(b)) {
            sheet.push(line.number, &Vec::from_iter(part.join(" ").chars()))?;
        }
    }
    Ok(Some(sheet))
}
