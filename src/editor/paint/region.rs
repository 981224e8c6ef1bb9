//! A rectangle of a board that is selected, to be moved, copied or cleared.

use std::collections::HashMap;

use super::stroke::{Ink, paint_cell};
use super::transform::Transform;
use crate::base::control::to_the_end;
use crate::base::grid::{Cell, Edge, Rearrangement, Size};
use crate::board::parts::{Mind, Part, Tile};
use crate::board::{Board, Cat, Piece, Square};
use crate::editor::Editor;
use crate::editor::document::{EntryId, Gesture};

/// Each move of the pointer redraws the region, so a larger one would stall the window.
const MOST_CELLS: usize = 1 << 18;
const MOST_MOVED_ASIDE: usize = 32;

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
    /// The cats in it, each with its place in the order.
    cats: Vec<(usize, Cat)>,
    /// How many cats the whole board had.
    all_cats: usize,
}

impl Clip {
    pub fn size(&self) -> Size {
        self.size
    }

    /// Flipped or turned. Each cat keeps its mind, as the rest of the board has not turned.
    fn turned(&self, transform: Transform) -> Option<Self> {
        let how = transform.turning(self.board.size())?;
        let cat = |&(index, cat): &(usize, Cat)| {
            let at = cat.at.map(|cell| how.nearest(cell));
            (index, Cat { at, ..cat })
        };
        Some(Self {
            board: to_the_end(|control| self.board.rearranged(how, control)),
            size: transform.turning(self.size)?.size,
            cats: self.cats.iter().map(cat).collect(),
            ..*self
        })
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
    /// Where its corner was before any turn made it give way to the border, so that four turns bring it back.
    pivot: Option<Cell>,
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
        let cats = held.cats.iter().copied().enumerate();
        let cats = cats.filter(|(_, cat)| cat.at.is_some()).collect();
        Clip {
            board: held,
            size: self.size,
            cats,
            all_cats: board.cats.len(),
        }
    }

    fn cleared(self, board: &Board) -> Board {
        let mut board = board.clone();
        self.size.cells().for_each(|inner| {
            paint_cell(&mut board, self.at(inner), Ink::Erase);
            board.clear(self.at(inner));
        });
        board.edges.retain(|&edge, _| !self.touches(edge));
        board
    }

    /// The board with the clip in this region, and what to tell the user if not all of it could go in its place.
    /// A piece of the board stays where it is.
    fn stamped(self, under: &Board, clip: &Clip) -> (Board, Option<&'static str>) {
        let (mut board, held, mut remark) = (under.clone(), &clip.board, None);
        let to_board = self.shift(1, board.size());
        let cells = || {
            self.size
                .cells()
                .map(|inner| (Cell::new(inner.row + 1, inner.col + 1), self.at(inner)))
        };
        cells().for_each(|(_, cell)| board.clear(cell));
        board.edges.retain(|edge, _| {
            edge.cells()
                .into_iter()
                .any(|cell| self.inner(cell).is_none())
        });
        board.edges.extend(
            held.edges
                .iter()
                .filter_map(|(&edge, &part)| Some((to_board.edge(edge)?, part))),
        );
        if held.edges.keys().any(|&edge| to_board.edge(edge).is_none()) {
            remark = Some("A fence or a gate on the border was left out");
        }
        let mut laid_as = HashMap::new();
        for (own, cell) in cells() {
            let wall = held.walls.contains(own).then_some(Tile::WALL);
            for tile in held.tiles.get(&own).copied().into_iter().chain(wall) {
                let laid = *laid_as
                    .entry(tile)
                    .or_insert_with(|| free_tile(&board, held, tile));
                laid.inspect(|&tile| board.lay(cell, tile));
                if board.part_at(cell).is_none() {
                    remark = Some("A part was left out, as there is no room for it");
                }
            }
        }

        let mut pieces = Vec::from_iter(held.mouse.map(|own| (Piece::Mouse, own)));
        if board.mouse.is_some() && pieces.pop().is_some() {
            remark = Some("The mouse stays where it is, as a board has only one");
        }
        if !clip.cats.is_empty() {
            board.cats.retain(|cat| cat.at.is_some());
        }
        // A cat that was cut takes its old place in the order, and a copy comes last.
        let was_cut = board.cats.len() < clip.all_cats;
        for &(index, cat) in &clip.cats {
            let clever = board
                .cats
                .iter()
                .filter(|cat| cat.mind == Mind::Clever)
                .count();
            let index = match cat.mind {
                Mind::Clever if clever > 0 => {
                    remark = Some("The clever cat stays where it is, as a board has only one");
                    continue;
                }
                Mind::Clever => 0,
                Mind::Across | Mind::Down if was_cut => index.clamp(clever, board.cats.len()),
                _ => board.cats.len(),
            };
            board.cats.insert(index, Cat { at: None, ..cat });
            pieces.extend(cat.at.map(|own| (Piece::Cat(index), own)));
        }
        pieces.extend(held.cheeses.iter().map(|own| (Piece::Cheese, own)));
        pieces.extend(held.crates.iter().map(|&own| (Piece::Crate, own)));
        let is_clear = |&(_, own): &(Piece, Cell)| {
            to_board
                .target(own)
                .is_some_and(|cell| !under.has_piece(cell))
        };
        let (clear, blocked): (Vec<_>, Vec<_>) = pieces.into_iter().partition(is_clear);
        for (piece, own) in clear {
            board.add_piece(piece, to_board.nearest(own));
        }
        // A plain maze may have a cheese in every cell, and there one more on top changes nothing.
        for (piece, own) in blocked.into_iter().take(MOST_MOVED_ASIDE) {
            let has_room = board.add_near(piece, to_board.nearest(own));
            remark = Some(if has_room {
                "A piece was put beside its place, which was taken"
            } else {
                "A piece was left out, as there is no room for it"
            });
        }
        (board, remark)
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
                    pivot: None,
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
        let (Some(region), Some(size)) = (self.region(), self.puzzle().board().map(Board::size))
        else {
            return;
        };
        if !size.contains(cell) {
            return;
        }
        let Some(selection) = &mut self.selection else {
            return;
        };
        match selection.drag {
            Some(Drag::Corner(first)) if Region::between(first, cell).size.area() <= MOST_CELLS => {
                selection.region = Region::between(first, cell)
            }
            Some(Drag::Move(held)) => {
                let row = cell.row.saturating_sub(held.row);
                let col = cell.col.saturating_sub(held.col);
                let to = Region::placed(region.size, Cell::new(row, col), size);
                if to != region
                    && let Some((under, clip)) = self.lift_region(region)
                {
                    self.float(to, under, clip, Some(Gesture::Stroke));
                }
            }
            _ => {}
        }
    }

    /// The board without the region, and what the region holds.
    fn lift_region(&mut self, region: Region) -> Option<(Board, Clip)> {
        let board = self.document.entry().puzzle.board()?;
        let floating = self
            .selection
            .as_mut()?
            .floating
            .take()
            .filter(|(_, with, _)| with == board);
        Some(floating.map_or_else(
            || (region.cleared(board), region.clip(board)),
            |(under, _, clip)| (under, clip),
        ))
    }

    pub(super) fn turn_region(&mut self, region: Region, transform: Transform) {
        let Some((size, how)) = self
            .puzzle()
            .board()
            .map(Board::size)
            .zip(transform.turning(region.size))
        else {
            return;
        };
        let pivot = self
            .selection
            .as_ref()
            .and_then(|selection| selection.pivot)
            .unwrap_or(region.top_left);
        let to = Region::placed(how.size, pivot, size);
        if to.size != how.size {
            self.messages
                .notify("Not turned: the selection would not fit on the board");
        } else if let Some((under, clip)) = self.lift_region(region)
            && let Some(clip) = clip.turned(transform)
        {
            self.float(to, under, clip, None);
            if let Some(selection) = &mut self.selection {
                selection.pivot = Some(pivot);
            }
        }
    }

    fn float(&mut self, region: Region, under: Board, clip: Clip, gesture: Option<Gesture>) {
        let (entry, (with, remark)) = (self.document().item().id, region.stamped(&under, &clip));
        match remark {
            Some(remark) => self.messages.notify(remark),
            None => self.messages.clear_notice(),
        }
        self.set_puzzle(entry, self.puzzle().with_board(with.clone()), gesture);
        let with = self.puzzle().board().cloned().unwrap_or(with);
        let drag = self.selection.take().and_then(|selection| selection.drag);
        self.selection = Some(Selection {
            entry,
            region,
            pivot: None,
            drag,
            floating: Some((under, with, clip)),
        });
    }

    pub(super) fn region_clip(&self) -> Option<Clip> {
        Some(self.region()?.clip(self.puzzle().board()?))
    }

    pub fn clear_region(&mut self) {
        if let Some((region, board)) = self.region().zip(self.puzzle().board()) {
            let puzzle = self.puzzle().with_board(region.cleared(board));
            self.set_puzzle(self.document().item().id, puzzle, None);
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
