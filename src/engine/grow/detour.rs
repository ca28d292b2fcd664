//! Long detours into the free regions that no single flip can enter.

use super::flip::Flipper;
use crate::budget::Budget;
use crate::graph::NONE;
use crate::model::Stop;

/// A detour may lose steps at first if the region that it opens has this many cells for each step given up.
const CELLS_FOR_A_STEP: u32 = 4;

/// Where a free region touches the route: the route's cell and its place along the route, and the side.
#[derive(Clone, Copy)]
struct Door {
    cell: u32,
    place: u32,
    side: usize,
}

struct Region {
    cells: u32,
    last_door: Option<Door>,
    /// The two doors that are nearest along the route.
    best: Option<[Door; 2]>,
}

impl Flipper<'_> {
    /// Leads the route through each free region, in place of the shortest stretch between two of its doors, and spreads
    /// it there. It takes linear time.
    pub fn take_detours(&mut self, target: u32, budget: &Budget) -> Result<(), Stop> {
        let graph = self.graph;
        let _scratch = budget.reserve(32 * graph.cells() as u64)?;
        let route: Vec<(u32, usize)> = self.edge_set().walk(graph, graph.start).chain([(graph.goal, 0)]).collect();
        let (mut region_of, mut regions, mut queue) = (vec![NONE; graph.cells()], Vec::new(), Vec::new());
        for (place, &(cell, _)) in (0..).zip(&route) {
            budget.check_at(place as usize)?;
            for (side, free) in graph.sides(cell).filter(|&(_, next)| self.edge_set().sides[next as usize] == 0) {
                if region_of[free as usize] == NONE {
                    let cells = self.label(free, regions.len() as u32, &mut region_of, &mut queue, budget)?;
                    if cells == 1 {
                        region_of[free as usize] = NONE;
                        continue;
                    }
                    regions.push(Region { cells, last_door: None, best: None });
                }
                let (region, door) = (&mut regions[region_of[free as usize] as usize], Door { cell, place, side });
                if let Some(last) = region.last_door.replace(door).filter(|last| last.place < place)
                    && region.best.is_none_or(|[a, b]| place - last.place < b.place - a.place)
                {
                    region.best = Some([last, door]);
                }
            }
        }

        regions.sort_by_key(|region| std::cmp::Reverse(region.cells));
        let (mut replaced, mut came_by, mut pending) =
            (vec![false; route.len()], vec![u8::MAX; graph.cells()], Vec::new());
        for (index, region) in regions.iter().enumerate() {
            budget.check_at(index * 63)?;
            let Some([from, to]) = region.best.filter(|[from, to]| to.place - from.place <= region.cells) else {
                continue;
            };
            let stretch = from.place as usize..to.place as usize;
            if replaced[stretch.clone()].contains(&true) {
                continue;
            }
            let detour = self.way_through(from, to, &region_of, &mut came_by, &mut queue, budget)?;
            let (lost, gained) = (stretch.len() as u32, detour.len() as u32);
            if (gained > lost || lost * CELLS_FOR_A_STEP <= region.cells) && self.steps() - lost + gained <= target {
                replaced[stretch.clone()].fill(true);
                for &(cell, side) in route[stretch].iter().chain(&detour) {
                    self.toggle(cell, side);
                }
                pending.extend(detour.iter().flat_map(|&(cell, _)| self.faces.beside[cell as usize]));
            }
        }
        self.verify();
        self.spread(pending, target, budget)
    }

    /// Gives the free region around `first` its number, and returns its size.
    fn label(
        &self,
        first: u32,
        number: u32,
        region_of: &mut [u32],
        queue: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<u32, Stop> {
        queue.clear();
        queue.push(first);
        region_of[first as usize] = number;
        for index in 0.. {
            budget.check_at(index)?;
            let Some(&cell) = queue.get(index) else { break };
            for (_, next) in self.graph.sides(cell) {
                if self.edge_set().sides[next as usize] == 0 && region_of[next as usize] == NONE {
                    region_of[next as usize] = number;
                    queue.push(next);
                }
            }
        }
        Ok(queue.len() as u32)
    }

    /// The links of a shortest way through a region from one of its doors to another.
    fn way_through(
        &self,
        from: Door,
        to: Door,
        region_of: &[u32],
        came_by: &mut [u8],
        queue: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<Vec<(u32, usize)>, Stop> {
        let graph = self.graph;
        let [first, last] = [from, to].map(|door| graph.next[door.cell as usize][door.side]);
        queue.clear();
        queue.push(first);
        came_by[first as usize] = from.side as u8;
        for index in 0.. {
            budget.check_at(index)?;
            if queue[index] == last {
                break;
            }
            for (side, next) in graph.sides(queue[index]) {
                if region_of[next as usize] == region_of[first as usize] && came_by[next as usize] == u8::MAX {
                    came_by[next as usize] = side as u8;
                    queue.push(next);
                }
            }
        }
        let back = |&(cell, side): &(u32, usize)| {
            let next = graph.next[cell as usize][side];
            (next != from.cell).then(|| (next, usize::from(came_by[next as usize]) ^ 1))
        };
        Ok(std::iter::successors(Some((to.cell, to.side)), back).collect())
    }
}
