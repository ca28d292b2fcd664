//! The characters that walls are drawn with.

use crate::model::Direction;

/// The box-drawing characters that have an arm to each side, in the order of [`Direction::ALL`].
const ARMS: [&str; 4] = [
    "│┃║└┗╚╰╘╙┕┖┘┛╝╯╛╜┙┚├┣╠╞╟┝┠┤┫╣╡╢┥┨┴┻╩╧╨┷┸┼╋╬╪╫┿╂╵╹",
    "│┃║┌┏╔╭╒╓┍┎┐┓╗╮╕╖┑┒├┣╠╞╟┝┠┤┫╣╡╢┥┨┬┳╦╤╥┯┰┼╋╬╪╫┿╂╷╻",
    "─━═┐┓╗╮╕╖┑┒┘┛╝╯╛╜┙┚┤┫╣╡╢┥┨┬┳╦╤╥┯┰┴┻╩╧╨┷┸┼╋╬╪╫┿╂╴╸",
    "─━═┌┏╔╭╒╓┍┎└┗╚╰╘╙┕┖├┣╠╞╟┝┠┬┳╦╤╥┯┰┴┻╩╧╨┷┸┼╋╬╪╫┿╂╶╺",
];

pub fn has_arm(character: char, side: Direction) -> bool {
    !character.is_ascii() && ARMS[side as usize].contains(character)
}

pub fn is_upright(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '¦')
}

pub fn is_level(character: char) -> bool {
    matches!(character, '-' | '=' | '_' | '─' | '━' | '═' | '—' | '–')
}

/// A corner, a branch or a stub, which stands only where lines of the lattice cross.
pub fn is_joint(character: char) -> bool {
    !is_upright(character) && !is_level(character) && Direction::ALL.iter().any(|&side| has_arm(character, side))
}

pub fn is_stroke(character: char) -> bool {
    character == '+' || is_upright(character) || is_level(character) || is_joint(character)
}
