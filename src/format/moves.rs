//! Moves as people write them.

use std::io::Read;

use super::error::{ReadError, ReadErrorKind};
use super::text::{self, Plain};
use crate::model::{Direction, Maze};

impl Direction {
    /// Reads the letters `U`, `D`, `L` and `R`, in either case. Spaces, commas, quotes and line ends are passed over.
    pub fn read_all(input: impl Read) -> Result<Vec<Self>, ReadError> {
        let (mut bytes, mut input) = (Vec::new(), text::decoded(input).take(Maze::MAX_CELLS as u64 + 1));
        while let added @ 1.. = input.by_ref().take(1 << 20).read_to_end(&mut bytes)? {
            if memchr::memmem::find(&bytes[bytes.len() - added..], &[0; text::TOO_MANY_ZEROS]).is_some() {
                return Err(ReadErrorKind::Unsupported.error("this is no text: the moves are U, D, L and R"));
            } else if added < 1 << 20 {
                break;
            }
        }
        if bytes.len() > Maze::MAX_CELLS {
            return Err(ReadErrorKind::TooLarge.error("there are more moves than any maze has cells"));
        }
        let mut moves = Vec::with_capacity(bytes.len());
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            for (index, character) in text::characters(line).enumerate() {
                match text::plain(character) {
                    Plain::Nothing | Plain::One(' ' | '\t' | '\r' | '\n' | ',' | '"') => {}
                    Plain::One(letter) if let Some(direction) = Self::from_letter(letter) => moves.push(direction),
                    _ => {
                        let message = format!("`{character}` is no move: the moves are U, D, L and R");
                        return Err(ReadError::new(message).at(number, text::characters(line), index));
                    }
                }
            }
        }
        Ok(moves)
    }
}
