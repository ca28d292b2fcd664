//! Which questions a maze takes, and which of them are searches over states.

use crate::model::{Asked, Maze, MoveSet, Refusal, Stop};

/// Whose question it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Cells may be entered again, or the best walk enters none twice anyway.
    Walks,
    /// Routes that enter no cell twice.
    Routes,
}

/// Every question begins here.
pub(super) fn scope(maze: &Maze, asked: Asked) -> Result<Scope, Stop> {
    let (rules, is_least) = (maze.rules(), matches!(asked, Asked::Least | Asked::Distances));
    let takes_revisits = match asked {
        Asked::Exact | Asked::CountOfLength => true,
        Asked::Richest => rules.most_steps().is_some(),
        _ => is_least,
    };
    let refusal = match asked {
        _ if rules.moves() != MoveSet::SLIDE && maze.tiles().iter().any(|tile| tile.grip) => Refusal::GripWithoutSlides,
        Asked::Richest if !maze.has_rewards() => Refusal::NoRewards,
        Asked::Distances if rules.is_loop() => Refusal::DistancesOfLoops,
        _ if maze.has_several_ends() && !is_least => Refusal::SeveralEnds(asked),
        _ if maze.allows_revisits() && !takes_revisits => Refusal::Revisits(asked),
        // Cutting a detour out of a walk adds no step and no cost, so some least walk is a route.
        _ if maze.allows_revisits() || is_least && !rules.asks_for_cells() => return Ok(Scope::Walks),
        _ => return Ok(Scope::Routes),
    };
    Err(refusal.into())
}
