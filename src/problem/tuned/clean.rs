//! Cases written exactly as the statements say, parsed sixteen bytes at a time.
//!
//! Anything else, right or wrong, is left to the tolerant readers, so nothing here reports an error. Every function
//! takes the bytes at the cursor, of which `valid` are input, and may look into the slack after those.

use wide::u8x16;

use crate::format::bits::even_bits;
use crate::model::Board;

/// A parsed case, and how many bytes and line ends it took.
pub struct Taken<T> {
    pub case: T,
    pub bytes: usize,
    pub lines: usize,
}

#[inline(always)]
fn load(bytes: &[u8], offset: usize) -> u8x16 {
    u8x16::new(bytes[offset..offset + 16].try_into().expect("the range has 16 bytes"))
}

/// A bit for each byte that equals `byte`.
#[inline(always)]
fn positions(bytes: u8x16, byte: u8) -> u64 {
    bytes.cmp_eq(u8x16::splat(byte)).move_mask() as u16 as u64
}

/// A number of one or two digits, and its length.
#[inline(always)]
fn short_number(bytes: &[u8]) -> Option<(usize, usize)> {
    let (first, second) = (usize::from(bytes[0].wrapping_sub(b'0')), usize::from(bytes[1].wrapping_sub(b'0')));
    (first < 10).then_some(if second < 10 { (10 * first + second, 2) } else { (first, 1) })
}

/// The length of the line end at `offset`, a space before it included.
#[inline(always)]
fn line_end(bytes: &[u8], offset: usize) -> Option<usize> {
    match bytes[offset..] {
        [b'\n', ..] => Some(1),
        [b'\r' | b' ', b'\n', ..] => Some(2),
        [b' ', b'\r', b'\n', ..] => Some(3),
        _ => None,
    }
}

/// `N M T` and the rows, for up to 8x8.
#[inline(always)]
pub fn bone(bytes: &[u8], valid: usize) -> Option<Taken<(Board, u64, [u8; 2])>> {
    let bytes: &[u8; 128] = bytes.first_chunk()?;
    let [rows @ b'1'..=b'8', b' ', columns @ b'1'..=b'8', b' ', ..] = *bytes else { return None };
    let (rows, columns) = (usize::from(rows - b'0'), usize::from(columns - b'0'));
    let (steps, digits) = short_number(&bytes[4..])?;
    let mut offset = 4 + digits + line_end(bytes, 4 + digits)?;

    // Gathered at eight bytes a row, the text lines up with the bits of the board.
    let (mut text, mut cells) = ([0; 64], 0);
    for row in 0..rows {
        text[8 * row..][..8].copy_from_slice(&bytes[offset..][..8]);
        cells |= ((1 << columns) - 1) << (8 * row);
        offset += columns + line_end(bytes, offset + columns)?;
    }
    let words = [load(&text, 0), load(&text, 16), load(&text, 32), load(&text, 48)];
    let find = |byte| words.iter().rev().fold(0, |found, &word| found << 16 | positions(word, byte)) & cells;
    let (start, goal) = (find(b'S'), find(b'D'));
    let open = find(b'.') | start | goal;
    let clean = offset <= valid && open | find(b'X') == cells && start.is_power_of_two() && goal.is_power_of_two();
    let case = || (Board::new(open, start, goal), steps as u64, [rows as u8, columns as u8]);
    clean.then(|| Taken { case: case(), bytes: offset, lines: rows + 1 })
}

/// The side and the rows, for up to 64x64. The rows are added to `words`, also when the case turns out not to be clean.
#[inline(always)]
pub fn tom(bytes: &[u8], valid: usize, words: &mut Vec<u64>) -> Option<Taken<usize>> {
    let (side, digits) = short_number(bytes).filter(|(side, _)| (1..=64).contains(side))?;
    let mut offset = digits + line_end(bytes, digits)?;
    for _ in 0..side {
        if offset + 2 * side > valid {
            return None;
        }
        let mut row = spaced_digits(&bytes[offset..], side.min(32), side > 32)?;
        if side > 32 {
            row |= spaced_digits(&bytes[offset + 64..], side - 32, false)? << 32;
        }
        words.push(row);
        offset += 2 * side - 1;
        offset += line_end(bytes, offset)?;
    }
    (offset <= valid).then_some(Taken { case: side, bytes: offset, lines: side + 1 })
}

/// From 1 to 32 digits `0` or `1` with a space between them, and after them if `last_space`, as bits.
#[inline(always)]
pub fn spaced_digits(bytes: &[u8], count: usize, last_space: bool) -> Option<u64> {
    let bytes: &[u8; 64] = bytes.first_chunk()?;
    let (mut right, mut ones) = (0, 0);
    for offset in [0, 16, 32, 48] {
        let word = load(bytes, offset);
        let as_ones = word | u8x16::new([1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]);
        right |= (as_ones.cmp_eq(u8x16::new(*b"1 1 1 1 1 1 1 1 ")).move_mask() as u16 as u64) << offset;
        ones |= positions(word, b'1') << offset;
    }
    let wanted = u64::MAX >> (65 - 2 * count - usize::from(last_space));
    (right & wanted == wanted).then_some(even_bits(ones & wanted))
}

/// Thirty-two of `.` and `X`, as a bit for each open cell.
pub fn floor_and_walls(bytes: &[u8]) -> Option<u64> {
    let find = |byte| positions(load(bytes, 0), byte) | positions(load(bytes, 16), byte) << 16;
    (find(b'.') | find(b'X') == u64::from(u32::MAX)).then(|| find(b'.'))
}
