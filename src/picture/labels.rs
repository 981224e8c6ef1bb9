//! A value in a few characters, to go on a cell or a card.

use crate::solver::game::{Game, Side, Value};

/// A value's length in a few characters.
pub fn figure(game: &Game, value: Value) -> String {
    if game.is_solitaire && value.winner() != Some(Side::First) {
        return String::new();
    }
    match value {
        Value::Wins(_, plies) => game.moves_in(plies).to_string(),
        Value::OnTime => "∞".into(),
        Value::WinsUncounted(_) | Value::Nobody | Value::Unreachable => String::new(),
    }
}

/// What a move's value means to the side that makes it, to stand before its [`figure`].
pub fn word(game: &Game, value: Value, mover: Side) -> &'static str {
    match (value, value.winner().map(|winner| winner == mover)) {
        (Value::Wins(..), Some(true)) => "wins in",
        (Value::Wins(..), _) if !game.is_solitaire => "loses in",
        (_, Some(true)) => "wins",
        (_, Some(false)) => "loses",
        (_, None) => "",
    }
}
