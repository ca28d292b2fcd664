//! Terrain as an editor holds it: a cost, a reward and a feature for each cell, with no marks to choose.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Costs, Direction, Flaw, Maze, MazeError, Position, Terrain, Tile};

const ARROWS: [(char, Direction); 4] =
    [('^', Direction::Up), ('v', Direction::Down), ('<', Direction::Left), ('>', Direction::Right)];

/// The marks of cells that only cost or give something. With more kinds than these, numbers are easier to read.
const SIGNS: [char; 7] = ['~', '%', ':', '!', '?', '@', '$'];

/// With every feature beside them, these are still few enough marks for a saved maze to read back.
const MOST_PLAIN_TILES: usize = 180;

/// What stands on an open cell, besides its cost and its reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// The cell can be left only that way.
    Arrow(Direction),
    /// A slide stops here.
    Grip,
    /// A key, named by a small ASCII letter other than `v`.
    Key(char),
    /// A door, with the name of its key.
    Door(char),
}

impl Feature {
    /// Its character in a saved maze: `^ v < >`, `*` for grip, a key's letter, or for a door the capital.
    pub fn mark(self) -> char {
        match self {
            Self::Arrow(way) => ARROWS[way as usize].0,
            Self::Grip => '*',
            Self::Key(letter) => letter,
            Self::Door(letter) => letter.to_ascii_uppercase(),
        }
    }

    /// The feature with that [`mark`](Self::mark).
    pub fn marked(mark: char) -> Option<Self> {
        match mark {
            '*' => Some(Self::Grip),
            'a'..='z' if mark != 'v' => Some(Self::Key(mark)),
            'A'..='Z' if mark != 'V' => Some(Self::Door(mark.to_ascii_lowercase())),
            _ => ARROWS.iter().find(|&&(arrow, _)| arrow == mark).map(|&(_, way)| Self::Arrow(way)),
        }
    }
}

/// The mark of a cell's feature, the bits of its cost, and its reward.
type Ground = (Option<char>, u64, u32);

const FLOOR: Ground = (None, 1f64.to_bits(), 0);

impl Maze {
    /// The features, row by row. A key keeps its letter where it can, and otherwise gets a free one.
    ///
    /// # Errors
    ///
    /// If a mark of the file means several features, a door opens to several keys, or the letters run out.
    pub fn features(&self) -> Result<Vec<(Position, Feature)>, MazeError> {
        let mut free: Vec<char> = ('a'..='z').filter(|&letter| letter != 'v').collect();
        // By the bit of the key, or else by the mark of a door that has none.
        let mut letters = BTreeMap::new();
        let locks = self.tiles().iter().filter(|tile| tile.key != 0);
        for tile in locks.chain(self.tiles().iter().filter(|tile| tile.door == Some(0))) {
            let own = free.iter().position(|&letter| tile.mark.to_ascii_lowercase().chars().eq([letter]));
            if let Some(index) = own.or(free.len().checked_sub(1)) {
                letters.insert((tile.key, if tile.key == 0 { &tile.mark[..] } else { "" }), free.remove(index));
            }
        }
        let feature = |tile: &Tile| {
            let letter = |key, mark| letters.get(&(key, mark)).copied().ok_or(Flaw::Terrain("it has over 25 locks"));
            Ok(match (tile.arrow, tile.grip, tile.key, tile.door) {
                (None, false, 0, None) => None,
                (Some(way), false, 0, None) => Some(Feature::Arrow(way)),
                (None, true, 0, None) => Some(Feature::Grip),
                (None, false, key, None) => Some(Feature::Key(letter(key, "")?)),
                (None, false, 0, Some(0)) => Some(Feature::Door(letter(0, &tile.mark)?)),
                (None, false, 0, Some(key)) if key.is_power_of_two() => Some(Feature::Door(letter(key, "")?)),
                _ => return Err(Flaw::Terrain("a cell has several features, or a door several keys").into()),
            })
        };
        let marked = self.open_cells().filter_map(|at| Some((at, feature(self.tile(at)?).transpose()?)));
        marked.map(|(at, feature)| feature.map(|feature| (at, feature))).collect()
    }

    /// Replaces the terrain. `costs` and `rewards` have an entry for every cell, row after row; what lies on a wall is
    /// ignored. Cells with the same feature must cost and give the same, as they share a mark when the maze is saved.
    ///
    /// ```
    /// use mazewalk::{Feature, Maze, Position};
    ///
    /// let mut maze = Maze::new(1, 4)?;
    /// maze.set_terrain(Some(&[1.0, 1.0, 5.0, 1.0]), None, &[(Position::new(0, 1), Feature::Key('a'))])?;
    /// assert!(maze.to_string().starts_with("Sa~D\n"));
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn set_terrain(
        &mut self,
        costs: Option<&[f64]>,
        rewards: Option<&[u32]>,
        features: &[(Position, Feature)],
    ) -> Result<(), MazeError> {
        let has_terrain = costs.is_some() || rewards.is_some() || !features.is_empty();
        let grounds = if has_terrain { self.grounds(costs, rewards, features)? } else { Vec::new() };
        let terrain = grounds.iter().any(|&ground| ground != FLOOR).then(|| lay(&grounds)).transpose()?;
        let earlier = std::mem::replace(&mut self.terrain, terrain.map(Arc::new));
        self.set_rules(self.rules().clone()).inspect_err(|_| self.terrain = earlier)
    }

    fn grounds(
        &self,
        costs: Option<&[f64]>,
        rewards: Option<&[u32]>,
        features: &[(Position, Feature)],
    ) -> Result<Vec<Ground>, MazeError> {
        let mut grounds = vec![FLOOR; self.rows() * self.columns()];
        if [costs.map(<[_]>::len), rewards.map(<[_]>::len)].into_iter().flatten().any(|len| len != grounds.len()) {
            return Err(Flaw::Terrain("its costs or rewards are not one for each cell").into());
        }
        let cell = |at: Position| at.row * self.columns() + at.column;
        for at in self.open_cells() {
            let cost = costs.map_or(1.0, |costs| costs[cell(at)]);
            if !(0.0..=Self::MAX_COST).contains(&cost) {
                return Err(Flaw::Cost { at, bits: cost.to_bits() }.into());
            }
            grounds[cell(at)] = (None, cost.abs().to_bits(), rewards.map_or(0, |rewards| rewards[cell(at)]));
        }
        for &(at, feature) in features.iter().filter(|&&(at, _)| self.is_open(at)) {
            if Feature::marked(feature.mark()) != Some(feature) {
                return Err(Flaw::Terrain("a key is named by a small letter other than `v`").into());
            }
            grounds[cell(at)].0 = Some(feature.mark());
        }
        Ok(grounds)
    }
}

/// Marks where a few will do, and otherwise a number on every cell for the costs or for the rewards.
fn lay(grounds: &[Ground]) -> Result<Terrain, MazeError> {
    let mut kinds = BTreeSet::new();
    grounds.iter().for_each(|&ground| _ = kinds.insert(ground));
    let ways: [fn(&Ground) -> bool; 3] = [
        |&ground| ground != FLOOR,
        |&(mark, _, reward)| mark.is_some() || reward != 0,
        |&(mark, cost, _)| mark.is_some() || cost != FLOOR.1,
    ];
    let plain = |way: usize| kinds.iter().filter(|ground| ground.0.is_none() && ways[way](ground)).count();
    let way = (0..ways.len()).min_by_key(|&way| plain(way).max(SIGNS.len())).expect("there are three");
    if plain(way) > MOST_PLAIN_TILES {
        return Err(Flaw::Terrain("it has too many different costs and too many different rewards").into());
    }
    let kinds: Vec<Ground> = kinds.into_iter().filter(ways[way]).collect();
    if kinds.array_windows().any(|[a, b]| a.0.is_some() && a.0 == b.0) {
        return Err(Flaw::Terrain("cells with the same feature differ in cost or reward").into());
    }
    let is_key = |&mark: &char| matches!(Feature::marked(mark), Some(Feature::Key(_)));
    let keys: Vec<char> = kinds.iter().filter_map(|ground| ground.0).filter(is_key).collect();
    let bit = |letter| keys.binary_search(&letter).map_or(0, |index| 1 << index);
    let (mut signs, mut spare) = (SIGNS.into_iter(), '\u{4E00}'..);
    let tile = |&(mark, cost, reward): &Ground| {
        let sign = || if reward == 0 { signs.next() } else { signs.next_back() };
        let feature = mark.and_then(Feature::marked);
        Tile {
            mark: mark.or_else(sign).or_else(|| spare.next()).into_iter().collect(),
            cost: (cost != FLOOR.1).then_some(f64::from_bits(cost)),
            reward: (reward != 0).then_some(reward),
            arrow: if let Some(Feature::Arrow(way)) = feature { Some(way) } else { None },
            grip: feature == Some(Feature::Grip),
            key: if let Some(Feature::Key(letter)) = feature { bit(letter) } else { 0 },
            door: if let Some(Feature::Door(letter)) = feature { Some(bit(letter)) } else { None },
        }
    };
    let mut terrain = Terrain { tiles: kinds.iter().map(tile).collect(), ..Terrain::default() };
    let own = |ground: &Ground| if ways[way](ground) { FLOOR } else { *ground };
    if !kinds.is_empty() {
        terrain.marks = grounds.iter().map(|it| kinds.binary_search(it).map_or(0, |index| index as u16 + 1)).collect();
    }
    match way {
        1 => {
            terrain.costs = Some(Costs::narrowest(&Vec::from_iter(grounds.iter().map(|it| f64::from_bits(own(it).1)))))
        }
        2 => terrain.rewards = grounds.iter().map(|ground| own(ground).2).collect(),
        _ => {}
    }
    Ok(terrain)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn terrain_that_was_set_is_found_again_also_after_saving() {
        let mut rng = Pcg64::seed_from_u64(1);
        for _ in 0..300 {
            let (rows, columns) = (rng.random_range(1..7), rng.random_range(2..7));
            let mut maze = Maze::new(rows, columns).unwrap();
            let cells: Vec<Position> = maze.open_cells().collect();
            cells.iter().for_each(|&at| _ = maze.set_wall(at, rng.random_ratio(1, 6)));
            if rng.random_ratio(1, 4) {
                maze.set_thin_wall(cells[0], Direction::Right, true).unwrap();
            }
            let [cost_kinds, reward_kinds] = [(); 2].map(|()| [1, 2, 30][rng.random_range(0..3)]);
            let (mut costs, mut rewards, mut features) = (vec![1.0; cells.len()], vec![0; cells.len()], Vec::new());
            for (cell, &at) in cells.iter().enumerate().filter(|&(_, &at)| maze.is_open(at)) {
                match b"^v<>*aAdDsSxB".get(rng.random_range(0..50)) {
                    Some(&mark) => features.push((at, Feature::marked(mark.into()).unwrap())),
                    None => {
                        costs[cell] = 1.0 + 0.5 * f64::from(rng.random_range(0..cost_kinds));
                        rewards[cell] = rng.random_range(0..reward_kinds);
                    }
                }
            }
            maze.set_terrain(Some(&costs), Some(&rewards), &features).unwrap();
            let text = maze.to_string();
            let saved: Maze = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
            for maze in [&maze, &saved] {
                assert_eq!(Vec::from_iter(cells.iter().map(|&at| maze.cost(at))), costs, "{text}");
                assert_eq!(Vec::from_iter(cells.iter().map(|&at| maze.reward(at) as u32)), rewards, "{text}");
                assert_eq!(maze.features().unwrap(), features, "{text}");
            }
        }
    }

    #[test]
    fn keys_of_any_mark_get_letters_and_what_has_no_features_is_refused() {
        let features = |keys: &str| format!("S+%k!D\n\nwall X\nkeys {keys}\n").parse::<Maze>().unwrap().features();
        let found: String = features("+=%,k=!").unwrap().iter().map(|(_, feature)| feature.mark()).collect();
        assert_eq!(found, "zZkK");
        assert!(features("+=%,k=%").is_err());

        let mut maze = Maze::new(1, 4).unwrap();
        let grips = [1, 2].map(|column| (Position::new(0, column), Feature::Grip));
        assert!(maze.set_terrain(Some(&[1.0, 2.0, 3.0, 1.0]), None, &grips).is_err());
        assert!(maze.set_terrain(Some(&[1.0]), None, &[]).is_err());
        assert!(maze.set_terrain(None, None, &[(grips[0].0, Feature::Key('v'))]).is_err());
        assert_eq!(maze, Maze::new(1, 4).unwrap());
    }
}
