//! Comments in PBM, PGM and PPM. The decoder knows them only between the numbers of the header, and takes one after
//! the last number for pixels.

use std::borrow::Cow;

fn after_line(bytes: &[u8]) -> &[u8] {
    &bytes[memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())..]
}

/// Takes the blanks and comments off the front, and then the next word.
fn word<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = after_line(rest).trim_ascii_start();
    }
    let length = rest.iter().take_while(|&&byte| !byte.is_ascii_whitespace() && byte != b'#').count();
    rest.split_off(..length).filter(|word| !word.is_empty())
}

fn number(rest: &mut &[u8]) -> Option<u32> {
    str::from_utf8(word(rest)?).ok()?.parse().ok()
}

/// Whether a header follows the signature, for text may begin with `P1` too. The head may end within the comments.
pub fn has_header(head: &[u8]) -> bool {
    let mut rest = &head[2..];
    match (head[1], word(&mut rest)) {
        (b'7', first) => {
            first.is_some_and(|word| [&b"WIDTH"[..], b"HEIGHT", b"DEPTH", b"MAXVAL", b"TUPLTYPE"].contains(&word))
        }
        (_, Some(width)) => {
            width[0] != b'0' && width.iter().all(u8::is_ascii_digit) && number(&mut rest).is_some_and(|rows| rows > 0)
        }
        (_, None) => head.windows(4).any(|word| word.iter().all(u8::is_ascii_lowercase)),
    }
}

/// The same picture with no comment after its header.
pub fn without_late_comments(file: &[u8]) -> Option<Cow<'_, [u8]>> {
    let (kind, mut rest) = (file[1], &file[2..]);
    if kind <= b'3' {
        let words = std::iter::from_fn(|| word(&mut rest)).flat_map(|word| b" ".iter().chain(word));
        return Some(file[..2].iter().chain(words).copied().collect());
    }
    let [width, height] = [number(&mut rest)?, number(&mut rest)?].map(u128::from);
    let length = match kind {
        b'4' => width.div_ceil(8) * height,
        _ => width * height * (1 + u128::from(number(&mut rest)? > 255)) * if kind == b'6' { 3 } else { 1 },
    };
    // Pixels may look like a comment or a line end, so only what they leave room for is one.
    let (header, leaves_room) = (&file[..file.len() - rest.len()], |rest: &[u8]| rest.len() as u128 > length);
    while rest.trim_ascii_start().starts_with(b"#") && leaves_room(after_line(rest.trim_ascii_start())) {
        rest = after_line(rest.trim_ascii_start());
    }
    let is_commented = header.len() + rest.len() < file.len();
    if rest.starts_with(b"\r\n") && leaves_room(&rest[1..])
        || is_commented && rest.starts_with(b"\n\n") && leaves_room(&rest[1..])
    {
        rest = &rest[1..];
    }
    Some(if header.len() + rest.len() == file.len() { file.into() } else { [header, rest].concat().into() })
}
