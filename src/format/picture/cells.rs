//! A maze as one lattice shows it, and the measures that say whether it is believable.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::decode::Colour;
use super::ink::{Patch, X, Y, oriented};
use crate::format::candidate::take_piece;
use crate::model::{Direction, Plane, Position, ThinWalls};

/// More coloured cells than this are no marks and no route.
const MOST_TINTS: usize = 1 << 22;

/// The move along each axis.
pub const ONWARD: [Direction; 2] = [Direction::Right, Direction::Down];

#[derive(Clone)]
pub struct Cells {
    pub open: Plane,
    pub thin: Option<ThinWalls>,
    /// The cells behind the gaps in the outer wall, row by row.
    pub openings: Vec<Position>,
    /// Cells that hold another colour, with the share of the cell that it covers.
    pub tints: BTreeMap<Position, (Colour, f32)>,
    /// Open cells with a letter or a sign on them in the walls' colour.
    pub signs: Vec<Position>,
    /// Cells of a shade between the floor's and the walls'.
    pub shaded: Plane,
    /// The width and the height of a cell, in pixels.
    pub pitch: [f64; 2],
    /// The starts and the goals, if the style of the picture leaves no doubt about its marks.
    pub ends: Option<[Vec<Position>; 2]>,
    pub light_walls: bool,
    /// Whether no margin was left out.
    pub fills_picture: bool,
    /// Whether the walls are thicker than the corridors, which is also how thin walls look with the colours swapped.
    pub is_heavy: bool,
    /// Whether the lattice is right but some wall is in doubt, so that no other guess can do better.
    pub is_doubtful: bool,
}

/// How complete the outer wall is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Enclosure {
    None,
    /// It has more gaps than a way in and a way out.
    Broken,
    Whole,
}

/// The cell at those coordinates along `X` and `Y`.
pub fn cell(at: [usize; 2]) -> Position {
    Position::new(at[Y], at[X])
}

impl Cells {
    /// All wall, with that many cells along `X` and `Y`.
    pub fn new(size: [usize; 2], pitch: [f64; 2]) -> Self {
        let open = Plane::empty(size[Y], size[X]);
        Self {
            shaded: open.clone(),
            open,
            thin: None,
            openings: Vec::new(),
            tints: BTreeMap::new(),
            signs: Vec::new(),
            pitch,
            ends: None,
            light_walls: false,
            fills_picture: false,
            is_heavy: false,
            is_doubtful: false,
        }
    }

    pub fn shade(&self) -> &'static str {
        if self.light_walls { "light" } else { "dark" }
    }

    /// A maze of whole squares with its walls and its bare floor swapped.
    pub fn twin(&self) -> Option<Self> {
        let is_open = |at| self.tints.contains_key(&at) || !self.open.get(at) && !self.shaded.get(at);
        let open = self.thin.is_none().then(|| Plane::from_fn(self.open.rows(), self.open.columns(), is_open))?;
        let mut twin = Self { open, light_walls: !self.light_walls, ..self.clone() };
        twin.find_openings();
        Some(twin)
    }

    pub fn size(&self) -> [usize; 2] {
        [self.open.columns(), self.open.rows()]
    }

    pub fn count(&self) -> u64 {
        self.open.rows() as u64 * self.open.columns() as u64
    }

    /// Records a cell that is no wall. It is floor if some of it is no further from the floor's shade than `noise`.
    #[inline]
    pub fn add(&mut self, at: Position, patch: &Patch, noise: f32) -> Option<()> {
        let is_tinted = patch.tinted > 0.04;
        if is_tinted {
            self.tints.insert(at, (patch.tint, patch.tinted));
        }
        if is_tinted || patch.faintest <= noise { &mut self.open } else { &mut self.shaded }.set(at, true);
        (self.tints.len() <= MOST_TINTS).then_some(())
    }

    pub fn neighbours(&self, at: Position) -> impl Iterator<Item = Position> + '_ {
        self.around(at).filter(|&next| self.open.get(next))
    }

    /// The places next to a cell that no thin wall shuts off.
    pub fn around(&self, at: Position) -> impl Iterator<Item = Position> + '_ {
        let is_free = move |&side: &Direction| !self.thin.as_ref().is_some_and(|thin| thin.get(at, side));
        Direction::ALL.into_iter().filter(is_free).map(move |side| at.moved(side))
    }

    /// The two ends of a set of cells, if it is a line without branches.
    pub fn ends_of_line(
        &self,
        set: impl Iterator<Item = Position>,
        holds: impl Fn(Position) -> bool,
    ) -> Option<[Position; 2]> {
        let mut ends = Vec::new();
        for at in set {
            match self.around(at).filter(|&next| holds(next)).count() {
                1 if ends.len() < 2 => ends.push(at),
                2 => {}
                _ => return None,
            }
        }
        ends.try_into().ok()
    }

    /// The cells along the left, the right, the top and the bottom.
    pub fn sides(&self) -> [Vec<Position>; 4] {
        let [columns, rows] = self.size();
        let upright = |column| (0..rows).map(|row| Position::new(row, column)).collect();
        let level = |row| (0..columns).map(|column| Position::new(row, column)).collect();
        [upright(0), upright(columns - 1), level(0), level(rows - 1)]
    }

    /// For a maze of whole squares, whose outer wall is cells.
    pub fn find_openings(&mut self) {
        self.openings = self.sides().concat().into_iter().filter(|&at| self.open.get(at)).collect();
        self.openings.sort();
        self.openings.dedup();
    }

    pub fn enclosure(&self) -> Enclosure {
        let [columns, rows] = self.size();
        let gaps_in = |side: &[Position]| side.iter().filter(|at| self.openings.binary_search(at).is_ok()).count();
        let has_inside = self.thin.is_some() || rows.min(columns) >= 3;
        if has_inside && self.openings.len() <= 2 {
            Enclosure::Whole
        } else if self.openings.len() <= (rows + columns) / 3
            && self.sides().iter().all(|side| 2 * gaps_in(side) < side.len())
        {
            Enclosure::Broken
        } else {
            Enclosure::None
        }
    }

    /// Whether bare floor, or a coloured frame, goes all the way round: a route could then pass outside the maze.
    pub fn has_margin(&self) -> bool {
        let ring = self.sides().concat();
        let tinted = ring.iter().filter(|at| self.tints.contains_key(at)).count();
        ring.iter().all(|&at| self.open.get(at)) && (tinted == 0 || 2 * tinted > ring.len())
    }

    /// Whether a wide gap in the outer wall leads to open ground with more than one way on: a notch in the outline,
    /// across which a route could cut.
    pub fn has_way_outside(&self) -> bool {
        if self.enclosure() != Enclosure::Broken {
            return false;
        }
        let is_clear = |at: Position| {
            let step = |from: Position, way| self.neighbours(from).find(|&next| next == from.moved(way));
            [Direction::Right, Direction::Down, Direction::Left, Direction::Up].into_iter().try_fold(at, step).is_some()
        };
        let block = |at: Position| {
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Position::new(at.row + down, at.column + right))
        };
        let mut unseen = Plane::from_fn(self.open.rows(), self.open.columns(), is_clear);
        let is_at_gap =
            |&at: &Position| block(at).iter().filter(|at| self.openings.binary_search(at).is_ok()).count() > 1;
        let seeds: Vec<_> = unseen.positions().filter(is_at_gap).collect();
        seeds.into_iter().any(|seed| {
            let (mut waiting, mut ground) = (vec![seed], BTreeSet::new());
            while let Some(at) = waiting.pop() {
                if unseen.take(at) {
                    ground.extend(block(at));
                    waiting.extend(Direction::ALL.map(|way| at.moved(way)));
                }
            }
            ground.iter().flat_map(|&at| self.neighbours(at)).filter(|next| !ground.contains(next)).count() > 1
        })
    }

    /// Whether there is a wall at every crossing of the even lines, and a room at every crossing of the odd ones.
    pub fn has_posts(&self) -> bool {
        let is_in_place = |at: Position| at.row % 2 != at.column % 2 || self.open.get(at) == (at.row % 2 == 1);
        (0..self.open.rows()).all(|row| (0..self.open.columns()).all(|column| is_in_place(Position::new(row, column))))
    }

    /// The first and the last coordinates of the floor along `X` and `Y`.
    pub fn floor_corners(&self) -> Option<[[usize; 2]; 2]> {
        let corners = self.open.positions().map(|at| [[at.column, at.row]; 2]);
        corners.reduce(|[first, last], [at, _]| {
            [[X, Y].map(|axis| first[axis].min(at[axis])), [X, Y].map(|axis| last[axis].max(at[axis]))]
        })
    }

    /// Whether, in a closed maze of whole squares, floor runs all the way round just inside the outer wall.
    pub fn has_ring_road(&self) -> bool {
        let Some([first, last]) = self.floor_corners() else { return false };
        let is_open_along = |axis: usize| {
            let mut ring = (first[axis]..=last[axis])
                .flat_map(|along| [first, last].map(|side| oriented(axis, along, side[1 - axis])));
            ring.all(|at| self.open.get(cell(at)))
        };
        self.thin.is_none() && self.openings.is_empty() && is_open_along(X) && is_open_along(Y)
    }

    /// Whether no thin wall meets the outer wall.
    pub fn has_free_rim(&self) -> bool {
        let is_free = |pair: &[Position]| self.neighbours(pair[0]).any(|next| next == pair[1]);
        self.sides().iter().all(|side| side.windows(2).all(is_free))
    }

    /// Makes floor of the shaded cells.
    pub fn open_shaded(&mut self) {
        let none = Plane::empty(self.open.rows(), self.open.columns());
        std::mem::replace(&mut self.shaded, none).positions().for_each(|at| self.open.set(at, true));
    }

    /// Whether nearly all of the floor hangs together.
    pub fn is_connected(&self) -> bool {
        let mut unseen = self.open.clone();
        let largest =
            self.open.positions().map(|first| take_piece(&mut unseen, self.thin.as_ref(), first)).max().unwrap_or(0);
        100 * largest >= 98 * self.open.count()
    }

    /// Whether every coloured cell can be reached from every other.
    pub fn has_joined_tints(&self) -> bool {
        self.are_joined(self.tints.keys().copied())
    }

    pub fn are_joined(&self, mut cells: impl Iterator<Item = Position>) -> bool {
        let mut unseen = self.open.clone();
        cells.next().map(|first| take_piece(&mut unseen, self.thin.as_ref(), first));
        cells.all(|at| !unseen.get(at))
    }

    /// Whether colour fills much of the floor, as in a map of distances or of the cells that a search saw.
    pub fn is_flooded(&self) -> bool {
        4 * self.tints.values().filter(|&&(_, share)| share > 0.6).count() as u64 > self.count()
    }

    /// Rules out tables, chessboards, and floors that were taken for marks because the guess at the colours is wrong.
    pub fn has_corridors(&self) -> bool {
        let sample = || self.open.positions().take(1 << 16);
        let alone = sample().filter(|&at| self.neighbours(at).next().is_none()).count();
        let may_be_flooded = self.thin.is_some() && self.count() >= 25 && self.pitch[X] >= 8.0;
        let coloured = self.tints.values().filter(|&&(_, share)| share > 0.9).count() as u64;
        // Coloured strokes on a dark ground are not corridors through it.
        if 3 * self.open.count() < self.count() && 5 * self.tints.len() as u64 > 4 * self.open.count() {
            return false;
        }
        (self.count() <= 9 || 4 * alone < sample().count()) && (may_be_flooded || 10 * coloured < 9 * self.open.count())
    }

    /// Whether the maze makes use of the lattice. Any drawing at all fits one that is fine enough, but then most of its
    /// rows and columns just repeat the one before.
    pub fn needs_its_lattice(&self) -> bool {
        let is_square = (0.8..1.25).contains(&(self.pitch[X] / self.pitch[Y]));
        let is_lone_wall = |&at: &Position| !self.open.get(at) && self.neighbours(at).count() == 4;
        let all = (0..self.open.rows())
            .flat_map(|row| (0..self.open.columns()).map(move |column| Position::new(row, column)));
        // Walls of a single square show the size of a cell by themselves.
        if is_square && self.pitch[X] >= 6.0 && all.filter(is_lone_wall).nth(1).is_some() {
            return true;
        }
        let is_small_maze = is_square && self.count() <= 1200 && self.enclosure() == Enclosure::Whole;
        let in_corridors = || self.open.positions().filter(|&at| self.neighbours(at).count() <= 2).count() as u64;
        let least_used = match is_small_maze {
            true if 2 * in_corridors() > self.open.count() && self.is_connected() => 30,
            true => 60,
            false => 75,
        };
        [X, Y].into_iter().all(|axis| {
            let (onward, aside) = (ONWARD[axis], ONWARD[1 - axis]);
            let (lines, length) = (self.size()[axis] - 1, self.size()[1 - axis]);
            let has_wall = |at, side| self.thin.as_ref().is_some_and(|thin| thin.get(at, side));
            let changes = |at: Position| {
                let next = at.moved(onward);
                self.open.get(at) != self.open.get(next)
                    || has_wall(at, onward)
                    || has_wall(at, aside) != has_wall(next, aside)
            };
            let is_used = |&line: &usize| (0..length).any(|along| changes(cell(oriented(axis, line, along))));
            let used = (0..lines).filter(is_used).count();
            lines < 4 || 100 * used >= least_used * lines
        })
    }

    /// Keeps only those columns and rows of a maze of whole squares.
    pub fn cropped(&self, [columns, rows]: [Range<usize>; 2]) -> Self {
        let crop = |plane: &Plane| plane.cropped(rows.clone(), columns.clone());
        let moved = |at: &Position| Position::new(at.row - rows.start, at.column - columns.start);
        let mut cells = Self {
            open: crop(&self.open),
            shaded: crop(&self.shaded),
            tints: self.tints.iter().map(|(at, &tint)| (moved(at), tint)).collect(),
            signs: self.signs.iter().filter(|&&at| self.open.get(at)).map(moved).collect(),
            light_walls: self.light_walls,
            ..Self::new([0, 0], self.pitch)
        };
        cells.find_openings();
        cells
    }
}
