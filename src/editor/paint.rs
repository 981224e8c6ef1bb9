//! The editor's changes to the selected puzzle.

use super::Editor;
use super::document::Gesture;
use super::stroke::{Ink, Shape, Stroke, Tool};
use super::transform::Transform;
use crate::board::Board;
use crate::control::to_the_end;
use crate::grid::{Cell, CellSet};
use crate::puzzle::Puzzle;
use crate::text;

/// What a stroke is being drawn on.
pub(super) enum Painting {
    Board(Stroke),
    /// The locked cells are painted as if they were the walls of a board of their own.
    Locks(Stroke),
}

impl Editor {
    pub fn set_puzzle(&mut self, puzzle: Puzzle, gesture: Option<Gesture>) {
        self.document.edit(gesture, |entry| entry.puzzle = puzzle);
    }

    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }

    pub fn press(&mut self, cell: Cell, tool: Tool, shape: Shape) {
        self.release();
        let puzzle = &self.document.entry().puzzle;
        let Some(board) = puzzle.board().filter(|board| board.size().contains(cell)) else { return };
        if !tool.suits(puzzle.game()) {
            return;
        } else if tool == Tool::Lock {
            let locks = Board::with_walls(self.locks.clone().unwrap_or_else(|| CellSet::empty(board.size())));
            self.painting =
                Some(Painting::Locks(Stroke::begin(Ink::of(tool, &locks, cell), shape, &locks, puzzle.game(), cell)));
        } else {
            let ink = Ink::of(tool, board, cell);
            if shape == Shape::Fill && !board.has_piece(cell) && !matches!(ink, Ink::Carry(_)) {
                return self.transform(Transform::Fill(cell, ink));
            }
            self.painting = Some(Painting::Board(Stroke::begin(ink, shape, board, puzzle.game(), cell)));
        }
        self.drag_to(cell);
    }

    pub fn drag_to(&mut self, cell: Cell) {
        match &mut self.painting {
            Some(Painting::Board(stroke)) => {
                if let Some(board) = stroke.reach(cell) {
                    self.set_puzzle(self.document.entry().puzzle.with_board(board), Some(Gesture::Stroke));
                }
            }
            Some(Painting::Locks(stroke)) => self.locks = stroke.reach(cell).map(|locks| locks.walls),
            None => {}
        }
    }

    /// Ends a stroke, or any other gesture.
    pub fn release(&mut self) {
        self.painting = None;
        self.document.end_gesture();
    }

    /// Ends the gesture of a text or number field, but not a stroke whose first click took the keyboard from it.
    pub fn end_typing(&mut self) {
        if !self.is_painting() {
            self.document.end_gesture();
        }
    }

    pub fn transform(&mut self, transform: Transform) {
        self.release();
        let before = self.document.entry().puzzle.clone();
        let Some(size) = before.board().map(Board::size) else { return };
        if transform.is_instant(size) {
            return self.set_puzzle(to_the_end(|control| transform.apply(&before, control)), None);
        }
        let label = if transform == Transform::Tidy { "Tidying" } else { "Changing the board" };
        self.start_task(label.into(), move |control| {
            let after = transform.apply(&before, control)?;
            Ok(move |editor: &mut Self| {
                if editor.document.entry().puzzle != before {
                    return editor.notify(format!("{label} was dropped, as the board has changed since"));
                } else if transform == Transform::Tidy {
                    let walls = |puzzle: &Puzzle| puzzle.board().map_or(0, |board| board.walls.len());
                    editor.notify(match walls(&before) - walls(&after) {
                        0 => "Every wall matters".into(),
                        removed => format!("Removed {}", text::count(removed, "idle wall", "idle walls")),
                    });
                }
                editor.release();
                editor.set_puzzle(after, None);
            })
        });
    }
}
