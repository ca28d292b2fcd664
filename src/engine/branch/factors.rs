//! A sparse basis as triangular factors, with Forrest and Tomlin's update for a replaced column.

use crate::graph::NONE;

/// An index and the number there.
pub(super) type Entry = (u32, f64);

/// Anything smaller is rounding noise.
pub(super) const NOISE: f64 = 1e-11;

/// A pivot is at least this share of the largest number in its column.
const STABLE: f64 = 0.1;

/// A list of matrices that differ from the identity in one row or column.
#[derive(Default)]
struct Etas {
    /// That row or column, and where its entries begin and end.
    heads: Vec<(u32, u32, u32)>,
    entries: Vec<Entry>,
}

impl Etas {
    fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
    }

    /// Makes an eta of the entries pushed since the last one.
    fn close(&mut self, pivot: usize) {
        let first = self.heads.last().map_or(0, |head| head.2);
        if self.entries.len() as u32 > first {
            self.heads.push((pivot as u32, first, self.entries.len() as u32));
        }
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &[Entry])> {
        self.heads.iter().map(|&(pivot, first, end)| (pivot as usize, &self.entries[first as usize..end as usize]))
    }
}

#[inline(always)]
fn scatter(vector: &mut [f64], entries: &[Entry], times: f64) {
    if times != 0.0 {
        entries.iter().for_each(|&(index, number)| vector[index as usize] -= number * times);
    }
}

#[inline(always)]
fn dot(vector: &[f64], entries: &[Entry]) -> f64 {
    entries.iter().map(|&(index, number)| vector[index as usize] * number).sum()
}

fn take_entry(entries: &mut Vec<Entry>, index: usize) -> f64 {
    let place = entries.iter().position(|entry| entry.0 as usize == index).expect("rows and columns agree");
    entries.swap_remove(place).1
}

/// A column of the basis is numbered like the row that it pivots on.
#[derive(Default)]
pub(super) struct Factors {
    lower: Etas,
    updates: Etas,
    /// The upper factor without its diagonal, both ways.
    rows: Vec<Vec<Entry>>,
    columns: Vec<Vec<Entry>>,
    diagonal: Vec<f64>,
    /// The order in which the upper factor is triangular.
    order: Vec<u32>,
    /// What the last [`row`](Self::row) and [`column`](Self::column) left for [`replace`](Self::replace).
    leaving: Vec<Entry>,
    entering: Vec<Entry>,
    /// Scratch: the rows that still have an entry in each column.
    holders: Vec<Vec<u32>>,
}

impl Factors {
    /// Factorises by Markowitz's rule, and returns each column's pivot row, or `None` if the matrix is singular.
    pub fn reset<'a>(&mut self, columns: impl ExactSizeIterator<Item = &'a [Entry]>) -> Option<Vec<u32>> {
        let size = columns.len();
        self.clear(size);
        for (column, entries) in columns.enumerate() {
            for &(row, number) in entries {
                self.rows[row as usize].push((column as u32, number));
                self.holders[column].push(row);
            }
        }
        let mut queue = Shortest::default();
        (0..size).for_each(|column| queue.push(column as u32, self.holders[column].len()));
        let mut lone_rows: Vec<u32> = (0..size as u32).filter(|&row| self.rows[row as usize].len() == 1).collect();
        let (mut pivot_rows, mut place) = (vec![NONE; size], vec![NONE; size]);
        while self.order.len() < size {
            let is_lone = |row: &u32| self.diagonal[*row as usize] == 0.0 && self.rows[*row as usize].len() == 1;
            let (row, column) = match std::iter::from_fn(|| lone_rows.pop()).find(is_lone) {
                Some(row) => (row as usize, self.rows[row as usize][0].0 as usize),
                None => {
                    let column = queue.pop(|column| self.holders[column].len())?;
                    (self.best_row(column)?, column)
                }
            };
            pivot_rows[column] = row as u32;
            self.eliminate(row, column, &mut place, &mut lone_rows);
            self.rows[row].iter().for_each(|&(column, _)| queue.push(column, self.holders[column as usize].len()));
        }
        for (row, entries) in (0..).zip(&mut self.rows) {
            for (column, number) in entries {
                *column = pivot_rows[*column as usize];
                self.columns[*column as usize].push((row, *number));
            }
        }
        Some(pivot_rows)
    }

    fn clear(&mut self, size: usize) {
        for lists in [&mut self.rows, &mut self.columns] {
            lists.resize_with(size, Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }
        self.holders.resize_with(size, Vec::new);
        self.holders.iter_mut().for_each(Vec::clear);
        self.diagonal.clear();
        self.diagonal.resize(size, 0.0);
        self.order.clear();
        self.lower.clear();
        self.updates.clear();
    }

    /// The shortest row with a stable pivot in that column.
    fn best_row(&self, column: usize) -> Option<usize> {
        if let [only] = self.holders[column][..] {
            return Some(only as usize);
        }
        let rows = self.holders[column].iter().map(|&row| row as usize);
        let size = |row: usize| self.rows[row].iter().find(|e| e.0 as usize == column).map_or(0.0, |e| e.1.abs());
        let largest = rows.clone().map(size).fold(1e-7, f64::max);
        rows.filter(|&row| size(row) >= STABLE * largest).min_by_key(|&row| self.rows[row].len())
    }

    /// `place` is scratch, all [`NONE`].
    fn eliminate(&mut self, row: usize, column: usize, place: &mut [u32], lone_rows: &mut Vec<u32>) {
        let mut pivot_row = std::mem::take(&mut self.rows[row]);
        let pivot = take_entry(&mut pivot_row, column);
        pivot_row.iter().for_each(|&(other, _)| self.holders[other as usize].retain(|&holder| holder as usize != row));
        while let Some(holder) = self.holders[column].pop() {
            if holder as usize == row {
                continue;
            }
            let entries = &mut self.rows[holder as usize];
            let times = take_entry(entries, column) / pivot;
            self.lower.entries.push((holder, times));
            if !pivot_row.is_empty() {
                (0..).zip(entries.iter()).for_each(|(index, entry)| place[entry.0 as usize] = index);
                for &(other, number) in &pivot_row {
                    if let Some(entry) = entries.get_mut(place[other as usize] as usize) {
                        entry.1 -= times * number;
                    } else {
                        entries.push((other, -times * number));
                        self.holders[other as usize].push(holder);
                    }
                }
                entries.retain(|&(other, number)| {
                    place[other as usize] = NONE;
                    if number.abs() <= NOISE {
                        self.holders[other as usize].retain(|&row| row != holder);
                    }
                    number.abs() > NOISE
                });
            }
            lone_rows.extend((entries.len() == 1).then_some(holder));
        }
        self.lower.close(row);
        self.order.push(row as u32);
        (self.rows[row], self.diagonal[row]) = (pivot_row, pivot);
    }

    fn through_lower(&self, vector: &mut [f64]) {
        self.lower.iter().for_each(|(pivot, entries)| scatter(vector, entries, vector[pivot]));
        self.updates.iter().for_each(|(pivot, entries)| vector[pivot] -= dot(vector, entries));
    }

    /// One triangular solve. It leaves the vector zero, and gives each entry of the result to `found`.
    #[inline(always)]
    fn through_upper<'a>(
        &self,
        order: impl Iterator<Item = &'a u32>,
        lists: &[Vec<Entry>],
        vector: &mut [f64],
        mut found: impl FnMut(u32, f64),
    ) {
        for &index in order {
            if vector[index as usize] != 0.0 {
                let number = std::mem::take(&mut vector[index as usize]);
                if number.abs() > NOISE {
                    let number = number / self.diagonal[index as usize];
                    scatter(vector, &lists[index as usize], number);
                    found(index, number);
                }
            }
        }
    }

    /// Solves `basis * result = vector`, and leaves the vector zero.
    pub fn solve(&self, vector: &mut [f64], found: impl FnMut(u32, f64)) {
        self.through_lower(vector);
        self.through_upper(self.order.iter().rev(), &self.columns, vector, found);
    }

    /// [`solve`](Self::solve) for a column that may come into the basis.
    pub fn column(&mut self, vector: &mut [f64], result: &mut Vec<Entry>) {
        self.through_lower(vector);
        gather(vector, &mut self.entering);
        result.clear();
        self.through_upper(self.order.iter().rev(), &self.columns, vector, |index, number| {
            result.push((index, number))
        });
    }

    /// Solves `result * basis = vector` in place. With a unit vector, that is the row of a column that may leave.
    pub fn row(&mut self, vector: &mut [f64]) {
        let mut leaving = std::mem::take(&mut self.leaving);
        leaving.clear();
        self.through_upper(self.order.iter(), &self.rows, vector, |index, number| leaving.push((index, number)));
        leaving.iter().for_each(|&(index, number)| vector[index as usize] = number);
        self.leaving = leaving;
        self.updates.iter().rev().for_each(|(pivot, entries)| scatter(vector, entries, vector[pivot]));
        self.lower.iter().rev().for_each(|(pivot, entries)| vector[pivot] -= dot(vector, entries));
    }

    /// Puts the last [`column`](Self::column) in the place whose [`row`](Self::row) was last asked for. They meet in `pivot`.
    pub fn replace(&mut self, place: usize, pivot: f64) {
        let old = self.diagonal[place];
        let others = self.leaving.iter().filter(|entry| entry.0 as usize != place);
        self.updates.entries.extend(others.map(|&(index, number)| (index, -number * old)));
        self.updates.close(place);
        for (column, _) in self.rows[place].drain(..) {
            take_entry(&mut self.columns[column as usize], place);
        }
        for (row, _) in self.columns[place].drain(..) {
            take_entry(&mut self.rows[row as usize], place);
        }
        for &(row, number) in self.entering.iter().filter(|entry| entry.0 as usize != place) {
            self.columns[place].push((row, number));
            self.rows[row as usize].push((place as u32, number));
        }
        self.diagonal[place] = old * pivot;
        let at = self.order.iter().position(|&index| index as usize == place).expect("the order has every place");
        self.order[at..].rotate_left(1);
    }
}

/// The entries of a vector that are more than noise.
pub(super) fn gather(vector: &[f64], entries: &mut Vec<Entry>) {
    entries.clear();
    for (first, chunk) in (0..).step_by(8).zip(vector.chunks(8)) {
        if chunk.iter().fold(0, |bits, number| bits | number.to_bits()) != 0 {
            entries.extend((first..).zip(chunk.iter().copied()).filter(|entry| entry.1.abs() > NOISE));
        }
    }
}

/// Columns by their number of entries. A column is pushed again whenever that changes, and stale copies are skipped.
#[derive(Default)]
struct Shortest {
    by_length: Vec<Vec<u32>>,
    least: usize,
}

impl Shortest {
    fn push(&mut self, column: u32, length: usize) {
        if self.by_length.len() <= length {
            self.by_length.resize_with(length + 1, Vec::new);
        }
        self.by_length[length].push(column);
        self.least = self.least.min(length);
    }

    fn pop(&mut self, length_of: impl Fn(usize) -> usize) -> Option<usize> {
        loop {
            match self.by_length.get_mut(self.least)?.pop() {
                Some(column) if self.least > 0 && length_of(column as usize) == self.least => {
                    return Some(column as usize);
                }
                Some(_) => {}
                None => self.least += 1,
            }
        }
    }
}
