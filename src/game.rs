//! What the three games share once they are solved: values, moves and best play.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;

use crate::grid::Cell;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The mouse, or the first player at numbers.
    First,
    /// The cat, or the second player at numbers.
    Second,
}

impl Side {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Who moves once `plies` have been played in turn.
    pub(crate) fn after(plies: u32) -> Self {
        if plies.is_multiple_of(2) { Self::First } else { Self::Second }
    }
}

/// A move in any of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Go to this cell. In a chase, the cell that the piece is on means staying.
    To(Cell),
    /// Take this number.
    Pick(u16),
}

impl Move {
    pub(crate) fn cell(self) -> Option<Cell> {
        if let Self::To(cell) = self { Some(cell) } else { None }
    }

    pub(crate) fn number(self) -> Option<u16> {
        if let Self::Pick(number) = self { Some(number) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::To(cell) => cell.fmt(f),
            Self::Pick(number) => number.fmt(f),
        }
    }
}

/// How a position ends with best play. A ply is one player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// This side forces a win in this many plies. In a maze: the mouse arrives in as many steps.
    Wins(Side, u32),
    /// This side forces a win in a number game that is too large to count the plies of.
    WinsUncounted(Side),
    /// Neither side forces a win within the turn limit, so the cat wins.
    OnTime,
    /// The numbers together fall short of the target.
    Nobody,
    /// No way leads to a cheese.
    Unreachable,
}

impl Value {
    /// Who wins, if anybody does.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Wins(side, _) | Self::WinsUncounted(side) => Some(side),
            Self::OnTime => Some(Side::Second),
            Self::Nobody | Self::Unreachable => None,
        }
    }

    /// The length of the forced win, if there is one and it was counted.
    pub fn plies(self) -> Option<u32> {
        if let Self::Wins(_, plies) = self { Some(plies) } else { None }
    }

    /// The same outcome, seen from one ply earlier.
    pub(crate) fn a_ply_earlier(self) -> Self {
        if let Self::Wins(side, plies) = self { Self::Wins(side, plies + 1) } else { self }
    }

    /// How much `side` likes this: fast wins most, then slow wins, slow losses and fast losses.
    pub(crate) fn merit(self, side: Side) -> i32 {
        let speed = self.plies().map_or(1, |plies| i32::MAX - plies as i32);
        self.winner().map_or(0, |winner| if winner == side { speed } else { -speed })
    }
}

/// A legal move and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub play: Move,
    /// The outcome after it, with the move itself counted among the plies.
    pub value: Value,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Caught(Cell),
    /// This side is on the cheese.
    Cheese(Side),
    OutOfTime,
    /// This side made the total reach the target, and won.
    Reached(Side),
    /// This side made the total pass the target, and lost.
    Passed(Side),
    OutOfNumbers,
    /// The mouse of a maze has no step to take.
    WalledIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    ToMove(Side),
    Over(Ending),
}

/// A solved game. `ply` is always the number of plies played to reach `state`.
pub trait Game {
    /// A position without its clock.
    type State: Copy + Eq + Hash;

    fn start(&self) -> Self::State;

    fn status(&self, state: Self::State, ply: u32) -> Status;

    /// Visits each legal move of a position in which the game goes on.
    fn for_each_move(&self, state: Self::State, visit: impl FnMut(Move));

    /// The position after a move, which must be legal.
    fn play(&self, state: Self::State, play: Move) -> Self::State;

    fn value(&self, state: Self::State, ply: u32) -> Value;

    /// A key that sorts choices of equal value, the most natural first.
    fn tie_break(&self, state: Self::State) -> impl Fn(&Choice) -> i64;
}

/// A position of a solved game. Best play is written once, here, for all three games.
pub struct Node<'a, G: Game> {
    pub game: &'a G,
    pub state: G::State,
    pub ply: u32,
}

impl<'a, G: Game> Node<'a, G> {
    pub fn status(&self) -> Status {
        self.game.status(self.state, self.ply)
    }

    pub fn value(&self) -> Value {
        self.game.value(self.state, self.ply)
    }

    pub fn after(&self, play: Move) -> Self {
        Self { game: self.game, state: self.game.play(self.state, play), ply: self.ply + 1 }
    }

    /// Visits each legal move, with a key that sorts them from the best for `mover` to the worst.
    fn for_each_choice(&self, mover: Side, mut visit: impl FnMut((Reverse<i32>, i64), Choice)) {
        let tie_break = self.game.tie_break(self.state);
        self.game.for_each_move(self.state, |play| {
            let choice = Choice { play, value: self.after(play).value().a_ply_earlier() };
            visit((Reverse(choice.value.merit(mover)), tie_break(&choice)), choice);
        });
    }

    /// Every legal move, the best first.
    pub fn choices(&self) -> Vec<Choice> {
        let Status::ToMove(mover) = self.status() else { return Vec::new() };
        let mut ranked = Vec::with_capacity(16);
        self.for_each_choice(mover, |rank, choice| ranked.push((rank, choice)));
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, choice)| choice).collect()
    }

    fn best_move(&self) -> Option<Move> {
        let Status::ToMove(mover) = self.status() else { return None };
        let mut best = None;
        self.for_each_choice(mover, |rank, choice| {
            if best.is_none_or(|(best, _)| rank < best) {
                best = Some((rank, choice.play));
            }
        });
        Some(best?.1)
    }

    /// Best play by both sides, until the game ends or a position comes up a second time.
    pub fn best_line(mut self) -> impl Iterator<Item = Move> + use<'a, G> {
        let value = self.value();
        // Only a game that nobody forces can go in circles.
        let mut seen = (value == Value::OnTime).then(HashSet::new);
        std::iter::from_fn(move || {
            if value == Value::Unreachable || seen.as_mut().is_some_and(|seen| !seen.insert(self.state)) {
                return None;
            }
            let play = self.best_move()?;
            self = self.after(play);
            Some(play)
        })
    }

    /// The computer's move: a best one, and in a lost game the best one that leaves the opponent
    /// the fewest winning replies.
    pub fn toughest_move(&self) -> Option<Move> {
        let Status::ToMove(mover) = self.status() else { return None };
        let choices = self.choices();
        let best = choices.first()?;
        if best.value.winner() != Some(mover.other()) {
            return Some(best.play);
        }
        let winning_replies = |play: Move| {
            let replies = self.after(play).choices();
            replies.iter().filter(|reply| reply.value.winner() == Some(mover.other())).count()
        };
        let slowest = choices.iter().take_while(|choice| choice.value == best.value);
        slowest.map(|choice| choice.play).min_by_key(|&play| winning_replies(play))
    }
}
