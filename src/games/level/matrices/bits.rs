//! How a matrix of bits lies in memory.
//!
//! Its columns are cut into *strips* of 64, and a strip has one word for each row. A ply never mixes
//! columns, so it works through one strip at a time.

use std::ops::{Deref, DerefMut, Range};

use crate::base::grid::ones;
use crate::board::terrain::Place;
use crate::games::level::rules::LevelRules;
use crate::games::level::state::State;
use crate::solver::game::Side;

#[derive(Clone, Copy)]
pub struct Shape {
    /// The board's cells, rounded up to whole strips.
    width: usize,
    rows: usize,
}

impl Shape {
    pub fn new(area: usize, phases: usize) -> Self {
        let width = area.next_multiple_of(64);
        Self {
            width,
            rows: phases * width,
        }
    }

    pub fn strips(self) -> usize {
        self.width / 64
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn words(self) -> usize {
        self.strips() * self.rows
    }

    pub fn positions(self) -> usize {
        64 * self.words()
    }

    #[inline]
    pub fn row(self, phase: usize, place: Place) -> usize {
        phase * self.width + usize::from(place)
    }

    /// The phase and the place of a row.
    pub fn split(self, row: usize) -> (usize, Place) {
        (row / self.width, (row % self.width) as Place)
    }

    #[inline]
    pub fn word(self, strip: usize, row: usize) -> usize {
        strip * self.rows + row
    }

    /// The number of a state's bit in its mover's matrix.
    #[inline]
    pub fn position(self, rules: &LevelRules, state: State) -> usize {
        let [own, other] = match state.mover {
            Side::First => [state.mouse, state.cats[0]],
            Side::Second => [state.cats[0], state.mouse],
        };
        let other = usize::from(other);
        64 * self.word(other / 64, self.row(rules.phase(state), own)) + other % 64
    }

    /// Some places as a word for each strip.
    pub fn columns(self, places: impl Iterator<Item = Place>) -> Vec<u64> {
        let mut words = vec![0; self.strips()];
        for place in places {
            words[usize::from(place / 64)] |= 1 << (place % 64);
        }
        words
    }

    /// Adds some bits of one side's word to the other side's `changes`, where rows and columns are swapped.
    /// `record` gets the number of each bit.
    #[inline(always)]
    pub fn pass_on(
        self,
        word: usize,
        bits: u64,
        changes: &mut Changes,
        mut record: impl FnMut(usize),
    ) {
        if bits == 0 {
            return;
        }
        // As 32-bit numbers, which divide much more quickly.
        let (rows, width) = (self.rows as u32, self.width as u32);
        let (strip, row) = (word as u32 / rows, word as u32 % rows);
        let place = row % width;
        let first = self.word(place as usize / 64, (row - place + 64 * strip) as usize);
        changes.used[first / 64] |= bits;
        let block = &mut changes.words[first..first + 64];
        for column in ones(bits) {
            block[column % 64] |= 1 << (place % 64);
            record(64 * word + column);
        }
    }
}

/// A word for each strip and row.
#[derive(Clone)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn empty(shape: Shape) -> Self {
        Self(vec![0; shape.words()])
    }
}

impl Deref for Bits {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Bits {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// Words of which most are empty, with a bit for each that says whether it is.
pub struct Changes {
    words: Vec<u64>,
    used: Vec<u64>,
}

impl Changes {
    /// The count must be a multiple of 64.
    pub fn empty(words: usize) -> Self {
        Self {
            words: vec![0; words],
            used: vec![0; words / 64],
        }
    }

    pub fn is_empty(&self) -> bool {
        self.used.iter().all(|&used| used == 0)
    }

    #[inline(always)]
    pub fn add(&mut self, word: usize, bits: u64) {
        self.words[word] |= bits;
        self.used[word / 64] |= u64::from(bits != 0) << (word % 64);
    }

    pub fn add_to(&self, bits: &mut Bits) {
        for (block, &used) in self.used.iter().enumerate() {
            for word in ones(used).map(|index| 64 * block + index) {
                bits[word] |= self.words[word];
            }
        }
    }

    /// Empties some whole blocks of 64 words, and visits each word that had bits. It is numbered from the first.
    #[inline(always)]
    pub fn drain(&mut self, words: Range<usize>, mut visit: impl FnMut(usize, u64)) {
        let used = &mut self.used[words.start / 64..words.end / 64];
        let words = &mut self.words[words];
        for (block, used) in used.iter_mut().enumerate() {
            for word in ones(std::mem::take(used)).map(|index| 64 * block + index) {
                visit(word, std::mem::take(&mut words[word]));
            }
        }
    }
}
