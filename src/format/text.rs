//! The text-cleaning layer under every reader: encodings, and the characters that pasting brings in.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Drops a byte order mark and turns UTF-16, with or without one, into UTF-8. Other bytes pass as they are.
///
/// A call reads from the source only until it has something to hand on, so typed input is never held back.
pub(crate) struct Decoded<R> {
    source: R,
    sniffed: bool,
    decoder: Option<Decoder>,
    ready: io::Cursor<Vec<u8>>,
    ended: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        Self { source, sniffed: false, decoder: None, ready: io::Cursor::default(), ended: false }
    }

    /// Appends one read's worth of bytes.
    fn pull(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut chunk = [0; 8192];
        let length = read_uninterrupted(&mut self.source, &mut chunk)?;
        bytes.extend_from_slice(&chunk[..length]);
        self.ended = length == 0;
        Ok(())
    }

    fn sniff(&mut self) -> io::Result<()> {
        let mut head = Vec::new();
        while !self.ended && (head.len() < 2 || head == [0xEF, 0xBB]) {
            self.pull(&mut head)?;
        }
        let (encoding, mark) = Encoding::for_bom(&head).unwrap_or_else(|| (unmarked_encoding(&head), 0));
        self.decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        self.sniffed = true;
        self.hand_on(&head[mark..]);
        Ok(())
    }

    fn hand_on(&mut self, bytes: &[u8]) {
        self.ready = io::Cursor::new(match &mut self.decoder {
            None => bytes.to_vec(),
            Some(decoder) => {
                let mut text = String::with_capacity(2 * bytes.len() + 16);
                let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
                text.into_bytes()
            }
        });
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if !self.sniffed {
            self.sniff()?;
        }
        loop {
            let length = self.ready.read(into)?;
            if length > 0 || self.ended || into.is_empty() {
                return Ok(length);
            }
            if self.decoder.is_none() {
                return read_uninterrupted(&mut self.source, into);
            }
            let mut bytes = Vec::new();
            self.pull(&mut bytes)?;
            self.hand_on(&bytes);
        }
    }
}

fn read_uninterrupted(source: &mut impl Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Mazes are mostly ASCII, which in UTF-16 has a zero in every other byte.
fn unmarked_encoding(head: &[u8]) -> &'static Encoding {
    let pairs = || head.chunks_exact(2).take(64);
    let most = |zero: usize| 2 * pairs().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count() > pairs().len();
    match (most(1), most(0)) {
        (true, _) => UTF_16LE,
        (_, true) => UTF_16BE,
        _ => UTF_8,
    }
}

/// What a character stands for in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plain {
    /// Itself, or its ASCII form: any space is `' '`, and full-width `Ｓ` is `S`.
    One(char),
    /// `…`, which editors put in place of three dots.
    ThreeDots,
    /// Nothing: a zero-width character, a stray byte order mark, or the end-of-file byte of DOS.
    Nothing,
}

pub(crate) fn plain(character: char) -> Plain {
    match character {
        '…' => Plain::ThreeDots,
        '\u{1A}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => Plain::Nothing,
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
