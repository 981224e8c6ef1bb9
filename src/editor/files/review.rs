//! Mazes whose reading rests on a guess, while the user looks them over.

use super::disk::{Guess, Opened};
use crate::base::grid::Size;
use crate::editor::jobs::pool::Lane;
use crate::editor::jobs::{Jobs, Keyed};
use crate::formats::mazes::bitmap;
use crate::formats::{Draft, Legend, Remedy};
use crate::games::puzzle::Puzzle;
use crate::solver::line::Line;
use crate::solver::table::Extent;

/// The maze that a reading gives, and its way if it has both ends.
pub type Preview = Result<(Puzzle, Option<Line>), String>;

pub struct Review {
    /// What was read.
    pub name: String,
    /// Always with a guess left, the last of which is on show.
    opened: Opened,
    preview: Keyed<(usize, Size, Legend), Preview>,
}

impl Review {
    /// `opened` must have a guess.
    pub fn new(name: String, opened: Opened) -> Self {
        Self {
            name,
            opened,
            preview: Keyed::default(),
        }
    }

    pub fn guess(&self) -> &Guess {
        self.opened.guesses.last().expect("a review has a guess")
    }

    pub fn guesses_left(&self) -> usize {
        self.opened.guesses.len()
    }

    fn draft_mut(&mut self) -> &mut Draft {
        &mut self
            .opened
            .guesses
            .last_mut()
            .expect("a review has a guess")
            .draft
    }

    pub fn correct(&mut self, change: impl FnOnce(&mut Legend)) {
        let Draft { grid, legend, .. } = self.draft_mut();
        change(legend);
        legend.drop_a_walled_goal(grid);
    }

    /// Starts afresh, with the drawing as a chase in rooms or as a maze.
    pub fn read_as_rooms(&mut self, has_rooms: bool) {
        let Draft { grid, legend, .. } = self.draft_mut();
        *legend = if has_rooms {
            Legend::of_rooms(grid)
        } else {
            Legend::infer(grid, None, [grid.start, grid.goal]).0
        };
    }

    /// Lays a grid of another size over the picture.
    pub fn refit(&mut self, size: Size) {
        let draft = self.draft_mut();
        if let Some(grid) = draft
            .picture
            .as_ref()
            .and_then(|picture| bitmap::fit(picture, Some(size)))
        {
            draft.legend = Legend::infer(&grid, None, [grid.start, grid.goal]).0;
            draft.grid = grid;
        }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.latest()
    }

    pub fn update(&mut self, jobs: &Jobs) -> Result<(), String> {
        let Guess { index, draft, .. } = self.opened.guesses.last().expect("a review has a guess");
        self.preview.want(
            Some((*index, draft.grid.size(), draft.legend.clone())),
            |_| {
                let draft = draft.clone();
                jobs.start(Lane::Foreground, move |control| {
                    let puzzle = match draft.puzzle() {
                        Ok(puzzle) => puzzle,
                        Err(fault) => return Ok(Err(fault.to_string())),
                    };
                    let way = puzzle
                        .try_solve(Extent::Whole, control)?
                        .ok()
                        .map(|start| Line::best(start, control));
                    Ok(Ok((puzzle, way.transpose()?)))
                })
            },
        )
    }

    /// The levels of one file share their letters, so the next chase starts with the roles of the last.
    fn pass_on(&mut self, taken: &Draft) {
        if let Some(Guess {
            draft: next, notes, ..
        }) = self.opened.guesses.last_mut()
            && taken.legend.has_rooms
            && notes.iter().any(|note| note.remedy == Some(Remedy::Rooms))
        {
            next.legend = Legend::of_rooms(&next.grid);
            for (symbol, role) in next.grid.symbols.iter().zip(&mut next.legend.roles) {
                *role = taken
                    .grid
                    .index_of(&symbol.name)
                    .map_or(*role, |index| taken.legend.roles[index]);
            }
        }
    }

    /// Takes the reading on show, or else all that are left. One that gives no maze stays to be corrected.
    pub fn accept(mut self, all: bool) -> Opened {
        while let Some(Ok(puzzle)) = self.opened.guesses.last().map(|guess| guess.draft.puzzle()) {
            let index = self.guess().index;
            let as_read = std::mem::replace(&mut self.opened.entries[index].puzzle, puzzle);
            // The file would give the first reading again, so a correction is kept nowhere else.
            self.opened.is_unsaved |= as_read != self.opened.entries[index].puzzle;
            if let Some(taken) = self.opened.guesses.pop() {
                self.pass_on(&taken.draft);
            }
            if !all {
                break;
            }
        }
        self.opened
    }
}
