use super::Pruning::*;
use super::*;
use crate::testing;

fn search(maze: &Maze, prunings: &'static [Pruning], steps: u64, effort: u64) -> (u64, End) {
    let variant = Variant { prunings, order: Direction::ALL };
    Textbook::new(maze, &Budget::unlimited()).unwrap().search(variant, steps, effort, |_| ())
}

#[test]
fn no_pruning_loses_a_route_or_adds_a_node() {
    const GROWING: [&[Pruning]; 6] = [
        &[],
        &[Parity],
        &[Distance, Parity],
        &[Distance, Parity, Reach],
        &[Distance, Parity, Reach, Room],
        &[Distance, Parity, Reach, Room, Colours],
    ];
    for maze in testing::random_mazes(1, 400, 1..=5) {
        let lengths = testing::lengths(&maze);
        for steps in 0..=maze.open().count() {
            let mut fewest = u64::MAX;
            for prunings in GROWING {
                let (nodes, end) = search(&maze, prunings, steps, u64::MAX);
                match end {
                    End::Found(moves) => assert!(maze.check(moves, Some(steps)).is_ok()),
                    End::Exhausted => assert!(!lengths.contains(&steps), "{prunings:?} {steps}\n{maze}"),
                    other => panic!("{other:?}"),
                }
                assert!(nodes <= fewest);
                fewest = nodes;
            }
        }
    }
}

#[test]
fn nodes_are_the_calls_of_the_recursive_search() {
    fn calls(maze: &Maze, route: &mut Vec<Position>, left: u64) -> u64 {
        let at = route[route.len() - 1];
        let mut total = 1;
        for next in Direction::ALL.into_iter().filter_map(|direction| maze.neighbour(at, direction)) {
            if left > 0 && at != maze.goal() && !route.contains(&next) {
                route.push(next);
                total += calls(maze, route, left - 1);
                route.pop();
            }
        }
        total
    }
    for maze in testing::random_mazes(2, 100, 2..=4).filter(|maze| !testing::lengths(maze).contains(&7)) {
        assert_eq!(search(&maze, &[], 7, u64::MAX).0, calls(&maze, &mut vec![maze.start()], 7));
    }
}

#[test]
fn each_flooding_pruning_sees_its_own_case_at_the_start() {
    for (text, steps, cut) in [
        ("SX\nXD", 2, Cut::Sealed),
        ("SXD\n...", 2, Cut::Pruned(Reach, 4)),
        ("S.D\nX.X\nX..", 4, Cut::Pruned(Room, 2)),
        ("...\nS.D\n...", 8, Cut::Pruned(Colours, 7)),
    ] {
        let variant = Variant { prunings: &[Distance, Parity, Reach, Room, Colours], order: Direction::ALL };
        let mut events = Vec::new();
        let (maze, budget) = (text.parse().unwrap(), Budget::unlimited());
        Textbook::new(&maze, &budget).unwrap().search(variant, steps, u64::MAX, |event| events.push(event));
        assert!(matches!(events[..], [Event::Cut(seen), Event::Back] if seen == cut), "{text}: {events:?}");
    }
}

#[test]
fn effort_bounds_a_search_that_would_not_end() {
    let (nodes, end) = search(&Maze::new(20, 20).unwrap(), &[], 301, 5000);
    assert!(matches!((nodes, end), (5000, End::OutOfEffort)));
}
