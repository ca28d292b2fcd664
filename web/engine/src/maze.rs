//! Mazes and puzzles as the page holds them.

use mazewalk::{Direction, Feature, Maze, MoveSet, Numberlink, Position, Rules};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::shapes::{Reals, Refused, Wholes, cell, cells, position, positions};

const MAX_SIDE: usize = 512;

const WALL: u8 = 1;
const THIN_WALLS: [(u8, Direction); 2] = [(2, Direction::Right), (4, Direction::Down)];

#[derive(Serialize, Deserialize)]
pub struct PageMaze {
    rows: usize,
    columns: usize,
    cells: ByteBuf,
    ends: Ends,
    rules: PageRules,
    costs: Option<Reals>,
    rewards: Option<Wholes>,
    /// The [`Feature::mark`] of each cell, or 0.
    features: Option<ByteBuf>,
}

/// Neither list is empty, even where the rules leave that end free.
#[derive(Serialize, Deserialize)]
struct Ends {
    start: Vec<usize>,
    goal: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageRules {
    all_cells: bool,
    via: Vec<usize>,
    in_order: bool,
    at: Vec<(usize, u64)>,
    free_start: bool,
    free_goal: bool,
    edge_goal: bool,
    #[serde(rename = "loop")]
    closed_loop: bool,
    revisit: bool,
    all_keys: bool,
    moves: String,
    corner_walls: Option<u8>,
    max_steps: Option<u64>,
    break_walls: Option<u64>,
}

impl PageMaze {
    /// Refuses a maze that is too large for the page.
    pub fn of(maze: &Maze) -> Result<Self, Refused> {
        let (rows, columns) = (maze.rows(), maze.columns());
        if rows.max(columns) > MAX_SIDE {
            let limit = format!("the largest here is {MAX_SIDE}x{MAX_SIDE}; the command line takes larger ones");
            return Err(format!("the maze is {rows}x{columns}, and {limit}").into());
        }
        let bits = |at: Position| {
            let beyond = [Position::new(at.row(), at.column() + 1), Position::new(at.row() + 1, at.column())];
            let thin = THIN_WALLS.into_iter().zip(beyond);
            let standing = thin.filter(|&((_, side), next)| maze.is_open(next) && maze.neighbour(at, side).is_none());
            if maze.is_open(at) { standing.map(|((bit, _), _)| bit).sum() } else { WALL }
        };
        let end = |given: Vec<Position>, stand_in| match given.is_empty() {
            true => vec![cell(maze, stand_in)],
            false => cells(maze, &given),
        };
        let goals = if maze.rules().has_edge_goal() { Vec::new() } else { maze.goals() };
        let (features, mut marks) = (maze.features()?, vec![0; rows * columns]);
        features.iter().for_each(|&(at, feature)| marks[cell(maze, at)] = feature.mark() as u8);
        Ok(Self {
            rows,
            columns,
            cells: positions(maze).map(bits).collect::<Vec<u8>>().into(),
            ends: Ends { start: end(maze.starts(), maze.start()), goal: end(goals, maze.goal()) },
            rules: PageRules::of(maze, marks.iter().any(|&mark| mark.is_ascii_alphabetic() && mark != b'v'))?,
            costs: maze.has_costs().then(|| positions(maze).map(|at| maze.cost(at)).collect()),
            rewards: maze.has_rewards().then(|| positions(maze).map(|at| maze.reward(at) as u32).collect()),
            features: (!features.is_empty()).then(|| marks.into()),
        })
    }

    /// Unlike a [`Maze`], the page's may have a wall on an end.
    pub fn add_wall(&mut self, at: Position) {
        self.cells[at.row() * self.columns + at.column()] = WALL;
    }

    pub fn to_maze(&self) -> Result<Maze, Refused> {
        let Self { rows, columns, cells, ends, rules, .. } = self;
        let at = |cell| position(*columns, cell);
        // A `Maze` has both ends on open cells, also those that its rules leave free.
        let any_open = cells.iter().position(|bits| bits & WALL == 0);
        let end = |given: &[usize], is_free| match is_free {
            true => any_open.map(|cell| vec![at(cell)]).ok_or("every cell is a wall"),
            false => Ok(given.iter().map(|&cell| at(cell)).collect()),
        };
        let starts = end(&ends.start, rules.free_start)?;
        let goals = end(&ends.goal, rules.free_goal || rules.edge_goal || rules.closed_loop)?;
        let is_wall = |at: Position| cells[at.row() * columns + at.column()] & WALL != 0;
        let mut maze = Maze::from_fn(*rows, *columns, starts[0], goals[0], is_wall)?;
        maze.set_several_ends(&starts, &goals)?;
        for (cell, bits) in cells.iter().enumerate().filter(|&(_, &bits)| bits > WALL) {
            for (_, side) in THIN_WALLS.into_iter().filter(|(bit, _)| bits & bit != 0) {
                maze.set_thin_wall(at(cell), side, true)?;
            }
        }
        let marks = self.features.iter().flat_map(|marks| marks.iter().enumerate());
        let features: Vec<_> =
            marks.filter_map(|(cell, &mark)| Some((at(cell), Feature::marked(mark.into())?))).collect();
        let costs = self.costs.as_ref().map(|costs| costs.0.to_vec());
        let rewards = self.rewards.as_ref().map(|rewards| rewards.0.to_vec());
        maze.set_terrain(costs.as_deref(), rewards.as_deref(), &features)?;
        maze.set_rules(rules.to_rules(*columns)?)?;
        Ok(maze)
    }
}

impl PageRules {
    fn of(maze: &Maze, shows_locks: bool) -> Result<Self, Refused> {
        let rules = maze.rules();
        let counts = rules.at_cells().iter().map(|&(_, steps)| steps).chain(rules.most_steps());
        if counts.chain(rules.walls_to_break()).any(|count| count >= 999_999_999) {
            return Err("a rule here counts to less than 999,999,999; the command line takes more".into());
        }
        let usual_corner = Rules::new().move_set(rules.moves()).most_corner_walls();
        let implies_revisits = shows_locks || rules.moves() == MoveSet::SLIDE || rules.walls_to_break().is_some();
        Ok(Self {
            all_cells: rules.has_all_cells(),
            via: cells(maze, rules.via_cells()),
            in_order: rules.is_in_order(),
            at: rules.at_cells().iter().map(|&(at, steps)| (cell(maze, at), steps)).collect(),
            free_start: rules.has_free_start(),
            free_goal: rules.has_free_goal(),
            edge_goal: rules.has_edge_goal(),
            closed_loop: rules.is_loop(),
            revisit: maze.allows_revisits() && !implies_revisits,
            all_keys: rules.has_all_keys(),
            moves: rules.moves().to_string(),
            corner_walls: Some(rules.most_corner_walls()).filter(|&most| most != usual_corner),
            max_steps: rules.most_steps(),
            break_walls: rules.walls_to_break(),
        })
    }

    fn to_rules(&self, columns: usize) -> Result<Rules, Refused> {
        let flags = [
            (self.all_cells, Rules::all_cells as fn(Rules) -> Rules),
            (self.in_order, Rules::in_order),
            (self.free_start, Rules::free_start),
            (self.edge_goal, Rules::edge_goal),
            (self.free_goal, Rules::free_goal),
            (self.closed_loop, Rules::closed_loop),
            (self.revisit, Rules::revisit),
            (self.all_keys, Rules::all_keys),
        ];
        let rules = Rules::new().move_set(self.moves.parse()?);
        let rules = flags.into_iter().fold(rules, |rules, (is_set, add)| if is_set { add(rules) } else { rules });
        let rules = self.corner_walls.into_iter().fold(rules, Rules::corner_walls);
        let rules = self.max_steps.into_iter().fold(rules, Rules::max_steps);
        let rules = self.break_walls.into_iter().fold(rules, Rules::break_walls);
        let rules = self.via.iter().fold(rules, |rules, &cell| rules.via(position(columns, cell)));
        Ok(self.at.iter().fold(rules, |rules, &(cell, steps)| rules.at(position(columns, cell), steps)))
    }
}

/// A maze with the T that it asks for, or with the pairs to join among its walls.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSubject {
    pub maze: PageMaze,
    /// Floating point, as a file's T may be beyond the integers of JavaScript, and the page has to say so.
    steps: Option<f64>,
    pairs: Option<Pairs>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pairs {
    labelled: Vec<(String, usize, usize)>,
    is_flow: bool,
}

impl PageSubject {
    pub fn of(maze: &Maze, steps: Option<u64>) -> Result<Self, Refused> {
        Ok(Self { maze: PageMaze::of(maze)?, steps: steps.map(|steps| steps as f64), pairs: None })
    }

    pub fn of_pairs(puzzle: &Numberlink) -> Result<Self, Refused> {
        let floor = puzzle.floor();
        let labelled = puzzle.pairs().map(|(label, [a, b])| (label.to_owned(), cell(floor, a), cell(floor, b)));
        let pairs = Pairs { labelled: labelled.collect(), is_flow: puzzle.is_flow() };
        Ok(Self { pairs: Some(pairs), ..Self::of(floor, None)? })
    }

    /// With pairs, the maze is only their floor.
    pub fn parts(&self) -> Result<(Maze, Option<Numberlink>), Refused> {
        let mut maze = self.maze.to_maze()?;
        maze.set_steps(self.steps.map(|steps| steps as u64));
        let Some(Pairs { labelled, is_flow }) = &self.pairs else { return Ok((maze, None)) };
        let at = |&cell: &usize| position(maze.columns(), cell);
        let puzzle = Numberlink::new(&maze, labelled.iter().map(|(label, a, b)| (label, at(a), at(b))))?;
        Ok((maze, Some(if *is_flow { puzzle.flow() } else { puzzle })))
    }
}
