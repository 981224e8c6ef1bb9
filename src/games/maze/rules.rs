//! How a maze is walked.

use crate::base::grid::{Cell, Size};
use crate::base::limits;
use crate::board::parts::PARTS;
use crate::board::placing::Placing;
use crate::board::{Board, Piece};
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::rules::Rules;

pub static GAME: Game = Game {
    key: "maze",
    noun: "maze",
    sides: &["mouse"],
    unit: ["step", "steps"],
    move_noun: "step",
    pieces: &[Piece::Mouse, Piece::Cheese],
    parts: PARTS.split_at(1).0,
    most_cheeses: usize::MAX,
    only_shortest_wins: true,
    is_plain_walk: true,
    mouse_starts_anywhere: true,
    has_settings: false,
    side_limit: Some(limits::MAZE_SIDE),
    surprise_map_cells: 0,
    how_to_play: "Maze. The mouse steps up, down, left or right, never diagonally, and must find its way to a cheese.",
    goal: "Lead the mouse to the cheese.",
    turn: "The mouse steps up, down, left or right.",
    question: "Can it reach a cheese, and in how few steps?",
};

/// A maze whose mouse has been placed.
pub struct Course {
    pub board: Board,
    pub start: Cell,
}

impl Rules for Course {
    type State = Cell;
    const GAME: &'static Game = &GAME;

    fn start(&self) -> Cell {
        self.start
    }

    fn status(&self, mouse: Cell, _ply: u32) -> Status {
        let walls = &self.board.walls;
        if self.board.cheeses.contains(mouse) {
            Status::Over(Ending::Cheese(Side::First))
        } else if walls.contains(mouse)
            || walls
                .size()
                .neighbours(mouse)
                .all(|cell| walls.contains(cell))
        {
            Status::Over(Ending::WalledIn)
        } else {
            Status::ToMove(Side::First)
        }
    }

    fn for_each_move(&self, mouse: Cell, mut visit: impl FnMut(Move)) {
        self.board
            .walls
            .for_each_in_reach(mouse, 1, |cell| visit(Move::To(cell)));
    }

    fn play(&self, mouse: Cell, play: Move) -> Cell {
        play.cell().unwrap_or(mouse)
    }

    fn board_size(&self) -> Size {
        self.board.size()
    }

    fn placing(&self, mouse: Cell) -> Placing {
        Placing {
            mouse: Some(mouse),
            ..Placing::default()
        }
    }
}
