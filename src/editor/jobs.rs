//! Work on a background thread. Dropping a job cancels it and discards its answer.

pub mod pool;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError};

use pool::{Executor, Lane, Needs, Pool, Work};

use crate::base::control::Control;
use crate::base::text;
use crate::solver::error::SolveError;

/// Starts jobs, and wakes the window whenever one has news.
#[derive(Clone)]
pub struct Jobs {
    executor: Arc<dyn Executor>,
    wake: Arc<dyn Fn() + Send + Sync>,
    started: Arc<AtomicUsize>,
    ended: Arc<AtomicUsize>,
}

enum News<T> {
    SoFar(T),
    Done(T),
    Failed(String),
}

/// Holds the latest news alone, as each outdates the one before.
struct Mailbox<T>(Mutex<Option<News<T>>>);

impl<T> Mailbox<T> {
    fn empty() -> Arc<Self> {
        Arc::new(Self(Mutex::new(None)))
    }

    fn swap(&self, news: Option<News<T>>) -> Option<News<T>> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut held, news)
    }
}

pub struct Job<T> {
    control: Control,
    mailbox: Arc<Mailbox<T>>,
    latest: Option<T>,
    is_running: bool,
}

impl Jobs {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self::on(Pool::default(), wake)
    }

    pub fn on(executor: impl Executor + 'static, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            executor: Arc::new(executor),
            wake: Arc::new(wake),
            started: Arc::default(),
            ended: Arc::default(),
        }
    }

    /// Giving half a gigabyte back takes a few frames.
    pub fn drop_later(&self, large: impl Send + 'static) {
        self.executor.submit(Work {
            needs: Lane::Background.into(),
            control: Control::default(),
            run: Box::new(|| drop(large)),
        });
    }

    pub fn are_running(&self) -> bool {
        self.ended.load(SeqCst) < self.started.load(SeqCst)
    }

    /// Takes steps until three in a row start no job. Each waits for the jobs of the one before.
    #[cfg(test)]
    pub fn settle(&self, mut step: impl FnMut()) {
        let mut calm_steps = 0;
        crate::testing::eventually(|| {
            if !self.are_running() {
                // A quick job can start and end within the step, with its answer yet to be read.
                let before = self.started.load(SeqCst);
                step();
                let is_calm = self.started.load(SeqCst) == before;
                calm_steps = if is_calm { calm_steps + 1 } else { 0 };
            }
            calm_steps == 3
        });
    }

    pub fn start<T: Send + 'static>(
        &self,
        needs: impl Into<Needs>,
        work: impl FnOnce(&Control) -> Result<T, SolveError> + Send + 'static,
    ) -> Job<T> {
        self.start_showing(needs, |control, _| work(control))
    }

    /// Starts work that shows what it has so far, through its second argument.
    pub fn start_showing<T: Send + 'static>(
        &self,
        needs: impl Into<Needs>,
        work: impl FnOnce(&Control, &dyn Fn(T)) -> Result<T, SolveError> + Send + 'static,
    ) -> Job<T> {
        let job = Job {
            control: Control::default(),
            mailbox: Mailbox::empty(),
            latest: None,
            is_running: true,
        };
        let (control, Self { wake, ended, .. }) = (job.control.clone(), self.clone());
        let mailbox = Arc::downgrade(&job.mailbox);
        self.started.fetch_add(1, SeqCst);
        let run = Box::new(move || {
            let tell = |news| {
                if let Some(mailbox) = mailbox.upgrade() {
                    mailbox.swap(Some(news));
                    wake();
                }
            };
            let work = || {
                control.check()?;
                work(&control, &|so_far| tell(News::SoFar(so_far)))
            };
            match catch_unwind(AssertUnwindSafe(work)) {
                Ok(Ok(answer)) => tell(News::Done(answer)),
                Ok(Err(SolveError::Cancelled(_))) => {}
                Ok(Err(SolveError::TooLarge(refusal))) => {
                    tell(News::Failed(text::capitalised(&format!("{refusal}."))))
                }
                Err(panic) => {
                    let text = panic
                        .downcast_ref::<&str>()
                        .copied()
                        .or(panic.downcast_ref::<String>().map(String::as_str));
                    tell(News::Failed(format!(
                        "Pounce has a bug: {}. Your work is safe.",
                        text.unwrap_or("a job failed")
                    )));
                }
            }
            ended.fetch_add(1, SeqCst);
        });
        self.executor.submit(Work {
            needs: needs.into(),
            control: job.control.clone(),
            run,
        });
        job
    }
}

impl<T> Job<T> {
    /// Takes in the news. It fails once, with a message, if the work panicked or was refused.
    pub fn poll(&mut self) -> Result<(), String> {
        if let Some(news) = self.mailbox.swap(None) {
            self.is_running = matches!(news, News::SoFar(_));
            match news {
                News::SoFar(answer) | News::Done(answer) => self.latest = Some(answer),
                News::Failed(message) => return Err(message),
            }
        }
        Ok(())
    }

    /// Polls, and hands over the answer or the failure if the work has ended.
    pub fn finish(&mut self) -> Option<Result<T, String>> {
        self.poll()
            .map(|()| self.latest.take_if(|_| !self.is_running))
            .transpose()
    }

    /// The answer, or as much of it as there is.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    /// From 0 to 1, while the work goes on.
    pub fn progress(&self) -> Option<f32> {
        self.is_running.then(|| self.control.progress())
    }

    /// What the work last said that it is doing.
    pub fn stage(&self) -> &'static str {
        self.control.stage()
    }

    /// Cancels the work, and keeps what it has shown.
    pub fn stop(&mut self) {
        self.control.cancel();
        (self.is_running, self.mailbox) = (false, Mailbox::empty());
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// A job that starts afresh whenever what is asked of it changes.
pub struct Keyed<K, T>(Option<(K, Job<T>)>);

impl<K, T> Default for Keyed<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Keyed<K, T> {
    /// Asks for the answer to `key`, or for nothing, and polls.
    pub fn want(&mut self, key: Option<K>, start: impl FnOnce(&K) -> Job<T>) -> Result<(), String> {
        if self.key() != key.as_ref() {
            self.0 = key
                .map(|key| (start(&key), key))
                .map(|(job, key)| (key, job));
        }
        self.0.as_mut().map_or(Ok(()), |(_, job)| job.poll())
    }

    pub fn key(&self) -> Option<&K> {
        self.0.as_ref().map(|(key, _)| key)
    }

    pub fn latest(&self) -> Option<&T> {
        self.0.as_ref()?.1.latest()
    }

    pub fn progress(&self) -> Option<f32> {
        self.0.as_ref()?.1.progress()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn dropping_a_job_stops_its_work() {
        let (jobs, (started, has_started)) = (Jobs::new(|| {}), mpsc::channel());
        let job = jobs.start(Lane::Background, move |control| -> Result<(), _> {
            started.send(()).unwrap();
            loop {
                control.check()?;
            }
        });
        has_started.recv().unwrap();
        drop(job);
        crate::testing::eventually(|| !jobs.are_running());
    }
}
