//! A level with a cat, as a program builds it.

use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat, Legend};
use crate::games::facts;
use crate::games::level::Level;

const LEGEND: Legend = Legend {
    pieces: facts::CHASE.pieces,
    symbols: ". for floor, # for a wall, M for the mouse, C for the cat and F for the cheese",
    side: limits::CHASE_SIDE,
};

/// A chase: the mouse must reach the cheese before a cat reaches it. [`Chase::new`] gives a classic one,
/// which is Cat and Mouse II, and [`Chase::with_tiles`] shows how to add to that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase {
    pub(crate) level: Level,
}

impl Chase {
    /// A chase from rows of `.` floor, `#` wall, `M` mouse, `C` cat and `F` cheese, with a turn
    /// limit of 1000 plies. Pieces may be missing until it is solved.
    ///
    /// # Errors
    /// If the rows are ragged, hold another character, two mice, two cats or over 16 cheeses, or a figure is above 64.
    pub fn new(
        rows: &[impl AsRef<str>],
        cat_jump: u16,
        mouse_jump: u16,
    ) -> Result<Self, SetupError> {
        let mut board = Board::from_rows(rows, &LEGEND)?;
        limits::CHEESES.check(board.cheeses.len())?;
        board.cats.resize(1, Cat::clever(None, 1));
        board.cats[0].jump = limits::CAT_JUMP.check(cat_jump)?;
        let level = Level {
            mouse_jump: limits::MOUSE_JUMP.check(mouse_jump)?,
            ..Level::on(board)
        };
        Ok(Self { level })
    }

    /// Sets the ply by which the mouse must be on the cheese.
    ///
    /// # Errors
    /// If `plies` is not from 1 to 60,000.
    pub fn with_turn_limit(mut self, plies: u16) -> Result<Self, SetupError> {
        self.level.turn_limit = limits::TURN_LIMIT.check(plies)?;
        Ok(self)
    }

    /// Replaces the tiles with rows of `K` key, `H` hole, `T` trap, `O` pit, `P` plate, `~` ice, `>` `v` `<` `^`
    /// arrows, `1` to `9` tunnels and `.` none.
    ///
    /// ```
    /// use pounce::{Cell, Chase, Mind, Puzzle, Side, Value};
    ///
    /// let chase = Chase::new(&["M...F", "....."], 1, 1)?
    ///     .with_tiles(&[".~~~.", "....."])?
    ///     .with_fences(&[[Cell::new(1, 0), Cell::new(1, 1)]])?
    ///     .with_cats(&[(Cell::new(1, 1), Mind::Across, 2)])?;
    /// assert_eq!(Puzzle::from(chase).solve()?.value(), Value::Wins(Side::First, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rows do not fit the board, a tile but ice is on a wall, a tile bars the piece on it, or a tunnel has
    /// three ends.
    pub fn with_tiles(mut self, rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        self.level.board.set_tiles(rows)?;
        self.checked()
    }

    /// Adds a fence between each pair of cells.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a gate between them.
    pub fn with_fences(mut self, pairs: &[[Cell; 2]]) -> Result<Self, SetupError> {
        self.level.board.add_edges(Part::Fence, pairs)?;
        self.checked()
    }

    /// Adds a gate between each pair of cells, and says how all the gates so far start.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a fence between them.
    pub fn with_gates(mut self, pairs: &[[Cell; 2]], are_open: bool) -> Result<Self, SetupError> {
        self.level.board.add_gates(pairs, are_open)?;
        self.checked()
    }

    /// Adds a gate that starts open between each pair of cells, and leaves the other gates as they are.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a fence or a shut gate between them.
    pub fn with_open_gates(mut self, pairs: &[[Cell; 2]]) -> Result<Self, SetupError> {
        self.level.board.add_edges(Part::OpenGate, pairs)?;
        self.checked()
    }

    /// Adds a crate in each cell.
    ///
    /// # Errors
    /// If there would be more than 64, or a cell has a piece or is not floor, ice or a plate.
    pub fn with_crates(mut self, cells: &[Cell]) -> Result<Self, SetupError> {
        self.level.board.add_crates(cells)?;
        self.checked()
    }

    /// Replaces the cat with up to six, each as its cell, its mind and its jump.
    ///
    /// # Errors
    /// If a later cat is clever, a jump is not from 1 to 64, or a cat cannot stand in its cell.
    pub fn with_cats(mut self, cats: &[(Cell, Mind, u16)]) -> Result<Self, SetupError> {
        limits::CATS.check(cats.len())?;
        let cat = |&(at, mind, jump)| Cat {
            at: Some(at),
            mind,
            jump,
        };
        self.level.board.cats = cats.iter().map(cat).collect();
        self.checked()
    }

    /// Says whether the mouse needs all of several cheeses, or any one.
    #[must_use]
    pub fn with_all_cheeses(mut self, needs_all: bool) -> Self {
        self.level.needs_all = needs_all;
        Self {
            level: self.level.tidied(),
        }
    }

    /// Whether it is plain Cat and Mouse II, which [`Chase::new`] and a turn limit describe whole.
    pub fn is_classic(&self) -> bool {
        self.level.is_classic()
    }

    /// The walls and pieces, in the notation of [`Chase::new`]. It shows no tiles, edges or minds.
    pub fn rows(&self) -> Vec<String> {
        self.level.board.rows()
    }

    /// The most cells that the first cat crosses in one move.
    pub fn cat_jump(&self) -> u16 {
        self.level.board.cats[0].jump
    }

    /// The most cells that the mouse crosses in one move.
    pub fn mouse_jump(&self) -> u16 {
        self.level.mouse_jump
    }

    /// The ply by which the mouse must be on the cheese.
    pub fn turn_limit(&self) -> u16 {
        self.level.turn_limit
    }

    fn checked(self) -> Result<Self, SetupError> {
        Ok(Self {
            level: self.level.checked()?,
        })
    }
}
