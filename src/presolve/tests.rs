use std::collections::BTreeSet;

use super::*;
use crate::testing::rules::{random_mazes_with_rules, random_mazes_with_terrain, routes};
use crate::testing::{self, random_mazes};

#[test]
fn nothing_excludes_a_route() {
    let budget = Budget::unlimited();
    let mazes =
        random_mazes_with_rules(1, 2000).chain(random_mazes_with_terrain(1, 1000)).chain(testing::sparse_mazes(1, 100));
    for (maze, radius) in mazes.zip([None, Some(3), None, Some(6)].into_iter().cycle()) {
        let presolved = Presolved::of(&maze, Measure::Steps, radius, &budget).unwrap();
        for route in routes(&maze).into_iter().filter(|route| radius.is_none_or(|most| route.len() as u64 <= most + 1))
        {
            let (steps, Ok(presolved)) = (route.len() as u64 - 1, &presolved) else { panic!("{radius:?}\n{maze}") };
            let (modulus, residue) = presolved.modulus(&budget).unwrap();
            assert!(route.iter().all(|&at| presolved.instance.cell_at(at) != crate::graph::NONE), "{radius:?}\n{maze}");
            assert!(
                presolved.steps.contains(steps) && steps.abs_diff(residue).is_multiple_of(modulus),
                "{steps}\n{maze}"
            );
            assert!(presolved.tours(&budget).unwrap().least <= steps, "{steps}\n{maze}");
        }
    }
}

#[test]
fn without_rules_the_cells_are_those_on_routes_and_the_cut_vertices_those_on_all() {
    for maze in random_mazes(1, 1000, 1..=4) {
        let Some(Presolved { instance, blocks, .. }) = testing::presolved(&maze) else { continue };
        let routes: Vec<BTreeSet<u32>> =
            routes(&maze).iter().map(|route| route.iter().map(|&at| instance.cell_at(at)).collect()).collect();
        assert_eq!(BTreeSet::from_iter(routes.iter().flatten()).len(), instance.cells() as usize, "\n{maze}");
        assert_eq!(
            Some(BTreeSet::from_iter(blocks.cut_vertices)),
            routes.into_iter().reduce(|a, b| &a & &b),
            "\n{maze}"
        );
    }
}

#[test]
fn the_bounds_are_tight_where_they_should_be() {
    let of = |text: &str| {
        let presolved = testing::presolved(&text.parse().unwrap()).unwrap();
        (presolved.steps.most, presolved.modulus(&Budget::unlimited()).unwrap().0)
    };
    assert_eq!(of("S...\n....\n....\n...D"), (14, 2));
    assert_eq!(
        ["S....\n.X.X.\n.....\n.X.X.\n....D", "S..\n.X.\n..D", "S.D\n.X.\n.X.\n..."].map(|text| of(text).1),
        [4, 0, 6]
    );
}
