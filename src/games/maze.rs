//! Can the mouse reach the cheese? A game in which only the mouse moves.

pub mod maps;
#[cfg(test)]
pub mod reference;
mod rules;
pub mod surprises;
mod table;

pub use rules::{Course, GAME};
pub use table::MazeTable;

use super::maps::{Change, Map, MapError, Overlay, Query};
use super::setup::{Complete, Incomplete, Lack, Setup};
use crate::base::control::Control;
use crate::base::grid::{Cell, Size};
use crate::base::limits::{self, SetupError};
use crate::board::{Board, Legend, Piece, Square};
use crate::solver::game::Value;
use crate::solver::position::Position;
use crate::solver::rules::Situation;
use crate::solver::table::Table;

/// A map has a search for each cell that would make the way longer.
const LONGEST_MAPPED_SIDE: u16 = 256;

const LEGEND: Legend = Legend {
    pieces: GAME.pieces,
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
        Ok(Self {
            board: Board::from_rows(rows, &LEGEND)?,
        })
    }

    /// Puts the mouse on a cell, which may be a wall or a cheese.
    ///
    /// # Errors
    /// If the cell is outside the maze.
    pub fn with_start(mut self, cell: Cell) -> Result<Self, SetupError> {
        if !self.board.size().contains(cell) {
            return Err(SetupError::Misplaced {
                piece: "start",
                cell,
                why: "that is outside the maze",
            });
        }
        self.board.mouse = Some(cell);
        Ok(self)
    }

    /// The maze in the notation of [`Maze::new`]. A mouse on a wall or a cheese is left out: see
    /// [`Maze::start`].
    pub fn rows(&self) -> Vec<String> {
        self.board.rows()
    }

    /// Where the mouse starts, once it has been placed.
    pub fn start(&self) -> Option<Cell> {
        self.board.mouse
    }

    /// The packed rows of 0, 1 and 9, which do not show the start.
    pub(crate) fn digit_rows(&self) -> impl Iterator<Item = String> {
        self.board.spell(|cell| match self.board.ground(cell) {
            Square::Wall => '0',
            Square::Floor => '1',
            Square::Piece(_) => '9',
        })
    }
}

impl Maze {
    pub(crate) fn rules(&self) -> Result<Course, Incomplete> {
        let lack = || Incomplete(Lack::OnBoard(self.board.missing(GAME.pieces), Vec::new()));
        Ok(Course {
            start: self.start().ok_or_else(lack)?,
            board: self.board.clone(),
        })
    }
}

impl Setup for Maze {
    fn blank() -> Self {
        let mut board = Board::empty(Size::new(12, 12));
        board.put(Piece::Mouse, Cell::new(1, 1));
        board.put(Piece::Cheese, Cell::new(10, 10));
        Self { board }
    }

    fn complete(&self) -> Result<Complete, Incomplete> {
        self.rules().map(Complete::new::<MazeTable>)
    }

    fn starting_at(&self, at: &Situation) -> Self {
        Self {
            board: Board {
                mouse: at.placing().mouse,
                ..self.board.clone()
            },
        }
    }

    fn takes_single_steps(&self) -> bool {
        true
    }

    fn solving_bytes(&self) -> usize {
        5 * self.board.size().area()
    }

    fn caption(&self) -> String {
        format!("Maze, {}", self.board.size())
    }

    fn test_case(&self) -> Option<String> {
        let spaced =
            |row: String| row.split_inclusive(|_| true).collect::<Vec<_>>().join(" ") + "\n";
        (self.start()? == Cell::default()).then(|| self.digit_rows().map(spaced).collect())
    }

    fn statement(&self) -> Option<String> {
        Some(self.rows().join("\n") + "\n")
    }

    fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        _show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        let refuse = |why: &str| Err(MapError::Unavailable(why.into()));
        let Some(table) = solved.and_then(Position::table::<MazeTable>) else {
            return refuse("the maze has not been solved");
        };
        let is_cut_off = table.value(table.rules().start, 0) == Value::Unreachable;
        let values = match query {
            Query::Overlay(Overlay::Moves) if !is_cut_off => {
                return refuse("the way is the answer");
            }
            Query::Overlay(overlay) if overlay != Overlay::Off => {
                return Ok(maps::overlay(table, overlay, control)?);
            }
            Query::Values(Change::Jumps | Change::Start(Piece::Cat(_))) => {
                return refuse("a maze has no cat and no jumps to map");
            }
            Query::Values(_) if self.board.size().longer_side() > LONGEST_MAPPED_SIDE => {
                return refuse(&format!(
                    "the limit for a maze's map is {LONGEST_MAPPED_SIDE} cells a side; the editor shows larger ones"
                ));
            }
            Query::Values(Change::Start(piece)) => maps::start_map(table, piece, control)?,
            Query::Values(Change::WALL) => maps::wall_map(table, control)?,
            _ => return refuse("a maze has no such map"),
        };
        Ok(Map::Values(values))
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
            let table: MazeTable = testing::table(maze.rules().unwrap());
            for cell in maze.board.size().cells() {
                prop_assert_eq!(table.value(cell, 0).plies(), expected[usize::from(cell.row)][usize::from(cell.col)]);
            }
        }
    }
}
