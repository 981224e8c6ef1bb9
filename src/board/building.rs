//! Adding parts as files and programs give them, and the rules that every board must keep.

use super::parts::{Mind, Part, Tile};
use super::{Board, Piece};
use crate::base::grid::{Cell, Edge};
use crate::base::limits::{self, SetupError};

const TILE_MARKS: &str = ". for no tile, K for a key, H for a hole, T for a trap, O for a pit, P for a plate, ~ for ice, > v < ^ for arrows and 1 to 9 for tunnels";

fn conflict(why: String) -> SetupError {
    SetupError::Conflict { why }
}

impl Board {
    /// Replaces the tiles with rows of their marks.
    pub fn set_tiles(&mut self, rows: &[impl AsRef<str>]) -> Result<(), SetupError> {
        let size = self.size();
        if rows.len() != usize::from(size.rows) {
            return Err(conflict(format!(
                "the tiles need {} rows, as the board has, not {}",
                size.rows,
                rows.len()
            )));
        }
        self.tiles.clear();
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
                    Some(tile) => _ = self.tiles.insert(cell, tile),
                    None if found == '.' || found == '#' && self.walls.contains(cell) => {}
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
        Ok(())
    }

    /// Adds a fence or a gate between each pair of cells.
    pub fn add_edges(&mut self, part: Part, pairs: &[[Cell; 2]]) -> Result<(), SetupError> {
        let size = self.size();
        for &[a, b] in pairs {
            let refusal = |why| {
                conflict(format!(
                    "there cannot be a {} between {a} and {b}: {why}",
                    if part.is_gate() { "gate" } else { "fence" }
                ))
            };
            let edge = Edge::between(a, b).ok_or_else(|| refusal("they are not side by side"))?;
            if !size.contains(a) || !size.contains(b) {
                return Err(refusal("that is outside the board"));
            } else if self
                .edges
                .insert(edge, part)
                .is_some_and(|other| other != part)
            {
                return Err(refusal(
                    "an edge is one of a fence, a gate and an open gate, not two",
                ));
            }
        }
        Ok(())
    }

    /// Adds a gate between each pair of cells, and makes all the gates start open or shut.
    pub fn add_gates(&mut self, pairs: &[[Cell; 2]], are_open: bool) -> Result<(), SetupError> {
        self.set_gates(are_open);
        self.add_edges(Part::Gate.turned(are_open), pairs)
    }

    /// Adds a crate in each cell.
    pub fn add_crates(&mut self, cells: &[Cell]) -> Result<(), SetupError> {
        for &cell in cells {
            if !self.size().contains(cell) {
                return Err(SetupError::misplaced(
                    "crate",
                    cell,
                    "that is outside the board",
                ));
            }
            if !self.crates.insert(cell) {
                return Err(SetupError::misplaced(
                    "crate",
                    cell,
                    "another crate is there",
                ));
            }
            limits::CRATES.check(self.crates.len())?;
        }
        self.check()
    }

    /// Fails if a piece or a tile is where it cannot be.
    pub fn check(&self) -> Result<(), SetupError> {
        if let Some(cell) = self.cheeses.iter().find(|&cell| self.walls.contains(cell)) {
            return Err(SetupError::misplaced("cheese", cell, "that is a wall"));
        }
        for (index, cat) in self.cats.iter().enumerate() {
            let name = Piece::Cat(index).name();
            limits::CAT_JUMP.check(cat.jump)?;
            if index > 0 && cat.mind == Mind::Clever {
                return Err(conflict(format!(
                    "only the first cat can be clever, not the {name}"
                )));
            } else if cat.at.is_none() && self.cats.len() > 1 {
                return Err(conflict(format!(
                    "the {name} needs a cell, as it is one of several"
                )));
            }
            let Some(cell) = cat.at else { continue };
            let why = if !self.size().contains(cell) {
                "that is outside the board"
            } else if self.walls.contains(cell) {
                "that is a wall"
            } else if self.mouse == cat.at {
                "the mouse is there"
            } else if self.cats[..index].iter().any(|other| other.at == cat.at) {
                "another cat is there"
            } else if cat.mind == Mind::Clever && self.cheeses.contains(cell) {
                "only a clockwork cat may start on a cheese"
            } else {
                continue;
            };
            return Err(SetupError::misplaced(name, cell, why));
        }
        limits::CRATES.check(self.crates.len())?;
        for &cell in &self.crates {
            if self.walls.contains(cell) {
                return Err(SetupError::misplaced("crate", cell, "that is a wall"));
            }
            if !self.pieces_at(cell).eq([Piece::Crate]) {
                return Err(SetupError::misplaced(
                    "crate",
                    cell,
                    "another piece is there",
                ));
            }
        }
        for (&cell, &tile) in &self.tiles {
            if let Some(piece) = self
                .pieces_at(cell)
                .find(|piece| !piece.may_start_on(tile.part))
            {
                let why = match tile.part {
                    Part::Trap => "that is a trap",
                    Part::Hole => "that is a hole",
                    Part::Pit => "that is a pit",
                    _ => "it stands only on floor, ice and plates",
                };
                return Err(SetupError::misplaced(piece.name(), cell, why));
            }
            if self.walls.contains(cell) && tile.part != Part::Ice {
                return Err(SetupError::misplaced(
                    tile.part.name(),
                    cell,
                    "that is a wall",
                ));
            }
            if tile.part == Part::Tunnel && self.cells_with(tile).nth(2) == Some(cell) {
                return Err(SetupError::misplaced(
                    "tunnel",
                    cell,
                    "its digit has two ends already",
                ));
            }
        }
        Ok(())
    }
}
