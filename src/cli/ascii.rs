//! Boards and tables as text.

use crate::base::grid::{Cell, CellSet, Size, column_name};
use crate::base::text;
use crate::engine::board::Square;
use crate::games::puzzle::{Layout, Puzzle};

/// A larger board would wrap in any terminal.
const LARGEST_SIDE: u16 = 101;

/// The board with the `trail` of a maze in stars, or the numbers.
pub fn puzzle(puzzle: &Puzzle, trail: Option<&CellSet>) -> String {
    let board = match puzzle.layout() {
        Layout::Board(board) if board.size().longer_side() > LARGEST_SIDE => return String::new(),
        Layout::Board(board) => board,
        Layout::Cards(game) => return format!("Numbers: {}", text::list(&game.pool)),
    };
    let symbol = |cell| match board.square(cell) {
        Square::Floor if trail.is_some_and(|trail| trail.contains(cell)) => '*',
        square => square.letter(),
    };
    // Past z, the column names are too wide to stand over single letters.
    if board.size().cols > 26 {
        return board.spell(symbol).collect::<Vec<_>>().join("\n");
    }
    table(board.size(), column_name, |cell| symbol(cell).to_string())
}

/// Columns of equal width under their names, with the rows numbered from 1.
pub fn table(size: Size, column: impl Fn(u16) -> String, text: impl Fn(Cell) -> String) -> String {
    let header = (String::new(), Vec::from_iter((0..size.cols).map(column)));
    let body = (0..size.rows).map(|row| {
        (
            (row + 1).to_string(),
            (0..size.cols)
                .map(|col| text(Cell::new(row, col)))
                .collect(),
        )
    });
    let rows: Vec<_> = [header].into_iter().chain(body).collect();
    let width = rows
        .iter()
        .flat_map(|(_, cells)| cells)
        .map(String::len)
        .max()
        .unwrap_or(0);
    let margin = size.rows.to_string().len();
    let line = |(name, cells): &(String, Vec<String>)| {
        format!(
            "{name:>margin$} {}",
            cells
                .iter()
                .map(|cell| format!(" {cell:>width$}"))
                .collect::<String>()
        )
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
