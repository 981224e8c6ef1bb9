//! A position of a solved puzzle, whichever game it is.

use std::fmt;
use std::sync::Arc;

use crate::control::{Cancelled, Control};
use crate::game::{Choice, Game, Move, Node, Side, Status, Value};
use crate::games::{Kind, chase, maze, numbers};
use crate::grid::Cell;

/// A position of a solved puzzle. Every question about it is a look-up, and copies share the table.
///
/// ```
/// use pounce::{Move, Numbers, Puzzle, Side, Value};
///
/// let start = Puzzle::from(Numbers::up_to(4, 6)?).solve()?;
/// assert_eq!(start.value(), Value::Wins(Side::First, 3));
/// let blunder = start.play(Move::Pick(4)).expect("4 is in the pool");
/// assert_eq!(blunder.value(), Value::Wins(Side::Second, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) solved: Solved,
    ply: u32,
}

/// A table, and a place in it.
#[derive(Clone)]
pub enum Solved {
    Chase(Arc<chase::Table>, chase::State),
    Maze(Arc<maze::Table>, Cell),
    Numbers(Arc<numbers::Table>, numbers::State),
}

/// Evaluates `$body` with `$node` as the typed [`Node`] that a position stands for.
macro_rules! with_node {
    ($position:expr, |$node:ident| $body:expr) => {
        with_node!(@arms $position, $node, $body, Chase Maze Numbers)
    };
    (@arms $position:expr, $node:ident, $body:expr, $($game:ident)*) => {
        match &$position.solved {
            $(Solved::$game(table, state) => {
                let $node = Node { game: &**table, state: *state, ply: $position.ply };
                $body
            })*
        }
    };
}

impl Position {
    pub(crate) fn at_ply_zero(solved: Solved) -> Self {
        Self { solved, ply: 0 }
    }

    /// How the game ends from here with best play, within the plies that are left.
    pub fn value(&self) -> Value {
        with_node!(self, |node| node.value())
    }

    /// Who moves next, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Side> {
        if let Status::ToMove(side) = self.status() { Some(side) } else { None }
    }

    /// How many plies have been played since the start.
    pub fn ply(&self) -> u32 {
        self.ply
    }

    /// Every legal move with its value: the fastest wins first, then the slowest losses.
    pub fn moves(&self) -> Vec<Choice> {
        with_node!(self, |node| node.choices())
    }

    /// The position after a move, or `None` if the move is not legal.
    pub fn play(&self, play: Move) -> Option<Self> {
        let mut legal = false;
        with_node!(self, |node| node.game.for_each_move(node.state, |other| legal |= other == play));
        (legal && self.to_move().is_some()).then(|| self.after(&[play]))
    }

    /// Best play by both sides. It runs to the end of the game, or in a chase that the cat wins on
    /// time until a position repeats. It is empty if the cheese of a maze is unreachable.
    pub fn best_line(&self) -> Vec<Move> {
        self.best_line_within(usize::MAX)
    }

    pub(crate) fn best_line_within(&self, plies: usize) -> Vec<Move> {
        with_node!(self, |node| node.best_line().take(plies).collect())
    }

    /// [`Self::best_line`], for a job that must be able to stop: a maze's can be millions long.
    pub(crate) fn trace_best_line(&self, control: &Control) -> Result<Vec<Move>, Cancelled> {
        with_node!(self, |node| node.best_line().map(|play| control.check().map(|()| play)).collect())
    }

    pub(crate) fn toughest_move(&self) -> Option<Move> {
        with_node!(self, |node| node.toughest_move())
    }

    pub(crate) fn status(&self) -> Status {
        with_node!(self, |node| node.status())
    }

    /// The position after some moves, which must be legal.
    pub(crate) fn after(&self, moves: &[Move]) -> Self {
        fn advance<G: Game>(game: &G, state: &mut G::State, moves: &[Move]) {
            *state = moves.iter().fold(*state, |state, &play| game.play(state, play));
        }
        let mut next = Self { solved: self.solved.clone(), ply: self.ply + moves.len() as u32 };
        match &mut next.solved {
            Solved::Chase(table, state) => advance(&**table, state, moves),
            Solved::Maze(table, state) => advance(&**table, state, moves),
            Solved::Numbers(table, state) => advance(&**table, state, moves),
        }
        next
    }

    /// Each of some legal moves, with the position that it is played in.
    pub(crate) fn steps<M: Iterator<Item = Move>>(&self, moves: M) -> impl Iterator<Item = (Self, Move)> + use<M> {
        moves.scan(self.clone(), |position, play| {
            let next = position.after(&[play]);
            Some((std::mem::replace(position, next), play))
        })
    }

    /// Whether a move of this position keeps a win for its mover. In a maze that takes a shortest way.
    pub(crate) fn is_winning(&self, choice: &Choice) -> bool {
        let wins = choice.value.winner().is_some() && choice.value.winner() == self.to_move();
        wins && (self.kind() != Kind::Maze || choice.value == self.value())
    }

    /// The moves that [keep a win](Self::is_winning), the best first.
    pub(crate) fn winning_moves(&self) -> Vec<Move> {
        self.moves().iter().filter(|choice| self.is_winning(choice)).map(|choice| choice.play).collect()
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.solved {
            Solved::Chase(..) => Kind::Chase,
            Solved::Maze(..) => Kind::Maze,
            Solved::Numbers(..) => Kind::Numbers,
        }
    }

    /// Who plays the move that comes `ahead` moves after the next one.
    pub(crate) fn mover_in(&self, ahead: usize) -> Side {
        if self.kind() == Kind::Maze { Side::First } else { Side::after(self.ply + ahead as u32) }
    }

    /// Where a side's piece stands, in a game that has one.
    pub(crate) fn cell_of(&self, side: Side) -> Option<Cell> {
        match (&self.solved, side) {
            (Solved::Chase(_, chase::State { mouse, .. }) | Solved::Maze(_, mouse), Side::First) => Some(*mouse),
            (Solved::Chase(_, state), Side::Second) => Some(state.cat),
            _ => None,
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position").field("ply", &self.ply).field("value", &self.value()).finish_non_exhaustive()
    }
}
