//! What the terrain puts on cells: a shade for the cost, and a sign.

use super::shape::{Block, Point, Shape, written};
use super::{Colour, FLOOR, WALL};
use crate::model::{Direction, Maze, Position};

/// The shades of cost run in this many steps from the floor's colour to `DEAREST`.
pub const SHADES: usize = 16;
const DEAREST: Colour = [176, 137, 96];
const REWARD: Colour = [250, 204, 21];
const ARROW: Colour = [100, 116, 139];
const GRIP: Colour = [203, 213, 225];
/// A door has the colour of its key. None is near to that of an end or of the route.
const LOCKS: [Colour; 6] =
    [[147, 51, 234], [13, 148, 136], [219, 39, 119], [194, 103, 12], [101, 123, 13], [71, 85, 105]];
/// From this size on, a cell has room for a number.
pub const LEAST_CELL_WITH_NUMBER: usize = 28;

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    /// Each with the index of its colour.
    Key(usize),
    Door(usize),
    Reward(u64),
    Arrow(Direction),
    Grip,
}

impl Sign {
    /// Of several, the first is the one that matters most.
    pub fn all(maze: &Maze, at: Position) -> impl Iterator<Item = Self> {
        let (tile, lock) = (maze.tile(at), |keys: u64| keys.trailing_zeros() as usize % LOCKS.len());
        let signs = [
            tile.and_then(|tile| tile.door).map(|keys| Self::Door(lock(keys))),
            tile.filter(|tile| tile.key != 0).map(|tile| Self::Key(lock(tile.key))),
            Some(maze.reward(at)).filter(|&reward| reward > 0).map(Self::Reward),
            tile.and_then(|tile| tile.arrow).map(Self::Arrow),
            tile.filter(|tile| tile.grip).map(|_| Self::Grip),
        ];
        signs.into_iter().flatten()
    }

    /// For where there is no room for shapes.
    pub fn colours() -> impl Iterator<Item = Colour> {
        [REWARD, ARROW, GRIP].into_iter().chain(LOCKS)
    }

    /// Its place among the `colours`.
    pub fn index(self) -> usize {
        match self {
            Self::Reward(_) => 0,
            Self::Arrow(_) => 1,
            Self::Grip => 2,
            Self::Key(lock) | Self::Door(lock) => 3 + lock,
        }
    }

    /// Whether it lies on the floor, so that a route is drawn over it.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Arrow(_) | Self::Grip)
    }

    /// On a cell of that size, which has that mark in the maze's text.
    pub fn shapes(self, mark: &str, centre: Point, cell: usize) -> Vec<(Colour, Shape)> {
        let size = cell as f32;
        let point = |[x, y]: Point| [centre[0] + x * size, centre[1] + y * size];
        let line = |points: &[Point], width: f32| Shape::Line {
            points: points.iter().copied().map(point).collect(),
            width: width * size,
        };
        let square = |inset: usize| {
            let [x, y] = centre.map(|middle| middle as usize - cell / 2 + inset);
            Shape::Blocks(vec![Block { x, y, width: cell - 2 * inset, height: cell - 2 * inset }])
        };
        let letter = |at: Point, height: f32| {
            let letter: String = mark.chars().take(1).flat_map(char::to_uppercase).collect();
            written(&letter, point(at), height * size, size, 0.18).map(|shape| (FLOOR, shape))
        };
        match self {
            Self::Key(lock) => {
                let bow = Shape::Disc { centre: point([-0.14, 0.0]), radius: 0.3 * size };
                let parts =
                    [bow, line(&[[0.1, 0.0], [0.4, 0.0], [0.4, 0.17]], 0.11), line(&[[0.26, 0.0], [0.26, 0.13]], 0.08)];
                parts.into_iter().map(|part| (LOCKS[lock], part)).chain(letter([-0.14, 0.0], 0.34)).collect()
            }
            Self::Door(lock) => {
                [(LOCKS[lock], square(cell / 12))].into_iter().chain(letter([0.0, 0.0], 0.48)).collect()
            }
            Self::Reward(reward) => {
                let diamond = [[0.0, -0.3], [0.3, 0.0], [0.0, 0.3], [-0.3, 0.0]];
                let halves = vec![[0, 1, 2].map(|at| point(diamond[at])), [0, 2, 3].map(|at| point(diamond[at]))];
                let rim = line(&[&diamond[..], &diamond[..1], &diamond[2..3]].concat(), 0.14);
                let number = (cell >= LEAST_CELL_WITH_NUMBER)
                    .then(|| written(&reward.to_string(), centre, 0.3 * size, 0.5 * size, 0.15));
                let number = number.into_iter().flatten().map(|shape| (WALL, shape));
                [(REWARD, Shape::Triangles(halves)), (REWARD, rim)].into_iter().chain(number).collect()
            }
            Self::Arrow(way) => {
                let [down, right] = <[_; 2]>::from(way.offset()).map(|part| part as f32);
                let turned = |[ahead, aside]: Point| [ahead * right - aside * down, ahead * down + aside * right];
                vec![(ARROW, line(&[[-0.16, -0.33], [0.2, 0.0], [-0.16, 0.33]].map(turned), 0.11))]
            }
            Self::Grip => {
                let stud = |at| (ARROW, Shape::Disc { centre: point(at), radius: 0.06 * size });
                [(GRIP, square(0))]
                    .into_iter()
                    .chain([[-0.3, -0.3], [0.3, -0.3], [-0.3, 0.3], [0.3, 0.3]].map(stud))
                    .collect()
            }
        }
    }
}

/// The least and the most that the open cells of a maze cost.
#[derive(Clone, Copy)]
pub struct CostRange([f64; 2]);

impl CostRange {
    /// `None` if all cells cost the same.
    pub fn of(maze: &Maze) -> Option<Self> {
        let costs = maze.terrain().filter(|_| maze.has_costs()).map(|_| maze.open_cells().map(|at| maze.cost(at)))?;
        let [least, most] = costs.fold([f64::MAX, 0.0], |[least, most], cost| [least.min(cost), most.max(cost)]);
        (least < most).then_some(Self([least, most]))
    }

    /// Only the cheapest cells are bare floor. The power keeps small differences in sight beside a huge one.
    pub fn shade(self, cost: f64) -> usize {
        let [least, most] = self.0;
        (((cost - least) / (most - least)).powf(0.75) * (SHADES - 1) as f64).ceil() as usize
    }

    pub fn colours() -> impl Iterator<Item = Colour> {
        let mix = |shade: usize, dearest: u8| (255 - usize::from(255 - dearest) * shade / (SHADES - 1)) as u8;
        (0..SHADES).map(move |shade| DEAREST.map(|dearest| mix(shade, dearest)))
    }
}

/// Whether every cell has a cost of its own, and not only those with a mark.
pub fn has_cost_numbers(maze: &Maze) -> bool {
    maze.terrain().is_some_and(|terrain| terrain.costs.is_some())
}

/// A number from 0 in a few characters, rounded if need be.
pub fn short(number: f64) -> String {
    match number {
        0.0 | 100.0..1e7 => format!("{number:.0}"),
        0.01..100.0 => format!("{number:.*}", if number < 10.0 { 2 } else { 1 })
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned(),
        _ => format!("{number:.1e}"),
    }
}
