//! The memory of a set of positions, in the blocks that the [sweep](super::sweep) works on.

use std::cell::RefCell;

pub type Block = [u64; 64];

/// A set of positions.
pub struct Positions {
    words: Vec<u64>,
    /// Where the first block is. It starts a cache line, as a vector that straddles two loads slowly.
    start: usize,
}

thread_local! {
    /// The memory of earlier solves. Getting it afresh from the system takes longer than solving.
    static SPARE: RefCell<Vec<Vec<u64>>> = const { RefCell::new(Vec::new()) };
}
/// These bound what a thread keeps, at 4 MiB.
const MOST_SPARE: usize = 32;
const SPARE_WORDS: usize = (16 * 16 + 3) * 64;

impl Drop for Positions {
    fn drop(&mut self) {
        if self.words.len() <= SPARE_WORDS {
            // A thread that is ending has no list any more, and the memory is simply freed.
            let _ = SPARE.try_with(|spare| {
                let mut spare = spare.borrow_mut();
                if spare.len() < MOST_SPARE {
                    spare.push(std::mem::take(&mut self.words));
                }
            });
        }
    }
}

impl Positions {
    /// `margin` spare words at each end let a window start that far outside the blocks.
    pub fn new(tiles: usize, margin: usize) -> Self {
        const LINE_BYTES: usize = 64;
        let length = tiles * tiles * 64 + 2 * margin + LINE_BYTES / 8;
        let words = if length <= SPARE_WORDS {
            let mut words = SPARE
                .with_borrow_mut(Vec::pop)
                .unwrap_or_else(|| Vec::with_capacity(SPARE_WORDS));
            words.clear();
            words.resize(length, 0);
            words
        } else {
            vec![0; length]
        };
        Self {
            start: margin + words.as_ptr().addr().wrapping_neg() % LINE_BYTES / 8,
            words,
        }
    }

    #[inline]
    pub fn window<const N: usize>(&self, block: usize, offset: isize) -> &[u64; N] {
        self.words[(self.start + block * 64).wrapping_add_signed(offset)..]
            .first_chunk()
            .expect("within the margin")
    }

    #[inline]
    pub fn block(&self, block: usize) -> &Block {
        self.window(block, 0)
    }

    #[inline]
    pub fn block_mut(&mut self, block: usize) -> &mut Block {
        self.words[self.start + block * 64..]
            .first_chunk_mut()
            .expect("the block exists")
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.words[self.start + index]
    }
}
