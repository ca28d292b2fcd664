//! The input as a stream of cleaned characters that knows its line, in a buffer of fixed size.

use std::fmt::Display;
use std::io::{ErrorKind, Read};

use crate::format::ReadError;
use crate::format::text::{self, Decoded};

const CAPACITY: usize = 256 << 10;

/// Bytes kept behind the cursor, to show the line of an error.
const HISTORY: usize = 160;

/// The most that is looked ahead.
const WINDOW: usize = 4096;

/// Spare bytes after the buffer, so that vector loads may overshoot the input.
pub const SLACK: usize = 160;

/// Why reading cannot go on now.
pub enum Halt {
    /// More input is needed, and there are answers to give before waiting for it.
    Starved,
    Broken(ReadError),
}

pub type Parsed<T> = Result<T, Halt>;

/// A place to come back to. It is good until the source next waits for input.
#[derive(Clone, Copy)]
pub struct Cursor {
    offset: usize,
    pub line: u64,
    /// The dots of a `…` that have been taken.
    dots: u8,
}

pub struct Source<R> {
    input: Decoded<R>,
    buffer: Vec<u8>,
    filled: usize,
    ended: bool,
    pub cursor: Cursor,
    /// The length in bytes of the character last peeked.
    peeked: usize,
    pub may_wait: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let cursor = Cursor { offset: 0, line: 1, dots: 0 };
        let buffer = vec![0; CAPACITY + SLACK];
        Self { input: text::decoded(input), buffer, filled: 0, ended: false, cursor, peeked: 0, may_wait: true }
    }

    /// The buffer from the cursor on, and how many of those bytes are input. At least [`SLACK`] more follow them.
    #[inline]
    pub fn raw(&self) -> (&[u8], usize) {
        (&self.buffer[self.cursor.offset..], self.filled - self.cursor.offset)
    }

    /// Passes raw bytes that hold that many line ends.
    #[inline]
    pub fn skip_raw(&mut self, bytes: usize, lines: usize) {
        self.cursor.offset += bytes;
        self.cursor.line += lines as u64;
    }

    /// Whether the last byte taken was a carriage return, whose line end is counted.
    pub fn follows_return(&self) -> bool {
        matches!(self.buffer[..self.cursor.offset], [.., b'\r'])
    }

    /// Waits for more input.
    pub fn refill(&mut self) -> Parsed<()> {
        if !self.may_wait {
            return Err(Halt::Starved);
        }
        let dropped = self.cursor.offset.saturating_sub(HISTORY);
        self.buffer.copy_within(dropped..self.filled, 0);
        self.cursor.offset -= dropped;
        self.filled -= dropped;
        let added = loop {
            match self.input.read(&mut self.buffer[self.filled..CAPACITY]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome.map_err(|error| Halt::Broken(error.into()))?,
            }
        };
        self.filled += added;
        self.ended = added == 0;
        Ok(())
    }

    /// The next character, or `None` at the end. Any line end is `'\n'` and any other separator is `' '`.
    #[inline]
    pub fn peek(&mut self) -> Parsed<Option<char>> {
        match self.buffer[..self.filled].get(self.cursor.offset) {
            Some(&byte @ b' '..=b'~') => {
                self.peeked = 1;
                Ok(Some(uniform(byte.into())))
            }
            Some(b'\n' | b'\r') if !self.follows_return() => {
                self.peeked = 1;
                Ok(Some('\n'))
            }
            _ => self.peek_any(),
        }
    }

    fn peek_any(&mut self) -> Parsed<Option<char>> {
        loop {
            let rest = &self.buffer[self.cursor.offset..self.filled];
            let Some((character, length)) = text::first_character(rest, self.ended) else {
                if self.ended {
                    return Ok(None);
                }
                self.refill()?;
                continue;
            };
            let mut plain = text::plain(character);
            match plain.next() {
                Some('\0') => return Err(self.error("this is no text: it has a zero byte")),
                Some('\n') if self.follows_return() => self.cursor.offset += length,
                None => self.cursor.offset += length,
                Some(character) => {
                    self.peeked = if usize::from(self.cursor.dots) == plain.len() { length } else { 0 };
                    return Ok(Some(uniform(character)));
                }
            }
        }
    }

    /// Takes the character just peeked.
    #[inline]
    pub fn take(&mut self, character: char) {
        self.cursor.offset += self.peeked;
        self.cursor.dots = if self.peeked == 0 { self.cursor.dots + 1 } else { 0 };
        self.cursor.line += u64::from(character == '\n');
    }

    /// Takes characters while they pass the test, and peeks at the next.
    #[inline]
    pub fn skip_while(&mut self, mut skip: impl FnMut(char) -> bool) -> Parsed<Option<char>> {
        loop {
            match self.peek()? {
                Some(character) if skip(character) => self.take(character),
                other => return Ok(other),
            }
        }
    }

    pub fn skip_spaces(&mut self) -> Parsed<Option<char>> {
        self.skip_while(|character| character == ' ')
    }

    pub fn skip_blank(&mut self) -> Parsed<Option<char>> {
        self.skip_while(|character| matches!(character, ' ' | '\n'))
    }

    /// The characters at hand, as [`peek`](Self::peek) gives them, and whether waiting would add none.
    pub fn ahead(&self) -> (impl Iterator<Item = char>, bool) {
        let rest = &self.buffer[self.cursor.offset..self.filled.min(self.cursor.offset + WINDOW)];
        (text::characters(rest).flat_map(text::plain).map(uniform), self.ended || rest.len() == WINDOW)
    }

    /// The rest of the line, or its first few thousand characters, without taking it. It waits for no more
    /// once the beginning is `enough`.
    pub fn line_ahead(&mut self, enough: fn(&str) -> bool) -> Parsed<String> {
        loop {
            let (characters, complete) = self.ahead();
            let mut ends = false;
            let line: String =
                characters.inspect(|&character| ends = character == '\n').take_while(|&c| c != '\n').collect();
            if ends || complete || enough(&line) {
                return Ok(line);
            }
            self.refill()?;
        }
    }

    /// An error at the cursor. At the end of the input, that is after the last character that shows.
    pub fn error(&self, message: impl Display) -> Halt {
        let (mut before, after) = self.buffer[..self.filled].split_at(self.cursor.offset);
        let mut line = self.cursor.line;
        if after.is_empty() {
            let blank = &before[before.trim_ascii_end().len()..];
            line = line.saturating_sub(blank.iter().filter(|&&byte| byte == b'\n').count() as u64).max(1);
            before = before.trim_ascii_end();
        }
        let before = &before[before.len().saturating_sub(HISTORY)..];
        let before = before.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        let shown = text::characters(before).chain(text::characters(after));
        Halt::Broken(ReadError::new(message).at(line, shown, text::characters(before).count()))
    }
}

#[inline]
fn uniform(character: char) -> char {
    match character {
        '\r' => '\n',
        '\t' | ',' | ';' => ' ',
        _ => character,
    }
}
