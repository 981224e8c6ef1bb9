//! What a game must provide for its puzzles. Each game implements [`Setup`] in its own module.

use std::fmt;

use crate::base::control::Control;
use crate::engine::board::Piece;
use crate::engine::form::Form;
use crate::engine::maps::{Map, MapError, Query};
use crate::engine::position::Position;
use crate::engine::table::{StateOf, Table};

/// A puzzle as it is designed, finished or not.
pub trait Setup: Sized {
    type Table: Table;

    /// A puzzle to start from. It is complete, so that it has an answer from the first stroke.
    fn blank() -> Self;

    fn rules(&self) -> Result<<Self::Table as Table>::Rules, Incomplete>;

    /// The puzzle that is left after `ply` plies, with the first side to move.
    fn starting_at(&self, state: StateOf<Self::Table>, ply: u32) -> Self;

    /// In a game with a turn limit: the puzzle with all the time there is, and the limit that it had.
    fn without_clock(&self) -> Option<(Self, u16)> {
        None
    }

    /// About the most memory that solving takes.
    fn solving_bytes(&self) -> usize;

    /// Shows the rules that a designer sets, if the [game has any](super::game::Game::has_settings).
    fn settings(&mut self, _form: &mut dyn Form) {}

    /// The rules that the puzzle's picture does not show.
    fn caption(&self) -> String;

    /// The puzzle as an online judge takes it, if that form can hold it.
    fn test_case(&self) -> Option<String> {
        None
    }

    /// The puzzle with its figures named, for when a bare test case would be misread.
    fn statement(&self) -> Option<String> {
        None
    }

    /// Slow work `shows` what it has so far. `solved` is the puzzle's start, if that is at hand.
    fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError>;

    /// If the game has a chart of winners under other rules: this puzzle, without the figures that
    /// the chart varies. Puzzles of one family share their chart.
    fn family(&self) -> Option<Self> {
        None
    }
}

/// A puzzle cannot be solved yet. The message lists everything that it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incomplete {
    /// Empty for a number game, which can only lack numbers.
    pub(crate) pieces: Vec<Piece>,
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pieces.is_empty() {
            return f.write_str("the game has no numbers");
        }
        let lacks: Vec<_> = self
            .pieces
            .iter()
            .map(|piece| format!("no {}", piece.name()))
            .collect();
        write!(f, "the board has {}", lacks.join(" and "))
    }
}

impl std::error::Error for Incomplete {}
