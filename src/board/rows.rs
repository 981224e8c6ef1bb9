//! A board as text: rows of letters, and words for somebody who cannot see it.

use super::parts::Part;
use super::{Board, Legend, Piece, Square};
use crate::base::grid::{Cell, Size, ones};
use crate::base::limits::SetupError;
use crate::base::text;

impl Board {
    pub fn from_rows(rows: &[impl AsRef<str>], legend: &Legend) -> Result<Self, SetupError> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let size = Size::new(legend.side.check(rows.len())?, legend.side.check(width)?);
        let mut board = Self::empty(size);
        let mut walls = Vec::with_capacity(rows.len() * width.div_ceil(64));
        for (row, text) in (0..).zip(rows.iter().map(AsRef::as_ref)) {
            let letters = &text.as_bytes()[..width.min(text.len())];
            for (left, letters) in (0..).step_by(64).zip(letters.chunks(64)) {
                // Only the pieces are branched on: a branch on walls is guessed wrong every few cells.
                let (mut wall, mut other) = (0, 0);
                for &letter in letters.iter().rev() {
                    wall = wall << 1 | u64::from(letter == b'#');
                    other = other << 1 | u64::from(letter != b'.');
                }
                walls.push(wall);
                for col in ones(other & !wall).map(|bit| left + bit) {
                    board.add(&text[col..], Cell::new(row, col as u16), legend)?;
                }
            }
            if text.len() != width {
                return Err(SetupError::Ragged {
                    row: row.into(),
                    found: text.chars().count(),
                    expected: width,
                });
            }
        }
        board.walls.fill(&walls);
        Ok(board)
    }

    /// Adds the piece whose letter starts `text`.
    fn add(&mut self, text: &str, cell: Cell, legend: &Legend) -> Result<(), SetupError> {
        let found = text.chars().next().unwrap_or_default();
        let is_meant =
            |&&piece: &&Piece| Square::Piece(piece).letter() == found.to_ascii_uppercase();
        let Some(&piece) = legend.pieces.iter().find(is_meant) else {
            return Err(SetupError::UnknownSymbol {
                cell,
                found,
                expected: legend.symbols,
            });
        };
        let earlier = if piece == Piece::Cheese {
            None
        } else {
            self.find(piece)
        };
        self.add_piece(piece, cell);
        earlier.map_or(Ok(()), |first| {
            Err(SetupError::Twice {
                piece: piece.name(),
                first,
                second: cell,
            })
        })
    }

    /// The rows, with each cell spelt by `symbol`.
    pub fn spell(&self, symbol: impl Fn(Cell) -> char) -> impl Iterator<Item = String> {
        let size = self.size();
        (0..size.rows).map(move |row| {
            (0..size.cols)
                .map(|col| symbol(Cell::new(row, col)))
                .collect()
        })
    }

    /// The packed rows of 0, 1 and 9, which do not show the start.
    pub fn digit_rows(&self) -> impl Iterator<Item = String> {
        self.spell(|cell| match self.ground(cell) {
            Square::Wall => '0',
            Square::Floor => '1',
            Square::Piece(_) => '9',
        })
    }

    /// The rows in Pounce's own notation. A piece on a wall or a cheese is left out.
    pub fn rows(&self) -> Vec<String> {
        let size = self.size();
        let row = |row: u16| {
            let mut letters = vec![b'.'; size.cols.into()];
            let cats = self.cats.iter().map(|cat| (cat.at, b'C'));
            for (cell, letter) in cats.chain([(self.mouse, b'M')]) {
                if let Some(cell) = cell.filter(|cell| cell.row == row) {
                    letters[usize::from(cell.col)] = letter;
                }
            }
            for left in (0..size.cols).step_by(64) {
                for (cells, letter) in [(&self.cheeses, b'F'), (&self.walls, b'#')] {
                    for bit in ones(cells.word(Cell::new(row, left))) {
                        letters[usize::from(left) + bit] = letter;
                    }
                }
            }
            String::from_utf8(letters).expect("the letters are ASCII")
        };
        (0..size.rows).map(row).collect()
    }

    /// Where its parts and cheeses are, for somebody who cannot see it.
    pub fn description(&self) -> String {
        let last = self.size().cell_at(self.size().area() - 1);
        let mut text = format!("The board runs from a1 to {last}.");
        if self.cheeses.first().is_some() {
            text += &format!(" Cheese: {}.", text::list(self.cheeses.iter()));
        }
        for part in Part::all().filter(|&part| self.has(part)) {
            let cells = self.size().cells().filter(|&cell| {
                self.part_at(cell) == Some(part)
                    || part == Part::Crate && self.crates.contains(&cell)
            });
            let label = |cell| {
                self.tiles
                    .get(&cell)
                    .and_then(|tile| tile.detail())
                    .map_or(String::new(), |detail| format!(" ({detail})"))
            };
            let places = cells
                .map(|cell| format!("{cell}{}", label(cell)))
                .chain(self.edges_with(part).map(|edge| edge.to_string()));
            text += &format!(
                " {}: {}.",
                text::capitalised(part.facts().plural),
                text::list(places)
            );
        }
        text
    }

    /// The rows of the tiles' marks, with a dot for none.
    pub fn tile_rows(&self) -> Vec<String> {
        self.spell(|cell| self.tiles.get(&cell).map_or('.', |tile| tile.mark.into()))
            .collect()
    }
}
