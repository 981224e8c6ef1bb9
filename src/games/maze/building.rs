//! Adding the parts that make a maze more than plain.

use super::Maze;
use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::parts::Part;

impl Maze {
    /// Replaces the tiles with rows of marks, as [`Chase::with_tiles`](crate::Chase::with_tiles) does.
    ///
    /// ```
    /// use pounce::{Maze, Puzzle, Side, Value};
    ///
    /// let maze = Maze::new(&["M....F"])?.with_tiles(&[".~>~~."])?;
    /// assert_eq!(Puzzle::from(maze).solve()?.value(), Value::Wins(Side::First, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rows do not fit the board, a tile is on a wall or bars the mouse, or a tunnel has three ends. Like
    /// each of these methods, also if the maze is larger than 64 × 64 or has more than 16 cheeses.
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

    /// Sets the most cells that the mouse crosses in one move.
    ///
    /// # Errors
    /// If that is not from 1 to 64.
    pub fn with_mouse_jump(mut self, cells: u16) -> Result<Self, SetupError> {
        self.mouse_jump = limits::MOUSE_JUMP.check(cells)?;
        self.checked()
    }

    /// Says whether the mouse needs all of several cheeses, or any one.
    ///
    /// # Errors
    /// If it would need more than 16.
    pub fn with_all_cheeses(mut self, needs_all: bool) -> Result<Self, SetupError> {
        self.needs_all = needs_all;
        self.checked()
    }

    /// Whether it has only walls and single steps to any cheese, which [`Maze::new`] and a start describe whole.
    pub fn is_plain(&self) -> bool {
        self.board.is_plain() && self.mouse_jump == 1 && !self.needs_all
    }

    /// Whether it is within the limits of a maze that is not plain.
    pub(crate) fn may_have_parts(&self) -> bool {
        self.check_limits().is_ok()
    }

    fn check_limits(&self) -> Result<u16, SetupError> {
        limits::SIDE_WITH_PARTS.check(self.board.size().longer_side())?;
        limits::CHEESES.check(self.board.cheeses.len())
    }

    /// Drops the settings of parts that are gone, so that what looks plain is plain.
    pub(crate) fn tidied(mut self) -> Self {
        self.board.cats.clear();
        self.board.gates_open &= self.board.has(Part::Gate);
        self.needs_all = self.needs_all && self.board.cheeses.len() > 1;
        self
    }

    pub(crate) fn checked(self) -> Result<Self, SetupError> {
        let maze = self.tidied();
        if !maze.is_plain() {
            maze.check_limits()?;
            maze.board.check()?;
        }
        Ok(maze)
    }
}
