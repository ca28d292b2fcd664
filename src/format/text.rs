//! The text-cleaning layer under every reader: encodings, and the characters that pasting brings in.

use std::io::Read;
use std::iter::{RepeatN, repeat_n};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ReadError, ReadErrorKind};

pub(crate) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark, and turns the UTF-16 that it announces into UTF-8. All else is taken as UTF-8.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub(crate) fn binary() -> ReadError {
    ReadErrorKind::Unsupported
        .error("this is neither text nor a PNG, JPEG, GIF, BMP or PNM picture: save text as UTF-8")
}

/// What a character stands for in a maze. Any space is `' '`, full-width `Ｓ` is `S`, and `…` is three dots. A zero-width
/// character, a stray byte order mark and the end-of-file byte of DOS are nothing.
pub(crate) fn plain(character: char) -> RepeatN<char> {
    let one = match character {
        '…' => return repeat_n('.', 3),
        '\u{1A}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => {
            return repeat_n(' ', 0);
        }
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' | '\r' | '\n' => character,
        '\u{2212}' => '-',
        '\u{FF01}'..='\u{FF5E}' => char::from((character as u32 - 0xFEE0) as u8),
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    repeat_n(one, 1)
}

/// The first character of a stream of UTF-8, and its length in bytes. It is `None` if more bytes are needed to tell,
/// unless the stream has `ended`. What is not UTF-8 is U+FFFD.
pub(crate) fn first_character(bytes: &[u8], ended: bool) -> Option<(char, usize)> {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    match (chunk.valid().chars().next(), chunk.invalid().len()) {
        (Some(character), _) => Some((character, character.len_utf8())),
        (None, length) => (ended || length < bytes.len()).then_some((char::REPLACEMENT_CHARACTER, length)),
    }
}

/// The characters of `bytes`, by [`first_character`].
pub(crate) fn characters(mut bytes: &[u8]) -> impl Iterator<Item = char> + '_ {
    std::iter::from_fn(move || {
        let (character, length) = first_character(bytes, true)?;
        bytes = &bytes[length..];
        Some(character)
    })
}
