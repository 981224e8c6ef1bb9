//! Changes to a whole board at once.

use super::stroke::{Ink, paint_cell};
use crate::base::control::{Cancelled, Control};
use crate::base::grid::{Cell, CellSet, Rearrangement, Size};
use crate::base::{limits, text};
use crate::board::parts::Part;
use crate::board::placing::Placing;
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

    /// Where each cell goes, if it only flips or turns a board of this size.
    pub fn turning(self, size: Size) -> Option<Rearrangement> {
        match self {
            Self::FlipLeftRight => Some(Rearrangement::flip_left_right(size)),
            Self::FlipUpDown => Some(Rearrangement::flip_up_down(size)),
            Self::Rotate => Some(Rearrangement::rotate(size)),
            _ => None,
        }
    }

    /// What the user is told once it has changed the `old` board to the `new`.
    pub fn remark(self, old: &Board, new: &Board) -> Option<String> {
        let parts = |board: &Board| {
            board.walls.len() + board.tiles.len() + board.edges.len() + board.crates.len()
        };
        let noun = if old.is_plain() { "wall" } else { "part" };
        if self == Self::Tidy {
            return Some(match parts(old) - parts(new) {
                0 => format!("Every {noun} matters"),
                removed => format!(
                    "Removed {}",
                    text::count(removed, &format!("idle {noun}"), &format!("idle {noun}s"))
                ),
            });
        }
        let Self::Resize { .. } = self else {
            return None;
        };
        // Walls and ice that go with their cells are no news.
        let kinds = Part::all().filter(|part| ![Part::Wall, Part::Ice].contains(part));
        let count = |board: &Board, part| {
            let tiles = board.tiles.values().map(|tile| tile.part);
            tiles
                .chain(board.edges.values().copied())
                .filter(|&other| other == part)
                .count()
        };
        let lost = |part| count(old, part).saturating_sub(count(new, part));
        let losses = kinds.map(|part| (lost(part), part.name(), part.facts().plural));
        let pieces = (
            old.count_pieces().saturating_sub(new.count_pieces()),
            "piece",
            "pieces",
        );
        let lost = [pieces]
            .into_iter()
            .chain(losses)
            .filter(|&(lost, ..)| lost > 0);
        let lost = Vec::from_iter(lost.map(|(lost, one, many)| text::count(lost, one, many)));
        (!lost.is_empty()).then(|| {
            format!(
                "{} fell off the board. That can be undone.",
                text::list(lost)
            )
        })
    }

    pub fn apply(self, entry: &Entry, control: &Control) -> Result<Entry, Cancelled> {
        let Some(board) = entry.puzzle.board() else {
            return Ok(entry.clone());
        };
        let old = board.size();
        let rearrangement = match self {
            Self::FlipLeftRight | Self::FlipUpDown | Self::Rotate => {
                self.turning(old).expect("these three turn")
            }
            Self::Resize { size, anchor } => Rearrangement::resize(old, size, anchor),
            Self::ClearWalls => {
                let mut cleared = board.clone();
                cleared.walls = CellSet::empty(old);
                cleared.edges.retain(|_, part| part.is_gate());
                return Ok(with_board(entry, cleared));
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
                    puzzle: tidy(&entry.puzzle, entry.pinned(), control)?,
                    ..entry.clone()
                });
            }
        };
        let mut moved = with_board(entry, keeping_pieces(board, rearrangement, control)?);
        if let Some(locked) = entry.locked() {
            moved.set_locked(rearrangement.cells(locked, control)?);
        }
        moved.lesson = entry.lesson.rearranged(old, rearrangement).into();
        moved.pinned = entry
            .pinned
            .iter()
            .map(|&stop| rearrangement.renamed(stop))
            .collect();
        Ok(moved)
    }
}

fn with_board(entry: &Entry, board: Board) -> Entry {
    Entry {
        puzzle: entry.puzzle.with_board(board),
        ..entry.clone()
    }
}

/// A piece that would fall off moves to the nearest free cell. A plain maze may have more cheeses than could, and
/// then keeps those that are left, or else one.
fn keeping_pieces(
    board: &Board,
    how: Rearrangement,
    control: &Control,
) -> Result<Board, Cancelled> {
    let mut new = board.rearranged(how, control)?;
    let is_strewn = board.cheeses.len() > limits::CHEESES.max.into();
    let most_cheeses = if is_strewn {
        usize::from(new.cheeses.first().is_none())
    } else {
        usize::MAX
    };
    let cheeses = board
        .cheeses
        .iter()
        .map(|cell| (Piece::Cheese, cell))
        .take(most_cheeses);
    let crates = board.crates.iter().map(|&cell| (Piece::Crate, cell));
    for (piece, cell) in Placing::of(board).runners().chain(cheeses).chain(crates) {
        if how.target(cell).is_none() {
            new.add_near(piece, how.nearest(cell));
        }
    }
    Ok(new)
}
