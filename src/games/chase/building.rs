//! Adding the parts that make a chase more than classic, and the rules that they must keep.

use super::Chase;
use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat, Piece};

impl Chase {
    /// Replaces the tiles with rows of `K` key, `H` hole, `T` trap, `~` ice, `>` `v` `<` `^` arrows, `1` to `9`
    /// tunnels and `.` none.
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
    /// If the rows do not fit the board, a tile is on a wall or bars the piece on it, or a tunnel has three ends.
    pub fn with_tiles(mut self, rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        self.board.set_tiles(rows)?;
        self.checked()
    }

    /// Adds a fence between each pair of cells.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a gate between them.
    pub fn with_fences(mut self, pairs: &[[Cell; 2]]) -> Result<Self, SetupError> {
        self.board.add_edges(Part::Fence, pairs)?;
        self.checked()
    }

    /// Adds a gate between each pair of cells, and says how all the gates start.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a fence between them.
    pub fn with_gates(mut self, pairs: &[[Cell; 2]], are_open: bool) -> Result<Self, SetupError> {
        self.board.gates_open = are_open;
        self.board.add_edges(Part::Gate, pairs)?;
        self.checked()
    }

    /// Replaces the cat with up to six, each as its cell, its mind and its jump.
    ///
    /// # Errors
    /// If a later cat is clever, a jump is not from 1 to 64, or a cat cannot stand in its cell.
    pub fn with_cats(mut self, cats: &[(Cell, Mind, u16)]) -> Result<Self, SetupError> {
        self.board.cats = cats
            .iter()
            .map(|&(at, mind, jump)| Cat {
                at: Some(at),
                mind,
                jump,
            })
            .collect();
        self.checked()
    }

    /// For a file that lists its cats, which must then not show one in its rows too.
    pub(crate) fn with_listed_cats(mut self, cats: Vec<Cat>) -> Result<Self, SetupError> {
        if let Some(cell) = self.board.find(Piece::CAT) {
            let why = format!(
                "the cats are listed, so the grid must have no C, but it has one on {cell}"
            );
            return Err(SetupError::Conflict { why });
        }
        self.board.cats = cats;
        self.checked()
    }

    /// Says whether the mouse needs all of several cheeses, or any one.
    #[must_use]
    pub fn with_all_cheeses(mut self, needs_all: bool) -> Self {
        self.needs_all = needs_all;
        self.tidied()
    }

    /// Whether it is plain Cat and Mouse II, which [`Chase::new`] and a turn limit describe whole.
    pub fn is_classic(&self) -> bool {
        self.board.is_plain() && self.board.cheeses.len() <= 1
    }

    /// The same rules on another board, which the editor has kept legal.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        Self { board, ..*self }.tidied()
    }

    /// Drops the settings of parts that are gone, so that what looks classic is classic.
    pub(crate) fn tidied(mut self) -> Self {
        let cats = &mut self.board.cats;
        if cats.iter().any(|cat| cat.at.is_some()) {
            cats.retain(|cat| cat.at.is_some());
        } else {
            cats.resize(1, Cat::clever(None, 1));
        }
        self.board.gates_open &= self.board.has(Part::Gate);
        self.needs_all &= self.board.cheeses.len() > 1;
        self
    }

    pub(crate) fn checked(self) -> Result<Self, SetupError> {
        let board = &self.board;
        limits::CHASE_SIDE.check(board.size().longer_side())?;
        limits::CATS.check(board.cats.len())?;
        limits::CHEESES.check(board.cheeses.len())?;
        if let Some(cell) = board.hidden_mouse() {
            let why = "in a chase it cannot start on a wall or a cheese";
            return Err(SetupError::misplaced("mouse", cell, why));
        }
        board.check()?;
        Ok(self.tidied())
    }
}
