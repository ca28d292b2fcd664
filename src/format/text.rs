//! The text-cleaning layer under every reader: encodings, and the characters that pasting brings in.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ReadError, ReadErrorKind};

/// A zero byte counts as nothing, which is all that ASCII in UTF-16 needs. But no text has so many in a row.
pub(crate) const TOO_MANY_ZEROS: usize = 4;

pub(crate) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark, and turns the UTF-16 that it announces into UTF-8. Other bytes pass as they are.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub(crate) fn binary() -> ReadError {
    ReadErrorKind::Unsupported.error("this is neither text nor a PNG, JPEG, GIF, BMP or PNM picture")
}

/// What a character stands for in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plain {
    /// Itself, or its ASCII form: any space is `' '`, and full-width `Ｓ` is `S`.
    One(char),
    /// `…`, which editors put in place of three dots.
    ThreeDots,
    /// Nothing: a zero byte, a zero-width character, a stray byte order mark, or the end-of-file byte of DOS.
    Nothing,
}

pub(crate) fn plain(character: char) -> Plain {
    match character {
        '…' => Plain::ThreeDots,
        '\0' | '\u{1A}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => Plain::Nothing,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Plain::One('\n'),
        '\t' | '\r' | '\n' => Plain::One(character),
        '\u{2212}' => Plain::One('-'),
        '\u{FF01}'..='\u{FF5E}' => Plain::One(char::from((character as u32 - 0xFEE0) as u8)),
        _ if character.is_whitespace() => Plain::One(' '),
        _ => Plain::One(character),
    }
}

/// The first character of `bytes`, which is not empty, and its length in bytes. It is `None` if more bytes are
/// needed to tell, which is never so when `ended` says that there are none.
///
/// What is not UTF-8 is taken as GBK, or else as Windows-1252.
pub(crate) fn first_character(bytes: &[u8], ended: bool) -> Option<(char, usize)> {
    let head = &bytes[..bytes.len().min(4)];
    if let Some(character) = head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        return Some((character, character.len_utf8()));
    }
    if !ended && (head.len() < 2 || str::from_utf8(head).is_err_and(|error| error.error_len().is_none())) {
        return None;
    }
    // The common characters of GBK have both bytes in this range; 0xA0 and 0x85 are Windows' no-break space and `…`.
    let is_pair = head.len() >= 2 && head[..2].iter().all(|&byte| byte >= 0xA1);
    let (encoding, length) = if is_pair { (encoding_rs::GBK, 2) } else { (encoding_rs::WINDOWS_1252, 1) };
    let text = encoding.decode_without_bom_handling(&head[..length]).0;
    Some((text.chars().next().unwrap_or(char::REPLACEMENT_CHARACTER), length))
}

/// The characters of `bytes`, by [`first_character`].
pub(crate) fn characters(mut bytes: &[u8]) -> impl Iterator<Item = char> + '_ {
    std::iter::from_fn(move || {
        let (character, length) = first_character(Some(bytes).filter(|bytes| !bytes.is_empty())?, true)?;
        bytes = &bytes[length..];
        Some(character)
    })
}
