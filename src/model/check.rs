//! The checker that every route passes. It shares no code with the engines.

use super::{Direction, Maze, Position, Proof, Reason, ReasonKind, Route};

impl Maze {
    /// Follows `moves` from the start and returns them as a route, or says what is wrong with the first bad one.
    /// With `steps`, the route must also be of that length.
    ///
    /// ```
    /// use mazewalk::{Direction::*, Maze};
    ///
    /// let maze: Maze = "SX\n.D".parse()?;
    /// assert_eq!(maze.check([Down, Right], None).unwrap().to_string(), "DR");
    /// assert_eq!(maze.check([Right, Down], None).unwrap_err().bad_move(), Some(0));
    /// # Ok::<(), mazewalk::ReadError>(())
    /// ```
    pub fn check(&self, moves: impl IntoIterator<Item = Direction>, steps: Option<u64>) -> Result<Route, Reason> {
        let moves: Vec<Direction> = moves.into_iter().collect();
        let (good, at) = self.follow(&moves);
        if let Some(&direction) = moves.get(good) {
            let fault = match self.neighbour(at, direction) {
                _ if at == self.goal() => ReasonKind::PastGoal,
                Some(_) => ReasonKind::Revisit,
                None if self.open().contains(at.moved(direction)) => ReasonKind::Wall,
                None => ReasonKind::Outside,
            };
            return Err(Proof::BadMove { fault, index: good, from: at, direction }.into());
        }
        let taken = moves.len();
        match steps {
            _ if at != self.goal() => Err(Proof::StopsShort { taken, at, goal: self.goal() }.into()),
            Some(wanted) if wanted != taken as u64 => Err(Proof::WrongLength { taken, wanted }.into()),
            _ => Ok(Route { start: self.start(), moves }),
        }
    }

    /// How many of the moves are good before the first bad one, and where those end.
    fn follow(&self, moves: &[Direction]) -> (usize, Position) {
        // Tables, since a branch on the direction would be mispredicted at every turn.
        const DOWN: [isize; 4] = [-1, 1, 0, 0];
        const ACROSS: [isize; 4] = [0, 0, -1, 1];
        let (mut unentered, mut at, goal) = (self.open().staggered(), self.start(), self.goal());
        let thin = self.thin_walls().map(|thin| [&thin.south, &thin.east]);
        unentered.set(at, false);
        for (index, &direction) in moves.iter().enumerate() {
            let way = direction as usize;
            let next = Position::new(at.row.wrapping_add_signed(DOWN[way]), at.column.wrapping_add_signed(ACROSS[way]));
            let first_of_both = Position::new(at.row.min(next.row), at.column.min(next.column));
            if at == goal || !unentered.take(next) || thin.is_some_and(|thin| thin[way / 2].get(first_of_both)) {
                return (index, at);
            }
            at = next;
        }
        (moves.len(), at)
    }

    /// An engine's moves as a route.
    ///
    /// # Panics
    ///
    /// If they are none. That is a bug in the engine, and stopping is better than answering wrongly.
    pub(crate) fn certified(&self, moves: impl IntoIterator<Item = Direction>, steps: Option<u64>) -> Route {
        self.check(moves, steps).unwrap_or_else(|fault| panic!("bug in mazewalk: an engine's route is bad: {fault}"))
    }
}
