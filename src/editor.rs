//! The state of the editor, and everything that can be done to it. Nothing here knows of egui.

pub mod analysis;
pub mod disk;
pub mod document;
pub mod examples;
pub mod files;
pub mod job;
pub mod navigator;
mod pack;
mod paint;
pub mod play;
mod recovery;
pub mod stroke;
#[cfg(test)]
mod tests;
pub mod transform;
mod verdicts;
mod viewing;

use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;

use analysis::Analysis;
use disk::Location;
use document::Document;
use files::{NextStep, Purpose, Question};
use job::{Job, Jobs, Keyed};
use play::Play;

use crate::control::{Cancelled, Control};
use crate::design::generate::{self, Findings};
use crate::grid::CellSet;
use crate::maps::{Overlay, ValueMap};
use crate::puzzle::Puzzle;

/// How long a notice stays, in seconds.
const NOTICE_TIME: f64 = 5.0;

/// A change to the editor, handed over by a view or a job that cannot make it itself.
pub type Action = Box<dyn FnOnce(&mut Editor) + Send>;

/// What the editor needs from the window.
pub enum Request {
    ChooseFile(Purpose),
    Copy(String),
    Quit,
}

/// Slow work that the user asked for.
pub struct Task {
    pub label: String,
    pub job: Job<Action>,
    /// A save is never abandoned half way.
    pub can_cancel: bool,
}

/// Which puzzle is on show. It stays the same while that puzzle is edited.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Subject {
    selections: u64,
    index: usize,
}

pub struct Editor {
    pub jobs: Jobs,
    pub document: Document,
    pub location: Location,
    pub recent: Vec<PathBuf>,
    pub analysis: Analysis,
    pub play: Play,
    pub overlay: Overlay,
    pub hides_answers: bool,
    pub locks: Option<CellSet>,
    pub variants: Keyed<Puzzle, ValueMap>,
    pub search: Option<(generate::Request, Job<Findings>)>,
    /// The puzzles that the list shows. Only their verdicts are worked out.
    pub listed: Range<usize>,
    /// They end one at a time, in order, so that dropped files arrive as they were given.
    pub tasks: Vec<Task>,
    /// The last is asked first.
    pub questions: Vec<Question>,
    pub requests: Vec<Request>,
    /// A line of news, and the time at which it goes.
    pub notice: Option<(String, f64)>,
    now: f64,
    selections: u64,
    painting: Option<paint::Painting>,
    verdicts: Keyed<verdicts::Listed, ()>,
    queued_save: Option<Option<NextStep>>,
    recovery: Option<recovery::Recovery>,
}

impl Editor {
    pub fn new(jobs: Jobs) -> Self {
        let document = Document::new(document::items(examples::welcome()));
        Self {
            analysis: Analysis::new(document.entry().puzzle.clone(), &jobs),
            jobs,
            document,
            location: Location::Nowhere,
            recent: Vec::new(),
            play: Play::default(),
            overlay: Overlay::Moves,
            hides_answers: false,
            locks: None,
            variants: Keyed::default(),
            search: None,
            listed: 0..0,
            tasks: Vec::new(),
            questions: Vec::new(),
            requests: Vec::new(),
            notice: None,
            now: 0.0,
            selections: 0,
            painting: None,
            verdicts: Keyed::default(),
            queued_save: None,
            recovery: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.document.entry().puzzle
    }

    pub fn subject(&self) -> Subject {
        Subject { selections: self.selections, index: self.document.selected() }
    }

    pub fn start_search(&mut self, request: generate::Request) {
        if let Err(refusal) = request.check() {
            return self.complain("Cannot search for that", refusal);
        }
        let asked = request.clone();
        let job = self
            .jobs
            .start_showing(move |control, show| generate::generate(&asked, control, |findings| show(findings.clone())));
        self.search = Some((request, job));
    }

    pub fn stop_search(&mut self) {
        self.search.iter_mut().for_each(|(_, job)| job.stop());
    }

    pub fn cancel_task(&mut self) {
        if self.tasks.first().is_some_and(|task| task.can_cancel) {
            self.tasks.remove(0);
        }
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some((text, self.now + NOTICE_TIME));
    }

    pub fn complain(&mut self, title: impl Into<String>, detail: impl Display) {
        self.questions
            .push(Question::Problem { title: title.into(), detail: crate::text::one_line(&detail.to_string()) });
    }

    /// Starts work whose answer is what to do with the editor once it is done.
    fn start_task<A: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        label: String,
        work: impl FnOnce(&Control) -> Result<A, Cancelled> + Send + 'static,
    ) -> &mut Task {
        let job = self.jobs.start(|control| Ok(Box::new(work(control)?) as Action));
        self.tasks.push_mut(Task { label, job, can_cancel: true })
    }

    /// Takes in what the jobs have found, and starts those that are now needed. `now` is in seconds.
    /// Returns how long it is until something happens by itself.
    pub fn update(&mut self, now: f64) -> Option<f64> {
        self.now = now;
        self.finish_tasks();
        if self.analysis.puzzle != *self.puzzle() {
            self.analysis.restart(self.puzzle().clone(), &self.jobs);
            self.play.pause();
            self.locks.take_if(|locks| self.analysis.puzzle.board().is_none_or(|board| board.size() != locks.size()));
        }
        let polls = [
            self.analysis.update(self.shown_overlay(), self.hides_best_play(), &self.jobs),
            self.update_variants(),
            self.update_verdicts(),
            self.search.as_mut().map_or(Ok(()), |(_, job)| job.poll()),
        ];
        polls.into_iter().filter_map(Result::err).for_each(|failure| self.complain("A background job failed", failure));

        let unsaved = self.document.is_edited().then_some((self.document.items(), &self.location));
        if let Some(Err(fault)) = self.recovery.as_mut().map(|recovery| recovery.keep(unsaved)) {
            self.complain(
                "Cannot keep a recovery copy",
                format!("{fault}. Save often: unsaved work would not survive a crash."),
            );
        }
        self.notice.take_if(|(_, until)| *until <= now);
        let next_move = self.analysis.navigator_mut().and_then(|navigator| self.play.tick(navigator, now));
        next_move.into_iter().chain(self.notice.as_ref().map(|(_, until)| until - now)).reduce(f64::min)
    }

    fn finish_tasks(&mut self) {
        while let Some(end) = self.tasks.first_mut().and_then(|task| task.job.finish()) {
            let task = self.tasks.remove(0);
            match end {
                Ok(action) => action(self),
                Err(failure) => self.complain(format!("{} failed", task.label), failure),
            }
        }
        if let Some(then) = self.queued_save.take() {
            self.save(then);
        }
    }
}
