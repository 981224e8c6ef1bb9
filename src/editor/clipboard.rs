//! Copy and paste. Other programs get text; if that very text comes back, so does all that it stood for.

use super::Editor;
use super::disk::Input;
use super::messages::{ReadMode, Request};
use super::play::Mode;
use super::region::Clip;
use crate::base::grid::Cell;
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
            return self.workspace.copy();
        };
        let row = |row| {
            String::from_iter((0..clip.size().cols).map(|col| clip[Cell::new(row, col)].letter()))
                + "\n"
        };
        let text: String = (0..clip.size().rows).map(row).collect();
        self.workspace
            .messages
            .notify(format!("Copied {} cells", clip.size()));
        self.workspace.messages.request(Request::Copy(text.clone()));
        self.workspace.copied = Some((text, Copied::Region(clip)));
    }

    /// A region goes to the cell `at`. Returns whether it was one.
    pub fn paste(&mut self, text: String, at: Option<Cell>) -> bool {
        // A clipboard may change the line ends.
        let own = self
            .workspace
            .copied
            .as_ref()
            .filter(|(copied, _)| copied.trim_end().lines().eq(text.trim_end().lines()));
        match own.map(|(_, copied)| copied.clone()) {
            Some(Copied::Puzzles(entries)) => self.add(entries),
            Some(Copied::Region(clip))
                if self.puzzle().board().is_some() && self.analysis.play.mode == Mode::Design =>
            {
                self.paste_region(clip, at);
                return true;
            }
            _ => self.workspace.read(
                Input::Bytes("the clipboard", text.into_bytes().into()),
                ReadMode::Add,
                Default::default(),
            ),
        }
        false
    }
}
