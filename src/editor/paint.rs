//! Changes to the selected puzzle's board: strokes, and transforms of the whole.

use super::Editor;
use super::document::{EntryId, Gesture};
use super::stroke::{Ink, Shape, Stroke, Tool};
use super::tasks::{Outcome, TaskKind};
use super::transform::Transform;
use crate::base::control::to_the_end;
use crate::base::grid::{Cell, CellSet};
use crate::base::text;
use crate::engine::board::Board;
use crate::pack::Entry;

/// A stroke in progress.
pub struct Painting {
    entry: EntryId,
    stroke: Stroke,
    /// The locked cells are painted as if they were the walls of a board of their own.
    is_on_locks: bool,
}

impl Editor {
    pub fn is_painting(&self) -> bool {
        self.painting.is_some() || self.is_dragging_region()
    }

    pub fn press(&mut self, cell: Cell, tool: Tool, shape: Shape) {
        self.release();
        if tool == Tool::Select {
            return self.press_to_select(cell);
        }
        self.deselect();
        self.painting = self.begin_stroke(cell, tool, shape);
        self.drag_to(cell);
    }

    /// `None` if there is nothing to drag: the tool does not apply, or it filled a region at once.
    fn begin_stroke(&mut self, cell: Cell, tool: Tool, shape: Shape) -> Option<Painting> {
        let item = self.document().item().clone();
        let (game, is_on_locks) = (item.entry.puzzle.game(), tool == Tool::Lock);
        let board = item
            .entry
            .puzzle
            .board()
            .filter(|board| board.size().contains(cell) && tool.suits(game))?;
        let locks = || {
            Board::with_walls(
                item.entry
                    .locked()
                    .cloned()
                    .unwrap_or_else(|| CellSet::empty(board.size())),
            )
        };
        let board = if is_on_locks { &locks() } else { board };
        let ink = Ink::of(tool, board, cell);
        if shape == Shape::Fill
            && !is_on_locks
            && !board.has_piece(cell)
            && !matches!(ink, Ink::Carry(_))
        {
            self.transform(Transform::Fill(cell, ink));
            return None;
        }
        Some(Painting {
            entry: item.id,
            stroke: Stroke::begin(ink, shape, board, game, cell),
            is_on_locks,
        })
    }

    pub fn drag_to(&mut self, cell: Cell) {
        let Some(painting) = &mut self.painting else {
            return self.drag_region_to(cell);
        };
        let Some(board) = painting.stroke.reach(cell) else {
            return;
        };
        let Painting {
            entry, is_on_locks, ..
        } = *painting;
        self.edit(entry, Some(Gesture::Stroke), |entry| {
            if is_on_locks {
                entry.set_locked(board.walls);
            } else {
                entry.puzzle = entry.puzzle.with_board(board);
            }
        });
    }

    pub fn transform(&mut self, transform: Transform) {
        self.release();
        let item = self.document().item().clone();
        let Some(size) = item.entry.puzzle.board().map(Board::size) else {
            return;
        };
        if transform.is_instant(size) {
            return self.edit(item.id, None, |entry| {
                *entry = to_the_end(|control| transform.apply(entry, control))
            });
        }
        let (kind, label) = if transform == Transform::Tidy {
            let bytes = item.entry.puzzle.solving_bytes();
            (TaskKind::Solve { bytes }, "Tidying")
        } else {
            (TaskKind::Other, "Changing the board")
        };
        self.tasks.start(kind, label.into(), move |control| {
            let entry = transform.apply(&item.entry, control)?;
            let walls = |entry: &Entry| entry.puzzle.board().map_or(0, |board| board.walls.len());
            let remark =
                (transform == Transform::Tidy).then(|| match walls(&item.entry) - walls(&entry) {
                    0 => "Every wall matters".into(),
                    removed => format!(
                        "Removed {}",
                        text::count(removed, "idle wall", "idle walls")
                    ),
                });
            Ok(Outcome::Edited {
                id: item.id,
                revision: item.revision,
                entry: entry.into(),
                remark,
            })
        });
    }
}
