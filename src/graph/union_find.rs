//! Disjoint sets of numbers, with path halving.

pub(crate) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The number that names the member's set.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Joins two sets under the name of the second.
    #[inline]
    pub fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a as usize] = b;
    }

    /// Makes a member a set of its own. The same must be done for all of its set.
    #[inline]
    pub fn detach(&mut self, member: u32) {
        self.0[member as usize] = member;
    }
}
