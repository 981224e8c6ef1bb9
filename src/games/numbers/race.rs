//! The game in which numbers are never used up, so that the total is all there is to a position.

use super::rules::Numbers;
use crate::solver::game::{Side, Value};

/// The value of each total below the target, as if the first player were to move.
pub struct Race(Vec<Value>);

impl Race {
    pub fn solve(game: &Numbers) -> Self {
        let target = usize::from(game.target);
        // A target of 0 still takes one pick.
        let mut race = Self(vec![Value::Nobody; target.max(1)]);
        for total in (0..race.0.len()).rev() {
            let after = |&card: &u16| match total + usize::from(card) {
                next if next >= target => Value::Wins(game.winner(Side::First, next == target), 1),
                next => race.value(next as u32, Side::Second).a_ply_earlier(),
            };
            let best = game
                .pool
                .iter()
                .map(after)
                .max_by_key(|value| value.merit(Side::First));
            race.0[total] = best.unwrap_or(Value::Nobody);
        }
        race
    }

    pub fn value(&self, total: u32, mover: Side) -> Value {
        match self.0[total as usize] {
            Value::Wins(side, plies) if mover == Side::Second => Value::Wins(side.other(), plies),
            value => value,
        }
    }
}
