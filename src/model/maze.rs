//! The maze: bit planes of open cells and thin walls, the ends, the rules and the terrain.

use std::sync::Arc;

use super::{Direction, Flaw, MazeError, MoveSet, Plane, Position, Rules, Terrain, Tile, error};

/// A rectangle of open cells and walls, with a start and a goal that are always open.
///
/// A *thin wall* may also stand between two open cells. Parse a maze from text, or build one:
///
/// ```
/// use mazewalk::{Direction, Maze, Position};
///
/// let mut maze = Maze::new(3, 4)?;
/// maze.set_wall(Position::new(0, 2), true)?;
/// maze.set_wall(Position::new(1, 2), true)?;
/// assert_eq!(maze, "S.X.\n..X.\n...D".parse()?);
///
/// maze.set_thin_wall(maze.start(), Direction::Down, true)?;
/// assert_eq!(maze.neighbour(maze.start(), Direction::Down), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    open: Plane,
    thin: Option<ThinWalls>,
    start: Position,
    goal: Position,
    /// All starts and all goals, row by row, if there are several of either.
    pub(super) several: Option<Box<[Vec<Position>; 2]>>,
    rules: Rules,
    steps: Option<u64>,
    /// Shared, so that a copy with other ends or rules is cheap.
    pub(crate) terrain: Option<Arc<Terrain>>,
}

/// A set bit is a thin wall on that side of the cell. Bits that do not lie between two open cells mean nothing.
#[derive(Clone, Debug)]
pub(crate) struct ThinWalls {
    pub east: Plane,
    pub south: Plane,
}

impl ThinWalls {
    pub fn none(rows: usize, columns: usize) -> Self {
        Self { east: Plane::empty(rows, columns), south: Plane::empty(rows, columns) }
    }

    pub fn get(&self, at: Position, side: Direction) -> bool {
        match side {
            Direction::Right => self.east.get(at),
            Direction::Down => self.south.get(at),
            Direction::Left => self.east.get(at.moved(side)),
            Direction::Up => self.south.get(at.moved(side)),
        }
    }

    /// Both `at` and its neighbour on that side must be cells.
    #[inline]
    pub fn set(&mut self, at: Position, side: Direction, wall: bool) {
        match side {
            Direction::Right => self.east.set(at, wall),
            Direction::Down => self.south.set(at, wall),
            Direction::Left => self.east.set(at.moved(side), wall),
            Direction::Up => self.south.set(at.moved(side), wall),
        }
    }
}

impl Maze {
    /// The most cells that a maze may have.
    pub const MAX_CELLS: usize = error::MAX_CELLS;

    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = error::MAX_SIDE;

    /// A maze without walls, from the top left to the bottom right.
    pub fn new(rows: usize, columns: usize) -> Result<Self, MazeError> {
        Self::check_size(rows as u64, columns as u64)?;
        Self::from_planes(Plane::full(rows, columns), None, Position::new(0, 0), Position::new(rows - 1, columns - 1))
    }

    /// A maze with a wall wherever `is_wall` says so. It is asked once for each cell, row by row.
    ///
    /// ```
    /// use mazewalk::Maze;
    ///
    /// let maze = Maze::from_fn(2, 3, (1, 0), (1, 2), |at| at.row() == 1 && at.column() == 1)?;
    /// assert_eq!(maze.to_string(), "...\nSXD\n");
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn from_fn(
        rows: usize,
        columns: usize,
        start: impl Into<Position>,
        goal: impl Into<Position>,
        mut is_wall: impl FnMut(Position) -> bool,
    ) -> Result<Self, MazeError> {
        Self::check_size(rows as u64, columns as u64)?;
        Self::from_planes(Plane::from_fn(rows, columns, |at| !is_wall(at)), None, start.into(), goal.into())
    }

    /// A maze from cells of any type that lie row after row, `columns` to a row.
    ///
    /// ```
    /// use mazewalk::Maze;
    ///
    /// let tiles = [0, 0, 0, 0, 7, 0];
    /// let maze = Maze::from_slice(&tiles, 3, (1, 0), (1, 2), |&tile| tile != 0)?;
    /// assert_eq!(maze.to_string(), "...\nSXD\n");
    /// # Ok::<(), mazewalk::MazeError>(())
    /// ```
    pub fn from_slice<T>(
        cells: &[T],
        columns: usize,
        start: impl Into<Position>,
        goal: impl Into<Position>,
        mut is_wall: impl FnMut(&T) -> bool,
    ) -> Result<Self, MazeError> {
        if !cells.len().is_multiple_of(columns) {
            return Err(Flaw::Ragged { cells: cells.len(), columns }.into());
        }
        Self::check_size(cells.len().checked_div(columns).unwrap_or(0) as u64, columns as u64)?;
        Self::from_planes(Plane::from_slice(cells, columns, |cell| !is_wall(cell)), None, start.into(), goal.into())
    }

    pub(crate) fn from_planes(
        open: Plane,
        thin: Option<ThinWalls>,
        start: Position,
        goal: Position,
    ) -> Result<Self, MazeError> {
        Self::check_size(open.rows() as u64, open.columns() as u64)?;
        let mut maze = Self { open, thin, start, goal, several: None, rules: Rules::new(), steps: None, terrain: None };
        maze.set_ends(start, goal)?;
        Ok(maze)
    }

    /// The same walls, start, goal and cells to pass, with the rows as columns. It is for mazes with the four moves.
    pub(crate) fn transposed(&self) -> Self {
        let thin =
            self.thin.as_ref().map(|thin| ThinWalls { east: thin.south.transposed(), south: thin.east.transposed() });
        let turned = |at: Position| Position::new(at.column, at.row);
        let (start, goal) = (turned(self.start), turned(self.goal));
        Self {
            open: self.open.transposed(),
            thin,
            start,
            goal,
            several: None,
            rules: self.rules.moved(turned),
            steps: self.steps,
            terrain: None,
        }
    }

    /// To be asked before anything of that size is allocated.
    pub(crate) fn check_size(rows: u64, columns: u64) -> Result<(), MazeError> {
        let sides = 1..=Self::MAX_SIDE as u64;
        if sides.contains(&rows) && sides.contains(&columns) && rows * columns <= Self::MAX_CELLS as u64 {
            Ok(())
        } else {
            Err(Flaw::Size { rows, columns }.into())
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.open.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.open.columns()
    }

    /// Where every route begins. If the rules leave that free, it is some open cell, and means nothing.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where every route ends. If the rules leave that free or ask for a loop, it is some open cell, and means nothing.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// The start, unless the rules leave it free or there are [several](Self::starts).
    pub fn fixed_start(&self) -> Option<Position> {
        (self.given_starts().len() == 1).then_some(self.start)
    }

    /// The goal, unless the rules leave it free or ask for a loop, or there are [several](Self::goals).
    pub fn fixed_goal(&self) -> Option<Position> {
        (self.given_goals().len() == 1).then_some(self.goal)
    }

    /// Row by row, and none if the start is free.
    pub(crate) fn given_starts(&self) -> &[Position] {
        let all = self.several.as_ref().map_or(std::slice::from_ref(&self.start), |ends| &ends[0]);
        if self.rules.has_free_start() { &[] } else { all }
    }

    /// Row by row, and none if the rules say where routes end.
    pub(crate) fn given_goals(&self) -> &[Position] {
        let all = self.several.as_ref().map_or(std::slice::from_ref(&self.goal), |ends| &ends[1]);
        if self.rules.needs_goal() { all } else { &[] }
    }

    /// What routes must keep, besides the walls.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Replaces the rules. The cells that they name must be open, and a loop has no goal, order or numbered steps.
    /// Slides go with no keys, arrows or broken walls, and diagonals and jumps with no thin walls.
    /// Rules that only contradict each other are no error: the maze then has no route.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), MazeError> {
        rules.check_mix()?;
        match rules.moves() {
            MoveSet::SLIDE if self.has_keys() => Err(Flaw::Mix("the move set `slide`", "`keys`")),
            MoveSet::SLIDE if self.has_arrows() => Err(Flaw::Mix("the move set `slide`", "`arrows`")),
            moves if !moves.has_letters() && self.has_thin_walls() => Err(DIAGONAL_THIN_WALLS),
            _ if rules.has_all_keys() && !self.has_keys() => Err(Flaw::Needs("`all-keys`", "`keys`")),
            _ => Ok(()),
        }?;
        rules.named_cells().try_for_each(|cell| self.require_open(NAMED_CELL, cell))?;
        self.rules = rules;
        Ok(())
    }

    /// The number of moves that the maze asks for, as a puzzle or a judge's case does. It is saved with the maze, but is
    /// no rule: no question is bound by it, and mazes that differ only in it are equal.
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// Replaces the [`steps`](Self::steps).
    pub fn set_steps(&mut self, steps: Option<u64>) {
        self.steps = steps;
    }

    /// Whether that cell is in the maze and is no wall.
    #[inline]
    pub fn is_open(&self, at: Position) -> bool {
        self.open.get(at)
    }

    /// The cells that are no walls, row by row.
    pub fn open_cells(&self) -> impl Iterator<Item = Position> + '_ {
        self.open.positions()
    }

    /// The cell that one move from the open cell `at` leads to, unless a wall of either kind or the edge is in the way.
    #[inline]
    pub fn neighbour(&self, at: Position, direction: Direction) -> Option<Position> {
        let next = at.moved(direction);
        let blocked = self.thin.as_ref().is_some_and(|thin| thin.get(at, direction));
        (self.is_open(at) && self.is_open(next) && !blocked).then_some(next)
    }

    /// Leaves one start and one goal. They must be open cells, and may be the same one.
    pub fn set_ends(&mut self, start: Position, goal: Position) -> Result<(), MazeError> {
        self.require_open("the start", start)?;
        self.require_open("the goal", goal)?;
        (self.start, self.goal, self.several) = (start, goal, None);
        Ok(())
    }

    /// Makes a cell a wall, or open. An end, a cell that a rule names, or the last open cell cannot become a wall.
    pub fn set_wall(&mut self, at: Position, wall: bool) -> Result<(), MazeError> {
        self.require_inside("the cell", at)?;
        if wall {
            self.vacate(at)?;
        }
        self.open.set(at, !wall);
        Ok(())
    }

    /// Moves the stand-in for a free end off a cell that is to become a wall, unless routes need that cell.
    fn vacate(&mut self, at: Position) -> Result<(), MazeError> {
        let named = self.rules.named_cells().find(|&cell| cell == at);
        let [start, goal] = [self.given_starts(), self.given_goals()].map(|ends| ends.contains(&at).then_some(at));
        let needed = [("the start", start), ("the goal", goal), (NAMED_CELL, named)];
        if let Some((what, _)) = needed.into_iter().find(|&(_, cell)| cell == Some(at)) {
            return Err(Flaw::InWall { what, at }.into());
        }
        for end in [&mut self.start, &mut self.goal].into_iter().filter(|end| **end == at) {
            let other = self.open.positions().find(|&cell| cell != at);
            *end = other.ok_or(MazeError::from(Flaw::InWall { what: "the last open cell", at }))?;
        }
        for (ends, kept) in self.several.iter_mut().flat_map(|ends| ends.iter_mut()).zip([self.start, self.goal]) {
            if ends.contains(&at) {
                *ends = vec![kept];
            }
        }
        Ok(())
    }

    /// Puts up, or takes down, a thin wall between a cell and its neighbour on that side.
    pub fn set_thin_wall(&mut self, at: Position, side: Direction, wall: bool) -> Result<(), MazeError> {
        self.require_inside("the cell", at)?;
        if !self.open.contains(at.moved(side)) {
            return Err(Flaw::OnEdge { at }.into());
        }
        if wall && !self.rules.moves().has_letters() {
            return Err(DIAGONAL_THIN_WALLS.into());
        }
        let (rows, columns) = (self.rows(), self.columns());
        self.thin.get_or_insert_with(|| ThinWalls::none(rows, columns)).set(at, side, wall);
        Ok(())
    }

    pub(crate) fn open(&self) -> &Plane {
        &self.open
    }

    pub(crate) fn thin_walls(&self) -> Option<&ThinWalls> {
        self.thin.as_ref()
    }

    /// Whether one stands between two open cells.
    pub(crate) fn has_thin_walls(&self) -> bool {
        self.thin_walls().is_some_and(|thin| {
            [(&thin.east, Direction::Right), (&thin.south, Direction::Down)]
                .into_iter()
                .any(|(walls, side)| walls.positions().any(|at| self.is_open(at) && self.is_open(at.moved(side))))
        })
    }

    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    /// The terrain with the index of that cell in it, if the cell is open.
    #[inline]
    pub(super) fn ground(&self, at: Position) -> Option<(&Terrain, usize)> {
        self.terrain().filter(|_| self.is_open(at)).map(|terrain| (terrain, at.row * self.columns() + at.column))
    }

    /// The meanings of the marks.
    pub(crate) fn tiles(&self) -> &[Tile] {
        self.terrain().map_or(&[], |terrain| &terrain.tiles)
    }

    pub(crate) fn has_arrows(&self) -> bool {
        self.tiles().iter().any(|tile| tile.arrow.is_some())
    }

    /// Whether any mark is a key or a door.
    pub(crate) fn has_keys(&self) -> bool {
        self.tiles().iter().any(|tile| tile.key != 0 || tile.door.is_some())
    }

    pub(super) fn require_open(&self, what: &'static str, at: Position) -> Result<(), MazeError> {
        self.require_inside(what, at)?;
        if self.is_open(at) { Ok(()) } else { Err(Flaw::InWall { what, at }.into()) }
    }

    fn require_inside(&self, what: &'static str, at: Position) -> Result<(), MazeError> {
        if self.open.contains(at) {
            Ok(())
        } else {
            Err(Flaw::Outside { what, at, rows: self.rows(), columns: self.columns() }.into())
        }
    }
}

/// Mazes are equal when they have the same cells, ends, rules and terrain and allow the same moves.
impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        let same_moves = |at| {
            [Direction::Right, Direction::Down].iter().all(|&way| self.neighbour(at, way) == other.neighbour(at, way))
        };
        let bare = Terrain::default();
        let same_ground = |at| {
            let [own, theirs] = [self, other].map(|maze| {
                let (terrain, cell) = maze.ground(at).unwrap_or((&bare, 0));
                let effects = terrain.tile(cell).map(|tile| (tile.arrow, tile.grip, tile.key, tile.door));
                (terrain.cost(cell), terrain.reward(cell), effects.unwrap_or_default())
            });
            own == theirs
        };
        (self.given_starts(), self.given_goals()) == (other.given_starts(), other.given_goals())
            && (&self.open, &self.rules) == (&other.open, &other.rules)
            && (self.thin.is_none() && other.thin.is_none() || self.open.positions().all(same_moves))
            && (self.terrain.is_none() && other.terrain.is_none() || self.open.positions().all(same_ground))
    }
}

impl Eq for Maze {}

const DIAGONAL_THIN_WALLS: Flaw = Flaw::Mix("a move set with diagonals or jumps", "thin walls");
const NAMED_CELL: &str = "the cell to pass";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_and_a_closure_give_the_same_maze_at_any_width() {
        for columns in [1, 7, 8, 63, 64, 65, 200] {
            let walls: Vec<bool> = (0..3 * columns).map(|cell| cell * cell % 7 == 2).collect();
            let is_wall = |at: Position| walls[at.row * columns + at.column];
            let maze = Maze::from_slice(&walls, columns, (0, 0), (0, 0), |&wall| wall).unwrap();
            assert_eq!(maze, Maze::from_fn(3, columns, (0, 0), (0, 0), is_wall).unwrap());
            let open = (0..walls.len()).filter(|&cell| !walls[cell]).map(|cell| (cell / columns, cell % columns));
            assert!(maze.open_cells().eq(open.map(Position::from)));
        }
    }

    #[test]
    fn a_slice_that_is_no_maze_is_refused_with_the_cause() {
        let refusal = |cells: &[u8], columns| {
            Maze::from_slice(cells, columns, (0, 0), (0, 1), |&cell| cell == 1).unwrap_err().to_string()
        };
        assert_eq!(refusal(&[0, 0, 0], 2), "3 cells do not make whole rows of 2");
        assert_eq!(refusal(&[0], 0), "1 cells do not make whole rows of 0");
        assert_eq!(refusal(&[], 0), "a maze of 0x0 has no cells");
        assert_eq!(refusal(&[0, 1], 2), "the goal 0,1 is in a wall");
    }
}
