//! A solved number game.

use std::sync::Arc;

use super::race::Race;
use super::rules::{Numbers, State};
use super::subsets::{Detail, Subsets};
use super::surprises::NumbersCounts;
use crate::base::control::{Cancelled, Control};
use crate::solver::error::SolveError;
use crate::solver::game::{Choice, Ending, Side, Status, Value};
use crate::solver::rules::Rules;
use crate::solver::surprises::Counts;
use crate::solver::table::{Extent, Table};

enum Values {
    OutOfReach,
    Race(Race),
    Subsets(Box<Subsets>),
}

pub struct NumbersTable {
    game: Arc<Numbers>,
    values: Values,
}

impl NumbersTable {
    /// The pool must not be empty.
    pub fn new(
        game: Arc<Numbers>,
        detail: Detail,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let values = if game.reuse {
            Values::Race(Race::solve(&game))
        } else if game.sum() < game.target.into() {
            Values::OutOfReach
        } else {
            Values::Subsets(Box::new(Subsets::solve(&game, detail, extent, control)?))
        };
        Ok(Self { game, values })
    }

    /// Where the total alone decides the game: the totals that a player wins by making.
    pub fn winning_totals(&self) -> Vec<u16> {
        let Values::Race(race) = &self.values else {
            return Vec::new();
        };
        let wins = |&total: &u16| {
            total == self.game.target
                || race.value(total.into(), Side::Second).winner() == Some(Side::First)
        };
        (1..=self.game.target).filter(wins).collect()
    }
}

impl Table for NumbersTable {
    type Rules = Numbers;

    fn solve(game: Arc<Numbers>, extent: Extent, control: &Control) -> Result<Self, SolveError> {
        Ok(Self::new(game, Detail::Plies, extent, control)?)
    }

    fn rules(&self) -> &Numbers {
        &self.game
    }

    fn value(&self, state: State, ply: u32) -> Value {
        match (self.game.status(state, ply), &self.values) {
            (Status::Over(Ending::Reached(picker)), _) => Value::Wins(picker, 0),
            (Status::Over(Ending::Passed(picker)), _) => Value::Wins(picker.other(), 0),
            (Status::Over(_), _) | (_, Values::OutOfReach) => Value::Nobody,
            (Status::ToMove(mover), Values::Race(race)) => race.value(state.total, mover),
            (Status::ToMove(_), Values::Subsets(subsets)) => subsets.value(state.taken),
        }
    }

    /// The pick that lands nearest the target.
    fn tie_break(&self, state: State) -> impl Fn(&Choice) -> i64 {
        move |choice| {
            (state.total + choice.play.number().map_or(0, u32::from))
                .abs_diff(self.game.target.into())
                .into()
        }
    }

    fn count_surprises(&self, control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(NumbersCounts::new(&self.game, control)?.map(|counts| Box::new(counts) as _))
    }
}
