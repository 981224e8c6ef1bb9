//! The boards that are one step smaller than a given one.

use crate::base::grid::{Cell, CellSet, Size};
use crate::board::{Board, Cat, Piece};

/// Each board with a row, a column or a wall less, or with one of the `pieces` a cell up or to the left.
pub fn smaller_boards(board: &Board, pieces: &[Piece]) -> Vec<Board> {
    let Size { rows, cols } = board.size();
    let without_line = |size: Size, source: &dyn Fn(Cell) -> Cell| {
        let find = |old: Option<Cell>| size.cells().find(|&cell| Some(source(cell)) == old);
        let [walls, cheeses] = [&board.walls, &board.cheeses]
            .map(|cells| CellSet::from_fn(size, |cell| cells.contains(source(cell))));
        let smaller = Board {
            cheeses,
            mouse: find(board.mouse),
            cats: board
                .cats
                .iter()
                .map(|&cat| Cat {
                    at: find(cat.at),
                    ..cat
                })
                .collect(),
            ..Board::with_walls(walls)
        };
        (smaller.missing(pieces) == board.missing(pieces)).then_some(smaller)
    };
    let past = |gone: u16, index: u16| index + u16::from(index >= gone);
    let removable = |lines: u16| (0..if lines > 1 { lines } else { 0 }).rev();
    let fewer_rows = removable(rows).filter_map(|gone| {
        without_line(Size::new(rows - 1, cols), &|cell| {
            Cell::new(past(gone, cell.row), cell.col)
        })
    });
    let fewer_cols = removable(cols).filter_map(|gone| {
        without_line(Size::new(rows, cols - 1), &|cell| {
            Cell::new(cell.row, past(gone, cell.col))
        })
    });
    let mut boards: Vec<_> = fewer_rows.chain(fewer_cols).collect();
    for wall in board.walls.iter() {
        let mut opened = board.clone();
        opened.walls.set(wall, false);
        boards.push(opened);
    }
    for (piece, from) in pieces
        .iter()
        .filter_map(|&piece| Some((piece, board.find(piece)?)))
    {
        let is_free = |to: &Cell| *to < from && !board.walls.contains(*to) && !board.has_piece(*to);
        for to in board.size().neighbours(from).filter(is_free) {
            let mut moved = board.clone();
            moved.put(piece, to);
            boards.push(moved);
        }
    }
    boards
}
