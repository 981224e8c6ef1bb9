//! Painting a board: from the press of a button to its release.

use crate::base::grid::Cell;
use crate::engine::board::{Board, Piece, Square};
use crate::engine::game::Game;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Wall,
    Erase,
    Piece(Piece),
    /// Marks the cells that "Make this harder" must leave alone.
    Lock,
    Select,
}

impl Tool {
    pub fn suits(self, game: &Game) -> bool {
        match self {
            Self::Wall | Self::Erase | Self::Select => !game.pieces.is_empty(),
            Self::Piece(piece) => game.pieces.contains(&piece),
            // Only a board with an opponent can be made harder.
            Self::Lock => game.pieces.contains(&Piece::Cat),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
}

/// What a stroke does, which its first cell decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Wall,
    /// Removes walls, and leaves pieces.
    Floor,
    Erase,
    Carry(Piece),
}

impl Ink {
    pub fn of(tool: Tool, board: &Board, first: Cell) -> Self {
        match (tool, board.square(first)) {
            (Tool::Erase, _) => Self::Erase,
            (_, Square::Piece(piece)) | (Tool::Piece(piece), _) => Self::Carry(piece),
            (_, Square::Wall) => Self::Floor,
            (_, Square::Floor) => Self::Wall,
        }
    }
}

pub struct Stroke {
    ink: Ink,
    shape: Shape,
    /// What the next move of the pointer paints on. Only the brush builds on its own marks.
    base: Board,
    anchor: Cell,
}

impl Stroke {
    pub fn begin(ink: Ink, shape: Shape, board: &Board, game: &Game, anchor: Cell) -> Self {
        let mut base = board.clone();
        match ink {
            Ink::Carry(Piece::Mouse) => base.mouse = None,
            Ink::Carry(Piece::Cat) => base.cat = None,
            // A maze keeps its other cheeses.
            Ink::Carry(Piece::Cheese) if game.has_many_cheeses => base.cheeses.set(anchor, false),
            Ink::Carry(Piece::Cheese) => board
                .cheeses
                .iter()
                .for_each(|cheese| base.cheeses.set(cheese, false)),
            _ => {}
        }
        Self {
            ink,
            shape,
            base,
            anchor,
        }
    }

    /// The board with the stroke drawn as far as a cell, or `None` if it cannot go there.
    pub fn reach(&mut self, cell: Cell) -> Option<Board> {
        let mut board = self.base.clone();
        let (rows, cols) = (
            between(self.anchor.row, cell.row),
            between(self.anchor.col, cell.col),
        );
        match (self.ink, self.shape) {
            _ if !board.size().contains(cell) => return None,
            (Ink::Carry(_), _) if board.has_piece(cell) => return None,
            (Ink::Carry(piece), _) => {
                board.walls.set(cell, false);
                if piece == Piece::Cheese {
                    board.cheeses.set(cell, true)
                } else {
                    board.put(piece, cell)
                }
            }
            (ink, Shape::Rectangle) => {
                rows.clone()
                    .for_each(|row| board.walls.set_span(row, cols.clone(), ink == Ink::Wall));
                let runners = [board.mouse, board.cat].into_iter().flatten();
                let inside =
                    runners.filter(|cell| rows.contains(&cell.row) && cols.contains(&cell.col));
                for cell in inside.chain(self.base.cheeses.iter_in(rows.clone(), cols.clone())) {
                    board.walls.set(cell, false);
                    paint_cell(&mut board, cell, ink);
                }
            }
            (ink, shape) => {
                gapless_line(self.anchor, cell).for_each(|cell| paint_cell(&mut board, cell, ink));
                if shape != Shape::Line {
                    (self.base, self.anchor) = (board.clone(), cell);
                }
            }
        }
        Some(board)
    }
}

fn between(a: u16, b: u16) -> std::ops::Range<u16> {
    a.min(b)..a.max(b) + 1
}

/// Paints one cell. A wall never covers a piece.
pub fn paint_cell(board: &mut Board, cell: Cell, ink: Ink) {
    if ink == Ink::Erase {
        board.cheeses.set(cell, false);
        board.mouse.take_if(|mouse| *mouse == cell);
        board.cat.take_if(|cat| *cat == cell);
    }
    if !board.has_piece(cell) {
        board.walls.set(cell, ink == Ink::Wall);
    }
}

/// A line whose cells each share a side with the next, so that an erased one can be walked.
fn gapless_line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (down, across) = (
        u32::from(from.row.abs_diff(to.row)),
        u32::from(from.col.abs_diff(to.col)),
    );
    let towards = |from: u16, to: u16| if from < to { from + 1 } else { from - 1 };
    std::iter::successors(Some(from), move |&Cell { row, col }| {
        let (gone_down, gone_across) = (
            u32::from(row.abs_diff(from.row)),
            u32::from(col.abs_diff(from.col)),
        );
        let goes_across = (2 * gone_across + 1) * down < (2 * gone_down + 1) * across;
        let next = || {
            if goes_across {
                Cell::new(row, towards(col, to.col))
            } else {
                Cell::new(towards(row, to.row), col)
            }
        };
        (Cell::new(row, col) != to).then(next)
    })
}
