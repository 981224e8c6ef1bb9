//! The open pack, and its history of edits.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::game::Value;
use crate::puzzle::Entry;

/// An entry as it was at one time. An edit makes a new item, so the verdict can never be stale.
#[derive(Debug)]
pub struct Item {
    pub entry: Entry,
    pub verdict: OnceLock<Value>,
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry
    }
}

// With `Eq`, two `Arc`s of one item are equal without a look inside.
impl Eq for Item {}

pub type Items = Vec<Arc<Item>>;

pub fn items(entries: impl IntoIterator<Item = Entry>) -> Items {
    entries.into_iter().map(|entry| Arc::new(Item { entry, verdict: OnceLock::new() })).collect()
}

pub fn entries(items: &[Arc<Item>]) -> Vec<&Entry> {
    items.iter().map(|item| &item.entry).collect()
}

/// A run of edits that is undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Stroke,
    Title,
    Notes,
    Rule,
}

/// The one kind of edit: a range of the pack gives way to other items.
struct Splice {
    range: Range<usize>,
    items: Items,
    selected: usize,
}

pub struct Document {
    /// Never empty.
    items: Items,
    selected: usize,
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    gesture: Option<Gesture>,
    saved: Items,
}

impl Document {
    /// There must be at least one item.
    pub fn new(items: Items) -> Self {
        Self { saved: items.clone(), items, selected: 0, undo: Vec::new(), redo: Vec::new(), gesture: None }
    }

    pub fn items(&self) -> &Items {
        &self.items
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn item(&self) -> &Arc<Item> {
        &self.items[self.selected]
    }

    pub fn entry(&self) -> &Entry {
        &self.item().entry
    }

    pub fn is_edited(&self) -> bool {
        self.items != self.saved
    }

    /// Records what the file now holds, which may be older than the pack.
    pub fn mark_saved(&mut self, saved: Items) {
        self.saved = saved;
    }

    pub fn select(&mut self, index: usize) {
        self.end_gesture();
        self.selected = index.min(self.items.len() - 1);
    }

    /// Changes the selected entry.
    pub fn edit(&mut self, gesture: Option<Gesture>, change: impl FnOnce(&mut Entry)) {
        let mut entry = self.entry().clone();
        change(&mut entry);
        if entry == *self.entry() {
            return;
        }
        if gesture.is_some() && gesture == self.gesture {
            self.items.splice(self.selected..=self.selected, items([entry]));
        } else {
            self.record(self.selected..self.selected + 1, items([entry]), self.selected);
            self.gesture = gesture;
        }
    }

    pub fn end_gesture(&mut self) {
        // A gesture that came back to where it began leaves nothing to undo.
        if self.gesture.take().is_some() {
            self.undo.pop_if(|step| step.items == self.items[step.range.clone()]);
        }
    }

    /// Adds entries at an index, and selects the first. There must be at least one.
    pub fn insert(&mut self, index: usize, entries: Vec<Entry>) {
        self.record(index..index, items(entries), index);
    }

    /// Deletes the selected entry. The last one gives way to `blank`.
    pub fn delete(&mut self, blank: Entry) {
        let selected = self.selected.min(self.items.len().saturating_sub(2));
        self.record(self.selected..self.selected + 1, items((self.items.len() == 1).then_some(blank)), selected);
    }

    /// Moves the selected entry to an index.
    pub fn move_to(&mut self, index: usize) {
        let (from, to) = (self.selected, index.min(self.items.len() - 1));
        if from != to {
            let range = from.min(to)..from.max(to) + 1;
            let mut moved = self.items[range.clone()].to_vec();
            if from < to {
                moved.rotate_left(1)
            } else {
                moved.rotate_right(1)
            }
            self.record(range, moved, to);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        let inverse = self.undo.pop().map(|step| self.apply(step));
        self.redo.extend(inverse);
    }

    pub fn redo(&mut self) {
        let inverse = self.redo.pop().map(|step| self.apply(step));
        self.undo.extend(inverse);
    }

    fn record(&mut self, range: Range<usize>, items: Items, selected: usize) {
        self.end_gesture();
        let inverse = self.apply(Splice { range, items, selected });
        self.undo.push(inverse);
        self.redo.clear();
    }

    /// Returns the splice that undoes this one.
    fn apply(&mut self, Splice { range, items, selected }: Splice) -> Splice {
        let inserted = range.start..range.start + items.len();
        let removed: Items = self.items.splice(range, items).collect();
        // Undoing a change to one puzzle shows that puzzle, wherever the user has gone since.
        let before = if removed.len() == 1 { inserted.start } else { self.selected };
        self.selected = selected;
        Splice { range: inserted, items: removed, selected: before }
    }
}
