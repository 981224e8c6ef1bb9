//! The threads that jobs run on: a few for each lane, within one budget of memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::control::Control;
use crate::base::limits;

/// A verdict that needs no more than this never waits for memory.
const SMALL: usize = limits::MEMORY / 8;

/// Jobs wait only for others of their own lane, and for memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Saves and recovery copies. They never wait for memory.
    Files,
    /// What the user is waiting to see.
    Foreground,
    /// Searches, exports and side answers.
    Background,
}

impl Lane {
    fn threads(self) -> usize {
        match self {
            Self::Files => 2,
            Self::Foreground => 4,
            Self::Background => 6,
        }
    }

    pub fn needing(self, bytes: usize) -> Needs {
        Needs { lane: self, bytes }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    lane: Lane,
    bytes: usize,
}

impl From<Lane> for Needs {
    fn from(lane: Lane) -> Self {
        lane.needing(0)
    }
}

pub struct Work {
    pub needs: Needs,
    pub control: Control,
    /// Must not panic, and returns at once if the work was cancelled.
    pub run: Box<dyn FnOnce() + Send>,
}

/// Runs work at some later time. Tests have one that lets them choose the order.
pub trait Executor: Send + Sync {
    fn submit(&self, work: Work);
}

#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    waiting: Vec<Work>,
    running: Vec<Needs>,
}

impl Queue {
    fn has_room_for(&self, Work { needs, control, .. }: &Work) -> bool {
        let in_lane = self
            .running
            .iter()
            .filter(|other| other.lane == needs.lane)
            .count();
        let in_use: usize = self.running.iter().map(|other| other.bytes).sum();
        let is_small = needs.bytes
            <= if needs.lane == Lane::Background {
                0
            } else {
                SMALL
            };
        let has_memory = is_small || in_use == 0 || in_use + needs.bytes <= limits::MEMORY;
        in_lane < needs.lane.threads() && (has_memory || control.check().is_err())
    }
}

impl Pool {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_what_has_room(&self, mut queue: MutexGuard<Queue>) {
        queue
            .waiting
            .sort_by_key(|work| work.needs.lane == Lane::Background);
        while let Some(index) = queue
            .waiting
            .iter()
            .position(|work| queue.has_room_for(work))
        {
            let (Work { needs, run, .. }, pool) = (queue.waiting.remove(index), self.clone());
            queue.running.push(needs);
            std::thread::spawn(move || {
                run();
                let mut queue = pool.queue();
                let index = queue.running.iter().position(|&other| other == needs);
                queue
                    .running
                    .swap_remove(index.expect("it was added when it started"));
                pool.start_what_has_room(queue);
            });
        }
    }
}

impl Executor for Pool {
    fn submit(&self, work: Work) {
        let mut queue = self.queue();
        queue.waiting.push(work);
        self.start_what_has_room(queue);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::*;

    /// Submits work that lasts until the sender is dropped.
    fn occupy(pool: &Pool, needs: impl Into<Needs>) -> Sender<()> {
        let (hold, released) = mpsc::channel();
        let run = Box::new(move || released.recv().unwrap_or(()));
        pool.submit(Work {
            needs: needs.into(),
            control: Control::default(),
            run,
        });
        hold
    }

    fn waiting(pool: &Pool) -> usize {
        pool.0.lock().unwrap().waiting.len()
    }

    #[test]
    fn a_full_lane_delays_only_its_own_work() {
        let pool = Pool::default();
        let _searches: Vec<_> = (0..10).map(|_| occupy(&pool, Lane::Background)).collect();
        let _others = [Lane::Files, Lane::Foreground].map(|lane| occupy(&pool, lane));
        assert_eq!(waiting(&pool), 10 - Lane::Background.threads());
    }

    #[test]
    fn work_waits_for_memory_but_a_save_and_a_small_verdict_do_not() {
        let pool = Pool::default();
        let first = occupy(&pool, Lane::Background.needing(2 * limits::MEMORY));
        let _rest = [
            Lane::Foreground.needing(SMALL + 1),
            Lane::Foreground.needing(SMALL),
            Lane::Files.into(),
        ]
        .map(|needs| occupy(&pool, needs));
        assert_eq!(waiting(&pool), 1);
        drop(first);
        crate::testing::eventually(|| waiting(&pool) == 0);
    }
}
