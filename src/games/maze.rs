//! The maze: can the mouse reach the cheese? It is a board with no cat.
//!
//! A *plain* maze has only walls, and its mouse takes single steps to any cheese. It may have millions of cells, so
//! it has a breadth-first search of its own: [`rules`], [`table`], [`surprises`] and [`maps`] are all for that. Any other
//! maze is played and solved as a chase with no cats is, by [`general`](crate::games::level).

mod building;
pub mod maps;
#[cfg(test)]
pub mod reference;
mod rules;
pub mod surprises;
mod table;

pub use rules::Course;
pub use table::MazeTable;

use super::form::Form;
use super::level::changes::{self, OnBoard};
use super::level::settings;
use super::maps::{Change, Map, MapError, Overlay, Query};
use super::setup::{Complete, Incomplete, Lack, Setup};
use crate::base::control::Control;
use crate::base::grid::{Cell, Size};
use crate::base::limits::{self, SetupError};
use crate::board::parts::Topic;
use crate::board::{Board, Legend, Piece, Square};
use crate::games::facts;
use crate::games::level::rules::LevelRules;
use crate::games::level::table::LevelTable;
use crate::solver::game::{Game, Value};
use crate::solver::position::Position;
use crate::solver::rules::Situation;
use crate::solver::table::Table;

/// A map has a search for each cell that would make the way longer.
const LONGEST_MAPPED_SIDE: u16 = 256;

const LEGEND: Legend = Legend {
    pieces: facts::MAZE.pieces,
    symbols: ". for floor, # for a wall, M for the mouse and F for cheese",
    side: limits::MAZE_SIDE,
};

/// A maze: a board with no cat. [`Maze::new`] gives a plain one, in which the mouse steps to the nearest
/// cheese, and [`Maze::with_tiles`] shows how to add to that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// No cat, and no cheese on a wall. The mouse may stand on anything.
    pub(crate) board: Board,
    pub(crate) mouse_jump: u16,
    /// Whether the mouse needs all of several cheeses.
    pub(crate) needs_all: bool,
}

impl Maze {
    /// A maze from rows of `.` floor, `#` wall, `M` mouse and any number of `F` cheeses.
    ///
    /// # Errors
    /// If the rows are ragged, hold another character or two mice, or a side is above 8192.
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        Ok(Self::on(Board::from_rows(rows, &LEGEND)?))
    }

    /// Puts the mouse on a cell, which may be a wall or a cheese.
    ///
    /// # Errors
    /// If the cell is outside the maze, or is a trap.
    pub fn with_start(mut self, cell: Cell) -> Result<Self, SetupError> {
        if !self.board.size().contains(cell) {
            return Err(SetupError::misplaced(
                "start",
                cell,
                "that is outside the maze",
            ));
        }
        self.board.mouse = Some(cell);
        self.checked()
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

    /// With single steps, to any cheese.
    pub(crate) fn on(board: Board) -> Self {
        Self {
            board,
            mouse_jump: 1,
            needs_all: false,
        }
    }

    /// It must be finished.
    pub(crate) fn level_rules(&self) -> LevelRules {
        LevelRules::new(&self.board, self.mouse_jump, self.needs_all, None)
    }

    /// The rules of a plain maze, which needs no cheese to have an answer.
    pub(crate) fn rules(&self) -> Result<Course, Incomplete> {
        let lack = || {
            Incomplete(Lack::OnBoard(
                self.board.missing(facts::MAZE.pieces),
                Vec::new(),
            ))
        };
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
        Self::on(board)
    }

    fn game(&self) -> &'static Game {
        if self.is_plain() {
            &facts::MAZE
        } else {
            &facts::MAZE_WITH_PARTS
        }
    }

    fn complete(&self) -> Result<Complete, Incomplete> {
        if self.is_plain() {
            return self.rules().map(Complete::new::<MazeTable>);
        }
        Incomplete::check(&self.board, facts::MAZE.pieces)?;
        Ok(Complete::new::<LevelTable>(self.level_rules()))
    }

    fn starting_at(&self, at: &Situation) -> Self {
        Self {
            board: self.board.with_placing(at.placing()),
            ..*self
        }
        .tidied()
    }

    fn takes_single_steps(&self) -> bool {
        self.mouse_jump == 1
    }

    fn solving_bytes(&self) -> usize {
        if self.is_plain() {
            5 * self.board.size().area()
        } else {
            LevelTable::bytes(&self.board, self.mouse_jump, self.needs_all)
        }
    }

    fn settings(&mut self, form: &mut dyn Form) {
        if self.may_have_parts() {
            form.number("Mouse jump", &mut self.mouse_jump, limits::MOUSE_JUMP);
            settings::gates_and_cheeses(&mut self.board, &mut self.needs_all, form);
        }
    }

    fn topics(&self) -> Vec<Topic> {
        if self.is_plain() {
            Vec::new()
        } else {
            settings::topics(&self.board, self.needs_all)
        }
    }

    fn caption(&self) -> String {
        if self.is_plain() {
            format!("Maze, {}", self.board.size())
        } else {
            settings::figures(&self.board, self.mouse_jump, self.needs_all)
        }
    }

    fn test_case(&self) -> Option<String> {
        let spaced =
            |row: String| row.split_inclusive(|_| true).collect::<Vec<_>>().join(" ") + "\n";
        (self.is_plain() && self.start()? == Cell::default())
            .then(|| self.digit_rows().map(spaced).collect())
    }

    fn statement(&self) -> Option<String> {
        self.is_plain().then(|| self.rows().join("\n") + "\n")
    }

    fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        let refuse = |why: &str| Err(MapError::Unavailable(why.into()));
        let by_solving = || {
            if self.may_have_parts() {
                changes::map(self, query, control, show)
            } else {
                refuse("a maze that is too large for parts has no such map")
            }
        };
        let cut_off = || solved?.table::<LevelTable>()?.cut_off();
        let Some(table) = solved.and_then(Position::table::<MazeTable>) else {
            return match query {
                Query::Overlay(Overlay::Moves) if let Some(map) = cut_off() => Ok(map),
                _ => by_solving(),
            };
        };
        // A plain maze answers for its own walls and ends with a few searches.
        let is_cut_off = table.value(table.rules().start, 0) == Value::Unreachable;
        let values = match query {
            Query::Overlay(Overlay::Moves) if !is_cut_off => {
                return refuse("the way is the answer");
            }
            Query::Overlay(overlay) if overlay != Overlay::Off => {
                return Ok(maps::overlay(table, overlay, control)?);
            }
            Query::Values(_) if self.board.size().longer_side() > LONGEST_MAPPED_SIDE => {
                return refuse(&format!(
                    "the limit for a maze's map is {LONGEST_MAPPED_SIDE} cells a side; the editor shows larger ones"
                ));
            }
            Query::Values(Change::Start(piece @ (Piece::Mouse | Piece::Cheese))) => {
                maps::start_map(table, piece, control)?
            }
            Query::Values(Change::WALL) => maps::wall_map(table, control)?,
            _ => return by_solving(),
        };
        Ok(Map::Values(values))
    }
}

impl OnBoard for Maze {
    fn board(&self) -> &Board {
        &self.board
    }

    fn parts_mut(&mut self) -> (&mut Board, &mut u16) {
        (&mut self.board, &mut self.mouse_jump)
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
