//! A puzzle of any of the three games.

use super::Kind;
use super::form::Form;
use super::fronts::{Chase, Maze};
use super::level::Level;
use super::numbers::Numbers;
use super::setup::{Complete, Incomplete, Setup};
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::limits::{self, SetupError};
use crate::board::Board;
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
            Puzzle::Chase(Chase { level: $setup }) | Puzzle::Maze(Maze { level: $setup }) => $body,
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

    pub(crate) fn try_solve(
        &self,
        extent: Extent,
        control: &Control,
    ) -> Result<Result<Position, Incomplete>, Cancelled> {
        self.setup().try_solve(extent, control)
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
            Kind::Chase => Level::blank_chase().into(),
            Kind::Maze => Level::blank_maze().into(),
            Kind::Numbers => Numbers::blank().into(),
        }
    }

    pub(crate) fn level(&self) -> Option<&Level> {
        match self {
            Self::Chase(Chase { level }) | Self::Maze(Maze { level }) => Some(level),
            Self::Numbers(_) => None,
        }
    }

    /// A change must not make a chase of a maze, or a maze of a chase.
    pub(crate) fn level_mut(&mut self) -> Option<&mut Level> {
        match self {
            Self::Chase(Chase { level }) | Self::Maze(Maze { level }) => Some(level),
            Self::Numbers(_) => None,
        }
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        Some(&self.level()?.board)
    }

    pub(crate) fn layout(&self) -> Layout<'_> {
        match self {
            Self::Chase(Chase { level }) | Self::Maze(Maze { level }) => {
                Layout::Board(&level.board)
            }
            Self::Numbers(numbers) => Layout::Cards(numbers),
        }
    }

    pub(crate) fn setup(&self) -> &dyn Setup {
        with_setup!(self, |setup| setup)
    }

    pub(crate) fn game(&self) -> &'static Game {
        self.setup().game()
    }

    /// See [`Level::with_board`].
    pub(crate) fn with_board(&self, board: Board) -> Self {
        self.level()
            .map_or_else(|| self.clone(), |level| level.with_board(board).into())
    }

    /// See [`Level::checked`].
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        self.level()
            .map_or(Ok(()), |level| level.clone().checked().map(drop))
    }

    pub(crate) fn complete(&self) -> Result<Complete, Incomplete> {
        self.setup().complete()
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
        let mut free = self.clone();
        let chase = free.level_mut().filter(|level| level.is_chase());
        let limit =
            chase.map(|chase| std::mem::replace(&mut chase.turn_limit, limits::TURN_LIMIT.max));
        (free, limit)
    }

    /// A plain maze can be solved without one, but its designer has not finished.
    pub(crate) fn lacks_only_a_cheese(&self) -> bool {
        let has_none = |level: &Level| level.is_plain() && level.board.cheeses.first().is_none();
        self.level().is_some_and(has_none)
    }

    /// Whether each move of the mouse is one step in a direction, or a stay.
    pub(crate) fn takes_single_steps(&self) -> bool {
        self.level().is_some_and(|level| level.mouse_jump == 1)
    }

    pub(crate) fn solving_bytes(&self) -> usize {
        self.setup().solving_bytes()
    }

    pub(crate) fn settings(&mut self, form: &mut dyn Form, is_out_of_time: bool) {
        *self = with_setup!(self, |setup| {
            setup.settings(form, is_out_of_time);
            setup.clone().into()
        });
    }

    pub(crate) fn family(&self) -> Option<Self> {
        with_setup!(self, |setup| setup.family().map(Self::from))
    }
}

impl From<Level> for Puzzle {
    fn from(level: Level) -> Self {
        if level.is_chase() {
            Self::Chase(Chase { level })
        } else {
            Self::Maze(Maze { level })
        }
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
