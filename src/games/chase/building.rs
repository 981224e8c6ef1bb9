//! Adding the parts that make a chase more than classic, and the rules that they must keep.

use super::Chase;
use crate::base::grid::{Cell, Edge};
use crate::base::limits::{self, SetupError};
use crate::board::parts::{Mind, Part, Tile};
use crate::board::{Board, Cat, Piece};

const TILE_MARKS: &str =
    ". for no tile, K for a key, H for a hole, T for a trap, ~ for ice and 1 to 9 for tunnels";

fn conflict(why: String) -> SetupError {
    SetupError::Conflict { why }
}

impl Chase {
    /// Replaces the tiles with rows of `K` key, `H` hole, `T` trap, `~` ice, `1` to `9` tunnels and `.` none.
    ///
    /// ```
    /// use pounce::{Cell, Chase, Mind, Puzzle, Side, Value};
    ///
    /// let chase = Chase::new(&["M...F", "....."], 1, 1)?
    ///     .with_tiles(&[".~~~.", "....."])?
    ///     .with_fences(&[[Cell::new(1, 0), Cell::new(1, 1)]])?
    ///     .with_cats(&[(Cell::new(1, 1), Mind::Across, 2)])?;
    /// assert_eq!(Puzzle::from(chase).solve()?.value(), Value::Wins(Side::First, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rows do not fit the board, a tile is on a wall or bars the piece on it, or a tunnel has three ends.
    pub fn with_tiles(mut self, rows: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        let size = self.board.size();
        if rows.len() != usize::from(size.rows) {
            return Err(conflict(format!(
                "the tiles need {} rows, as the board has, not {}",
                size.rows,
                rows.len()
            )));
        }
        self.board.tiles.clear();
        for (row, marks) in (0..).zip(rows.iter().map(AsRef::as_ref)) {
            let found = marks.chars().count();
            if found != usize::from(size.cols) {
                return Err(conflict(format!(
                    "row {} of the tiles has {found} cells, but the board has {}",
                    row + 1,
                    size.cols
                )));
            }
            for (cell, found) in (0..).map(|col| Cell::new(row, col)).zip(marks.chars()) {
                match Tile::marked(found) {
                    Some(tile) => _ = self.board.tiles.insert(cell, tile),
                    None if found == '.' || found == '#' && self.board.walls.contains(cell) => {}
                    None => {
                        return Err(SetupError::UnknownSymbol {
                            cell,
                            found,
                            expected: TILE_MARKS,
                        });
                    }
                }
            }
        }
        self.checked()
    }

    /// Adds a fence between each pair of cells.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a gate between them.
    pub fn with_fences(self, pairs: &[[Cell; 2]]) -> Result<Self, SetupError> {
        self.with_edges(Part::Fence, pairs)
    }

    /// Adds a gate between each pair of cells, and says how all the gates start.
    ///
    /// # Errors
    /// If two cells are not side by side on the board, or have a fence between them.
    pub fn with_gates(mut self, pairs: &[[Cell; 2]], are_open: bool) -> Result<Self, SetupError> {
        self.board.gates_open = are_open;
        self.with_edges(Part::Gate, pairs)
    }

    fn with_edges(mut self, part: Part, pairs: &[[Cell; 2]]) -> Result<Self, SetupError> {
        let size = self.board.size();
        for &[a, b] in pairs {
            let refusal = |why| {
                conflict(format!(
                    "there cannot be a {} between {a} and {b}: {why}",
                    part.name()
                ))
            };
            let edge = Edge::between(a, b).ok_or_else(|| refusal("they are not side by side"))?;
            if !size.contains(a) || !size.contains(b) {
                return Err(refusal("that is outside the board"));
            } else if self
                .board
                .edges
                .insert(edge, part)
                .is_some_and(|other| other != part)
            {
                return Err(refusal("an edge is a fence or a gate, not both"));
            }
        }
        self.checked()
    }

    /// Replaces the cat with up to three, each as its cell, its mind and its jump.
    ///
    /// # Errors
    /// If a later cat is clever, a jump is not from 1 to 64, or a cat cannot stand in its cell.
    pub fn with_cats(mut self, cats: &[(Cell, Mind, u16)]) -> Result<Self, SetupError> {
        self.board.cats = cats
            .iter()
            .map(|&(at, mind, jump)| Cat {
                at: Some(at),
                mind,
                jump,
            })
            .collect();
        self.checked()
    }

    /// For a file that lists its cats, which must then not show one in its rows too.
    pub(crate) fn with_listed_cats(mut self, cats: Vec<Cat>) -> Result<Self, SetupError> {
        if let Some(cell) = self.board.find(Piece::CAT) {
            return Err(conflict(format!(
                "the cats are listed, so the grid must have no C, but it has one on {cell}"
            )));
        }
        self.board.cats = cats;
        self.checked()
    }

    /// Says whether the mouse needs all of several cheeses, or any one.
    #[must_use]
    pub fn with_all_cheeses(mut self, needs_all: bool) -> Self {
        self.needs_all = needs_all;
        self.tidied()
    }

    /// Whether it is plain Cat and Mouse II, which [`Chase::new`] and a turn limit describe whole.
    pub fn is_classic(&self) -> bool {
        self.board.is_plain() && self.board.cheeses.len() <= 1
    }

    /// The same rules on another board, which the editor has kept legal.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        Self { board, ..*self }.tidied()
    }

    /// Drops the settings of parts that are gone, so that what looks classic is classic.
    fn tidied(mut self) -> Self {
        let cats = &mut self.board.cats;
        if cats.iter().any(|cat| cat.at.is_some()) {
            cats.retain(|cat| cat.at.is_some());
        } else {
            cats.truncate(1);
        }
        self.board.gates_open = self.board.gates_open && self.board.has(Part::Gate);
        self.needs_all = self.needs_all && self.board.cheeses.len() > 1;
        self
    }

    pub(crate) fn checked(self) -> Result<Self, SetupError> {
        let board = &self.board;
        limits::CATS.check(board.cats.len())?;
        limits::CHEESES.check(board.cheeses.len())?;
        for (index, cat) in board.cats.iter().enumerate() {
            let name = Piece::Cat(index).name();
            limits::CAT_JUMP.check(cat.jump)?;
            if index > 0 && cat.mind == Mind::Clever {
                return Err(conflict(format!(
                    "only the first cat can be clever, not the {name}"
                )));
            } else if cat.at.is_none() && board.cats.len() > 1 {
                return Err(conflict(format!(
                    "the {name} needs a cell, as it is one of several"
                )));
            }
            let Some(cell) = cat.at else { continue };
            let why = match cell {
                _ if !board.size().contains(cell) => "that is outside the board",
                _ if board.walls.contains(cell) => "that is a wall",
                _ if board.mouse == cat.at => "the mouse is there",
                _ if board.cats[..index].iter().any(|other| other.at == cat.at) => {
                    "another cat is there"
                }
                _ if cat.mind == Mind::Clever && board.cheeses.contains(cell) => {
                    "only a clockwork cat may start on a cheese"
                }
                _ => continue,
            };
            return Err(SetupError::Misplaced {
                piece: name,
                cell,
                why,
            });
        }
        for (&cell, &tile) in &board.tiles {
            let is_third_end =
                tile.part == Part::Tunnel && board.cells_with(tile).nth(2) == Some(cell);
            let (piece, why) = match board
                .pieces_at(cell)
                .find(|piece| piece.blocked_by() == Some(tile.part))
            {
                Some(Piece::Mouse) => ("mouse", "that is a trap"),
                Some(cat) => (cat.name(), "that is a hole"),
                None if board.walls.contains(cell) => (tile.part.name(), "that is a wall"),
                None if is_third_end => ("tunnel", "its digit has two ends already"),
                None => continue,
            };
            return Err(SetupError::Misplaced { piece, cell, why });
        }
        Ok(self.tidied())
    }
}
