//! Can I Win: two players add numbers to one total, and race to a target.
//!
//! [`Numbers`] is both the puzzle and its rules. If numbers can be reused, the total is the whole position, and
//! [`race`] values each total. Otherwise a position is the set of numbers taken: [`subsets`] turns its value into a
//! few yes-or-no questions, and [`sweep`] answers each for 64 sets at a time. [`table`] chooses between the two.

pub mod maps;
mod race;
#[cfg(test)]
pub mod reference;
mod rules;
mod subsets;
mod surprises;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

pub use rules::{Numbers, Overshoot, State};
pub use table::NumbersTable;

use super::form::Form;
use super::maps::{Map, MapError, Query, ValueMap};
use super::setup::{Complete, Incomplete, Lack, Setup};
use crate::base::control::Control;
use crate::base::{limits, text};
use crate::games::facts;
use crate::solver::game::Game;
use crate::solver::position::Position;
use crate::solver::rules::Situation;

impl Numbers {
    pub(crate) fn blank() -> Self {
        Self::up_to(10, 40).expect("within the limits")
    }
}

impl Setup for Numbers {
    fn game(&self) -> &'static Game {
        &facts::NUMBERS
    }

    fn complete(&self) -> Result<Complete, Incomplete> {
        if self.pool.is_empty() {
            Err(Incomplete(Lack::Numbers))
        } else {
            Ok(Complete::new::<NumbersTable>(self.clone()))
        }
    }

    fn starting_at(&self, at: &Situation) -> Self {
        self.left_at(at.state::<State>())
    }

    fn solving_bytes(&self) -> usize {
        // A bit for each subset and question, or for each subset alone once the plies are not counted.
        let cards = self.pool.len();
        if self.reuse {
            8 * usize::from(self.target)
        } else {
            (4 << cards.min(26)).max(1 << cards.saturating_sub(3))
        }
    }

    fn settings(&mut self, form: &mut dyn Form, _: bool) {
        if let Some(mut highest) = self.highest() {
            form.number("Numbers 1 to", &mut highest, limits::HIGHEST);
            self.pool = (1..=highest).collect();
        } else if form.button(
            &text::count(self.pool.len(), "card", "cards"),
            "Use 1, 2, 3…",
        ) {
            self.pool = (1..=self.pool.len().max(2) as u16).collect();
        }
        form.number("Target", &mut self.target, limits::TARGET);
        let endings = [(Overshoot::Wins, "wins"), (Overshoot::Loses, "loses")];
        form.pick("Passing it", &mut self.overshoot, &endings);
        form.pick(
            "Each number",
            &mut self.reuse,
            &[(false, "once"), (true, "reuse")],
        );
    }

    fn goal(&self) -> String {
        "Be the one who brings the total to the target.".into()
    }

    fn caption(&self) -> String {
        let overshoot = if self.overshoot == Overshoot::Wins {
            "wins"
        } else {
            "loses"
        };
        let reuse = if self.reuse {
            "numbers can be reused"
        } else if self.pool.windows(2).any(|pair| pair[0] == pair[1]) {
            "each card once"
        } else {
            "each number once"
        };
        format!("Target {}, passing it {overshoot}, {reuse}", self.target)
    }

    fn test_case(&self) -> Option<String> {
        Some(format!("{}\n{}\n", self.highest()?, self.target))
    }

    fn statement(&self) -> Option<String> {
        Some(format!(
            "maxChoosableInteger = {}, desiredTotal = {}\n",
            self.highest()?,
            self.target
        ))
    }

    fn family(&self) -> Option<Self> {
        self.highest()?;
        Some(Self {
            pool: Vec::new(),
            target: 0,
            ..*self
        })
    }

    fn map(
        &self,
        query: Query,
        _solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        if query == Query::Targets {
            return Ok(Map::Counts(maps::by_target(self, control, |map| {
                show(Map::Counts(map.clone()))
            })?));
        }
        let show = |map: &ValueMap| show(Map::Values(map.clone()));
        Ok(Map::Values(match query {
            Query::Chart => maps::winners(self, control, show)?,

            Query::Cards => maps::by_card(self, control, show)?,
            _ => {
                return Err(MapError::Unavailable(
                    "a number game has no board to map".into(),
                ));
            }
        }))
    }
}

impl Numbers {
    /// The game that is left in a state.
    fn left_at(&self, state: State) -> Self {
        let left = (0..)
            .zip(&self.pool)
            .filter(|(index, _)| state.taken >> index & 1 == 0);
        Self {
            pool: left.map(|(_, &card)| card).collect(),
            target: self.target - state.total as u16,
            ..*self
        }
    }
}
