//! Mazes whose reading rests on a guess, while the user looks them over.

use super::disk::{Guess, Opened};
use super::job::{Jobs, Keyed};
use super::pool::Lane;
use crate::base::grid::Size;
use crate::engine::line::Line;
use crate::formats::{Draft, Legend, bitmap};
use crate::games::puzzle::Puzzle;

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

    pub fn legend_mut(&mut self) -> &mut Legend {
        &mut self.draft_mut().legend
    }

    /// Lays a grid of another size over the picture.
    pub fn refit(&mut self, size: Size) {
        let draft = self.draft_mut();
        if let Some(fit) = draft
            .picture
            .as_ref()
            .and_then(|picture| bitmap::fit(picture, Some(size)))
        {
            draft.legend = Legend::infer(&fit.sketch, None, [fit.sketch.start, fit.sketch.goal]).0;
            draft.sketch = fit.sketch;
        }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.latest()
    }

    pub fn update(&mut self, jobs: &Jobs) -> Result<(), String> {
        let Guess { index, draft, .. } = self.opened.guesses.last().expect("a review has a guess");
        self.preview.want(
            Some((*index, draft.sketch.size(), draft.legend.clone())),
            |_| {
                let draft = draft.clone();
                jobs.start(Lane::Foreground, move |control| {
                    let puzzle = match draft.maze() {
                        Ok(maze) => Puzzle::from(maze),
                        Err(fault) => return Ok(Err(fault.to_string())),
                    };
                    let way = puzzle
                        .complete()
                        .ok()
                        .map(|complete| Line::best(complete.solve(control)?, control));
                    Ok(Ok((puzzle, way.transpose()?)))
                })
            },
        )
    }

    /// Takes the reading on show, or else all that are left. One that gives no maze stays to be corrected.
    pub fn accept(mut self, all: bool) -> Opened {
        while let Some(Ok(maze)) = self.opened.guesses.last().map(|guess| guess.draft.maze()) {
            let index = self.guess().index;
            let as_read = std::mem::replace(&mut self.opened.entries[index].puzzle, maze.into());
            // The file would give the first reading again, so a correction is kept nowhere else.
            self.opened.is_unsaved |= as_read != self.opened.entries[index].puzzle;
            self.opened.guesses.pop();
            if !all {
                break;
            }
        }
        self.opened
    }
}
