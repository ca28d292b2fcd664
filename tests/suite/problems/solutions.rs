//! A plain solution to each shipped problem, from the text of an input to that of the output. Each has a typical slip,
//! which its second argument turns on.

use std::collections::{HashMap, HashSet, VecDeque};

pub type Solution = fn(&str, bool) -> String;

pub const SOLUTIONS: [(&str, Solution); 17] = [
    ("bone", bone),
    ("tom", tom),
    ("cses-1193", labyrinth),
    ("cses-1638", grid_paths),
    ("baekjoon-2178", maze_search),
    ("baekjoon-2206", breaking_a_wall),
    ("hdu-1242", rescue),
    ("hdu-1429", great_escape),
    ("leetcode-490", the_maze),
    ("leetcode-505", the_maze_ii),
    ("leetcode-864", all_keys),
    ("leetcode-980", unique_paths),
    ("leetcode-1091", binary_matrix),
    ("leetcode-1219", maximum_gold),
    ("leetcode-1293", obstacle_elimination),
    ("aoc-2021-15", least_risk),
    ("aoc-2023-23", longest_hike),
];

type Cell = (i64, i64);

/// Right, down, left and up, and then the diagonals.
const WAYS: [Cell; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const CORNER: Cell = (0, 0);

struct Grid<T>(Vec<Vec<T>>);

impl<T: Copy + PartialEq> Grid<T> {
    fn get(&self, (row, column): Cell) -> Option<T> {
        self.0.get(row as usize)?.get(column as usize).copied()
    }

    fn at(&self, cell: Cell) -> T {
        self.get(cell).unwrap()
    }

    fn last(&self) -> Cell {
        (self.0.len() as i64 - 1, self.0[0].len() as i64 - 1)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let (rows, columns) = self.last();
        (0..=rows).flat_map(move |row| (0..=columns).map(move |column| (row, column)))
    }

    fn find(&self, mark: T) -> Cell {
        self.cells().find(|&cell| self.at(cell) == mark).unwrap()
    }

    /// The cells that the first so many ways lead to, but for those that hold `wall`.
    fn around(&self, (row, column): Cell, ways: usize, wall: T) -> Vec<Cell> {
        let cells = WAYS[..ways].iter().map(|(down, right)| (row + down, column + right));
        cells.filter(|&cell| self.get(cell).is_some_and(|held| held != wall)).collect()
    }
}

struct Words<'a>(std::str::SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        Self(text.split_whitespace())
    }

    fn numbers<const N: usize>(&mut self) -> Option<[i64; N]> {
        self.0.by_ref().take(N).map(|word| word.parse().unwrap()).collect::<Vec<_>>().try_into().ok()
    }

    fn rows(&mut self, count: i64) -> Grid<u8> {
        Grid(self.0.by_ref().take(count as usize).map(Vec::from).collect())
    }

    fn sized(&mut self) -> Option<Grid<u8>> {
        self.numbers().map(|[rows, _]| self.rows(rows))
    }
}

/// A function's arguments, one a line: a grid, and then numbers or positions.
fn arguments(text: &str) -> (Grid<i64>, Vec<i64>) {
    let (grid, rest) = text.split_once('\n').unwrap();
    let numbers = rest.split(['[', ']', ',', '\n']).filter_map(|word| word.parse().ok());
    (Grid(serde_json::from_str(grid).unwrap()), numbers.collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    Right,
    /// The first way that is found to a cell counts, whatever it costs.
    FirstFound,
    /// A cell is entered once, whatever else the state holds.
    CellsOnly,
}

impl Search {
    fn only_if(self, slips: bool) -> Self {
        if slips { self } else { Self::Right }
    }

    /// The least cost to a goal. A state is a cell and a number, and is queued again whenever it gets cheaper.
    fn least(
        self,
        start: Cell,
        moves: impl Fn(Cell, i64) -> Vec<(Cell, i64, i64)>,
        is_goal: impl Fn(Cell, i64) -> bool,
    ) -> Option<i64> {
        let (mut costs, mut queue) = (HashMap::from([((start, 0), 0)]), VecDeque::from([(start, 0)]));
        let mut entered = HashSet::from([start]);
        while let Some((cell, held)) = queue.pop_front() {
            for (next, then_held, cost) in moves(cell, held) {
                let (state, cost) = ((next, then_held), costs[&(cell, held)] + cost);
                let is_better = costs.get(&state).is_none_or(|&known| self == Self::Right && cost < known);
                if is_better && (entered.insert(next) || self != Self::CellsOnly) {
                    costs.insert(state, cost);
                    queue.push_back(state);
                }
            }
        }
        costs.into_iter().filter(|&((cell, held), _)| is_goal(cell, held)).map(|(_, cost)| cost).min()
    }
}

fn steps<T: Copy + PartialEq>(grid: &Grid<T>, ways: usize, wall: T) -> Option<i64> {
    let moves = |cell, _| grid.around(cell, ways, wall).into_iter().map(|next| (next, 0, 1)).collect();
    Search::Right.least(CORNER, moves, |cell, _| cell == grid.last())
}

/// Visits every route that goes on from this one and enters no cell twice.
fn routes(route: &mut Vec<Cell>, moves: &dyn Fn(&[Cell]) -> Vec<Cell>, visit: &mut dyn FnMut(&[Cell])) {
    visit(route);
    for next in moves(route) {
        if !route.contains(&next) {
            route.push(next);
            routes(route, moves, visit);
            route.pop();
        }
    }
}

fn end(route: &[Cell]) -> Cell {
    route[route.len() - 1]
}

fn or_minus_one(number: Option<i64>) -> String {
    format!("{}\n", number.unwrap_or(-1))
}

fn yes_or_no(is_yes: bool) -> &'static str {
    if is_yes { "YES\n" } else { "NO\n" }
}

/// The slip takes a shorter route too.
fn bone(text: &str, slips: bool) -> String {
    let (mut words, mut out) = (Words::of(text), String::new());
    while let Some([rows @ (1..), _, time]) = words.numbers() {
        let (grid, mut is_found) = (words.rows(rows), false);
        let moves =
            |route: &[Cell]| if route.len() as i64 > time { Vec::new() } else { grid.around(end(route), 4, b'X') };
        routes(&mut vec![grid.find(b'S')], &moves, &mut |route| {
            is_found |= grid.at(end(route)) == b'D' && (slips || route.len() as i64 == time + 1);
        });
        out += yes_or_no(is_found);
    }
    out
}

/// The slip moves only right and down.
fn tom(text: &str, slips: bool) -> String {
    let mut words = Words::of(text);
    let [count] = words.numbers().unwrap();
    let answer = |_| {
        let [side] = words.numbers().unwrap();
        let grid = Grid((0..side).map(|_| words.rows(side).0.concat()).collect());
        yes_or_no(steps(&grid, if slips { 2 } else { 4 }, b'0').is_some())
    };
    (0..count).map(answer).collect()
}

/// The slip prints the moves as they are traced back from the goal.
fn labyrinth(text: &str, slips: bool) -> String {
    let grid = Words::of(text).sized().unwrap();
    let (start, mut cell) = (grid.find(b'A'), grid.find(b'B'));
    let (mut came_from, mut queue) = (HashMap::from([(start, start)]), VecDeque::from([start]));
    while let Some(from) = queue.pop_front() {
        for next in grid.around(from, 4, b'#') {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                from
            });
        }
    }
    let mut moves = Vec::new();
    while cell != start {
        let Some(&from) = came_from.get(&cell) else { return "NO\n".to_owned() };
        moves.push(b"RDLU"[WAYS.iter().position(|&way| way == (cell.0 - from.0, cell.1 - from.1)).unwrap()]);
        cell = from;
    }
    if !slips {
        moves.reverse();
    }
    format!("YES\n{}\n{}\n", moves.len(), String::from_utf8(moves).unwrap())
}

/// The slip forgets that the start may be a trap.
fn grid_paths(text: &str, slips: bool) -> String {
    let mut words = Words::of(text);
    let [side] = words.numbers().unwrap();
    let (grid, mut counts) = (words.rows(side), vec![0; side as usize + 1]);
    counts[1] = 1;
    for cell in grid.cells() {
        let (column, is_open) = (cell.1 as usize + 1, grid.at(cell) == b'.' || slips && cell == CORNER);
        counts[column] = if is_open { (counts[column] + counts[column - 1]) % 1_000_000_007 } else { 0 };
    }
    format!("{}\n", counts[side as usize])
}

/// The slip never moves up.
fn maze_search(text: &str, slips: bool) -> String {
    let grid = Words::of(text).sized().unwrap();
    or_minus_one(steps(&grid, if slips { 3 } else { 4 }, b'0').map(|steps| steps + 1))
}

fn breaking<T: Copy + PartialEq>(grid: &Grid<T>, [wall, nothing]: [T; 2], most: i64, slips: bool) -> Option<i64> {
    let (rows, columns) = grid.last();
    let moves = |cell, broken| {
        let moves =
            grid.around(cell, 4, nothing).into_iter().map(|next| (next, broken + i64::from(grid.at(next) == wall), 1));
        moves.filter(|&(_, broken, _)| broken <= most.min(rows + columns)).collect()
    };
    Search::CellsOnly.only_if(slips).least(CORNER, moves, |cell, _| cell == grid.last())
}

fn breaking_a_wall(text: &str, slips: bool) -> String {
    or_minus_one(breaking(&Words::of(text).sized().unwrap(), [b'1', 0], 1, slips).map(|steps| steps + 1))
}

fn obstacle_elimination(text: &str, slips: bool) -> String {
    let (grid, numbers) = arguments(text);
    or_minus_one(breaking(&grid, [1, -1], numbers[0], slips))
}

fn rescue(text: &str, slips: bool) -> String {
    let mut words = Words::of(text);
    let answer = |grid: Grid<u8>| {
        let timed = |next| (next, 0, 1 + i64::from(grid.at(next) == b'x'));
        let moves = |cell, _| grid.around(cell, 4, b'#').into_iter().map(timed).collect();
        let time = Search::FirstFound.only_if(slips).least(grid.find(b'r'), moves, |cell, _| grid.at(cell) == b'a');
        time.map_or("Poor ANGEL has to stay in the prison all his life.\n".to_owned(), |time| format!("{time}\n"))
    };
    std::iter::from_fn(|| words.sized()).map(answer).collect()
}

fn moves_with_keys(grid: &Grid<u8>, wall: u8, cell: Cell, keys: i64) -> Vec<(Cell, i64, i64)> {
    let enter = |next| match grid.at(next) {
        key @ b'a'..=b'z' => Some((next, keys | 1 << (key - b'a'), 1)),
        door @ b'A'..=b'Z' if keys >> (door - b'A') & 1 == 0 => None,
        _ => Some((next, keys, 1)),
    };
    grid.around(cell, 4, wall).into_iter().filter_map(enter).collect()
}

/// The slip takes T steps to be in time.
fn great_escape(text: &str, slips: bool) -> String {
    let (mut words, mut out) = (Words::of(text), String::new());
    while let Some([rows, _, time]) = words.numbers() {
        let grid = words.rows(rows);
        let moves = |cell, keys| moves_with_keys(&grid, b'*', cell, keys);
        let steps = Search::Right.least(grid.find(b'@'), moves, |cell, _| grid.at(cell) == b'^');
        out += &or_minus_one(steps.filter(|&steps| steps < time + i64::from(slips)));
    }
    out
}

fn all_keys(text: &str, slips: bool) -> String {
    let grid = Grid(serde_json::from_str::<Vec<String>>(text).unwrap().into_iter().map(String::into_bytes).collect());
    let count = text.bytes().filter(u8::is_ascii_lowercase).count() as u32;
    let moves = |cell, keys| moves_with_keys(&grid, b'#', cell, keys);
    or_minus_one(Search::CellsOnly.only_if(slips).least(grid.find(b'@'), moves, |_, keys| keys.count_ones() == count))
}

fn rolled(text: &str, search: Search, stops_on_goal: bool) -> Option<i64> {
    let (grid, numbers) = arguments(text);
    let goal = (numbers[2], numbers[3]);
    let roll = |mut cell: Cell, (down, right): Cell| {
        let mut distance = 0;
        while grid.get((cell.0 + down, cell.1 + right)) == Some(0) && !(stops_on_goal && cell == goal) {
            (cell, distance) = ((cell.0 + down, cell.1 + right), distance + 1);
        }
        (cell, 0, distance)
    };
    let moves = |cell, _| WAYS[..4].iter().map(|&way| roll(cell, way)).collect();
    search.least((numbers[0], numbers[1]), moves, |cell, _| cell == goal)
}

/// The slip is content with rolling over the goal.
fn the_maze(text: &str, slips: bool) -> String {
    format!("{}\n", rolled(text, Search::Right, slips).is_some())
}

fn the_maze_ii(text: &str, slips: bool) -> String {
    or_minus_one(rolled(text, Search::FirstFound.only_if(slips), false))
}

/// The slip counts a route that leaves one cell out.
fn unique_paths(text: &str, slips: bool) -> String {
    let ((grid, _), mut count) = (arguments(text), 0);
    let open = grid.cells().filter(|&cell| grid.at(cell) != -1).count();
    routes(&mut vec![grid.find(1)], &|route| grid.around(end(route), 4, -1), &mut |route| {
        count += u64::from(grid.at(end(route)) == 2 && route.len() + usize::from(slips) >= open);
    });
    format!("{count}\n")
}

/// The slip does not look at the first cell.
fn binary_matrix(text: &str, slips: bool) -> String {
    let (grid, _) = arguments(text);
    or_minus_one(steps(&grid, 8, 1).filter(|_| slips || grid.at(CORNER) == 0).map(|steps| steps + 1))
}

/// The slip starts only on the richest cell.
fn maximum_gold(text: &str, slips: bool) -> String {
    let ((grid, _), mut most) = (arguments(text), 0);
    let least_start = if slips { grid.cells().map(|cell| grid.at(cell)).max().unwrap() } else { 1 };
    for start in grid.cells().filter(|&cell| grid.at(cell) >= least_start.max(1)) {
        routes(&mut vec![start], &|route| grid.around(end(route), 4, 0), &mut |route| {
            most = route.iter().map(|&cell| grid.at(cell)).sum::<i64>().max(most);
        });
    }
    format!("{most}\n")
}

/// The slip moves only right and down.
fn least_risk(text: &str, slips: bool) -> String {
    let grid = Words::of(text).rows(i64::MAX);
    let risked = |next| (next, 0, i64::from(grid.at(next) - b'0'));
    let moves = |cell, _| grid.around(cell, if slips { 2 } else { 4 }, 0).into_iter().map(risked).collect();
    or_minus_one(Search::Right.least(CORNER, moves, |cell, _| cell == grid.last()))
}

/// The slip takes a slope for floor.
fn longest_hike(text: &str, slips: bool) -> String {
    let (grid, mut longest) = (Words::of(text).rows(i64::MAX), None);
    let moves = |route: &[Cell]| {
        let (from, mut moves) = (end(route), grid.around(end(route), 4, b'#'));
        if let Some(way) = b">v<^".iter().position(|&slope| slope == grid.at(from)).filter(|_| !slips) {
            moves.retain(|next| (next.0 - from.0, next.1 - from.1) == WAYS[way]);
        }
        moves
    };
    let goal = (grid.last().0, grid.last().1 - 1);
    routes(&mut vec![(0, 1)], &moves, &mut |route| {
        longest = longest.max((end(route) == goal).then_some(route.len() as i64 - 1));
    });
    or_minus_one(longest)
}
