//! Cat and Mouse II: the setup of a chase, finished or not.

#[cfg(test)]
pub mod reference;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tiles;

pub use sweep::Extent;
pub use table::{State, Table};

use crate::board::{Board, Legend, Piece, Square};
use crate::game::Side;
use crate::grid::{Cell, CellSet};
use crate::limits::{self, SetupError};

const LEGEND: Legend = Legend {
    square: Square::from_letter,
    symbols: ". for floor, # for a wall, M for the mouse, C for the cat and F for the cheese",
    side: limits::CHASE_SIDE,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet {
    pub cat_jump: u16,
    pub mouse_jump: u16,
    pub turn_limit: u16,
}

impl Default for RuleSet {
    fn default() -> Self {
        Self { cat_jump: 1, mouse_jump: 2, turn_limit: 1000 }
    }
}

impl RuleSet {
    fn jump(self, side: Side) -> u16 {
        match side {
            Side::First => self.mouse_jump,
            Side::Second => self.cat_jump,
        }
    }
}

/// A chase (Cat and Mouse II): the mouse must reach the cheese before the cat reaches either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase {
    /// At most one cheese, and no piece on a wall or on another.
    pub(crate) board: Board,
    pub(crate) rules: RuleSet,
}

impl Chase {
    /// A chase from rows of `.` floor, `#` wall, `M` mouse, `C` cat and `F` cheese, with a turn
    /// limit of 1000 plies. Pieces may be missing until it is solved.
    ///
    /// # Errors
    /// If the rows are ragged, hold another character or a piece twice, or a figure is above 64.
    pub fn new(rows: &[impl AsRef<str>], cat_jump: u16, mouse_jump: u16) -> Result<Self, SetupError> {
        let board = Board::from_rows(rows, &LEGEND)?;
        if board.cheeses.len() > 1
            && let [first, second, ..] = Vec::from_iter(board.cheeses.iter())[..]
        {
            return Err(SetupError::Twice { piece: Piece::Cheese.name(), first, second });
        }
        let (cat_jump, mouse_jump) = (limits::CAT_JUMP.check(cat_jump)?, limits::MOUSE_JUMP.check(mouse_jump)?);
        Ok(Self { board, rules: RuleSet { cat_jump, mouse_jump, ..RuleSet::default() } })
    }

    /// Sets the ply by which the mouse must be on the cheese.
    ///
    /// # Errors
    /// If `plies` is not from 1 to 60,000.
    pub fn with_turn_limit(mut self, plies: u16) -> Result<Self, SetupError> {
        self.rules.turn_limit = limits::TURN_LIMIT.check(plies)?;
        Ok(self)
    }

    /// The board, in the notation of [`Chase::new`].
    pub fn rows(&self) -> Vec<String> {
        self.board.rows()
    }

    /// The most cells that the cat crosses in one move.
    pub fn cat_jump(&self) -> u16 {
        self.rules.cat_jump
    }

    /// The most cells that the mouse crosses in one move.
    pub fn mouse_jump(&self) -> u16 {
        self.rules.mouse_jump
    }

    /// The ply by which the mouse must be on the cheese.
    pub fn turn_limit(&self) -> u16 {
        self.rules.turn_limit
    }

    /// The setup in the form that can be solved, or every piece that it lacks.
    pub(crate) fn arena(&self) -> Result<Arena, Vec<Piece>> {
        let [Some(mouse), Some(cat), Some(cheese)] = Piece::ALL.map(|piece| self.board.find(piece)) else {
            return Err(Piece::ALL.into_iter().filter(|&piece| self.board.find(piece).is_none()).collect());
        };
        Ok(Arena { walls: self.board.walls.clone(), mouse, cat, cheese, rules: self.rules })
    }
}

/// A chase with all three pieces, each on a floor cell of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    pub walls: CellSet,
    pub mouse: Cell,
    pub cat: Cell,
    pub cheese: Cell,
    pub rules: RuleSet,
}

impl Arena {
    pub fn has_piece(&self, cell: Cell) -> bool {
        [self.mouse, self.cat, self.cheese].contains(&cell)
    }

    pub fn start(&self) -> State {
        State { mouse: self.mouse, cat: self.cat, mover: Side::First }
    }
}

impl From<Arena> for Chase {
    fn from(arena: Arena) -> Self {
        let mut board = Board { mouse: Some(arena.mouse), cat: Some(arena.cat), ..Board::with_walls(arena.walls) };
        board.put(Piece::Cheese, arena.cheese);
        Self { board, rules: arena.rules }
    }
}
