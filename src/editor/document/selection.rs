//! Which puzzles are selected, and what is done to all of them at once.

use std::ops::Range;
use std::sync::Arc;

use super::{Document, Item, Items, Snapshot, Splice, new_items};
use crate::base::limits::PackTooLarge;
use crate::games::puzzle::Puzzle;
use crate::pack::Entry;

impl Document {
    pub fn select(&mut self, index: usize) {
        self.end_gesture();
        self.companions.clear();
        self.selected = index.min(self.items().len() - 1);
    }

    /// Adds a puzzle to those that are selected, or takes it from them.
    pub fn toggle_selected(&mut self, index: usize) {
        if let Some(id) = self
            .items()
            .get(index)
            .map(|item| item.id)
            .filter(|id| !self.companions.remove(id))
        {
            self.companions.insert(id);
        }
    }

    /// Selects from the puzzle on show as far as another.
    pub fn select_to(&mut self, index: usize) {
        let range = self.selected.min(index)..=self.selected.max(index).min(self.items().len() - 1);
        self.companions = self.items()[range].iter().map(|item| item.id).collect();
    }

    pub fn is_chosen(&self, item: &Item) -> bool {
        item.id == self.item().id || self.companions.contains(&item.id)
    }

    /// The indices of all that are selected.
    pub fn chosen(&self) -> Vec<usize> {
        (0..self.items().len())
            .filter(|&index| self.is_chosen(&self.items()[index]))
            .collect()
    }

    pub fn chosen_items(&self) -> Items {
        self.items()
            .iter()
            .filter(|item| self.is_chosen(item))
            .cloned()
            .collect()
    }

    /// The selected puzzles if there are several, and else the pack.
    pub fn to_publish(&self) -> Snapshot {
        let items = Some(self.chosen_items()).filter(|items| items.len() > 1);
        items.map_or_else(
            || self.snapshot(),
            |items| Snapshot {
                items,
                credits: Arc::clone(&self.now.credits),
            },
        )
    }

    /// The stretch of the pack from the first selected puzzle to the last, and as far as an index.
    fn span(&self, index: usize) -> Range<usize> {
        let chosen = self.chosen();
        chosen[0].min(index)..chosen[chosen.len() - 1].max(index) + 1
    }

    /// Deletes the selected entries. The last one gives way to a blank one.
    pub fn delete(&mut self) -> Result<(), PackTooLarge> {
        let range = self.span(self.selected);
        let mut items: Items = self.items()[range.clone()]
            .iter()
            .filter(|item| !self.is_chosen(item))
            .cloned()
            .collect();
        let left = self.items().len() - range.len() + items.len();
        items.extend(new_items(
            (left == 0).then(|| Entry::new("", Puzzle::blank(self.entry().puzzle.kind()))),
        ));
        self.companions.clear();
        self.record(Splice {
            credits: None,
            selected: range.start.min(left.saturating_sub(1)),
            range,
            items,
        })
    }

    /// Moves the selected entries past the one at an index.
    pub fn move_to(&mut self, index: usize) -> Result<(), PackTooLarge> {
        let index = index.min(self.items().len() - 1);
        let (range, goes_down) = (self.span(index), index > self.chosen()[0]);
        let mut items: Vec<_> = range
            .clone()
            .zip(self.items()[range.clone()].to_vec())
            .collect();
        let target = 2 * index + 2 * usize::from(goes_down);
        items.sort_by_key(|(place, item)| {
            if self.is_chosen(item) {
                target
            } else {
                2 * place + 1
            }
        });
        let selected = range.start
            + items
                .iter()
                .take_while(|(place, _)| *place != self.selected)
                .count();
        if items.is_sorted_by_key(|(place, _)| place) {
            return Ok(());
        }
        self.record(Splice {
            credits: None,
            range,
            items: items.into_iter().map(|(_, item)| item).collect(),
            selected,
        })
    }
}
