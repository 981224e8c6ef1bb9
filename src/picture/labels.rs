//! A value in a few characters, to go on a cell or a card.

use crate::solver::game::{Side, Value};

/// A value's length in a few characters.
pub fn figure(value: Value) -> String {
    match value {
        Value::Wins(_, plies) => plies.to_string(),
        Value::OnTime => "∞".into(),
        Value::WinsUncounted(_) | Value::Nobody | Value::Unreachable => String::new(),
    }
}

/// What a move's value means to the side that makes it, to stand before its [`figure`].
pub fn word(value: Value, mover: Side) -> &'static str {
    match (value, value.winner().map(|winner| winner == mover)) {
        (Value::Wins(..), Some(true)) => "wins in",
        (Value::Wins(..), _) => "loses in",
        (_, Some(true)) => "wins",
        (_, Some(false)) => "loses",
        (_, None) => "",
    }
}
