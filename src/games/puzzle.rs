//! A puzzle of any of the three games.

use super::Kind;
use super::chase::{Chase, RuleSet};
use super::form::Form;
use super::level::{changes, settings};
use super::maps::{Change, Map, MapError, Query};
use super::maze::Maze;
use super::numbers::Numbers;
use super::setup::{Complete, Incomplete, Setup};
use crate::base::control::{Cancelled, Control, to_the_end};
use crate::base::grid::Cell;
use crate::base::limits::SetupError;
use crate::board::Board;
use crate::board::parts::Topic;
use crate::games::level::rules::LevelRules;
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

    pub(crate) fn try_solve(
        &self,
        extent: Extent,
        control: &Control,
    ) -> Result<Result<Position, Incomplete>, Cancelled> {
        with_setup!(self, |setup| setup.try_solve(extent, control))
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
            Self::Chase(Chase { board, .. }) | Self::Maze(Maze { board, .. }) => {
                Layout::Board(board)
            }
            Self::Numbers(numbers) => Layout::Cards(numbers),
        }
    }

    pub(crate) fn board_mut(&mut self) -> Option<&mut Board> {
        match self {
            Self::Chase(Chase { board, .. }) | Self::Maze(Maze { board, .. }) => Some(board),
            Self::Numbers(_) => None,
        }
    }

    pub(crate) fn game(&self) -> &'static Game {
        with_setup!(self, |setup| Setup::game(setup))
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        if let Layout::Board(board) = self.layout() {
            Some(board)
        } else {
            None
        }
    }

    /// The same rules on another board. A maze that gains a cat becomes a chase, and a chase that loses its
    /// last cat a maze. The result may be past a limit: see [`Self::check`].
    pub(crate) fn with_board(&self, board: Board) -> Self {
        match self {
            Self::Chase(chase) if chase.board.has_cat() && !board.has_cat() => Maze {
                board,
                mouse_jump: chase.mouse_jump,
                needs_all: chase.needs_all,
            }
            .tidied()
            .into(),
            Self::Maze(maze) if board.has_cat() => {
                let turn_limit = RuleSet::default().turn_limit;
                Chase {
                    board,
                    mouse_jump: maze.mouse_jump,
                    needs_all: maze.needs_all,
                    turn_limit,
                }
                .tidied()
                .into()
            }
            Self::Chase(chase) => chase.with_board(board).into(),
            Self::Maze(maze) => Maze { board, ..*maze }.tidied().into(),
            Self::Numbers(_) => self.clone(),
        }
    }

    /// Fails if it is past a limit, or has a piece or a tile where it cannot be. It need not be finished.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        match self {
            Self::Chase(chase) => chase.clone().checked().map(drop),
            Self::Maze(maze) => maze.clone().checked().map(drop),
            Self::Numbers(_) => Ok(()),
        }
    }

    /// A finished chase or maze in the form that the generator changes.
    pub(crate) fn level_rules(&self) -> Option<LevelRules> {
        self.complete().ok()?;
        match self {
            Self::Chase(chase) => Some(chase.level_rules()),
            Self::Maze(maze) => maze.may_have_parts().then(|| maze.level_rules()),
            Self::Numbers(_) => None,
        }
    }

    /// The puzzle that a place of a map stands for, if that change can be made.
    pub(crate) fn changed(&self, change: Change, at: Cell) -> Option<Self> {
        let board = match self {
            Self::Chase(chase) => {
                return Some(changes::changed(chase, change, at)?.tidied().into());
            }
            Self::Maze(maze) => changes::changed(maze, change, at)?.board,
            Self::Numbers(_) => return None,
        };
        Some(self.with_board(board))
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
        if let Some(board) = self.board().and_then(|board| settings::cats(board, form)) {
            *self = self.with_board(board);
        }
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

impl From<&LevelRules> for Puzzle {
    fn from(rules: &LevelRules) -> Self {
        let maze = Maze {
            board: Board::empty(rules.terrain.size()),
            mouse_jump: rules.mouse_jump,
            needs_all: rules.needs_all,
        };
        let mut puzzle = Self::from(maze).with_board(rules.board());
        if let (Self::Chase(chase), Some(turn_limit)) = (&mut puzzle, rules.turn_limit) {
            chase.turn_limit = turn_limit;
        }
        puzzle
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
