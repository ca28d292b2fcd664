//! A sequence in which any stretch can be reversed in about the square root of its length: a two-level list.

/// Sequences up to this long are one piece.
const LEAST_PIECE: usize = 256;

/// The nodes lie in an array that is cut into pieces, and the sequence is those pieces in some order, each forwards or
/// backwards. When there are too many pieces, the array is written afresh.
pub(super) struct Order {
    nodes: Vec<u32>,
    /// For each node, its index in the array.
    indices: Vec<u32>,
    /// For each index, its piece.
    owners: Vec<u32>,
    pieces: Vec<Piece>,
    sequence: Vec<u32>,
    most_pieces: usize,
}

#[derive(Clone, Copy)]
struct Piece {
    first: u32,
    last: u32,
    is_reversed: bool,
    rank: u32,
}

impl Order {
    /// `nodes` are the numbers from 0, in any order.
    pub fn new(nodes: Vec<u32>) -> Self {
        let (count, mut indices) = (nodes.len(), vec![0; nodes.len()]);
        nodes.iter().zip(0..).for_each(|(&node, index)| indices[node as usize] = index);
        let size = (3 * count.isqrt()).max(LEAST_PIECE);
        let piece = |(first, rank): (usize, u32)| Piece {
            first: first as u32,
            last: (first + size).min(count) as u32 - 1,
            is_reversed: false,
            rank,
        };
        let pieces: Vec<Piece> = (0..count).step_by(size).zip(0..).map(piece).collect();
        let owners = pieces.iter().flat_map(|piece| (piece.first..=piece.last).map(|_| piece.rank)).collect();
        let (sequence, most_pieces) = ((0..pieces.len() as u32).collect(), pieces.len() + 2 * count.isqrt());
        Self { nodes, indices, owners, pieces, sequence, most_pieces }
    }

    pub fn to_vec(&self) -> Vec<u32> {
        let mut nodes = Vec::with_capacity(self.nodes.len());
        for piece in self.sequence.iter().map(|&piece| self.pieces[piece as usize]) {
            let own = &self.nodes[piece.first as usize..=piece.last as usize];
            if piece.is_reversed { nodes.extend(own.iter().rev()) } else { nodes.extend(own) }
        }
        nodes
    }

    fn locate(&self, node: u32) -> (u32, Piece) {
        let index = self.indices[node as usize];
        (index, self.pieces[self.owners[index as usize] as usize])
    }

    /// A number that grows along the sequence.
    pub fn rank(&self, node: u32) -> u64 {
        let (index, piece) = self.locate(node);
        u64::from(piece.rank) << 32 | u64::from(if piece.is_reversed { !index } else { index })
    }

    /// The node after that one, or else before it. There must be one.
    pub fn beside(&self, node: u32, is_after: bool) -> u32 {
        let (index, piece) = self.locate(node);
        let index = match is_after != piece.is_reversed {
            true if index < piece.last => index + 1,
            false if index > piece.first => index - 1,
            _ => {
                let rank = if is_after { piece.rank + 1 } else { piece.rank - 1 };
                let next = self.pieces[self.sequence[rank as usize] as usize];
                if is_after != next.is_reversed { next.first } else { next.last }
            }
        };
        self.nodes[index as usize]
    }

    /// Reverses the stretch from `first` to `last`, which does not come before it.
    pub fn reverse(&mut self, first: u32, last: u32) {
        if self.pieces.len() > self.most_pieces {
            *self = Self::new(self.to_vec());
        }
        let [one, other] = [first, last].map(|node| self.indices[node as usize] as usize);
        if self.owners[one] == self.owners[other] {
            let stretch = one.min(other)..one.max(other) + 1;
            self.nodes[stretch.clone()].reverse();
            return stretch.for_each(|index| self.indices[self.nodes[index] as usize] = index as u32);
        }
        self.cut(first, false);
        self.cut(last, true);
        let ranks = self.locate(first).1.rank as usize..self.locate(last).1.rank as usize + 1;
        self.sequence[ranks.clone()].reverse();
        for rank in ranks {
            let piece = &mut self.pieces[self.sequence[rank] as usize];
            (piece.rank, piece.is_reversed) = (rank as u32, !piece.is_reversed);
        }
    }

    /// Makes a piece end after that node, or else begin with it.
    fn cut(&mut self, node: u32, is_after: bool) {
        let (index, piece) = self.locate(node);
        let upper_first = index + u32::from(is_after != piece.is_reversed);
        if upper_first == piece.first || upper_first > piece.last {
            return;
        }
        let [lower, upper] = [Piece { last: upper_first - 1, ..piece }, Piece { first: upper_first, ..piece }];
        let is_upper_new = piece.last - upper_first < upper_first - piece.first;
        let (kept, new, number) =
            if is_upper_new { (lower, upper, self.pieces.len()) } else { (upper, lower, self.pieces.len()) };
        self.pieces[self.owners[index as usize] as usize] = kept;
        self.pieces.push(new);
        self.owners[new.first as usize..=new.last as usize].fill(number as u32);
        self.sequence.insert(piece.rank as usize + usize::from(is_upper_new != piece.is_reversed), number as u32);
        for rank in piece.rank as usize..self.sequence.len() {
            self.pieces[self.sequence[rank] as usize].rank = rank as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn reversals_do_what_they_do_to_a_slice() {
        let (mut rng, mut plain) = (crate::testing::rng(1), Vec::from_iter(0..900));
        let mut order = Order::new(plain.clone());
        for _ in 0..500 {
            let first = rng.random_range(1..899);
            let last = rng.random_range(first..899);
            order.reverse(plain[first], plain[last]);
            plain[first..=last].reverse();
            assert_eq!(order.to_vec(), plain);
            assert_eq!([false, true].map(|after| order.beside(plain[last], after)), [plain[last - 1], plain[last + 1]]);
            assert!(plain.is_sorted_by_key(|&node| order.rank(node)));
        }
    }
}
