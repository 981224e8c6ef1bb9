//! Where the pieces of a position stand, and the paths that a move takes them along. With these,
//! pictures, playback and the page need no rules.

use tinyvec::ArrayVec;

use super::{Board, MOST_CATS, Piece};
use crate::base::grid::{Cell, ones};
use crate::board::MOST_CRATES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    pub mouse: Option<Cell>,
    /// `None` for a cat that has been driven off, or that the puzzle lacks.
    pub cats: [Option<Cell>; MOST_CATS],
    /// A bit for each cheese that has been eaten, in reading order.
    pub eaten: u16,
    /// Whether the gates are not as they started.
    pub turned: bool,
    /// In reading order. None ever leaves the list.
    pub crates: ArrayVec<[Crate; MOST_CRATES]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crate {
    pub cell: Cell,
    /// Whether it has filled the pit in its cell.
    pub is_sunk: bool,
}

/// A straight run of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop<At = Cell> {
    pub piece: Piece,
    pub from: At,
    /// Where the run ends, after any slide.
    pub stop: At,
    /// Another cell than `stop` if that is a tunnel.
    pub rest: At,
}

impl<At: Copy> Hop<At> {
    #[inline(always)]
    pub fn straight(piece: Piece, from: At, to: At) -> Self {
        Self {
            piece,
            from,
            stop: to,
            rest: to,
        }
    }
}

/// What happens at one time. A move is one beat, and the reply of clockwork cats one for each step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beat {
    pub hops: Vec<Hop>,
    pub after: Placing,
}

impl Placing {
    /// As it was designed.
    pub fn of(board: &Board) -> Self {
        Self {
            mouse: board.mouse,
            cats: std::array::from_fn(|index| board.find(Piece::Cat(index))),
            eaten: 0,
            turned: false,
            crates: board
                .crates
                .iter()
                .map(|&cell| Crate {
                    cell,
                    is_sunk: false,
                })
                .collect(),
        }
    }

    /// The mouse, and each cat that is on the board.
    pub fn runners(&self) -> impl Iterator<Item = (Piece, Cell)> + use<> {
        let cats = (0..).map(Piece::Cat).zip(self.cats);
        let all = [(Piece::Mouse, self.mouse)].into_iter().chain(cats);
        all.filter_map(|(piece, cell)| Some((piece, cell?)))
    }

    pub fn standing_crates(&self) -> impl Iterator<Item = Cell> {
        self.crates
            .iter()
            .filter(|it| !it.is_sunk)
            .map(|it| it.cell)
    }

    pub fn filled_pits(&self) -> impl Iterator<Item = Cell> {
        self.crates.iter().filter(|it| it.is_sunk).map(|it| it.cell)
    }

    /// Where the cheeses lay that have been eaten.
    pub fn eaten_cells(self, board: &Board) -> impl Iterator<Item = Cell> {
        ones(self.eaten.into()).filter_map(|index| board.cheeses.iter().nth(index))
    }
}

impl Beat {
    /// Each piece goes straight to its new cell.
    pub fn between(before: Placing, after: Placing) -> Self {
        let hop = |(piece, to): (Piece, Cell)| {
            let (_, from) = before
                .runners()
                .find(|&(other, from)| other == piece && from != to)?;
            Some(Hop::straight(piece, from, to))
        };
        Self {
            hops: after.runners().filter_map(hop).collect(),
            after,
        }
    }
}
