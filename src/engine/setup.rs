//! What a game must provide for its puzzles. Each game implements [`Setup`] in its own module.

use std::fmt;

use crate::base::control::{Cancelled, Control};
use crate::engine::board::Piece;
use crate::engine::maps::{Change, MapError, Overlay, OverlayData, ValueMap};
use crate::engine::rules::Rules;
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

    /// The value after each change of one kind.
    fn map(
        _table: &Self::Table,
        _change: Change,
        _control: &Control,
    ) -> Result<ValueMap, MapError> {
        let noun = <Self::Table as Table>::Rules::GAME.noun;
        Err(MapError::Unavailable(format!(
            "a {noun} has no board to map"
        )))
    }

    /// What an overlay needs, if anything. Slow work `shows` what it has so far.
    fn overlay(
        _table: &Self::Table,
        _overlay: Overlay,
        _control: &Control,
        _show: &dyn Fn(OverlayData),
    ) -> Result<Option<OverlayData>, Cancelled> {
        Ok(None)
    }

    /// The surprises after each change of one kind, in a game that can map them.
    fn surprise_map(
        &self,
        _change: Change,
        _control: &Control,
        _show: &dyn Fn(OverlayData),
    ) -> Result<Option<OverlayData>, Cancelled> {
        Ok(None)
    }

    /// If the game has a chart of winners under other rules: this puzzle, without the figures that
    /// the chart varies. Puzzles of one family share their chart.
    fn family(&self) -> Option<Self> {
        None
    }

    /// Works out the chart of a [family](Self::family), and `shows` it each time that it has grown.
    fn chart(
        &self,
        _control: &Control,
        _show: &dyn Fn(&ValueMap),
    ) -> Result<Option<ValueMap>, Cancelled> {
        Ok(None)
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
