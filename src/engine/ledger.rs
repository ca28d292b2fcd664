//! What is known about the weights of the routes. It is the one place where routes and refutations meet, and it asserts,
//! in release builds too, that they never contradict each other.

use std::sync::Arc;

use crate::budget::{Budget, Lease};
use crate::graph::Window;
use crate::model::{Conflict, Proof, Route, Stop};
use crate::presolve::Presolved;

/// Which routes a question is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Any,
    Exactly(u64),
    Lightest,
    Heaviest,
    /// One of each length, though it need not be kept.
    Every,
}

/// A route that an engine has found.
pub(crate) struct Found {
    pub cells: Vec<u32>,
    pub weight: u64,
    /// As the checker passed it. A route over the limit on steps has none, and serves only as a start for local search.
    pub checked: Option<Route>,
}

pub(crate) struct Ledger {
    /// It holds the weight of every route, and both its ends have their residue.
    possible: Window,
    /// The weights of any two routes differ by a multiple of this.
    pub stride: u64,
    residue: u64,
    /// Why no route is heavier.
    too_heavy: Proof,
    /// Where the weights are steps: the lengths that have a route, and those within `possible` that have none, as bits.
    found: Vec<u64>,
    refuted: Vec<u64>,
    /// It holds the weights that were found.
    seen: Window,
    lightest: Option<Arc<Found>>,
    heaviest: Option<Arc<Found>>,
    latest: Option<Arc<Found>>,
    _memory: Lease,
}

fn has(bits: &[u64], weight: u64) -> bool {
    bits.get((weight / 64) as usize).is_some_and(|word| word >> (weight % 64) & 1 == 1)
}

fn set(bits: &mut [u64], weight: u64) {
    bits.get_mut((weight / 64) as usize).into_iter().for_each(|word| *word |= 1 << (weight % 64));
}

impl Ledger {
    pub fn new(presolved: &Presolved, budget: &Budget) -> Result<Self, Stop> {
        let (instance, are_steps) = (&presolved.instance, presolved.instance.weights.are_steps());
        let (modulus, residue) = if are_steps { presolved.modulus(budget)? } else { (1, 0) };
        let words = if are_steps { instance.cells() as usize / 64 + 1 } else { 0 };
        let mut ledger = Self {
            _memory: budget.reserve(16 * u64::from(instance.cells()))?,
            possible: if are_steps { presolved.steps } else { Window { least: 0, most: instance.weights.total() } },
            stride: if modulus == 0 { 1 + u64::from(presolved.has_parity) } else { modulus },
            residue,
            too_heavy: presolved.too_long,
            found: vec![0; words],
            refuted: vec![0; words],
            seen: Window::EMPTY,
            lightest: None,
            heaviest: None,
            latest: None,
        };
        ledger.possible = ledger.rounded(ledger.possible);
        if modulus == 0 {
            ledger.refute(Window::below(residue), Proof::NoRoute);
            ledger.refute(Window::from(residue + 1), Proof::OneLength { steps: residue });
        }
        Ok(ledger)
    }

    pub fn possible(&self) -> Window {
        self.possible
    }

    pub fn lightest(&self) -> Option<&Found> {
        self.lightest.as_deref()
    }

    pub fn heaviest(&self) -> Option<&Found> {
        self.heaviest.as_deref()
    }

    /// The route at hand whose weight is nearest to that.
    pub fn nearest(&self, weight: u64) -> Option<Arc<Found>> {
        let routes = [&self.latest, &self.heaviest, &self.lightest].into_iter().flatten();
        routes.min_by_key(|route| route.weight.abs_diff(weight)).cloned()
    }

    /// The part of a window that has the routes' residue at both ends.
    fn rounded(&self, Window { least, most }: Window) -> Window {
        let above = |weight: u64| (weight % self.stride + self.stride - self.residue % self.stride) % self.stride;
        let least = least.saturating_add((self.stride - above(least)) % self.stride);
        most.checked_sub(above(most)).map_or(Window::EMPTY, |most| Window { least, most })
    }

    fn weights_in(&self, window: Window) -> impl DoubleEndedIterator<Item = u64> + use<> {
        let (Window { least, most }, stride) = (self.rounded(window.within(self.possible)), self.stride);
        (0..most.checked_sub(least).map_or(0, |span| span / stride + 1)).map(move |index| least + index * stride)
    }

    /// The lengths that are known to have a route, ascending.
    pub fn found(&self) -> impl Iterator<Item = u64> {
        self.weights_in(self.seen).filter(|&steps| has(&self.found, steps))
    }

    /// The lengths that are neither found nor refuted, ascending.
    pub fn undecided(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.weights_in(Window::ALL).filter(|&steps| self.is_undecided(steps))
    }

    /// The least length in the window that is not refuted.
    pub fn first_possible(&self, window: Window) -> Option<u64> {
        self.weights_in(window).find(|&steps| !has(&self.refuted, steps))
    }

    pub fn is_undecided(&self, steps: u64) -> bool {
        self.possible.contains(steps) && !has(&self.found, steps) && !has(&self.refuted, steps)
    }

    /// A window that holds the weights which would be news for that aim. It is empty once the aim is settled.
    pub fn wanted(&self, aim: Aim) -> Window {
        let open = match (aim, self.lightest().zip(self.heaviest())) {
            (Aim::Exactly(steps), _) if self.refutation(steps).is_some() => Window::EMPTY,
            (Aim::Exactly(steps), _) if self.nearest(steps).is_some_and(|route| route.weight == steps) => Window::EMPTY,
            (Aim::Exactly(steps), _) => Window::only(steps),
            (_, None) => Window::ALL,
            (Aim::Any, _) => Window::EMPTY,
            (Aim::Lightest, Some((lightest, _))) => Window::below(lightest.weight),
            (Aim::Heaviest, Some((_, heaviest))) => Window::from(heaviest.weight + 1),
            (Aim::Every, _) => {
                let ends = self.undecided().next().zip(self.undecided().next_back());
                ends.map_or(Window::EMPTY, |(least, most)| Window { least, most })
            }
        };
        self.rounded(open.within(self.possible))
    }

    /// Why no route has that many steps, if that is known.
    pub fn refutation(&self, steps: u64) -> Option<Proof> {
        let Window { least, most } = self.possible;
        match () {
            () if least > most => Some(Proof::Exhausted { steps }),
            () if steps < least && has(&self.found, least) => Some(Proof::TooShort { shortest: least }),
            () if steps < least => Some(Proof::Conflict(Conflict::TooFewSteps { least: least as u32 })),
            () if !(steps - least).is_multiple_of(self.stride) => {
                Some(Proof::Residue { modulus: self.stride, remainder: least % self.stride })
            }
            () if steps > most => Some(self.too_heavy),
            () => has(&self.refuted, steps).then_some(Proof::Exhausted { steps }),
        }
    }

    /// Why there is no route at all, once that is known.
    pub fn why_none(&self) -> Proof {
        if matches!(self.too_heavy, Proof::Conflict(Conflict::NoRoom { .. } | Conflict::Crossing)) {
            self.too_heavy
        } else {
            Proof::NoRoute
        }
    }

    pub(super) fn record(&mut self, route: Found) {
        let route = Arc::new(route);
        if route.checked.is_some() {
            self.note(route.weight);
            if self.lightest().is_none_or(|lightest| route.weight < lightest.weight) {
                self.lightest = Some(route.clone());
            }
            if self.heaviest().is_none_or(|heaviest| route.weight > heaviest.weight) {
                self.heaviest = Some(route.clone());
            }
        }
        self.latest = Some(route);
    }

    /// Takes in that some route has this weight.
    pub fn note(&mut self, weight: u64) {
        let is_possible = self.possible.contains(weight) && (weight - self.possible.least).is_multiple_of(self.stride);
        assert!(is_possible && !has(&self.refuted, weight), "bug in mazewalk: a route has the refuted weight {weight}");
        self.seen = self.seen.hull(Window::only(weight));
        set(&mut self.found, weight);
    }

    /// Takes in that no route has a weight in that window.
    pub fn refute(&mut self, window: Window, proof: Proof) {
        let has_route = match self.found[..] {
            [] => [&self.lightest, &self.heaviest].into_iter().flatten().any(|route| window.contains(route.weight)),
            _ => self.weights_in(window.within(self.seen)).any(|steps| has(&self.found, steps)),
        };
        assert!(!has_route, "bug in mazewalk: {window:?} is refuted, and has a route");
        let possible = &mut self.possible;
        match [possible.least, possible.most].map(|end| window.contains(end)) {
            _ if possible.is_empty() => {}
            [true, true] => (*possible, self.too_heavy) = (Window::EMPTY, proof),
            [true, false] => possible.least = window.most + 1,
            [false, true] => (possible.most, self.too_heavy) = (window.least - 1, proof),
            [false, false] if self.found.is_empty() => {}
            [false, false] => self.weights_in(window).for_each(|steps| set(&mut self.refuted, steps)),
        }
        let is_open = |&steps: &u64| !has(&self.refuted, steps);
        let ends = self.weights_in(Window::ALL).find(is_open).zip(self.weights_in(Window::ALL).rfind(is_open));
        self.possible = ends.map_or(Window::EMPTY, |(least, most)| Window { least, most });
    }
}
