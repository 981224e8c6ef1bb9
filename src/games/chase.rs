//! Cat and Mouse II: the setup of a chase, finished or not.

mod levels;
pub mod maps;
mod positions;
#[cfg(test)]
pub mod reference;
mod rules;
pub mod surprises;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tiling;

pub use rules::{Arena, GAME, RuleSet, State};
pub use table::ChaseTable;

use crate::base::control::Control;
use crate::base::grid::{Cell, CellSet, Size};
use crate::base::limits::{self, SetupError};
use crate::engine::board::{Board, Legend, Piece};
use crate::engine::form::Form;
use crate::engine::maps::{Change, Map, MapError, Query, ValueMap};
use crate::engine::position::Position;
use crate::engine::setup::{Incomplete, Setup};

const LEGEND: Legend = Legend {
    pieces: GAME.pieces,
    symbols: ". for floor, # for a wall, M for the mouse, C for the cat and F for the cheese",
    side: limits::CHASE_SIDE,
};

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
    pub fn new(
        rows: &[impl AsRef<str>],
        cat_jump: u16,
        mouse_jump: u16,
    ) -> Result<Self, SetupError> {
        let board = Board::from_rows(rows, &LEGEND)?;
        if board.cheeses.len() > 1
            && let [first, second, ..] = Vec::from_iter(board.cheeses.iter())[..]
        {
            return Err(SetupError::Twice {
                piece: Piece::Cheese.name(),
                first,
                second,
            });
        }
        let (cat_jump, mouse_jump) = (
            limits::CAT_JUMP.check(cat_jump)?,
            limits::MOUSE_JUMP.check(mouse_jump)?,
        );
        Ok(Self {
            board,
            rules: RuleSet {
                cat_jump,
                mouse_jump,
                ..RuleSet::default()
            },
        })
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

    fn quoted_rows(&self) -> String {
        format!("[\"{}\"]", self.rows().join("\",\""))
    }
}

impl Setup for Chase {
    type Table = ChaseTable;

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

    fn rules(&self) -> Result<Arena, Incomplete> {
        let [Some(mouse), Some(cat), Some(cheese)] = Piece::ALL.map(|piece| self.board.find(piece))
        else {
            return Err(Incomplete {
                pieces: self.board.missing(GAME.pieces),
            });
        };
        Ok(Arena {
            walls: self.board.walls.clone(),
            mouse,
            cat,
            cheese,
            rules: self.rules,
        })
    }

    fn starting_at(&self, state: State, ply: u32) -> Self {
        let board = Board {
            mouse: Some(state.mouse),
            cat: Some(state.cat),
            ..self.board.clone()
        };
        Self {
            board,
            rules: RuleSet {
                turn_limit: self.rules.turn_limit - ply as u16,
                ..self.rules
            },
        }
    }

    fn without_clock(&self) -> Option<(Self, u16)> {
        Some((
            self.clone().with_turn_limit(limits::TURN_LIMIT.max).ok()?,
            self.turn_limit(),
        ))
    }

    fn solving_bytes(&self) -> usize {
        5 * self.board.size().area().pow(2)
    }

    fn settings(&mut self, form: &mut dyn Form) {
        let rules = &mut self.rules;
        form.number("Mouse jump", &mut rules.mouse_jump, limits::MOUSE_JUMP);
        form.number("Cat jump", &mut rules.cat_jump, limits::CAT_JUMP);
        form.number(
            "Turn limit (plies)",
            &mut rules.turn_limit,
            limits::TURN_LIMIT,
        );
    }

    fn caption(&self) -> String {
        let RuleSet {
            cat_jump,
            mouse_jump,
            turn_limit,
        } = self.rules;
        let is_usual = turn_limit == RuleSet::default().turn_limit;
        let clock = if is_usual {
            String::new()
        } else {
            format!(", turn limit {turn_limit}")
        };
        format!("Mouse jumps {mouse_jump}, cat jumps {cat_jump}{clock}")
    }

    fn test_case(&self) -> Option<String> {
        Some(format!(
            "{}\n{}\n{}\n",
            self.quoted_rows(),
            self.cat_jump(),
            self.mouse_jump()
        ))
    }

    fn statement(&self) -> Option<String> {
        let (
            grid,
            RuleSet {
                cat_jump,
                mouse_jump,
                turn_limit,
            },
        ) = (self.quoted_rows(), self.rules);
        Some(format!(
            "grid = {grid}, catJump = {cat_jump}, mouseJump = {mouse_jump}, turnLimit = {turn_limit}\n"
        ))
    }

    fn map(
        &self,
        query: Query,
        _solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        let arena = self
            .rules()
            .map_err(|lack| MapError::Unavailable(lack.to_string()))?;
        let none = || MapError::Unavailable("this chase has no such map".into());
        let change = match query {
            Query::Surprises(change) if surprises::can_count(self.board.size()) => {
                let show = |map: &_| show(Map::Surprises(Clone::clone(map)));
                return Ok(Map::Surprises(maps::surprises(
                    &arena, change, control, show,
                )?));
            }
            Query::Surprises(_) => return Err(none()),
            Query::Values(change) => change,
            Query::Overlay(overlay) => overlay.change().ok_or_else(none)?,
            Query::Chart => Change::Jumps,
        };
        let show = |map: &ValueMap| show(Map::Values(map.clone()));
        Ok(Map::Values(maps::map(&arena, change, control, show)?))
    }

    fn family(&self) -> Option<Self> {
        Some(Self {
            board: self.board.clone(),
            rules: RuleSet {
                turn_limit: self.turn_limit(),
                ..RuleSet::default()
            },
        })
    }
}

impl From<Arena> for Chase {
    fn from(arena: Arena) -> Self {
        let mut board = Board {
            mouse: Some(arena.mouse),
            cat: Some(arena.cat),
            ..Board::with_walls(arena.walls)
        };
        board.put(Piece::Cheese, arena.cheese);
        Self {
            board,
            rules: arena.rules,
        }
    }
}
