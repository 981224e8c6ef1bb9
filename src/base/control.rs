//! How slow work learns that it should stop, and says how far it has come.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Instant;

/// Work was asked to stop, and did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// A cancel flag and a progress figure, shared between some work and whoever waits for it.
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    /// Set for the work under [`Self::until`], once its time is up.
    expired: Arc<AtomicBool>,
    wrapping_up: Arc<AtomicBool>,
    /// The bits of an `f32` from 0 to 1.
    progress: Arc<AtomicU32>,
    stage: Arc<Mutex<&'static str>>,
}

impl Control {
    /// A control for a part of the work: it stops with this one, but its progress is its own.
    pub fn part(&self) -> Self {
        Self {
            progress: Arc::default(),
            ..self.clone()
        }
    }

    /// Runs work with a control that is also cancelled at a deadline. A thread watches the clock, since
    /// solvers check their control too often to read it themselves.
    pub fn until<T>(&self, deadline: Option<Instant>, work: impl FnOnce(&Self) -> T) -> T {
        let Some(deadline) = deadline else {
            return work(self);
        };
        let timed = &Self {
            expired: Arc::default(),
            ..self.clone()
        };
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let _ = finished.recv_timeout(deadline.saturating_duration_since(Instant::now()));
                timed.expired.store(true, Relaxed);
            });
            let _hangs_up_when_done = working;
            work(timed)
        })
    }

    /// Asks a search to end soon, with what it has found.
    pub fn wrap_up(&self) {
        self.wrapping_up.store(true, Relaxed);
    }

    pub fn is_wrapping_up(&self) -> bool {
        self.wrapping_up.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) || self.expired.load(Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// Records progress, and fails if the work should stop.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        self.progress.store(share.to_bits(), Relaxed);
        self.check()
    }

    /// Says what the work is doing now.
    pub fn announce(&self, stage: &'static str) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    pub fn stage(&self) -> &'static str {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }
}

/// Runs work that nobody is able to cancel.
pub fn to_the_end<T>(work: impl FnOnce(&Control) -> Result<T, Cancelled>) -> T {
    work(&Control::default()).expect("nobody else holds the cancel flag")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_stops_only_the_work_under_it() {
        let control = Control::default();
        control.until(Some(Instant::now()), |timed| {
            crate::testing::eventually(|| timed.part().check().is_err())
        });
        assert_eq!(control.check(), Ok(()));
    }
}
