//! The setup of a chase, finished or not.
//!
//! Any chase is played by [`pursuit`] on a [`ground`], and answered by the general solver. A classic
//! one is also an [`Arena`], which the bit sweeps answer far more quickly.

mod building;
pub mod classic;
pub mod general;
pub mod maps;
mod settings;
#[cfg(test)]
mod tests;
mod tie_break;

pub use classic::rules::{Arena, RuleSet, State};
pub use classic::table::ClassicTable;

use super::form::Form;
use super::maps::{Change, Map, MapError, Query, ValueMap};
use super::setup::{Complete, Incomplete, Lack, Setup};
use crate::base::control::Control;
use crate::base::grid::{Cell, CellSet, Edge, Size};
use crate::base::limits::{self, SetupError};
use crate::board::parts::PARTS;
use crate::board::parts::{Mind, Part, Topic};
use crate::board::terrain::Place;
use crate::board::{Board, Cat, Legend, Piece};
use crate::solver::game::Game;
use crate::solver::position::Position;
use crate::solver::rules::Situation;
use classic::surprises;
use general::rules::GeneralRules;
use general::table::GeneralTable;

pub static GAME: Game = Game {
    key: "chase",
    noun: "chase",
    sides: &["mouse", "cat"],
    unit: ["ply", "plies"],
    move_noun: "move",
    pieces: &Piece::ALL,
    parts: PARTS,
    most_cheeses: limits::CHEESES.max as usize,
    only_shortest_wins: false,
    is_plain_walk: false,
    mouse_starts_anywhere: false,
    has_settings: true,
    side_limit: Some(limits::CHASE_SIDE),
    surprise_map_cells: 1024,
    how_to_play: "Chase. The mouse moves first, then the cat, in turn. A move is to stay, or to go up to its jump straight up, \
        down, left or right, never diagonally. Walls block, but a piece can be jumped over. The mouse wins by landing on \
        the cheese. The cat wins by sharing the mouse's cell, by landing on the cheese, or by holding out: keeping the \
        mouse from the cheese for ever, or until the turn limit, which counts the moves of both.",
    goal: "Get the mouse to the cheese without being caught.",
    turn: "In your turn, go up, down, left or right as far as the mouse jumps, or wait. Then every cat moves.",
    question: "Who wins, and with which first move?",
};

const LEGEND: Legend = Legend {
    pieces: GAME.pieces,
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
    /// If the rows are ragged, hold another character, two mice, two cats or over 8 cheeses, or a figure is above 64.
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
    pub(crate) fn general_rules(&self) -> GeneralRules {
        GeneralRules::new(
            &self.board,
            self.mouse_jump,
            self.needs_all,
            self.turn_limit,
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

    fn complete(&self) -> Result<Complete, Incomplete> {
        if let Some(arena) = self.arena() {
            return Ok(Complete::new::<ClassicTable>(arena));
        }
        let pieces = self.board.missing(GAME.pieces);
        let ends = Part::Tunnel
            .tiles()
            .map(|tile| Vec::from_iter(self.board.cells_with(tile)));
        let lone_tunnels = Vec::from_iter(ends.filter(|ends| ends.len() == 1).flatten());
        if pieces.is_empty() && lone_tunnels.is_empty() {
            Ok(Complete::new::<GeneralTable>(self.general_rules()))
        } else {
            Err(Incomplete(Lack::OnBoard(pieces, lone_tunnels)))
        }
    }

    fn starting_at(&self, at: &Situation) -> Self {
        let placing = at.placing();
        let mut board = Board {
            mouse: placing.mouse,
            gates_open: placing.gates_open,
            ..self.board.clone()
        };
        for (cat, cell) in board.cats.iter_mut().zip(placing.cats) {
            cat.at = cell;
        }
        for (index, cheese) in self.board.cheeses.iter().enumerate() {
            board.cheeses.set(cheese, !placing.is_eaten(index));
        }
        Self {
            turn_limit: self.turn_limit - at.ply() as u16,
            ..self.with_board(board)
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
        let area = self.board.size().area();
        if self.is_classic() {
            return 5 * area.pow(2);
        }
        // A further cat is taken to add only a row's worth of places, as clockwork cats soon fall in line.
        let cats =
            usize::from(self.board.size().longer_side()).pow(self.board.cats.len() as u32 - 1);
        let phases = (1 + usize::from(self.board.has(Part::Gate)))
            << if self.needs_all {
                self.board.cheeses.len()
            } else {
                0
            };
        let positions = (2 * area.pow(2) * cats * phases).min(limits::POSITIONS);
        let moves = 1 + 4 * usize::from(self.mouse_jump.max(self.cat_jump()));
        40 * positions + 5 * (moves * positions).min(limits::MOVES)
    }

    fn settings(&mut self, form: &mut dyn Form) {
        self.show_settings(form);
    }

    fn caption(&self) -> String {
        self.figures_in_words()
    }

    fn topics(&self) -> Vec<Topic> {
        self.topics_used()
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
        _solved: Option<&Position>,
        control: &Control,
        show: &dyn Fn(Map),
    ) -> Result<Map, MapError> {
        self.complete()
            .map_err(|lack| MapError::Unavailable(lack.to_string()))?;
        let none = || MapError::Unavailable("this chase has no such map".into());
        let change = match query {
            Query::Surprises(change) if surprises::can_count(self.board.size()) => {
                let show = |map: &_| show(Map::Surprises(Clone::clone(map)));
                return Ok(Map::Surprises(maps::surprises(
                    self, change, control, show,
                )?));
            }
            Query::Surprises(_) => return Err(none()),
            Query::Values(change) => change,
            Query::Overlay(overlay) => overlay.change().ok_or_else(none)?,
            Query::Chart => Change::Jumps,
        };
        let show = |map: &ValueMap| show(Map::Values(map.clone()));
        Ok(Map::Values(maps::map(self, change, control, show)?))
    }

    fn family(&self) -> Option<Self> {
        maps::changed(self, Change::Jumps, Cell::default())
    }
}

impl From<&GeneralRules> for Chase {
    fn from(rules: &GeneralRules) -> Self {
        let cell = |place| rules.terrain[place].cell;
        let cat = |(&(mind, jump), place): (&(Mind, u16), Place)| Cat {
            at: Some(cell(place)),
            mind,
            jump,
        };
        let board = Board {
            mouse: Some(cell(rules.start.mouse)),
            cats: rules.cats.iter().zip(rules.start.cats).map(cat).collect(),
            cheeses: CellSet::from_cells(
                rules.terrain.size(),
                rules.cheeses.iter().copied().map(cell),
            ),
            gates_open: rules.start.gates_open,
            ..rules.terrain.board()
        };
        let chase = Self {
            board,
            mouse_jump: rules.mouse_jump,
            turn_limit: rules.turn_limit,
            needs_all: false,
        };
        chase.with_all_cheeses(rules.needs_all)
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
