//! A position on a board with parts.

use std::hash::{Hash, Hasher};

use tinyvec::ArrayVec;

use crate::board::placing::Hop;
use crate::board::terrain::{Place, Runner};
use crate::board::{MOST_CATS, MOST_CRATES, Piece};
use crate::solver::game::Side;

/// The place of a cat that is not on the board.
pub const GONE: Place = Place::MAX;

/// The places of the crates, in order. The first in the place of a pit has filled it.
pub type Crates = ArrayVec<[Place; MOST_CRATES]>;

/// With this for its crates, all code about them is compiled away.
pub type NoCrates = [Place; 0];

/// Any way to hold the places of the crates.
pub trait Arrangement: AsRef<[Place]> + Copy {}

impl<C: AsRef<[Place]> + Copy> Arrangement for C {}

/// The solvers hold millions of these, so each chooses how to hold the crates.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub struct State<C = Crates> {
    pub crates: C,
    /// A bit for each cheese that the mouse has yet to eat.
    pub cheeses: u16,
    /// Whether the gates are not as they started.
    pub turned: bool,
    pub mover: Side,
    pub cats: [Place; MOST_CATS],
    pub mouse: Place,
}

impl<C> State<C> {
    /// All but the crates in three words, which are quicker to hash and compare than ten fields.
    #[inline(always)]
    fn words(&self) -> [u64; 3] {
        let word = |parts: [u16; 4]| {
            parts
                .iter()
                .rev()
                .fold(0, |word, &part| word << 16 | u64::from(part))
        };
        let Self {
            crates: _,
            cheeses,
            turned,
            mover,
            cats: [a, b, c, d, e, f],
            mouse,
        } = *self;
        [
            word([a, b, c, d]),
            word([e, f, cheeses, mouse]),
            u64::from(turned) | (mover as u64) << 8,
        ]
    }
}

impl<C: PartialEq> PartialEq for State<C> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let ([a, b, c], [x, y, z]) = (self.words(), other.words());
        a == x && b == y && c == z && self.crates == other.crates
    }
}

impl<C: Hash> Hash for State<C> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.crates.hash(hasher);
        for word in self.words() {
            hasher.write_u64(word);
        }
    }
}

impl<C: Copy> State<C> {
    #[inline(always)]
    pub fn is_caught(self) -> bool {
        // `contains` is not inlined, which would keep a solver's state out of the registers.
        self.cats
            .iter()
            .fold(false, |is_caught, &cat| is_caught | (cat == self.mouse))
    }

    #[inline(always)]
    pub fn with_mouse(self, mouse: Place) -> Self {
        Self { mouse, ..self }
    }

    #[inline(always)]
    pub fn with_crates<D>(self, crates: D) -> State<D> {
        State {
            crates,
            cheeses: self.cheeses,
            turned: self.turned,
            mover: self.mover,
            cats: self.cats,
            mouse: self.mouse,
        }
    }

    /// The same with no cat about.
    #[inline]
    pub fn alone(self) -> Self {
        Self {
            cats: [GONE; MOST_CATS],
            mover: Side::First,
            ..self
        }
    }
}

impl<C: Arrangement> State<C> {
    #[inline(always)]
    pub fn runner(&self, piece: Piece) -> Runner<'_> {
        Runner {
            piece,
            turned: self.turned,
            crates: self.crates.as_ref(),
        }
    }

    /// With crates of its own.
    pub fn owned(self) -> State {
        self.with_crates(self.crates.as_ref().iter().copied().collect())
    }
}

/// Moves a crate among the places of all, which stay in order.
#[inline(always)]
pub fn shift(crates: &mut [Place], push: Hop<Place>) {
    let mut index = crates
        .iter()
        .position(|&place| place == push.from)
        .expect("a crate was pushed");
    while index > 0 && crates[index - 1] > push.rest {
        crates[index] = crates[index - 1];
        index -= 1;
    }
    while index + 1 < crates.len() && crates[index + 1] < push.rest {
        crates[index] = crates[index + 1];
        index += 1;
    }
    crates[index] = push.rest;
}
