//! Which of a chase's equally good moves comes first. Every solver asks here, so that the best line does
//! not depend on which of them answered.

use crate::base::grid::Cell;
use crate::solver::game::{Choice, Side, Value};
use crate::solver::rules::Rules;
use crate::solver::table::{StateOf, Table};

/// Each side heads for what it is after: the mouse for the nearest cheese, and the cat for the mouse.
///
/// A side that is winning measures that in a `straight` line. Any other side takes the way `on_foot`,
/// round walls and fences, so that a beaten cat still closes in. Where the clock decides the game, each
/// side first plays as it would with no clock.
#[inline(always)]
pub fn tie_break<T: Table>(
    table: &T,
    state: StateOf<T>,
    mover: Side,
    straight: impl Fn(Cell) -> u32,
    on_foot: impl Fn(Cell) -> u32,
) -> impl Fn(&Choice) -> i64 {
    let is_winning =
        matches!(table.value(state.clone(), 0), Value::Wins(winner, _) if winner == mover);
    #[inline(always)]
    move |choice| {
        let cell = choice.play.cell().unwrap_or_default();
        let steps_left = if is_winning {
            straight(cell)
        } else {
            on_foot(cell)
        };
        let merit = if choice.value == Value::OnTime {
            let next = table.rules().play(state.clone(), choice.play);
            table.value(next, 0).merit(mover)
        } else {
            0
        };
        (-i64::from(merit) << 16) + i64::from(steps_left)
    }
}
