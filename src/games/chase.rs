//! The chase: the mouse must reach the cheese before a cat reaches the mouse.
//!
//! A [`Chase`] is the puzzle as it is designed. Its `complete` is the one place that chooses between the two
//! families of solvers. [`classic`] is for Cat and Mouse II itself, which is walls, one clever cat and one cheese.
//! [`general`] takes any other. Both give the same values, and order equal moves by the one [`tie_break`].

mod building;
pub mod levels;
pub mod positions;
#[cfg(test)]
pub mod reference;
pub mod rules;
pub mod surprises;
pub mod sweep;
pub mod table;
#[cfg(test)]
mod tests;
pub mod tiling;

pub use rules::{Arena, RuleSet, State};
pub use table::ClassicTable;

use super::form::Form;
use super::level::changes::{self, OnBoard};
use super::level::rules::LevelRules;
use super::level::settings;
use super::level::table::LevelTable;
use super::maps::{Change, Map, MapError, Overlay, Query};
use super::setup::{Complete, Incomplete, Setup};
use crate::base::control::Control;
use crate::base::grid::{Cell, CellSet, Edge, Size};
use crate::base::limits::{self, SetupError};
use crate::board::parts::{Mind, Topic};
use crate::board::{Board, Cat, Legend, Piece};
use crate::games::facts;
use crate::solver::game::Game;
use crate::solver::position::Position;
use crate::solver::rules::Situation;

const LEGEND: Legend = Legend {
    pieces: facts::CHASE.pieces,
    symbols: ". for floor, # for a wall, M for the mouse, C for the cat and F for the cheese",
    side: limits::CHASE_SIDE,
};

/// A chase: the mouse must reach the cheese before a cat reaches it. [`Chase::new`] gives a classic one,
/// which is Cat and Mouse II, and [`Chase::with_tiles`] shows how to add to that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chase {
    /// Always with a cat, though that may have no cell yet.
    pub(crate) board: Board,
    pub(crate) mouse_jump: u16,
    pub(crate) turn_limit: u16,
    /// Whether the mouse needs all of several cheeses.
    pub(crate) needs_all: bool,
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
        Ok(Self {
            board,
            mouse_jump: limits::MOUSE_JUMP.check(mouse_jump)?,
            turn_limit: RuleSet::default().turn_limit,
            needs_all: false,
        })
    }

    /// Sets the ply by which the mouse must be on the cheese.
    ///
    /// # Errors
    /// If `plies` is not from 1 to 60,000.
    pub fn with_turn_limit(mut self, plies: u16) -> Result<Self, SetupError> {
        self.turn_limit = limits::TURN_LIMIT.check(plies)?;
        Ok(self)
    }

    /// The walls and pieces, in the notation of [`Chase::new`]. It shows no tiles, edges or minds.
    pub fn rows(&self) -> Vec<String> {
        self.board.rows()
    }

    /// The most cells that the first cat crosses in one move.
    pub fn cat_jump(&self) -> u16 {
        self.board.cats[0].jump
    }

    /// The most cells that the mouse crosses in one move.
    pub fn mouse_jump(&self) -> u16 {
        self.mouse_jump
    }

    /// The ply by which the mouse must be on the cheese.
    pub fn turn_limit(&self) -> u16 {
        self.turn_limit
    }

    /// The most moves that the mouse may take.
    fn move_limit(&self) -> u16 {
        self.turn_limit.div_ceil(2)
    }

    /// The rows as files have them: only a classic chase shows its cat there.
    pub(crate) fn written_rows(&self) -> Vec<String> {
        let shown = if self.is_classic() { "C" } else { "." };
        self.rows()
            .iter()
            .map(|row| row.replace('C', shown))
            .collect()
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        RuleSet {
            cat_jump: self.cat_jump(),
            mouse_jump: self.mouse_jump,
            turn_limit: self.turn_limit,
        }
    }

    /// `None` unless it is classic and finished.
    pub(crate) fn arena(&self) -> Option<Arena> {
        let [mouse, cat, cheese] = Piece::ALL.map(|piece| self.board.find(piece));
        self.is_classic().then_some(())?;
        Some(Arena {
            walls: self.board.walls.clone(),
            mouse: mouse?,
            cat: cat?,
            cheese: cheese?,
            rules: self.rule_set(),
        })
    }

    /// It must be finished.
    pub(crate) fn level_rules(&self) -> LevelRules {
        LevelRules::new(
            &self.board,
            self.mouse_jump,
            self.needs_all,
            Some(self.turn_limit),
        )
    }

    /// A start for a puzzle like Theseus and the Minotaur.
    pub(crate) fn fenced_blank() -> Self {
        let fences = [
            "c2-d2", "c3-d3", "c3-c4", "b3-b4", "e4-e5", "e4-f4", "b5-c5",
        ]
        .map(|name| Edge::cells_named(name).expect("two cells"));
        Self::new(
            &[".....F", "......", "M.....", "......", "......", "......"],
            1,
            1,
        )
        .and_then(|chase| chase.with_fences(&fences))
        .and_then(|chase| chase.with_cats(&[(Cell::new(2, 5), Mind::Across, 2)]))
        .expect("a legal chase")
    }

    /// `None` unless it is classic.
    fn quoted_rows(&self) -> Option<String> {
        self.is_classic()
            .then(|| format!("[\"{}\"]", self.rows().join("\",\"")))
    }
}

impl Setup for Chase {
    fn blank() -> Self {
        let [mouse, cat, cheese] = [(1, 1), (6, 0), (6, 6)].map(|(row, col)| Cell::new(row, col));
        Arena {
            walls: CellSet::empty(Size::new(8, 8)),
            mouse,
            cat,
            cheese,
            rules: RuleSet::default(),
        }
        .into()
    }

    fn game(&self) -> &'static Game {
        if self.board.cats[0].mind == Mind::Clever {
            &facts::CHASE
        } else {
            &facts::CLOCKWORK
        }
    }

    fn complete(&self) -> Result<Complete, Incomplete> {
        if let Some(arena) = self.arena() {
            return Ok(Complete::new::<ClassicTable>(arena));
        }
        Incomplete::check(&self.board, facts::CHASE.pieces)?;
        Ok(Complete::new::<LevelTable>(self.level_rules()))
    }

    fn starting_at(&self, at: &Situation) -> Self {
        Self {
            turn_limit: self.turn_limit - at.ply() as u16,
            ..self.with_board(self.board.with_placing(at.placing()))
        }
    }

    fn without_clock(&self) -> Option<(Self, u16)> {
        Some((
            self.clone().with_turn_limit(limits::TURN_LIMIT.max).ok()?,
            self.turn_limit(),
        ))
    }

    fn takes_single_steps(&self) -> bool {
        self.mouse_jump == 1
    }

    fn solving_bytes(&self) -> usize {
        if self.is_classic() {
            5 * self.board.size().area().pow(2)
        } else {
            LevelTable::bytes(&self.board, self.mouse_jump, self.needs_all)
        }
    }

    fn settings(&mut self, form: &mut dyn Form) {
        form.number("Mouse jump", &mut self.mouse_jump, limits::MOUSE_JUMP);
        settings::gates_and_cheeses(&mut self.board, &mut self.needs_all, form);
        let mut moves = self.move_limit();
        form.number("Move limit", &mut moves, limits::MOVE_LIMIT);
        if moves != self.move_limit() {
            self.turn_limit = 2 * moves;
        }
    }

    fn caption(&self) -> String {
        let figures = settings::figures(&self.board, self.mouse_jump, self.needs_all);
        if [RuleSet::default().turn_limit, limits::TURN_LIMIT.max].contains(&self.turn_limit) {
            figures
        } else {
            format!("{figures}, move limit {}", self.move_limit())
        }
    }

    fn topics(&self) -> Vec<Topic> {
        settings::topics(&self.board, self.needs_all)
    }

    fn test_case(&self) -> Option<String> {
        Some(format!(
            "{}\n{}\n{}\n",
            self.quoted_rows()?,
            self.cat_jump(),
            self.mouse_jump
        ))
    }

    fn statement(&self) -> Option<String> {
        let grid = self.quoted_rows()?;
        let RuleSet {
            cat_jump,
            mouse_jump,
            turn_limit,
        } = self.rule_set();
        Some(format!(
            "grid = {grid}, catJump = {cat_jump}, mouseJump = {mouse_jump}, turnLimit = {turn_limit}\n"
        ))
    }

    fn map(
        &self,
        query: Query,
        solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        let cut_off = || solved?.table::<LevelTable>()?.cut_off();
        match query {
            Query::Overlay(Overlay::Moves) if let Some(map) = cut_off() => Ok(map),
            _ => changes::map(self, query, control, show),
        }
    }

    fn family(&self) -> Option<Self> {
        changes::changed(self, Change::Jumps, Cell::default())
    }
}

impl OnBoard for Chase {
    fn board(&self) -> &Board {
        &self.board
    }

    fn parts_mut(&mut self) -> (&mut Board, &mut u16) {
        (&mut self.board, &mut self.mouse_jump)
    }
}

impl From<Arena> for Chase {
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
            turn_limit: arena.rules.turn_limit,
            needs_all: false,
        }
    }
}
