//! Planning a route room by room.
//!
//! Where rooms are joined by doors, what counts is how many rooms a route visits, since it can fill nearly any room that
//! it passes. With each room as one node, a window spans a hundred rooms instead of three.

use super::Incumbent;
use crate::budget::{Budget, Lease};
use crate::graph::{Corridors, EdgeSet, Faces, Graph, NONE, Network};
use crate::model::Stop;

/// A plan is worth making only if it has this many times fewer nodes than the network of corridors.
const LEAST_SHRINKING: usize = 6;

/// And only if the maze is this many times as large as its largest room.
const FEWEST_ROOMS: usize = 8;

pub(crate) struct Rooms {
    /// A route over the rooms. Its steps count the cells of each room too.
    pub plan: Incumbent,
    /// The corridor that each edge of the plan is.
    doors: Vec<u32>,
    /// Each cell's room: the free squares that hang together with one of its own, or itself alone.
    room_of: Vec<u32>,
    _memory: Lease,
}

/// Each cell's room, named by its first cell.
fn label_rooms(graph: &Graph, faces: &Faces, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (mut room_of, mut stack) = (vec![NONE; graph.cells()], Vec::new());
    let mut visits = 0;
    for first in 0..graph.cells() as u32 {
        if room_of[first as usize] == NONE {
            room_of[first as usize] = first;
            stack.push(first);
        }
        while let Some(cell) = stack.pop() {
            visits += 1;
            budget.check_at(visits)?;
            let around = faces.beside[cell as usize]
                .into_iter()
                .filter(|&face| face != NONE)
                .map(|face| faces.around(face as usize));
            for (other, _) in around.filter(|links| links.len() == 4).flatten() {
                if std::mem::replace(&mut room_of[other as usize], first) == NONE {
                    stack.push(other);
                }
            }
        }
    }
    Ok(room_of)
}

/// The links by which a route leaves each room for the last time, from the start's room on. They visit no room twice.
fn last_exits(graph: &Graph, route: &EdgeSet, room_of: &[u32]) -> EdgeSet {
    let room = |cell: u32| room_of[cell as usize] as usize;
    let mut last_exit = vec![NONE; graph.cells()];
    for (cell, side) in route.walk(graph, graph.start) {
        if room(cell) != room(graph.next[cell as usize][side]) {
            last_exit[room(cell)] = 4 * cell + side as u32;
        }
    }
    let (mut exits, mut cell) = (EdgeSet::empty(graph), graph.start);
    while room(cell) != room(graph.goal) {
        let exit = last_exit[room(cell)];
        cell = exits.toggle(graph, exit / 4, exit as usize % 4);
    }
    exits
}

impl Rooms {
    /// The plan that follows a route, or `None` if the maze is not one of rooms.
    pub fn of(
        graph: &Graph,
        faces: &Faces,
        corridors: &Corridors,
        route: &EdgeSet,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let (memory, _scratch) =
            (budget.reserve(4 * graph.cells() as u64)?, budget.reserve(20 * graph.cells() as u64)?);
        let room_of = label_rooms(graph, faces, budget)?;
        let mut sizes = vec![0u32; graph.cells()];
        room_of.iter().for_each(|&room| sizes[room as usize] += 1);
        let mut rooms: Vec<u32> = corridors.cells.iter().map(|&cell| room_of[cell as usize]).collect();
        rooms.sort_unstable();
        rooms.dedup();
        let node_of = |cell: u32| rooms.partition_point(|&room| room < room_of[cell as usize]) as u32;
        let (start, goal, largest) =
            (node_of(graph.start), node_of(graph.goal), sizes.iter().copied().max().unwrap_or(0));
        if rooms.len() * LEAST_SHRINKING > corridors.cells.len()
            || largest as usize * FEWEST_ROOMS > graph.cells()
            || start == goal
        {
            return Ok(None);
        }

        let first_plan = last_exits(graph, route, &room_of);

        // A node has four edges at most, so a room keeps the doors of that plan and then as many others as it can.
        let ends_of = |door: usize| corridors.network.edges[door].map(|node| corridors.cells[node as usize]);
        let joins_two_rooms = |&door: &usize| node_of(ends_of(door)[0]) != node_of(ends_of(door)[1]);
        let mut doors: Vec<usize> = (0..corridors.corridors.len()).filter(joins_two_rooms).collect();
        doors.sort_by_key(|&door| !corridors.corridors[door].is_on(&first_plan));
        let mut degrees = vec![0; rooms.len()];
        doors.retain(|&door| {
            let ends = ends_of(door).map(|cell| node_of(cell) as usize);
            let fits = ends.iter().all(|&node| degrees[node] < 4);
            ends.into_iter().for_each(|node| degrees[node] += u8::from(fits));
            fits
        });
        let network = Network {
            places: rooms.iter().map(|&room| graph.places[room as usize]).collect(),
            edges: doors.iter().map(|&door| ends_of(door).map(node_of)).collect(),
            start,
            goal,
        };
        let half_room = |cell: u32| sizes[room_of[cell as usize] as usize] / 2;
        let steps = doors
            .iter()
            .map(|&door| corridors.corridors[door].steps + ends_of(door).map(half_room).iter().sum::<u32>());
        let plan = Incumbent::new(
            network,
            steps.collect(),
            |edge| corridors.corridors[doors[edge]].is_on(&first_plan),
            budget,
        )?;
        Ok(Some(Self { plan, doors: doors.into_iter().map(|door| door as u32).collect(), room_of, _memory: memory }))
    }

    /// The plan as a route that crosses each of its rooms by a shortest way.
    pub fn route(&self, graph: &Graph, corridors: &Corridors, budget: &Budget) -> Result<EdgeSet, Stop> {
        let _scratch = budget.reserve(10 * graph.cells() as u64)?;
        let mut route = corridors.edge_set(graph, self.plan.edges().map(|edge| self.doors[edge as usize]));
        let is_loose =
            |route: &EdgeSet, cell: u32| (route.sides[cell as usize].count_ones() % 2 == 1) != graph.is_end(cell);
        let (mut came_by, mut queue) = (vec![u8::MAX; graph.cells()], Vec::new());
        // Each room on the plan has two loose ends, or none if it is entered and left by one cell.
        for first in 0..graph.cells() as u32 {
            budget.check_at(first as usize)?;
            if !is_loose(&route, first) {
                continue;
            }
            queue.clear();
            queue.push(first);
            let mut index = 0;
            while index == 0 || !is_loose(&route, queue[index]) {
                for (side, next) in graph.sides(queue[index]) {
                    if self.room_of[next as usize] == self.room_of[first as usize]
                        && next != first
                        && came_by[next as usize] == u8::MAX
                    {
                        came_by[next as usize] = side as u8;
                        queue.push(next);
                    }
                }
                index += 1;
                budget.check_at(index)?;
            }
            let mut cell = queue[index];
            while cell != first {
                cell = route.toggle(graph, cell, usize::from(came_by[cell as usize]) ^ 1);
            }
        }
        Ok(route)
    }
}
