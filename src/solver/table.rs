//! A solved game: the value of each position, and the best play that follows from those.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use smallvec::SmallVec;

use super::game::{Choice, Clock, Move, Status, Value};
use super::rules::Rules;
use super::surprises::Counts;
use crate::base::control::{Cancelled, Control};
use crate::board::Piece;
use crate::solver::error::SolveError;

/// How much of a table is needed. A solver may work out more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// The whole, from every cell that this piece could start in.
    Starts(Piece),
    /// The positions that the first side wins.
    FirstWins,
    /// Enough for the value of every first move, and for the best line.
    Opening,
    /// Enough for the value of the start, and its surprises.
    Start,
}

pub type StateOf<T> = <<T as Table>::Rules as Rules>::State;

/// The values of one puzzle's positions. `ply` is always the number of plies played to reach `state`.
pub trait Table: Sized + Send + Sync + RefUnwindSafe + 'static {
    type Rules: Rules;

    fn solve(
        rules: Arc<Self::Rules>,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, SolveError>;

    fn rules(&self) -> &Self::Rules;

    /// As if there were no turn limit.
    fn value(&self, state: StateOf<Self>, ply: u32) -> Value;

    /// A key that sorts choices of equal value, the most natural first.
    fn tie_break(&self, state: StateOf<Self>) -> impl Fn(&Choice) -> i64;

    /// Works out what [`Self::obstacle`] looks up, unless that would cost far more than the table did.
    fn find_obstacles(&self, _control: &Control) -> Result<(), Cancelled> {
        Ok(())
    }

    /// What is known to keep the first side from winning even with no opponent, in a few words.
    /// A frame asks this, so it must not solve.
    fn obstacle(&self, _state: StateOf<Self>) -> Option<String> {
        None
    }

    /// The surprises of every position, unless the puzzle is too large for that.
    fn count_surprises(&self, _control: &Control) -> Result<Option<Box<dyn Counts>>, Cancelled> {
        Ok(None)
    }
}

/// Room for the moves of most positions, without asking for memory.
type Few<T> = SmallVec<[T; 32]>;

/// A position of a solved game. Best play is written once, here, for all games.
pub struct Node<'a, T: Table> {
    pub table: &'a T,
    pub state: StateOf<T>,
    pub ply: u32,
    pub clock: Clock,
}

impl<'a, T: Table> Node<'a, T> {
    pub fn status(&self) -> Status {
        self.clock.status(
            self.table.rules().status(self.state.clone(), self.ply),
            self.ply,
        )
    }

    pub fn value(&self) -> Value {
        self.clock
            .value(self.table.value(self.state.clone(), self.ply), self.ply)
    }

    pub fn after(&self, play: Move) -> Self {
        Self {
            table: self.table,
            state: self.table.rules().play(self.state.clone(), play),
            ply: self.ply + 1,
            clock: self.clock,
        }
    }

    #[inline(always)]
    fn choice(&self, play: Move) -> Choice {
        let value = self.after(play).value().a_ply_earlier();
        Choice { play, value }
    }

    /// How many moves keep a win for the mover.
    pub fn count_winning_moves(&self) -> usize {
        let (rules, value, mut count) = (self.table.rules(), self.value(), 0);
        if let Status::ToMove(mover) = self.status() {
            rules.for_each_move(self.state.clone(), |play| {
                count += usize::from(rules.game().keeps_win(mover, value, self.choice(play)))
            });
        }
        count
    }

    /// Every legal move, the best first.
    pub fn choices(&self) -> Vec<Choice> {
        let Status::ToMove(mover) = self.status() else {
            return Vec::new();
        };
        let (tie_break, mut moves) = (self.table.tie_break(self.state.clone()), Few::new());
        let rules = self.table.rules();
        rules.for_each_move(self.state.clone(), |play| moves.push(play));
        let mut ranked = Few::new();
        for &play in &moves {
            let choice = self.choice(play);
            let merit = choice.value.merit(mover);
            ranked.push(((Reverse(merit), tie_break(&choice)), choice));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.iter().map(|&(_, choice)| choice).collect()
    }

    /// The first of the [choices](Self::choices), for fewer look-ups: it is the most natural move
    /// that keeps the position's value.
    fn best_move(&self) -> Option<Move> {
        let Status::ToMove(_) = self.status() else {
            return None;
        };
        let value = self.value();
        if let Value::WinsUncounted(_) = value {
            // Some of the wins that were not counted are quicker than others.
            return self.choices().first().map(|choice| choice.play);
        }
        let (tie_break, mut moves) = (self.table.tie_break(self.state.clone()), Few::new());
        let rules = self.table.rules();
        rules.for_each_move(self.state.clone(), |play| moves.push((0, play)));
        let moves = &mut moves[..];
        if let [(_, only)] = *moves {
            return Some(only);
        }
        for (rank, play) in moves.iter_mut() {
            *rank = tie_break(&Choice { play: *play, value });
        }
        // The search stops at the first that keeps the value, so they are picked in turn, not sorted.
        (0..moves.len()).find_map(|_| {
            let (rank, play) = moves.iter_mut().min_by_key(|(rank, _)| *rank)?;
            *rank = i64::MAX;
            (self.choice(*play).value == value).then_some(*play)
        })
    }

    /// Best play by both sides, until the game ends or a position comes up a second time.
    pub fn best_line(mut self) -> impl Iterator<Item = Move> + use<'a, T> {
        let value = self.value();
        // Only a game that nobody forces can go in circles.
        let mut seen = (value == Value::OnTime).then(HashSet::new);
        std::iter::from_fn(move || {
            if value == Value::Unreachable
                || seen
                    .as_mut()
                    .is_some_and(|seen| !seen.insert(self.state.clone()))
            {
                return None;
            }
            let play = self.best_move()?;
            self = self.after(play);
            Some(play)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(600))]

        #[test]
        fn the_best_line_takes_the_first_listed_move_each_time(puzzle in testing::puzzle()) {
            let mut position = puzzle.solve().unwrap();
            for play in position.best_line() {
                prop_assert_eq!(position.moves()[0].play, play);
                position = position.play(play).unwrap();
            }
        }
    }
}
