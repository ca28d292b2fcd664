//! How the plugs on a cut are joined above it, and the tables that rewrite such words by their numbers.
//!
//! A word has a symbol for each plug, from the left: `(` and `)` are the two ends of a piece of route, and `*` is a
//! piece that leads to the start or the goal. Pieces cannot cross, so the brackets nest.

use super::parallel::{in_parallel, threads_for};
use crate::budget::Budget;
use crate::model::Stop;

const OPEN: u64 = 1;
const CLOSE: u64 = 2;
const LOOSE: u64 = 3;

/// Two bits a symbol, the leftmost lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Word(u64);

impl Word {
    fn get(self, at: usize) -> u64 {
        self.0 >> (2 * at) & 3
    }

    fn with(self, at: usize, symbol: u64) -> Self {
        Self(self.0 & !(3 << (2 * at)) | symbol << (2 * at))
    }

    fn inserting(self, at: usize, symbol: u64) -> Self {
        let before = self.0 & ((1 << (2 * at)) - 1);
        Self((self.0 ^ before) << 2 | symbol << (2 * at) | before)
    }

    fn without(self, at: usize) -> Self {
        Self(self.0 >> (2 * at + 2) << (2 * at) | self.0 & ((1 << (2 * at)) - 1))
    }

    /// The other end of the piece, unless that is the start or the goal.
    fn partner(self, mut at: usize) -> Option<usize> {
        let mut depth = 0;
        loop {
            depth += [0, 1, -1, 0][self.get(at) as usize];
            if depth == 0 {
                return (self.get(at) != LOOSE).then_some(at);
            }
            at = at.wrapping_add_signed(isize::signum(depth));
        }
    }

    /// Joins the plug `at` to the next one, unless that closes a loop.
    fn joining(self, at: usize) -> Option<Self> {
        let joined = match (self.partner(at), self.partner(at + 1)) {
            (Some(partner), _) if partner == at + 1 => return None,
            (Some(one), Some(other)) => self.with(one.min(other), OPEN).with(one.max(other), CLOSE),
            (Some(partner), None) | (None, Some(partner)) => self.with(partner, LOOSE),
            (None, None) => self,
        };
        Some(joined.without(at).without(at))
    }

    /// Leads the plug `at` into the start or the goal.
    fn ending(self, at: usize) -> Self {
        self.partner(at).map_or(self, |partner| self.with(partner, LOOSE)).without(at)
    }
}

/// Which words can occur, given the ends of the route that lie above the cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Language {
    /// The number of `*`. With two, the empty word is allowed as well, and stands for a finished route.
    pub loose: usize,
    /// The routes are loops. There is no `*`, and two words are empty: the finished loop, and the one not yet begun.
    pub closed: bool,
    /// Whether a `*` can stand between brackets. No piece can pass around an end on the rim of the board.
    pub nested: bool,
}

impl Language {
    /// The number of the word that a sweep begins with. It ends with word 0.
    pub fn first_word(self) -> usize {
        usize::from(self.closed)
    }

    /// The number of words with that many plugs.
    pub fn words(self, plugs: usize) -> f64 {
        if plugs < self.loose || (plugs - self.loose) % 2 == 1 {
            return if plugs == 0 && self.loose == 2 { 1.0 } else { 0.0 };
        }
        if plugs == 0 && self.closed {
            return 2.0;
        }
        let pairs = (plugs - self.loose) / 2;
        match self.nested {
            true => binomial(plugs, self.loose) * binomial(2 * pairs, pairs) / (pairs + 1) as f64,
            false => binomial(plugs + 1, pairs) * (self.loose + 1) as f64 / (plugs + 1) as f64,
        }
    }

    /// The number of states of a cut with that many places for a plug.
    pub fn states(self, places: usize) -> f64 {
        (0..=places).map(|plugs| binomial(places, plugs) * self.words(plugs)).sum()
    }

    /// At least the size of its [`Dictionary`].
    pub fn dictionary_bytes(self, places: usize) -> f64 {
        (0..=places).map(|plugs| self.words(plugs) * (16 + 16 * plugs) as f64).sum()
    }

    fn list(self, plugs: usize) -> Vec<Word> {
        let mut words = Vec::from_iter((plugs == 0 && self.closed).then_some(Word(0)));
        let mut pending = vec![(Word(0), 0, 0, if plugs == 0 && self.loose == 2 { 0 } else { self.loose })];
        while let Some((word, length, depth, loose)) = pending.pop() {
            if depth + loose > plugs - length || (plugs - length + depth + loose) % 2 == 1 {
                continue;
            }
            if length == plugs {
                words.push(word);
                continue;
            }
            pending.push((word.with(length, OPEN), length + 1, depth + 1, loose));
            if depth > 0 {
                pending.push((word.with(length, CLOSE), length + 1, depth - 1, loose));
            }
            if loose > 0 && (self.nested || depth == 0) {
                pending.push((word.with(length, LOOSE), length + 1, depth, loose - 1));
            }
        }
        words.sort_unstable();
        words
    }
}

fn binomial(of: usize, chosen: usize) -> f64 {
    (0..chosen).fold(1.0, |product, index| product * (of - index) as f64 / (index + 1) as f64)
}

/// The number of each word that a change applies to, and the number of what it becomes.
pub(super) type Rewrite = Vec<[u32; 2]>;

/// What a link between two neighbouring places does to words.
#[derive(Clone, Default)]
pub(super) struct Link {
    /// Where both places were empty: a new piece, `()`.
    pub begin: Rewrite,
    /// Where both had a plug: two pieces become one.
    pub join: Rewrite,
    /// Entry `n` of `begin` comes from word `n`, and entry `n` of `join` goes to word `n`, for every shorter word.
    /// Only the empty word can spoil that.
    pub is_aligned: bool,
    /// The word that `begin` makes is one that `join` takes, so `join` must not see the counts that `begin` adds.
    pub closes: bool,
}

impl Link {
    /// The link that begins a loop or closes it: one with no other plug beside it.
    fn closing() -> Self {
        Self { begin: vec![[1, 0]], join: vec![[0, 0]], is_aligned: false, closes: true }
    }

    fn new(short: &[Word], long: &[Word], at: usize) -> Self {
        let begin = rewrite(short, long, |word| Some(word.inserting(at, CLOSE).inserting(at, OPEN)));
        let mut join = rewrite(long, short, |word| word.joining(at));
        let mut firsts = vec![None; short.len()];
        join.retain(|&pair| *firsts[pair[1] as usize].get_or_insert(pair) != pair);
        let is_aligned = begin.len() == short.len() && firsts.iter().all(Option::is_some);
        join.splice(0..0, firsts.into_iter().flatten());
        Self { begin, join, is_aligned, closes: false }
    }
}

/// The words of a language, numbered from 0 for each length.
pub(super) struct Dictionary {
    pub language: Language,
    words: Vec<Vec<Word>>,
    links: Vec<Vec<Link>>,
}

impl Dictionary {
    pub fn new(language: Language, places: usize, budget: &Budget) -> Result<Self, Stop> {
        let words = (0..=places).map(|plugs| budget.check().map(|()| language.list(plugs)));
        let words = words.collect::<Result<Vec<_>, _>>()?;
        let mut links: Vec<Vec<Link>> = (1..places).map(|ways| vec![Link::default(); ways]).collect();
        let work = 20 * (2..).zip(&links).map(|(plugs, links)| words[plugs].len() * links.len()).sum::<usize>();
        let tasks = links.iter_mut().enumerate().rev();
        let tasks = tasks.flat_map(|(others, links)| links.iter_mut().enumerate().map(move |link| (others, link)));
        in_parallel(threads_for(work as f64, budget), tasks, budget, |(others, (at, link))| {
            *link = match others {
                0 if language.closed => Link::closing(),
                _ => Link::new(&words[others], &words[others + 2], at),
            };
            budget.check()
        })?;
        Ok(Self { language, words, links })
    }

    /// The number of words with that many plugs.
    #[inline(always)]
    pub fn words(&self, plugs: usize) -> usize {
        self.words[plugs].len()
    }

    /// The link that has `others` plugs beside its two places, `before` of them to its left.
    #[inline(always)]
    pub fn link(&self, others: usize, before: usize) -> &Link {
        &self.links[others][before]
    }

    /// Into the words of `next`: an end of the route begins a new piece, with `before` of the `plugs` to its left.
    pub fn begin_at_end(&self, next: &Self, plugs: usize, before: usize) -> Rewrite {
        rewrite(&self.words[plugs], &next.words[plugs + 1], |word| Some(word.inserting(before, LOOSE)))
    }

    /// Into the words of `next`: an end of the route takes in the plug that has `before` others to its left.
    pub fn finish_at_end(&self, next: &Self, plugs: usize, before: usize) -> Rewrite {
        rewrite(&self.words[plugs], &next.words[plugs - 1], |word| Some(word.ending(before)))
    }
}

/// A result outside the language belongs to no route, such as a finished route with a piece left over.
fn rewrite(from: &[Word], to: &[Word], change: impl Fn(Word) -> Option<Word>) -> Rewrite {
    let pair = |(source, &word)| Some([source as u32, to.binary_search(&change(word)?).ok()? as u32]);
    let mut pairs: Rewrite = from.iter().enumerate().filter_map(pair).collect();
    pairs.shrink_to_fit();
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_counts_the_listed_words() {
        for (loose, nested) in [(0, false), (0, true), (1, false), (1, true), (2, false), (2, true)] {
            let language = Language { loose, closed: loose == 0 && nested, nested };
            for plugs in 0..14 {
                assert_eq!(language.words(plugs), language.list(plugs).len() as f64, "{language:?}, {plugs}");
            }
        }
    }

    #[test]
    fn states_without_ends_are_the_motzkin_numbers() {
        let states = (0..8).map(|places| Language { loose: 0, closed: false, nested: false }.states(places) as u32);
        assert_eq!(states.collect::<Vec<_>>(), [1, 1, 2, 4, 9, 21, 51, 127]);
    }
}
