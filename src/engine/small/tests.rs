use super::*;
use crate::model::{Maze, Plane, Position};
use crate::testing::{self, random_mazes};

fn assert_like_brute_force(maze: &Maze) {
    let (board, lengths) = (Board::of(maze).unwrap(), testing::lengths(maze));
    for steps in 0..=(maze.rows() * maze.columns()) as u64 + 1 {
        let found = exact(&board, steps, &mut Layers::new(), &mut || Ok(())).unwrap();
        assert_eq!(found.is_ok(), lengths.contains(&steps), "{steps} steps: {found:?}\n{maze}");
        if let Ok(route) = found {
            assert!(board.accepts(route, steps));
            maze.check(board.moves(route), Some(steps)).unwrap();
        }
    }
}

#[test]
fn every_maze_up_to_3x4_for_every_length() {
    for (rows, columns) in (1..=4).flat_map(|rows| (1..=4).map(move |columns| (rows, columns))) {
        for pattern in (0..1u64 << (rows * columns)).filter(|_| rows * columns <= 12) {
            let open = Plane::from_fn(rows, columns, |at| pattern >> (at.row * columns + at.column) & 1 == 1);
            for (start, goal) in open.positions().flat_map(|start| open.positions().map(move |goal| (start, goal))) {
                assert_like_brute_force(&Maze::from_planes(open.clone(), None, start, goal).unwrap());
            }
        }
    }
}

#[test]
fn random_mazes_with_and_without_thin_walls() {
    random_mazes(1, 3000, 2..=5).chain(random_mazes(2, 20, 5..=6)).for_each(|maze| assert_like_brute_force(&maze));
    let mut rng = testing::rng(3);
    for thin in [0.0, 0.15].repeat(100) {
        assert_like_brute_force(&testing::random_maze(&mut rng, 8, 8, 0.4 - thin, thin));
    }
}

#[test]
fn the_search_alone_is_complete() {
    for maze in random_mazes(4, 600, 3..=5).filter(|maze| maze.start() != maze.goal()) {
        let (board, lengths) = (Board::of(&maze).unwrap(), testing::lengths(&maze));
        let Some(&shortest) = lengths.first() else { continue };
        for steps in (2 - shortest % 2..26).step_by(2) {
            let found = search::route(board, Links::default(), steps as u32, &mut Layers::new(), &mut || Ok(()));
            assert_eq!(found.unwrap().map(|route| board.accepts(route, steps)), lengths.get(&steps).map(|_| true));
        }
    }
}

#[test]
fn the_block_is_the_cells_on_routes_and_the_bounds_hold() {
    for maze in random_mazes(5, 2000, 2..=5).filter(|maze| maze.start() != maze.goal()) {
        let (mut on_routes, mut longest) = (0, 0);
        testing::for_each_route(&maze, |cells| {
            on_routes |= cells.iter().map(|&Position { row, column }| 1 << (8 * row + column)).sum::<u64>();
            longest = longest.max(cells.len() as u32 - 1);
        });
        if longest > 0 {
            let mut board = Board::of(&maze).unwrap();
            board.keep(board.links.flood(board.start));
            board.keep_block();
            assert_eq!(board.open, on_routes, "\n{maze}");
            assert!(board.colour_bound() >= longest);
            assert!(board.enlarge(&mut Links::default(), longest, &mut Layers::new()));
        }
    }
}
