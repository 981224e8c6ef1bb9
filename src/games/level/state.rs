//! A position on a board with parts.

use crate::board::MOST_CATS;
use crate::board::terrain::Place;
use crate::solver::game::Side;
use crate::solver::rules::{Key, Packed};

const PLACE_BITS: usize = 13;

/// The place of a cat that is not on the board.
pub const GONE: Place = (1 << PLACE_BITS) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub mouse: Place,
    pub cats: [Place; MOST_CATS],
    /// A bit for each cheese that the mouse has yet to eat. With none left, it has won.
    pub cheeses: u16,
    pub gates_open: bool,
    pub mover: Side,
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

/// The low word has the mouse and three cats, and the high word the other cats, the cheeses and the flags.
///
/// That leaves 19 bits free. A thing that is pushed would take a place as a cat does, so it could have one
/// of those or the place of any cat that the board lacks.
impl Packed for State {
    #[inline(always)]
    fn pack(self) -> Key {
        let join = |places: &[Place]| {
            places
                .iter()
                .rfold(0, |bits, &place| bits << PLACE_BITS | u64::from(place))
        };
        let low = join(&self.cats[..3]) << PLACE_BITS | u64::from(self.mouse);
        let flags =
            (self.mover as u64) << 17 | u64::from(self.gates_open) << 16 | u64::from(self.cheeses);
        let high = flags << (3 * PLACE_BITS) | join(&self.cats[3..]);
        Key::from(high) << 64 | Key::from(low)
    }

    #[inline(always)]
    fn unpack(bits: Key) -> Self {
        let (low, high) = (bits as u64, (bits >> 64) as u64);
        let place = |word: u64, index: usize| (word >> (PLACE_BITS * index)) as Place & GONE;
        let flags = high >> (3 * PLACE_BITS);
        Self {
            mouse: place(low, 0),
            cats: std::array::from_fn(|cat| {
                if cat < 3 {
                    place(low, cat + 1)
                } else {
                    place(high, cat - 3)
                }
            }),
            cheeses: flags as u16,
            gates_open: flags >> 16 & 1 == 1,
            mover: Side::after((flags >> 17) as u32),
        }
    }
}
