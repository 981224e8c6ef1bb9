//! Can the mouse reach the cheese? A game in which only the mouse moves.

#[cfg(test)]
pub mod reference;

use std::sync::Arc;

use crate::board::{Board, Legend, Piece, Square};
use crate::control::{Cancelled, Control};
use crate::game::{Choice, Ending, Game, Move, Side, Status, Value};
use crate::grid::{Cell, CellSet, Distances};
use crate::limits::{self, SetupError};

const LEGEND: Legend = Legend {
    square: |letter| Square::from_letter(letter).filter(|&square| square != Square::Piece(Piece::Cat)),
    symbols: ". for floor, # for a wall, M for the mouse and F for cheese",
    side: limits::MAZE_SIDE,
};

/// A maze: the mouse steps in four directions to the nearest cheese, if it can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// No cat, and no cheese on a wall. The mouse may stand on anything.
    pub(crate) board: Board,
}

impl Maze {
    /// A maze from rows of `.` floor, `#` wall, `M` mouse and any number of `F` cheeses.
    ///
    /// # Errors
    /// If the rows are ragged, hold another character or two mice, or a side is above 8192.
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        Ok(Self { board: Board::from_rows(rows, &LEGEND)? })
    }

    /// Puts the mouse on a cell, which may be a wall or a cheese.
    ///
    /// # Errors
    /// If the cell is outside the maze.
    pub fn with_start(mut self, cell: Cell) -> Result<Self, SetupError> {
        if !self.board.size().contains(cell) {
            return Err(SetupError::Misplaced { piece: "start", cell, why: "that is outside the maze" });
        }
        self.board.mouse = Some(cell);
        Ok(self)
    }

    /// The maze in the notation of [`Maze::new`]. A mouse on a wall or a cheese is left out: see
    /// [`Maze::start`].
    pub fn rows(&self) -> Vec<String> {
        let shown = |cell| match self.board.ground(cell) {
            Square::Floor => self.board.square(cell),
            ground => ground,
        };
        self.board.spell(|cell| shown(cell).letter()).collect()
    }

    /// Where the mouse starts, once it has been placed.
    pub fn start(&self) -> Option<Cell> {
        self.board.mouse
    }
}

/// A solved maze: the way to the cheese from every cell.
pub struct Table {
    pub board: Board,
    pub start: Cell,
    pub steps_to_cheese: Arc<Distances>,
}

impl Table {
    pub fn solve(board: Board, start: Cell, control: &Control) -> Result<Self, Cancelled> {
        let steps_to_cheese = Arc::new(Distances::search(&board.walls, board.cheeses.iter(), 1, control)?);
        Ok(Self { board, start, steps_to_cheese })
    }

    /// The cells that the mouse can get to.
    pub fn reach(&self, control: &Control) -> Result<CellSet, Cancelled> {
        let walls = &self.board.walls;
        if walls.contains(self.start) { Ok(CellSet::empty(walls.size())) } else { walls.region_of(self.start, control) }
    }
}

impl Game for Table {
    type State = Cell;

    fn start(&self) -> Cell {
        self.start
    }

    fn status(&self, mouse: Cell, _ply: u32) -> Status {
        let walls = &self.board.walls;
        if self.board.cheeses.contains(mouse) {
            Status::Over(Ending::Cheese(Side::First))
        } else if walls.contains(mouse) || walls.size().neighbours(mouse).all(|cell| walls.contains(cell)) {
            Status::Over(Ending::WalledIn)
        } else {
            Status::ToMove(Side::First)
        }
    }

    fn for_each_move(&self, mouse: Cell, mut visit: impl FnMut(Move)) {
        self.board.walls.for_each_in_reach(mouse, 1, |cell| visit(Move::To(cell)));
    }

    fn play(&self, mouse: Cell, play: Move) -> Cell {
        play.cell().unwrap_or(mouse)
    }

    fn value(&self, mouse: Cell, _ply: u32) -> Value {
        self.steps_to_cheese.get(mouse).map_or(Value::Unreachable, |steps| Value::Wins(Side::First, steps))
    }

    /// Equal ways stay in the order right, down, left, up, which makes for long straight runs.
    fn tie_break(&self, _mouse: Cell) -> impl Fn(&Choice) -> i64 {
        |_| 0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(60))]

        #[test]
        fn every_distance_matches_the_reference(maze in testing::maze(70)) {
            let expected = reference::solve(&maze.rows());
            let table = Table::solve(maze.board, Cell::default(), &Control::default()).unwrap();
            for cell in table.board.size().cells() {
                prop_assert_eq!(table.value(cell, 0).plies(), expected[usize::from(cell.row)][usize::from(cell.col)]);
            }
        }
    }
}
