//! A maze whose line ends were lost in pasting.

use super::body::numbers;
use super::error::ReadError;
use super::sheet::{Line, Sheet};
use super::symbols::{has_word, is_blank};

const LONGEST: usize = 1 << 20;

/// The same text with its rows on lines of their own, if they are all on one.
pub(super) fn unfold(lines: &[Line]) -> Result<Option<Sheet>, ReadError> {
    let filled: Vec<Line> = lines.iter().copied().filter(|&line| !is_blank(line)).take(8).collect();
    let Some(&long) = filled.iter().max_by_key(|line| line.len()).filter(|line| line.len() < LONGEST) else {
        return Ok(None);
    };
    let is_aside = |&line: &Line| line.number == long.number || numbers(line).is_some() || has_word(line);
    if filled.len() == 8 || !filled.iter().all(is_aside) {
        return Ok(None);
    }
    let leading = filled.iter().filter(|&&line| line.number < long.number && numbers(line).is_some());
    let text = leading.chain([&long]).map(|line| line.text()).collect::<Vec<_>>().join(" ");
    let fields: Vec<&str> = text.split([' ', '\t', ',']).filter(|field| !field.is_empty()).collect();
    let own = long.text().split([' ', '\t', ',']).filter(|field| !field.is_empty()).count();
    let is_alone = filled.iter().all(|&line| line.number == long.number || numbers(line).is_none());
    let is_last = filled.iter().all(|&line| line.number <= long.number || numbers(line).is_none_or(|n| n == [0; 3]));

    let with_header = (fields.len() - own..=3).filter(|_| is_last).find_map(|length| by_header(&fields, length));
    let Some(unfolded) = with_header.or_else(|| by_fields(&fields).filter(|_| is_alone)) else { return Ok(None) };
    let mut sheet = Sheet::default();
    unfolded.iter().try_for_each(|line| sheet.push(long.number, &line.chars().collect::<Vec<_>>()))?;
    Ok(Some(sheet))
}

/// The first `length` fields are `N M T`, `N M`, `N`, or a count of 1 and `N`; the cells must come out even.
fn by_header(fields: &[&str], length: usize) -> Option<Vec<String>> {
    let (header, rest) = fields.split_at_checked(length)?;
    let values: Vec<u32> = header.iter().map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let (mut lines, rows, columns) = match values[..] {
        [1, side] if side > 1 => (vec!["1".to_owned(), side.to_string()], side, side),
        [side] => (vec![side.to_string()], side, side),
        [rows, columns, ..] => (vec![header.join(" ")], rows, columns),
        [] => return None,
    };
    let joined = rest.concat();
    let is_binary = |text: &str| text.chars().all(|cell| "01".contains(cell));
    let cells = if is_binary(&joined) { &joined } else { joined.strip_suffix("000").unwrap_or(&joined) };
    let chars: Vec<char> = cells.chars().collect();
    let fits = rows > 1 && columns > 1 && chars.len() as u64 == u64::from(rows) * u64::from(columns);
    (fits && (is_binary(cells) || !chars.iter().any(char::is_ascii_digit))).then(|| {
        lines.extend(chars.chunks(columns as usize).map(String::from_iter));
        lines
    })
}

/// Without a header, fields of one length are the rows.
fn by_fields(fields: &[&str]) -> Option<Vec<String>> {
    let length = |field: &str| field.chars().count();
    let is_row = |field: &&str| {
        length(field) == length(fields[0]) && field.chars().all(|c| ".X#SD".contains(c.to_ascii_uppercase()))
    };
    (fields.len() > 1 && length(fields[0]) > 1 && fields.iter().all(is_row) && fields.concat().contains('.'))
        .then(|| fields.iter().map(|&field| field.to_owned()).collect())
}
