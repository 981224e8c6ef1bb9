//! Changes to the selected puzzle's board: strokes, and transforms of the whole.

pub mod clipboard;
pub mod region;
pub mod stroke;
pub mod transform;

use super::Editor;
use super::document::{EntryId, Gesture};
use super::tasks::{Outcome, TaskKind};
use crate::base::control::to_the_end;
use crate::base::grid::{Aim, CellSet};
use crate::base::text;
use crate::board::Board;
use crate::board::parts::Part;
use crate::pack::Entry;
use stroke::{Ink, Shape, Stroke, Tool};
use transform::Transform;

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

    pub fn press(&mut self, aim: impl Into<Aim>, tool: Tool, shape: Shape) {
        let aim = aim.into();
        self.release();
        if tool == Tool::Select {
            return self.press_to_select(aim.cell);
        }
        self.deselect();
        self.painting = self.begin_stroke(aim, tool, shape);
        self.drag_to(Aim {
            corner: None,
            ..aim
        });
    }

    /// `None` if there is nothing to drag: the tool does not apply, or it filled a region at once.
    fn begin_stroke(&mut self, aim: Aim, tool: Tool, shape: Shape) -> Option<Painting> {
        let cell = aim.cell;
        let item = self.document().item().clone();
        let (game, is_on_locks) = (item.entry.puzzle.game(), tool == Tool::Lock);
        let board = item
            .entry
            .puzzle
            .board()
            .filter(|board| board.size().contains(cell))?;
        let locks = || {
            Board::with_walls(
                item.entry
                    .locked()
                    .cloned()
                    .unwrap_or_else(|| CellSet::empty(board.size())),
            )
        };
        let board = if is_on_locks { &locks() } else { board };
        let Some(ink) = Ink::of(tool, board, game, aim) else {
            self.messages.notify(match tool {
                Tool::Part(part) if part.is_edge() => format!(
                    "Shift and an arrow puts a {} on that side of the cell",
                    part.name()
                ),
                _ => "A board has at most 9 pairs of tunnels".into(),
            });
            return None;
        };
        let spreads = match ink {
            Ink::Lay(tile) => tile.part != Part::Tunnel,
            Ink::Lift(_) | Ink::Erase => true,
            Ink::Carry(_) | Ink::Edges(_) => false,
        };
        if shape == Shape::Fill && spreads && !is_on_locks && !board.has_piece(cell) {
            self.transform(Transform::Fill(cell, ink));
            return None;
        }
        Some(Painting {
            entry: item.id,
            stroke: Stroke::begin(ink, shape, board, tool.adds_cheese(board, game), aim),
            is_on_locks,
        })
    }

    pub fn drag_to(&mut self, aim: impl Into<Aim>) {
        let aim = aim.into();
        let Some(painting) = &mut self.painting else {
            return self.drag_region_to(aim.cell);
        };
        let Some(board) = painting.stroke.reach(aim) else {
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
            let parts = |entry: &Entry| {
                entry.puzzle.board().map_or(0, |board| {
                    board.walls.len() + board.tiles.len() + board.edges.len()
                })
            };
            let is_plain = item.entry.puzzle.board().is_some_and(Board::is_plain);
            let noun = if is_plain { "wall" } else { "part" };
            let remark =
                (transform == Transform::Tidy).then(|| match parts(&item.entry) - parts(&entry) {
                    0 => format!("Every {noun} matters"),
                    removed => format!(
                        "Removed {}",
                        text::count(removed, &format!("idle {noun}"), &format!("idle {noun}s"))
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
