//! A board with its rules: a chase, or with no cat a maze.
//!
//! A [`Level`] is the design, finished or not. Its `complete` chooses the solver: the bit sweep for a classic chase,
//! the plain search for a plain maze, and for any other the engine in this folder.
//!
//! There, [`rules`] says how a board is played, with any parts and up to six cats, and [`state`] is one position.
//! [`crates`] adds pushes and plates.
//! [`table`] values them in one of two ways:
//!
//! - One clever cat: [`matrices`] values every position, 64 at a time.
//! - Any other: [`reachable`] explores from the start. Clockwork cats have no choice, so against them one step is a
//!   whole turn, and only positions with the mouse to move are stored. [`clockwork`] has their steps.
//!
//! [`scenes`] groups the positions as people see them. The [`difficulty`] and the [`plans`] follow from those, and
//! [`measures`] shows them to the rest of Pounce.
//!
//! [`sokoban`] lists the moves more quickly where there are only crates and plates. Where only the length of the win
//! is wanted, [`forward_search`] finds it more quickly. `reference` is a plain solver for the tests.

pub mod changes;
mod clockwork;
mod crates;
mod difficulty;
pub mod forward_search;
mod matrices;
pub mod measures;
pub mod moot;
pub mod omission;
pub mod plans;
mod plates;
mod reachable;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod scenes;
mod settings;
mod setup;
mod sokoban;
pub mod state;
pub mod table;
#[cfg(test)]
mod tests;

use rules::LevelRules;

use super::chase::{Arena, RuleSet};
use super::maze::Course;
use crate::base::grid::{Cell, CellSet, Edge, Size};
use crate::base::limits::{self, SetupError};
use crate::board::parts::{Mind, Part};
use crate::board::{Board, Cat, Piece};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// A chase always has a cat, though that may have no cell yet.
    pub board: Board,
    pub mouse_jump: u16,
    /// Whether the mouse needs all of several cheeses.
    pub needs_all: bool,
    /// It plays no part in a maze.
    pub turn_limit: u16,
}

impl Level {
    /// With single steps, to any cheese.
    pub fn on(board: Board) -> Self {
        Self {
            board,
            mouse_jump: 1,
            needs_all: false,
            turn_limit: RuleSet::default().turn_limit,
        }
    }

    pub fn blank_chase() -> Self {
        let [mouse, cat, cheese] = [(1, 1), (6, 0), (6, 6)].map(|(row, col)| Cell::new(row, col));
        let walls = CellSet::empty(Size::new(8, 8));
        Self::from(Arena::new(walls, [mouse, cat, cheese], RuleSet::default()))
    }

    pub fn blank_maze() -> Self {
        let mut board = Board::empty(Size::new(12, 12));
        board.put(Piece::Mouse, Cell::new(1, 1));
        board.put(Piece::Cheese, Cell::new(10, 10));
        Self::on(board)
    }

    /// A start for a puzzle like Theseus and the Minotaur.
    pub fn fenced_blank() -> Self {
        let mut board = Board::empty(Size::new(6, 6));
        board.put(Piece::Mouse, Cell::new(2, 0));
        board.put(Piece::Cheese, Cell::new(0, 5));
        board
            .cats
            .push(Cat::usual(Some(Cell::new(2, 5)), Mind::Across));
        let fences = [
            "c2-d2", "c3-d3", "c3-c4", "b3-b4", "e4-e5", "e4-f4", "b5-c5",
        ];
        let fences = fences.map(|name| Edge::cells_named(name).expect("two cells"));
        board.add_edges(Part::Fence, &fences).expect("legal fences");
        Self::on(board)
    }

    pub fn is_chase(&self) -> bool {
        !self.board.cats.is_empty()
    }

    /// Whether it is Cat and Mouse II, which the bit sweep solves.
    pub fn is_classic(&self) -> bool {
        // Every field is named, so that a new rule cannot reach a solver that ignores it.
        let Self {
            board,
            mouse_jump: _,
            needs_all: _,
            turn_limit: _,
        } = self;
        self.is_chase() && board.is_plain() && board.cheeses.len() <= 1
    }

    /// Whether it is a maze of walls alone, with single steps to any cheese, which the plain search solves.
    pub fn is_plain(&self) -> bool {
        let Self {
            board,
            mouse_jump,
            needs_all,
            turn_limit: _,
        } = self;
        !self.is_chase() && board.is_plain() && *mouse_jump == 1 && !needs_all
    }

    /// The same rules on another board. A maze that gains a cat becomes a chase, and a chase that loses its
    /// last cat a maze. The result may be past a limit: see [`Self::checked`].
    pub fn with_board(&self, mut board: Board) -> Self {
        if !board.has_cat() {
            let awaits_its_cat = self.is_chase() && !self.board.has_cat();
            board
                .cats
                .resize(awaits_its_cat.into(), Cat::clever(None, 1));
        }
        Self { board, ..*self }.tidied()
    }

    /// For a file that lists its cats, which must then not show one in its rows too.
    pub fn with_listed_cats(mut self, cats: Vec<Cat>) -> Result<Self, SetupError> {
        if let Some(cell) = self.board.find(Piece::CAT) {
            return Err(SetupError::conflict(format!(
                "the cats are listed, so the grid must have no C, but it has one on {cell}"
            )));
        }
        limits::CATS.check(cats.len())?;
        self.board.cats = cats;
        self.checked()
    }

    /// Drops the settings of parts that are gone, so that levels which look alike are equal.
    pub fn tidied(mut self) -> Self {
        if self.board.has_cat() {
            self.board.cats.retain(|cat| cat.at.is_some());
        } else if !self.is_chase() {
            self.turn_limit = RuleSet::default().turn_limit;
        }

        self.needs_all = self.needs_all && self.board.cheeses.len() > 1;
        self
    }

    /// Fails if it is past a limit, or has a piece or a tile where it cannot be. It need not be finished.
    pub fn checked(self) -> Result<Self, SetupError> {
        let level = self.clone().tidied();
        if level.is_plain() {
            return Ok(level);
        }
        self.check_limits()?;
        if self.is_chase()
            && let Some(cell) = self.board.hidden_mouse()
        {
            let why = "in a chase it cannot start on a wall or a cheese";
            return Err(SetupError::misplaced("mouse", cell, why));
        }
        self.board.check()?;
        Ok(level)
    }

    /// Only a plain maze can be too large for them.
    pub fn may_have_parts(&self) -> bool {
        self.check_limits().is_ok()
    }

    fn check_limits(&self) -> Result<u16, SetupError> {
        let side = self.board.size().longer_side();
        if self.is_chase() {
            limits::CHASE_SIDE.check(side)?;
            limits::CATS.check(self.board.cats.len())?;
        }
        limits::SIDE_WITH_PARTS.check(side)?;
        limits::CHEESES.check(self.board.cheeses.len())
    }

    /// The figures of a chase.
    pub fn rule_set(&self) -> RuleSet {
        RuleSet {
            cat_jump: self.board.cats[0].jump,
            mouse_jump: self.mouse_jump,
            turn_limit: self.turn_limit,
        }
    }

    /// The bit sweep's form of it. `None` unless it is classic and finished.
    pub fn arena(&self) -> Option<Arena> {
        if !self.is_classic() {
            return None;
        }
        let [mouse, cat, cheese] = Piece::ALL.map(|piece| self.board.find(piece));
        let (walls, pieces) = (self.board.walls.clone(), [mouse?, cat?, cheese?]);
        Some(Arena::new(walls, pieces, self.rule_set()))
    }

    /// The plain search's form of it. `None` unless it is plain and has its mouse; it needs no cheese.
    pub fn course(&self) -> Option<Course> {
        if !self.is_plain() {
            return None;
        }
        Some(Course {
            start: self.board.mouse?,
            board: self.board.clone(),
        })
    }

    /// The engine's form of it. `None` unless it is finished and may have parts.
    pub fn rules(&self) -> Option<LevelRules> {
        (self.may_have_parts() && self.lack().is_none()).then(|| LevelRules::of(self))
    }

    /// The rows as files have them: only a classic chase shows its cat there.
    pub fn written_rows(&self) -> Vec<String> {
        let mut rows = self.board.rows();
        if self.is_chase() && !self.is_classic() {
            rows.iter_mut().for_each(|row| *row = row.replace('C', "."));
        }
        rows
    }
}

impl From<Arena> for Level {
    fn from(arena: Arena) -> Self {
        let mut board = Board {
            mouse: Some(arena.mouse),
            cats: vec![Cat::clever(Some(arena.cat), arena.rules.cat_jump)],
            ..Board::with_walls(arena.walls)
        };
        board.put(Piece::Cheese, arena.cheese);
        Self {
            board,
            mouse_jump: arena.rules.mouse_jump,
            needs_all: false,
            turn_limit: arena.rules.turn_limit,
        }
    }
}
