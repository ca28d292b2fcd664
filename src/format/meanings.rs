//! What the user said that marks and numbers mean, and the settings that say it again.

use crate::model::{Direction, Maze, Tile};

const ARROWS: [(&str, Direction); 4] =
    [("^", Direction::Up), ("v", Direction::Down), ("<", Direction::Left), (">", Direction::Right)];

/// Entries of a matrix are told apart by a private character each, of which there are no more.
pub(super) const MOST_MARKS: usize = 240;

/// What each number in the file is to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbers {
    Cost,
    Reward,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Meanings {
    /// One for each mark that was named. Their keys and doors are still open, and follow from `locks`.
    pub tiles: Vec<Tile>,
    /// The mark of a key, and that of a door which it opens. Either may be empty.
    pub locks: Vec<[String; 2]>,
    pub via_marks: Vec<String>,
    pub numbers: Option<Numbers>,
}

impl Meanings {
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty() && self.locks.is_empty() && self.numbers.is_none()
    }

    pub fn tile(&mut self, mark: &str) -> &mut Tile {
        let index = self.tiles.iter().position(|tile| tile.mark == mark).unwrap_or_else(|| {
            self.tiles.push(Tile { mark: mark.to_owned(), ..Tile::default() });
            self.tiles.len() - 1
        });
        &mut self.tiles[index]
    }

    pub fn add_arrows(&mut self) {
        ARROWS.into_iter().for_each(|(mark, way)| self.tile(mark).arrow = Some(way));
    }

    pub fn add_via_mark(&mut self, mark: String) {
        self.tile(&mark);
        self.via_marks.push(mark);
    }

    /// Takes `letters`, of which those that `is_taken` accepts and the arrows are left out, or `K=G,...`.
    pub fn add_locks(&mut self, text: &str, is_taken: impl Fn(&str) -> bool) -> Result<(), String> {
        let free = |letter: char| {
            let mark = letter.to_string();
            let is_arrow = self.tiles.iter().any(|tile| tile.mark == mark && tile.arrow.is_some());
            if is_arrow || is_taken(&mark) { String::new() } else { mark }
        };
        let pair = |pair: &str| {
            let (key, door) = pair.split_once('=').filter(|(_, door)| !door.contains('='))?;
            Some([key, door].map(|mark| mark.trim().to_owned()))
        };
        let locks: Vec<[String; 2]> = match text {
            "letters" => ('a'..='z').map(|key| [key, key.to_ascii_uppercase()].map(free)).collect(),
            _ => text
                .split(',')
                .map(pair)
                .collect::<Option<_>>()
                .ok_or("expected `letters`, or pairs such as K=G,b=B")?,
        };
        let mut keys: Vec<&String> = locks.iter().map(|[key, _]| key).filter(|key| !key.is_empty()).collect();
        keys.sort_unstable();
        keys.dedup();
        if keys.len() > Maze::MAX_KEYS {
            return Err(format!("{} kinds of key are too many: the limit is {}", keys.len(), Maze::MAX_KEYS));
        }
        locks.iter().flatten().filter(|mark| !mark.is_empty()).for_each(|mark| _ = self.tile(mark));
        self.locks = locks;
        Ok(())
    }
}

/// The `K=G,...` that makes these tiles keys and doors again, if any is one.
pub(super) fn locks_of(tiles: &[Tile]) -> Option<String> {
    let mut pairs = Vec::new();
    for key in tiles.iter().filter(|tile| tile.key != 0) {
        let doors = tiles.iter().filter(|door| door.door.is_some_and(|keys| keys & key.key != 0));
        let mut doors: Vec<&str> = doors.map(|door| door.mark.as_str()).collect();
        doors.extend(doors.is_empty().then_some(""));
        pairs.extend(doors.into_iter().map(|door| format!("{}={door}", key.mark)));
    }
    pairs.extend(tiles.iter().filter(|tile| tile.door == Some(0)).map(|door| format!("={}", door.mark)));
    (!pairs.is_empty()).then(|| pairs.join(","))
}
