//! Boards and tables as text.

use crate::base::grid::{Cell, CellSet, Edge, Size, column_name};
use crate::base::text;
use crate::board::parts::Part;
use crate::board::{Board, Piece, Square};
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
    if !board.edges.is_empty() {
        return spread_table(board.size().with_edges(), |place| {
            spread_letter(board, place).to_string()
        });
    }
    let symbol = |cell| match letter(board, cell) {
        '.' if trail.is_some_and(|trail| trail.contains(cell)) => '*',
        letter => letter,
    };
    // Past z, the column names are too wide to stand over single letters.
    if board.size().cols > 26 {
        return board.spell(symbol).collect::<Vec<_>>().join("\n");
    }
    table(board.size(), column_name, |cell| symbol(cell).to_string())
}

/// A cell's piece, or else its wall or tile.
pub fn letter(board: &Board, cell: Cell) -> char {
    match (board.square(cell), board.tiles.get(&cell)) {
        (Square::Floor, Some(tile)) => tile.mark.into(),
        (Square::Piece(Piece::Crate), Some(tile)) if tile.part == Part::Plate => '*',
        (square, _) => square.letter(),
    }
}

/// The same for a place of the board [spread out](Size::with_edges): a fence is `|` or `-`, a gate `:` or `=`, and an
/// open gate `;` or `,`.
pub fn spread_letter(board: &Board, place: Cell) -> char {
    match Edge::at_middle(place).map(|edge| board.edges.get(&edge)) {
        Some(Some(Part::Gate)) => [':', '='][usize::from(place.row % 2)],
        Some(Some(Part::OpenGate)) => [';', ','][usize::from(place.row % 2)],
        Some(Some(_)) => ['|', '-'][usize::from(place.row % 2)],
        None if place.row.is_multiple_of(2) => {
            letter(board, Cell::new(place.row / 2, place.col / 2))
        }
        _ => ' ',
    }
}

/// Only the cells' rows and columns have names.
pub fn spread_table(size: Size, text: impl Fn(Cell) -> String) -> String {
    let named = |name: fn(u16) -> String| {
        move |index: u16| {
            if index.is_multiple_of(2) {
                name(index / 2)
            } else {
                String::new()
            }
        }
    };
    labelled(size, named(column_name), named(row_name), text)
}

fn row_name(row: u16) -> String {
    (row + 1).to_string()
}

/// Columns of equal width under their names, with the rows numbered from 1.
pub fn table(size: Size, column: impl Fn(u16) -> String, text: impl Fn(Cell) -> String) -> String {
    labelled(size, column, row_name, text)
}

fn labelled(
    size: Size,
    column: impl Fn(u16) -> String,
    name: impl Fn(u16) -> String,
    text: impl Fn(Cell) -> String,
) -> String {
    let header = (String::new(), Vec::from_iter((0..size.cols).map(column)));
    let cells = |row| (0..size.cols).map(move |col| Cell::new(row, col));
    let body = (0..size.rows).map(|row| (name(row), cells(row).map(&text).collect()));
    let rows: Vec<_> = [header].into_iter().chain(body).collect();
    let width = rows
        .iter()
        .flat_map(|(_, cells)| cells)
        .map(String::len)
        .max()
        .unwrap_or(0);
    let margin = size.rows.to_string().len();
    let line = |(name, cells): &(String, Vec<String>)| {
        let cells = String::from_iter(cells.iter().map(|cell| format!(" {cell:>width$}")));
        format!("{name:>margin$} {cells}")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
