//! A value in a few characters, to go on a cell or a card.

use crate::explain::describe;
use crate::solver::game::{Game, Side, Value};

/// A value's length in a few characters.
pub fn figure(game: &Game, value: Value, mover: Side) -> String {
    match describe::moves_to_tell(game, value, mover) {
        Some(moves) => moves.to_string(),
        None if value == Value::OnTime && !game.is_solitaire => "∞".into(),
        None => String::new(),
    }
}

/// What a move's value means to the side that makes it, to stand before its [`figure`].
pub fn word(game: &Game, value: Value, mover: Side) -> &'static str {
    match (value, value.winner().map(|winner| winner == mover)) {
        (Value::Wins(..), Some(true)) => "wins in",
        (Value::Wins(_, 2..), _) if !game.is_solitaire => "loses in",
        (_, Some(true)) => "wins",
        (_, Some(false)) => "loses",
        (_, None) => "",
    }
}
