//! A few figures that tell an interesting puzzle from one that is merely long.

use crate::control::{Cancelled, Control};
use crate::game::{Side, Value};
use crate::games::chase::{Arena, ChaseTable};
use crate::grid::Distances;
use crate::line::Line;
use crate::table::Table;

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

/// The fields are in the order that sorts puzzles from easy to hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quality {
    pub plies: Option<u32>,
    /// The winner's turns along the best line at which only one move wins.
    pub only_moves: Share,
    /// The first moves that lose, or in a maze that leave the shortest way.
    pub wrong_first_moves: Share,
    /// In a chase that the mouse wins, whether heading straight for the cheese fails.
    pub running_fails: Option<bool>,
}

impl Quality {
    pub fn of(best: &Line, control: &Control) -> Result<Self, Cancelled> {
        let (start, value) = (&best.from, best.from.value());
        let mut only_moves = Share::default();
        for (position, _) in best
            .steps()
            .filter(|(position, _)| position.to_move() == value.winner())
        {
            control.check()?;
            only_moves.of += 1;
            only_moves.count += usize::from(position.winning_moves().len() == 1);
        }
        let first_moves = start.moves().len();
        let running_fails = match (start.table::<ChaseTable>().map(Table::rules), value) {
            (Some(arena), Value::Wins(Side::First, plies)) => Some(is_tricky(
                plies,
                moves_with_no_cat(arena, control)?.get(arena.mouse),
            )),
            _ => None,
        };
        let wrong_first_moves = Share {
            count: first_moves - start.winning_moves().len(),
            of: first_moves,
        };
        Ok(Self {
            plies: value.plies(),
            only_moves,
            wrong_first_moves,
            running_fails,
        })
    }
}

/// From each cell, the moves that the mouse would need if it were alone.
pub(super) fn moves_with_no_cat(arena: &Arena, control: &Control) -> Result<Distances, Cancelled> {
    Distances::search(
        &arena.walls,
        [arena.cheese],
        arena.rules.mouse_jump,
        control,
    )
}

pub(super) fn is_tricky(plies: u32, moves_with_no_cat: Option<u32>) -> bool {
    moves_with_no_cat.is_some_and(|moves| plies.div_ceil(2) > moves)
}
