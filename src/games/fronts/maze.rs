//! A level with no cat, as a program builds it.

use crate::base::grid::Cell;
use crate::base::limits::{self, SetupError};
use crate::board::parts::Part;
use crate::board::{Board, Legend};
use crate::games::facts;
use crate::games::level::Level;

const LEGEND: Legend = Legend {
    pieces: facts::MAZE.pieces,
    symbols: ". for floor, # for a wall, M for the mouse and F for cheese",
    side: limits::MAZE_SIDE,
};

/// A maze: a board with no cat. [`Maze::new`] gives a plain one, in which the mouse steps to the nearest
/// cheese, and [`Maze::with_tiles`] shows how to add to that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) level: Level,
}

impl Maze {
    /// A maze from rows of `.` floor, `#` wall, `M` mouse and any number of `F` cheeses.
    ///
    /// # Errors
    /// If the rows are ragged, hold another character or two mice, or a side is above 8192.
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        Ok(Self {
            level: Level::on(Board::from_rows(rows, &LEGEND)?),
        })
    }

    /// Puts the mouse on a cell, which may be a wall or a cheese.
    ///
    /// # Errors
    /// If the cell is outside the maze, or is a trap.
    pub fn with_start(mut self, cell: Cell) -> Result<Self, SetupError> {
        if !self.level.board.size().contains(cell) {
            return Err(SetupError::misplaced(
                "start",
                cell,
                "that is outside the maze",
            ));
        }
        self.level.board.mouse = Some(cell);
        self.checked()
    }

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
    /// each of these methods, also if the maze is larger than 250 × 250 or has more than 16 cheeses.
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
    /// ```
    /// use pounce::{Cell, Maze, Puzzle, Side, Value};
    ///
    /// let maze = Maze::new(&["M..."])?.with_tiles(&["...P"])?.with_crates(&[Cell::new(0, 1)])?;
    /// assert_eq!(Puzzle::from(maze).solve()?.value(), Value::Wins(Side::First, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there would be more than 64, or a cell has a piece or is not floor, ice or a plate.
    pub fn with_crates(mut self, cells: &[Cell]) -> Result<Self, SetupError> {
        self.level.board.add_crates(cells)?;
        self.checked()
    }

    /// Sets the most cells that the mouse crosses in one move.
    ///
    /// # Errors
    /// If that is not from 1 to 64.
    pub fn with_mouse_jump(mut self, cells: u16) -> Result<Self, SetupError> {
        self.level.mouse_jump = limits::MOUSE_JUMP.check(cells)?;
        self.checked()
    }

    /// Says whether the mouse needs all of several cheeses, or any one.
    ///
    /// # Errors
    /// If it would need more than 16.
    pub fn with_all_cheeses(mut self, needs_all: bool) -> Result<Self, SetupError> {
        self.level.needs_all = needs_all;
        self.checked()
    }

    /// Whether it has only walls and single steps to any cheese, which [`Maze::new`] and a start describe whole.
    pub fn is_plain(&self) -> bool {
        self.level.is_plain()
    }

    /// The maze in the notation of [`Maze::new`]. A mouse on a wall or a cheese is left out: see
    /// [`Maze::start`].
    pub fn rows(&self) -> Vec<String> {
        self.level.board.rows()
    }

    /// Where the mouse starts, once it has been placed.
    pub fn start(&self) -> Option<Cell> {
        self.level.board.mouse
    }

    fn checked(self) -> Result<Self, SetupError> {
        Ok(Self {
            level: self.level.checked()?,
        })
    }
}
