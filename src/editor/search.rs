//! The generator's search, as the window runs it.

use super::jobs::pool::Lane;
use super::jobs::{Job, Jobs};
use crate::design::generator::{self, Findings, Refusal, Request};

pub struct Search {
    pub request: Request,
    job: Job<Findings>,
}

impl Search {
    pub fn start(request: Request, jobs: &Jobs) -> Result<Self, Refusal> {
        request.check()?;
        let asked = request.clone();
        let needs = Lane::Background.needing(request.solving_bytes());
        let job = jobs.start_showing(needs, move |control, show| {
            generator::generate(&asked, control, |findings| show(findings.clone()))
        });
        Ok(Self { request, job })
    }

    pub fn findings(&self) -> Option<&Findings> {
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
