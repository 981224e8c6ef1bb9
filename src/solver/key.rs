//! A game's state with its type taken away, so that one type can hold a position of any game, however large.

use std::any::Any;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// A position without its clock.
pub trait GameState: Clone + Ord + Hash + Send + Sync + RefUnwindSafe + 'static {}

impl<S: Clone + Ord + Hash + Send + Sync + RefUnwindSafe + 'static> GameState for S {}

/// Only keys of one game may be compared.
#[derive(Clone)]
pub struct Key(Arc<dyn AnyState>);

trait AnyState: Any + Send + Sync + RefUnwindSafe {
    fn compare(&self, other: &Key) -> Ordering;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<S: GameState> AnyState for S {
    fn compare(&self, other: &Key) -> Ordering {
        self.cmp(other.state())
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl Key {
    pub fn new(state: impl GameState) -> Self {
        Self(Arc::new(state))
    }

    pub fn get<S: GameState>(&self) -> S {
        self.state::<S>().clone()
    }

    fn state<S: GameState>(&self) -> &S {
        let state: &dyn Any = &*self.0;
        state.downcast_ref().expect("only its own game opens a key")
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.as_ref().compare(other)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ref().hash_into(hasher);
    }
}
