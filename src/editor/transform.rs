//! Changes to a whole board at once.

use super::stroke::{Ink, paint_cell};
use crate::board::{Board, Piece};
use crate::control::{Cancelled, Control};
use crate::design::tidy::tidy;
use crate::grid::{Cell, CellSet, Size};
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    FlipLeftRight,
    FlipUpDown,
    Rotate,
    ClearWalls,
    /// The anchor is the part of the board that stays put, as a cell of a 3 × 3 grid.
    Resize {
        size: Size,
        anchor: Cell,
    },
    Fill(Cell, Ink),
    Tidy,
}

impl Transform {
    /// Whether it takes no noticeable time on a board of this size.
    pub fn is_instant(self, size: Size) -> bool {
        let largest = if let Self::Resize { size: new, .. } = self { new.area().max(size.area()) } else { size.area() };
        self != Self::Tidy && largest <= 1 << 16
    }

    pub fn apply(self, puzzle: &Puzzle, control: &Control) -> Result<Puzzle, Cancelled> {
        let Some(board) = puzzle.board() else { return Ok(puzzle.clone()) };
        let upside_down = |cell: Cell| Some(Cell::new(board.size().rows - 1 - cell.row, cell.col));
        Ok(puzzle.with_board(match self {
            Self::FlipLeftRight => board.flipped_left_right(),
            Self::FlipUpDown => board.rearranged(board.size(), upside_down, upside_down),
            Self::Rotate => board.rotated(),
            Self::ClearWalls => Board { walls: CellSet::empty(board.size()), ..board.clone() },
            Self::Resize { size, anchor } => resized(board, size, anchor),
            Self::Fill(seed, ink) => {
                let (region, mut filled) = (board.walls.region_of(seed, control)?, board.clone());
                region
                    .iter()
                    .for_each(|cell| paint_cell(&mut filled, cell, if ink == Ink::Wall { ink } else { Ink::Floor }));
                filled
            }
            Self::Tidy => return tidy(puzzle, control),
        }))
    }
}

/// A piece that would fall off moves to the nearest cell that is free of pieces.
fn resized(board: &Board, size: Size, anchor: Cell) -> Board {
    let shift = |new: u16, old: u16, anchor: u16| (i32::from(new) - i32::from(old)) * i32::from(anchor) / 2;
    let (down, right) =
        (shift(size.rows, board.size().rows, anchor.row), shift(size.cols, board.size().cols, anchor.col));
    let moved = |cell: Cell, sign: i32| (i32::from(cell.row) + sign * down, i32::from(cell.col) + sign * right);
    let within = |size: Size, (row, col): (i32, i32)| {
        Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?)).filter(|&cell| size.contains(cell))
    };
    let mut new =
        board.rearranged(size, |cell| within(board.size(), moved(cell, -1)), |cell| within(size, moved(cell, 1)));
    for piece in Piece::ALL {
        let Some((row, col)) = board.find(piece).filter(|_| new.find(piece).is_none()).map(|cell| moved(cell, 1))
        else {
            continue;
        };
        let edge =
            Cell::new(row.clamp(0, i32::from(size.rows) - 1) as u16, col.clamp(0, i32::from(size.cols) - 1) as u16);
        let near = Cell::new(edge.row.saturating_sub(2), edge.col.saturating_sub(2))
            .span_to(Cell::new(edge.row + 2, edge.col + 2));
        let free = near.filter(|&cell| size.contains(cell) && !new.has_piece(cell));
        if let Some(cell) = free.min_by_key(|&cell| (new.walls.contains(cell), cell.steps_from(edge))) {
            new.walls.set(cell, false);
            new.put(piece, cell);
        }
    }
    new
}
