//! A rectangle of a board that is selected, to be moved, copied or cleared.

use std::collections::HashMap;

use super::stroke::{Ink, paint_cell};
use crate::base::grid::{Cell, Edge, Rearrangement, Size};
use crate::board::parts::{Part, Tile};
use crate::board::{Board, Cat, Piece, Square};
use crate::editor::Editor;
use crate::editor::document::{EntryId, Gesture};

/// Each move of the pointer redraws the region, so a larger one would stall the window.
const MOST_CELLS: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub top_left: Cell,
    pub size: Size,
}

/// What a region held.
#[derive(Clone)]
pub struct Clip {
    /// Its cells, with a margin of one all round so that the edges of its outline have a place.
    board: Board,
    size: Size,
}

impl Clip {
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its rows, for other programs.
    pub fn text(&self) -> String {
        let letter = |cell| match (self.board.square(cell), self.board.tiles.get(&cell)) {
            (Square::Floor, Some(tile)) => tile.mark.into(),
            (square, _) => square.letter(),
        };
        let row = |row| {
            String::from_iter((1..=self.size.cols).map(|col| letter(Cell::new(row, col)))) + "\n"
        };
        (1..=self.size.rows).map(row).collect()
    }
}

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

    /// Whether an edge lies within it or on its outline.
    fn touches(self, edge: Edge) -> bool {
        edge.cells()
            .into_iter()
            .any(|cell| self.inner(cell).is_some())
    }

    /// From the board to a clip's own cells with a sign of -1, and back with 1.
    fn shift(self, sign: i32, size: Size) -> Rearrangement {
        Rearrangement::shift(
            size,
            [self.top_left.row, self.top_left.col].map(|start| sign * (i32::from(start) - 1)),
        )
    }

    fn clip(self, board: &Board) -> Clip {
        let to_clip = self.shift(-1, Size::new(self.size.rows + 2, self.size.cols + 2));
        let mut held = Board::empty(to_clip.size);
        held.cats = board
            .cats
            .iter()
            .map(|&cat| Cat { at: None, ..cat })
            .collect();
        for cell in self.size.cells().map(|inner| self.at(inner)) {
            let own = to_clip.nearest(cell);
            held.walls.set(own, board.walls.contains(cell));
            held.tiles
                .extend(board.tiles.get(&cell).map(|&tile| (own, tile)));
            board
                .pieces_at(cell)
                .for_each(|piece| held.add_piece(piece, own));
        }
        let edges = board.edges.iter().filter(|(edge, _)| self.touches(**edge));
        held.edges = edges
            .filter_map(|(&edge, &part)| Some((to_clip.edge(edge)?, part)))
            .collect();
        Clip {
            board: held,
            size: self.size,
        }
    }

    fn cleared(self, board: &Board) -> Board {
        let mut board = board.clone();
        self.size
            .cells()
            .for_each(|inner| paint_cell(&mut board, self.at(inner), Ink::Erase));
        board.edges.retain(|&edge, _| !self.touches(edge));
        board
    }

    /// A piece that the board already has stays where it is, and is not covered.
    fn stamped(self, board: &Board, clip: &Clip) -> Board {
        let mut board = board.clone();
        let held = &clip.board;
        let to_board = self.shift(1, board.size());
        let cells = || {
            self.size
                .cells()
                .map(|inner| (Cell::new(inner.row + 1, inner.col + 1), self.at(inner)))
        };
        cells().for_each(|(_, cell)| board.lift(cell));
        board.edges.retain(|edge, _| {
            edge.cells()
                .into_iter()
                .any(|cell| self.inner(cell).is_none())
        });
        let mut laid_as = HashMap::new();
        for (own, cell) in cells() {
            let tile = held.tiles.get(&own).copied().or(Part::Wall
                .tiles()
                .next()
                .filter(|_| held.walls.contains(own)));
            if let Some(tile) = tile {
                let laid = *laid_as
                    .entry(tile)
                    .or_insert_with(|| free_tile(&board, held, tile));
                laid.inspect(|&tile| board.lay(cell, tile));
            }
            for piece in held.pieces_at(own) {
                place(&mut board, piece, cell, held);
            }
        }
        for (&edge, &part) in &held.edges {
            board
                .edges
                .extend(to_board.edge(edge).map(|edge| (edge, part)));
        }
        board
    }
}

/// Tunnels keep their mark unless that would give it a third end.
fn free_tile(board: &Board, held: &Board, tile: Tile) -> Option<Tile> {
    let ends = |board: &Board, tile| board.cells_with(tile).count();
    if tile.part != Part::Tunnel || ends(board, tile) + ends(held, tile) <= 2 {
        return Some(tile);
    }
    tile.part
        .tiles()
        .find(|&other| ends(board, other) + ends(held, other) == 0)
}

fn place(board: &mut Board, piece: Piece, cell: Cell, held: &Board) {
    let piece = match piece {
        // A cat that was cut has left the list, and joins it again.
        Piece::Cat(index) if index >= board.cats.len() => {
            board.cats.push(Cat {
                at: None,
                ..held.cats[index]
            });
            Piece::Cat(board.cats.len() - 1)
        }
        piece => piece,
    };
    let is_wanted = match piece {
        Piece::Cheese => true,
        _ => board.find(piece).is_none(),
    };
    if is_wanted && board.has_room_for(piece, cell) {
        board.add_piece(piece, cell);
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

    pub fn drop_region(&mut self) {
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
        let (entry, with) = (self.document().item().id, region.stamped(&under, &clip));
        self.set_puzzle(entry, self.puzzle().with_board(with.clone()), gesture);
        let with = self.puzzle().board().cloned().unwrap_or(with);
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
