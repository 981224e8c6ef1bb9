//! What all games have in common: sides, moves, values and endings.

use std::fmt;

use crate::base::grid::Cell;
use crate::base::limits::Limit;
use crate::board::Piece;

/// The facts about a puzzle's game. Shared code asks these, and never which game it has.
#[derive(Debug)]
pub struct Game {
    /// The name in flags and in JSON.
    pub key: &'static str,
    pub noun: &'static str,
    /// The players' names. A game that is played alone has one.
    pub sides: &'static [&'static str],
    /// Whether nobody plays against the mouse with a mind of their own. It is then solved or not, and not won.
    pub is_solitaire: bool,
    pub move_noun: &'static str,
    /// The pieces that its board needs.
    pub pieces: &'static [Piece],
    /// Whether a longer way counts as a mistake, though it still arrives.
    pub only_shortest_wins: bool,
    /// Whether each move is one step among walls. A line can then have millions of steps, and is drawn as a trail.
    pub is_plain_walk: bool,
    /// Whether the mouse may start on a wall or on a cheese.
    pub mouse_starts_anywhere: bool,
    /// The limit on a board's rows and columns, in a game that has a board.
    pub side_limit: Option<Limit>,
    /// The most cells of a board whose maps can count surprises.
    pub hardness_map_cells: usize,
    pub how_to_play: &'static str,
    /// What the page tells its player that a turn is.
    pub turn: &'static str,
    /// What a printed puzzle asks.
    pub question: &'static str,
}

impl Game {
    pub fn has_opponent(&self) -> bool {
        self.sides.len() > 1
    }

    /// Whether it is a maze with parts, or a chase with only clockwork cats. Those are rated by their difficulty.
    pub fn is_level(&self) -> bool {
        self.is_solitaire && !self.is_plain_walk
    }

    pub fn side(&self, side: Side) -> &'static str {
        self.sides[side as usize % self.sides.len()]
    }

    /// The moves of whoever makes the last of so many plies. People read every length in these.
    pub fn moves_in(&self, plies: u32) -> u32 {
        plies.div_ceil(self.sides.len() as u32)
    }

    /// The winner's own moves in a win that is counted. A game can end with the loser's mistake, which is not one of them.
    pub fn winner_moves(&self, value: Value, mover: Side) -> Option<u32> {
        let plies = value.plies()?;
        Some(if value.winner() == Some(mover) {
            self.moves_in(plies)
        } else {
            plies / self.sides.len() as u32
        })
    }

    /// Whether a choice keeps a win for the mover of a position with this value. In a maze that takes a shortest way.
    pub fn keeps_win(&self, mover: Side, value: Value, choice: Choice) -> bool {
        choice.value.winner() == Some(mover) && (!self.only_shortest_wins || choice.value == value)
    }

    /// Who moves once `plies` have been played.
    pub fn mover_after(&self, plies: u32) -> Side {
        if self.has_opponent() {
            Side::after(plies)
        } else {
            Side::First
        }
    }
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
        if plies.is_multiple_of(2) {
            Self::First
        } else {
            Self::Second
        }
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
    /// The move that displays as `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Cell::named(name)
            .map(Self::To)
            .or_else(|| name.parse().ok().map(Self::Pick))
    }

    pub(crate) fn cell(self) -> Option<Cell> {
        if let Self::To(cell) = self {
            Some(cell)
        } else {
            None
        }
    }

    pub(crate) fn number(self) -> Option<u16> {
        if let Self::Pick(number) = self {
            Some(number)
        } else {
            None
        }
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
        if let Self::Wins(_, plies) = self {
            Some(plies)
        } else {
            None
        }
    }

    /// The same outcome, seen from one ply earlier.
    pub(crate) fn a_ply_earlier(self) -> Self {
        if let Self::Wins(side, plies) = self {
            Self::Wins(side, plies + 1)
        } else {
            self
        }
    }

    /// How much `side` likes this: fast wins most, then slow wins, slow losses and fast losses.
    pub(crate) fn merit(self, side: Side) -> i32 {
        let speed = self.plies().map_or(1, |plies| i32::MAX - plies as i32);
        self.winner()
            .map_or(0, |winner| if winner == side { speed } else { -speed })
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
    /// This side is where it wanted to be.
    Arrived(Side),
    /// Each plate has its crate, and the mouse has any cheese that it needs.
    CratesPlaced,
    /// The mouse has stopped on the pit in this cell.
    Fell(Cell),
    /// The crate in this cell is needed, and can never reach a plate.
    Stuck(Cell),
    /// Pits have taken so many crates that fewer are left than plates.
    OutOfCrates,
    OutOfTime,
    /// This side made the total reach the target, and won.
    Reached(Side),
    /// This side made the total pass the target, and lost.
    Passed(Side),
    OutOfNumbers,
    /// The mouse of a maze has no step to take.
    WalledIn,
}

impl Ending {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Caught(_)
            | Self::Fell(_)
            | Self::Stuck(_)
            | Self::OutOfCrates
            | Self::OutOfTime => Some(Side::Second),
            Self::CratesPlaced => Some(Side::First),
            Self::Arrived(side) | Self::Reached(side) => Some(side),
            Self::Passed(side) => Some(side.other()),
            Self::OutOfNumbers | Self::WalledIn => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    ToMove(Side),
    Over(Ending),
}

/// A turn limit. Rules and tables know nothing of it, so one solve serves every ply.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    last_ply: u32,
}

impl Clock {
    #[inline]
    pub fn new(turn_limit: Option<u16>) -> Self {
        Self {
            last_ply: turn_limit.map_or(u32::MAX, u32::from),
        }
    }

    #[inline(always)]
    pub fn status(self, status: Status, ply: u32) -> Status {
        match status {
            Status::ToMove(_) if ply >= self.last_ply => Status::Over(Ending::OutOfTime),
            status => status,
        }
    }

    /// A win that takes more than the plies that are left becomes a win on time.
    #[inline(always)]
    pub fn value(self, value: Value, ply: u32) -> Value {
        match value {
            Value::Wins(_, plies) if plies > self.last_ply.saturating_sub(ply) => Value::OnTime,
            value => value,
        }
    }
}
