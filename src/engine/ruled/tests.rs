use std::collections::BTreeSet;

use super::*;
use crate::budget::{Budget, Halt};
use crate::graph::Instance;
use crate::model::{Maze, Position};
use crate::testing::rng;
use crate::testing::rules::{identity, random_ruled_mazes, routes};

struct Case {
    maze: Maze,
    routes: BTreeSet<Vec<Position>>,
    presolved: Presolved,
    bound: LowerBound,
}

/// The mazes that presolving does not refute. It must refute none that has a route.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let budget = Budget::unlimited();
    random_ruled_mazes(seed, count).filter_map(move |maze| {
        let (routes, presolved) =
            (routes(&maze), Presolved::of(Instance::of(&maze, &budget).unwrap(), &budget).unwrap());
        assert!(presolved.is_ok() || routes.is_empty(), "{:?}\n{maze}", maze.rules());
        let presolved = presolved.ok()?;
        Some(Case { bound: LowerBound::new(&presolved, &budget).unwrap(), maze, routes, presolved })
    })
}

impl Case {
    fn identity(&self, cells: &[u32]) -> Vec<Position> {
        let closed = cells.iter().chain(cells.first().filter(|_| self.presolved.is_loop()));
        identity(&self.maze, closed.map(|&cell| self.presolved.instance.position(cell)))
    }

    /// All lengths together, and each alone.
    fn windows(&self) -> impl Iterator<Item = Window> + use<> {
        let Window { least, most } = self.presolved.window;
        (least..=most).step_by(self.presolved.stride() as usize).map(Window::only).chain([self.presolved.window])
    }

    fn assert_lists(&self, window: Window, mut next: impl FnMut() -> Result<Option<Vec<u32>>, Halt>) {
        let listed = std::iter::from_fn(|| std::iter::repeat_with(&mut next).find_map(Result::ok).unwrap());
        let mut listed: Vec<_> = listed.map(|cells| self.identity(&cells)).collect();
        listed.sort();
        let wanted = self.routes.iter().filter(|route| window.contains(route.len() as u32 - 1));
        assert!(wanted.eq(&listed), "{window:?} {:?}\n{}{listed:?}", self.maze.rules(), self.maze);
    }
}

#[test]
fn the_bounds_hold_for_every_route() {
    for Case { maze, routes, presolved, bound } in cases(1, 3000) {
        for route in routes {
            let steps = route.len() as u32 - 1;
            let is_usable = |&at| presolved.usable[presolved.instance.cells.cell_at(at) as usize];
            let fits =
                presolved.window.contains(steps) && presolved.rounded_up(steps) == steps && bound.least() <= steps;
            assert!(fits && route.iter().all(is_usable), "{:?}\n{maze}{route:?}", maze.rules());
        }
    }
}

#[test]
fn the_depth_first_search_lists_every_route_once_however_often_it_is_paused() {
    let budget = Budget::unlimited();
    for (index, case) in cases(2, 3000).enumerate() {
        let Case { presolved, bound, .. } = &case;
        for window in case.windows() {
            let mut search = DepthFirst::new(presolved, window, &budget).unwrap();
            search.is_wary = index % 2 == 0;
            case.assert_lists(window, || search.next(presolved, bound, 10, &budget));
            let mut longer =
                case.routes.iter().map(|route| route.len() as u32 - 1).filter(|&steps| steps > window.most);
            assert!(
                longer.all(|steps| steps >= search.least_beyond()),
                "{window:?} {:?}\n{}",
                case.maze.rules(),
                case.maze
            );
        }
    }
}

#[test]
fn clause_learning_lists_every_route_once_alone_or_by_turns_with_the_search() {
    let budget = Budget::unlimited();
    for (index, case) in cases(3, 2000).filter(|case| case.routes.len() < 300).enumerate() {
        let Case { presolved, bound, .. } = &case;
        for window in case.windows() {
            let steps = (window != presolved.window).then_some(window.most);
            let Ok(mut formula) = Formula::new(presolved, bound, steps, u64::MAX, &budget) else {
                assert!(presolved.is_loop() && presolved.start.is_none());
                continue;
            };
            let (mut search, mut turns) = (DepthFirst::new(presolved, window, &budget).unwrap(), 0..);
            case.assert_lists(window, || match turns.next().unwrap() % 2 * (index % 2) {
                0 => search.next_by(&mut formula, presolved, bound, 5000),
                _ => search.next(presolved, bound, 20, &budget),
            });
        }
    }
}

#[test]
fn local_search_gives_only_routes_and_finds_most_lengths() {
    let (budget, mut rng) = (Budget::unlimited(), rng(4));
    let (mut possible, mut found) = (0, 0);
    for case in cases(4, 2000).filter(|case| !case.routes.is_empty() && !case.maze.rules().has_all_cells()) {
        let Case { maze, routes, presolved, bound } = &case;
        for window in case.windows() {
            possible += usize::from(routes.iter().any(|route| window.contains(route.len() as u32 - 1)));
            let Ok(draft) = negotiate(presolved, bound, window.least, &mut rng, &mut 20_000, &budget) else { continue };
            let mut reshaper = Reshaper::new(presolved, &draft, &budget).unwrap();
            if reshaper.settle(window, &mut rng, &mut 5000, &budget).unwrap() {
                found += 1;
                reshaper.stir(3, &mut rng, &budget).unwrap();
                let route = case.identity(&reshaper.route().unwrap());
                assert!(
                    routes.contains(&route) && window.contains(route.len() as u32 - 1),
                    "{:?}\n{maze}{route:?}",
                    maze.rules()
                );
            }
        }
    }
    assert!(3 * found > 2 * possible, "{found} of {possible}");
}

#[test]
fn conflict_search_finds_a_route_just_when_one_is_short_enough() {
    let (budget, mut decided) = (Budget::unlimited(), 0);
    for case in cases(5, 3000) {
        for Window { most, .. } in case.windows() {
            let Ok(route) = short_route(&case.presolved, most, 100_000, &budget) else { continue };
            let is_short = |route: &Vec<Position>| route.len() as u32 <= most + 1;
            let is_right = match route.map(|cells| case.identity(&cells)) {
                Some(route) => is_short(&route) && case.routes.contains(&route),
                None => !case.routes.iter().any(is_short),
            };
            assert!(is_right, "{most} steps, {:?}\n{}", case.maze.rules(), case.maze);
            decided += 1;
        }
    }
    assert!(decided > 3000, "{decided}");
}
