//! Walls and pieces on a grid: what chase and maze puzzles are both painted on.

use crate::base::control::{Control, Halt, to_the_end};
use crate::base::grid::{Cell, CellSet, Rearrangement, Size, ones};
use crate::base::limits::{Limit, SetupError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Mouse,
    Cat,
    Cheese,
}

impl Piece {
    pub const ALL: [Self; 3] = [Self::Mouse, Self::Cat, Self::Cheese];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mouse => "mouse",
            Self::Cat => "cat",
            Self::Cheese => "cheese",
        }
    }
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Floor,
    Wall,
    Piece(Piece),
}

impl Square {
    /// In Pounce's own notation.
    pub const fn letter(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Piece(Piece::Mouse) => 'M',
            Self::Piece(Piece::Cat) => 'C',
            Self::Piece(Piece::Cheese) => 'F',
        }
    }
}

/// How a notation spells a board, a character a cell.
pub struct Legend {
    pub pieces: &'static [Piece],
    /// The symbols, as an error message lists them.
    pub symbols: &'static str,
    pub side: Limit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub walls: CellSet,
    pub cheeses: CellSet,
    pub mouse: Option<Cell>,
    pub cat: Option<Cell>,
}

impl Board {
    pub fn empty(size: Size) -> Self {
        Self::with_walls(CellSet::empty(size))
    }

    pub fn with_walls(walls: CellSet) -> Self {
        Self {
            cheeses: CellSet::empty(walls.size()),
            walls,
            mouse: None,
            cat: None,
        }
    }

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
        let earlier = match piece {
            Piece::Mouse => self.mouse.replace(cell),
            Piece::Cat => self.cat.replace(cell),
            Piece::Cheese => {
                self.cheeses.set(cell, true);
                None
            }
        };
        earlier.map_or(Ok(()), |first| {
            Err(SetupError::Twice {
                piece: piece.name(),
                first,
                second: cell,
            })
        })
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// What lies in a cell, under the mouse or cat if one stands there.
    pub fn ground(&self, cell: Cell) -> Square {
        if self.walls.contains(cell) {
            Square::Wall
        } else if self.cheeses.contains(cell) {
            Square::Piece(Piece::Cheese)
        } else {
            Square::Floor
        }
    }

    pub fn square(&self, cell: Cell) -> Square {
        if self.mouse == Some(cell) {
            Square::Piece(Piece::Mouse)
        } else if self.cat == Some(cell) {
            Square::Piece(Piece::Cat)
        } else {
            self.ground(cell)
        }
    }

    pub fn has_piece(&self, cell: Cell) -> bool {
        matches!(self.square(cell), Square::Piece(_))
    }

    /// Where a piece stands. Of several cheeses, the first in reading order.
    pub fn find(&self, piece: Piece) -> Option<Cell> {
        match piece {
            Piece::Mouse => self.mouse,
            Piece::Cat => self.cat,
            Piece::Cheese => self.cheeses.first(),
        }
    }

    /// Those of the `pieces` that are not on the board.
    pub fn missing(&self, pieces: &[Piece]) -> Vec<Piece> {
        pieces
            .iter()
            .copied()
            .filter(|&piece| self.find(piece).is_none())
            .collect()
    }

    /// Moves a piece to a cell, whatever is there. A cheese replaces every other cheese.
    pub fn put(&mut self, piece: Piece, cell: Cell) {
        match piece {
            Piece::Mouse => self.mouse = Some(cell),
            Piece::Cat => self.cat = Some(cell),
            Piece::Cheese => self.cheeses = CellSet::from_cells(self.size(), [cell]),
        }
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

    /// The rows in Pounce's own notation. A piece on a wall or a cheese is left out.
    pub fn rows(&self) -> Vec<String> {
        let size = self.size();
        let row = |row: u16| {
            let mut letters = vec![b'.'; size.cols.into()];
            for (cell, letter) in [(self.cat, b'C'), (self.mouse, b'M')] {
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

    pub fn rearranged(&self, how: Rearrangement, control: &Control) -> Result<Self, Halt> {
        Ok(Self {
            walls: how.cells(&self.walls, control)?,
            cheeses: CellSet::from_cells(
                how.size,
                self.cheeses.iter().filter_map(|cell| how.target(cell)),
            ),
            mouse: self.mouse.and_then(|cell| how.target(cell)),
            cat: self.cat.and_then(|cell| how.target(cell)),
        })
    }

    /// The eight ways to turn and mirror the board.
    pub fn symmetries(&self) -> Vec<Self> {
        let changed = |board: &Self, how: fn(Size) -> Rearrangement| {
            to_the_end(|control| board.rearranged(how(board.size()), control))
        };
        let turns = std::iter::successors(Some(self.clone()), |board| {
            Some(changed(board, Rearrangement::rotate))
        });
        turns
            .take(4)
            .flat_map(|board| [changed(&board, Rearrangement::flip_left_right), board])
            .collect()
    }
}
