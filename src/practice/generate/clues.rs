//! Zip and Numbrix: a random route through every cell, with clues added until it is the only one, and then taken away
//! again wherever it stays so.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::site::Site;
use crate::budget::unless_given_up;
use crate::model::{Direction, Maze, Plane, Position, Route, Rules, Stop};
use crate::solver::rival;

/// A clue stays if it takes more effort than this to show that it is needless.
const MOST_EFFORT: u64 = 200_000;

/// Each cell is an end about this often while the route is shuffled.
const BITES_A_CELL: usize = 30;

/// Clues are the steps at which the solution is on them.
type Clues = BTreeSet<usize>;

pub fn zip(site: &mut Site) -> Result<(Maze, Route), Stop> {
    let cells = filling(site);
    let rules = |clues: &Clues| clues.iter().fold(Rules::new().in_order(), |rules, &step| rules.via(cells[step]));
    // A cell that lies between other clues on the rival than on the solution.
    let tells_apart = |clues: &Clues, step: usize, met: usize| clues.range(..step).count() != met;
    choose_clues(site, &cells, Clues::from([0, cells.len() - 1]), rules, tells_apart)
}

pub fn numbrix(site: &mut Site) -> Result<(Maze, Route), Stop> {
    let cells = filling(site);
    let free = Rules::new().free_start().free_goal();
    let rules = |clues: &Clues| clues.iter().fold(free.clone(), |rules, &step| rules.at(cells[step], step as u64));
    choose_clues(site, &cells, Clues::new(), rules, |_, _, _| true)
}

/// `tells_apart` is given the clues, the step of a cell that a rival enters at another step, and how many clues the
/// rival has met by then.
fn choose_clues(
    site: &mut Site,
    cells: &[Position],
    fixed: Clues,
    rules: impl Fn(&Clues) -> Rules,
    tells_apart: impl Fn(&Clues, usize, usize) -> bool,
) -> Result<(Maze, Route), Stop> {
    let puzzle = |clues: &Clues| {
        let open = Plane::full(site.rows, site.columns);
        let mut maze = Maze::from_planes(open, None, cells[0], cells[cells.len() - 1]).expect("the size was checked");
        maze.set_rules(rules(clues).all_cells()).expect("every cell is open");
        let solution = maze.check_positions(cells.iter().copied(), None).expect("the clues are read off the route");
        (maze, solution)
    };
    let rival_of = |clues: &Clues| {
        let (maze, solution) = puzzle(clues);
        unless_given_up(rival(&maze, &solution, MOST_EFFORT, &site.budget))
    };
    let mut step_of = vec![0; cells.len()];
    let index = |at: Position| at.row * site.columns + at.column;
    cells.iter().enumerate().for_each(|(step, &at)| step_of[index(at)] = step);

    let mut clues = fixed.clone();
    clues.extend((0..cells.len()).filter(|_| site.rng.random_ratio(1, 8)));
    loop {
        let (mut telling, mut differing, mut met) = (Vec::new(), Vec::new(), 0);
        match rival_of(&clues)? {
            Some(None) => break,
            Some(Some(other)) => {
                for (theirs, own) in other.positions().map(|at| step_of[index(at)]).enumerate() {
                    if clues.contains(&own) {
                        met += 1;
                    } else if own != theirs {
                        if tells_apart(&clues, own, met) { &mut telling } else { &mut differing }.push(own);
                    }
                }
            }
            None => {}
        }
        let blank = (0..cells.len()).filter(|step| !clues.contains(step)).collect();
        clues.extend([telling, differing, blank].iter().find_map(|steps| steps.choose(&mut site.rng)));
    }

    let mut order: Vec<usize> = clues.difference(&fixed).copied().collect();
    order.shuffle(&mut site.rng);
    for step in order {
        clues.remove(&step);
        if rival_of(&clues)? != Some(None) {
            clues.insert(step);
        }
    }
    Ok(puzzle(&clues))
}

/// A random route through every cell, by the backbite move: an end steps onto the route, which is cut after that cell.
fn filling(site: &mut Site) -> Vec<Position> {
    let (rows, columns) = (site.rows, site.columns);
    let snake =
        |row| (0..columns).map(move |index| Position::new(row, if row % 2 == 0 { index } else { columns - 1 - index }));
    let mut cells: Vec<Position> = (0..rows).flat_map(snake).collect();
    for _ in 0..BITES_A_CELL * cells.len() {
        if site.rng.random() {
            cells.reverse();
        }
        let bitten = cells[0].moved(*Direction::ALL.choose(&mut site.rng).expect("there are four"));
        if let Some(index) = cells.iter().position(|&at| at == bitten) {
            cells[..index].reverse();
        }
    }
    cells
}
