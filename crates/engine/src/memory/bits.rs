//! A fixed-size set of addresses.

pub(super) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set that can hold `0..=last`.
    pub fn new(last: usize) -> Bits {
        Bits(vec![0; last / 64 + 1])
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Whether it was new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        new
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        ones(&self.0)
    }
}

/// The positions of the set bits, ascending.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &(mut word))| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(index * 64 + bit)
        })
    })
}
