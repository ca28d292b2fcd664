//! `reach` and `shortest` on huge grids, beside their peers. Every answer is checked.
//!
//! `cargo bench --bench huge -- [reach] [queue] [pathfinding] [growth] [SHAPE...]` runs only those parts and shapes.

mod baselines;
mod shapes;

use std::fs::File;
use std::path::Path;

use mazewalk::{Answer, Maze, Reader, Solver};

use crate::baselines::Framed;
use crate::shapes::Grid;
use common::{heap, peer};

const SIDE: usize = 4096;
/// A square with a tenth of the cells.
const SMALLER_SIDE: usize = 1295;

/// The least milliseconds of some runs, and the answer.
fn fastest<T>(runs: usize, work: impl FnMut() -> T) -> (f64, T) {
    let (seconds, answer) = common::fastest(runs, work);
    (seconds * 1e3, answer)
}

fn read(path: &Path) -> Maze {
    Reader::new().read(File::open(path).unwrap()).unwrap().into_maze()
}

fn reaches(maze: &Maze) {
    assert_eq!(Solver::new().threads(1).reach(maze), Answer::Yes(()));
}

fn steps(maze: &Maze) -> usize {
    Solver::new().threads(1).shortest(maze).yes().expect("every shape has a route").steps() as usize
}

/// Milliseconds from file to answer, and for the fill alone.
fn opencv(grid: &Grid) -> Option<(f64, f64)> {
    let words = peer::run("opencv_flood.py", grid.text(), &[])?;
    let values: Vec<f64> = words.iter().map(|word| word.parse().unwrap()).collect();
    assert_eq!(values[0], 1.0, "OpenCV finds no route");
    Some((values[1] * 1e3, values[2] * 1e3))
}

fn reach(name: &str, grid: &Grid, maze: &Maze, path: &Path) {
    let (in_memory, ()) = fastest(7, || reaches(maze));
    let (whole, region) = fastest(7, || Solver::new().threads(1).reachable(maze).unwrap());
    assert!(region.contains(maze.goal()));
    std::fs::write(path, maze.to_string()).unwrap();
    let (from_file, ()) = fastest(5, || reaches(&read(path)));
    let mebibytes = heap::peak(|| reaches(&read(path)));
    print!("reach    {name:9}  from file {from_file:5.1} ms, {mebibytes:4.1} MiB of heap;");
    print!(" in memory {in_memory:4.1} ms, whole region {whole:4.1} ms;");
    match opencv(grid) {
        Some((file, fill)) => {
            println!(" OpenCV takes {:.1}x, {:.1}x and {:.1}x", file / from_file, fill / in_memory, fill / whole);
        }
        None => println!(" OpenCV {}", peer::SKIPPED),
    }
}

fn shortest(name: &str, grid: &Grid, maze: &Maze, peer: &str, runs: usize, search: fn(&Framed) -> Option<usize>) {
    let framed = Framed::new(grid);
    let (mut ours, mut theirs, mut found) = (f64::INFINITY, f64::INFINITY, 0);
    // They take turns, so that a busy moment of the machine slows both.
    for _ in 0..runs {
        let ((our_time, our_steps), (their_time, their_steps)) =
            (fastest(1, || steps(maze)), fastest(1, || search(&framed)));
        assert_eq!(their_steps, Some(our_steps * grid.side.div_ceil(maze.rows())));
        (ours, theirs, found) = (ours.min(our_time), theirs.min(their_time), our_steps);
    }
    println!("shortest {name:9}  {ours:5.1} ms for {found:7} steps; {peer} takes {:.1}x", theirs / ours);
}

fn growth(name: &str, large: &Maze, path: &Path) {
    let smaller = path.with_extension("smaller");
    std::fs::write(path, large.to_string()).unwrap();
    std::fs::write(&smaller, shapes::make(name, SMALLER_SIDE).1.to_string()).unwrap();
    // The sizes take turns, so that a busy moment of the machine slows both.
    let mut least = [[f64::INFINITY; 4]; 2];
    for _ in 0..9 {
        for (least, path) in least.iter_mut().zip([smaller.as_path(), path]) {
            let (reach, shortest) = (|| reaches(&read(path)), || assert!(steps(&read(path)) > 0));
            let ((reach_time, reach_heap), (shortest_time, shortest_heap)) =
                (fastest(1, || heap::peak(reach)), fastest(1, || heap::peak(shortest)));
            let costs = [reach_time, reach_heap, shortest_time, shortest_heap];
            least.iter_mut().zip(costs).for_each(|(least, cost)| *least = cost.min(*least));
        }
    }
    let [small, large] = least;
    let [a, b, c, d] = std::array::from_fn(|index| large[index] / small[index]);
    println!(
        "growth   {name:9}  10x the cells: reach {a:.1}x the time, {b:.1}x the heap; shortest {c:.1}x and {d:.1}x"
    );
}

fn main() {
    let chosen = |names: &[&'static str]| common::chosen(&names.iter().map(|&name| (name, name)).collect::<Vec<_>>());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.txt");
    for name in chosen(&shapes::NAMES) {
        let (grid, maze) = shapes::make(name, SIDE);
        for part in chosen(&["reach", "queue", "pathfinding", "growth"]) {
            match part {
                "reach" => reach(name, &grid, &maze, &path),
                "queue" => shortest(name, &grid, &maze, "a flat queue", 15, Framed::queue_search),
                "pathfinding" => shortest(name, &grid, &maze, "pathfinding", 2, Framed::pathfinding),
                _ => growth(name, &maze, &path),
            }
        }
    }
}
