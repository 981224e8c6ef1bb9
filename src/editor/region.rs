//! A rectangle of a board that is selected, to be moved, copied or cleared.

use super::Editor;
use super::document::{EntryId, Gesture};
use super::stroke::{Ink, paint_cell};
use crate::base::grid::{Cell, Grid, Size};
use crate::engine::board::{Board, Piece, Square};
use crate::engine::game::Game;

/// Each move of the pointer redraws the region, so a larger one would stall the window.
const MOST_CELLS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub top_left: Cell,
    pub size: Size,
}

/// What a region held.
pub type Clip = Grid<Square>;

pub struct Selection {
    entry: EntryId,
    region: Region,
    drag: Option<Drag>,
    /// While it floats: the board without it, the board with it, and what it holds. Moving on then
    /// uncovers what it passed over.
    floating: Option<(Board, Board, Clip)>,
}

enum Drag {
    Corner(Cell),
    /// By this cell of the region.
    Move(Cell),
}

impl Region {
    fn between(a: Cell, b: Cell) -> Self {
        Self {
            top_left: Cell::new(a.row.min(b.row), a.col.min(b.col)),
            size: Size::new(a.row.abs_diff(b.row) + 1, a.col.abs_diff(b.col) + 1),
        }
    }

    fn at(self, inner: Cell) -> Cell {
        Cell::new(self.top_left.row + inner.row, self.top_left.col + inner.col)
    }

    fn inner(self, cell: Cell) -> Option<Cell> {
        Some(Cell::new(
            cell.row.checked_sub(self.top_left.row)?,
            cell.col.checked_sub(self.top_left.col)?,
        ))
        .filter(|&inner| self.size.contains(inner))
    }

    /// As near to a corner as it can be within the board.
    fn placed(size: Size, corner: Cell, board: Size) -> Self {
        let size = Size::new(size.rows.min(board.rows), size.cols.min(board.cols));
        Self {
            top_left: Cell::new(
                corner.row.min(board.rows - size.rows),
                corner.col.min(board.cols - size.cols),
            ),
            size,
        }
    }

    fn clip(self, board: &Board) -> Clip {
        Grid::from_fn(self.size, |inner| board.square(self.at(inner)))
    }

    fn cleared(self, board: &Board) -> Board {
        let mut board = board.clone();
        self.size
            .cells()
            .for_each(|inner| paint_cell(&mut board, self.at(inner), Ink::Erase));
        board
    }

    /// A piece that the board already has stays where it is, and is not covered.
    fn stamped(self, board: &Board, clip: &Clip, game: &Game) -> Board {
        let mut board = board.clone();
        for inner in self.size.cells() {
            let (cell, square) = (self.at(inner), clip[inner]);
            paint_cell(
                &mut board,
                cell,
                if square == Square::Wall {
                    Ink::Wall
                } else {
                    Ink::Floor
                },
            );
            match square {
                _ if board.has_piece(cell) => {}
                Square::Piece(Piece::Cheese) if game.has_many_cheeses => {
                    board.cheeses.set(cell, true)
                }
                Square::Piece(piece)
                    if game.pieces.contains(&piece) && board.find(piece).is_none() =>
                {
                    board.put(piece, cell)
                }
                _ => {}
            }
        }
        board
    }
}

impl Editor {
    pub fn region(&self) -> Option<Region> {
        let (selection, size) = (self.selection.as_ref()?, self.puzzle().board()?.size());
        let Region {
            top_left,
            size: extent,
        } = selection.region;
        let fits = selection.entry == self.document().item().id
            && Region::placed(extent, top_left, size) == selection.region;
        fits.then_some(selection.region)
    }

    pub fn deselect(&mut self) {
        self.selection = None;
    }

    /// A press within the region picks it up, and one outside starts another.
    pub(super) fn press_to_select(&mut self, cell: Cell) {
        match self
            .region()
            .and_then(|region| region.inner(cell))
            .zip(self.selection.as_mut())
        {
            Some((inner, selection)) => selection.drag = Some(Drag::Move(inner)),
            None => {
                self.selection = Some(Selection {
                    entry: self.document().item().id,
                    region: Region::between(cell, cell),
                    drag: Some(Drag::Corner(cell)),
                    floating: None,
                })
            }
        }
    }

    pub(super) fn is_dragging_region(&self) -> bool {
        self.selection
            .as_ref()
            .is_some_and(|selection| selection.drag.is_some())
    }

    pub(super) fn drop_region(&mut self) {
        if let Some(selection) = &mut self.selection {
            selection.drag = None;
        }
    }

    pub(super) fn drag_region_to(&mut self, cell: Cell) {
        let (Some(region), Some(board)) = (self.region(), self.puzzle().board().cloned()) else {
            return;
        };
        let Some(selection) = self
            .selection
            .as_mut()
            .filter(|_| board.size().contains(cell))
        else {
            return;
        };
        match selection.drag {
            Some(Drag::Corner(first)) if Region::between(first, cell).size.area() <= MOST_CELLS => {
                selection.region = Region::between(first, cell)
            }
            Some(Drag::Move(held)) => {
                let to = Region::placed(
                    region.size,
                    Cell::new(
                        cell.row.saturating_sub(held.row),
                        cell.col.saturating_sub(held.col),
                    ),
                    board.size(),
                );
                if to != region {
                    let floating = selection
                        .floating
                        .take()
                        .filter(|(_, with, _)| *with == board);
                    let (under, clip) = floating.map_or_else(
                        || (region.cleared(&board), region.clip(&board)),
                        |(under, _, clip)| (under, clip),
                    );
                    self.float(to, under, clip, Some(Gesture::Stroke));
                }
            }
            _ => {}
        }
    }

    fn float(&mut self, region: Region, under: Board, clip: Clip, gesture: Option<Gesture>) {
        let (entry, with) = (
            self.document().item().id,
            region.stamped(&under, &clip, self.puzzle().game()),
        );
        self.set_puzzle(entry, self.puzzle().with_board(with.clone()), gesture);
        let drag = self.selection.take().and_then(|selection| selection.drag);
        self.selection = Some(Selection {
            entry,
            region,
            drag,
            floating: Some((under, with, clip)),
        });
    }

    pub(super) fn region_clip(&self) -> Option<Clip> {
        Some(self.region()?.clip(self.puzzle().board()?))
    }

    pub fn clear_region(&mut self) {
        if let Some((region, board)) = self.region().zip(self.puzzle().board()) {
            self.set_puzzle(
                self.document().item().id,
                self.puzzle().with_board(region.cleared(board)),
                None,
            );
        }
    }

    /// It stays selected, to be dragged into place.
    pub(super) fn paste_region(&mut self, clip: Clip, at: Option<Cell>) {
        if let Some(board) = self.puzzle().board().cloned() {
            let corner = at
                .or(self.region().map(|region| region.top_left))
                .unwrap_or_default();
            self.float(
                Region::placed(clip.size(), corner, board.size()),
                board,
                clip,
                None,
            );
        }
    }
}
