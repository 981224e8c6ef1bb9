//! Changes to a whole board at once.

use super::stroke::{Ink, paint_cell};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Rearrangement, Size};
use crate::board::parts::Part;
use crate::board::{Board, Piece};
use crate::design::tidy::tidy;
use crate::pack::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    FlipLeftRight,
    FlipUpDown,
    Rotate,
    ClearWalls,
    /// The anchor is the part of the board that stays put, as a cell of a 3 × 3 grid.
    Resize {
        size: Size,
        anchor: Cell,
    },
    Fill(Cell, Ink),
    Tidy,
}

impl Transform {
    /// Whether it takes no noticeable time on a board of this size.
    pub fn is_instant(self, size: Size) -> bool {
        let largest = if let Self::Resize { size: new, .. } = self {
            new.area().max(size.area())
        } else {
            size.area()
        };
        self != Self::Tidy && largest <= 1 << 16
    }

    pub fn apply(self, entry: &Entry, control: &Control) -> Result<Entry, Cancelled> {
        let Some(board) = entry.puzzle.board() else {
            return Ok(entry.clone());
        };
        let old = board.size();
        let rearrangement = match self {
            Self::FlipLeftRight => Rearrangement::flip_left_right(old),
            Self::FlipUpDown => Rearrangement::flip_up_down(old),
            Self::Rotate => Rearrangement::rotate(old),
            Self::Resize { size, anchor } => Rearrangement::resize(old, size, anchor),
            Self::ClearWalls => {
                return Ok(with_board(
                    entry,
                    Board {
                        walls: CellSet::empty(old),
                        edges: board
                            .edges_with(Part::Gate)
                            .map(|edge| (edge, Part::Gate))
                            .collect(),
                        ..board.clone()
                    },
                ));
            }
            Self::Fill(seed, ink) => {
                let mut filled = board.clone();
                // Filling leaves the pieces, even when it erases.
                let ink = if ink == Ink::Erase {
                    Ink::Lift(board.part_at(seed).unwrap_or_default())
                } else {
                    ink
                };
                for cell in board.region_of(seed, control)?.iter() {
                    control.check()?;
                    paint_cell(&mut filled, cell, ink);
                }
                return Ok(with_board(entry, filled));
            }
            Self::Tidy => {
                return Ok(Entry {
                    puzzle: tidy(&entry.puzzle, control)?,
                    ..entry.clone()
                });
            }
        };
        let mut moved = with_board(entry, keeping_pieces(board, rearrangement, control)?);
        if let Some(locked) = entry.locked() {
            moved.set_locked(rearrangement.cells(locked, control)?);
        }
        moved.lesson = entry.lesson.rearranged(old, rearrangement).into();
        Ok(moved)
    }
}

fn with_board(entry: &Entry, board: Board) -> Entry {
    Entry {
        puzzle: entry.puzzle.with_board(board),
        ..entry.clone()
    }
}

/// A piece that would fall off moves to the nearest cell that is free of pieces.
fn keeping_pieces(
    board: &Board,
    rearrangement: Rearrangement,
    control: &Control,
) -> Result<Board, Cancelled> {
    let mut new = board.rearranged(rearrangement, control)?;
    let size = new.size();
    for piece in [Piece::Mouse]
        .into_iter()
        .chain((0..board.cats.len()).map(Piece::Cat))
        .chain([Piece::Cheese])
    {
        let Some(lost) = board.find(piece).filter(|_| new.find(piece).is_none()) else {
            continue;
        };
        let edge = rearrangement.nearest(lost);
        let near = Cell::new(edge.row.saturating_sub(2), edge.col.saturating_sub(2))
            .span_to(Cell::new(edge.row + 2, edge.col + 2));
        let free = near.filter(|&cell| {
            size.contains(cell) && !new.has_piece(cell) && new.has_room_for(piece, cell)
        });
        if let Some(cell) =
            free.min_by_key(|&cell| (new.walls.contains(cell), cell.steps_from(edge)))
        {
            new.walls.set(cell, false);
            new.put(piece, cell);
        }
    }
    Ok(new)
}
