//! The checker that every route passes. It shares no code with the engines.

use super::{Direction, Maze, Plane, Proof, Reason, ReasonKind, Route};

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
        let mut entered = Plane::empty(self.rows(), self.columns());
        let mut at = self.start();
        for (index, &direction) in moves.iter().enumerate() {
            entered.set(at, true);
            let fault = match self.neighbour(at, direction) {
                _ if at == self.goal() => ReasonKind::PastGoal,
                Some(next) if entered.get(next) => ReasonKind::Revisit,
                Some(next) => {
                    at = next;
                    continue;
                }
                None if self.open().contains(at.moved(direction)) => ReasonKind::Wall,
                None => ReasonKind::Outside,
            };
            return Err(Proof::BadMove { fault, index, from: at, direction }.into());
        }
        let taken = moves.len();
        match steps {
            _ if at != self.goal() => Err(Proof::StopsShort { taken, at, goal: self.goal() }.into()),
            Some(wanted) if wanted != taken as u64 => Err(Proof::WrongLength { taken, wanted }.into()),
            _ => Ok(Route { start: self.start(), moves }),
        }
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
