//! A puzzle, very small.

use emath::{Rect, Vec2};

use super::font::Font;
use super::frame::Frame;
use super::surface::{Pen, Surface};
use super::{colours, parts};
use crate::base::grid::{Cell, Size};
use crate::base::limits;
use crate::board::Piece;
use crate::board::placing::Placing;
use crate::games::puzzle::{Layout, Puzzle};
use crate::solver::game::Side;

/// A puzzle in a small square. Of a large board, only as many cells are sampled as there is room for.
pub fn thumbnail(surface: &mut dyn Surface, puzzle: &Puzzle, square: Rect) {
    let board = match puzzle.layout() {
        Layout::Board(board) => board,
        Layout::Cards(game) => {
            let text = game.target.to_string();
            surface.rect(square, 4.0, colours::FLOOR, Pen::new(1.0, colours::GRID));
            let font = Font::bold(square.width() * 0.4, colours::INK)
                .fitting(&text, square.width() * 0.85);
            return surface.label(square.center(), &text, font);
        }
    };
    // An odd stride does not keep falling on the posts of a maze.
    let stride = board.size().longer_side().div_ceil(square.width() as u16) | 1;
    let size = Size::new(
        board.size().rows.div_ceil(stride),
        board.size().cols.div_ceil(stride),
    );
    let frame = Frame::fit(size, square, square.width());
    surface.fill(frame.bounds().expand(1.0), 2.0, colours::WALL);
    let is_floor = |cell: Cell| {
        !board
            .walls
            .contains(Cell::new(cell.row * stride, cell.col * stride))
    };
    surface.blocks(&mut frame.runs(is_floor), colours::FLOOR);
    if stride == 1 {
        parts::tiles(surface, frame, board);
        parts::edges(surface, frame, board, false, &|_| false);
    }
    let crates = board.crates.iter().map(|&cell| (Piece::Crate, cell));
    let cheeses = board
        .cheeses
        .iter()
        .take(limits::CHEESES.max.into())
        .map(|cell| (Piece::Cheese, cell));
    for (piece, cell) in crates.chain(cheeses).chain(Placing::of(board).runners()) {
        let colour = match piece {
            Piece::Mouse => colours::of(Side::First).strong,
            Piece::Cat(_) => colours::of(Side::Second).strong,
            Piece::Cheese => colours::CHEESE,
            Piece::Crate => colours::CRATE,
        };
        let dot = Rect::from_center_size(
            frame.centre(Cell::new(cell.row / stride, cell.col / stride)),
            Vec2::splat((frame.cell * if board.is_plain() { 1.0 } else { 0.7 }).max(4.0)),
        );
        let side = match piece {
            Piece::Mouse => Side::First,
            _ => Side::Second,
        };
        surface.token(side, dot, colour, Pen::NONE);
    }
}
