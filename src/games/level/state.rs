//! A position on a board with parts.

use crate::board::MOST_CATS;
use crate::board::terrain::Place;
use crate::solver::game::Side;

/// The place of a cat that is not on the board.
pub const GONE: Place = (1 << 15) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    /// A bit for each cheese that the mouse has yet to eat. With none left, it has won.
    pub cheeses: u16,
    /// Whether the gates are not as they started.
    pub turned: bool,
    pub mover: Side,
    pub cats: [Place; MOST_CATS],
    pub mouse: Place,
}

impl State {
    #[inline(always)]
    pub fn is_caught(self) -> bool {
        // `contains` is not inlined, which would keep a solver's state out of the registers.
        self.cats
            .iter()
            .fold(false, |is_caught, &cat| is_caught | (cat == self.mouse))
    }

    #[inline]
    pub fn with_mouse(self, mouse: Place) -> Self {
        Self { mouse, ..self }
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
