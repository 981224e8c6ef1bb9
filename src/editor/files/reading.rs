//! Puzzles on their way in: from a file, the clipboard or standard input.

use super::{NextStep, Question, ReadMode};
use crate::editor::Editor;
use crate::editor::disk::{Input, Pack};
use crate::formats::{Cause, ReadOptions, image};
use crate::puzzle::Puzzle;
use crate::text;

impl Editor {
    /// Reads in the background. Bare chase rows get the jumps of the selected puzzle.
    pub fn read(&mut self, mut input: Input, mode: ReadMode, options: ReadOptions) {
        let rules =
            if let Puzzle::Chase(chase) = &self.document.entry().puzzle { chase.rules } else { Default::default() };
        let options = ReadOptions { draft: Some(rules), ..options };
        self.start_task(format!("Reading {}", input.name()), move |_| {
            let read = input.read(&options);
            Ok(move |editor: &mut Self| match read {
                Ok(pack) => editor.receive(pack, &input.name(), mode),
                Err(error) if matches!(error.cause, Cause::Ambiguous) => {
                    editor.questions.push(Question::WhichGame(input, mode))
                }
                Err(error) => editor.complain(format!("Cannot read {}", input.name()), error),
            })
        });
    }

    fn receive(&mut self, pack: Pack, name: &str, mode: ReadMode) {
        if let Some(first) = pack.skipped.first() {
            let title = format!("Left out {} of {name}", text::count(pack.skipped.len(), "puzzle", "puzzles"));
            self.complain(title, first);
        }
        if mode == ReadMode::Add {
            self.notify(format!("Added {} from {name}", text::count(pack.entries.len(), "puzzle", "puzzles")));
            return self.add(pack.entries);
        }
        self.leave(NextStep::Open(pack));
    }

    /// Adds a picture, given as rows of RGBA pixels.
    pub fn add_picture(&mut self, [width, height]: [usize; 2], pixels: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.start_task("Reading the picture".into(), move |_| {
            let entry = image::checked_size(height, width).map(|size| image::from_pixels(size, 4, &pixels()));
            Ok(move |editor: &mut Self| match entry {
                Ok(entry) => editor.add(vec![entry]),
                Err(cause) => editor.complain("Cannot read the picture", cause),
            })
        });
    }
}
