//! A range of weights.

/// From `least` to `most`, both included. It is empty if `least` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub least: u64,
    pub most: u64,
}

impl Window {
    pub const ALL: Self = Self { least: 0, most: u64::MAX };
    pub const EMPTY: Self = Self { least: u64::MAX, most: 0 };

    pub fn only(weight: u64) -> Self {
        Self { least: weight, most: weight }
    }

    pub fn from(least: u64) -> Self {
        Self { least, ..Self::ALL }
    }

    pub fn below(weight: u64) -> Self {
        weight.checked_sub(1).map_or(Self::EMPTY, |most| Self { least: 0, most })
    }

    #[inline]
    pub fn contains(self, weight: u64) -> bool {
        self.least <= weight && weight <= self.most
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn within(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}
