//! Gives each state a number, in the order that they are met.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub type Id = u32;

/// A state may come with a *slot*, a small number that no other state has, which is quicker to look up than a hash.
/// It must then always come with it.
pub struct Numbering<S> {
    states: Vec<S>,
    /// One more than each id, so that memory which was never touched means "not met yet".
    by_slot: Vec<Id>,
    /// Only the ids, which halves the memory of a map from states.
    by_hash: HashTable<Id>,
}

impl<S: Eq + Hash> Numbering<S> {
    /// With room for so many slots at first.
    pub fn new(slots: usize) -> Self {
        Self {
            states: Vec::new(),
            by_slot: vec![0; slots],
            by_hash: HashTable::new(),
        }
    }

    /// By id.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline(always)]
    pub fn number(&mut self, state: S, slot: Option<usize>) -> Id {
        let Self {
            states,
            by_slot,
            by_hash,
        } = self;
        if let Some(slot) = slot {
            if slot >= by_slot.len() {
                by_slot.resize(slot + 4096, 0);
            }
            if by_slot[slot] == 0 {
                states.push(state);
                by_slot[slot] = states.len() as Id;
            }
            return by_slot[slot] - 1;
        }
        let hash = FxBuildHasher.hash_one(&state);
        if let Some(&id) = by_hash.find(hash, |&id| states[id as usize] == state) {
            return id;
        }
        let id = states.len() as Id;
        states.push(state);
        by_hash.insert_unique(hash, id, |&id| FxBuildHasher.hash_one(&states[id as usize]));
        id
    }

    #[inline]
    pub fn find(&self, state: &S, slot: Option<usize>) -> Option<Id> {
        if let Some(slot) = slot {
            return self.by_slot.get(slot)?.checked_sub(1);
        }
        let is_it = |&id: &Id| self.states[id as usize] == *state;
        self.by_hash
            .find(FxBuildHasher.hash_one(state), is_it)
            .copied()
    }
}
