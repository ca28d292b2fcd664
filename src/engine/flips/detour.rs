//! Long detours into the free regions that no single flip can enter.

use super::flip::Flipper;
use crate::budget::Budget;
use crate::graph::{Distances, NONE};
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
        let (instance, cells) = (self.instance, self.instance.cells() as usize);
        let _scratch = budget.reserve(16 * cells as u64)?;
        let (route, mut search) = (self.route(self.edge_set()), Distances::new(cells, budget)?);
        let (mut region_of, mut regions, mut last_required) = (vec![NONE; cells], Vec::new(), 0);
        let is_free = |cell: u32| self.edge_set().sides[cell as usize] == 0;
        for (place, &cell) in (0..).zip(&route) {
            budget.check_at(place as usize)?;
            for (side, free) in instance.sides(cell).filter(|&(_, next)| is_free(next)) {
                if region_of[free as usize] == NONE {
                    if !instance.neighbours(free).any(is_free) {
                        continue;
                    }
                    let onward =
                        |cell, _| instance.neighbours(cell).filter(|&next| is_free(next)).map(|next| (next, 1));
                    search.search([free], NONE, onward, budget)?;
                    search.reached.iter().for_each(|&cell| region_of[cell as usize] = regions.len() as u32);
                    regions.push(Region { cells: search.reached.len() as u32, last_door: None, best: None });
                }
                let (region, door) = (&mut regions[region_of[free as usize] as usize], Door { cell, place, side });
                if let Some(last) =
                    region.last_door.replace(door).filter(|last| (last_required..place).contains(&last.place))
                    && region.best.is_none_or(|[a, b]| place - last.place < b.place - a.place)
                {
                    region.best = Some([last, door]);
                }
            }
            last_required = if instance.is_required(cell) { place } else { last_required };
        }

        regions.sort_by_key(|region| std::cmp::Reverse(region.cells));
        let (mut replaced, mut pending) = (vec![false; route.len()], Vec::new());
        for (index, region) in regions.iter().enumerate() {
            budget.check_at(index * 63)?;
            let Some([from, to]) = region.best.filter(|[from, to]| to.place - from.place <= region.cells) else {
                continue;
            };
            let stretch = from.place as usize..to.place as usize;
            if replaced[stretch.clone()].contains(&true) {
                continue;
            }
            let [first, last] = [from, to].map(|door| instance.beyond(door.cell, door.side));
            let is_inside = |&cell: &u32| region_of[cell as usize] == region_of[first as usize];
            search.search(
                [first],
                last,
                |cell, _| instance.neighbours(cell).filter(is_inside).map(|next| (next, 1)),
                budget,
            )?;
            let detour: Vec<u32> = [to.cell].into_iter().chain(search.way_back(last)).chain([from.cell]).collect();
            let (lost, gained) = (stretch.len() as u32, detour.len() as u32 - 1);
            if (gained > lost || lost * CELLS_FOR_A_STEP <= region.cells) && self.steps() - lost + gained <= target {
                replaced[stretch.clone()].fill(true);
                for &[cell, next] in route[stretch.start..=stretch.end].array_windows().chain(detour.array_windows()) {
                    self.toggle(cell, instance.side_to(cell, next));
                }
                pending.extend(detour.iter().flat_map(|&cell| self.faces.beside[cell as usize]));
            }
        }
        // That asserts that the links are a route again.
        self.route(self.edge_set());
        self.note_length();
        self.spread(pending, target, budget)
    }
}
