//! Difficulty as a count of the moves that a player would not think of first.
//!
//! Each game says which of the first side's moves are *natural*. Any other is a *surprise*. A position
//! needs the fewest surprises that force a win, against the defence that makes it need the most.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::game::Move;
use super::rules::Situation;
use crate::board::ideas::Idea;

/// What the first side needs in order to win. The turn limit plays no part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub surprises: u32,
    /// Falls as a win comes nearer, so that play by the count cannot go in circles.
    pub rank: u32,
}

/// The counts of all the positions of one puzzle.
pub trait Counts: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// For a game that goes on, whoever is to move. `None` if the first side cannot force a win.
    fn need(&self, at: &Situation) -> Option<Need>;

    /// With the first side to move.
    fn natural_moves(&self, at: &Situation) -> Vec<Move>;

    /// What a move of the first side and the reply to it show.
    fn ideas(&self, _at: &Situation, _turn: Turn) -> Vec<Idea> {
        Vec::new()
    }
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub play: Move,
    pub is_surprise: bool,
    pub reply: Option<Move>,
}
