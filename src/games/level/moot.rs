//! The rules that a board has only at times: a turn limit with a cat, and "any or all" with several cheeses. An
//! edit that takes such a thing away for a while must not change its rule.

use super::Level;

/// `None` for a rule that is moot.
#[derive(Clone, Copy, Debug, Default)]
pub struct MootRules {
    turn_limit: Option<u16>,
    needs_all: Option<bool>,
}

impl MootRules {
    fn of(level: &Level) -> Self {
        let board = &level.board;
        Self {
            turn_limit: level.is_chase().then_some(level.turn_limit),
            needs_all: board.cheeses.iter().nth(1).map(|_| level.needs_all),
        }
    }

    /// Remembers the rules of the `old` level, and gives the `new` one those that have come to matter again.
    pub fn carry_over(&mut self, old: &Level, new: &mut Level) {
        fn carry<T: Copy>(
            known: &mut Option<T>,
            before: Option<T>,
            after: Option<T>,
            rule: &mut T,
        ) {
            *known = before.or(*known);
            if let (Some(known), None, Some(_)) = (*known, before, after) {
                *rule = known;
            }
        }
        let (before, after) = (Self::of(old), Self::of(new));
        carry(
            &mut self.turn_limit,
            before.turn_limit,
            after.turn_limit,
            &mut new.turn_limit,
        );
        carry(
            &mut self.needs_all,
            before.needs_all,
            after.needs_all,
            &mut new.needs_all,
        );
    }
}
