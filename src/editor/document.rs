//! The open pack, its history of edits, and the file that it belongs to.

pub mod location;
mod selection;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use location::Location;

use crate::base::limits::{self, PackTooLarge};
use crate::formats::saved;
use crate::games::Kind;
use crate::games::puzzle::Puzzle;
use crate::pack::{Credits, Entry};

/// A pack, from when it is opened until it is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(u64);

/// A puzzle, however it is edited or moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(u64);

/// One state of a puzzle or of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

fn unique() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// An entry as it was at one time. An edit makes a new item.
#[derive(Debug)]
pub struct Item {
    pub id: EntryId,
    pub revision: Revision,
    pub entry: Entry,
    saved_bytes: usize,
}

impl Item {
    fn new(id: EntryId, entry: Entry) -> Arc<Self> {
        Arc::new(Self {
            id,
            revision: Revision(unique()),
            saved_bytes: saved::size(&entry),
            entry,
        })
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry
    }
}

// With `Eq`, two `Arc`s of one item are equal without a look inside.
impl Eq for Item {}

pub type Items = Vec<Arc<Item>>;

fn new_items(entries: impl IntoIterator<Item = Entry>) -> Items {
    entries
        .into_iter()
        .map(|entry| Item::new(EntryId(unique()), entry))
        .collect()
}

fn saved_bytes(items: &[Arc<Item>]) -> usize {
    items.iter().map(|item| item.saved_bytes).sum()
}

/// What a pack held at one time. It shares its entries with the document, so a job can have one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub credits: Arc<Credits>,
    pub items: Items,
}

impl Snapshot {
    /// The most that solving any one of its puzzles takes.
    pub fn solving_bytes(&self) -> usize {
        self.items
            .iter()
            .map(|item| item.entry.puzzle.solving_bytes())
            .max()
            .unwrap_or(0)
    }
    pub fn entries(&self) -> Vec<&Entry> {
        self.items.iter().map(|item| &item.entry).collect()
    }
}

/// A run of edits that is undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Stroke,
    Title,
    Notes,
    Comment,
    Credits,
    Rule,
}

/// The one kind of edit: a range of the pack gives way to other items.
#[derive(Default)]
struct Splice {
    /// The pack's title and author, if they change.
    credits: Option<Arc<Credits>>,
    range: Range<usize>,
    items: Items,
    selected: usize,
}

pub struct Document {
    id: DocumentId,
    revision: Revision,
    location: Location,
    /// Never without an item.
    now: Snapshot,
    /// What the file holds.
    saved: Snapshot,
    is_edited: bool,
    saved_bytes: usize,
    selected: usize,
    /// The puzzles that are selected along with the one on show.
    companions: HashSet<EntryId>,
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    gesture: Option<Gesture>,
}

impl Document {
    pub fn new(
        mut entries: Vec<Entry>,
        credits: Credits,
        location: Location,
        is_unsaved: bool,
    ) -> Self {
        if entries.is_empty() {
            entries.push(Entry::new("", Puzzle::blank(Kind::Chase)));
        }
        let now = Snapshot {
            credits: credits.into(),
            items: new_items(entries),
        };
        Self {
            id: DocumentId(unique()),
            revision: Revision(unique()),
            location,
            saved: if is_unsaved {
                Snapshot::default()
            } else {
                now.clone()
            },
            is_edited: is_unsaved,
            saved_bytes: saved_bytes(&now.items),
            now,
            selected: 0,
            companions: HashSet::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
        }
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    /// Changes with each edit and each save.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    pub fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    pub fn items(&self) -> &Items {
        &self.now.items
    }

    pub fn index_of(&self, id: EntryId) -> Option<usize> {
        // Nearly always it is the selected one.
        (self.item().id == id)
            .then_some(self.selected)
            .or_else(|| self.items().iter().position(|item| item.id == id))
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn item(&self) -> &Arc<Item> {
        &self.now.items[self.selected]
    }

    pub fn entry(&self) -> &Entry {
        &self.item().entry
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Records what the file now holds, which may be older than the pack.
    pub fn mark_saved(&mut self, saved: Snapshot, location: Location) {
        (self.saved, self.location) = (saved, location);
        self.touch();
    }

    /// Changes an entry, unless it has been deleted.
    pub fn edit(
        &mut self,
        id: EntryId,
        gesture: Option<Gesture>,
        change: impl FnOnce(&mut Entry),
    ) -> Result<(), PackTooLarge> {
        let Some(index) = self.index_of(id) else {
            return Ok(());
        };
        let mut entry = self.items()[index].entry.clone();
        change(&mut entry);
        if entry == self.items()[index].entry {
            return Ok(());
        }
        let splice = Splice {
            credits: None,
            range: index..index + 1,
            items: vec![Item::new(id, entry)],
            selected: self.selected,
        };
        let gesture = if index == self.selected {
            gesture
        } else {
            None
        };
        self.record_in(gesture, splice)
    }

    pub fn credits(&self) -> &Credits {
        &self.now.credits
    }

    pub fn set_credits(&mut self, credits: Credits) -> Result<(), PackTooLarge> {
        let splice = Splice {
            credits: Some(credits.into()),
            selected: self.selected,
            ..Splice::default()
        };
        self.record_in(Some(Gesture::Credits), splice)
    }

    fn record_in(&mut self, gesture: Option<Gesture>, splice: Splice) -> Result<(), PackTooLarge> {
        if gesture.is_some() && gesture == self.gesture {
            self.check_room(&splice)?;
            self.apply(splice);
        } else {
            self.record(splice)?;
            self.gesture = gesture;
        }
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        // A gesture that came back to where it began leaves nothing to undo.
        if self.gesture.take().is_some() {
            self.undo.pop_if(|step| {
                step.items == self.now.items[step.range.clone()]
                    && step
                        .credits
                        .as_ref()
                        .is_none_or(|old| *old == self.now.credits)
            });
        }
    }

    /// Adds entries at the end, and selects the first.
    pub fn add(&mut self, entries: Vec<Entry>) -> Result<(), PackTooLarge> {
        self.insert(self.items().len(), entries)
    }

    /// Adds entries after the selected one, with titles that say how they came from that.
    pub fn add_derived(
        &mut self,
        remark: &str,
        mut entries: Vec<Entry>,
    ) -> Result<(), PackTooLarge> {
        for (entry, title) in entries.iter_mut().zip(self.derived_titles(remark)) {
            entry.title = title;
        }
        self.insert(self.selected + 1, entries)
    }

    fn insert(&mut self, index: usize, entries: Vec<Entry>) -> Result<(), PackTooLarge> {
        if entries.is_empty() {
            return Ok(());
        }
        self.companions.clear();
        self.record(Splice {
            credits: None,
            range: index..index,
            items: new_items(entries),
            selected: index,
        })
    }

    /// Titles that no puzzle has yet. Remarks are counted, not piled up, since the list shows only a title's start.
    fn derived_titles(&self, remark: &str) -> impl Iterator<Item = String> {
        let name = self.entry().name();
        let uncounted = name
            .trim_end_matches(')')
            .trim_end_matches(char::is_numeric);
        let stem = (name.strip_suffix(&format!(" ({remark})")))
            .or_else(|| uncounted.strip_suffix(&format!(" ({remark}, ")))
            .unwrap_or(&name)
            .to_owned();
        let taken: HashSet<&str> = self
            .items()
            .iter()
            .map(|item| item.entry.title.as_str())
            .collect();
        let title = move |count: usize| match count {
            1 => format!("{stem} ({remark})"),
            _ => format!("{stem} ({remark}, {count})"),
        };
        (1..)
            .map(title)
            .filter(move |title| !taken.contains(title.as_str()))
    }

    /// Puts the same items in another order.
    pub fn reorder(&mut self, items: Items) -> Result<(), PackTooLarge> {
        let selected = items
            .iter()
            .position(|item| item.id == self.item().id)
            .unwrap_or(0);
        self.record(Splice {
            credits: None,
            range: 0..self.items().len(),
            items,
            selected,
        })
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
        self.end_gesture();
        let inverse = self.redo.pop().map(|step| self.apply(step));
        self.undo.extend(inverse);
    }

    /// A pack never grows past what can be saved. One that was read from a terser file may still shrink.
    fn check_room(
        &self,
        Splice {
            range,
            items,
            credits,
            ..
        }: &Splice,
    ) -> Result<(), PackTooLarge> {
        let bytes =
            self.saved_bytes + saved_bytes(items) - saved_bytes(&self.items()[range.clone()]);
        let grown_to = if bytes > self.saved_bytes || credits.is_some() {
            bytes + saved::frame_size(credits.as_ref().unwrap_or(&self.now.credits))
        } else {
            0
        };
        limits::check_pack(self.items().len() + items.len() - range.len(), grown_to)
    }

    fn record(&mut self, splice: Splice) -> Result<(), PackTooLarge> {
        self.check_room(&splice)?;
        self.end_gesture();
        let inverse = self.apply(splice);
        self.undo.push(inverse);
        self.redo.clear();
        Ok(())
    }

    /// Returns the splice that undoes this one.
    fn apply(
        &mut self,
        Splice {
            range,
            items,
            selected,
            credits,
        }: Splice,
    ) -> Splice {
        let inserted = range.start..range.start + items.len();
        self.saved_bytes += saved_bytes(&items);
        let removed: Items = self.now.items.splice(range, items).collect();
        self.saved_bytes -= saved_bytes(&removed);
        // Undoing a change to one puzzle shows that puzzle, wherever the user has gone since.
        let before = if removed.len() == 1 {
            inserted.start
        } else {
            self.selected
        };
        self.selected = selected;
        let credits = credits.map(|new| std::mem::replace(&mut self.now.credits, new));
        self.touch();
        Splice {
            credits,
            range: inserted,
            items: removed,
            selected: before,
        }
    }

    fn touch(&mut self) {
        self.revision = Revision(unique());
        self.is_edited = self.now != self.saved;
    }
}
