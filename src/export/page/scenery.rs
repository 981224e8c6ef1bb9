//! A board's pictures for the page. They are drawn here as for print, so the script knows no tile.

use emath::{Pos2, Rect, Vec2};

use crate::base::limits;
use crate::board::parts::{Art, Part};
use crate::board::placing::Placing;
use crate::board::{Board, Piece};
use crate::export::svg::Svg;
use crate::picture::painter::BoardPainter;
use crate::picture::{Frame, Surface, parts};

/// The side of a cell. `board.js` has the same.
pub const CELL: f32 = 60.0;

/// Defines the pictures of one puzzle, each named after its number.
pub fn define(svg: &mut Svg, number: usize, board: &Board) {
    let frame = Frame {
        size: board.size(),
        origin: Pos2::ZERO,
        cell: CELL,
        clip: Rect::EVERYTHING,
    };
    svg.named(&format!("ground-{number}"), |svg| {
        let mut painter = BoardPainter::new(svg, frame);
        painter.floor();
        painter.ground(board);
    });
    let states = if board.has_gates() {
        vec![false, true]
    } else {
        vec![false]
    };
    for turned in states {
        svg.named(&format!("edges-{number}-{}", u8::from(turned)), |svg| {
            parts::edges(svg, frame, board, turned, &|_| false)
        });
    }
    svg.named(&format!("start-{number}"), |svg| {
        parts::crates(svg, frame, board, Placing::of(board), None);
        parts::cheeses(svg, frame, board, Placing::of(board));
        parts::runners(svg, frame, board, Placing::of(board), None);
        parts::covered_tiles(svg, frame, board, Placing::of(board));
    });
    let square = Rect::from_center_size(Pos2::new(CELL, CELL) / 2.0, Vec2::splat(CELL * 0.78));
    svg.named(&format!("piece-{number}-0"), |svg| {
        svg.art(Art::MOUSE, square)
    });
    for index in 0..board.cats.len() {
        svg.named(&format!("piece-{number}-{}", index + 1), |svg| {
            parts::cat_of(svg, square, board, index)
        });
    }
    for cell in board.cheeses.iter().take(limits::CHEESES.max.into()) {
        svg.named(
            &format!("under-{number}-{}", board.size().index_of(cell)),
            |svg| parts::covered_tile(svg, frame, board, Piece::Cheese, cell),
        );
    }
    svg.define(Art::CHEESE);
    if board.has(Part::Crate) {
        for art in [Art::CRATE, Art::PLACED_CRATE, Art::FILLED_PIT] {
            svg.define(art);
        }
    }
}

/// The whole start as an element, for a viewer that runs no script.
pub fn still(number: usize, board: &Board) -> String {
    let [width, height] =
        [board.size().cols, board.size().rows].map(|cells| f32::from(cells) * CELL + 6.0);
    format!(
        r##"<svg viewBox="-3 -3 {width} {height}"><use href="#ground-{number}"/><use href="#edges-{number}-0"/><use href="#start-{number}"/></svg>"##
    )
}
