//! The reason for a no as cells, where it is simple enough to see.

use super::Solver;
use crate::budget::Budget;
use crate::graph::{Blocks, NONE};
use crate::instance::{Instance, Measure};
use crate::model::{
    Conflict, Direction, Highlight, Illustration, Maze, Plane, Position, Proof, Reason, ReasonKind, Stop,
};

/// No picture shows the single cells of a larger maze.
const MOST_CELLS: usize = 1 << 20;

type Cells = Vec<(Position, Highlight)>;

impl Solver {
    /// What to highlight so that one can see the reason for a no about this maze: the wall that parts the ends, the two
    /// colours, a dead end or a bottleneck. There is nothing for other reasons, other moves than `UDLR`, revisits,
    /// several ends, over a million cells, or if a limit comes first.
    ///
    /// ```
    /// use mazewalk::{Answer, Maze, Solver};
    ///
    /// let maze: Maze = "S..\n...\n..D".parse()?;
    /// let Answer::No(reason) = Solver::new().exact(&maze, 5) else { panic!() };
    /// let illustration = Solver::new().illustrate(&maze, &reason).unwrap();
    /// assert!(illustration.caption().contains("5 white and 4 black"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn illustrate(&self, maze: &Maze, reason: &Reason) -> Option<Illustration> {
        let is_simple = maze.has_four_moves() && !maze.allows_revisits() && !maze.has_several_ends();
        let is_shown = is_simple && maze.rows() * maze.columns() <= MOST_CELLS;
        let (mut cells, caption) = match (Some(reason.proof()).filter(|_| is_shown)?, reason.kind()) {
            (Proof::Unreachable, _) => barrier(maze, [maze.goal(), maze.start()]),
            (Proof::Conflict(Conflict::CutOff { cells }), _) => barrier(maze, cells),
            (Proof::Conflict(Conflict::DeadEnds { .. }), _) => tips(maze),
            (proof, kind) => along_the_chain(maze, proof, kind, &self.limits.start()).ok()??,
        };
        cells.sort_by_key(|&(at, _)| at);
        cells.dedup_by_key(|&mut (at, _)| at);
        (!cells.is_empty()).then_some(Illustration { cells, caption })
    }
}

/// The cells that `onward` leads to from the first.
fn flooded(maze: &Maze, first: Position, onward: impl Fn(Position, Direction) -> Option<Position>) -> Plane {
    let (mut cells, mut pending) = (Plane::empty(maze.rows(), maze.columns()), vec![first]);
    while let Some(at) = pending.pop() {
        if cells.contains(at) && !cells.get(at) {
            cells.set(at, true);
            pending.extend(Direction::ALL.into_iter().filter_map(|side| onward(at, side)));
        }
    }
    cells
}

fn beside(at: Position, cells: &Plane) -> bool {
    Direction::ALL.into_iter().any(|side| cells.get(at.moved(side)))
}

/// Of the walls around what is reached, those that one can come to from the other side. Islands within do not count.
fn barrier(maze: &Maze, [far, near]: [Position; 2]) -> (Cells, String) {
    let reached = flooded(maze, near, |at, side| maze.neighbour(at, side));
    let is_rim = |at: Position| !maze.is_open(at) && beside(at, &reached);
    let beyond = flooded(maze, far, |at, side| Some(at.moved(side)).filter(|&next| !is_rim(at) && !reached.get(next)));
    let wall = beyond.positions().filter(|&at| is_rim(at)).map(|at| (at, Highlight::Barrier));
    let cells = reached.positions().map(|at| (at, Highlight::Reached)).chain(wall).collect();
    (cells, format!("the cells that can be reached from {near}, and the wall that parts them from {far}"))
}

/// The required cells that have one neighbour and are no end.
fn tips(maze: &Maze) -> (Cells, String) {
    let rules = maze.rules();
    let named = rules.via_cells().iter().copied().chain(rules.at_cells().iter().map(|&(at, _)| at));
    let is_tip = |&at: &Position| {
        let ways = Direction::ALL.into_iter().filter_map(|side| maze.neighbour(at, side));
        ways.count() < 2 && ![maze.fixed_start(), maze.fixed_goal()].contains(&Some(at))
    };
    let tips = named.chain(maze.open_cells().take_while(|_| rules.has_all_cells())).filter(is_tip);
    (tips.map(|at| (at, Highlight::DeadEnd)).collect(), "the dead ends that the rules ask for".to_owned())
}

/// The reasons that are about the cells between the ends.
fn along_the_chain(
    maze: &Maze,
    proof: Proof,
    kind: ReasonKind,
    budget: &Budget,
) -> Result<Option<(Cells, String)>, Stop> {
    let Ok(whole) = Instance::of(maze, maze.open(), Measure::Steps, budget)? else { return Ok(None) };
    let mut chain = Blocks::new(whole.cells() as usize, budget)?;
    let has_chain = whole.has_fixed_ends() && chain.find_chain(whole.ends(), |cell| whole.neighbours(cell), budget)?;
    let block = |at: Position| chain.block_of.get(whole.cell_at(at) as usize).copied().unwrap_or(NONE);
    let usable =
        Plane::from_fn(maze.rows(), maze.columns(), |at| maze.is_open(at) && (!has_chain || block(at) != NONE));
    let dead_end = |dead: Plane, caption: &str| {
        let is_gate = |&at: &Position| {
            Direction::ALL.into_iter().any(|side| maze.neighbour(at, side).is_some_and(|next| dead.get(next)))
        };
        let gates = usable.positions().filter(is_gate).map(|at| (at, Highlight::Bottleneck));
        (dead.positions().map(|at| (at, Highlight::DeadEnd)).chain(gates).collect(), caption.to_owned())
    };
    Ok(Some(match (proof, kind) {
        (Proof::Colours { .. }, _) | (_, ReasonKind::Parity) => {
            let colour = |at: Position| [Highlight::White, Highlight::Black][(at.row + at.column) % 2];
            let white = usable.positions().filter(|&at| colour(at) == Highlight::White).count() as u64;
            let caption = format!("routes alternate between {white} white and {} black cells", usable.count() - white);
            (usable.positions().map(|at| (at, colour(at))).collect(), caption)
        }
        (Proof::Conflict(Conflict::DeadEnd { cell }), _) if has_chain => dead_end(
            flooded(maze, cell, |at, side| maze.neighbour(at, side).filter(|&next| !usable.get(next))),
            "the dead end, and the one cell that leads into it",
        ),
        (Proof::TooFewCells { cells }, _) if has_chain && cells == usable.count() => dead_end(
            Plane::from_fn(maze.rows(), maze.columns(), |at| maze.is_open(at) && !usable.get(at)),
            "the cells that no route can use, and the bottlenecks before them",
        ),
        (Proof::Conflict(Conflict::Overtaken { cells: [later, earlier] }), _) if has_chain => {
            let gates = chain.cut_vertices.iter().skip(block(earlier) as usize + 1);
            let gates = gates.take(block(later).saturating_sub(block(earlier)).max(1) as usize);
            let cells = gates.map(|&cell| (whole.position(cell), Highlight::Bottleneck)).collect();
            (cells, format!("the bottlenecks that every route passes once, after {earlier}"))
        }
        _ => return Ok(None),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Answer;

    fn shown(text: &str, steps: Option<u64>) -> String {
        let (maze, solver): (Maze, _) = (text.parse().unwrap(), Solver::new());
        let Answer::No(reason) = steps.map_or_else(|| solver.solve(&maze), |steps| solver.exact(&maze, steps)) else {
            panic!("{text}")
        };
        let mut rows = vec![vec!['.'; maze.columns()]; maze.rows()];
        for (at, highlight) in solver.illustrate(&maze, &reason).unwrap().cells() {
            rows[at.row][at.column] =
                if highlight == Highlight::Bottleneck { 'n' } else { highlight.name().as_bytes()[0].into() };
        }
        rows.into_iter().map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn each_simple_reason_has_its_cells() {
        assert_eq!(shown("S..X.\n.X.X.\n...XD", None), "rrrb./r.rb./rrrb.");
        assert_eq!(shown("S.X.\n..X.\n...D", Some(6)), "wb../bw../wbwb");
        assert_eq!(shown("S..D\nX.XX\nX..X\n\nvia 2,2", None), ".n../.d../.dd.");
        assert_eq!(
            shown("S........D\n..........\nX.XXXXXXXX\nX..XXXXXXX", Some(21)),
            "........../.n......../.d......../.dd......."
        );
        assert_eq!(shown("S.X..\n.....\nXXX.D\n\nvia 0,3\nvia 1,0\nin-order", None), "...../.nnn./.....");
        assert_eq!(shown("S...\nX.X.\n\nto any\nall-cells", None), "..../.d.d");
    }
}
