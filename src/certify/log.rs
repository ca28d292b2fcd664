//! The text of a claim, in the OPB format, and of a proof, in that of VeriPB 3. Both are written as they grow.

use std::fmt::{self, Write as _};
use std::fs::File;
use std::io::{self, BufWriter, Write};

use crate::budget::Budget;
use crate::model::{Stop, StopKind};

/// A letter, with a row and a column.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Variable(pub char, pub [u32; 2]);

pub(super) type Term = (Variable, i64);

/// The name of a constraint.
#[derive(Clone, Copy)]
pub(super) enum Id {
    Claimed(u64),
    /// The claim grows along with the proof, so the numbers after its own are not known. These go by labels.
    Derived(u64),
}

/// That some terms are at least a number, and that they are at most that.
pub(super) type Equation = [Id; 2];

/// A derivation by cutting planes, in reverse Polish notation. An addition costs VeriPB the size of both its sides, so
/// the summands are added in pairs, the pairs in pairs, and so on.
pub(super) struct Sum {
    text: String,
    /// For each bit of this, a sum of that many is on the stack.
    summands: u64,
}

pub(super) struct Log<'a> {
    /// The claim and the proof.
    files: [BufWriter<&'a File>; 2],
    line: String,
    claimed: u64,
    derived: u64,
    unchecked: usize,
    failure: Option<io::Error>,
    budget: &'a Budget,
}

const CLAIM: usize = 0;
const PROOF: usize = 1;

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", self.0, self.1[0], self.1[1])
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Claimed(number) => write!(f, "{number}"),
            Self::Derived(number) => write!(f, "@d{number}"),
        }
    }
}

impl Sum {
    pub fn of(first: Id) -> Self {
        Self { text: first.to_string(), summands: 1 }
    }

    /// The factor is positive.
    pub fn add(&mut self, id: Id, factor: i64) {
        _ = if factor == 1 { write!(self.text, " {id}") } else { write!(self.text, " {id} {factor} *") };
        self.summands += 1;
        (0..self.summands.trailing_zeros()).for_each(|_| self.text.push_str(" +"));
    }

    /// Leaves one constraint on the stack.
    fn total(&mut self) -> &mut String {
        (1..std::mem::replace(&mut self.summands, 1).count_ones()).for_each(|_| self.text.push_str(" +"));
        &mut self.text
    }

    pub fn plus(mut self, id: Id) -> Self {
        self.add(id, 1);
        self
    }

    pub fn times(mut self, factor: i64) -> Self {
        _ = write!(self.total(), " {factor} *");
        self
    }

    /// Raises the right side to a multiple of `modulus`, which divides every coefficient.
    pub fn round_up(&mut self, modulus: i64) {
        _ = write!(self.total(), " {modulus} d {modulus} *");
    }
}

impl<'a> Log<'a> {
    pub fn new(files: [BufWriter<&'a File>; 2], budget: &'a Budget) -> Self {
        let mut log = Self { files, line: String::new(), claimed: 0, derived: 0, unchecked: 0, failure: None, budget };
        log.write(PROOF, format_args!("pseudo-Boolean proof version 3.0\n"));
        log
    }

    /// Whether to go on. A write that has failed stops the work, and [`finish`](Self::finish) then reports it.
    pub fn check(&mut self) -> Result<(), Stop> {
        match self.unchecked {
            _ if self.failure.is_some() => Err(Stop::new(StopKind::Interrupt)),
            ..16_384 => Ok(()),
            _ => {
                self.unchecked = 0;
                self.budget.check()
            }
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.failure.map_or_else(|| self.files.iter_mut().try_for_each(Write::flush), Err)
    }

    fn write(&mut self, file: usize, text: fmt::Arguments) {
        self.line.clear();
        _ = self.line.write_fmt(text);
        self.unchecked += self.line.len();
        if self.failure.is_none() {
            self.failure = self.files[file].write_all(self.line.as_bytes()).err();
        }
    }

    fn terms(&mut self, file: usize, terms: impl IntoIterator<Item = Term>) {
        terms.into_iter().for_each(|(variable, factor)| self.write(file, format_args!("{factor:+} {variable} ")));
    }

    /// Adds to the claim that the terms are at least that.
    pub fn claim(&mut self, terms: impl IntoIterator<Item = Term>, least: i128) -> Id {
        self.terms(CLAIM, terms);
        self.write(CLAIM, format_args!(">= {least} ;\n"));
        self.claimed += 1;
        Id::Claimed(self.claimed)
    }

    pub fn claim_equal(&mut self, terms: impl IntoIterator<Item = Term>, value: i128) -> Equation {
        self.terms(CLAIM, terms);
        self.write(CLAIM, format_args!("= {value} ;\n"));
        self.claimed += 2;
        [self.claimed - 1, self.claimed].map(Id::Claimed)
    }

    fn begin(&mut self, rule: &str) -> Id {
        self.derived += 1;
        let id = Id::Derived(self.derived);
        self.write(PROOF, format_args!("{id} {rule} "));
        id
    }

    /// Derives that the terms are at least that, because unit propagation refutes the opposite.
    pub fn propagate(&mut self, terms: impl IntoIterator<Item = Term>, least: i64) -> Id {
        let id = self.begin("rup");
        self.terms(PROOF, terms);
        self.write(PROOF, format_args!(">= {least} ;\n"));
        id
    }

    /// The same for a clause, which needs no name.
    pub fn clause(&mut self, literals: impl Iterator<Item = (Variable, bool)>) {
        self.write(PROOF, format_args!("rup "));
        for (variable, value) in literals {
            self.write(PROOF, format_args!("1 {}{variable} ", if value { "" } else { "~" }));
        }
        self.write(PROOF, format_args!(">= 1 ;\n"));
    }

    pub fn sum(&mut self, mut sum: Sum) -> Id {
        let id = self.begin("pol");
        self.write(PROOF, format_args!("{} ;\n", sum.total()));
        id
    }

    /// Adds that the terms are at least that, which giving a new variable that value makes so.
    pub fn define(&mut self, terms: impl IntoIterator<Item = Term>, least: i64, (new, value): (Variable, u8)) -> Id {
        let id = self.begin("red");
        self.terms(PROOF, terms);
        self.write(PROOF, format_args!(">= {least} : {new} -> {value} ;\n"));
        id
    }

    /// Begins a proof by contradiction that the terms are at least that. Returns its name, and that of its opposite.
    pub fn suppose_not(&mut self, terms: impl IntoIterator<Item = Term>, least: i64) -> [Id; 2] {
        let id = self.begin("pbc");
        self.terms(PROOF, terms);
        self.write(PROOF, format_args!(">= {least} : subproof\n"));
        [id, self.sum(Sum { text: "-1".to_owned(), summands: 1 })]
    }

    /// Ends it, once propagation meets a contradiction.
    pub fn discharge(&mut self) {
        self.write(PROOF, format_args!("rup >= 1 ;\nqed : -1 ;\n"));
    }

    /// Ends the whole proof likewise.
    pub fn conclude(&mut self) {
        self.write(
            PROOF,
            format_args!("rup >= 1 ;\noutput NONE ;\nconclusion UNSAT : -1 ;\nend pseudo-Boolean proof ;\n"),
        );
    }
}
