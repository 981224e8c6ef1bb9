//! The editor's changes to the list of puzzles.

use std::collections::HashSet;

use super::{Editor, examples};
use crate::limits;
use crate::puzzle::{Entry, Puzzle};

impl Editor {
    pub fn select(&mut self, index: usize) {
        self.release();
        self.document.select(index);
        self.selections += 1;
        self.locks = None;
    }

    /// Adds puzzles at the end of the pack.
    pub fn add(&mut self, entries: Vec<Entry>) {
        self.insert(self.document.items().len(), entries);
    }

    /// Adds a variation of the selected puzzle after it.
    pub fn add_variation(&mut self, remark: &str, puzzle: Puzzle) {
        let entry = self.document.entry();
        // The notes may not be true of another puzzle.
        let notes = if puzzle == entry.puzzle { entry.notes.clone() } else { String::new() };
        let entry = Entry { title: self.variation_title(remark), notes, puzzle };
        self.insert(self.document.selected() + 1, vec![entry]);
    }

    /// A title that no puzzle has yet. Remarks are counted, not piled up, since the list shows only a title's start.
    fn variation_title(&self, remark: &str) -> String {
        let name = self.document.entry().name();
        let uncounted = name.trim_end_matches(')').trim_end_matches(char::is_numeric);
        let stem = (name.strip_suffix(&format!(" ({remark})")))
            .or_else(|| uncounted.strip_suffix(&format!(" ({remark}, ")))
            .unwrap_or(&name);
        let taken: HashSet<&str> = self.document.items().iter().map(|item| item.entry.title.as_str()).collect();
        let mut title = format!("{stem} ({remark})");
        let mut count = 1;
        while taken.contains(title.as_str()) {
            count += 1;
            title = format!("{stem} ({remark}, {count})");
        }
        title
    }

    /// Selects an example, once it is in the pack.
    pub fn show_example(&mut self, example: &Entry) {
        match self.document.items().iter().position(|item| item.entry == *example) {
            Some(index) => self.select(index),
            None => self.add(vec![example.clone()]),
        }
    }

    fn insert(&mut self, index: usize, entries: Vec<Entry>) {
        if self.document.items().len() + entries.len() > limits::PUZZLES {
            self.complain("Cannot add to the pack", "It would hold more puzzles than the limit of 100,000.");
        } else if !entries.is_empty() {
            self.document.insert(index, entries);
            self.select(index);
        }
    }

    pub fn delete(&mut self) {
        self.notify(format!(
            "Deleted {:.60}. Undo brings it back.",
            crate::text::one_line(&self.document.entry().name())
        ));
        self.document.delete(examples::blank(self.puzzle().kind()));
        self.select(self.document.selected());
    }

    pub fn move_to(&mut self, index: usize) {
        self.release();
        self.document.move_to(index);
    }

    pub fn undo(&mut self) {
        self.release();
        self.document.undo();
    }

    pub fn redo(&mut self) {
        self.release();
        self.document.redo();
    }
}
