//! Rooms joined by doors. Corridors are the same with rooms of one cell.

use std::ops::Range;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::error::{Cause, GenerateError};
use super::plant;
use super::site::{Layout, Site};
use crate::model::{Direction, Plane, Position, Stop, ThinWalls};

pub fn build(site: &mut Site, side: usize, loops: f64, steps: Option<usize>) -> Result<Layout, GenerateError> {
    let (rows, columns) = (spans(site.rows, side), spans(site.columns, side));
    let Some(steps) = steps else {
        let mut house = House::new(site, &rows, &columns)?;
        house.join(site, &[Position::new(0, 0)], loops)?;
        return Ok((house.open, None));
    };

    // The route goes through a chain of rooms, which grows from the fewest that could hold it until it does.
    let (rooms, corners_apart) = (rows.len() * columns.len(), rows.len() + columns.len() - 2);
    let per_room = side.min(site.rows) * side.min(site.columns) + 1;
    let (mut doors, mut reached, mut tries_with_all) = (steps.div_ceil(per_room), 0, 0);
    if steps >= site.rows + site.columns - 2 {
        doors = doors.max(corners_apart);
        doors += (doors + corners_apart) % 2;
    }
    while tries_with_all < (100_000 / (site.rows * site.columns)).clamp(1, 50) {
        doors = doors.min(rooms - 1);
        let rng = Pcg64::from_rng(&mut site.rng);
        let mut plan = Site { rows: rows.len(), columns: columns.len(), rng, budget: site.budget.clone() };
        let chain = plant::route(&mut plan, doors)?;
        let mut house = House::new(site, &rows, &columns)?;
        let route = house.walk(&mut site.rng, &chain);
        let route = plant::fit(site, route, &house.open, steps)?;
        if route.len() == steps + 1 {
            house.join(site, &chain, loops)?;
            return Ok((house.open, Some(route)));
        }
        reached = reached.max(route.len() - 1);
        tries_with_all += usize::from(doors == rooms - 1);
        doors += 2 + doors / 8 * 2;
    }
    Err(Cause::RoomsTooSmall { steps, reached }.into())
}

/// Where the rooms lie along a side of `length` cells. The last one ends at the edge.
fn spans(length: usize, side: usize) -> Vec<Range<usize>> {
    let side = side.min(length);
    let mut spans: Vec<_> = (0..length).step_by(side + 1).map(|first| first..first + side).collect();
    let last = spans.len() - 1;
    // A corridor of double width would be full of loops, so there the wall before it is doubled instead.
    spans[last] = if side == 1 && last > 0 { length - 1..length } else { spans[last].start..length };
    spans
}

/// A room is named by its position among the rooms.
struct House<'a> {
    rows: &'a [Range<usize>],
    columns: &'a [Range<usize>],
    open: Plane,
    /// The sides of the rooms that have a door.
    doors: ThinWalls,
}

impl<'a> House<'a> {
    fn new(site: &Site, rows: &'a [Range<usize>], columns: &'a [Range<usize>]) -> Result<Self, Stop> {
        let mut open = Plane::empty(site.rows, site.columns);
        for row in rows.iter().cloned().flatten() {
            site.budget.check()?;
            columns.iter().cloned().flatten().for_each(|column| open.set(Position::new(row, column), true));
        }
        Ok(Self { rows, columns, open, doors: ThinWalls::none(rows.len(), columns.len()) })
    }

    /// Opens a door on that side of `room`. Returns the cells just before it and just behind it.
    fn add_door(&mut self, rng: &mut Pcg64, room: Position, side: Direction) -> (Position, Position) {
        self.doors.set(room, side, true);
        let (rows, columns) = (self.rows[room.row].clone(), self.columns[room.column].clone());
        let before = match side {
            Direction::Up => Position::new(rows.start, rng.random_range(columns)),
            Direction::Down => Position::new(rows.end - 1, rng.random_range(columns)),
            Direction::Left => Position::new(rng.random_range(rows), columns.start),
            Direction::Right => Position::new(rng.random_range(rows), columns.end - 1),
        };
        let mut behind = before.moved(side);
        while !self.open.get(behind) {
            self.open.set(behind, true);
            behind = behind.moved(side);
        }
        (before, behind)
    }

    /// Opens doors along `chain`, and returns a way from the first cell of its first room to the last of its last.
    fn walk(&mut self, rng: &mut Pcg64, chain: &[Position]) -> Vec<Position> {
        let mut way = vec![Position::new(self.rows[chain[0].row].start, self.columns[chain[0].column].start)];
        let mut go_to = |rng: &mut Pcg64, to| way.extend(&plant::staircase(rng, way[way.len() - 1], to)[1..]);
        for pair in chain.windows(2) {
            let side = Direction::between(pair[0], pair[1]).expect("the rooms of a chain adjoin");
            let (before, behind) = self.add_door(rng, pair[0], side);
            go_to(rng, before);
            go_to(rng, behind);
        }
        let last = chain[chain.len() - 1];
        go_to(rng, Position::new(self.rows[last.row].end - 1, self.columns[last.column].end - 1));
        way
    }

    /// Joins every room to `chain` by a depth-first tree, then opens the share `loops` of the walls that are left.
    fn join(&mut self, site: &mut Site, chain: &[Position], loops: f64) -> Result<(), Stop> {
        let all = Plane::full(self.rows.len(), self.columns.len());
        let mut unjoined = all.clone();
        chain.iter().for_each(|&room| unjoined.set(room, false));
        let mut roots = chain.to_vec();
        roots.shuffle(&mut site.rng);
        let (mut trail, mut step) = (Vec::new(), 0);
        for mut room in roots {
            loop {
                site.budget.check_at(step)?;
                step += 1;
                let mut sides = Direction::ALL.into_iter().filter(|&side| unjoined.get(room.moved(side)));
                let choice = site.rng.random_range(0..sides.clone().count().max(1));
                if let Some(side) = sides.nth(choice) {
                    self.add_door(&mut site.rng, room, side);
                    room = room.moved(side);
                    unjoined.set(room, false);
                    trail.push(side);
                } else if let Some(side) = trail.pop() {
                    room = room.moved(side.opposite());
                } else {
                    break;
                }
            }
        }

        let mut closed = (self.rows.len() - 1) * (self.columns.len() - 1);
        let mut wanted = (loops * closed as f64).round() as usize;
        for (step, room) in all.positions().enumerate() {
            site.budget.check_at(step)?;
            for side in [Direction::Right, Direction::Down] {
                if wanted > 0 && all.contains(room.moved(side)) && !self.doors.get(room, side) {
                    if site.rng.random_range(0..closed) < wanted {
                        self.add_door(&mut site.rng, room, side);
                        wanted -= 1;
                    }
                    closed -= 1;
                }
            }
        }
        Ok(())
    }
}
