//! The generator's search, as the window runs it.

use super::jobs::pool::Lane;
use super::jobs::{Job, Jobs};
use crate::design::generator::{self, Refusal, Request, Results};

pub struct Search {
    pub request: Request,
    job: Job<Results>,
}

impl Search {
    pub fn start(request: Request, jobs: &Jobs) -> Result<Self, Refusal> {
        request.check()?;
        let asked = request.clone();
        let needs = Lane::Background.needing(request.solving_bytes());
        let job = jobs.start_showing(needs, move |control, show| {
            Ok(generator::generate(&asked, control, |results| {
                show(results.clone())
            })?)
        });
        Ok(Self { request, job })
    }

    pub fn results(&self) -> Option<&Results> {
        self.job.latest()
    }

    /// `None` once it has ended.
    pub fn progress(&self) -> Option<f32> {
        self.job.progress()
    }

    /// Keeps what has been found.
    pub fn stop(&mut self) {
        self.job.stop();
    }

    pub fn update(&mut self) -> Result<(), String> {
        self.job.poll()
    }
}
