//! A solved classic chase.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use super::rules::{Arena, State};
use super::surprises::ClassicCounts;
use super::sweep::Sweep;
use super::tiling::Spread;
use crate::base::control::{Cancelled, Control};
use crate::base::grid::Cell;
use crate::games::tie_break::tie_break;
use crate::solver::error::SolveError;
use crate::solver::game::{Choice, Ending, Side, Value};
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

pub struct ClassicTable {
    arena: Arc<Arena>,
    extent: Extent,
    sweep: Sweep,
    steps_to_cheese: OnceLock<Spread>,
}

impl ClassicTable {
    pub fn new(arena: Arc<Arena>, extent: Extent, control: &Control) -> Result<Self, Cancelled> {
        let sweep = Sweep::solve(&arena, extent, control)?;
        Ok(Self {
            arena,
            extent,
            sweep,
            steps_to_cheese: OnceLock::new(),
        })
    }

    /// Every start from which the mouse wins in time and `within` so many plies, but not at once.
    /// The longest wins come first, each with its plies.
    pub fn winning_starts(&self, within: u32) -> impl Iterator<Item = (State, u32)> {
        let longest = self
            .sweep
            .longest_mouse_win()
            .min(within.min(self.arena.rules.turn_limit.into()).div_ceil(2));
        (2..=longest).rev().flat_map(|moves| {
            self.sweep
                .mouse_wins_in(moves)
                .map(move |state| (state, 2 * moves - 1))
        })
    }

    pub fn is_joined_to_cheese(&self, cell: Cell) -> bool {
        cell == self.arena.cheese || self.steps_to_cheese(cell) > 0
    }

    #[inline]
    fn steps_to_cheese(&self, from: Cell) -> u16 {
        self.steps_to_cheese
            .get_or_init(|| self.sweep.tiling.spread(self.arena.cheese))
            .at(self.sweep.tiling.locate(from))
    }
}

impl Table for ClassicTable {
    type Rules = Arena;

    fn solve(arena: Arc<Arena>, extent: Extent, control: &Control) -> Result<Self, SolveError> {
        Ok(Self::new(arena, extent, control)?)
    }

    #[inline]
    fn rules(&self) -> &Arena {
        &self.arena
    }

    #[inline(always)]
    fn value(&self, state: State, _ply: u32) -> Value {
        match self.arena.ending(state) {
            Some(Ending::Arrived(side)) => Value::Wins(side, 0),
            Some(_) => Value::Wins(Side::Second, 0),
            None => self
                .sweep
                .win(state)
                .map_or(Value::OnTime, |(side, plies)| Value::Wins(side, plies)),
        }
    }

    fn obstacle(&self, State { mouse, .. }: State) -> Option<String> {
        (!self.is_joined_to_cheese(mouse)).then(|| "walls cut the mouse off".into())
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(ClassicCounts::new(&self.arena, self.extent, control)?
            .map(|counts| Box::new(counts) as _))
    }

    #[inline]
    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        let goal = if state.mover == Side::First {
            self.arena.cheese
        } else {
            state.mouse
        };
        let steps_to_mouse = OnceCell::new();
        let on_foot = move |cell| {
            let tiling = &self.sweep.tiling;
            u32::from(match state.mover {
                Side::First => self.steps_to_cheese(cell),
                Side::Second => steps_to_mouse
                    .get_or_init(|| tiling.spread(goal))
                    .at(tiling.locate(cell)),
            })
        };
        let straight = move |cell: Cell| cell.steps_from(goal);
        tie_break(self, state, state.mover, straight, on_foot)
    }
}
