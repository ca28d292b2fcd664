//! Every question against a plain search that shares nothing with the engines or the checker.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::exits::Exits;
use super::field::Field;
use super::task::{Measure, Task};
use super::*;
use crate::budget::{Budget, Limits};
use crate::model::{Answer, Count, Direction, Maze, MoveSet, Position, Rules, StopKind, Tile};
use crate::testing::{random_maze, rng};

/// The cell, the start, the cells entered that matter, the turn in the order, and the walls broken.
type Walk = (Position, Position, BTreeSet<Position>, usize, u64);

fn entering(maze: &Maze, (_, start, mut seen, mut turn, broken): Walk, at: Position) -> Walk {
    let rules = maze.rules();
    if rules.has_all_cells()
        || rules.via_cells().contains(&at)
        || maze.tile(at).is_some_and(|tile| tile.key != 0 || tile.reward.is_some())
    {
        seen.insert(at);
    }
    while rules.is_in_order() && rules.via_cells().get(turn) == Some(&at) {
        turn += 1;
    }
    (at, start, seen, turn, broken + u64::from(!maze.is_open(at)))
}

fn onward(maze: &Maze, walk: &Walk) -> Vec<(Walk, f64)> {
    let keys = walk.2.iter().fold(0, |keys, &at| keys | maze.tile(at).map_or(0, |tile| tile.key));
    let moves = maze.moves_into_walls(walk.0).filter_map(|(to, mut cost)| {
        let mut next = entering(maze, walk.clone(), to);
        let is_locked = maze.tile(to).and_then(|tile| tile.door).is_some_and(|door| door & keys == 0);
        while maze.rules().moves() == MoveSet::SLIDE
            && !maze.tile(next.0).is_some_and(|tile| tile.grip)
            && let Some(further) = maze.neighbour(next.0, Direction::between(walk.0, to).unwrap())
        {
            (next, cost) = (entering(maze, next, further), cost + maze.cost(further));
        }
        (!is_locked && next.4 <= maze.rules().walls_to_break().unwrap_or(0)).then_some((next, cost))
    });
    moves.collect()
}

/// The walks of up to `most` steps that keep all rules but that on the goal: steps, walk, number and least cost.
fn walks(maze: &Maze, most: u64) -> Vec<(u64, Walk, u64, f64)> {
    let (rules, mut complete) = (maze.rules(), Vec::new());
    let starts = maze.open_cells().filter(|&at| maze.may_start_on(at));
    let first = |at| entering(maze, (at, if rules.is_loop() { at } else { maze.start() }, BTreeSet::new(), 0, 0), at);
    let mut layer: BTreeMap<Walk, (u64, f64)> = starts.map(|at| (first(at), (1, 0.0))).collect();
    let is_key = |at| rules.has_all_keys() && maze.tile(at).is_some_and(|tile| tile.key != 0);
    let wanted = BTreeSet::from_iter(
        maze.open_cells().filter(|at| rules.has_all_cells() || is_key(*at) || rules.via_cells().contains(at)),
    );
    for steps in 0..=most {
        layer.retain(|walk, _| rules.at_cells().iter().all(|&(at, due)| due != steps || at == walk.0));
        let mut next = BTreeMap::new();
        for (walk, (ways, cost)) in layer {
            for (then, more) in onward(maze, &walk) {
                let known = next.entry(then).or_insert((0, f64::INFINITY));
                *known = (ways.saturating_add(known.0), known.1.min(cost + more));
            }
            let is_in_order = !rules.is_in_order() || walk.3 == rules.via_cells().len();
            if maze.is_open(walk.0)
                && walk.2.is_superset(&wanted)
                && is_in_order
                && rules.at_cells().iter().all(|at| at.1 <= steps)
            {
                complete.push((steps, walk, ways, cost));
            }
        }
        layer = next;
    }
    complete
}

fn random_terrain(rng: &mut Pcg64) -> Maze {
    let moves: MoveSet = ["UDLR", "UDLR", "UDLR", "king", "octile", "knight", "DR", "ULR", "slide"]
        .choose(rng)
        .unwrap()
        .parse()
        .unwrap();
    let (rows, columns) = (rng.random_range(1..=4), rng.random_range(2..=4));
    let mut maze = random_maze(rng, rows, columns, 0.2, if moves.has_letters() { 0.05 } else { 0.0 });
    let cells: Vec<Position> = maze.open_cells().collect();
    let (slides, none) = (moves == MoveSet::SLIDE, Tile::default());
    let mut tiles = vec![
        Tile { cost: Some(*[0.0, 2.5, 7.0].choose(rng).unwrap()), ..none.clone() },
        Tile { cost: Some(0.001), reward: Some(2), ..none.clone() },
        Tile { reward: Some(5), grip: slides, ..none.clone() },
    ];
    if !slides && rng.random_bool(0.3) {
        tiles.push(Tile { arrow: Direction::ALL.choose(rng).copied(), ..none.clone() });
    }
    if !slides && rng.random_bool(0.4) {
        tiles.extend(
            [1, 2].into_iter().flat_map(|key| [Tile { key, ..none.clone() }, Tile { door: Some(key), ..none.clone() }]),
        );
    }
    for _ in 0..rng.random_range(0..7) {
        maze.paint(*cells.choose(rng).unwrap(), tiles.choose(rng).unwrap());
    }
    let mut rules = Rules::new().revisit().move_set(moves);
    for _ in 0..rng.random_range(0..4) {
        let cell = *cells.choose(rng).unwrap();
        let more = match rng.random_range(0..14) {
            0 => rules.clone().free_start(),
            1 => rules.clone().free_goal(),
            2 => rules.clone().edge_goal(),
            3 => rules.clone().closed_loop(),
            4 => rules.clone().via(cell).in_order(),
            5 => rules.clone().at(cell, rng.random_range(0..5)),
            6 => rules.clone().break_walls(rng.random_range(0..3)),
            7 => rules.clone().corner_walls(rng.random_range(0..3)),
            8 => rules.clone().all_keys(),
            9 if cells.len() <= 7 => rules.clone().all_cells(),
            10 => {
                maze.set_several_ends(&[maze.start(), cell], &[maze.goal(), cells[0]]).unwrap();
                continue;
            }
            _ => rules.clone().via(cell),
        };
        if maze.set_rules(more.clone()).is_ok() {
            rules = more;
        }
    }
    maze.set_rules(rules).unwrap();
    maze
}

fn assert_near(got: Option<f64>, truth: Option<f64>, maze: &Maze) {
    assert!(
        got.zip(truth).map_or(got == truth, |(got, truth)| (got - truth).abs() < 1e-9),
        "{got:?} for {truth:?}: {maze:?}"
    );
}

fn decided<T>(answer: Answer<T>) -> Option<T> {
    assert!(!matches!(answer, Answer::Unknown(_)));
    answer.yes()
}

#[test]
fn every_question_agrees_with_a_plain_search() {
    let (mut rng, budget) = (rng(1), &Budget::unlimited());
    for _ in 0..1500 {
        let mut maze = random_terrain(&mut rng);
        let unlimited =
            [Measure::Steps, Measure::Cost].map(|measure| decided(least(&maze, measure, budget).into_answer()));
        let most = rng.random_range(0..9);
        maze.set_rules(maze.rules().clone().max_steps(most)).unwrap();
        let (maze, complete) = (&maze, walks(&maze, most));
        let ends = || {
            complete
                .iter()
                .filter(|(_, walk, ..)| maze.may_end_on(walk.0) && (!maze.rules().is_loop() || walk.0 == walk.1))
        };

        let (shortest, cheapest) = (ends().map(|end| end.0).min(), ends().map(|end| end.3).reduce(f64::min));
        assert_eq!(
            decided(least(maze, Measure::Steps, budget).into_answer()).map(|route| route.steps()),
            shortest,
            "{maze:?}"
        );
        assert_eq!(
            unlimited[0].as_ref().map(|route| route.steps()).filter(|&steps| steps <= most),
            shortest,
            "{maze:?}"
        );
        assert_eq!(decided(any(maze, budget)).is_some(), shortest.is_some(), "{maze:?}");
        assert_near(
            decided(least(maze, Measure::Cost, budget).into_answer()).map(|route| route.cost()),
            cheapest,
            maze,
        );
        assert!(cheapest.is_none_or(|cost| unlimited[1].as_ref().unwrap().cost() <= cost + 1e-9), "{maze:?}");

        let reward = ends().map(|end| end.1.2.iter().map(|&at| maze.reward(at)).sum::<u64>()).max();
        assert_eq!(decided(richest(maze, budget).into_answer()).map(|route| route.reward()), reward, "{maze:?}");

        let steps = rng.random_range(0..=most);
        let ways: u64 = ends().filter(|end| end.0 == steps).map(|end| end.2).sum();
        assert_eq!(decided(exact(maze, steps, budget)).is_some(), ways > 0, "{steps} {maze:?}");
        assert_eq!(decided(count(maze, steps, None, budget)), (ways > 0).then(|| Count::from(ways)), "{maze:?}");
        assert_eq!(decided(count(maze, steps, Some(3), budget)), (ways > 0).then(|| Count::from(ways % 3)), "{maze:?}");

        if !maze.rules().is_loop() {
            let distances = distances(maze, budget).unwrap();
            for at in (0..maze.rows() * maze.columns())
                .map(|cell| Position::new(cell / maze.columns(), cell % maze.columns()))
            {
                assert_near(
                    distances.get(at),
                    complete.iter().filter(|end| end.1.0 == at).map(|end| end.3).reduce(f64::min),
                    maze,
                );
            }
        }
    }
}

#[test]
fn the_field_and_the_sweep_agree_with_bellman_and_ford_on_costs_of_any_spread() {
    let (mut rng, budget) = (rng(2), &Budget::unlimited());
    for case in 0..120 {
        let (rows, columns) = [(3, 70), (24, 24), (17, 64), (33, 15)][case % 4];
        let mut cost = |cell| match (case % 5, rng.random::<f64>()) {
            (_, ..0.15) if cell != 0 && cell != rows * columns - 1 => f64::INFINITY,
            (0, share) => (share * 9.0).floor(),
            (1, share) => 1e-30_f64.powf(share - 0.5),
            (2, share) if cell < rows * columns / 2 => share * 1e-6,
            (3, share) => (share * 1.5).floor(),
            (_, share) => share,
        };
        let costs: Vec<f64> = (0..rows * columns).map(&mut cost).collect();
        let mut maze = Maze::from_costs(&costs, columns, (0, 0), (rows - 1, columns - 1)).unwrap();
        maze.set_rules(Rules::new().move_set([MoveSet::UDLR, MoveSet::KING, MoveSet::OCTILE][case % 3])).unwrap();
        if case >= 60 {
            // The sweep declines a maze with thin walls, even if none stands.
            maze.set_thin_wall(maze.start(), Direction::Down, false).unwrap();
        }
        let (mut truth, mut changed) =
            (BTreeMap::from([(maze.start(), 0.0)]), std::collections::VecDeque::from([maze.start()]));
        while let Some(from) = changed.pop_front() {
            for (to, cost) in maze.moves_from(from) {
                if truth.get(&to).is_none_or(|&known| truth[&from] + cost < known) {
                    truth.insert(to, truth[&from] + cost);
                    changed.push_back(to);
                }
            }
        }
        let agrees = |got: Option<f64>, at| match (got, truth.get(&at)) {
            (Some(got), Some(truth)) => (got - truth).abs() <= 1e-9 * truth,
            (got, truth) => got.is_none() && truth.is_none(),
        };
        let distances = distances(&maze, budget).unwrap();
        assert!(maze.open_cells().all(|at| agrees(distances.get(at), at)), "case {case}");
        assert!(agrees(
            decided(least(&maze, Measure::Cost, budget).into_answer()).map(|route| route.cost()),
            maze.goal()
        ));
    }
}

#[test]
fn jumps_find_the_cost_that_the_field_finds() {
    let (mut rng, budget) = (rng(5), &Budget::unlimited());
    for case in 0..200 {
        let (rows, columns) = [(1, 64), (5, 130), (128, 6), (24, 24), (66, 64)][case % 5];
        let mut maze = random_maze(&mut rng, rows, columns, [0.01, 0.1, 0.25, 0.35][case % 4], 0.0);
        maze.set_rules(Rules::new().move_set(MoveSet::OCTILE)).unwrap();
        assert!(super::jump::applies(&maze));
        let (truth, cells) = (distances(&maze, budget).unwrap(), Vec::from_iter(maze.open_cells()));
        for &goal in cells.choose_multiple(&mut rng, 10) {
            maze.set_ends(maze.start(), goal).unwrap();
            let route = decided(least(&maze, Measure::Cost, budget).into_answer());
            assert_near(route.map(|route| route.cost()), truth.get(goal), &maze);
        }
    }
}

#[test]
fn bounds_by_bridges_lose_no_walk_to_all_keys() {
    let (mut rng, budget) = (rng(6), &Budget::unlimited());
    let mut solved = 0;
    for case in 0..400 {
        let mut maze = random_maze(&mut rng, 5, 6, 0.1, [0.15, 0.3][case % 2]);
        let mut cells = Vec::from_iter(maze.open_cells());
        for index in 0..9.min(cells.len()) {
            let at = cells.swap_remove(rng.random_range(0..cells.len()));
            let (key, door) = if index < 5 { (1 << index, None) } else { (0, Some(1 << (index - 5))) };
            maze.paint(at, &Tile { key, door, cost: Some(rng.random_range(0..3).into()), ..Tile::default() });
        }
        let rules = if case % 3 == 0 { Rules::new().all_keys() } else { Rules::new().all_keys().free_goal() };
        let costs = [rules.clone(), rules.at(maze.start(), 0)].map(|rules| {
            // A numbered step leaves the question to the plain search over cells.
            maze.set_rules(rules).unwrap();
            decided(least(&maze, Measure::Cost, budget).into_answer()).map(|route| route.cost())
        });
        assert_near(costs[0], costs[1], &maze);
        solved += usize::from(costs[0].is_some());
    }
    assert!(solved > 40, "{solved}");
}

/// Held and Karp's table, over the cells to pass.
fn least_through(maze: &Maze, cells: &[Position]) -> Option<f64> {
    let from = |at| {
        let mut free = maze.clone();
        free.set_ends(at, at).and_then(|()| free.set_rules(Rules::new().move_set(maze.rules().moves()))).unwrap();
        distances(&free, &Budget::unlimited()).unwrap()
    };
    let (first, ways) = (from(maze.start()), Vec::from_iter(cells.iter().map(|&at| from(at))));
    let mut table = vec![vec![f64::INFINITY; cells.len()]; 1 << cells.len()];
    for (set, last) in (1..table.len()).flat_map(|set| (0..cells.len()).map(move |last| (set, last))) {
        if set >> last & 1 == 1 {
            let before =
                ways.iter().zip(&table[set ^ 1 << last]).filter_map(|(ways, cost)| Some(cost + ways.get(cells[last])?));
            table[set][last] =
                before.chain(first.get(cells[last]).filter(|_| set == 1 << last)).fold(f64::INFINITY, f64::min);
        }
    }
    let ends = ways.iter().zip(&table[table.len() - 1]);
    let costs =
        ends.filter_map(|(ways, cost)| Some(cost + maze.fixed_goal().map_or(Some(0.0), |goal| ways.get(goal))?));
    costs.filter(|cost| cost.is_finite()).reduce(f64::min)
}

#[test]
fn tours_and_their_bounds_agree_with_the_table_of_all_subsets() {
    let (mut rng, budget) = (rng(3), &Budget::unlimited());
    for case in 0..90 {
        let (mows, moves) =
            (case % 2 == 0, [MoveSet::UDLR, MoveSet::UDLR, MoveSet::OCTILE, MoveSet::KING, MoveSet::UDLR][case % 5]);
        let mut maze =
            if mows { random_maze(&mut rng, 3, 4, 0.12, 0.0) } else { random_maze(&mut rng, 12, 12, 0.15, 0.0) };
        let open: Vec<Position> = maze.open_cells().collect();
        let cells: Vec<Position> =
            if mows { open.clone() } else { open.choose_multiple(&mut rng, 10).copied().collect() };
        for &at in open.choose_multiple(&mut rng, open.len() / 4).filter(|_| case % 3 == 0) {
            let arrow = (case % 9 == 0).then(|| *Direction::ALL.choose(&mut rng).unwrap());
            maze.paint(at, &Tile { cost: Some(3.5), arrow, ..Tile::default() });
        }
        let rules = if case % 4 < 2 { Rules::new() } else { Rules::new().free_goal() }.revisit().move_set(moves);
        maze.set_rules(if mows { rules.all_cells() } else { cells.iter().copied().fold(rules, Rules::via) }).unwrap();
        let truth = least_through(&maze, &cells);
        assert_near(decided(least(&maze, Measure::Cost, budget).into_answer()).map(|route| route.cost()), truth, &maze);
        if let Some(truth) = truth.filter(|_| mows && !maze.has_costs()) {
            let (task, field) =
                (Task::new(&maze, Measure::Steps, budget).unwrap(), Field::new(&maze, Measure::Steps, budget).unwrap());
            assert!(mowing::least_steps(&task, &field.exits).unwrap().0 as f64 <= truth, "{maze}");
        }
        let stopped =
            least(&maze, Measure::Cost, &Limits { checks: Some(case as u64 * 3), ..Limits::default() }.start());
        assert!(
            truth.is_none_or(|truth| stopped.bound() <= truth + 1e-9 && !matches!(stopped.answer(), Answer::No(_)))
        );
    }
}

#[test]
fn a_comb_is_mown_with_proof_however_many_cells_it_has() {
    // Every link is walked twice, but for those on the way to the tip of the last tooth.
    let mut comb = Maze::from_fn(40, 79, (0, 0), (0, 0), |at| at.row > 0 && at.column % 2 == 1).unwrap();
    comb.set_rules(Rules::new().revisit().all_cells().free_goal()).unwrap();
    let route = decided(least(&comb, Measure::Steps, &Budget::unlimited()).into_answer()).unwrap();
    assert_eq!(route.steps(), 2 * (comb.open().count() - 1) - (78 + 39));
}

#[test]
fn dominoes_take_every_cell_once_and_waste_no_step_on_whole_squares() {
    let (mut rng, budget) = (rng(7), &Budget::unlimited());
    let order = |maze: &Maze| {
        let (task, exits) = (Task::new(maze, Measure::Steps, budget).unwrap(), Exits::of(maze, budget).unwrap());
        let cells = super::dominoes::order(&exits, maze.columns() as u32, task.cell(maze.start()));
        Vec::from_iter(cells.into_iter().map(|cell| task.position(cell)))
    };
    for _ in 0..100 {
        let maze = random_maze(&mut rng, 9, 7, 0.2, 0.05);
        let (mut cells, distances) = (order(&maze), distances(&maze, budget).unwrap());
        cells.sort_unstable();
        assert!(maze.open_cells().filter(|&at| distances.get(at).is_some()).eq(cells), "{maze:?}");
    }
    let pillars = Maze::from_fn(14, 14, (0, 0), (0, 0), |at| at.row / 2 % 3 == 1 && at.column / 2 % 2 == 1).unwrap();
    assert!(order(&pillars).windows(2).all(|pair| Direction::between(pair[0], pair[1]).is_some()));
}

#[test]
fn counts_of_many_steps_are_the_published_ones() {
    let (mut plane, budget) = (Maze::from_fn(41, 41, (20, 20), (20, 20), |_| false).unwrap(), &Budget::unlimited());
    plane.set_rules(Rules::new().revisit()).unwrap();
    // The square of the binomial of 40 and 20.
    assert_eq!(count(&plane, 40, None, budget).yes().unwrap().to_u128(), Some(137_846_528_820_u128.pow(2)));
    // Each step on a square has two choices, but for the last. By Fermat, 2 to the power of 1,000,000,006 leaves 1.
    let mut square = Maze::new(2, 2).unwrap();
    square.set_rules(Rules::new().revisit()).unwrap();
    assert_eq!(count(&square, 1_000_000_006 * 1000 + 6, Some(1_000_000_007), budget).yes(), Some(Count::from(32)));
}

#[test]
fn states_that_do_not_fit_are_unknown() {
    let mut maze = Maze::new(30, 30).unwrap();
    let rules = (0..25).fold(Rules::new().break_walls(1), |rules, row| rules.via(Position::new(row, row * 7 % 30)));
    maze.set_rules(rules).unwrap();
    let best = least(&maze, Measure::Steps, &Limits { memory: Some(4 << 20), ..Limits::default() }.start());
    assert!(matches!(best.answer(), Answer::Unknown(stop) if stop.kind() == StopKind::Memory));
    assert!(best.route().unwrap().steps() as f64 > best.bound());
}
