//! Copy and paste. Other programs get text; if that very text comes back, so does all that it stood for.

use super::region::Clip;
use crate::base::grid::Cell;
use crate::editor::Editor;
use crate::editor::files::disk::Input;
use crate::editor::messages::Request;
use crate::editor::tasks::{Outcome, TaskKind};
use crate::editor::view::play::Mode;
use crate::formats::test_case;
use crate::pack::Entry;

#[derive(Clone)]
pub enum Copied {
    Region(Clip),
    Puzzles(Vec<Entry>),
}

impl Editor {
    /// Copies the selected region, or else the selected puzzles.
    pub fn copy(&mut self) {
        let Some(clip) = self.region_clip() else {
            return self.copy_puzzles();
        };
        let text = clip.text();
        self.messages
            .notify(format!("Copied {} cells", clip.size()));
        self.messages.request(Request::Copy(text.clone()));
        self.copied = Some((text, Copied::Region(clip)));
    }

    pub fn cut(&mut self) {
        self.copy();
        if let Some(region) = self.region() {
            self.clear_region();
            self.messages.notify(format!("Cut {} cells", region.size));
        }
    }

    fn copy_puzzles(&mut self) {
        let items = self.document.chosen_items();
        self.tasks
            .start(TaskKind::Other, "Copying".into(), move |_| {
                let entries = Vec::from_iter(items.iter().map(|item| item.entry.clone()));
                let text = test_case::write(&Vec::from_iter(&entries));
                Ok(Outcome::Copied(text, entries))
            });
    }

    /// What some text stands for, if it is what was last copied here.
    fn copied_as(&self, text: &str) -> Option<&Copied> {
        let (own_text, copied) = self.copied.as_ref()?;
        // A clipboard may change the line ends.
        let is_own = own_text.trim_end().lines().eq(text.trim_end().lines());
        is_own.then_some(copied)
    }

    pub fn would_paste_region(&self, text: &str) -> bool {
        matches!(self.copied_as(text), Some(Copied::Region(_)))
            && self.puzzle().board().is_some()
            && self.viewer.play.mode == Mode::Design
    }

    /// A region goes to the cell `at`.
    pub fn paste(&mut self, text: String, at: Option<Cell>) {
        match self.copied_as(&text).cloned() {
            Some(Copied::Puzzles(entries)) => self.add(entries),
            Some(Copied::Region(clip)) if self.would_paste_region(&text) => {
                self.paste_region(clip, at)
            }
            _ => self.add_from(Input::Bytes("the clipboard", text.into_bytes().into())),
        }
    }
}
