//! A whole text in little memory, so that every reader may look at all of it, however large the maze.
//!
//! A line with few different characters is held as a bit mask for each of them but the last. A row of `.` and `X`
//! thus takes a bit a cell, and becomes a row of a plane without being spelled out again. Short lines that
//! recur are held once.

use std::fmt::Display;
use std::io::{self, Read};

use rustc_hash::FxHashMap;
use wide::u8x16;

use super::bits::even_bits;
use super::error::{self, ReadError, ReadErrorKind};
use super::text;
use crate::cpu;
use crate::model::Maze;

/// With more different characters than this, a byte for each character is smaller than masks.
const MOST_MASKED: usize = 8;
/// A wall drawing has two lines for each row.
const MAX_LINES: u32 = 2 * Maze::MAX_SIDE as u32 + 1024;
const MAX_LINE_BYTES: usize = 128 << 20;
const MAX_CHARACTERS: u64 = 1 << 33;
/// In lines that are not masked: prose, lists of numbers and box drawings.
const MAX_VARIED_CHARACTERS: u64 = 64 << 20;
const CHUNK: usize = 64 << 10;
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
const MOST_SHORT_LINES: usize = 1 << 16;
/// Characters from here on stand for what the user named, and keep a code however varied their line is.
pub(super) const RESERVED: char = '\u{10FF00}';

#[derive(Default)]
pub(super) struct Sheet {
    /// For each line, its number and its place in `stored`.
    lines: Vec<[u32; 2]>,
    stored: Vec<Stored>,
    short_lines: FxHashMap<u128, u32>,
    tallies: Vec<(char, u32)>,
    words: Vec<u64>,
    characters: u64,
    varied_characters: u64,
    /// The length of the latest lines, and how many they are, while none of them can belong to a drawing.
    equal_lines: (usize, usize),
    covered: Vec<u64>,
    /// If numbers are costs or rewards, those that no character can hold, in the order of their cells.
    pub other_numbers: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Stored {
    len: u32,
    padding: u32,
    /// The tabs in the padding, which part empty cells.
    last_tabs: u16,
    first_tally: u32,
    first_word: u32,
    kinds: u16,
}

/// A line without the blanks at its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1, in the input.
    pub number: u32,
    index: u32,
    sheet: &'a Sheet,
}

impl Sheet {
    /// Decodes and cleans all of `input`. A line ends in LF, CR, or CRs and an LF.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let (mut sheet, mut input) = (Self::default(), text::decoded(input));
        let (mut chunk, mut begun, mut after_return) = (vec![0; CHUNK], Vec::new(), false);
        loop {
            let mut rest = match input.read(&mut chunk) {
                Ok(0) => break,
                Ok(length) => &chunk[..length],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            while let Some(&first) = rest.first() {
                let end = match first {
                    b'\n' | b'\r' if begun.is_empty() && after_return => 0,
                    _ if begun.is_empty() && sheet.push_like_the_last(rest)? => sheet.equal_lines.0,
                    _ => {
                        let end = memchr::memchr3(b'\n', b'\r', 0, rest).unwrap_or(rest.len());
                        if begun.len() + end > MAX_LINE_BYTES {
                            return Err(too_large(format_args!("{} MiB in a line", MAX_LINE_BYTES >> 20)));
                        }
                        begun.try_reserve(end)?;
                        begun.extend_from_slice(&rest[..end]);
                        match rest.get(end) {
                            None => break,
                            Some(0) => return Err(text::binary()),
                            Some(_) => sheet.push_raw(&begun)?,
                        }
                        begun.clear();
                        end
                    }
                };
                after_return = rest[end] == b'\r';
                rest = &rest[end + 1..];
            }
        }
        if !begun.is_empty() {
            sheet.push_raw(&begun)?;
        }
        Ok(sheet)
    }

    /// Adds the first line of `bytes` if it is as long as the last, which was a plain row too. Its masks show whether it
    /// holds a line end or needs cleaning, so it is looked at only once.
    fn push_like_the_last(&mut self, bytes: &[u8]) -> Result<bool, ReadError> {
        let (length, count) = self.equal_lines;
        if length < 64
            || count < 2
            || !matches!(bytes.get(length), Some(b'\n' | b'\r'))
            || !bytes[length - 1].is_ascii_graphic()
        {
            return Ok(false);
        }
        let (number, varied_characters) = (self.lines.len() as u32 + 1, self.varied_characters);
        self.pack(number, &bytes[..length], &[])?;
        let Stored { first_tally, first_word, .. } = self.stored[self.stored.len() - 1];
        if self.tallies[first_tally as usize..].iter().all(|&(character, _)| matches!(character, '\t' | ' '..='~')) {
            return Ok(true);
        }
        self.tallies.truncate(first_tally as usize);
        self.words.truncate(first_word as usize);
        self.stored.pop();
        self.lines.pop();
        (self.characters, self.varied_characters) = (self.characters - length as u64, varied_characters);
        self.equal_lines = (length, count);
        Ok(false)
    }

    fn push_raw(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let number = |sheet: &Self| sheet.lines.len() as u32 + 1;
        // A fold has no early exit, so it is compiled to vector instructions.
        if bytes.iter().fold(true, |plain, &byte| plain & (byte < 0x80) & (byte != 0x1A)) {
            return self.pack(number(self), bytes, &[]);
        }
        let mut cleaned = Vec::new();
        cleaned.try_reserve(bytes.len())?;
        cleaned.extend(String::from_utf8_lossy(bytes).chars().flat_map(text::plain));
        cleaned.split(|&character| character == '\n').try_for_each(|line| self.push(number(self), line))
    }

    /// A line made from each of those. It keeps its number.
    pub fn remade(lines: &[Line], cells: impl Fn(Line) -> Vec<char>) -> Result<Self, ReadError> {
        let mut sheet = Self::default();
        lines.iter().try_for_each(|&line| sheet.push(line.number, &cells(line)))?;
        Ok(sheet)
    }

    /// Adds a line that stands for the input's line `number`.
    pub fn push(&mut self, number: u32, line: &[char]) -> Result<(), ReadError> {
        let mut beyond_ascii = Vec::new();
        let mut code = |character: char| match beyond_ascii.iter().position(|&known| known == character) {
            Some(index) => 0x80 + index as u8,
            None if beyond_ascii.len() >= if character < RESERVED { 0x6F } else { 0x7F } => 0xFF,
            None => {
                beyond_ascii.push(character);
                0x7F + beyond_ascii.len() as u8
            }
        };
        let codes: Vec<u8> = line.iter().map(|&c| if c.is_ascii() { c as u8 } else { code(c) }).collect();
        self.pack(number, &codes, &beyond_ascii)
    }

    /// Adds `line` without its separators, if that can be done on its masks, which is far quicker than spelling it out.
    pub fn push_alternating(&mut self, line: Line, separator: char) -> bool {
        if line.indices().is_some() || !line.alternates(separator) {
            return false;
        }
        let (first_tally, first_word) = (self.tallies.len(), self.words.len());
        self.tallies.extend(line.kinds().iter().filter(|&&(character, _)| character != separator));
        for &(wanted, _) in &self.tallies[first_tally..self.tallies.len() - 1] {
            let mask = line.mask(|character| character == wanted, 0);
            self.words
                .extend(mask.chunks(2).map(|two| two.iter().rfold(0, |word, &half| word << 32 | even_bits(half))));
        }
        let index = self.store(line.len().div_ceil(2), 0, first_tally, first_word);
        self.lines.push([line.number, index]);
        true
    }

    fn store(&mut self, len: usize, padding: usize, first_tally: usize, first_word: usize) -> u32 {
        let kinds = (self.tallies.len() - first_tally) as u16;
        let [len, padding, first_tally, first_word] = [len, padding, first_tally, first_word].map(|value| value as u32);
        self.stored.push(Stored { len, padding, last_tabs: 0, first_tally, first_word, kinds });
        self.stored.len() as u32 - 1
    }

    /// Codes from 128 on stand for the characters in `beyond_ascii`.
    fn pack(&mut self, number: u32, padded: &[u8], beyond_ascii: &[char]) -> Result<(), ReadError> {
        self.characters += padded.len() as u64;
        if self.lines.len() >= MAX_LINES as usize || self.characters > MAX_CHARACTERS {
            return Err(too_large(format_args!("{MAX_LINES} lines and {MAX_CHARACTERS} characters")));
        }
        self.lines.try_reserve(1)?;
        let key = (padded.len() < 16 && beyond_ascii.is_empty())
            .then(|| padded.iter().fold(1, |key: u128, &code| key << 8 | u128::from(code)));
        let index = match key.and_then(|key| self.short_lines.get(&key)) {
            Some(&index) => index,
            None => cpu::tuned(
                #[inline(always)]
                || self.mask(padded, beyond_ascii),
            )?,
        };
        if let Some(key) =
            key.filter(|_| index as usize + 1 == self.stored.len() && self.short_lines.len() < MOST_SHORT_LINES)
        {
            self.short_lines.insert(key, index);
        }
        self.lines.push([number, index]);
        let is_drawn = Line { number, index, sheet: self }.has(|character| matches!(character, '|' | '¦' | '│'..='╬'));
        let (length, count) = self.equal_lines;
        self.equal_lines =
            (padded.len(), if length == padded.len() && length > 0 && !is_drawn { count + 1 } else { 1 });
        if self.equal_lines.1 > Maze::MAX_SIDE {
            return Err(too_large(format_args!("{} rows", Maze::MAX_SIDE)));
        }
        Ok(())
    }

    #[inline(always)]
    fn mask(&mut self, padded: &[u8], beyond_ascii: &[char]) -> Result<u32, ReadError> {
        let codes = padded.trim_ascii_end();
        let character = |code: u8| match code.checked_sub(0x80) {
            None => char::from(code),
            Some(index) => beyond_ascii.get(usize::from(index)).copied().unwrap_or('\u{FFFC}'),
        };
        let (first_tally, first_word, stride) = (self.tallies.len(), self.words.len(), codes.len().div_ceil(64));
        self.words.try_reserve(MOST_MASKED * stride)?;
        self.tallies.try_reserve(256)?;
        self.stored.try_reserve(1)?;

        self.covered.clear();
        self.covered.resize(stride, 0);
        let mut left = codes.len() as u32;
        while left > 0 && self.tallies.len() - first_tally < MOST_MASKED {
            let word = self.covered.iter().position(|&word| word != u64::MAX).unwrap_or(0);
            let code = codes[64 * word + self.covered[word].trailing_ones() as usize];
            let count = append_mask(codes, code, &mut self.words, &mut self.covered);
            self.tallies.push((character(code), count));
            left -= count;
        }
        if left == 0 {
            self.words.truncate(self.words.len() - stride);
        } else {
            self.varied_characters += codes.len() as u64;
            if self.varied_characters > MAX_VARIED_CHARACTERS {
                return Err(too_large(format_args!("{MAX_VARIED_CHARACTERS} characters in lines of varied text")));
            }
            self.tallies.truncate(first_tally);
            self.words.truncate(first_word);
            self.words.resize(first_word + codes.len().div_ceil(8), 0);
            let mut places = [None; 256];
            for (slot, &code) in bytemuck::cast_slice_mut(&mut self.words[first_word..]).iter_mut().zip(codes) {
                *slot = *places[usize::from(code)].get_or_insert_with(|| {
                    self.tallies.push((character(code), 0));
                    (self.tallies.len() - first_tally - 1) as u8
                });
                self.tallies[first_tally + usize::from(*slot)].1 += 1;
            }
        }
        let index = self.store(codes.len(), padded.len() - codes.len(), first_tally, first_word);
        let tabs = padded[codes.len()..].iter().filter(|&&code| code == b'\t').count();
        self.stored[index as usize].last_tabs = tabs.try_into().unwrap_or(u16::MAX);
        Ok(index)
    }

    /// All lines, if there is also room for a copy of them and for the planes of a maze of their size.
    pub fn lines(&self) -> Result<Vec<Line<'_>>, ReadError> {
        error::ensure_room(self.lines.len() as u64 * (2 * size_of::<Line>() + 8) as u64 + self.characters / 8)?;
        Ok(self.lines.iter().map(|&[number, index]| Line { number, index, sheet: self }).collect())
    }

    /// The line of this sheet that `row` was made from.
    pub fn as_written(&self, row: Line) -> Line<'_> {
        Line { number: row.number, index: self.lines[row.number as usize - 1][1], sheet: self }
    }

    /// An error at a cell of `row`, shown in its line as it was written.
    pub fn error_at(&self, row: Line, column: usize, message: impl Display) -> ReadError {
        let (line, wanted) = (self.as_written(row), row.get(column));
        let earlier = row.columns_of(wanted).take_while(|&other| other < column).count();
        line.error(line.columns_of(wanted).nth(earlier).unwrap_or(line.len()), message)
    }
}

fn too_large(limit: impl Display) -> ReadError {
    ReadErrorKind::TooLarge.error(format_args!("the text is too large: the limit is {limit}"))
}

/// Appends the places of `code` in `codes` as bits, adds them to `covered`, and counts them.
#[inline(always)]
fn append_mask(codes: &[u8], code: u8, masks: &mut Vec<u64>, covered: &mut [u64]) -> u32 {
    let (first, (blocks, tail)) = (masks.len(), codes.as_chunks::<64>());
    masks.resize(first + blocks.len(), 0);
    for (mask, block) in masks[first..].iter_mut().zip(blocks) {
        *mask = places(block, code);
    }
    if !tail.is_empty() {
        let mut block = [!code; 64];
        block[..tail.len()].copy_from_slice(tail);
        masks.push(places(&block, code));
    }
    covered.iter_mut().zip(&masks[first..]).for_each(|(covered, mask)| *covered |= mask);
    masks[first..].iter().map(|mask| mask.count_ones()).sum()
}

/// A plain loop, since an iterator's fold may be left as a call for each block.
#[inline(always)]
fn places(block: &[u8; 64], code: u8) -> u64 {
    let mut mask = 0;
    for (quarter, &bytes) in block.as_chunks::<16>().0.iter().enumerate() {
        let equal: wide::i8x16 = bytemuck::cast(u8x16::from(bytes).cmp_eq(u8x16::splat(code)));
        mask |= u64::from(equal.move_mask() as u16) << (16 * quarter);
    }
    mask
}

impl<'a> Line<'a> {
    fn stored(self) -> Stored {
        self.sheet.stored[self.index as usize]
    }

    fn kinds(self) -> &'a [(char, u32)] {
        &self.sheet.tallies[self.stored().first_tally as usize..][..self.stored().kinds.into()]
    }

    fn words(self) -> &'a [u64] {
        &self.sheet.words[self.stored().first_word as usize..]
    }

    pub fn len(self) -> usize {
        self.stored().len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The length with the blanks at its end.
    pub fn padded_len(self) -> usize {
        self.len() + self.stored().padding as usize
    }

    /// The number of tabs among the blanks at its end.
    pub fn last_tabs(self) -> usize {
        self.stored().last_tabs.into()
    }

    /// Whether its bytes were not UTF-8.
    pub fn is_foreign(self) -> bool {
        self.has(|character| character == char::REPLACEMENT_CHARACTER)
    }

    /// Its different characters, with how often each occurs.
    pub fn tally(self) -> impl Iterator<Item = (char, usize)> + Clone + 'a {
        self.kinds().iter().map(|&(character, count)| (character, count as usize))
    }

    pub fn count(self, wanted: impl Fn(char) -> bool) -> usize {
        self.tally().filter(|&(character, _)| wanted(character)).map(|(_, count)| count).sum()
    }

    pub fn has(self, wanted: impl Fn(char) -> bool) -> bool {
        self.tally().any(|(character, _)| wanted(character))
    }

    /// The number of blanks that it begins with.
    pub fn indent(self) -> usize {
        (0..self.len()).take_while(|&column| matches!(self.get(column), ' ' | '\t')).count()
    }

    /// A space past the end.
    pub fn get(self, column: usize) -> char {
        if column >= self.len() {
            return ' ';
        }
        let (stride, last) = (self.len().div_ceil(64), self.kinds().len() - 1);
        let index = match self.indices() {
            Some(indices) => usize::from(indices[column]),
            None => (0..last)
                .find(|mask| self.words()[mask * stride + column / 64] >> (column % 64) & 1 == 1)
                .unwrap_or(last),
        };
        self.kinds()[index].0
    }

    /// For a line that is not masked, each character's place in the tally.
    fn indices(self) -> Option<&'a [u8]> {
        (self.kinds().len() > MOST_MASKED).then(|| &bytemuck::cast_slice(self.words())[..self.len()])
    }

    pub fn chars(self) -> Vec<char> {
        if let Some(indices) = self.indices() {
            return indices.iter().map(|&index| self.kinds()[usize::from(index)].0).collect();
        }
        let Some((&(last, _), masked)) = self.kinds().split_last() else { return Vec::new() };
        let mut chars = vec![last; self.len()];
        for (&(character, _), mask) in masked.iter().zip(self.words().chunks(self.len().div_ceil(64))) {
            for (block, &word) in chars.chunks_mut(64).zip(mask) {
                ones(word).for_each(|bit| block[bit] = character);
            }
        }
        chars
    }

    /// With the blanks at its end, as spaces.
    pub fn padded_chars(self) -> Vec<char> {
        let mut chars = self.chars();
        chars.resize(self.padded_len(), ' ');
        chars
    }

    pub fn text(self) -> String {
        self.chars().into_iter().collect()
    }

    /// Flips the bit of each column that holds a wanted character. `bits` is long enough for the line.
    pub fn flip(self, wanted: impl Fn(char) -> bool, bits: &mut [u64]) {
        if let Some(indices) = self.indices() {
            for (column, &index) in indices.iter().enumerate() {
                bits[column / 64] ^= u64::from(wanted(self.kinds()[usize::from(index)].0)) << (column % 64);
            }
        } else if let Some((&(last, _), masked)) = self.kinds().split_last() {
            let stride = self.len().div_ceil(64);
            if wanted(last) {
                bits[..stride].iter_mut().for_each(|word| *word = !*word);
                bits[stride - 1] ^= !(u64::MAX >> (64 * stride - self.len()));
            }
            for (&(character, _), mask) in masked.iter().zip(self.words().chunks(stride)) {
                if wanted(character) != wanted(last) {
                    bits.iter_mut().zip(mask).for_each(|(word, mask)| *word ^= mask);
                }
            }
        }
    }

    /// A bit for each column that holds a wanted character, in at least `words` words.
    pub fn mask(self, wanted: impl Fn(char) -> bool, words: usize) -> Vec<u64> {
        let mut bits = vec![0; words.max(self.len().div_ceil(64))];
        self.flip(wanted, &mut bits);
        bits
    }

    /// Whether `separator` stands between every two of the other characters, and nowhere else.
    pub fn alternates(self, separator: char) -> bool {
        self.len() % 2 == 1
            && self.count(|character| character == separator) == self.len() / 2
            && self.mask(|character| character == separator, 0).iter().all(|word| word & EVEN_BITS == 0)
    }

    pub fn columns_where<F: Fn(char) -> bool>(self, wanted: F) -> impl Iterator<Item = usize> + use<F> {
        let bits = if self.has(&wanted) { self.mask(wanted, 0) } else { Vec::new() };
        bits.into_iter().enumerate().flat_map(|(index, word)| ones(word).map(move |bit| 64 * index + bit))
    }

    pub fn columns_of(self, wanted: char) -> impl Iterator<Item = usize> + use<> {
        self.columns_where(move |character| character == wanted)
    }

    pub fn error(self, column: usize, message: impl Display) -> ReadError {
        let chars = (0..self.len()).map(|column| self.get(column));
        ReadError::new(message).at(self.number.into(), chars, column.min(self.len()))
    }
}

fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::testing::rng;

    #[test]
    fn lines_come_back_as_they_went_in() {
        let (mut rng, alphabet) = (rng(1), ".X#│█SD01abcdef".chars().collect::<Vec<_>>());
        let mut line = || {
            let (kinds, length) = (rng.random_range(1..=alphabet.len()), rng.random_range(0..200));
            (0..length).map(|_| alphabet[rng.random_range(0..kinds)]).collect::<String>()
        };
        let written: Vec<String> = (0..2000).map(|_| line()).collect();
        // Long lines of one length are taken on a guess, which a line end or a wide character within them must undo.
        let row = ".X".repeat(40);
        let odd = [&row, &row, &row, &row[..30], &row[..49], &row, &row, &format!("█{}", &row[3..]), &row, &row];
        let written = [written, odd.map(str::to_owned).into()].concat();
        for end in ["\n", "\r\n", " \r\r\n"] {
            let sheet = Sheet::read((written.join(end) + end).as_bytes()).unwrap();
            assert_eq!(sheet.lines().unwrap().len(), written.len());
            for (line, text) in sheet.lines().unwrap().into_iter().zip(&written) {
                assert_eq!(&line.text(), text);
                assert!(text.chars().enumerate().all(|(column, character)| line.get(column) == character));
                let dots = text.chars().enumerate().filter(|&(_, character)| character == '.');
                assert!(line.columns_of('.').eq(dots.map(|(column, _)| column)));
            }
        }
    }
}
