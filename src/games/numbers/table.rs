//! A solved number game, and its rules of play.

use super::race::Race;
use super::subsets::{Detail, Subsets};
use super::{Numbers, available};
use crate::control::{Cancelled, Control};
use crate::game::{Choice, Ending, Game, Move, Side, Status, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// A bit for each card of the pool that is used up.
    pub taken: u32,
    pub total: u32,
}

enum Values {
    OutOfReach,
    Race(Race),
    Subsets(Subsets),
}

pub struct Table {
    pub game: Numbers,
    values: Values,
}

impl Table {
    /// The pool must not be empty.
    pub fn solve(game: Numbers, detail: Detail, control: &Control) -> Result<Self, Cancelled> {
        let values = if game.reuse {
            Values::Race(Race::solve(&game))
        } else if game.sum() < game.target.into() {
            Values::OutOfReach
        } else {
            Values::Subsets(Subsets::solve(&game, detail, control)?)
        };
        Ok(Self { game, values })
    }
}

impl Game for Table {
    type State = State;

    fn start(&self) -> State {
        State::default()
    }

    fn status(&self, state: State, ply: u32) -> Status {
        let (mover, target) = (Side::after(ply), u32::from(self.game.target));
        if ply > 0 && state.total >= target {
            Status::Over(self.game.ending(mover.other(), state.total == target))
        } else if state.taken.count_ones() as usize == self.game.pool.len() {
            Status::Over(Ending::OutOfNumbers)
        } else {
            Status::ToMove(mover)
        }
    }

    fn for_each_move(&self, state: State, visit: impl FnMut(Move)) {
        available(&self.game.pool, state.taken).map(|index| Move::Pick(self.game.pool[index])).for_each(visit);
    }

    fn play(&self, state: State, play: Move) -> State {
        let pool = &self.game.pool;
        let Some(index) = available(pool, state.taken).find(|&index| play.number() == Some(pool[index])) else {
            return state;
        };
        State { taken: state.taken | u32::from(!self.game.reuse) << index, total: state.total + u32::from(pool[index]) }
    }

    fn value(&self, state: State, ply: u32) -> Value {
        match (self.status(state, ply), &self.values) {
            (Status::Over(Ending::Reached(picker)), _) => Value::Wins(picker, 0),
            (Status::Over(Ending::Passed(picker)), _) => Value::Wins(picker.other(), 0),
            (Status::Over(_), _) | (_, Values::OutOfReach) => Value::Nobody,
            (Status::ToMove(mover), Values::Race(race)) => race.value(state.total, mover),
            (Status::ToMove(_), Values::Subsets(subsets)) => subsets.value(state.taken),
        }
    }

    /// The pick that lands nearest the target.
    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        move |choice| (state.total + choice.play.number().map_or(0, u32::from)).abs_diff(self.game.target.into()).into()
    }
}
