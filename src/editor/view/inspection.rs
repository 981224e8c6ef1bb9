//! The designer's answers that take more than the puzzle's own table: what it would be without each part, and
//! how its intended solution stands. They start once the verdict is in, so they never hold it up.

use std::sync::Arc;

use crate::editor::document::{Item, Revision};
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Jobs, Keyed};
use crate::explain::inspect::{Intended, Without};
use crate::games::level::omission::Omission;
use crate::solver::position::Position;

/// It is for one puzzle, and an edit replaces it whole.
#[derive(Default)]
pub struct Inspection {
    /// In the order of [`Omission::all`], as far as they are solved.
    without: Keyed<(), Vec<Without>>,
    intended: Keyed<Revision, Option<Intended>>,
}

impl Inspection {
    /// By its place in [`Omission::all`].
    pub fn without(&self, index: usize) -> Option<Without> {
        self.without.latest()?.get(index).copied()
    }

    pub fn intended(&self) -> Option<&Intended> {
        self.intended.latest()?.as_ref()
    }

    /// `start` is the item's own.
    pub fn update(
        &mut self,
        item: &Arc<Item>,
        start: &Position,
        jobs: &Jobs,
    ) -> Result<(), String> {
        self.intended.want(Some(item.revision), |_| {
            let (lesson, start) = (Arc::clone(&item.entry.lesson), start.clone());
            jobs.start(Lane::Foreground, move |_| Ok(Intended::of(&lesson, &start)))
        })?;
        self.without.want(Some(()), |()| {
            let puzzle = item.entry.puzzle.clone();
            jobs.start_showing(
                Lane::Background.needing(puzzle.solving_bytes()),
                move |control, show| {
                    let mut found = Vec::new();
                    let Some(level) = puzzle.level() else {
                        return Ok(found);
                    };
                    for omission in Omission::all(&level.board) {
                        found.push(Without::of(level, omission, control)?);
                        show(found.clone());
                    }
                    Ok(found)
                },
            )
        })
    }
}
