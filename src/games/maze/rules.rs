//! How a maze is walked.

use crate::base::grid::{Cell, Size};
use crate::board::Board;
use crate::board::placing::Placing;
use crate::games::facts;
use crate::solver::game::{Ending, Game, Move, Side, Status};
use crate::solver::rules::Rules;

/// A maze whose mouse has been placed.
pub struct Course {
    pub board: Board,
    pub start: Cell,
}

impl Rules for Course {
    type State = Cell;

    fn game(&self) -> &'static Game {
        &facts::MAZE
    }

    fn start(&self) -> Cell {
        self.start
    }

    fn status(&self, mouse: Cell, _ply: u32) -> Status {
        let walls = &self.board.walls;
        if self.board.cheeses.contains(mouse) {
            Status::Over(Ending::Arrived(Side::First))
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
