//! A puzzle of any of the three games.

use super::Kind;
use super::chase::Chase;
use super::form::Form;
use super::maps::{Map, MapError, Query};
use super::maze::Maze;
use super::numbers::Numbers;
use super::setup::{Complete, Incomplete, Lack, Setup};
use crate::base::control::Control;
use crate::base::control::{Cancelled, to_the_end};
use crate::board::Board;
use crate::board::parts::Topic;
use crate::solver::error::SolveError;
use crate::solver::game::Game;
use crate::solver::position::Position;
use crate::solver::rules::Situation;
use crate::solver::table::Extent;

/// A puzzle, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Cat and Mouse II.
    Chase(Chase),
    /// Can the mouse reach the cheese?
    Maze(Maze),
    /// Can I Win.
    Numbers(Numbers),
}

/// Evaluates `$body` with `$setup` as the puzzle in its game's own type.
macro_rules! with_setup {
    ($puzzle:expr, |$setup:ident| $body:expr) => {
        match $puzzle {
            Puzzle::Chase($setup) => $body,
            Puzzle::Maze($setup) => $body,
            Puzzle::Numbers($setup) => $body,
        }
    };
}

/// What a puzzle looks like.
pub enum Layout<'a> {
    Board(&'a Board),
    Cards(&'a Numbers),
}

impl Puzzle {
    /// Solves the whole game, and returns its starting position.
    ///
    /// # Errors
    /// If the puzzle lacks a piece or has no numbers, or is a chase with too many positions.
    pub fn solve(&self) -> Result<Position, Incomplete> {
        to_the_end(|control| self.try_solve(Extent::Whole, control))
    }

    /// The starting position, or inside the `Ok` why there is none: the puzzle is unfinished, or too large.
    pub(crate) fn try_solve(
        &self,
        extent: Extent,
        control: &Control,
    ) -> Result<Result<Position, Incomplete>, Cancelled> {
        match self
            .complete()
            .map(|complete| complete.solve_for(extent, control))
        {
            Ok(Ok(start)) => Ok(Ok(start)),
            Ok(Err(SolveError::Cancelled(cancelled))) => Err(cancelled),
            Ok(Err(SolveError::TooLarge(too_large))) => Ok(Err(Incomplete(Lack::Room(too_large)))),
            Err(incomplete) => Ok(Err(incomplete)),
        }
    }

    /// Which game this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Chase(_) => Kind::Chase,
            Self::Maze(_) => Kind::Maze,
            Self::Numbers(_) => Kind::Numbers,
        }
    }

    pub(crate) fn blank(kind: Kind) -> Self {
        match kind {
            Kind::Chase => Chase::blank().into(),
            Kind::Maze => Maze::blank().into(),
            Kind::Numbers => Numbers::blank().into(),
        }
    }

    pub(crate) fn layout(&self) -> Layout<'_> {
        match self {
            Self::Chase(Chase { board, .. }) | Self::Maze(Maze { board }) => Layout::Board(board),
            Self::Numbers(numbers) => Layout::Cards(numbers),
        }
    }

    pub(crate) fn board_mut(&mut self) -> Option<&mut Board> {
        match self {
            Self::Chase(Chase { board, .. }) | Self::Maze(Maze { board }) => Some(board),
            Self::Numbers(_) => None,
        }
    }

    pub(crate) fn game(&self) -> &'static Game {
        self.kind().game()
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        if let Layout::Board(board) = self.layout() {
            Some(board)
        } else {
            None
        }
    }

    /// The same game and rules on another board.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        match self {
            Self::Chase(chase) => chase.with_board(board).into(),
            Self::Maze(_) => Maze { board }.into(),
            Self::Numbers(_) => self.clone(),
        }
    }

    pub(crate) fn complete(&self) -> Result<Complete, Incomplete> {
        with_setup!(self, |setup| setup.complete())
    }

    /// Where play starts, with nothing solved. `None` if the puzzle is unfinished.
    pub(crate) fn start(&self) -> Option<Situation> {
        Some(self.complete().ok()?.start)
    }

    /// The puzzle that is left in one of this puzzle's situations, with the first side to move.
    pub(crate) fn starting_at(&self, situation: &Situation) -> Self {
        with_setup!(self, |setup| setup.starting_at(situation).into())
    }

    /// The puzzle with all the time there is, and the turn limit that it had.
    pub(crate) fn without_clock(&self) -> (Self, Option<u16>) {
        let free = with_setup!(self, |setup| setup
            .without_clock()
            .map(|(free, limit)| (free.into(), Some(limit))));
        free.unwrap_or_else(|| (self.clone(), None))
    }

    pub(crate) fn takes_single_steps(&self) -> bool {
        with_setup!(self, |setup| setup.takes_single_steps())
    }

    pub(crate) fn solving_bytes(&self) -> usize {
        with_setup!(self, |setup| setup.solving_bytes())
    }

    pub(crate) fn settings(&mut self, form: &mut dyn Form) {
        with_setup!(self, |setup| setup.settings(form));
    }

    pub(crate) fn caption(&self) -> String {
        with_setup!(self, |setup| setup.caption())
    }

    pub(crate) fn topics(&self) -> Vec<Topic> {
        with_setup!(self, |setup| setup.topics())
    }

    pub(crate) fn test_case(&self) -> Option<String> {
        with_setup!(self, |setup| setup.test_case())
    }

    pub(crate) fn statement(&self) -> Option<String> {
        with_setup!(self, |setup| setup.statement())
    }

    /// `solved` is this puzzle's start, if that is at hand.
    pub(crate) fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        with_setup!(self, |setup| setup.map(query, solved, control, show))
    }

    pub(crate) fn family(&self) -> Option<Self> {
        with_setup!(self, |setup| setup.family().map(Self::from))
    }
}

impl From<Chase> for Puzzle {
    fn from(chase: Chase) -> Self {
        Self::Chase(chase)
    }
}

impl From<Maze> for Puzzle {
    fn from(maze: Maze) -> Self {
        Self::Maze(maze)
    }
}

impl From<Numbers> for Puzzle {
    fn from(numbers: Numbers) -> Self {
        Self::Numbers(numbers)
    }
}
